//! The hand that works a board: it moves magnets, flips the switch, and waits for what it sees.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::device::{Ability, DARK, Device, DeviceError, Event, EventKind, Stimulus};
use super::judge::{Moment, Record};
use crate::finding::{Divergence, Stop};
use crate::spec::{Field, openchess};

/// The first and the longest interval between two looks at the board.
const GLANCES: (Duration, Duration) = (Duration::from_millis(20), Duration::from_millis(250));
/// A person's pause between two gestures.
const PAUSE: Duration = Duration::from_millis(300);
/// Enough for a debounce of three scans, even if some scans serve another purpose.
const SCANS_TO_NOTICE: u64 = 8;
/// The longest that firmware may go without scanning, as in an animation.
const BLIND_LIMIT: Duration = Duration::from_secs(15);
/// The manual takes this much silence for a freeze.
const FREEZE: Duration = Duration::from_secs(30);

pub struct Hand {
    device: Box<dyn Device>,
    pieces: BitBoard,
    stuck_on: BitBoard,
    stuck_off: BitBoard,
    powered: bool,
    /// The scan count at the firmware's last sign of life, and when that was. `None` before the first.
    last_active: Option<(u64, Duration)>,
    record: Record,
    events: Vec<Event>,
}

impl Hand {
    pub fn new(device: Box<dyn Device>) -> Self {
        Self {
            device,
            pieces: BitBoard::EMPTY,
            stuck_on: BitBoard::EMPTY,
            stuck_off: BitBoard::EMPTY,
            powered: false,
            last_active: None,
            record: Record::default(),
            events: Vec::new(),
        }
    }

    pub fn can(&self, ability: Ability) -> bool {
        self.device.can(ability)
    }

    pub fn require(&self, ability: Ability) -> Result<(), Stop> {
        if self.can(ability) { Ok(()) } else { Err(DeviceError::Lacks(ability).into()) }
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn forget_since(&mut self, moment: Moment) {
        self.record.forget_since(moment);
    }

    pub fn now(&self) -> Moment {
        self.record.now()
    }

    pub fn is_powered(&self) -> bool {
        self.powered
    }

    /// The squares that pieces stand on.
    pub fn pieces(&self) -> BitBoard {
        self.pieces
    }

    /// The squares whose sensors say so.
    pub fn sensed(&self) -> BitBoard {
        (self.pieces | self.stuck_on) - self.stuck_off
    }

    pub fn apply(&mut self, stimulus: Stimulus) -> Result<(), Stop> {
        self.device.apply(stimulus)?;
        self.record.advance_to(self.device.now());
        Ok(())
    }

    /// Looks for a deeper cause of a divergence: a crash that has gone unnoticed, or a freeze.
    pub fn examine(&mut self) -> Result<(), Stop> {
        self.device.examine()?;
        if self.is_frozen()? {
            let message = format!("the firmware has frozen: it has not scanned, drawn or printed for {FREEZE:?}");
            return Err(stopped("freeze", &message).into());
        }
        Ok(())
    }

    /// Whether the firmware has scanned its sensors or changed its lights at all.
    pub fn has_run(&self) -> bool {
        self.last_active.is_some()
    }

    fn is_frozen(&mut self) -> Result<bool, Stop> {
        if !self.powered || !self.can(Ability::CountScans) {
            return Ok(false);
        }
        let (before, since) = (self.last_active, self.now());
        if before.is_some_and(|(_, at)| since.at < at + PAUSE) {
            return Ok(false);
        }
        while self.last_active == before && !self.record.has_grown(since) {
            if self.now().at >= since.at + FREEZE {
                return Ok(true);
            }
            self.wait(PAUSE)?;
        }
        Ok(false)
    }

    /// Leaves pieces on exactly these squares, at once.
    pub fn arrange(&mut self, pieces: BitBoard) -> Result<(), Stop> {
        self.pieces = pieces;
        self.apply(Stimulus::Magnets(self.sensed().0))
    }

    /// Lifts the piece on a square, or places one there.
    pub fn toggle(&mut self, square: Square) -> Result<(), Stop> {
        self.arrange(self.pieces ^ square.bitboard())
    }

    /// Makes a sensor always read `state`, or with `None` work again.
    pub fn stick(&mut self, square: Square, state: Option<bool>) -> Result<(), Stop> {
        for (stuck, reading) in [(&mut self.stuck_on, true), (&mut self.stuck_off, false)] {
            *stuck = if state == Some(reading) { *stuck | square.bitboard() } else { *stuck - square.bitboard() };
        }
        self.arrange(self.pieces)
    }

    /// Makes a sensor read wrongly for exactly `scans` scans, between two that are right.
    pub fn glitch(&mut self, square: Square, scans: u64) -> Result<(), Stop> {
        self.require(Ability::CountScans)?;
        for (magnets, count) in [(self.sensed(), 1), (self.sensed() ^ square.bitboard(), scans), (self.sensed(), 1)] {
            self.apply(Stimulus::Magnets(magnets.0))?;
            let result = self.device.run_scans(count, BLIND_LIMIT, &mut self.events);
            self.take_in(result.map(drop))?;
        }
        Ok(())
    }

    pub fn switch(&mut self, on: bool) -> Result<(), Stop> {
        self.apply(Stimulus::Power(on))?;
        self.powered = on;
        self.record.add(Event { at: self.device.now(), kind: EventKind::Frame(DARK) });
        Ok(())
    }

    /// Lets time pass. A power cut ends the wait, and whatever was waiting, as [`Stop::Ended`].
    pub fn wait(&mut self, time: Duration) -> Result<(), Stop> {
        let result = self.device.run(time, &mut self.events);
        self.take_in(result)
    }

    fn take_in(&mut self, result: Result<(), DeviceError>) -> Result<(), Stop> {
        let cut = self.events.iter().any(|event| matches!(event.kind, EventKind::PowerLost));
        let drew = self.events.iter().any(|event| matches!(event.kind, EventKind::Frame(frame) if frame != DARK));
        if drew || self.device.scans() > self.last_active.map_or(0, |(scans, _)| scans) {
            self.last_active = Some((self.device.scans(), self.device.now()));
        }
        self.events.drain(..).for_each(|event| self.record.add(event));
        self.record.advance_to(self.device.now());
        result?;
        if cut {
            self.powered = false;
            return Err(Stop::Ended("the power was cut".into()));
        }
        Ok(())
    }

    /// Waits until the board has `shown` something, or for `timeout` at most. Says whether it has.
    pub fn wait_until(&mut self, timeout: Duration, mut shown: impl FnMut(&Record) -> bool) -> Result<bool, Stop> {
        let start = self.now().at;
        while !shown(&self.record) {
            let waited = self.now().at.saturating_sub(start);
            if waited >= timeout {
                return Ok(false);
            }
            self.wait((waited / 16).clamp(GLANCES.0, GLANCES.1))?;
        }
        Ok(true)
    }

    /// Gives the firmware time to notice a gesture that it need not answer.
    pub fn pause(&mut self) -> Result<(), Stop> {
        if !self.powered {
            return Ok(());
        }
        if !self.can(Ability::CountScans) {
            return self.wait(2 * PAUSE);
        }
        let (noticed, limit) = (self.device.scans() + SCANS_TO_NOTICE, self.now().at + BLIND_LIMIT);
        self.wait(PAUSE)?;
        while self.device.scans() < noticed && self.now().at < limit {
            self.wait(PAUSE / 3)?;
        }
        Ok(())
    }
}

/// The first line of `report` is the message, and the rest is its proof.
fn stopped(kind: &str, report: &str) -> Divergence {
    let mut lines = report.lines();
    let summary = lines.next().unwrap_or_default();
    let divergence = Divergence::new(openchess::FIRMWARE_RUNNING, Field::Process, summary);
    divergence.values("firmware that keeps running", summary).proof(lines).kind(kind)
}

impl From<DeviceError> for Stop {
    fn from(error: DeviceError) -> Self {
        match error {
            DeviceError::Crashed(report) => stopped("crash", &report).into(),
            DeviceError::Hung(report) => stopped("hang", &report).into(),
            DeviceError::TimedOut(report) => stopped("hang", &report).timed_out().into(),
            DeviceError::Miswired(report) => stopped("wiring", &report).into(),
            DeviceError::Gone(why) => Self::unreachable(why),
            DeviceError::Unsupported(_) | DeviceError::Lacks(_) => Self::skip(error.to_string()),
        }
    }
}
