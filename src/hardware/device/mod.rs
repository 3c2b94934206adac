//! A rig as a board: what is done to it, and how its time passes.

mod boot;
mod life;
mod listen;
mod pieces;

use std::ops::DerefMut;
use std::time::Duration;

use touchmove_logic::test_link::{Command, offers};

use self::boot::{Boot, Clock};
pub use self::life::BOOT;
use self::life::LONGEST_GAP;
use super::Rig;
use super::emulator::Symptom;
use super::serial::Serial;
use crate::board::device::{Ability, DARK, Device, DeviceError, Event, EventKind, Frame, Network, Stimulus, http};

/// The time between looks at a running chip.
const POLL: Duration = Duration::from_millis(2);

pub struct ChipDevice<R> {
    rig: R,
    now: Duration,
    magnets: u64,
    network: Network,
    /// `None` while the power is off.
    boot: Option<Boot>,
    has_booted: bool,
    scans: u64,
    pub shown: Frame,
    /// What has happened and is yet to be handed over.
    events: Vec<Event>,
    /// The time of the latest frame, and of the latest other event.
    latest: [Duration; 2],
}

impl<R: DerefMut<Target = Rig>> ChipDevice<R> {
    pub fn new(mut rig: R) -> Self {
        if let Some(emulator) = rig.bench.wired() {
            emulator.nina(|nina| *nina = Default::default());
        }
        Self {
            rig,
            now: Duration::ZERO,
            magnets: 0,
            network: Network::default(),
            boot: None,
            has_booted: false,
            scans: 0,
            shown: DARK,
            events: Vec::new(),
            latest: [Duration::ZERO; 2],
        }
    }

    /// Halts a firmware that shows this symptom, and says where it is.
    pub fn locate_hang(&mut self, symptom: &str) -> DeviceError {
        let error = self.rig.debugger.locate_hang(symptom);
        self.give_up(error)
    }

    /// Fails if the board's own USB port has not come back since its reset.
    pub fn check_port(&mut self) -> Result<(), DeviceError> {
        let opened = self.rig.serial.as_mut().filter(|_| self.boot.is_some()).map_or(Ok(()), Serial::ensure_open);
        opened.map_err(|error| self.give_up(DeviceError::Gone(error.to_string())))
    }

    /// Lets the board run until its serial port is there, or for as long as a boot may take.
    pub fn await_port(&mut self) -> Result<(), DeviceError> {
        let end = self.now + BOOT;
        while self.now < end && self.rig.serial.as_mut().is_some_and(|port| port.ensure_open().is_err()) {
            self.run_until(self.present() + POLL)?;
        }
        self.check_port()
    }

    fn offers(&self, part: u8) -> bool {
        self.rig.profile.offers & part != 0
    }

    fn is_on_host_clock(&self) -> bool {
        self.rig.spec.host_clock && self.offers(offers::CLOCK)
    }

    fn send(&mut self, command: Command) {
        if let Some(Boot { link: Some(link), .. }) = &mut self.boot {
            link.send(command);
        }
    }

    /// An event keeps its own time, however late it was heard. Frames come by another road than lines do, so each
    /// are kept in order among themselves.
    fn emit(&mut self, at: Duration, kind: EventKind) {
        if let EventKind::Frame(frame) = &kind
            && std::mem::replace(&mut self.shown, *frame) == *frame
        {
            return;
        }
        let latest = &mut self.latest[usize::from(!matches!(kind, EventKind::Frame(_)))];
        *latest = at.max(*latest);
        self.events.push(Event { at: *latest, kind });
    }

    /// On its own clock the chip runs on, whether or not anybody is looking.
    fn present(&self) -> Duration {
        match &self.boot {
            Some(Boot { clock: Clock::Chip { started, .. }, powered_at, .. }) => {
                self.now.max(*powered_at + (self.rig.bench.now() - *started))
            }
            _ => self.now,
        }
    }

    /// Firmware that can act a cut out is asked to, so that it saves just as it does on a rig.
    fn cut_after(&mut self, bytes: Option<usize>) {
        match (self.offers(offers::POWER_CUT), self.rig.bench.wired()) {
            (false, Some(emulator)) => emulator.probe.chip().cut_power_after(bytes),
            _ => self.send(Command::CutAfter(bytes.map(|bytes| bytes.try_into().unwrap_or(u32::MAX)))),
        }
    }

    fn change_network(&mut self, change: impl FnOnce(&mut Network)) {
        match (self.offers(offers::NETWORK), self.rig.bench.wired()) {
            (false, Some(emulator)) => emulator.nina(|nina| change(nina.network())),
            _ => change(&mut self.network),
        }
    }

    fn run_until(&mut self, end: Duration) -> Result<(), DeviceError> {
        let Some(boot) = &mut self.boot else { return Ok(()) };
        if let Clock::Host { until, next_due } = &mut boot.clock {
            let millis = (end - boot.powered_at).as_nanos().div_ceil(1_000_000);
            let millis = u32::try_from(millis)
                .map_err(|_| DeviceError::Gone("the test link's clock ends after 49 days".into()))?;
            if next_due.is_some_and(|due| due >= millis) {
                return Ok(());
            }
            (*until, *next_due) = (millis, None);
            self.note_life();
            self.send(Command::RunUntil(millis));
            return self.await_pause();
        }
        // The emulator dates all that it sees, so only a link needs frequent looks there.
        let interval = if self.rig.is_wired && boot.link.is_none() { LONGEST_GAP } else { POLL };
        while self.now < end && self.boot.is_some() {
            self.pass(interval.min(end.saturating_sub(self.present())))?;
        }
        Ok(())
    }

    fn await_pause(&mut self) -> Result<(), DeviceError> {
        while let Some(Boot { clock: Clock::Host { next_due: None, .. }, .. }) = self.boot {
            self.pass(POLL)?;
        }
        Ok(())
    }

    /// Lets the chip run for a moment, and takes in what it has done.
    fn pass(&mut self, time: Duration) -> Result<(), DeviceError> {
        let rig = &mut *self.rig;
        if let Some(Boot { link: Some(link), .. }) = &mut self.boot {
            link.flush(&mut rig.debugger.core()?)?;
        }
        rig.bench.wait(time);
        let heard = self.listen();
        if matches!(heard, Err(DeviceError::Crashed(_))) {
            // A broken link may be only the mark of a HardFault.
            self.rig.debugger.check_running()?;
        }
        heard.and_then(|()| self.check_life())
    }

    /// The error to give in place of a symptom, if the emulator may be the one at fault.
    pub fn shortcoming(&mut self, symptom: Symptom) -> Option<DeviceError> {
        let shortcoming = self.rig.bench.wired()?.shortcoming(symptom)?;
        Some(DeviceError::Unsupported(format!("the firmware {shortcoming}")))
    }

    /// Ends the boot, and says whose fault that is.
    fn give_up(&mut self, error: DeviceError) -> DeviceError {
        self.boot = None;
        self.rig.is_lost |= matches!(error, DeviceError::Gone(_));
        match error {
            DeviceError::Gone(why) => DeviceError::Gone(format!("rig {}: {why}", self.rig.spec.name)),
            DeviceError::Crashed(_) => self.shortcoming(Symptom::Crash).unwrap_or(error),
            DeviceError::Hung(_) => self.shortcoming(Symptom::Hang).unwrap_or(error),
            other => other,
        }
    }
}

impl<R: DerefMut<Target = Rig> + Send> Device for ChipDevice<R> {
    fn can(&self, ability: Ability) -> bool {
        match ability {
            Ability::PowerCycle => true,
            Ability::CutInSave => self.offers(offers::POWER_CUT) || self.rig.is_wired,
            Ability::Network => self.offers(offers::NETWORK) || self.rig.profile.uses_nina,
            Ability::Serial => self.rig.shows_serial(),
            // A chip on real time cannot be stopped between two scans.
            Ability::CountScans => self.is_on_host_clock() || self.rig.is_wired,
        }
    }

    fn now(&self) -> Duration {
        self.now
    }

    fn apply(&mut self, stimulus: Stimulus) -> Result<(), DeviceError> {
        let require = |ability| if self.can(ability) { Ok(()) } else { Err(DeviceError::Lacks(ability)) };
        match stimulus {
            Stimulus::Magnets(magnets) => self.set_magnets(magnets).map_err(|error| self.give_up(error))?,
            Stimulus::Power(false) => self.switch_off(self.now).map_err(|error| self.give_up(error))?,
            Stimulus::Power(true) if self.boot.is_none() => {
                self.rig.profile.defect.clone().map_or(Ok(()), Err)?;
                self.switch_on().map_err(|error| self.give_up(error))?;
            }
            Stimulus::Power(true) => self.cut_after(None),
            Stimulus::CutPowerInSave { after_bytes } => {
                require(Ability::CutInSave)?;
                self.cut_after(Some(after_bytes));
            }
            Stimulus::Wifi(up) => {
                require(Ability::Network).map(|()| self.change_network(|network| network.set_wifi(up)))?
            }
            Stimulus::Engine(reply) => {
                require(Ability::Network).map(|()| self.change_network(|network| network.script(reply)))?
            }
            Stimulus::ForgetReplies => {
                require(Ability::Network).map(|()| self.change_network(|network| network.forget_replies()))?
            }
            // The link carries no web server.
            Stimulus::Post { path, body } => {
                if let Some(emulator) = self.rig.bench.wired() {
                    emulator.nina(|nina| nina.visit(http::form_post(&path, &body)));
                }
            }
        }
        Ok(())
    }

    fn run(&mut self, time: Duration, events: &mut Vec<Event>) -> Result<(), DeviceError> {
        let end = self.present().saturating_add(time);
        let outcome = self.run_until(end);
        let reached = if outcome.is_ok() { end } else { self.now };
        self.now = self.latest.into_iter().fold(self.now.max(reached), Duration::max);
        events.append(&mut self.events);
        outcome.map_err(|error| self.give_up(error))
    }

    fn scans(&self) -> u64 {
        self.scans
    }

    /// Waits for the next sign of life. On the host's clock, every run has ended with one. Then it looks whether the
    /// firmware is still waiting on something that the emulator lacks.
    fn examine(&mut self) -> Result<(), DeviceError> {
        let own_clock = |boot: &&Boot| matches!(boot.clock, Clock::Chip { .. });
        let heard_at = |device: &Self| device.boot.as_ref().filter(own_clock).map(|boot| boot.silence.since);
        let before = heard_at(self);
        while before.is_some() && heard_at(self) == before {
            self.pass(POLL).map_err(|error| self.give_up(error))?;
        }
        self.check_port()?;
        self.shortcoming(Symptom::WrongAnswer).map_or(Ok(()), Err)
    }
}
