//! Asking the Stockfish web API for the bot's move.

use core::fmt::{self, Write};

use arrayvec::ArrayString;

use crate::chess::{Move, Position, Square};
use crate::io::{Io, say};
use crate::light::{AMBER, BLUE, GREEN, RED};
use crate::{Millis, Response, Rgbw};

const HOST: &str = "stockfish.online";
const PATH: &str = "/api/s/v2.php";

/// A difficulty, and the button that chooses it.
#[derive(Debug, PartialEq, Eq)]
pub struct Level {
    pub name: &'static str,
    pub button: Square,
    pub colour: Rgbw,
    pub depth: u8,
    timeout: Millis,
}

impl Level {
    pub const ALL: &[Self; 4] = &[
        Self { name: "Easy", button: Square::named(b"c4"), colour: GREEN, depth: 6, timeout: 15_000 },
        Self { name: "Medium", button: Square::named(b"d4"), colour: BLUE, depth: 10, timeout: 25_000 },
        Self { name: "Hard", button: Square::named(b"e4"), colour: AMBER, depth: 14, timeout: 45_000 },
        Self { name: "Expert", button: Square::named(b"f4"), colour: RED, depth: 16, timeout: 60_000 },
    ];
}

/// A question that the engine has not answered yet.
#[derive(Debug)]
pub struct Query {
    deadline: Millis,
}

pub enum Verdict {
    Waiting,
    Legal(Move),
    /// The reason has been printed.
    Failed,
}

impl Query {
    pub fn send(position: &Position, level: &Level, io: &mut Io) -> Self {
        // It cannot overflow: a FEN has under 100 characters, and under 20 of them are escaped.
        let mut target = ArrayString::<192>::new();
        let _ = write!(target, "{PATH}?fen=");
        let _ = write!(PercentEncoded(&mut target), "{position}");
        let _ = write!(target, "&depth={}", level.depth);
        io.hardware.request(HOST, &target);
        Self { deadline: io.now + level.timeout }
    }

    pub fn poll(&self, position: &Position, io: &mut Io) -> Verdict {
        let mut body = [0; 512];
        match io.hardware.response(&mut body) {
            Response::Pending if io.now < self.deadline => return Verdict::Waiting,
            Response::Pending => say!(io, "The Stockfish API did not answer in time"),
            Response::Unreachable => say!(io, "Failed to connect to Stockfish API"),
            Response::Complete { status: 200, length } => match best_move(body.get(..length).unwrap_or(&body)) {
                Some(text) => match legal_move(text, position) {
                    Some(mv) => return Verdict::Legal(mv),
                    None => say!(io, "Bot move {text} rejected by local engine"),
                },
                None => say!(io, "The Stockfish API sent no move"),
            },
            Response::Complete { status, .. } => say!(io, "The Stockfish API answered with status {status}"),
        }
        Verdict::Failed
    }
}

/// The word after `bestmove` in `{…"bestmove":"bestmove e7e5 ponder g1f3"…}`.
fn best_move(body: &[u8]) -> Option<&str> {
    const MARK: &[u8] = b"bestmove ";
    let rest = &body[body.windows(MARK.len()).position(|window| window == MARK)? + MARK.len()..];
    let word = rest.split(|byte| !byte.is_ascii_alphanumeric()).next()?;
    core::str::from_utf8(word).ok().filter(|word| !word.is_empty())
}

/// As the manual says, only four characters are read, so the bot always promotes to a queen.
fn legal_move(text: &str, position: &Position) -> Option<Move> {
    let square = |at| Square::parse(text.as_bytes().get(at..at + 2)?);
    Some(Move::new(square(0)?, square(2)?)).filter(|mv| mv.to.is_in(position.targets(mv.from)))
}

struct PercentEncoded<'a, W>(&'a mut W);

impl<W: Write> Write for PercentEncoded<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.bytes().try_for_each(|byte| match byte {
            b' ' | b'/' => write!(self.0, "%{byte:02X}"),
            _ => self.0.write_char(byte.into()),
        })
    }
}
