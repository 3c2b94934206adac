//! UNFINISHED: game records, read into scenarios.
