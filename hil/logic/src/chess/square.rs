use core::fmt;

/// The squares that are occupied in the starting position.
pub const HOME: u64 = 0xffff_0000_0000_ffff;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Square(u8);

impl Square {
    /// Files and ranks count from 0.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(rank % 8 * 8 + file % 8)
    }

    /// For constants: `Square::named(b"e4")`.
    pub const fn named(name: &[u8; 2]) -> Self {
        Self::new(name[0] - b'a', name[1] - b'1')
    }

    pub fn parse(name: &[u8]) -> Option<Self> {
        match *name {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Some(Self::named(&[file, rank])),
            _ => None,
        }
    }

    pub const fn file(self) -> u8 {
        self.0 % 8
    }

    pub const fn rank(self) -> u8 {
        self.0 / 8
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn bit(self) -> u64 {
        1 << self.0
    }

    pub fn is_in(self, set: u64) -> bool {
        set & self.bit() != 0
    }

    /// The square some files and ranks away, if the board has one.
    pub fn shifted(self, (files, ranks): (i8, i8)) -> Option<Self> {
        let (file, rank) = (self.file().wrapping_add_signed(files), self.rank().wrapping_add_signed(ranks));
        (file < 8 && rank < 8).then(|| Self::new(file, rank))
    }

    pub fn file_letter(self) -> char {
        char::from(b'a' + self.file())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

/// The members of a set, from a1 on.
pub fn squares(mut set: u64) -> impl Iterator<Item = Square> {
    core::iter::from_fn(move || {
        let square = (set != 0).then(|| Square(set.trailing_zeros() as u8))?;
        set &= set - 1;
        Some(square)
    })
}
