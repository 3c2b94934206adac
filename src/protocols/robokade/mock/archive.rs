//! Finished matches, as the replay routes list them.

use std::collections::VecDeque;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::match_state::{MatchState, Turn, player_of, result_json, seat_id};
use super::plan::Player;
use crate::rules::{Game, Outcome, Reason, Setup};

const PAGE: usize = 50;
const KEPT_FOR: Duration = Duration::from_secs(180 * 24 * 60 * 60);
const KEPT: usize = 5000;

#[derive(Debug, Clone)]
pub struct Record {
    pub setup: Setup,
    pub players: [Player; 2],
    pub turns: Vec<Turn>,
    pub outcome: Outcome,
    pub ended_at: Duration,
}

impl Record {
    /// The match played again, if its moves are legal and bear the result out.
    pub fn replay(&self) -> Option<MatchState> {
        let mut state = MatchState::replay(&self.setup, &self.turns)?;
        if let Outcome { winner: Some(winner), reason: Reason::Resignation } = self.outcome {
            state.resign(player_of(self.setup.game, !winner));
        }
        (state.outcome() == Some(self.outcome)).then_some(state)
    }
}

#[derive(Debug)]
pub struct Archive {
    /// The date and time at which the mock's clock read zero.
    epoch: SystemTime,
    /// Oldest first, under ids that count up.
    records: VecDeque<(u64, Record)>,
    last_id: u64,
}

impl Archive {
    pub fn new(epoch: SystemTime) -> Self {
        Self { epoch, records: VecDeque::new(), last_id: 0 }
    }

    pub fn add(&mut self, record: Record) {
        if self.records.len() == KEPT {
            self.records.pop_front();
        }
        self.last_id += 1;
        self.records.push_back((self.last_id, record));
    }

    /// One page, newest first. `next` is the `before` of the page after it.
    pub fn list(&self, game: Option<Game>, before: Option<u64>, day: Option<&str>, now: Duration) -> Value {
        let mut matching = self.kept(now).rev().filter(|(id, record)| {
            game.is_none_or(|game| game == record.setup.game)
                && before.is_none_or(|before| *id < before)
                && day.is_none_or(|day| self.date(record).starts_with(day))
        });
        let page: Vec<Value> = matching.by_ref().take(PAGE).map(|(id, record)| self.summary(*id, record)).collect();
        let next = matching.next().and(page.last()).map(|last| last["id"].clone());
        json!({"ok": true, "replays": page, "next": next})
    }

    pub fn find(&self, id: &str, now: Duration) -> Option<(Value, &Record)> {
        let id: u64 = id.parse().ok()?;
        let (_, record) = self.kept(now).find(|(kept, _)| *kept == id)?;
        let mut history = self.summary(id, record);
        let end = record.replay();
        history["start"] = json!(record.setup.fen());
        history["moves"] = record.turns.iter().map(|turn| turn.mv.as_str()).collect();
        if record.setup.game == Game::Dice {
            history["rolls"] =
                record.turns.iter().map(|turn| json!(turn.roll.as_ref().map(|roll| roll.dice()))).collect();
        }
        history["verified"] = json!(end.is_some());
        history["fen"] = json!(end.map(|state| state.rules().fen()));
        Some((history, record))
    }

    fn kept(&self, now: Duration) -> impl DoubleEndedIterator<Item = &(u64, Record)> {
        self.records.iter().filter(move |(_, record)| now.saturating_sub(record.ended_at) <= KEPT_FOR)
    }

    fn date(&self, record: &Record) -> String {
        humantime::format_rfc3339_seconds(self.epoch + record.ended_at).to_string()
    }

    /// Records keep the kinds of seat, and never a name.
    fn summary(&self, id: u64, record: &Record) -> Value {
        let players = record.players.iter().enumerate().map(|(index, player)| {
            let name = match player {
                Player::Agent(_) => "Agent".into(),
                Player::Person { .. } => format!("Player {}", index + 1),
                Player::Bot(level) => format!("Bot ({})", level.name()),
            };
            json!({"seat": seat_id(index), "kind": player.kind(), "name": name})
        });
        json!({
            "id": id.to_string(),
            "game": record.setup.game.name(),
            "endedAt": self.date(record),
            "players": Value::from_iter(players),
            "moveCount": record.turns.len(),
            "result": result_json(record.setup.game, record.outcome),
        })
    }
}
