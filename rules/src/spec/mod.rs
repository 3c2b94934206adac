//! The clause catalogue: each testable statement of each spec, in our words, under a stable id.

pub mod chess;
mod clause;
pub mod dice;
pub mod dice_api;
mod evidence;
mod feature;
mod field;
pub mod lichess_api;
pub mod openchess;
mod prefix;
pub mod robokade;
mod role;
pub mod shogi;
pub mod shogi_practice;
pub mod wizard;
pub mod wizard_api;

use std::collections::HashMap;
use std::sync::LazyLock;

use clause::catalogue;
pub use clause::{Clause, ClauseId, Level};
pub use feature::{Feature, RecordFormat};
pub use field::{Field, Fields};
pub use prefix::{requirement, waiver};
pub use role::Role;

/// Stands for a clause where a target differs from a recorded snapshot. It belongs to no spec.
pub const SNAPSHOT: ClauseId = ClauseId(&Clause::must("snapshot", ""));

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
    LichessApi,
}

/// In the order of [`Spec`]. A spec's name starts each of its clause ids.
const CATALOGUE: [(Spec, &str, &[ClauseId]); 10] = [
    (Spec::Chess, "chess", chess::CLAUSES),
    (Spec::Wizard, "wizard", wizard::CLAUSES),
    (Spec::Dice, "dice", dice::CLAUSES),
    (Spec::Shogi, "shogi", shogi::CLAUSES),
    (Spec::WizardApi, "wizard-api", wizard_api::CLAUSES),
    (Spec::DiceApi, "dice-api", dice_api::CLAUSES),
    (Spec::Robokade, "robokade", robokade::CLAUSES),
    (Spec::Openchess, "openchess", openchess::CLAUSES),
    (Spec::ShogiPractice, "shogi-practice", shogi_practice::CLAUSES),
    (Spec::LichessApi, "lichess-api", lichess_api::CLAUSES),
];

impl Spec {
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().map(|entry| entry.0)
    }

    /// The specs that have a client and a server.
    pub fn protocols() -> impl Iterator<Item = Self> {
        static PROTOCOLS: LazyLock<Vec<Spec>> = LazyLock::new(|| {
            Spec::all().filter(|spec| spec.clauses().iter().any(|clause| clause.binds(Role::Client))).collect()
        });
        PROTOCOLS.iter().copied()
    }

    pub fn name(self) -> &'static str {
        CATALOGUE[self as usize].1
    }

    pub fn clauses(self) -> &'static [ClauseId] {
        CATALOGUE[self as usize].2
    }

    pub fn has(self, clause: ClauseId) -> bool {
        self.clauses().contains(&clause)
    }

    /// The clauses about `feature`, the plainest first. None if this spec lacks it.
    pub fn clauses_of(self, feature: Feature) -> impl Iterator<Item = ClauseId> {
        self.clauses().iter().copied().filter(move |clause| clause.feature == Some(feature))
    }
}

/// Every clause of every spec, in catalogue order.
pub fn clauses() -> impl Iterator<Item = ClauseId> {
    Spec::all().flat_map(Spec::clauses).copied()
}

pub fn clause(id: &str) -> Option<ClauseId> {
    static BY_ID: LazyLock<HashMap<&str, ClauseId>> =
        LazyLock::new(|| clauses().map(|clause| (clause.id, clause)).collect());
    BY_ID.get(id).copied()
}

/// What to tell someone who wrote `id`, which is no clause.
pub fn suggest_clause(id: &str) -> String {
    match crate::text::nearest(id, clauses().map(|clause| clause.id)) {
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
