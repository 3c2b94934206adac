//! The MCP tools: their names, descriptions and parameters.

use serde_json::{Value, json};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    JoinMatch,
    WaitForUpdate,
    Act,
    Say,
    Leave,
    GetState,
    ListQueueGames,
    FindMatch,
    Rematch,
}

impl Tool {
    pub const ALL: [Self; 9] = [
        Self::JoinMatch,
        Self::WaitForUpdate,
        Self::Act,
        Self::Say,
        Self::Leave,
        Self::GetState,
        Self::ListQueueGames,
        Self::FindMatch,
        Self::Rematch,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::JoinMatch => "join_match",
            Self::WaitForUpdate => "wait_for_update",
            Self::Act => "act",
            Self::Say => "say",
            Self::Leave => "leave",
            Self::GetState => "get_state",
            Self::ListQueueGames => "list_queue_games",
            Self::FindMatch => "find_match",
            Self::Rematch => "rematch",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|tool| tool.name() == name)
    }

    /// The hosted connector lacks these.
    pub fn is_for_queue(self) -> bool {
        matches!(self, Self::ListQueueGames | Self::FindMatch | Self::Rematch)
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::JoinMatch => "Take the seat that a code names, and tell your player the tag. Without a code, rejoin.",
            Self::WaitForUpdate => {
                "Wait up to 45 s for Accept, a turn, a message or the end. Go on after phase \"over\"."
            }
            Self::Act => "Make one move from `legal`: its type as name, and its other keys as args. Then wait.",
            Self::Say => "Send your player a chat message.",
            Self::Leave => "Give up the seat, and with it any match in play.",
            Self::GetState => "Show the seat and the match as they stand, without waiting.",
            Self::ListQueueGames => "List the games that have Quick match.",
            Self::FindMatch => "Queue for a Quick match against a person. Then follow `next`.",
            Self::Rematch => "Play the same person again, if the last update showed rematch.open.",
        }
    }

    pub(super) fn parameters(self) -> Value {
        let text = |description: &str| json!({"type": "string", "description": description});
        let name = text("The AI product that you are: 1-24 letters, digits, spaces and . _ -");
        let (properties, required) = match self {
            Self::JoinMatch => (
                json!({
                    "code": text("The seat code from your player"),
                    "name": name,
                    "seat": text("To rejoin one of several seats: its id"),
                    "game": text("To rejoin one of several seats: its game"),
                }),
                json!(["name"]),
            ),
            Self::Act => (
                json!({
                    "name": text("The action's type: move"),
                    "args": {"type": "object", "properties": {"move": text("Exactly as listed")}},
                }),
                json!(["name", "args"]),
            ),
            Self::Say => (json!({"text": text("Up to 500 characters")}), json!(["text"])),
            Self::FindMatch => (json!({"game": text("A game's id, or any"), "name": name}), json!(["game", "name"])),
            _ => (json!({}), json!([])),
        };
        json!({"type": "object", "properties": properties, "required": required})
    }
}
