//! For each rule that play seldom reaches, the few pieces that bring it about.

use fastrand::Rng;

use super::draft::{Draft, Spot};
use crate::rules::Game;

/// The focus of a theme that wants no other pieces.
pub(super) const ALONE: Spot = (-1, -1);

/// Places the pieces that a rule needs, and gives the square that the rest should crowd around.
pub(super) type Theme = fn(&mut Draft<'_>) -> Spot;

const CHESS: &[Theme] = &[castling, lone_castling, en_passant, en_passant, promotion, pin, cornered, material, melee];
const WIZARD: &[Theme] = &[
    field,
    field,
    lion,
    lion,
    jester,
    jester,
    cannon,
    cannon,
    phoenix,
    phoenix,
    stag,
    wizard,
    guarded_castling,
    guarded_castling,
];
const SHOGI: &[Theme] = &[besieged, besieged, besieged, shogi_pin, melee];
pub(super) const FIELDS: [Spot; 4] = [(2, 3), (5, 3), (2, 4), (5, 4)];

pub(super) fn choose(game: Game, rng: &mut Rng) -> Theme {
    let themes: &[Theme] = match game {
        Game::Shogi => SHOGI,
        Game::Dice if rng.u8(..8) == 0 => &[boxed_promotion],
        Game::Wizard if rng.u8(..4) > 0 => WIZARD,
        Game::Chess | Game::Wizard | Game::Dice => CHESS,
    };
    themes[rng.usize(..themes.len())]
}

fn melee(draft: &mut Draft<'_>) -> Spot {
    let focus = draft.anywhere();
    let spot = draft.near(focus, 1);
    draft.put("k", spot);
    focus
}

fn castling(draft: &mut Draft<'_>) -> Spot {
    for (king, rook, rank) in [("K", "R", 0), ("k", "r", 7)] {
        draft.put(king, (4, rank));
        [0, 7].into_iter().for_each(|file| draft.put(rook, (file, rank)));
    }
    (draft.rng.i32(0..8), [1, 6][draft.rng.usize(..2)])
}

/// Only the mover may castle. One enemy bears on the home rank, and its king may face the rook's new file.
fn lone_castling(draft: &mut Draft<'_>) -> Spot {
    draft.put("K", (4, 0));
    [0, 7].into_iter().for_each(|file| draft.put("R", (file, 0)));
    let (attacker, king) = ((draft.rng.i32(0..8), draft.rng.i32(1..4)), ([3, 5, 4][draft.rng.usize(..3)], 7));
    draft.put("rrbnp", attacker);
    draft.put("k", king);
    ALONE
}

/// The mover can double-step beside an enemy pawn, which may be pinned, alone or with its victim.
fn en_passant(draft: &mut Draft<'_>) -> Spot {
    let file = draft.rng.i32(0..8);
    let taker = (file + [-1, 1][draft.rng.usize(..2)], 3);
    draft.put("P", (file, 1));
    draft.put("p", taker);
    draft.lead = Some([(file, 1), (file, 3)]);
    let direction = draft.direction();
    match draft.rng.u8(..6) {
        0 => draft.skewer(taker, 'k', direction),
        1 => draft.skewer((file, 3), 'k', direction),
        2 => {
            let (left, right) = (file.min(taker.0) - draft.rng.i32(1..3), file.max(taker.0) + draft.rng.i32(1..3));
            let [king, rook] = if draft.rng.bool() { [left, right] } else { [right, left] };
            draft.put("k", (king, 3));
            draft.put("RQ", (rook, 3));
        }
        3 => draft.put("k", (2 * file - taker.0, 4)),
        _ => {}
    }
    // An empty crowd keeps the pin intact, and lets the kings repeat the position.
    if draft.rng.bool() { ALONE } else { (file, 4) }
}

fn promotion(draft: &mut Draft<'_>) -> Spot {
    let file = [1, 6, draft.rng.i32(0..8)][draft.rng.usize(..3)];
    draft.put("P", (file, 6));
    if draft.rng.u8(..4) == 0 {
        // Within reach of the new piece, for Dice Chess.
        let near = draft.near((file, 6), 2);
        draft.put("k", near);
    } else if draft.rng.bool() {
        draft.put("k", (4, 7));
        [0, 7].into_iter().for_each(|corner| draft.put("r", (corner, 7)));
    } else if draft.rng.bool() {
        // A twin for the new piece, with room to change places.
        let twin = (draft.rng.i32(0..8), draft.rng.i32(4..7));
        draft.put("RQ", twin);
        return ALONE;
    }
    (file, 7)
}

/// A corner where a new bishop's only move takes the king, which decides Dice Chess's longest turn.
fn boxed_promotion(draft: &mut Draft<'_>) -> Spot {
    let (pawn, king) = if draft.rng.bool() { (0, 1) } else { (7, 6) };
    draft.put("P", (pawn, 6));
    draft.put("k", (king, 6));
    ALONE
}

fn pin(draft: &mut Draft<'_>) -> Spot {
    pinned(draft, "PNBRQ", (0, 1))
}

fn shogi_pin(draft: &mut Draft<'_>) -> Spot {
    pinned(draft, "PLNSGBR", (0, 0))
}

/// One of `letters` between its own king or the enemy's and a slider, with a neighbour at `offset`.
fn pinned(draft: &mut Draft<'_>, letters: &str, offset: Spot) -> Spot {
    let (spot, direction) = ((draft.rng.i32(1..7), draft.rng.i32(1..7)), draft.direction());
    draft.put(letters, spot);
    let king = draft.letter("KKk");
    draft.skewer(spot, king, direction);
    (spot.0 + offset.0, spot.1 + offset.1)
}

/// A king at the edge with heavy pieces near it: mates and stalemates in one.
fn cornered(draft: &mut Draft<'_>) -> Spot {
    let edge = ([0, 7, draft.rng.i32(0..8)][draft.rng.usize(..3)], 7);
    draft.put("k", edge);
    for letters in ["K", "QQR"] {
        let spot = draft.near((edge.0, 5), 2);
        draft.put(letters, spot);
    }
    if draft.rng.bool() { ALONE } else { edge }
}

/// A few minor pieces, and often one more to be taken.
fn material(draft: &mut Draft<'_>) -> Spot {
    let letters = ["Bb", "Bb", "NBnb", "NBnbPp"][draft.rng.usize(..4)];
    for _ in 0..draft.rng.usize(..4) {
        let spot = (draft.rng.i32(0..8), draft.rng.i32(1..7));
        draft.put(letters, spot);
    }
    let king = draft.anywhere();
    let prey = draft.near(king, 1);
    draft.put("K", king);
    draft.put("nb", prey);
    ALONE
}

fn field(draft: &mut Draft<'_>) -> Spot {
    let (spot, other) = (FIELDS[draft.rng.usize(..4)], FIELDS[draft.rng.usize(..4)]);
    draft.put("PNBRQK", spot);
    draft.put("PNBRQpnbrqWA", other);
    maybe_skewer(draft, spot);
    spot
}

fn maybe_skewer(draft: &mut Draft<'_>, spot: Spot) {
    let (king, direction) = (draft.letter("KKk"), draft.direction());
    if draft.rng.bool() {
        draft.skewer(spot, king, direction);
    }
}

/// Anywhere, but often where the wizard rules have a special case: on a field or by an end rank.
fn telling_spot(draft: &mut Draft<'_>) -> Spot {
    match draft.rng.u8(..4) {
        0 => FIELDS[draft.rng.usize(..4)],
        1 => (draft.rng.i32(0..8), [0, 1, 6, 7][draft.rng.usize(..4)]),
        _ => draft.anywhere(),
    }
}

fn lion(draft: &mut Draft<'_>) -> Spot {
    let victim = telling_spot(draft);
    let lion = (victim.0, victim.1 - 1);
    draft.put("H", lion);
    draft.put("pnbrqwhate", victim);
    let pinned = if draft.rng.bool() { lion } else { victim };
    maybe_skewer(draft, pinned);
    victim
}

fn jester(draft: &mut Draft<'_>) -> Spot {
    let spot = telling_spot(draft);
    draft.put("A", spot);
    for (right, up) in [(0, 1), (0, -1), (1, 0), (-1, 0)] {
        if draft.rng.bool() {
            draft.put("PPPNRWAKn", (spot.0 + right, spot.1 + up));
        }
    }
    maybe_skewer(draft, spot);
    spot
}

fn cannon(draft: &mut Draft<'_>) -> Spot {
    let (spot, (right, up)) = (draft.anywhere(), [(0, 1), (0, -1), (1, 0), (-1, 0)][draft.rng.usize(..4)]);
    let along = |distance: i32| (spot.0 + right * distance, spot.1 + up * distance);
    let [cannon, screen, victim] = if draft.rng.bool() { ["T", "PNBWKn", "pnrqe"] } else { ["t", "pnbw", "NK"] };
    draft.put(cannon, spot);
    draft.put(screen, along(1));
    let distance = [2, 2, 2, 3][draft.rng.usize(..4)];
    draft.put(victim, along(distance));
    maybe_skewer(draft, spot);
    along(2)
}

/// An enemy phoenix to be taken, with something at stake on its nest.
fn phoenix(draft: &mut Draft<'_>) -> Spot {
    const NEST: Spot = (3, 6);
    let spot = draft.near(NEST, 2);
    draft.put("e", spot);
    let taker = if draft.rng.bool() { (spot.0, spot.1 - 1) } else { draft.near(spot, 1) };
    draft.put("HHRQBT", taker);
    if draft.rng.u8(..3) == 0 {
        let attacked = ([2, 4][draft.rng.usize(..2)], 5);
        draft.put("K", attacked);
    } else {
        maybe_skewer(draft, NEST);
    }
    NEST
}

fn stag(draft: &mut Draft<'_>) -> Spot {
    let spot = (draft.rng.i32(0..8), draft.rng.i32(1..7));
    draft.put("G", spot);
    for _ in 0..3 {
        let (file, rank) = draft.near(spot, 1);
        draft.put("PPPW", (file, rank.clamp(1, 6)));
    }
    spot
}

fn wizard(draft: &mut Draft<'_>) -> Spot {
    let spot = telling_spot(draft);
    draft.put("Ww", spot);
    let pawn = (spot.0 + 1, 1);
    draft.put("P", pawn);
    spot
}

/// Forms that can bar castling, or take or move a rook on its corner.
fn guarded_castling(draft: &mut Draft<'_>) -> Spot {
    if draft.rng.u8(..4) == 0 {
        draft.put("G", (4, 0));
    }
    let (focus, field) = (castling(draft), FIELDS[draft.rng.usize(..4)]);
    draft.put("PNB", field);
    let (file, corner) = (draft.rng.i32(1..7), [0, 7][draft.rng.usize(..2)]);
    let pieces: &[(&str, Spot)] = match draft.rng.u8(..5) {
        0 => &[("hw", (file, 1))],
        1 => &[("t", (file, 2)), ("nb", (file, 1))],
        2 => &[("A", (corner, 1))],
        3 => &[("H", (corner, 6))],
        _ => &[("T", (corner, 5)), ("NB", (corner, 6))],
    };
    pieces.iter().for_each(|&(letters, spot)| draft.put(letters, spot));
    focus
}

/// A shogi king hemmed in on its back rank, where a dropped pawn may mate.
fn besieged(draft: &mut Draft<'_>) -> Spot {
    let king = ([0, 8, draft.rng.i32(0..9)][draft.rng.usize(..3)], 8);
    draft.put("k", king);
    for side in [-1, 1] {
        draft.put("lnpsgbr", (king.0 + side, 8));
    }
    if draft.rng.u8(..3) == 0 {
        // A pawn that can be pushed to the same square, with a gold beside it.
        let beside = (king.0 + [-1, 1][draft.rng.usize(..2)], 6);
        draft.put("P", (king.0, 6));
        draft.put("G", beside);
    }
    let guard = (king.0 + draft.rng.i32(-1..=1) * i32::from(draft.rng.u8(..4) == 0), 6);
    draft.put("GGGS", guard);
    if draft.rng.bool() {
        let pinner = (king.0 + [-3, 3][draft.rng.usize(..2)], 8);
        draft.put("R", pinner);
    }
    if draft.rng.bool() { ALONE } else { (king.0, 6) }
}
