//! UNFINISHED: sketch.
