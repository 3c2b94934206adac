//! The steps that test a bot. The opponent's part is written with the ordinary steps.

use std::time::Duration;

use super::{Node, Problem, clause_id, values};
use crate::spec::ClauseId;

const MAX_MOVES: usize = 1000;

#[derive(Debug, Clone)]
pub enum BotStep {
    /// The bot must make this many more moves. With 0, it must start a game.
    Moves(usize),
    /// The opponent makes a move of its own choice.
    OpponentMoves,
    /// The rest is skipped unless this holds of the bot. Its protocol knows the name.
    Requires(Node),
    Sends(ExpectedRequest),
    /// The bot gets SIGINT.
    Stop,
    /// The bot is killed, and started again.
    Restart,
    /// Something that only this protocol's mock can do.
    Mock(Node),
}

/// A request that the bot must make, unless it has done so since the previous step began.
#[derive(Debug, Clone)]
pub struct ExpectedRequest {
    /// Any of these paths or MCP tools.
    pub to: Vec<String>,
    pub clause: Option<ClauseId>,
    /// Time that the bot has on top of `--timeout`.
    pub after: Duration,
}

impl BotStep {
    pub const KEYS: &[&str] =
        &["bot-moves", "opponent-moves", "requires", "bot-sends", "stop-bot", "restart-bot", "mock"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        let name = || value.text().map(|_| value.clone());
        Ok(match key {
            "bot-moves" => Self::Moves(value.parse(&format!("a number of moves up to {MAX_MOVES}"), |text| {
                text.parse().ok().filter(|&count| count <= MAX_MOVES)
            })?),
            "requires" => Self::Requires(name()?),
            "bot-sends" => Self::Sends(ExpectedRequest::read(value)?),
            "mock" => Self::Mock(name()?),
            _ if !value.is_null() => return Err(value.problem(format!("`{key}` takes no value"))),
            "opponent-moves" => Self::OpponentMoves,
            "restart-bot" => Self::Restart,
            _ => Self::Stop,
        })
    }
}

impl ExpectedRequest {
    fn read(node: &Node) -> Result<Self, Problem> {
        let names = |node: &Node| match node.items() {
            [] => Err(node.mismatch("a path or a tool's name")),
            items => items.iter().map(|item| Ok(item.text()?.trim().to_owned())).collect(),
        };
        if !node.is_map() {
            return Ok(Self { to: names(node)?, clause: None, after: Duration::ZERO });
        }
        let fields = node.fields(&["to", "clause", "after"])?;
        Ok(Self {
            to: names(fields.require("to")?)?,
            clause: fields.read("clause", clause_id)?,
            after: fields.read("after", values::duration)?.unwrap_or_default(),
        })
    }
}
