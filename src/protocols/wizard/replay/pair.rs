//! Two of our guests, in one game.

use std::time::Duration;

use super::snapshot::verdict;
use super::{CROWDED, Endpoint, ErrorAnswer, Seat, breach};
use crate::conformance::server::ServerConfig;
use crate::conformance::{Stopwatch, Window};
use crate::finding::{Evidence, Stop};
use crate::protocols::wizard::mock::{Action, Request, Seen};
use crate::rules::{Clocks, Side};
use crate::spec::wizard_api::*;

/// How often to search again after being paired with somebody else's guest.
const ATTEMPTS: usize = 3;

pub struct Pair {
    /// White, then Black.
    pub seats: [Seat; 2],
    /// The colour of the guest who searched first.
    pub waited: Side,
    pub stopwatch: Stopwatch,
    /// The time that each side started with.
    pub allowance: Duration,
}

impl Pair {
    /// Two new guests, each with a stream, in a new game.
    pub fn start(endpoint: &Endpoint, minutes: u8, evidence: &mut Evidence) -> Result<Self, Stop> {
        for _ in 0..ATTEMPTS {
            let attempt = Self::attempt(endpoint, minutes, evidence);
            endpoint.state.note_start(&attempt);
            if let Some(pair) = attempt? {
                return Ok(pair);
            }
        }
        Err(endpoint.unlucky(CROWDED))
    }

    fn attempt(endpoint: &Endpoint, minutes: u8, evidence: &mut Evidence) -> Result<Option<Self>, Stop> {
        let mut seats = [Seat::join(endpoint, evidence)?, Seat::join(endpoint, evidence)?];
        if seats[0].guest.token == seats[1].guest.token {
            return Err(breach(SESSION_CREATE, "two guests got the same token").into());
        }
        seats.iter_mut().try_for_each(|seat| seat.listen(evidence))?;
        let _queues = endpoint.state.reserve_queues()?;
        Self::search(endpoint, seats, minutes, evidence)
    }

    /// Has both guests search. `None` if a stranger got in between. The queues must be reserved.
    pub fn search(
        endpoint: &Endpoint,
        seats: [Seat; 2],
        minutes: u8,
        evidence: &mut Evidence,
    ) -> Result<Option<Self>, Stop> {
        let [mut first, mut second] = seats;
        let last = second.seen.game.as_ref().map(|game| game.id);
        first.demand(&Request::Search { minutes }, SEARCH_PAIR, evidence)?;
        if first.seen.playing().is_some() {
            return Ok(None);
        }
        if !first.seen.searching() {
            return Err(breach(SEARCH_PAIR, format!("after POST /search, `status` is {}", first.seen.status)).into());
        }
        second.demand(&Request::Search { minutes }, SEARCH_PAIR, evidence)?;
        let (searched, seated) =
            (second.window.earliest, |seen: &Seen| seen.game.as_ref().is_some_and(|game| Some(game.id) != last));
        // A server may take a moment to match its queue.
        let answered = second.window.latest;
        let is_second_seated = second.poll(endpoint.state.event_timeout(SEARCH_PAIR), seated, evidence)?;
        let paired = [is_second_seated, first.poll(endpoint.state.event_timeout(SEARCH_PAIR) / 5, seated, evidence)?];
        if paired == [false; 2] {
            endpoint.state.note_missed(SEARCH_PAIR);
            return Err(breach(SEARCH_PAIR, format!("two guests searched for {minutes} minutes, and were not paired"))
                .kind("not paired")
                .timed_out()
                .into());
        }
        if paired != [true; 2] || first.game()?.id != second.game()?.id {
            return Ok(None);
        }
        evidence.held(SEARCH_PAIR);
        endpoint.state.note_pairing_delay(second.window.latest - answered);
        let (waited, rules) = (first.game()?.side, first.game()?.rules);
        if waited == second.game()?.side {
            return Err(breach(SNAPSHOT_SIDES, format!("both guests are told that they play {waited}")).into());
        }
        endpoint.state.rules.get_or_init(|| rules);
        let mut stopwatch = Stopwatch::default();
        stopwatch.switch(Some(first.game()?.turn), Window { earliest: searched, latest: second.window.latest });
        let seats = if waited == Side::White { [first, second] } else { [second, first] };
        Ok(Some(Self { seats, waited, stopwatch, allowance: Duration::from_secs(60) * minutes.into() }))
    }

    pub fn seat(&mut self, side: Side) -> &mut Seat {
        &mut self.seats[side.index()]
    }

    /// The clocks in the fresh snapshot of `side`, for comparing with `scripted`: less the real time
    /// that our own requests took. What an outside server shows after the end is open.
    pub fn clocks(&self, side: Side, scripted: Clocks, config: &ServerConfig) -> Option<Clocks> {
        let seat = &self.seats[side.index()];
        if config.outside.is_none() {
            return seat.seen.game.as_ref().map(|game| game.clocks);
        }
        let granted = Clocks::new(self.allowance, self.allowance);
        Some(self.stopwatch.correct(seat.seen.playing()?.clocks, seat.window, granted, scripted))
    }

    /// A move at the current ply.
    pub fn mv(&self, side: Side, uci: &str) -> Result<Action, Stop> {
        Ok(Action::Move { ply: self.seats[side.index()].game()?.ply, uci: uci.into() })
    }

    /// `side` acts, and both guests then see the game as it stands, even after a refusal.
    pub fn act(
        &mut self,
        side: Side,
        action: Action,
        evidence: &mut Evidence,
    ) -> Result<Result<(), ErrorAnswer>, Stop> {
        let moves = matches!(action, Action::Move { .. });
        let actor = self.seat(side);
        let answer = actor.ask(&actor.request(action)?, evidence)?;
        if answer.is_err() {
            actor.refresh(evidence)?;
        }
        self.settle(side, moves && answer.is_ok(), evidence)?;
        Ok(answer)
    }

    /// Brings the other guest level with `side`, whose snapshot is fresh.
    pub fn settle(&mut self, side: Side, moved: bool, evidence: &mut Evidence) -> Result<(), Stop> {
        let [white, black] = &mut self.seats;
        let (actor, other) = if side == Side::White { (white, black) } else { (black, white) };
        if moved {
            self.stopwatch.switch(Some(!side), actor.window);
        }
        let (clause, change) =
            if moved { (EVENTS_MOVES, "the opponent's move") } else { (EVENTS_CHANGES, "the change") };
        let level = other.follow(clause, change, |seen| seen.level_with(&actor.seen), evidence)? || {
            // A flag may have fallen between the two snapshots.
            actor.refresh(evidence)?;
            other.seen.level_with(&actor.seen)
        };
        let flaw = if !level {
            Some("the two guests see different games".into())
        } else {
            (actor.game()?.side != side || other.game()?.side == side).then(|| "a guest's `side` changed".into())
        };
        if moved || flaw.is_some() {
            verdict(evidence, SNAPSHOT_SIDES, flaw);
        }
        Ok(())
    }
}

impl Drop for Pair {
    fn drop(&mut self) {
        // White's resignation ends the game for both.
        self.seats[1].seen.game.iter_mut().for_each(|game| game.finished = true);
    }
}
