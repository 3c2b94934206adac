//! Where the spec of the API gives a server more latitude than the rules of the game do.

use super::variant::is_upgrade;
use super::{ErrorAnswer, breach};
use crate::finding::Evidence;
use crate::rules::{Game, Reason, Referee};
use crate::spec::wizard_api::*;
use crate::spec::{ClauseId, wizard};

/// The endings that the rules of chess have, but that the API's spec never mentions.
pub fn ruling_on(reason: Reason) -> Option<(ClauseId, &'static str)> {
    match reason {
        Reason::InsufficientMaterial => Some((wizard::END_MATERIAL, "with too little material to mate")),
        Reason::SeventyFiveMoves => Some((wizard::END_SEVENTY_FIVE_MOVES, "after 75 moves without progress")),
        _ => None,
    }
}

/// Only the refusal of a well-formed move in a live game has a stated code.
pub fn judge_refusal(text: &str, refusal: &ErrorAnswer, game: &Referee, evidence: &mut Evidence) {
    let square = |file: &u8, rank: &u8| (b'a'..=b'h').contains(file) && (b'1'..=b'8').contains(rank);
    // A missing or surplus suffix may count as a fault of form, and so may an upgrade in classic chess.
    let well_formed = matches!(text.as_bytes(), [a, b, c, d] if square(a, b) && square(c, d))
        && !game.rules().legal().iter().any(|mv| mv.as_str().starts_with(text))
        && (game.game() == Game::Wizard || !is_upgrade(text));
    let (clause, fits) = match game.outcome() {
        Some(_) => (GAME_FINISHED, refusal.status.is_client_error()),
        None if well_formed => (MOVE_ILLEGAL, refusal.is(409, "illegal_move")),
        None => (MOVE_FORM, refusal.status.is_client_error()),
    };
    // A refusal with no code has been blamed for that already.
    if fits {
        evidence.held(clause);
    } else if !(refusal.is_misshapen() && refusal.status == 409) {
        let kind = format!("status {}", refusal.status.as_u16());
        evidence.breach(breach(clause, format!("{text} is refused with {refusal}")).kind(kind));
    }
}
