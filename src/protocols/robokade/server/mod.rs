//! The server cases that need computation. The others are in `scenarios/robokade/server`.

mod built_in;
mod checks;
mod follow;
mod guest;
mod play;
mod seats;
mod site;
mod submit;

pub use checks::{Checks, failed};

use crate::conformance::server::RustCase;
use crate::finding::Stop;
use crate::rules::{Game, Setup};
use crate::run::Options;
use crate::spec::ClauseId;
use crate::spec::robokade::*;

#[rustfmt::skip]
const MATCH: &[ClauseId] = &[
    UPDATE_TURN, UPDATE_LEGAL, UPDATE_LEGAL_SHAPE, UPDATE_UNTRUSTED, UPDATE_POSITION, UPDATE_RESULT, UPDATE_AFTER_OVER,
    ACT_LISTED, REPLAY_LIST, REPLAY_VERIFIED, REPLAY_ANONYMOUS,
];
#[rustfmt::skip]
const GIVEN_SEAT: &[ClauseId] = &[
    JOIN_SEAT, JOIN_TAG, JOIN_ROLE, JOIN_BAD_NAME, JOIN_CODE_KEPT, JOIN_CODE_USED, JOIN_REJOIN, UPDATE_TURN, UPDATE_LEGAL,
    UPDATE_LEGAL_SHAPE, UPDATE_UNTRUSTED, UPDATE_POSITION, UPDATE_RESULT, UPDATE_AFTER_OVER, ACT_LISTED, ACT_ILLEGAL,
    ACT_EXACT, ACT_UNCHANGED, ACT_WAIT_UPDATE, ACT_TURN, ROLE_OPPONENT_CHAT, ROLE_PLAY_CHAT, ROLE_COACH_SEAT,
    ROLE_COACH_ONLY, END_LEAVE, END_REASON,
];
const SUBMISSION: &[ClauseId] = &[SUBMIT_STATUS, SUBMIT_SUPERSEDE, SUBMIT_WITHDRAW, SUBMIT_LIMIT];

fn case(
    title: &str,
    covers: &[ClauseId],
    steps: impl Fn(&mut Checks<'_>) -> Result<(), Stop> + Send + Sync + 'static,
) -> RustCase<()> {
    RustCase::new(title, covers, Setup::initial(Game::Chess), move |checks, _| steps(checks))
}

pub fn cases(options: &Options) -> Vec<RustCase<()>> {
    let given = |(number, code): (usize, String)| {
        case(&format!("Seat code {number}"), GIVEN_SEAT, move |checks| seats::given_code(checks, &code))
    };
    let whole_match = |title, game, seats| case(title, MATCH, move |checks| seats::whole_match(checks, game, seats));
    let mut cases: Vec<_> = (1..).zip(options.seat_codes.clone()).map(given).collect();
    if cases.is_empty() {
        // Each takes its seats from the control route.
        cases.extend([
            case("A wait with nothing to tell", &[UPDATE_WAIT_LIMIT], seats::idle_wait).slow(),
            whole_match("A chess match against a bot", Game::Chess, "agent,bot:easy"),
            whole_match("A shogi match from the second seat", Game::Shogi, "bot:easy,agent"),
            case("An opponent's seat", &[ROLE_OPPONENT_CHAT], seats::opponent),
            case("Illegal and malformed actions", &[ACT_ILLEGAL, ACT_EXACT, ACT_UNCHANGED], seats::refusals),
            case("A second move without a wait", &[ACT_WAIT_UPDATE], seats::second_move),
        ]);
    }
    cases.extend([
        case("The tools", &[MCP_TRANSPORT, MCP_TOOLS, MCP_GET_STATE, MCP_NO_QUEUE], seats::tools),
        case("A connector that is full or off", &[JOIN_UNAVAILABLE], built_in::unavailable),
        case("Quick match", &[QUICK_PAIRING, QUICK_NEXT, QUICK_CHAT, QUICK_FORFEIT], built_in::quick_match),
        case("The play page", &[PAGE_STATE, PAGE_API], site::page),
        case("The list of games", &[LIST_GAMES], site::games),
        case("Feedback", &[FEEDBACK_REFERENCE, FEEDBACK_INVALID, FEEDBACK_LIMIT], site::feedback),
        case("A submission's life", SUBMISSION, submit::life_cycle),
        case("Unsound submissions", &[SUBMIT_SCAN, SUBMIT_FILES, SUBMIT_SCREENSHOTS], submit::unsound_games),
        case("Media uploads", &[MEDIA_PATH, MEDIA_DECLARED], submit::uploads),
    ]);
    cases
}
