//! The reference position, as a board that feels only magnets has to see it.

use cozy_chess::{BitBoard, File, Rank, Square};

use crate::rules::{self, Claim, Game, Move, Reason, Rules, Setup, Side};
use crate::scenario::board::{Colour, Picture};
use crate::spec::{ClauseId, chess, openchess};

/// Fifty moves by each side.
const FIFTY_MOVES: u32 = 100;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Quiet,
    Capture,
    EnPassant { victim: Square },
    Castling { rook_from: Square, rook_to: Square },
}

/// A legal move, and what it asks of a hand.
#[derive(Debug, Clone, Copy)]
pub struct Ply {
    pub mv: Move,
    pub from: Square,
    pub to: Square,
    pub kind: Kind,
}

impl Ply {
    /// The letter of the piece that it promotes to.
    pub fn promotion(&self) -> Option<char> {
        self.mv.as_str().chars().nth(4)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Checkmate,
    Stalemate,
    FiftyMoves,
    Material,
}

#[derive(Debug, Clone)]
pub struct Position {
    rules: Box<dyn Rules>,
    legal: Vec<Move>,
    sides: [BitBoard; 2],
    kings: BitBoard,
    pawns: BitBoard,
    /// Pieces that began as pawns.
    promoted: BitBoard,
    halfmoves: u32,
}

/// The origin and the destination of a move in UCI.
pub fn squares_of(uci: &str) -> Option<(Square, Square)> {
    Some((uci.get(0..2)?.parse().ok()?, uci.get(2..4)?.parse().ok()?))
}

pub fn back_rank(side: Side) -> Rank {
    if side == Side::White { Rank::First } else { Rank::Eighth }
}

impl Position {
    pub fn initial() -> Self {
        Self::of(rules::open(&Setup::initial(Game::Chess)).expect("the initial position is valid"), BitBoard::EMPTY)
    }

    fn of(rules: Box<dyn Rules>, promoted: BitBoard) -> Self {
        let fen = rules.fen();
        let (mut sides, mut kings, mut pawns) = ([BitBoard::EMPTY; 2], BitBoard::EMPTY, BitBoard::EMPTY);
        // FEN runs from a8, so this counts the squares of a board turned upside down.
        let mut index = 0;
        for letter in fen.bytes().take_while(|&byte| byte != b' ').filter(|&byte| byte != b'/') {
            if letter.is_ascii_digit() {
                index += usize::from(letter - b'0');
                continue;
            }
            let square = Square::index(index).flip_rank().bitboard();
            sides[usize::from(letter.is_ascii_lowercase())] |= square;
            match letter.to_ascii_lowercase() {
                b'k' => kings |= square,
                b'p' => pawns |= square,
                _ => {}
            }
            index += 1;
        }
        let halfmoves = fen.split(' ').nth(4).and_then(|count| count.parse().ok()).unwrap_or(0);
        Self { legal: rules.legal(), rules, sides, kings, pawns, promoted, halfmoves }
    }

    pub fn rules(&self) -> &(dyn Rules + 'static) {
        &*self.rules
    }

    pub fn turn(&self) -> Side {
        self.rules.turn()
    }

    pub fn occupied(&self) -> BitBoard {
        self.sides[0] | self.sides[1]
    }

    /// The pieces of the side to move.
    pub fn own(&self) -> BitBoard {
        self.sides[self.turn().index()]
    }

    pub fn is_promoted(&self, square: Square) -> bool {
        self.promoted.has(square)
    }

    /// The king of the side to move.
    pub fn king(&self) -> Square {
        (self.kings & self.own()).next_square().expect("a valid position has both kings")
    }

    /// `None` unless the move is legal.
    pub fn ply(&self, mv: Move) -> Option<Ply> {
        self.legal.contains(&mv).then(|| self.describe(mv))?
    }

    fn describe(&self, mv: Move) -> Option<Ply> {
        let (from, to) = squares_of(mv.as_str())?;
        let beside = |file| Square::new(file, from.rank());
        let kind = match (from.file(), to.file()) {
            _ if self.occupied().has(to) => Kind::Capture,
            (File::E, File::G) if self.kings.has(from) => {
                Kind::Castling { rook_from: beside(File::H), rook_to: beside(File::F) }
            }
            (File::E, File::C) if self.kings.has(from) => {
                Kind::Castling { rook_from: beside(File::A), rook_to: beside(File::D) }
            }
            (left, reached) if self.pawns.has(from) && left != reached => Kind::EnPassant { victim: beside(reached) },
            _ => Kind::Quiet,
        };
        Some(Ply { mv, from, to, kind })
    }

    pub fn plies(&self) -> impl Iterator<Item = Ply> {
        self.legal.iter().filter_map(|&mv| self.describe(mv))
    }

    pub fn plies_from(&self, from: Square) -> impl Iterator<Item = Ply> {
        let name = [b'a' + from.file() as u8, b'1' + from.rank() as u8];
        let starts_there = move |mv: &&Move| mv.as_str().as_bytes().starts_with(&name);
        self.legal.iter().filter(starts_there).filter_map(|&mv| self.describe(mv))
    }

    /// The move between two squares. If it promotes, then to the piece with this letter.
    pub fn between(&self, from: Square, to: Square, promotion: char) -> Option<Ply> {
        self.plies_from(from).find(|ply| ply.to == to && ply.promotion().is_none_or(|piece| piece == promotion))
    }

    /// What the manual shows while the piece from `from` is in the air.
    pub fn hints(&self, from: Square) -> Picture {
        self.plies_from(from).fold(Picture::of(from, Colour::White), |hints, ply| match ply.kind {
            Kind::Capture => hints.with(ply.to, Colour::Red),
            Kind::EnPassant { .. } => hints.with(ply.to, Colour::Pink),
            Kind::Quiet | Kind::Castling { .. } => hints.with(ply.to, Colour::White),
        })
    }

    /// The manual's clause against moving from `from` to `to`, and the reference's reason.
    pub fn objection(&self, from: Square, to: Square) -> (ClauseId, String) {
        let promotes = self.pawns.has(from) && matches!(to.rank(), Rank::First | Rank::Eighth);
        let attempt = Move::new(&format!("{from}{to}{}", if promotes { "q" } else { "" }));
        let Some(refusal) = attempt.and_then(|mv| self.rules.after(mv).err()) else {
            return (openchess::LEGAL_MOVEMENT, "it is no move".into());
        };
        let clause = match refusal.clause {
            chess::MOVE_TURN => openchess::TURN_ORDER,
            chess::CHECK_PIN => openchess::LEGAL_PIN,
            chess::EN_PASSANT_IMMEDIATE => openchess::EN_PASSANT_WINDOW,
            chess::CASTLING_PATH => openchess::CASTLING_BLOCKED,
            chess::CASTLING_OUT_OF_CHECK => openchess::CASTLING_IN_CHECK,
            chess::CASTLING_THROUGH_CHECK | chess::CASTLING_INTO_CHECK => openchess::CASTLING_ATTACKED,
            chess::CASTLING_MOVE
            | chess::CASTLING_RIGHTS
            | chess::CASTLING_KING_MOVED
            | chess::CASTLING_ROOK_MOVED
            | chess::CASTLING_ROOK_CAPTURED => openchess::CASTLING_RIGHTS,
            chess::CHECK_DIRECT
            | chess::CHECK_DISCOVERED
            | chess::CHECK_EVADE
            | chess::CHECK_DOUBLE
            | chess::CHECK_KING_STEP
            | chess::EN_PASSANT_KING_SAFETY => openchess::LEGAL_KING_SAFETY,
            _ => openchess::LEGAL_MOVEMENT,
        };
        (clause, refusal.reason)
    }

    pub fn after(&self, ply: Ply) -> Self {
        let rules = self.rules.after(ply.mv).expect("a ply is legal");
        let mut promoted = self.promoted - ply.from.bitboard() - ply.to.bitboard();
        if self.promoted.has(ply.from) || ply.promotion().is_some() {
            promoted |= ply.to.bitboard();
        }
        Self::of(rules, promoted)
    }

    /// The same pieces with White to move, unless that is no position.
    pub fn with_white_to_move(&self) -> Option<Self> {
        let fen = self.rules.fen();
        let [pieces, _, castling, _, halfmoves, number] = fen.split(' ').collect::<Vec<_>>()[..] else { return None };
        let setup = Setup::at(Game::Chess, format!("{pieces} w {castling} - {halfmoves} {number}"));
        Some(Self::of(rules::open(&setup).ok()?, self.promoted))
    }

    /// How the manual ends the game here. It knows no repetition, and needs no claim.
    pub fn ending(&self) -> Option<Ending> {
        if self.legal.is_empty() {
            Some(if self.rules.in_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if self.halfmoves >= FIFTY_MOVES {
            Some(Ending::FiftyMoves)
        } else {
            (self.occupied().len() <= 3 && self.is_dead()).then_some(Ending::Material)
        }
    }

    /// Whether no mate is possible. With bishops on one colour, the manual leaves a draw open.
    pub fn is_dead(&self) -> bool {
        self.rules.outcome().is_some_and(|outcome| outcome.reason == Reason::InsufficientMaterial)
    }

    /// Whether any move has been made since the last capture or pawn move.
    pub fn is_mid_count(&self) -> bool {
        self.halfmoves > 0
    }

    pub fn is_repeated(&self) -> bool {
        self.halfmoves >= 8 && self.rules.claims().contains(&Claim::Threefold)
    }
}
