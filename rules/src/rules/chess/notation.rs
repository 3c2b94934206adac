//! Moves as people write them: SAN, the wizard history, and coordinates in any dress.

use std::ops::RangeInclusive;

use arrayvec::ArrayVec;
use cozy_chess::{BitBoard, Color, File, Square, get_king_moves};

use super::board::{attacks, forward, neighbours, wizard_steps};
use super::clause::movement;
use super::position::{Castling, Kind, Position, nest};
use super::role::{Role, side};
use super::step::{Step, file, rank, square};
use crate::rules::Refusal;
use crate::spec::chess;
use crate::text::{excerpt, plain};

/// White's from the king to the pawn, then Black's.
const FIGURINES: RangeInclusive<char> = '♔'..='♟';
/// What may follow a move and adds nothing to it: en passant, and a phoenix's rebirth.
const REMARKS: [&str; 4] = ["e.p", "ep", "~d2=P", "~d7=P"];

/// A move's letters and digits, with what its punctuation said.
#[derive(Default)]
struct Written {
    letters: ArrayVec<u8, 8>,
    captures: bool,
    swaps: bool,
    exclaims: bool,
}

/// What SAN says of a move.
#[derive(Clone, Copy)]
struct San {
    role: Role,
    /// The squares that the piece may come from.
    origins: BitBoard,
    to: Square,
    promotion: Option<Role>,
}

impl Written {
    fn scan(text: &str) -> Option<Self> {
        let mut written = Self { exclaims: text.as_bytes().contains(&b'!'), ..Self::default() };
        let bare = without_marks(text.trim_start());
        let bare = REMARKS.iter().find_map(|remark| bare.strip_suffix(remark)).map_or(bare, without_marks);
        for symbol in bare.chars().filter_map(plain) {
            match symbol {
                // Russian sources type the Cyrillic look-alikes of `x` and `O`.
                'x' | 'X' | ':' | '\u{445}' => written.captures = true,
                '\u{41e}' => written.letters.try_push(b'O').ok()?,
                '@' => written.swaps = true,
                '-' | '=' | '(' | ')' | '/' => {}
                _ if symbol.is_ascii_alphanumeric() => written.letters.try_push(symbol as u8).ok()?,
                _ => written.letters.try_push(figurine_letter(symbol)?).ok()?,
            }
        }
        Some(written)
    }

    fn lowered(&self) -> ArrayVec<u8, 8> {
        self.letters.iter().map(u8::to_ascii_lowercase).collect()
    }

    /// `B1c3` is a bishop's move, while `b1c3` and `B1C3` are coordinates.
    fn coordinates(&self) -> Option<Step> {
        let &[first, _, third, ..] = self.letters.as_slice() else { return None };
        Step::parse(&self.lowered()).filter(|_| first.is_ascii_uppercase() == third.is_ascii_uppercase())
    }

    fn castling_file(&self) -> Option<File> {
        match self.letters.len() {
            _ if !self.letters.iter().all(|letter| b"Oo0".contains(letter)) => None,
            2 => Some(File::H),
            3 => Some(File::A),
            _ => None,
        }
    }
}

/// `text` without the check sign and an annotator's marks, such as `!?` and `±`.
fn without_marks(text: &str) -> &str {
    text.trim_end_matches(|c: char| !c.is_alphanumeric() && !FIGURINES.contains(&c))
}

fn figurine_letter(symbol: char) -> Option<u8> {
    FIGURINES.zip(b"KQRBNP".iter().cycle()).find(|&(figurine, _)| figurine == symbol).map(|(_, &letter)| letter)
}

impl San {
    /// Reads the lower-case letters that follow the piece's.
    fn parse(role: Role, letters: &[u8]) -> Option<Self> {
        let (letters, promotion) = match letters.split_last()? {
            (&last, rest) if last.is_ascii_alphabetic() => (rest, Some(Role::of_letter(last)?)),
            _ => (letters, None),
        };
        let (origin, target) = letters.split_at(letters.len().checked_sub(2)?);
        let origins = match *origin {
            [] => BitBoard::FULL,
            [one] => file(one).map(File::bitboard).or_else(|| Some(rank(one)?.bitboard()))?,
            _ => square(origin)?.bitboard(),
        };
        Some(Self { role, origins, to: square(target)?, promotion })
    }
}

impl Position {
    /// Reads a move. `is_legal` settles which piece is meant where several could be.
    pub fn read_step(&self, text: &str, is_legal: impl Fn(Step) -> bool) -> Result<Step, Refusal> {
        if let Some(step) = Step::parse(text.as_bytes()) {
            return Ok(step);
        }
        let unreadable = || self.unreadable(text);
        let written = Written::scan(text).ok_or_else(unreadable)?;
        if let Some(file) = written.castling_file() {
            return self.read_castling(file);
        }
        if let Some(step) = written.coordinates() {
            return Ok(step);
        }
        let lowered = written.lowered();
        let (&first, rest) = lowered.split_first().ok_or_else(unreadable)?;
        let role = Role::of_letter(first).filter(|role| !role.is_form || self.is_wizard());
        let as_piece = role.and_then(|role| San::parse(role, rest));
        let as_pawn = || San::parse(Role::PAWN, &lowered);
        // `Bc4` is a bishop's move and `bc4` a pawn's; the wrong case is forgiven where only one reads.
        let san =
            if written.letters[0].is_ascii_uppercase() { as_piece.or_else(as_pawn) } else { as_pawn().or(as_piece) };
        self.resolve(san.ok_or_else(unreadable)?, &written, is_legal)
    }

    fn unreadable(&self, text: &str) -> Refusal {
        // Such as the German `Sf3` or the French `Cf3`.
        let has_foreign_letter = text.starts_with(|c: char| c.is_ascii_uppercase() && !"KQRBNP".contains(c));
        let is_foreign = !self.is_wizard() && has_foreign_letter && without_marks(text).ends_with(char::is_numeric);
        let advice = if is_foreign { ", whose pieces are K, Q, R, B and N" } else { "" };
        Refusal::new(chess::NOTATION_UCI, format!("`{}` is not a move in UCI or SAN{advice}", excerpt(text, 40)))
    }

    fn read_castling(&self, file: File) -> Result<Step, Refusal> {
        let king = Castling::toward(Square::new(file, Square::E1.relative_to(self.turn).rank())).king;
        if self.board.royal(self.turn) == Some(king.from) {
            return Ok(king);
        }
        Err(Refusal::new(chess::CASTLING_KING_MOVED, format!("the king is not on {}", king.from)))
    }

    fn resolve(&self, san: San, written: &Written, is_legal: impl Fn(Step) -> bool) -> Result<Step, Refusal> {
        let San { role, to, promotion, .. } = san;
        if self.is_wizard()
            && self.ours().has(to)
            && promotion == self.board.role_on(to).map(|role| Role::form(role.piece))
        {
            return Ok(Step::new(to, to));
        }
        let step = |from| Step { from, to, promotion };
        let pieces = self.board.of(self.turn, role) & san.origins;
        let [likely, possible] = self.sources(san, written).map(|squares| squares & pieces);
        let near = if likely.is_empty() { possible } else { likely };
        let mut meant = if near.is_empty() && role != Role::PAWN { pieces } else { near };
        if meant.len() > 1 {
            let legal: BitBoard = meant.into_iter().filter(|&from| is_legal(step(from))).collect();
            if legal.len() > 1 {
                let origins: Vec<String> = legal.into_iter().map(|from| from.to_string()).collect();
                let reason = format!("it could be the {} on {}", role.name(), origins.join(" or "));
                return Err(Refusal::new(chess::NOTATION_UCI, reason));
            }
            meant = legal;
        }
        meant.next_square().map(step).ok_or_else(|| {
            Refusal::new(movement(role), format!("no {} {} can go to {to}", side(self.turn), role.name()))
        })
    }

    /// The squares that the written move most likely comes from, and those that it otherwise might.
    fn sources(&self, San { role, to, origins, .. }: San, written: &Written) -> [BitBoard; 2] {
        let them = !self.turn;
        let behind = forward(to.bitboard(), them);
        let reach = attacks(role.piece, them, to, self.board.occupied());
        match role {
            Role::PAWN if origins.is_disjoint(to.file().bitboard()) || written.captures => {
                let beside = get_king_moves(to) & to.rank().bitboard();
                if self.is_wizard() && !written.captures && !self.theirs().has(to) {
                    [beside, reach]
                } else {
                    [reach; 2]
                }
            }
            Role::PAWN => [behind, forward(behind, them) | if origins.len() == 1 { origins } else { BitBoard::EMPTY }],
            Role::WIZARD => [wizard_steps(to, them); 2],
            Role::JESTER if written.swaps => [neighbours(to); 2],
            Role::LION if written.exclaims && self.theirs().has(to) => [behind, reach],
            Role::LION => [reach, behind],
            Role::CANNON => [reach | self.board.jumps(to, self.turn); 2],
            _ => [reach, attacks(role.piece, them, to, BitBoard::EMPTY)],
        }
    }

    /// A legal step in SAN, as wizard chess extends it.
    pub fn san(&self, step: Step) -> String {
        let (role, kind, to) = (self.mover(step), self.kind(step), step.to);
        let letter = |role: Role| role.letter(Color::White);
        let mark = if self.captures(step) { "x" } else { "" };
        let mut text = match kind {
            Kind::Castle => if to.file() == File::G { "O-O" } else { "O-O-O" }.to_owned(),
            Kind::Upgrade => format!("{to}={}", letter(Role::form(role.piece))),
            Kind::Strike => format!("Hx{to}!"),
            Kind::Swap => format!("A{}@{to}", self.disambiguation(step)),
            _ if role != Role::PAWN => format!("{}{}{mark}{to}", letter(role), self.disambiguation(step)),
            _ if step.files_apart() == 0 => to.to_string(),
            _ => format!("{}{mark}{to}", step.from.file()),
        };
        text.extend(step.promotion.into_iter().flat_map(|role| ['=', letter(role)]));
        if self.rebirth(step) {
            text += &format!("~{}=P", nest(!self.turn));
        }
        let next = self.after(step);
        if !next.checkers().is_empty() {
            text.push(if next.can_move() { '+' } else { '#' });
        }
        text
    }

    fn disambiguation(&self, step: Step) -> String {
        let is_rival = |&from: &Square| {
            let other = Step::new(from, step.to);
            !matches!(self.kind(other), Kind::Strike | Kind::Upgrade) && self.is_legal(other)
        };
        let twins = self.board.of(self.turn, self.mover(step)) - step.from.bitboard();
        let rivals: BitBoard = twins.into_iter().filter(is_rival).collect();
        match step.from {
            _ if rivals.is_empty() => String::new(),
            from if rivals.is_disjoint(from.file().bitboard()) => from.file().to_string(),
            from if rivals.is_disjoint(from.rank().bitboard()) => from.rank().to_string(),
            from => from.to_string(),
        }
    }
}
