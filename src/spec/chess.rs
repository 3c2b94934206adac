//! Classic chess, after the FIDE Laws and the FEN standard.

use super::evidence::{CHECK, CLAIMS, CLOCKS, COUNTERS, FEN, MOVES, MOVES_OR_FEN, OUTCOME, POSITION, REFUSAL};
use super::role::{ENGINES, PROGRAMS, REFEREES, RULES};

super::catalogue! {
    for RULES {
        PROCESS_ANSWERS = must("chess.process.answers", "every request gets one well-formed answer in time: the program neither crashes nor hangs").only_for(PROGRAMS);
        SETUP_FEN = must("chess.setup.fen", "a position given as FEN is loaded, and written back, as it stands").shown_by(POSITION);
        NOTATION_UCI = must("chess.notation.uci", "a move is its two squares, with a lower-case letter for a promotion; castling is the king's move").shown_by(MOVES);
        NOTATION_SUFFIX = should("chess.notation.suffix", "a move that is no promotion is refused if it names a piece").shown_by(REFUSAL);
        MOVE_TURN = must("chess.move.turn", "White moves first, then the sides take turns, each moving its own pieces").shown_by(MOVES).core();
        MOVE_OWN_PIECE = must("chess.move.own-piece", "no piece moves onto a piece of its own side").shown_by(MOVES);
        MOVE_BLOCKED = must("chess.move.blocked", "a rook, bishop or queen does not pass over another piece").shown_by(MOVES);
        MOVE_CAPTURE = must("chess.move.capture", "a piece that moves onto an enemy takes it off the board").shown_by(POSITION).core();
        MOVE_UNCHANGED = must("chess.move.unchanged", "a refused move changes nothing").shown_by(REFUSAL);
        PIECE_KING = must("chess.piece.king", "the king moves one square in any direction").shown_by(MOVES);
        PIECE_QUEEN = must("chess.piece.queen", "the queen moves any distance along a rank, file or diagonal").shown_by(MOVES);
        PIECE_ROOK = must("chess.piece.rook", "a rook moves any distance along a rank or file").shown_by(MOVES);
        PIECE_BISHOP = must("chess.piece.bishop", "a bishop moves any distance along a diagonal").shown_by(MOVES);
        PIECE_KNIGHT = must("chess.piece.knight", "a knight leaps two squares one way and one across, over any piece").shown_by(MOVES);
        PAWN_STEP = must("chess.pawn.step", "a pawn steps straight forward to an empty square").shown_by(MOVES);
        PAWN_DOUBLE_STEP = must("chess.pawn.double-step", "a pawn on its first rank may advance two squares, if both are empty").shown_by(MOVES);
        PAWN_CAPTURE = must("chess.pawn.capture", "a pawn captures one square diagonally forward, and in no other way").shown_by(MOVES);
        EN_PASSANT_CAPTURE = must("chess.en-passant.capture", "a pawn may take a pawn that has just passed it with a double step, landing on the skipped square").shown_by(MOVES);
        EN_PASSANT_IMMEDIATE = must("chess.en-passant.immediate", "en passant is allowed only on the move straight after a double step").shown_by(MOVES).refining(&[EN_PASSANT_CAPTURE]);
        EN_PASSANT_KING_SAFETY = must("chess.en-passant.king-safety", "en passant is legal exactly when the king is safe once both pawns have left their squares").shown_by(MOVES).refining(&[EN_PASSANT_CAPTURE]);
        PROMOTION_CHOICE = must("chess.promotion.choice", "a pawn that reaches the last rank becomes a queen, rook, bishop or knight, as its player chooses").shown_by(MOVES);
        PROMOTION_REQUIRED = must("chess.promotion.required", "a pawn's move to the last rank is refused unless it names the new piece").shown_by(REFUSAL).refining(&[PROMOTION_CHOICE]);
        CASTLING_MOVE = must("chess.castling.move", "castling moves the king two squares toward a rook, and that rook to the square that the king crossed").shown_by(MOVES_OR_FEN);
        CASTLING_RIGHTS = must("chess.castling.rights", "a side castles only on a wing where it has the right, and keeps each right until it is lost by rule").shown_by(MOVES_OR_FEN).refining(&[CASTLING_MOVE]);
        CASTLING_KING_MOVED = must("chess.castling.king-moved", "a king that has moved never castles, even from its own square").shown_by(MOVES_OR_FEN).refining(&[CASTLING_MOVE]);
        CASTLING_ROOK_MOVED = must("chess.castling.rook-moved", "a rook that has moved never castles, while the other rook still may").shown_by(MOVES_OR_FEN).refining(&[CASTLING_MOVE]);
        CASTLING_ROOK_CAPTURED = must("chess.castling.rook-captured", "a rook taken on its corner ends that castling right, whatever stands there later").shown_by(MOVES_OR_FEN).refining(&[CASTLING_MOVE]);
        CASTLING_PATH = must("chess.castling.path", "every square between the king and the rook must be empty").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CASTLING_OUT_OF_CHECK = must("chess.castling.out-of-check", "a king in check may not castle").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CASTLING_THROUGH_CHECK = must("chess.castling.through-check", "a castling king may not cross an attacked square").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CASTLING_INTO_CHECK = must("chess.castling.into-check", "a castling king may not land on an attacked square").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CASTLING_ROOK_ATTACKED = must("chess.castling.rook-attacked", "castling is allowed though the rook, or a square that only the rook crosses, is attacked").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CHECK_DIRECT = must("chess.check.direct", "a king is in check exactly when an enemy piece attacks it, even a pinned one").shown_by(CHECK);
        CHECK_DISCOVERED = must("chess.check.discovered", "a move gives check when it opens a line to the king, or castles a rook onto one").shown_by(CHECK);
        CHECK_EVADE = must("chess.check.evade", "a check must be answered: by moving the king, by blocking, or by taking the attacker").shown_by(MOVES);
        CHECK_DOUBLE = must("chess.check.double", "in double check only the king moves").shown_by(MOVES);
        CHECK_PIN = must("chess.check.pin", "a piece that shields its king moves only along the line of the pin").shown_by(MOVES);
        CHECK_KING_STEP = must("chess.check.king-step", "a king never moves to an attacked square, even along the line that checks it").shown_by(MOVES);
        FEN_EN_PASSANT = must("chess.fen.en-passant", "FEN names the skipped square when en passant is legal, may after any double step, and never otherwise").shown_by(FEN);
        FEN_HALFMOVE = must("chess.fen.halfmove", "the halfmove clock returns to zero on a capture or a pawn move, and rises by one on any other").shown_by(COUNTERS);
        FEN_FULLMOVE = must("chess.fen.fullmove", "the move number rises after Black's move").shown_by(COUNTERS);
        END_CHECKMATE = must("chess.end.checkmate", "a side in check with no legal move loses, even on a move that would draw by count").shown_by(OUTCOME);
        END_STALEMATE = must("chess.end.stalemate", "a side that is not in check and has no legal move draws").shown_by(OUTCOME);
        MATERIAL_LONE_MINOR = must("chess.material.lone-minor", "two kings alone, or with one bishop or knight besides, is a draw").shown_by(OUTCOME);
        MATERIAL_BISHOPS = must("chess.material.bishops", "kings and bishops alone is a draw exactly when every bishop is on squares of one colour").shown_by(OUTCOME).refining(&[MATERIAL_LONE_MINOR]);
        MATERIAL_SUFFICIENT = must("chess.material.sufficient", "the game goes on while the material could still give mate, even by the loser's help").shown_by(OUTCOME);
        CLAIM_THREEFOLD = must("chess.claim.threefold", "a draw may be claimed while the position has occurred three times, in a row or not").shown_by(CLAIMS);
        CLAIM_FIFTY_MOVE = must("chess.claim.fifty-move", "a draw may be claimed after fifty moves by each side with no capture and no pawn move").shown_by(CLAIMS);
        REPETITION_SIDE = must("chess.repetition.side", "a position repeats only with the same side to move").shown_by(CLAIMS).refining(&[CLAIM_THREEFOLD]);
        REPETITION_CASTLING = must("chess.repetition.castling", "a position repeats only with the same castling rights").shown_by(CLAIMS).refining(&[CLAIM_THREEFOLD]);
        REPETITION_EN_PASSANT = must("chess.repetition.en-passant", "a double step sets a position apart only when en passant is legal in it").shown_by(CLAIMS).refining(&[CLAIM_THREEFOLD]);
        END_FIVEFOLD = must("chess.end.fivefold", "the fifth occurrence of a position draws, with no claim").shown_by(OUTCOME);
        END_SEVENTY_FIVE_MOVES = must("chess.end.seventy-five-moves", "seventy-five moves by each side with no capture and no pawn move draw, with no claim").shown_by(OUTCOME);
        END_RESIGNATION = must("chess.end.resignation", "a player who resigns loses").shown_by(OUTCOME).only_for(REFEREES);
        END_AGREEMENT = must("chess.end.agreement", "a draw offer that the opponent accepts ends the game").shown_by(OUTCOME).only_for(REFEREES);
        END_TIMEOUT = must("chess.end.timeout", "a player whose time runs out loses").shown_by(OUTCOME).only_for(REFEREES);
        END_TIMEOUT_MATERIAL = should("chess.end.timeout-material", "running out of time only draws if the opponent's material could never give mate").shown_by(OUTCOME).only_for(REFEREES);
        END_FINAL = must("chess.end.final", "once a player has won, or a draw is agreed or claimed, no move is accepted").shown_by(REFUSAL);
        END_ONLY = must("chess.end.only", "nothing else ends a game").shown_by(OUTCOME);
        CLOCK_RUN = must("chess.clock.run", "only the clock of the side to move runs, and an increment is added after each move").shown_by(CLOCKS);
    }
    for ENGINES {
        ENGINE_ID = must("chess.uci.id", "the engine gives its name and its author with `id`, before `uciok`");
        ENGINE_READY = must("chess.uci.ready", "`isready` is answered with `readyok`, also after `ucinewgame` and `position`");
        ENGINE_BESTMOVE = must("chess.uci.bestmove", "every `go` with a limit gets exactly one `bestmove`");
        ENGINE_STOP = must("chess.uci.stop", "`stop` ends a search, with a `bestmove`");
        ENGINE_LONG_GAME = must("chess.uci.long-game", "`position` plays every one of its moves, in a game of a thousand plies too");
        ENGINE_INFINITE = should("chess.uci.infinite", "`go infinite` searches until `stop`");
        ENGINE_READY_IN_SEARCH = should("chess.uci.ready-in-search", "`isready` is answered during a search, which goes on");
        ENGINE_INFO = should("chess.uci.info", "a search reports its score with `info`, and the figures there are whole numbers");
        ENGINE_UNKNOWN = should("chess.uci.unknown", "an unknown command is ignored, and so is `stop` when no search is running");
        ENGINE_WHITE_SPACE = should("chess.uci.white-space", "any spaces and tabs may stand between the words of a command");
        ENGINE_QUIT = should("chess.uci.quit", "`quit` ends the program, without a crash");
        SEARCH_LEGAL = must("chess.search.legal", "while the game goes on, `bestmove` is a legal move").core();
        SEARCH_ONLY_MOVE = must("chess.search.only-move", "a search finds the only legal move, even if that is en passant, a promotion or a double step");
        SEARCH_GAME_OVER = must("chess.search.game-over", "a search gives no move when no move is legal");
        SEARCH_MATE = should("chess.search.mate", "an engine that finds ordinary mates in one also finds those by castling, en passant, underpromotion or a double step");
    }
}
