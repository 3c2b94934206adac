//! Which clause each fault, and each kind of roll, puts to the test.

use std::time::Duration;

use super::queries::{self, GAME_STREAM};
use super::rules::position;
use crate::conformance::bot::{Difficulty, Exchange, Strike};
use crate::http::Fault;
use crate::protocols::dice::mock::{Room, Service};
use crate::spec::dice_api::*;

/// The keep-alive is 25 seconds, and an untimed turn may last 120.
const SILENT_STREAM_LIMIT: Duration = Duration::from_secs(85);
/// Room for a back-off that doubles.
const LONG_BACK_OFF: Duration = Duration::from_secs(5);

pub fn of_fault(Strike { fault, exchange, later }: Strike<'_>) -> Option<Difficulty> {
    let injected = Difficulty::injected;
    let is_move = exchange.commands("move").is_some();
    Some(match (fault, exchange.status) {
        (Fault::Heartbeats | Fault::EmptyEvents, _) => injected(CLIENT_KEEP_ALIVE, "after a blank line"),
        (Fault::SplitEvents | Fault::SplitCharacters, _) => injected(CLIENT_CHUNKS, "when the event came in pieces"),
        (Fault::UnicodeSeparators, _) => injected(CLIENT_SEPARATORS, "when the event held U+2028"),
        (Fault::RepeatedState, _) => injected(CLIENT_ONCE, "when events came twice"),
        (Fault::CloseStream, _) => injected(CLIENT_RECONNECT, "after its stream was closed"),
        (Fault::CutStream, _) => injected(CLIENT_RECONNECT, "after its stream was cut in mid-event"),
        (Fault::StallStream, _) => Difficulty {
            extra_time: SILENT_STREAM_LIMIT,
            ..injected(CLIENT_DEAD_STREAM, "after its stream fell silent")
        },
        (Fault::ErrorPage, _) if exchange.path().starts_with(GAME_STREAM) => {
            let tried_again = later.iter().any(|request| request.path() == exchange.path());
            injected(CLIENT_ERROR_PAGE, "after its reconnection met an error page").proof_if(tried_again)
        }
        (Fault::RateLimit | Fault::BareRateLimit, _) | (Fault::Canned, 429) => Difficulty {
            // Never asking for a game again is unwise, but it is neither a crash nor an early retry.
            stall_only_warns: !exchange.path().contains("/game"),
            extra_time: LONG_BACK_OFF,
            ..injected(CLIENT_BACKOFF, "after a 429")
        },
        (Fault::Canned, 409) if is_move => injected(CLIENT_REFUSAL, "after a 409"),
        (Fault::Canned, 202) if is_move => injected(CLIENT_NO_VERDICT, "after an empty 202"),
        (Fault::Canned | Fault::ErrorPage, 500..) if is_move => injected(CLIENT_REREAD, "after a gateway's error"),
        // Only giving the request up proves it.
        (Fault::Unanswered | Fault::LostRequest, _) => {
            injected(CLIENT_TIMEOUT, "after a request had timed out").proof_if(false)
        }
        _ => return None,
    })
}

/// Those of the bot's roll at `ply`, if that has been made.
pub fn of_turn(service: &Service, room: &Room, ply: usize, exchanges: &[Exchange]) -> Option<Vec<Difficulty>> {
    let (dfen, played) = (room.rolls.get(ply)?, room.turns().get(ply));
    let legal = position(service.config.revision.rules(), dfen)?.legal();
    let promotes = |turn: &str| turn.split(' ').any(|micro_move| micro_move.len() == 5);
    let is_promotion = match played {
        Some(played) => promotes(&played.moves.join(" ")),
        None => !legal.is_empty() && legal.iter().all(|turn| promotes(turn.as_str())),
    };
    let needs_fetching = match played {
        Some(_) => legal.len() > service.config.inline_cap && queries::has_fetched(exchanges, dfen),
        None => queries::left_unfetched(exchanges, dfen),
    };
    let earlier = ply.checked_sub(2).filter(|&earlier| room.turns()[earlier].moves.is_empty());
    let saw_pass = earlier.is_some_and(|earlier| {
        queries::has_webhook(exchanges) || queries::first_shown(exchanges, &room.rolls[earlier]).is_some()
    });
    let has_bare_kings = dfen.split(' ').next()?.chars().filter(char::is_ascii_alphabetic).count() == 2;
    let snapshots = queries::sights_in_streams(exchanges, dfen);
    let in_position = Difficulty::in_position;
    let candidates = [
        (
            exchanges.iter().any(|stream| stream.heartbeats > 0),
            in_position(CLIENT_KEEP_ALIVE, "after a blank line").proof_if(false),
        ),
        (has_bare_kings, in_position(CLIENT_OWN_RULES, "with bare kings, which is no draw in Dice Chess")),
        (saw_pass, in_position(CLIENT_PASS, "after a forced pass")),
        (is_promotion, in_position(CLIENT_PROMOTION, "when it had to promote")),
        // An event that repeats a snapshot's version is no help to a bot, which may rightly drop it.
        (
            snapshots.first() == Some(&true),
            in_position(CLIENT_SNAPSHOT, "that its stream's snapshot showed").proof_if(!snapshots.contains(&false)),
        ),
        (needs_fetching, in_position(CLIENT_FALLBACK, "when its tree was null")),
    ];
    Some(candidates.into_iter().filter_map(|(applies, difficulty)| applies.then_some(difficulty)).collect())
}
