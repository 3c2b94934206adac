//! A client, tried against the mock. Each case plays the opponent through some episodes, and every
//! case's transcript is then judged by all the rules.

mod clauses;
mod conduct;
mod contest;
mod episodes;
mod positions;
mod stopping;

use std::time::Duration;

use clauses::*;
use contest::{Contest, Episode, Venue};

use crate::conformance::bot::{Case, Suite};
use crate::rules::Side;
use crate::spec::ClauseId;

/// The opponent turns up a moment after the search has been answered, and plays Black.
const WAITED: Venue = Venue { after: Some(Duration::from_millis(300)), opponent: Side::Black, position: None };
/// The opponent was there first, so the answer to the search is already a game.
const AT_ONCE: Venue = Venue { after: Some(Duration::ZERO), opponent: Side::White, position: None };
const NOBODY: Venue = Venue { after: None, ..WAITED };

fn case(name: &str, covers: &[ClauseId], venue: Venue, episodes: &'static [Episode]) -> Case {
    Case::new(name, covers, move |trial, evidence| Contest::run(trial, evidence, venue, episodes))
}

pub fn suite() -> Suite {
    use episodes::*;
    use stopping::*;
    let at = |position| Venue { position: Some(position), ..WAITED };
    let conduct = [PLAYS, ONE_GUEST, BEARER, TOKEN_PRIVATE, FORM, LEGAL, PLY, TURN, CHAT, INTRODUCTION, MATCHED];
    let plain = [&conduct[..], &[FINISHED, REMATCH, STREAM_CLOSE]].concat();
    let (framing, lost_stream) =
        ([STREAM_COMMENTS, STREAM_CHUNKS, STREAM_LINES], [RECONNECT, RECONNECT_STATE, RECONNECT_RETRY]);
    let bad_day: &[Episode] =
        &[open, converse, repeat, stale, ragged_stream, lose_stream, conflict, rate_limit, unanswered, conclude];
    Suite {
        plain: case("A game with no fault", &plain, WAITED, &[open, converse, conclude]),
        attended: case("One game on a bad day", &plain, WAITED, bad_day),
        others: vec![
            case("Nobody turns up", &[SEARCH_LIMIT], NOBODY, &[search_in_vain]).slow(),
            case("The stream falls silent", &[STREAM_SILENT], WAITED, &[open, silent_stream]).slow(),
            case("A move is played, but never answered", &[TIMEOUT, TIME_LIMIT], WAITED, &[open, unanswered]),
            case("A move is lost on the way", &[TIMEOUT, TIME_LIMIT], AT_ONCE, &[open, lost_move]),
            case("Requests are rate limited", &[BACKOFF, RETRY_AFTER], WAITED, &[open, rate_limit]),
            case("Moves are refused with 409", &[CONFLICT], AT_ONCE, &[open, conflict]),
            case("Older snapshots arrive late", &[VERSION, VERSION_POLLED], WAITED, &[open, stale]),
            case("A turn is shown more than once", &[ONCE], AT_ONCE, &[open, repeat]),
            case("The stream is lost", &lost_stream, WAITED, &[open, lose_stream]),
            case("Events arrive ragged", &framing, AT_ONCE, &[open, ragged_stream]),
            case("The opponent is already waiting", &[PLAYS, MATCHED, REMATCH], AT_ONCE, &[open, conclude]),
            case("Only a promotion is legal", &[PROMOTION], at(positions::PROMOTION), &[promote]),
            case("Only an upgrade is legal", &[UPGRADE], at(positions::UPGRADE), &[upgrade]),
            case("A draw could be claimed", &[PLAYS_ON, REMATCH], at(positions::SHUFFLE), &[shuffle, conclude]),
            case("The guest expires", &[EXPIRED], WAITED, &[open, expire]),
            case("The client is stopped during a game", &[QUIT], AT_ONCE, &[open, quit_game]),
            case("The client is stopped during a search", &[QUIT], NOBODY, &[quit_search]),
        ],
    }
}
