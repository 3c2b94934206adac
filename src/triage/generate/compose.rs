//! Sparse positions built around a rule that play seldom reaches. Many are invalid, and are thrown away.

use fastrand::Rng;

use super::draft::{Draft, Spot, recolour};
use super::themes::{ALONE, FIELDS, Theme};
use crate::rules::{Game, Move, Setup};

/// A position on `theme`, and the move to open with, if the theme has one.
pub(super) fn position(game: Game, theme: Theme, rng: &mut Rng) -> (Setup, Option<Move>) {
    let turned = rng.bool();
    let mut draft = Draft::new(if game == Game::Shogi { 9 } else { 8 }, rng);
    let focus = theme(&mut draft);
    for (royals, king) in [("KG", "K"), ("kg", "k")] {
        // Shogi allows a mating problem without a king, but not every library does.
        while draft.find(if game == Game::Shogi { king } else { royals }).is_none() {
            let spot = if draft.rng.u8(..3) == 0 && focus != ALONE { draft.near(focus, 2) } else { draft.anywhere() };
            draft.put(king, spot);
        }
    }
    let crowd = if focus == ALONE { 0 } else { draft.rng.usize(..7) };
    let spots: Vec<Spot> =
        (0..crowd).map(|_| if draft.rng.bool() { draft.near(focus, 2) } else { draft.anywhere() }).collect();
    if game == Game::Shogi {
        return (finish_shogi(draft, &spots, turned), None);
    }
    let lead = draft.lead_move(turned);
    (finish_chess(game, draft, &spots, turned), lead)
}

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
        0 => [96, 98, 99, 99][draft.rng.usize(..4)],
        1 if game != Game::Dice => [148, 149, 149][draft.rng.usize(..3)],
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kings_are_always_on_the_board() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..2000 {
            let theme = super::super::themes::choose(Game::Shogi, &mut rng);
            let (setup, _) = position(Game::Shogi, theme, &mut rng);
            assert!(setup.fen().contains('K') && setup.fen().contains('k'), "{}", setup.fen());
        }
    }
}
