//! What the runner of bot cases needs from a protocol.

use std::borrow::Cow;
use std::time::Duration;

use axum::Router;

use super::{BotProcess, Exchange, Judge};
use crate::finding::Stop;
use crate::http::{Fault, Faults, Transcript};
use crate::rules::{DiceRevision, Roll};
use crate::scenario::{DrawAction, Node, Problem};
use crate::spec::ClauseId;

pub struct ClientRules {
    /// "Takes each of its turns": the clause of a stall that nothing else explains.
    pub plays: ClauseId,
    /// The clause that has a client give up on an unanswered request, and the time that it allows.
    pub request_limit: Option<(ClauseId, Duration)>,
    /// A breach of one of these does not explain why a bot stalls.
    pub harmless: &'static [ClauseId],
    /// How long the bot has for each thing that it owes, unless `--timeout` says otherwise.
    pub step_timeout: Duration,
    /// How long the opponent takes over a move, so that a move out of turn arrives out of turn.
    pub thinking: Duration,
    /// The steps that `fuzz` combines. A sound client gets past any mix of them.
    pub faults: &'static [&'static str],
    /// The file of the case that injects no fault.
    pub plain_case: &'static str,
    /// The files of the cases that a client plays in one game, if its owner starts it.
    pub shared_game: &'static [&'static str],
    pub has_webhooks: bool,
    /// Every client asks for a path that starts with one of these, which shows the base URL of a recording.
    pub known_paths: &'static [&'static str],
    /// A request's path, less any arguments in it. A request to the same route is another try.
    pub route: fn(&Exchange) -> &str,
    /// The clauses that an injected fault puts to the test, the most specific last. `None` if no clause names it.
    pub fault_difficulties: fn(Strike<'_>, WhichTurn) -> Option<Vec<Difficulty>>,
    /// Applies the rules that need nothing but a transcript.
    pub judge_recording: fn(&mut Judge<'_>, DiceRevision),
}

/// Covers a poll every three seconds and two back-offs.
pub const STEP_TIMEOUT: Duration = Duration::from_secs(10);

/// A handler that plays by answering the mock's requests.
pub struct Webhook {
    pub url: String,
    pub secret: String,
    /// Whether it can make requests of its own to this case's mock.
    pub knows_mock: bool,
}

/// What a case shares with its mock.
#[derive(Clone)]
pub struct CaseSetup {
    pub seed: u64,
    /// The Dice Chess rules that the bot plays by.
    pub revision: DiceRevision,
    /// How long the bot has for each thing that it owes.
    pub timeout: Duration,
    pub transcript: Transcript,
    pub faults: Faults,
}

/// A protocol's mock, with an opponent that moves only when it is told to.
pub trait BotMock {
    fn router(&self) -> Router;

    /// Hands the bot whatever it needs besides the base URL, before it starts.
    fn prepare(&self, _process: &mut BotProcess, _url: &str) -> std::io::Result<()> {
        Ok(())
    }

    /// Whether a bot that has made these requests has finished starting.
    fn is_ready(&self, _exchanges: &[Exchange]) -> bool {
        true
    }

    /// Registers a handler, and gives it a game. Says whether it passed the handshake.
    fn register(&mut self, _webhook: &Webhook) -> Result<bool, Stop> {
        Err(Stop::skip("this protocol has no webhooks"))
    }

    /// The bot has been killed, and is about to start again.
    fn note_restart(&mut self) {}

    /// Does the service's own chores, and says how the game stands. Called every few milliseconds.
    fn progress(&mut self, exchanges: &[Exchange]) -> Progress;

    /// Acts for the opponent. `Ok(false)` asks to be called again, since something else had to be
    /// done first. The error says why it cannot be done.
    fn act_as_opponent(&mut self, action: OpponentAction<'_>) -> Result<bool, String>;

    /// Performs the action that a `mock` step names.
    fn perform(&mut self, action: &Node, judge: &mut Judge<'_>) -> Result<(), Problem>;

    /// Whether the fact that a `requires` step names holds.
    fn fact(&self, name: &Node, exchanges: &[Exchange]) -> Result<Fact, Problem>;

    /// Whether the bot has been shown that its game is over, or never will be.
    fn has_seen_end(&self, exchanges: &[Exchange]) -> bool;

    /// Whether the bot tries to move in this exchange.
    fn is_move(&self, exchange: &Exchange) -> bool;

    /// What `bot-sends` calls this request.
    fn request_name<'a>(&self, exchange: &'a Exchange) -> &'a str {
        exchange.path()
    }

    /// How many of these requests the mock itself has refused.
    fn refusals(&self, exchanges: &[Exchange]) -> usize {
        exchanges.iter().filter(|exchange| exchange.status / 100 == 4 && exchange.faults.is_empty()).count()
    }

    /// The clauses that the position, or the way it was shown, puts to the test.
    fn turn_difficulties(&mut self, exchanges: &[Exchange], turn: WhichTurn) -> Vec<Difficulty>;

    /// Applies the rules that every transcript must keep.
    fn judge(&mut self, judge: &mut Judge<'_>);
}

/// The names that a `mock` step takes, each with what it does.
pub type Actions<M> = &'static [(&'static str, fn(&mut M, &mut Judge<'_>))];
/// The names that `requires` takes, each with its test.
pub type Facts<M> = &'static [(&'static str, fn(&M, &[Exchange]) -> Fact)];

pub struct Progress {
    pub bot_moves: usize,
    pub state: State,
}

pub enum State {
    /// The bot's time runs.
    BotOwes(Duty),
    /// If it is not ready, the opponent waits for up to `--timeout`.
    OpponentToMove {
        is_ready: bool,
    },
    /// The service is busy, for a time that it bounds itself.
    Waiting,
    Over(Ending),
    /// The mock cannot reach the bot, for a reason that is no fault of the bot's.
    Unreachable(&'static str),
}

/// One thing that the bot must do. Its time starts afresh whenever this changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Duty {
    pub clause: ClauseId,
    /// Reads after "without": "starting a game".
    pub awaited: Cow<'static, str>,
    /// Tells one turn from the next. `None` until the bot has a game.
    pub ply: Option<usize>,
    /// Time that the bot has on top of `--timeout`.
    pub extra_time: Duration,
    /// Whether a bot may decline it by exiting, as one that plays a single game does.
    pub is_optional: bool,
}

impl Duty {
    pub fn new(clause: ClauseId, awaited: impl Into<Cow<'static, str>>, ply: Option<usize>) -> Self {
        Self { clause, awaited: awaited.into(), ply, extra_time: Duration::ZERO, is_optional: false }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Ending {
    BotResigned,
    BotOutOfTime,
    /// By the moves on the board, which is chance.
    ByPlay,
    /// By agreement, a claim, or the script.
    Other,
    /// The bot has chosen a game that the case cannot use, for this reason.
    Skipped(&'static str),
}

#[derive(Debug, Clone, Copy)]
pub enum OpponentAction<'a> {
    /// A move of its own choice, which keeps the game going if it can.
    Reply,
    Play(&'a str),
    Roll(&'a Roll),
    Chat(&'a str),
    Draw(DrawAction),
    Resign,
}

/// The texts say why a case that requires the fact is skipped.
pub enum Fact {
    Holds,
    Never(&'static str),
    NotYet(&'static str),
}

impl Fact {
    pub fn now(holds: bool, otherwise: &'static str) -> Self {
        if holds { Self::Holds } else { Self::Never(otherwise) }
    }

    pub fn soon(holds: bool, otherwise: &'static str) -> Self {
        if holds { Self::Holds } else { Self::NotYet(otherwise) }
    }
}

/// Which of the bot's turns is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WhichTurn {
    /// The one that it has just played.
    Played,
    /// The one that it has failed to play.
    Missed,
}

/// A fault that struck an exchange.
#[derive(Clone, Copy)]
pub struct Strike<'a> {
    pub fault: Fault,
    pub exchange: &'a Exchange,
    /// The requests that came after the fault.
    pub later: &'a [Exchange],
}

/// Something that the bot must get past to make its move. The move proves the clause, and a stall breaks it.
#[derive(Debug, Clone)]
pub struct Difficulty {
    pub clause: ClauseId,
    /// Reads after "without moving": "after a 429".
    pub when: &'static str,
    /// Whether the case caused it. Only then is resigning a breach: a bot may resign any position.
    pub is_injected: bool,
    /// False if the move alone does not show that the clause held.
    pub is_proof: bool,
    /// Whether a bot that stalls, but keeps running, is only warned.
    pub stall_only_warns: bool,
    /// Time that the bot has on top of `--timeout`.
    pub extra_time: Duration,
}

impl Difficulty {
    pub fn injected(clause: ClauseId, when: &'static str) -> Self {
        Self { clause, when, is_injected: true, is_proof: true, stall_only_warns: false, extra_time: Duration::ZERO }
    }

    pub fn in_position(clause: ClauseId, when: &'static str) -> Self {
        Self { is_injected: false, ..Self::injected(clause, when) }
    }

    pub fn proof_if(self, is_proof: bool) -> Self {
        Self { is_proof, ..self }
    }
}
