//! From power-on to the menu: the self-tests, the access point and the set-up guidance.

use std::time::Duration;

use cozy_chess::{BitBoard, Rank};

use super::{Fault, HOME, Judge, Moment, Phase, REACTION, Record, mentions, menu};
use crate::board::device::{Ability, EventKind};
use crate::finding::Stop;
use crate::scenario::board::{Colour, Picture};
use crate::spec::{Field, openchess};

/// Firmware may wait a long while for a serial monitor.
pub const BOOT: Duration = Duration::from_secs(40);
const SUMMARY: &str = "Self-tests complete";
const ACCESS_POINT: (&str, &str) = ("OpenChessBoard", "chess123");

/// White on White's side and red on the far side.
fn set_up_lights(squares: BitBoard) -> Picture {
    let near = Rank::First.bitboard() | Rank::Second.bitboard();
    Picture::of(HOME, Colour::Red).with(near, Colour::White).within(squares)
}

fn opened_access_point(record: &Record, since: Moment) -> Option<(Duration, &str, &str)> {
    record.network(since).find_map(|event| match &event.kind {
        EventKind::AccessPointOpened { name, password } => Some((event.at, name.as_str(), password.as_str())),
        _ => None,
    })
}

impl Judge {
    /// After a boot or a gesture, while the board is asking for its pieces.
    pub(super) fn judge_set_up(&mut self, since: Moment, timeout: Duration) -> Result<(), Stop> {
        let missing = HOME - self.hand.sensed();
        if missing.is_empty() {
            return self.judge_menu_opening(since, openchess::SETUP_COMPLETE);
        }
        self.phase = Phase::SetUp;
        let expected = set_up_lights(missing);
        let actual = self.await_picture(timeout, |picture| expected.matches(picture))?;
        let early = menu::is_menu(&actual);
        if early {
            let message = format!("the menu opened with only {} of the 32 pieces down", 32 - missing.len());
            return Err(Fault::lights(message, expected, actual).kind("too soon").fatal(openchess::SETUP_COMPLETE));
        }
        let (wrong, filled) = (expected.differences(&actual), HOME - missing);
        let fault = |squares| Fault::picture("the set-up guidance", expected.within(squares), actual.within(squares));
        let glows = wrong.is_subset(filled);
        self.verdicts.check(openchess::SETUP_GLOW, glows, || fault(!filled).showing(expected, actual));
        // A dark board has no squares that went dark.
        if !filled.is_empty() && !actual.lit().is_empty() {
            let is_dark = wrong.is_disjoint(filled);
            self.verdicts.check(openchess::SETUP_DARK, is_dark, || fault(filled).showing(expected, actual));
        }
        Ok(())
    }

    /// What every boot must have done by the time that the board asks for something.
    pub(super) fn judge_boot(&mut self, since: Moment, fresh: bool) -> Result<(), Stop> {
        let is_legend = |line: &str| mentions(line, "how to play");
        if self.hand.can(Ability::Serial) {
            if fresh {
                self.hand.wait_until(REACTION, |record| record.lines(since).any(is_legend))?;
                self.judge_line(openchess::BOOT_LEGEND, since, "a \"How to play\" legend", is_legend);
            }
            self.judge_self_tests(since);
        }
        if self.hand.can(Ability::Network) && fresh {
            self.hand.wait_until(REACTION, |record| opened_access_point(record, since).is_some())?;
            let opened = opened_access_point(self.hand.record(), since).map(|(_, name, password)| (name, password));
            self.verdicts.check(openchess::BOOT_ACCESS_POINT, opened == Some(ACCESS_POINT), || {
                let describe = |(name, password)| format!("{name}, with the password {password}");
                let actual = opened.map_or("none".into(), describe);
                Fault::new(Field::Wire, format!("the access point is {actual}"), describe(ACCESS_POINT), actual)
                    .kind(if opened.is_some() { "another name or password" } else { "none" })
            });
        }
        self.judge_debug_output();
        Ok(())
    }

    fn judge_self_tests(&mut self, since: Moment) {
        let record = self.hand.record();
        let lines: Vec<&str> = record.lines(since).map(str::trim).collect();
        let printed = |text: &str| lines.iter().any(|line| line.contains(text));
        let summary = record.after_line(since, SUMMARY);

        let wanted = (1..=10).map(|number| format!("PASS T{number}:")).chain([format!("{SUMMARY}: 10/10 passed")]);
        let absent = wanted.into_iter().find(|line| !printed(line));
        let late = summary.zip(opened_access_point(record, since)).is_some_and(|(tests, wifi)| wifi.0 < tests.at);
        self.verdicts.check(openchess::BOOT_SELF_TESTS, absent.is_none() && !late, || match absent {
            Some(line) if printed("10/10") || summary.is_none() => {
                Fault::unprinted(&format!("`{line}`"), record, since)
            }
            Some(line) => Fault::unprinted(&format!("`{line}`"), record, since).kind("a test fails"),
            None => Fault::new(Field::Serial, "Wi-Fi started before the self-tests", "self-tests first", "Wi-Fi first")
                .kind("after Wi-Fi"),
        });

        let first = lines.iter().find(|line| !line.is_empty());
        let banner = first.is_some_and(|line| !mentions(line, "self-test") && !line.starts_with("PASS"));
        self.verdicts.check(openchess::BOOT_BANNER, banner, || Fault::unprinted("a banner first", record, since));

        let Some(summary) = summary else { return };
        let failed = !printed("10/10");
        let alarm = Picture::of(BitBoard::FULL, Colour::Red);
        let flashes = record.since(since).flashes(|shot| shot.picture == alarm);
        // LEDs that never light prove nothing, and five red flashes also tell of a failure to rejoin Wi-Fi.
        let has_lit = record.since(since).shots().any(|shot| !shot.is_dark());
        if has_lit && !record.network(since).any(|event| event.kind == EventKind::Joining) {
            let due = if failed { 5 } else { 0 };
            self.verdicts.check(
                openchess::BOOT_ALARM,
                flashes == due && printed("self-tests FAILED") == failed,
                || {
                    if flashes == due {
                        let message = "the WARNING line does not agree with the self-tests";
                        return Fault::new(Field::Serial, message, failed, !failed)
                            .quoting(record, since)
                            .kind(if failed { "no warning" } else { "a false warning" });
                    }
                    Fault::count("after the self-tests, the board flashed red", due, flashes)
                },
            );
        }

        let early = record.since(since).shots().find(|shot| shot.at < summary.at && !shot.is_dark());
        if has_lit && !failed {
            self.verdicts.check(openchess::BOOT_DARK, early.is_none(), || {
                let actual = early.map(|shot| shot.picture).unwrap_or_default();
                Fault::lights("LEDs were lit before the self-tests had ended", Picture::default(), actual)
            });
        }
    }
}
