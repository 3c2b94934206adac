//! The OpenChess user manual (firmware v1.4.1), in its own order.
//!
//! No clause names evidence: each is checked only when the judge has seen it put to the test.
//! Where the manual contradicts itself or is silent, the reading that we prefer is a `should`.

use super::Clause;

#[rustfmt::skip]
pub const CLAUSES: &[Clause] = &[
    Clause::must("openchess.firmware.running", "the firmware drives the pins of the board, and neither crashes nor freezes"),

    Clause::must("openchess.boot.dark", "the LEDs stay off while the firmware boots and its self-tests pass"),
    Clause::must("openchess.boot.banner", "a banner is printed before the self-tests"),
    Clause::must("openchess.boot.self-tests", "every boot prints ten passed self-tests and their summary, before Wi-Fi starts"),
    Clause::must("openchess.boot.alarm", "five red flashes and a WARNING line follow the self-tests if, and only if, one failed"),
    Clause::must("openchess.boot.access-point", "the access point OpenChessBoard opens at boot, with the password chess123"),
    Clause::must("openchess.boot.legend", "a boot with no saved game prints a \"How to play\" legend"),

    Clause::must("openchess.setup.glow", "empty starting squares glow white on White's side and red on the far side"),
    Clause::must("openchess.setup.dark", "each starting square goes dark when its piece is placed"),
    Clause::must("openchess.setup.complete", "the menu opens when all 32 pieces are down, and not before"),

    Clause::must("openchess.menu.rainbow", "a rainbow burst plays before the menu"),
    Clause::must("openchess.menu.lights", "the menu is d5 in white and the AI square in blue"),
    Clause::must("openchess.menu.stays", "the menu stays up until a piece is placed on one of its squares"),
    Clause::must("openchess.menu.select", "a piece on a menu square puts the menu out and starts that mode"),
    Clause::must("openchess.menu.confirm", "a green flash confirms the choice of a mode"),

    Clause::must("openchess.start.guide", "a chosen game waits for all 32 pieces, and shows which are missing"),
    Clause::should("openchess.start.light-as-filled", "after Human vs Human is chosen, starting squares light up white as they are filled"),
    Clause::must("openchess.start.fireworks", "fireworks play when the pieces are set up for a game"),
    Clause::must("openchess.start.white", "the game then begins, with White to move"),
    Clause::should("openchess.start.spare-piece", "a game chosen with a 33rd piece is not reset when that piece is taken away"),

    Clause::must("openchess.turn.signal", "the back rank of the side to move is lit, white for White and red for Black"),
    Clause::must("openchess.turn.breathes", "that back rank gently brightens and dims"),
    Clause::must("openchess.turn.order", "a piece of the side that is not to move is offered no move"),
    Clause::must("openchess.turn.switch", "after a move, it is the other side's turn"),

    Clause::must("openchess.hint.origin", "the square of a lifted piece glows white"),
    Clause::must("openchess.hint.complete", "every legal destination of a lifted piece is lit"),
    Clause::must("openchess.hint.quiet", "the destination of a quiet move glows white"),
    Clause::must("openchess.hint.capture", "the destination of a capture glows red"),
    Clause::must("openchess.hint.immobile", "the square of a lifted piece with no legal move blinks twice"),

    Clause::must("openchess.legal.movement", "a square that the piece cannot reach is neither lit nor accepted"),
    Clause::must("openchess.legal.pin", "a pinned piece is neither offered nor allowed a move off its line"),
    Clause::must("openchess.legal.king-safety", "a move that leaves the king in check is neither lit nor accepted"),

    Clause::must("openchess.move.accept", "a piece placed on a legal destination has moved"),
    Clause::must("openchess.move.cancel", "a piece put back on its square cancels the move"),
    Clause::must("openchess.move.confirm", "the destination of a move flashes green twice"),
    Clause::must("openchess.move.capture", "lifting the attacker, lifting the victim and placing the attacker is a capture"),
    Clause::should("openchess.move.victim-first", "a capture is also accepted when the victim is lifted first"),
    Clause::should("openchess.move.recover", "after a fumble, the game goes on once every piece is back on its square"),

    Clause::must("openchess.castling.offered", "a lifted king's castling squares are lit when castling is legal"),
    Clause::must("openchess.castling.rook", "once the king is placed, the rook's origin and destination are lit"),
    Clause::must("openchess.castling.complete", "moving the rook completes castling"),
    Clause::must("openchess.castling.rights", "there is no castling once the king or that rook has moved, or the rook was captured"),
    Clause::must("openchess.castling.in-check", "there is no castling out of check"),
    Clause::must("openchess.castling.attacked", "there is no castling across or onto an attacked square"),
    Clause::must("openchess.castling.blocked", "there is no castling with a piece between the king and the rook"),

    Clause::must("openchess.en-passant.offered", "the en-passant square is lit right after a double step beside the pawn"),
    Clause::must("openchess.en-passant.pink", "the en-passant square glows pink"),
    Clause::must("openchess.en-passant.victim", "the square of the pawn taken en passant is shown in red"),
    Clause::must("openchess.en-passant.complete", "removing that pawn completes the capture"),
    Clause::must("openchess.en-passant.window", "the right to capture en passant lasts for one move"),

    Clause::must("openchess.promotion.gold", "the square that a pawn promotes on lights up gold"),
    Clause::must("openchess.promotion.selectors", "files a to d of the mover's back rank light up gold, red, blue and white"),
    Clause::must("openchess.promotion.prompt", "the board prompts for the piece on the selector to be lifted off"),
    Clause::must("openchess.promotion.complete", "placing a piece on a selector and lifting it off completes the promotion"),
    Clause::must("openchess.promotion.crowded", "a promotion completes while pieces stand on the other selector squares"),
    Clause::must("openchess.promotion.piece", "the pawn then moves as the chosen queen, rook, bishop or knight"),

    Clause::must("openchess.check.blink", "a king's square blinks red three times when it is put in check, and only then"),
    Clause::must("openchess.end.checkmate", "the game ends in checkmate exactly when the side to move is mated"),
    Clause::must("openchess.end.stalemate", "the game ends in stalemate exactly when the side to move is not in check and has no move"),
    Clause::must("openchess.end.fifty-moves", "the game is drawn after fifty moves by each side with no capture or pawn move, and no sooner"),
    Clause::must("openchess.end.material", "the game is drawn by material when a lone minor piece or less is left, and never while mate is possible"),
    Clause::must("openchess.end.only", "nothing else ends a game"),
    Clause::should("openchess.end.repetition", "the game goes on after a threefold repetition"),
    Clause::must("openchess.end.celebration", "after checkmate, fireworks play without end"),
    Clause::must("openchess.end.lift", "lifting a piece stops those fireworks"),
    Clause::must("openchess.end.draw-fireworks", "fireworks play at a draw"),
    Clause::must("openchess.end.final", "no move is offered once the game is over"),
    Clause::must("openchess.end.new-game", "setting the pieces up again after a game opens the menu or a new game"),

    Clause::must("openchess.difficulty.lights", "AI mode offers c4 in green, d4 in blue, e4 in amber and f4 in red"),
    Clause::must("openchess.difficulty.confirm", "the chosen difficulty's square blinks three times"),
    Clause::must("openchess.difficulty.printed", "the chosen difficulty is printed"),
    Clause::must("openchess.difficulty.depth", "the engine is asked for depth 6, 10, 14 or 16, by the difficulty of this game"),
    Clause::must("openchess.difficulty.patience", "the board waits 15, 25, 45 or 60 s for a slow reply, by difficulty"),
    Clause::must("openchess.difficulty.timeout", "the board gives a request up when that time has passed"),

    Clause::must("openchess.wifi.join", "the board joins the home network once the piece is lifted off the difficulty"),
    Clause::must("openchess.wifi.access-point", "the board closes its own access point before it joins"),
    Clause::must("openchess.wifi.progress", "AI mode prints its start, \"Connecting to WiFi...\", and a failed tenth attempt"),
    Clause::must("openchess.wifi.success", "the whole board flashes green three times when it has joined"),
    Clause::must("openchess.wifi.failure", "the board flashes red five times when it cannot join"),
    Clause::should("openchess.wifi.until-reboot", "after that failure, AI mode is unavailable until the next boot"),

    Clause::must("openchess.ai.hints", "against the AI, hints have the colours and blinks of Human vs Human"),
    Clause::must("openchess.ai.rules", "against the AI, the moves offered and accepted are those of Human vs Human"),
    Clause::must("openchess.ai.confirm", "against the AI, green flashes confirm the moves of both sides"),
    Clause::must("openchess.ai.signals", "against the AI, check, castling and en passant are shown as in Human vs Human"),
    Clause::must("openchess.ai.promotion", "against the AI, the player's pawn becomes a queen with no choice"),
    Clause::must("openchess.ai.end", "checkmate and draws end a game against the AI"),
    Clause::must("openchess.ai.request", "after the player's move, the board sends a GET request to the engine"),
    Clause::must("openchess.ai.https", "the engine is reached over HTTPS"),
    Clause::must("openchess.ai.position", "the request holds the FEN of the game's position"),
    Clause::must("openchess.ai.served", "at every difficulty, the request is one that the service it is sent to will answer"),
    Clause::must("openchess.ai.thinking", "the far rank pulses blue while the engine thinks"),
    Clause::must("openchess.ai.shown", "the engine's move is shown: its origin blinks white and its destination glows white"),
    Clause::must("openchess.ai.carried-out", "once the engine's move is made on the board, it is the player's turn"),
    Clause::must("openchess.ai.capture", "the engine's capture is not confirmed before its piece is placed"),
    Clause::must("openchess.ai.illegal-reply", "an illegal reply is not played: the position stays and the turn returns to the player"),
    Clause::must("openchess.ai.rejection-line", "an illegal reply prints \"Bot move <move> rejected by local engine\""),
    Clause::must("openchess.ai.unreachable-line", "an engine out of reach prints \"Failed to connect to Stockfish API\""),
    Clause::should("openchess.ai.no-reply", "when no usable reply comes, the turn returns to the player"),

    Clause::should("openchess.coming-soon.select", "the placeholder mode can be chosen from a centre square"),
    Clause::must("openchess.coming-soon.return", "the placeholder mode prints its message once, and lifting the piece returns to the menu"),
    Clause::should("openchess.sensor-test.select", "Sensor Test can be chosen from a centre square"),
    Clause::must("openchess.sensor-test.follows", "in Sensor Test, exactly the squares with a magnet are lit"),
    Clause::must("openchess.sensor-test.blue", "Sensor Test lights them blue"),
    Clause::must("openchess.sensor-test.exit", "a power cycle leaves Sensor Test"),

    Clause::must("openchess.serial.move", "each move is printed, in algebraic notation"),
    Clause::must("openchess.serial.check", "a check is printed"),
    Clause::must("openchess.serial.castling", "castling prints a hint to move the rook"),
    Clause::must("openchess.serial.checkmate", "checkmate prints \"CHECKMATE - WHITE WINS\" or \"CHECKMATE - BLACK WINS\""),
    Clause::must("openchess.serial.stalemate", "stalemate prints \"DRAW - <reason>\""),
    Clause::must("openchess.serial.draw", "a draw by fifty moves or by material prints \"DRAW - <reason>\""),
    Clause::should("openchess.serial.no-debug", "debug output is switched off"),
    Clause::should("openchess.serial.quiet", "play prints a few lines for each event, and none in between"),

    Clause::must("openchess.sensor.debounce", "a sensor's change counts only after three scans in a row"),

    Clause::must("openchess.save.resume", "after a power cut the game resumes with the same side to move, with no menu and no set-up"),
    Clause::must("openchess.save.position", "the resumed game has the same pieces on the same squares"),
    Clause::must("openchess.save.castling", "the resumed game has the same castling rights"),
    Clause::must("openchess.save.en-passant", "the resumed game has the same en-passant right"),
    Clause::must("openchess.save.ai", "a game against the AI rejoins Wi-Fi and resumes at the same difficulty"),
    Clause::should("openchess.save.atomic", "a power cut during a save resumes the game before or after that move"),

    Clause::must("openchess.reset.gesture", "all 32 pieces back on their starting squares end the game and open the menu"),
    Clause::must("openchess.reset.any-piece", "that also holds when the side to move has pieces to bring home"),
    Clause::must("openchess.reset.hold", "the reset comes after the pieces have stood there for about 1.5 s"),
    Clause::must("openchess.reset.not-at-start", "a new game that nobody has touched is not reset"),
    Clause::must("openchess.reset.clears-save", "the reset clears the saved game"),
];
