//! The chip does just what the simulated board does.

use std::time::Duration;

use super::super::*;
use super::{assert_passed, replayed};
use crate::board::device::{Ability, DARK, Device, DeviceError, Event, EventKind, Frame, Simulated, Stimulus};
use crate::run::replay;
use crate::scenario::Source;

/// Works two boards at once, and insists on the same events at the same times from both.
struct Twins([(Box<dyn Device>, Frame); 2]);

impl Device for Twins {
    fn can(&self, ability: Ability) -> bool {
        self.0[1].0.can(ability)
    }

    fn now(&self) -> Duration {
        self.0[1].0.now()
    }

    fn apply(&mut self, stimulus: Stimulus) -> Result<(), DeviceError> {
        self.0.iter_mut().try_for_each(|(device, _)| device.apply(stimulus.clone()))
    }

    fn run(&mut self, time: Duration, events: &mut Vec<Event>) -> Result<(), DeviceError> {
        let [simulated, emulated] = self.0.each_mut().map(|(device, shown)| {
            let mut events = Vec::new();
            device.run(time, &mut events).unwrap();
            events.retain(
                |event| !matches!(event.kind, EventKind::Frame(frame) if std::mem::replace(shown, frame) == frame),
            );
            (events, device.scans())
        });
        assert_eq!(emulated, simulated, "is the firmware image stale? `ci/firmware --write` rebuilds it");
        events.extend(emulated.0);
        Ok(())
    }

    fn scans(&self) -> u64 {
        self.0[1].0.scans()
    }
}

fn twins() -> impl Target {
    let pool = Pool::emulated(RigSpec::new("emu", Image::open(None).unwrap())).unwrap();
    Boards::new(move || {
        let devices = [Box::new(Simulated::new()), pool.device().unwrap()];
        Ok(Box::new(Twins(devices.map(|device| (device, DARK)))) as Box<dyn Device>)
    })
}

#[test]
fn the_chip_and_the_simulated_board_agree_on_every_board_scenario() {
    let half = |first| {
        let (target, sources) = (twins(), Source::suite("board"));
        assert!(sources.len() > 50);
        for source in sources.into_iter().skip(first).step_by(2) {
            assert_passed(replay(&source.load().unwrap(), &target, &Options::default()));
        }
    };
    std::thread::scope(|scope| {
        scope.spawn(|| half(0));
        half(1);
    });
}

#[test]
fn they_agree_on_bounces_and_on_power_cuts_during_saves() {
    let steps = "steps:\n- play: e4\n- bounce: e7\n- power: {cut-in-save: 9}\n- play: e5\n- power: cycle";
    assert_passed(replayed(steps, &twins()));
}
