//! One generated game, step by step.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;

use super::Reach;
use super::rarity::{self, Rarity, SAMPLE};
use crate::rules::{Game, Move, Referee, Roll, Rules, Setup};
use crate::scenario::Step;

/// A Dice Chess turn is several moves, and its tree costs as much as hundreds.
const DICE_BREVITY: usize = 4;
/// Larger trees take an adapter seconds, and show nothing that small ones do not.
const MAX_TREE: usize = 1500;

pub(super) struct Line<'a> {
    game: Referee,
    reach: Reach,
    pub rng: &'a mut Rng,
    rarity: &'a mut Rarity,
    steps: Vec<Step>,
    /// The position after the rarest move so far, with that move's worth.
    highlight: Option<(f32, Setup)>,
}

impl<'a> Line<'a> {
    pub fn new(game: Referee, reach: Reach, rng: &'a mut Rng, rarity: &'a mut Rarity) -> Self {
        Self { game, reach, rng, rarity, steps: Vec::new(), highlight: None }
    }

    pub fn finish(mut self) -> (Vec<Step>, Option<Setup>) {
        if self.game.outcome().is_none() && !self.game.rules().awaits_roll() {
            self.offer_near_misses(2);
        }
        (self.steps, self.highlight.map(|highlight| highlight.1))
    }

    /// Plays rare moves, with a share of random ones to keep the positions varied.
    pub fn play(&mut self, plies: Range<usize>) {
        for ply in 0..self.length(plies) {
            let Some(legal) = self.prepare(ply < 3) else { return };
            let weighed = if ply >= 3 && self.rng.bool() { 2 } else { SAMPLE };
            let rules = self.game.rules();
            let moves = rarity::sample(legal, weighed, self.rng).into_iter();
            let best = moves
                .map(|mv| (self.rarity.of_move(rules, mv) * (0.5 + self.rng.f32()), mv))
                .max_by(|a, b| a.0.total_cmp(&b.0));
            let (worth, mv) = best.unwrap_or((0.0, Move::PASS));
            self.make(mv);
            if self.game.outcome().is_none() && self.highlight.as_ref().is_none_or(|best| worth > best.0) {
                self.highlight = Some((worth, self.game.rules().setup()));
            }
        }
    }

    /// Plays on, then shuffles to and fro until the game ends by repetition. The first lap may lose
    /// a castling right or an en-passant chance, which is where repetition keys go wrong.
    pub fn play_then_repeat(&mut self, plies: Range<usize>) {
        self.play(plies);
        let Some(lap) = (0..20).find_map(|_| self.find_lap()) else { return };
        for mv in lap.into_iter().cycle().take(24) {
            if self.prepare(false).is_none() || self.game.rules().after(mv).is_err() {
                return;
            }
            self.make(mv);
        }
    }

    /// Keeps to a few squares and steers back to boards seen before. That brings the same board
    /// with the other side to move, or with other pieces in hand.
    pub fn wander(&mut self, plies: Range<usize>) {
        let (mut squares, mut boards) = (BTreeSet::<String>::new(), HashMap::<String, u32>::new());
        let board_of = |rules: &dyn Rules| rules.fen().split(' ').next().unwrap_or_default().to_owned();
        for _ in 0..self.length(plies) {
            *boards.entry(board_of(self.game.rules())).or_default() += 1;
            let Some(legal) = self.prepare(false) else { return };
            let strays = |mv: &Move| mv.squares().filter(|&square| !squares.contains(square)).count();
            let fewest =
                legal.iter().map(strays).min().unwrap_or(0) + usize::from(squares.len() < 7 && self.rng.bool());
            let near: Vec<Move> = legal.into_iter().filter(|mv| strays(mv) <= fewest).collect();
            let seen =
                |mv: &Move| self.game.rules().after(*mv).ok().and_then(|next| boards.get(&board_of(&*next)).copied());
            let weighed = if self.rng.bool() { 1 } else { 8 };
            let mv = rarity::sample(near, weighed, self.rng).into_iter().max_by_key(seen).unwrap_or(Move::PASS);
            squares.extend(mv.squares().map(str::to_owned));
            self.make(mv);
        }
    }

    fn length(&mut self, plies: Range<usize>) -> usize {
        let plies = self.rng.usize(plies);
        if self.game.game() == Game::Dice { plies.div_ceil(DICE_BREVITY).max(plies.min(2)) } else { plies }
    }

    /// A move for each side that the next two undo.
    fn find_lap(&mut self) -> Option<[Move; 4]> {
        let back = |mv: Move| Move::new(&format!("{}{}", mv.as_str().get(2..4)?, mv.as_str().get(0..2)?));
        let first = self.rng.choice(self.game.rules().legal())?;
        let rules = self.game.rules().after(first).ok()?;
        let second = self.rng.choice(rules.legal())?;
        let lap = [first, second, back(first)?, back(second)?];
        lap[1..].iter().try_fold(rules, |rules, &mv| rules.after(mv)).ok().map(|_| lap)
    }

    /// Everything that comes before a move: the roll, a wait, near misses. Gives the legal moves,
    /// or `None` if the game is over.
    fn prepare(&mut self, eager: bool) -> Option<Vec<Move>> {
        self.game.outcome().is_none().then_some(())?;
        if self.game.rules().awaits_roll() {
            self.roll()?;
        }
        let legal = self.game.rules().legal();
        // A server passes at once, leaving no time for anything else.
        if legal.is_empty() {
            return Some(legal);
        }
        if self.reach.clocks && self.rng.u8(..4) == 0 {
            self.wait();
        }
        self.game.outcome().is_none().then_some(())?;
        if eager || self.rng.u8(..8) == 0 {
            self.offer_near_misses(if eager { 3 } else { 1 });
        }
        if self.reach.gestures && self.rng.u8(..6) == 0 {
            self.steps.extend(super::fumble::steps(&self.game, self.rng));
        }
        Some(legal)
    }

    /// The best of a few rolls: composed boards lack most kinds of piece, so most rolls would pass.
    fn roll(&mut self) -> Option<()> {
        let mut best: Option<(f32, Roll)> = None;
        for _ in 0..self.rng.usize(1..6) {
            let roll = Roll::new(&[(); 3].map(|()| [1, 1, 2, 3, 4, 4, 5, 6, 6, 1][self.rng.usize(..10)]))?;
            let mut rolled = self.game.clone();
            rolled.roll(&roll).ok()?;
            let legal = rolled.rules().legal();
            let moves =
                rarity::sample(Some(legal).filter(|legal| legal.len() <= MAX_TREE).unwrap_or_default(), 8, self.rng);
            let worth = moves.iter().map(|&mv| self.rarity.of_move(rolled.rules(), mv)).fold(0.0, f32::max);
            let is_pass = rolled.rules().after(Move::PASS).is_ok();
            if (is_pass || !moves.is_empty()) && best.as_ref().is_none_or(|best| worth > best.0) {
                best = Some((worth, roll));
            }
        }
        let (_, roll) = best?;
        self.game.roll(&roll).ok()?;
        self.steps.push(Step::roll(roll));
        Some(())
    }

    /// Mostly a short think; now and then to the very edge of the flag, or just past it.
    fn wait(&mut self) {
        let Some(left) = self.game.time_to_flag() else { return };
        let time = match self.rng.u8(..24) {
            0 => left,
            1..=2 => left.saturating_sub(Duration::from_millis(1)),
            _ => Duration::from_millis(self.rng.u64(1..3000)).min(left / 2),
        };
        let time = Duration::from_millis(time.as_millis() as u64);
        if !time.is_zero() {
            self.game.wait(time);
            self.steps.push(Step::wait(time));
        }
    }

    fn offer_near_misses(&mut self, count: usize) {
        let mut refusals = rarity::refusals(self.game.rules(), self.rng);
        for _ in 0..count {
            let rarest = refusals.iter().max_by(|a, b| self.rarity.of(a.1).total_cmp(&self.rarity.of(b.1)));
            let Some(&(mv, feature)) = rarest else { return };
            refusals.retain(|refusal| refusal.1 != feature);
            self.rarity.spend(feature);
            self.steps.push(Step::reject(&[mv]));
        }
    }

    fn make(&mut self, mv: Move) {
        let features = rarity::features(self.game.rules(), mv);
        if self.game.play(mv).is_ok() {
            features.into_iter().for_each(|feature| self.rarity.spend(feature));
            self.steps.push(Step::play(mv));
        }
    }
}
