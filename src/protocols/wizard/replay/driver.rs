//! A server of the wizard API, as all the games on it share it.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use super::session::Replay;
use crate::conformance::server::{self, RustCase, ServerConfig, ServerDriver, ServerSession};
use crate::finding::{Divergence, Stop};
use crate::http::{Framing, Shared, Transcript, lock};
use crate::protocols::wizard::mock::{Lobby, Opening, Options, router};
use crate::protocols::wizard::server::cases;
use crate::rules::{Game, Setup};
use crate::scenario::Scenario;
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

/// Why a case ends in which a stranger got between our guests.
pub const CROWDED: &str = "our guests were paired with other players, so those games were resigned";
/// The wait for something that this server has already failed to send once.
const REPEATED_TIMEOUT: Duration = Duration::from_millis(250);
/// After this many games in a row have timed out before they started, no more are tried.
const MAX_LATE_STARTS: usize = 3;

pub type Endpoint = server::Endpoint<Arc<Driver>>;

pub struct Driver {
    pub config: ServerConfig,
    /// What an outside server plays, once a game has shown it.
    pub rules: OnceLock<Game>,
    queues: Mutex<()>,
    /// The longest that it has been seen to take to pair two guests, once it had answered the second search.
    pairing_delay: Mutex<Duration>,
    /// These two count for one value of [`ServerConfig::retries`] only.
    late_starts: Mutex<Vec<(usize, Divergence)>>,
    missed: Mutex<BTreeSet<(usize, ClauseId)>>,
}

impl ServerDriver for Driver {
    type State = Arc<Self>;

    const DEFAULT_CLAUSE: ClauseId = HTTP_ANSWERS;
    const ANSWER_CLAUSE: Option<ClauseId> = Some(HTTP_ANSWERS);
    const FRAMING: Framing = Framing::Sse;
    const SUITES: &[&str] = &["wizard-api", "wizard", "chess"];
    const GENERATED: Option<Game> = Some(Game::Wizard);

    fn config(&self) -> &ServerConfig {
        &self.config
    }

    fn connect(self: &Arc<Self>, setup: &Setup, transcript: &Transcript) -> Result<Endpoint, Stop> {
        self.ensure_games_start()?;
        let mock = |time| {
            let (mut lobby, opening) = (Lobby::new(Options::new(setup.game, self.config.seed)), setup.clone());
            lobby.open_next_game_with(|_| Opening::from(opening));
            (router(Shared::new(lobby, time)), None)
        };
        Endpoint::open(&self.config, transcript, mock, |_| Ok(Arc::clone(self)))
    }

    fn session<'a>(
        &'a self,
        endpoint: Rc<Endpoint>,
        scenario: &'a Scenario,
    ) -> Result<Box<dyn ServerSession + 'a>, Stop> {
        Ok(Box::new(Replay::open(self, endpoint, scenario)?))
    }

    fn rust_cases(_: &crate::run::Options) -> Vec<RustCase<Self::State>> {
        cases()
    }
}

impl Driver {
    pub fn new(config: ServerConfig) -> Self {
        let (rules, queues, pairing_delay, late_starts, missed) = Default::default();
        Self { config, rules, queues, pairing_delay, late_starts, missed }
    }

    /// Keeps our other guests out of the queues: the API pairs whoever comes first.
    pub fn reserve_queues(&self) -> Result<Option<MutexGuard<'_, ()>>, Stop> {
        let reserved = self.config.outside.as_ref().map(|_| lock(&self.queues));
        self.ensure_games_start().map(|()| reserved)
    }

    pub fn note_start<T>(&self, started: &Result<T, Stop>) {
        let mut late = lock(&self.late_starts);
        match started {
            Err(Stop::Diverged(divergence)) if divergence.timed_out => {
                late.push((self.config.retries(), (**divergence).clone()))
            }
            _ => late.clear(),
        }
    }

    /// The cases that are left share the timeout of those games, and so its second try.
    fn ensure_games_start(&self) -> Result<(), Stop> {
        let late = lock(&self.late_starts);
        match late.iter().filter(|(retries, _)| *retries == self.config.retries()).nth(MAX_LATE_STARTS - 1) {
            Some((_, timeout)) if self.config.outside.is_some() => {
                let message = format!("not tried, since in {MAX_LATE_STARTS} games in a row {}", timeout.message);
                Err(Divergence { message, ..timeout.clone() }.into())
            }
            _ => Ok(()),
        }
    }

    /// How long to wait for what `clause` promises. A server that never keeps the promise must not
    /// cost every game the whole wait.
    pub fn event_timeout(&self, clause: ClauseId) -> Duration {
        if lock(&self.missed).contains(&(self.config.retries(), clause)) {
            REPEATED_TIMEOUT
        } else {
            self.config.timeout / 2
        }
    }

    pub fn note_pairing_delay(&self, delay: Duration) {
        let mut longest = lock(&self.pairing_delay);
        *longest = delay.max(*longest);
    }

    /// How long guests who must not be paired are watched. Zero if pairing has always come with the search's answer.
    pub fn pairing_window(&self) -> Duration {
        (*lock(&self.pairing_delay) * 3).min(self.config.timeout / 2)
    }

    pub fn note_missed(&self, clause: ClauseId) {
        lock(&self.missed).insert((self.config.retries(), clause));
    }
}
