//! Turns the acts of a replay into work for the hand and the judge.

use cozy_chess::BitBoard;

use crate::board::device::{Ability, Device, DeviceError};
use crate::board::judge::{self, Change, HOME, Judge, Moment};
use crate::finding::{Evidence, Stop};
use crate::rules::{Move, Referee, TimeControl};
use crate::run::{Act, Cue, Observation, Session};
use crate::scenario::board::{BoardExpect, BoardSetup, BoardStep, Choice, Power};
use crate::scenario::{Action, Expected, Scenario, values};
use crate::spec::{Field, Spec, openchess};

pub struct BoardSession<'a> {
    scenario: &'a Scenario,
    judge: Judge,
    /// The moves of the `play` steps that are still to come, last first.
    moves_ahead: Vec<&'a str>,
    /// How far the serial output has been reported.
    reported: Moment,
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
            _ => None,
        },
        _ => None,
    }
}

impl<'a> BoardSession<'a> {
    pub fn open(scenario: &'a Scenario, device: Box<dyn Device>) -> Result<Self, Stop> {
        let actions = || scenario.steps.iter().map(|step| &step.action);
        let to_start = matches!(scenario.board, Some(BoardSetup::Ai(_))).then_some(Ability::Network);
        if let Some(ability) = actions().filter_map(needs).chain(to_start).find(|&ability| !device.can(ability)) {
            return Err(DeviceError::Lacks(ability).into());
        }
        let lines = actions().filter_map(|action| if let Action::Play(line) = action { Some(line) } else { None });
        let mut moves_ahead: Vec<&str> = lines.flat_map(|line| values::moves_of(line, scenario.game())).collect();
        moves_ahead.reverse();
        Ok(Self { scenario, judge: Judge::new(device), moves_ahead, reported: Moment::default() })
    }

    /// Says whether a move that was offered has been taken.
    fn act(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Option<bool>, Stop> {
        match cue.act {
            Act::Start => {
                if self.scenario.control != TimeControl::Unlimited {
                    evidence.note("clocks were not compared: the board has none");
                }
                self.judge.begin(self.scenario.board.unwrap_or_default())?;
            }
            Act::Play(mv) => {
                let reply = self.next_move(cue.after);
                self.judge.play(mv, reply)?;
                evidence.compared(Field::Check);
                return Ok(Some(true));
            }
            Act::Reject(text, _) if self.judge.attempt(text)? => return Ok(Some(false)),
            Act::Reject(text, _) => {
                evidence.note(format!("{text} was not tried: a board cannot tell it from other moves"))
            }
            Act::Wait(time) => self.judge.wait(time)?,
            Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => {
                evidence.note("resignations, offers and claims were not compared: the board has none");
            }
            Act::Board(step) => self.take_step(step)?,
            Act::Expect(expectation) => {
                if let Expected::Board(expected) = &expectation.what {
                    self.expect(expected, evidence)?;
                }
            }
            Act::Perft(_) | Act::Roll(_) | Act::Wire(_) | Act::Practice(_) => {}
        }
        Ok(None)
    }

    /// The move that the scenario plays after this one, which an engine can be told to choose.
    fn next_move(&mut self, game: &Referee) -> Option<Move> {
        self.moves_ahead.pop();
        let text = self.moves_ahead.last().filter(|_| self.judge.is_against_ai())?;
        game.rules().read_move(text).ok().filter(|&mv| game.rules().after(mv).is_ok())
    }

    fn take_step(&mut self, step: &BoardStep) -> Result<(), Stop> {
        let judge = &mut self.judge;
        match step {
            BoardStep::Lift(squares) => squares.iter().try_for_each(|&square| judge.lift(square)),
            BoardStep::Place(squares) => squares.iter().try_for_each(|&square| judge.place(square)),
            BoardStep::Slide { from, over, to } => judge.slide(*from, over, *to),
            BoardStep::Bounce { square, scans, times } => judge.bounce(*square, *scans, *times),
            BoardStep::Stuck(sensors) => sensors.iter().try_for_each(|&(square, state)| judge.stick(square, state)),
            BoardStep::SetUp => judge.arrange(HOME),
            BoardStep::Clear => judge.arrange(BitBoard::EMPTY),
            BoardStep::Choose(choice) => judge.choose(*choice),
            BoardStep::Power(power) => judge.power(*power),
            BoardStep::Wifi(up) => judge.set_wifi(*up),
            BoardStep::Engine { answer, after } => judge.script_engine(answer, *after),
        }
    }

    fn expect(&mut self, expected: &BoardExpect, evidence: &mut Evidence) -> Result<(), Stop> {
        if expected.field() == Field::Serial && !self.judge.hand().can(Ability::Serial) {
            evidence.note("`serial` was not compared: this board does not show it");
            return Ok(());
        }
        evidence.compared(expected.field());
        let covered = self.scenario.covers.iter().copied().find(|&clause| Spec::Openchess.has(clause));
        self.judge.expect(expected, covered)
    }

    /// The reference after what gestures have done, if that is not simply the act itself.
    fn follow(&mut self, cue: Cue<'_>) -> Option<Referee> {
        let changes = self.judge.take_changes();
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
        let accepted = self.act(cue, evidence);
        let accepted = self.judge.report(accepted, evidence)?;
        evidence.compared(Field::Leds);
        evidence.held(openchess::FIRMWARE_RUNNING);
        if self.judge.is_over() {
            evidence.compared(Field::Outcome);
        }
        let game = self.follow(cue);
        let record = self.judge.hand().record();
        let serial = record.lines(std::mem::replace(&mut self.reported, record.now())).map(str::to_owned).collect();
        Ok(Observation { accepted, leds: Some(judge::leds(record.picture())), serial, game, ..Observation::default() })
    }
}
