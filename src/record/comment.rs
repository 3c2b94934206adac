//! A PGN comment that is still open, and whether it ever closes.

use std::time::Duration;

use super::tags;
use crate::scenario::values::parse_duration;

/// Enough of a comment to hold its commands, or a game that it quotes.
const KEPT: usize = 64 << 10;

pub struct Comment {
    pub line: usize,
    text: String,
    /// Lines that look like the next game, and the number of the first. They are one if this comment
    /// lacks its `}`, which the next brace will tell.
    pub in_doubt: Option<(usize, String)>,
}

pub enum Fit {
    Inside,
    /// The line has been put aside in [`Comment::in_doubt`].
    Undecided,
    /// The comment was never closed.
    Outside,
}

impl Comment {
    pub fn opening_at(line: usize) -> Self {
        Self { line, text: String::new(), in_doubt: None }
    }

    /// Whether a later line still belongs to the comment.
    pub fn fit(&mut self, number: usize, line: &str, after_blank_line: bool) -> Fit {
        if self.in_doubt.is_none() && !(after_blank_line && tags::is_pair(line)) {
            return Fit::Inside;
        }
        let (_, lines) = self.in_doubt.get_or_insert((number, String::new()));
        match line.chars().find(|c| matches!(c, '{' | '}')) {
            Some('}') => {
                self.in_doubt = None;
                Fit::Inside
            }
            None if lines.len() + line.len() < KEPT => {
                lines.extend([line, "\n"]);
                Fit::Undecided
            }
            _ => Fit::Outside,
        }
    }

    pub fn push(&mut self, text: &str) {
        if self.text.len() < KEPT {
            self.text.extend([text, " "]);
        }
    }

    /// The reading in its `[%clk 0:04:57]`.
    pub fn clock(&self) -> Option<Duration> {
        let (_, rest) = self.text.split_once("%clk")?;
        parse_duration(rest.split(']').next()?)
    }
}
