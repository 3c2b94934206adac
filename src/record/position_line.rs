//! The `position` commands of USI and UCI, a game a line. The word `position` may be left out.

use std::collections::VecDeque;

use super::{Reader, Transcript};
use crate::input::plain;
use crate::rules::Game;

/// What some programs add after the last move.
const ENDINGS: [&str; 8] = ["resign", "win", "draw", "rep_draw", "rep_win", "rep_lose", "timeout", "break"];

pub struct PositionLines;

fn is_sfen_board(word: &str) -> bool {
    word.matches('/').count() == 8 && word.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '/' | '+'))
}

/// Whether a line is such a command, or a bare SFEN.
pub fn is_position(line: &str) -> bool {
    is_command(without_prefix(line))
}

/// A log puts the time or the engine's name before a command. A command in a comment stays one.
fn without_prefix(line: &str) -> &str {
    let command = line.find("position ").map(|at| &line[at..]).filter(|command| is_command(command));
    command.filter(|_| !line.trim_start().starts_with(['#', '/', ';', '{'])).unwrap_or(line)
}

fn is_command(line: &str) -> bool {
    let mut words = line.split_whitespace().skip_while(|&word| word == "position");
    match (words.next(), words.next()) {
        (Some("startpos"), None | Some("moves")) => true,
        (Some("sfen" | "fen"), Some(board)) => board.contains('/'),
        (Some(board), Some(_)) => is_sfen_board(board),
        _ => false,
    }
}

impl Reader for PositionLines {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        let text: String = text.chars().filter_map(plain).collect();
        let words: Vec<&str> = without_prefix(&text).split_whitespace().collect();
        let command = match words[..] {
            ["position", ..] => &words[1..],
            ["startpos" | "sfen" | "fen", ..] => &words[..],
            [board, ..] if board.matches('/').count() > 3 && !board.starts_with(['#', '/']) && !board.contains(':') => {
                &words[..]
            }
            // A title, or another command of the protocol.
            _ => return,
        };
        games.push_back(transcript(number, command));
    }

    fn finish(&mut self, _games: &mut VecDeque<Transcript>) {}
}

fn transcript(line: usize, command: &[&str]) -> Transcript {
    let (start, moves) = match command.iter().position(|&word| word == "moves") {
        Some(at) => (&command[..at], &command[at + 1..]),
        None => (command, &[][..]),
    };
    let is_uci = |mv: &&str| matches!(mv.as_bytes(), [b'a'..=b'h', b'1'..=b'8', ..]);
    let (game, position) = match start {
        ["startpos"] => (if moves.first().is_some_and(is_uci) { Game::Chess } else { Game::Shogi }, None),
        ["fen", fen @ ..] => (Game::Chess, Some(fen)),
        ["sfen", sfen @ ..] | sfen => (Game::Shogi, Some(sfen)),
    };
    let start = position.map(|fields| (line, fields.join(" ")));
    let mut transcript = Transcript { game: Some(game), start, ..Transcript::default() };
    for &word in moves.split_last().filter(|(last, _)| ENDINGS.contains(last)).map_or(moves, |(_, moves)| moves) {
        match word {
            "0000" | "null" | "pass" => transcript.stop_at_null_move(line, word),
            _ => transcript.push(line, word),
        }
    }
    transcript
}
