//! The public oracles, and invariants over generated games.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::rules::{Charge, Game, Move, Rules, Setup, open};

/// The cases of one oracle file; none if the files are not beside the repository.
pub fn oracle<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/oracles").join(name);
    let Ok(text) = std::fs::read_to_string(&path) else {
        eprintln!("skipped: {} is absent", path.display());
        return Vec::new();
    };
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

pub fn sorted(moves: Vec<Move>) -> Vec<String> {
    let mut moves: Vec<String> = moves.iter().map(Move::to_string).collect();
    moves.sort();
    moves
}

pub fn at(game: Game, fen: &str) -> Box<dyn Rules> {
    open(&Setup::at(game, fen)).unwrap_or_else(|error| panic!("{fen}: {error}"))
}

#[test]
fn chess_perft_agrees_with_the_oracle() {
    #[derive(Deserialize)]
    struct Case {
        fen: String,
        depth: u32,
        nodes: u64,
    }
    for case in oracle::<Case>("chess-perft.jsonl") {
        assert_eq!(at(Game::Chess, &case.fen).perft(case.depth), case.nodes, "{}", case.fen);
    }
}

#[test]
fn wizard_chess_agrees_with_the_oracle() {
    #[derive(Deserialize)]
    struct Case {
        fen: String,
        charge: Charge,
        legal: Vec<String>,
        perft2: u64,
        r#move: String,
        after_fen: String,
        after_charge: Charge,
    }
    for case in oracle::<Case>("wizard.jsonl") {
        let setup = Setup { charge: Some(case.charge), ..Setup::at(Game::Wizard, &case.fen) };
        let mut game = open(&setup).unwrap_or_else(|error| panic!("{}: {error}", case.fen));
        assert_eq!((sorted(game.legal()), game.perft(2)), (case.legal, case.perft2), "{}", case.fen);
        game.play(Move::new(&case.r#move).unwrap()).unwrap();
        assert_eq!((game.fen(), game.charge()), (case.after_fen, Some(case.after_charge)));
    }
}
