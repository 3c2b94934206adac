//! Whatever happens in a match without an agent's call: bots, the person, and the clocks.

use std::time::Duration;

use super::HostedMatch;
use super::seat::{SESSION_LIMIT, Seat};
use crate::protocols::robokade::mock::Ending;
use crate::protocols::robokade::mock::bot::Level;
use crate::protocols::robokade::mock::plan::Player;

/// How long the person looks at a result, once every agent has it, before starting another match.
const PAUSE: Duration = Duration::from_millis(300);
const MISSED_MOVES_LIMIT: u32 = 3;
const SILENCE_LIMIT: Duration = Duration::from_secs(120);
/// So that a clock of zero cannot play a whole match within one instant.
const SHORTEST_CLOCK: Duration = Duration::from_millis(100);

#[derive(Debug, Clone, Copy)]
enum Event {
    Accept(usize),
    End(usize, Ending),
    Move(usize),
    NextMatch,
}

impl HostedMatch {
    /// Lets the next event happen, at its own time.
    pub fn step(&mut self) {
        match self.next_event() {
            Some((at, Event::Accept(seat))) => self.accept(seat, at),
            Some((_, Event::End(seat, ending))) => self.seats[seat].end(ending),
            Some((at, Event::Move(player))) => self.move_for(player, at),
            Some((at, Event::NextMatch)) => self.start_next_match(at),
            None => {}
        }
    }

    pub fn next_event_at(&self) -> Option<Duration> {
        self.next_event().map(|(at, _)| at)
    }

    fn next_event(&self) -> Option<(Duration, Event)> {
        let seats = self.seats.iter().enumerate().filter_map(|(index, seat)| self.seat_event(index, seat));
        seats.chain(self.match_event()).min_by_key(|(at, _)| *at)
    }

    fn seat_event(&self, index: usize, seat: &Seat) -> Option<(Duration, Event)> {
        let accepted_at = seat.accepted_at.filter(|_| seat.ending.is_none())?;
        let (expiry, silence) = (accepted_at + SESSION_LIMIT, seat.waited_at + SILENCE_LIMIT);
        Some(if !seat.accepted {
            (accepted_at, Event::Accept(index))
        } else if self.quick && !self.is_over() && silence < expiry {
            (silence, Event::End(index, Ending::SeatChanged))
        } else {
            (expiry, Event::End(index, Ending::SessionLimit))
        })
    }

    fn match_event(&self) -> Option<(Duration, Event)> {
        let Some(mover) = self.state.mover() else {
            let active = || self.seats.iter().filter(|seat| seat.is_active());
            let seen_at = active().filter_map(|seat| seat.observed_at).max()?;
            let again = self.match_number < self.plan.matches && active().all(|seat| !seat.news);
            return again.then_some((seen_at.max(self.changed_at) + PAUSE, Event::NextMatch));
        };
        let at = if self.plan.seats[mover].agent_role().is_some() {
            let seat = self.seats.iter().find(|seat| seat.player == mover && seat.is_active())?;
            self.changed_at.max(seat.accepted_at?) + self.plan.agent_clock.max(SHORTEST_CLOCK)
        } else {
            let present = |seat: &Seat| if self.quick { seat.is_active() } else { seat.ending.is_none() };
            (self.seats.iter().any(present) && !self.plan.is_scripted).then_some(self.changed_at)?
        };
        Some((at, Event::Move(mover)))
    }

    fn accept(&mut self, index: usize, now: Duration) {
        let seat = &mut self.seats[index];
        (seat.accepted, seat.news, seat.waited_at) = (true, true, now);
        if self.quick {
            self.changed_at = now;
        }
        if let Some(greeting) = self.plan.say.clone() {
            // An opponent's chat is closed, and then the person keeps quiet.
            let _ = self.say_as_host(index, &greeting);
        }
        self.ask_coach();
    }

    pub(super) fn move_for(&mut self, player: usize, now: Duration) {
        let kind = self.plan.seats[player];
        let tired = self.resign_after.is_some_and(|moves| self.state.turns().len() / 2 >= moves);
        if tired && !matches!(kind, Player::Agent(_)) {
            return self.give_up(player, now);
        }
        self.state.let_bot_move(if let Player::Bot(level) = kind { level } else { Level::Easy });
        self.announce(now);
        for seat in self.seats.iter_mut().filter(|seat| seat.player == player) {
            seat.missed_moves += 1;
            if self.quick && seat.missed_moves >= MISSED_MOVES_LIMIT {
                seat.end(Ending::SeatChanged);
            }
        }
    }
}
