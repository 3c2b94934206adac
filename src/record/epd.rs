//! EPD: a chess position a line, with its perft counts and best moves. A plain FEN is such a line too.

use std::collections::VecDeque;

use super::{Reader, Transcript};
use crate::input::{excerpt, plain};
use crate::scenario::MAX_PERFT_DEPTH;

pub struct Epd;

/// Whether a line starts with the board of a FEN, and the side to move.
pub fn is_position(line: &str) -> bool {
    let mut words = line.split_whitespace();
    let is_board = |word: &str| word.matches('/').count() == 7 && word.chars().all(|c| c == '/' || c.is_alphanumeric());
    words.next().is_some_and(is_board) && matches!(words.next(), Some("w" | "b" | "W" | "B"))
}

impl Reader for Epd {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        // Anything with a few ranks is meant as a position, so that a mistyped one is reported.
        let has_ranks = |word: &str| word.starts_with(char::is_alphanumeric) && word.matches('/').count() > 3;
        if text.split_whitespace().next().is_some_and(|word| has_ranks(word) && !word.contains(':')) {
            games.push_back(position(number, text));
        }
    }

    fn finish(&mut self, _games: &mut VecDeque<Transcript>) {}
}

fn position(line: usize, text: &str) -> Transcript {
    let mut operations = operations(text).into_iter();
    let mut fields = operations.next().unwrap_or_default();
    let counters = fields.iter().skip(4).take(2).take_while(|word| word.parse::<u32>().is_ok()).count();
    let first = fields.split_off(fields.len().min(4 + counters));
    if fields.len() >= 4 {
        fields.extend(["0", "1"].into_iter().skip(counters).map(String::from));
    }

    let mut game = Transcript::default();
    for operation in [first].into_iter().chain(operations) {
        let words: Vec<&str> = operation.iter().map(String::as_str).collect();
        match words[..] {
            [] => {}
            ["id", ..] => game.event = words[1..].join(" "),
            ["hmvc", count] if fields.len() == 6 => fields[4] = count.into(),
            ["fmvn", count] if fields.len() == 6 => fields[5] = count.into(),
            // A move to avoid is a legal move as well.
            ["bm" | "am", ..] => {
                let moves = words[1..].iter().flat_map(|word| word.split(',')).filter(|mv| !mv.is_empty());
                moves.for_each(|mv| game.expect_legal(line, mv));
            }
            ["perft", depth, ..] => count(&mut game, line, depth, &words[2..]),
            [code, ..] if is_depth(code) => count(&mut game, line, &code[1..], &words[1..]),
            [code, ..] if code.starts_with(char::is_alphabetic) => {}
            [word, ..] => game.warn(line, format!("`{}` is not an EPD operation, and is left out", excerpt(word, 40))),
        }
    }
    Transcript { start: Some((line, fields.join(" "))), ..game }
}

/// Such as `D5`.
fn is_depth(code: &str) -> bool {
    matches!(code.as_bytes(), [b'D' | b'd', b'0'..=b'9'] | [b'D' | b'd', b'0'..=b'9', b'0'..=b'9'])
}

fn count(game: &mut Transcript, line: usize, depth: &str, operands: &[&str]) {
    // Joined, since a count may be written in groups of digits.
    let nodes = operands.concat().replace([',', '_'], "");
    match (depth.parse(), nodes.parse()) {
        (Ok(0), Ok(_)) => {}
        (Ok(depth), Ok(_)) if depth > MAX_PERFT_DEPTH => {
            game.warn(line, format!("perft counts past depth {MAX_PERFT_DEPTH} are left out"));
        }
        (Ok(depth), Ok(nodes)) => {
            if game.counts.insert(depth, nodes).is_some_and(|other| other != nodes) {
                game.fail(line, format!("depth {depth} has two different counts"));
            }
        }
        _ => game.fail(line, "a perft count is a depth and a number, such as `D2 400`"),
    }
}

/// The words between the semicolons. Quoted text is one word, whatever it holds.
fn operations(text: &str) -> Vec<Vec<String>> {
    let (mut operations, mut words, mut word, mut is_quoted) = (Vec::new(), Vec::new(), String::new(), false);
    for c in text.chars() {
        match plain(c) {
            Some('"' | '“' | '”') => is_quoted = !is_quoted,
            _ if is_quoted => word.push(c),
            Some(c) if c == ';' || c.is_whitespace() => {
                words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
                operations.extend((c == ';').then(|| std::mem::take(&mut words)));
            }
            c => word.extend(c),
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    operations.push(words);
    operations
}
