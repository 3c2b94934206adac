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

    /// A narrow write reaches a peripheral repeated across the whole word.
    pub fn replicate(self, value: u32) -> u32 {
        (value & self.mask()) * (u32::MAX / self.mask())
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
