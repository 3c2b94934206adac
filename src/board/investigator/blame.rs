//! Which clause and finding a fault belongs to, once its cause is known.

use super::controls::Feature;
use crate::board::judge::{Breach, IN_MID_MOVE, Journal, Judge, Label, clause_against_ai};
use crate::finding::{Divergence, Severity};
use crate::spec::ClauseId;
use crate::spec::openchess::*;

/// The same observation, in the finding of `cause`.
pub fn filed_as(divergence: Divergence, cause: &Divergence) -> Divergence {
    let Divergence { clause, level, kind, cause, severity, .. } = cause.clone();
    Divergence { clause, level, kind, cause, severity, ..divergence }
}

/// The divergence as a fault of the AI mode alone, if that mode has a clause of its own for it.
pub fn in_ai_mode(breach: &Breach) -> Option<Divergence> {
    let (own, clause) = (&breach.divergence, clause_against_ai(breach.divergence.clause));
    let signature = own.signature();
    let kind = format!("{}: {}", point(signature.clause), signature.kind);
    (breach.against_ai && clause != own.clause).then(|| Divergence { clause, kind, cause: None, ..own.clone() })
}

/// What a resumed game has lost, to judge by a fault that it shows.
fn lost_by_a_power_cut(symptom: &Divergence) -> Option<Label> {
    match symptom.clause {
        CASTLING_OFFERED => Some(Label::new(SAVE_CASTLING, "a right is lost")),
        CASTLING_RIGHTS => Some(Label::new(SAVE_CASTLING, "a lost right returns")),
        AI_POSITION if symptom.kind.contains("castling right") => Some(Label::new(SAVE_CASTLING, "a right is lost")),
        AI_POSITION if symptom.kind.contains("castling") => Some(Label::new(SAVE_CASTLING, "a lost right returns")),
        EN_PASSANT_OFFERED => Some(Label::new(SAVE_EN_PASSANT, "the right is lost")),
        EN_PASSANT_WINDOW => Some(Label::new(SAVE_EN_PASSANT, "a lost right returns")),
        END_FIFTY_MOVES => Some(Label::new(SAVE_FIFTY_MOVES, "the count is lost")),
        DIFFICULTY_DEPTH | DIFFICULTY_PATIENCE | DIFFICULTY_TIMEOUT => Some(Label::new(SAVE_AI, "another difficulty")),
        PROMOTION_PIECE => Some(Label::new(SAVE_POSITION, "a promoted piece")),
        _ => None,
    }
}

/// With no control to tell: whether the journal's disturbance is the likely cause of a fault.
pub fn is_likely_cause(journal: &Journal, symptom: &Divergence) -> bool {
    let is_about_the_game = symptom.severity.is_some_and(|severity| severity <= Severity::WrongState);
    let follows = journal.is_recent && journal.disturbance.is_some_and(|latest| latest.clause != MOVE_CANCEL);
    (journal.was_resumed && lost_by_a_power_cut(symptom).is_some()) || (follows && is_about_the_game)
}

/// A fault that showed only after the journal's disturbance, as a breach of that one's clause.
/// `None` if the only disturbance was the judge's own.
pub fn on_the_disturbance(journal: &Journal, symptom: &Breach) -> Option<Divergence> {
    let (latest, mut divergence) = (journal.disturbance?, symptom.divergence.clone());
    let (label, what) = match lost_by_a_power_cut(&divergence).filter(|_| journal.was_resumed) {
        Some(label) => (label, "a power cut"),
        // The judge has already looked into it.
        None if divergence.clause == latest.clause || is_a_test_of_its_own(&divergence, journal) => {
            return Some(in_ai_mode(symptom).unwrap_or(divergence));
        }
        None => (latest.label(), latest.what),
    };
    divergence.message = format!("only after {what}: {}", divergence.message);
    divergence.severity = divergence.severity.or(Some(Severity::WrongState).filter(|_| symptom.is_fatal));
    let divergence =
        Divergence { clause: label.clause, level: label.clause.level, cause: None, ..divergence.kind(label.kind) };
    let blamed = Breach { divergence, ..symptom.clone() };
    Some(in_ai_mode(&blamed).unwrap_or(blamed.divergence))
}

/// A control has no earlier game to clear, and one that repeats only the moves has no boot and no
/// reset, so it says nothing of those.
fn is_a_test_of_its_own(symptom: &Divergence, journal: &Journal) -> bool {
    let topic = point(symptom.clause).split('.').next();
    matches!(symptom.clause, RESET_CLEARS_SAVE | END_STAYS_OVER)
        || journal.is_unsettled && matches!(topic, Some("boot" | "setup" | "menu" | "save" | "reset" | "wifi"))
}

/// The features that had to work for the board to avoid this fault, the most basic first.
pub fn features_behind(breach: &Breach, judge: &Judge) -> Vec<Feature> {
    let modes = [false, true].into_iter().take(1 + usize::from(breach.against_ai));
    let resets = modes.clone().map(|against_ai| Feature::Reset { against_ai });
    let resumes = modes.map(|against_ai| Feature::Resume { against_ai });
    // What the board has made of an engine's rare move shows in many ways, and only later.
    let (promoted, took_en_passant) = judge.rare_engine_moves();
    let rare_moves =
        [promoted.then_some(Feature::EnginePromotion), took_en_passant.then_some(Feature::EngineEnPassant)]
            .into_iter()
            .flatten();
    match breach.divergence.clause {
        // The pieces on their way home may complete the move, which leads to one of these cases.
        RESET_ANY_STATE if breach.divergence.kind == IN_MID_MOVE.kind => resets
            .chain([if breach.against_ai { Feature::ResetOnTheEnginesTurn } else { Feature::ResetWithAnyPiece }])
            .collect(),
        RESET_ANY_PIECE | RESET_ANY_STATE | RESET_AT_BOOT | END_NEW_GAME => resets.collect(),
        SAVE_RESUME | SAVE_AI | SAVE_ATOMIC => resumes.collect(),
        SAVE_MID_MOVE | SAVE_MOVED_PIECES => resumes.chain(rare_moves).collect(),
        _ if breach.divergence.cause.is_some() => Vec::new(),
        _ if breach.against_ai && (breach.is_fatal || depends_on_the_position(breach.divergence.clause)) => {
            rare_moves.collect()
        }
        _ => Vec::new(),
    }
}

fn depends_on_the_position(clause: ClauseId) -> bool {
    let others = [HINT_CAPTURE, HINT_QUIET, HINT_IMMOBILE, CHECK_BLINK, SERIAL_CHECK, AI_CAPTURE];
    others.contains(&clause) || matches!(clause_against_ai(clause), AI_RULES | AI_END)
}

/// A clause's id without the name of the spec.
fn point(clause: ClauseId) -> &'static str {
    clause.id.trim_start_matches("openchess.")
}
