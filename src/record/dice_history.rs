//! The history of a Dice Chess game, as `GET /games/{id}/history` gives it.

use serde::Deserialize;

use super::Transcript;
use crate::rules::{Game, Roll};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct History {
    game_id: Option<String>,
    players: Option<Players>,
    finished_at: Option<String>,
    initial_dfen: Option<String>,
    turns: Vec<Turn>,
}

#[derive(Deserialize)]
struct Players {
    white: Player,
    black: Player,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Turn {
    dice: Vec<u8>,
    moves: Vec<String>,
    fen_after: Option<String>,
}

pub fn is_record(json: &str) -> bool {
    json.contains("\"turns\"") || json.contains("\"initialDfen\"")
}

/// `line` is where `json` starts.
pub fn read(line: usize, json: &str) -> Transcript {
    let history: History = match serde_json::from_str(json) {
        Ok(history) => history,
        Err(error) => {
            return Transcript::bad(
                line + error.line().saturating_sub(1),
                format!("not a Dice Chess history: {error}"),
            );
        }
    };
    let mut transcript = Transcript {
        game: Some(Game::Dice),
        players: history
            .players
            .map(|it| [it.white, it.black].map(|player| player.name.unwrap_or_default()))
            .unwrap_or_default(),
        event: history.game_id.unwrap_or_default(),
        date: history.finished_at.unwrap_or_default().chars().take(10).collect(),
        start: history.initial_dfen.map(|dfen| (line, dfen.split_whitespace().take(6).collect::<Vec<_>>().join(" "))),
        ..Transcript::default()
    };
    // The line of each turn, for messages.
    let lines = json.lines().zip(line..).flat_map(|(text, line)| text.matches("\"dice\"").map(move |_| line));
    for (turn, line) in history.turns.into_iter().zip(lines.chain(std::iter::repeat(line))) {
        let Some(roll) = Roll::new(&turn.dice) else {
            transcript.fail(line, "a roll is one to three dice, each from 1 to 6");
            break;
        };
        transcript.push(line, &if turn.moves.is_empty() { "pass".into() } else { turn.moves.join(" ") });
        transcript.rolls.push(roll);
        transcript.final_fen = turn.fen_after.map(|fen| (line, fen));
    }
    transcript
}
