//! Processes of one command that answer line by line, kept between scenarios while they behave.

use std::process::ExitStatus;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::error::Error;
use crate::finding::{Divergence, Stop};
use crate::process::{Child, CommandLine, PipeError};
use crate::run::Options;
use crate::spec::{ClauseId, Field, Level};

const ANSWER_TIME: Duration = Duration::from_secs(10);
/// After this many hangs the fault is established, and waiting as long for each would take hours.
const HANGS_BEFORE_SHORT_TIMEOUT: u32 = 3;
/// Even then a loaded machine must not look like a hang.
const MIN_TIMEOUT: Duration = Duration::from_secs(1);
const STDERR_LINES: usize = 12;
/// Node, Java and Rust print an error's message above its stack trace.
const SEARCHED_LINES: usize = 60;

pub struct Pool {
    command: CommandLine,
    /// "the adapter", for messages.
    noun: &'static str,
    timeout: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each with whether it has answered before.
    idle: Vec<(Child, bool)>,
    /// The longest that a good answer has taken; `None` until there has been one.
    slowest: Option<Duration>,
    hangs: u32,
}

impl Pool {
    /// Starts the first process, so that a wrong command is known before any scenario is read.
    pub fn start(command: &CommandLine, noun: &'static str, options: &Options) -> Result<Self, Error> {
        let state = Mutex::new(State { idle: vec![(command.converse()?, false)], ..State::default() });
        Ok(Self { command: command.clone(), noun, timeout: options.timeout.unwrap_or(ANSWER_TIME), state })
    }

    /// A breakdown of the process breaks `clause`.
    pub fn take(&self, clause: ClauseId) -> Result<PooledProcess<'_>, Stop> {
        let mut state = self.state();
        if state.slowest.is_none() && state.hangs >= HANGS_BEFORE_SHORT_TIMEOUT {
            return Err(Stop::skip(format!(
                "{} has hung {HANGS_BEFORE_SHORT_TIMEOUT} times and never answered",
                self.noun
            )));
        }
        let idle = state.idle.pop();
        drop(state);
        let (child, answered) = match idle {
            Some(idle) => idle,
            None => (self.command.converse().map_err(Error::from)?, false),
        };
        Ok(PooledProcess {
            pool: self,
            clause,
            child: Some(child),
            answered,
            in_step: true,
            requests: 0,
            asked: Instant::now(),
            answer_timeout: self.timeout,
        })
    }

    /// Gives the next requests the whole timeout again.
    pub fn forget_hangs(&self) {
        self.state().hangs = 0;
    }

    /// Sends a last line to each process that is waiting for one.
    pub fn tell_idle(&self, line: &str) {
        for (child, _) in self.state().idle.iter_mut().filter(|(_, answered)| *answered) {
            let _ = child.send(line, Duration::ZERO);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.state().idle.iter_mut().for_each(|(child, _)| child.hang_up(Duration::from_millis(300)));
    }
}

/// One process, which goes back to its pool when this is dropped.
pub struct PooledProcess<'a> {
    pool: &'a Pool,
    clause: ClauseId,
    child: Option<Child>,
    answered: bool,
    /// Whether every request has had its whole answer.
    in_step: bool,
    requests: usize,
    asked: Instant,
    answer_timeout: Duration,
}

impl PooledProcess<'_> {
    /// Whether the process has yet to answer anything.
    pub fn is_fresh(&self) -> bool {
        !self.answered
    }

    /// Sends a request, whose answer may take `effort` times the usual time.
    pub fn send(&mut self, request: &str, effort: u32) -> Result<(), Stop> {
        let state = self.pool.state();
        let usual = match state.slowest {
            Some(slowest) if state.hangs >= HANGS_BEFORE_SHORT_TIMEOUT => {
                (slowest * 4).max(MIN_TIMEOUT).min(self.pool.timeout)
            }
            _ => self.pool.timeout,
        };
        drop(state);
        (self.asked, self.answer_timeout, self.in_step) = (Instant::now(), usual.saturating_mul(effort), false);
        self.requests += 1;
        self.pipe(|child, left| child.send(request, left))
    }

    /// The next line that is not blank, within the time that is left for the last request.
    pub fn receive(&mut self) -> Result<String, Stop> {
        loop {
            let line = self.pipe(Child::receive)?;
            if !line.trim().is_empty() {
                return Ok(line);
            }
        }
    }

    /// The next line, if one comes within `time`. Silence is no fault here.
    pub fn listen(&mut self, time: Duration) -> Result<Option<String>, Stop> {
        self.asked = Instant::now();
        self.pipe(|child, _| match child.receive(time) {
            Err(PipeError::Silent(_)) => Ok(None),
            line => line.map(Some),
        })
    }

    /// The exit status of the process, if it ends within the time for an answer. It is not used again.
    pub fn await_exit(&mut self) -> Option<ExitStatus> {
        self.child.take()?.wait(self.pool.timeout)
    }

    /// Keeps the process from serving another scenario.
    pub fn retire(&mut self) {
        self.in_step = false;
    }

    /// The longest wait for an ordinary answer.
    pub fn timeout(&self) -> Duration {
        self.pool.timeout
    }

    /// The answer is whole and well-formed, so the process can serve another scenario.
    pub fn answered(&mut self) {
        (self.answered, self.in_step) = (true, true);
        let mut state = self.pool.state();
        state.slowest = state.slowest.max(Some(self.asked.elapsed()));
    }

    /// Whether the line just read may be one that the process printed, unasked, after an earlier scenario.
    pub fn may_be_left_over(&self) -> bool {
        self.answered && self.requests == 1
    }

    /// Whether it has printed more than has been received.
    pub fn has_unread_output(&self) -> bool {
        self.child.as_ref().is_some_and(Child::has_unread_output)
    }

    /// The process has misbehaved: `what` reads after its name. It is ended, and the end of its stderr kept.
    pub fn fault(&mut self, kind: &str, what: &str) -> Stop {
        self.breakdown(kind, what).into()
    }

    fn breakdown(&mut self, kind: &str, what: &str) -> Divergence {
        let stderr = self.child.take().map(|mut child| {
            child.stop(Duration::ZERO);
            stderr_excerpt(&child.last_output(SEARCHED_LINES))
        });
        Divergence::new(self.clause, Field::Process, format!("{} {what}", self.pool.noun))
            .kind(kind)
            .values("an answer", what)
            .level(Level::Must)
            .proof(stderr.unwrap_or_default())
    }

    fn pipe<T>(&mut self, work: impl FnOnce(&mut Child, Duration) -> Result<T, PipeError>) -> Result<T, Stop> {
        let Some(child) = &mut self.child else { return Err(self.fault("crash", "has ended")) };
        let left = self.answer_timeout.checked_sub(self.asked.elapsed()).ok_or(PipeError::Silent(self.answer_timeout));
        let error = match left.and_then(|left| work(child, left)) {
            Ok(value) => return Ok(value),
            Err(PipeError::Silent(_)) => {
                self.pool.state().hangs += 1;
                let waited = Duration::from_millis(self.answer_timeout.as_millis() as u64);
                return Err(self.breakdown("hang", &PipeError::Silent(waited).to_string()).timed_out().into());
            }
            // A missing script or module: the interpreter started, but the program never did.
            Err(error @ PipeError::Ended(_)) if child.ignored_input() && self.pool.state().slowest.is_none() => {
                let stderr: String =
                    child.last_output(STDERR_LINES).iter().map(|line| format!("\n  | {line}")).collect();
                return Err(Stop::unreachable(format!("{} {error} before it read a request{stderr}", self.pool.noun)));
            }
            Err(error) => error,
        };
        let mut fault =
            self.breakdown(if matches!(error, PipeError::Flood) { "flood" } else { "crash" }, &error.to_string());
        if let Some(cause) = error_line(&fault.proof).filter(|_| fault.kind == "crash") {
            fault.kind += &format!(": {}", without_values(cause));
        }
        Err(fault.into())
    }
}

/// The end of `stderr`, or the lines from its error on if that comes earlier.
fn stderr_excerpt(stderr: &[String]) -> Vec<String> {
    let lines: Vec<String> = stderr.iter().map(|line| format!("stderr: {line}")).collect();
    let error = error_line(&lines).and_then(|error| stderr.iter().rposition(|line| line == error));
    let first = lines.len().saturating_sub(STDERR_LINES).min(error.unwrap_or(usize::MAX));
    lines.into_iter().skip(first).take(STDERR_LINES).collect()
}

/// The line of `stderr` that names an exception, a panic or a failed assertion.
fn error_line(stderr: &[String]) -> Option<&str> {
    let names_error = |line: &&str| {
        let line = line.to_lowercase();
        ["error", "exception", "panic", "assert", "fault"].iter().any(|word| line.contains(word))
    };
    // Indented lines are the frames and the source lines of a stack trace.
    let lines = stderr.iter().filter_map(|line| line.strip_prefix("stderr: "));
    lines.filter(|line| !line.starts_with(char::is_whitespace)).rfind(names_error)
}

/// The plain words that begin a message, without the moves, squares and paths that vary from crash to crash.
pub fn without_values(message: &str) -> String {
    let is_plain = |word: &&str| {
        word.trim_end_matches([':', ',', '.']).chars().all(|c| c.is_ascii_alphabetic() || "._".contains(c))
    };
    message.split_whitespace().take_while(is_plain).take(8).collect::<Vec<_>>().join(" ")
}

impl Drop for PooledProcess<'_> {
    fn drop(&mut self) {
        let reusable = self.child.take().filter(|child| self.in_step && !child.has_unread_output());
        self.pool.state().idle.extend(reusable.map(|child| (child, self.answered)));
    }
}

#[test]
fn crashes_are_told_apart_by_their_message_without_its_values() {
    let kind = |stderr: &str| {
        let lines: Vec<String> = stderr.lines().map(str::to_owned).collect();
        error_line(&stderr_excerpt(&lines)).map(without_values)
    };
    let python = "Traceback (most recent call last):\n    raise KeyError(square)\nKeyError: no piece on 'e4'";
    assert_eq!(kind(python).unwrap(), "KeyError: no piece on");
    let node = format!("TypeError: bad move 7g7f in x\n{}\nNode.js v20", "    at onError (a.js:1)\n".repeat(10));
    assert_eq!(kind(&node).unwrap(), "TypeError: bad move");
    assert_eq!(kind("thinking about e4"), None);
}
