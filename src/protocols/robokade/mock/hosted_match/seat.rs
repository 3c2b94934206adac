//! An agent's place in a match, and what has yet to be told to it.

use std::time::Duration;

use crate::protocols::robokade::mock::plan::Role;
use crate::protocols::robokade::mock::{Ending, Refused, match_state};

pub const SESSION_LIMIT: Duration = Duration::from_secs(60 * 60);
pub const CALL_LIMIT: u32 = 5000;

#[derive(Debug)]
pub struct Seat {
    pub code: String,
    /// The player that the agent moves for, or coaches.
    pub player: usize,
    pub role: Role,
    pub agent: Option<Agent>,
    pub ending: Option<Ending>,
    /// When the person presses Accept, or turns up for a Quick match.
    pub accepted_at: Option<Duration>,
    pub accepted: bool,
    /// Something has happened that the agent has not seen.
    pub news: bool,
    /// The agent has moved, and has seen no update since.
    pub moved: bool,
    pub told_of_end: bool,
    pub messages: Vec<String>,
    /// How many turns of the match the agent has been told of.
    pub turns_told: usize,
    pub observed_at: Option<Duration>,
    pub waited_at: Duration,
    pub missed_moves: u32,
    /// How many moves the agent has made, in all its matches.
    pub moves: usize,
    pub calls: u32,
}

#[derive(Debug, Clone)]
pub struct Agent {
    pub name: String,
    /// The name that its MCP client gave.
    pub app: Option<String>,
    pub tag: String,
}

impl Seat {
    pub fn new(code: String, player: usize, role: Role) -> Self {
        Self {
            code,
            player,
            role,
            agent: None,
            ending: None,
            accepted_at: None,
            accepted: false,
            news: false,
            moved: false,
            told_of_end: false,
            messages: Vec::new(),
            turns_told: 0,
            observed_at: None,
            waited_at: Duration::ZERO,
            missed_moves: 0,
            moves: 0,
            calls: 0,
        }
    }

    pub fn id(&self) -> String {
        if self.role == Role::Coach { format!("c{}", self.player) } else { match_state::seat_id(self.player) }
    }

    pub fn is_active(&self) -> bool {
        self.accepted && self.ending.is_none()
    }

    pub fn ensure_active(&self) -> Result<(), Refused> {
        match self.ending {
            Some(ending) => Err(Refused::Ended(ending)),
            None if self.accepted => Ok(()),
            None => Err(Refused::NotAccepted),
        }
    }

    pub fn end(&mut self, ending: Ending) {
        self.ending.get_or_insert(ending);
    }

    pub fn hear(&mut self, message: &str) {
        const UNREAD_LIMIT: usize = 100;
        if self.messages.len() == UNREAD_LIMIT {
            self.messages.remove(0);
        }
        self.messages.push(message.to_owned());
        self.news = true;
    }
}
