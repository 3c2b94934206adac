//! A client that asks for Citadel chooses its own colour, so a set-up position may have to be mirrored.

use crate::protocols::wizard::mock::Opening;
use crate::rules::Setup;

pub fn opening(mut setup: Setup, is_mirrored: bool) -> Opening {
    if is_mirrored {
        setup.fen = Some(mirror_fen(setup.fen()));
        setup.charge = setup.charge.map(|[c4, f4, c5, f5]| [c5, f5, c4, f4]);
    }
    // White moves at even plies, as in any game.
    Opening { ply: usize::from(setup.fen().split(' ').nth(1) == Some("b")), setup }
}

pub fn flip_ranks(text: &str) -> String {
    let flip = |c: char| c.to_digit(9).and_then(|rank| char::from_digit(9 - rank, 10)).unwrap_or(c);
    text.chars().map(flip).collect()
}

fn mirror_fen(fen: &str) -> String {
    let swap = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let field = |(index, text): (usize, &str)| match index {
        0 => text.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap).collect(),
        1 => if text == "w" { "b" } else { "w" }.to_owned(),
        2 => "KQkq-".chars().filter(|&right| text.contains(swap(right))).collect(),
        3 => flip_ranks(text),
        _ => text.to_owned(),
    };
    fen.split_whitespace().enumerate().map(field).collect::<Vec<String>>().join(" ")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_field_changes_colour() {
        assert_eq!(super::mirror_fen("r3k3/8/8/3pP3/8/8/8/4K2R w Kq d6 0 9"), "4k2r/8/8/8/3Pp3/8/8/R3K3 b Qk d3 0 9");
    }
}
