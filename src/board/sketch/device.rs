//! A board whose chip is a sketch's process. A power cycle is a new process.

use std::time::Duration;

use cozy_chess::{BitBoard, Square};

use super::protocol::{self, FlashMessage, Message, PinUse, RadioMessage};
use super::{Sketch, diagnosis};
use crate::board::device::{Ability, Board, Device, DeviceError, Event, EventKind, Progress, Stimulus};
use crate::input::printable;
use crate::process::{Child, CommandLine, PipeError};

/// A sketch may say this much in one run, and as much again for each minute of it. More is a flood.
const MESSAGE_ALLOWANCE: u64 = 60_000;
/// The board time that a restart takes, so that a loop of them comes to an end.
const RESTART: Duration = Duration::from_secs(1);
/// The pin calls of about ten scans.
const CALLS_TO_TRACE: usize = 3000;

pub struct SketchDevice {
    sketch: Sketch,
    now: Duration,
    board: Board,
    /// `None` while the power is off.
    chip: Option<Chip>,
    /// The scans that earlier processes made.
    earlier_scans: u64,
    /// What the sketch has done with its pins, if that is asked for.
    trace: Option<Vec<PinUse>>,
}

struct Chip {
    process: Child,
    timeout: Duration,
    powered_at: Duration,
    /// When it next acts, once it has said so. Until then there is no need to wake it.
    asleep_until: Option<Duration>,
    scans: u64,
    /// The orders for its next waking.
    visits: Vec<String>,
}

impl SketchDevice {
    pub fn new(sketch: Sketch) -> Self {
        let board = Board::wired(sketch.hardware.wiring);
        Self { sketch, now: Duration::ZERO, board, chip: None, earlier_scans: 0, trace: None }
    }

    /// The first things that a sketch does with its pins, within `time` of power-on.
    pub fn trace(sketch: Sketch, time: Duration) -> Result<Vec<PinUse>, DeviceError> {
        let mut device = Self { trace: Some(Vec::new()), ..Self::new(sketch) };
        device.apply(Stimulus::Power(true))?;
        device.run(time, &mut Vec::new())?;
        Ok(device.trace.unwrap_or_default())
    }

    fn start(&mut self) -> Result<(), DeviceError> {
        let started = CommandLine::new(&self.sketch.program).converse();
        let process = started.map_err(|error| DeviceError::Gone(error.to_string()))?;
        let (timeout, powered_at) = (self.sketch.timeout, self.now);
        let mut chip = Chip { process, timeout, powered_at, asleep_until: None, scans: 0, visits: Vec::new() };
        chip.send(&protocol::board(&self.sketch.hardware, if self.trace.is_some() { CALLS_TO_TRACE } else { 0 }))?;
        self.chip = Some(chip);
        Ok(())
    }

    fn stop(&mut self) {
        self.earlier_scans = self.scans();
        self.chip = None;
    }

    /// Lets the sketch run on towards `end`, and handles one message. Says whether there is more to do.
    fn step(&mut self, end: Duration, events: &mut Vec<Event>) -> Result<bool, DeviceError> {
        let Some(chip) = self.chip.as_mut().filter(|chip| chip.asleep_until.is_none_or(|at| at < end)) else {
            return Ok(false);
        };
        if chip.asleep_until.take().is_some() {
            let mut orders = std::mem::take(&mut chip.visits);
            // Rounded up, since the runtime counts whole microseconds.
            let horizon = end - chip.powered_at + Duration::from_nanos(999);
            orders.push(protocol::run(horizon, magnets_by_row(&self.board), self.board.network.is_wifi_up()));
            chip.send(&orders.join("\n"))?;
        }
        let (at, message) = chip.receive()?;
        // A save takes no time, so it is over once the sketch does anything else.
        if self.board.flash.is_cut_due() && !matches!(message, Message::Flash(_)) {
            self.stop();
            self.board.lose_power(self.now, events);
            return Ok(false);
        }
        self.now = at.clamp(self.now, end);
        match message {
            Message::Wait { scans } => (chip.asleep_until, chip.scans) = (Some(at), scans),
            Message::Pixels(bytes) => {
                events.push(Event { at: self.now, kind: EventKind::Frame(*self.board.pcb.send_bytes(&bytes)) });
            }
            Message::Pin(used) => self.trace.iter_mut().for_each(|trace| trace.push(used)),
            Message::Serial(line) => events.push(Event { at: self.now, kind: EventKind::Serial(line) }),
            Message::Flash(message) => chip.serve_flash(message, &mut self.board)?,
            Message::Radio(message) => chip.serve_radio(message, &mut self.board, self.now, events)?,
            Message::Hung => {
                return Err(DeviceError::Hung("the sketch hangs in a loop that makes no Arduino call".into()));
            }
            Message::Reset => {
                self.stop();
                self.board.network.cut_power();
                self.now = end.min(self.now + RESTART);
                self.start()?;
            }
        }
        Ok(true)
    }

    fn run_until(&mut self, end: Duration, events: &mut Vec<Event>) -> Result<(), DeviceError> {
        let allowance = MESSAGE_ALLOWANCE.saturating_mul(1 + (end - self.now).as_secs() / 60);
        for _ in 0..allowance {
            if !self.step(end, events)? {
                return Ok(());
            }
        }
        Err(DeviceError::Hung("the sketch hangs in a loop that floods its serial port, flash or network".into()))
    }
}

impl Device for SketchDevice {
    fn can(&self, _: Ability) -> bool {
        true
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn apply(&mut self, stimulus: Stimulus) -> Result<(), DeviceError> {
        match (&stimulus, &mut self.chip) {
            (Stimulus::Power(true), None) => self.start()?,
            (Stimulus::Power(false), _) => self.stop(),
            (Stimulus::Post { path, body }, Some(chip)) => chip.visits.push(protocol::visit(path, body)),
            _ => {}
        }
        self.board.apply(stimulus);
        Ok(())
    }

    fn run(&mut self, time: Duration, events: &mut Vec<Event>) -> Result<(), DeviceError> {
        let end = self.now.saturating_add(time);
        self.board.report_darkness(self.now, events);
        self.run_until(end, events).inspect_err(|_| self.stop())?;
        self.now = end;
        Ok(())
    }

    fn scans(&self) -> u64 {
        self.earlier_scans + self.chip.as_ref().map_or(0, |chip| chip.scans)
    }

    fn examine(&mut self) -> Result<(), DeviceError> {
        let misfit = self.sketch.misfit.get_or_init(|| diagnosis::misfit(&self.sketch));
        misfit.clone().map_or(Ok(()), |report| Err(DeviceError::Miswired(report)))
    }
}

fn magnets_by_row(Board { pcb, .. }: &Board) -> u64 {
    let turned = |square: Square| 1 << (8 * square.file() as u8 + square.rank() as u8);
    if pcb.wiring().transposed { BitBoard(pcb.magnets).iter().map(turned).sum() } else { pcb.magnets }
}

impl Chip {
    fn send(&mut self, line: &str) -> Result<(), DeviceError> {
        self.process.send(line, self.timeout).map_err(|error| self.failure(&error))
    }

    fn receive(&mut self) -> Result<(Duration, Message), DeviceError> {
        let line = self.process.receive(self.timeout).map_err(|error| self.failure(&error))?;
        let garbled = || DeviceError::Crashed("the sketch has overwritten memory that is not its own".into());
        protocol::parse(&line).map(|(time, message)| (self.powered_at + time, message)).ok_or_else(garbled)
    }

    fn failure(&self, error: &PipeError) -> DeviceError {
        let last_words = self.process.last_output(1).pop().map(|line| format!(": {}", printable(line.trim())));
        match error {
            PipeError::Silent(_) => DeviceError::TimedOut(format!("the sketch hangs: it {error}")),
            _ => DeviceError::Crashed(format!("the sketch crashed: it {error}{}", last_words.unwrap_or_default())),
        }
    }

    fn serve_flash(&mut self, message: FlashMessage, board: &mut Board) -> Result<(), DeviceError> {
        match message {
            FlashMessage::Read { offset, length } => {
                let mut bytes = vec![0; length];
                board.flash.read(offset, &mut bytes);
                self.send(&hex::encode(bytes))?;
            }
            FlashMessage::Erase { offset } => board.flash.erase(offset),
            FlashMessage::Program { offset, bytes } => board.flash.program(offset, &bytes),
        }
        Ok(())
    }

    fn serve_radio(
        &mut self,
        message: RadioMessage,
        Board { network, .. }: &mut Board,
        now: Duration,
        events: &mut Vec<Event>,
    ) -> Result<(), DeviceError> {
        match message {
            RadioMessage::Offer { name, password } => network.open_access_point(&name, &password, now, events),
            RadioMessage::Join => network.join(now, events),
            RadioMessage::Leave => {
                network.close_access_point(now, events);
                network.leave();
            }
            RadioMessage::Connect => self.send(if network.connect(now, events) { "yes" } else { "no" })?,
            RadioMessage::Request(request) => match network.send(request, now, events) {
                Some(due) => self.send(&((due - self.powered_at).as_micros() + 1).to_string())?,
                None => self.send("never")?,
            },
            RadioMessage::Response => match network.poll(now, events) {
                Progress::Answered(response) => self.send(&protocol::response(&response))?,
                Progress::Pending | Progress::Unreachable => self.send("")?,
            },
        }
        Ok(())
    }
}
