//! A client's game against an opponent that a scenario controls.

mod difficulties;
mod mirror;
mod queries;
mod rules;

use std::time::Duration;

use axum::Router;
use axum::http::StatusCode;
use queries::{Shown, own_turns, reads_state, sent_move, shows};

use super::mock::{Action, GuestId, HostedGame, Lobby, Options, Player, router};
use crate::conformance::bot::{
    Actions, BotMock, CaseSetup, ClientRules, Difficulty, Duty, Ending, Exchange, Fact, Facts, Judge, OpponentAction,
    Progress, STEP_TIMEOUT, State, WhichTurn, quiet_move,
};
use crate::http::{Canned, Fault, Injection, Shared, Time};
use crate::rules::{Reason, Side};
use crate::scenario::{DrawAction, Node, Problem, Scenario, values};
use crate::spec::wizard_api::*;

/// The client's game is the mock's first.
const GAME: i64 = 1;
/// The opponent turns up a moment after the search has been answered, unless `opponent-after` says otherwise.
const OPPONENT_AFTER: Duration = Duration::from_millis(300);
const LONGEST_CLOSING: Duration = Duration::from_secs(30);

pub static RULES: ClientRules = ClientRules {
    plays: CLIENT_PLAYS,
    // The spec's own client waits 15 seconds for an answer, and many libraries 30.
    request_limit: Some((CLIENT_TIME_LIMIT, Duration::from_secs(30))),
    harmless: &[CLIENT_TOKEN_PRIVATE, CLIENT_CHAT, CLIENT_MATCHED, CLIENT_BACKOFF],
    step_timeout: STEP_TIMEOUT,
    thinking: Duration::from_millis(150),
    faults: &[
        "fault: heartbeats",
        "fault: split-events",
        "fault: split-characters",
        "fault: crlf",
        "fault: unicode-separators",
        "fault: repeated-state",
        "fault: stale-state",
        "fault: close-stream,times=1",
        "fault: cut-stream,times=1",
        "fault: ['error-page,on=/events,times=1', 'close-stream,times=1']",
        "fault: late-answer,on=/move,times=1",
        "fault: rate-limit,on=/move,times=1",
        "fault: bare-rate-limit,on=/state,times=1",
        "fault: {on: /move, status: 409, json: {error: stale_position}}",
    ],
    plain_case: "plain.yaml",
    shared_game: &[
        "turn-shown-twice.yaml",
        "old-events.yaml",
        "old-poll.yaml",
        "comments.yaml",
        "chunks.yaml",
        "line-ends.yaml",
        "stream-lost.yaml",
        "stream-error-page.yaml",
        "conflict.yaml",
        "rate-limit.yaml",
        "unanswered.yaml",
        "plain.yaml",
    ],
    has_webhooks: false,
    known_paths: &["/session", "/state", "/move"],
    route: Exchange::path,
    fault_difficulties: difficulties::of_fault,
    judge_recording: |judge, _| rules::judge_recording(judge),
};

const ACTIONS: Actions<WizardMock> = &[
    ("show-first-turn", |mock, judge| mock.show_old_turn(own_turns(judge.exchanges).first(), judge.exchanges)),
    ("show-last-turn", |mock, judge| mock.show_old_turn(own_turns(judge.exchanges).last(), judge.exchanges)),
    ("expire-guest", |mock, judge| {
        mock.expired_at = Some(judge.transcript.now());
        mock.seat().into_iter().for_each(|(guest, _)| mock.lobby.with(|lobby, _| lobby.expire(guest)));
    }),
];

const FACTS: Facts<WizardMock> = &[
    ("stream", |_, all| match all.iter().any(Exchange::is_stream) {
        // It may be between two streams.
        true => Fact::soon(all.iter().any(Exchange::is_open_stream), "the client fell back to polling"),
        false => Fact::Never("the client only polls"),
    }),
    ("polling", |_, all| Fact::now(!all.iter().any(Exchange::is_stream), "the client reads the stream")),
    ("search", |_, all| {
        if all.iter().any(|sent| sent.path() == "/bot") {
            return Fact::Never("the client plays Citadel, and never searches");
        }
        Fact::soon(all.iter().any(|sent| sent.path() == "/search" && sent.status == 200), "the client never searched")
    }),
    ("old-turn-seen", |mock, all| {
        let mut since_move = all.iter().rev().take_while(|sent| sent.path() != "/move" || sent.status != 200);
        let is_seen = mock.has_shown_old_turn || since_move.any(|sent| sent.struck(Fault::Canned).is_some());
        Fact::soon(is_seen, "the client did not poll on its opponent's turn")
    }),
    ("expiry-seen", |_, all| {
        Fact::soon(all.iter().any(|sent| sent.status == 401), "the client never learnt that its guest had expired")
    }),
];

pub struct WizardMock {
    lobby: Shared<Lobby>,
    setup: CaseSetup,
    rng: fastrand::Rng,
    /// The side that the script gives the client, if it starts from a set-up position.
    scripted_side: Option<Side>,
    has_started: bool,
    bot_moves: usize,
    opponent_moves: usize,
    /// Whether the stream has shown an old turn since the client's last move.
    has_shown_old_turn: bool,
    /// The plies at which the mock played a move that it had refused.
    played_for_bot: Vec<i64>,
    expired_at: Option<Duration>,
}

impl WizardMock {
    pub fn new(scenario: &Scenario, setup: CaseSetup) -> Result<Self, Problem> {
        let settings = scenario.mock.fields(&["side", "opponent-after"])?;
        let side = settings.read("side", values::side)?.unwrap_or_else(|| default_side(scenario));
        let stand_in_after = match settings.get("opponent-after") {
            Some(node) if node.text()?.eq_ignore_ascii_case("never") => None,
            node => Some(node.map_or(Ok(OPPONENT_AFTER), values::duration)?),
        };
        let options =
            Options { stand_in_after, stand_in_side: !side, thinking: None, ..Options::new(scenario.game(), 0) };
        let (mut lobby, scripted_side) =
            (Lobby::new(options), Some(side).filter(|_| !scenario.starts_at_initial_position()));
        if scripted_side.is_some() {
            let start = scenario.setup.clone();
            lobby.open_next_game_with(move |taken| mirror::opening(start, taken != side));
        }
        Ok(Self {
            lobby: Shared::new(lobby, Time::real()),
            rng: fastrand::Rng::with_seed(setup.seed),
            setup,
            scripted_side,
            has_started: false,
            bot_moves: 0,
            opponent_moves: 0,
            has_shown_old_turn: false,
            played_for_bot: Vec::new(),
            expired_at: None,
        })
    }

    fn hosted<T>(&self, read: impl FnOnce(&HostedGame) -> T) -> Option<T> {
        self.lobby.with(|lobby, _| lobby.hosted(GAME).map(read))
    }

    /// The client's guest and side.
    fn seat(&self) -> Option<(GuestId, Side)> {
        self.hosted(|hosted| match hosted.players {
            [Player::Guest(guest), _] => Some((guest, Side::White)),
            [_, Player::Guest(guest)] => Some((guest, Side::Black)),
            _ => None,
        })?
    }

    fn act_as(&self, side: Side, action: Action) -> Result<(), String> {
        let name = action.name();
        let answer = self.lobby.with(|lobby, now| lobby.act_as(GAME, side, action, now));
        answer.map_err(|error| format!("the opponent's {name} is refused with {error}"))
    }

    /// No real server refuses a good move, so a client that has read the state after a prepared 409
    /// may conclude that its move stands. The mock then plays it.
    fn play_refused_move(&mut self, exchanges: &[Exchange], side: Side) {
        let Some(index) = exchanges.iter().rposition(|exchange| exchange.path() == "/move") else { return };
        let refused = &exchanges[index];
        let Some(read) = exchanges[index..].iter().find(|later| reads_state(later)) else { return };
        let is_idle = self.setup.transcript.now() > read.at + self.setup.timeout / 3;
        if refused.status == 409
            && refused.struck(Fault::Canned).is_some()
            && is_idle
            && let Some((_, ply, uci)) = sent_move(refused)
            && self.act_as(side, Action::Move { ply, uci }).is_ok()
        {
            self.played_for_bot.push(ply);
        }
    }

    /// Shows the client a turn that it has already played: on its stream, or else as a cache might answer a poll.
    fn show_old_turn(&mut self, turn: Option<&Shown<'_>>, exchanges: &[Exchange]) {
        let Some(snapshot) = turn.map(|turn| turn.text) else { return };
        if exchanges.iter().any(Exchange::is_open_stream) {
            let guest = self.seat().map(|(guest, _)| guest);
            self.has_shown_old_turn =
                guest.is_some_and(|guest| self.lobby.with(|lobby, _| lobby.send(guest, snapshot)));
        } else {
            let canned = Canned { status: StatusCode::OK, json: snapshot.into(), takes_effect: false };
            // One poll gets by, so that the client has seen a newer snapshot even if it ignores its move's answer.
            self.setup.faults.inject(Injection::answer(canned).on("/state").after(1));
        }
    }
}

/// The side to move, unless the script gives the opponent's move first.
fn default_side(scenario: &Scenario) -> Side {
    let first = scenario.referee().map_or(Side::White, |game| game.rules().turn());
    if scenario.opponent_opens() { !first } else { first }
}

impl BotMock for WizardMock {
    fn router(&self) -> Router {
        router(self.lobby.clone())
    }

    fn progress(&mut self, exchanges: &[Exchange]) -> Progress {
        let game = self.hosted(|hosted| (hosted.referee.ply(), hosted.ply, hosted.turn(), hosted.referee.outcome()));
        let Some(((played, ply, turn, outcome), (_, side))) = game.zip(self.seat()) else {
            // The game is cleared away once the client searches again.
            let state = match self.has_started {
                true if exchanges.iter().any(|exchange| exchange.path() == "/resign") => {
                    State::Over(Ending::BotResigned)
                }
                true => State::Over(Ending::Other),
                false => State::BotOwes(Duty::new(CLIENT_PLAYS, "starting a game", None)),
            };
            return Progress { bot_moves: self.bot_moves, state };
        };
        (self.has_started, self.bot_moves) = (true, played - self.opponent_moves);
        let state = match outcome.map(|outcome| (outcome.reason, outcome.winner == Some(side))) {
            Some((Reason::Resignation, false)) => State::Over(Ending::BotResigned),
            Some((Reason::Timeout, false)) => State::Over(Ending::BotOutOfTime),
            Some((Reason::Checkmate | Reason::Stalemate, _)) => State::Over(Ending::ByPlay),
            Some(_) => State::Over(Ending::Other),
            None if turn == side => {
                self.play_refused_move(exchanges, side);
                State::BotOwes(Duty::new(CLIENT_PLAYS, "moving", Some(ply)))
            }
            None => State::OpponentToMove { is_ready: queries::streams_have_shown(exchanges, ply) },
        };
        Progress { bot_moves: self.bot_moves, state }
    }

    fn act_as_opponent(&mut self, action: OpponentAction<'_>) -> Result<bool, String> {
        let game = self.hosted(|hosted| {
            (dyn_clone::clone_box(hosted.referee.rules()), hosted.ply as i64, hosted.against_citadel())
        });
        let ((rules, ply, is_citadel), (_, side)) = game.zip(self.seat()).ok_or("the client has left its game")?;
        let action = match action {
            OpponentAction::Reply => {
                let mv = quiet_move(&*rules, &mut self.rng).ok_or("the opponent has no move")?;
                Action::Move { ply, uci: mv.to_string() }
            }
            OpponentAction::Play(text) => {
                let is_mirrored = self.scripted_side.is_some_and(|scripted| scripted != side);
                let read = rules.read_move(&if is_mirrored { mirror::flip_ranks(text) } else { text.into() });
                let mv = read.and_then(|mv| rules.after(mv).map(|_| mv));
                Action::Move {
                    ply,
                    uci: mv.map_err(|why| format!("the opponent cannot play {text}: {why}"))?.to_string(),
                }
            }
            // Citadel has no chat.
            OpponentAction::Chat(_) if is_citadel => return Ok(true),
            OpponentAction::Chat(text) => Action::Chat(text.into()),
            OpponentAction::Draw(DrawAction::Offer) => Action::Offer,
            OpponentAction::Draw(DrawAction::Accept) => Action::Accept,
            OpponentAction::Draw(DrawAction::Decline) => Action::Decline,
            OpponentAction::Resign => Action::Resign,
            OpponentAction::Roll(_) => return Err("this game has no dice".into()),
        };
        let is_move = matches!(action, Action::Move { .. });
        self.act_as(!side, action)?;
        self.opponent_moves += usize::from(is_move);
        Ok(true)
    }

    fn perform(&mut self, action: &Node, judge: &mut Judge<'_>) -> Result<(), Problem> {
        action.choice("action of the mock", ACTIONS).map(|act| act(self, judge))
    }

    fn fact(&self, name: &Node, exchanges: &[Exchange]) -> Result<Fact, Problem> {
        name.choice("fact", FACTS).map(|test| test(self, exchanges))
    }

    fn has_seen_end(&self, exchanges: &[Exchange]) -> bool {
        // Closing its stream is the last thing that a client owes, so it has time for that too.
        let has_had_time = |shown| self.setup.transcript.now() > shown + self.setup.timeout.min(LONGEST_CLOSING);
        let shown = exchanges.iter().find_map(|exchange| shows(exchange, "finished"));
        self.expired_at.is_some()
            || shown.is_some_and(|at| has_had_time(at) || !exchanges.iter().any(Exchange::is_open_stream))
    }

    fn is_move(&self, exchange: &Exchange) -> bool {
        exchange.path() == "/move"
    }

    fn turn_difficulties(&mut self, exchanges: &[Exchange], turn: WhichTurn) -> Vec<Difficulty> {
        let mut found = difficulties::of_turn(exchanges, turn);
        found.extend(self.has_shown_old_turn.then(|| Difficulty::injected(CLIENT_VERSION, "after an older snapshot")));
        self.has_shown_old_turn &= turn == WhichTurn::Missed;
        found
    }

    fn judge(&mut self, judge: &mut Judge<'_>) {
        rules::judge(judge, self.expired_at, &self.played_for_bot);
    }
}
