//! What every game's rules offer, so that replay, the adapter, generation and shrinking are each
//! written once.

use std::fmt::Debug;

use super::{Charge, Claim, Diagram, Move, Outcome, Reason, Refusal, Roll, Setup, Side};
use crate::spec::ClauseId;

/// A matter that every game has a clause for, under an id of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// A written position is loaded as it stands.
    Setup,
    /// Moves are written in the game's wire notation.
    Notation,
    /// The sides take turns to move.
    Turn,
    /// A refused move changes nothing.
    Unchanged,
    /// Nothing is played once the game is over.
    GameOver,
    /// The mover's clock runs, and only that one.
    Clock,
    /// The game ends for this reason. For a reason that the game lacks: nothing else ends it.
    End(Reason),
}

/// A part of a written position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FenPart {
    /// The text is no position at all.
    Syntax,
    Board,
    Hands,
    Turn,
    Dice,
    Castling,
    EnPassant,
    Halfmove,
    Fullmove,
}

/// A move that does more than take a piece from one square to another.
#[derive(Debug, Clone, Copy)]
pub struct SpecialMove {
    /// The clause that says what it does.
    pub clause: ClauseId,
    /// Which of a few forms it takes, such as the wing of a castling.
    pub variant: Option<&'static str>,
}

/// A game in progress: a valid position, and as much history as its rules need.
///
/// Moves are listed and played even after a draw by rule, since records and libraries play on.
pub trait Rules: dyn_clone::DynClone + Debug + Send + Sync {
    fn turn(&self) -> Side;

    /// The move number as the game's records count it.
    fn move_number(&self) -> u32;

    /// FEN, DFEN or SFEN, with the en-passant square after every double step.
    fn fen(&self) -> String;

    /// The parts in which `fen` says another position, each with the clause that best explains it.
    /// Any convention that the spec leaves open is accepted, with or without counters. `last` is the
    /// game before the move that led here, and that move.
    fn fen_differences(&self, fen: &str, last: Option<(&dyn Rules, Move)>) -> Vec<(FenPart, Refusal)>;

    /// The first of [`Self::fen_differences`].
    fn check_fen(&self, fen: &str, last: Option<(&dyn Rules, Move)>) -> Result<(), Refusal> {
        self.fen_differences(fen, last).into_iter().next().map_or(Ok(()), |(_, refusal)| Err(refusal))
    }

    fn charge(&self) -> Option<Charge> {
        None
    }

    /// Like [`Self::check_fen`], for the charge.
    fn check_charge(&self, _charge: Charge, _last: Option<(&dyn Rules, Move)>) -> Result<(), Refusal> {
        Ok(())
    }

    /// Every legal move, in a stable order. Empty for a forced pass and before a roll.
    fn legal(&self) -> Vec<Move>;

    fn in_check(&self) -> bool;

    /// The clause that best explains why the side to move is, or is not, in check.
    fn check_clause(&self) -> ClauseId;

    /// How the rules alone, without clocks or claims, have ended the game at this position.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether neither side has the material to mate, whatever else has ended the game.
    fn lacks_material(&self) -> bool {
        false
    }

    /// The draws that the side to move may claim without moving.
    fn claims(&self) -> Vec<Claim> {
        Vec::new()
    }

    /// Reads one move as people write it (`e2e4`, `E2-E4`, `Nf3+`, `0-0`, `P*5e`, `pass`). Wire
    /// notation reads whether or not it is legal, and so does other notation if it points at a
    /// single piece. A refusal under [`Topic::Notation`] means that it is no move at all, or two.
    fn read_move(&self, text: &str) -> Result<Move, Refusal>;

    /// Plays a move, or changes nothing and names the clause that forbids it.
    fn play(&mut self, mv: Move) -> Result<(), Refusal>;

    /// A legal move as the game's records write it: SAN, the wizard history, or the wire notation.
    fn notation(&self, mv: Move) -> String;

    /// The clauses that a legal move rests on, the most particular first. Never empty.
    fn clauses_of(&self, mv: Move) -> Vec<ClauseId>;

    /// Illegal moves that a faulty implementation might allow here, each breaking just one rule
    /// where that can be done.
    fn near_misses(&self) -> Vec<Move>;

    /// `None` for an ordinary move, and for an illegal one.
    fn special_move(&self, _mv: Move) -> Option<SpecialMove> {
        None
    }

    /// The clause on `topic` that this position puts to the test, which may refine the plain one.
    fn clause(&self, topic: Topic) -> ClauseId;

    /// The clause on `topic` in a position with nothing unusual about it.
    fn plain_clause(&self, topic: Topic) -> ClauseId;

    /// The number of move sequences of exactly `depth` plies.
    fn perft(&self, depth: u32) -> u64;

    /// This position without its history.
    fn setup(&self) -> Setup;

    /// Set-ups one step simpler than this position, such as one piece fewer. Some may be invalid.
    fn simpler(&self) -> Vec<Setup>;

    /// Whether the side to move has yet to roll.
    fn awaits_roll(&self) -> bool {
        false
    }

    fn roll(&mut self, _roll: &Roll) -> Result<(), Refusal> {
        Err(Refusal::new(self.clause(Topic::Notation), "this game has no dice"))
    }

    /// How the game ends when the side to move runs out of time.
    fn flag_fall(&self) -> Outcome {
        Outcome::win(!self.turn(), Reason::Timeout)
    }

    fn diagram(&self) -> Diagram {
        Diagram::of_fen(&self.fen()).unwrap_or_default()
    }
}

dyn_clone::clone_trait_object!(Rules);

impl dyn Rules + '_ {
    /// The game after a move.
    pub fn after(&self, mv: Move) -> Result<Box<Self>, Refusal> {
        let mut next = dyn_clone::clone_box(self);
        next.play(mv)?;
        Ok(next)
    }
}
