//! What happened at each act, for reports to step through and for snapshots to keep.

use serde::{Deserialize, Serialize};

use super::{Act, Cue, Ending, Observation};
use crate::finding::Leds;
use crate::rules::{Game, Referee, Side};
use crate::scenario::Step;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Moment {
    pub step: usize,
    pub kind: MomentKind,
    /// `start`, a move such as `9. c4=H`, or the step as written.
    pub label: String,
    /// The reference's position.
    pub fen: String,
    /// The reference's clocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks: Option<String>,
    pub shown: Shown,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum MomentKind {
    Move,
    /// The target was asked something, and the game stood still.
    Question,
    /// Anything else that can change the game: a wait, a roll, a gesture, a request.
    #[default]
    Event,
}

/// What the target showed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shown {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clocks: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub leds: Option<Leds>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub serial: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub wire: Vec<String>,
}

impl Moment {
    pub(super) fn of(cue: Cue<'_>, number: usize, step: Option<&Step>) -> Self {
        let rules = cue.before.rules();
        let label = match (cue.act, step) {
            (Act::Play(mv), _) => {
                let dots = if cue.before.game() != Game::Shogi && rules.turn() == Side::Black { "..." } else { "." };
                let name = if mv.as_str().is_empty() { "pass".into() } else { rules.notation(mv) };
                format!("{}{dots} {name}", rules.move_number())
            }
            (Act::Reject(text, _), _) => format!("reject: {text}"),
            (Act::Expect(expectation), _) => format!("expect: {}", expectation.key),
            (Act::Perft(depth), _) => format!("perft: {depth}"),
            (_, Some(step)) => step.to_string(),
            (_, None) => "start".into(),
        };
        let clocks = cue.after.clocks().map(|clocks| clocks.to_string());
        let kind = match cue.act {
            Act::Play(_) => MomentKind::Move,
            Act::Start | Act::Reject(..) | Act::Expect(_) | Act::Perft(_) => MomentKind::Question,
            Act::Wait(_) | Act::Roll(_) | Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => MomentKind::Event,
            Act::Board(_) | Act::Wire(_) | Act::Practice(_) => MomentKind::Event,
        };
        Self { step: number, kind, label, fen: cue.after.rules().fen(), clocks, shown: Shown::default() }
    }

    pub(super) fn of_question(label: String, game: &Referee, step: usize) -> Self {
        Self { step, kind: MomentKind::Question, label, fen: game.rules().fen(), ..Self::default() }
    }

    pub(super) fn of_take_back(game: &Referee, step: usize) -> Self {
        Self { kind: MomentKind::Event, ..Self::of_question("take-back".into(), game, step) }
    }

    fn is_move(&self) -> bool {
        self.kind == MomentKind::Move
    }
}

impl Shown {
    pub(super) fn by_target(observation: Observation) -> Self {
        Self {
            fen: observation.fen,
            clocks: observation.clocks.map(|clocks| clocks.to_string()),
            outcome: observation.outcome.flatten().map(|ending| ending.to_string()),
            leds: observation.leds,
            serial: observation.serial,
            wire: observation.wire,
        }
    }

    pub(super) fn by_reference(game: &Referee) -> Self {
        Self::by_target(Observation {
            fen: Some(game.rules().fen()),
            clocks: game.clocks(),
            outcome: Some(game.outcome().map(Ending::from)),
            ..Observation::default()
        })
    }
}

/// The moment that a divergence in `step` belongs to. A step without a moment of its own, such as an
/// `expect`, is about the last one that changed the game, not about a question that came after it.
pub(super) fn moment_of(timeline: &[Moment], step: usize) -> Option<usize> {
    timeline.iter().rposition(|moment| [step, 0].contains(&moment.step) || moment.kind != MomentKind::Question)
}

/// Where the game stands at the end of `timeline`: "after 9. c4=H Nd5".
pub(super) fn context(timeline: &[Moment]) -> String {
    let mut latest = timeline.iter().rev().filter(|moment| moment.kind != MomentKind::Question);
    let Some(last) = latest.next() else { return "at the start".into() };
    let Some(previous) = latest.find(|moment| moment.is_move()) else { return format!("after {}", last.label) };
    match last.label.split_once("... ") {
        Some((_, reply)) if last.is_move() => format!("after {} {reply}", previous.label),
        _ if last.is_move() => format!("after {} {}", previous.label, last.label),
        _ => format!("after {} and {}", previous.label, last.label),
    }
}
