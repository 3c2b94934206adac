//! A running program, and the lines that go to and from it.

use std::io::{ErrorKind, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{ChildStdin, ChildStdout, ExitStatus};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{OFlags, fcntl_setfl};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};
use tempfile::TempDir;

use super::groups;
use super::tail::Tail;

/// The longest line that a child may print. The largest Dice Chess trees take about 2 MiB.
const MAX_LINE: usize = 16 << 20;
/// How long a program that has closed its pipes may take to end.
const EXIT_TIMEOUT: Duration = Duration::from_secs(5);
/// The shortest and the longest pause between two looks at whether it has ended.
const POLL_INTERVALS: (Duration, Duration) = (Duration::from_micros(200), Duration::from_millis(20));

/// Why a conversation broke off. Each reads after the program's name: "the adapter …".
#[derive(Debug, thiserror::Error)]
pub enum PipeError {
    #[error("did not answer within {}", humantime::format_duration(*.0))]
    Silent(Duration),
    #[error("printed a line longer than the limit of {} MiB", MAX_LINE >> 20)]
    Flood,
    #[error("{0}")]
    Ended(String),
}

/// A running program. Dropping it kills its whole process group.
#[derive(Debug)]
pub struct Child {
    process: std::process::Child,
    stdin: Option<ChildStdin>,
    stdout: Option<ChildStdout>,
    sent: u64,
    unread: Vec<u8>,
    output: Arc<Tail>,
    status: Option<ExitStatus>,
    /// Its working folder, if that was made for it.
    _folder: Option<TempDir>,
}

impl Child {
    pub(super) fn adopt(
        mut process: std::process::Child,
        output: PipeReader,
        folder: Option<TempDir>,
    ) -> std::io::Result<Self> {
        let output = Tail::follow(output).inspect_err(|_| drop(process.kill()))?;
        groups::enrol(Pid::from_child(&process));
        let (stdin, stdout) = (process.stdin.take(), process.stdout.take());
        let child = Self { process, stdin, stdout, sent: 0, unread: Vec::new(), output, status: None, _folder: folder };
        // A child that never reads must not block us.
        if let Some(stdin) = &child.stdin {
            fcntl_setfl(stdin, OFlags::NONBLOCK)?;
        }
        Ok(child)
    }

    /// Writes `line` and a newline to its stdin.
    pub fn send(&mut self, line: &str, timeout: Duration) -> Result<(), PipeError> {
        let started = Instant::now();
        let bytes = [line.as_bytes(), b"\n"].concat();
        let mut rest = &bytes[..];
        while let (Some(stdin), false) = (&mut self.stdin, rest.is_empty()) {
            match stdin.write(rest) {
                Ok(count) => (rest, self.sent) = (&rest[count..], self.sent + count as u64),
                Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) => {
                    await_ready(stdin, PollFlags::OUT, started, timeout)?;
                }
                Err(_) => break,
            }
        }
        if rest.is_empty() { Ok(()) } else { Err(self.ended()) }
    }

    /// Reads the next line of its stdout, without the line ending.
    pub fn receive(&mut self, timeout: Duration) -> Result<String, PipeError> {
        let started = Instant::now();
        let mut searched = 0;
        let mut chunk = [0; 8 << 10];
        loop {
            if let Some(end) = self.unread[searched..].iter().position(|&byte| byte == b'\n') {
                let line = String::from_utf8_lossy(&self.unread[..searched + end]).trim_end_matches('\r').to_owned();
                self.unread.drain(..=searched + end);
                return Ok(line);
            }
            searched = self.unread.len();
            if searched > MAX_LINE {
                return Err(PipeError::Flood);
            }
            let Some(stdout) = &mut self.stdout else { return Err(self.ended()) };
            await_ready(stdout, PollFlags::IN, started, timeout)?;
            match stdout.read(&mut chunk) {
                Ok(count @ 1..) => self.unread.extend(&chunk[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return Err(self.ended()),
            }
        }
    }

    /// Whether it has read none of what was sent to it.
    pub fn ignored_input(&self) -> bool {
        self.stdin.as_ref().is_some_and(|stdin| rustix::io::ioctl_fionread(stdin) == Ok(self.sent))
    }

    /// Whether it has printed more than has been received.
    pub fn has_unread_output(&self) -> bool {
        !self.unread.trim_ascii().is_empty()
    }

    /// Its exit status, if it has ended or does so within `timeout`.
    pub fn wait(&mut self, timeout: Duration) -> Option<ExitStatus> {
        let started = Instant::now();
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        while self.status.is_none() {
            if !matches!(waitid(WaitId::Pid(self.group()), options), Ok(None)) {
                self.kill();
                break;
            }
            let waited = started.elapsed();
            if waited >= timeout {
                break;
            }
            std::thread::sleep((waited / 8).clamp(POLL_INTERVALS.0, POLL_INTERVALS.1));
        }
        self.status
    }

    /// Asks it to stop with SIGINT, and kills it after `grace`. Says whether it stopped by itself.
    pub fn stop(&mut self, grace: Duration) -> bool {
        if self.status.is_none() {
            groups::signal(self.group(), Signal::INT);
        }
        let stopped = self.wait(grace).is_some();
        self.kill();
        stopped
    }

    /// Closes its stdin, which tells a well-behaved program to finish, and kills it after `grace`.
    pub fn hang_up(&mut self, grace: Duration) {
        self.stdin = None;
        self.wait(grace);
        self.kill();
    }

    /// The first `count` lines that it printed for people.
    pub fn first_output(&self, count: usize) -> Vec<String> {
        self.output.first().lines().take(count).map(str::to_owned).collect()
    }

    /// The last `count` lines that it printed for people.
    pub fn last_output(&self, count: usize) -> Vec<String> {
        let output = self.output.last();
        let lines: Vec<&str> = output.trim_end().lines().collect();
        lines[lines.len().saturating_sub(count)..].iter().map(|&line| line.to_owned()).collect()
    }

    fn group(&self) -> Pid {
        Pid::from_child(&self.process)
    }

    fn kill(&mut self) {
        if self.status.is_none() {
            groups::end(self.group());
            // The child itself too, in case it has left its group.
            let _ = self.process.kill();
            self.status = Some(self.process.wait().unwrap_or_default());
        }
    }

    fn ended(&mut self) -> PipeError {
        let status = self.wait(EXIT_TIMEOUT);
        PipeError::Ended(match (status.and_then(|s| s.code()), status.and_then(|s| s.signal())) {
            (Some(code), _) => format!("exited with status {code}"),
            (_, Some(signal)) => format!("was killed by signal {signal}"),
            _ => "closed its input or output".into(),
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        self.kill();
    }
}

/// The last look comes after the deadline, so a program is not blamed when we were the ones held up.
fn await_ready(pipe: &impl AsFd, flags: PollFlags, started: Instant, timeout: Duration) -> Result<(), PipeError> {
    loop {
        let left = timeout.saturating_sub(started.elapsed());
        match poll(&mut [PollFd::new(pipe, flags)], Timespec::try_from(left).ok().as_ref()) {
            Ok(1..) => return Ok(()),
            _ if left.is_zero() => return Err(PipeError::Silent(timeout)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::CommandLine;

    #[test]
    fn an_answer_that_is_waiting_counts_however_late_we_look() {
        let mut child = CommandLine::new("echo").args(["ready"]).converse().unwrap();
        child.wait(Duration::MAX);
        assert_eq!(child.receive(Duration::ZERO).unwrap(), "ready");
    }
}
