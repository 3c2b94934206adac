//! UNFINISHED: practice.
