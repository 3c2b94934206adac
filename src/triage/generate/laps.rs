//! Short lines that bring the pieces back to where they stood. Each is one random try, and may fail.

use fastrand::Rng;

use crate::rules::{Move, Rules};

pub(super) type Lap = fn(&dyn Rules, &mut Rng) -> Option<Vec<Move>>;

/// The same position again: a move for each side, then both undone.
pub(super) fn shuffle(rules: &dyn Rules, rng: &mut Rng) -> Option<Vec<Move>> {
    let mut walk = Walk::new(rules, rng);
    let (ours, theirs) = (walk.pick(|_| true)?, walk.pick(|_| true)?);
    walk.go(to(&ours), from(&ours))?;
    walk.go(to(&theirs), from(&theirs))?;
    Some(walk.line)
}

/// The same board with the other side to move: one piece takes three moves to come back.
pub(super) fn triangle(rules: &dyn Rules, rng: &mut Rng) -> Option<Vec<Move>> {
    let mut walk = Walk::new(rules, rng);
    let (first, theirs) = (walk.pick(|_| true)?, walk.pick(|_| true)?);
    let second = walk.pick(|mv| from(mv) == to(&first))?;
    walk.go(to(&theirs), from(&theirs))?;
    walk.go(to(&second), from(&first))?;
    Some(walk.line)
}

/// The same board and side with other pieces in hand: a dropped piece is taken, and the taker goes home.
pub(super) fn gift(rules: &dyn Rules, rng: &mut Rng) -> Option<Vec<Move>> {
    let mut walk = Walk::new(rules, rng);
    let dropped = walk.pick(|mv| from(mv).ends_with('*'))?;
    let taking = walk.pick(|mv| to(mv) == to(&dropped))?;
    let ours = walk.pick(|mv| !from(mv).ends_with('*'))?;
    let onward = walk.pick(|mv| from(mv) == to(&taking))?;
    walk.go(to(&ours), from(&ours))?;
    walk.go(to(&onward), from(&taking))?;
    Some(walk.line)
}

fn from(mv: &Move) -> &str {
    mv.as_str().get(..2).unwrap_or_default()
}

fn to(mv: &Move) -> &str {
    mv.as_str().get(2..4).unwrap_or_default()
}

struct Walk<'a> {
    rules: Box<dyn Rules + 'a>,
    rng: &'a mut Rng,
    line: Vec<Move>,
}

impl<'a> Walk<'a> {
    fn new(rules: &(dyn Rules + 'a), rng: &'a mut Rng) -> Self {
        Self { rules: dyn_clone::clone_box(rules), rng, line: Vec::new() }
    }

    fn pick(&mut self, suits: impl Fn(&Move) -> bool) -> Option<Move> {
        let mv = self.rng.choice(self.rules.legal().into_iter().filter(suits).collect::<Vec<_>>())?;
        self.play(mv)
    }

    fn go(&mut self, from: &str, to: &str) -> Option<Move> {
        self.play(Move::new(&format!("{from}{to}"))?)
    }

    fn play(&mut self, mv: Move) -> Option<Move> {
        self.rules.play(mv).ok()?;
        self.line.push(mv);
        Some(mv)
    }
}
