//! Power cuts, and what the next boot must remember.

use std::time::Duration;

use super::boot::BOOT;
use super::menu::menu_stands;
use super::position::Ply;
use super::probe::Agreement;
use super::record::Shot;
use super::signals::{is_turn_signal, turn_lights};
use super::wifi::{JOINING, has_tried_to_join};
use super::{Disturbance, Fault, HOME, Judge, Moment, Phase, REACTION, Record, STILLNESS, Turn, menu};
use crate::board::device::{Ability, EventKind, Stimulus};
use crate::finding::Stop;
use crate::rules::Side;
use crate::scenario::board::{BoardSetup, Power};
use crate::spec::{Field, openchess};

/// A board may save a little after it has shown a move.
const SAVING: Duration = Duration::from_secs(1);

const POWER_CUT: Disturbance = Disturbance::new(openchess::SAVE_POSITION, "a power cut");
const CUT_IN_SAVE: Disturbance = Disturbance::new(openchess::SAVE_ATOMIC, "a power cut during a save");

/// What the manual says is in flash.
#[derive(Debug, Clone, Copy)]
pub enum Saved {
    Nothing,
    /// A game, and its turn as far as the engine has dictated it.
    Game(Turn),
    /// The game before this move or after it.
    MidMove(Ply),
    Finished,
    /// A game that has not begun, or of which nothing is known.
    Unknown,
}

impl Judge {
    pub fn power(&mut self, power: Power) -> Result<(), Stop> {
        match power {
            Power::On => self.switch_on(),
            Power::Off => self.switch_off(),
            Power::Cycle => self.switch_off().and_then(|()| self.switch_on()),
            Power::CutInSave(bytes) => {
                self.history.cut_in_save = Some(bytes);
                self.hand.require(Ability::CutInSave)
            }
        }
    }

    fn switch_off(&mut self) -> Result<(), Stop> {
        self.hand.require(Ability::PowerCycle)?;
        let has_begun = self.history.moved && self.position.occupied() != HOME;
        let saved = match self.phase {
            Phase::Off(_) => return Ok(()),
            Phase::Over { .. } => Saved::Finished,
            Phase::Turn(_) | Phase::Completing(_) | Phase::Promoting { .. } if !has_begun => Saved::Unknown,
            Phase::Turn(Turn { dictated: Some(ply), .. }) if !self.hand.sensed().has(ply.from) => Saved::MidMove(ply),
            Phase::Turn(turn) => Saved::Game(turn),
            Phase::Thinking(_) => self.expected_reply().map_or(Saved::Unknown, |ply| Saved::Game(Turn::dictating(ply))),
            Phase::Completing(made) | Phase::Promoting { made, .. } => Saved::MidMove(made.ply),
            Phase::Mismatched(resumption) => resumption.saved,
            Phase::Open(_) => Saved::Unknown,
            Phase::Arranging { .. } if self.history.was_full => Saved::Unknown,
            _ => Saved::Nothing,
        };
        self.hand.wait(SAVING)?;
        self.begin_gesture();
        self.phase = Phase::Off(saved);
        self.verdicts.forget_unconfirmed();
        self.history.on_trial = None;
        self.journal.disturb(POWER_CUT);
        self.hand.switch(false)?;
        self.hand.wait(SAVING)
    }

    fn boot(&mut self) -> Result<Moment, Stop> {
        self.begin_gesture();
        self.script.booted = self.gesture.0;
        self.history.resumed_mid_count = self.position.is_mid_count();
        self.hand.switch(true)?;
        Ok(self.gesture.0)
    }

    fn switch_on(&mut self) -> Result<(), Stop> {
        let Phase::Off(saved) = self.phase else { return Ok(()) };
        let since = self.boot()?;
        match saved {
            Saved::Nothing => self.judge_fresh_boot(since),
            Saved::Game(_) | Saved::MidMove(_) if self.hand.sensed() == HOME => self.judge_boot_at_home(since),
            Saved::Game(turn) if self.amiss().is_empty() => self.judge_resume(since, turn),
            Saved::Game(_) | Saved::MidMove(_) => self.resume_in_doubt(saved, since),
            Saved::Finished => self.judge_boot_after_the_end(),
            Saved::Unknown => self.follow_any_boot(),
        }
    }

    fn judge_fresh_boot(&mut self, since: Moment) -> Result<(), Stop> {
        let forgotten_by = self.history.forgotten_by.filter(|_| HOME.is_subset(self.hand.sensed()));
        self.restart();
        (self.journal.disturbance, self.journal.is_unsettled) = (None, false);
        if let Some((clause, was_at_risk)) = forgotten_by {
            let resumed = |record: &Record| Side::ALL.iter().any(|&side| is_turn_signal(record, side));
            self.hand.wait_until(BOOT, |record| menu_stands(record) || resumed(record))?;
            let (expected, record) = (self.menu_lights(), self.hand.record());
            if !menu_stands(record) {
                let fault = Fault::lights("the boot did not lead to the menu", expected, record.picture());
                return Err(fault.quoting(record, since).fatal(clause));
            }
            if was_at_risk {
                self.verdicts.held(clause);
            }
        }
        self.judge_set_up(since, BOOT)?;
        self.judge_boot(since, true)
    }

    /// The manual does not say what this boot brings, so the judge goes along with what it knows.
    fn follow_any_boot(&mut self) -> Result<(), Stop> {
        let (side, in_order) = (self.position.turn(), self.amiss().is_empty() && self.position.ending().is_none());
        let resumed = |record: &Record| in_order && is_turn_signal(record, side) && record.is_still(REACTION);
        self.hand.wait_until(BOOT, |record| menu_stands(record) || resumed(record))?;
        self.phase = if menu_stands(self.hand.record()) {
            self.restart();
            self.journal.begin(BoardSetup::Menu);
            Phase::Menu
        } else if resumed(self.hand.record()) && (self.difficulty.is_none() || side == Side::White) {
            self.history.skipped_the_menu = true;
            self.journal.settle();
            Phase::Turn(Turn::default())
        } else {
            Phase::Open("the manual does not say what a board resumes when it is switched on like this".into())
        };
        Ok(())
    }

    pub(super) fn note_resumed(&mut self) {
        (self.history.resumed, self.history.ever_resumed) = (true, true);
        self.journal.was_resumed = true;
        self.journal.settle();
        self.phase = Phase::Turn(Turn::default());
    }

    fn judge_resume(&mut self, since: Moment, turn: Turn) -> Result<(), Stop> {
        self.note_resumed();
        if let Some(ply) = turn.dictated {
            self.script.foreseen = Some(ply.mv);
            self.brief_the_engine()?;
        }
        if self.difficulty.is_some() {
            let rejoined = self.hand.wait_until(BOOT, |record| has_tried_to_join(record, since))?;
            if !rejoined {
                let message = "the board did not rejoin Wi-Fi to resume";
                let fault = Fault::new(Field::Wire, message, "an attempt to join", "none");
                return Err(fault.quoting(self.hand.record(), since).kind("no Wi-Fi").fatal(openchess::SAVE_AI));
            }
            if self.journal.wifi_down {
                self.phase = Phase::Open("the manual does not say how a game resumes without Wi-Fi".into());
                return Ok(());
            }
        }
        let side = self.position.turn();
        let asks = |record: &Record| record.network(since).any(|event| matches!(event.kind, EventKind::Request(_)));
        let resumed = match turn.dictated {
            Some(_) => self.hand.wait_until(JOINING, asks)?,
            None => self.confirm_turn(BOOT)? != Agreement::Lost,
        };
        let record = self.hand.record();
        let prompts = |shot: &Shot| menu::is_menu(&shot.picture) && turn.dictated.is_none();
        self.verdicts.require(openchess::SAVE_RESUME, resumed && !record.since(since).shows(prompts), || {
            let message = format!("the game did not resume by itself with {side} to move");
            let kind = if resumed { "the menu shows first" } else { "the game is lost" };
            Fault::lights(message, turn_lights(side), record.picture()).quoting(record, since).kind(kind)
        })?;
        self.judge_boot(since, false)?;
        if turn.dictated.is_some() { self.judge_engine(since) } else { self.hand.pause() }
    }

    pub(super) fn arm_the_cut(&mut self) -> Result<(), Stop> {
        let Some(after_bytes) = self.history.cut_in_save.take() else { return Ok(()) };
        self.history.cut_armed = true;
        self.hand.apply(Stimulus::CutPowerInSave { after_bytes })
    }

    pub(super) fn await_the_cut(&mut self) -> Result<(), Stop> {
        if self.history.cut_armed {
            self.hand.wait(REACTION)?;
            return Err(Stop::Ended("the board wrote nothing to flash after the move, so no save could be cut".into()));
        }
        Ok(())
    }

    /// If `answer` ended because the power went during a save: restores the power, and leaves the
    /// game after the move that was being saved, whichever game the board comes back with.
    pub(super) fn survive_a_cut(&mut self, answer: Result<(), Stop>) -> Result<(), Stop> {
        if self.hand.is_powered() || !std::mem::take(&mut self.history.cut_armed) {
            return answer;
        }
        let plain = matches!(self.phase, Phase::Turn(_)) && self.difficulty.is_none();
        let Some((before, ply)) = self.history.previous.take().filter(|_| plain) else {
            return Err(Stop::Ended("a cut in a save is followed only after a plain move of Human vs Human".into()));
        };
        self.journal.disturb(CUT_IN_SAVE);
        if !self.resumes()? {
            let actual = self.hand.record().picture();
            let after = std::mem::replace(&mut self.position, before);
            if !self.resumes()? {
                self.hand.arrange(after.occupied())?;
                self.position = after;
                let message =
                    format!("after a cut in the save of {}, neither the old game nor the new resumed", ply.mv);
                let fault = Fault::lights(message, turn_lights(self.position.turn()), actual);
                return Err(fault.fatal_as(CUT_IN_SAVE.label()));
            }
            self.changes.pop();
            self.journal.course.moves.pop();
            self.play(ply.mv, None)?;
        }
        self.verdicts.held(openchess::SAVE_ATOMIC);
        Ok(())
    }

    /// Whether a boot with the pieces of the position resumes it.
    fn resumes(&mut self) -> Result<bool, Stop> {
        self.hand.switch(false)?;
        self.hand.arrange(self.position.occupied())?;
        self.hand.wait(SAVING)?;
        self.boot()?;
        self.hand.wait_until(BOOT, |record| !record.shot().is_dark())?;
        self.hand.wait(STILLNESS)?;
        self.answers_a_lift()
    }
}
