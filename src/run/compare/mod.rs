//! Compares an observation with the reference, accepting whatever the specs leave open.
//!
//! One fault often shows in several fields at once: a lost piece changes the moves, and they change
//! the outcome. Only the first field of such a chain is reported.

pub(super) mod ending;
pub(super) mod moves;
pub(super) mod position;
#[cfg(test)]
mod tests;

use super::{Act, Cue, Ending, Observation};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{self, Claim, Clocks, FenPart, Move, Outcome, Reason, Referee, Rules, Side};
use crate::spec::{Field, Level};
use moves::WrongMoves;

/// The last move, and the game before it.
pub(super) type LastMove<'a> = Option<(&'a dyn Rules, Move)>;
pub(super) type Compared = Result<(), Box<Divergence>>;

/// What one observation got wrong.
#[derive(Debug, Default)]
pub(super) struct Differences {
    pub found: Vec<Divergence>,
    /// Present if the target's game is no longer the reference's: the divergence that shows it.
    pub out_of_step: Option<Divergence>,
}

/// What comparing needs to remember from one act to the next.
#[derive(Debug, Default)]
pub(super) struct Comparison {
    /// A draw by rule that the scenario has reached. A target may stop there, or play on.
    drawn: Option<Outcome>,
    /// An end that the target announced too soon, and still shows.
    early_end: Option<Divergence>,
    /// What was wrong in the last FEN and charge. A part is reported when it goes wrong, not while it stays so.
    wrong_parts: Vec<(FenPart, Divergence)>,
    wrong_charge: Option<Divergence>,
    /// The faults in the list of moves, if the target gave one in this position.
    wrong_moves: Option<Vec<WrongMoves>>,
    /// The game as the target knows it after a restart, without the history before that.
    since_restart: Option<Box<dyn Rules>>,
}

impl Comparison {
    /// Whether a draw by rule has ended the game, so that nothing later is a `must`.
    pub fn is_past_the_end(&self) -> bool {
        self.drawn.is_some()
    }

    /// The target has been given the reference's position afresh.
    pub fn restart(&mut self, game: &Referee) {
        self.since_restart = rules::open(&game.rules().setup()).ok();
    }

    /// The last move has been taken back. Says whether a draw by rule had ended the game even before it.
    pub fn take_back(&mut self, game: &Referee) -> bool {
        self.drawn = self.drawn.filter(|_| game.outcome().is_some());
        (self.early_end, self.wrong_moves) = (None, None);
        if self.since_restart.is_some() {
            self.restart(game);
        }
        self.is_past_the_end()
    }

    /// Whether the last FEN was wrong in anything but its counters.
    pub fn shows_wrong_state(&self) -> bool {
        self.wrong_parts.iter().any(|(part, _)| !position::is_counter(*part))
    }

    /// Whether the last FEN had the wrong pieces or side to move.
    pub fn shows_another_position(&self) -> bool {
        self.wrong_parts.iter().any(|(part, found)| found.fails() && position::is_placement(*part))
    }

    /// How the last FEN was wrong, if in the way of `divergence`.
    pub fn wrong_like(&self, divergence: &Divergence) -> Option<&Divergence> {
        self.wrong_parts.iter().map(|(_, found)| found).find(|found| found.kind == divergence.kind)
    }

    pub fn compare(&mut self, cue: Cue<'_>, seen: &Observation, evidence: &mut Evidence) -> Result<Differences, Stop> {
        let mut differences = Differences::default();
        if let Some(accepted) = seen.accepted {
            evidence.compared(Field::Move);
            if let Some(wrong) = self.wrong_answer(cue, accepted)? {
                evidence.differed(Field::Move);
                differences = Differences { found: vec![wrong.clone()], out_of_step: Some(wrong) };
            }
        }
        if let Act::Play(mv) = cue.act {
            self.since_restart = self.since_restart.take().and_then(|game| game.after(mv).ok());
            self.wrong_moves = None;
        }
        if differences.out_of_step.is_none() {
            self.compare_position(cue, seen, evidence, &mut differences);
            let has_other_moves = |(part, found): &(FenPart, Divergence)| found.fails() && !position::is_counter(*part);
            if !self.wrong_parts.iter().any(has_other_moves) && !self.wrong_charge.iter().any(Divergence::fails) {
                self.compare_consequences(cue.after, seen, evidence, &mut differences);
            }
        }
        self.drawn = self.drawn.or(cue.after.rules().outcome().filter(|outcome| outcome.winner.is_none()));
        Ok(differences)
    }

    fn wrong_answer(&self, cue: Cue<'_>, accepted: bool) -> Result<Option<Divergence>, Stop> {
        let text = match (&cue.act, accepted) {
            (Act::Play(_), false) if let Some(draw) = self.drawn => {
                return Err(Stop::Ended(format!("the target ended the game as {draw}, where the scenario plays on")));
            }
            (Act::Play(_), false) if let Some(end) = &self.early_end => return Err(end.clone().into()),
            (Act::Play(mv), false) => mv.as_str(),
            (Act::Reject(text, _), true) => text,
            _ => return Ok(None),
        };
        let listed_wrongly = self.wrong_moves.iter().flatten().find(|wrong| wrong.moves.iter().any(|mv| mv == text));
        let refusal = if let Act::Reject(_, refusal) = cue.act { Some(refusal) } else { None };
        Ok(Some(match listed_wrongly {
            Some(wrong) => wrong.divergence.clone(),
            None => moves::wrong_answer(cue.before.rules(), text, refusal, self.wrong_moves.is_some()),
        }))
    }

    fn compare_position(&mut self, cue: Cue<'_>, seen: &Observation, evidence: &mut Evidence, all: &mut Differences) {
        let rules = cue.after.rules();
        let last: LastMove<'_> = if let Act::Play(mv) = cue.act { Some((cue.before.rules(), mv)) } else { None };
        let mut report = |mut divergence: Divergence, changes_the_game: bool| {
            if let (Act::Reject(text, _), true) = (cue.act, divergence.fails()) {
                let message = format!("{} was refused, but the position changed", moves::name(text));
                divergence = Divergence { message, ..position::changed_by_refusal(divergence, rules) };
            }
            if changes_the_game && divergence.fails() {
                all.out_of_step.get_or_insert_with(|| divergence.clone());
            }
            all.found.push(divergence);
        };
        if let Some(fen) = &seen.fen {
            let wrong = position::fen(rules, fen, last);
            evidence.compared(Field::Fen);
            if fen.split_whitespace().count() >= 6 {
                evidence.compared(Field::Counters);
            }
            for (part, divergence) in &wrong {
                evidence.differed(if position::is_counter(*part) { Field::Counters } else { Field::Fen });
                if self.wrong_parts.iter().all(|(earlier, _)| earlier != part) {
                    report(divergence.clone(), !position::is_counter(*part));
                }
            }
            self.wrong_parts = wrong;
        }
        if self.shows_another_position() {
            return evidence.differed(Field::Counters);
        }
        if let Some(charge) = seen.charge.filter(|_| rules.charge().is_some()) {
            let wrong = record(evidence, Field::Charge, position::charge(rules, charge, last));
            let is_new = |found: &&Divergence| self.wrong_charge.as_ref().is_none_or(|old| old.level != found.level);
            wrong.iter().filter(is_new).for_each(|found| report(found.clone(), true));
            self.wrong_charge = wrong;
        }
    }

    /// Compares what follows from a position that the target has right.
    fn compare_consequences(
        &mut self,
        game: &Referee,
        seen: &Observation,
        evidence: &mut Evidence,
        all: &mut Differences,
    ) {
        let rules = game.rules();
        let their_end = seen.outcome.flatten();
        if seen.outcome == Some(None) {
            self.early_end = None;
        }
        let for_lack_of_moves = |reason| matches!(reason, Some(Reason::Checkmate | Reason::Stalemate));
        let may_list_none = game.outcome().is_some()
            || self.drawn.is_some()
            || self.early_end.is_some()
            || their_end.is_some_and(|end| !for_lack_of_moves(end.reason));
        let listed = seen.legal.as_deref().filter(|legal| !(rules.awaits_roll() || legal.is_empty() && may_list_none));
        let mut about_moves = Vec::new();
        if let Some(listed) = listed {
            // Each wrong move is blamed on a clause, so the rest of the list is still evidence.
            evidence.compared(Field::Legal);
            let wrong = self.wrong_moves.insert(moves::list(rules, listed));
            let follows = |found: &Divergence| self.wrong_parts.iter().any(|(_, cause)| cause.clause == found.clause);
            about_moves.extend(wrong.iter().map(|wrong| &wrong.divergence).filter(|found| !follows(found)).cloned());
        }
        about_moves.extend(seen.nodes.and_then(|count| record(evidence, Field::Perft, moves::count(rules, count))));
        if seen.fen.is_none() {
            // With no FEN to go by, wrong moves may be those of another position.
            all.out_of_step = about_moves.iter().find(|found| found.fails()).cloned();
        }
        if !about_moves.iter().any(Divergence::fails) {
            about_moves.extend(seen.check.and_then(|check| record(evidence, Field::Check, self::check(rules, check))));
        }
        let is_about_moves = for_lack_of_moves(their_end.and_then(|end| end.reason))
            || for_lack_of_moves(game.outcome().map(|end| end.reason));
        let end_follows = is_about_moves && !about_moves.is_empty();
        all.found.append(&mut about_moves);

        let both_clocks = game.clocks().zip(seen.clocks);
        if let Some(wrong) = both_clocks.and_then(|both| record(evidence, Field::Clocks, clocks(game, both, seen))) {
            all.out_of_step = Some(wrong.clone());
            return all.found.push(wrong);
        }
        let ends_before = all.found.len();
        if let Some(theirs) = seen.outcome.filter(|&theirs| !end_follows && self.can_judge_outcome(game, theirs))
            && let Some(wrong) = record(evidence, Field::Outcome, ending::outcome(game, theirs))
        {
            self.early_end = game.outcome().is_none().then(|| wrong.clone());
            all.found.push(wrong);
        }
        if let Some(claims) = seen.claims.as_deref().filter(|_| game.outcome().is_none() && their_end.is_none()) {
            self.compare_claims(rules, claims, evidence, &mut all.found);
        }
        // A ruling that goes the other way may change which positions repeat.
        if self.wrong_parts.iter().map(|(_, found)| found).chain(&self.wrong_charge).any(|found| !found.fails()) {
            all.found[ends_before..].iter_mut().for_each(|found| found.level = Level::Should);
        }
    }

    fn can_judge_outcome(&self, game: &Referee, theirs: Option<Ending>) -> bool {
        let by_count = |reason| matches!(reason, Some(Reason::FiftyMoves | Reason::SeventyFiveMoves));
        let stopped_at_draw = self.drawn.is_some() && theirs.is_some_and(|ending| ending.winner.is_none());
        let miscounted = self.has_wrong_halfmove_clock()
            && (by_count(game.outcome().map(|end| end.reason)) || by_count(theirs.and_then(|end| end.reason)));
        let forgot = self.since_restart.as_ref().is_some_and(|known| known.outcome() != game.rules().outcome());
        !(stopped_at_draw || miscounted || forgot || self.early_end.is_some())
    }

    fn compare_claims(
        &self,
        rules: &dyn Rules,
        theirs: &[Claim],
        evidence: &mut Evidence,
        found: &mut Vec<Divergence>,
    ) {
        let can_judge = |claim: &Claim| match claim {
            Claim::FiftyMove => !self.has_wrong_halfmove_clock(),
            Claim::Threefold => self.since_restart.as_ref().is_none_or(|known| known.claims() == rules.claims()),
        };
        evidence.compared(Field::Claims);
        for claim in Claim::ALL {
            let wrong = ending::claim(rules, claim, theirs).err();
            if wrong.is_some() || (!can_judge(&claim) && rules.claims().contains(&claim)) {
                evidence.differed(Field::Claims);
            }
            found.extend(wrong.filter(|_| can_judge(&claim)).map(|wrong| *wrong));
        }
    }

    fn has_wrong_halfmove_clock(&self) -> bool {
        self.wrong_parts.iter().any(|(part, _)| *part == FenPart::Halfmove)
    }
}

/// The first failure in the position or the moves that `seen` shows, outside any game.
pub fn fault_in_position(rules: &dyn Rules, seen: &Observation) -> Option<Divergence> {
    let in_fen = seen.fen.iter().flat_map(|fen| position::fen(rules, fen, None)).map(|wrong| wrong.1);
    let in_moves = seen.legal.iter().flat_map(|legal| moves::list(rules, legal)).map(|wrong| wrong.divergence);
    let in_check = seen.check.and_then(|shown| check(rules, shown).err()).map(|wrong| *wrong);
    in_fen.chain(in_moves).chain(in_check).find(Divergence::fails)
}

/// Notes that `field` was compared, and gives its divergence if it differed.
fn record(evidence: &mut Evidence, field: Field, compared: Compared) -> Option<Divergence> {
    evidence.compared(field);
    let divergence = compared.err()?;
    evidence.differed(field);
    Some(*divergence)
}

fn check(rules: &dyn Rules, check: bool) -> Compared {
    if check == rules.in_check() {
        return Ok(());
    }
    let message = format!("check differs: {} is {}in check", rules.turn(), if check { "not " } else { "" });
    let kind = if check { "false check" } else { "missed check" };
    Err(Divergence::new(rules.check_clause(), Field::Check, message).kind(kind).values(!check, check).into())
}

fn clocks(game: &Referee, (ours, theirs): (Clocks, Clocks), seen: &Observation) -> Compared {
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
