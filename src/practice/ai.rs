//! The computer player: one evaluator, and three widths of choice around its best score.

use crate::rules::shogi::{Piece, Play, Position, Square};
use crate::scenario::practice::Difficulty;

/// In the order of [`Piece`].
const VALUES: [i32; Piece::NUM] = [10, 30, 35, 50, 80, 100, 55, 0, 45, 50, 50, 55, 110, 130];
const MATE: i32 = 10_000;
const CHECK: i32 = 8;
/// For each step that a piece gains on the enemy king.
const APPROACH: i32 = 1;
/// A drop counts as coming from this far away.
const MIDDLE_DISTANCE: i32 = 4;

/// A legal move, if there is one. `random` breaks the ties.
pub fn choose(position: &Position, level: Difficulty, random: &mut fastrand::Rng) -> Option<Play> {
    let margin = match level {
        Difficulty::Easy => 60,
        Difficulty::Standard => 5,
        Difficulty::Hard => 0,
    };
    let mut scored: Vec<(i32, Play)> = position.legal().into_iter().map(|play| (score(position, play), play)).collect();
    let best = scored.iter().map(|&(score, _)| score).max()?;
    scored.retain(|&(score, _)| score >= best - margin);
    random.choice(scored).map(|(_, play)| play)
}

fn score(position: &Position, play: Play) -> i32 {
    let (next, to) = (position.after(play), play.to());
    if next.is_checkmate() {
        return MATE;
    }
    let value = |position: &Position, square| position.on(square).map_or(0, |(_, piece)| VALUES[piece as usize]);
    let promotion = play.from().map_or(0, |from| value(&next, to) - value(position, from));
    let exposed = if next.is_attacked(to, next.turn) { value(&next, to) } else { 0 };
    value(position, to) + promotion - exposed + CHECK * i32::from(next.in_check()) + APPROACH * approach(&next, play)
}

fn approach(next: &Position, play: Play) -> i32 {
    let Some(king) = next.king(next.turn) else { return 0 };
    let distance = |square: Square| {
        (square.file() as i32 - king.file() as i32).abs().max((square.rank() as i32 - king.rank() as i32).abs())
    };
    play.from().map_or(MIDDLE_DISTANCE, distance) - distance(play.to())
}
