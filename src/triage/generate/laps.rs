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

/// The same position again after a longer trip: each side makes a few moves, and undoes them last first.
pub(super) fn excursion(rules: &dyn Rules, rng: &mut Rng) -> Option<Vec<Move>> {
    let length = [2, 2, 3, 4, 8][rng.usize(..5)];
    let mut walk = Walk::new(rules, rng);
    let out: Vec<[Move; 2]> =
        (0..length).map(|_| Some([walk.pick_quiet()?, walk.pick_quiet()?])).collect::<Option<_>>()?;
    for mv in out.iter().rev().flatten() {
        walk.go(to(mv), from(mv))?;
    }
    Some(walk.line)
}

/// The same position again, though two like pieces have changed places. One may be a promoted pawn.
pub(super) fn exchange(rules: &dyn Rules, rng: &mut Rng) -> Option<Vec<Move>> {
    let mut walk = Walk::new(rules, rng);
    let board = rules.diagram();
    let piece_on = |name: &str| board.squares().find(|square| square.0 == name).map(|square| square.1);
    let first = walk.pick_quiet()?;
    let theirs = walk.pick_quiet()?;
    let is_twin = |mv: &Move| from(mv) != to(&first) && piece_on(from(mv)) == piece_on(from(&first));
    let second = walk.pick(is_twin)?;
    walk.go(to(&theirs), from(&theirs))?;
    walk.go(to(&first), from(&second))?;
    walk.go(from(&theirs), to(&theirs))?;
    walk.go(to(&second), from(&first))?;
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

    /// A move that takes nothing, of a piece that can come back.
    fn pick_quiet(&mut self) -> Option<Move> {
        let board = self.rules.diagram();
        let squares: Vec<(String, &str)> = board.squares().collect();
        let on = |name: &str| squares.iter().find(|square| square.0 == name).map_or("P", |square| square.1);
        self.pick(|mv| mv.as_str().len() == 4 && on(to(mv)) == "." && !on(from(mv)).eq_ignore_ascii_case("p"))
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
