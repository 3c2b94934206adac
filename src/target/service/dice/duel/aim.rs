//! Choosing turns that lead somewhere, since the dice cannot be chosen.

use fastrand::Rng;

use super::Duel;
use crate::finding::Stop;
use crate::process::interrupted;
use crate::rules::{ClauseId, Move, Rules, Side};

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
        ["dice-api.tree.castling", "dice-api.tree.en-passant", "dice-api.tree.promotion"][self as usize]
    }

    /// Whether a clause of the rules is about it.
    pub fn concerns(self, rule: &str) -> bool {
        rule.starts_with(["dice.castling.", "dice.en-passant.capture", "dice.promotion."][self as usize])
    }

    /// Whether a game can still come to it.
    pub fn is_possible(self, rules: &dyn Rules) -> bool {
        let fen = rules.fen();
        let fields: Vec<&str> = fen.split(' ').collect();
        let ranks: Vec<&str> = fields[0].split('/').collect();
        match self {
            Self::Castling => fields[2] != "-",
            Self::EnPassant => ranks[1].contains('p') || ranks[6].contains('P') || fields[3] != "-",
            Self::Promotion => fields[0].contains(['p', 'P']),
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
        likely.copied().find(|&turn| rules.clauses_of(turn).iter().any(|rule| self.concerns(rule)))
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
        if self == Self::Last {
            return 0;
        }
        // The position from the mover's side: its own pieces in capitals, and its back rank first.
        let (fen, white) = (after.fen(), before.turn() == Side::White);
        let fields: Vec<&str> = fen.split(' ').collect();
        let own =
            |c: char| if white == c.is_ascii_uppercase() { c.to_ascii_uppercase() } else { c.to_ascii_lowercase() };
        let spread = |c: char| std::iter::repeat_n(own(c), c.to_digit(10).unwrap_or(1) as usize);
        let mut ranks: Vec<Vec<char>> =
            fields[0].split('/').map(|rank| rank.chars().flat_map(spread).collect()).collect();
        if white {
            ranks.reverse();
        }
        let on = |rank: usize, kinds: &str| ranks[rank].iter().filter(|&&c| kinds.contains(c)).count() as i32;
        let all = |kinds: &str| (0..8).map(|rank| on(rank, kinds)).sum::<i32>();
        match self {
            // Both sides are ours, so each walks its king into the open.
            Self::Win => (0..8).map(|rank| on(rank, "K") * rank as i32).sum(),
            Self::Reach(Rarity::Castling) => 3 * fields[2].trim_matches('-').len() as i32 - 2 * on(0, "NBQ"),
            Self::Reach(Rarity::EnPassant) => {
                let beside_enemy =
                    |file: usize| ranks[3].iter().enumerate().any(|(x, &c)| c == 'p' && x.abs_diff(file) == 1);
                let files = fields[3].bytes().filter(u8::is_ascii_lowercase).map(|file| usize::from(file - b'a'));
                20 * files.filter(|&file| beside_enemy(file)).count() as i32
                    + 6 * on(4, "P").min(2)
                    + on(1, "P")
                    + all("p")
            }
            Self::Reach(Rarity::Promotion) => {
                (1..7).map(|rank| on(rank, "P") * (1 << (2 * rank)) / 16).sum::<i32>() - 20 * all("p")
            }
            _ => fields[4].parse().unwrap_or(0) - 200 * all("pPqQ") - 4 * all("nbrNBR"),
        }
    }
}

impl Duel<'_, '_> {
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
