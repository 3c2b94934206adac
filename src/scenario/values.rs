//! The small notations of the format: times, time controls, sides, charge and lists of moves.

use std::time::Duration;

use super::{Node, Problem};
use crate::input::plain;
use crate::rules::{Charge, Game, Side, TimeControl};

/// Longer than any game, and far from any overflow.
const MAX_TIME: Duration = Duration::from_secs(366 * 24 * 3600);
pub const RESULTS: [&str; 10] = ["1-0", "0-1", "1/2-1/2", "*", "½-½", "1/2", "0.5-0.5", "1:0", "0:1", "½:½"];
/// Not a lone `+`, which in shogi would be a promotion.
const ANNOTATIONS: [&str; 14] = ["!", "?", "!!", "??", "!?", "?!", "=", "+=", "=+", "+-", "-+", "+/-", "-/+", "±"];

/// Reads `2s`, `2m58s`, `1.5s`, `3:00`, `0:02:58.5`, or a bare number of seconds.
pub fn parse_duration(text: &str) -> Option<Duration> {
    let text = text.trim();
    let time = if text.bytes().all(|byte| byte.is_ascii_digit() || b":.".contains(&byte)) {
        let parts: Vec<f64> = text.split(':').map(|part| part.parse().ok()).collect::<Option<_>>()?;
        if parts.len() > 3 || parts[1..].iter().any(|&part| part >= 60.0) {
            return None;
        }
        let seconds = parts.iter().fold(0.0, |total, part| total * 60.0 + part);
        Duration::from_millis((seconds * 1000.0).round() as u64)
    } else {
        humantime::parse_duration(&text.to_ascii_lowercase()).ok()?
    };
    (time <= MAX_TIME).then_some(time)
}

pub fn duration(node: &Node) -> Result<Duration, Problem> {
    node.parse("a time of at most a year, such as 2s, 500ms, 2m58s or 3:00", parse_duration)
}

pub fn time_control(node: &Node) -> Result<TimeControl, Problem> {
    let control = node.parse("a time control such as 3m, 5m+3s, 30s/move or unlimited", |text| {
        let text = text.to_ascii_lowercase();
        if matches!(text.as_str(), "unlimited" | "none") {
            return Some(TimeControl::Unlimited);
        }
        let positive = |text: &str| parse_duration(text).filter(|time| !time.is_zero());
        if let Some(budget) = text.strip_suffix("/move").or(text.strip_suffix("/turn")) {
            return positive(budget).map(TimeControl::PerMove);
        }
        let (initial, increment) = text.split_once('+').unwrap_or((&text, "0"));
        Some(TimeControl::Bank { initial: positive(initial)?, increment: parse_duration(increment)? })
    })?;
    // Players write 5+3 for minutes, and PGN writes 300+3 for seconds.
    let initial = node.text()?.split('+').next().unwrap_or_default().trim();
    if initial.parse::<f64>().is_ok() {
        let problem = node.problem(format!("`{initial}` could be minutes or seconds"));
        return Err(problem.hint(format!("write {initial}m or {initial}s")));
    }
    Ok(control)
}

pub fn side(node: &Node) -> Result<Side, Problem> {
    node.parse("white or black", Side::named)
}

pub fn charge(node: &Node) -> Result<Charge, Problem> {
    let values: Vec<u8> = node.items().iter().map(Node::number).collect::<Result<_, _>>().unwrap_or_default();
    values.try_into().map_err(|_| node.mismatch("four charges, for c4, f4, c5 and f5, such as [1, 0, 0, 0]"))
}

/// A line of moves, written as text or as a list.
pub fn line(node: &Node) -> Result<String, Problem> {
    match node.items() {
        [only] => only.text().map(str::to_owned),
        parts => Ok(parts.iter().map(Node::text).collect::<Result<Vec<_>, _>>()?.join(" ")),
    }
}

/// The moves of a line, without move numbers, annotations and results. In Dice Chess the line is one turn.
pub fn moves_of(line: &str, game: Game) -> impl Iterator<Item = &str> {
    words_of(line, game).filter(move |word| game == Game::Dice || !is_remark(word, game))
}

fn words_of(line: &str, game: Game) -> impl Iterator<Item = &str> {
    let whole = game == Game::Dice;
    line.split(move |c: char| !whole && (c.is_whitespace() || c == ','))
        .map(|word| without_move_number(word.trim()))
        .filter(move |word| whole || !matches!(*word, "" | "e.p."))
}

/// Only what cannot be part of a move: any other stray word must be reported, not passed over.
fn is_remark(word: &str, game: Game) -> bool {
    if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return word.starts_with('e') && matches!(word.trim_end_matches(['+', '#']), "ep" | "e.p.");
    }
    let word: String = word.chars().filter_map(plain).collect();
    let is_number = |text: &str| !text.starts_with('0') && text.parse::<u16>().is_ok();
    RESULTS.contains(&word.as_str())
        || ANNOTATIONS.contains(&word.as_str())
        || word.strip_prefix('$').is_some_and(is_number)
        || (game != Game::Shogi && is_number(&word))
}

fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…', ' ']) } else { word }
}

/// Alternative moves, such as a list of legal ones. In Dice Chess each item is one turn.
pub fn move_set(node: &Node, game: Game) -> Result<Vec<String>, Problem> {
    let mut moves = Vec::new();
    for item in node.items() {
        moves.extend(words_of(&line(item)?, game).map(str::to_owned));
    }
    Ok(moves)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_read_as_people_write_them() {
        for (text, millis) in
            [("2m58s", 178_000), ("3:00", 180_000), ("0:02:58.5", 178_500), ("1.5s", 1500), ("2", 2000)]
        {
            assert_eq!(parse_duration(text), Some(Duration::from_millis(millis)), "{text}");
        }
        for text in ["", "soon", "-1s", "3:75", "1:2:3:4", "99999999999999999999", "400 days"] {
            assert_eq!(parse_duration(text), None, "{text}");
        }
    }

    #[test]
    fn move_numbers_and_results_are_not_moves() {
        let moves: Vec<_> = moves_of("1. e4 e5 2.Nf3 2... Nc6, 0-0 exd6 e.p. 1-0", Game::Chess).collect();
        assert_eq!(moves, ["e4", "e5", "Nf3", "Nc6", "0-0", "exd6"]);
        let moves: Vec<_> = moves_of("1 e4 !? e5 $1 2 exd6 ep +/- 00 e.p.+ ½:½ 1–0", Game::Chess).collect();
        assert_eq!(moves, ["e4", "e5", "exd6", "00"]);
        assert_eq!(moves_of("N f3 ♘ f6 ( e4 )", Game::Chess).count(), 7);
        assert_eq!(moves_of("7g7f 34 P*5e 8h2b +", Game::Shogi).count(), 5);
        assert_eq!(moves_of("e2e4 g1f3", Game::Dice).collect::<Vec<_>>(), ["e2e4 g1f3"]);
    }
}
