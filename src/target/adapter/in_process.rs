//! The adapter protocol as a Rust trait.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::request::Request;
use crate::finding::{Divergence, Stop};
use crate::spec::{ClauseId, Field};
use crate::target::pool::without_values;

/// Rules code in this process. Each method is the request of that name in the adapter protocol.
///
/// Every game gets a new value. A panic counts as a crash. A method that never returns cannot be stopped.
pub trait Adapter {
    /// Opens a game at a position.
    fn start(&mut self, start: &Start) -> Result<Observation, Refusal>;

    /// Plays a move in UCI or USI, or a whole turn of Dice Chess. A refusal changes nothing.
    fn play(&mut self, mv: &str) -> Result<Observation, Refusal>;

    /// Counts the leaves of the move tree.
    fn perft(&mut self, _depth: u32) -> Result<u64, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// Writes a legal move in SAN, without playing it.
    fn san(&mut self, _mv: &str) -> Result<String, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// Reads SAN as a move in UCI, without playing it.
    fn parse(&mut self, _text: &str) -> Result<String, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// Takes back the last move.
    fn undo(&mut self) -> Result<Observation, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// Says whether `fen` is a possible position of `game`.
    fn validate(&mut self, _game: &str, _fen: &str) -> Result<bool, Refusal> {
        Err(Refusal::Unsupported)
    }

    /// Reads a record in the format `pgn`, `kif` or `csa`, and shows the end of its main line.
    fn record(&mut self, _game: &str, _format: &str, _text: &str) -> Result<Observation, Refusal> {
        Err(Refusal::Unsupported)
    }
}

/// The position that a game starts from.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Start {
    /// `chess`, `wizard`, `dice` or `shogi`.
    pub game: String,
    /// FEN, DFEN or SFEN.
    pub fen: String,
    /// In wizard chess, the charge of the four fields.
    pub charge: Option<[u8; 4]>,
}

/// Why an [`Adapter`] gives no answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The move, position or record is against the rules.
    Illegal,
    /// The library does not offer this.
    Unsupported,
}

/// What a library shows of its game. A part that is left out is not compared.
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Observation(Map<String, Value>);

impl Observation {
    /// The position as FEN, DFEN or SFEN.
    pub fn fen(self, fen: impl ToString) -> Self {
        self.with("fen", fen.to_string().into())
    }

    /// The legal moves in any order; in Dice Chess, the whole turns.
    pub fn legal(self, moves: impl IntoIterator<Item = impl ToString>) -> Self {
        self.with("legal", moves.into_iter().map(|mv| mv.to_string()).collect())
    }

    /// Whether the side to move is in check.
    pub fn check(self, check: bool) -> Self {
        self.with("check", check.into())
    }

    /// In wizard chess, the charge of the four fields.
    pub fn charge(self, charge: [u8; 4]) -> Self {
        self.with("charge", json!(charge))
    }

    /// The game goes on.
    pub fn in_play(self) -> Self {
        self.with("outcome", Value::Null)
    }

    /// The game is over. The winner is `white`, `black`, or `None` for a draw.
    pub fn outcome(self, winner: Option<&str>, reason: &str) -> Self {
        self.with("outcome", json!({"winner": winner, "reason": reason}))
    }

    /// The draws that may be claimed now: `threefold` and `fifty-move`.
    pub fn claims<'a>(self, claims: impl IntoIterator<Item = &'a str>) -> Self {
        self.with("claims", claims.into_iter().collect())
    }

    /// The library's hash of the position.
    pub fn key(self, key: impl ToString) -> Self {
        self.with("key", key.to_string().into())
    }

    fn with(mut self, name: &str, value: Value) -> Self {
        self.0.insert(name.into(), value);
        self
    }
}

pub type Factory = fn() -> Box<dyn Adapter>;

pub(super) struct InProcess {
    factory: Factory,
    adapter: Option<Box<dyn Adapter>>,
    clause: ClauseId,
}

impl InProcess {
    pub fn new(factory: Factory, clause: ClauseId) -> Self {
        Self { factory, adapter: None, clause }
    }

    pub fn answer(&mut self, request: &Value) -> Result<Value, Stop> {
        let request = Request::deserialize(request).unwrap_or(Request::Other);
        // After a panic the value is dropped, so nobody sees what state it was left in.
        let reply =
            catch_unwind(AssertUnwindSafe(|| call(&mut **self.adapter.get_or_insert_with(self.factory), request)));
        match reply {
            Ok(Ok(reply)) => Ok(reply),
            Ok(Err(Refusal::Illegal)) => Ok(json!({"error": "illegal"})),
            Ok(Err(Refusal::Unsupported)) => Ok(json!({"error": "unsupported"})),
            Err(panic) => {
                let message = message_of(&*panic);
                Err(self.fault(&format!("crash: {}", without_values(message)), &format!("panicked: {message}")))
            }
        }
    }

    pub fn fault(&mut self, kind: &str, what: &str) -> Stop {
        self.adapter = None;
        Divergence::new(self.clause, Field::Process, format!("the adapter {what}"))
            .kind(kind)
            .values("an answer", what)
            .into()
    }
}

fn call(adapter: &mut dyn Adapter, request: Request) -> Result<Value, Refusal> {
    Ok(match request {
        Request::Start { game, fen, charge, .. } => {
            adapter.start(&Start { game, fen: fen.unwrap_or_default(), charge })?.0.into()
        }
        Request::Play { r#move } => adapter.play(&r#move)?.0.into(),
        Request::Perft { depth } => json!({"nodes": adapter.perft(depth)?}),
        Request::San { r#move } => json!({"san": adapter.san(&r#move)?}),
        Request::Parse { text } => json!({"move": adapter.parse(&text)?}),
        Request::Undo => adapter.undo()?.0.into(),
        Request::Validate { game, fen } => json!({"valid": adapter.validate(&game, &fen)?}),
        Request::Record { game, format, text } => adapter.record(&game, format.name(), &text)?.0.into(),
        Request::Other => return Err(Refusal::Unsupported),
    })
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or("with no message")
}
