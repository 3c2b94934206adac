use crate::input::{InputError, Secrets, printable};
use crate::process::StartError;

/// Why a run, or part of it, could not be carried out. A divergence is a result, not an error.
#[derive(Debug, Clone, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Bad usage or input: exit status 2.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A target could not be started or reached: exit status 3.
    #[error("{}", printable(.0))]
    Unreachable(String),
}

impl Error {
    pub(crate) fn redacted(mut self, secrets: &Secrets) -> Self {
        match &mut self {
            Self::Input(error) => error.redact(secrets),
            Self::Unreachable(cause) => secrets.redact(cause),
        }
        self
    }

    pub(crate) fn exit_status(&self) -> u8 {
        match self {
            Self::Input(_) => 2,
            Self::Unreachable(_) => 3,
        }
    }
}

impl From<StartError> for Error {
    fn from(error: StartError) -> Self {
        Self::Unreachable(error.to_string())
    }
}
