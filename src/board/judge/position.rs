//! The reference position, as a board that feels only magnets has to see it.

use cozy_chess::{BitBoard, File, Rank, Square};

use super::Label;
use crate::rules::{self, Claim, Game, Move, Reason, Rules, Setup, Side};
use crate::scenario::board::{Colour, Picture};
use crate::spec::{chess, openchess};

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

    /// The squares that a hand touches for it, in the manual's order. A promotion's selector is not among them.
    pub fn gestures(&self) -> Vec<Square> {
        match self.kind {
            Kind::Quiet => vec![self.from, self.to],
            Kind::Capture => vec![self.from, self.to, self.to],
            Kind::EnPassant { victim } => vec![self.from, self.to, victim],
            Kind::Castling { rook_from, rook_to } => vec![self.from, self.to, rook_from, rook_to],
        }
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
    /// Corners on which a rook was taken while it could still castle.
    captured_rooks: BitBoard,
    /// The FEN letter on each square, or 0.
    letters: [u8; 64],
    halfmoves: u32,
}

/// The origin and the destination of a move in UCI.
pub fn squares_of(uci: &str) -> Option<(Square, Square)> {
    Some((uci.get(0..2)?.parse().ok()?, uci.get(2..4)?.parse().ok()?))
}

/// The letter on each square of a FEN's board, or 0. `None` unless it has eight ranks of eight.
pub fn letters_of(fen: &str) -> Option<[u8; 64]> {
    let mut letters = Vec::with_capacity(64);
    for (rank, text) in fen.split(' ').next()?.rsplit('/').enumerate() {
        for letter in text.bytes() {
            match letter {
                b'1'..=b'8' => letters.resize(letters.len() + usize::from(letter - b'0'), 0),
                _ => letters.push(letter),
            }
        }
        (letters.len() == 8 * (rank + 1)).then_some(())?;
    }
    letters.try_into().ok()
}

/// The corners whose rooks may castle, by a FEN.
pub fn castling_corners(fen: &str) -> BitBoard {
    let rights = fen.split(' ').nth(2).unwrap_or_default();
    let corners = [('K', Square::H1), ('Q', Square::A1), ('k', Square::H8), ('q', Square::A8)];
    corners.into_iter().filter(|&(right, _)| rights.contains(right)).map(|(_, corner)| corner).collect()
}

pub fn piece_name(letter: u8) -> &'static str {
    match letter.to_ascii_lowercase() {
        b'p' => "a pawn",
        b'n' => "a knight",
        b'b' => "a bishop",
        b'r' => "a rook",
        b'q' => "a queen",
        b'k' => "a king",
        _ => "no piece",
    }
}

pub fn back_rank(side: Side) -> Rank {
    if side == Side::White { Rank::First } else { Rank::Eighth }
}

impl Position {
    pub fn initial() -> Self {
        Self::of(rules::open(&Setup::initial(Game::Chess)).expect("the initial position is valid"))
    }

    fn of(rules: Box<dyn Rules>) -> Self {
        let fen = rules.fen();
        let (mut sides, mut kings, mut pawns) = ([BitBoard::EMPTY; 2], BitBoard::EMPTY, BitBoard::EMPTY);
        let letters = letters_of(&fen).expect("the reference writes whole FENs");
        for (square, letter) in Square::ALL.into_iter().zip(letters).filter(|&(_, letter)| letter != 0) {
            let square = square.bitboard();
            sides[usize::from(letter.is_ascii_lowercase())] |= square;
            match letter.to_ascii_lowercase() {
                b'k' => kings |= square,
                b'p' => pawns |= square,
                _ => {}
            }
        }
        let (promoted, captured_rooks) = (BitBoard::EMPTY, BitBoard::EMPTY);
        let halfmoves = fen.split(' ').nth(4).and_then(|count| count.parse().ok()).unwrap_or(0);
        Self { legal: rules.legal(), rules, sides, kings, pawns, promoted, captured_rooks, letters, halfmoves }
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

    pub fn letters(&self) -> &[u8; 64] {
        &self.letters
    }

    /// Whether the right to castle with the rook of this corner ended with that rook's capture.
    fn lost_its_rook(&self, corner: Square) -> bool {
        self.captured_rooks.has(corner)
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
    pub fn objection(&self, from: Square, to: Square) -> (Label, String) {
        use openchess::*;
        let promotes = self.pawns.has(from) && matches!(to.rank(), Rank::First | Rank::Eighth);
        let attempt = Move::new(&format!("{from}{to}{}", if promotes { "q" } else { "" }));
        let piece = piece_name(self.letters[from as usize]);
        let Some(refusal) = attempt.and_then(|mv| self.rules.after(mv).err()) else {
            return (Label::new(LEGAL_MOVEMENT, piece), "it is no move".into());
        };
        let corner = Square::new(if to.file() > from.file() { File::H } else { File::A }, from.rank());
        let (clause, kind) = match refusal.clause {
            chess::MOVE_TURN => (TURN_ORDER, "offered"),
            chess::CHECK_PIN => (LEGAL_PIN, "offered"),
            chess::EN_PASSANT_IMMEDIATE => (EN_PASSANT_WINDOW, "offered"),
            chess::CASTLING_PATH => (CASTLING_BLOCKED, "offered"),
            chess::CASTLING_OUT_OF_CHECK => (CASTLING_IN_CHECK, "offered"),
            chess::CASTLING_THROUGH_CHECK => (CASTLING_ATTACKED, "across the attack"),
            chess::CASTLING_INTO_CHECK => (CASTLING_ATTACKED, "into the attack"),
            chess::CASTLING_MOVE
            | chess::CASTLING_RIGHTS
            | chess::CASTLING_KING_MOVED
            | chess::CASTLING_ROOK_MOVED
            | chess::CASTLING_ROOK_CAPTURED => (CASTLING_RIGHTS, self.why_no_right(corner)),
            chess::CHECK_DIRECT
            | chess::CHECK_DISCOVERED
            | chess::CHECK_EVADE
            | chess::CHECK_DOUBLE
            | chess::CHECK_KING_STEP
            | chess::EN_PASSANT_KING_SAFETY => (LEGAL_KING_SAFETY, "offered"),
            chess::MOVE_OWN_PIECE => (LEGAL_MOVEMENT, "onto its own piece"),
            chess::MOVE_BLOCKED => (LEGAL_MOVEMENT, "over a piece"),
            _ => (LEGAL_MOVEMENT, piece),
        };
        (Label::new(clause, kind), refusal.reason)
    }

    pub fn why_no_right(&self, corner: Square) -> &'static str {
        if self.lost_its_rook(corner) { "the rook was captured" } else { "the king or the rook has moved" }
    }

    pub fn after(&self, ply: Ply) -> Self {
        let rules = self.rules.after(ply.mv).expect("a ply is legal");
        let mut promoted = self.promoted - ply.from.bitboard() - ply.to.bitboard();
        if self.promoted.has(ply.from) || ply.promotion().is_some() {
            promoted |= ply.to.bitboard();
        }
        let mut captured_rooks = self.captured_rooks;
        if BitBoard::CORNERS.has(ply.to) && castling_corners(&self.rules.fen()).has(ply.to) {
            captured_rooks |= ply.to.bitboard();
        }
        Self { promoted, captured_rooks, ..Self::of(rules) }
    }

    /// The same pieces with White to move, unless that is no position.
    pub fn with_white_to_move(&self) -> Option<Self> {
        let fen = self.rules.fen();
        let [pieces, _, castling, _, halfmoves, number] = fen.split(' ').collect::<Vec<_>>()[..] else { return None };
        let setup = Setup::at(Game::Chess, format!("{pieces} w {castling} - {halfmoves} {number}"));
        let (promoted, captured_rooks) = (self.promoted, self.captured_rooks);
        Some(Self { promoted, captured_rooks, ..Self::of(rules::open(&setup).ok()?) })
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
