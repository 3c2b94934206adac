//! Positions that leave a client no choice, since nothing else can steer its moves.

use crate::protocols::wizard::mock::Opening;
use crate::rules::{self, Charge, Game, Move, Setup, Side};

/// Written for a client that plays White: Black is to move, and plays `lead`.
#[derive(Debug, Clone, Copy)]
pub struct Position {
    board: &'static str,
    halfmoves: u8,
    charge: Charge,
    lead: &'static str,
}

/// The king has no move, and the pawn is on the seventh rank.
pub const PROMOTION: Position = Position { board: "8/P7/8/8/3b4/8/5k2/7K", halfmoves: 0, charge: [0; 4], lead: "d4e5" };
/// The king has no move, and the blocked pawn is ready.
pub const UPGRADE: Position =
    Position { board: "4t1h1/w3e3/8/2p5/2Pa4/8/5g2/7K", halfmoves: 0, charge: [3, 0, 1, 0], lead: "d4e5" };
/// The king can only go between h1 and g1, while the fifty moves run out.
pub const SHUFFLE: Position = Position { board: "1k3r2/8/8/8/8/7p/7P/7K", halfmoves: 92, charge: [0; 4], lead: "b8a8" };

impl Position {
    /// The game for a client on `side`. White always has the first ply, as in any game.
    pub fn opening(self, side: Side) -> Opening {
        let setup = |board: &str, turn: char, charge| Setup {
            charge: Some(charge),
            ..Setup::at(Game::Wizard, format!("{board} {turn} - - {} 60", self.halfmoves))
        };
        if side == Side::White {
            let before = setup(self.board, 'b', self.charge);
            let after = rules::open(&before).ok().and_then(|rules| rules.after(Move::new(self.lead)?).ok());
            return after.map_or(before, |rules| rules.setup()).into();
        }
        let swap_case = |c: char| if c.is_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
        let flip_rank = |c: char| c.to_digit(10).and_then(|rank| char::from_digit(9 - rank, 10)).unwrap_or(c);
        let board: String = self.board.rsplit('/').collect::<Vec<_>>().join("/").chars().map(swap_case).collect();
        let lead: String = self.lead.chars().map(flip_rank).collect();
        let [c4, f4, c5, f5] = self.charge;
        Opening { setup: setup(&board, 'w', [c5, f5, c4, f4]), moves: Move::new(&lead).into_iter().collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choices(position: Position, side: Side) -> String {
        let Opening { setup, moves } = position.opening(side);
        let mut rules = rules::open(&setup).unwrap();
        moves.into_iter().for_each(|mv| rules.play(mv).unwrap());
        let mut legal: Vec<String> = rules.legal().iter().map(Move::to_string).collect();
        legal.sort();
        legal.join(" ")
    }

    #[test]
    fn either_side_has_no_other_move() {
        assert_eq!(choices(PROMOTION, Side::White), "a7a8b a7a8n a7a8q a7a8r");
        assert_eq!(choices(PROMOTION, Side::Black), "a2a1b a2a1n a2a1q a2a1r");
        assert_eq!(Side::ALL.map(|side| choices(UPGRADE, side)), ["c4c4", "c5c5"]);
        assert_eq!(Side::ALL.map(|side| choices(SHUFFLE, side)), ["h1g1", "h8g8"]);
    }
}
