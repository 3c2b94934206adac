use std::fmt;
use std::sync::LazyLock;
use std::time::Duration;

use super::board::BoardStep;
use super::bot::BotStep;
use super::library::LibraryStep;
use super::practice::PracticeStep;
use super::wire::WireStep;
use super::{Expectation, Mark, Node, Problem, values};
use crate::rules::{Game, Roll, Side};
use crate::spec::{self, ClauseId};

const GAME_STEPS: &[&str] =
    &["play", "reject", "wait", "expect", "roll", "resign", "offer-draw", "accept-draw", "decline-draw", "claim-draw"];

pub(super) static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    [GAME_STEPS, BoardStep::KEYS, WireStep::KEYS, BotStep::KEYS, PracticeStep::KEYS, LibraryStep::KEYS].concat()
});

/// A kind of step or expectation that only some targets understand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Board,
    Wire,
    Bot,
    Practice,
    Library,
}

impl Family {
    /// What a target must be, for messages.
    pub fn needs(self) -> &'static str {
        match self {
            Self::Board => "a board",
            Self::Wire => "a server",
            Self::Bot => "a bot",
            Self::Practice => "a practice session",
            Self::Library => "a rules library",
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DrawAction {
    Offer,
    Accept,
    Decline,
}

/// What a step asks for, as written. The replay reads its moves against the position.
#[derive(Debug, Clone)]
pub enum Action {
    /// A line of moves: see [`values::moves_of`].
    Play(String),
    /// Each must be refused, and by the reference under the clause `because`, if one is named.
    Reject {
        moves: Vec<String>,
        because: Option<ClauseId>,
    },
    Wait(Duration),
    Expect(Vec<Expectation>),
    Roll(Roll),
    /// Without a side, the side to move.
    Resign(Option<Side>),
    /// Without a side, the side to move offers, and the side that has an offer answers.
    Draw(DrawAction, Option<Side>),
    /// Now, or with an intended move.
    Claim(Option<String>),
    Board(BoardStep),
    Wire(WireStep),
    Bot(BotStep),
    Practice(PracticeStep),
    Library(LibraryStep),
}

impl Action {
    pub fn family(&self) -> Option<Family> {
        match self {
            Self::Board(_) => Some(Family::Board),
            Self::Wire(_) => Some(Family::Wire),
            Self::Bot(_) => Some(Family::Bot),
            Self::Practice(_) => Some(Family::Practice),
            Self::Library(_) => Some(Family::Library),
            _ => None,
        }
    }
}

/// An action, with the YAML that it was read from, so that any step can be written out again.
#[derive(Debug, Clone)]
pub struct Step {
    pub at: Mark,
    pub action: Action,
    key: &'static str,
    value: Node,
}

impl Step {
    /// The step `key: value`, as if it had been read from a file.
    pub fn new(key: &str, value: Node, game: Game) -> Result<Self, Problem> {
        Self::from_entry(&Node::from_text(key), value, game)
    }

    /// `play: line`
    pub fn play(line: impl ToString) -> Self {
        let line = or_pass(&line);
        Self::built("play", Node::from_text(&line), Action::Play(line))
    }

    /// `reject: [moves]`
    pub fn reject(moves: &[impl ToString]) -> Self {
        let moves: Vec<String> = moves.iter().map(or_pass).collect();
        let value = match &moves[..] {
            [only] => Node::from_text(only),
            _ => Node::from_list(moves.iter().map(Node::from_text)),
        };
        Self::built("reject", value, Action::Reject { moves, because: None })
    }

    pub fn wait(time: Duration) -> Self {
        Self::built("wait", Node::from_text(crate::rules::Clocks::text(time)), Action::Wait(time))
    }

    pub fn roll(roll: Roll) -> Self {
        Self::built("roll", Node::from_text(&roll), Action::Roll(roll))
    }

    fn built(key: &'static str, value: Node, action: Action) -> Self {
        Self { at: Mark::NONE, action, key, value }
    }

    /// Reads `key: value`, or a bare `key`.
    pub(super) fn read(node: &Node, game: Game) -> Result<Self, Problem> {
        if !node.is_map() && node.text().is_ok() {
            return Self::from_entry(node, Node { at: node.at, ..Node::NULL }, game);
        }
        match node.entries() {
            Ok([(key, value)]) => Self::from_entry(key, value.clone(), game),
            Ok([(first, _), (second, _), ..]) => {
                first.name_in("step", &KEYS)?;
                let hint = match (first.text()?, second.name_in("key", &KEYS)) {
                    (_, Ok(_)) => format!("start `{second}` with `- ` as a step of its own"),
                    ("expect", _) => format!("indent `{second}` further than `expect`"),
                    (_, Err(problem)) => return Err(problem),
                };
                Err(second.problem(format!("a step has one key, but this has `{first}` and `{second}`")).hint(hint))
            }
            _ => Err(node.mismatch("a step such as `play: e4`")),
        }
    }

    fn from_entry(key: &Node, value: Node, game: Game) -> Result<Self, Problem> {
        let name = key.name_in("step", &KEYS)?;
        Ok(Self { at: key.at, action: read_action(name, &value, game)?, key: name, value })
    }

    pub fn key(&self) -> &'static str {
        self.key
    }

    /// As a file has it: an `expect` gets a line for each of its keys.
    pub(super) fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value.entries() {
            Ok(entries) if self.key == "expect" => {
                writeln!(f, "  - expect:")?;
                entries.iter().try_for_each(|(key, value)| writeln!(f, "      {key}: {value}"))
            }
            _ => writeln!(f, "  - {self}"),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.value.is_null() { f.write_str(self.key) } else { write!(f, "{}: {}", self.key, self.value) }
    }
}

fn or_pass(mv: &impl ToString) -> String {
    Some(mv.to_string()).filter(|text| !text.is_empty()).unwrap_or_else(|| "pass".into())
}

fn read_action(key: &'static str, value: &Node, game: Game) -> Result<Action, Problem> {
    // `resign`, `resign:` and `resign: true` all leave the value out.
    let given = || Some(value).filter(|value| !value.is_null() && !value.flag().unwrap_or(false));
    let side = || given().map(values::side).transpose();
    Ok(match key {
        "play" => {
            let line = values::line(value)?;
            if value.is_null() || values::moves_of(&line, game).next().is_none() {
                return Err(value.mismatch("a move"));
            }
            Action::Play(line)
        }
        "reject" => read_reject(value, game)?,
        "wait" => Action::Wait(values::duration(value)?),
        "expect" => Action::Expect(Expectation::read_all(value, game)?),
        "roll" => Action::Roll(
            Roll::parse(&values::line(value)?).ok_or_else(|| value.mismatch("three dice, such as NBK or [2, 3, 6]"))?,
        ),
        "resign" => Action::Resign(side()?),
        "offer-draw" => Action::Draw(DrawAction::Offer, side()?),
        "accept-draw" => Action::Draw(DrawAction::Accept, side()?),
        "decline-draw" => Action::Draw(DrawAction::Decline, side()?),
        "claim-draw" => Action::Claim(given().map(values::line).transpose()?),
        _ if BoardStep::KEYS.contains(&key) => Action::Board(BoardStep::read(key, value)?),
        _ if BotStep::KEYS.contains(&key) => Action::Bot(BotStep::read(key, value)?),
        _ if WireStep::KEYS.contains(&key) => Action::Wire(WireStep::read(key, value)?),
        _ if LibraryStep::KEYS.contains(&key) => Action::Library(LibraryStep::read(key, value, game)?),
        _ => Action::Practice(PracticeStep::read(key, value)?),
    })
}

fn read_reject(value: &Node, game: Game) -> Result<Action, Problem> {
    let (listed, because) = if value.is_map() {
        let fields = value.fields(&["move", "because"])?;
        (fields.require("move")?, fields.read("because", clause_id)?)
    } else {
        (value, None)
    };
    let moves = values::move_set(listed, game)?;
    if moves.is_empty() {
        return Err(listed.mismatch("a move"));
    }
    Ok(Action::Reject { moves, because })
}

pub fn clause_id(node: &Node) -> Result<ClauseId, Problem> {
    let text = node.text()?.trim().to_ascii_lowercase();
    spec::clause(&text).ok_or_else(|| {
        let problem = node.problem(format!("unknown clause `{}`", crate::input::excerpt(&text, 100)));
        problem.hint(spec::suggest_clause(&text))
    })
}
