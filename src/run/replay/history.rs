//! Taking moves back, and the other checks that depend on how a library came to a position.

use super::{OpenSession, Replay};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Claim, Move, Reason, Referee};
use crate::run::library::keys::Keys;
use crate::run::timeline::{Moment, Shown};
use crate::run::{Act, Answer, Cue, Observation, Question};
use crate::spec::{Feature, Field, Fields};

/// What the target has been through since it was last given a position.
#[derive(Default)]
pub(super) struct History {
    /// Each move of the game, with the game before it. Kept only for a scenario that may need them again.
    pub played: Option<Vec<(Referee, Move)>>,
    /// How many of those moves came before the position that the target was last given.
    loaded_at: usize,
    has_undone: bool,
    keys: Keys,
    /// That of the current position, if a move has led to it.
    played_key: Option<String>,
}

impl History {
    pub fn restart(&mut self) {
        let played = self.played.take();
        *self = Self { loaded_at: played.as_ref().map_or(0, Vec::len), played, ..Self::default() };
    }
}

impl<'a> Replay<'a> {
    pub(super) fn take_back(&mut self, session: &mut OpenSession<'a>) -> Result<(), Stop> {
        let played = self.history.played.get_or_insert_default();
        let (left, Some((game, _))) = (played.len().saturating_sub(1), played.pop()) else {
            return Err(self.bad_input("there is no move to take back".into(), None));
        };
        (self.before, self.game, self.last_move) = (game.clone(), game, None);
        if self.target.is_reference() {
            self.evidence.compared(Field::Move);
            return Ok(());
        }
        let mut moment = Moment::of_take_back(&self.game, self.number);
        let past_the_end = self.comparison.take_back(&self.game);
        let seen = self.undo(session, left);
        let compared = seen.and_then(|seen| {
            let Some(seen) = seen else { return Ok(Default::default()) };
            let cue = Cue { act: Act::Start, before: &self.game, after: &self.game };
            let mut differences = self.comparison.compare(cue, &seen, &mut self.evidence)?;
            self.check_key(&seen, true, &mut differences.found, differences.out_of_step.is_none());
            moment.shown = Shown::by_target(seen);
            Ok(differences)
        });
        self.timeline.get_or_insert_default().push(moment);
        let agreed = self.evidence.take_agreed();
        self.proofs.take_back(agreed);
        self.credit_undo(agreed);
        self.go_on_from(session, compared, Act::Start, past_the_end)
    }

    /// Brings the target to the position after the first `left` moves, and gives what it shows there.
    fn undo(&mut self, session: &mut OpenSession<'a>, left: usize) -> Result<Option<Observation>, Stop> {
        let mut clauses = self.game.game().spec().clauses_of(Feature::Undo);
        if self.is_control || left < self.history.loaded_at {
            return self.load_game_again(session);
        }
        let answer = session.ask(Question::Undo)?;
        self.evidence.coverage.features.insert(Feature::Undo);
        match (answer, clauses.next()) {
            (Answer::Shown(seen), _) => {
                self.history.has_undone = true;
                return Ok(Some(*seen));
            }
            (Answer::Refused, Some(clause)) => {
                let fault = Divergence::new(clause, Field::Move, "the last move cannot be taken back");
                self.record(fault.kind("undo refused").values("the earlier position", "an error"), false);
            }
            (_, first) => {
                let reason = format!("the adapter did not take back a move in \"{}\"", self.scenario.name);
                first.into_iter().chain(clauses).for_each(|clause| self.evidence.avoided(clause, &reason));
            }
        }
        self.load_game_again(session)
    }

    /// Starts the target again and repeats the moves so far. Gives what it shows after the last.
    pub(super) fn load_game_again(&mut self, session: &mut OpenSession<'a>) -> Result<Option<Observation>, Stop> {
        let played = self.history.played.as_deref().unwrap_or_default();
        let loaded_at = self.history.loaded_at.min(played.len());
        let game_at = |index: usize| played.get(index).map_or(&self.game, |entry| &entry.0);
        let start = (Act::Start, loaded_at, loaded_at);
        let moves = played.iter().enumerate().skip(loaded_at).map(|(index, it)| (Act::Play(it.1), index, index + 1));
        let mut seen = None;
        for (act, before, after) in [start].into_iter().chain(moves) {
            seen = Some(
                session
                    .perform(Cue { act, before: game_at(before), after: game_at(after) }, &mut Evidence::default())?,
            );
        }
        self.history = History { played: self.history.played.take(), loaded_at, ..History::default() };
        Ok(seen.map(|seen| Observation { accepted: None, ..seen }))
    }

    /// Counts the fields that the target has shown rightly since it took a move back.
    pub(super) fn credit_undo(&mut self, agreed: Fields) {
        if !self.history.has_undone {
            return;
        }
        let has_repeated = (agreed.has(Field::Claims) && self.game.rules().claims().contains(&Claim::Threefold))
            || (agreed.has(Field::Outcome) && self.game.outcome().is_some_and(|end| end.reason == Reason::Fourfold));
        let proved = [agreed.has_any(&[Field::Fen, Field::Legal]), has_repeated];
        let clauses = self.game.game().spec().clauses_of(Feature::Undo).zip(proved);
        clauses.filter(|it| it.1).for_each(|(clause, _)| self.evidence.held(clause));
    }

    /// The key of a position that the target has wrong says nothing.
    pub(super) fn check_key(
        &mut self,
        seen: &Observation,
        is_played: bool,
        found: &mut Vec<Divergence>,
        is_in_step: bool,
    ) {
        let key = seen.key.as_deref().filter(|_| is_in_step && !self.comparison.shows_wrong_state());
        self.history.played_key = key.filter(|_| is_played).map(str::to_owned);
        if let Some(key) = key {
            self.evidence.coverage.features.insert(Feature::Key);
            found.extend(self.history.keys.observe(self.game.game(), self.game.rules(), key, &mut self.evidence));
        }
    }

    /// A library updates its key move by move, and works it out afresh for a position that it is given.
    pub(super) fn check_last_key(&mut self, session: &mut OpenSession<'a>) -> Result<(), Stop> {
        let has_clause = self.game.game().spec().clauses_of(Feature::Key).next().is_some();
        let Some(played) = self.history.played_key.take().filter(|_| has_clause) else { return Ok(()) };
        let cue = Cue { act: Act::Start, before: &self.game, after: &self.game };
        let mut load = || match session.perform(cue, &mut Evidence::default()) {
            Ok(seen) if seen.fen.as_ref().is_none_or(|fen| self.game.rules().check_fen(fen, None).is_ok()) => {
                Ok(seen.key)
            }
            Err(Stop::Diverged(fault)) if fault.field == Field::Process => Err(Stop::Diverged(fault)),
            _ => Ok(None),
        };
        let Some(first) = load()? else { return Ok(()) };
        let Some(second) = (if first == played { Some(first.clone()) } else { load()? }) else { return Ok(()) };
        let fault = Keys::compare_with_loaded(self.game.game(), &played, [&first, &second], &mut self.evidence);
        fault.into_iter().for_each(|fault| self.record(fault, self.comparison.is_past_the_end()));
        Ok(())
    }
}
