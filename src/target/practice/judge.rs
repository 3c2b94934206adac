//! What holds after every operation, and what the judge remembers to compare one game with another.

use std::collections::{BTreeSet, HashMap};

use super::sitting::{Sitting, Squared, breach};
use super::view::View;
use crate::finding::Evidence;
use crate::rules::{Move, Side};
use crate::spec::{ClauseId, Field, shogi_practice};

/// A fair coin falls the same way this often once in eight million tries.
const SEEDS_FOR_BOTH_SIDES: usize = 24;

/// One answer of the app's, and where the verdicts on it go.
pub struct JobResults<'a> {
    pub view: &'a View,
    pub evidence: &'a mut Evidence,
}

impl JobResults<'_> {
    /// Judges a promise whose breach leaves the game fit to go on with.
    pub fn settle(
        &mut self,
        clause: ClauseId,
        holds: bool,
        what: &str,
        expected: impl ToString,
        actual: impl ToString,
    ) {
        if holds {
            self.evidence.held(clause);
        } else {
            self.evidence.breach(*breach(clause, what, expected, actual));
        }
    }

    pub fn equal<T: PartialEq + ToString>(&mut self, clause: ClauseId, what: &str, expected: T, shown: Option<T>) {
        match shown {
            Some(shown) => self.settle(clause, expected == shown, what, expected, shown),
            None => self.unshown(clause, what),
        }
    }

    /// The app left out what `clause` needs here, so the clause cannot pass on other answers either.
    pub fn unshown(&mut self, clause: ClauseId, what: &str) {
        self.evidence.avoided(clause, format!("the app does not show {what}"));
    }

    /// Checks that the app shows `sitting`, as `clause` promises.
    pub fn shows(&mut self, sitting: &Sitting, clause: ClauseId) -> Squared<()> {
        sitting.check(self.view, clause).inspect(|()| self.evidence.held(clause))
    }

    pub fn assisted(&mut self, clause: ClauseId, expected: bool) {
        self.equal(clause, "the Assisted mark", expected, self.view.assisted);
    }

    /// A seed that the app made up must be in its URL.
    pub fn created_seed(&mut self) {
        let clause = shogi_practice::SEED_URL;
        let Some((url, seed)) = self.view.url.as_ref().zip(self.view.seed.as_ref()) else {
            return self.unshown(clause, "its URL and seed");
        };
        let has_seed = percent_encoding::percent_decode_str(url).decode_utf8_lossy().contains(seed);
        self.settle(clause, has_seed, "the URL", format!("one with the seed {seed}"), url);
    }

    pub fn standing(&mut self, sitting: &mut Sitting) {
        self.evidence.compared(Field::Session);
        self.evidence.held(shogi_practice::PROCESS_ANSWERS);
        self.equal(shogi_practice::SIDE_ORIENTATION, "the side that is nearest", sitting.side, self.view.orientation);
        if sitting.side == Side::White && self.view.game.fen.is_some() && !sitting.moves.is_empty() {
            self.evidence.held(shogi_practice::SIDE_COORDINATES);
        }
        if sitting.marked {
            self.assisted(shogi_practice::ASSISTED_STAYS, true);
        } else if !sitting.aided {
            self.assisted(shogi_practice::ASSISTED_UNAIDED, false);
        }
        sitting.marked = sitting.aided && self.view.assisted == Some(true);
        if let Some(shown) =
            self.view.game.legal.as_ref().filter(|_| !sitting.is_over() && self.view.game.outcome.flatten().is_none())
        {
            self.legal_moves(&sitting.game.rules().legal(), shown);
        }
    }

    fn legal_moves(&mut self, legal: &[Move], shown: &[String]) {
        let legal: BTreeSet<&str> = legal.iter().map(Move::as_str).collect();
        let shown: BTreeSet<&str> = shown.iter().map(String::as_str).collect();
        let differing = legal.symmetric_difference(&shown).next().copied().unwrap_or_default();
        let said = |moves: &BTreeSet<&str>| {
            format!("{differing} {}", if moves.contains(differing) { "offered" } else { "not offered" })
        };
        self.settle(shogi_practice::LEVEL_RULES, legal == shown, "the player's moves", said(&legal), said(&shown));
    }
}

/// What a seed has given so far in this scenario, in any browser.
#[derive(Default)]
pub struct Memory {
    sides: HashMap<String, Side>,
    /// By the game's seed, level and start, and the moves before the reply.
    replies: HashMap<(String, Vec<Move>), Move>,
}

impl Memory {
    pub fn random_side(&mut self, seed: &str, side: Side, verdicts: &mut JobResults<'_>) {
        let clause = shogi_practice::SIDE_SEEDED;
        if let Some(earlier) = self.sides.insert(seed.into(), side) {
            verdicts.equal(clause, &format!("the side that seed {seed} gives"), earlier, Some(side));
        } else if self.sides.len() == SEEDS_FOR_BOTH_SIDES {
            let both = self.sides.values().any(|&other| other != side);
            verdicts.settle(
                clause,
                both,
                &format!("the sides of {SEEDS_FOR_BOTH_SIDES} seeds"),
                "both",
                format!("always {side}"),
            );
        }
    }

    /// Follows the app to the player's turn, and compares the computer's move with any earlier one there.
    pub fn follow(&mut self, sitting: &mut Sitting, clause: ClauseId, verdicts: &mut JobResults<'_>) -> Squared<()> {
        let (before, line) = (sitting.moves.clone(), sitting.line());
        let Some(reply) = sitting.follow(verdicts.view, clause)? else { return Ok(()) };
        verdicts.evidence.held(shogi_practice::AI_REPLY);
        verdicts.evidence.held(shogi_practice::AI_LEGAL);
        let Some(seed) = &sitting.seed else { return Ok(()) };
        let game = format!("{seed} {:?} {}", sitting.level, sitting.start.rules().fen());
        if let Some(earlier) = self.replies.insert((game, before), reply) {
            let what = format!("the reply that seed {seed} gave before, after {line}");
            verdicts.equal(shogi_practice::SEED_REPRODUCIBLE, &what, earlier, Some(reply));
        }
        Ok(())
    }
}
