//! UNFINISHED: `board` and `sketch=DIR`.

use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
use crate::process::CommandLine;
use crate::run::{Job, Options, Target};

pub fn simulated(_options: &Options) -> Result<Arc<dyn Target>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}

pub fn sketch(_folder: &Path, _options: &Options) -> Result<Arc<dyn Target>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}
