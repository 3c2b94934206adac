//! The `board` header, the steps that work a board, and the `expect` keys that look at one.

mod lights;

use std::time::Duration;

use cozy_chess::Square;
pub use lights::{Colour, Picture};

use super::{Node, Problem, values};
use crate::spec::Field;

/// Three scans in a row are a lift or a placement, not a bounce.
const LONGEST_BOUNCE: u8 = 2;
/// The longest time that a gesture, a pace or a sweep may have.
const LONGEST_GESTURE: Duration = Duration::from_secs(60);
const USUAL_PHASES: u8 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Difficulty {
    Easy,
    Medium,
    Hard,
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn name(self) -> &'static str {
        ["easy", "medium", "hard", "expert"][self as usize]
    }
}

/// Where a scenario finds the board. It always gets there from power-on, with blank flash.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum BoardSetup {
    /// Switched off, with the pieces set up.
    Off,
    /// Just switched on, with no pieces.
    PowerOn,
    Menu,
    /// The first move of Human vs Human.
    #[default]
    Human,
    /// The first move against the AI.
    Ai(Difficulty),
    SensorTest,
}

impl BoardSetup {
    pub fn read(node: &Node) -> Result<Self, Problem> {
        let mut starts = vec![
            ("off", Self::Off),
            ("power-on", Self::PowerOn),
            ("menu", Self::Menu),
            ("human", Self::Human),
            ("sensor-test", Self::SensorTest),
        ];
        starts.extend(Difficulty::ALL.map(|level| (level.name(), Self::Ai(level))));
        node.choice("start for a board", &starts)
    }
}

/// What can be chosen by placing a piece, before a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Human,
    Ai,
    Difficulty(Difficulty),
    SensorTest,
    ComingSoon,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Power {
    On,
    Off,
    Cycle,
    /// Cut once the next move's save has changed this many bytes, then restored.
    CutInSave(usize),
}

/// What the engine does with a request.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum EngineAnswer {
    /// The scenario's next move, or else any legal one.
    Legal,
    Move(String),
    Illegal,
    Malformed,
    Status(u16),
    Silent,
    Refused,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum BoardStep {
    Lift(Vec<Square>),
    Place(Vec<Square>),
    /// A piece is lifted, and put back after this time, whatever the board does.
    LiftFor(Square, Duration),
    /// The time between the gestures of the moves that follow. With `None` the hand waits for the board.
    Pace(Option<Duration>),
    /// The scenario runs once for each phase, with an evenly growing share of `over` as a wait here.
    Sweep {
        over: Duration,
        phases: u8,
    },
    /// A piece is pushed from the first square to the last, over those between.
    Slide {
        from: Square,
        over: Vec<Square>,
        to: Square,
    },
    /// A sensor reads wrongly for a number of scans, a number of times.
    Bounce {
        square: Square,
        scans: u8,
        times: u8,
    },
    /// Sensors that always feel a magnet, never do, or work again.
    Stuck(Vec<(Square, Option<bool>)>),
    /// Every piece goes to its starting square.
    SetUp,
    /// Every piece leaves the board.
    Clear,
    Choose(Choice),
    Power(Power),
    Wifi(bool),
    Engine {
        answer: EngineAnswer,
        after: Duration,
        /// The player's move ends with the reply, and not with the request.
        is_awaited: bool,
    },
}

impl BoardStep {
    pub const KEYS: &[&str] =
        &["lift", "place", "slide", "bounce", "stuck", "pieces", "choose", "power", "wifi", "engine", "pace", "sweep"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        match key {
            "lift" if value.is_map() => {
                let fields = value.fields(&["square", "for"])?;
                Ok(Self::LiftFor(square(fields.require("square")?)?, short_time(fields.require("for")?)?))
            }
            "pace" if value.text().is_ok_and(|text| text == "patient") => Ok(Self::Pace(None)),
            "pace" => short_time(value).map(|gap| Self::Pace(Some(gap))),
            "sweep" => read_sweep(value),
            "lift" => squares(value).map(Self::Lift),
            "place" => squares(value).map(Self::Place),
            "slide" => match &squares(value)?[..] {
                &[from, ref over @ .., to] => Ok(Self::Slide { from, over: over.to_vec(), to }),
                _ => Err(value.mismatch("the squares of a slide, such as e2 e3 e4")),
            },
            "bounce" => read_bounce(value),
            "stuck" => read_stuck(value),
            "pieces" => value.choice("place for the pieces", &[("home", Self::SetUp), ("none", Self::Clear)]),
            "choose" => read_choice(value).map(Self::Choose),
            "power" => read_power(value).map(Self::Power),
            "wifi" => value.choice("state of Wi-Fi", &[("up", true), ("down", false)]).map(Self::Wifi),
            _ => read_engine(value),
        }
    }
}

fn square(node: &Node) -> Result<Square, Problem> {
    node.parse("a square such as e4", |text| text.to_ascii_lowercase().parse().ok())
}

/// One square or several, as text or as a list.
fn squares(node: &Node) -> Result<Vec<Square>, Problem> {
    let line = values::line(node)?.to_ascii_lowercase();
    let names = line.split([' ', ',']).filter(|name| !name.is_empty());
    let squares: Option<Vec<Square>> = names.map(|name| name.parse().ok()).collect();
    squares.filter(|squares| !squares.is_empty()).ok_or_else(|| node.mismatch("a square such as e4"))
}

fn short_time(node: &Node) -> Result<Duration, Problem> {
    let in_range = |time: &Duration| !time.is_zero() && *time <= LONGEST_GESTURE;
    node.parse("a time of up to a minute, such as 500ms", |text| values::parse_duration(text).filter(in_range))
}

fn read_sweep(node: &Node) -> Result<BoardStep, Problem> {
    if !node.is_map() {
        return Ok(BoardStep::Sweep { over: short_time(node)?, phases: USUAL_PHASES });
    }
    let fields = node.fields(&["over", "phases"])?;
    let in_range = |text: &str| text.parse().ok().filter(|count| (2..=200).contains(count));
    let phases = fields.read("phases", |node| node.parse("a number from 2 to 200", in_range))?;
    Ok(BoardStep::Sweep { over: short_time(fields.require("over")?)?, phases: phases.unwrap_or(USUAL_PHASES) })
}

fn read_bounce(node: &Node) -> Result<BoardStep, Problem> {
    if !node.is_map() {
        return Ok(BoardStep::Bounce { square: square(node)?, scans: LONGEST_BOUNCE, times: 1 });
    }
    let fields = node.fields(&["square", "scans", "times"])?;
    let count = |key, most: u8| {
        let in_range = |text: &str| text.parse().ok().filter(|count| (1..=most).contains(count));
        fields.read(key, |node| node.parse(&format!("a number from 1 to {most}"), in_range))
    };
    Ok(BoardStep::Bounce {
        square: square(fields.require("square")?)?,
        scans: count("scans", LONGEST_BOUNCE)?.unwrap_or(LONGEST_BOUNCE),
        times: count("times", 100)?.unwrap_or(1),
    })
}

fn read_stuck(node: &Node) -> Result<BoardStep, Problem> {
    let states = [("on", Some(true)), ("off", Some(false)), ("free", None)];
    let sensor = |(key, value): &(Node, Node)| Ok((square(key)?, value.choice("state of a sensor", &states)?));
    match node.entries()? {
        [] => Err(node.mismatch("sensors and their states, such as {e2: off}")),
        entries => entries.iter().map(sensor).collect::<Result<_, _>>().map(BoardStep::Stuck),
    }
}

fn read_choice(node: &Node) -> Result<Choice, Problem> {
    let mut choices = vec![
        ("human", Choice::Human),
        ("ai", Choice::Ai),
        ("sensor-test", Choice::SensorTest),
        ("coming-soon", Choice::ComingSoon),
    ];
    choices.extend(Difficulty::ALL.map(|level| (level.name(), Choice::Difficulty(level))));
    node.choice("choice", &choices)
}

fn read_power(node: &Node) -> Result<Power, Problem> {
    if node.is_map() {
        return node.fields(&["cut-in-save"])?.require("cut-in-save")?.number().map(Power::CutInSave);
    }
    node.choice("state of the power", &[("on", Power::On), ("off", Power::Off), ("cycle", Power::Cycle)])
}

fn read_engine(node: &Node) -> Result<BoardStep, Problem> {
    if !node.is_map() {
        return Ok(BoardStep::Engine { answer: read_answer(node)?, after: Duration::ZERO, is_awaited: true });
    }
    let fields = node.fields(&["reply", "after", "wait"])?;
    Ok(BoardStep::Engine {
        answer: fields.read("reply", read_answer)?.unwrap_or(EngineAnswer::Legal),
        after: fields.read("after", values::duration)?.unwrap_or_default(),
        is_awaited: fields.read("wait", Node::flag)?.unwrap_or(true),
    })
}

fn read_answer(node: &Node) -> Result<EngineAnswer, Problem> {
    let wanted = "a move such as e7e5, an HTTP error status, or legal, illegal, malformed, silent or refused";
    node.parse(wanted, |text| match text.to_ascii_lowercase().as_str() {
        "legal" => Some(EngineAnswer::Legal),
        "illegal" => Some(EngineAnswer::Illegal),
        "malformed" => Some(EngineAnswer::Malformed),
        "silent" => Some(EngineAnswer::Silent),
        "refused" => Some(EngineAnswer::Refused),
        uci if uci.parse::<cozy_chess::Move>().is_ok() => Some(EngineAnswer::Move(uci.into())),
        status => status.parse().ok().filter(|status| (400..600).contains(status)).map(EngineAnswer::Status),
    })
}

#[derive(Debug, Clone)]
pub enum BoardExpect {
    Leds(Picture),
    /// Each text is part of a line, in this order.
    Serial(Vec<String>),
}

impl BoardExpect {
    pub const KEYS: &[&str] = &["leds", "serial"];

    pub fn read(key: &str, value: &Node) -> Result<Self, Problem> {
        if key == "leds" {
            return Picture::read(value).map(Self::Leds);
        }
        let text = |node: &Node| node.parse("part of a line", |text| (!text.is_empty()).then(|| text.to_owned()));
        match value.items() {
            [] => Err(value.mismatch("part of a line, or a list of them")),
            items => items.iter().map(text).collect::<Result<_, _>>().map(Self::Serial),
        }
    }

    pub fn field(&self) -> Field {
        match self {
            Self::Leds(_) => Field::Leds,
            Self::Serial(_) => Field::Serial,
        }
    }
}
