//! UNFINISHED: `emu` and `rig=FILE`.

use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
use crate::process::CommandLine;
use crate::run::{Job, Options, Target};

pub fn emulator(_image: Option<&Path>, _options: &Options) -> Result<Arc<dyn Target>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}

pub fn rig(_file: &Path, _options: &Options) -> Result<Arc<dyn Target>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}
