//! The flags that describe the board of a sketch or of the emulated chip.

use std::path::Path;
use std::time::Duration;

use super::flags::duration;
use crate::board::sketch::Hardware;
use crate::board::wiring::{self, Wiring};
use crate::rules::Clocks;
use crate::run::Options;
use crate::scenario::Document;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The board")]
pub struct HardwareFlags {
    /// The pins, LED order and colour format of another board, for `sketch=`, `emu` and a rig's tester
    #[arg(long, value_name = "FILE", value_parser = wiring_file)]
    wiring: Option<(String, Wiring)>,
    /// Build a sketch with a 32-bit `long` and 32-bit pointers, as on the chip
    #[arg(long = "32-bit")]
    is_32_bit: bool,
    /// Make a sketch's millis() wrap this long after each power-on; implies --32-bit
    #[arg(long, value_name = "TIME", value_parser = duration)]
    millis_wrap: Option<Duration>,
}

fn wiring_file(path: &str) -> Result<(String, Wiring), String> {
    let wiring = Document::open(Path::new(path)).and_then(|document| wiring::read(&document));
    Ok((path.into(), wiring.map_err(|error| error.to_string())?))
}

impl HardwareFlags {
    /// The default options, on this board.
    pub fn options(&self) -> Options {
        let Self { ref wiring, is_32_bit, millis_wrap } = *self;
        let mut again_flags = Vec::from_iter(is_32_bit.then(|| vec!["--32-bit".into()]));
        again_flags.extend(wiring.iter().map(|(path, _)| vec!["--wiring".into(), path.clone()]));
        again_flags.extend(millis_wrap.map(|time| vec!["--millis-wrap".into(), Clocks::text(time)]));
        let wiring = wiring.as_ref().map(|file| file.1).unwrap_or_default();
        let hardware = Hardware { wiring, is_32_bit: is_32_bit || millis_wrap.is_some(), millis_wrap };
        Options { hardware, again_flags, ..Options::default() }
    }
}
