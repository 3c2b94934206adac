//! A slow probe changes no verdict.

use std::time::Duration;

use super::super::*;
use super::{assert_passed, replayed};
use crate::run::Status;

fn same_verdicts_at_each_latency(host_clock: bool) {
    for micros in [2, 120, 500] {
        let probe_latency = Some(Duration::from_micros(micros));
        let spec = RigSpec { host_clock, probe_latency, ..RigSpec::new("emu", Image::open(None).unwrap()) };
        let target = chips(Pool::emulated(spec).unwrap(), true, &Options::default());
        // The judge counts the flashes of a move, a capture, a check, a refusal and a mate.
        assert_passed(replayed("steps:\n- play: e4 f5 exf5 g5\n- reject: a2a5\n- play: Qh5#", &*target));
        assert_passed(replayed("board: easy\nsteps:\n- play: e4 d5\n- power: cycle\n- play: Bb5+ c6", &*target));
        let wrong = replayed("steps:\n- lift: e2\n- expect: {leds: {e2: white, e5: white}}", &*target).unwrap();
        assert_eq!((wrong.status, wrong.divergence.unwrap().line), (Status::Failed, 5), "at {micros} µs");
    }
}

#[test]
fn on_the_hosts_clock() {
    same_verdicts_at_each_latency(true);
}

#[test]
fn on_the_chips_own_clock() {
    same_verdicts_at_each_latency(false);
}
