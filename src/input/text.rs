use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{InputError, Legacy};

/// Reads a file of at most `limit` bytes.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>, InputError> {
    let unreadable = |error| InputError::unreadable(error).in_file(path.display());
    let file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve(size as usize + 1);
        file.take(limit + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    }
    // A pipe tells no size.
    if size.max(bytes.len() as u64) > limit {
        let cause = format!("the file is larger than the limit of {} MiB", limit >> 20);
        return Err(InputError::new(cause).in_file(path.display()));
    }
    Ok(bytes)
}

/// Reads a text file of at most `limit` bytes, however it was saved.
pub fn read_text(path: &Path, limit: u64, legacy: Legacy) -> Result<String, InputError> {
    read_bytes(path, limit).map(|bytes| decode(&bytes, legacy))
}

/// Decodes UTF-8, UTF-16 or text in a legacy encoding, drops any BOM, and ends every line with `\n`.
pub fn decode(bytes: &[u8], legacy: Legacy) -> String {
    let text = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) if encoding != UTF_8 => encoding.decode_with_bom_removal(bytes).0,
        (None, [1..=255, 0, _, 0, ..]) => UTF_16LE.decode_without_bom_handling(bytes).0,
        (None, [0, 1..=255, 0, _, ..]) => UTF_16BE.decode_without_bom_handling(bytes).0,
        _ => str::from_utf8(bytes).map_or_else(|_| Cow::Owned(legacy.decode(bytes)), Cow::Borrowed),
    };
    // Concatenated files carry a BOM in the middle, and DOS editors end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if text.contains('\r') || text.contains('\u{feff}') {
        text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "")
    } else {
        text.to_owned()
    }
}

/// `text` with every character that could steer a terminal, or that XML forbids, spelled out.
/// Newlines and tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_decodes_alike() {
        let utf16: Vec<u8> = "né\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let with_bom = [&[0xff, 0xfe], &utf16[..]].concat();
        for bytes in ["né\nb".as_bytes(), "\u{feff}né\r\nb".as_bytes(), b"n\xe9\rb", &utf16, &with_bom] {
            assert_eq!(decode(bytes, Legacy::Latin1), "né\nb");
        }
        assert_eq!(decode(b"\x95\xe0", Legacy::ShiftJis), "歩");
        assert_eq!(decode(&["\u{feff}歩\n".as_bytes(), b"\x95\xe0"].concat(), Legacy::ShiftJis), "歩\n歩");
    }

    #[test]
    fn terminal_escapes_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\r\nb"), "a\\u{1b}[2J\\r\nb");
    }
}
