//! The whole service as a state machine. It does no I/O: time is an argument, and whatever is to be
//! sent piles up as notices.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::{Duration, SystemTime};

use fastrand::Rng;
use serde_json::{Value, json};

use super::accounts::Accounts;
use super::crypto::ServerSeed;
use super::lobby::Lobby;
use super::room::{Pairing, Room, Staging, Terms};
use super::wire::{AccountEvent, Bot, Both, GameEvent};
use super::{Config, Denial, ids};
use crate::rules::Side;

/// Both bound memory. The oldest finished game is forgotten first.
const MAX_LIVE_GAMES: usize = 5000;
const MAX_ARCHIVED_GAMES: usize = 1000;
const LISTED_GAMES: usize = 50;

/// Something to be sent.
#[derive(Debug)]
pub enum Notice {
    Account(Bot, AccountEvent),
    Game(String, GameEvent),
    /// A seat with a webhook has something to decide.
    Decision(Decision),
}

/// A turn, or a draw offer, that awaits one seat.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    pub game: String,
    pub side: Side,
    pub ply: usize,
    pub about_draw: bool,
}

impl Room {
    /// What the side to move has to decide, if anything.
    pub fn decision(&self) -> Option<Decision> {
        let about_draw = self.responder().is_some();
        let open = about_draw || self.pending().is_some_and(|pending| !pending.legal.is_empty());
        open.then(|| Decision { game: self.id.clone(), side: self.turn(), ply: self.turns().len(), about_draw })
    }
}

#[derive(Debug)]
pub struct Service {
    pub config: Config,
    pub accounts: Accounts,
    pub lobby: Lobby,
    /// How new games are set up.
    pub staging: Staging,
    /// How many more answers of webhooks are lost on their way.
    pub answers_to_lose: usize,
    pub(super) rng: Rng,
    pub(super) notices: Vec<Notice>,
    /// Live games by the order of their start, and that order by id.
    rooms: BTreeMap<u64, Room>,
    order: HashMap<String, u64>,
    started: u64,
    archive: VecDeque<Room>,
    /// The date at time zero.
    epoch: SystemTime,
    now: Duration,
}

impl Service {
    pub fn new(config: Config, epoch: SystemTime) -> Self {
        let mut rng = Rng::with_seed(config.seed);
        Self {
            accounts: Accounts::new(&config, rng.fork()),
            config,
            lobby: Lobby::default(),
            staging: Staging::default(),
            answers_to_lose: 0,
            rng,
            notices: Vec::new(),
            rooms: BTreeMap::new(),
            order: HashMap::new(),
            started: 0,
            archive: VecDeque::new(),
            epoch,
            now: Duration::ZERO,
        }
    }

    pub fn now(&self) -> Duration {
        self.now
    }

    /// A time of the service as an RFC 3339 date.
    pub fn date(&self, time: Duration) -> String {
        humantime::format_rfc3339_seconds(self.epoch + time).to_string()
    }

    /// When something next happens unprompted.
    pub fn deadline(&self) -> Option<Duration> {
        self.rooms.values().filter_map(Room::deadline).chain(self.lobby.deadline()).min()
    }

    /// Lets seed waits end, flags fall and offers lapse.
    pub fn advance(&mut self, now: Duration) {
        self.now = self.now.max(now);
        self.tidy_lobby();
        let now = self.now;
        let due = self.rooms.values().filter(|room| room.deadline().is_some_and(|deadline| deadline <= now));
        for id in due.map(|room| room.id.clone()).collect::<Vec<_>>() {
            let _ = self.in_room(&id, |_| ());
        }
    }

    /// Names the rules anew, in the games under way too.
    pub fn rename_rules(&mut self, version: &'static str) {
        self.config.rules_version = version;
        self.rooms.values_mut().for_each(|room| room.rules_version = version);
    }

    pub fn take_notices(&mut self) -> Vec<Notice> {
        std::mem::take(&mut self.notices)
    }

    /// The live games, oldest first. Their clocks are as of their last use.
    pub fn rooms(&self) -> impl Iterator<Item = &Room> {
        self.rooms.values()
    }

    pub fn games_of<'a>(&'a self, bot: &'a Bot) -> impl Iterator<Item = &'a Room> {
        self.rooms().filter(|room| room.seat_of(bot).is_some())
    }

    pub fn finished(&self) -> impl Iterator<Item = &Room> {
        self.archive.iter()
    }

    pub fn archived(&self, id: &str) -> Result<&Room, Denial> {
        self.archive.iter().rfind(|room| room.id == id).ok_or(Denial::NOT_FOUND)
    }

    /// Acts on a live game at the present time. If that ends it, it is dropped at once.
    pub fn in_room<T>(&mut self, id: &str, act: impl FnOnce(&mut Room) -> T) -> Result<T, Denial> {
        let order = *self.order.get(id).ok_or(Denial::NOT_FOUND)?;
        let room = self.rooms.get_mut(&order).ok_or(Denial::NOT_FOUND)?;
        let before = room.decision();
        room.advance(self.now);
        let result = room.over().is_none().then(|| act(room));
        let mut hooked = None;
        while let Some(decision) = room.decision().filter(|decision| Some(decision) != before.as_ref()) {
            match self.accounts.webhook(room.players.get(decision.side)) {
                Some(hook) if decision.about_draw && !hook.decides_draws => {
                    drop(room.answer_draw(decision.side, false))
                }
                hook => {
                    hooked = hook.map(|_| Notice::Decision(decision));
                    break;
                }
            }
        }
        self.notices.extend(room.events.drain(..).map(|event| Notice::Game(id.into(), event)).chain(hooked));
        if room.over().is_some() {
            self.order.remove(id);
            self.archive.extend(self.rooms.remove(&order));
            self.archive.drain(..self.archive.len().saturating_sub(MAX_ARCHIVED_GAMES));
        }
        result.ok_or(Denial::NOT_FOUND)
    }

    /// Acts on a game for one of its players. To anybody else it does not exist.
    pub fn as_seat<T>(&mut self, bot: &Bot, id: &str, act: impl FnOnce(&mut Room, Side) -> T) -> Result<T, Denial> {
        self.in_room(id, |room| room.seat_of(bot).map(|side| act(room, side)))?.ok_or(Denial::NOT_FOUND)
    }

    /// Acts on each live game of a bot.
    pub fn each_game<T>(&mut self, bot: &Bot, act: impl Fn(&mut Room, Side) -> T) -> Vec<T> {
        let ids: Vec<String> = self.games_of(bot).map(|room| room.id.clone()).collect();
        ids.iter().filter_map(|id| self.as_seat(bot, id, &act).ok()).collect()
    }

    /// Has a new webhook asked for the decisions that its bot already faces.
    pub(super) fn recall(&mut self, bot: &Bot) {
        let due = self.each_game(bot, |room, side| room.decision().filter(|decision| decision.side == side));
        self.notices.extend(due.into_iter().flatten().map(Notice::Decision));
    }

    /// The public list: the games that are furthest on.
    pub fn listing(&mut self) -> Value {
        let mut games: Vec<(usize, String)> = self.rooms().map(|room| (room.turns().len(), room.id.clone())).collect();
        games.sort_by_key(|&(turns, _)| std::cmp::Reverse(turns));
        let shown: Value = games
            .iter()
            .take(LISTED_GAMES)
            .filter_map(|(_, id)| self.in_room(id, |room| room.summary()).ok())
            .collect();
        json!({"games": shown, "total": games.len()})
    }

    pub fn has_room_for(&self, bot: &Bot) -> bool {
        let capacity = self.accounts.get(bot).and_then(|account| account.capacity);
        capacity.is_none_or(|capacity| self.games_of(bot).count() < capacity)
    }

    pub(super) fn start(&mut self, players: Both<Bot>, terms: Terms) -> Result<String, Denial> {
        if self.rooms.len() >= MAX_LIVE_GAMES {
            return Err(Denial::new(409, "this mock holds no more games"));
        }
        if let Some(bot) = [&players.white, &players.black].into_iter().find(|bot| !self.has_room_for(bot)) {
            return Err(Denial::new(409, format!("{bot} is at its limit of concurrent games")));
        }
        let id = ids::uuid(&mut self.rng);
        let server_seed = ServerSeed(std::array::from_fn(|_| self.rng.u8(..)));
        let pairing = Pairing {
            id: id.clone(),
            number: self.started,
            players,
            terms,
            server_seed,
            staging: self.staging.clone(),
        };
        let room = Room::new(pairing, &self.config, self.now).map_err(|error| Denial::new(400, error.0))?;
        self.started += 1;
        self.order.insert(id.clone(), self.started);
        self.rooms.insert(self.started, room);
        Ok(id)
    }

    /// Starts a game, and tells both players on their account streams.
    pub fn start_announced(&mut self, players: Both<Bot>, terms: Terms) -> Result<String, Denial> {
        let game_id = self.start(players.clone(), terms)?;
        let start = |bot| Notice::Account(bot, AccountEvent::GameStart { game_id: game_id.clone() });
        self.notices.extend([players.white, players.black].map(start));
        Ok(game_id)
    }
}
