//! Turns the steps of a scenario into acts.

use super::{OpenSession, Replay};
use crate::finding::Stop;
use crate::input::excerpt;
use crate::rules::{Game, Move, Refusal, Topic};
use crate::run::{Act, Cue, Offer, descend, expect};
use crate::scenario::{Action, DrawAction, Expectation, Expected, Step, values};
use crate::spec::{ClauseId, Feature, Field};

impl<'a> Replay<'a> {
    pub(super) fn take_steps(&mut self, session: &mut OpenSession<'a>) -> Result<(), Stop> {
        self.perform(session, Act::Start)?;
        for (index, step) in self.scenario.steps.iter().enumerate() {
            (self.step, self.number, self.at) = (Some(step), index + 1, step.at);
            self.take_step(session, &step.action)?;
        }
        Ok(())
    }

    fn take_step(&mut self, session: &mut OpenSession<'a>, action: &Action) -> Result<(), Stop> {
        let turn = self.game.rules().turn();
        match action {
            Action::Play(line) => {
                let mut texts = values::moves_of(line, self.game.game()).peekable();
                while let Some(text) = texts.next() {
                    let mv = self.game.rules().read_move(text).map_err(|refusal| self.refused(text, &refusal))?;
                    // A library writes a move before it is played.
                    if texts.peek().is_none() && self.can_ask_notation()? && self.game.rules().after(mv).is_ok() {
                        self.ask_san(session, mv)?;
                    }
                    self.perform_as(session, Act::Play(mv), text)?;
                }
                Ok(())
            }
            Action::Reject { moves, because } => moves.iter().try_for_each(|text| self.reject(session, text, *because)),
            Action::Expect(all) => all.iter().try_for_each(|expectation| self.expect(session, expectation)),
            Action::Wait(time) => self.perform(session, Act::Wait(*time)),
            Action::Roll(roll) => {
                let rules = self.game.rules();
                if self.game.game() == Game::Dice && !rules.awaits_roll() && rules.after(Move::PASS).is_ok() {
                    self.perform(session, Act::Play(Move::PASS))?;
                }
                self.perform(session, Act::Roll(roll))
            }
            Action::Resign(side) => self.perform(session, Act::Resign(side.unwrap_or(turn))),
            Action::Draw(action, side) => {
                let answering = self.game.offer().filter(|_| *action != DrawAction::Offer).map(|offerer| !offerer);
                self.perform(session, Act::Draw(*action, side.or(answering).unwrap_or(turn)))
            }
            Action::Claim(intended) => {
                let read =
                    |text: &str| self.game.rules().read_move(text).map_err(|refusal| self.refused(text, &refusal));
                let intended = intended.as_deref().map(read).transpose()?;
                self.perform(session, Act::Claim(intended))
            }
            Action::Board(step) => self.perform(session, Act::Board(step)),
            Action::Wire(step) => self.perform(session, Act::Wire(step)),
            Action::Bot(_) => Err(Stop::skip("the scenario needs a bot")),
            Action::Practice(step) => self.perform(session, Act::Practice(step)),
            Action::Library(step) => self.take_library_step(session, step),
        }
    }

    /// Whether the next step expects a notation that the target can be asked for.
    fn can_ask_notation(&self) -> Result<bool, Stop> {
        let is_expected = self.scenario.steps.get(self.number).is_some_and(expects_notation);
        Ok(is_expected
            && self.game.game() == Game::Chess
            && self.target.offers(Game::Chess, Feature::San)? == Offer::Yes)
    }

    fn reject(&mut self, session: &mut OpenSession<'a>, text: &str, because: Option<ClauseId>) -> Result<(), Stop> {
        let rules = self.game.rules();
        let read = rules.read_move(text);
        let by_rule = read.clone().and_then(|mv| rules.after(mv).map(drop));
        let by_end = self.game.ensure_in_play();
        let refusal = match if self.game.declared().is_some() { by_end } else { by_rule.and(by_end) } {
            Ok(()) => return Err(expect::legal_after_all(rules, text, self.scenario).into()),
            Err(refusal) => refusal,
        };
        if let Some(because) = because.filter(|&because| because != refusal.clause) {
            let message = format!("{text} is refused under {}, not {because}: {refusal}", refusal.clause);
            return Err(expect::mistake_in(self.scenario, because, Field::Move, message)
                .values(because, refusal.clause)
                .into());
        }
        let notation = rules.clause(Topic::Notation);
        if because.is_none() && read.as_ref().is_err_and(|unread| unread.clause == notation) {
            let cause = format!("`reject: {}` tests no rule: {refusal}", excerpt(text, 60));
            let hint = format!("if that is meant, write `reject: {{move: …, because: {notation}}}`");
            self.warnings
                .push(self.scenario.document().locate(self.at.problem(format!("{cause}; {hint}"))).to_string());
        }
        self.perform(session, Act::Reject(read.as_ref().map_or(text, Move::as_str), &refusal))
    }

    fn expect(&mut self, session: &mut OpenSession<'a>, expectation: &Expectation) -> Result<(), Stop> {
        let Expectation { at, key, ref what } = *expectation;
        self.at = at;
        if let Some(family) = what.family() {
            if self.target.understands(family) {
                return self.perform(session, Act::Expect(expectation));
            }
            self.evidence.note(format!("`{key}` was not compared: it needs {}", family.needs()));
            return Ok(());
        }
        let last_move = self.last_move.as_ref().map(|(before, mv)| (before.rules() as _, *mv));
        expect::check(what, &self.game, last_move, self.scenario)
            .map_err(|problem| problem.into_stop(|cause| self.bad_input(cause, None)))?;
        if self.target.is_reference() {
            self.evidence.compared(what.field());
        } else if let Expected::Perft { depth, nodes } = *what {
            self.count_moves(session, depth, nodes)?;
        }
        let agreed = self.evidence.take_agreed();
        self.proofs.expect(what, agreed);
        let was_written = matches!(what, Expected::Notation(_)) && self.proofs.shows(Field::San);
        let was_shown = what.field() != Field::Perft && self.proofs.shows(what.field());
        let was_asked = agreed.has(what.field()) || was_shown || was_written;
        if !was_asked && self.evidence.breaches.is_empty() {
            let is_moot = self.game.outcome().is_some() && matches!(what.field(), Field::Legal | Field::Claims);
            let why = if is_moot { "the game was over" } else { "the target did not show it" };
            self.evidence.note(format!("`{key}` was not compared: {why}"));
        }
        Ok(())
    }

    fn count_moves(&mut self, session: &mut OpenSession<'a>, depth: u32, nodes: u64) -> Result<(), Stop> {
        let cue = Cue { act: Act::Perft(depth), before: &self.game, after: &self.game };
        let seen = session.perform(cue, &mut self.evidence)?;
        self.proofs.note_aspects(cue, &seen, &mut self.evidence);
        let Some(counted) = seen.nodes else { return Ok(()) };
        self.evidence.compared(Field::Perft);
        if counted != nodes {
            self.evidence.differed(Field::Perft);
            let explained = descend::explain(self.target, self.game.rules(), depth, nodes, counted)?;
            self.record(explained, self.comparison.is_past_the_end());
        }
        Ok(())
    }

    /// The scenario asks for something that the rules forbid.
    pub(super) fn refused(&self, written: &str, refusal: &Refusal) -> Stop {
        let rules = self.game.rules();
        let cause = format!("`{}` is illegal here: {refusal} ({})", excerpt(written, 60), refusal.clause);
        let hint = if refusal.clause == rules.clause(Topic::Notation) {
            expect::suggest_move(rules, written)
        } else {
            format!("{}; the position is {}", refusal.clause.text, rules.fen())
        };
        self.bad_input(cause, Some(hint))
    }

    pub(super) fn bad_input(&self, cause: String, hint: Option<String>) -> Stop {
        Stop::Error(self.scenario.document().locate(self.at.problem(cause)).hint(hint).into())
    }
}

pub(super) fn expects_notation(step: &Step) -> bool {
    matches!(&step.action, Action::Expect(all) if all.iter().any(|it| matches!(it.what, Expected::Notation(_))))
}
