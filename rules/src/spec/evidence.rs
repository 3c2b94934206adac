//! The fields by which a replayed scenario can show a clause.

use super::Field;

pub const MOVES: &[Field] = &[Field::Legal, Field::Move, Field::Perft];
/// For a right that FEN writes out, such as castling.
pub const MOVES_OR_FEN: &[Field] = &[Field::Legal, Field::Move, Field::Perft, Field::Fen];
pub const REFUSAL: &[Field] = &[Field::Move];
pub const POSITION: &[Field] = &[Field::Fen, Field::Legal];
pub const FEN: &[Field] = &[Field::Fen];
pub const COUNTERS: &[Field] = &[Field::Counters];
pub const CHARGE: &[Field] = &[Field::Charge];
pub const CHECK: &[Field] = &[Field::Check, Field::Legal];
pub const OUTCOME: &[Field] = &[Field::Outcome];
pub const CLAIMS: &[Field] = &[Field::Claims];
pub const CLOCKS: &[Field] = &[Field::Clocks];
pub const HISTORY: &[Field] = &[Field::History];
pub const WIRE: &[Field] = &[Field::Wire];
