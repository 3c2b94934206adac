//! UNFINISHED: api/stockfish.
