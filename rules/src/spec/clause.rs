use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Feature, Field, Role};

/// One testable statement of a spec.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Clause {
    /// Stable between releases, such as `wizard.lion.strike`.
    pub id: &'static str,
    pub level: Level,
    /// Reads after "id (must): ", so it starts in lower case and has no full stop.
    pub text: &'static str,
    /// The fields by which a replayed scenario can show it. With none, only a judge can say that it held.
    pub evidence: &'static [Field],
    /// A target that proves no core clause of a spec gets no certificate, and `--lacks` cannot waive one.
    pub is_core: bool,
    /// The rules that this clause refines. It is not checked on a target that was seen to have none of them.
    pub refines: &'static [ClauseId],
    /// It binds only a library that offers this.
    pub feature: Option<Feature>,
    roles: &'static [Role],
}

impl Clause {
    pub const fn must(id: &'static str, text: &'static str) -> Self {
        Self { id, level: Level::Must, text, evidence: &[], is_core: false, refines: &[], feature: None, roles: &[] }
    }

    pub const fn should(id: &'static str, text: &'static str) -> Self {
        Self { level: Level::Should, ..Self::must(id, text) }
    }

    pub const fn shown_by(self, evidence: &'static [Field]) -> Self {
        Self { evidence, ..self }
    }

    pub const fn core(self) -> Self {
        Self { is_core: true, ..self }
    }

    pub const fn refining(self, refines: &'static [ClauseId]) -> Self {
        Self { refines, ..self }
    }

    pub const fn about(self, feature: Feature) -> Self {
        Self { feature: Some(feature), ..self }
    }

    pub const fn only_for(self, roles: &'static [Role]) -> Self {
        Self { roles, ..self }
    }

    /// Whether a target may say with `--lacks` that it does not claim it. Every program must keep running.
    pub fn can_be_waived(&self) -> bool {
        !self.is_core && self.roles != super::role::PROGRAMS
    }

    /// Whether this kind of target must keep the clause, and has a way to show that it does.
    pub fn binds(&self, role: Role) -> bool {
        self.roles.contains(&role)
            && (self.evidence.is_empty() || self.evidence.iter().any(|&field| role.can_show(field)))
    }
}

/// A clause of the catalogue. Code names one by its constant, such as `wizard::LION_STRIKE`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ClauseId(pub(crate) &'static Clause);

impl Deref for ClauseId {
    type Target = Clause;

    fn deref(&self) -> &Clause {
        self.0
    }
}

impl Hash for ClauseId {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl fmt::Display for ClauseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.id)
    }
}

impl fmt::Debug for ClauseId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.id)
    }
}

impl Serialize for ClauseId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.id)
    }
}

/// A stored report may name a clause that this release lacks. It is kept, with no text.
impl<'de> Deserialize<'de> for ClauseId {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let id = String::deserialize(deserializer)?;
        let known = super::clause(&id).or((id == super::SNAPSHOT.id).then_some(super::SNAPSHOT));
        Ok(known.unwrap_or_else(|| Self(Box::leak(Box::new(Clause::must(id.leak(), ""))))))
    }
}

/// Declares a constant for each clause of a spec, and `CLAUSES`, which lists them in order.
macro_rules! catalogue {
    ($(for $roles:ident { $($name:ident = $level:ident($id:literal, $text:literal) $(.$with:ident($($value:expr)?))*;)* })*) => {
        $($(
            pub const $name: $crate::spec::ClauseId = $crate::spec::ClauseId(
                &$crate::spec::Clause::$level($id, $text).only_for($roles)$(.$with($($value)?))*
            );
        )*)*
        pub const CLAUSES: &[$crate::spec::ClauseId] = &[$($($name,)*)*];
    };
}
pub(crate) use catalogue;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    /// The spec states it, and breaking it fails.
    Must,
    /// Advice, or our ruling on an open point. Breaking it warns.
    Should,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Must => "must",
            Self::Should => "should",
        }
    }
}
