//! One generated game, step by step.

use std::ops::Range;
use std::time::Duration;

use fastrand::Rng;

use super::Reach;
use super::laps::{self, Lap};
use super::rarity::{self, Rarity, SAMPLE};
use crate::rules::{Game, Move, Referee, Roll, Setup, Side};
use crate::scenario::{Node, Step};

/// A Dice Chess turn is several moves, and its tree costs as much as hundreds.
const DICE_BREVITY: usize = 4;
/// Larger trees take an adapter seconds, and show nothing that small ones do not.
const MAX_TREE: usize = 1500;
/// How many rolls are tried for one whose tree is small enough.
const ROLL_TRIES: usize = 40;
const LAP_TRIES: usize = 150;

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
        if self.steps.is_empty() {
            let turn = Node::from_map([("turn", Node::from_text(self.game.rules().turn()))]);
            self.steps.extend(Step::new("expect", turn, self.game.game()));
        }
        (self.steps, self.highlight.map(|highlight| highlight.1))
    }

    /// Opens with `mv`, and says whether that was legal. In Dice Chess it is rolled for.
    pub fn open_with(&mut self, mv: Move) -> bool {
        let mut game = self.game.clone();
        let roll = Roll::parse("PNN").filter(|_| game.rules().awaits_roll());
        if roll.iter().any(|roll| game.roll(roll).is_err())
            || game.outcome().is_some()
            || game.rules().after(mv).is_err()
        {
            return false;
        }
        self.game = game;
        self.steps.extend(roll.map(Step::roll));
        self.make(mv);
        true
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
        // If every lap is the same, a claim that comes a lap too soon looks only one ply early.
        let varied = self.rng.bool();
        let mut lap = None;
        for number in 0..6 {
            lap = lap.filter(|_| !varied).or_else(|| self.find_lap());
            for &mv in lap.iter().flatten() {
                // Back at the first position, castling or en passant may only look possible.
                if self.prepare(number == 1).is_none() || self.game.rules().after(mv).is_err() {
                    return;
                }
                self.make(mv);
            }
            if lap.is_none() {
                return;
            }
        }
    }

    /// Comes back to the same board in another state, and repeats that: a key that leaves the
    /// difference out counts one occurrence too many.
    pub fn return_then_repeat(&mut self) {
        let detour = if self.game.game() == Game::Shogi && self.rng.bool() { laps::gift } else { laps::triangle };
        self.find(detour).into_iter().flatten().for_each(|mv| self.make(mv));
        self.play_then_repeat(0..1);
    }

    /// A way back to this position. Its length, and which piece ends up where, must not matter.
    fn find_lap(&mut self) -> Option<Vec<Move>> {
        let unusual = match self.rng.u8(..8) {
            0 => self.find(laps::excursion),
            1..=2 if self.has_twins() => self.find(laps::exchange),
            _ => None,
        };
        unusual.or_else(|| self.find(laps::shuffle))
    }

    /// Whether the mover has two like pieces that move far enough to change places.
    fn has_twins(&self) -> bool {
        let (rules, letters) = (self.game.rules(), ["RQN", "rqn"]);
        let (fen, own) =
            (rules.fen(), letters[usize::from((rules.turn() == Side::White) == (self.game.game() == Game::Shogi))]);
        own.chars().any(|letter| fen.split(' ').next().is_some_and(|board| board.matches(letter).count() > 1))
    }

    fn find(&mut self, lap: Lap) -> Option<Vec<Move>> {
        (0..LAP_TRIES).find_map(|_| lap(self.game.rules(), self.rng))
    }

    fn length(&mut self, plies: Range<usize>) -> usize {
        let plies = self.rng.usize(plies);
        if self.game.game() == Game::Dice { plies.div_ceil(DICE_BREVITY).max(plies.min(2)) } else { plies }
    }

    /// Everything that comes before a move: the roll, a wait, near misses. Gives the legal moves,
    /// or `None` if the game is over.
    fn prepare(&mut self, eager: bool) -> Option<Vec<Move>> {
        if self.game.outcome().is_some() {
            return None;
        }
        if self.game.rules().awaits_roll() {
            self.roll()?;
        }
        let mut legal = self.game.rules().legal();
        if self.reach.only_queens {
            legal.retain(|mv| !mv.as_str().ends_with(['r', 'b', 'n']));
        }
        // A server passes at once, leaving no time for anything else.
        if legal.is_empty() {
            return Some(legal);
        }
        if self.reach.clocks && self.rng.u8(..4) == 0 {
            self.wait();
        }
        if self.game.outcome().is_some() {
            return None;
        }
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
        let few = self.rng.usize(1..6);
        for tries in 0..ROLL_TRIES {
            if tries >= few && best.is_some() {
                break;
            }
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
