//! The command line: one file a command.

mod adapter;
mod again;
mod applicable;
mod board;
mod certify;
mod clauses;
mod client_flags;
mod config;
mod console;
mod defaults;
mod diff;
mod execution;
mod flags;
mod fuzz;
mod hardware_flags;
mod import;
mod init;
mod manual;
mod merge;
mod outputs;
mod perft;
#[cfg(feature = "hardware")]
mod rig;
mod run;
mod serve;
mod shrink;
mod snapshots;
mod transcripts;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::error::Error;

/// Replays one game script through every layer of a board-game stack, and names the first step,
/// and the clause of the spec, where a layer departs from the reference rules.
#[derive(Debug, Parser)]
#[command(
    name = "touchmove",
    version,
    max_term_width = 110,
    after_help = "\
Exit status: 0 all held; 1 a divergence; 2 bad usage or input, or nothing was compared; 3 a target could not \
be started or reached.

Example:
  touchmove init && touchmove run scenarios"
)]
#[expect(clippy::large_enum_variant, reason = "there is one in a process")]
enum Command {
    Run(run::Args),
    Certify(certify::Args),
    Serve(serve::Args),
    Import(import::Args),
    Perft(perft::Args),
    Adapter(adapter::Args),
    Fuzz(fuzz::Args),
    Shrink(shrink::Args),
    Diff(diff::Args),
    Merge(merge::Args),
    Snapshots(snapshots::Args),
    Clauses(clauses::Args),
    Init(init::Args),
    Board(board::Args),
    #[cfg(feature = "hardware")]
    Rig(rig::Args),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// The `touchmove` program: reads the process's arguments, does the job and gives the exit status.
pub fn main() -> ExitCode {
    crate::http::raise_open_file_limit();
    let ended = execute().and_then(|status| Ok(console::ensure_written().map(|()| status)?));
    ended.unwrap_or_else(|error| {
        console::error(&error);
        error.exit_status().into()
    })
}

fn execute() -> Result<ExitCode, Error> {
    let matches = defaults::matches(&Command::command(), std::env::args_os().collect())?;
    match Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()) {
        Command::Run(args) => args.execute(),
        Command::Certify(args) => args.execute(),
        Command::Serve(args) => args.execute(),
        Command::Import(args) => args.execute(),
        Command::Perft(args) => args.execute(),
        Command::Adapter(args) => args.execute(),
        Command::Clauses(args) => args.execute(),
        Command::Fuzz(args) => args.execute(),
        Command::Shrink(args) => args.execute(),
        Command::Diff(args) => args.execute(),
        Command::Merge(args) => args.execute(),
        Command::Snapshots(args) => args.execute(),
        Command::Init(args) => args.execute(),
        Command::Completions(args) => args.execute(Command::command()),
        Command::Man(args) => args.execute(Command::command()),
        Command::Board(args) => args.execute(),
        #[cfg(feature = "hardware")]
        Command::Rig(args) => args.execute(),
    }
}
