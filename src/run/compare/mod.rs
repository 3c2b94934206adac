//! Compares an observation with the reference, accepting whatever the specs leave open.

pub(super) mod ending;
pub(super) mod moves;
#[cfg(test)]
mod tests;

use super::{Act, Cue, Observation};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Clocks, Diagram, Move, Outcome, Referee, Refusal, Rules, Side, Topic};
use crate::spec::{Field, Level};

/// The last move, and the game before it.
pub(super) type LastMove<'a> = Option<(&'a dyn Rules, Move)>;

/// What comparing needs to remember from one act to the next.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    /// A draw by rule that the scenario has reached. A target may stop there, or play on.
    drawn: Option<Outcome>,
}

impl Comparison {
    pub fn compare(&mut self, cue: Cue<'_>, seen: &Observation, evidence: &mut Evidence) -> Result<(), Stop> {
        let (game, rules) = (cue.after, cue.after.rules());
        if let Some(accepted) = seen.accepted {
            self.compare_acceptance(cue, accepted)?;
            evidence.compared(Field::Move);
        }
        let last: LastMove<'_> = if let Act::Play(mv) = cue.act { Some((cue.before.rules(), mv)) } else { None };
        let stopped = self.drawn.is_some() && seen.outcome.flatten().is_some_and(|ending| ending.winner.is_none());
        let over = stopped || game.outcome().is_some();
        let listed = seen
            .legal
            .as_deref()
            .filter(|legal| !rules.awaits_roll() && !(legal.is_empty() && (over || self.drawn.is_some())));

        let mut findings = Findings { evidence, found: Vec::new() };
        findings.add(Field::Fen, seen.fen.as_deref().map(|fen| position(rules, fen, last)));
        findings
            .add(Field::Charge, seen.charge.zip(rules.charge()).map(|(charge, _)| self::charge(rules, charge, last)));
        // With another position on the board, nothing else is worth comparing.
        if !findings.found.iter().any(|(_, divergence)| divergence.fails()) {
            findings.add(Field::Legal, listed.map(|legal| moves::list(rules, legal)));
            findings.add(Field::Perft, seen.nodes.map(|count| moves::count(rules, count)));
            findings.add(Field::Check, seen.check.map(|check| self::check(rules, check)));
            findings.add(
                Field::Clocks,
                game.clocks().zip(seen.clocks).map(|(ours, theirs)| clocks(game, ours, theirs, seen)),
            );
            findings.add(Field::Outcome, seen.outcome.filter(|_| !stopped).map(|theirs| ending::outcome(game, theirs)));
            findings.add(
                Field::Claims,
                seen.claims.as_deref().filter(|_| !over).map(|claims| ending::claims(rules, claims)),
            );
        }
        self.drawn = self.drawn.or(rules.outcome().filter(|outcome| outcome.winner.is_none()));
        findings.settle(cue)
    }

    fn compare_acceptance(&self, cue: Cue<'_>, accepted: bool) -> Result<(), Stop> {
        let rules = cue.before.rules();
        let (clause, message, text) = match (cue.act, accepted, self.drawn) {
            (Act::Play(_), false, Some(draw)) => {
                return Err(Stop::Ended(format!("the target ended the game as {draw}, where the scenario plays on")));
            }
            (Act::Play(mv), false, None) => (
                moves::allowing_clause(rules, mv),
                format!("the legal move {} was refused", moves::name(mv.as_str())),
                mv.to_string(),
            ),
            (Act::Reject(text, refusal), true, _) => (
                refusal.clause,
                format!("the illegal move {} was accepted: {refusal}", moves::name(text)),
                text.to_owned(),
            ),
            _ => return Ok(()),
        };
        let word = |accepted: bool| format!("{} {}", moves::name(&text), if accepted { "accepted" } else { "refused" });
        let mut divergence = Divergence::new(clause, Field::Move, message).values(word(!accepted), word(accepted));
        divergence.fen = rules.fen();
        Err(divergence.on_board(rules.diagram(), moves::squares([text.as_str()])).into())
    }
}

struct Findings<'a> {
    evidence: &'a mut Evidence,
    found: Vec<(Field, Divergence)>,
}

impl Findings<'_> {
    fn add(&mut self, field: Field, compared: Option<Result<(), Box<Divergence>>>) {
        if let Some(result) = compared {
            self.evidence.compared(field);
            self.found.extend(result.err().map(|divergence| (field, *divergence)));
        }
    }

    /// A failure ends the replay. So does a warning, if the target's game may now be over or late.
    fn settle(self, cue: Cue<'_>) -> Result<(), Stop> {
        let mut warned: Option<Field> = None;
        for (field, mut divergence) in self.found {
            // A ruling that goes the other way also changes what follows from it, such as a stalemate.
            let follows =
                warned.is_some_and(|first| first == Field::Legal || matches!(field, Field::Outcome | Field::Claims));
            if follows && field != Field::Clocks {
                divergence.level = Level::Should;
            }
            if let (Act::Reject(text, _), Field::Fen | Field::Charge, true) = (cue.act, field, divergence.fails()) {
                divergence.clause = cue.after.rules().clause(Topic::Unchanged);
                divergence.message = format!("{} was refused, but the position changed", moves::name(text));
            }
            if divergence.fails() || matches!(field, Field::Outcome | Field::Clocks) {
                return Err(divergence.into());
            }
            warned.get_or_insert(field);
            self.evidence.breach(divergence);
        }
        Ok(())
    }
}

pub(super) type Compared = Result<(), Box<Divergence>>;

pub(super) fn position(rules: &dyn Rules, fen: &str, last: LastMove<'_>) -> Compared {
    rules.check_fen(fen, last).map_err(|Refusal { clause, reason }| {
        let (ours, theirs) = (rules.diagram(), Diagram::of_fen(fen).unwrap_or_default());
        let differing: Vec<String> =
            ours.squares().zip(theirs.squares()).filter(|(a, b)| a != b).map(|(a, _)| a.0).collect();
        let divergence = Divergence::new(clause, Field::Fen, format!("the position differs: {reason}"));
        divergence.values(rules.fen(), fen).on_board(ours, differing).into()
    })
}

pub(super) fn charge(rules: &dyn Rules, charge: [u8; 4], last: LastMove<'_>) -> Compared {
    rules.check_charge(charge, last).map_err(|Refusal { clause, reason }| {
        let divergence = Divergence::new(clause, Field::Charge, format!("the charge differs: {reason}"));
        divergence.values(format!("{:?}", rules.charge().unwrap_or_default()), format!("{charge:?}")).into()
    })
}

pub(super) fn check(rules: &dyn Rules, check: bool) -> Compared {
    if check == rules.in_check() {
        return Ok(());
    }
    let message = format!("{} is {}in check", rules.turn(), if check { "not " } else { "" });
    Err(Divergence::new(rules.check_clause(), Field::Check, format!("check differs: {message}"))
        .values(!check, check)
        .into())
}

fn clocks(game: &Referee, ours: Clocks, theirs: Clocks, seen: &Observation) -> Compared {
    let Some(side) =
        Side::ALL.into_iter().find(|&side| ours.left(side).abs_diff(theirs.left(side)) > seen.clock_tolerance)
    else {
        return Ok(());
    };
    let mut message =
        format!("{side}'s clock shows {}, not {}", Clocks::text(theirs.left(side)), Clocks::text(ours.left(side)));
    if !seen.clock_tolerance.is_zero() {
        message += &format!(" (the tolerance is {})", Clocks::text(seen.clock_tolerance));
    }
    let clause = game.clock_clause(ours.left(side).abs_diff(theirs.left(side)));
    Err(Divergence::new(clause, Field::Clocks, message).values(ours, theirs).into())
}
