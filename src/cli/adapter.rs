use std::io::{BufRead, Read, Write};
use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::input::InputError;
use crate::rules::DiceRevision;
use crate::target::adapter::ReferenceAdapter;

const MAX_REQUEST: u64 = 1 << 20;

/// Answer the adapter protocol with the reference rules: one JSON object a line, in and out
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  echo '{\"op\":\"start\",\"game\":\"shogi\"}' | touchmove adapter")]
pub struct Args {
    /// The Dice Chess rules to play by
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    revision: DiceRevision,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let mut adapter = ReferenceAdapter::new(self.revision);
        let (mut stdin, mut stdout) = (std::io::stdin().lock(), std::io::stdout().lock());
        let mut line = Vec::new();
        for number in 1.. {
            line.clear();
            match stdin.by_ref().take(MAX_REQUEST + 1).read_until(b'\n', &mut line) {
                Ok(0) | Err(_) => break,
                Ok(length) if length as u64 > MAX_REQUEST => {
                    return Err(InputError::new("a request is past the limit of 1 MiB")
                        .in_file("stdin")
                        .at_line(number)
                        .into());
                }
                Ok(_) => {}
            }
            let request = String::from_utf8_lossy(&line);
            let request = request.trim_start_matches('\u{feff}').trim();
            if !request.is_empty()
                && let Err(error) = stdout.write_all(format!("{}\n", adapter.answer(request)).as_bytes())
            {
                console::note_loss(console::STDOUT.as_ref(), error);
                break;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
