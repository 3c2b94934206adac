//! The keys of an `expect` step.

use std::sync::LazyLock;
use std::time::Duration;

use super::board::BoardExpect;
use super::practice::PracticeExpect;
use super::wire::WireExpect;
use super::{Family, Mark, Node, Problem, values};
use crate::input::unknown_name;
use crate::rules::{Charge, Claim, Diagram, Game, Reason, Side};
use crate::spec::Field;

const GAME_KEYS: &[&str] = &[
    "fen", "turn", "charge", "legal", "includes", "excludes", "check", "outcome", "claims", "clocks", "notation",
    "perft",
];

pub(super) static KEYS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    [GAME_KEYS, BoardExpect::KEYS, WireExpect::KEYS, WireExpect::QUALIFIERS, PracticeExpect::KEYS].concat()
});

/// Deeper counts take hours.
pub const MAX_PERFT_DEPTH: u32 = 7;

/// One thing that an `expect` states, and where.
#[derive(Debug, Clone)]
pub struct Expectation {
    pub at: Mark,
    pub key: &'static str,
    pub what: Expected,
}

#[derive(Debug, Clone)]
pub enum Expected {
    Fen(String),
    Turn(Side),
    Charge(Charge),
    /// Exactly these moves are legal.
    Legal(Vec<String>),
    Includes(Vec<String>),
    Excludes(Vec<String>),
    Check(bool),
    InPlay,
    /// The game is over. A part that is left out is not compared; a winner of `Some(None)` is a draw.
    Over {
        winner: Option<Option<Side>>,
        reason: Option<Reason>,
    },
    Claims(Vec<Claim>),
    Clock(Side, Duration),
    /// The last move as the game's records write it.
    Notation(String),
    Perft {
        depth: u32,
        nodes: u64,
    },
    Board(BoardExpect),
    Wire(WireExpect),
    Practice(PracticeExpect),
}

impl Expected {
    pub fn family(&self) -> Option<Family> {
        match self {
            Self::Board(_) => Some(Family::Board),
            Self::Wire(_) => Some(Family::Wire),
            Self::Practice(_) => Some(Family::Practice),
            _ => None,
        }
    }

    pub fn field(&self) -> Field {
        match self {
            Self::Fen(_) | Self::Turn(_) => Field::Fen,
            Self::Charge(_) => Field::Charge,
            Self::Legal(_) | Self::Includes(_) | Self::Excludes(_) => Field::Legal,
            Self::Check(_) => Field::Check,
            Self::InPlay | Self::Over { .. } => Field::Outcome,
            Self::Claims(_) => Field::Claims,
            Self::Clock(..) => Field::Clocks,
            Self::Notation(_) => Field::History,
            Self::Perft { .. } => Field::Perft,
            Self::Board(_) => Field::Leds,
            Self::Wire(_) => Field::Wire,
            Self::Practice(_) => Field::Session,
        }
    }
}

impl Expectation {
    pub(super) fn read_all(node: &Node, game: Game) -> Result<Vec<Self>, Problem> {
        let mut all = Vec::new();
        let fields = node.fields(&KEYS)?;
        for (key, at, value) in fields.iter() {
            let before = all.len();
            match key {
                "clocks" => {
                    for (side, left) in value.entries()? {
                        let what = Expected::Clock(values::side(side)?, values::duration(left)?);
                        all.push(Self { at: side.at, key, what });
                    }
                }
                "perft" => {
                    for (depth, nodes) in value.entries()? {
                        let what = Expected::Perft { depth: perft_depth(depth)?, nodes: nodes.number()? };
                        all.push(Self { at: depth.at, key, what });
                    }
                }
                _ if WireExpect::QUALIFIERS.contains(&key) => {
                    match fields.iter().any(|it| WireExpect::KEYS.contains(&it.0)) {
                        true => continue,
                        false => return Err(at.problem(format!("`{key}` goes with {}", WireExpect::KEYS.join(", ")))),
                    }
                }
                _ if WireExpect::KEYS.contains(&key) => {
                    all.push(Self { at, key, what: Expected::Wire(WireExpect::read(key, value, &fields)?) });
                }
                _ => all.push(Self { at, key, what: read(key, value, game)? }),
            }
            if all.len() == before {
                return Err(at.problem(format!("`{key}` is empty, so it would check nothing")));
            }
        }
        if all.is_empty() {
            return Err(node.problem("this `expect` is empty, so it would check nothing"));
        }
        Ok(all)
    }
}

fn read(key: &'static str, value: &Node, game: Game) -> Result<Expected, Problem> {
    let some_moves = || {
        let moves = values::move_set(value, game)?;
        if moves.is_empty() { Err(value.mismatch("one move or more")) } else { Ok(moves) }
    };
    Ok(match key {
        "fen" => Expected::Fen(value.parse("a position in FEN, DFEN or SFEN", |text| {
            Diagram::of_fen(text).map(|_| text.split_whitespace().collect::<Vec<_>>().join(" "))
        })?),
        "turn" => Expected::Turn(values::side(value)?),
        "charge" => Expected::Charge(values::charge(value)?),
        "legal" => Expected::Legal(values::move_set(value, game)?),
        "includes" => Expected::Includes(some_moves()?),
        "excludes" => Expected::Excludes(some_moves()?),
        "check" => Expected::Check(value.flag()?),
        "outcome" => outcome(value)?,
        "claims" => Expected::Claims(value.items().iter().map(claim).collect::<Result<_, _>>()?),
        "notation" => Expected::Notation(value.text()?.trim().into()),
        _ if BoardExpect::KEYS.contains(&key) => Expected::Board(BoardExpect::read(key, value)?),
        _ => Expected::Practice(PracticeExpect::read(key, value)?),
    })
}

fn perft_depth(node: &Node) -> Result<u32, Problem> {
    let wanted = format!("a depth from 1 to {MAX_PERFT_DEPTH}");
    node.parse(&wanted, |text| text.parse().ok().filter(|depth| (1..=MAX_PERFT_DEPTH).contains(depth)))
}

fn claim(node: &Node) -> Result<Claim, Problem> {
    node.parse("threefold or fifty-move", Claim::named)
}

fn is_word(node: &Node, words: &[&str]) -> bool {
    node.is_null() || node.text().is_ok_and(|text| words.iter().any(|word| word.eq_ignore_ascii_case(text.trim())))
}

fn outcome(node: &Node) -> Result<Expected, Problem> {
    if is_word(node, &["none"]) {
        return Ok(Expected::InPlay);
    }
    if is_word(node, &["draw"]) {
        return Ok(Expected::Over { winner: Some(None), reason: None });
    }
    if !node.is_map() {
        return Ok(Expected::Over { winner: None, reason: Some(reason(node)?) });
    }
    let fields = node.fields(&["winner", "reason"])?;
    let winner = match fields.iter().find(|field| field.0 == "winner") {
        Some((.., value)) if is_word(value, &["none", "draw"]) => Some(None),
        Some((.., value)) => Some(Some(value.parse("white, black or null", Side::named)?)),
        None => None,
    };
    Ok(Expected::Over { winner, reason: fields.read("reason", reason)? })
}

fn reason(node: &Node) -> Result<Reason, Problem> {
    let hint = unknown_name(node.text()?, &Reason::names());
    node.parse("a reason for a game to end", Reason::named).map_err(|problem| problem.hint(hint))
}
