//! cozy-chess's own perft, with the last ply counted in bulk: a peer for `benches/perft.py`.

use std::error::Error;

use cozy_chess::Board;

fn perft(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        if depth == 1 {
            nodes += moves.len() as u64;
            return false;
        }
        for mv in moves {
            let mut next = board.clone();
            next.play_unchecked(mv);
            nodes += perft(&next, depth - 1);
        }
        false
    });
    nodes
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [depth, fen] = args.as_slice() else { return Err("usage: cozy-perft DEPTH FEN".into()) };
    let board = fen.parse::<Board>().map_err(|error| error.to_string())?;
    println!("{}", perft(&board, depth.parse::<std::num::NonZeroU32>()?.get()));
    Ok(())
}
