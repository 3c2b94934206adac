//! Judges a library's hashes of the positions in one game.

use std::collections::HashMap;

use crate::finding::{Divergence, Evidence};
use crate::rules::{Game, Rules};
use crate::spec::{ClauseId, Field, chess, shogi};

#[derive(Debug, Default)]
pub struct Keys {
    /// By the position as it is written, since libraries differ on an en-passant square with no capture.
    key_of: HashMap<String, String>,
    /// The first position with each key, as the rules of repetition see it.
    position_of: HashMap<String, String>,
}

/// The clauses that equal positions have equal keys, and that others do not.
fn clauses(game: Game) -> Option<[ClauseId; 2]> {
    match game {
        Game::Chess => Some([chess::KEY_EQUAL, chess::KEY_DISTINCT]),
        Game::Shogi => Some([shogi::KEY_EQUAL, shogi::KEY_DISTINCT]),
        Game::Wizard | Game::Dice => None,
    }
}

fn without_counters(game: Game, rules: &dyn Rules) -> String {
    rules.fen().split(' ').take(if game == Game::Shogi { 3 } else { 4 }).collect::<Vec<_>>().join(" ")
}

/// A position of chess or shogi as the rules of repetition see it.
pub fn position_for_key(game: Game, rules: &dyn Rules) -> String {
    let written = without_counters(game, rules);
    let takes_en_passant = |mv| rules.special_move(mv).is_some_and(|it| it.clause == chess::EN_PASSANT_CAPTURE);
    match written.rsplit_once(' ') {
        Some((rest, square))
            if game != Game::Shogi && square != "-" && !rules.legal().into_iter().any(takes_en_passant) =>
        {
            format!("{rest} -")
        }
        _ => written,
    }
}

impl Keys {
    /// Takes in the key of a position that the target has right.
    pub fn observe(&mut self, game: Game, rules: &dyn Rules, key: &str, evidence: &mut Evidence) -> Option<Divergence> {
        let [equal, distinct] = clauses(game)?;
        let (written, position) = (without_counters(game, rules), position_for_key(game, rules));
        evidence.compared(Field::Key);
        match self.key_of.insert(written, key.into()) {
            Some(earlier) if earlier == key => evidence.held(equal),
            Some(earlier) => {
                let message = format!("the key is {key}, but this position had the key {earlier} before");
                return Some(Divergence::new(equal, Field::Key, message).kind("two keys").values(earlier, key));
            }
            None => {}
        }
        let first = self.position_of.entry(key.into()).or_insert_with(|| position.clone());
        if *first != position {
            let message = format!("the key {key} is also that of {first}");
            return Some(Divergence::new(distinct, Field::Key, message).kind("shared key").values("another key", key));
        }
        // Any hash tells boards apart. The clause is about positions with the same board.
        let board = format!("{} ", position.split(' ').next()?);
        if !evidence.held.contains(&distinct)
            && self.position_of.values().any(|it| it.starts_with(&board) && *it != position)
        {
            evidence.held(distinct);
        }
        None
    }

    /// Compares the key that moves have led to with those of the same position, `loaded` twice.
    pub fn compare_with_loaded(
        game: Game,
        played: &str,
        loaded: [&str; 2],
        evidence: &mut Evidence,
    ) -> Option<Divergence> {
        // A library may draw new random numbers for each game.
        let [equal, _] = clauses(game).filter(|_| loaded[0] == loaded[1])?;
        if played == loaded[0] {
            evidence.held(equal);
            return None;
        }
        let message = format!("the key is {played}, but {} when this position is loaded", loaded[0]);
        Some(Divergence::new(equal, Field::Key, message).kind("two keys").values(loaded[0], played))
    }
}
