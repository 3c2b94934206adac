//! PGN. Only the main line is kept, and a bad game does not take the next one with it.

use std::collections::VecDeque;
use std::mem::take;

use super::movetext::{self, Word};
use super::tags::{self, Tag};
use super::{Reader, Transcript};
use crate::rules::Game;

const MAX_VARIATION_DEPTH: usize = 1000;
const MAX_GAMES_ON_A_LINE: usize = 50_000;
/// Enough of a comment to hold its commands.
const KEPT_COMMENT: usize = 64 << 10;
/// When one of these comes twice, the first belonged to a game with no moves and no result.
const ROSTER: [&str; 7] = ["event", "site", "date", "round", "white", "black", "result"];

#[derive(Default, PartialEq, Eq)]
enum Part {
    #[default]
    Outside,
    Tags,
    Moves,
}

#[derive(Default)]
pub struct Pgn {
    game: Transcript,
    part: Part,
    roster: [bool; ROSTER.len()],
    after_blank_line: bool,
    /// An open comment's first line, and its text so far.
    comment: Option<(usize, String)>,
    depth: usize,
    variation_line: usize,
}

impl Reader for Pgn {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        let mut rest = text.trim();
        if self.comment.is_some() && self.after_blank_line && tags::is_pair(rest) {
            self.finish(games);
        }
        let blank = rest.is_empty();
        if self.comment.is_some() || !rest.starts_with('%') {
            while !rest.is_empty() {
                if games.len() == MAX_GAMES_ON_A_LINE {
                    self.part = Part::Moves;
                    self.game.fail(number, format!("the line is past the limit of {MAX_GAMES_ON_A_LINE} games"));
                    break;
                }
                rest = self.token(number, rest, games).trim_start();
                self.after_blank_line = false;
            }
        }
        self.after_blank_line = blank;
    }

    fn finish(&mut self, games: &mut VecDeque<Transcript>) {
        let Self { mut game, part, comment, depth, variation_line, .. } = take(self);
        if let Some((line, _)) = comment {
            game.fail(line, "this comment is never closed with `}`");
        } else if depth > 0 {
            game.fail(variation_line, "this variation is never closed with `)`");
        } else if part == Part::Outside {
            return;
        }
        if game.game.is_none() && game.plies.iter().any(|ply| movetext::is_upgrade(&ply.text)) {
            game.game = Some(Game::Wizard);
        }
        // In wizard chess a `!` is a lion's strike.
        if game.game != Some(Game::Wizard) {
            for ply in &mut game.plies {
                ply.text.truncate(ply.text.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            }
        }
        games.push_back(game);
    }
}

impl Pgn {
    /// Reads what `text` starts with, and gives back the rest.
    fn token<'a>(&mut self, line: usize, text: &'a str, games: &mut VecDeque<Transcript>) -> &'a str {
        if self.comment.is_some() {
            return self.comment(text);
        }
        let mut chars = text.chars();
        let (first, rest) = (chars.next(), chars.as_str());
        match first {
            Some(';') => return "",
            Some('{') => self.comment = Some((line, String::new())),
            Some('[') if self.part != Part::Moves || tags::is_pair(text) || self.after_blank_line => {
                return self.tag(line, rest, games);
            }
            _ if self.part == Part::Outside && !movetext::opens_a_game(text) => {
                return text.find('[').map(|at| &text[at..]).filter(|rest| tags::is_pair(rest)).unwrap_or("");
            }
            Some('(') => self.open_variation(line),
            Some(')') if self.depth == 0 => self.game.fail(line, "this `)` closes no variation"),
            Some(')') => self.depth -= 1,
            Some(',') => {}
            _ => {
                let length = rest.find(|c: char| c.is_whitespace() || "{}()[;,$".contains(c)).unwrap_or(rest.len());
                let (word, rest) = text.split_at(text.len() - rest.len() + length);
                if self.depth == 0 {
                    self.word(line, word, games);
                }
                return rest;
            }
        }
        rest
    }

    fn comment<'a>(&mut self, text: &'a str) -> &'a str {
        let (inside, rest) = text.split_once('}').unzip();
        if let Some((_, kept)) = self.comment.as_mut().filter(|(_, kept)| kept.len() < KEPT_COMMENT) {
            kept.extend([inside.unwrap_or(text), " "]);
        }
        if let Some((_, comment)) = self.comment.take_if(|_| rest.is_some())
            && let Some(ply) = self.game.plies.last_mut().filter(|_| self.depth == 0)
        {
            ply.clock = movetext::clock(&comment).or(ply.clock);
        }
        rest.unwrap_or("")
    }

    fn tag<'a>(&mut self, line: usize, text: &'a str, games: &mut VecDeque<Transcript>) -> &'a str {
        let (tag, rest) = Tag::read(text);
        let place = ROSTER.iter().position(|&name| name == tag.name);
        let repeated = place.is_some_and(|place| self.roster[place]) && (self.after_blank_line || tag.name == "event");
        if self.part == Part::Moves || repeated {
            self.finish(games);
        }
        self.part = Part::Tags;
        if let Some(place) = place {
            self.roster[place] = true;
        }
        tag.apply(line, &mut self.game);
        rest
    }

    fn open_variation(&mut self, line: usize) {
        self.part = Part::Moves;
        self.depth += 1;
        if self.depth == 1 {
            self.variation_line = line;
        } else if self.depth > MAX_VARIATION_DEPTH {
            self.game.fail(line, format!("variations are nested past the limit of {MAX_VARIATION_DEPTH}"));
        }
    }

    fn word(&mut self, line: usize, word: &str, games: &mut VecDeque<Transcript>) {
        self.part = Part::Moves;
        match Word::read(word) {
            Word::Move(text) => self.game.push(line, text),
            Word::Null => self.game.fail(line, format!("`{word}` is a null move, which no game can play")),
            Word::Result => self.finish(games),
            Word::Mark => {}
        }
    }
}
