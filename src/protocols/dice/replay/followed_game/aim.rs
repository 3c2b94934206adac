//! Choosing turns that lead somewhere, since the dice cannot be chosen.

use fastrand::Rng;

use super::FollowedGame;
use super::outlook::Outlook;
use crate::finding::Stop;
use crate::process::interrupted;
use crate::rules::{Move, Rules, Side};
use crate::spec::dice_api::*;
use crate::spec::{ClauseId, dice};

/// How many of a roll's turns are weighed.
const SAMPLE: usize = 32;

/// A kind of move that random play is slow to reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rarity {
    Castling,
    EnPassant,
    Promotion,
}

impl Rarity {
    pub const ALL: [Self; 3] = [Self::Castling, Self::EnPassant, Self::Promotion];

    pub fn clause(self) -> ClauseId {
        match self {
            Self::Castling => TREE_CASTLING,
            Self::EnPassant => TREE_EN_PASSANT,
            Self::Promotion => TREE_PROMOTION,
        }
    }

    /// Whether a clause of the rules is about it.
    pub fn concerns(self, rule: ClauseId) -> bool {
        let rules: &[ClauseId] = match self {
            Self::Castling => {
                &[dice::CASTLING_MOVE, dice::CASTLING_DICE, dice::CASTLING_ATTACKED, dice::CASTLING_RIGHTS]
            }
            Self::EnPassant => &[dice::EN_PASSANT_CAPTURE],
            Self::Promotion => &[dice::PROMOTION_CHOICE, dice::PROMOTION_MOVES_ON],
        };
        rules.contains(&rule)
    }

    /// Whether a game can still come to it.
    pub fn is_possible(self, rules: &dyn Rules) -> bool {
        let outlook = Outlook::of(rules, Side::White);
        match self {
            Self::Castling => outlook.castling_rights > 0,
            Self::EnPassant => outlook.on(1, "P") + outlook.on(6, "p") > 0 || !outlook.en_passant_files.is_empty(),
            Self::Promotion => outlook.all("pP") > 0,
        }
    }

    /// A legal turn that makes such a move.
    pub fn find(self, rules: &dyn Rules, legal: &[Move]) -> Option<Move> {
        let fen = rules.fen();
        let targets = fen.split(' ').nth(3).unwrap_or_default();
        // Its text rules most turns out, far faster than the rules can.
        let looks_so = |text: &str| match self {
            Self::Castling => ["e1g1", "e1c1", "e8g8", "e8c8"].contains(&text),
            Self::EnPassant => text.get(2..4).is_some_and(|square| targets.contains(square)),
            Self::Promotion => text.len() == 5,
        };
        let likely = legal.iter().filter(|turn| turn.as_str().split(' ').any(looks_so));
        likely.copied().find(|&turn| rules.clauses_of(turn).iter().any(|&rule| self.concerns(rule)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// Take no king, and otherwise play at random.
    Last,
    /// Take the king.
    Win,
    /// Trade everything off, then let the halfmove clock run out.
    Draw,
    /// Bring such a move about, and make it.
    Reach(Rarity),
}

impl Aim {
    fn score(self, before: &(dyn Rules + 'static), turn: Move) -> i32 {
        let Ok(after) = before.after(turn) else { return i32::MIN };
        if after.outcome().is_some_and(|outcome| outcome.winner.is_some()) {
            return if self == Self::Win { i32::MAX } else { i32::MIN };
        }
        let outlook = || Outlook::of(&*after, before.turn());
        match self {
            Self::Last => 0,
            Self::Win => outlook().toward_a_win(),
            Self::Draw => outlook().toward_a_draw(),
            Self::Reach(Rarity::Castling) => outlook().toward_castling(),
            Self::Reach(Rarity::EnPassant) => outlook().toward_en_passant(),
            Self::Reach(Rarity::Promotion) => outlook().toward_promotion(),
        }
    }
}

impl FollowedGame<'_, '_> {
    /// A turn of the pending roll that every revision of the rules still in question allows.
    pub fn choose(&self, aim: Aim, rng: &mut Rng) -> Move {
        let (rules, legal) = (self.rules(), self.rules().legal());
        let agreed = |turn: &Move| self.referees.iter().all(|referee| referee.rules().after(*turn).is_ok());
        let wanted = match aim {
            Aim::Reach(rarity) => rarity.find(rules, &legal),
            Aim::Win => {
                let (board, king) = (rules.diagram(), ["k", "K"][rules.turn().index()]);
                let square = board.squares().find(|(_, piece)| *piece == king).map(|(square, _)| square);
                legal.iter().copied().find(|turn| square.as_ref().is_some_and(|square| turn.as_str().ends_with(square)))
            }
            _ => None,
        };
        let best = || {
            let sample = (0..SAMPLE).filter_map(|_| rng.choice(&legal).copied()).filter(agreed);
            sample.max_by_key(|&turn| aim.score(rules, turn))
        };
        wanted.filter(agreed).or_else(best).or(legal.first().copied()).unwrap_or(Move::PASS)
    }

    /// Plays up to `turns` turns toward `aim`, and stops at the game's end.
    pub fn play_on(&mut self, turns: usize, aim: Aim, rng: &mut Rng) -> Result<(), Stop> {
        for _ in 0..turns {
            if self.is_over() || interrupted() {
                break;
            }
            self.play(self.choose(aim, rng))?;
        }
        Ok(())
    }
}
