//! What 64 LEDs show, by colour class, and how scenarios write it.

use std::fmt;

use cozy_chess::{BitBoard, File, Rank, Square};

use super::square;
use crate::scenario::{Node, Problem};

/// A class of colours, as the manual names them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
    White,
    Red,
    Green,
    Blue,
    Pink,
    Gold,
    Amber,
    /// A hue that the manual never names, such as cyan.
    Other,
    /// In an expectation: lit, in whatever colour.
    Any,
}

/// Each colour's name, and its letter in a picture.
const SPELLINGS: [(Colour, &str, char); 9] = [
    (Colour::White, "white", 'W'),
    (Colour::Red, "red", 'R'),
    (Colour::Green, "green", 'G'),
    (Colour::Blue, "blue", 'B'),
    (Colour::Pink, "pink", 'P'),
    (Colour::Gold, "gold", 'Y'),
    (Colour::Amber, "amber", 'A'),
    (Colour::Other, "other", 'O'),
    (Colour::Any, "any", '*'),
];

impl Colour {
    fn all() -> impl Iterator<Item = Self> {
        SPELLINGS.into_iter().map(|spelling| spelling.0)
    }

    pub fn name(self) -> &'static str {
        SPELLINGS[self as usize].1
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The squares that are lit in each colour. Every other square is off.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Picture([BitBoard; SPELLINGS.len()]);

impl Picture {
    pub fn of(squares: impl Into<BitBoard>, colour: Colour) -> Self {
        Self::default().with(squares, colour)
    }

    pub fn with(self, squares: impl Into<BitBoard>, colour: Colour) -> Self {
        let squares = squares.into();
        let mut picture = self.within(!squares);
        picture.light(squares, colour);
        picture
    }

    /// Lights squares that are off.
    pub fn light(&mut self, squares: BitBoard, colour: Colour) {
        self.0[colour as usize] |= squares;
    }

    pub fn within(self, squares: BitBoard) -> Self {
        Self(self.0.map(|lit| lit & squares))
    }

    pub fn lit(&self) -> BitBoard {
        self.0.iter().fold(BitBoard::EMPTY, |all, &lit| all | lit)
    }

    /// The squares that pass for `colour`. Gold and amber are neighbours with no agreed border,
    /// and the manual never sets one against the other.
    pub fn showing(&self, colour: Colour) -> BitBoard {
        match colour {
            Colour::Any => self.lit(),
            Colour::Gold | Colour::Amber => self.0[Colour::Gold as usize] | self.0[Colour::Amber as usize],
            _ => self.0[colour as usize],
        }
    }

    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        Colour::all().filter(|&colour| !self.0[colour as usize].is_empty())
    }

    pub fn at(&self, square: Square) -> Option<Colour> {
        Colour::all().find(|&colour| self.0[colour as usize].has(square))
    }

    /// The colour of a square, or `off`.
    pub fn name_at(&self, square: Square) -> &'static str {
        self.at(square).map_or("off", Colour::name)
    }

    /// The squares where `actual` is not as this picture expects.
    pub fn differences(&self, actual: &Self) -> BitBoard {
        let unexpected = actual.lit() - self.lit();
        Colour::all().fold(unexpected, |wrong, colour| wrong | (self.0[colour as usize] - actual.showing(colour)))
    }

    pub fn matches(&self, actual: &Self) -> bool {
        self.differences(actual).is_empty()
    }

    /// Reads a map of squares to colours, an 8×8 picture, or `off`.
    pub(super) fn read(node: &Node) -> Result<Self, Problem> {
        if node.is_map() {
            return Self::read_map(node);
        }
        let rows: Vec<&str> = node.items().iter().map(Node::text).collect::<Result<_, _>>()?;
        match rows[..] {
            [word] if word.trim().eq_ignore_ascii_case("off") => Ok(Self::default()),
            _ => Self::from_drawing(&rows.join("\n")).map_err(|cause| {
                let letters = SPELLINGS.map(|(_, name, letter)| format!("{letter} {name}")).join(", ");
                node.problem(cause).hint(format!("write {{e2: white}}, or eight rows of eight: . off, {letters}"))
            }),
        }
    }

    fn read_map(node: &Node) -> Result<Self, Problem> {
        let choices: Vec<_> =
            Colour::all().map(|colour| (colour.name(), Some(colour))).chain([("off", None)]).collect();
        let (mut picture, mut named) = (Self::default(), BitBoard::EMPTY);
        for (key, value) in node.entries()? {
            let square = square(key)?;
            if named.has(square) {
                return Err(key.problem(format!("`{square}` is given twice")));
            }
            named |= square.bitboard();
            if let Some(colour) = value.choice("colour", &choices)? {
                picture.light(square.bitboard(), colour);
            }
        }
        Ok(picture)
    }

    /// Rank 8 comes first. Spaces, rank numbers and a line of file letters are ignored.
    fn from_drawing(text: &str) -> Result<Self, String> {
        let cells_of = |line: &str| -> String {
            line.chars().filter(|c| !c.is_whitespace() && !c.is_ascii_digit()).collect::<String>().to_uppercase()
        };
        let cells: Vec<char> =
            text.lines().map(cells_of).filter(|row| row != "ABCDEFGH").collect::<String>().chars().collect();
        if cells.len() != Square::NUM {
            return Err(format!("a picture of the LEDs has 64 squares, and this has {}", cells.len()));
        }
        let squares = Rank::ALL.into_iter().rev().flat_map(|rank| File::ALL.map(|file| Square::new(file, rank)));
        let mut picture = Self::default();
        for (square, cell) in squares.zip(cells).filter(|&(_, cell)| cell != '.') {
            let spelling = SPELLINGS.iter().find(|spelling| spelling.2 == cell);
            let (colour, ..) = spelling.ok_or_else(|| format!("{cell:?} on {square} is no colour"))?;
            picture.light(square.bitboard(), *colour);
        }
        Ok(picture)
    }
}

/// `white e2 e3, red d5`, or `all off`.
impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let group = |colour: Colour| match self.0[colour as usize] {
            BitBoard::FULL => format!("all {colour}"),
            squares => squares.iter().fold(colour.to_string(), |text, square| format!("{text} {square}")),
        };
        let groups: Vec<String> = self.colours().map(group).collect();
        f.write_str(&if groups.is_empty() { "all off".into() } else { groups.join(", ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drawing_reads_with_or_without_its_labels() {
        let expected = Picture::of(Square::D5, Colour::White).with(Square::E4, Colour::Blue);
        let bare = "........\n........\n........\n...w....\n....B...\n........\n........\n........";
        let rows = bare.lines().zip((1..=8).rev()).map(|(row, rank)| format!("{rank} {row} {rank}\n"));
        let labelled = format!("  a b c d e f g h\n{}", rows.collect::<String>());
        assert_eq!(Picture::from_drawing(bare), Ok(expected));
        assert_eq!(Picture::from_drawing(&labelled), Ok(expected));
        assert_eq!(Picture::from_drawing(&bare.replace('B', "x")), Err("'X' on e4 is no colour".into()));
        assert!(Picture::from_drawing(&bare[1..]).is_err());
    }

    #[test]
    fn differences_are_missing_surplus_and_miscoloured_squares() {
        let expected =
            Picture::of(Square::A1, Colour::Gold).with(Square::B1, Colour::Any).with(Square::C1, Colour::Red);
        let actual =
            Picture::of(Square::A1, Colour::Amber).with(Square::B1, Colour::Blue).with(Square::C1, Colour::Red);
        assert!(expected.matches(&actual));
        let wrong = actual.with(Square::C1, Colour::Pink).with(Square::H8, Colour::Red).within(!Square::B1.bitboard());
        assert_eq!(expected.differences(&wrong).iter().collect::<Vec<_>>(), [Square::B1, Square::C1, Square::H8]);
    }
}
