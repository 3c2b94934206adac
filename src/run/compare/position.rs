//! The FEN and the charge.

use std::cmp::Ordering;

use super::{Compared, LastMove};
use crate::finding::Divergence;
use crate::rules::{Charge, Diagram, FenPart, Refusal, Rules, Topic};
use crate::spec::Field;

/// Whether a difference in `part` means other pieces, or the other side to move.
pub fn is_placement(part: FenPart) -> bool {
    matches!(part, FenPart::Syntax | FenPart::Board | FenPart::Hands | FenPart::Turn | FenPart::Dice)
}

pub fn is_counter(part: FenPart) -> bool {
    matches!(part, FenPart::Halfmove | FenPart::Fullmove)
}

/// A divergence for each wrong part. After a wrong placement the other parts say nothing new.
pub fn fen(rules: &dyn Rules, fen: &str, last: LastMove<'_>) -> Vec<(FenPart, Divergence)> {
    let mut wrong = rules.fen_differences(fen, last);
    if let Some(first) = wrong.iter().position(|(part, _)| is_placement(*part)) {
        wrong = vec![wrong.swap_remove(first)];
    }
    let described = wrong.into_iter().map(|(part, refusal)| {
        let mut divergence = describe(rules, fen, part, refusal);
        // Castling rights are often updated in the code for each kind of move, and each can be wrong alone.
        if let (FenPart::Castling, Some((before, mv))) = (part, last) {
            let kind = before.special_move(mv).map_or("plain move", |special| special.clause.id);
            divergence.variants.insert(kind.into());
        }
        (part, divergence)
    });
    described.collect()
}

fn describe(rules: &dyn Rules, fen: &str, part: FenPart, Refusal { clause, reason }: Refusal) -> Divergence {
    let (expected, ours, theirs) = (rules.fen(), rules.diagram(), Diagram::of_fen(fen).unwrap_or_default());
    let differing: Vec<_> = ours.squares().zip(theirs.squares()).filter(|(a, b)| a != b).collect();
    let fields = |index| [fen, &expected].map(|text| text.split_whitespace().nth(index).unwrap_or_default());
    let by_length = |index| fields(index).map(|text| text.trim_matches('-').len());
    let by_value = |index| fields(index).map(|text| text.parse::<usize>().unwrap_or_default());
    let pieces = |board: &Diagram| board.squares().filter(|square| square.1 != ".").count();
    let pick = |[theirs, ours]: [usize; 2], [less, equal, more]: [&'static str; 3]| match theirs.cmp(&ours) {
        Ordering::Less => less,
        Ordering::Equal => equal,
        Ordering::Greater => more,
    };
    let kind = match part {
        FenPart::Syntax => "unreadable position",
        FenPart::Board => pick([pieces(&theirs), pieces(&ours)], ["piece missing", "wrong piece", "extra piece"]),
        FenPart::Hands => "wrong hands",
        FenPart::Turn => "wrong side to move",
        FenPart::Dice => "wrong dice",
        FenPart::Castling => pick(by_length(2), ["castling right lost", "wrong castling right", "castling right kept"]),
        FenPart::EnPassant => pick(by_length(3), ["en passant missing", "wrong en passant", "extra en passant"]),
        FenPart::Halfmove => pick(by_value(4), ["halfmove clock low", "wrong halfmove clock", "halfmove clock high"]),
        FenPart::Fullmove => pick(by_value(5), ["move number low", "wrong move number", "move number high"]),
    };
    let mut divergence = Divergence::new(clause, Field::Fen, format!("the position differs: {reason}")).kind(kind);
    // A library with no counters writes `0 1` every time.
    divergence.absent = is_counter(part) && [by_value(4)[0], by_value(5)[0]] == [0, 1];
    if clause == rules.clause(Topic::Setup) {
        let wrong_pieces = differing.iter().map(|(ours, theirs)| if ours.1 == "." { theirs.1 } else { ours.1 });
        divergence.variants = wrong_pieces.map(str::to_uppercase).collect();
    }
    divergence.broader = clause.refines.into();
    let squares: Vec<String> = differing.into_iter().map(|(ours, _)| ours.0).collect();
    divergence.values(&expected, fen).on_board(ours, squares)
}

pub fn charge(rules: &dyn Rules, charge: Charge, last: LastMove<'_>) -> Compared {
    rules.check_charge(charge, last).map_err(|Refusal { clause, reason }| {
        let divergence = Divergence::new(clause, Field::Charge, format!("the charge differs: {reason}"));
        divergence.values(format!("{:?}", rules.charge().unwrap_or_default()), format!("{charge:?}")).into()
    })
}

/// `divergence` as a breach of the rule that a refused move changes nothing.
pub fn changed_by_refusal(divergence: Divergence, rules: &dyn Rules) -> Divergence {
    let plain = Divergence::new(rules.clause(Topic::Unchanged), divergence.field, "").kind("changed by a refused move");
    let Divergence { clause, kind, variants, shared, broader, absent, .. } = plain;
    Divergence { clause, kind, variants, shared, broader, absent, ..divergence }
}
