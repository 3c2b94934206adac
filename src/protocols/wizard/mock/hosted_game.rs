//! One game: its referee, players, history and chat.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Serialize;

use super::{Action, ApiError, GuestId, house};
use crate::rules::{Move, Referee, Side};

const CHAT_LENGTH: usize = 200;
const CHAT_KEPT: usize = 32;
const CHAT_INTERVAL: Duration = Duration::from_millis(750);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Guest(GuestId),
    Citadel,
    /// Looks like any guest, and turns up for one who would otherwise wait alone.
    StandIn,
}

impl Player {
    pub fn name(self) -> String {
        match self {
            Self::Guest(guest) => guest.name(),
            Self::Citadel => "Citadel".into(),
            Self::StandIn => "Guest 0".into(),
        }
    }
}

#[derive(Debug, Serialize)]
pub struct ChatEntry {
    side: usize,
    player: String,
    text: String,
}

#[derive(Debug)]
pub struct HostedGame {
    pub players: [Player; 2],
    pub minutes: u8,
    pub referee: Referee,
    pub ply: usize,
    pub history: String,
    pub chat: VecDeque<ChatEntry>,
    /// Kept from move to move, since polling asks for them far more often than they change.
    pub fen: String,
    pub legal: Vec<Move>,
    /// The clocks have been run up to this time.
    settled: Duration,
    turn_began: Duration,
    thinking: Option<Duration>,
    last_chat: [Option<Duration>; 2],
}

impl HostedGame {
    pub fn new(players: [Player; 2], minutes: u8, referee: Referee, thinking: Option<Duration>, now: Duration) -> Self {
        let (history, chat, fen, legal, last_chat) = Default::default();
        let mut hosted = Self {
            players,
            minutes,
            referee,
            ply: 0,
            history,
            chat,
            fen,
            legal,
            settled: now,
            turn_began: now,
            thinking,
            last_chat,
        };
        hosted.begin_turn();
        hosted
    }

    pub fn turn(&self) -> Side {
        self.referee.rules().turn()
    }

    pub fn in_play(&self) -> bool {
        self.referee.outcome().is_none()
    }

    pub fn against_citadel(&self) -> bool {
        self.players.contains(&Player::Citadel)
    }

    pub fn house_to_move(&self) -> bool {
        self.in_play() && !matches!(self.players[self.turn().index()], Player::Guest(_))
    }

    /// When a flag falls or the house moves, if nobody acts before.
    pub fn deadline(&self) -> Option<Duration> {
        let flag = self.settled.saturating_add(self.referee.time_to_flag()?);
        let thinking = self.thinking.filter(|_| self.house_to_move());
        Some(thinking.map_or(flag, |thinking| flag.min(self.turn_began.saturating_add(thinking))))
    }

    pub fn run_clock(&mut self, now: Duration) {
        self.referee.wait(now.saturating_sub(self.settled));
        self.settled = self.settled.max(now);
    }

    pub fn reach_deadline(&mut self, now: Duration, rng: &mut fastrand::Rng) {
        self.run_clock(now);
        if let Some(mv) = self.house_to_move().then(|| house::choose(self.referee.rules(), rng)).flatten() {
            let _ = self.play(mv);
        }
    }

    /// Says whether the action changed anything.
    pub fn act(&mut self, side: Side, action: Action, now: Duration) -> Result<bool, ApiError> {
        self.run_clock(now);
        let over = |_| ApiError::GameFinished;
        match action {
            Action::Chat(text) => self.say(side, text, now)?,
            _ if !self.in_play() => return Err(ApiError::GameFinished),
            Action::Move { ply, .. } if usize::try_from(ply) != Ok(self.ply) => {
                return Err(ApiError::StalePosition);
            }
            Action::Move { .. } | Action::Claim { .. } if side != self.turn() => return Err(ApiError::NotYourTurn),
            Action::Move { uci, .. } => self.play(self.listed(&uci)?)?,
            Action::Claim { intended } => {
                let intended = intended.map(|uci| self.listed(&uci)).transpose()?;
                self.referee.claim_draw(intended).map_err(|_| ApiError::DrawNotClaimable)?;
            }
            Action::Resign => self.referee.resign(side).map_err(over)?,
            Action::Offer if self.referee.offer().is_some() => return Ok(false),
            Action::Offer => {
                self.referee.offer_draw(side).map_err(over)?;
                if self.against_citadel() {
                    self.referee.answer_draw(!side, true).map_err(over)?;
                }
            }
            Action::Accept | Action::Decline => {
                self.referee.answer_draw(side, action == Action::Accept).map_err(|_| ApiError::NoDrawOffer)?;
            }
        }
        Ok(true)
    }

    pub fn play(&mut self, mv: Move) -> Result<(), ApiError> {
        let written = self.referee.rules().notation(mv);
        self.referee.play(mv).map_err(|_| ApiError::IllegalMove)?;
        self.ply += 1;
        if !self.history.is_empty() {
            self.history.push(' ');
        }
        self.history.push_str(&written);
        self.begin_turn();
        Ok(())
    }

    fn begin_turn(&mut self) {
        self.turn_began = self.settled;
        self.fen = self.referee.rules().fen();
        self.legal = self.referee.rules().legal();
        self.legal.sort_unstable();
    }

    fn listed(&self, uci: &str) -> Result<Move, ApiError> {
        Move::new(uci).filter(|mv| self.legal.contains(mv)).ok_or(ApiError::IllegalMove)
    }

    fn say(&mut self, side: Side, text: String, now: Duration) -> Result<(), ApiError> {
        if self.against_citadel() {
            return Err(ApiError::BotChatUnavailable);
        }
        if text.trim().is_empty() || text.chars().count() > CHAT_LENGTH || text.contains(char::is_control) {
            return Err(ApiError::InvalidMessage);
        }
        let last = &mut self.last_chat[side.index()];
        if last.is_some_and(|last| now.saturating_sub(last) < CHAT_INTERVAL) {
            return Err(ApiError::RateLimited);
        }
        *last = Some(now);
        if self.chat.len() == CHAT_KEPT {
            self.chat.pop_front();
        }
        self.chat.push_back(ChatEntry { side: side.index(), player: self.players[side.index()].name(), text });
        Ok(())
    }
}
