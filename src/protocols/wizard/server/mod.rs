//! The server cases that need computation. The others are in `scenarios/wizard-api/server`.

mod bots;
mod chat;
mod checks;
mod clocks;
mod queues;
mod streams;

use std::sync::Arc;

use checks::{Checks, Due};

use super::replay::Driver;
use crate::conformance::server::RustCase;
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Game, Setup};
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

pub fn cases() -> Vec<RustCase<Arc<Driver>>> {
    let case = |title, covers: &[ClauseId], steps: fn(&mut Checks<'_>) -> Result<(), Stop>| {
        RustCase::new(title, covers, Setup::initial(Game::Wizard), move |checks, _| {
            let end = steps(checks);
            withdraw_name_warnings(checks.evidence, &end);
            end
        })
    };
    vec![
        case("A flag falls", &[CLOCK_FLAG, CLOCK_UNPROMPTED], clocks::flag).slow(),
        case("A search stands for two minutes", &[SEARCH_LASTS], queues::lasts).slow(),
        case("A quiet stream has a heartbeat", &[EVENTS_HEARTBEAT], streams::heartbeat),
        case("Streams carry the game", &[EVENTS_FORMAT, EVENTS_MOVES, EVENTS_CHANGES], streams::carry),
        case("A new stream replaces the old one", &[EVENTS_REPLACE], streams::replace),
        case("A stream marks a guest online", &[EVENTS_ONLINE], streams::online),
        case("The latest 32 messages are kept", &[CHAT_HISTORY], chat::history),
        case("A message is one line of 200 characters", &[CHAT_DELIVER, CHAT_LENGTH, CHAT_LINE], chat::limits),
        case("A message that comes too soon", &[CHAT_RATE], chat::rate),
        case("The mover's clock runs, and stops at the end", &[CLOCK_RUN, CLOCK_FROZEN], clocks::run),
        case("Each time control starts both clocks", &[CLOCK_START], clocks::start),
        case("Games against Citadel", &[BOT_START, BOT_MOVES, BOT_DRAW, BOT_CHAT, BOT_LIMIT, BOT_POOL], bots::citadel),
        case("Two guests are paired, and a third waits", &[SEARCH_PAIR, SEARCH_COLOURS], queues::pairs),
        case("The same guests play a second game", &[SEARCH_PAIR, SNAPSHOT_VERSION], queues::again),
        case("Each time control has its own queue", &[SEARCH_MINUTES], queues::minutes),
        case("Changing queues leaves the old one", &[SEARCH_SWITCH], queues::switch),
        case("Cancelling leaves the queue", &[SEARCH_CANCEL], queues::cancel),
        case("Searching twice", &[SEARCH_ALONE], queues::alone),
        case("Searching and cancelling during a game", &[SEARCH_IN_GAME], queues::in_game),
    ]
}

/// Once a case has failed, its remarks on our own names for codes and reasons tell of the same fault.
fn withdraw_name_warnings(evidence: &mut Evidence, end: &Result<(), Stop>) {
    if matches!(end, Err(Stop::Diverged(_))) || evidence.breaches.iter().any(Divergence::fails) {
        let names = [ERROR_CODES, SNAPSHOT_REASON];
        let warnings: Vec<_> = evidence.breaches.extract_if(.., |breach| names.contains(&breach.clause)).collect();
        warnings.iter().for_each(|warning| evidence.avoided(warning.clause, "a failure of the same case came first"));
    }
}
