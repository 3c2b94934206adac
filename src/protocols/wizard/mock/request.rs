//! What a guest can ask for, and why it may be refused.

use std::time::Duration;

use axum::http::StatusCode;

use crate::rules::{Side, TimeControl};

/// The time controls, in minutes a player.
pub const MINUTES: [u8; 4] = [3, 5, 10, 15];

pub fn control(minutes: u8) -> TimeControl {
    TimeControl::sudden_death(Duration::from_secs(60) * minutes.into())
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Request {
    Search { minutes: u8 },
    Cancel,
    Bot { minutes: u8, side: Side },
    Game { game: i64, action: Action },
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Action {
    Move { ply: i64, uci: String },
    Resign,
    Offer,
    Accept,
    Decline,
    Claim { intended: Option<String> },
    Chat(String),
}

impl Request {
    /// The route that it is posted to, and its form fields.
    pub fn encode(&self) -> (&'static str, Vec<(&'static str, String)>) {
        match self {
            Self::Search { minutes } => ("/search", vec![("minutes", minutes.to_string())]),
            Self::Cancel => ("/cancel", Vec::new()),
            Self::Bot { minutes, side } => {
                ("/bot", vec![("minutes", minutes.to_string()), ("color", side.to_string())])
            }
            Self::Game { game, action } => {
                let (route, mut fields) = action.encode();
                fields.insert(0, ("game", game.to_string()));
                (route, fields)
            }
        }
    }
}

impl Action {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Move { .. } => "move",
            Self::Resign => "resignation",
            Self::Offer => "draw offer",
            Self::Accept => "acceptance of a draw",
            Self::Decline => "refusal of a draw",
            Self::Claim { .. } => "draw claim",
            Self::Chat(_) => "chat message",
        }
    }

    fn encode(&self) -> (&'static str, Vec<(&'static str, String)>) {
        let draw = |action: &str| ("/draw", vec![("action", action.into())]);
        match self {
            Self::Move { ply, uci } => ("/move", vec![("ply", ply.to_string()), ("move", uci.clone())]),
            Self::Resign => ("/resign", Vec::new()),
            Self::Offer => draw("offer"),
            Self::Accept => draw("accept"),
            Self::Decline => draw("decline"),
            Self::Claim { intended: None } => draw("claim"),
            Self::Claim { intended: Some(uci) } => ("/draw", vec![("action", "claim".into()), ("move", uci.clone())]),
            Self::Chat(message) => ("/chat", vec![("message", message.clone())]),
        }
    }
}

/// Each displays as its code on the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum ApiError {
    #[error("bad_request")]
    BadRequest,
    #[error("invalid_minutes")]
    InvalidMinutes,
    #[error("invalid_color")]
    InvalidColor,
    #[error("invalid_action")]
    InvalidAction,
    #[error("invalid_message")]
    InvalidMessage,
    #[error("invalid_session")]
    InvalidSession,
    #[error("not_found")]
    NotFound,
    #[error("method_not_allowed")]
    MethodNotAllowed,
    #[error("stale_position")]
    StalePosition,
    #[error("not_your_turn")]
    NotYourTurn,
    #[error("illegal_move")]
    IllegalMove,
    #[error("game_finished")]
    GameFinished,
    #[error("already_playing")]
    AlreadyPlaying,
    #[error("no_draw_offer")]
    NoDrawOffer,
    #[error("draw_not_claimable")]
    DrawNotClaimable,
    #[error("bot_chat_unavailable")]
    BotChatUnavailable,
    #[error("rate_limited")]
    RateLimited,
    #[error("bots_busy")]
    BotsBusy,
    #[error("bots_unavailable")]
    BotsUnavailable,
}

impl ApiError {
    pub fn status(self) -> StatusCode {
        use ApiError::*;
        match self {
            BadRequest | InvalidMinutes | InvalidColor | InvalidAction | InvalidMessage => StatusCode::BAD_REQUEST,
            InvalidSession => StatusCode::UNAUTHORIZED,
            NotFound => StatusCode::NOT_FOUND,
            MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            StalePosition | NotYourTurn | IllegalMove | GameFinished | AlreadyPlaying | NoDrawOffer
            | DrawNotClaimable | BotChatUnavailable => StatusCode::CONFLICT,
            RateLimited => StatusCode::TOO_MANY_REQUESTS,
            BotsBusy | BotsUnavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}
