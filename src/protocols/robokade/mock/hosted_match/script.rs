//! How a test of an agent watches its seat, and plays its opponent.

use std::time::Duration;

use super::HostedMatch;
use crate::protocols::robokade::mock::{Ending, Refused};

pub struct Standing {
    pub moves: usize,
    pub is_accepted: bool,
    /// Whether the agent's side is to move. `None` once the match is over.
    pub has_turn: Option<bool>,
    pub ending: Option<Ending>,
}

impl HostedMatch {
    /// `None` until an agent has joined.
    pub fn standing(&self, seat: usize) -> Option<Standing> {
        let seat = Some(&self.seats[seat]).filter(|seat| seat.agent.is_some())?;
        let has_turn = self.state.mover().map(|mover| mover == seat.player);
        Some(Standing { moves: seat.moves, is_accepted: seat.accepted_at.is_some(), has_turn, ending: seat.ending })
    }

    /// Plays `text`, in any notation, for the opponent of `seat`. Without it, the opponent chooses.
    pub fn move_against(&mut self, seat: usize, text: Option<&str>, now: Duration) -> Result<(), Refused> {
        let opponent = 1 - self.seats[seat].player;
        match text.map(|text| self.state.rules().read_move(text).map_or(text.to_owned(), |mv| mv.to_string())) {
            Some(mv) => self.play(opponent, Ok(&mv), now)?,
            None if self.state.mover() == Some(opponent) => self.move_for(opponent, now),
            None => {}
        }
        Ok(())
    }

    pub fn resign_against(&mut self, seat: usize, now: Duration) {
        if !self.is_over() {
            self.give_up(1 - self.seats[seat].player, now);
        }
    }
}
