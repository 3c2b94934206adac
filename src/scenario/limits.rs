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
    // Each bracket with where it stood. One in a quote or a comment closes only one opened in such a place.
    let mut open: Vec<(Option<u8>, bool)> = Vec::new();
    let (mut line, mut quote, mut in_comment, mut previous, mut values) = (1, None, false, b'\n', 0);
    for byte in text.bytes() {
        let ends_a_dash = previous == b'-' && !byte.is_ascii_graphic();
        values += u32::from(ends_a_dash || matches!(byte, b',' | b':' | b'?' | b'[' | b'{'));
        match byte {
            b'\n' => (line, in_comment) = (line + 1, false),
            b'#' if quote.is_none() && previous.is_ascii_whitespace() => in_comment = true,
            b'"' | b'\'' if !in_comment && quote.is_none() && !previous.is_ascii_alphanumeric() => quote = Some(byte),
            _ if quote == Some(byte) && previous != b'\\' => quote = None,
            b'[' | b'{' => open.push((quote, in_comment)),
            b']' | b'}' => drop(open.pop_if(|place| *place == (quote, in_comment))),
            _ => {}
        }
        if open.len() > MAX_OPEN_BRACKETS || values > MAX_VALUES {
            let cause = if values > MAX_VALUES { too_much() } else { too_deep() };
            return Err(InputError::new(format!("the YAML is {cause}")).at_line(line));
        }
        previous = byte;
    }
    Ok(())
}
