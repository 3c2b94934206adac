//! Cases that are games. [`FollowedGame`] judges every event on the way, so each case only steers.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED};
use crate::finding::Stop;
use crate::http::HttpCall;
use crate::protocols::dice::mock::wire::{self, ILLEGAL_TURN, NOT_YOUR_TURN, TimeControl};
use crate::protocols::dice::replay::{Aim, Checks, FollowedGame, Rarity};
use crate::rules::{Move, Side};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

const NO_GAME: &str = "00000000-0000-4000-8000-000000000000";
/// How long a case goes on for more of what it has already seen, so that a distant server is certified in time too.
const GAME_TIME: Duration = Duration::from_secs(25);
/// How many games a case starts in the hope of a roll.
const MAX_GAMES: usize = 100;
/// How much longer than the tolerance a side thinks, so that a wrong clock shows.
const THOUGHT: Duration = Duration::from_millis(1200);

/// Plays toward each aim for so many turns, and then resigns.
fn play_through(followed: &mut FollowedGame, stages: &[(Aim, usize)], rng: &mut Rng) -> End {
    stages.iter().try_for_each(|&(aim, turns)| followed.play_on(turns, aim, rng))?;
    followed.checks.evidence.not_checked(GAME_ENDING, "no game came to its end in the turns that a case has");
    followed.resign(Side::Black)
}

pub fn whole_game(checks: &mut Checks, rng: &mut Rng) -> End {
    play_through(&mut FollowedGame::rolled(checks, UNLIMITED)?, &[(Aim::Last, 8), (Aim::Win, 60)], rng)
}

/// Steers games until each side's tree has offered the move and it has been played, or often enough.
pub fn reach(checks: &mut Checks, rarity: Rarity, rng: &mut Rng) -> End {
    let (started, mut sides) = (Instant::now(), Vec::new());
    let on_real_time = !checks.endpoint.is_built_in();
    let done = |sides: &[Side]| {
        Side::ALL.iter().all(|side| sides.contains(side))
            || sides.len() >= 4
            || (on_real_time && !sides.is_empty() && started.elapsed() > GAME_TIME)
    };
    for _ in 0..MAX_GAMES {
        if done(&sides) {
            break;
        }
        let mut followed = FollowedGame::rolled(checks, UNLIMITED)?;
        followed.inspects = false;
        for _ in 0..50 {
            if followed.is_over() || done(&sides) || !rarity.is_possible(followed.rules()) {
                break;
            }
            if rarity.find(followed.rules(), &followed.rules().legal()).is_some() {
                sides.push(followed.rules().turn());
                followed.inspect()?;
                followed.checks.evidence.held(rarity.clause());
            }
            followed.play_on(1, Aim::Reach(rarity), rng)?;
        }
        followed.resign(Side::White)?;
    }
    checks
        .evidence
        .not_checked(rarity.clause(), format!("the server's dice allowed no such move in {MAX_GAMES} games"));
    Ok(())
}

pub fn long_draw(checks: &mut Checks, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::rolled(checks, UNLIMITED)?;
    followed.inspects = false;
    play_through(&mut followed, &[(Aim::Draw, 600)], rng)
}

pub fn missing_seed(checks: &mut Checks, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::start(checks, UNLIMITED)?;
    followed.seed(Side::White, "only-white-sends-a-seed")?;
    followed.outwait_seeds()?;
    followed.seed(Side::Black, "too-late-to-be-counted")?;
    play_through(&mut followed, &[(Aim::Last, 2)], rng)
}

pub fn seeds(checks: &mut Checks, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::start(checks, UNLIMITED)?;
    for (side, length) in [(Side::White, 15), (Side::Black, 257)] {
        followed.seed(side, &"x".repeat(length))?;
        followed.rejected(FAIR_SEED_LENGTH, side, None)?;
    }
    // The lengths in the message that is signed count bytes, not characters.
    followed.seed(Side::White, "sixteen-letters♞")?;
    followed.seed_both()?;
    play_through(&mut followed, &[(Aim::Last, 2)], rng)
}

fn run_out(checks: &mut Checks, control: TimeControl) -> End {
    let mut followed = FollowedGame::start(checks, control)?;
    followed.inspects = false;
    followed.seed_both()?;
    followed.outwait_clock()
}

pub fn flag(checks: &mut Checks, _: &mut Rng) -> End {
    run_out(checks, TimeControl::SuddenDeath { initial_seconds: 3 })?;
    run_out(checks, TimeControl::PerMove { seconds_per_move: 2 })
}

pub fn turn_cap(checks: &mut Checks, _: &mut Rng) -> End {
    run_out(checks, UNLIMITED)
}

/// Each side thinks once, and then the game goes on briskly.
fn timed(checks: &mut Checks, control: TimeControl, clause: ClauseId, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::start(checks, control)?;
    // No clock runs before the first roll.
    let thought = THOUGHT + followed.checks.endpoint.config.tolerance;
    followed.checks.endpoint.wait(thought.min(Duration::from_secs(2)))?;
    followed.seed_both()?;
    let has_clocks = followed.state()?.clocks.is_some();
    for turn in 0..4 {
        if turn < 2 && !followed.is_over() {
            followed.checks.endpoint.wait(thought)?;
            followed.inspect()?;
        }
        followed.play_on(1, Aim::Last, rng)?;
    }
    if has_clocks {
        followed.checks.evidence.held(clause);
    }
    followed.resign(Side::White)
}

pub fn sudden_death(checks: &mut Checks, rng: &mut Rng) -> End {
    timed(checks, TimeControl::SuddenDeath { initial_seconds: 300 }, CLOCK_RUN, rng)
}

pub fn fischer(checks: &mut Checks, rng: &mut Rng) -> End {
    let control = TimeControl::Fischer { initial_seconds: 300, increment_seconds: 20 };
    // Passes are likeliest in the opening, so a game without one gives way to another.
    for _ in 0..MAX_GAMES {
        let mut followed = FollowedGame::rolled(checks, control)?;
        followed.play_on(4, Aim::Draw, rng)?;
        let passed = followed.has_passed();
        followed.resign(Side::White)?;
        if passed {
            break;
        }
    }
    timed(checks, control, CLOCK_FISCHER, rng)
}

pub fn per_move(checks: &mut Checks, rng: &mut Rng) -> End {
    timed(checks, TimeControl::PerMove { seconds_per_move: 60 }, CLOCK_PER_MOVE, rng)
}

pub fn refusals(checks: &mut Checks, rng: &mut Rng) -> End {
    let refuse = |followed: &mut FollowedGame, clause, what: &str, side, moves: &[String], reason| {
        let call = followed.player(side).submit(followed.id(), moves);
        followed.refuse(clause, &format!("{what} {}", json!(moves)), side, call, reason)
    };
    let mut followed = FollowedGame::start(checks, UNLIMITED)?;
    refuse(&mut followed, MOVE_TURN, "before the first roll, the turn", Side::White, &["e2e4".into()], NOT_YOUR_TURN)?;
    followed.seed_both()?;
    for _ in 0..8 {
        if followed.is_over() {
            break;
        }
        let (side, turn) = (followed.rules().turn(), followed.choose(Aim::Last, rng));
        let moves = wire::micro_moves(turn);
        refuse(&mut followed, MOVE_TURN, "from the waiting seat, the turn", !side, &moves, NOT_YOUR_TURN)?;
        let mut wrong = vec![("the empty turn", Vec::new()), ("the overlong turn", [&moves[..], &moves[..1]].concat())];
        wrong.extend((moves.len() > 1).then(|| ("the unfinished turn", moves[..moves.len() - 1].to_vec())));
        let near_misses = rng.choose_multiple(followed.rules().near_misses(), 2).into_iter();
        let well_formed = |turn: &Move| turn.as_str().split(' ').all(|part| part.len() == 4);
        wrong.extend(near_misses.filter(well_formed).map(|turn| ("the illegal turn", wire::micro_moves(turn))));
        wrong.retain(|(_, moves)| wire::turn_of(moves).is_none_or(|turn| followed.forbids(turn)));
        for (what, moves) in wrong {
            refuse(&mut followed, MOVE_ILLEGAL, what, side, &moves, ILLEGAL_TURN)?;
        }
        followed.inspect()?;
        followed.play(turn)?;
    }
    followed.resign(Side::White)
}

pub fn requests(checks: &mut Checks, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::rolled(checks, UNLIMITED)?;
    let (id, mover, turn) =
        (followed.id().to_owned(), followed.player(followed.rules().turn()), followed.choose(Aim::Last, rng));
    let (endpoint, moves, checks) = (followed.checks.endpoint, wire::micro_moves(turn), &mut *followed.checks);
    let (anybody, stranger, garbled) =
        (&endpoint.http, &endpoint.state.bots[2], |call: HttpCall| call.body("application/json", "{\"moves\": ["));
    checks.answers(WIRE_BAD_BODY, "half a JSON body", garbled(mover.command(&id, "move")), 400)?;
    checks.answers(
        WIRE_BAD_BODY,
        "a seed that is no string",
        mover.command(&id, "seed").json(&json!({"seed": []})),
        400,
    )?;
    let untokened = anybody.post(&format!("/bot/game/{id}/move")).json(&json!({ "moves": moves }));
    if checks.answers(WIRE_AUTH, "a turn with no token", untokened, 401)?.status != 401 {
        return Ok(());
    }
    checks.answers(
        WIRE_ORDER,
        "a bad body with no token",
        garbled(anybody.post(&format!("/bot/game/{id}/move"))),
        401,
    )?;
    if checks.evidence.breaches.is_empty() {
        checks.answers(WIRE_ORDER, "a bad body for an unknown game", garbled(mover.command(NO_GAME, "move")), 400)?;
    }
    checks.answers(GAME_SEATED, "a turn in an unknown game", mover.submit(NO_GAME, &moves), 404)?;
    for path in ["", "/moves"] {
        checks.answers(GAME_SEATED, "reading an unknown game", anybody.get(&format!("/games/{NO_GAME}{path}")), 404)?;
    }
    let intrusions =
        [stranger.submit(&id, &moves), stranger.seed(&id, "a-stranger's-own-seed"), stranger.command(&id, "resign")];
    for call in intrusions {
        if checks.answers(GAME_SEATED, "a command from a bot that is not seated", call, 404)?.status != 404 {
            return Ok(());
        }
    }
    let listing: Value = checks.ask(GAME_PUBLIC, "the public list of games", anybody.get("/games"), 200)?;
    let games = listing["games"].as_array().map_or(&[][..], Vec::as_slice);
    let listed = games.iter().any(|game| game["gameId"] == id) || games.len() == 50;
    let counted = listing["total"].as_u64().is_some_and(|total| total >= games.len() as u64) && games.len() <= 50;
    checks.check(GAME_PUBLIC, listed && counted, "the list lacks a live game, or miscounts them");
    followed.inspect()?;
    let asked = endpoint.now();
    match followed.submit(turn, json!({"touchmoveRemark": "a field to be ignored"})) {
        Err(Stop::Diverged(refused)) if refused.actual.starts_with("400") => {
            return Err(followed.checks.breach(WIRE_UNKNOWN_FIELDS, "a turn with an unknown field gets 400").into());
        }
        end => end?,
    }
    followed.checks.evidence.held(WIRE_UNKNOWN_FIELDS);
    followed.go_on(asked)?;
    followed.resign(Side::White)
}

pub fn reconnection(checks: &mut Checks, rng: &mut Rng) -> End {
    let mut followed = FollowedGame::rolled(checks, UNLIMITED)?;
    followed.play_on(2, Aim::Last, rng)?;
    followed.hang_up();
    followed.checks.endpoint.wait(Duration::from_secs(2))?;
    let call = followed.checks.endpoint.http.get(&format!("/games/{}", followed.id()));
    let state: wire::State =
        followed.checks.ask(STREAM_NO_FORFEIT, "reading a game whose streams were closed", call, 200)?;
    if followed.checks.equal(STREAM_NO_FORFEIT, "the status with no stream open", state.status, wire::Status::Active {})
    {
        followed.reconnect()?;
        followed.play_on(1, Aim::Last, rng)?;
        followed.resign(!followed.rules().turn())?;
    }
    Ok(())
}
