//! Whether a written position is possible, and the clause that says so.

use crate::rules::{self, FenPart, Game, Setup};
use crate::spec::{ClauseId, chess, shogi};

/// The clause that decides `fen`, and why it is not valid, if it is not.
pub fn judge(game: Game, fen: &str) -> (ClauseId, Option<String>) {
    let [possible, syntax, unreachable] = match game {
        Game::Shogi => [shogi::VALIDATE_POSSIBLE, shogi::VALIDATE_SYNTAX, shogi::VALIDATE_UNREACHABLE],
        Game::Chess | Game::Wizard | Game::Dice => {
            [chess::VALIDATE_POSSIBLE, chess::VALIDATE_SYNTAX, chess::VALIDATE_UNREACHABLE]
        }
    };
    let Err(error) = rules::open(&Setup::at(game, fen)) else {
        let is_stale = game == Game::Chess && was_in_check_before_double_step(fen).unwrap_or(false);
        let flaw = is_stale.then(|| "the double step of the en-passant square cannot have given this check".into());
        return (if is_stale { unreachable } else { possible }, flaw);
    };
    let differences = rules::open(&Setup::initial(game)).map(|initial| initial.fen_differences(fen, None));
    let placement = fen.split_whitespace().next().unwrap_or_default();
    let mut end_ranks = placement.split('/').step_by(7);
    let clause = match game {
        _ if differences.is_ok_and(|all| all.iter().any(|(part, _)| *part == FenPart::Syntax)) => syntax,
        Game::Chess if ['K', 'k'].iter().any(|&king| placement.matches(king).count() != 1) => chess::VALIDATE_KINGS,
        Game::Chess if end_ranks.any(|rank| rank.contains(['P', 'p'])) => chess::VALIDATE_PAWNS,
        _ => unreachable,
    };
    (clause, Some(error.to_string()))
}

/// Which test a library lacks if it accepts a position with this flaw: the flaw without its sides, squares and counts.
pub fn kind_of(flaw: &str) -> String {
    let is_general = |word: &&str| {
        !["white", "black"].contains(&&*word.to_lowercase()) && !word.contains(|c: char| c.is_ascii_digit())
    };
    flaw.split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.len() > 1)
        .filter(is_general)
        .collect::<Vec<_>>()
        .join(" ")
}

/// An en-passant square tells the last move, so the position before it must be possible too.
/// The rules can play on from such a position, which is why they do not refuse it themselves.
fn was_in_check_before_double_step(fen: &str) -> Option<bool> {
    let [placement, _, castling, skipped, ..] = fen.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    let (file, [pawn, origin], mover) = match *skipped.as_bytes() {
        [file @ b'a'..=b'h', b'3'] => (file, [4, 6], 'w'),
        [file @ b'a'..=b'h', b'6'] => (file, [3, 1], 'b'),
        _ => return None,
    };
    let spread = |c: char| c.to_digit(10).map_or(vec![c], |count| vec!['1'; count as usize]);
    let mut squares: Vec<char> = placement.chars().flat_map(spread).collect();
    // Each rank has eight squares and a slash.
    let [pawn, origin] = [pawn, origin].map(|row| row * 9 + usize::from(file - b'a'));
    (pawn.max(origin) < squares.len()).then(|| squares.swap(pawn, origin))?;
    let packed = |run: &[char]| if run[0] == '1' { run.len().to_string() } else { run.iter().collect() };
    let placement: String = squares.chunk_by(|a, b| a == b).map(packed).collect();
    Some(rules::open(&Setup::at(Game::Chess, format!("{placement} {mover} {castling} - 0 1"))).is_err())
}

#[test]
fn only_the_double_step_itself_can_give_a_check_beside_an_en_passant_square() {
    for (fen, is_valid) in [
        ("4k3/8/8/8/P7/8/8/K3R3 b - a3 0 1", false),
        ("k3r3/8/8/7p/8/8/8/4K3 w - h6 0 1", false),
        ("4k3/8/8/8/P7/8/8/K3R3 b - - 0 1", true),
        ("8/8/8/3k4/4P3/8/8/K7 b - e3 0 1", true),
        ("k7/r6K/8/4p3/8/8/8/8 w - e6 0 1", true),
    ] {
        assert_eq!(judge(Game::Chess, fen).1.is_none(), is_valid, "{fen}");
    }
}

#[test]
fn one_flaw_has_one_kind_for_either_side() {
    let kind = |fen| kind_of(&judge(Game::Chess, fen).1.unwrap());
    assert_eq!(kind("7k/8/8/8/8/8/8/K6R w - - 0 1"), kind("k6r/8/8/8/8/8/8/7K b - - 0 1"));
    assert_ne!(kind("7k/8/8/8/8/8/8/K6R w - - 0 1"), kind("4k3/8/8/8/8/8/8/4K3 w K - 0 1"));
}
