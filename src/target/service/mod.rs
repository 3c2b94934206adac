//! UNFINISHED: `api` and `server=URL`.

pub mod dice;
pub mod robokade;
pub mod wizard;

use std::path::Path;
use std::sync::Arc;

use crate::error::Error;
use crate::process::CommandLine;
use crate::run::{Job, Options, Target};

pub fn built_in(_options: &Options) -> Result<Arc<dyn Target>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}

pub fn outside(_url: &url::Url, _options: &Options) -> Result<Arc<dyn Target>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}
