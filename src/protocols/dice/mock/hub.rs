//! The service, the house and the open streams, shared between routes and woken on time.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::Serialize;
use tokio::sync::mpsc;

use super::accounts::HOUSE_TEAM;
use super::house::{Duties, House};
use super::service::{Decision, Notice, Service};
use super::wire::{Bot, GameEvent};
use super::{Config, Denial, webhook};
use crate::http::{Feed, Framing, Machine, Outlet, Shared, Time, Transcript, runtime};

const KEEP_ALIVE: Duration = Duration::from_secs(25);
/// How many events a reader may fall behind.
const ACCOUNT_BACKLOG: usize = 64;
const GAME_BACKLOG: usize = 256;

/// The open streams about each subject.
struct Audience<K>(HashMap<K, Vec<Outlet>>);

impl<K: Hash + Eq> Audience<K> {
    fn join(&mut self, subject: K, outlet: Outlet) {
        let outlets = self.0.entry(subject).or_default();
        outlets.retain(Outlet::is_open);
        outlets.push(outlet);
    }

    fn tell(&mut self, subject: &K, event: &impl Serialize) {
        if let Some(outlets) = self.0.get_mut(subject) {
            let line = serde_json::to_string(event).unwrap_or_default();
            outlets.retain_mut(|outlet| outlet.send(&line));
        }
    }

    fn has(&self, subject: &K) -> bool {
        self.0.get(subject).is_some_and(|outlets| outlets.iter().any(Outlet::is_open))
    }
}

pub(super) struct Hub {
    pub service: Service,
    house: House,
    accounts: Audience<Bot>,
    games: Audience<String>,
    decisions: mpsc::UnboundedSender<Decision>,
    time: Time,
}

impl Hub {
    /// Lets the house act, and sends all that has piled up.
    fn settle(&mut self) {
        self.house.act(&mut self.service);
        for notice in self.service.take_notices() {
            match notice {
                Notice::Account(bot, event) => self.accounts.tell(&bot, &event),
                Notice::Game(id, event) => {
                    self.games.tell(&id, &event);
                    if matches!(event, GameEvent::GameEnded { .. }) {
                        self.games.0.remove(&id);
                    }
                }
                Notice::Decision(decision) => drop(self.decisions.send(decision)),
            }
        }
    }

    pub fn is_online(&self, bot: &Bot) -> bool {
        self.accounts.has(bot) || bot.team == HOUSE_TEAM
    }

    pub fn account_stream(&mut self, bot: Bot) -> Feed {
        let (outlet, feed) = Feed::open(Framing::Ndjson, ACCOUNT_BACKLOG, &self.time, KEEP_ALIVE);
        self.service.accounts.note_listening(&bot);
        self.accounts.join(bot, outlet);
        feed
    }

    pub fn game_stream(&mut self, bot: &Bot, id: &str) -> Result<Feed, Denial> {
        let snapshot = self.service.as_seat(bot, id, |room, _| room.snapshot())?;
        let (mut outlet, feed) = Feed::open(Framing::Ndjson, GAME_BACKLOG, &self.time, KEEP_ALIVE);
        outlet.send(&serde_json::to_string(&snapshot).unwrap_or_default());
        self.games.join(id.into(), outlet);
        Ok(feed)
    }
}

impl Machine for Hub {
    fn next_deadline(&self) -> Option<Duration> {
        self.service.deadline().into_iter().chain(self.house.deadline(&self.service)).min()
    }

    fn tick(&mut self, now: Duration) {
        self.service.advance(now);
        self.settle();
    }
}

/// A running Dice Chess service. [`Mock::router`] puts it on the network.
pub struct Mock {
    hub: Shared<Hub>,
    /// Where webhook deliveries are recorded.
    pub(super) transcript: Option<Transcript>,
}

impl Mock {
    pub fn new(config: Config, duties: Duties, time: Time, transcript: Option<Transcript>) -> Arc<Self> {
        let (decisions, mut due) = mpsc::unbounded_channel();
        let mut hub = Hub {
            house: House::new(duties, config.seed),
            service: Service::new(config, SystemTime::now()),
            accounts: Audience(HashMap::new()),
            games: Audience(HashMap::new()),
            decisions,
            time: time.clone(),
        };
        hub.settle();
        let mock = Arc::new(Self { hub: Shared::new(hub, time), transcript });
        let weak = Arc::downgrade(&mock);
        runtime().spawn(async move {
            while let Some(decision) = due.recv().await {
                tokio::spawn(webhook::deliver(weak.clone(), decision));
            }
        });
        mock
    }

    pub(super) fn with_hub<T>(&self, act: impl FnOnce(&mut Hub) -> T) -> T {
        self.hub.with(|hub, now| {
            hub.service.advance(now);
            let result = act(hub);
            hub.settle();
            result
        })
    }

    /// Acts on the service at the present time, and sends whatever comes of it.
    pub fn with<T>(&self, act: impl FnOnce(&mut Service) -> T) -> T {
        self.with_hub(|hub| act(&mut hub.service))
    }

    pub(super) fn time(&self) -> &Time {
        self.hub.time()
    }
}
