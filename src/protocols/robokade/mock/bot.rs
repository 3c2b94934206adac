//! The bots that fill seats. They know a game only through its rules and its pieces' worth.

use crate::rules::{Game, Move, Rules, Side};

/// A dice turn can have thousands of moves; a bot weighs a sample of them.
const SAMPLE: usize = 128;
/// How many of its best-looking moves the hard bot checks for a reply.
const SHORTLIST: usize = 8;
const WIN: i32 = 1000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Level {
    /// Takes a win that is one move away, and otherwise plays at random.
    Easy,
    /// Takes the most material that one move can.
    Normal,
    /// Also allows for the best reply.
    Hard,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Easy, Self::Normal, Self::Hard].into_iter().find(|level| level.name() == name)
    }

    pub fn choose(self, game: Game, rules: &dyn Rules, rng: &mut fastrand::Rng) -> Option<Move> {
        let side = rules.turn();
        let mut moves = rules.legal();
        rng.shuffle(&mut moves);
        let mut options: Vec<_> =
            moves.into_iter().take(SAMPLE).filter_map(|mv| Some((mv, rules.after(mv).ok()?))).collect();
        options.sort_by_cached_key(|(_, after)| match self {
            Self::Easy => -result(&**after, side).unwrap_or(0),
            Self::Normal | Self::Hard => -worth(game, &**after, side),
        });
        if self == Self::Hard {
            options.truncate(SHORTLIST);
            options.sort_by_cached_key(|(_, after)| -worth_after_reply(game, &**after, side));
        }
        options.first().map(|(mv, _)| *mv)
    }
}

fn result(rules: &dyn Rules, side: Side) -> Option<i32> {
    rules.outcome().map(|outcome| outcome.winner.map_or(0, |winner| if winner == side { WIN } else { -WIN }))
}

fn worth(game: Game, rules: &dyn Rules, side: Side) -> i32 {
    let capitals = if game == Game::Shogi { Side::Black } else { Side::White };
    result(rules, side).unwrap_or_else(|| material(&rules.fen()) * if side == capitals { 1 } else { -1 })
}

fn worth_after_reply(game: Game, rules: &dyn Rules, side: Side) -> i32 {
    let replies = if rules.outcome().is_some() { Vec::new() } else { rules.legal() };
    let worst = replies.into_iter().filter_map(|mv| rules.after(mv).ok()).map(|after| worth(game, &*after, side)).min();
    worst.unwrap_or_else(|| worth(game, rules, side))
}

/// The worth of the capital letters on the board, less that of the small ones.
fn material(fen: &str) -> i32 {
    let piece = |letter: char| match letter.to_ascii_lowercase() {
        'k' => 0,
        'p' => 1,
        'n' | 'b' | 'l' => 3,
        'r' => 5,
        'q' => 9,
        _ => 4,
    };
    let letters = fen.chars().take_while(|&c| c != ' ').filter(char::is_ascii_alphabetic);
    letters.map(|letter| if letter.is_ascii_uppercase() { piece(letter) } else { -piece(letter) }).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Setup, open};

    fn choice(level: Level, fen: &str) -> String {
        let rules = open(&Setup::at(Game::Chess, fen)).unwrap();
        level.choose(Game::Chess, &*rules, &mut fastrand::Rng::with_seed(1)).unwrap().to_string()
    }

    #[test]
    fn every_level_mates_in_one() {
        for level in [Level::Easy, Level::Normal, Level::Hard] {
            assert_eq!(choice(level, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), "a1a8");
        }
    }

    #[test]
    fn only_the_hard_bot_sees_that_a_pawn_is_defended() {
        let fen = "6k1/8/4p3/3p4/8/8/8/3Q2K1 w - - 0 1";
        assert_eq!(choice(Level::Normal, fen), "d1d5");
        assert_ne!(choice(Level::Hard, fen), "d1d5");
    }
}
