//! What a request to the engine must hold.

use cozy_chess::Square;

use super::position::{Position, castling_corners, letters_of, piece_name};
use super::{Fault, Judge, Moment};
use crate::board::device::{EventKind, Request};
use crate::scenario::board::Difficulty;
use crate::spec::{Field, openchess};

/// The manual's search depths, by difficulty.
const DEPTHS: [u8; 4] = [6, 10, 14, 16];

fn parameter(request: &Request, name: &str) -> String {
    let query = request.target.split_once('?').map_or("", |(_, query)| query);
    form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).unwrap_or_default().1.into_owned()
}

/// The difficulty whose depth a request asks for.
pub fn difficulty_of(request: &Request) -> Option<Difficulty> {
    Difficulty::ALL.into_iter().find(|&level| DEPTHS[level as usize].to_string() == parameter(request, "depth"))
}

impl Judge {
    /// Whether a request since `since` has the pieces of `position`.
    pub(super) fn has_asked_about(&self, position: &Position, since: Moment) -> bool {
        self.hand.record().network(since).any(|event| {
            matches!(&event.kind, EventKind::Request(request)
                if letters_of(&parameter(request, "fen")).as_ref() == Some(position.letters()))
        })
    }

    /// Says whether the request has the right position.
    pub(super) fn judge_request(&mut self, request: &Request, level: Difficulty) -> bool {
        let field = |name| parameter(request, name);
        let wire = |what: &str, expected: &str, actual: &str| {
            Fault::new(Field::Wire, format!("the request's {what} is {actual}, not {expected}"), expected, actual)
                .kind(what)
        };
        self.verdicts.check(openchess::AI_REQUEST, request.method == "GET", || wire("method", "GET", &request.method));
        self.verdicts.check(openchess::AI_HTTPS, request.tls, || wire("scheme", "https", "http"));

        let (depth, sent) = (DEPTHS[level as usize].to_string(), field("depth"));
        if !self.has_no_difficulties {
            self.verdicts.check(openchess::DIFFICULTY_DEPTH, sent == depth, || wire("depth", &depth, &sent));
            if sent == depth && self.history.ever_resumed {
                self.verdicts.held(openchess::SAVE_AI);
            }
        }

        let (fen, expected) = (field("fen"), self.position.rules().fen());
        let differences = differences(&self.position, &fen);
        for (kind, detail) in &differences {
            let fault = Fault::new(Field::Wire, format!("the request's FEN {detail}"), &expected, &fen);
            self.verdicts.breach(openchess::AI_POSITION, fault.kind(kind));
        }
        if differences.is_empty() {
            self.verdicts.held(openchess::AI_POSITION);
        }
        differences.is_empty()
    }
}

/// Each sort of difference between a FEN and the position, and its wording. The counters do not
/// change the engine's choice, and the manual asks only for the position.
fn differences(position: &Position, fen: &str) -> Vec<(String, String)> {
    let own = position.rules().fen();
    let (right, sent): (Vec<&str>, Vec<&str>) = (own.split(' ').collect(), fen.split_whitespace().collect());
    let Some(letters) = letters_of(fen).filter(|_| sent.len() >= 4) else {
        return vec![("unreadable".into(), "cannot be read".into())];
    };
    let mut found = piece_differences(position.letters(), &letters);
    if sent[1] != right[1] {
        found.push(("the side to move".into(), format!("has `{}` to move, not `{}`", sent[1], right[1])));
    }
    let (rights, claimed) = (castling_corners(&own), castling_corners(&sent.join(" ")));
    for corner in claimed - rights {
        let reason = position.why_no_right(corner);
        found.push((format!("castling, though {reason}"), format!("allows castling toward {corner}, but {reason}")));
    }
    if let Some(corner) = (rights - claimed).next_square() {
        found.push(("a castling right is missing".into(), format!("lacks the right to castle toward {corner}")));
    }
    if let Err(refusal) = position.rules().check_fen(&[&right[..3], &sent[3..4]].concat().join(" "), None) {
        let kind = if sent[3] == "-" { "no en-passant square" } else { "a wrong en-passant square" };
        found.push((kind.into(), format!("has {kind}: {}", refusal.reason)));
    }
    found
}

fn piece_differences(right: &[u8; 64], sent: &[u8; 64]) -> Vec<(String, String)> {
    let wrong: Vec<(Square, u8, u8)> = Square::ALL
        .into_iter()
        .map(|square| (square, right[square as usize], sent[square as usize]))
        .filter(|(_, right, sent)| right != sent)
        .collect();
    let mut swaps: Vec<_> = wrong.iter().map(|&(_, right, sent)| (piece_name(sent), piece_name(right))).collect();
    swaps.sort_unstable();
    swaps.dedup();
    let detail = |(square, right, sent): (Square, u8, u8)| {
        let other = if right.eq_ignore_ascii_case(&sent) { " of the other side" } else { "" };
        format!("has {}{other} on {square}, where {} stands", piece_name(sent), piece_name(right))
    };
    // More sorts than these are a board that is scrambled, not a piece that is wrong.
    if swaps.len() > 3 {
        return vec![("many squares".into(), format!("{}, and {} more", detail(wrong[0]), wrong.len() - 1))];
    }
    if let [(sent, right), other] = swaps[..]
        && other == (right, sent)
        && right == piece_name(0)
    {
        return vec![(format!("{sent} on the wrong square"), detail(wrong[0]))];
    }
    let example = |swap| wrong.iter().copied().find(|&(_, right, sent)| (piece_name(sent), piece_name(right)) == swap);
    swaps.into_iter().filter_map(|swap| Some((format!("{} for {}", swap.0, swap.1), detail(example(swap)?)))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sort_of_difference_in_a_fen_is_a_kind_of_its_own() {
        for (fen, kinds) in [
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 7 9", &[][..]),
            ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNB1KBNR w KQkq -", &["no piece for a queen"]),
            ("rnbpkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq -", &["a pawn for a queen", "the side to move"]),
            (
                "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w Kq e6",
                &["a castling right is missing", "a wrong en-passant square"],
            ),
            ("rnbqkbnr/pppppppp/8/8/8/5N2/PPPPPPPP/RNBQKB1R w KQkq -", &["a knight on the wrong square"]),
            ("RNBQKBNR/PPPPPPPP/8/8/8/8/pppppppp/rnbqkbnr w KQkq -", &["many squares"]),
            ("rnbqkbnr/pppppppp/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -", &["unreadable"]),
        ] {
            let found: Vec<String> = differences(&Position::initial(), fen).into_iter().map(|found| found.0).collect();
            assert_eq!(found, kinds, "{fen}");
        }
    }
}
