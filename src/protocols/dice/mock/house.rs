//! The house: an opponent that uses the service as any client does.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;

use super::accounts::HOUSE_TEAM;
use super::lobby::{Asked, Challenge};
use super::room::Room;
use super::service::Service;
use super::wire::{Bot, Both};
use super::{Denial, Terms, ids};
use crate::rules::{Move, Side};

/// How a turn is chosen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Takes the most that it can, the king first.
    Greedy,
    /// Takes the least that it can, so that a game lasts.
    Gentle,
}

impl Style {
    /// `None` unless a roll is pending that has a legal turn.
    pub fn choose(self, room: &Room, rng: &mut Rng) -> Option<Move> {
        let legal = &room.pending()?.legal;
        let prey = prey(&room.rules().fen(), !room.turn());
        let haul = |turn: &Move| -> i32 {
            let mut landings: Vec<&str> = turn.squares().skip(1).step_by(2).collect();
            landings.sort_unstable();
            landings.dedup();
            let taken: i32 = landings.iter().filter_map(|&square| prey.get(square)).sum();
            if self == Self::Greedy { taken } else { -taken }
        };
        let hauls: Vec<i32> = legal.iter().map(haul).collect();
        let best = hauls.iter().max()?;
        let choices: Vec<Move> =
            legal.iter().zip(&hauls).filter(|(_, haul)| *haul == best).map(|(turn, _)| *turn).collect();
        rng.choice(choices)
    }
}

/// What each of `side`'s pieces is worth, by square.
fn prey(fen: &str, side: Side) -> HashMap<String, i32> {
    let mut prey = HashMap::new();
    for (row, rank) in fen.split([' ', '/']).zip((1..=8).rev()) {
        let cells = row.chars().flat_map(|c| std::iter::repeat_n(c, c.to_digit(10).unwrap_or(1) as usize));
        for (piece, file) in cells.zip('a'..='h') {
            let worth = "pnbrqk".find(piece.to_ascii_lowercase()).map(|kind| [1, 3, 3, 5, 9, 100][kind]);
            if piece.is_ascii_uppercase() == (side == Side::White) {
                prey.extend(worth.map(|worth| (format!("{file}{rank}"), worth)));
            }
        }
    }
    prey
}

/// How the house behaves.
#[derive(Debug, Clone, Copy, Default)]
pub struct Duties {
    /// How long it takes to accept a challenge to its team.
    pub accepts_after: Duration,
    /// How long a lone client waits before the house finds it a game, in whichever way it looks for one.
    pub hosts_after: Option<Duration>,
    /// Its seats are left for somebody else to play.
    pub idle: bool,
}

#[derive(Debug)]
pub struct House {
    duties: Duties,
    rng: Rng,
    /// The lone client that has no game, and since when.
    waiting: Option<(Bot, Duration)>,
}

impl Service {
    /// Whether no client holds this name, so that only the house can be playing under it.
    pub fn is_house(&self, bot: &Bot) -> bool {
        self.accounts.get(bot).is_none()
    }
}

impl House {
    pub fn new(duties: Duties, seed: u64) -> Self {
        Self { duties, rng: Rng::with_seed(!seed), waiting: None }
    }

    /// When it next has something to do, even if no request comes.
    pub fn deadline(&self, service: &Service) -> Option<Duration> {
        let challenges = service.lobby.challenges.iter().filter(|challenge| challenge.to.team == HOUSE_TEAM);
        let hosting =
            self.waiting.as_ref().zip(self.duties.hosts_after).map(|((_, since), wait)| since.saturating_add(wait));
        let due = challenges.map(|challenge| challenge.made + self.duties.accepts_after).chain(hosting);
        due.filter(|&due| due > service.now()).min()
    }

    /// Does all that is due. Its requests may be refused like anybody's, and are then tried again later.
    pub fn act(&mut self, service: &mut Service) {
        let ripe = service.lobby.challenges.iter().filter(|challenge| {
            challenge.to.team == HOUSE_TEAM && challenge.made + self.duties.accepts_after <= service.now()
        });
        for challenge in ripe.cloned().collect::<Vec<_>>() {
            let _ = service.accept_challenge(&challenge.to, &challenge.id);
        }
        if let Some(wait) = self.duties.hosts_after {
            let (lone, now) =
                (service.accounts.lone().filter(|bot| service.games_of(bot).next().is_none()), service.now());
            let since = self.waiting.take().filter(|(bot, _)| Some(bot) == lone).map_or(now, |(_, since)| since);
            self.waiting = lone.map(|bot| (bot.clone(), since));
            if let Some(bot) = lone.filter(|_| now - since >= wait).cloned() {
                let _ = host(service, bot);
            }
        }
        while let Some((id, side)) = self.next_seat(service) {
            if service.in_room(&id, |room| self.play(room, side)).is_err() {
                break;
            }
        }
    }

    /// A seat of its own that has something to do.
    fn next_seat(&self, service: &Service) -> Option<(String, Side)> {
        service.rooms().filter(|_| !self.duties.idle).find_map(|room| {
            let due = |&side: &Side| match room.is_seeding() {
                true => !room.has_seed(side),
                false => room.turn() == side && (room.pending().is_some() || room.responder().is_some()),
            };
            let side = Side::ALL.into_iter().filter(due).find(|&side| service.is_house(room.players.get(side)))?;
            Some((room.id.clone(), side))
        })
    }

    fn play(&mut self, room: &mut Room, side: Side) {
        if room.is_seeding() {
            room.seed(side, &ids::hex(&mut self.rng, 32));
        } else if room.responder().is_some() {
            room.answer_draw(side, false);
        } else if let Some(turn) = Style::Greedy.choose(room, &mut self.rng) {
            room.play(side, Some(turn), false);
        } else {
            room.pass();
        }
    }
}

pub fn host_name() -> Bot {
    Bot::new(HOUSE_TEAM, "greedy")
}

/// Takes a bot's seek or its challenge to an absent bot, seats a webhook, challenges a listener, or
/// posts a seek for a bot that browses the lobby.
fn host(service: &mut Service, bot: Bot) -> Result<(), Denial> {
    let host = host_name();
    let seek_of =
        |owner: &Bot| service.lobby.open_seeks().find(|seek| seek.owner == *owner).map(|seek| seek.id.clone());
    let challenge = service.lobby.challenges.iter().find(|each| each.from == bot || each.to == bot).cloned();
    match (seek_of(&bot), challenge) {
        (Some(id), _) => service.accept_seek(&host, &id).map(drop),
        (_, Some(Challenge { to, id, .. })) if to.team != HOUSE_TEAM && service.is_house(&to) => {
            service.accept_challenge(&to, &id).map(drop)
        }
        (_, None) if service.accounts.webhook(&bot).is_some() => {
            service.start_announced(Both { white: host, black: bot }, Terms::UNLIMITED).map(drop)
        }
        (_, None) if service.accounts.get(&bot).is_some_and(|account| account.listens) => {
            service.challenge(&host, bot, Asked::default()).map(drop)
        }
        _ if service.lobby.browsed && seek_of(&host).is_none() => service.seek(&host, Asked::default()).map(drop),
        _ => Ok(()),
    }
}
