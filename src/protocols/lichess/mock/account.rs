//! Users, and what the service keeps for each of them.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::Value;

use super::{Denial, Offer};
use crate::http::Outlet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// It shows as a BOT, until its first use of a game route decides.
    Undecided,
    Bot,
    Human,
    /// The site's own engine, at this level.
    Ai(u8),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct User {
    pub name: String,
    pub kind: Kind,
}

impl User {
    pub fn new(name: &str, kind: Kind) -> Self {
        Self { name: name.into(), kind }
    }

    pub fn id(&self) -> String {
        self.name.to_lowercase()
    }

    pub fn is_bot(&self) -> bool {
        matches!(self.kind, Kind::Bot | Kind::Undecided)
    }
}

/// So many uses in any stretch of `window`.
#[derive(Debug)]
pub struct Quota {
    limit: usize,
    window: Duration,
    uses: VecDeque<Duration>,
}

impl Quota {
    fn new(limit: usize, minutes: u64) -> Self {
        Self { limit, window: Duration::from_mins(minutes), uses: VecDeque::new() }
    }

    /// How long until it can be used again, if it is spent.
    pub fn wait(&mut self, now: Duration) -> Option<Duration> {
        self.uses.retain(|&used| used + self.window > now);
        self.uses.front().filter(|_| self.uses.len() >= self.limit).map(|&first| first + self.window - now)
    }

    pub fn spend(&mut self, now: Duration) -> Result<(), Denial> {
        if self.wait(now).is_some() {
            return Err(Denial::new(429, "Too many requests. Try again later."));
        }
        self.uses.push_back(now);
        Ok(())
    }
}

/// A client's account. The house's players have none.
#[derive(Debug)]
pub struct Account {
    pub user: User,
    pub events: Option<Outlet>,
    /// The challenges that the house has yet to make, and when the next is due.
    pub offers: VecDeque<Offer>,
    pub next_offer: Duration,
    /// How many of its moves have been played.
    pub moves: usize,
    pub streams: Quota,
    pub profile_reads: Quota,
    pub bot_games: Quota,
}

impl Account {
    pub fn new(user: User) -> Self {
        Self {
            user,
            events: None,
            offers: VecDeque::new(),
            next_offer: Duration::ZERO,
            moves: 0,
            streams: Quota::new(30, 10),
            profile_reads: Quota::new(30, 5),
            bot_games: Quota::new(100, 24 * 60),
        }
    }

    pub fn is_online(&self) -> bool {
        self.events.as_ref().is_some_and(Outlet::is_open)
    }

    pub fn tell(&mut self, event: &Value) {
        self.events.take_if(|outlet| !outlet.send(&event.to_string()));
    }
}
