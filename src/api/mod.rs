//! The mock services and their clients, a folder a protocol.

pub mod dice;
pub mod http;
pub mod robokade;
pub mod stockfish;
pub mod wizard;
