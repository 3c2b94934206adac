//! Games for a board, in both of its modes, steered toward the situations that have been tried least.

use std::collections::HashMap;

use fastrand::Rng;

use super::Reach;
use super::line::Line;
use super::rarity::Rarity;
use crate::board::situations::{Mishap, Script, Situation, State};
use crate::rules::{Game, Move, Referee, Setup, TimeControl};
use crate::scenario::{Action, Scenario, Step};

/// How often each situation has been staged in this batch.
#[derive(Default)]
pub(super) struct Tries(HashMap<Situation, usize>);

impl Tries {
    fn take_least(&mut self, situations: impl Iterator<Item = Situation>, rng: &mut Rng) -> Option<Situation> {
        let least = situations.min_by_key(|situation| (self.count(situation), rng.u32(..)))?;
        *self.0.entry(least).or_default() += 1;
        Some(least)
    }

    fn count(&self, situation: &Situation) -> usize {
        self.0.get(situation).copied().unwrap_or(0)
    }
}

fn is_reset(situation: &Situation) -> bool {
    matches!(situation.mishap, Mishap::Reset | Mishap::SetUpWhileOff)
}

fn move_of(step: &Step) -> Option<Move> {
    if let Action::Play(text) = &step.action { Move::new(text) } else { None }
}

pub(super) struct BoardGame<'a> {
    pub reach: Reach,
    pub rng: &'a mut Rng,
    pub rarity: &'a mut Rarity,
    pub tries: &'a mut Tries,
}

impl BoardGame<'_> {
    pub fn scenario(mut self, name: String, against_ai: bool) -> Scenario {
        let mut script = Script::new(against_ai);
        let mut game = Referee::new(&Setup::initial(Game::Chess), TimeControl::Unlimited).ok();
        // Play alone seldom comes to the rarer states, so every other game opens with the way to one.
        if self.rng.bool() {
            let of_this_mode = Situation::all().filter(|situation| situation.is_against_ai() == against_ai);
            let rest = self.tries.take_least(of_this_mode, self.rng).map(|least| script.stage_example(least));
            rest.into_iter().flatten().for_each(|mv| {
                if script.is_in_play() {
                    script.play(mv)
                }
            });
            game = Referee::new(&script.position().rules().setup(), TimeControl::Unlimited).ok();
        }
        if let Some(game) = game.filter(|_| script.is_in_play()) {
            let mut line = Line::new(game, Reach { only_queens: against_ai, ..self.reach }, self.rng, self.rarity);
            if line.rng.u8(..5) == 0 {
                line.play_then_repeat(0..30)
            } else {
                line.play(20..160)
            }
            let (steps, _) = line.finish();
            self.follow(steps, &mut script);
        }
        // A few moves show what a game owes to the one before.
        if script.begin_again()
            && let Ok(game) = Referee::new(&Setup::initial(Game::Chess), TimeControl::Unlimited)
        {
            let mut line = Line::new(game, self.reach, self.rng, self.rarity);
            line.play(3..7);
            line.finish().0.iter().filter_map(move_of).for_each(|mv| script.play(mv));
        }
        script.into_scenario(name)
    }

    /// Adds the steps of a game, with situations between its moves, for as long as the board would play.
    fn follow(&mut self, steps: Vec<Step>, script: &mut Script) {
        let moves: Vec<Move> = steps.iter().filter_map(move_of).collect();
        let mut ahead = &moves[..];
        for step in steps {
            if !script.is_in_play() {
                break;
            }
            let Some(mv) = move_of(&step) else {
                script.add_aside(step);
                continue;
            };
            // A reset ends the game, so it is kept for the last move. A rare state is never let go by.
            let is_due = self.rng.u8(..8) == 0;
            let is_rare = |it: &Situation| matches!(it.state, State::Castling | State::EnPassant | State::Promoting);
            self.stage(script, ahead, |it| {
                if ahead.len() == 1 { is_reset(it) } else { !is_reset(it) && (is_due || is_rare(it)) }
            });
            if script.is_in_play() {
                script.play(mv);
            }
            ahead = &ahead[1..];
        }
        self.stage(script, &[], |_| true);
    }

    fn stage(&mut self, script: &mut Script, ahead: &[Move], is_wanted: impl Fn(&Situation) -> bool) {
        let possible = Situation::all().filter(|situation| is_wanted(situation) && script.allows(*situation, ahead));
        if let Some(least) = self.tries.take_least(possible, self.rng) {
            script.stage(least, ahead);
        }
    }
}
