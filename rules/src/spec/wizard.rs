//! Wizard chess. What its guide states is `must`; our rulings on what it leaves open are `should`.

use super::evidence::{
    CHARGE, CLAIMS, CLOCKS, COUNTERS, FEN, HISTORY, MOVES, MOVES_OR_FEN, OUTCOME, POSITION, REFUSAL,
};
use super::role::{PROGRAMS, REFEREES, RULES};

super::catalogue! {
    for RULES {
        PROCESS_ANSWERS = must("wizard.process.answers", "every request gets one well-formed answer in time: the program neither crashes nor hangs").only_for(PROGRAMS);
        SETUP_POSITION = must("wizard.setup.position", "a position is a six-field FEN with the letters W, H, A, T, E and G, and the charge of c4, f4, c5 and f5").shown_by(POSITION);
        NOTATION_UCI = must("wizard.notation.uci", "a move is two squares: a strike names its victim, a swap the friend, and an upgrade one square twice").shown_by(MOVES);
        NOTATION_SUFFIX = should("wizard.notation.suffix", "a move that is no promotion is refused if it names a piece").shown_by(REFUSAL);
        MOVE_UNCHANGED = must("wizard.move.unchanged", "a refused move changes neither the position nor the charge").shown_by(REFUSAL);
        CHESS_MOVES = must("wizard.chess.moves", "the sides take turns, and ordinary pieces move and capture as in chess").shown_by(MOVES).core();
        CHESS_CASTLING = must("wizard.chess.castling", "an ordinary king and rook castle as in chess").shown_by(MOVES);
        CHESS_EN_PASSANT = must("wizard.chess.en-passant", "ordinary pawns capture en passant as in chess").shown_by(MOVES);
        CHESS_PROMOTION = must("wizard.chess.promotion", "an ordinary pawn promotes to a queen, rook, bishop or knight, never to a form").shown_by(MOVES);
        CHESS_CHECK = must("wizard.chess.check", "no move leaves the mover's king or stag in check").shown_by(MOVES);
        CHARGE_GAIN = must("wizard.charge.gain", "each of its owner's turns adds one to the field under an ordinary piece, counting its arrival").shown_by(CHARGE);
        CHARGE_OPPONENT = must("wizard.charge.opponent", "the opponent's turns add nothing to a field").shown_by(CHARGE);
        CHARGE_CAP = must("wizard.charge.cap", "charge stops at three, and stays there until the piece upgrades or leaves").shown_by(CHARGE);
        CHARGE_CLEAR = must("wizard.charge.clear", "a field is cleared when its piece leaves or is taken in any way").shown_by(CHARGE);
        CHARGE_RESTART = must("wizard.charge.restart", "a piece that captures on a field, or comes from another field, starts at one").shown_by(CHARGE);
        CHARGE_EVERY_TURN = must("wizard.charge.every-turn", "a turn spent on an upgrade, strike, swap or castling still advances the mover's other fields").shown_by(CHARGE);
        CHARGE_SWAP = must("wizard.charge.swap", "a swap clears the charge of both pieces, and an ordinary piece that lands on a field starts at one").shown_by(CHARGE).refining(&[JESTER_SWAP]);
        CHARGE_FORM = should("wizard.charge.form", "a field under a form shows zero").shown_by(CHARGE);
        UPGRADE_READY = must("wizard.upgrade.ready", "an ordinary piece may upgrade on any turn after its field reaches three, and not before").shown_by(MOVES).refining(&[UPGRADE_FORM]);
        UPGRADE_FORM = must("wizard.upgrade.form", "an upgrade turns the piece into its form where it stands, and uses the whole turn").shown_by(POSITION).core();
        UPGRADE_ONCE = must("wizard.upgrade.once", "a form never upgrades again").shown_by(MOVES).refining(&[UPGRADE_FORM]);
        UPGRADE_IN_CHECK = must("wizard.upgrade.in-check", "no upgrade is legal in check").shown_by(MOVES).refining(&[UPGRADE_FORM]);
        UPGRADE_PINNED = must("wizard.upgrade.pinned", "a pinned piece may upgrade").shown_by(MOVES).refining(&[UPGRADE_FORM]);
        WIZARD_STEP = must("wizard.wizard.step", "a wizard steps to an empty square straight ahead or on any diagonal, never sideways or straight back").shown_by(MOVES);
        WIZARD_CAPTURE = must("wizard.wizard.capture", "a wizard captures and gives check on its two forward diagonals only").shown_by(MOVES);
        WIZARD_LAST_RANK = must("wizard.wizard.last-rank", "a wizard may enter either end rank, stays a wizard there, and can leave again").shown_by(MOVES);
        WIZARD_NO_PAWN_MOVES = must("wizard.wizard.no-pawn-moves", "a wizard has no double step, no en passant and no sidestep").shown_by(MOVES);
        WIZARD_HALFMOVE = should("wizard.wizard.halfmove", "a wizard that moves without capturing, or is swapped, does not reset the halfmove clock").shown_by(COUNTERS);
        LION_MOVE = must("wizard.lion.move", "a lion moves and captures as a knight").shown_by(MOVES);
        LION_STRIKE = must("wizard.lion.strike", "a lion may capture the enemy directly ahead without leaving its square").shown_by(MOVES);
        LION_ATTACK = must("wizard.lion.attack", "a lion attacks the square directly ahead: it gives check there, and bars the royal and castling").shown_by(MOVES);
        LION_KING_SAFETY = must("wizard.lion.king-safety", "a strike is judged with the victim gone and the lion in place, so a pinned lion may strike").shown_by(MOVES).refining(&[LION_STRIKE]);
        JESTER_MOVE = must("wizard.jester.move", "a jester moves and captures as a bishop").shown_by(MOVES);
        JESTER_SWAP = must("wizard.jester.swap", "a jester may change places with a friend one square along a rank or file").shown_by(MOVES);
        JESTER_ROYAL = must("wizard.jester.royal", "a jester never swaps with its king or stag").shown_by(MOVES).refining(&[JESTER_SWAP]);
        JESTER_PAWN_END_RANK = must("wizard.jester.pawn-end-rank", "no swap puts a pawn on the first or last rank").shown_by(MOVES).refining(&[JESTER_SWAP]);
        JESTER_KING_SAFETY = must("wizard.jester.king-safety", "a swap never ends a check and never opens a line, so a pinned jester may swap").shown_by(MOVES).refining(&[JESTER_SWAP]);
        JESTER_HALFMOVE = must("wizard.jester.halfmove", "swapping a pawn resets the halfmove clock, and swapping another ordinary piece does not").shown_by(COUNTERS).refining(&[JESTER_SWAP]);
        JESTER_WIZARD_END_RANK = should("wizard.jester.wizard-end-rank", "a wizard may be swapped onto an end rank").shown_by(MOVES).refining(&[JESTER_SWAP]);
        JESTER_PAIR = should("wizard.jester.pair", "two neighbouring jesters may swap, and the move is listed from each of them").shown_by(MOVES).refining(&[JESTER_SWAP]);
        JESTER_CASTLING = should("wizard.jester.castling", "swapping a rook off its corner ends that castling right").shown_by(MOVES_OR_FEN).refining(&[JESTER_SWAP]);
        PAWN_DOUBLE_STEP = must("wizard.pawn.double-step", "a pawn on its first rank may advance two squares, however it came there").shown_by(MOVES);
        PAWN_EN_PASSANT = must("wizard.pawn.en-passant", "a swap or sidestep never makes or uses a chance of en passant, and lets a pending one lapse").shown_by(MOVES_OR_FEN);
        CANNON_MOVE = must("wizard.cannon.move", "a cannon moves and captures as a rook").shown_by(MOVES);
        CANNON_JUMP = must("wizard.cannon.jump", "a cannon may capture an enemy exactly two squares along a rank or file, over a friend and nothing else").shown_by(MOVES);
        CANNON_ATTACK = must("wizard.cannon.attack", "a cannon's jump gives check, and the royal may not step into it").shown_by(MOVES);
        CANNON_KING_SAFETY = must("wizard.cannon.king-safety", "a jump is judged on the final board, so a pinned cannon may not jump").shown_by(MOVES).refining(&[CANNON_JUMP]);
        CANNON_SCREEN = must("wizard.cannon.screen", "taking a cannon's screen ends its check only if the capturer then stands on that square").shown_by(MOVES).refining(&[CANNON_JUMP]);
        CANNON_CASTLING_PATH = should("wizard.cannon.castling-path", "a castling king may not cross an empty square behind a cannon's screen").shown_by(MOVES).refining(&[CANNON_JUMP]);
        CASTLING_POWER_CAPTURE = must("wizard.castling.power-capture", "a rook taken on its corner by a strike or a jump ends that castling right").shown_by(MOVES_OR_FEN).refining(&[CHESS_CASTLING]);
        PHOENIX_MOVE = must("wizard.phoenix.move", "a phoenix moves and captures as a queen").shown_by(MOVES);
        PHOENIX_REBIRTH = must("wizard.phoenix.rebirth", "a phoenix taken in any way leaves a pawn of its colour on d2 (White) or d7 (Black)").shown_by(POSITION);
        PHOENIX_NEST = must("wizard.phoenix.nest", "the pawn appears only if that square is empty once the capture is made").shown_by(POSITION).refining(&[PHOENIX_REBIRTH]);
        PHOENIX_KING_SAFETY = must("wizard.phoenix.king-safety", "the reborn pawn is on the board when the capturer's royal is judged: it can attack, block or screen").shown_by(MOVES).refining(&[PHOENIX_REBIRTH]);
        STAG_MOVE = must("wizard.stag.move", "a stag moves and captures as a king, and is royal").shown_by(MOVES);
        STAG_CASTLING = must("wizard.stag.castling", "a stag never castles").shown_by(MOVES).refining(&[CHESS_CASTLING]);
        STAG_SIDESTEP = must("wizard.stag.sidestep", "an ordinary pawn next to its own stag may step one square sideways to an empty square").shown_by(MOVES);
        STAG_SIDESTEP_SAFETY = must("wizard.stag.sidestep-safety", "a sidestep may block a check, and may not open a line to the stag").shown_by(MOVES).refining(&[STAG_SIDESTEP]);
        FEN_EN_PASSANT = must("wizard.fen.en-passant", "FEN names the skipped square after every double step, whether or not a pawn can capture there").shown_by(FEN);
        FEN_HALFMOVE = must("wizard.fen.halfmove", "captures, ordinary pawn moves, sidesteps and upgrades reset the halfmove clock").shown_by(COUNTERS);
        FEN_FULLMOVE = must("wizard.fen.fullmove", "the move number rises after Black's move").shown_by(COUNTERS);
        HISTORY_POWERS = must("wizard.history.powers", "the history writes the form letters, `c4=H`, `Hxd5!`, `A@e4` and `~d2=P`, with no number before its first entry").shown_by(HISTORY);
        HISTORY_SAN = should("wizard.history.san", "the rest of the history is SAN, with one space between entries and the check sign last").shown_by(HISTORY);
        END_CHECKMATE = must("wizard.end.checkmate", "a side in check with no legal move loses").shown_by(OUTCOME);
        END_STALEMATE = must("wizard.end.stalemate", "a side that is not in check and has no legal move draws").shown_by(OUTCOME);
        END_POWER_MOVES = must("wizard.end.power-moves", "a side whose only moves are upgrades, swaps, strikes or sidesteps is not stalemated").shown_by(OUTCOME);
        END_MATERIAL = should("wizard.end.material", "two royals alone, or with one knight, bishop, lion or jester besides, is a draw, and nothing more is").shown_by(OUTCOME);
        CLAIM_THREEFOLD = must("wizard.claim.threefold", "a draw may be claimed while the position has occurred three times").shown_by(CLAIMS);
        CLAIM_FIFTY_MOVE = must("wizard.claim.fifty-move", "a draw may be claimed once the halfmove clock reaches 100").shown_by(CLAIMS);
        REPETITION_RESETS = must("wizard.repetition.resets", "swaps and sidesteps can repeat a position, though they reset the halfmove clock").shown_by(CLAIMS).refining(&[CLAIM_THREEFOLD]);
        REPETITION_KEY = should("wizard.repetition.key", "a position repeats only with the same side to move, castling rights, charge and legal en passant").shown_by(CLAIMS).refining(&[CLAIM_THREEFOLD]);
        END_FIVEFOLD = must("wizard.end.fivefold", "the fifth occurrence of a position draws, with no claim").shown_by(OUTCOME);
        END_SEVENTY_FIVE_MOVES = should("wizard.end.seventy-five-moves", "the game is drawn when the halfmove clock reaches 150").shown_by(OUTCOME);
        END_RESIGNATION = must("wizard.end.resignation", "a player who resigns loses").shown_by(OUTCOME).only_for(REFEREES);
        END_AGREEMENT = must("wizard.end.agreement", "a draw offer that the opponent accepts ends the game").shown_by(OUTCOME).only_for(REFEREES);
        END_TIMEOUT = must("wizard.end.timeout", "a player whose time runs out loses, at least to an opponent with a pawn, rook or queen").shown_by(OUTCOME).only_for(REFEREES);
        END_TIMEOUT_MATERIAL = should("wizard.end.timeout-material", "running out of time draws against a bare royal, and loses against anything more").shown_by(OUTCOME).only_for(REFEREES);
        END_FINAL = must("wizard.end.final", "once a player has won, or a draw is agreed or claimed, no move is accepted").shown_by(REFUSAL);
        END_ONLY = must("wizard.end.only", "nothing else ends a game").shown_by(OUTCOME);
        CLOCK_RUN = must("wizard.clock.run", "only the clock of the side to move runs, with no increment").shown_by(CLOCKS);
    }
}
