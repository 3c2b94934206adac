//! The rules of shogi. Where the spec is silent (perpetual check, impasse, clocks, a side with no
//! move that is not in check), our ruling is a `should`.

use super::Clause;
use super::evidence::{CHECK, CLOCKS, FEN, MOVES, OUTCOME, POSITION, REFUSAL};

/// A clause on which moves are legal.
const fn legality(id: &'static str, text: &'static str) -> Clause {
    Clause::must(id, text).shown_by(MOVES)
}

pub const CLAUSES: &[Clause] = &[
    Clause::must("shogi.setup.sfen", "a position given as SFEN is loaded as it stands: board, hands and side to move")
        .shown_by(FEN),
    legality("shogi.notation.usi", "moves are written in USI: 7g7f, 8h2b+ for a promotion, P*5e for a drop"),
    Clause::must("shogi.turn.order", "Black (sente) moves first, and the sides then take turns").shown_by(POSITION),
    Clause::must(
        "shogi.move.one-piece",
        "a move takes one piece from its square to another, and leaves the rest of the board alone",
    )
    .shown_by(FEN),
    Clause::must("shogi.move.refused", "a refused move changes nothing").shown_by(REFUSAL),
    legality("shogi.move.pawn", "a pawn moves and captures one square straight ahead"),
    legality("shogi.move.lance", "a lance moves any distance straight ahead"),
    legality(
        "shogi.move.knight",
        "a knight jumps two squares ahead and one to the side, over any piece, and no other way",
    ),
    legality("shogi.move.silver", "a silver steps one square diagonally or straight ahead"),
    legality("shogi.move.gold", "a gold steps one square in any direction but diagonally back"),
    legality("shogi.move.bishop", "a bishop moves any distance along a diagonal"),
    legality("shogi.move.rook", "a rook moves any distance along a rank or file"),
    legality("shogi.move.king", "a king steps one square in any direction"),
    legality("shogi.move.blocked", "no piece but a knight passes over another"),
    legality("shogi.capture.enemy-only", "a piece cannot move to a square that its own side holds"),
    Clause::must("shogi.capture.hand", "a captured piece changes sides and enters the capturer's hand")
        .shown_by(POSITION),
    Clause::must("shogi.capture.demote", "a captured piece loses its promotion before it enters the hand")
        .shown_by(POSITION),
    legality(
        "shogi.promotion.zone",
        "a piece may promote on a move that ends in the far three ranks, and not on one wholly outside them",
    ),
    legality(
        "shogi.promotion.leaving",
        "a piece may promote on a move that starts in the promotion zone and ends outside it",
    ),
    legality(
        "shogi.promotion.optional",
        "where promotion is optional, both the promoting and the plain move are legal",
    ),
    legality("shogi.promotion.forced", "a pawn or lance must promote on the last rank, and a knight on the last two"),
    legality("shogi.promotion.pieces", "a gold, a king and an already promoted piece cannot promote"),
    Clause::must(
        "shogi.promotion.result",
        "a piece is promoted exactly when its move says so, and stays promoted until it is captured",
    )
    .shown_by(FEN),
    legality("shogi.promoted.dragon", "a promoted rook (dragon) moves as a rook, or one square diagonally"),
    legality("shogi.promoted.horse", "a promoted bishop (horse) moves as a bishop, or one square along a rank or file"),
    legality(
        "shogi.promoted.gold",
        "a promoted silver, knight, lance or pawn moves as a gold, and no longer as it did",
    ),
    legality(
        "shogi.drop.from-hand",
        "in place of a move, a player may drop a piece that they hold, and it leaves their hand",
    ),
    legality("shogi.drop.empty-square", "a piece is dropped only on an empty square"),
    Clause::must("shogi.drop.unpromoted", "a piece is dropped unpromoted, even inside the promotion zone")
        .shown_by(FEN),
    legality(
        "shogi.drop.nifu",
        "a pawn cannot be dropped on a file just when an unpromoted pawn of the same side is on it (nifu)",
    ),
    legality(
        "shogi.drop.nifu-tokin",
        "a promoted pawn (tokin) does not count for nifu, so a pawn may be dropped on its file",
    ),
    legality(
        "shogi.drop.dead-rank",
        "a pawn or lance is not dropped on the last rank, nor a knight on the last two; every other rank is open",
    ),
    legality(
        "shogi.drop.pawn-mate",
        "a pawn drop that gives checkmate at once is illegal (pawn-drop mate, uchifuzume)",
    ),
    legality(
        "shogi.drop.pawn-check",
        "a pawn drop that gives check is legal, and no pawn-drop mate, if the opponent has any legal reply",
    ),
    legality(
        "shogi.drop.other-mates",
        "only pawn-drop mate is barred: a pushed pawn or any other dropped piece may give mate",
    ),
    Clause::must("shogi.check.attack", "a king is in check exactly when an enemy piece attacks it").shown_by(CHECK),
    Clause::must(
        "shogi.check.discovered",
        "a piece that moves off a line uncovers the check of the rook, bishop or lance behind it",
    )
    .shown_by(CHECK),
    legality(
        "shogi.check.evade",
        "a king in check must be made safe: by moving it, capturing the checker or blocking its line",
    ),
    legality(
        "shogi.check.drop",
        "in check, a drop is legal if it blocks the check and makes the king safe, and not otherwise",
    ),
    legality("shogi.check.double", "only a king move answers a double check"),
    legality("shogi.check.pin", "a piece pinned to its king moves only along the line of the pin"),
    legality(
        "shogi.check.king-step",
        "a king cannot move to an attacked square, even one behind it on the checker's line",
    ),
    Clause::must("shogi.end.checkmate", "a side that is in check, with no legal move or drop, is checkmated and loses")
        .shown_by(OUTCOME),
    Clause::must("shogi.end.final", "no move is played once the game is over").shown_by(REFUSAL),
    Clause::must(
        "shogi.repetition.fourfold",
        "the fourth occurrence of a position, and no earlier one, draws the game (sennichite)",
    )
    .shown_by(OUTCOME),
    Clause::must("shogi.repetition.hands", "positions with different pieces in hand are not repetitions")
        .shown_by(OUTCOME),
    Clause::must("shogi.repetition.turn", "positions with different sides to move are not repetitions")
        .shown_by(OUTCOME),
    Clause::should(
        "shogi.repetition.perpetual-check",
        "a fourfold repetition by perpetual check is a draw too, though tournament rules make the checker lose",
    )
    .shown_by(OUTCOME),
    Clause::should("shogi.end.no-move", "a side that has no legal move loses, even when it is not in check")
        .shown_by(OUTCOME),
    Clause::should(
        "shogi.end.no-other",
        "no other rule ends the game: not impasse, lack of material or a count of moves",
    )
    .shown_by(OUTCOME),
    Clause::should("shogi.end.resignation", "a player who resigns loses, and the players may agree a draw")
        .shown_by(OUTCOME),
    Clause::should("shogi.clock.mover", "in a timed game the mover's clock runs, and only that one").shown_by(CLOCKS),
    Clause::should("shogi.clock.flag", "a player whose time runs out loses").shown_by(OUTCOME),
];
