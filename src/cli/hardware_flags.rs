//! The flags that describe the board of a sketch or of the emulated chip.

use std::path::PathBuf;
use std::time::Duration;

use super::flags::duration;
use crate::board::sketch::Hardware;
use crate::board::wiring;
use crate::input::InputError;
use crate::rules::Clocks;
use crate::run::Options;
use crate::scenario::Document;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The board")]
pub struct HardwareFlags {
    /// The pins, LED order and colour format of another board, for `sketch=`, `emu` and a rig's tester
    #[arg(long, value_name = "FILE")]
    wiring: Option<PathBuf>,
    /// Build a sketch with a 32-bit `long` and 32-bit pointers, as on the chip
    #[arg(long = "32-bit")]
    is_32_bit: bool,
    /// Make a sketch's millis() wrap this long after each power-on; implies --32-bit
    #[arg(long, value_name = "TIME", value_parser = duration)]
    millis_wrap: Option<Duration>,
}

impl HardwareFlags {
    /// The default options, on this board.
    pub fn options(&self) -> Result<Options, InputError> {
        let Self { wiring: ref wiring_file, is_32_bit, millis_wrap } = *self;
        let mut again_flags = Vec::from_iter(is_32_bit.then(|| vec!["--32-bit".into()]));
        again_flags.extend(wiring_file.iter().map(|path| vec!["--wiring".into(), path.display().to_string()]));
        again_flags.extend(millis_wrap.map(|time| vec!["--millis-wrap".into(), Clocks::text(time)]));
        let wiring =
            wiring_file.as_ref().map(|path| wiring::read(&Document::open(path)?)).transpose()?.unwrap_or_default();
        let hardware = Hardware { wiring, is_32_bit: is_32_bit || millis_wrap.is_some(), millis_wrap };
        Ok(Options { hardware, again_flags, wiring_file: wiring_file.clone(), ..Options::default() })
    }
}
