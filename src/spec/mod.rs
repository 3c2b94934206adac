//! The clause catalogue: each testable statement of each spec, in our words, under a stable id.

mod chess;
mod clause;
mod dice;
mod dice_api;
mod evidence;
mod openchess;
mod robokade;
mod shogi;
mod shogi_practice;
mod wizard;
mod wizard_api;

use std::collections::HashMap;
use std::sync::LazyLock;

pub use clause::{Clause, Field, Level};

use crate::rules::Game;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Spec {
    Chess,
    Wizard,
    Dice,
    Shogi,
    WizardApi,
    DiceApi,
    Robokade,
    Openchess,
    ShogiPractice,
}

/// In the order of [`Spec`]. A spec's name starts each of its clause ids.
const CATALOGUE: [(Spec, &str, &[Clause]); 9] = [
    (Spec::Chess, "chess", chess::CLAUSES),
    (Spec::Wizard, "wizard", wizard::CLAUSES),
    (Spec::Dice, "dice", dice::CLAUSES),
    (Spec::Shogi, "shogi", shogi::CLAUSES),
    (Spec::WizardApi, "wizard-api", wizard_api::CLAUSES),
    (Spec::DiceApi, "dice-api", dice_api::CLAUSES),
    (Spec::Robokade, "robokade", robokade::CLAUSES),
    (Spec::Openchess, "openchess", openchess::CLAUSES),
    (Spec::ShogiPractice, "shogi-practice", shogi_practice::CLAUSES),
];

impl Spec {
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().map(|entry| entry.0)
    }

    pub fn name(self) -> &'static str {
        CATALOGUE[self as usize].1
    }

    pub fn clauses(self) -> &'static [Clause] {
        CATALOGUE[self as usize].2
    }

    /// The spec of a game's rules.
    pub fn of(game: Game) -> Self {
        match game {
            Game::Chess => Self::Chess,
            Game::Wizard => Self::Wizard,
            Game::Dice => Self::Dice,
            Game::Shogi => Self::Shogi,
        }
    }
}

/// Every clause of every spec, in catalogue order.
pub fn clauses() -> impl Iterator<Item = &'static Clause> {
    Spec::all().flat_map(Spec::clauses)
}

pub fn clause(id: &str) -> Option<&'static Clause> {
    static BY_ID: LazyLock<HashMap<&str, &Clause>> =
        LazyLock::new(|| clauses().map(|clause| (clause.id, clause)).collect());
    BY_ID.get(id).copied()
}

/// What to tell someone who wrote `id`, which is no clause.
pub fn suggest_clause(id: &str) -> String {
    match crate::input::nearest(id, clauses().map(|clause| clause.id)) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => "`touchmove clauses` lists them".into(),
    }
}

#[cfg(test)]
mod tests {
    use clap::ValueEnum;

    use super::*;

    #[test]
    fn each_spec_has_its_own_clauses() {
        for spec in Spec::value_variants() {
            let prefix = format!("{}.", spec.to_possible_value().unwrap().get_name());
            assert_eq!(
                spec.clauses().iter().find(|clause| !clause.id.starts_with(&prefix)).map(|clause| clause.id),
                None
            );
        }
    }
}
