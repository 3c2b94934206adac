//! Dice Chess, in its revised rules.

use super::evidence::{CLOCKS, COUNTERS, FEN, MOVES, MOVES_OR_FEN, OUTCOME, POSITION, REFUSAL};
use super::role::{PROGRAMS, REFEREES, RULES};

super::catalogue! {
    for RULES {
        PROCESS_ANSWERS = must("dice.process.answers", "every request gets one well-formed answer in time: the program neither crashes nor hangs").only_for(PROGRAMS);
        SETUP_DFEN = must("dice.setup.dfen", "a position is a FEN whose seventh field holds the dice, sorted and in the mover's case").shown_by(POSITION);
        NOTATION_UCI = must("dice.notation.uci", "a turn is a path of lower-case UCI micro-moves, and each order of them is a turn of its own").shown_by(MOVES);
        NOTATION_SUFFIX = should("dice.notation.suffix", "a micro-move that is no promotion is refused if it names a piece").shown_by(REFUSAL);
        MOVE_UNCHANGED = must("dice.move.unchanged", "a refused turn changes nothing, even if it starts well").shown_by(REFUSAL);
        MOVE_PIECE = must("dice.move.piece", "a micro-move is an ordinary move or capture of one piece").shown_by(MOVES).core();
        TURN_ALTERNATE = must("dice.turn.alternate", "White rolls first, then the sides take turns, each moving its own pieces").shown_by(MOVES).core();
        TURN_DIE = must("dice.turn.die", "each micro-move spends one die that shows the piece moved").shown_by(MOVES);
        TURN_ANY_ORDER = must("dice.turn.any-order", "the dice may be spent in any order").shown_by(MOVES);
        TURN_SAME_PIECE = must("dice.turn.same-piece", "one piece may move several times in a turn").shown_by(MOVES);
        TURN_LONGEST = must("dice.turn.longest", "a turn spends as many dice as any turn could, counting a die that only another move frees").shown_by(MOVES);
        TURN_SHORT = must("dice.turn.short", "when no turn can spend every die, the longest that exist are legal").shown_by(MOVES);
        TURN_PASS = must("dice.turn.pass", "a side passes when no die can be played, and only then").shown_by(MOVES);
        KING_NO_CHECK = must("dice.king.no-check", "there is no check, pin, mate or stalemate: a king may stay in or walk into attack").shown_by(MOVES);
        KING_CAPTURE = must("dice.king.capture", "taking the king wins at once").shown_by(OUTCOME);
        KING_ENDS_TURN = must("dice.king.ends-turn", "a turn that takes the king is legal however short, and nothing follows it").shown_by(MOVES);
        KING_OPTIONAL = must("dice.king.optional", "a side that could take the king need not").shown_by(MOVES);
        KING_PAWN_CAPTURE = must("dice.king.pawn-capture", "a pawn that takes the king on the last rank does not promote").shown_by(MOVES);
        KING_FINAL_POSITION = must("dice.king.final-position", "taking the king ends its castling rights, and leaves the side to move and the move number as they were").shown_by(FEN);
        KING_LONGEST = must("dice.king.longest", "a sequence that takes the king counts toward the longest turn (revised rules)").shown_by(MOVES);
        CASTLING_MOVE = must("dice.castling.move", "castling is one micro-move, with king and rook at home and nothing between them").shown_by(MOVES);
        CASTLING_DICE = must("dice.castling.dice", "castling spends a king die and a rook die, and the third may come before or after").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CASTLING_ATTACKED = must("dice.castling.attacked", "attacks never prevent castling").shown_by(MOVES).refining(&[CASTLING_MOVE]);
        CASTLING_RIGHTS = must("dice.castling.rights", "a king's move ends both castling rights, and a rook that leaves or is taken on its corner ends that one").shown_by(MOVES_OR_FEN).refining(&[CASTLING_MOVE]);
        PROMOTION_CHOICE = must("dice.promotion.choice", "a pawn that reaches the last rank spends its die, and names a queen, rook, bishop or knight").shown_by(MOVES);
        PROMOTION_MOVES_ON = must("dice.promotion.moves-on", "a promoted piece may move in the same turn on its own die, which can force an underpromotion").shown_by(MOVES).refining(&[PROMOTION_CHOICE]);
        EN_PASSANT_TARGETS = must("dice.en-passant.targets", "each double step adds a target to the DFEN, until it is used, or its pawn moves on or is taken").shown_by(FEN);
        EN_PASSANT_CAPTURE = must("dice.en-passant.capture", "each target may be taken on any micro-move of the next turn, for a pawn die").shown_by(MOVES);
        EN_PASSANT_EXPIRY = must("dice.en-passant.expiry", "targets end with the opponent's next turn, even a pass").shown_by(MOVES).refining(&[EN_PASSANT_CAPTURE]);
        EN_PASSANT_UNMOVED = must("dice.en-passant.unmoved", "only a pawn that has not moved in this turn captures en passant (revised rules)").shown_by(MOVES).refining(&[EN_PASSANT_CAPTURE]);
        EN_PASSANT_OCCUPIED = must("dice.en-passant.occupied", "a target outlasts a piece that lands on it, and is taken en passant only while empty (revised rules)").shown_by(MOVES_OR_FEN).refining(&[EN_PASSANT_CAPTURE]);
        COUNTER_HALFMOVE = must("dice.counter.halfmove", "the halfmove clock counts micro-moves since a pawn move or capture, up to 127, and ignores a pass").shown_by(COUNTERS);
        COUNTER_FULLMOVE = must("dice.counter.fullmove", "the move number rises when Black's turn ends, even by a pass").shown_by(COUNTERS);
        END_HALFMOVES = must("dice.end.halfmoves", "the game is drawn when a turn ends with the halfmove clock at 100 or more").shown_by(OUTCOME);
        END_ROLLED = should("dice.end.rolled", "a position given with dice to play and the halfmove clock at 100 is drawn already").shown_by(OUTCOME);
        END_TURNS = should("dice.end.turns", "the game is drawn after 5,000 turns, which a position shows as move 2,501").shown_by(OUTCOME);
        END_RESIGNATION = must("dice.end.resignation", "a player who resigns loses, whatever the material").shown_by(OUTCOME).only_for(REFEREES);
        END_AGREEMENT = should("dice.end.agreement", "a draw offer that the opponent accepts ends the game").shown_by(OUTCOME).only_for(REFEREES);
        END_TIMEOUT = must("dice.end.timeout", "a player whose time runs out loses, whatever the material").shown_by(OUTCOME).only_for(REFEREES);
        END_FINAL = must("dice.end.final", "once a player has won, no turn is accepted").shown_by(REFUSAL);
        END_ONLY = must("dice.end.only", "nothing else ends a game: there is no draw by repetition or for lack of material").shown_by(OUTCOME);
        CLOCK_RUN = must("dice.clock.run", "the mover's clock runs from the roll until the turn is played; sudden death gives nothing back").shown_by(CLOCKS);
        CLOCK_FISCHER = must("dice.clock.fischer", "an increment is added after a played turn, and not after a pass").shown_by(CLOCKS);
        CLOCK_PER_MOVE = must("dice.clock.per-move", "a budget for each move is fresh every turn, with nothing carried over").shown_by(CLOCKS);
        CLOCK_UNLIMITED = must("dice.clock.unlimited", "with no clock, a turn that lasts 120 seconds loses").shown_by(OUTCOME).only_for(REFEREES);
    }
}

/// The clauses that do not bind an implementation of the earlier rules.
pub const REVISED_ONLY: [super::ClauseId; 3] = [KING_LONGEST, EN_PASSANT_UNMOVED, EN_PASSANT_OCCUPIED];
