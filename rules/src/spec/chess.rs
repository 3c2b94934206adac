//! Classic chess, after the FIDE Laws and the FEN standard.

use super::Feature;
use super::evidence::{CHECK, CLAIMS, CLOCKS, COUNTERS, FEN, MOVES, MOVES_OR_FEN, OUTCOME, POSITION, REFUSAL};
use super::role::{ENGINES, LIBRARIES, PROGRAMS, REFEREES, RULES};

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
    for LIBRARIES {
        SAN_MOVE = must("chess.san.move", "a move is written as its piece's letter, `x` for a capture, and its square; a pawn's capture starts with its file").about(Feature::San);
        SAN_DISAMBIGUATION = must("chess.san.disambiguation", "if like pieces could go to the square, the mover's file is added, or else its rank, or else both").about(Feature::San);
        SAN_PIN = must("chess.san.pin", "a like piece that may not legally go to the square is no reason to add the mover's file or rank").about(Feature::San);
        SAN_EN_PASSANT = must("chess.san.en-passant", "en passant is written as any pawn's capture, on the square where the pawn lands").about(Feature::San);
        SAN_PROMOTION = must("chess.san.promotion", "a promotion is written with `=` and the new piece's letter").about(Feature::San);
        SAN_CASTLING = must("chess.san.castling", "castling is written `O-O` or `O-O-O`, with the letter O").about(Feature::San);
        SAN_CHECK = must("chess.san.check", "a move ends in `+` exactly when it gives check, and in `#` when it mates").about(Feature::San);
        SAN_READ = must("chess.san.read", "the SAN of a legal move is read as that move").about(Feature::Parse);
        SAN_READ_DISAMBIGUATION = must("chess.san.read-disambiguation", "of like pieces, SAN is read as the one that it names, or as the only one that may legally move").about(Feature::Parse);
        SAN_READ_ILLEGAL = must("chess.san.read-illegal", "text that names no legal move is refused").about(Feature::Parse);
        SAN_READ_AMBIGUOUS = must("chess.san.read-ambiguous", "SAN that fits two legal moves is refused").about(Feature::Parse);
        SAN_READ_LOOSE = should("chess.san.read-loose", "SAN as people write it is read too: `0-0`, `e8Q`, no check mark, a needless file or rank").about(Feature::Parse);
        UNDO_POSITION = must("chess.undo.position", "taking back a move of any kind restores the pieces, rights, counters and key, and the game goes on from there").about(Feature::Undo);
        UNDO_HISTORY = must("chess.undo.history", "a move that was taken back counts toward no repetition, and the positions before it still do").about(Feature::Undo);
        KEY_EQUAL = must("chess.key.equal", "a position has one key, by whatever moves it was reached, and when it is loaded").about(Feature::Key);
        KEY_DISTINCT = should("chess.key.distinct", "positions that differ in the pieces, the side to move, castling rights or a legal en passant have different keys").about(Feature::Key);
        VALIDATE_POSSIBLE = must("chess.validate.possible", "the FEN of a position that a game can reach is valid").about(Feature::Validate);
        VALIDATE_SYNTAX = must("chess.validate.syntax", "text that is not FEN is not valid").about(Feature::Validate);
        VALIDATE_KINGS = must("chess.validate.kings", "a position is not valid unless each side has one king").about(Feature::Validate);
        VALIDATE_PAWNS = must("chess.validate.pawns", "a position with a pawn on the first or last rank is not valid").about(Feature::Validate);
        VALIDATE_UNREACHABLE = should("chess.validate.unreachable", "nor is one with the waiting side in check, too many pieces, or a castling right or en-passant square that the board rules out").about(Feature::Validate);
        PGN_MOVES = must("chess.pgn.moves", "a game in PGN's export format is read to its last move, whatever its result").about(Feature::PGN);
        PGN_TAGS = must("chess.pgn.tags", "tags may be any, in any order, and their values may hold brackets and escaped quotes and backslashes").about(Feature::PGN);
        PGN_SETUP = must("chess.pgn.setup", "a game with `SetUp` and `FEN` tags starts from that position, with either side to move").about(Feature::PGN);
        PGN_COMMENTS = must("chess.pgn.comments", "text in braces, or from a semicolon to the end of the line, is no part of the game").about(Feature::PGN);
        PGN_ESCAPE = must("chess.pgn.escape", "a line that starts with `%` is ignored").about(Feature::PGN);
        PGN_ANNOTATIONS = must("chess.pgn.annotations", "glyphs such as `$1`, and suffixes such as `!?`, are no part of a move").about(Feature::PGN);
        PGN_VARIATIONS = must("chess.pgn.variations", "variations in parentheses, nested or not, leave the main line as it is").about(Feature::PGN);
        PGN_LAYOUT = must("chess.pgn.layout", "move numbers and their periods are optional, and any white space or line ending may part the tokens").about(Feature::PGN);
        PGN_ILLEGAL = should("chess.pgn.illegal", "a game with an illegal move is refused").about(Feature::PGN);
    }
}
