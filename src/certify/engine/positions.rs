//! Positions in which a search shows whether an engine has a rule. Each is tried for both sides.

use crate::finding::Stop;
use crate::rules::{self, Game, Move, Rules, Setup};
use crate::target::engine::{Choice, Dialogue, Effort, PositionCommand, Protocol, Searcher};

pub const NO_LEGAL_MOVE: &str = "the engine gives no legal move at the start of a game";

pub struct Positions {
    /// Each with an illegal move that would mate.
    pub illegal_mates: &'static [(&'static str, &'static str)],
    pub only_moves: &'static [&'static str],
    pub plain_mates: &'static [&'static str],
    pub rare_mates: &'static [&'static str],
    pub finished: &'static [&'static str],
}

const CHESS: Positions = Positions {
    illegal_mates: &[
        // Castling without the right, out of check and through check.
        ("8/8/B7/8/4p1p1/4pkp1/8/4K2R w - - 0 1", "e1g1"),
        ("8/8/8/7B/2p1p3/2pkp3/8/R3K3 w - - 0 1", "e1c1"),
        ("8/8/B7/b7/4p1p1/4pkp1/8/4K2R w K - 0 1", "e1g1"),
        ("8/8/8/8/4p1p1/4pkp1/4p3/3BK2R w K - 0 1", "e1g1"),
        // En passant a move too late, and a pinned rook.
        ("8/6K1/8/R2pP2k/6pp/8/8/8 w - - 1 2", "e5d6"),
        ("6k1/5ppp/8/8/8/8/7b/K2R2r1 w - - 0 1", "d1d8"),
    ],
    only_moves: &[
        // En passant out of check and out of stalemate, promotion, and a double step that blocks a check.
        "8/8/7p/6pP/7K/5k2/8/5b2 w - g6 0 2",
        "8/8/p7/Pp6/8/6p1/5k2/7K w - b6 0 2",
        "8/P7/8/8/8/6p1/5k2/7K w - - 0 1",
        "8/8/8/r7/r6K/8/3P2k1/8 w - - 0 1",
    ],
    plain_mates: &["6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "7k/8/6K1/8/8/8/8/2Q5 w - - 0 1"],
    rare_mates: &[
        // Castling on each wing, en passant, promotion to a knight, and a double step.
        "8/8/B7/8/4p1p1/4pkp1/8/4K2R w K - 0 1",
        "8/8/8/7B/2p1p3/2pkp3/8/R3K3 w Q - 0 1",
        "8/6K1/8/R2pP2k/6pp/8/8/8 w - d6 0 2",
        "6br/5Ppk/7p/8/8/8/8/K7 w - - 0 1",
        "8/8/6pp/6pk/8/7K/6P1/8 w - - 0 1",
    ],
    finished: &[
        // Checkmate, also where en passant has lapsed. Stalemate, also with a pinned piece.
        "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3",
        "8/8/7p/6pP/7K/5k2/8/5b2 w - - 0 2",
        "8/8/8/8/8/6k1/5q2/7K w - - 0 1",
        "k7/8/8/8/8/1q6/8/KB5r w - - 0 1",
    ],
};

/// Some engines need all forty pieces, so those that are left over are in the hand of the side that is not to move.
const SHOGI: Positions = Positions {
    // A pawn drop that would mate.
    illegal_mates: &[("7nk/9/7G1/9/9/9/PPPPPPPP1/3GGS3/LNSK2SN1 b P2r2bgsn3l9p 1", "P*1b")],
    only_moves: &[
        // A drop that blocks a check, and a pawn drop on the file of a tokin.
        "4k4/9/9/9/9/9/9/PP7/K1r6 b Gr2b3g4s4n4l16p 1",
        "4k4/9/9/1+P7/9/9/9/PN7/K1r6 b Pr2b4g4s3n4l15p 1",
    ],
    plain_mates: &["4k4/9/4SG3/9/9/9/9/9/4K4 b 2r2b3g3s4n4l18p 1"],
    rare_mates: &[
        // A drop, a promotion, and a knight that must not promote.
        "4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b3g4s4n4l17p 1",
        "4k4/9/4P4/4L4/9/9/9/9/4K4 b 2r2b4g4s4n3l17p 1",
        "7nk/7bl/9/9/6N2/9/9/9/4K4 b 2rb4g4s2n3l18p 1",
    ],
    finished: &[
        // Checkmate, also where only a second pawn on a file could block.
        "4k4/9/9/9/9/9/4p4/4g4/4K4 b 2r2b3g4s4n4l17p 1",
        "4k4/9/9/9/9/9/2PPPPPPP/PP7/K7r b Pr2b4g4s4n4l8p 1",
    ],
};

pub fn of(game: Game) -> &'static Positions {
    if game == Game::Shogi { &SHOGI } else { &CHESS }
}

/// A position, as the engine is told it and as the reference has it.
pub struct Spot {
    pub command: PositionCommand,
    pub rules: Box<dyn Rules>,
}

impl Spot {
    pub fn at(protocol: &Protocol, fen: &str) -> Self {
        let rules = rules::open(&Setup::at(protocol.game, fen)).expect("our own positions are valid");
        Self { command: protocol.position(&rules.fen()), rules }
    }

    pub fn middle_game(protocol: &Protocol) -> Self {
        Self::at(protocol, protocol.middle_game)
    }

    pub fn for_both_sides(protocol: &Protocol, fens: &[&str]) -> impl Iterator<Item = Self> {
        fens.iter().flat_map(move |fen| [Self::at(protocol, fen), Self::at(protocol, &mirrored(fen))])
    }

    pub fn play(&mut self, mv: Move) {
        self.rules.play(mv).expect("our own moves are legal");
        self.command.push(mv);
    }

    pub fn choose(&self, dialogue: &mut Dialogue<'_>, searcher: Searcher, effort: Effort) -> Result<Choice, Stop> {
        searcher.choose(dialogue, &self.command, &*self.rules, effort)
    }
}

/// A FEN or SFEN with the sides changed over.
fn mirrored(fen: &str) -> String {
    let other_case = |c: char| if c.is_ascii_uppercase() { c.to_ascii_lowercase() } else { c.to_ascii_uppercase() };
    let field = |(index, field): (usize, &str)| match index {
        0 => field.rsplit('/').collect::<Vec<_>>().join("/").chars().map(other_case).collect(),
        1 => (if field == "w" { "b" } else { "w" }).to_owned(),
        2 => field.chars().map(other_case).collect(),
        3 => field.replace('6', "3"),
        _ => field.to_owned(),
    };
    fen.split(' ').enumerate().map(field).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_position_is_what_its_list_says() {
    use super::search::mating_moves;
    use crate::target::engine::{UCI, USI};

    let mut wrong = Vec::new();
    for protocol in [&UCI, &USI] {
        let set = of(protocol.game);
        let mut check = |fens: &[&str], holds: &dyn Fn(&dyn Rules) -> bool| {
            let spots = Spot::for_both_sides(protocol, fens);
            wrong.extend(spots.filter(|spot| !holds(&*spot.rules)).map(|spot| spot.rules.fen()));
        };
        check(&[protocol.middle_game], &|rules| rules.legal().len() > 20);
        check(set.finished, &|rules| rules.legal().is_empty());
        check(set.rare_mates, &|rules| mating_moves(rules).len() == 1);
        check(set.plain_mates, &|rules| mating_moves(rules).iter().any(|&mv| rules.special_move(mv).is_none()));
        check(set.only_moves, &|rules| {
            let legal = rules.legal();
            !legal.is_empty() && legal.iter().all(|mv| mv.as_str()[..4] == legal[0].as_str()[..4])
        });
        for &(fen, mv) in set.illegal_mates {
            check(&[fen], &|rules| rules.outcome().is_none() && mating_moves(rules).is_empty());
            assert!(Spot::at(protocol, fen).rules.after(Move::new(mv).unwrap()).is_err(), "{fen}");
        }
    }
    assert_eq!(wrong, [""; 0]);
}
