//! Which clause each fault, and each kind of turn, puts to the test.

use std::time::Duration;

use super::queries::{is_event_stream, sent_move, states, streamed_game};
use crate::conformance::bot::{Difficulty, Exchange, Strike};
use crate::http::Fault;
use crate::protocols::lichess::mock::{KEEP_ALIVE, read_uci};
use crate::rules::Rules;
use crate::spec::lichess_api::*;
use crate::spec::{ClauseId, chess};

/// Lichess advises a minute's pause after a 429.
const RATE_LIMIT_PAUSE: Duration = Duration::from_secs(62);
const SILENT_STREAM_LIMIT: Duration = Duration::from_secs(45);

pub fn of_fault(Strike { fault, exchange, later }: Strike<'_>) -> Option<Difficulty> {
    let injected = Difficulty::injected;
    let is_stream = is_event_stream(exchange) || streamed_game(exchange).is_some();
    let came_back = later.iter().any(|request| request.path() == exchange.path());
    Some(match (fault, exchange.status) {
        (Fault::Heartbeats | Fault::EmptyEvents, _) => injected(CLIENT_BLANK_LINES, "after a blank line"),
        (Fault::SplitEvents | Fault::SplitCharacters, _) => injected(CLIENT_CHUNKS, "when a line came in pieces"),
        (Fault::Crlf, _) => injected(CLIENT_LINE_ENDS, "when lines ended in CRLF"),
        (Fault::UnicodeSeparators, _) => injected(CLIENT_LINE_ENDS, "when a line held U+2028"),
        (Fault::RepeatedState, _) => injected(CLIENT_ONCE, "when states came twice"),
        (Fault::CloseStream | Fault::CutStream, _) if is_event_stream(exchange) => {
            injected(CLIENT_RECONNECT_EVENTS, "after its event stream had ended").proof_if(came_back)
        }
        (Fault::CloseStream | Fault::CutStream, _) => {
            injected(CLIENT_RECONNECT_GAME, "after its game stream had ended")
        }
        (Fault::StallStream, _) => Difficulty {
            extra_time: SILENT_STREAM_LIMIT,
            ..injected(CLIENT_DEAD_STREAM, "after a stream fell silent").proof_if(came_back)
        },
        (Fault::RateLimit | Fault::BareRateLimit, _) | (Fault::Canned, 429) => Difficulty {
            extra_time: RATE_LIMIT_PAUSE,
            ..injected(CLIENT_RECOVERY, "after a 429").proof_if(sent_move(exchange).is_some())
        },
        (Fault::ErrorPage, _) | (Fault::Canned, 500..) => {
            injected(CLIENT_SERVER_ERROR, "after an error page").proof_if(came_back || !is_stream)
        }
        (Fault::Canned, 400..) => injected(CLIENT_REFUSAL, "after a refusal"),
        // Only giving the request up proves it.
        (Fault::Unanswered | Fault::LostRequest, _) => {
            injected(CLIENT_TIMEOUT, "after a request had timed out").proof_if(false)
        }
        (Fault::LateAnswer, _) => injected(CLIENT_ONE_REQUEST, "after a late answer").proof_if(false),
        _ => return None,
    })
}

/// The clause that it takes to follow `text`, a move in `before`, unless it is an ordinary one.
pub fn clause_to_follow(before: &dyn Rules, text: &str) -> Option<ClauseId> {
    let mv = read_uci(before, text)?;
    let is_double_step = before.clauses_of(mv).contains(&chess::PAWN_DOUBLE_STEP);
    before
        .special_move(mv)
        .filter(|_| !is_double_step)
        .map(|_| if mv.as_str() == text { CLIENT_SPECIAL_MOVES } else { CLIENT_CASTLING })
}

/// Those of the turn that follows `moves` in `game`.
pub fn of_turn(exchanges: &[Exchange], game: &str, moves: &str) -> Vec<Difficulty> {
    let all = states(exchanges);
    let sights: Vec<_> = all.iter().filter(|shown| shown.game == game && shown.moves == moves).collect();
    let Some(shown) = sights.first() else { return Vec::new() };
    let special =
        shown.position(1).zip(moves.rsplit(' ').next()).and_then(|(before, last)| clause_to_follow(&*before, last));
    let can_repeat = shown
        .position(0)
        .is_some_and(|now| now.legal().into_iter().any(|mv| now.after(mv).is_ok_and(|next| !next.claims().is_empty())));
    let in_position = Difficulty::in_position;
    let candidates = [
        // One that came only while the bot kept us waiting is not the cause.
        exchanges
            .iter()
            .any(|stream| stream.heartbeats > 0 && stream.at + KEEP_ALIVE <= shown.at)
            .then(|| in_position(CLIENT_BLANK_LINES, "after a blank line").proof_if(false)),
        sights
            .iter()
            .all(|shown| shown.is_full)
            .then(|| in_position(CLIENT_GAME_FULL, "when only `gameFull` showed its turn")),
        can_repeat.then(|| in_position(CLIENT_OWN_RULES, "where a draw could be claimed")),
        special.map(|clause| in_position(clause, "after its opponent's special move")),
    ];
    candidates.into_iter().flatten().collect()
}
