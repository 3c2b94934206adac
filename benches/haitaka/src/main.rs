//! `haitaka-perft DEPTH SFEN`: haitaka's own board and generator, with the last ply counted in bulk.

use haitaka::Board;

fn count(board: &Board, depth: u32) -> u64 {
    let mut nodes = 0;
    board.generate_moves(|moves| {
        nodes += match depth {
            1 => moves.into_iter().len() as u64,
            _ => moves.into_iter().map(|play| count(&after(board, play), depth - 1)).sum(),
        };
        false
    });
    nodes
}

fn after(board: &Board, play: haitaka::Move) -> Board {
    let mut next = board.clone();
    next.play_unchecked(play);
    next
}

fn main() {
    let [_, depth, sfen] = &std::env::args().collect::<Vec<_>>()[..] else { panic!("usage: DEPTH SFEN") };
    println!("{}", count(&Board::from_sfen(sfen).expect("an SFEN"), depth.parse().expect("a depth")));
}
