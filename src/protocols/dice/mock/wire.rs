//! The JSON that crosses the wire. Readers ignore unknown fields, and take an absent one for `null`.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules::{self, Outcome, Reason, Side};

/// The legal turns of a roll, as a prefix tree of micro-moves.
pub type Tree = Arc<Value>;

pub const NOT_YOUR_TURN: &str = "not your turn";
pub const ILLEGAL_TURN: &str = "illegal turn";
pub const NO_OFFER: &str = "no draw offer pending";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seat {
    White,
    Black,
}

impl From<Side> for Seat {
    fn from(side: Side) -> Self {
        [Self::White, Self::Black][side.index()]
    }
}

impl From<Seat> for Side {
    fn from(seat: Seat) -> Self {
        Self::ALL[seat as usize]
    }
}

/// One value for each side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Both<T> {
    pub white: T,
    pub black: T,
}

impl<T> Both<T> {
    pub fn of(mut value: impl FnMut(Side) -> T) -> Self {
        Self { white: value(Side::White), black: value(Side::Black) }
    }

    pub fn get(&self, side: Side) -> &T {
        [&self.white, &self.black][side.index()]
    }
}

/// Milliseconds left.
pub type Clocks = Both<u64>;

impl From<rules::Clocks> for Clocks {
    fn from(clocks: rules::Clocks) -> Self {
        Self::of(|side| clocks.left(side).as_millis() as u64)
    }
}

impl From<Clocks> for rules::Clocks {
    fn from(clocks: Clocks) -> Self {
        Self::new(Duration::from_millis(clocks.white), Duration::from_millis(clocks.black))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all_fields = "camelCase")]
pub enum TimeControl {
    Unlimited {},
    SuddenDeath { initial_seconds: u32 },
    Fischer { initial_seconds: u32, increment_seconds: u32 },
    PerMove { seconds_per_move: u32 },
}

impl From<TimeControl> for rules::TimeControl {
    fn from(control: TimeControl) -> Self {
        let time = |seconds: u32| Duration::from_secs(seconds.into());
        match control {
            TimeControl::Unlimited {} => Self::Unlimited,
            TimeControl::SuddenDeath { initial_seconds } => Self::sudden_death(time(initial_seconds)),
            TimeControl::Fischer { initial_seconds, increment_seconds } => {
                Self::Bank { initial: time(initial_seconds), increment: time(increment_seconds) }
            }
            TimeControl::PerMove { seconds_per_move } => Self::PerMove(time(seconds_per_move)),
        }
    }
}

impl TimeControl {
    /// `None` unless every time is a whole number of seconds, which is all that the wire can say.
    pub fn of(control: rules::TimeControl) -> Option<Self> {
        let seconds = |time: Duration| u32::try_from(time.as_secs()).ok().filter(|_| time.subsec_nanos() == 0);
        Some(match control {
            rules::TimeControl::Unlimited => Self::Unlimited {},
            rules::TimeControl::Bank { initial, increment } if increment.is_zero() => {
                Self::SuddenDeath { initial_seconds: seconds(initial)? }
            }
            rules::TimeControl::Bank { initial, increment } => {
                Self::Fischer { initial_seconds: seconds(initial)?, increment_seconds: seconds(increment)? }
            }
            rules::TimeControl::PerMove(budget) => Self::PerMove { seconds_per_move: seconds(budget)? },
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Termination {
    KingCaptured,
    Resign,
    Draw,
    Aborted,
    Timeout,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    Win { side: Seat },
    Draw {},
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Over {
    pub result: GameResult,
    pub termination: Termination,
}

impl From<Outcome> for Over {
    fn from(outcome: Outcome) -> Self {
        let result = outcome.winner.map_or(GameResult::Draw {}, |side| GameResult::Win { side: side.into() });
        let termination = match outcome.reason {
            Reason::KingCaptured => Termination::KingCaptured,
            Reason::Resignation => Termination::Resign,
            Reason::Timeout => Termination::Timeout,
            _ => Termination::Draw,
        };
        Self { result, termination }
    }
}

impl Over {
    pub fn winner(self) -> Option<Side> {
        match self.result {
            GameResult::Win { side } => Some(side.into()),
            GameResult::Draw {} => None,
        }
    }

    /// The result and the termination as a game's history writes them.
    pub fn archived(self) -> (i8, &'static str) {
        let termination = match self.termination {
            Termination::KingCaptured => "king_captured",
            Termination::Resign => "resign",
            Termination::Draw => "draw_agreement",
            Termination::Aborted => "aborted",
            Termination::Timeout => "timeout",
        };
        (self.winner().map_or(0, |side| [1, -1][side.index()]), termination)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    Active {},
    Ended { over: Over },
}

/// A bot's public name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Bot {
    pub team: String,
    pub name: String,
}

impl Bot {
    pub fn new(team: &str, name: &str) -> Self {
        Self { team: team.into(), name: name.into() }
    }

    /// The external id, which is also the dice seed of a seat that sends none.
    pub fn id(&self) -> String {
        format!("bot:team:{}:{}", self.team, self.name)
    }
}

/// As players and seeks are named.
impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.team, self.name)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Principal {
    Bot(Bot),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Identity {
    pub token: String,
    #[serde(flatten)]
    pub bot: Bot,
    pub id: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Player {
    pub kind: String,
    pub name: Option<String>,
    /// The fields that the later server adds.
    #[serde(flatten)]
    pub later: serde_json::Map<String, Value>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct State {
    pub version: u64,
    pub dfen: String,
    pub active_seat: Seat,
    pub dice_pending: bool,
    pub status: Status,
    pub time_control: TimeControl,
    pub clocks: Option<Clocks>,
    pub commit: String,
    pub seed: Option<String>,
    pub client_seeds: Option<Both<String>>,
    pub legal_moves: Option<Tree>,
    pub players: Both<Player>,
    /// The fields that the later server adds.
    #[serde(flatten)]
    pub later: serde_json::Map<String, Value>,
}

/// An entry of `GET /bot/games`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Listed {
    pub game_id: String,
    pub seat: Seat,
    pub active_seat: Seat,
    pub dice_pending: bool,
    pub time_control: TimeControl,
    pub clocks: Option<Clocks>,
    pub version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub decision: Option<Value>,
    /// The other fields that the later server adds.
    #[serde(flatten)]
    pub later: serde_json::Map<String, Value>,
}

/// The answer of `GET /games/{id}/moves`.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Moves {
    pub version: u64,
    pub dfen: String,
    pub dice_pending: bool,
    pub legal_moves: Tree,
}

/// The body of a move request, and a webhook's answer.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Submission {
    pub moves: Option<Vec<String>>,
    pub offer_draw: Option<bool>,
    pub accept_draw: Option<bool>,
    pub resign: Option<bool>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Verdict {
    pub applied: bool,
    pub version: Option<u64>,
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draw_offered: Option<bool>,
}

impl Verdict {
    pub fn applied(version: u64) -> Self {
        Self { applied: true, version: Some(version), reason: None, draw_offered: None }
    }

    pub fn refused(reason: &str) -> Self {
        Self { applied: false, version: None, reason: Some(reason.into()), draw_offered: None }
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Challenge {
    pub id: String,
    pub challenger: Principal,
    pub target: Principal,
    pub time_control: TimeControl,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rated: Option<bool>,
}

/// A completed turn or pass.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Turn {
    pub seat: Seat,
    pub dice: Vec<u8>,
    pub moves: Vec<String>,
    pub fen_after: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all_fields = "camelCase")]
pub enum AccountEvent {
    ChallengeReceived { id: String, challenger: Principal },
    ChallengeDeclined { id: String },
    GameStart { game_id: String },
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all_fields = "camelCase")]
pub enum GameEvent {
    Snapshot { v: u64, state: Box<State>, history: Vec<Turn> },
    DiceRolled { v: u64, seat: Seat, dice: Vec<u8>, dfen: String, clocks: Option<Clocks>, legal_moves: Option<Tree> },
    TurnPlayed { v: u64, seat: Seat, moves: Vec<String>, fen_after: String },
    Rejected { v: u64, seat: Seat, reason: String },
    DrawOffered { v: u64, by: Seat },
    DrawDeclined { v: u64, by: Seat },
    GameEnded { v: u64, over: Over, seed: String, client_seeds: Both<String> },
}

/// A turn as the wire lists it: no micro-move at all for a pass.
pub fn micro_moves(turn: rules::Move) -> Vec<String> {
    turn.as_str().split_whitespace().map(str::to_owned).collect()
}

/// The turn that a list names, if each entry could be one micro-move.
pub fn turn_of(moves: &[String]) -> Option<rules::Move> {
    let single = |text: &String| !text.is_empty() && !text.contains(' ');
    (moves.len() <= 3 && moves.iter().all(single)).then(|| rules::Move::new(&moves.join(" "))).flatten()
}
