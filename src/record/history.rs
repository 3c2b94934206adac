//! Histories from servers. Wizard chess has a `moves` string, a game a line, bare or inside saved states.

use std::collections::VecDeque;

use serde::Deserialize;

use super::format::is_around_json;
use super::movetext::{self, Word};
use super::{Reader, Transcript, dice_history, tags};
use crate::rules::Game;

const MAX_STATE: usize = 1 << 20;

#[derive(Deserialize)]
struct State {
    moves: String,
    rules: Option<String>,
}

#[derive(Default)]
pub struct History {
    /// A JSON state that has begun: its first line, and its text so far.
    state: Option<(usize, String)>,
}

impl Reader for History {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        // Whether it is on one line or indented, a state opens and closes at the margin.
        if text.starts_with('{') {
            self.finish(games);
            self.state = Some((number, String::new()));
        }
        match &mut self.state {
            Some((_, json)) if json.len() > MAX_STATE => {}
            Some((_, json)) => json.extend([if is_around_json(text) { "" } else { text }, "\n"]),
            None => {
                let moves = text.trim().trim_start_matches(['"', '[']);
                games.extend(movetext::opens_a_game(moves).then(|| transcript(number, moves, Game::Wizard)));
            }
        }
    }

    fn finish(&mut self, games: &mut VecDeque<Transcript>) {
        let Some((line, json)) = self.state.take() else { return };
        let bad = |cause| Transcript::bad(line, format!("not a saved state of the wizard API: {cause}"));
        games.push_back(saved_game(line, &json).unwrap_or_else(bad));
    }
}

fn saved_game(line: usize, json: &str) -> Result<Transcript, String> {
    if json.len() > MAX_STATE {
        return Err(format!("it is past the limit of {} MiB", MAX_STATE >> 20));
    }
    if dice_history::is_record(json) {
        return Ok(dice_history::read(line, json));
    }
    let state: State = serde_json::from_str(json).map_err(|error| error.to_string())?;
    let game = state.rules.as_deref().map_or(Some(Game::Wizard), tags::variant);
    Ok(transcript(line, &state.moves, game.ok_or("its `rules` are neither `wizards` nor `classic`")?))
}

fn transcript(line: usize, moves: &str, game: Game) -> Transcript {
    let mut transcript = Transcript { game: Some(game), ..Transcript::default() };
    for word in moves.split(|c: char| c.is_whitespace() || matches!(c, ',' | '"' | '[' | ']')) {
        match Word::read(word) {
            Word::Move(text) => transcript.push(line, &text),
            Word::Null => transcript.stop_at_null_move(line, word),
            Word::Result | Word::Mark => {}
        }
        if transcript.fault.is_some() {
            break;
        }
    }
    transcript
}
