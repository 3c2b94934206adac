//! The OpenChess user manual (firmware v1.4.1), in its own order.
//!
//! No clause names evidence: each is checked only when the judge has seen it put to the test.
//! Where the manual contradicts itself or is silent, the reading that we prefer is a `should`.

use super::role::BOARDS;

super::catalogue! {
    for BOARDS {
        FIRMWARE_RUNNING = must("openchess.firmware.running", "the firmware drives the pins of the board, and neither crashes nor freezes");

        BOOT_DARK = must("openchess.boot.dark", "the LEDs stay off while the firmware boots and its self-tests pass");
        BOOT_BANNER = must("openchess.boot.banner", "a banner is printed before the self-tests");
        BOOT_SELF_TESTS = must("openchess.boot.self-tests", "every boot prints ten passed self-tests and their summary, before Wi-Fi starts");
        BOOT_ALARM = must("openchess.boot.alarm", "five red flashes and a WARNING line follow the self-tests if, and only if, one failed");
        BOOT_ACCESS_POINT = must("openchess.boot.access-point", "the access point OpenChessBoard opens at boot, with the password chess123");
        BOOT_LEGEND = must("openchess.boot.legend", "a boot with no saved game prints a \"How to play\" legend");

        SETUP_GLOW = must("openchess.setup.glow", "empty starting squares glow white on White's side and red on the far side");
        SETUP_DARK = must("openchess.setup.dark", "each starting square goes dark when its piece is placed");
        SETUP_COMPLETE = must("openchess.setup.complete", "the menu opens when all 32 pieces are down, and not before");

        MENU_RAINBOW = must("openchess.menu.rainbow", "a rainbow burst plays before the menu");
        MENU_LIGHTS = must("openchess.menu.lights", "the menu is d5 in white and the AI square in blue");
        MENU_STAYS = must("openchess.menu.stays", "the menu stays up until a piece is placed on one of its squares");
        MENU_SELECT = must("openchess.menu.select", "a piece on a menu square puts the menu out and starts that mode");
        MENU_CONFIRM = must("openchess.menu.confirm", "a green flash confirms the choice of a mode");

        START_GUIDE = must("openchess.start.guide", "a chosen game waits for all 32 pieces, and shows which are missing");
        START_LIGHT_AS_FILLED = should("openchess.start.light-as-filled", "after Human vs Human is chosen, starting squares light up white as they are filled");
        START_FIREWORKS = must("openchess.start.fireworks", "fireworks play when the pieces are set up for a game");
        START_WHITE = must("openchess.start.white", "the game then begins, with White to move");
        START_SPARE_PIECE = should("openchess.start.spare-piece", "a game chosen with a 33rd piece is not reset when that piece is taken away");

        TURN_SIGNAL = must("openchess.turn.signal", "the back rank of the side to move is lit, white for White and red for Black");
        TURN_BREATHES = must("openchess.turn.breathes", "that back rank gently brightens and dims");
        TURN_ORDER = must("openchess.turn.order", "a piece of the side that is not to move is neither offered nor allowed a move");
        TURN_SWITCH = must("openchess.turn.switch", "after a move, it is the other side's turn");

        HINT_ORIGIN = must("openchess.hint.origin", "the square of a lifted piece glows white");
        HINT_COMPLETE = must("openchess.hint.complete", "every legal destination of a lifted piece is lit");
        HINT_QUIET = must("openchess.hint.quiet", "the destination of a quiet move glows white");
        HINT_CAPTURE = must("openchess.hint.capture", "the destination of a capture glows red");
        HINT_IMMOBILE = must("openchess.hint.immobile", "the square of a lifted piece with no legal move blinks twice");

        LEGAL_MOVEMENT = must("openchess.legal.movement", "a square that the piece cannot reach is neither lit nor accepted");
        LEGAL_PIN = must("openchess.legal.pin", "a pinned piece is neither offered nor allowed a move off its line");
        LEGAL_KING_SAFETY = must("openchess.legal.king-safety", "a move that leaves the king in check is neither lit nor accepted");

        MOVE_ACCEPT = must("openchess.move.accept", "a piece placed on a legal destination has moved").core();
        MOVE_CANCEL = must("openchess.move.cancel", "a piece put back on its square cancels the move");
        MOVE_CONFIRM = must("openchess.move.confirm", "the destination of a move flashes green twice");
        MOVE_CAPTURE = must("openchess.move.capture", "lifting the attacker, lifting the victim and placing the attacker is a capture").core();
        MOVE_VICTIM_FIRST = should("openchess.move.victim-first", "a capture is also accepted when the victim is lifted first");
        MOVE_TWO_HANDED = should("openchess.move.two-handed", "castling is also accepted when the king and the rook are lifted together");
        MOVE_RECOVER = should("openchess.move.recover", "after a fumble, the game goes on once every piece is back on its square");
        MOVE_TAKE_BACK = should("openchess.move.take-back", "when half of a castling, en passant or promotion is taken back, the move can still be made");
        MOVE_HURRIED = should("openchess.move.hurried", "moves are also taken from a hand that does not wait for the lights");

        CASTLING_OFFERED = must("openchess.castling.offered", "a lifted king's castling squares are lit when castling is legal");
        CASTLING_ROOK = must("openchess.castling.rook", "once the king is placed, the rook's origin and destination are lit");
        CASTLING_COMPLETE = must("openchess.castling.complete", "moving the rook completes castling");
        CASTLING_RIGHTS = must("openchess.castling.rights", "there is no castling once the king or that rook has moved, or the rook was captured");
        CASTLING_IN_CHECK = must("openchess.castling.in-check", "there is no castling out of check");
        CASTLING_ATTACKED = must("openchess.castling.attacked", "there is no castling across or onto an attacked square");
        CASTLING_BLOCKED = must("openchess.castling.blocked", "there is no castling with a piece between the king and the rook");

        EN_PASSANT_OFFERED = must("openchess.en-passant.offered", "the en-passant square is lit right after a double step beside the pawn");
        EN_PASSANT_PINK = must("openchess.en-passant.pink", "the en-passant square glows pink");
        EN_PASSANT_VICTIM = must("openchess.en-passant.victim", "the square of the pawn taken en passant is shown in red");
        EN_PASSANT_COMPLETE = must("openchess.en-passant.complete", "removing that pawn completes the capture");
        EN_PASSANT_WINDOW = must("openchess.en-passant.window", "the right to capture en passant lasts for one move");

        PROMOTION_GOLD = must("openchess.promotion.gold", "the square that a pawn promotes on lights up gold");
        PROMOTION_SELECTORS = must("openchess.promotion.selectors", "files a to d of the mover's back rank light up gold, red, blue and white");
        PROMOTION_PROMPT = must("openchess.promotion.prompt", "the board prompts for the piece on the selector to be lifted off");
        PROMOTION_COMPLETE = must("openchess.promotion.complete", "placing a piece on a selector and lifting it off completes the promotion");
        PROMOTION_CROWDED = must("openchess.promotion.crowded", "a promotion completes while pieces stand on the other selector squares");
        PROMOTION_PIECE = must("openchess.promotion.piece", "the pawn then moves as the chosen queen, rook, bishop or knight");

        CHECK_BLINK = must("openchess.check.blink", "a king's square blinks red three times when it is put in check, and only then");
        END_CHECKMATE = must("openchess.end.checkmate", "the game ends in checkmate exactly when the side to move is mated");
        END_STALEMATE = must("openchess.end.stalemate", "the game ends in stalemate exactly when the side to move is not in check and has no move");
        END_FIFTY_MOVES = must("openchess.end.fifty-moves", "the game is drawn after fifty moves by each side with no capture or pawn move, and no sooner");
        END_MATERIAL = must("openchess.end.material", "the game is drawn by material when a lone minor piece or less is left, and never while mate is possible");
        END_ONLY = must("openchess.end.only", "nothing else ends a game");
        END_REPETITION = should("openchess.end.repetition", "the game goes on after a threefold repetition");
        END_CELEBRATION = must("openchess.end.celebration", "after checkmate, fireworks play without end");
        END_LIFT = must("openchess.end.lift", "lifting a piece stops those fireworks");
        END_DRAW_FIREWORKS = must("openchess.end.draw-fireworks", "fireworks play at a draw");
        END_FINAL = must("openchess.end.final", "no move is offered once the game is over");
        END_STAYS_OVER = must("openchess.end.stays-over", "a finished game does not go on after a power cut");
        END_NEW_GAME = must("openchess.end.new-game", "setting the pieces up again after a game opens the menu or a new game");

        DIFFICULTY_LIGHTS = must("openchess.difficulty.lights", "AI mode offers c4 in green, d4 in blue, e4 in amber and f4 in red");
        DIFFICULTY_CONFIRM = must("openchess.difficulty.confirm", "the chosen difficulty's square blinks three times");
        DIFFICULTY_PRINTED = must("openchess.difficulty.printed", "the chosen difficulty is printed");
        DIFFICULTY_DEPTH = must("openchess.difficulty.depth", "the engine is asked for depth 6, 10, 14 or 16, by the difficulty of this game");
        DIFFICULTY_PATIENCE = must("openchess.difficulty.patience", "the board waits 15, 25, 45 or 60 s for a slow reply, by difficulty");
        DIFFICULTY_TIMEOUT = must("openchess.difficulty.timeout", "the board gives a request up when that time has passed");

        WIFI_JOIN = must("openchess.wifi.join", "the board joins the home network once the piece is lifted off the difficulty");
        WIFI_ACCESS_POINT = must("openchess.wifi.access-point", "the board closes its own access point before it joins");
        WIFI_PROGRESS = must("openchess.wifi.progress", "AI mode prints its start, \"Connecting to WiFi...\", and a failed tenth attempt");
        WIFI_SUCCESS = must("openchess.wifi.success", "the whole board flashes green three times when it has joined");
        WIFI_FAILURE = must("openchess.wifi.failure", "the board flashes red five times when it cannot join");
        WIFI_UNTIL_REBOOT = should("openchess.wifi.until-reboot", "after that failure, AI mode is unavailable until the next boot");

        AI_HINTS = must("openchess.ai.hints", "against the AI, hints have the colours and blinks of Human vs Human");
        AI_RULES = must("openchess.ai.rules", "against the AI, the moves offered and accepted are those of Human vs Human");
        AI_CONFIRM = must("openchess.ai.confirm", "against the AI, green flashes confirm the moves of both sides");
        AI_SIGNALS = must("openchess.ai.signals", "against the AI, check, castling and en passant are shown as in Human vs Human");
        AI_PROMOTION = must("openchess.ai.promotion", "against the AI, the player's pawn becomes a queen with no choice");
        AI_END = must("openchess.ai.end", "checkmate and draws end a game against the AI");
        AI_REQUEST = must("openchess.ai.request", "after the player's move, the board sends a GET request to the engine");
        AI_HTTPS = must("openchess.ai.https", "the engine is reached over HTTPS");
        AI_POSITION = must("openchess.ai.position", "the request holds the FEN of the game's position");
        AI_SERVED = must("openchess.ai.served", "at every difficulty, the request is one that the service it is sent to will answer");
        AI_THINKING = must("openchess.ai.thinking", "the far rank pulses blue while the engine thinks");
        AI_SHOWN = must("openchess.ai.shown", "the engine's move is shown: its origin blinks white and its destination glows white");
        AI_CARRIED_OUT = must("openchess.ai.carried-out", "once the engine's move is made on the board, it is the player's turn");
        AI_CAPTURE = must("openchess.ai.capture", "the engine's capture is not confirmed before its piece is placed");
        AI_ILLEGAL_REPLY = must("openchess.ai.illegal-reply", "an illegal reply is not played: the position stays and the turn returns to the player");
        AI_REJECTION_LINE = must("openchess.ai.rejection-line", "an illegal reply prints \"Bot move <move> rejected by local engine\"");
        AI_UNREACHABLE_LINE = must("openchess.ai.unreachable-line", "an engine out of reach prints \"Failed to connect to Stockfish API\"");
        AI_NO_REPLY = should("openchess.ai.no-reply", "when no usable reply comes, the turn returns to the player");

        COMING_SOON_SELECT = should("openchess.coming-soon.select", "the placeholder mode can be chosen from a centre square");
        COMING_SOON_RETURN = must("openchess.coming-soon.return", "the placeholder mode prints its message once, and lifting the piece returns to the menu");
        SENSOR_TEST_SELECT = should("openchess.sensor-test.select", "Sensor Test can be chosen from a centre square");
        SENSOR_TEST_FOLLOWS = must("openchess.sensor-test.follows", "in Sensor Test, exactly the squares with a magnet are lit");
        SENSOR_TEST_BLUE = must("openchess.sensor-test.blue", "Sensor Test lights them blue");
        SENSOR_TEST_EXIT = must("openchess.sensor-test.exit", "a power cycle leaves Sensor Test");

        SERIAL_MOVE = must("openchess.serial.move", "each move is printed, in algebraic notation");
        SERIAL_CHECK = must("openchess.serial.check", "a check is printed");
        SERIAL_CASTLING = must("openchess.serial.castling", "castling prints a hint to move the rook");
        SERIAL_CHECKMATE = must("openchess.serial.checkmate", "checkmate prints \"CHECKMATE - WHITE WINS\" or \"CHECKMATE - BLACK WINS\"");
        SERIAL_STALEMATE = must("openchess.serial.stalemate", "stalemate prints \"DRAW - <reason>\"");
        SERIAL_DRAW = must("openchess.serial.draw", "a draw by fifty moves or by material prints \"DRAW - <reason>\"");
        SERIAL_NO_DEBUG = should("openchess.serial.no-debug", "debug output is switched off");
        SERIAL_QUIET = should("openchess.serial.quiet", "play prints a few lines for each event, and none in between");

        SENSOR_DEBOUNCE = must("openchess.sensor.debounce", "a sensor's change counts only after three scans in a row");

        SAVE_RESUME = must("openchess.save.resume", "after a power cut the game resumes with the same side to move, with no menu and no set-up");
        SAVE_POSITION = must("openchess.save.position", "the resumed game has the same pieces on the same squares");
        SAVE_CASTLING = must("openchess.save.castling", "the resumed game has the same castling rights");
        SAVE_EN_PASSANT = must("openchess.save.en-passant", "the resumed game has the same en-passant right");
        SAVE_FIFTY_MOVES = should("openchess.save.fifty-moves", "the resumed game has the same count toward the fifty moves");
        SAVE_AI = must("openchess.save.ai", "a game against the AI rejoins Wi-Fi and resumes at the same difficulty");
        SAVE_MID_MOVE = must("openchess.save.mid-move", "a power cut in the middle of a move resumes the game before or after that move");
        SAVE_MOVED_PIECES = should("openchess.save.moved-pieces", "a game resumed with a piece out of place goes on once the pieces match it");
        SAVE_ATOMIC = should("openchess.save.atomic", "a power cut during a save resumes the game before or after that move");

        RESET_GESTURE = must("openchess.reset.gesture", "all 32 pieces back on their starting squares end the game and open the menu");
        RESET_ANY_PIECE = must("openchess.reset.any-piece", "that also holds when the side to move has pieces to bring home");
        RESET_ANY_STATE = must("openchess.reset.any-state", "that also holds in the middle of a move, and on the engine's turn");
        RESET_AT_BOOT = should("openchess.reset.at-boot", "pieces that were set up while the power was off end the saved game too");
        RESET_HOLD = must("openchess.reset.hold", "the reset comes after the pieces have stood there for about 1.5 s");
        RESET_NOT_AT_START = must("openchess.reset.not-at-start", "a new game that nobody has touched is not reset");
        RESET_CLEARS_SAVE = must("openchess.reset.clears-save", "the reset clears the saved game");
        RESET_FRESH = must("openchess.reset.fresh", "the next game owes nothing to the one before");
    }
}
