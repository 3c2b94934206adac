//! The kinds of implementation that a clause can bind.

use serde::{Deserialize, Serialize};

use super::Field;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// Our own rules and practice session.
    Reference,
    /// Code behind the adapter protocol.
    Library,
    /// A UCI or USI engine.
    Engine,
    Server,
    /// A bot or an agent.
    Client,
    Board,
}

/// Everything that decides which moves are legal.
pub const RULES: &[Role] = &[Role::Reference, Role::Library, Role::Engine, Role::Server, Role::Board];
/// Those that also keep clocks, and take resignations and draw offers.
pub const REFEREES: &[Role] = &[Role::Reference, Role::Server];
/// Programs that we start and talk to over pipes.
pub const PROGRAMS: &[Role] = &[Role::Library, Role::Engine];
pub const ENGINES: &[Role] = &[Role::Engine];
pub const LIBRARIES: &[Role] = &[Role::Library];
pub const SERVERS: &[Role] = &[Role::Server];
pub const CLIENTS: &[Role] = &[Role::Client];
pub const BOARDS: &[Role] = &[Role::Board];
/// Those that can hold a practice session.
pub const APPS: &[Role] = &[Role::Reference, Role::Library];

impl Role {
    /// All but our own reference.
    pub const OUTSIDE: [Self; 5] = [Self::Library, Self::Engine, Self::Server, Self::Client, Self::Board];

    /// Whether the way we talk to such a target has any means to show `field`.
    pub(super) fn can_show(self, field: Field) -> bool {
        match self {
            Self::Reference | Self::Server | Self::Client => true,
            Self::Library => !matches!(field, Field::Clocks | Field::History),
            Self::Engine => matches!(field, Field::Legal | Field::Perft | Field::Process),
            Self::Board => matches!(field, Field::Move | Field::Check | Field::Outcome | Field::Leds | Field::Serial),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Reference => "reference",
            Self::Library => "adapter",
            Self::Engine => "engine",
            Self::Server => "server",
            Self::Client => "client",
            Self::Board => "board",
        }
    }
}
