//! How text is written in YAML: bare where that reads back as itself, and else in quotes.

use std::fmt::{self, Write};

/// Whether `text` reads back as itself without quotes, inside brackets too.
fn reads_plain(text: &str) -> bool {
    let harmless = |c: char| {
        c.is_alphanumeric()
            || matches!(
                c,
                ' ' | '+' | '-' | '*' | '/' | '=' | '#' | '@' | '~' | '!' | '?' | '.' | '\'' | '(' | ')' | '_'
            )
    };
    text.starts_with(char::is_alphanumeric)
        && text.chars().all(harmless)
        && !text.ends_with(' ')
        && !text.as_bytes().windows(2).any(|pair| pair == b" #")
        && !changes_when_read(text)
}

/// Numbers and booleans come back in their usual spelling, and `null` as nothing.
fn changes_when_read(text: &str) -> bool {
    if !text.starts_with(|c: char| c.is_ascii_digit()) {
        return matches!(text, "null" | "Null" | "NULL" | "True" | "TRUE" | "False" | "FALSE");
    }
    let is_whole_number = text.parse::<u64>().is_ok_and(|number| number.to_string() == text);
    !is_whole_number && (text.parse::<f64>().is_ok() || ["0x", "0o", "0b"].iter().any(|base| text.starts_with(base)))
}

/// Whether YAML forbids the character, or takes it for the end of a line.
fn needs_escape(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub(super) fn write(f: &mut fmt::Formatter<'_>, text: &str) -> fmt::Result {
    if reads_plain(text) {
        return f.write_str(text);
    }
    f.write_char('"')?;
    for c in text.chars() {
        match c {
            '"' | '\\' => write!(f, "\\{c}")?,
            '\n' => f.write_str("\\n")?,
            _ if needs_escape(c) => write!(f, "\\u{:04x}", u32::from(c))?,
            _ => f.write_char(c)?,
        }
    }
    f.write_char('"')
}
