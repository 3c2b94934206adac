//! FEN, with the letters of the forms and the several en-passant squares of DFEN.

use std::fmt::{self, Write};

use cozy_chess::{BitBoard, Color, File, Rank, Square};

use super::board::Board;
use super::position::Position;
use super::role::Role;
use super::step::square;
use crate::rules::{Game, SetupError};
use crate::text::excerpt;

/// Each right's letter, its letter in Shredder-FEN, and its corner.
const RIGHTS: [(char, char, Square); 4] =
    [('K', 'H', Square::H1), ('Q', 'A', Square::A1), ('k', 'h', Square::H8), ('q', 'a', Square::A8)];

/// A FEN as written: well formed, but not known to be a possible position.
pub struct Fen<'a> {
    pub position: Position,
    /// How many fields were given. The counters may be left out.
    pub fields: usize,
    /// The seventh field of a DFEN.
    pub dice: Option<&'a str>,
}

impl<'a> Fen<'a> {
    pub fn parse(game: Game, text: &'a str) -> Result<Self, SetupError> {
        let most = if game == Game::Dice { 7 } else { 6 };
        let fields: Vec<&str> = text.split_whitespace().take(most + 1).collect();
        let [placement, turn, castling, en_passant, rest @ ..] = fields.as_slice() else {
            return Err(SetupError("a FEN needs the board, the side to move, castling rights and en passant".into()));
        };
        if fields.len() > most {
            return Err(SetupError(format!("a {game} position has at most {most} fields")));
        }
        let position = Position {
            game,
            board: board(game, placement).map_err(SetupError)?,
            turn: field(turn, "the side to move is `w` or `b`", |text| text.to_ascii_lowercase().parse().ok())?,
            castling: field(castling, "castling rights are `-` or letters of `KQkq`", rights)?,
            en_passant: field(en_passant, "en passant is `-` or a square", squares)?,
            halfmove: field(rest.first().unwrap_or(&"0"), "the halfmove clock is a number", |text| text.parse().ok())?,
            fullmove: field(rest.get(1).unwrap_or(&"1"), "the move number is a number", |text| text.parse().ok())?,
            charge: [0; 4],
        };
        Ok(Self { position, fields: fields.len(), dice: rest.get(2).copied().filter(|&dice| dice != "-") })
    }
}

pub fn field<T>(text: &str, rule: &str, read: impl Fn(&str) -> Option<T>) -> Result<T, SetupError> {
    read(text).ok_or_else(|| SetupError(format!("{rule}, not `{}`", excerpt(text, 40))))
}

fn board(game: Game, placement: &str) -> Result<Board, String> {
    let rows = placement.split('/').count();
    if rows != Rank::NUM {
        return Err(format!("a board has 8 ranks, not {rows}"));
    }
    let mut board = Board::default();
    for (row, rank) in placement.split('/').zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for letter in row.chars() {
            if let Some(gap @ 1..) = letter.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let role = u8::try_from(letter).ok().and_then(Role::of_letter);
            let Some(role) = role.filter(|role| !role.is_form || game == Game::Wizard) else {
                return Err(format!("`{}` on rank {rank} is not a {game} piece", letter.escape_debug()));
            };
            if let Some(file) = File::try_index(width) {
                let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
                board.toggle(color, role, Square::new(file, rank).bitboard());
            }
            width += 1;
        }
        if width != File::NUM {
            return Err(format!("rank {rank} has {width} squares, not 8"));
        }
    }
    Ok(board)
}

fn rights(text: &str) -> Option<BitBoard> {
    let corner = |letter| RIGHTS.iter().find(|right| right.0 == letter || right.1 == letter).map(|right| right.2);
    if text == "-" { Some(BitBoard::EMPTY) } else { text.chars().map(corner).collect() }
}

fn squares(text: &str) -> Option<BitBoard> {
    if text == "-" {
        Some(BitBoard::EMPTY)
    } else {
        text.to_ascii_lowercase().as_bytes().chunks(2).map(square).collect()
    }
}

fn or_dash(text: String) -> String {
    if text.is_empty() { "-".into() } else { text }
}

impl Position {
    pub fn castling_field(&self) -> String {
        or_dash(RIGHTS.iter().filter(|right| self.castling.has(right.2)).map(|right| right.0).collect())
    }

    pub fn en_passant_field(&self) -> String {
        or_dash(self.en_passant.into_iter().map(|square| square.to_string()).collect())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(72);
        for rank in Rank::ALL.into_iter().rev() {
            let mut written = 0;
            let gap = |width: usize| char::from_digit(width as u32, 10).filter(|_| width > 0);
            for square in self.board.occupied() & rank.bitboard() {
                let piece = self.board.role_on(square).zip(self.board.color_on(square));
                text.extend(gap(square.file() as usize - written));
                text.extend(piece.map(|(role, color)| role.letter(color)));
                written = square.file() as usize + 1;
            }
            text.extend(gap(File::NUM - written));
            text.write_char(if rank == Rank::First { ' ' } else { '/' })?;
        }
        let (castling, en_passant) = (self.castling_field(), self.en_passant_field());
        write!(f, "{text}{} {castling} {en_passant} {} {}", self.turn, self.halfmove, self.fullmove)
    }
}
