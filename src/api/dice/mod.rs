//! UNFINISHED: api/dice.
