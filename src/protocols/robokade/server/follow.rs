//! Following a match on the reference rules, from nothing but what the updates show.

use std::collections::BTreeSet;

use super::checks::Checks;
use crate::finding::Stop;
use crate::protocols::robokade::mock::client::Answer;
use crate::rules::{Game, Move, Outcome, Rules, Setup, open};
use crate::spec::robokade::*;

/// Past this many, the match is no longer followed.
const MAX_POSITIONS: usize = 40;

/// The positions that fit the updates so far. The spec gives the opponent's move no fixed form, so
/// unless the observation writes the position out, it is inferred from the moves that are left.
#[derive(Default)]
pub struct Follower {
    positions: Vec<Box<dyn Rules>>,
    /// The opponent may have moved since.
    behind: bool,
    opening: bool,
}

impl Follower {
    /// Follows nothing of a game that is not one of ours, or whose dice it cannot see.
    pub fn new(game: Option<Game>) -> Self {
        let start = game.filter(|&game| game != Game::Dice).and_then(|game| open(&Setup::initial(game)).ok());
        Self { positions: Vec::from_iter(start), behind: true, opening: true }
    }

    /// The position, if only one fits.
    pub fn certain(&self) -> Option<&dyn Rules> {
        if let [only] = &self.positions[..] { Some(&**only) } else { None }
    }

    pub fn likely(&self) -> Option<&dyn Rules> {
        self.positions.first().map(|rules| &**rules)
    }

    pub fn played(&mut self, text: &str) {
        let mv = Move::new(text);
        self.positions = self.positions.iter().filter_map(|rules| rules.after(mv?).ok()).collect();
        (self.behind, self.opening) = (true, false);
    }

    /// Takes in an update in the agent's turn, and judges its position and its moves.
    pub fn check_turn(&mut self, checks: &mut Checks, update: &Answer) -> Result<(), Stop> {
        self.catch_up(self.opening);
        self.narrow_by_fen(checks, update);
        if self.positions.is_empty() || update.is_too_big() {
            self.give_up_if_lost();
            return Ok(());
        }
        let listed: BTreeSet<String> = update.moves().into_iter().collect();
        let legal = |rules: &dyn Rules| rules.legal().iter().map(Move::to_string).collect::<BTreeSet<_>>();
        let shares = |rules: &dyn Rules| listed.is_empty() || !legal(rules).is_disjoint(&listed);
        if self.opening && !self.positions.iter().any(|rules| shares(&**rules)) {
            checks.evidence.not_checked(UPDATE_LEGAL, "the server plays another game, or writes moves another way");
            self.positions.clear();
            return Ok(());
        }
        let nearest = self.positions.iter().min_by_key(|rules| legal(&***rules).symmetric_difference(&listed).count());
        if let Some(rules) = nearest.filter(|rules| legal(&***rules) != listed) {
            let legal = legal(&**rules);
            let some = |these: &BTreeSet<String>, those| Vec::from_iter(these.difference(those).take(8).cloned());
            let actual = format!("a list without {:?} and with {:?}", some(&legal, &listed), some(&listed, &legal));
            let breach = checks.breach(UPDATE_LEGAL, ("the legal moves", actual));
            return Err(breach.on_board(rules.diagram(), [""; 0]).into());
        }
        checks.evidence.held(UPDATE_LEGAL);
        self.positions.retain(|rules| legal(&**rules) == listed);
        self.give_up_if_lost();
        Ok(())
    }

    /// Whether the rules say that the side which made our last move has just won.
    pub fn won_by_our_move(&self) -> Option<Outcome> {
        self.certain().filter(|_| self.behind)?.outcome().filter(|outcome| outcome.winner.is_some())
    }

    fn catch_up(&mut self, may_be_unmoved: bool) {
        if std::mem::take(&mut self.behind) {
            let replies = |rules: &(dyn Rules + 'static)| {
                Vec::from_iter(rules.legal().into_iter().filter_map(|mv| rules.after(mv).ok()))
            };
            let moved: Vec<_> = self.positions.iter().flat_map(|rules| replies(&**rules)).collect();
            self.positions.retain(|_| may_be_unmoved);
            self.positions.extend(moved);
        }
    }

    fn narrow_by_fen(&mut self, checks: &mut Checks, update: &Answer) {
        let Some(fen) = update.fen().filter(|_| !self.positions.is_empty()) else { return };
        let placement = |fen: &str| fen.split(' ').next().unwrap_or_default().to_owned();
        let fits = |rules: &dyn Rules| placement(&rules.fen()) == placement(fen);
        let reached = self.positions.iter().any(|rules| fits(&**rules));
        if checks.check(UPDATE_POSITION, reached, ("a position that the moves lead to", fen)) {
            self.positions.retain(|rules| fits(&**rules));
        }
    }

    fn give_up_if_lost(&mut self) {
        if self.positions.len() > MAX_POSITIONS {
            self.positions.clear();
        }
    }
}
