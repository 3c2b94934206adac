//! The whole service as a state machine: accounts, event streams, and the start and end of games.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use serde_json::{Value, json};

use super::account::Account;
use super::challenge::Challenge;
use super::{Config, Denial, Game, Kind, Status, Terms, User, WRONG_ACCOUNT};
use crate::http::{Feed, Framing, Machine, Outlet, Time};
use crate::rules::Side;

pub const KEEP_ALIVE: Duration = Duration::from_secs(7);
/// How many events a reader may fall behind before it is cut off.
const BACKLOG: usize = 256;
/// These bound memory. The oldest finished game is forgotten first.
const MAX_ACCOUNTS: usize = 5000;
const MAX_LIVE_GAMES: usize = 2000;
const MAX_FINISHED_GAMES: usize = 1000;

pub struct Service {
    pub(super) config: Config,
    /// By user id.
    pub accounts: BTreeMap<String, Account>,
    pub challenges: Vec<Challenge>,
    pub games: BTreeMap<String, Game>,
    /// The oldest first.
    pub finished: VecDeque<Game>,
    pub(super) rng: Rng,
    pub(super) now: Duration,
    tokens: HashMap<String, String>,
    time: Time,
    epoch: Duration,
}

impl Service {
    pub(super) fn new(config: Config, time: Time) -> Self {
        let (accounts, challenges, games, finished, tokens) = Default::default();
        let (rng, epoch) = (Rng::with_seed(config.seed), SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default());
        Self { config, accounts, challenges, games, finished, rng, now: Duration::ZERO, tokens, time, epoch }
    }

    /// Acts on the service at `now`, and lets the house answer.
    pub fn act<T>(&mut self, now: Duration, act: impl FnOnce(&mut Self) -> T) -> T {
        self.now = self.now.max(now);
        let result = act(self);
        self.let_the_house_act();
        result
    }

    pub fn new_id(&mut self) -> String {
        (0..8).map(|_| self.rng.alphanumeric()).collect()
    }

    pub fn enrol(&mut self, token: &str, user: User) {
        self.tokens.insert(token.into(), user.id());
        self.accounts.insert(user.id(), Account::new(user));
    }

    /// The holder of `token`. Unless the service is scripted, a new token makes a new account.
    pub fn holder(&mut self, token: &str) -> Result<&mut Account, Denial> {
        let is_open = !self.config.is_scripted && self.accounts.len() < MAX_ACCOUNTS;
        if is_open && !token.is_empty() && !self.tokens.contains_key(token) {
            self.enrol(token, User::new(&format!("Player{}", self.accounts.len() + 1), Kind::Undecided));
        }
        self.tokens.get(token).and_then(|id| self.accounts.get_mut(id)).ok_or_else(|| Denial::new(401, "No such token"))
    }

    /// Settles that an account is of `kind`, unless it is already of another.
    pub(super) fn require_kind(&mut self, id: &str, kind: Kind) -> Result<(), Denial> {
        let users = self.accounts.get_mut(id).map(|account| &mut account.user).into_iter();
        for user in
            users.chain(self.games.values_mut().flat_map(|game| &mut game.players)).filter(|user| user.id() == id)
        {
            if ![kind, Kind::Undecided].contains(&user.kind) {
                return Err(Denial::new(400, WRONG_ACCOUNT));
            }
            user.kind = kind;
        }
        Ok(())
    }

    pub fn tell(&mut self, id: &str, event: &Value) {
        self.accounts.get_mut(id).into_iter().for_each(|account| account.tell(event));
    }

    pub(super) fn open_stream(&self) -> (Outlet, Feed) {
        Feed::open(Framing::Ndjson, BACKLOG, &self.time, KEEP_ALIVE)
    }

    /// Opens a user's event stream, which ends the one that it had.
    pub(super) fn event_stream(&mut self, id: &str) -> Result<Feed, Denial> {
        let (mut outlet, feed) = self.open_stream();
        let games = self.games_of(id).map(|(game, side)| json!({"type": "gameStart", "game": game.summary(side)}));
        let pending = self.challenges.iter().filter(|challenge| challenge.to.id() == id);
        let challenges = pending.map(|challenge| json!({"type": "challenge", "challenge": challenge.shown("created")}));
        games.chain(challenges).for_each(|event| _ = outlet.send(&event.to_string()));
        if let Some(account) = self.accounts.get_mut(id) {
            account.streams.spend(self.now)?;
            account.events = Some(outlet);
        }
        self.plan_offers(id);
        Ok(feed)
    }

    /// The running games of a user, and its side in each.
    pub fn games_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = (&'a Game, Side)> {
        self.games.values().filter_map(move |game| Some((game, game.side_of(id)?)))
    }

    pub fn new_game(&self, id: String, mut players: [User; 2], terms: Terms) -> Result<Game, Denial> {
        if self.games.len() >= MAX_LIVE_GAMES {
            return Err(Denial::new(429, "This mock holds no more games"));
        }
        for player in &mut players {
            player.kind = self.accounts.get(&player.id()).map_or(player.kind, |account| account.user.kind);
        }
        let mut game = Game::new(id, players, terms, (self.epoch + self.now).as_millis() as u64, self.now)?;
        game.is_patient = self.config.is_scripted;
        Ok(game)
    }

    /// Announces a game. One that the mock cannot play is aborted at once.
    pub fn start_game(&mut self, game: Game) {
        let (id, players, now) = (game.id.clone(), game.players.clone(), self.now);
        let is_aborted = game.is_probe || !game.terms.variant.is_played();
        self.announce("gameStart", &game);
        self.games.insert(id.clone(), game);
        if is_aborted {
            return drop(self.in_game(&id, |game| game.end(Status::Aborted, None)));
        }
        for player in &players {
            let Some(account) = self.accounts.get_mut(&player.id()) else { continue };
            account.offers.clear();
            if players.iter().all(User::is_bot) {
                let _ = account.bot_games.spend(now);
            }
            self.cancel_all(|service, challenge| challenge.to.id() == player.id() && service.is_house(&challenge.from));
        }
    }

    fn announce(&mut self, kind: &str, game: &Game) {
        for side in Side::ALL {
            self.tell(&game.players[side.index()].id(), &json!({"type": kind, "game": game.summary(side)}));
        }
    }

    /// Acts on a game, running or finished, and announces its end if that has come.
    pub fn in_game<T>(&mut self, id: &str, act: impl FnOnce(&mut Game) -> T) -> Result<T, Denial> {
        let Some(game) = self.games.get_mut(id) else {
            let finished = self.finished.iter_mut().rfind(|game| game.id == id);
            return finished.map(act).ok_or_else(|| Denial::new(404, "No such game"));
        };
        game.advance(self.now);
        let result = act(game);
        if let Some(game) = game.is_over().then(|| self.games.remove(id)).flatten() {
            self.announce("gameFinish", &game);
            game.players.iter().for_each(|player| self.plan_offers(&player.id()));
            self.finished.push_back(game);
            self.finished.drain(..self.finished.len().saturating_sub(MAX_FINISHED_GAMES));
        }
        Ok(result)
    }
}

impl Machine for Service {
    fn next_deadline(&self) -> Option<Duration> {
        let lapses = self.challenges.iter().filter_map(|challenge| challenge.lapses);
        self.games.values().filter_map(Game::deadline).chain(lapses).chain(self.house_deadline()).min()
    }

    fn tick(&mut self, now: Duration) {
        self.act(now, |service| {
            service.lapse_challenges();
            let due = service.games.values().filter(|game| game.deadline().is_some_and(|deadline| deadline <= now));
            for id in due.map(|game| game.id.clone()).collect::<Vec<_>>() {
                let _ = service.in_game(&id, |_| ());
            }
        });
    }
}
