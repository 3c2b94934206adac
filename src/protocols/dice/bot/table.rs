//! A bot at the table: the mock, the opponent, and waiting for what the bot must do.

use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;

use super::opponent::{Opponent, Wish, house_seat};
use super::{KING, PAWN, ROOK, judge, sights};
use crate::conformance::bot::{Exchange, Halt, Trial};
use crate::finding::{Evidence, Stop};
use crate::http::{Fault, Time};
use crate::process::interrupted;
use crate::protocols::dice::mock::wire::{Termination, Turn};
use crate::protocols::dice::mock::{Config, Duties, INLINE_CAP, Mock, Revision, Room, SEED_WAIT, Service, Staging};
use crate::rules::Side;
use crate::spec::{ClauseId, Level, dice_api};

pub const PLAY: ClauseId = dice_api::CLIENT_PLAY;
/// Long enough for a bot that opens its account stream while it challenges.
const ACCEPT_AFTER: Duration = Duration::from_millis(300);
/// Long enough for a bot that finds its own game to have asked for it.
const HOST_AFTER: Duration = Duration::from_secs(1);
/// How often a stalled bot is judged, so that a plain cause ends the wait early.
const REVIEW: Duration = Duration::from_millis(1500);
/// How long a bot is given to hear of its game's end.
const NEWS: Duration = Duration::from_secs(10);
const ENDED_EARLY: &str = "the game ended before the case did";

/// How a case's mock is set up.
#[derive(Clone)]
pub struct Scene {
    pub revision: Revision,
    pub inline_cap: usize,
    pub staging: Staging,
    pub wish: Wish,
    pub wrap: fn(Router, &Arc<Mock>) -> Router,
}

impl Default for Scene {
    /// The first server, and two rolls that can neither pass nor take a king.
    fn default() -> Self {
        let quiet = |dice: &[u8]| {
            dice.contains(&PAWN) && dice != [PAWN; 3] && dice.iter().all(|die| [PAWN, ROOK, KING].contains(die))
        };
        let (staging, wrap) = (Staging::default(), |router, _: &_| router);
        Self { revision: Revision::S1, inline_cap: INLINE_CAP, staging, wish: [quiet; 2], wrap }
    }
}

pub struct Table<'a> {
    pub trial: &'a mut Trial,
    pub evidence: &'a mut Evidence,
    pub mock: Arc<Mock>,
    pub opponent: Opponent,
}

/// The bot's first game, which is the one that a case follows, and the opponent's seat in it.
fn followed(service: &Service) -> Option<(&Room, Option<Side>)> {
    let room = service.finished().chain(service.rooms()).min_by_key(|room| room.number)?;
    Some((room, house_seat(service, room)))
}

/// The turns and passes of the bot's own seats.
pub fn own_turns(room: &Room, house: Option<Side>) -> impl Iterator<Item = &Turn> {
    room.turns().iter().filter(move |turn| Some(turn.seat.into()) != house)
}

fn moves_made(room: &Room, house: Option<Side>) -> usize {
    own_turns(room, house).filter(|turn| !turn.moves.is_empty()).count()
}

impl<'a> Table<'a> {
    pub fn new(trial: &'a mut Trial, evidence: &'a mut Evidence, scene: &Scene) -> Self {
        let Scene { revision, inline_cap, wish, .. } = *scene;
        let (seed, hourly_limits, adopts_token) = (trial.seed, false, true);
        let config = Config { seed, revision, inline_cap, hourly_limits, adopts_token, ..Config::default() };
        let duties = Duties { hosts_after: Some(HOST_AFTER), idle: true, accepts_after: ACCEPT_AFTER };
        let mock = Mock::new(config, duties, Time::real(), Some(trial.transcript.clone()));
        mock.with(|service| service.staging = scene.staging.clone());
        Self { trial, evidence, mock, opponent: Opponent::new(wish, seed) }
    }

    pub fn start(&mut self, scene: &Scene) -> Result<(), Stop> {
        self.trial.start((scene.wrap)(self.mock.router(), &self.mock))
    }

    /// Looks at the game that the case follows.
    pub fn game<T>(&self, look: impl FnOnce(&Room, Option<Side>) -> T) -> Option<T> {
        self.mock.with(|service| followed(service).map(|(room, house)| look(room, house)))
    }

    /// Acts for the opponent in that game, if it has a seat and the game is live.
    pub fn as_opponent(&mut self, act: impl FnOnce(&mut Opponent, &mut Room, Side)) {
        if let Some((id, Some(side))) = self.game(|room, house| (room.id.clone(), house)) {
            let _ = self.mock.with(|service| service.in_room(&id, |room| act(&mut self.opponent, room, side)));
        }
    }

    pub fn is_over(&self) -> bool {
        self.game(|room, _| room.over().is_some()) == Some(true)
    }

    pub fn saw(&mut self, test: impl Fn(&Exchange) -> bool) -> bool {
        self.trial.exchanges().iter().any(test)
    }

    pub fn struck(&mut self, fault: Fault) -> bool {
        self.saw(|exchange| exchange.struck(fault).is_some())
    }

    pub fn judge(&mut self) {
        let mock = &self.mock;
        self.trial.judge(self.evidence, |judge| mock.with(|service| judge::transcript(judge, service)));
    }

    /// Plays the opponent until the followed game is `done`, or ends.
    pub fn wait(&mut self, limit: Duration, done: impl Fn(&Room, Option<Side>) -> bool) -> Result<(), Halt> {
        let (mock, opponent) = (&self.mock, &mut self.opponent);
        self.trial.wait_for(limit, |exchanges| {
            mock.with(|service| {
                let done = followed(service).is_some_and(|(room, house)| room.over().is_some() || done(room, house));
                if !done {
                    opponent.act(service, exchanges);
                }
                done
            })
        })
    }

    /// Waits for the game to be `done`. If the bot lets it down, that breaks `clause`, unless the
    /// transcript shows a plainer cause.
    pub fn expect(
        &mut self,
        clause: ClauseId,
        awaited: &str,
        done: impl Fn(&Room, Option<Side>) -> bool,
    ) -> Result<(), Stop> {
        let started = Instant::now();
        let seeding = self.game(|room, _| room.is_seeding()) == Some(true);
        let limit = self.trial.patience + if seeding { SEED_WAIT } else { Duration::ZERO };
        let halt = loop {
            let halt = self.wait(REVIEW.min(limit.saturating_sub(started.elapsed())), &done).err();
            if self.game(&done) == Some(true) {
                return Ok(());
            }
            self.judge();
            if let Some(cause) = self.evidence.breaches.iter().find(|breach| breach.fails()) {
                return Err(self.trial.stalled_by(cause));
            }
            match halt {
                None => break self.ended_early(clause, awaited, started.elapsed())?,
                Some(Halt::Silent(_)) if started.elapsed() < limit && !interrupted() && !self.trial.is_flooded() => {}
                Some(Halt::Silent(_)) => break Halt::Silent(limit),
                Some(exited) => break exited,
            }
        };
        Err(self.stalled(clause, halt, awaited))
    }

    /// The game ended first. That is the bot's stall if its flag fell, or if it resigned as it crashed.
    fn ended_early(&mut self, clause: ClauseId, awaited: &str, waited: Duration) -> Result<Halt, Stop> {
        match self.game(|room, _| room.over()).flatten().map(|over| over.termination) {
            Some(Termination::Timeout) if waited > 2 * REVIEW => return Ok(Halt::Silent(waited)),
            Some(Termination::Resign) => {
                self.trial.linger(REVIEW / 3);
                if let Some(status) = self.trial.exit_status().filter(|status| !status.success()) {
                    return Ok(Halt::Exited(status));
                }
                let resigned = self.trial.exchanges().iter().rfind(|each| each.method == "POST").cloned();
                let breach = self.trial.breach(
                    clause,
                    format!("the bot resigned instead of {awaited}"),
                    &Vec::from_iter(&resigned),
                );
                self.evidence.breach(breach.level(Level::Should));
            }
            Some(Termination::KingCaptured) => return Err(self.trial.cut_short(ENDED_EARLY)),
            _ => {}
        }
        Err(Stop::Ended(ENDED_EARLY.into()))
    }

    /// Waits until the bot has a game.
    pub fn seat(&mut self, clause: ClauseId, awaited: &str) -> Result<(), Stop> {
        let end = self.expect(clause, awaited, |_, _| true);
        match self.trial.exchanges().iter().rfind(|each| each.path() == "/bot/webhook" && each.status == 422) {
            Some(refused) if end.is_err() && refused.answer_json().to_string().contains("loopback") => {
                Err(Stop::unreachable(
                    "the bot's webhook is not on this machine, and certificates deliver to loopback only",
                ))
            }
            _ => end,
        }
    }

    /// Waits for `count` more turns from the bot.
    pub fn turns(&mut self, count: usize, clause: ClauseId, awaited: &str) -> Result<(), Stop> {
        self.seat(PLAY, "finding a game")?;
        for _ in 0..count {
            let before = self.game(moves_made).unwrap_or_default();
            self.expect(clause, awaited, |room, house| moves_made(room, house) > before)?;
        }
        Ok(())
    }

    /// Waits for the bot's first turn, if it has made none.
    pub fn first_turn(&mut self) -> Result<(), Stop> {
        self.turns(usize::from(self.game(moves_made).unwrap_or_default() == 0), PLAY, "playing its first roll")
    }

    /// Plays until the opponent is to move, so that a fault can be armed while the game stands still.
    /// Gives the number of the bot's turns that may be under way even so: one, if it plays itself.
    pub fn standstill(&mut self) -> Result<usize, Stop> {
        self.first_turn()?;
        self.expect(PLAY, "playing its roll", |room, house| {
            room.over().is_none() && house.is_none_or(|side| room.turn() == side)
        })?;
        Ok(usize::from(self.game(|_, house| house).flatten().is_none()))
    }

    /// Waits until a stream has told of the game's end, or the bot has asked something since. A webhook
    /// is never told.
    pub fn await_news_of_the_end(&mut self) {
        let ended = self.trial.transcript.now();
        let tells = |exchange: &Exchange| {
            let streamed = exchange.events.last().is_some_and(|(_, event)| event.data.starts_with(r#"{"GameEnded""#));
            streamed || (exchange.at > ended && exchange.answered.is_some())
        };
        let _ = self.trial.wait_for(NEWS, |all| sights::has_webhook(all) || all.iter().any(tells));
    }
}
