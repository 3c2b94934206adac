/// The size of an access, in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Byte = 1,
    Half = 2,
    Word = 4,
}

impl Width {
    #[inline(always)]
    pub fn mask(self) -> u32 {
        u32::MAX >> (32 - 8 * self as u32)
    }

    /// The part of a word that an access to `address` reads.
    #[inline(always)]
    pub fn extract(self, word: u32, address: u32) -> u32 {
        if self == Self::Word { word } else { word >> (8 * (address % 4)) & self.mask() }
    }

    /// A word of memory after a write to `address`.
    #[inline(always)]
    pub fn insert(self, word: u32, address: u32, value: u32) -> u32 {
        let shift = if self == Self::Word { 0 } else { 8 * (address % 4) };
        word & !(self.mask() << shift) | (value & self.mask()) << shift
    }

    /// A narrow write reaches a peripheral repeated across the whole word.
    pub fn replicate(self, value: u32) -> u32 {
        match self {
            Self::Byte => (value & 0xff) * 0x0101_0101,
            Self::Half => (value & 0xffff) * 0x0001_0001,
            Self::Word => value,
        }
    }
}

/// A write to a register, perhaps through one of its atomic aliases.
#[derive(Debug, Clone, Copy)]
pub struct Write {
    pub value: u32,
    alias: u32,
}

impl Write {
    pub fn at(address: u32, value: u32) -> Self {
        Self { value, alias: address >> 12 & 3 }
    }

    /// What a register that held `old` holds afterwards.
    pub fn onto(self, old: u32) -> u32 {
        match self.alias {
            0 => self.value,
            1 => old ^ self.value,
            2 => old | self.value,
            _ => old & !self.value,
        }
    }

    pub fn apply(self, register: &mut u32) {
        *register = self.onto(*register);
    }
}
