//! shakmaty's own perft: a peer for `benches/perft.py`.

use std::error::Error;

use shakmaty::fen::Fen;
use shakmaty::{CastlingMode, Chess};

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [depth, fen] = args.as_slice() else { return Err("usage: shakmaty-perft DEPTH FEN".into()) };
    let position: Chess = fen.parse::<Fen>()?.into_position(CastlingMode::Standard)?;
    println!("{}", shakmaty::perft(&position, depth.parse()?));
    Ok(())
}
