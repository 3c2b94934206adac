//! Moves as text: USI, and the Western notation of books (`P-7f`, `Bx2b+`, `S6i-5h`, `P*5e`).

use haitaka::{File, Rank};

use super::attacks::attacks;
use super::{Color, Piece, Play, Position, Square};
use crate::rules::{Move, Refusal};
use crate::spec::{ClauseId, shogi};
use crate::text::{excerpt, plain};

pub const NOTATION: ClauseId = shogi::NOTATION_USI;

/// What books put before a move to say whose it is.
pub const SIDE_MARKS: [char; 4] = ['▲', '△', '☗', '☖'];

/// Each unpromoted piece's letter, in the order of [`Piece`].
const LETTERS: &[u8; 8] = b"PLNSBRGK";

pub fn letter(piece: Piece) -> char {
    LETTERS[piece.unpromote() as usize].into()
}

/// The piece that a letter stands for. Black's are capitals.
pub fn lettered(letter: u8) -> Option<(Color, Piece)> {
    let piece = Piece::index(LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?);
    Some((if letter.is_ascii_uppercase() { Color::Black } else { Color::White }, piece))
}

pub fn piece_name(piece: Piece) -> &'static str {
    const NAMES: [&str; Piece::NUM] = [
        "pawn",
        "lance",
        "knight",
        "silver",
        "bishop",
        "rook",
        "gold",
        "king",
        "tokin",
        "promoted lance",
        "promoted knight",
        "promoted silver",
        "horse",
        "dragon",
    ];
    NAMES[piece as usize]
}

/// The square on a file and a rank, each counted from 1.
pub fn square_at(file: u32, rank: u32) -> Option<Square> {
    let index = |number: u32| number.checked_sub(1).map(|index| index as usize);
    Some(Square::new(File::try_index(index(file)?)?, Rank::try_index(index(rank)?)?))
}

pub fn usi(play: Play) -> Move {
    let name = |square: Square| [b'1' + square.file() as u8, b'a' + square.rank() as u8];
    let ([a, b], [c, d]) = match play {
        Play::Drop { piece, to } => ([letter(piece) as u8, b'*'], name(to)),
        Play::BoardMove { from, to, .. } => (name(from), name(to)),
    };
    let bytes = [a, b, c, d, b'+'];
    let text = str::from_utf8(&bytes[..4 + usize::from(play.is_promotion())]);
    text.ok().and_then(Move::new).expect("five ASCII characters are a move")
}

/// A move with the piece that makes it, such as `B8h-2b+`. Reading it back checks that piece.
pub fn western(piece: Piece, play: Play) -> String {
    let name = format!("{}{}", if piece.is_promoted() { "+" } else { "" }, letter(piece));
    match play {
        Play::Drop { to, .. } => format!("{name}*{to}"),
        Play::BoardMove { from, to, promotion } => format!("{name}{from}-{to}{}", if promotion { "+" } else { "" }),
    }
}

/// Reads strict USI, as it travels on the wire.
pub fn from_usi(mv: Move) -> Result<Play, Refusal> {
    let play = Written::parse(mv.as_str()).and_then(Written::complete).filter(|&play| usi(play) == mv);
    play.ok_or_else(|| unreadable(mv.as_str()))
}

fn unreadable(text: &str) -> Refusal {
    Refusal::new(NOTATION, format!("`{}` is not a shogi move, such as 7g7f, 8h2b+ or P*5e", excerpt(text, 40)))
}

/// The parts of a move that its writer gave.
#[derive(Clone, Copy)]
struct Written {
    piece: Option<Piece>,
    from: Option<Square>,
    drop: bool,
    to: Square,
    promotion: bool,
}

impl Written {
    fn parse(text: &str) -> Option<Self> {
        let (piece, rest) = match text.trim().trim_end_matches(['!', '?', '#']).as_bytes() {
            [b'+', letter, rest @ ..] => {
                (Some(lettered(*letter).filter(|(_, piece)| piece.is_promotable())?.1.promote()), rest)
            }
            [letter, rest @ ..] if letter.is_ascii_alphabetic() => (Some(lettered(*letter)?.1), rest),
            rest => (None, rest),
        };
        let (promotion, rest) = match rest {
            [rest @ .., mark @ (b'+' | b'=')] => (*mark == b'+', rest),
            rest => (false, rest),
        };
        let (rest, to) = rest.split_last_chunk()?;
        let (from, drop) = match rest {
            [] | [b'-' | b'x' | b'X'] => (None, false),
            [b'*' | b'@' | b'\''] => (None, true),
            [file, rank] | [file, rank, b'-' | b'x' | b'X'] => (Some(square([*file, *rank])?), false),
            _ => return None,
        };
        Some(Self { piece, from, drop, to: square(*to)?, promotion })
    }

    /// The move, if it can be told without a position.
    fn complete(self) -> Option<Play> {
        match (self.from, self.piece) {
            (Some(from), _) => Some(Play::BoardMove { from, to: self.to, promotion: self.promotion }),
            (None, Some(piece)) if self.drop && !self.promotion && !piece.is_promoted() => {
                Some(Play::Drop { piece, to: self.to })
            }
            _ => None,
        }
    }
}

/// Reads `7f`, `7F` or `76`.
fn square([file, rank]: [u8; 2]) -> Option<Square> {
    let rank = char::from(rank).to_digit(19)?;
    square_at(char::from(file).to_digit(10)?, if rank > 9 { rank - 9 } else { rank })
}

impl Position {
    pub(super) fn read_move(&self, text: &str) -> Result<Play, Refusal> {
        let retyped = || text.trim_start_matches(SIDE_MARKS).chars().filter_map(plain).collect::<String>();
        let written = Written::parse(text).or_else(|| Written::parse(&retyped())).ok_or_else(|| unreadable(text))?;
        match (written.piece, written.from) {
            (Some(piece), None) if !written.drop => self.find_move(piece, written.to, written.promotion),
            (Some(piece), Some(from)) if self.board[from as usize] != Some(piece) => {
                Err(Refusal::new(NOTATION, format!("there is no {} on {from}", piece_name(piece))))
            }
            _ => written.complete().ok_or_else(|| unreadable(text)),
        }
    }

    /// The squares from which the mover's pieces of one kind reach `to`, legally or not.
    pub fn origins(&self, piece: Piece, to: Square) -> Vec<Square> {
        let origins = attacks(!self.turn, piece, to, self.occupied()).into_iter();
        origins.filter(|&from| self.on(from) == Some((self.turn, piece))).collect()
    }

    /// The move to a square by the only such piece that reaches it, or the only one that may go there.
    fn find_move(&self, piece: Piece, to: Square, promotion: bool) -> Result<Play, Refusal> {
        let origins = self.origins(piece, to).into_iter();
        let mut plays: Vec<Play> = origins.map(|from| Play::BoardMove { from, to, promotion }).collect();
        if plays.iter().any(|&play| self.judge(play).is_ok()) {
            plays.retain(|&play| self.judge(play).is_ok());
        }
        match plays[..] {
            [play] => Ok(play),
            [] => Err(Refusal::new(
                super::legality::movement_clause(piece),
                format!("no {} reaches {to}", piece_name(piece)),
            )),
            [one, other, ..] => Err(Refusal::new(NOTATION, format!("that could be {} or {}", usi(one), usi(other)))),
        }
    }
}
