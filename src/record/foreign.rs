//! The formats that people keep games in and `import` cannot read, so that it can name them.

use crate::input::InputError;

const EXPORT_PGN: &str = "export the games from it as PGN";
const SAVE_AS_TEXT: &str = "save the record in it as plain text";
const READS: &str = "`import` reads PGN, EPD, KIF, KI2, CSA, JKF, USI and UCI position lines, and game histories";

struct Foreign {
    name: &'static str,
    /// How its files begin, in any case.
    starts: &'static [&'static [u8]],
    extensions: &'static [&'static str],
    hint: &'static str,
}

const fn foreign(
    name: &'static str,
    starts: &'static [&'static [u8]],
    extensions: &'static [&'static str],
    hint: &'static str,
) -> Foreign {
    Foreign { name, starts, extensions, hint }
}

const FOREIGN: [Foreign; 13] = [
    foreign("a ChessBase database", &[], &["cbh", "cbg", "cbv", "cbf", "cbz", "2cbh", "2cbg"], EXPORT_PGN),
    foreign("a Scid database", &[b"Scid.s"], &["si3", "sg3", "si4", "sg4", "sn4", "si5", "sg5", "sn5"], EXPORT_PGN),
    foreign("an SQLite database", &[b"SQLite format"], &[], EXPORT_PGN),
    foreign("an opening book or packed training data", &[], &["bin", "binpack", "ctg", "abk", "hcpe", "psv"], READS),
    foreign("a PDF document", &[b"%PDF-"], &[], SAVE_AS_TEXT),
    foreign("an office document", &[b"\xd0\xcf\x11\xe0", b"{\\rtf"], &["docx", "odt", "xlsx", "ods"], SAVE_AS_TEXT),
    foreign("a web page", &[b"<!doctype html", b"<html"], &["html", "htm"], SAVE_AS_TEXT),
    foreign("XML", &[b"<?xml"], &["xml"], READS),
    foreign("a picture", &[b"\x89PNG", b"\xff\xd8\xff", b"GIF8"], &[], READS),
    foreign("SGF", &[b"(;"], &["sgf"], READS),
    foreign("PSN", &[], &["psn"], "save the game as KIF or CSA"),
    foreign("PDN, a record of draughts", &[], &["pdn"], READS),
    foreign("YAML", &[], &["yaml", "yml"], "a scenario needs no import: give it to `touchmove run`"),
];

fn refusal(format: &Foreign) -> InputError {
    InputError::new(format!("this file is {}, which cannot be imported", format.name)).hint(format.hint.to_owned())
}

/// The refusal of a file that begins with these bytes.
pub fn by_start(bytes: &[u8]) -> Option<InputError> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let begins = |start: &&[u8]| bytes.get(..start.len()).is_some_and(|head| head.eq_ignore_ascii_case(start));
    FOREIGN.iter().find(|format| format.starts.iter().any(begins)).map(refusal)
}

/// The refusal of a file with this extension, in lower case.
pub fn by_extension(extension: &str) -> Option<InputError> {
    FOREIGN.iter().find(|format| format.extensions.contains(&extension)).map(refusal)
}

pub fn no_game() -> InputError {
    InputError::new("there is no game in this file").hint(READS.to_owned())
}
