//! The encoding of text that is not Unicode.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_JP, Encoding, SHIFT_JIS, WINDOWS_1252};

/// How many bytes the detector reads. More would only take longer.
const SAMPLE: usize = 16 << 10;
/// With fewer different letters than this, the detector takes `Hélène` for Czech.
const TELLING_LETTERS: usize = 4;
/// `…‘’“”–—`, the no-break space and `±½×` in Windows-1252. Moves and results hold them, in any language.
const SIGNS: &[u8] = b"\x85\x91\x92\x93\x94\x96\x97\xa0\xb1\xbd\xd7";

/// The most likely encoding of a file that is not Unicode. It holds unless the text shows another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Legacy {
    Latin1,
    ShiftJis,
}

impl Legacy {
    /// Decodes line by line, since a file that was joined from others may hold UTF-8 as well.
    pub(super) fn decode(self, bytes: &[u8]) -> String {
        let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
        let has_only_signs = |line: &[u8]| self == Self::Latin1 && letters(line).next().is_none();
        let telling = lines().filter(|line| str::from_utf8(line).is_err() && !has_only_signs(line));
        let encoding = self.detect(&telling.flatten().copied().take(SAMPLE).collect::<Vec<_>>());
        let decode_line = |line| match str::from_utf8(line) {
            Ok(text) => Cow::Borrowed(text),
            Err(_) if has_only_signs(line) => WINDOWS_1252.decode_without_bom_handling(line).0,
            Err(_) => encoding.decode_without_bom_handling(line).0,
        };
        lines().map(decode_line).collect()
    }

    fn detect(self, sample: &[u8]) -> &'static Encoding {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, false);
        // The detector takes what to expect as a country's domain.
        let guess = |country: Option<&str>| detector.guess(country.map(str::as_bytes), Utf8Detection::Deny);
        match self {
            // One damaged character makes the detector rule Shift-JIS out.
            Self::ShiftJis => Some(guess(Some("jp"))).filter(|&guess| guess == EUC_JP).unwrap_or(SHIFT_JIS),
            Self::Latin1 if letters(sample).collect::<BTreeSet<_>>().len() >= TELLING_LETTERS => guess(None),
            Self::Latin1 => Some(guess(Some("fr"))).filter(|guess| guess.is_single_byte()).unwrap_or(WINDOWS_1252),
        }
    }
}

/// The bytes that tell one encoding from another.
fn letters(text: &[u8]) -> impl Iterator<Item = &u8> {
    text.iter().filter(|byte| !byte.is_ascii() && !SIGNS.contains(byte))
}

#[cfg(test)]
mod tests {
    use encoding_rs::{GBK, KOI8_R, WINDOWS_1250, WINDOWS_1251, WINDOWS_1253};

    use super::*;

    #[test]
    fn the_text_shows_its_encoding() {
        for (legacy, encoding, text) in [
            (Legacy::Latin1, WINDOWS_1251, "[White \"Петросян, Тигран\"]"),
            (Legacy::Latin1, WINDOWS_1251, "[White \"Ким\"]"),
            (Legacy::Latin1, KOI8_R, "{Белые выигрывают пешку}"),
            (Legacy::Latin1, WINDOWS_1250, "[White \"Dvořák, Jiří\"]\n[Black \"Wojtaszek, Radosław\"]"),
            (Legacy::Latin1, WINDOWS_1253, "[White \"Παπαδόπουλος\"]"),
            (Legacy::Latin1, GBK, "[White \"侯逸凡\"]"),
            (Legacy::Latin1, WINDOWS_1252, "[White \"Hélène\"]"),
            (Legacy::Latin1, WINDOWS_1252, "[White “Réti”]"),
            (Legacy::Latin1, WINDOWS_1252, "[White \"Muñoz, José\"]\n[Black \"Hübner, Jörg\"] {café}"),
            (Legacy::Latin1, WINDOWS_1252, "1.\u{a0}e4 ± d5 2. e×d5 {±} ½–½"),
            (Legacy::ShiftJis, SHIFT_JIS, "1 ７六歩(77)"),
            (Legacy::ShiftJis, EUC_JP, "手合割：平手\n1 ７六歩(77)"),
        ] {
            assert_eq!(legacy.decode(&encoding.encode(text).0), text, "{}", encoding.name());
        }
    }

    #[test]
    fn a_line_from_another_file_or_a_damaged_one_spoils_no_other() {
        let joined = [&WINDOWS_1251.encode("{Ничья}\n").0[..], b"\xbd-\xbd"].concat();
        assert_eq!(Legacy::Latin1.decode(&joined), "{Ничья}\n½-½");
        let damaged = [b"*\x95\n", &SHIFT_JIS.encode("1 ７六歩(77)").0[..]].concat();
        assert_eq!(Legacy::ShiftJis.decode(&damaged), "*\u{fffd}\n1 ７六歩(77)");
    }
}
