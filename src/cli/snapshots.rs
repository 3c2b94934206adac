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
    action: Action,
    #[arg(default_value = "snapshots")]
    folder: PathBuf,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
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
            let accept = match self.action {
                Action::Accept => Some(true),
                Action::Reject => Some(false),
                Action::Review => ask(&pending)?,
            };
            *accept.map_or(&mut left, |accept| if accept { &mut accepted } else { &mut rejected }) += 1;
            accept.map(|accept| pending.settle(accept)).transpose()?;
        }
        console::out(format!("{accepted} accepted, {rejected} rejected, {left} left for review\n"));
        Ok(u8::from(left > 0).into())
    }
}

/// With no answer, as in CI, the change is only shown.
fn ask(pending: &Pending) -> Result<Option<bool>, Error> {
    console::out(format!("{}\n", printable(&pending.snapshot().to_string_lossy())));
    for line in pending.diff()?.lines() {
        let style = [('-', BAD), ('+', GOOD)]
            .into_iter()
            .find(|sign| line.starts_with(sign.0))
            .map_or(Style::new(), |sign| sign.1);
        console::out(format!("{style}{}{style:#}\n", printable(line)));
    }
    console::out("accept, reject or skip? [a/r/s] ");
    let answer = std::io::stdin().lock().lines().next().and_then(Result::ok).unwrap_or_default();
    console::out("\n");
    Ok(match answer.trim().to_lowercase().as_str() {
        "a" | "accept" => Some(true),
        "r" | "reject" => Some(false),
        _ => None,
    })
}
