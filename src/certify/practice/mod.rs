//! UNFINISHED.

use crate::error::Error;
use crate::run::{Job, Options};
use crate::target::TargetName;

/// The cases of the certificate. `super::suite` gives a suite's, and `super::unsuited` refuses a target.
pub fn plan(_name: &TargetName, _options: &Options) -> Result<Vec<Job>, Error> {
    Err(Error::Unreachable("not built yet".into()))
}
