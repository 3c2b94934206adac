//! The whole service as a state machine: guests, queues and games. Time is an argument.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use super::hosted_game::{HostedGame, Player};
use super::request::control;
use super::snapshot::Snapshot;
use super::{Action, ApiError, Opening, Options, Request};
use crate::http::{Machine, Outlet};
use crate::rules::{Game, Referee, Setup, Side};

/// Past this many guests, the oldest expires.
const MAX_GUESTS: usize = 20_000;
const MAX_BOT_GAMES: usize = 2;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct GuestId(u64);

impl GuestId {
    pub fn name(self) -> String {
        format!("Guest {}", self.0)
    }
}

#[derive(Debug)]
struct Guest {
    token: String,
    name: String,
    place: Place,
    stream: Option<Outlet>,
}

#[derive(Debug, Clone, Copy)]
enum Place {
    Idle,
    Queue(u8),
    Game(i64, Side),
}

pub struct Lobby {
    options: Options,
    rng: fastrand::Rng,
    opening: Option<Box<dyn FnOnce(Side) -> Opening + Send>>,
    guests: BTreeMap<GuestId, Guest>,
    tokens: HashMap<String, GuestId>,
    /// By minutes: who is waiting, and since when.
    queues: BTreeMap<u8, (GuestId, Duration)>,
    games: HashMap<i64, HostedGame>,
    deadlines: BTreeSet<(Duration, i64)>,
    bot_games: BTreeSet<i64>,
    last_game: i64,
    version: u64,
}

impl Lobby {
    pub fn new(options: Options) -> Self {
        let (opening, guests, tokens, queues, games, deadlines, bot_games, last_game, version) = Default::default();
        let rng = fastrand::Rng::with_seed(options.seed);
        Self { options, rng, opening, guests, tokens, queues, games, deadlines, bot_games, last_game, version }
    }

    pub fn game(&self) -> Game {
        self.options.game
    }

    /// Starts the next game somewhere other than the initial position. `opening` is told the side
    /// of the game's first guest.
    pub fn open_next_game_with(&mut self, opening: impl FnOnce(Side) -> Opening + Send + 'static) {
        self.opening = Some(Box::new(opening));
    }

    pub fn admit(&mut self, token: String) -> GuestId {
        let id = GuestId(self.guests.last_key_value().map_or(0, |(last, _)| last.0) + 1);
        if let Some(&oldest) = self.guests.keys().next().filter(|_| self.guests.len() == MAX_GUESTS) {
            self.expire(oldest);
        }
        self.tokens.insert(token.clone(), id);
        self.guests.insert(id, Guest { token, name: id.name(), place: Place::Idle, stream: None });
        id
    }

    /// Forgets a guest, as a restart would. A game in play goes on until a flag falls.
    pub fn expire(&mut self, id: GuestId) {
        self.put(id, Place::Idle);
        if let Some(guest) = self.guests.remove(&id) {
            self.tokens.remove(&guest.token);
        }
    }

    pub fn authenticate(&self, token: Option<&str>) -> Result<GuestId, ApiError> {
        token.and_then(|token| self.tokens.get(token)).copied().ok_or(ApiError::InvalidSession)
    }

    pub fn perform(&mut self, id: GuestId, request: Request, now: Duration) -> Result<(), ApiError> {
        let playing = self.seat(id).is_some_and(|(_, hosted, _)| hosted.in_play());
        match (request, self.place(id)) {
            (Request::Game { game, action }, Place::Game(at, side)) if at == game => {
                self.act_as(game, side, action, now)?
            }
            (Request::Game { .. }, _) => return Err(ApiError::StalePosition),
            (Request::Bot { .. }, _) if self.options.game != Game::Wizard => return Err(ApiError::BotsUnavailable),
            (Request::Bot { .. }, _) if playing => return Err(ApiError::AlreadyPlaying),
            (Request::Bot { .. }, _) if self.bot_games.len() == MAX_BOT_GAMES => return Err(ApiError::BotsBusy),
            (Request::Bot { minutes, side }, _) => self.start_against(Player::Citadel, id, side, minutes, now),
            (Request::Search { minutes }, Place::Queue(queue)) if queue == minutes => {}
            (Request::Search { minutes }, _) if !playing => self.search(id, minutes, now),
            (Request::Cancel, Place::Queue(_)) => {
                self.put(id, Place::Idle);
                self.push(id, now);
            }
            (Request::Search { .. } | Request::Cancel, _) => {}
        }
        Ok(())
    }

    /// A game that some guest is still seated at.
    pub fn hosted(&self, game: i64) -> Option<&HostedGame> {
        self.games.get(&game)
    }

    /// Acts for one side of a game, whoever sits there.
    pub fn act_as(&mut self, game: i64, side: Side, action: Action, now: Duration) -> Result<(), ApiError> {
        let hosted = self.games.get_mut(&game).ok_or(ApiError::StalePosition)?;
        let deadline = hosted.deadline();
        if hosted.act(side, action, now)? {
            self.changed(game, deadline, now);
        }
        Ok(())
    }

    /// What the guest sees now, as JSON, under a new version.
    pub fn snapshot(&mut self, id: GuestId, now: Duration) -> String {
        self.version += 1;
        let Some(guest) = self.guests.get(&id) else { return String::new() };
        let snapshot = Snapshot::idle(self.version, &guest.name, self.options.game);
        match guest.place {
            Place::Idle => snapshot.to_json(),
            Place::Queue(minutes) => snapshot.searching(minutes).to_json(),
            Place::Game(game, side) => self.games.get_mut(&game).map_or_else(String::new, |hosted| {
                hosted.run_clock(now);
                let online = match hosted.players[(!side).index()] {
                    Player::Guest(opponent) => self.guests.get(&opponent).is_some_and(|guest| guest.stream.is_some()),
                    Player::Citadel | Player::StandIn => true,
                };
                snapshot.seated(game, hosted, side, online).to_json()
            }),
        }
    }

    /// Gives the guest this stream, which closes any other.
    pub fn connect(&mut self, id: GuestId, stream: Outlet, now: Duration) {
        let was_online = self.guests.get_mut(&id).and_then(|guest| guest.stream.replace(stream)).is_some();
        if was_online { self.push(id, now) } else { self.announce(id, now) }
    }

    /// Notes that one of the guest's streams has ended, which may have been a replaced one.
    pub fn disconnected(&mut self, id: GuestId, now: Duration) {
        if self.guests.get_mut(&id).and_then(|guest| guest.stream.take_if(|stream| !stream.is_open())).is_some() {
            self.announce(id, now);
        }
    }

    fn place(&self, id: GuestId) -> Place {
        self.guests.get(&id).map_or(Place::Idle, |guest| guest.place)
    }

    fn seat(&self, id: GuestId) -> Option<(i64, &HostedGame, Side)> {
        let Place::Game(game, side) = self.place(id) else { return None };
        Some((game, self.games.get(&game)?, side))
    }

    /// Moves a guest out of any queue or seat, and clears away a game that nobody is left in.
    fn put(&mut self, id: GuestId, place: Place) {
        match self.guests.get_mut(&id).map(|guest| std::mem::replace(&mut guest.place, place)) {
            Some(Place::Queue(minutes)) => drop(self.queues.remove(&minutes)),
            Some(Place::Game(game, _)) if self.guests_at(game).is_empty() => {
                if let Some(deadline) = self.games.remove(&game).and_then(|hosted| hosted.deadline()) {
                    self.deadlines.remove(&(deadline, game));
                }
                self.bot_games.remove(&game);
            }
            _ => {}
        }
    }

    fn guests_at(&self, game: i64) -> Vec<GuestId> {
        let still_there = |player| match player {
            Player::Guest(id) if matches!(self.place(id), Place::Game(at, _) if at == game) => Some(id),
            _ => None,
        };
        self.games.get(&game).into_iter().flat_map(|hosted| hosted.players).filter_map(still_there).collect()
    }

    fn start(&mut self, players: [Player; 2], minutes: u8, now: Duration) {
        let guest = if matches!(players[0], Player::Guest(_)) { Side::White } else { Side::Black };
        let Opening { setup, ply } =
            self.opening.take().map_or_else(|| Setup::initial(self.options.game).into(), |opening| opening(guest));
        let Ok(referee) = Referee::new(&setup, control(minutes)) else { return };
        let mut hosted = HostedGame::new(players, minutes, referee, self.options.thinking, now);
        hosted.ply = ply;
        self.last_game += 1;
        let game = self.last_game;
        self.games.insert(game, hosted);
        for (player, side) in players.into_iter().zip(Side::ALL) {
            if let Player::Guest(id) = player {
                self.put(id, Place::Game(game, side));
            }
        }
        self.changed(game, None, now);
    }

    fn start_against(&mut self, house: Player, guest: GuestId, side: Side, minutes: u8, now: Duration) {
        self.start(Side::ALL.map(|seat| if seat == side { Player::Guest(guest) } else { house }), minutes, now);
    }

    fn search(&mut self, id: GuestId, minutes: u8, now: Duration) {
        if let Some(&(waiting, _)) = self.queues.get(&minutes) {
            return self.start([waiting, id].map(Player::Guest), minutes, now);
        }
        if self.options.stand_in_after == Some(Duration::ZERO) {
            return self.start_against(Player::StandIn, id, !self.options.stand_in_side, minutes, now);
        }
        // A guest who goes from queue to queue has been waiting all along.
        let since = self.queues.values().find(|waiting| waiting.0 == id).map_or(now, |waiting| waiting.1);
        self.put(id, Place::Queue(minutes));
        self.queues.insert(minutes, (id, since));
        self.push(id, now);
    }

    /// Follows up a change to a game, whose deadline was `before`.
    fn changed(&mut self, game: i64, before: Option<Duration>, now: Duration) {
        if let Some(before) = before {
            self.deadlines.remove(&(before, game));
        }
        let Some(hosted) = self.games.get(&game) else { return };
        self.deadlines.extend(hosted.deadline().map(|deadline| (deadline, game)));
        if hosted.against_citadel() && hosted.in_play() {
            self.bot_games.insert(game);
        } else {
            self.bot_games.remove(&game);
        }
        self.guests_at(game).into_iter().for_each(|id| self.push(id, now));
    }

    /// Pushes a snapshot to the guest, and to any opponent.
    fn announce(&mut self, id: GuestId, now: Duration) {
        match self.place(id) {
            Place::Game(game, _) => self.guests_at(game).into_iter().for_each(|id| self.push(id, now)),
            _ => self.push(id, now),
        }
    }

    fn push(&mut self, id: GuestId, now: Duration) {
        if self.guests.get(&id).is_some_and(|guest| guest.stream.is_some()) {
            let snapshot = self.snapshot(id, now);
            self.send(id, &snapshot);
        }
    }

    /// Puts a snapshot on the guest's stream, and says whether it has one.
    pub fn send(&mut self, id: GuestId, snapshot: &str) -> bool {
        self.guests.get_mut(&id).and_then(|guest| guest.stream.as_mut()).is_some_and(|stream| stream.send(snapshot))
    }

    /// When a stand-in next turns up, for whom, and at how many minutes.
    fn next_stand_in(&self) -> Option<(Duration, GuestId, u8)> {
        let wait = self.options.stand_in_after?;
        self.queues.iter().map(|(&minutes, &(guest, since))| (since.saturating_add(wait), guest, minutes)).min()
    }
}

impl Machine for Lobby {
    fn next_deadline(&self) -> Option<Duration> {
        let hosted = self.deadlines.first().map(|deadline| deadline.0);
        hosted.into_iter().chain(self.next_stand_in().map(|stand_in| stand_in.0)).min()
    }

    fn tick(&mut self, now: Duration) {
        if let Some((_, guest, minutes)) = self.next_stand_in().filter(|stand_in| stand_in.0 <= now) {
            self.queues.remove(&minutes);
            self.start_against(Player::StandIn, guest, !self.options.stand_in_side, minutes, now);
        } else if let Some((_, game)) = self.deadlines.pop_first() {
            if let Some(hosted) = self.games.get_mut(&game) {
                hosted.reach_deadline(now, &mut self.rng);
            }
            self.changed(game, None, now);
        }
    }
}
