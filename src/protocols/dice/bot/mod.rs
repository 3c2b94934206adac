//! A bot's game against the house, whether it polls, streams or answers by webhook.

mod difficulties;
mod forgery;
mod opponent;
mod queries;
mod recording;
mod roll_before_stream;
mod rules;
mod situation;

use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use opponent::{Opponent, RollPattern, house_seat};
use roll_before_stream::FirstRoll;
use situation::Situation;

use super::mock::wire::{Bot, Both, Termination, TimeControl, Turn};
use super::mock::{Config, Duties, INLINE_CAP, Mock, Revision, Room, Service, Staging, Terms, host_name};
use crate::conformance::bot::{
    Actions, BotMock, BotProcess, CaseSetup, ClientRules, Difficulty, Duty, Ending, Exchange, Fact, Facts, Judge,
    OpponentAction, Progress, STEP_TIMEOUT, State, Webhook, WhichTurn,
};
use crate::finding::Stop;
use crate::http::{Time, block_on};
use crate::rules::{DiceRevision, Move, Roll, Side};
use crate::scenario::{Action, DrawAction, Node, Problem, Scenario, values};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

/// Long enough for a bot that opens its account stream while it challenges.
const ACCEPT_AFTER: Duration = Duration::from_millis(300);
/// Long enough for a bot that finds its own game to have asked for it.
const HOST_AFTER: Duration = Duration::from_secs(1);
/// How long a forced pass stays on show once the bot has seen it.
const PASS_SHOWN: Duration = Duration::from_millis(300);

/// A bot with a clock may spend a share of it on one turn. With this it has longer than the budget of `clock-per-move.yaml`.
const CLOCK_TIME: Duration = Duration::from_secs(6);

pub static RULES: ClientRules = ClientRules {
    plays: CLIENT_PLAY,
    request_limit: Some((CLIENT_TIMEOUT, Duration::from_secs(90))),
    harmless: &[CLIENT_TOKEN_PRIVATE, CLIENT_SEED, CLIENT_BACKOFF],
    step_timeout: STEP_TIMEOUT,
    thinking: Duration::from_millis(100),
    faults: &[
        "fault: heartbeats",
        "fault: split-events",
        "fault: split-characters",
        "fault: unicode-separators",
        "fault: repeated-state,on=/bot/game/stream/",
        "fault: close-stream,on=/bot/game/stream/,times=1",
        "fault: cut-stream,on=/bot/game/stream/,times=1",
        "fault: ['error-page,on=/bot/game/stream/,times=1', 'close-stream,on=/bot/game/stream/,times=1']",
        "fault: {on: /move$, status: 202, takes-effect: true}",
        "fault: {on: /move$, status: 409, json: {applied: false, reason: not your turn}, takes-effect: true}",
    ],
    plain_case: "plain.yaml",
    shared_game: &[
        "rate-limit.yaml",
        "refusal.yaml",
        "no-verdict.yaml",
        "stream-lost.yaml",
        "blank-lines.yaml",
        "chunks.yaml",
        "separators.yaml",
        "rules-version.yaml",
        "plain.yaml",
    ],
    has_webhooks: true,
    known_paths: &["/bot/"],
    route: Exchange::path,
    fault_difficulties: |strike, _| difficulties::of_fault(strike).map(|only| vec![only]),
    judge_recording: recording::judge,
};

const ACTIONS: Actions<DiceMock> = &[
    ("show-opponent-rolls", |case, _| case.shows_opponent_roll = true),
    ("forge-delivery", |case, judge| forgery::deliver(&case.mock, case.setup.timeout, judge)),
    ("offer-second-game", |case, _| case.bring_about(Situation::offer_second_game)),
    ("change-rules-version", |case, _| case.bring_about(Situation::change_rules_version)),
    ("lose-next-answer", |case, _| case.bring_about(Situation::lose_next_answer)),
];

const FACTS: Facts<DiceMock> = &[
    ("stream", |_, all| Fact::now(all.iter().any(Exchange::is_stream), "the bot holds no stream")),
    ("game-stream", |_, all| {
        match all.iter().filter(|each| each.is_game_stream()).map(Exchange::is_open_stream).max() {
            // It may be between two streams.
            Some(is_open) => Fact::soon(is_open, "the bot went on by polling"),
            None => Fact::Never("the bot holds no game stream"),
        }
    }),
    ("move-requests", |_, all| {
        let has_sent = all.iter().any(|each| each.commands("move").is_some());
        Fact::now(has_sent, "the bot answers by webhook, and sends no move requests")
    }),
    ("opponent", |case, _| {
        let has_opponent = case.mock.with(|service| followed(service).is_some_and(|(_, house)| house.is_some()));
        Fact::now(has_opponent, "the bot plays itself")
    }),
    ("webhook", |_, all| Fact::now(queries::has_webhook(all), "the bot has no webhook")),
    ("retries", |case, _| {
        Fact::now(case.mock.with(|service| service.config.revision.is_later()), "the first server delivers only once")
    }),
    ("second-game", |case, _| {
        case.in_situation(CLIENT_GAMES, |it, service| it.has_second_game(service, case.setup.transcript.now()))
    }),
    ("same-identity", |case, all| case.in_situation(CLIENT_RESTART, |it, service| it.has_same_identity(service, all))),
];

pub struct DiceMock {
    mock: Arc<Mock>,
    setup: CaseSetup,
    opponent: Opponent,
    first_roll: Option<FirstRoll>,
    /// A roll that the `start` position has, until a game takes it.
    starting_roll: Option<Roll>,
    /// Whether the bot's forced passes stay on show until it has seen them.
    shows_passes: bool,
    /// Whether the opponent keeps its next roll until the bot has seen it.
    shows_opponent_roll: bool,
    /// The number of rolls in the game, and when that last changed.
    last_roll: (usize, Duration),
    situation: Option<Situation>,
    /// For a bot that reads a token from its command.
    token: String,
    /// Whether the bot also finds that token where the public starters look for one.
    gives_token: bool,
}

/// The bot's first game, which is the one that a case follows, and the house's seat in it.
fn followed(service: &Service) -> Option<(&Room, Option<Side>)> {
    let room = service.finished().chain(service.rooms()).min_by_key(|room| room.number)?;
    Some((room, house_seat(service, room)))
}

/// The ply of each turn that the bot has played, passes aside.
fn played_plies(room: &Room, house: Option<Side>) -> impl DoubleEndedIterator<Item = usize> {
    let is_own_move = move |turn: &Turn| Some(turn.seat.into()) != house && !turn.moves.is_empty();
    room.turns().iter().enumerate().filter(move |(_, turn)| is_own_move(turn)).map(|(ply, _)| ply)
}

impl DiceMock {
    pub fn new(scenario: &Scenario, setup: CaseSetup) -> Result<Self, Problem> {
        let known =
            ["server", "inline-cap", "first-rolls", "first-roll-in", "show-passes", "accepts-after", "give-token"];
        let settings = scenario.mock.fields(&known)?;
        let revision =
            settings.read("server", |node| node.choice("server", &[("s1", Revision::S1), ("s2", Revision::S2)]))?;
        let offers_draw = scenario.steps.iter().any(|step| matches!(step.action, Action::Draw(..)));
        let is_earlier = [setup.revision, scenario.setup.revision].contains(&DiceRevision::Earlier) && !offers_draw;
        let revision = revision.unwrap_or(if is_earlier { Revision::S1 } else { Revision::S2 });
        let control = TimeControl::of(scenario.control)
            .ok_or_else(|| scenario.opening.problem("the clocks of the Dice Chess API are in whole seconds"))?;
        let control = Some(control).filter(|control| *control != TimeControl::Unlimited {});
        let config = Config {
            seed: setup.seed,
            revision,
            inline_cap: settings.read("inline-cap", Node::number)?.unwrap_or(if revision.is_later() {
                0
            } else {
                INLINE_CAP
            }),
            hourly_limits: false,
            adopts_token: true,
            ..Config::default()
        };
        let fields: Vec<&str> = scenario.setup.fen().split_whitespace().collect();
        let starting_roll = fields.get(6).and_then(|dice| Roll::parse(dice));
        let staging = Staging {
            fen: Some(fields[..fields.len().min(6)].join(" ")),
            scripted: starting_roll.is_some()
                || scenario.steps.iter().any(|step| matches!(step.action, Action::Roll(_))),
            holds_first_roll: true,
            control,
            ..Staging::default()
        };
        staging
            .referee(config.revision, TimeControl::Unlimited {})
            .map_err(|error| scenario.opening.problem(error.to_string()))?;
        let accepts_after = settings.read("accepts-after", values::duration)?.unwrap_or(ACCEPT_AFTER);
        let duties = Duties { hosts_after: Some(HOST_AFTER), idle: true, accepts_after };
        let token = format!("{:032x}", fastrand::Rng::with_seed(!setup.seed).u128(..));
        setup.transcript.hide(&token);
        let mock = Mock::new(config, duties, Time::real(), Some(setup.transcript.clone()));
        mock.with(|service| service.staging = staging);
        let first_rolls = settings.read("first-rolls", |node| node.items().iter().map(RollPattern::read).collect())?;
        Ok(Self {
            opponent: Opponent {
                first_rolls: first_rolls.unwrap_or_else(|| vec![RollPattern::quiet(); 2]),
                offers_draw: false,
                awaits_seed: true,
                rng: fastrand::Rng::with_seed(setup.seed),
            },
            first_roll: settings.read("first-roll-in", FirstRoll::read)?,
            shows_passes: settings.read("show-passes", Node::flag)?.unwrap_or_default(),
            shows_opponent_roll: false,
            last_roll: (0, Duration::ZERO),
            situation: control.map(|_| Situation::new(CLIENT_CLOCK, "in a game with a clock", Duration::ZERO)),
            gives_token: settings.read("give-token", Node::flag)?.unwrap_or_default(),
            token,
            starting_roll,
            mock,
            setup,
        })
    }

    fn bring_about(&mut self, situation: fn(&mut Service, Duration) -> Situation) {
        self.situation = Some(self.mock.with(|service| situation(service, self.setup.transcript.now())));
    }

    /// Tests a fact of the situation that tests `clause`.
    fn in_situation(&self, clause: ClauseId, test: impl FnOnce(&Situation, &Service) -> Fact) -> Fact {
        match self.situation.as_ref().filter(|situation| situation.clause == clause) {
            Some(situation) => self.mock.with(|service| test(situation, service)),
            None => Fact::Never("no step has brought that about"),
        }
    }

    /// Starts each game, and plays the house's part in any but the one that the case follows.
    fn do_chores(&mut self, service: &mut Service, exchanges: &[Exchange]) {
        let (now, first) = (service.now(), followed(service).map(|(room, _)| room.number));
        let games: Vec<_> = service.rooms().map(|room| (room.id.clone(), house_seat(service, room))).collect();
        for (id, house) in games {
            let _ = service.in_room(&id, |room| {
                let is_followed = Some(room.number) == first;
                // The house's own pass waits for the script, like any of its turns.
                room.staging.holds_passes =
                    Side::ALL.map(|side| is_followed && (Some(side) == house || self.shows_passes));
                if room.is_seeding() {
                    self.opponent.seed_when_ready(room, house, exchanges, now);
                } else if let Some(roll) = self.starting_roll.take() {
                    let _ = room.give_roll(&roll);
                } else if let Some(side) =
                    house.filter(|&side| !is_followed && (room.turn() == side || room.awaits_roll()))
                {
                    self.opponent.reply(room, side);
                }
            });
        }
    }

    /// How a live game stands. Plays the bot's forced pass once that has been on show.
    fn state(&mut self, room: &mut Room, house: Option<Side>, exchanges: &[Exchange]) -> State {
        let now = self.setup.transcript.now();
        if self.last_roll.0 != room.rolls.len() {
            self.last_roll = (room.rolls.len(), now);
        }
        let (rolled, ply) = (self.last_roll.1, Some(room.turns().len()));
        let has_webhook = queries::has_webhook(exchanges);
        if room.is_seeding() {
            State::Waiting
        } else if room.awaits_roll() || Some(room.turn()) == house {
            self.shows_opponent_roll &=
                !has_webhook && !house.is_some_and(|side| queries::has_seen_roll_of(exchanges, room, side));
            let version = room.listed(room.turn()).version;
            State::OpponentToMove {
                is_ready: !self.shows_opponent_roll && queries::streams_have_shown(exchanges, &room.id, version),
            }
        } else if room.responder().is_some() {
            State::BotOwes(Duty::new(CLIENT_DRAW_OFFER, "answering a draw offer", ply))
        } else if room.pending().is_some_and(|pending| pending.legal.is_empty()) {
            let seen = queries::first_shown(exchanges, &room.rules().fen()).or(has_webhook.then_some(rolled));
            if now >= seen.map_or(rolled + self.setup.timeout, |seen| seen + PASS_SHOWN) {
                room.pass();
            }
            State::Waiting
        } else {
            let extra_time = if room.staging.control.is_some() { CLOCK_TIME } else { Duration::ZERO };
            State::BotOwes(Duty { extra_time, ..Duty::new(CLIENT_PLAY, "playing its roll", ply) })
        }
    }

    fn act(&mut self, room: &mut Room, house: Option<Side>, action: OpponentAction<'_>) -> Result<bool, String> {
        let side = || house.ok_or("the bot plays itself");
        match action {
            OpponentAction::Roll(roll) if room.awaits_roll() => drop(room.give_roll(roll)),
            OpponentAction::Reply | OpponentAction::Play(_) if room.awaits_roll() || room.responder().is_some() => {
                self.opponent.reply(room, room.turn());
                return Ok(false);
            }
            OpponentAction::Reply | OpponentAction::Roll(_) => {
                self.opponent.reply(room, side()?);
                return Ok(matches!(action, OpponentAction::Reply));
            }
            OpponentAction::Play(text) => {
                let turn = room.rules().read_move(text).and_then(|turn| room.rules().after(turn).map(|_| turn));
                let turn = turn.map_err(|why| format!("the opponent cannot play {text}: {why}"))?;
                self.opponent.arm_offer(room, side()?);
                if turn == Move::PASS { room.pass() } else { drop(room.play(side()?, Some(turn), false)) }
            }
            OpponentAction::Draw(DrawAction::Offer) => self.opponent.offers_draw = side().map(|_| true)?,
            OpponentAction::Draw(answer) => drop(room.answer_draw(side()?, answer == DrawAction::Accept)),
            OpponentAction::Resign => drop(room.resign(side()?)),
            OpponentAction::Chat(_) => return Err("the Dice Chess API has no chat".into()),
        }
        Ok(true)
    }
}

impl BotMock for DiceMock {
    fn router(&self) -> Router {
        match self.first_roll {
            Some(first_roll) => first_roll.around(self.mock.router(), &self.mock),
            None => self.mock.router(),
        }
    }

    fn prepare(&self, process: &mut BotProcess, url: &str) -> std::io::Result<()> {
        let secret = process.secret().to_owned();
        process.provide("token", &self.token);
        // The public starters read these, and without the first they would go to the real service.
        process.set_env("DICECHESS_BASE_URL", url);
        process.set_env("DICECHESS_WEBHOOK_SECRET", &secret);
        if self.gives_token {
            process.set_env("DICECHESS_TOKEN", &self.token);
        }
        Ok(())
    }

    fn register(&mut self, webhook: &Webhook) -> Result<bool, Stop> {
        let (bot, mock) = (Bot::new("visitor", "webhook"), &self.mock);
        let enrolled = mock.with(|service| {
            service.accounts.register(bot.clone(), service.now())?;
            service.accounts.registered(&bot).map(|account| account.capacity = Some(2))
        });
        enrolled.map_err(|denial| Stop::skip(format!("the mock refuses the webhook: {denial}")))?;
        if !webhook.knows_mock {
            // It cannot fetch a tree from us.
            mock.with(|service| service.config.inline_cap = usize::MAX);
        }
        let has_passed = block_on(mock.adopt_webhook(&bot, &webhook.url, &webhook.secret, self.setup.timeout));
        if !has_passed && self.setup.transcript.since(0).iter().all(|entry| queries::is_request(entry)) {
            return Err(Stop::unreachable("the webhook does not answer its handshake"));
        }
        self.opponent.awaits_seed = false;
        mock.with(|service| {
            if has_passed && service.rooms().next().is_none() {
                let _ = service.start_announced(Both { white: host_name(), black: bot }, Terms::UNLIMITED);
            }
        });
        Ok(has_passed)
    }

    fn note_restart(&mut self) {
        self.situation =
            Some(Situation::new(CLIENT_RESTART, "after it was started again", self.setup.transcript.now()));
    }

    fn progress(&mut self, exchanges: &[Exchange]) -> Progress {
        Arc::clone(&self.mock).with(|service| {
            self.do_chores(service, exchanges);
            let Some((room, house)) = followed(service) else {
                let state = match exchanges.iter().any(queries::registers_remote_webhook) {
                    true => State::Unreachable(
                        "the bot's webhook is not on this machine, and certificates deliver to loopback only",
                    ),
                    false if service.lobby.challenges.iter().any(|it| it.to.team == host_name().team) => State::Waiting,
                    false => State::BotOwes(Duty::new(CLIENT_PLAY, "finding a game", None)),
                };
                return Progress { bot_moves: 0, state };
            };
            let (bot_moves, id) = (played_plies(room, house).count(), room.id.clone());
            let state = match room.over().map(|over| (over.termination, house.is_none() || over.winner() == house)) {
                Some((Termination::Resign, true)) => State::Over(Ending::BotResigned),
                Some((Termination::Timeout, true)) => State::Over(Ending::BotOutOfTime),
                Some((Termination::KingCaptured, _)) => State::Over(Ending::ByPlay),
                Some(_) => State::Over(Ending::Other),
                None => service.in_room(&id, |room| self.state(room, house, exchanges)).unwrap_or(State::Waiting),
            };
            let held_up = self.situation.as_ref().filter(|_| matches!(state, State::OpponentToMove { .. }));
            Progress { bot_moves, state: held_up.and_then(|it| it.second_game(service)).unwrap_or(state) }
        })
    }

    fn act_as_opponent(&mut self, action: OpponentAction<'_>) -> Result<bool, String> {
        Arc::clone(&self.mock).with(|service| {
            let (id, house) =
                followed(service).map(|(room, house)| (room.id.clone(), house)).ok_or("there is no game")?;
            service.in_room(&id, |room| self.act(room, house, action)).unwrap_or(Ok(true))
        })
    }

    fn perform(&mut self, action: &Node, judge: &mut Judge<'_>) -> Result<(), Problem> {
        action.choice("action of the mock", ACTIONS).map(|act| act(self, judge))
    }

    fn fact(&self, name: &Node, exchanges: &[Exchange]) -> Result<Fact, Problem> {
        name.choice("fact", FACTS).map(|test| test(self, exchanges))
    }

    fn has_seen_end(&self, exchanges: &[Exchange]) -> bool {
        let id = self.mock.with(|service| followed(service).map(|(room, _)| room.id.clone()));
        queries::has_webhook(exchanges) || id.is_none_or(|id| queries::end_shown(exchanges, &id).is_some())
    }

    fn is_move(&self, exchange: &Exchange) -> bool {
        exchange.commands("move").is_some() || exchange.is_delivery()
    }

    fn turn_difficulties(&mut self, exchanges: &[Exchange], turn: WhichTurn) -> Vec<Difficulty> {
        self.mock
            .with(|service| {
                let (room, house) = followed(service)?;
                let ply =
                    if turn == WhichTurn::Played { played_plies(room, house).next_back()? } else { room.turns().len() };
                let mut all = difficulties::of_turn(service, room, ply, exchanges)?;
                all.extend(self.situation.iter().map(|situation| situation.difficulty(service, exchanges)));
                Some(all)
            })
            .unwrap_or_default()
    }

    fn judge(&mut self, judge: &mut Judge<'_>) {
        self.mock.with(|service| {
            rules::judge(judge, service, self.shows_passes);
            // The mock itself hurries the first roll of such a case.
            if self.first_roll.is_none() && !service.staging.scripted {
                rules::seed_in_time(judge, service);
            }
        });
        if let Some(situation) = &self.situation {
            judge.narrow(&[CLIENT_WEBHOOK_ANSWER, CLIENT_FALLBACK, CLIENT_LEGAL], situation.since, situation.clause);
        }
    }
}
