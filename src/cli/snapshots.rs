use std::io::BufRead;
use std::path::PathBuf;
use std::process::ExitCode;

use anstyle::Style;

use super::console;
use crate::error::Error;
use crate::input::printable;
use crate::report::snapshot::Pending;
use crate::report::terminal::{BAD, GOOD};

/// Review, accept or reject the snapshots that `run --snapshots` found changed
#[derive(Debug, clap::Args)]
#[command(after_help = "Exit status 1 means that changes still await review.\n\n\
                        Example:\n  touchmove run scenarios --snapshots snapshots || touchmove snapshots review snapshots")]
pub struct Args {
    /// What to do with the changes
    action: Action,
    /// The folder that was given to `run --snapshots`
    #[arg(default_value = "snapshots")]
    folder: PathBuf,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Action {
    /// Show each change, and ask
    Review,
    /// Accept every change
    Accept,
    /// Reject every change
    Reject,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let (mut accepted, mut rejected, mut left) = (0, 0, 0);
        for pending in Pending::under(&self.folder)? {
            let action = if self.action == Action::Review { ask(&pending)? } else { self.action };
            match action {
                Action::Accept => accepted += 1,
                Action::Reject => rejected += 1,
                Action::Review => left += 1,
            }
            if action != Action::Review {
                pending.settle(action == Action::Accept)?;
            }
        }
        console::out(format!("{accepted} accepted, {rejected} rejected, {left} left for review\n"));
        Ok(u8::from(left > 0).into())
    }
}

/// With no answer, as in CI, the change is only shown, and stays for review.
fn ask(pending: &Pending) -> Result<Action, Error> {
    console::out(format!("{}\n", printable(&pending.snapshot().to_string_lossy())));
    for line in pending.diff()?.lines() {
        let style = match line.chars().next() {
            Some('-') => BAD,
            Some('+') => GOOD,
            _ => Style::new(),
        };
        console::out(format!("{style}{}{style:#}\n", printable(line)));
    }
    console::out("accept, reject or skip? [a/r/s] ");
    let answer = std::io::stdin().lock().lines().next().and_then(Result::ok).unwrap_or_default();
    console::out("\n");
    Ok(match answer.trim().to_lowercase().as_str() {
        "a" | "accept" => Action::Accept,
        "r" | "reject" => Action::Reject,
        _ => Action::Review,
    })
}
