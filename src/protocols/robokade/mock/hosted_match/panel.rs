//! The buttons of the agent panel.

use std::time::Duration;

use serde::Deserialize;

use super::{HostedMatch, Seat};
use crate::protocols::robokade::mock::{Ending, Refused};

/// What the person does for one seat: the body of `POST /_control/seats/CODE`.
#[derive(Debug, Deserialize)]
#[serde(tag = "press", rename_all = "snake_case")]
pub enum Press {
    /// With a tag, only the agent that has that tag is accepted.
    Accept {
        tag: Option<String>,
    },
    /// Turns the agent away, and gives the seat a new code.
    NotMine,
    Say {
        text: String,
    },
    /// Another match on the same page, with the same agents.
    NewMatch,
    /// The bot or the person gives up at their next turn.
    Resign,
    /// Ends every seat.
    Close {
        reason: Option<Ending>,
    },
}

impl HostedMatch {
    pub fn press(
        &mut self,
        seat: usize,
        press: Press,
        new_code: impl FnOnce() -> String,
        now: Duration,
    ) -> Result<(), Refused> {
        let place = &mut self.seats[seat];
        if let Some(ending) = place.ending {
            return Err(Refused::Ended(ending));
        }
        let (player, role) = (place.player, place.role);
        match press {
            Press::Accept { tag } => {
                let agent = place.agent.as_ref().ok_or(Refused::NoSeat("no agent has joined with this code"))?;
                if tag.is_some_and(|tag| tag != agent.tag) {
                    return Err(Refused::bad("the agent that joined has another tag"));
                }
                place.accepted_at.get_or_insert(now);
            }
            Press::NotMine => {
                place.end(Ending::NotMine);
                self.seats.push(Seat::new(new_code(), player, role));
            }
            Press::Say { text } => self.say_as_host(seat, &text)?,
            Press::NewMatch => self.start_next_match(now),
            Press::Resign => self.resign_after = Some(0),
            Press::Close { reason } => self.end_seats(reason.unwrap_or(Ending::GameGone)),
        }
        Ok(())
    }

    pub(super) fn say_as_host(&mut self, seat: usize, text: &str) -> Result<(), Refused> {
        if !self.chat_is_open(&self.seats[seat]) {
            return Err(Refused::ChatClosed);
        }
        self.write_chat("host".into(), text)?;
        self.seats[seat].hear(text);
        Ok(())
    }
}
