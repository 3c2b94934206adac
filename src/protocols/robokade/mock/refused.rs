//! How a tool or a route says no.

use serde_json::{Value, json};

/// An error code with its message. The first eight codes are the spec's; the rest are ours.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refused {
    #[error("{0}; call join_match again with the name of the AI product that you are")]
    BadName(&'static str),
    #[error("another agent used this code; your player presses \"Not mine\" and gives you a new one")]
    CodeUsed,
    #[error("chat is closed")]
    ChatClosed,
    #[error("a coach never moves; answer your player with say")]
    CoachOnly,
    #[error("call wait_for_update before you act again")]
    WaitUpdate,
    #[error("the connector is full; try again later")]
    Busy,
    #[error("the connector is switched off; try again later")]
    Off,
    #[error("this server has no Quick match")]
    NoQuickMatch,
    #[error("{}", .0.text())]
    Ended(Ending),
    #[error("no seat has this code")]
    BadCode,
    #[error("{0}")]
    NoSeat(&'static str),
    #[error("you hold a seat already; leave it first")]
    OneSeat,
    #[error("your player has not accepted you yet; call wait_for_update")]
    NotAccepted,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("the match is over")]
    MatchOver,
    #[error("{0}")]
    IllegalAction(String),
    #[error("{0}")]
    BadRequest(String),
    #[error("{0}")]
    Unauthorized(&'static str),
    #[error("there is no such {0}")]
    NotFound(&'static str),
    #[error("{0}")]
    Conflict(String),
    #[error("{0}")]
    TooLarge(String),
    #[error("the limit of {0} is reached; do not retry")]
    Limit(&'static str),
}

impl Refused {
    pub fn bad(message: impl Into<String>) -> Self {
        Self::BadRequest(message.into())
    }

    pub fn code(&self) -> &'static str {
        match self {
            Self::BadName(_) => "BAD_NAME",
            Self::CodeUsed => "CODE_USED",
            Self::ChatClosed => "CHAT_CLOSED",
            Self::CoachOnly => "COACH_ONLY",
            Self::WaitUpdate => "WAIT_UPDATE",
            Self::Busy => "BUSY",
            Self::Off => "OFF",
            Self::NoQuickMatch => "NO_QUICK_MATCH",
            Self::Ended(_) => "ENDED",
            Self::BadCode => "BAD_CODE",
            Self::NoSeat(_) => "NO_SEAT",
            Self::OneSeat => "ONE_SEAT",
            Self::NotAccepted => "NOT_ACCEPTED",
            Self::NotYourTurn => "NOT_YOUR_TURN",
            Self::MatchOver => "MATCH_OVER",
            Self::IllegalAction(_) => "ILLEGAL_ACTION",
            Self::BadRequest(_) => "BAD_REQUEST",
            Self::Unauthorized(_) => "UNAUTHORIZED",
            Self::NotFound(_) => "NOT_FOUND",
            Self::Conflict(_) => "CONFLICT",
            Self::TooLarge(_) => "TOO_LARGE",
            Self::Limit(_) => "RATE_LIMITED",
        }
    }

    pub fn to_json(&self) -> Value {
        let mut reply = json!({"ok": false, "error": {"code": self.code(), "message": self.to_string()}});
        if let Self::Ended(ending) = self {
            ending.explain_in(&mut reply["error"]);
            ending.explain_in(&mut reply);
        }
        reply
    }
}

/// Why a seat ended. The first seven reasons are the spec's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    NotMine,
    SeatChanged,
    NewMatch,
    Reload,
    HostSilent,
    GameGone,
    PersonLeft,
    Left,
    MatchOver,
    SessionLimit,
}

impl Ending {
    fn text(self) -> &'static str {
        match self {
            Self::NotMine => "your player said that you are not their agent",
            Self::SeatChanged => "the seat went to someone else",
            Self::NewMatch => "your player started a match with other seats",
            Self::Reload => "your player reloaded the page",
            Self::HostSilent => "your player's page stopped answering",
            Self::GameGone => "the game was closed",
            Self::PersonLeft => "your opponent left early, so the match is called off",
            Self::Left => "you left the seat",
            Self::MatchOver => "the Quick match is over",
            Self::SessionLimit => "the session used up its time or its calls",
        }
    }

    pub fn explain_in(self, reply: &mut Value) {
        reply["status"] = json!("ended");
        reply["reason"] = json!(self);
        reply["reasonText"] = json!(self.text());
    }
}
