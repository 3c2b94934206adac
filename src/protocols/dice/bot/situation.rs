//! What a case has changed about the bot's game, and that lasts: a clock, a second game, a restart.

use std::time::Duration;

use super::opponent::house_seat;
use super::{followed, played_plies, queries};
use crate::conformance::bot::{Difficulty, Duty, Exchange, Fact, State};
use crate::protocols::dice::mock::wire::{Bot, Both};
use crate::protocols::dice::mock::{Asked, Room, Service, Terms, host_name};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

const NEW_RULES_VERSION: &str = "3.0.0-rc.1";
/// How long a challenge to a second game waits. It covers a poll every three seconds.
const CHALLENGE_WINDOW: Duration = Duration::from_secs(5);

pub struct Situation {
    pub clause: ClauseId,
    when: &'static str,
    pub since: Duration,
}

/// The bot of the game that the case follows.
fn bot_of(service: &Service) -> Option<Bot> {
    followed(service).and_then(|(room, house)| Some(room.players.get(!house?).clone()))
}

fn second_room(service: &Service) -> Option<&Room> {
    service.finished().chain(service.rooms()).find(|room| room.number == 1)
}

impl Situation {
    pub fn new(clause: ClauseId, when: &'static str, since: Duration) -> Self {
        Self { clause, when, since }
    }

    pub fn change_rules_version(service: &mut Service, now: Duration) -> Self {
        service.rename_rules(NEW_RULES_VERSION);
        Self::new(CLIENT_RULES_VERSION, "after `rulesVersion` changed", now)
    }

    pub fn lose_next_answer(service: &mut Service, now: Duration) -> Self {
        service.answers_to_lose += 1;
        Self::new(CLIENT_WEBHOOK_RETRY, "when a delivery came again", now)
    }

    pub fn offer_second_game(service: &mut Service, now: Duration) -> Self {
        // The real service seats only a webhook without asking, and only within its capacity.
        let _ = match bot_of(service).filter(|bot| service.has_room_for(bot) && second_room(service).is_none()) {
            Some(bot) if service.accounts.webhook(&bot).is_some() => {
                service.start_announced(Both { white: bot, black: host_name() }, Terms::UNLIMITED).map(drop)
            }
            Some(bot) => service.challenge(&host_name(), bot, Asked::default()).map(drop),
            None => Ok(()),
        };
        Self::new(CLIENT_GAMES, "with two games at once", now)
    }

    pub fn has_second_game(&self, service: &Service, now: Duration) -> Fact {
        let bot = bot_of(service);
        let listens = bot.as_ref().and_then(|bot| service.accounts.get(bot)).is_some_and(|account| account.listens);
        let may_start =
            service.lobby.challenges.iter().any(|challenge| {
                Some(&challenge.from) == bot.as_ref() || (listens && now < self.since + CHALLENGE_WINDOW)
            });
        let fact = if may_start { Fact::soon } else { Fact::now };
        fact(second_room(service).is_some(), "the bot takes one game at a time")
    }

    /// Whether the bot has come back from a restart as itself.
    pub fn has_same_identity(&self, service: &Service, exchanges: &[Exchange]) -> Fact {
        let mut later = exchanges.iter().filter(|exchange| exchange.at > self.since);
        match later.find_map(|exchange| service.accounts.holder(exchange.token()?)) {
            Some(holder) => {
                Fact::now(Some(holder) == bot_of(service).as_ref(), "the bot comes back under a new identity")
            }
            None => Fact::soon(queries::has_webhook(exchanges), "the bot did not come back with a token"),
        }
    }

    /// How the second game stands, until the bot has played in it. The first game waits meanwhile.
    pub fn second_game(&self, service: &Service) -> Option<State> {
        let room = second_room(service).filter(|room| self.clause == CLIENT_GAMES && room.over().is_none())?;
        let house = house_seat(service, room);
        let is_bots_roll = room.pending().is_some() && Some(room.turn()) != house;
        played_plies(room, house).next().is_none().then(|| match is_bots_roll {
            true => State::BotOwes(Duty::new(CLIENT_GAMES, "playing its roll in a second game", Some(0))),
            false => State::Waiting,
        })
    }

    /// A move proves the clause only if the bot has met the situation.
    pub fn difficulty(&self, service: &Service, exchanges: &[Exchange]) -> Difficulty {
        let is_met = if self.clause == CLIENT_RULES_VERSION {
            queries::first_shown(exchanges, NEW_RULES_VERSION).is_some()
        } else if self.clause == CLIENT_GAMES {
            second_room(service).is_some_and(|room| played_plies(room, house_seat(service, room)).next().is_some())
        } else {
            service.answers_to_lose == 0
        };
        Difficulty::injected(self.clause, self.when).proof_if(is_met)
    }
}
