/// `c` as a plain keyboard has it, undoing what word processors, web pages and Japanese input methods
/// do to text. `None` for a character that is not seen at all.
#[inline]
pub fn plain(c: char) -> Option<char> {
    Some(match c {
        _ if c.is_ascii() => c,
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '…' => '.',
        '×' => 'x',
        '\u{a0}' | '\u{3000}' => ' ',
        '！'..='～' => char::from(b'!' + (c as u32 - '！' as u32) as u8),
        // The soft hyphen, zero-width spaces and joiners, and the selectors that keep `♟` from being an emoji.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' => return None,
        _ => c,
    })
}
