//! Outcomes and claims.

use super::Compared;
use crate::finding::Divergence;
use crate::rules::{Claim, Outcome, Reason, Referee, Rules, Topic};
use crate::run::Ending;
use crate::spec::{ClauseId, Field, Level};

/// The kinds are the same for outcomes and claims, since one wrong count of repetitions shows in both.
const MISSED: &str = "end missed";
const UNFOUNDED: &str = "unfounded end";

pub fn outcome(game: &Referee, theirs: Option<Ending>) -> Compared {
    let (ours, rules) = (game.outcome(), game.rules());
    let agree = match (ours, theirs) {
        (None, None) => true,
        (Some(ours), Some(theirs)) => {
            ours.winner == theirs.winner && theirs.reason.is_none_or(|reason| reason_fits(rules, ours, reason))
        }
        _ => false,
    };
    if agree {
        return Ok(());
    }
    let (expected, actual) = (Ending::describe(ours), Ending::describe(theirs));
    let mut reason = reason_in_question(game, theirs);
    // A target may rule the other way on an open point, but that is no ground for a draw of another kind.
    let is_ruling = ours.is_some() && rules.clause(Topic::End(reason)).level == Level::Should;
    let other_draw = theirs.filter(|theirs| is_ruling && theirs.winner.is_none()).and_then(|theirs| theirs.reason);
    let (kind, truth) = match (ours, theirs) {
        (Some(Outcome { winner: None, .. }), _) if let Some(other) = other_draw => {
            reason = other;
            (UNFOUNDED, format!("it should be: {expected}"))
        }
        (None, _) => (UNFOUNDED, expected.clone()),
        (_, None) => (MISSED, format!("it should be: {expected}")),
        _ => ("wrong result", format!("it should be: {expected}")),
    };
    let message = format!("the outcome differs: {actual}, where {truth}");
    let divergence = about(rules, reason, Field::Outcome, message, kind);
    Err(divergence.values(expected, actual).into())
}

fn about(rules: &dyn Rules, reason: Reason, field: Field, message: String, kind: &str) -> Divergence {
    let (clause, plain) = (rules.clause(Topic::End(reason)), rules.plain_clause(Topic::End(reason)));
    let broader = Some(plain).filter(|&plain| plain != clause).into_iter().chain(clause.refines.iter().copied());
    let divergence = Divergence::new(clause, field, message).kind(kind);
    Divergence { broader: broader.collect(), absent: kind == MISSED, ..divergence }
}

/// Several draws can hold at once, and the specs do not all say which is named.
fn reason_fits(rules: &dyn Rules, ours: Outcome, theirs: Reason) -> bool {
    match theirs {
        _ if theirs == ours.reason => true,
        Reason::Stalemate => ours.reason != Reason::Checkmate && rules.legal().is_empty(),
        // Shogi has no stalemate: a side that cannot move has lost all the same.
        Reason::Checkmate => ours.reason == Reason::Stalemate && ours.winner.is_some(),
        _ => ours.winner.is_none() && (rules.outcome() != Some(ours) || draw_may_hold(rules, ours.reason, theirs)),
    }
}

/// Whether a game that the rules have drawn for the reason `ours` can be drawn for `theirs` as well.
fn draw_may_hold(rules: &dyn Rules, ours: Reason, theirs: Reason) -> bool {
    match theirs {
        Reason::Threefold | Reason::Fourfold | Reason::Fivefold => {
            ours == Reason::Fourfold || rules.claims().contains(&Claim::Threefold)
        }
        Reason::FiftyMoves | Reason::SeventyFiveMoves => {
            let halfmove = rules.fen().split(' ').nth(4).and_then(|count| count.parse::<u32>().ok());
            halfmove.is_some_and(|count| count >= 100)
        }
        Reason::InsufficientMaterial => rules.lacks_material(),
        _ => true,
    }
}

pub fn outcome_clause(game: &Referee, theirs: Option<Ending>) -> ClauseId {
    game.rules().clause(Topic::End(reason_in_question(game, theirs)))
}

fn reason_in_question(game: &Referee, theirs: Option<Ending>) -> Reason {
    let guess = |ending: Ending| match (ending.winner, game.rules().claims().first()) {
        (Some(_), _) => Reason::Checkmate,
        (None, Some(claim)) => claim.reason(),
        (None, None) => Reason::InsufficientMaterial,
    };
    let reason =
        game.outcome().map(|ours| ours.reason).or(theirs.map(|ending| ending.reason.unwrap_or_else(|| guess(ending))));
    reason.unwrap_or(Reason::Checkmate)
}

/// Whether `theirs` is right about `claim`. Offering it one ply early only warns.
pub fn claim(rules: &dyn Rules, claim: Claim, theirs: &[Claim]) -> Compared {
    let ours = rules.claims();
    if ours.contains(&claim) == theirs.contains(&claim) {
        return Ok(());
    }
    let holds_next =
        || rules.legal().into_iter().any(|mv| rules.after(mv).is_ok_and(|next| next.claims().contains(&claim)));
    let wrong = |message, kind| about(rules, claim.reason(), Field::Claims, message, kind);
    let divergence = if ours.contains(&claim) {
        wrong(format!("claims differ: missing {}", claim.name()), MISSED)
    } else if holds_next() {
        let message = format!("the {} claim is offered one ply early: it holds only with the next move", claim.name());
        wrong(message, UNFOUNDED).level(Level::Should)
    } else {
        wrong(format!("claims differ: extra {}", claim.name()), UNFOUNDED)
    };
    let names =
        |claims: &[Claim]| format!("[{}]", claims.iter().map(|claim| claim.name()).collect::<Vec<_>>().join(", "));
    Err(divergence.values(names(&ours), names(theirs)).into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{self, Game, Setup};

    #[test]
    fn a_draw_may_be_named_only_for_a_reason_that_holds() {
        for (fen, reason, fits) in [
            ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 90", Reason::Fivefold, false),
            ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 90", Reason::SeventyFiveMoves, false),
            ("7k/5Q2/6K1/8/8/8/8/8 b - - 150 90", Reason::SeventyFiveMoves, true),
            ("7k/5K2/6B1/8/8/8/8/8 b - - 150 90", Reason::SeventyFiveMoves, true),
            ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 90", Reason::InsufficientMaterial, false),
            ("k7/2K5/8/8/3B4/8/8/8 b - - 0 90", Reason::InsufficientMaterial, true),
            ("7k/8/8/8/8/8/8/KR6 b - - 150 90", Reason::InsufficientMaterial, false),
            ("7k/8/8/8/8/8/8/KR6 b - - 150 90", Reason::FiftyMoves, true),
        ] {
            let rules = rules::open(&Setup { fen: Some(fen.into()), ..Setup::initial(Game::Chess) }).unwrap();
            assert_eq!(reason_fits(&*rules, rules.outcome().unwrap(), reason), fits, "{fen}: {reason:?}");
        }
    }
}
