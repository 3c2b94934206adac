//! Replays one scenario through one target, comparing with the reference after every act.

use super::compare::Comparison;
use super::timeline::{self, Moment, Shown};
use super::{Act, CaseResult, Cue, Observation, Options, Session, Status, Target, descend, expect, refusals};
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::input::excerpt;
use crate::process::interrupted;
use crate::rules::{Game, Move, Referee, Refusal, Topic};
use crate::scenario::{Action, DrawAction, Expectation, Expected, Mark, Scenario, Step, values};
use crate::spec::{ClauseId, Field, Level};

/// How much of its timeline a failure keeps.
const KEPT_MOMENTS: usize = 300;

/// The `rules` target. The replay runs the reference anyway, so there is nothing for it to do.
pub struct Reference;

impl Target for Reference {
    fn open<'a>(&'a self, _: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Ok(Box::new(Self))
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn is_reference(&self) -> bool {
        true
    }
}

impl Session for Reference {
    fn perform(&mut self, _: Cue<'_>, _: &mut Evidence) -> Result<Observation, Stop> {
        Ok(Observation::default())
    }
}

/// The result has no target name yet.
pub fn replay(scenario: &Scenario, target: &dyn Target, options: &Options) -> Result<CaseResult, Error> {
    let target = target.practice().filter(|_| scenario.is_practice()).unwrap_or(target);
    // Recording costs more than the reference does, so it is left until there is a failure to show.
    let recording = options.keep_timelines || !target.is_reference();
    let mut result = Replay::new(scenario, target, recording)?.run()?;
    if result.status == Status::Failed && !recording {
        result = replay_once(scenario, target)?;
    }
    if target.takes_setups() && !target.is_reference() {
        refusals::blame(&mut result, scenario, target)?;
    }
    if !options.keep_timelines {
        let kept = if result.divergences().next().is_some() { KEPT_MOMENTS } else { 0 };
        result.timeline = result.timeline.split_off(result.timeline.len().saturating_sub(kept));
    }
    Ok(result)
}

/// Like [`replay`], with no second look at a failure.
pub(super) fn replay_once(scenario: &Scenario, target: &dyn Target) -> Result<CaseResult, Error> {
    Replay::new(scenario, target, true)?.run()
}

struct Replay<'a> {
    scenario: &'a Scenario,
    target: &'a dyn Target,
    game: Referee,
    /// The reference one act behind. This and the next are kept only while recording.
    before: Referee,
    last_move: Option<(Referee, Move)>,
    comparison: Comparison,
    evidence: Evidence,
    timeline: Option<Vec<Moment>>,
    step: Option<&'a Step>,
    number: usize,
    at: Mark,
}

impl<'a> Replay<'a> {
    fn new(scenario: &'a Scenario, target: &'a dyn Target, recording: bool) -> Result<Self, Error> {
        let game = scenario.referee()?;
        let expects =
            |step: &Step| matches!(&step.action, Action::Expect(all) if all.iter().any(|e| e.key == "notation"));
        Ok(Self {
            scenario,
            target,
            before: game.clone(),
            game,
            comparison: Comparison::default(),
            evidence: Evidence::default(),
            timeline: (recording || scenario.steps.iter().any(expects)).then(Vec::new),
            last_move: None,
            step: None,
            number: 0,
            at: scenario.opening,
        })
    }

    fn run(mut self) -> Result<CaseResult, Error> {
        let mut end = self.open().and_then(|mut session| {
            self.take_steps(&mut *session)?;
            self.placing_breaches(|replay| session.finish(&mut replay.evidence))
        });
        match &mut end {
            Err(Stop::Diverged(divergence)) => self.place(divergence),
            Err(Stop::Error(Error::Input(error))) if error.file().is_none() => {
                let document = self.scenario.document();
                *error = error.clone().in_file(document.name()).at_line(document.line(self.at));
            }
            _ => {}
        }
        let mut covers = &self.scenario.covers[..];
        for &clause in covers.iter().filter(|_| end.is_ok()) {
            if clause.evidence.iter().any(|&field| self.evidence.has_compared(field)) {
                self.evidence.held(clause);
            }
        }
        if !covers.iter().any(|clause| self.evidence.held.contains(clause)) {
            covers = &[];
        }
        Ok(CaseResult {
            scenario: self.scenario.name.clone(),
            file: Some(self.scenario.document().name()).filter(|name| !name.is_empty()).map(str::to_owned),
            emulated: self.target.emulated(),
            timeline: self.timeline.unwrap_or_default(),
            ..CaseResult::conclude(covers, self.evidence, end)?
        })
    }

    fn open(&self) -> Result<Box<dyn Session + 'a>, Stop> {
        if let Some(family) = self.scenario.families().find(|&family| !self.target.understands(family)) {
            return Err(Stop::skip(format!("the scenario needs {}", family.needs())));
        }
        if !self.target.takes_setups() && !self.scenario.starts_at_initial_position() {
            return Err(Stop::skip("this target cannot be given a set-up position"));
        }
        self.target.open(self.scenario)
    }

    fn take_steps(&mut self, session: &mut dyn Session) -> Result<(), Stop> {
        self.perform(session, Act::Start)?;
        for (index, step) in self.scenario.steps.iter().enumerate() {
            (self.step, self.number, self.at) = (Some(step), index + 1, step.at);
            self.take_step(session, &step.action)?;
        }
        Ok(())
    }

    fn take_step(&mut self, session: &mut dyn Session, action: &Action) -> Result<(), Stop> {
        let turn = self.game.rules().turn();
        match action {
            Action::Play(line) => values::moves_of(line, self.game.game()).try_for_each(|text| {
                let mv = self.game.rules().read_move(text).map_err(|refusal| self.refused(text, &refusal))?;
                self.perform_as(session, Act::Play(mv), text)
            }),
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
            Action::Practice(step) => self.perform(session, Act::Practice(step)),
        }
    }

    fn reject(&mut self, session: &mut dyn Session, text: &str, because: Option<ClauseId>) -> Result<(), Stop> {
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
            return Err(Divergence::new(because, Field::Move, message)
                .values(because, refusal.clause)
                .level(Level::Must)
                .into());
        }
        self.perform(session, Act::Reject(read.as_ref().map_or(text, Move::as_str), &refusal))
    }

    fn expect(&mut self, session: &mut dyn Session, expectation: &Expectation) -> Result<(), Stop> {
        self.at = expectation.at;
        if let Some(family) = expectation.what.family() {
            if self.target.understands(family) {
                return self.perform(session, Act::Expect(expectation));
            }
            self.evidence.note(format!("`{}` was not compared: it needs {}", expectation.key, family.needs()));
            return Ok(());
        }
        let last_move = self.last_move.as_ref().map(|(before, mv)| (before.rules() as _, *mv));
        expect::check(&expectation.what, &self.game, last_move, self.scenario)
            .map_err(|problem| problem.into_stop(|cause| self.bad_input(cause, None)))?;
        if self.target.is_reference() {
            self.evidence.compared(expectation.what.field());
        } else if let Expected::Perft { depth, nodes } = expectation.what {
            let cue = Cue { act: Act::Perft(depth), before: &self.game, after: &self.game };
            if let Some(counted) = session.perform(cue, &mut self.evidence)?.nodes {
                self.evidence.compared(Field::Perft);
                if counted != nodes {
                    return Err(descend::explain(self.target, self.game.rules(), depth, nodes, counted));
                }
            }
        }
        Ok(())
    }

    fn perform(&mut self, session: &mut dyn Session, act: Act<'_>) -> Result<(), Stop> {
        self.perform_as(session, act, self.step.map_or("start", Step::key))
    }

    /// `written` is how the scenario put the act, in case the reference refuses it.
    fn perform_as(&mut self, session: &mut dyn Session, act: Act<'_>, written: &str) -> Result<(), Stop> {
        apply(&mut self.game, act).map_err(|refusal| self.refused(written, &refusal))?;
        if self.target.is_reference() && matches!(act, Act::Play(_) | Act::Reject(..)) {
            self.evidence.compared(Field::Move);
        }
        if self.timeline.is_none() {
            return Ok(());
        }
        if interrupted() {
            return Err(Stop::skip("interrupted"));
        }
        self.placing_breaches(|replay| replay.observe(session, act))?;
        let before = std::mem::replace(&mut self.before, self.game.clone());
        if let Act::Play(mv) = act {
            self.last_move = Some((before, mv));
        }
        Ok(())
    }

    fn observe(&mut self, session: &mut dyn Session, act: Act<'_>) -> Result<(), Stop> {
        let cue = Cue { act, before: &self.before, after: &self.game };
        let mut moment = Moment::of(cue, self.number, self.step);
        let end = session.perform(cue, &mut self.evidence).and_then(|mut observation| {
            if let Some(game) = observation.game.take() {
                moment.fen = game.rules().fen();
                self.game = game;
            }
            let cue = Cue { act, before: &self.before, after: &self.game };
            let end = self.comparison.compare(cue, &observation, &mut self.evidence);
            moment.shown =
                if self.target.is_reference() { Shown::by_reference(cue.after) } else { Shown::by_target(observation) };
            end
        });
        self.timeline.get_or_insert_default().push(moment);
        end
    }

    /// Runs `work`, and gives each breach that it records the current place.
    fn placing_breaches(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let placed = self.evidence.breaches.len();
        let end = work(self);
        let mut breaches = std::mem::take(&mut self.evidence.breaches);
        breaches[placed..].iter_mut().for_each(|breach| self.place(breach));
        self.evidence.breaches = breaches;
        end
    }

    fn place(&self, divergence: &mut Divergence) {
        let timeline = self.timeline.as_deref().unwrap_or_default();
        divergence.step = self.number;
        divergence.line = self.scenario.document().line(self.at).unwrap_or(0);
        if divergence.context.is_empty() {
            divergence.context = timeline::context(timeline);
        }
        if divergence.fen.is_empty() {
            divergence.fen = self.game.rules().fen();
        }
        if divergence.leds.is_none() {
            divergence.board.get_or_insert_with(|| self.game.rules().diagram());
        }
        if let Some(moment) = timeline.last().filter(|moment| divergence.proof.is_empty() && moment.step == self.number)
        {
            divergence.proof = moment.shown.wire.iter().map(|line| excerpt(line, 400).into_owned()).collect();
        }
    }

    /// The scenario asks for something that the rules forbid.
    fn refused(&self, written: &str, refusal: &Refusal) -> Stop {
        let rules = self.game.rules();
        let cause = format!("`{}` is illegal here: {refusal} ({})", excerpt(written, 60), refusal.clause);
        let hint = if refusal.clause == rules.clause(Topic::Notation) {
            expect::suggest_move(rules, written)
        } else {
            format!("{}; the position is {}", refusal.clause.text, rules.fen())
        };
        self.bad_input(cause, Some(hint))
    }

    fn bad_input(&self, cause: String, hint: Option<String>) -> Stop {
        Stop::Error(self.scenario.document().locate(self.at.problem(cause)).hint(hint).into())
    }
}

fn apply(game: &mut Referee, act: Act<'_>) -> Result<(), Refusal> {
    match act {
        Act::Play(mv) => game.play(mv),
        Act::Wait(time) => {
            game.wait(time);
            Ok(())
        }
        Act::Roll(roll) => game.roll(roll),
        Act::Resign(side) => game.resign(side),
        Act::Draw(DrawAction::Offer, side) => game.offer_draw(side),
        Act::Draw(answer, side) => game.answer_draw(side, answer == DrawAction::Accept),
        Act::Claim(intended) => game.claim_draw(intended),
        _ => Ok(()),
    }
}
