//! A bot's games against a house that a scenario controls.

mod difficulties;
mod queries;
mod rules;
mod setup;

use std::io::Write;
use std::time::Duration;

use axum::Router;
use serde_json::json;
use setup::GameSetup;

use super::mock::{self, Config, Game, Kind, Service, Status, User};
use crate::conformance::bot::{
    Actions, BotMock, BotProcess, CaseSetup, ClientRules, Difficulty, Duty, Ending, Exchange, Fact, Facts, Judge,
    OpponentAction, Progress, STEP_TIMEOUT, State, WhichTurn, quiet_move,
};
use crate::http::{Shared, Time};
use crate::rules::Side;
use crate::scenario::{DrawAction, Node, Problem, Scenario};
use crate::spec::ClauseId;
use crate::spec::lichess_api::*;

const NAME: &str = "TestBot";
const ID: &str = "testbot";
/// Public bots take up to 16 seconds to open their event stream, and 15 over a first move.
const START_TIME: Duration = Duration::from_secs(10);
/// They spend up to this share of their clock on a move, or a minute if there is no clock.
const CLOCK_SHARE: u32 = 30;
const UNTIMED_MOVE: Duration = Duration::from_secs(60);

pub static RULES: ClientRules = ClientRules {
    plays: CLIENT_PLAY,
    request_limit: Some((CLIENT_TIMEOUT, Duration::from_secs(30))),
    harmless: &[CLIENT_TOKEN_PRIVATE, CLIENT_PARAMETERS],
    step_timeout: STEP_TIMEOUT,
    thinking: Duration::from_millis(100),
    faults: &[
        "fault: split-events",
        "fault: split-characters",
        "fault: unicode-separators",
        "fault: repeated-state,on=/game/stream/",
        "fault: close-stream,on=/game/stream/,times=1",
        "fault: cut-stream,on=/game/stream/,times=1",
        "fault: error-page,on=/move/,times=1",
        "fault: late-answer,on=/move/,times=1",
        "mock: close-event-stream",
        "mock: propose-takeback",
        "mock: send-unknown-events",
        "chat: Good luck!",
    ],
    plain_case: "plain.yaml",
    shared_game: &[
        "plain.yaml",
        "chat.yaml",
        "unknown-events.yaml",
        "opponent-gone.yaml",
        "states-twice.yaml",
        "chunks.yaml",
        "takeback.yaml",
        "move-refused.yaml",
        "game-stream-cut.yaml",
    ],
    has_webhooks: false,
    known_paths: &["/api/bot/", "/api/stream/"],
    route: queries::route,
    fault_difficulties: |strike, _| difficulties::of_fault(strike).map(|only| vec![only]),
    judge_recording: |judge, _| rules::judge_recording(judge),
};

const ACTIONS: Actions<LichessMock> = &[
    ("offer-game", |mock, _| {
        mock.past_games.extend(mock.in_game(|game, _| game.id.clone()));
        let offers = || mock.game_setup.offers();
        mock.with(|service| service.accounts.values_mut().for_each(|account| account.offers = offers()));
        mock.put_to(CLIENT_NEXT_GAME, "after its last game had ended");
    }),
    ("close-event-stream", |mock, judge| {
        mock.with(|service| service.accounts.values_mut().for_each(|account| account.events = None));
        mock.replayed_at = Some(judge.transcript.now());
    }),
    ("propose-takeback", |mock, _| {
        mock.in_game(|game, side| game.answer_takeback(!side, true));
        mock.put_to(CLIENT_TAKEBACK, "after a takeback was proposed");
    }),
    ("opponent-leaves", |mock, _| mock.in_game(|game, side| game.announce_absence(!side)).unwrap_or_default()),
    ("opponent-returns", |mock, _| {
        mock.in_game(|game, side| game.come_back(!side));
        mock.put_to(CLIENT_OPPONENT_GONE, "after its opponent had left and come back");
    }),
    ("spectator-chats", |mock, _| {
        mock.in_game(|game, _| game.say("Onlooker", "spectator", "Qué partida ♞ \"so far\" {so} good"));
        mock.put_to(CLIENT_CHAT, "after a chat line");
    }),
    ("send-unknown-events", |mock, _| {
        let unknown = json!({"type": "newKindOfEvent", "detail": {"count": 1}});
        mock.in_game(|game, side| game.tell(Some(side), &unknown));
        mock.with(|service| service.tell(ID, &unknown));
        mock.put_to(CLIENT_UNKNOWN, "after an event of an unknown type");
    }),
    ("end-aborted", |mock, _| mock.end_game(Status::Aborted, false)),
    ("end-no-start", |mock, _| mock.end_game(Status::NoStart, true)),
    ("end-timeout", |mock, _| mock.end_game(Status::Timeout, true)),
    ("end-outoftime", |mock, _| mock.end_game(Status::Outoftime, true)),
    ("end-draw", |mock, _| mock.end_game(Status::Draw, false)),
    ("end-cheat", |mock, _| mock.end_game(Status::Cheat, true)),
    ("end-unknown-finish", |mock, _| mock.end_game(Status::UnknownFinish, false)),
    ("end-insufficient-material", |mock, _| mock.end_game(Status::InsufficientMaterialClaim, false)),
];

const FACTS: Facts<LichessMock> = &[("event-stream", |mock, exchanges| {
    let is_online = mock.with(|service| service.accounts.values().any(|account| account.is_online()));
    Fact::soon(is_online || mock.was_replayed(exchanges), "the bot holds no event stream during its game")
})];

pub struct LichessMock {
    service: Shared<Service>,
    game_setup: GameSetup,
    token: String,
    rng: fastrand::Rng,
    /// What the bot has been put to, each with the count of its moves that shows it has got past.
    pending: Vec<(Difficulty, usize)>,
    /// The games that the case is done with.
    past_games: Vec<String>,
    /// Since when the bot has been told twice of its game.
    replayed_at: Option<Duration>,
}

impl LichessMock {
    pub fn new(scenario: &Scenario, setup: CaseSetup) -> Result<Self, Problem> {
        let (game_setup, mut rng) = (GameSetup::read(scenario)?, fastrand::Rng::with_seed(setup.seed));
        let token: String = "lip_".chars().chain((0..20).map(|_| rng.alphanumeric())).collect();
        setup.transcript.hide(&token);
        let service = mock::start(Config { seed: rng.u64(..), opponent_after: None, is_scripted: true }, Time::real());
        let bot = User::new(NAME, Kind::Bot);
        service.with(|service, _| {
            service.enrol(&token, bot.clone());
            game_setup.stage(service, &bot)
        })?;
        let pending = game_setup.difficulties().map(|difficulty| (difficulty, 1)).collect();
        Ok(Self { service, game_setup, token, rng, pending, past_games: Vec::new(), replayed_at: None })
    }

    fn with<T>(&self, act: impl FnOnce(&mut Service) -> T) -> T {
        self.service.with(|service, now| service.act(now, act))
    }

    /// Acts on the game that the case follows, given the bot's side.
    fn in_game<T>(&self, act: impl FnOnce(&mut Game, Side) -> T) -> Option<T> {
        self.with(|service| {
            let mut games = service.finished.iter().chain(service.games.values());
            let game = games
                .find(|game| !game.is_probe && game.terms.variant.is_played() && !self.past_games.contains(&game.id))?;
            let (id, side) = (game.id.clone(), game.side_of(ID)?);
            service.in_game(&id, |game| act(game, side)).ok()
        })
    }

    fn end_game(&self, status: Status, bot_wins: bool) {
        self.in_game(|game, side| game.end(status, bot_wins.then_some(side)));
    }

    fn bot_moves(&self) -> usize {
        self.with(|service| service.accounts.get(ID).map_or(0, |account| account.moves))
    }

    /// Notes a difficulty. A move that the bot may already have chosen does not show that it got past.
    fn put_to(&mut self, clause: ClauseId, when: &'static str) {
        let is_its_turn = self.in_game(|game, side| !game.is_over() && game.rules.turn() == side) == Some(true);
        self.pending.push((Difficulty::injected(clause, when), self.bot_moves() + 1 + usize::from(is_its_turn)));
    }

    /// Whether a new event stream has told the bot again of its game.
    fn was_replayed(&self, exchanges: &[Exchange]) -> bool {
        let is_new = |stream: &Exchange| self.replayed_at.is_some_and(|since| stream.at > since);
        exchanges.iter().any(|it| queries::is_event_stream(it) && is_new(it) && !it.events.is_empty())
    }

    /// How things stand while the bot has no game.
    fn state_before_game(&self, exchanges: &[Exchange]) -> State {
        let duty = |awaited| Duty { is_optional: !self.past_games.is_empty(), ..Duty::new(CLIENT_PLAY, awaited, None) };
        self.with(|service| match service.accounts.get(ID) {
            Some(account) if account.is_online() && !account.offers.is_empty() => State::Waiting,
            Some(account) if account.is_online() && service.challenges.is_empty() => {
                State::Over(Ending::Skipped("the bot declined every challenge of this case"))
            }
            Some(account) if account.is_online() => State::BotOwes(duty("accepting a challenge")),
            _ if self.is_ready(exchanges) => State::BotOwes(duty("opening its event stream again")),
            _ => State::BotOwes(Duty { extra_time: START_TIME, ..duty("opening its event stream") }),
        })
    }
}

fn state_of(game: &Game, side: Side, exchanges: &[Exchange]) -> State {
    let has_lost = game.winner == Some(!side);
    match game.status {
        Status::Started if game.rules.turn() == side => {
            let timing = game.terms.timing;
            let thinking =
                if timing.is_real_time() { timing.initial() / CLOCK_SHARE + timing.increment() } else { UNTIMED_MOVE };
            let extra_time = thinking + if game.ply() < 2 { START_TIME } else { Duration::ZERO };
            State::BotOwes(Duty { extra_time, ..Duty::new(CLIENT_PLAY, "moving", Some(game.ply())) })
        }
        Status::Started => {
            State::OpponentToMove { is_ready: queries::streams_have_shown(exchanges, &game.id, &game.listed_moves()) }
        }
        Status::Resign if has_lost => State::Over(Ending::BotResigned),
        Status::Aborted
            if exchanges.iter().any(|it| {
                it.status == 200
                    && it.path().contains(&game.id)
                    && ["/abort", "/resign"].iter().any(|end| it.path().ends_with(end))
            }) =>
        {
            State::Over(Ending::BotResigned)
        }
        Status::Outoftime if has_lost => State::Over(Ending::BotOutOfTime),
        Status::Mate | Status::Stalemate => State::Over(Ending::ByPlay),
        Status::Draw if !game.rules.claims().is_empty() => State::Over(Ending::ByPlay),
        _ => State::Over(Ending::Other),
    }
}

impl BotMock for LichessMock {
    fn router(&self) -> Router {
        mock::router(self.service.clone())
    }

    fn prepare(&self, process: &mut BotProcess, _: &str) -> std::io::Result<()> {
        process.provide("token", &self.token);
        // Public bots prefer it to their settings, and must not be left with a real one.
        process.set_env("LICHESS_BOT_TOKEN", &self.token);
        if process.is_attended() {
            writeln!(std::io::stderr(), "The bot's token is {}.", self.token)?;
        }
        Ok(())
    }

    fn is_ready(&self, exchanges: &[Exchange]) -> bool {
        exchanges
            .iter()
            .any(|exchange| queries::is_event_stream(exchange) || !exchange.faults.is_empty() || exchange.status == 401)
    }

    fn note_restart(&mut self) {
        self.put_to(CLIENT_RESUME, "after it was started again");
    }

    fn progress(&mut self, exchanges: &[Exchange]) -> Progress {
        let state = self.in_game(|game, side| state_of(game, side, exchanges));
        Progress { state: state.unwrap_or_else(|| self.state_before_game(exchanges)), bot_moves: self.bot_moves() }
    }

    fn act_as_opponent(&mut self, action: OpponentAction<'_>) -> Result<bool, String> {
        let mut rng = self.rng.fork();
        let acted = self.in_game(|game, side| match action {
            OpponentAction::Reply | OpponentAction::Play(_) => {
                let mv = match action {
                    OpponentAction::Play(text) => {
                        game.rules.read_move(text).map_err(|why| format!("the opponent cannot play {text}: {why}"))?
                    }
                    _ => quiet_move(&*game.rules, &mut rng).ok_or("the opponent has no move")?,
                };
                game.play(!side, mv.as_str(), false)
                    .map_err(|denial| format!("the opponent cannot play {mv}: {denial}"))
            }
            OpponentAction::Chat(text) => {
                game.say(&game.players[(!side).index()].name.clone(), "player", text).map_err(|it| it.to_string())
            }
            OpponentAction::Draw(action) => {
                game.answer_draw(!side, action != DrawAction::Decline);
                Ok(())
            }
            OpponentAction::Resign => game.resign(!side).map_err(|denial| denial.to_string()),
            OpponentAction::Roll(_) => Err("chess has no dice".into()),
        });
        match action {
            OpponentAction::Chat(_) => self.put_to(CLIENT_CHAT, "after a chat line"),
            OpponentAction::Draw(DrawAction::Offer) => self.put_to(CLIENT_DRAW_OFFER, "after a draw offer"),
            _ => {}
        }
        acted.ok_or("there is no game")?.map(|()| true)
    }

    fn perform(&mut self, action: &Node, judge: &mut Judge<'_>) -> Result<(), Problem> {
        action.choice("action of the mock", ACTIONS).map(|act| act(self, judge))
    }

    fn fact(&self, name: &Node, exchanges: &[Exchange]) -> Result<Fact, Problem> {
        name.choice("fact", FACTS).map(|test| test(self, exchanges))
    }

    fn has_seen_end(&self, _: &[Exchange]) -> bool {
        true
    }

    fn is_move(&self, exchange: &Exchange) -> bool {
        queries::sent_move(exchange).is_some()
    }

    fn turn_difficulties(&mut self, exchanges: &[Exchange], turn: WhichTurn) -> Vec<Difficulty> {
        let before_its_turn = |game: &mut Game, side| {
            // The opponent moves only after this is asked, so a move that was played is the last.
            let moves = game.listed_moves();
            let has_moved = turn == WhichTurn::Played && game.rules.turn() != side;
            let moves = if has_moved { moves.rsplit_once(' ').map_or("", |(earlier, _)| earlier) } else { &moves };
            difficulties::of_turn(exchanges, &game.id, moves)
        };
        let moves = self.bot_moves();
        let mut all: Vec<_> =
            self.pending.iter().map(|(difficulty, due)| difficulty.clone().proof_if(moves >= *due)).collect();
        all.extend(self.in_game(before_its_turn).unwrap_or_default());
        let last_move = exchanges.iter().rfind(|exchange| queries::sent_move(exchange).is_some());
        if last_move.and_then(Exchange::refusal).is_some_and(|error| error == mock::NOT_YOUR_TURN) {
            all.push(Difficulty::injected(CLIENT_REFUSAL, "after a refusal").proof_if(false));
        }
        if self.was_replayed(exchanges) {
            all.push(Difficulty::injected(CLIENT_REPLAY, "after it was told again of its game"));
        }
        self.pending.retain(|(_, due)| turn == WhichTurn::Missed || moves < *due);
        all
    }

    fn judge(&mut self, judge: &mut Judge<'_>) {
        rules::judge(judge);
        self.replayed_at.into_iter().for_each(|since| judge.narrow(&[CLIENT_ONCE], since, CLIENT_REPLAY));
        let has_agreed = self.in_game(|game, _| game.status == Status::Draw) == Some(true);
        if has_agreed && self.pending.iter().any(|(difficulty, _)| difficulty.clause == CLIENT_DRAW_OFFER) {
            judge.held(CLIENT_DRAW_OFFER);
        }
    }
}
