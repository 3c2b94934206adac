//! UNFINISHED: hand.
