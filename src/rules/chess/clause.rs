//! The clauses of classic chess, restated for the games that build on it.

use super::role::Role;
use crate::rules::{ClauseId, Game, Reason, Refusal, Topic};

/// The start of a classic clause's id, then what stands for it in wizard chess and in Dice Chess.
/// The first match counts.
const RESTATED: [(&str, ClauseId, ClauseId); 29] = [
    ("chess.setup.", "wizard.setup.position", "dice.setup.dfen"),
    ("chess.notation.suffix", "wizard.notation.suffix", "dice.notation.suffix"),
    ("chess.notation.", "wizard.notation.uci", "dice.notation.uci"),
    ("chess.move.unchanged", "wizard.move.unchanged", "dice.move.unchanged"),
    ("chess.move.turn", "wizard.chess.moves", "dice.turn.alternate"),
    ("chess.en-passant.immediate", "wizard.chess.en-passant", "dice.en-passant.expiry"),
    ("chess.en-passant.", "wizard.chess.en-passant", "dice.en-passant.capture"),
    ("chess.promotion.", "wizard.chess.promotion", "dice.promotion.choice"),
    ("chess.castling.move", "wizard.chess.castling", "dice.castling.move"),
    ("chess.castling.path", "wizard.chess.castling", "dice.castling.move"),
    ("chess.castling.", "wizard.chess.castling", "dice.castling.rights"),
    ("chess.check.", "wizard.chess.check", "dice.king.no-check"),
    ("chess.fen.en-passant", "wizard.fen.en-passant", "dice.en-passant.targets"),
    ("chess.fen.halfmove", "wizard.fen.halfmove", "dice.counter.halfmove"),
    ("chess.fen.fullmove", "wizard.fen.fullmove", "dice.counter.fullmove"),
    ("chess.clock.", "wizard.clock.run", "dice.clock.run"),
    ("chess.claim.threefold", "wizard.claim.threefold", "dice.end.only"),
    ("chess.claim.fifty-move", "wizard.claim.fifty-move", "dice.end.halfmoves"),
    ("chess.repetition.", "wizard.repetition.key", "dice.end.only"),
    ("chess.end.checkmate", "wizard.end.checkmate", "dice.king.no-check"),
    ("chess.end.stalemate", "wizard.end.stalemate", "dice.king.no-check"),
    ("chess.material.", "wizard.end.material", "dice.end.only"),
    ("chess.end.fivefold", "wizard.end.fivefold", "dice.end.only"),
    ("chess.end.seventy-five-moves", "wizard.end.seventy-five-moves", "dice.end.halfmoves"),
    ("chess.end.resignation", "wizard.end.resignation", "dice.end.resignation"),
    ("chess.end.agreement", "wizard.end.agreement", "dice.end.agreement"),
    ("chess.end.timeout-material", "wizard.end.timeout-material", "dice.end.timeout"),
    ("chess.end.timeout", "wizard.end.timeout", "dice.end.timeout"),
    ("chess.end.final", "wizard.end.final", "dice.end.final"),
];

/// The clause of `game` that stands for `clause`. A game's own clauses stand for themselves.
pub fn restate(game: Game, clause: ClauseId) -> ClauseId {
    if game == Game::Chess || !clause.starts_with("chess.") {
        return clause;
    }
    let others = if clause.starts_with("chess.end.") {
        ("wizard.end.only", "dice.end.only")
    } else {
        ("wizard.chess.moves", "dice.move.piece")
    };
    let found = RESTATED.iter().find(|entry| clause.starts_with(entry.0));
    let (wizard, dice) = found.map_or(others, |entry| (entry.1, entry.2));
    if game == Game::Wizard { wizard } else { dice }
}

pub fn restate_refusal(game: Game, refusal: Refusal) -> Refusal {
    Refusal { clause: restate(game, refusal.clause), ..refusal }
}

/// Restates clauses in order, each once.
pub fn restate_all(game: Game, clauses: impl IntoIterator<Item = ClauseId>) -> Vec<ClauseId> {
    let mut all = Vec::new();
    for clause in clauses.into_iter().map(|clause| restate(game, clause)) {
        if !all.contains(&clause) {
            all.push(clause);
        }
    }
    all
}

/// The classic clause on a topic, where nothing in the position points to a finer one.
pub fn on(topic: Topic) -> ClauseId {
    match topic {
        Topic::Setup => "chess.setup.fen",
        Topic::Notation => "chess.notation.uci",
        Topic::Unchanged => "chess.move.unchanged",
        Topic::GameOver => "chess.end.final",
        Topic::Clock => "chess.clock.run",
        Topic::End(Reason::Checkmate) => "chess.end.checkmate",
        Topic::End(Reason::Stalemate) => "chess.end.stalemate",
        Topic::End(Reason::InsufficientMaterial) => "chess.material.sufficient",
        Topic::End(Reason::Threefold) => "chess.claim.threefold",
        Topic::End(Reason::Fivefold) => "chess.end.fivefold",
        Topic::End(Reason::FiftyMoves) => "chess.claim.fifty-move",
        Topic::End(Reason::SeventyFiveMoves) => "chess.end.seventy-five-moves",
        Topic::End(Reason::Resignation) => "chess.end.resignation",
        Topic::End(Reason::Agreement) => "chess.end.agreement",
        Topic::End(Reason::Timeout) => "chess.end.timeout",
        Topic::End(Reason::TimeoutInsufficientMaterial) => "chess.end.timeout-material",
        Topic::End(Reason::Fourfold | Reason::KingCaptured | Reason::TurnLimit) => "chess.end.only",
    }
}

/// The clause that says how a role moves.
pub fn movement(role: Role) -> ClauseId {
    [
        "chess.pawn.step",
        "chess.piece.knight",
        "chess.piece.bishop",
        "chess.piece.rook",
        "chess.piece.queen",
        "chess.piece.king",
        "wizard.wizard.step",
        "wizard.lion.move",
        "wizard.jester.move",
        "wizard.cannon.move",
        "wizard.phoenix.move",
        "wizard.stag.move",
    ][role.index()]
}
