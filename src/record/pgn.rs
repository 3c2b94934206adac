//! PGN. Only the main line is kept, and a bad game does not take the next one with it.

use std::collections::VecDeque;
use std::mem::take;

use super::comment::{Comment, Fit};
use super::movetext::{self, Word};
use super::tags::{self, Tag};
use super::transcript::too_long;
use super::{Reader, Transcript};
use crate::rules::Game;

const MAX_VARIATION_DEPTH: usize = 1000;
const MAX_GAMES_ON_A_LINE: usize = 50_000;
/// How far to look for the end of a command outside a comment.
const MAX_COMMAND: usize = 40;
/// When one of these comes twice, the first belonged to a game with no moves and no result.
const ROSTER: [&str; 7] = ["event", "site", "date", "round", "white", "black", "result"];

#[derive(Default, PartialEq, Eq)]
enum Part {
    #[default]
    Outside,
    Tags,
    Moves,
    /// The rest of a game that is past a limit, up to the next line of tags.
    Excess,
}

#[derive(Default)]
pub struct Pgn {
    game: Transcript,
    part: Part,
    roster: [bool; ROSTER.len()],
    /// The line and the text so far of a tag that may go on in the next line.
    open_tag: Option<(usize, String)>,
    after_blank_line: bool,
    comment: Option<Comment>,
    depth: usize,
    variation_line: usize,
}

impl Reader for Pgn {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        let mut text = text.trim();
        let joined;
        if let Some((first, start)) = self.open_tag.take() {
            if tags::continues(&start, text) {
                joined = format!("{start} {text}");
                text = self.tag(first, &joined, games).trim_start();
                if text.is_empty() {
                    return;
                }
            } else {
                self.apply_tag(first, &start, games);
            }
        }
        if self.part == Part::Excess {
            if !tags::is_pair(text) {
                return;
            }
            self.part = Part::Outside;
        }
        match self.comment.as_mut().map(|comment| comment.fit(number, text, self.after_blank_line)) {
            Some(Fit::Undecided) => return,
            Some(Fit::Outside) => self.end_game(games),
            Some(Fit::Inside) => {}
            None if self.starts_an_untagged_game(text) => self.end_game(games),
            None => {}
        }
        let is_escaped = self.comment.is_none() && text.starts_with('%');
        let mut rest = if is_escaped { "" } else { text };
        while !rest.is_empty() && self.part != Part::Excess {
            if games.len() == MAX_GAMES_ON_A_LINE {
                return self.refuse(
                    number,
                    format!("the line is past the limit of {MAX_GAMES_ON_A_LINE} games"),
                    games,
                );
            }
            rest = self.token(number, rest, games).trim_start();
            self.after_blank_line = false;
        }
        self.after_blank_line = text.is_empty();
    }

    fn finish(&mut self, games: &mut VecDeque<Transcript>) {
        // An unclosed comment may have held a later game back.
        while matches!(self.part, Part::Tags | Part::Moves) || self.comment.is_some() || self.open_tag.is_some() {
            if let Some((line, text)) = self.open_tag.take() {
                self.apply_tag(line, &text, games);
            }
            self.end_game(games);
        }
    }
}

impl Pgn {
    fn end_game(&mut self, games: &mut VecDeque<Transcript>) {
        let Self { mut game, comment, depth, variation_line, .. } = take(self);
        if let Some(comment) = &comment {
            game.fail(comment.line, "this comment is never closed with `}`");
        } else if depth > 0 {
            game.fail(variation_line, "this variation is never closed with `)`");
        }
        if game.game.is_none() && game.plies.iter().any(|ply| movetext::is_upgrade(&ply.text)) {
            game.game = Some(Game::Wizard);
        }
        game.plies.shrink_to_fit();
        games.push_back(game);
        if let Some((first, lines)) = comment.and_then(|comment| comment.in_doubt) {
            (first..).zip(lines.lines()).for_each(|(number, text)| self.line(number, text, games));
        }
    }

    /// Ends a game that is past a limit, without reading on to its end.
    fn refuse(&mut self, line: usize, cause: String, games: &mut VecDeque<Transcript>) {
        self.game.fail(line, cause);
        self.end_game(games);
        self.part = Part::Excess;
    }

    /// Whether the moves start again at 1, after a game with no result that stood apart or on one line.
    fn starts_an_untagged_game(&self, text: &str) -> bool {
        let [first, .., last] = &self.game.plies[..] else { return false };
        let stood_on_one_line = first.line == last.line && self.game.plies.len() > 2;
        self.depth == 0 && (self.after_blank_line || stood_on_one_line) && movetext::starts_at_move_one(text)
    }

    /// Reads what `text` starts with, and gives back the rest.
    fn token<'a>(&mut self, line: usize, text: &'a str, games: &mut VecDeque<Transcript>) -> &'a str {
        if self.comment.is_some() {
            return self.comment_up_to('}', text);
        }
        let mut chars = text.chars();
        let (first, rest) = (chars.next(), chars.as_str());
        match first {
            Some(';') => return "",
            Some('{') => self.comment = Some(Comment::opening_at(line)),
            // A command or a diagram's mark that has lost its braces: `[%clk 0:01:00]`, `[#]`.
            Some('[') if rest.starts_with(['%', '#']) && rest.bytes().take(MAX_COMMAND).any(|byte| byte == b']') => {
                self.comment = Some(Comment::opening_at(line));
                return self.comment_up_to(']', rest);
            }
            Some('[') if self.part != Part::Moves || tags::is_pair(text) || self.after_blank_line => {
                return self.tag(line, rest, games);
            }
            _ if self.part == Part::Outside && !movetext::opens_a_game(text) => {
                return text.find('[').map(|at| &text[at..]).filter(|rest| tags::is_pair(rest)).unwrap_or("");
            }
            Some('(') => self.open_variation(line, games),
            Some(')') if self.depth == 0 => self.game.fail(line, "this `)` closes no variation"),
            Some(')') => self.depth -= 1,
            Some(',') => {}
            _ => {
                let (word, rest) = movetext::split_word(text);
                if self.depth == 0 {
                    self.word(line, word, games);
                }
                return rest;
            }
        }
        rest
    }

    fn comment_up_to<'a>(&mut self, end: char, text: &'a str) -> &'a str {
        let (inside, rest) = text.split_once(end).unzip();
        self.comment.iter_mut().for_each(|comment| comment.push(inside.unwrap_or(text)));
        if let Some(closed) = self.comment.take_if(|_| rest.is_some())
            && let Some(ply) = self.game.plies.last_mut().filter(|_| self.depth == 0 && !self.game.is_stopped)
        {
            ply.clock = closed.clock().or(ply.clock);
        }
        rest.unwrap_or("")
    }

    fn tag<'a>(&mut self, line: usize, text: &'a str, games: &mut VecDeque<Transcript>) -> &'a str {
        if text.contains(']') {
            return self.apply_tag(line, text, games);
        }
        self.open_tag = Some((line, text.trim().into()));
        ""
    }

    fn apply_tag<'a>(&mut self, line: usize, text: &'a str, games: &mut VecDeque<Transcript>) -> &'a str {
        let (tag, rest) = Tag::read(text);
        let place = ROSTER.iter().position(|&name| name == tag.name);
        let repeated = place.is_some_and(|place| self.roster[place]) && (self.after_blank_line || tag.name == "event");
        if self.part == Part::Moves || repeated {
            self.end_game(games);
        }
        self.part = Part::Tags;
        if let Some(place) = place {
            self.roster[place] = true;
        }
        tag.apply(line, &mut self.game);
        rest
    }

    fn open_variation(&mut self, line: usize, games: &mut VecDeque<Transcript>) {
        self.part = Part::Moves;
        self.depth += 1;
        if self.depth == 1 {
            self.variation_line = line;
        } else if self.depth > MAX_VARIATION_DEPTH {
            self.refuse(line, format!("variations are nested past the limit of {MAX_VARIATION_DEPTH}"), games);
        }
    }

    fn word(&mut self, line: usize, word: &str, games: &mut VecDeque<Transcript>) {
        self.part = Part::Moves;
        match Word::read(word) {
            // The result of a game that both players forfeited.
            Word::Move(text) if text == "0-0" && self.game.plies.is_empty() && self.game.start.is_none() => {
                self.end_game(games)
            }
            Word::Move(_) if self.game.is_full() => self.refuse(line, too_long(), games),
            Word::Move(text) => self.game.push(line, &text),
            Word::Null => self.game.stop_at_null_move(line, word),
            Word::Result => self.end_game(games),
            Word::Mark => {}
        }
    }
}
