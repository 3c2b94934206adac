//! A page with a match on it, the agents seated there, and the person who works it. Time is an
//! argument: nothing here waits or reads a clock.

mod panel;
mod schedule;
mod script;
mod seat;
#[cfg(test)]
mod tests;
mod view;

use std::time::Duration;

pub use panel::Press;
pub use script::Standing;
use seat::Seat;
pub use seat::{Agent, SESSION_LIMIT};

use super::archive::Record;
use super::match_state::MatchState;
use super::plan::{Plan, Player, Role};
use super::{Ending, Refused};

const CHAT_LENGTH: usize = 500;
const CHAT_KEPT: usize = 100;
/// Leaving a Quick match loses it once each side has made this many moves.
const FORFEIT_MOVES: usize = 3;

#[derive(Debug)]
pub struct HostedMatch {
    plan: Plan,
    quick: bool,
    rng: fastrand::Rng,
    state: MatchState,
    match_number: u32,
    /// The bot or the person gives this match up once each side has made this many moves.
    resign_after: Option<usize>,
    seats: Vec<Seat>,
    /// When the turn began, or the match ended.
    changed_at: Duration,
    /// Who said what, oldest first.
    chat: Vec<(String, String)>,
    finished: Vec<Record>,
}

impl HostedMatch {
    pub fn open(plan: Plan, seed: u64, mut new_code: impl FnMut() -> String, now: Duration) -> Result<Self, Refused> {
        let mut rng = fastrand::Rng::with_seed(plan.seed.unwrap_or(seed));
        let state =
            MatchState::new(&plan.setup(), rng.u64(..)).map_err(|error| Refused::bad(format!("fen: {error}")))?;
        let roles = plan.seats.iter().enumerate().filter_map(|(player, kind)| Some((player, kind.agent_role()?)));
        let seats = roles.map(|(player, role)| Seat::new(new_code(), player, role)).collect();
        let (resign_after, chat, finished) = (plan.resign_after, Vec::new(), Vec::new());
        Ok(Self {
            plan,
            quick: false,
            rng,
            state,
            match_number: 1,
            resign_after,
            seats,
            changed_at: now,
            chat,
            finished,
        })
    }

    /// A recorded match at its end, with nobody seated.
    pub fn of_record(record: &Record) -> Result<Self, Refused> {
        let plan =
            Plan { game: record.setup.game, fen: record.setup.fen.clone(), seats: record.players, ..Plan::default() };
        let hosted = Self::open(plan, 0, String::new, Duration::ZERO)?;
        let state = record.replay().ok_or(Refused::NotFound("replay"))?;
        Ok(Self { state, seats: Vec::new(), ..hosted })
    }

    /// Makes this a Quick match, for which `agent` is queued until a person turns up.
    pub fn queue(&mut self, agent: Agent, person_arrives: Duration) {
        self.quick = true;
        for seat in &mut self.seats {
            (seat.agent, seat.accepted_at) = (Some(agent.clone()), Some(person_arrives));
        }
    }

    pub fn codes(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|seat| seat.code.as_str())
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    pub fn is_quick(&self) -> bool {
        self.quick
    }

    pub fn is_over(&self) -> bool {
        self.state.outcome().is_some()
    }

    /// Whether no agent is in the middle of a match here.
    pub fn is_idle(&self) -> bool {
        self.is_over() || !self.seats.iter().any(Seat::is_active)
    }

    pub fn holder(&self, seat: usize) -> Option<&Agent> {
        self.seats[seat].agent.as_ref().filter(|_| self.seats[seat].ending.is_none())
    }

    pub fn seat_id(&self, seat: usize) -> String {
        self.seats[seat].id()
    }

    /// The matches that have ended since the last call.
    pub fn take_finished(&mut self) -> Vec<Record> {
        std::mem::take(&mut self.finished)
    }

    pub fn join(&mut self, seat: usize, agent: Agent, now: Duration) -> Result<(), Refused> {
        let seat = &mut self.seats[seat];
        match (&seat.agent, seat.ending) {
            (Some(_), _) => return Err(Refused::CodeUsed),
            (None, Some(ending)) => return Err(Refused::Ended(ending)),
            (None, None) => (seat.agent, seat.accepted_at) = (Some(agent), self.plan.accept.then_some(now)),
        }
        Ok(())
    }

    /// An agent that comes back is shown the match afresh.
    pub fn rejoin(&mut self, seat: usize) {
        let seat = &mut self.seats[seat];
        seat.news = seat.accepted;
    }

    pub fn count_call(&mut self, seat: usize) {
        let seat = &mut self.seats[seat];
        seat.calls += 1;
        if self.quick && seat.calls > seat::CALL_LIMIT {
            seat.end(Ending::SessionLimit);
        }
    }

    /// An agent's move. `mv` is what its action came to, which matters only if it may act at all.
    pub fn act(&mut self, seat: usize, mv: Result<&str, Refused>, now: Duration) -> Result<(), Refused> {
        let place = &self.seats[seat];
        place.ensure_active()?;
        if place.role == Role::Coach {
            return Err(Refused::CoachOnly);
        }
        if place.moved {
            return Err(Refused::WaitUpdate);
        }
        let played = self.play(place.player, mv, now);
        let place = &mut self.seats[seat];
        match played {
            Ok(()) => (place.moved, place.missed_moves, place.moves) = (true, 0, place.moves + 1),
            Err(Refused::IllegalAction(_)) => place.news = true,
            Err(_) => {}
        }
        played
    }

    /// A move through the page API, which has no codes, Accept or updates.
    pub fn act_on_page(&mut self, player: usize, mv: Result<&str, Refused>, now: Duration) -> Result<(), Refused> {
        match self.plan.seats.get(player) {
            Some(Player::Agent(_)) => self.play(player, mv, now),
            _ => Err(Refused::NoSeat("that is not an agent's seat")),
        }
    }

    pub fn say(&mut self, seat: usize, text: &str, now: Duration) -> Result<(), Refused> {
        let place = &self.seats[seat];
        place.ensure_active().or_else(|refused| if self.quick { Ok(()) } else { Err(refused) })?;
        if !self.chat_is_open(place) {
            return Err(Refused::ChatClosed);
        }
        let (player, role) = (place.player, place.role);
        self.write_chat(place.agent.as_ref().map(|agent| agent.name.clone()).unwrap_or_default(), text)?;
        if role == Role::Coach && self.state.mover() == Some(player) {
            self.follow_advice(text, now);
        }
        Ok(())
    }

    /// Leaving a match in play gives it up.
    pub fn leave(&mut self, seat: usize, now: Duration) {
        let place = &mut self.seats[seat];
        let playing = place.is_active() && place.role != Role::Coach;
        place.end(Ending::Left);
        place.told_of_end = true;
        let player = place.player;
        if playing && !self.is_over() {
            self.give_up(player, now);
        }
    }

    fn play(&mut self, player: usize, mv: Result<&str, Refused>, now: Duration) -> Result<(), Refused> {
        match self.state.mover() {
            None => return Err(Refused::MatchOver),
            Some(mover) if mover != player => return Err(Refused::NotYourTurn),
            Some(_) => self.state.play(mv?)?,
        }
        self.announce(now);
        Ok(())
    }

    /// The person plays the first legal move that their coach names.
    fn follow_advice(&mut self, advice: &str, now: Duration) {
        let named = self.state.rules().legal().into_iter().filter_map(|mv| Some((advice.find(mv.as_str())?, mv)));
        let first = named.min_by_key(|(place, mv)| (*place, std::cmp::Reverse(mv.as_str().len())));
        if first.is_some_and(|(_, mv)| self.state.play(mv.as_str()).is_ok()) {
            self.announce(now);
        }
    }

    fn give_up(&mut self, player: usize, now: Duration) {
        if self.quick && self.state.turns().len() < 2 * FORFEIT_MOVES {
            self.end_seats(Ending::PersonLeft);
        } else {
            self.state.resign(player);
            self.announce(now);
        }
    }

    fn end_seats(&mut self, ending: Ending) {
        self.seats.iter_mut().for_each(|seat| seat.end(ending));
    }

    fn start_next_match(&mut self, now: Duration) {
        if let Ok(state) = MatchState::new(&self.plan.setup(), self.rng.u64(..)) {
            self.state = state;
            self.match_number += 1;
            self.resign_after = self.plan.resign_after;
            self.seats.iter_mut().for_each(|seat| (seat.turns_told, seat.calls) = (0, 0));
            self.announce(now);
        }
    }

    /// Tells the seats that the match has moved on. A coach hears only its player and the end.
    fn announce(&mut self, now: Duration) {
        self.changed_at = now;
        let over = self.is_over();
        for seat in &mut self.seats {
            seat.news |= over || seat.role != Role::Coach;
        }
        self.ask_coach();
        if let Some(outcome) = self.state.outcome() {
            let (setup, turns) = (self.plan.setup(), self.state.turns().to_vec());
            self.finished.push(Record { setup, players: self.plan.seats, turns, outcome, ended_at: now });
        }
    }

    fn ask_coach(&mut self) {
        let mover = self.state.mover();
        let coaches = self.seats.iter_mut().filter(|seat| seat.role == Role::Coach && seat.is_active());
        coaches.filter(|seat| Some(seat.player) == mover).for_each(|seat| seat.hear("Which move should I play?"));
    }

    fn chat_is_open(&self, seat: &Seat) -> bool {
        !self.quick && (seat.role != Role::Opponent || self.is_over())
    }

    fn write_chat(&mut self, from: String, text: &str) -> Result<(), Refused> {
        if text.trim().is_empty() || text.chars().count() > CHAT_LENGTH {
            return Err(Refused::bad(format!("text has 1 to {CHAT_LENGTH} characters")));
        }
        if self.chat.len() == CHAT_KEPT {
            self.chat.remove(0);
        }
        self.chat.push((from, text.to_owned()));
        Ok(())
    }
}
