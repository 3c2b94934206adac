//! UNFINISHED: shogi.

use super::{Rules, Setup, SetupError};

pub fn open(_setup: &Setup) -> Result<Box<dyn Rules>, SetupError> {
    Err(SetupError("shogi is not built yet".into()))
}
