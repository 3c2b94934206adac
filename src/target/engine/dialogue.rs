//! An engine's processes, and the lines that go to and from one of them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Protocol;
use crate::error::Error;
use crate::finding::{Divergence, Stop};
use crate::input::excerpt;
use crate::process::CommandLine;
use crate::run::Options;
use crate::spec::{ClauseId, Field};
use crate::target::pool::{Pool, PooledProcess};

/// An engine may load its tables as it starts, or at the first `isready`.
const START_EFFORT: u32 = 3;
/// How many of the last lines a divergence shows.
const PROOF_LINES: usize = 12;
/// How many lines of one answer are kept.
const KEPT_LINES: usize = 5000;

/// Processes of one engine. Each is sent `quit` at the end.
pub struct Processes {
    protocol: &'static Protocol,
    pool: Pool,
}

impl Processes {
    pub fn start(protocol: &'static Protocol, command: &CommandLine, options: &Options) -> Result<Self, Error> {
        Ok(Self { protocol, pool: Pool::start(command, "the engine", options)? })
    }

    /// A process that is ready for `position`.
    pub fn open(&self) -> Result<Dialogue<'_>, Stop> {
        let process = self.pool.take(self.protocol.game.process_clause())?;
        let mut dialogue = Dialogue { protocol: self.protocol, process, greeting: Vec::new(), log: VecDeque::new() };
        if dialogue.process.is_fresh() {
            dialogue.shake_hands()?;
        }
        Ok(dialogue)
    }

    pub fn prepare_retry(&self) {
        self.pool.forget_hangs();
    }
}

impl Drop for Processes {
    fn drop(&mut self) {
        self.pool.tell_idle("quit");
    }
}

pub struct Dialogue<'a> {
    pub protocol: &'static Protocol,
    pub process: PooledProcess<'a>,
    /// What a new process printed up to `uciok`.
    pub greeting: Vec<String>,
    log: VecDeque<String>,
}

/// The command that a line starts with.
pub fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

impl Dialogue<'_> {
    fn shake_hands(&mut self) -> Result<(), Stop> {
        let name = self.protocol.name;
        self.send_slow(name, START_EFFORT)?;
        self.greeting = self.until(&format!("{name}ok"))?;
        // In that mode castling is written as the king taking its rook.
        let starts_in_chess960 = |line: &String| line.contains("name UCI_Chess960 ") && line.contains("default true");
        if self.greeting.iter().any(starts_in_chess960) {
            self.send("setoption name UCI_Chess960 value false")?;
        }
        self.send_slow("isready", START_EFFORT)?;
        self.until("readyok").map(drop)
    }

    /// Sends one line or several, and starts the wait for the answer.
    pub fn send(&mut self, lines: &str) -> Result<(), Stop> {
        self.send_slow(lines, 1)
    }

    /// Sends a command that gets no answer.
    pub fn tell(&mut self, line: &str) -> Result<(), Stop> {
        self.send(line).map(|()| self.process.answered())
    }

    /// Like [`Self::send`], where the answer may take `effort` times the usual time.
    pub fn send_slow(&mut self, lines: &str, effort: u32) -> Result<(), Stop> {
        if lines.starts_with("position") {
            self.log.clear();
        }
        lines.lines().for_each(|line| self.record('>', line));
        self.process.send(lines, effort).map_err(|stop| self.with_proof(stop))
    }

    /// The lines up to and including the next that starts with `word`.
    pub fn until(&mut self, word: &str) -> Result<Vec<String>, Stop> {
        let mut lines = VecDeque::new();
        while lines.back().is_none_or(|line: &String| first_word(line) != word) {
            let line = self.process.receive().map_err(|stop| self.with_proof(stop))?;
            self.record('<', &line);
            if lines.len() == KEPT_LINES {
                lines.pop_front();
            }
            lines.push_back(line);
        }
        self.process.answered();
        Ok(lines.into())
    }

    /// Sends `isready`, and gives the lines up to `readyok`.
    pub fn synchronise(&mut self) -> Result<Vec<String>, Stop> {
        self.send("isready")?;
        self.until("readyok")
    }

    /// The lines that come within `time`, up to one that `is_last`. Silence is no fault here.
    pub fn listen(&mut self, time: Duration, is_last: impl Fn(&str) -> bool) -> Result<Vec<String>, Stop> {
        let (started, mut lines) = (Instant::now(), Vec::new());
        loop {
            let left = time.saturating_sub(started.elapsed());
            let Some(line) = self.process.listen(left).map_err(|stop| self.with_proof(stop))? else { return Ok(lines) };
            self.record('<', &line);
            let is_over = is_last(&line) || left.is_zero();
            lines.extend((is_over || lines.len() < KEPT_LINES).then_some(line));
            if is_over {
                return Ok(lines);
            }
        }
    }

    /// A breach of `clause`, with the last lines as its proof.
    pub fn breach(&self, clause: ClauseId, kind: &str, message: impl AsRef<str>) -> Divergence {
        Divergence::new(clause, Field::Wire, message).kind(kind).proof(&self.log)
    }

    fn with_proof(&self, mut stop: Stop) -> Stop {
        if let Stop::Diverged(divergence) = &mut stop {
            divergence.proof.splice(..0, self.log.iter().cloned());
        }
        stop
    }

    fn record(&mut self, direction: char, line: &str) {
        // A search prints many of these, and only the last says anything.
        self.log.pop_back_if(|last| last.starts_with("< info") && line.starts_with("info"));
        if self.log.len() == PROOF_LINES {
            self.log.pop_front();
        }
        if !matches!(first_word(line), "" | "option") {
            self.log.push_back(format!("{direction} {}", excerpt(line, 200)));
        }
    }
}

impl Drop for Dialogue<'_> {
    /// Lines that follow a count, such as its speed, must not cost a new process.
    fn drop(&mut self) {
        while self.process.has_unread_output() && matches!(self.process.listen(Duration::ZERO), Ok(Some(_))) {}
    }
}
