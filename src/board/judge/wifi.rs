//! Joining the home network for a game against the AI.

use std::time::Duration;

use cozy_chess::BitBoard;

use super::menu::{difficulty_lights, difficulty_square, menu_stands};
use super::{ANIMATION, Fault, HOME, Judge, Moment, Phase, REACTION, Record, mentions};
use crate::board::device::{Ability, EventKind, Stimulus};
use crate::finding::Stop;
use crate::scenario::board::{Colour, Difficulty, Picture};
use crate::spec::{Field, openchess};

/// Ten attempts, each with a generous timeout.
pub const JOINING: Duration = Duration::from_secs(180);

fn flashes(record: &Record, since: Moment, colour: Colour) -> usize {
    record.since(since).flashes(|shot| shot.picture.showing(colour) == BitBoard::FULL)
}

pub fn has_tried_to_join(record: &Record, since: Moment) -> bool {
    record.network(since).any(|event| event.kind == EventKind::Joining)
}

impl Judge {
    pub fn set_wifi(&mut self, up: bool) -> Result<(), Stop> {
        self.journal.wifi_down = !up;
        self.hand.apply(Stimulus::Wifi(up))
    }

    /// The piece has left the difficulty that it chose at `chosen`.
    pub(super) fn judge_joining(&mut self, chosen: Moment) -> Result<(), Stop> {
        // The board may still be on the network from an earlier game.
        let booted = self.script.booted;
        let tried = self.hand.wait_until(ANIMATION, |record| has_tried_to_join(record, booted))?;
        let record = self.hand.record();
        self.verdicts.require(openchess::WIFI_JOIN, tried, || {
            Fault::new(Field::Wire, "the board did not try to join Wi-Fi", "an attempt", "none").quoting(record, chosen)
        })?;
        self.judge_access_point_closed();

        let (clause, colour, due) = match self.journal.wifi_down {
            false => (openchess::WIFI_SUCCESS, Colour::Green, 3),
            true => (openchess::WIFI_FAILURE, Colour::Red, 5),
        };
        self.hand.wait_until(JOINING, |record| flashes(record, chosen, Colour::Any) > 0)?;
        let whole = |record: &Record| record.has_been(REACTION / 2, |shot| shot.picture.lit() != BitBoard::FULL);
        self.hand.wait_until(ANIMATION, whole)?;
        let record = self.hand.record();
        let seen = flashes(record, chosen, colour);
        self.verdicts.check(clause, seen == due, || {
            let fullest = record.since(chosen).shots().map(|shot| shot.picture).max_by_key(|shown| shown.lit().len());
            Fault::count(&format!("the whole board flashed {colour}"), due, seen)
                .showing(Picture::of(BitBoard::FULL, colour), fullest.unwrap_or_default())
        });
        self.judge_progress_lines(chosen);
        if self.journal.wifi_down {
            self.phase = Phase::WithoutWifi;
            return Ok(());
        }
        self.judge_arranging(chosen)
    }

    fn judge_access_point_closed(&mut self) {
        let (mut open, mut was_open) = (false, false);
        for event in self.hand.record().network(self.script.booted) {
            match event.kind {
                EventKind::AccessPointOpened { .. } => (open, was_open) = (true, true),
                EventKind::AccessPointClosed => open = false,
                EventKind::Joining => break,
                _ => {}
            }
        }
        if !was_open {
            return self.verdicts.not_checked(openchess::WIFI_ACCESS_POINT, "the board opened no access point");
        }
        self.verdicts.check(openchess::WIFI_ACCESS_POINT, !open, || {
            Fault::new(Field::Wire, "the board began to join with its access point still open", "closed", "open")
        });
    }

    fn judge_progress_lines(&mut self, chosen: Moment) {
        if !self.hand.can(Ability::Serial) {
            return;
        }
        let record = self.hand.record();
        if let Some(level) = self.difficulty.filter(|_| !self.has_no_difficulties) {
            let is_printed = |level: Difficulty| {
                let names = |line: &str| Difficulty::ALL.iter().all(|it| mentions(line, it.name()) == (*it == level));
                record.lines(chosen).any(names)
            };
            self.verdicts.check(openchess::DIFFICULTY_PRINTED, is_printed(level), || {
                let fault = Fault::unprinted(&format!("the difficulty, {}", level.name()), record, chosen);
                if Difficulty::ALL.into_iter().any(is_printed) { fault.kind("another is printed") } else { fault }
            });
        }
        let last_attempt = self.journal.wifi_down.then_some((chosen, "Connection attempt 10/10"));
        let lines = [(self.script.booted, "=== Starting Chess Bot Mode ==="), (chosen, "Connecting to WiFi")];
        for (since, text) in lines.into_iter().chain(last_attempt) {
            let printed = record.lines(since).any(|line| line.contains(text));
            let fault = || Fault::unprinted(&format!("`{text}`"), record, since).kind(text);
            self.verdicts.check(openchess::WIFI_PROGRESS, printed, fault);
        }
    }

    /// Does all that a person could, short of a reboot, to start a game after Wi-Fi has failed.
    pub(super) fn try_ai_again(&mut self) -> Result<(), Stop> {
        let since = self.hand.now();
        if !menu_stands(self.hand.record()) {
            for pieces in [HOME - cozy_chess::Square::E2.bitboard(), HOME] {
                self.hand.arrange(pieces)?;
                self.hand.pause()?;
            }
        }
        if self.hand.wait_until(ANIMATION, menu_stands)? {
            self.tap(self.ai_square)?;
            if self.hand.wait_until(REACTION, |record| difficulty_lights().matches(&record.picture()))? {
                self.tap(difficulty_square(Difficulty::Easy))?;
            }
            self.hand.wait_until(ANIMATION, |record| has_tried_to_join(record, since))?;
        }
        let tried = has_tried_to_join(self.hand.record(), since);
        if tried {
            let message = "AI mode started again without a reboot";
            let fault = Fault::new(Field::Wire, message, "no attempt to join", "an attempt");
            self.verdicts.breach(openchess::WIFI_UNTIL_REBOOT, fault);
            self.phase = Phase::Open("the board started AI mode again without a reboot".into());
        } else if self.verdicts.has_seen_held(openchess::WIFI_FAILURE) {
            self.verdicts.held(openchess::WIFI_UNTIL_REBOOT);
        }
        Ok(())
    }

    fn tap(&mut self, square: cozy_chess::Square) -> Result<(), Stop> {
        for _ in ["place", "lift"] {
            self.hand.toggle(square)?;
            self.hand.pause()?;
            self.hand.wait(REACTION / 2)?;
        }
        Ok(())
    }
}
