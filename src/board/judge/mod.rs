//! UNFINISHED: judge.
