//! The fields by which a replayed scenario can show a clause.

use super::Field;

pub const MOVES: &[Field] = &[Field::Legal, Field::Move, Field::Perft];
pub const REFUSAL: &[Field] = &[Field::Move];
pub const POSITION: &[Field] = &[Field::Fen, Field::Legal];
pub const FEN: &[Field] = &[Field::Fen];
pub const CHARGE: &[Field] = &[Field::Charge];
pub const CHECK: &[Field] = &[Field::Check, Field::Legal];
pub const OUTCOME: &[Field] = &[Field::Outcome];
pub const CLAIMS: &[Field] = &[Field::Claims];
pub const CLOCKS: &[Field] = &[Field::Clocks];
pub const HISTORY: &[Field] = &[Field::History];
pub const WIRE: &[Field] = &[Field::Wire];
