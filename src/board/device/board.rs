//! All of a modelled board but its chip.

use std::time::Duration;

use touchmove_logic::pcb::Pcb;
use touchmove_logic::wiring::Wiring;

use super::{DARK, Event, EventKind, Flash, Network, Stimulus};

#[derive(Debug, Default)]
pub struct Board {
    pub pcb: Pcb,
    pub flash: Flash,
    pub network: Network,
    /// The power has gone, and the LEDs have yet to be reported dark.
    darkened: bool,
}

impl Board {
    pub fn wired(wiring: Wiring) -> Self {
        Self { pcb: Pcb::new(wiring), ..Self::default() }
    }

    /// Does all of a stimulus that does not concern the chip.
    pub fn apply(&mut self, stimulus: Stimulus) {
        match stimulus {
            Stimulus::Magnets(magnets) => self.pcb.magnets = magnets,
            Stimulus::Power(true) => self.flash.cut_after(None),
            Stimulus::Power(false) => {
                self.darkened = true;
                self.pcb.cut_power();
                self.network.cut_power();
                self.flash.cut_after(None);
            }
            Stimulus::CutPowerInSave { after_bytes } => self.flash.cut_after(Some(after_bytes)),
            Stimulus::Wifi(up) => self.network.set_wifi(up),
            Stimulus::Engine(reply) => self.network.script(reply),
            Stimulus::ForgetReplies => self.network.forget_replies(),
            Stimulus::Post { .. } => {}
        }
    }

    pub fn send_pixels(&mut self, words: &[u32], now: Duration, events: &mut Vec<Event>) {
        events.push(Event { at: now, kind: EventKind::Frame(*self.pcb.send_pixels(words)) });
    }

    /// The power goes during a save.
    pub fn lose_power(&mut self, now: Duration, events: &mut Vec<Event>) {
        events.push(Event { at: now, kind: EventKind::PowerLost });
        self.apply(Stimulus::Power(false));
        self.report_darkness(now, events);
    }

    pub fn report_darkness(&mut self, now: Duration, events: &mut Vec<Event>) {
        if std::mem::take(&mut self.darkened) {
            events.push(Event { at: now, kind: EventKind::Frame(DARK) });
        }
    }
}
