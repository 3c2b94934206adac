//! Sparse positions built around a rule that play seldom reaches. Many are invalid, and are thrown away.

use fastrand::Rng;

use super::draft::{Draft, Spot, recolour};
use crate::rules::{Game, Setup};

/// Places the pieces that a rule needs, and gives the square that the rest should crowd around.
pub(super) type Theme = fn(&mut Draft<'_>) -> Spot;

const CHESS: &[Theme] = &[castling, castling, en_passant, en_passant, promotion, pin, cornered, material, melee];
const WIZARD: &[Theme] =
    &[field, field, lion, lion, jester, jester, cannon, cannon, phoenix, phoenix, stag, wizard, guarded_castling];
const SHOGI: &[Theme] = &[besieged, besieged, besieged, shogi_pin, melee];
const FIELDS: [Spot; 4] = [(2, 3), (5, 3), (2, 4), (5, 4)];

pub(super) fn theme(game: Game, rng: &mut Rng) -> Theme {
    let themes = match game {
        Game::Shogi => SHOGI,
        Game::Wizard if rng.u8(..4) > 0 => WIZARD,
        _ => CHESS,
    };
    themes[rng.usize(..themes.len())]
}

pub(super) fn position(game: Game, theme: Theme, rng: &mut Rng) -> Setup {
    let turned = rng.bool();
    let mut draft = Draft::new(if game == Game::Shogi { 9 } else { 8 }, rng);
    let focus = theme(&mut draft);
    for (royals, king) in [("KG", "K"), ("kg", "k")] {
        if draft.find(if game == Game::Shogi { king } else { royals }).is_none() {
            let spot = if draft.rng.u8(..3) == 0 && focus != ALONE { draft.near(focus, 2) } else { draft.anywhere() };
            draft.put(king, spot);
        }
    }
    let crowd = if focus == ALONE { 0 } else { draft.rng.usize(..7) };
    let spots: Vec<Spot> =
        (0..crowd).map(|_| if draft.rng.bool() { draft.near(focus, 2) } else { draft.anywhere() }).collect();
    if game == Game::Shogi { finish_shogi(draft, &spots, turned) } else { finish_chess(game, draft, &spots, turned) }
}

/// The focus of a theme that wants no other pieces.
const ALONE: Spot = (-1, -1);

fn finish_chess(game: Game, mut draft: Draft<'_>, crowd: &[Spot], turned: bool) -> Setup {
    for &spot in crowd {
        let letters = if game == Game::Wizard && draft.rng.bool() { "WHATEwhate" } else { "PPNBRQppnbrq" };
        draft.put(if matches!(spot.1, 0 | 7) && letters.contains('P') { "NBRnbr" } else { letters }, spot);
    }
    let wings = [('K', 7, 0), ('Q', 0, 0), ('k', 7, 7), ('q', 0, 7)].map(|(right, file, rank)| {
        let at_home = draft.at((4, rank)) == Some(recolour('K', rank == 7))
            && draft.at((file, rank)) == Some(recolour('R', rank == 7));
        (at_home && draft.rng.u8(..6) > 0).then(|| recolour(right, turned))
    });
    let rights: String = "KQkq".chars().filter(|&right| wings.contains(&Some(right))).collect();
    let halfmove = match draft.rng.u8(..12) {
        0 => draft.rng.u32(95..100),
        1 if game != Game::Dice => draft.rng.u32(146..150),
        _ => draft.rng.u32(..6),
    };
    let (placement, turn) = (draft.placement(turned), if turned { 'b' } else { 'w' });
    let fen = format!("{placement} {turn} {} - {halfmove} 90", if rights.is_empty() { "-" } else { &rights });
    let charge = [0, 1, 2, 3].map(|index| {
        let ordinary = draft
            .at(FIELDS[if turned { index ^ 2 } else { index }])
            .is_some_and(|piece| "PNBRQKpnbrqk".contains(piece));
        if ordinary { [1, 2, 3, 3][draft.rng.usize(..4)] } else { 0 }
    });
    Setup { charge: (game == Game::Wizard).then_some(charge), ..Setup::at(game, fen) }
}

fn finish_shogi(mut draft: Draft<'_>, crowd: &[Spot], turned: bool) -> Setup {
    for &spot in crowd {
        draft.put("PLNSGBRplnsgbr", spot);
        if draft.rng.u8(..5) == 0 && draft.at(spot).is_some_and(|piece| !"KGkg".contains(piece)) {
            draft.promote(spot);
        }
    }
    let mut held: Vec<char> = (0..draft.rng.usize(..3)).map(|_| draft.letter("RBGSNLPrbgsnlp")).collect();
    held.retain(|&letter| draft.count(letter) == 0);
    held.extend(std::iter::repeat_n('P', [0, 1, 1, 1, 6][draft.rng.usize(..5)]));
    let hand = |letter: char| match held.iter().filter(|&&piece| recolour(piece, turned) == letter).count() {
        0 => String::new(),
        1 => letter.into(),
        count => format!("{count}{letter}"),
    };
    let hands: String = "RBGSNLPrbgsnlp".chars().map(hand).collect();
    let turn = if turned { 'w' } else { 'b' };
    let number = if turned { 2 } else { 1 };
    Setup::at(
        Game::Shogi,
        format!("{} {turn} {} {number}", draft.placement(turned), if hands.is_empty() { "-" } else { &hands }),
    )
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

/// The mover can double-step beside an enemy pawn, which may be pinned, alone or with its victim.
fn en_passant(draft: &mut Draft<'_>) -> Spot {
    let file = draft.rng.i32(0..8);
    let taker = (file + [-1, 1][draft.rng.usize(..2)], 3);
    draft.put("P", (file, 1));
    draft.put("p", taker);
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
    let file = draft.rng.i32(0..8);
    draft.put("P", (file, 6));
    if draft.rng.bool() {
        draft.put("k", (4, 7));
        [0, 7].into_iter().for_each(|corner| draft.put("r", (corner, 7)));
    }
    (file, 7)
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
    let letters = ["BBbb", "NBnb", "NBnbPp"][draft.rng.usize(..3)];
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
    let focus = castling(draft);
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
    let guard = (king.0 + draft.rng.i32(-1..=1) * i32::from(draft.rng.u8(..4) == 0), 6);
    draft.put("GGGS", guard);
    if draft.rng.bool() {
        let pinner = (king.0 + [-3, 3][draft.rng.usize(..2)], 8);
        draft.put("R", pinner);
    }
    if draft.rng.bool() { ALONE } else { (king.0, 6) }
}
