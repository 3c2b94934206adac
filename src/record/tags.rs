//! PGN's tag pairs.

use super::timing::StatedControl;
use super::transcript::Transcript;
use crate::input::excerpt;
use crate::rules::Game;

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Whether a line starts with a well-formed pair, such as `[Event "…"]`.
pub fn is_pair(line: &str) -> bool {
    let named = line.strip_prefix('[').filter(|rest| rest.starts_with(char::is_alphabetic));
    let value = named.map(|rest| rest.trim_start_matches(is_in_name).trim_start());
    value.is_some_and(|value| value.starts_with(QUOTES) && value.trim_end().ends_with(']'))
}

/// Whether `line` starts with the next part of a pair, of which `start` has been read after its `[`.
pub fn continues(start: &str, line: &str) -> bool {
    match start {
        "" if line.starts_with(char::is_alphabetic) => {
            let value = line.trim_start_matches(is_in_name).trim_start();
            value.is_empty() || value.starts_with(QUOTES)
        }
        _ if start.chars().all(is_in_name) => line.starts_with(QUOTES),
        _ => line.starts_with(']'),
    }
}

fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub struct Tag {
    /// In lower case.
    pub name: String,
    pub value: String,
}

impl Tag {
    /// Reads the pair that follows a `[`, and gives back the rest of the line. Values often hold
    /// brackets and unescaped quotes, so only a quote and a bracket together end one.
    pub fn read(text: &str) -> (Self, &str) {
        let closes = |&(at, _): &(usize, &str)| {
            let inside = text[..at].trim_end();
            inside.ends_with(QUOTES) && (!inside.ends_with("\\\"") || inside.ends_with("\\\\\""))
        };
        let end = text.match_indices(']').find(closes).map(|(at, _)| at).or(text.rfind(']'));
        let (pair, rest) = end.map_or((text, ""), |end| (&text[..end], &text[end + 1..]));
        let pair = pair.trim();
        let (name, value) = pair.split_at(pair.find(|c| !is_in_name(c)).unwrap_or(pair.len()));
        let value = value.trim_start();
        let value = value.strip_prefix(QUOTES).unwrap_or(value);
        let value = value.strip_suffix(QUOTES).unwrap_or(value).trim();
        (Self { name: name.to_ascii_lowercase(), value: value.replace("\\\"", "\"").replace("\\\\", "\\") }, rest)
    }

    pub fn apply(self, line: usize, game: &mut Transcript) {
        match self.name.as_str() {
            "white" => game.players[0] = self.value,
            "black" => game.players[1] = self.value,
            "event" => game.event = self.value,
            "date" => game.date = self.value,
            "timecontrol" => game.control = StatedControl::parse(&self.value),
            "fen" if self.value.len() > 1 => game.start = Some((line, self.value)),
            "variant" => match variant(&self.value) {
                Some(variant) => game.game = Some(variant),
                None => {
                    game.fail(line, format!("the variant `{}` is not chess or wizard chess", excerpt(&self.value, 40)))
                }
            },
            _ => {}
        }
    }
}

/// The game that a `Variant` tag, or a server's `rules`, names.
pub fn variant(name: &str) -> Option<Game> {
    let name: String = name.chars().filter(char::is_ascii_alphanumeric).collect();
    match name.to_ascii_lowercase().as_str() {
        "" | "chess" | "standard" | "normal" | "regular" | "classic" | "classical" | "fromposition" => {
            Some(Game::Chess)
        }
        "wizard" | "wizards" | "wizardchess" | "wizardschess" => Some(Game::Wizard),
        _ => None,
    }
}
