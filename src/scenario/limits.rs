//! How much YAML a file may hold.

use crate::input::InputError;

pub const MAX_BYTES: u64 = 4 << 20;
/// Counted after aliases are expanded, as is the amount of text.
pub const MAX_VALUES: u32 = 500_000;
pub const MAX_TEXT: usize = 16 << 20;
pub const MAX_DEPTH: usize = 64;
/// Stray brackets in quotes and comments can make the count too high, so it is generous.
const MAX_OPEN_BRACKETS: usize = 4 * MAX_DEPTH;

pub fn too_deep() -> String {
    format!("past the limit of {MAX_DEPTH} levels of nesting")
}

pub fn too_much() -> String {
    format!("past the limit of {MAX_VALUES} values or {} MiB of text, aliases expanded", MAX_TEXT >> 20)
}

/// Refuses what would cost the parser too much before any limit of ours could apply: it holds every
/// value in memory first, and takes quadratic time over open brackets.
pub fn screen(text: &str) -> Result<(), InputError> {
    let mut scan = Scan::default();
    for (line, text) in (1..).zip(text.split_inclusive('\n')) {
        for byte in text.bytes() {
            scan.take(byte);
            if scan.values > MAX_VALUES || scan.open.len() > MAX_OPEN_BRACKETS {
                let cause = if scan.values > MAX_VALUES { too_much() } else { too_deep() };
                return Err(InputError::new(format!("the YAML is {cause}")).at_line(line));
            }
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    #[default]
    Bare,
    Quote(u8),
    Comment,
}

#[derive(Default)]
struct Scan {
    place: Place,
    previous: u8,
    /// Where each open bracket stood. Only one in the same kind of place closes it.
    open: Vec<Place>,
    /// Each mark of punctuation that could start a value counts as one.
    values: u32,
}

impl Scan {
    fn take(&mut self, byte: u8) {
        let previous = std::mem::replace(&mut self.previous, byte);
        let ends_a_dash = previous == b'-' && !byte.is_ascii_graphic();
        self.values += u32::from(ends_a_dash || matches!(byte, b',' | b':' | b'?' | b'[' | b'{'));
        match (self.place, byte) {
            (Place::Comment, b'\n') => {
                self.place = Place::Bare;
                if self.open.first() == Some(&Place::Comment) {
                    self.open.clear();
                }
            }
            (Place::Bare, b'#') if previous <= b' ' => self.place = Place::Comment,
            (Place::Bare, b'"' | b'\'') if !previous.is_ascii_alphanumeric() => self.place = Place::Quote(byte),
            (Place::Quote(quote), _) if byte == quote && previous != b'\\' => self.place = Place::Bare,
            (place, b'[' | b'{') => self.open.push(place),
            (place, b']' | b'}') => drop(self.open.pop_if(|opened| *opened == place)),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_comments_do_not_add_up_unless_a_real_one_is_open() {
        assert!(screen(&"- a # in [0, 1)\n".repeat(300)).is_ok());
        assert_eq!(screen(&"[ # ]\n".repeat(300)).unwrap_err().line(), Some(257));
    }
}
