//! Turns the acts of a replay into work for the hand and the judge.

use cozy_chess::BitBoard;

use super::sweep::Sweep;
use crate::board::device::{Ability, Device, DeviceError};
use crate::board::investigator::{Controls, Investigator};
use crate::board::judge::{self, Change, HOME, Judge};
use crate::finding::{Divergence, Evidence, Stop};
use crate::rules::{Move, Referee, TimeControl};
use crate::run::{Act, Cue, Observation, Session};
use crate::scenario::board::{BoardExpect, BoardSetup, BoardStep, Choice, Power};
use crate::scenario::{Action, Expected, Scenario, values};
use crate::spec::{Field, Spec};

pub struct BoardSession<'a> {
    scenario: &'a Scenario,
    board: Investigator<'a>,
    /// The moves of the `play` steps that are still to come, last first.
    moves_ahead: Vec<&'a str>,
    has_played: bool,
    sweep: Sweep,
}

/// What a device must be able to do for a step.
fn needs(action: &Action) -> Option<Ability> {
    match action {
        Action::Board(step) => match step {
            BoardStep::Bounce { .. } | BoardStep::Slide { .. } => Some(Ability::CountScans),
            BoardStep::Power(Power::Off | Power::Cycle) => Some(Ability::PowerCycle),
            BoardStep::Power(Power::CutInSave(_)) => Some(Ability::CutInSave),
            BoardStep::Wifi(_) | BoardStep::Engine { .. } => Some(Ability::Network),
            BoardStep::Choose(Choice::Difficulty(_)) => Some(Ability::Network),
            BoardStep::Choose(Choice::Human | Choice::Ai | Choice::SensorTest | Choice::ComingSoon)
            | BoardStep::Power(Power::On)
            | BoardStep::Lift(_)
            | BoardStep::Place(_)
            | BoardStep::LiftFor(..)
            | BoardStep::Pace(_)
            | BoardStep::Sweep { .. }
            | BoardStep::Stuck(_)
            | BoardStep::SetUp
            | BoardStep::Clear => None,
        },
        Action::Play(_)
        | Action::Reject { .. }
        | Action::Wait(_)
        | Action::Expect(_)
        | Action::Roll(_)
        | Action::Resign(_)
        | Action::Draw(..)
        | Action::Claim(_)
        | Action::Wire(_)
        | Action::Bot(_)
        | Action::Practice(_)
        | Action::Library(_) => None,
    }
}

impl<'a> BoardSession<'a> {
    pub fn open(
        scenario: &'a Scenario,
        device: Box<dyn Device>,
        controls: Option<&'a Controls>,
        sweep: Sweep,
    ) -> Result<Self, Stop> {
        let actions = || scenario.steps.iter().map(|step| &step.action);
        let to_start = matches!(scenario.board, Some(BoardSetup::Ai(_))).then_some(Ability::Network);
        if let Some(ability) = actions().filter_map(needs).chain(to_start).find(|&ability| !device.can(ability)) {
            return Err(DeviceError::Lacks(ability).into());
        }
        let lines = actions().filter_map(|action| if let Action::Play(line) = action { Some(line) } else { None });
        let mut moves_ahead: Vec<&str> = lines.flat_map(|line| values::moves_of(line, scenario.game())).collect();
        moves_ahead.reverse();
        Ok(Self { scenario, board: Investigator::new(device, controls), moves_ahead, has_played: false, sweep })
    }

    /// Says whether a move that was offered has been taken.
    fn act(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Option<bool>, Stop> {
        match cue.act {
            Act::Start => {
                if self.scenario.control != TimeControl::Unlimited {
                    evidence.note("clocks were not compared: the board has none");
                }
                let start = self.scenario.board.unwrap_or_default();
                self.work(evidence, |judge| judge.begin(start))?;
            }
            Act::Play(mv) => {
                let reply = self.next_move(cue.after);
                return Ok(self.board.perform(evidence, |judge| judge.play(mv, reply))?.map(|()| true));
            }
            Act::Reject(text, _) => match self
                .board
                .perform(evidence, |judge| judge.catch_up().and_then(|()| judge.attempt(text)))?
            {
                Some(Some(false)) => return Ok(Some(false)),
                Some(None) => evidence.note(format!("{text} was not tried: a board cannot tell it from other moves")),
                // The judge has reported it.
                Some(Some(true)) | None => {}
            },
            Act::Wait(time) => self.work(evidence, |judge| judge.wait(time))?,
            Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => {
                evidence.note("resignations, offers and claims were not compared: the board has none");
            }
            Act::Board(step) => self.take_step(step, evidence)?,
            Act::Expect(expectation) => {
                if let Expected::Board(expected) = &expectation.what {
                    self.expect(expected, evidence)?;
                }
            }
            Act::Perft(_) => evidence.note("`perft` was not compared: a board counts no moves"),
            Act::Roll(_) | Act::Wire(_) | Act::Practice(_) => return Err(Stop::skip("a board cannot take this step")),
        }
        Ok(None)
    }

    /// Whether the scenario has moves to play, and no clause of its own to show for itself without them.
    fn is_only_a_game(&self) -> bool {
        let plays = self.scenario.steps.iter().any(|step| matches!(step.action, Action::Play(_)));
        plays && !self.scenario.covers.iter().any(|&clause| Spec::Openchess.has(clause))
    }

    /// Only moves can be hurried, so any other work first lets the board catch up.
    fn work(&mut self, evidence: &mut Evidence, work: impl Fn(&mut Judge) -> Result<(), Stop>) -> Result<(), Stop> {
        self.board.perform(evidence, |judge| judge.catch_up().and_then(|()| work(judge))).map(drop)
    }

    /// The move that the scenario plays after this one, which an engine can be told to choose.
    fn next_move(&mut self, game: &Referee) -> Option<Move> {
        self.moves_ahead.pop();
        let text = self.moves_ahead.last().filter(|_| self.board.judge().is_against_ai())?;
        game.rules().read_move(text).ok().filter(|&mv| game.rules().after(mv).is_ok())
    }

    fn take_step(&mut self, step: &BoardStep, evidence: &mut Evidence) -> Result<(), Stop> {
        match step {
            BoardStep::Lift(squares) => squares.iter().try_for_each(|&at| self.work(evidence, |judge| judge.lift(at))),
            BoardStep::Place(squares) => {
                squares.iter().try_for_each(|&at| self.work(evidence, |judge| judge.place_as_written(at)))
            }
            BoardStep::LiftFor(square, time) => self.work(evidence, |judge| judge.lift_for(*square, *time)),
            BoardStep::Pace(pace) => {
                self.work(evidence, |_| Ok(()))?;
                self.board.judge().set_pace(*pace);
                Ok(())
            }
            BoardStep::Sweep { over, .. } => {
                let delay = self.sweep.begin(*over, evidence);
                self.board.perform(evidence, |judge| judge.delay(delay)).map(drop)
            }
            BoardStep::Slide { from, over, to } => self.work(evidence, |judge| judge.slide(*from, over, *to)),
            BoardStep::Bounce { square, scans, times } => {
                self.work(evidence, |judge| judge.bounce(*square, *scans, *times))
            }
            BoardStep::Stuck(sensors) => {
                sensors.iter().try_for_each(|&(square, state)| self.work(evidence, |judge| judge.stick(square, state)))
            }
            BoardStep::SetUp => self.work(evidence, |judge| judge.arrange(HOME)),
            BoardStep::Clear => self.work(evidence, |judge| judge.arrange(BitBoard::EMPTY)),
            BoardStep::Choose(choice) => self.work(evidence, |judge| judge.choose(*choice)),
            BoardStep::Power(power) => self.work(evidence, |judge| judge.power(*power)),
            BoardStep::Wifi(up) => self.work(evidence, |judge| judge.set_wifi(*up)),
            BoardStep::Engine { answer, after, is_awaited } => {
                self.work(evidence, |judge| judge.script_engine(answer, *after, *is_awaited))
            }
        }
    }

    fn expect(&mut self, expected: &BoardExpect, evidence: &mut Evidence) -> Result<(), Stop> {
        if expected.field() == Field::Serial && !self.board.judge().hand().can(Ability::Serial) {
            evidence.note("`serial` was not compared: this board does not show it");
            return Ok(());
        }
        let covered = self.scenario.covers.iter().copied().find(|&clause| Spec::Openchess.has(clause));
        self.work(evidence, |judge| judge.expect(expected, covered))
    }

    /// The reference after what gestures have done, if that is not simply the act itself.
    fn follow(&mut self, cue: Cue<'_>) -> Option<Referee> {
        let changes = self.board.take_changes();
        if matches!((cue.act, &changes[..]), (_, []) | (Act::Play(_), [Change::Played(_)])) {
            return None;
        }
        changes.into_iter().try_fold(cue.before.clone(), |mut game, change| match change {
            Change::Played(mv) => game.play(mv).ok().map(|()| game),
            Change::Restarted(setup) => Referee::new(&setup, game.control()).ok(),
        })
    }
}

impl Session for BoardSession<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let earlier = evidence.breaches.len();
        let mut answer = self.act(cue, evidence);
        self.sweep.add_shares(&mut evidence.breaches[earlier..], &mut answer);
        // The manual knows no repetition, so a board may play on where the rules have drawn the game.
        if matches!(cue.act, Act::Play(_)) && cue.before.outcome().is_some_and(|end| end.winner.is_none()) {
            let last = if let Err(Stop::Diverged(last)) = &mut answer { Some(&mut **last) } else { None };
            evidence.breaches[earlier..].iter_mut().chain(last).for_each(Divergence::soften);
        }
        let accepted = match answer {
            Err(Stop::Ended(reason)) if !self.has_played && self.is_only_a_game() => return Err(Stop::Skip(reason)),
            answer => answer?,
        };
        self.has_played |= accepted == Some(true);
        let game = self.follow(cue);
        let judge = self.board.judge();
        let leds = Some(judge::leds(judge.hand().record().picture()));
        Ok(Observation { accepted, leds, serial: judge.take_lines(), game, ..Observation::default() })
    }

    fn finish(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        let earlier = evidence.breaches.len();
        let mut end = self.work(evidence, Judge::finish);
        self.sweep.add_shares(&mut evidence.breaches[earlier..], &mut end);
        end
    }
}
