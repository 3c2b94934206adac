//! Which of the clauses that a scenario covers its replay has proved.
//!
//! A clause is proved in one of two ways. The reference may see its situation arise, such as a
//! castling or a checkmate, at an act where the target showed a field that is evidence for it. Or the
//! scenario states the situation with `expect` and `reject` steps, and the target was asked about
//! every one of them.

use std::collections::BTreeSet;

use super::{Act, Cue, Observation, Options};
use crate::finding::{Aspect, Evidence, Gap};
use crate::rules::{Referee, Rules, Topic};
use crate::scenario::{Action, Expected, Scenario};
use crate::spec::{ClauseId, Field, Fields};

struct Progress {
    clause: ClauseId,
    /// The reference saw its situation arise, and the target handled it.
    arose: bool,
    /// How many statements of the scenario bear on it, and how many of those the target has confirmed.
    stated: usize,
    confirmed: usize,
    /// The field of a statement that the target did not confirm.
    unconfirmed: Option<Field>,
}

pub(super) struct Proofs<'a> {
    scenario: &'a Scenario,
    clauses: Vec<Progress>,
    /// The fields that the target has shown rightly in the current position.
    shown: Fields,
    has_refused: bool,
    /// How many moves were offered, and how many of those the target was seen to play.
    offered: usize,
    played: usize,
    /// What the target has left out at some act.
    left_out: BTreeSet<Aspect>,
}

impl<'a> Proofs<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let statements = |clause: ClauseId, action: &Action| match action {
            Action::Expect(all) => all.iter().filter(|it| field_for(clause, &it.what).is_some()).count(),
            Action::Reject { moves, .. } if clause.evidence.contains(&Field::Move) => moves.len(),
            _ => 0,
        };
        let progress = |&clause: &ClauseId| {
            let stated = scenario.steps.iter().map(|step| statements(clause, &step.action)).sum();
            Progress { clause, arose: false, stated, confirmed: 0, unconfirmed: None }
        };
        let clauses = scenario.covers.iter().filter(|clause| !clause.evidence.is_empty()).map(progress).collect();
        Self {
            scenario,
            clauses,
            shown: Fields::default(),
            has_refused: false,
            offered: 0,
            played: 0,
            left_out: BTreeSet::new(),
        }
    }

    /// Whether the target has shown `field` rightly in the current position.
    pub fn shows(&self, field: Field) -> bool {
        self.shown.has(field)
    }

    /// Whether moves were offered, and the target showed nothing after any of them.
    pub fn saw_no_move(&self) -> bool {
        self.offered > 0 && self.played == 0
    }

    /// Takes in an act, after which the target showed the fields `agreed` rightly.
    pub fn observe(&mut self, cue: Cue<'_>, agreed: Fields) {
        let (before, after) = (cue.before, cue.after);
        let is_new_position = matches!(cue.act, Act::Start | Act::Play(_) | Act::Roll(_))
            || (before.ply(), before.outcome()) != (after.ply(), after.outcome());
        if before.clocks() != after.clocks() {
            self.shown.remove(Field::Clocks);
        }
        self.shown = if is_new_position { agreed } else { self.shown.union(agreed) };
        if let Act::Play(_) = cue.act {
            self.offered += 1;
            self.played += usize::from(agreed != Fields::default());
        }
        let shown_after_refusal = self.has_refused && agreed.has_any(&[Field::Fen, Field::Legal, Field::Charge]);
        self.has_refused |= matches!(cue.act, Act::Reject(..)) && agreed.has(Field::Move);

        for progress in self.clauses.iter_mut().filter(|progress| !progress.arose) {
            let clause = progress.clause;
            if clause == after.rules().clause(Topic::Unchanged) {
                progress.arose = shown_after_refusal;
            } else if let Act::Reject(_, refusal) = cue.act {
                let left_out = clause.evidence.contains(&Field::Legal) && self.shown.has(Field::Legal);
                let is_confirmed = clause.evidence.contains(&Field::Move) && (agreed.has(Field::Move) || left_out);
                progress.confirmed += usize::from(is_confirmed);
                progress.arose = is_confirmed && refusal.clause == clause;
            } else if agreed.has_any(clause.evidence) {
                // Any list bears on many clauses, so it counts only where the scenario states nothing itself.
                let by_list =
                    || progress.stated == 0 && agreed.has(Field::Legal) && decides_list(after.rules(), clause);
                progress.arose = arises(cue, clause, agreed) || by_list();
            }
        }
    }

    /// A move was taken back, after which the target showed the fields `agreed` rightly.
    pub fn take_back(&mut self, agreed: Fields) {
        self.shown = agreed;
    }

    /// Takes in an `expect` that the reference bears out.
    pub fn expect(&mut self, expected: &Expected, agreed: Fields) {
        let mut shown = self.shown.union(agreed);
        // A count of the legal moves stands in for their list.
        if self.shown.has(Field::Perft) {
            shown.insert(Field::Legal);
        }
        for progress in &mut self.clauses {
            let field = field_for(progress.clause, expected);
            let is_own_question = matches!(field, Some(Field::Perft | Field::Wire));
            let answers = if is_own_question { agreed } else { shown };
            match field {
                Some(field) if answers.has(field) => progress.confirmed += 1,
                _ => progress.unconfirmed = progress.unconfirmed.or(field),
            }
        }
    }

    /// Records what the target offered at an act and what it left out.
    pub fn note_aspects(&mut self, cue: Cue<'_>, seen: &Observation, evidence: &mut Evidence) {
        for (aspect, is_shown) in aspects(cue, seen, self.scenario) {
            if is_shown {
                evidence.coverage.shown.insert(aspect);
                continue;
            }
            if !self.left_out.insert(aspect) {
                continue;
            }
            let (field, what) = match aspect {
                Aspect::AtStart(field) | Aspect::AfterMove(field) => (Some(field), format!("show `{}`", field.name())),
                Aspect::SetUp => (None, "take the position".into()),
                Aspect::Refusal => (None, "answer an illegal move".into()),
            };
            // Any fault may come to light in the position or in the moves.
            let bears_on = |clause: ClauseId| {
                field.is_none_or(|field| matches!(field, Field::Fen | Field::Legal) || clause.evidence.contains(&field))
            };
            for &Progress { clause, .. } in self.clauses.iter().filter(|progress| bears_on(progress.clause)) {
                let reason = format!("the target did not {what} in \"{}\", as it does elsewhere", self.scenario.name);
                evidence.coverage.add_gap(Gap { clause, aspect: Some(aspect), reason });
            }
        }
    }

    /// Whether the target left out at one act what it showed at another.
    pub fn has_gaps(&self, evidence: &Evidence) -> bool {
        let at_other_act = |aspect: Aspect| match aspect {
            Aspect::AtStart(field) => Aspect::AfterMove(field),
            Aspect::AfterMove(field) => Aspect::AtStart(field),
            Aspect::SetUp | Aspect::Refusal => aspect,
        };
        self.left_out.iter().flat_map(|&it| [it, at_other_act(it)]).any(|it| evidence.coverage.shown.contains(&it))
    }

    /// The target gave no answer to a move of the scenario, so the clauses that it covers cannot pass.
    pub fn miss(&self, reason: &str, evidence: &mut Evidence) {
        for &Progress { clause, .. } in &self.clauses {
            evidence.avoided(clause, reason);
        }
    }

    /// Records each clause as held or as not checked. Unless `is_complete`, the reason is left to the stop.
    pub fn conclude(&self, is_complete: bool, options: &Options, evidence: &mut Evidence) {
        let unchanged = self.scenario.referee().ok().map(|game| game.rules().clause(Topic::Unchanged));
        for &Progress { clause, arose, stated, confirmed, unconfirmed } in &self.clauses {
            let failures = || evidence.breaches.iter().filter(|breach| breach.fails());
            let is_offered = |field| {
                [Aspect::AtStart(field), Aspect::AfterMove(field)].iter().any(|it| evidence.coverage.shown.contains(it))
            };
            let is_stated = stated > 0 && confirmed == stated && Some(clause) != unchanged;
            if failures().any(|breach| breach.clause == clause) {
                continue;
            } else if let Some(breach) = failures().next().filter(|_| unconfirmed.is_some_and(is_offered)) {
                // The target gave the field, and another fault kept it from being compared.
                evidence.avoided(clause, options.blocked_by(breach));
            } else if arose || is_stated {
                evidence.held(clause);
            } else if is_complete {
                evidence.not_checked(clause, why_unproved(clause, stated, unconfirmed, evidence));
            }
        }
    }
}

fn why_unproved(clause: ClauseId, stated: usize, unconfirmed: Option<Field>, evidence: &Evidence) -> String {
    if !clause.evidence.iter().any(|field| evidence.comparisons.contains_key(field)) {
        let fields: Vec<_> = clause.evidence.iter().map(|field| field.name()).collect();
        format!("the target does not show {}", fields.join(" or "))
    } else if stated == 0 {
        format!("no step brings about the situation of {clause}; an `expect` can state it")
    } else {
        format!("the target did not show {} where it matters", unconfirmed.unwrap_or(Field::Move).name())
    }
}

/// The field by which the target can confirm `expected`, if that is evidence for `clause`.
fn field_for(clause: ClauseId, expected: &Expected) -> Option<Field> {
    let counters = matches!(expected, Expected::Fen(fen) if fen.split(' ').count() >= 6).then_some(Field::Counters);
    [expected.field()].into_iter().chain(counters).find(|field| clause.evidence.contains(field))
}

/// Whether the act brought about the situation that `clause` describes.
fn arises(cue: Cue<'_>, clause: ClauseId, agreed: Fields) -> bool {
    let (before, after) = (cue.before.rules(), cue.after.rules());
    let is_on = |topic| clause == after.clause(topic) || clause == after.plain_clause(topic);
    let by_act = match cue.act {
        Act::Start => is_on(Topic::Setup),
        Act::Play(mv) => is_on(Topic::Notation) || is_on(Topic::Turn) || before.clauses_of(mv).contains(&clause),
        Act::Wait(_) => is_on(Topic::Clock),
        _ => false,
    };
    by_act
        || (agreed.has(Field::Outcome) && cue.after.outcome().is_some_and(|end| is_on(Topic::End(end.reason))))
        || (agreed.has(Field::Claims) && after.claims().iter().any(|claim| is_on(Topic::End(claim.reason()))))
        || (after.in_check() && after.check_clause() == clause)
}

/// Whether `clause` allows a legal move here, or forbids one that is nearly legal.
fn decides_list(rules: &dyn Rules, clause: ClauseId) -> bool {
    rules.legal().into_iter().chain(rules.near_misses()).any(|mv| rules.clauses_of(mv).contains(&clause))
}

/// Each thing that the target could have shown at this act, and whether it did.
fn aspects(cue: Cue<'_>, seen: &Observation, scenario: &Scenario) -> Vec<(Aspect, bool)> {
    let of_field: fn(Field) -> Aspect = match cue.act {
        Act::Start | Act::Roll(_) if !cue.after.rules().awaits_roll() => Aspect::AtStart,
        Act::Play(_) => Aspect::AfterMove,
        Act::Reject(..) if seen.unsupported || seen.accepted.is_some() => {
            return vec![(Aspect::Refusal, !seen.unsupported)];
        }
        Act::Perft(_) => return vec![(Aspect::AfterMove(Field::Perft), seen.nodes.is_some())],
        _ => return Vec::new(),
    };
    let mut all = Vec::new();
    if !matches!(cue.act, Act::Play(_)) && (cue.after.ply() > 0 || !scenario.starts_at_initial_position()) {
        all.push((Aspect::SetUp, !seen.unsupported));
    }
    if !seen.unsupported {
        all.extend(fields(cue.after, seen).into_iter().map(|(field, is_shown)| (of_field(field), is_shown)));
    }
    all
}

fn fields(game: &Referee, seen: &Observation) -> Vec<(Field, bool)> {
    let mut all = vec![
        (Field::Fen, seen.fen.is_some()),
        (Field::Counters, seen.fen.as_ref().is_some_and(|fen| fen.split_whitespace().count() >= 6)),
        (Field::Charge, seen.charge.is_some()),
        (Field::Outcome, seen.outcome.is_some()),
    ];
    if game.outcome().is_none() && !game.rules().awaits_roll() {
        all.extend([
            (Field::Legal, seen.legal.is_some()),
            (Field::Check, seen.check.is_some()),
            (Field::Claims, seen.claims.is_some()),
        ]);
    }
    all
}
