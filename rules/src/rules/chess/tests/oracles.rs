//! Agreement with the public oracles.

use std::path::Path;

use clap::ValueEnum;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use super::{at, sorted};
use crate::rules::{Charge, DiceRevision, Game, Move, Setup, open};

/// The cases of one oracle file; none if the files are not beside the repository.
fn oracle<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/oracles").join(name);
    let Ok(text) = std::fs::read_to_string(&path) else {
        eprintln!("skipped: {} is absent", path.display());
        return Vec::new();
    };
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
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

#[test]
fn dice_turns_agree_with_the_oracles() {
    #[derive(Deserialize)]
    struct Case {
        dfen: String,
        turns: u64,
        sha256: String,
    }
    let both = oracle::<Case>("dice-turns.jsonl").into_iter().map(|case| (case, DiceRevision::value_variants()));
    let revised =
        oracle::<Case>("dice-turns-revised.jsonl").into_iter().map(|case| (case, &[DiceRevision::Revised][..]));
    for (case, revisions) in both.chain(revised) {
        for &revision in revisions {
            let game = open(&Setup { revision, ..Setup::at(Game::Dice, &case.dfen) }).unwrap();
            let turns = sorted(game.legal());
            assert_eq!(turns.len() as u64, case.turns, "{} {revision:?}", case.dfen);
            assert_eq!(hex::encode(Sha256::digest(turns.join("\n"))), case.sha256, "{}", case.dfen);
            assert_eq!(game.fen(), case.dfen);
        }
    }
}

#[test]
fn dice_positions_agree_with_the_oracle() {
    #[derive(Deserialize)]
    struct Case {
        dfen: String,
        turn: Vec<String>,
        after: String,
    }
    for case in oracle::<Case>("dice-after.jsonl") {
        let after = at(Game::Dice, &case.dfen).after(Move::new(&case.turn.join(" ")).unwrap()).unwrap();
        assert_eq!(after.fen(), case.after);
        assert_eq!(at(Game::Dice, &case.after).outcome(), after.outcome());
    }
}
