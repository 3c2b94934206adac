//! The whole service: its matches by seat code, its switches, and what outlives a match.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::archive::Archive;
use super::hosted_match::{Agent, HostedMatch, Press};
use super::publish::Desk;
use super::quota::Hourly;
use super::room::{Place, Room};
use super::{Plan, Refused};
use crate::http::{Time, lock};

/// Past this many, the oldest idle match makes way.
const MAX_MATCHES: usize = 4000;
/// No letter that reads like a digit.
const ALPHABET: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";

/// The body of `POST /_control/service`. An absent switch goes back to its default.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
pub struct Switches {
    pub connector: Connector,
    pub quick_match: bool,
    /// Whether the network's feedback limit counts as reached.
    pub feedback_full: bool,
}

impl Default for Switches {
    fn default() -> Self {
        Self { connector: Connector::On, quick_match: true, feedback_full: false }
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Connector {
    On,
    Busy,
    Off,
}

pub struct Lobby {
    time: Time,
    rng: Mutex<fastrand::Rng>,
    matches: Mutex<HostedMatches>,
    archive: Arc<Mutex<Archive>>,
    pub(super) switches: Mutex<Switches>,
    pub(super) feedback: Mutex<Hourly<5>>,
    pub(super) desk: Mutex<Desk>,
}

#[derive(Default)]
struct HostedMatches {
    by_age: VecDeque<Room>,
    by_code: HashMap<String, Place>,
}

impl Lobby {
    /// The seed decides codes, tags, dice and the bots' moves.
    pub fn new(time: Time, seed: u64) -> Arc<Self> {
        let epoch = SystemTime::now();
        Arc::new(Self {
            time,
            rng: Mutex::new(fastrand::Rng::with_seed(seed)),
            matches: Mutex::default(),
            archive: Arc::new(Mutex::new(Archive::new(epoch))),
            switches: Mutex::default(),
            feedback: Mutex::default(),
            desk: Mutex::new(Desk::new(epoch)),
        })
    }

    pub fn time(&self) -> &Time {
        &self.time
    }

    /// Opens a match, and gives the codes of its agents' seats in seat order. There is at least one.
    pub fn open(&self, plan: Plan) -> Result<Vec<String>, Refused> {
        let room = self.room(plan)?;
        let mut matches = lock(&self.matches);
        if matches.by_age.len() >= MAX_MATCHES {
            matches.make_way()?;
        }
        matches.by_age.push_back(room.clone());
        Ok(matches.enter_codes(&room))
    }

    /// Works the agent panel for the seat that has this code.
    pub fn press(&self, code: &str, press: Press) -> Result<(), Refused> {
        let Place { room, seat } = self.find(code)?;
        room.change(|hosted, now| hosted.press(seat, press, || self.seat_code(), now))?;
        lock(&self.matches).enter_codes(&room);
        Ok(())
    }

    /// Looks at the match that has this code. `look` is also given the seat.
    pub fn read<T>(&self, code: &str, look: impl FnOnce(&HostedMatch, usize) -> T) -> Result<T, Refused> {
        self.find(code).map(|Place { room, seat }| room.read(|hosted, _| look(hosted, seat)))
    }

    /// Like [`Self::read`], to change the match at the present time.
    pub fn change<T>(
        &self,
        code: &str,
        act: impl FnOnce(&mut HostedMatch, usize, Duration) -> T,
    ) -> Result<T, Refused> {
        self.find(code).map(|Place { room, seat }| room.change(|hosted, now| act(hosted, seat, now)))
    }

    pub fn switch(&self, switches: Switches) {
        *lock(&self.switches) = switches;
    }

    /// A match that no code leads to.
    pub(super) fn room(&self, plan: Plan) -> Result<Room, Refused> {
        let seed = self.random();
        let hosted = HostedMatch::open(plan, seed, || self.seat_code(), self.time.now())?;
        Ok(Room::new(hosted, self.time.clone(), self.archive.clone()))
    }

    pub(super) fn find(&self, code: &str) -> Result<Place, Refused> {
        lock(&self.matches).by_code.get(&code.trim().to_ascii_uppercase()).cloned().ok_or(Refused::BadCode)
    }

    /// The seats that an agent of this name holds.
    pub(super) fn held_by(&self, name: &str) -> Vec<Place> {
        let holds = |place: &&Place| {
            place.room.read(|hosted, _| hosted.holder(place.seat).is_some_and(|agent| agent.name == name))
        };
        lock(&self.matches).by_code.values().filter(holds).cloned().collect()
    }

    pub(super) fn ensure_connector_on(&self) -> Result<(), Refused> {
        match lock(&self.switches).connector {
            Connector::On => Ok(()),
            Connector::Busy => Err(Refused::Busy),
            Connector::Off => Err(Refused::Off),
        }
    }

    pub(super) fn archive(&self) -> MutexGuard<'_, Archive> {
        lock(&self.archive)
    }

    pub(super) fn now(&self) -> Duration {
        self.time.now()
    }

    pub(super) fn agent(&self, name: &str, app: Option<&str>) -> Agent {
        let app = app.map(|app| app.chars().take(64).collect());
        Agent { name: name.into(), app, tag: format!("AG-{:04X}", self.random() as u16) }
    }

    pub(super) fn random(&self) -> u64 {
        lock(&self.rng).u64(..)
    }

    pub(super) fn letters(&self, count: usize) -> String {
        let mut rng = lock(&self.rng);
        (0..count).map(|_| char::from(ALPHABET[rng.usize(..ALPHABET.len())])).collect()
    }

    fn seat_code(&self) -> String {
        format!("{}-{}", self.letters(5), self.letters(5))
    }
}

impl HostedMatches {
    fn enter_codes(&mut self, room: &Room) -> Vec<String> {
        let codes = codes_of(room);
        self.by_code.extend(codes.iter().cloned().zip((0..).map(|seat| Place { room: room.clone(), seat })));
        codes
    }

    fn make_way(&mut self) -> Result<(), Refused> {
        let idle = self.by_age.iter().position(|room| room.read(|hosted, _| hosted.is_idle()));
        let room = idle.and_then(|index| self.by_age.remove(index)).ok_or(Refused::Busy)?;
        for code in codes_of(&room) {
            self.by_code.remove(&code);
        }
        Ok(())
    }
}

fn codes_of(room: &Room) -> Vec<String> {
    room.read(|hosted, _| hosted.codes().map(Into::into).collect())
}
