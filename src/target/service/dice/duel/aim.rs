//! Choosing turns that lead somewhere, since the dice cannot be chosen.

use fastrand::Rng;

use super::Duel;
use crate::finding::Stop;
use crate::rules::{Move, Rules, Side};

/// How many of a roll's turns are weighed.
const SAMPLE: usize = 24;
const RARE: [&str; 3] = ["dice.castling.", "dice.en-passant.capture", "dice.promotion."];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Bring about castling, en passant and promotion, and take no king.
    Variety,
    /// Take the king.
    Win,
    /// Trade everything off, then let the halfmove clock run out.
    Draw,
}

impl Aim {
    fn score(self, before: &(dyn Rules + 'static), turn: Move) -> i32 {
        let Ok(after) = before.after(turn) else { return i32::MIN };
        if after.outcome().is_some_and(|outcome| outcome.winner.is_some()) {
            return if self == Self::Win { i32::MAX } else { i32::MIN };
        }
        let fen = after.fen();
        let fields: Vec<&str> = fen.split(' ').collect();
        let (white, mut ranks): (_, Vec<&str>) = (before.turn() == Side::White, fields[0].split('/').collect());
        if white {
            ranks.reverse();
        }
        let count = |text: &str, kinds: &str| text.chars().filter(|c| kinds.contains(*c)).count() as i32;
        let own = |text: &str, kinds: &str| count(text, &if white { kinds.to_ascii_uppercase() } else { kinds.into() });
        match self {
            Self::Variety => {
                let advance: i32 = ranks.iter().zip(0..).map(|(rank, height)| own(rank, "p") * height * height).sum();
                let rare = before.clauses_of(turn).iter().any(|id| RARE.iter().any(|rare| id.starts_with(rare)));
                let double_steps = if fields[3] == "-" { 0 } else { 8 };
                // Extra queens would only make the trees huge.
                advance / 2 + 12 * own(fields[2], "kq") - 8 * own(ranks[0], "nbq") + double_steps + 90 * i32::from(rare)
                    - 10 * count(fields[0], "qQ")
            }
            Self::Win => 0,
            Self::Draw => {
                let halfmoves = fields[4].parse().unwrap_or(0);
                halfmoves - 200 * count(fields[0], "pPqQ") - 4 * count(fields[0], "nbrNBR")
            }
        }
    }
}

impl Duel<'_, '_> {
    /// A turn of the pending roll that every revision of the rules still in question allows.
    pub fn choose(&self, aim: Aim, rng: &mut Rng) -> Move {
        let (rules, legal) = (self.rules(), self.rules().legal());
        let king = rules
            .diagram()
            .squares()
            .find(|(_, piece)| *piece == ["k", "K"][rules.turn().index()])
            .map(|(square, _)| square);
        let capture = legal.iter().find(|turn| aim == Aim::Win && turn.squares().last() == king.as_deref());
        let agreed = |turn: &&Move| self.referees.iter().all(|referee| referee.rules().after(**turn).is_ok());
        let sample = rng.choose_multiple(&legal, SAMPLE).into_iter().chain(capture).filter(agreed);
        sample.max_by_key(|&&turn| aim.score(rules, turn)).or(legal.first()).copied().unwrap_or(Move::PASS)
    }

    /// Plays up to `turns` turns toward `aim`, and stops at the game's end.
    pub fn play_on(&mut self, turns: usize, aim: Aim, rng: &mut Rng) -> Result<(), Stop> {
        for _ in 0..turns {
            if self.is_over() || crate::process::interrupted() {
                break;
            }
            self.play(self.choose(aim, rng))?;
        }
        Ok(())
    }
}
