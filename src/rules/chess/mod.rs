//! UNFINISHED: chess.

use super::{Rules, Setup, SetupError};

pub fn open(_setup: &Setup) -> Result<Box<dyn Rules>, SetupError> {
    Err(SetupError("chess is not built yet".into()))
}
