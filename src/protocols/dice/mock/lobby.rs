//! Challenges and seeks: the two ways into a game.

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::accounts::is_anonymous;
use super::service::{Notice, Service};
use super::wire::{self, AccountEvent, Bot, Both, Principal, Seat, TimeControl};
use super::{Denial, Terms};
use crate::rules::Side;

const CHALLENGE_LIFE: Duration = Duration::from_secs(300);
const SEEK_LIFE: Duration = Duration::from_secs(120);
const MAX_CHALLENGES: usize = 10;
const MAX_SEEKS: usize = 3;
const SEEK_CONTROL: TimeControl = TimeControl::Fischer { initial_seconds: 600, increment_seconds: 10 };

#[derive(Debug, Clone)]
pub struct Challenge {
    pub id: String,
    pub from: Bot,
    pub to: Bot,
    pub made: Duration,
    terms: Terms,
}

#[derive(Debug, Clone)]
pub struct Seek {
    pub id: String,
    pub owner: Bot,
    secret: String,
    terms: Terms,
    polled: Duration,
    matched: Option<(String, Seat)>,
}

/// What a challenge or a seek asks for.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Asked {
    time_control: Option<TimeControl>,
    rated: Option<bool>,
}

/// What is pending, oldest first.
#[derive(Debug, Default)]
pub struct Lobby {
    pub challenges: Vec<Challenge>,
    /// Whether anybody has looked at the seeks.
    pub browsed: bool,
    seeks: Vec<Seek>,
    challenges_made: u64,
    seeks_made: u64,
}

impl Lobby {
    pub fn open_seeks(&self) -> impl Iterator<Item = &Seek> {
        self.seeks.iter().filter(|seek| seek.matched.is_none())
    }

    /// When the oldest challenge lapses. Seeks lapse in silence, so nothing need wake for them.
    pub fn deadline(&self) -> Option<Duration> {
        self.challenges.first().map(|challenge| challenge.made + CHALLENGE_LIFE)
    }

    pub fn listing(&mut self, shows_rated: bool) -> Value {
        self.browsed = true;
        let entry = |seek: &Seek| {
            let name = seek.owner.to_string();
            let mut entry = json!({"id": seek.id, "timeControl": seek.terms.control, "kind": "Bot", "name": name});
            if shows_rated {
                entry["rated"] = seek.terms.is_rated.into();
            }
            entry
        };
        self.open_seeks().map(entry).collect()
    }

    fn own_seek(&mut self, id: &str, secret: Option<&str>) -> Result<&mut Seek, Denial> {
        let secret = secret.ok_or(Denial::FORBIDDEN)?;
        self.seeks.iter_mut().find(|seek| seek.id == id && seek.secret == secret).ok_or(Denial::NOT_FOUND)
    }

    pub fn cancel_seek(&mut self, id: &str, secret: Option<&str>) -> Result<(), Denial> {
        self.own_seek(id, secret)?;
        self.seeks.retain(|seek| seek.id != id);
        Ok(())
    }
}

fn playable(control: TimeControl) -> Result<TimeControl, Denial> {
    match control {
        TimeControl::SuddenDeath { initial_seconds: 0 }
        | TimeControl::Fischer { initial_seconds: 0, .. }
        | TimeControl::PerMove { seconds_per_move: 0 } => Err(Denial::new(400, "a clock needs at least one second")),
        _ => Ok(control),
    }
}

impl Service {
    pub(super) fn tidy_lobby(&mut self) {
        let now = self.now();
        self.lobby.seeks.retain(|seek| now < seek.polled + SEEK_LIFE);
        let lapsed = self.lobby.challenges.partition_point(|challenge| challenge.made + CHALLENGE_LIFE <= now);
        for Challenge { id, from, .. } in self.lobby.challenges.drain(..lapsed) {
            self.notices.push(Notice::Account(from, AccountEvent::ChallengeDeclined { id }));
        }
    }

    /// A game with an anonymous bot is casual, whatever was asked.
    fn terms(&self, asked: Asked, usual: TimeControl, players: &[&Bot]) -> Result<Terms, Denial> {
        let can_be_rated = self.config.revision.is_later() && !players.iter().any(|bot| is_anonymous(bot));
        Ok(Terms {
            control: playable(asked.time_control.unwrap_or(usual))?,
            is_rated: can_be_rated && asked.rated == Some(true),
        })
    }

    fn shown(&self, challenge: &Challenge) -> wire::Challenge {
        wire::Challenge {
            id: challenge.id.clone(),
            challenger: Principal::Bot(challenge.from.clone()),
            target: Principal::Bot(challenge.to.clone()),
            time_control: challenge.terms.control,
            rated: self.config.revision.is_later().then_some(challenge.terms.is_rated),
        }
    }

    pub fn challenge(&mut self, from: &Bot, to: Bot, asked: Asked) -> Result<wire::Challenge, Denial> {
        let terms = self.terms(asked, TimeControl::Unlimited {}, &[from, &to])?;
        if *from == to {
            return Err(Denial::new(400, "a bot cannot challenge itself"));
        }
        if self.lobby.challenges.iter().filter(|challenge| challenge.from == *from).count() >= MAX_CHALLENGES {
            return Err(Denial::new(429, "too many pending challenges"));
        }
        let id = format!("challenge-{}", self.lobby.challenges_made);
        self.lobby.challenges_made += 1;
        let event = AccountEvent::ChallengeReceived { id: id.clone(), challenger: Principal::Bot(from.clone()) };
        self.notices.push(Notice::Account(to.clone(), event));
        let challenge = Challenge { id, from: from.clone(), to, made: self.now(), terms };
        let shown = self.shown(&challenge);
        self.lobby.challenges.push(challenge);
        Ok(shown)
    }

    pub fn challenges_of(&mut self, bot: &Bot) -> Value {
        self.accounts.note_listening(bot);
        let listed = |party: fn(&Challenge) -> &Bot| -> Vec<_> {
            self.lobby.challenges.iter().filter(|each| party(each) == bot).map(|each| self.shown(each)).collect()
        };
        json!({"in": listed(|challenge| &challenge.to), "out": listed(|challenge| &challenge.from)})
    }

    fn challenge_to(&self, bot: &Bot, id: &str) -> Result<Challenge, Denial> {
        let challenge = self.lobby.challenges.iter().find(|challenge| challenge.id == id).ok_or(Denial::NOT_FOUND)?;
        if challenge.to == *bot { Ok(challenge.clone()) } else { Err(Denial::FORBIDDEN) }
    }

    pub fn accept_challenge(&mut self, bot: &Bot, id: &str) -> Result<String, Denial> {
        let Challenge { from, to, terms, .. } = self.challenge_to(bot, id)?;
        let game_id = self.start_announced(Both { white: from, black: to }, terms)?;
        self.lobby.challenges.retain(|challenge| challenge.id != id);
        Ok(game_id)
    }

    pub fn decline_challenge(&mut self, bot: &Bot, id: &str) -> Result<(), Denial> {
        let Challenge { from, id, .. } = self.challenge_to(bot, id)?;
        self.lobby.challenges.retain(|challenge| challenge.id != id);
        self.notices.push(Notice::Account(from, AccountEvent::ChallengeDeclined { id }));
        Ok(())
    }

    pub fn seek(&mut self, owner: &Bot, asked: Asked) -> Result<Value, Denial> {
        let terms = self.terms(asked, SEEK_CONTROL, &[owner])?;
        if self.lobby.open_seeks().filter(|seek| seek.owner == *owner).count() >= MAX_SEEKS {
            return Err(Denial::new(429, "too many open seeks"));
        }
        let (id, secret, now) = (format!("seek-{}", self.lobby.seeks_made), self.accounts.secret(32), self.now());
        self.lobby.seeks_made += 1;
        let answer = json!({"seekId": id, "secret": secret});
        self.lobby.seeks.push(Seek { id, owner: owner.clone(), secret, terms, polled: now, matched: None });
        Ok(answer)
    }

    pub fn poll_seek(&mut self, id: &str, secret: Option<&str>) -> Result<Value, Denial> {
        let now = self.now();
        let seek = self.lobby.own_seek(id, secret)?;
        seek.polled = now;
        let (game_id, seat) = seek.matched.clone().unzip();
        // On the real service the token opens the website's socket. A bot has no use for it.
        let token = game_id.as_ref().map(|_| &seek.secret);
        Ok(json!({"matched": game_id.is_some(), "gameId": game_id, "token": token, "seat": seat}))
    }

    pub fn accept_seek(&mut self, bot: &Bot, id: &str) -> Result<String, Denial> {
        let index = self.lobby.seeks.iter().position(|seek| seek.id == id).ok_or(Denial::NOT_FOUND)?;
        let Seek { owner, terms, matched, .. } = self.lobby.seeks[index].clone();
        if matched.is_some() {
            return Err(Denial::new(409, "that seek is taken"));
        }
        if owner == *bot {
            return Err(Denial::new(400, "a bot cannot accept its own seek"));
        }
        if terms.is_rated && is_anonymous(bot) {
            return Err(Denial::new(403, "a rated seek needs a registered opponent"));
        }
        let seat = if self.rng.bool() { Side::White } else { Side::Black };
        let game_id = self.start(Both::of(|side| if side == seat { owner.clone() } else { bot.clone() }), terms)?;
        self.lobby.seeks[index].matched = Some((game_id.clone(), seat.into()));
        Ok(game_id)
    }
}
