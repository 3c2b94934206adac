mod blame;
mod invariants;
mod oracles;
mod text;

use crate::rules::{Game, Move, Rules, Setup, open};

fn sorted(moves: Vec<Move>) -> Vec<String> {
    let mut moves: Vec<String> = moves.iter().map(Move::to_string).collect();
    moves.sort();
    moves
}

fn at(game: Game, fen: &str) -> Box<dyn Rules> {
    open(&Setup::at(game, fen)).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

/// Plays a line from the initial position.
fn after(game: Game, line: &str) -> Box<dyn Rules> {
    let mut rules = at(game, game.initial_fen());
    for text in line.split_whitespace() {
        let mv = rules.read_move(text).unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
        rules.play(mv).unwrap_or_else(|refusal| panic!("{text}: {refusal}"));
    }
    rules
}
