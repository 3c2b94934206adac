//! Clumsy gestures that a conforming board must take in its stride, and that leave its game as it was.

use fastrand::Rng;

use crate::rules::Referee;
use crate::scenario::{Node, Step};

pub(super) fn steps(game: &Referee, rng: &mut Rng) -> Vec<Step> {
    let diagram = game.rules().diagram();
    let squares: Vec<(String, &str)> = diagram.squares().collect();
    let occupied: Vec<&String> = squares.iter().filter(|(_, piece)| *piece != ".").map(|(name, _)| name).collect();
    // With every piece on a home square, a board would take a power cycle for a new game.
    let has_left_home = occupied.iter().any(|name| !name.ends_with(['1', '2', '7', '8']));
    let (Some(piece), Some((square, _))) = (rng.choice(&occupied), rng.choice(&squares)) else { return Vec::new() };
    let gestures: &[(&str, &str)] = match rng.u8(..8) {
        0 if has_left_home => &[("power", "cycle")],
        0..=3 => &[("bounce", square)],
        _ => &[("lift", piece), ("place", piece)],
    };
    let steps = gestures.iter().map(|(key, value)| Step::new(key, Node::from_text(value), game.game()));
    steps.collect::<Result<_, _>>().unwrap_or_default()
}
