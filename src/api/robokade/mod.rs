//! UNFINISHED: api/robokade.
