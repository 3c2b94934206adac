//! The rules of shogi. Where the spec is silent (perpetual check, impasse, clocks, a side with no
//! move that is not in check), our ruling is a `should`.

use super::Feature;
use super::evidence::{CHECK, CLOCKS, FEN, MOVES, OUTCOME, POSITION, REFUSAL};
use super::role::{ENGINES, LIBRARIES, PROGRAMS, REFEREES, RULES};

super::catalogue! {
    for RULES {
        PROCESS_ANSWERS = must("shogi.process.answers", "every request gets one well-formed answer in time: the program neither crashes nor hangs").only_for(PROGRAMS);
        SETUP_SFEN = must("shogi.setup.sfen", "a position given as SFEN is loaded as it stands: board, hands and side to move").shown_by(FEN);
        NOTATION_USI = must("shogi.notation.usi", "moves are written in USI: 7g7f, 8h2b+ for a promotion, P*5e for a drop").shown_by(MOVES);
        TURN_ORDER = must("shogi.turn.order", "Black (sente) moves first, and the sides then take turns").shown_by(POSITION).core();
        MOVE_ONE_PIECE = must("shogi.move.one-piece", "a move takes one piece from its square to another, and leaves the rest of the board alone").shown_by(FEN);
        MOVE_REFUSED = must("shogi.move.refused", "a refused move changes nothing").shown_by(REFUSAL);
        MOVE_PAWN = must("shogi.move.pawn", "a pawn moves and captures one square straight ahead").shown_by(MOVES);
        MOVE_LANCE = must("shogi.move.lance", "a lance moves any distance straight ahead").shown_by(MOVES);
        MOVE_KNIGHT = must("shogi.move.knight", "a knight jumps two squares ahead and one to the side, over any piece, and no other way").shown_by(MOVES);
        MOVE_SILVER = must("shogi.move.silver", "a silver steps one square diagonally or straight ahead").shown_by(MOVES);
        MOVE_GOLD = must("shogi.move.gold", "a gold steps one square in any direction but diagonally back").shown_by(MOVES);
        MOVE_BISHOP = must("shogi.move.bishop", "a bishop moves any distance along a diagonal").shown_by(MOVES);
        MOVE_ROOK = must("shogi.move.rook", "a rook moves any distance along a rank or file").shown_by(MOVES);
        MOVE_KING = must("shogi.move.king", "a king steps one square in any direction").shown_by(MOVES);
        MOVE_BLOCKED = must("shogi.move.blocked", "no piece but a knight passes over another").shown_by(MOVES);
        CAPTURE_ENEMY_ONLY = must("shogi.capture.enemy-only", "a piece cannot move to a square that its own side holds").shown_by(MOVES);
        CAPTURE_HAND = must("shogi.capture.hand", "a captured piece changes sides and enters the capturer's hand").shown_by(POSITION).core();
        CAPTURE_DEMOTE = must("shogi.capture.demote", "a captured piece loses its promotion before it enters the hand").shown_by(POSITION);
        PROMOTION_ZONE = must("shogi.promotion.zone", "a piece may promote on a move that ends in the far three ranks, and not on one wholly outside them").shown_by(MOVES);
        PROMOTION_LEAVING = must("shogi.promotion.leaving", "a piece may promote on a move that starts in the promotion zone and ends outside it").shown_by(MOVES).refining(&[PROMOTION_ZONE]);
        PROMOTION_OPTIONAL = must("shogi.promotion.optional", "where promotion is optional, both the promoting and the plain move are legal").shown_by(MOVES).refining(&[PROMOTION_ZONE]);
        PROMOTION_FORCED = must("shogi.promotion.forced", "a pawn or lance must promote on the last rank, and a knight on the last two").shown_by(MOVES).refining(&[PROMOTION_ZONE]);
        PROMOTION_PIECES = must("shogi.promotion.pieces", "a gold, a king and an already promoted piece cannot promote").shown_by(MOVES).refining(&[PROMOTION_ZONE]);
        PROMOTION_RESULT = must("shogi.promotion.result", "a piece is promoted exactly when its move says so, and stays promoted until it is captured").shown_by(FEN);
        PROMOTED_DRAGON = must("shogi.promoted.dragon", "a promoted rook (dragon) moves as a rook, or one square diagonally").shown_by(MOVES);
        PROMOTED_HORSE = must("shogi.promoted.horse", "a promoted bishop (horse) moves as a bishop, or one square along a rank or file").shown_by(MOVES);
        PROMOTED_GOLD = must("shogi.promoted.gold", "a promoted silver, knight, lance or pawn moves as a gold, and no longer as it did").shown_by(MOVES);
        DROP_FROM_HAND = must("shogi.drop.from-hand", "in place of a move, a player may drop a piece that they hold, and it leaves their hand").shown_by(MOVES);
        DROP_EMPTY_SQUARE = must("shogi.drop.empty-square", "a piece is dropped only on an empty square").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        DROP_UNPROMOTED = must("shogi.drop.unpromoted", "a piece is dropped unpromoted, even inside the promotion zone").shown_by(FEN).refining(&[DROP_FROM_HAND]);
        DROP_NIFU = must("shogi.drop.nifu", "a pawn cannot be dropped on a file just when an unpromoted pawn of the same side is on it (nifu)").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        DROP_NIFU_TOKIN = must("shogi.drop.nifu-tokin", "a promoted pawn (tokin) does not count for nifu, so a pawn may be dropped on its file").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        DROP_DEAD_RANK = must("shogi.drop.dead-rank", "a pawn or lance is not dropped on the last rank, nor a knight on the last two; every other rank is open").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        DROP_PAWN_MATE = must("shogi.drop.pawn-mate", "a pawn drop that gives checkmate at once is illegal (pawn-drop mate, uchifuzume)").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        DROP_PAWN_CHECK = must("shogi.drop.pawn-check", "a pawn drop that gives check is legal, and no pawn-drop mate, if the opponent has any legal reply").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        DROP_OTHER_MATES = must("shogi.drop.other-mates", "only pawn-drop mate is barred: a pushed pawn or any other dropped piece may give mate").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        CHECK_ATTACK = must("shogi.check.attack", "a king is in check exactly when an enemy piece attacks it").shown_by(CHECK);
        CHECK_DISCOVERED = must("shogi.check.discovered", "a piece that moves off a line uncovers the check of the rook, bishop or lance behind it").shown_by(CHECK);
        CHECK_EVADE = must("shogi.check.evade", "a king in check must be made safe: by moving it, capturing the checker or blocking its line").shown_by(MOVES);
        CHECK_DROP = must("shogi.check.drop", "in check, a drop is legal if it blocks the check and makes the king safe, and not otherwise").shown_by(MOVES).refining(&[DROP_FROM_HAND]);
        CHECK_DOUBLE = must("shogi.check.double", "only a king move answers a double check").shown_by(MOVES);
        CHECK_PIN = must("shogi.check.pin", "a piece pinned to its king moves only along the line of the pin").shown_by(MOVES);
        CHECK_KING_STEP = must("shogi.check.king-step", "a king cannot move to an attacked square, even one behind it on the checker's line").shown_by(MOVES);
        END_CHECKMATE = must("shogi.end.checkmate", "a side that is in check, with no legal move or drop, is checkmated and loses").shown_by(OUTCOME);
        END_FINAL = must("shogi.end.final", "no move is played once the game is over").shown_by(REFUSAL);
        REPETITION_FOURFOLD = must("shogi.repetition.fourfold", "the fourth occurrence of a position, and no earlier one, draws the game (sennichite)").shown_by(OUTCOME);
        REPETITION_HANDS = must("shogi.repetition.hands", "positions with different pieces in hand are not repetitions").shown_by(OUTCOME).refining(&[REPETITION_FOURFOLD]);
        REPETITION_TURN = must("shogi.repetition.turn", "positions with different sides to move are not repetitions").shown_by(OUTCOME).refining(&[REPETITION_FOURFOLD]);
        REPETITION_PERPETUAL_CHECK = should("shogi.repetition.perpetual-check", "a fourfold repetition by perpetual check is a draw too, though tournament rules make the checker lose").shown_by(OUTCOME).refining(&[REPETITION_FOURFOLD]);
        END_NO_MOVE = should("shogi.end.no-move", "a side that has no legal move loses, even when it is not in check").shown_by(OUTCOME);
        END_NO_OTHER = should("shogi.end.no-other", "no other rule ends the game: not impasse, lack of material or a count of moves").shown_by(OUTCOME);
        END_RESIGNATION = should("shogi.end.resignation", "a player who resigns loses, and the players may agree a draw").shown_by(OUTCOME).only_for(REFEREES);
        CLOCK_MOVER = should("shogi.clock.mover", "in a timed game the mover's clock runs, and only that one").shown_by(CLOCKS);
        CLOCK_FLAG = should("shogi.clock.flag", "a player whose time runs out loses").shown_by(OUTCOME).only_for(REFEREES);
    }
    for ENGINES {
        ENGINE_ID = must("shogi.usi.id", "the engine gives its name and its author with `id`, before `usiok`");
        ENGINE_READY = must("shogi.usi.ready", "`isready` is answered with `readyok`, also after `usinewgame` and `position`");
        ENGINE_BESTMOVE = must("shogi.usi.bestmove", "every `go` with a limit gets exactly one `bestmove`");
        ENGINE_STOP = must("shogi.usi.stop", "`stop` ends a search, with a `bestmove`");
        ENGINE_LONG_GAME = must("shogi.usi.long-game", "`position` plays every one of its moves, in a game of a thousand plies too");
        ENGINE_INFINITE = should("shogi.usi.infinite", "`go infinite` searches until `stop`");
        ENGINE_READY_IN_SEARCH = should("shogi.usi.ready-in-search", "`isready` is answered during a search, which goes on");
        ENGINE_INFO = should("shogi.usi.info", "a search reports its score with `info`, and the figures there are whole numbers");
        ENGINE_UNKNOWN = should("shogi.usi.unknown", "an unknown command is ignored, and so is `stop` when no search is running");
        ENGINE_WHITE_SPACE = should("shogi.usi.white-space", "any spaces and tabs may stand between the words of a command");
        ENGINE_QUIT = should("shogi.usi.quit", "`quit` ends the program, without a crash");
        SEARCH_LEGAL = must("shogi.search.legal", "while the game goes on, `bestmove` is a legal move, `resign` or `win`").core();
        SEARCH_ONLY_MOVE = must("shogi.search.only-move", "a search finds the only legal move, even if that is a drop");
        SEARCH_GAME_OVER = must("shogi.search.game-over", "a search gives no move when no move is legal");
        SEARCH_MATE = should("shogi.search.mate", "an engine that finds ordinary mates in one also finds those by a drop, a promotion or a move that declines one");
    }
    for LIBRARIES {
        UNDO_POSITION = must("shogi.undo.position", "taking back a move of any kind restores the board, the hands, the move number and the key, and the game goes on from there").about(Feature::Undo);
        UNDO_HISTORY = must("shogi.undo.history", "a move that was taken back counts toward no repetition, and the positions before it still do").about(Feature::Undo);
        KEY_EQUAL = must("shogi.key.equal", "a position has one key, by whatever moves it was reached, and when it is loaded").about(Feature::Key);
        KEY_DISTINCT = should("shogi.key.distinct", "positions that differ in the board, the hands or the side to move have different keys").about(Feature::Key);
        VALIDATE_POSSIBLE = must("shogi.validate.possible", "the SFEN of a position that a game can reach is valid").about(Feature::Validate);
        VALIDATE_SYNTAX = must("shogi.validate.syntax", "text that is not SFEN is not valid").about(Feature::Validate);
        VALIDATE_UNREACHABLE = should("shogi.validate.unreachable", "nor is a position with too many pieces, two pawns on a file, a piece that could never move, or the waiting side in check").about(Feature::Validate);
        KIF_MOVES = must("shogi.kif.moves", "a KIF record is read to its last move, with recaptures, drops, promotions and times").about(Feature::KIF);
        KIF_SETUP = must("shogi.kif.setup", "a KIF record starts from the handicap that it names, or from its board diagram").about(Feature::KIF);
        KIF_COMMENTS = must("shogi.kif.comments", "lines that start with `*`, `#` or `&` are no part of the game").about(Feature::KIF);
        KIF_VARIATIONS = must("shogi.kif.variations", "variations after the main line leave it as it is").about(Feature::KIF);
        CSA_MOVES = must("shogi.csa.moves", "a CSA record is read to its last move, with drops, promotions and times").about(Feature::CSA);
        CSA_SETUP = must("shogi.csa.setup", "a CSA record starts from the handicap, or the board and hands, that it gives").about(Feature::CSA);
        CSA_COMMENTS = must("shogi.csa.comments", "lines that start with an apostrophe are no part of the game, and a comma parts statements as a line ending does").about(Feature::CSA);
    }
}
