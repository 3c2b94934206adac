//! UNFINISHED: clauses.

use super::Clause;

pub const CLAUSES: &[Clause] = &[];
