use crate::bit;

pub const SP: usize = 13;
pub const LR: usize = 14;
pub const PC: usize = 15;

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq)]
pub struct Registers {
    /// `r[SP]` is the stack pointer in use.
    pub r: [u32; 16],
    /// The latest result, widened by its sign, so that flags N and Z cost one store. See [`Self::set_flags`].
    result: i64,
    pub carry: bool,
    pub overflow: bool,
    pub thumb: bool,
    pub masks_interrupts: bool,
    pub is_unprivileged: bool,
    pub on_process_stack: bool,
    other_stack: u32,
    /// The number of the exception being handled, or 0 in thread mode.
    pub exception: u32,
}

impl Registers {
    /// As after a reset.
    pub fn starting_at(pc: u32, stack: u32) -> Self {
        let mut registers = Self { result: 1, thumb: true, ..Self::default() };
        (registers.r[SP], registers.r[LR], registers.r[PC]) = (stack, u32::MAX, pc);
        registers
    }

    /// Sets N and Z by a result, and returns it.
    #[inline(always)]
    pub fn note(&mut self, result: u32) -> u32 {
        self.result = (result as i32).into();
        result
    }

    #[inline(always)]
    pub fn negative(&self) -> bool {
        self.result < 0
    }

    #[inline(always)]
    pub fn zero(&self) -> bool {
        self.result as u32 == 0
    }

    /// Compares the registers that differ most often first, and stops at the first difference.
    #[inline(always)]
    pub fn is_same_as(&self, other: &Self) -> bool {
        self.result == other.result && self.r[..8].iter().zip(&other.r).all(|(a, b)| a == b) && self == other
    }

    pub fn xpsr(&self) -> u32 {
        let flags = [self.negative(), self.zero(), self.carry, self.overflow];
        flags.into_iter().fold(0, |all, flag| all << 1 | u32::from(flag)) << 28
            | u32::from(self.thumb) << 24
            | self.exception
    }

    pub fn set_xpsr(&mut self, xpsr: u32) {
        self.set_flags(xpsr);
        (self.thumb, self.exception) = (bit(xpsr, 24), xpsr & 0x3f);
    }

    /// No result is both negative and zero, but software may set both flags. The wider type can hold that.
    pub fn set_flags(&mut self, xpsr: u32) {
        self.result = i64::from(bit(xpsr, 31)) << 63 | i64::from(!bit(xpsr, 30));
        (self.carry, self.overflow) = (bit(xpsr, 29), bit(xpsr, 28));
    }

    pub fn control(&self) -> u32 {
        u32::from(self.on_process_stack) << 1 | u32::from(self.is_unprivileged)
    }

    pub fn set_control(&mut self, control: u32) {
        self.is_unprivileged = bit(control, 0);
        self.select_stack(bit(control, 1) && self.exception == 0);
    }

    /// The process stack pointer, or else the main one.
    pub fn stack(&mut self, process: bool) -> &mut u32 {
        if process == self.on_process_stack { &mut self.r[SP] } else { &mut self.other_stack }
    }

    pub fn select_stack(&mut self, process: bool) {
        if std::mem::replace(&mut self.on_process_stack, process) != process {
            std::mem::swap(&mut self.r[SP], &mut self.other_stack);
        }
    }

    /// Adds, and sets all four flags.
    #[inline(always)]
    pub fn add(&mut self, a: u32, b: u32) -> u32 {
        let (sum, carry) = a.overflowing_add(b);
        (self.carry, self.overflow) = (carry, (a as i32).overflowing_add(b as i32).1);
        self.note(sum)
    }

    /// Subtracts, and sets all four flags.
    #[inline(always)]
    pub fn subtract(&mut self, a: u32, b: u32) -> u32 {
        (self.carry, self.overflow) = (a >= b, (a as i32).overflowing_sub(b as i32).1);
        self.note(a.wrapping_sub(b))
    }

    #[inline(always)]
    pub fn add_with_carry(&mut self, a: u32, b: u32) -> u32 {
        let wide = u64::from(a) + u64::from(b) + u64::from(self.carry);
        let sum = wide as u32;
        (self.carry, self.overflow) = (wide >> 32 != 0, bit((a ^ sum) & (b ^ sum), 31));
        self.note(sum)
    }

    /// Like the other shifts, this sets N and Z, and sets C unless `count` is 0.
    #[inline(always)]
    pub fn shift_left(&mut self, value: u32, count: u32) -> u32 {
        let wide = u64::from(value) << count.min(33);
        self.carry = if count == 0 { self.carry } else { wide >> 32 & 1 == 1 };
        self.note(wide as u32)
    }

    /// `value` has been widened, with zeros or by its sign.
    #[inline(always)]
    pub fn shift_right(&mut self, value: i64, count: u32) -> u32 {
        let wide = value << 1 >> count.min(33);
        self.carry = if count == 0 { self.carry } else { wide & 1 == 1 };
        self.note((wide >> 1) as u32)
    }

    #[inline(always)]
    pub fn rotate_right(&mut self, value: u32, count: u32) -> u32 {
        let result = value.rotate_right(count);
        self.carry = if count == 0 { self.carry } else { bit(result, 31) };
        self.note(result)
    }
}
