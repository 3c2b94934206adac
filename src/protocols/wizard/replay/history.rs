//! Compares a server's `moves` with the reference's record, a move at a time.

use crate::finding::{Divergence, Evidence};
use crate::spec::{Field, wizard};

/// What the server's history was before the last move.
#[derive(Debug, Default)]
pub struct History(String);

impl History {
    /// Takes the server's word for moves that were not followed one by one.
    pub fn adopt(&mut self, shown: &str) {
        shown.clone_into(&mut self.0);
    }

    /// The reference wrote the last move as `entry`, and the server's history is now `shown`.
    pub fn compare(&mut self, entry: &str, shown: &str, evidence: &mut Evidence) {
        let expected = if self.0.is_empty() { entry.into() } else { format!("{} {entry}", self.0) };
        evidence.compared(Field::History);
        if shown != expected {
            // The spec fixes these marks. Spacing, numbering and the rest of SAN are open.
            let added = shown.strip_prefix(&self.0).unwrap_or(shown);
            let squeezed: String = added.split_whitespace().collect::<String>().to_ascii_uppercase();
            let (clause, flaw) = match marks(entry)
                .into_iter()
                .find(|mark| !squeezed.contains(&mark.to_ascii_uppercase()))
            {
                _ if added.is_empty() => (wizard::HISTORY_POWERS, format!("`moves` has no entry for {entry}")),
                _ if shown.trim_start().starts_with(|c: char| c.is_ascii_digit()) => {
                    (wizard::HISTORY_POWERS, "`moves` starts with a move number".into())
                }
                Some(mark) => {
                    (wizard::HISTORY_POWERS, format!("`moves` writes {entry} as `{}`, without `{mark}`", added.trim()))
                }
                None => {
                    (wizard::HISTORY_SAN, format!("`moves` gains `{added}`, where we write {entry} after one space"))
                }
            };
            evidence.breach(Divergence::new(clause, Field::History, flaw).values(expected, shown));
        }
        self.adopt(shown);
    }
}

/// The parts of an entry that the spec spells out: a form's letter, and the mark of each power.
fn marks(entry: &str) -> Vec<&str> {
    let (played, rebirth) = entry
        .trim_end_matches(['+', '#'])
        .split_at(entry.find('~').unwrap_or(entry.trim_end_matches(['+', '#']).len()));
    let is_form = |letter: char| "WHATEG".contains(letter);
    // A wizard may be written as the pawn that it was.
    let letter = played.get(..1).filter(|letter| letter.starts_with(is_form) && *letter != "W");
    let power = match played.find(['@', 'x']) {
        _ if played.contains('=') && played.ends_with(is_form) => Some(played),
        Some(start) if played.contains(['@', '!']) => played.get(start..),
        _ => None,
    };
    [letter, power, Some(rebirth).filter(|rebirth| !rebirth.is_empty())].into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn blamed(entry: &str, shown: &str) -> Option<crate::spec::ClauseId> {
        let (mut history, mut evidence) = (History::default(), Evidence::default());
        history.compare("e4", "e4", &mut evidence);
        history.compare(entry, shown, &mut evidence);
        evidence.breaches.pop().map(|breach| breach.clause)
    }

    #[test]
    fn only_the_marks_that_the_spec_gives_can_fail() {
        assert_eq!(blamed("Hxd5!~d7=P+", "e4 Hxd5!~d7=P+"), None);
        for (entry, shown) in [("Hxd5!~d7=P+", "e4, Hxd5!+ ~d7=P"), ("Ad@e4", "e4 A@e4"), ("e8=Q", "e4 2. e8Q")] {
            assert_eq!(blamed(entry, shown).unwrap(), wizard::HISTORY_SAN, "{shown}");
        }
        for (entry, shown) in [("Hxd5!", "e4 Hxd5"), ("c4=H", "e4 c4c4"), ("Qxd4~d7=P", "e4 Qxd4"), ("e5", "e4")] {
            assert_eq!(blamed(entry, shown).unwrap(), wizard::HISTORY_POWERS, "{shown}");
        }
    }
}
