//! A server of the wizard API, as all the games on it share it, and one game's link to it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use crate::conformance::{Venue, pause};
use crate::finding::{Divergence, Stop};
use crate::http::{Client, Faults, Server, Shared, Time, Transcript, lock};
use crate::protocols::wizard::mock::{Lobby, Opening, Options, router};
use crate::rules::{Game, Setup};
use crate::spec::ClauseId;

/// The wait for something that this server has already failed to send once.
const SECOND_CHANCE: Duration = Duration::from_millis(250);
/// After this many games in a row have timed out before they started, no more are tried.
const MAX_LATE_STARTS: usize = 3;

pub struct Site {
    pub venue: Venue,
    /// What an outside server plays, once a game has shown it.
    pub rules: OnceLock<Game>,
    queues: Mutex<()>,
    /// These two count for one value of [`Venue::retries`] only.
    late_starts: Mutex<Vec<(usize, Divergence)>>,
    missed: Mutex<BTreeSet<(usize, ClauseId)>>,
}

impl Site {
    pub fn new(venue: Venue) -> Self {
        let (rules, queues, late_starts, missed) = Default::default();
        Self { venue, rules, queues, late_starts, missed }
    }

    /// Connects to the outside server, or starts a mock whose first game opens at `setup`.
    pub fn link(&self, setup: &Setup, transcript: &Transcript) -> Result<Link<'_>, Stop> {
        self.ensure_games_start()?;
        let (http, mock) = match &self.venue.outside {
            Some(http) => (http.clone(), None),
            None => {
                let (mock, http) = Mock::start(setup, &self.venue)?;
                (http, Some(mock))
            }
        };
        Ok(Link {
            site: self,
            http: http.recorded_in(transcript),
            transcript: transcript.clone(),
            mock,
            is_unlucky: Cell::default(),
        })
    }

    /// Keeps our other guests out of the queues: the API pairs whoever comes first.
    pub fn reserve_queues(&self) -> Result<Option<MutexGuard<'_, ()>>, Stop> {
        let reserved = self.venue.outside.as_ref().map(|_| lock(&self.queues));
        self.ensure_games_start().map(|()| reserved)
    }

    pub fn note_start<T>(&self, started: &Result<T, Stop>) {
        let mut late = lock(&self.late_starts);
        match started {
            Err(Stop::Diverged(divergence)) if divergence.timed_out => {
                late.push((self.venue.retries(), (**divergence).clone()))
            }
            _ => late.clear(),
        }
    }

    /// The cases that are left share the timeout of those games, and so its second try.
    fn ensure_games_start(&self) -> Result<(), Stop> {
        let late = lock(&self.late_starts);
        match late.iter().filter(|(retries, _)| *retries == self.venue.retries()).nth(MAX_LATE_STARTS - 1) {
            Some((_, timeout)) if self.venue.outside.is_some() => {
                let message = format!("not tried, since in {MAX_LATE_STARTS} games in a row {}", timeout.message);
                Err(Divergence { message, ..timeout.clone() }.into())
            }
            _ => Ok(()),
        }
    }

    /// How long to wait for what `clause` promises. A server that never keeps the promise must not
    /// cost every game the whole wait.
    pub fn patience(&self, clause: ClauseId) -> Duration {
        if lock(&self.missed).contains(&(self.venue.retries(), clause)) {
            SECOND_CHANCE
        } else {
            self.venue.timeout / 2
        }
    }

    pub fn note_missed(&self, clause: ClauseId) {
        lock(&self.missed).insert((self.venue.retries(), clause));
    }
}

pub struct Mock {
    pub lobby: Shared<Lobby>,
    pub faults: Faults,
    _server: Server,
}

impl Mock {
    fn start(setup: &Setup, venue: &Venue) -> Result<(Self, Client), Stop> {
        let mut lobby = Lobby::new(Options::new(setup.game, venue.seed));
        let opening = Opening::from(setup.clone());
        lobby.open_next_game_with(|_| opening);
        let (lobby, faults) = (Shared::new(lobby, Time::simulated()), Faults::default());
        let (server, client) = venue.host(faults.around(router(lobby.clone())), None)?;
        Ok((Self { lobby, faults, _server: server }, client))
    }
}

pub struct Link<'a> {
    pub site: &'a Site,
    pub http: Client,
    pub transcript: Transcript,
    pub mock: Option<Mock>,
    pub is_unlucky: Cell<bool>,
}

impl Link<'_> {
    /// Ends a case in which a stranger got between our guests. It is run again.
    pub fn crowded(&self) -> Stop {
        self.is_unlucky.set(true);
        Stop::skip("our guests were paired with other players, so those games were resigned")
    }

    /// Lets the server's time pass, be it virtual or real.
    pub fn wait(&self, time: Duration) -> Result<(), Stop> {
        match &self.mock {
            Some(mock) => mock.lobby.advance(time),
            None => pause(time)?,
        }
        Ok(())
    }
}
