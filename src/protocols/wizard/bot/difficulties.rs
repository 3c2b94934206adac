//! Which clause each fault, and each kind of position, puts to the test.

use std::time::Duration;

use super::queries::{own_turns, reads_state, sent_move};
use crate::conformance::bot::{Difficulty, Exchange, Strike, WhichTurn};
use crate::http::Fault;
use crate::spec::wizard_api::*;

const SILENT_STREAM_LIMIT: Duration = Duration::from_secs(60);

pub fn of_fault(Strike { fault, exchange, later }: Strike<'_>, turn: WhichTurn) -> Option<Vec<Difficulty>> {
    let injected = Difficulty::injected;
    let reconnection = later.iter().rfind(|request| request.path() == "/events");
    Some(vec![match (fault, exchange.path(), exchange.status) {
        (Fault::Heartbeats, ..) => injected(CLIENT_STREAM_COMMENTS, "when a comment came before the event"),
        (Fault::SplitEvents, ..) => injected(CLIENT_STREAM_CHUNKS, "when the event came in pieces"),
        (Fault::SplitCharacters, ..) => injected(CLIENT_STREAM_CHUNKS, "when the event was cut inside a character"),
        (Fault::Crlf, ..) => injected(CLIENT_STREAM_LINES, "when the event's lines ended with CRLF"),
        (Fault::UnicodeSeparators, ..) => injected(CLIENT_STREAM_LINES, "when the event held U+2028 and U+0085"),
        (Fault::RepeatedState, ..) => injected(CLIENT_ONCE, "when its turn was shown twice"),
        // A client that keeps these older snapshots can still get on by polling.
        (Fault::StaleState | Fault::LateAnswer, ..) => {
            injected(CLIENT_VERSION, "when an older snapshot followed the newest").proof_if(false)
        }
        (Fault::CloseStream | Fault::CutStream, ..) => {
            let came_back = injected(CLIENT_RECONNECT, "after its stream was lost");
            let acted = injected(CLIENT_RECONNECT_STATE, "on the snapshot that opened its new stream");
            match (turn, reconnection.map(Exchange::is_stream)) {
                (WhichTurn::Played, Some(true)) => return Some(vec![came_back, acted]),
                (WhichTurn::Missed, Some(true)) => acted,
                // The fault that refused the new stream speaks for itself.
                (WhichTurn::Missed, Some(false)) => return Some(Vec::new()),
                _ => came_back,
            }
        }
        (Fault::StallStream, ..) => Difficulty {
            extra_time: SILENT_STREAM_LIMIT,
            ..injected(CLIENT_STREAM_SILENT, "after its stream fell silent")
        },
        (Fault::ErrorPage, "/events", _) => {
            injected(CLIENT_RECONNECT_RETRY, "after its reconnection met an error page")
                .proof_if(reconnection.is_some())
        }
        (Fault::RateLimit | Fault::BareRateLimit, "/events", _) => {
            let refused = injected(CLIENT_RECONNECT_RETRY, "after its reconnection was refused").proof_if(false);
            return Some(vec![refused, injected(CLIENT_BACKOFF, "after a 429")]);
        }
        (Fault::RateLimit | Fault::BareRateLimit, ..) | (Fault::Canned, _, 429) => {
            injected(CLIENT_BACKOFF, "after a 429")
        }
        (Fault::Unanswered | Fault::LostRequest, "/move", _) => {
            injected(CLIENT_TIMEOUT, "after a move of its own had timed out")
        }
        (Fault::Canned, "/move", 409) => {
            injected(CLIENT_CONFLICT, "after a 409").proof_if(later.iter().any(reads_state))
        }
        (Fault::Canned, "/state", 200) => injected(CLIENT_VERSION_POLLED, "after a poll showed an older snapshot"),
        _ => return None,
    }])
}

pub fn of_turn(exchanges: &[Exchange], turn: WhichTurn) -> Vec<Difficulty> {
    let mut turns = own_turns(exchanges);
    let played = exchanges.iter().rev().find_map(sent_move).filter(|_| turn == WhichTurn::Played);
    turns.retain(|shown| played.as_ref().is_none_or(|(_, ply, _)| shown.ply <= *ply));
    let Some(last) = turns.last() else { return Vec::new() };
    // A move that was played speaks for itself. One that was not could have been any.
    let moves = played.as_ref().map_or(last.legal.clone(), |(.., uci)| vec![uci]);
    let fields: Vec<&str> = last.fen.split(' ').collect();
    let position = |fen: &str| fen.rsplitn(3, ' ').last().map(str::to_owned);
    let is_claimable = turns.iter().filter(|shown| position(shown.fen) == position(last.fen)).count() >= 3
        || fields.get(4).and_then(|count| count.parse().ok()).is_some_and(|halfmoves: u32| halfmoves >= 100);
    let has_forms = fields[0].contains(|piece: char| "WHATEG".contains(piece.to_ascii_uppercase()));
    let in_position = Difficulty::in_position;
    let candidates = [
        // A case that lasts, or a slow machine, brings the stream's own heartbeat into any game.
        (
            exchanges.iter().any(|stream| stream.heartbeats > 0),
            in_position(CLIENT_STREAM_COMMENTS, "after a heartbeat").proof_if(false),
        ),
        (has_forms, in_position(CLIENT_UPGRADE, "with forms on the board").proof_if(false)),
        (is_claimable, in_position(CLIENT_PLAYS_ON, "or claiming where a draw could be claimed")),
        (moves.iter().all(|uci| uci.len() == 5), in_position(CLIENT_PROMOTION, "when it could only promote")),
        (
            moves.iter().all(|uci| uci.get(..2) == uci.get(2..)),
            in_position(CLIENT_UPGRADE, "when it could only upgrade"),
        ),
    ];
    candidates.into_iter().filter_map(|(applies, difficulty)| applies.then_some(difficulty)).collect()
}
