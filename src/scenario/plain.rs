//! A shortcut for the plainest YAML, such as `import` writes: block maps and lists of one-line
//! scalars. The full parser takes longer over such a file than the replay does.
//!
//! It gives the tree and the marks that the full parser would, or gives up and leaves the file to it.

use std::str::Split;

use super::node::{Mark, Node, Value};
use super::scalar::{needs_escape, reads_plain};

/// Far below the reader's limits, so that only the full parser has to enforce those.
const MAX_BYTES: usize = 256 << 10;
const MAX_INDENT: usize = 32;
/// YAML allows 1,024 characters.
const MAX_KEY: usize = 100;

pub(super) fn read(text: &str) -> Option<Node> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let mut reader = Reader { lines: text.split('\n'), line: None, marks: 0 };
    reader.advance();
    let root = reader.block()?;
    reader.line.is_none().then_some(root)
}

#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    /// What follows the dash of a list's item, at its own indentation.
    fn item(self) -> Option<Self> {
        self.text.strip_prefix("- ").map(|text| Self { indent: self.indent + 2, text })
    }

    /// A key, and the rest of the line after its colon.
    fn entry(self) -> Option<(&'a str, &'a str)> {
        let colon = self.text.bytes().take(MAX_KEY).position(|byte| byte == b':')?;
        Some((&self.text[..colon], &self.text[colon + 1..]))
    }
}

struct Reader<'a> {
    lines: Split<'a, char>,
    /// The first line that has not been read.
    line: Option<Line<'a>>,
    marks: u32,
}

impl<'a> Reader<'a> {
    fn advance(&mut self) {
        let indented = |line: &'a str| {
            let indent = line.bytes().take_while(|&byte| byte == b' ').count();
            Line { indent, text: &line[indent..] }
        };
        let is_comment = |text: &str| text.starts_with('#') && !text.contains(needs_escape);
        self.line = self.lines.by_ref().map(indented).find(|line| !line.text.is_empty() && !is_comment(line.text));
    }

    fn line_at(&self, indent: usize) -> Option<Line<'a>> {
        self.line.filter(|line| line.indent == indent)
    }

    fn mark(&mut self) -> Mark {
        self.marks += 1;
        Mark(self.marks)
    }

    /// The list or map that starts on the next line.
    fn block(&mut self) -> Option<Node> {
        let first = self.line.filter(|line| line.indent <= MAX_INDENT)?;
        let at = self.mark();
        let value = if first.item().is_some() { self.list(first.indent) } else { self.map(first.indent) }?;
        Some(Node { at, value })
    }

    fn list(&mut self, indent: usize) -> Option<Value> {
        let mut items = Vec::new();
        while let Some(item) = self.line_at(indent).and_then(Line::item) {
            self.line = Some(item);
            items.push(if item.entry().is_some() { self.block() } else { self.last_on_line(item.text) }?);
        }
        Some(Value::List(items))
    }

    fn map(&mut self, indent: usize) -> Option<Value> {
        let mut entries = Vec::with_capacity(1);
        while let Some(line) = self.line_at(indent) {
            let (key, rest) = line.entry()?;
            let key = self.scalar(key)?;
            let value = if rest.is_empty() {
                self.advance();
                // A list may stand at the indentation of its key.
                self.line.filter(|next| next.item().unwrap_or(*next).indent > indent && next.indent >= indent)?;
                self.block()
            } else {
                self.last_on_line(rest.strip_prefix(' ')?)
            }?;
            entries.push((key, value));
        }
        Some(Value::Map(entries))
    }

    fn last_on_line(&mut self, text: &str) -> Option<Node> {
        self.advance();
        self.scalar(text)
    }

    fn scalar(&mut self, written: &str) -> Option<Node> {
        let text = match written.strip_prefix('"') {
            Some(quoted) => {
                quoted.strip_suffix('"').filter(|text| !text.contains(|c| c == '"' || c == '\\' || needs_escape(c)))
            }
            None => Some(written).filter(|text| reads_plain(text)),
        }?;
        Some(Node { at: self.mark(), value: Value::Text(text.into()) })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::super::{Document, Source};

    fn assert_agrees(text: &str) -> bool {
        Document::new("", text).assert_shortcut_agrees()
    }

    #[test]
    fn it_takes_what_import_writes() {
        let fen = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq e6 0 2";
        let steps = format!("  - wait: 1.5s\n  - play: Qh4#\n  - resign\n  - expect:\n      fen: {fen}\n");
        assert!(assert_agrees(&format!("# A note\nname: \"Li, A – Wu: 1\"\n\ngame: chess\nsteps:\n{steps}")));
    }

    #[test]
    fn it_agrees_with_the_full_parser_on_the_suites() {
        let taken = Source::suite("").into_iter().filter(|source| assert_agrees(source.document().unwrap().text()));
        assert_ne!(taken.count(), 0);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_agrees_with_the_full_parser_or_gives_up(
            text in "((| |  |  |    )(|- |- )(a:|a:|a: b|a: b|c|a: 01|a: null|\"a\": \" b\"|a: b #c|# c|a:b|)\n){1,5}"
        ) {
            assert_agrees(&text);
        }
    }
}
