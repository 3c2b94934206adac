//! Everything that one browser holds: the Practice game, the Daily, and the Daily's history.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::game::PracticeGame;
use super::{Request, seeded};
use crate::rules::{Game, Move, Referee, Setup, TimeControl};
use crate::scenario::practice::{Day, Difficulty, SideChoice};

#[derive(Debug, Default)]
pub struct Browser {
    practice: Option<PracticeGame>,
    daily: Option<(Day, PracticeGame)>,
    in_daily: bool,
    history: BTreeMap<Day, &'static str>,
    seeds_created: u64,
}

/// The error code of a request that changed nothing.
type Refused = &'static str;

impl Browser {
    pub fn answer(&mut self, request: Request) -> Value {
        let state = self.perform(request).and_then(|hint| {
            self.record_result();
            self.state(hint)
        });
        state.unwrap_or_else(|code| json!({"error": code}))
    }

    /// Gives the hint, if one was asked for.
    fn perform(&mut self, request: Request) -> Result<Option<Move>, Refused> {
        match request {
            Request::Practice { seed, side, level, fen } => {
                let start = start(fen)?;
                *self = Self { seeds_created: self.seeds_created, ..Self::default() };
                let seed = seed.unwrap_or_else(|| self.create_seed());
                self.practice = Some(PracticeGame::new(seed, side, level, start));
            }
            Request::Fresh => {
                let (choice, level) = self.practice.as_ref().map(|game| (game.choice, game.level)).unwrap_or_default();
                self.practice = Some(PracticeGame::new(self.create_seed(), choice, level, start(None)?));
                self.in_daily = false;
            }
            Request::Daily { date } => {
                if self.daily.as_ref().is_none_or(|(saved, _)| *saved != date) {
                    let seed = format!("daily-{date}");
                    self.daily =
                        Some((date, PracticeGame::new(seed, SideChoice::Random, Difficulty::Standard, start(None)?)));
                }
                self.in_daily = true;
            }
            Request::Resume if self.practice.is_none() => return Err("no-game"),
            Request::Resume => self.in_daily = false,
            Request::Decide { r#move } => {
                self.game()?.decide(Move::new(&r#move).ok_or("illegal")?).or(Err("illegal"))?
            }
            Request::Hint => return self.game()?.hint().ok_or("game-over").map(Some),
            Request::Undo => self.game()?.undo(),
            Request::Restart => self.game()?.restart(),
            Request::Resign => {
                let game = self.game()?;
                game.referee.resign(game.side).or(Err("game-over"))?;
            }
            // Every change is saved as it is made, so the page holds nothing that a reload could lose.
            Request::Reload => {}
            Request::Other => return Err("unsupported"),
        }
        Ok(None)
    }

    fn game(&mut self) -> Result<&mut PracticeGame, Refused> {
        let game = if self.in_daily { self.daily.as_mut().map(|(_, game)| game) } else { self.practice.as_mut() };
        game.ok_or("no-game")
    }

    /// Counted, not drawn, so that the same run gives the same report.
    fn create_seed(&mut self) -> String {
        self.seeds_created += 1;
        format!("{:012x}", seeded(&self.seeds_created.to_string()).u64(..1 << 48))
    }

    /// A day's first result stands.
    fn record_result(&mut self) {
        if let Some((day, game)) = &self.daily
            && let Some(outcome) = game.referee.outcome()
        {
            let result = outcome.winner.map_or("draw", |winner| if winner == game.side { "win" } else { "loss" });
            self.history.entry(*day).or_insert(result);
        }
    }

    /// The run of finished days up to today, or up to yesterday while today's Daily is open.
    fn streak(&self) -> usize {
        let Some((today, _)) = self.daily else { return 0 };
        let days = today.and_earlier().skip(usize::from(!self.history.contains_key(&today)));
        days.take_while(|day| self.history.contains_key(day)).count()
    }

    fn state(&mut self, hint: Option<Move>) -> Result<Value, Refused> {
        let (history, streak) = (json!(self.history), self.streak());
        let game = self.game()?;
        let outcome = game.referee.outcome();
        let legal = if outcome.is_none() { game.referee.rules().legal() } else { Vec::new() };
        let texts = |moves: &[Move]| moves.iter().map(Move::as_str).collect::<Value>();
        Ok(json!({
            "fen": game.referee.rules().fen(),
            "moves": texts(&game.moves),
            "legal": texts(&legal),
            "outcome": outcome.map(|outcome| json!({"winner": outcome.winner, "reason": outcome.reason.name()})),
            "seed": game.seed,
            "url": format!("?seed={}", form_urlencoded::byte_serialize(game.seed.as_bytes()).collect::<String>()),
            "side": game.side,
            "orientation": game.side,
            "level": game.level,
            "assisted": game.assisted,
            "hint": hint.as_ref().map(Move::as_str),
            "history": history,
            "streak": streak,
            "days": {},
        }))
    }
}

fn start(fen: Option<String>) -> Result<Referee, Refused> {
    Referee::new(&Setup { fen, ..Setup::initial(Game::Shogi) }, TimeControl::Unlimited).or(Err("invalid-position"))
}
