//! The clauses of classic chess, restated for the games that build on it.

use super::role::Role;
use crate::rules::{Game, Reason, Refusal, Topic};
use crate::spec::{ClauseId, chess, dice, wizard};

/// Classic clauses, then what stands for them in wizard chess and in Dice Chess.
#[rustfmt::skip]
const RESTATED: &[(&[ClauseId], ClauseId, ClauseId)] = {
    use chess::*;
    &[
        (&[PROCESS_ANSWERS], wizard::PROCESS_ANSWERS, dice::PROCESS_ANSWERS),
        (&[SETUP_FEN], wizard::SETUP_POSITION, dice::SETUP_DFEN),
        (&[NOTATION_UCI], wizard::NOTATION_UCI, dice::NOTATION_UCI),
        (&[NOTATION_SUFFIX], wizard::NOTATION_SUFFIX, dice::NOTATION_SUFFIX),
        (&[MOVE_UNCHANGED], wizard::MOVE_UNCHANGED, dice::MOVE_UNCHANGED),
        (&[MOVE_TURN], wizard::CHESS_MOVES, dice::TURN_ALTERNATE),
        (&[MOVE_OWN_PIECE, MOVE_BLOCKED, MOVE_CAPTURE], wizard::CHESS_MOVES, dice::MOVE_PIECE),
        (&[PIECE_KING, PIECE_QUEEN, PIECE_ROOK, PIECE_BISHOP, PIECE_KNIGHT], wizard::CHESS_MOVES, dice::MOVE_PIECE),
        (&[PAWN_STEP, PAWN_DOUBLE_STEP, PAWN_CAPTURE], wizard::CHESS_MOVES, dice::MOVE_PIECE),
        (&[EN_PASSANT_IMMEDIATE], wizard::CHESS_EN_PASSANT, dice::EN_PASSANT_EXPIRY),
        (&[EN_PASSANT_CAPTURE, EN_PASSANT_KING_SAFETY], wizard::CHESS_EN_PASSANT, dice::EN_PASSANT_CAPTURE),
        (&[PROMOTION_CHOICE, PROMOTION_REQUIRED], wizard::CHESS_PROMOTION, dice::PROMOTION_CHOICE),
        (&[CASTLING_MOVE, CASTLING_PATH], wizard::CHESS_CASTLING, dice::CASTLING_MOVE),
        (&[CASTLING_RIGHTS, CASTLING_KING_MOVED, CASTLING_ROOK_MOVED, CASTLING_ROOK_CAPTURED], wizard::CHESS_CASTLING, dice::CASTLING_RIGHTS),
        (&[CASTLING_OUT_OF_CHECK, CASTLING_THROUGH_CHECK, CASTLING_INTO_CHECK, CASTLING_ROOK_ATTACKED], wizard::CHESS_CASTLING, dice::CASTLING_RIGHTS),
        (&[CHECK_DIRECT, CHECK_DISCOVERED, CHECK_EVADE, CHECK_DOUBLE, CHECK_PIN, CHECK_KING_STEP], wizard::CHESS_CHECK, dice::KING_NO_CHECK),
        (&[FEN_EN_PASSANT], wizard::FEN_EN_PASSANT, dice::EN_PASSANT_TARGETS),
        (&[FEN_HALFMOVE], wizard::FEN_HALFMOVE, dice::COUNTER_HALFMOVE),
        (&[FEN_FULLMOVE], wizard::FEN_FULLMOVE, dice::COUNTER_FULLMOVE),
        (&[CLOCK_RUN], wizard::CLOCK_RUN, dice::CLOCK_RUN),
        (&[CLAIM_THREEFOLD], wizard::CLAIM_THREEFOLD, dice::END_ONLY),
        (&[CLAIM_FIFTY_MOVE], wizard::CLAIM_FIFTY_MOVE, dice::END_HALFMOVES),
        (&[REPETITION_SIDE, REPETITION_CASTLING, REPETITION_EN_PASSANT], wizard::REPETITION_KEY, dice::END_ONLY),
        (&[MATERIAL_LONE_MINOR, MATERIAL_BISHOPS, MATERIAL_SUFFICIENT], wizard::END_MATERIAL, dice::END_ONLY),
        (&[END_CHECKMATE], wizard::END_CHECKMATE, dice::KING_NO_CHECK),
        (&[END_STALEMATE], wizard::END_STALEMATE, dice::KING_NO_CHECK),
        (&[END_FIVEFOLD], wizard::END_FIVEFOLD, dice::END_ONLY),
        (&[END_SEVENTY_FIVE_MOVES], wizard::END_SEVENTY_FIVE_MOVES, dice::END_HALFMOVES),
        (&[END_RESIGNATION], wizard::END_RESIGNATION, dice::END_RESIGNATION),
        (&[END_AGREEMENT], wizard::END_AGREEMENT, dice::END_AGREEMENT),
        (&[END_TIMEOUT], wizard::END_TIMEOUT, dice::END_TIMEOUT),
        (&[END_TIMEOUT_MATERIAL], wizard::END_TIMEOUT_MATERIAL, dice::END_TIMEOUT),
        (&[END_FINAL], wizard::END_FINAL, dice::END_FINAL),
        (&[END_ONLY], wizard::END_ONLY, dice::END_ONLY),
    ]
};

/// The clause of `game` that stands for `clause`. A game's own clauses stand for themselves.
pub fn restate(game: Game, clause: ClauseId) -> ClauseId {
    let row = || RESTATED.iter().find(|row| row.0.contains(&clause));
    match game {
        Game::Chess | Game::Shogi => clause,
        Game::Wizard => row().map_or(clause, |row| row.1),
        Game::Dice => row().map_or(clause, |row| row.2),
    }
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
        Topic::Setup => chess::SETUP_FEN,
        Topic::Notation => chess::NOTATION_UCI,
        Topic::Turn => chess::MOVE_TURN,
        Topic::Unchanged => chess::MOVE_UNCHANGED,
        Topic::GameOver => chess::END_FINAL,
        Topic::Clock => chess::CLOCK_RUN,
        Topic::End(Reason::Checkmate) => chess::END_CHECKMATE,
        Topic::End(Reason::Stalemate) => chess::END_STALEMATE,
        Topic::End(Reason::InsufficientMaterial) => chess::MATERIAL_SUFFICIENT,
        Topic::End(Reason::Threefold) => chess::CLAIM_THREEFOLD,
        Topic::End(Reason::Fivefold) => chess::END_FIVEFOLD,
        Topic::End(Reason::FiftyMoves) => chess::CLAIM_FIFTY_MOVE,
        Topic::End(Reason::SeventyFiveMoves) => chess::END_SEVENTY_FIVE_MOVES,
        Topic::End(Reason::Resignation) => chess::END_RESIGNATION,
        Topic::End(Reason::Agreement) => chess::END_AGREEMENT,
        Topic::End(Reason::Timeout) => chess::END_TIMEOUT,
        Topic::End(Reason::TimeoutInsufficientMaterial) => chess::END_TIMEOUT_MATERIAL,
        Topic::End(Reason::Fourfold | Reason::KingCaptured | Reason::TurnLimit) => chess::END_ONLY,
    }
}

/// The clause that says how a role moves.
pub fn movement(role: Role) -> ClauseId {
    [
        chess::PAWN_STEP,
        chess::PIECE_KNIGHT,
        chess::PIECE_BISHOP,
        chess::PIECE_ROOK,
        chess::PIECE_QUEEN,
        chess::PIECE_KING,
        wizard::WIZARD_STEP,
        wizard::LION_MOVE,
        wizard::JESTER_MOVE,
        wizard::CANNON_MOVE,
        wizard::PHOENIX_MOVE,
        wizard::STAG_MOVE,
    ][role.index()]
}

#[test]
fn every_classic_clause_is_restated() {
    for game in [Game::Wizard, Game::Dice] {
        // The variants have no engine protocol and no optional request.
        let is_classic_only = |clause: ClauseId| {
            clause.feature.is_some() || ["chess.uci.", "chess.search."].iter().any(|it| clause.id.starts_with(it))
        };
        let foreign =
            chess::CLAUSES.iter().find(|&&clause| !is_classic_only(clause) && !game.spec().has(restate(game, clause)));
        assert_eq!(foreign, None);
    }
}
