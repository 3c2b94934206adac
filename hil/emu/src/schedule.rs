//! The loop that runs the chip: which core goes next, for how long, and what happens in between.

use crate::bus::{Bus, Reset};
use crate::cpu::{Activity, Core, PC, Stop};
use crate::debug::Halt;
use crate::{Chip, MICROSECOND, Picos, rom};

/// Two running cores take turns in steps of the timer, so that neither can see it run backwards.
const TURN: Picos = MICROSECOND;
/// About 100 days. It leaves room to add any span to a time.
const END_OF_TIME: Picos = Picos::MAX / 2;

impl Chip {
    pub(crate) fn run_until(&mut self, deadline: Picos) {
        let deadline = deadline.min(END_OF_TIME);
        while self.now < deadline {
            let limit = self.catch_up().min(deadline);
            let now = match self.cores.each_ref().map(Core::is_running) {
                [false, false] => self.bus.run_pios_quietly(limit),
                [true, true] => self.run_both(limit),
                [_, second] => self.run_alone(second.into(), limit),
            };
            // A core may end a long step after the deadline. The pins must not follow it: their inputs may yet change.
            self.now = self.now.max(now.min(deadline));
        }
        self.catch_up();
        self.bus.pins.latch_pixels(self.now);
    }

    /// The earliest time at which the chip may do something, if its pins stay as they are.
    pub(crate) fn next_activity(&mut self) -> Picos {
        let next_event = self.catch_up();
        if self.cores.iter().any(Core::is_running) { self.now } else { next_event.min(self.bus.pios_due_at()) }
    }

    /// Deals with all that is due, and says when the next event is.
    #[inline]
    fn catch_up(&mut self) -> Picos {
        self.bus.now = self.now;
        self.bus.run_pios();
        while self.bus.next_event <= self.now {
            self.bus.catch_up();
            self.obey_resets();
            for index in 0..2 {
                self.rouse(index);
            }
        }
        self.bus.next_event
    }

    fn obey_resets(&mut self) {
        let is_held = self.bus.pins.wiring.holds_reset();
        if std::mem::replace(&mut self.is_held_in_reset, is_held) != is_held {
            self.hard_resets += 1;
            return if is_held { self.switch_off() } else { self.reset(Reset::Power) };
        }
        if self.bus.memory.flash.power_fails_at <= self.now {
            self.switch_off();
            self.power_lost_at = Some(self.now);
        } else if let Some(reset) = self.bus.requested_reset.take() {
            self.reset(reset);
        } else if self.cores[0].activity != Activity::Off {
            match (self.bus.io.system.holds_second_core, self.cores[1].activity) {
                (false, Activity::Off) => {
                    self.bus.reset_second_core();
                    self.start_core(1);
                }
                (true, _) => self.cores[1].activity = Activity::Off,
                (false, _) => {}
            }
        }
    }

    #[inline]
    fn rouse(&mut self, index: usize) {
        let (core, interrupts) = (&mut self.cores[index], &mut self.bus.io.interrupts[index]);
        let is_roused = match core.activity {
            Activity::AwaitingEvent => std::mem::take(&mut interrupts.event) || interrupts.most_urgent(false).is_some(),
            Activity::AwaitingInterrupt => interrupts.most_urgent(false).is_some(),
            Activity::AwaitingLaunch => self.bus.io.sio.has_word_for(index),
            Activity::Running | Activity::LockedUp | Activity::Off => false,
        };
        if is_roused {
            (core.activity, core.now) = (Activity::Running, core.now.max(self.now));
        }
    }

    /// Returns the time that the core has reached.
    #[inline]
    fn run_alone(&mut self, index: usize, limit: Picos) -> Picos {
        if self.cores[index].now <= self.now {
            self.run_core(index, limit, |bus, limit| bus.run_pios_quietly(limit));
        }
        self.cores[index].now
    }

    /// Gives a turn to the core that is behind, and returns the time that both have reached.
    fn run_both(&mut self, limit: Picos) -> Picos {
        let steady_until = self.bus.both_steady_until();
        let is_waiting = |core: &Core| core.watch.is_proved() && core.now < steady_until;
        if self.skips_waiting && self.cores.iter().all(is_waiting) {
            let until = self.bus.run_pios_quietly(limit.min(steady_until)) / TURN * TURN;
            self.cores.iter_mut().for_each(|core| core.watch.skip(&mut core.now, until));
        }
        let index = usize::from(self.cores[1].now < self.cores[0].now);
        if self.cores[index].now < limit {
            let end_of_turn = (self.cores[index].now / TURN + 1) * TURN;
            self.run_core(index, limit.min(end_of_turn), |bus, limit| limit.min(bus.pios_due_at()));
        }
        self.cores[0].now.min(self.cores[1].now)
    }

    /// Runs a core up to `limit`, or until something needs attention. `quiet_until` says how far towards a time the
    /// state machines leave a waiting core alone.
    #[inline]
    fn run_core(&mut self, index: usize, limit: Picos, quiet_until: impl Fn(&mut Bus, Picos) -> Picos) {
        let (core, bus) = (&mut self.cores[index], &mut self.bus);
        let changes = bus.memory.changes();
        bus.core = index;
        if core.take_interrupt(bus) {
            return;
        }
        if core.debug.has_breakpoints() {
            return if core.debug.breaks_at(core.registers.r[PC]) {
                core.debug.halt(Halt::Breakpoint)
            } else {
                self.step(index)
            };
        }
        bus.undisturbed_until = limit.min(bus.pios_interrupt_at());
        let stop = loop {
            match core.run(bus) {
                Some(Stop::Waiting) if core.now < bus.undisturbed_until => {}
                stop => break stop,
            }
            if self.skips_waiting {
                bus.now = core.now;
                bus.run_pios();
                let until = quiet_until(bus, limit.min(bus.steady_until()));
                core.watch.skip(&mut core.now, until.min(bus.steady_until()));
                bus.undisturbed_until = limit.min(bus.next_event).min(bus.pios_interrupt_at());
            }
            if core.now >= bus.undisturbed_until {
                break None;
            }
        };
        if bus.memory.changes() != changes {
            bus.stir_other_core();
        }
        self.handle(index, stop);
    }

    /// Runs one instruction, as a debugger asks.
    pub(crate) fn step(&mut self, index: usize) {
        (self.bus.core, self.bus.undisturbed_until) = (index, 0);
        let stop = self.cores[index].run(&mut self.bus);
        self.bus.stir();
        self.handle(index, stop);
    }

    #[inline]
    fn handle(&mut self, index: usize, stop: Option<Stop>) {
        let (core, bus) = (&mut self.cores[index], &mut self.bus);
        bus.now = core.now;
        match stop {
            None => core.finish_return(bus),
            Some(Stop::Waiting) => {}
            Some(Stop::SupervisorCall) => core.call_supervisor(bus),
            Some(Stop::Breakpoint) if core.debug.is_enabled() => core.debug.halt(Halt::Breakpoint),
            Some(Stop::Fault) if rom::serve(core, bus) => {}
            Some(Stop::Fault | Stop::Breakpoint) => core.take_fault(bus),
            Some(Stop::WaitForInterrupt) => core.activity = Activity::AwaitingInterrupt,
            Some(Stop::WaitForEvent) => core.activity = Activity::AwaitingEvent,
        }
        if core.activity != Activity::Running {
            // A sleep is no part of a lap, and whatever is pending already ends it.
            bus.stir();
            self.rouse(index);
        }
    }
}
