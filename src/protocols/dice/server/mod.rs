//! The server cases that need computation. The others are in `scenarios/dice-api/server`.
//!
//! They suit a server of either revision, and use none but its public routes.

mod draws;
mod games;
mod identity;
mod lobby;
mod webhook;

use fastrand::Rng;

use crate::conformance::server::RustCase;
use crate::finding::Stop;
use crate::protocols::dice::mock::wire::TimeControl;
use crate::protocols::dice::replay::{Checks, Identities, Rarity};
use crate::rules::{DiceRevision, Game, Setup};
use crate::run::Options;
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

type End = Result<(), Stop>;

const UNLIMITED: TimeControl = TimeControl::Unlimited {};
/// How many games are played through, unless `--games` says otherwise.
const GAMES: usize = 4;

#[rustfmt::skip]
const PLAYED: &[ClauseId] = &[
    CHALLENGE_COLOUR, GAME_START, GAME_STATE, GAME_LIST, GAME_ENDING, ROLL_DFEN, TREE_LEGAL, TREE_ROUTE, TREE_INLINE,
    MOVE_VERDICT, MOVE_PLAYED, MOVE_PASS, STREAM_FORMAT, STREAM_EVENTS, STREAM_END, FAIR_COMMIT, FAIR_HIDDEN, FAIR_DICE,
];
const REQUESTS: &[ClauseId] = &[WIRE_BAD_BODY, WIRE_ORDER, WIRE_UNKNOWN_FIELDS, GAME_SEATED, GAME_PUBLIC];
const RECONNECTION: &[ClauseId] = &[STREAM_SNAPSHOT, STREAM_NO_FORFEIT, GAME_RESIGN, GAME_DROPPED, GAME_HISTORY];
const REGISTERED: &[ClauseId] =
    &[IDENTITY_REGISTER, IDENTITY_ROTATE, IDENTITY_CAPACITY, WEBHOOK_HANDSHAKE, WEBHOOK_TURN, WEBHOOK_SIGNATURE];

pub fn cases(options: &Options) -> Vec<RustCase<Identities>> {
    let case = |title, covers: &[ClauseId], steps: fn(&mut Checks<'_>, &mut Rng) -> End| {
        RustCase::new(title, covers, Setup::initial(Game::Dice), steps)
    };
    let reach = |title, rarity: Rarity| {
        let steps = move |checks: &mut Checks<'_>, rng: &mut Rng| games::reach(checks, rarity, rng);
        RustCase::new(title, &[rarity.clause()], Setup::initial(Game::Dice), steps)
    };
    let mut cases = vec![
        case("A seek lapses", &[SEEK_LAPSE], lobby::seek_lapses).slow(),
        case("An untimed turn runs out", &[CLOCK_CAP], games::turn_cap).slow(),
        case("A quiet stream is kept alive", &[STREAM_KEEP_ALIVE], lobby::keep_alive).slow(),
    ];
    // On the built-in mock, the games take turns at the two revisions.
    let revisions = [DiceRevision::Revised, DiceRevision::Earlier].into_iter().cycle();
    cases.extend((1..=options.games.unwrap_or(GAMES)).zip(revisions).map(|(number, revision)| {
        let setup = Setup { revision, ..Setup::initial(Game::Dice) };
        RustCase::new(&format!("Game {number} follows the server's dice"), PLAYED, setup, games::whole_game)
    }));
    cases.extend([
        case("A long game is drawn by its halfmove clock", &[GAME_ENDING], games::long_draw),
        reach("A side castles", Rarity::Castling),
        reach("A pawn is taken en passant", Rarity::EnPassant),
        reach("A pawn promotes", Rarity::Promotion),
        case("The first roll waits for a seed that never comes", &[FAIR_SEED_WAIT, FAIR_SEEDS], games::missing_seed),
        case("A flag falls", &[CLOCK_FLAG], games::flag),
        case("Sudden death runs one clock at a time", &[CLOCK_RUN, CLOCK_CONTROL], games::sudden_death),
        case("Fischer adds its increment to turns, not passes", &[CLOCK_FISCHER], games::fischer),
        case("PerMove starts each turn afresh", &[CLOCK_PER_MOVE], games::per_move),
        case("Wrong turns are refused", &[MOVE_TURN, MOVE_ILLEGAL, STREAM_REJECTED, GAME_VERSION], games::refusals),
        case("Seeds are checked, and count once", &[FAIR_SEED_LENGTH, FAIR_SEEDS], games::seeds),
        case("Requests are checked for token, body and game", REQUESTS, games::requests),
        case("A game outlives its streams", RECONNECTION, games::reconnection),
        case("A draw is offered, declined and accepted", &[DRAW_OFFER, DRAW_ANSWER, DRAW_BARRED], draws::offers),
        case("Anonymous identities", &[IDENTITY_ANONYMOUS, IDENTITY_FORMAT], identity::anonymous),
        case("A registered identity", REGISTERED, identity::registered),
        case("The hourly limit on tokens", &[IDENTITY_HOURLY_LIMIT], identity::hourly_limit),
        case("The limits on challenges and seeks", &[CHALLENGE_LIMIT, SEEK_LIMIT], lobby::limits),
    ]);
    cases
}
