//! As much of Markdown as the pages use: fenced blocks, code spans, links and headings.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::root;

pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// All that is outside the blocks.
    prose: String,
}

pub struct Block {
    pub line: usize,
    pub language: String,
    /// The name after `file=` on the fence.
    pub file: Option<String>,
    pub text: String,
}

impl Page {
    pub fn all() -> Vec<Self> {
        let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
        let mut paths: Vec<_> = docs.filter(|path| path.extension().is_some_and(|end| end == "md")).collect();
        paths.push(root().join("README.md"));
        paths.sort();
        paths.iter().map(|path| Self::read(path)).collect()
    }

    pub fn read(path: &Path) -> Self {
        Self::parse(path, &fs::read_to_string(path).unwrap())
    }

    pub fn parse(path: &Path, text: &str) -> Self {
        let mut page = Self { path: path.into(), blocks: Vec::new(), prose: String::new() };
        let mut lines = (1..).zip(text.lines());
        while let Some((line, text)) = lines.next() {
            let Some(fence) = text.strip_prefix("```") else {
                page.prose.extend([text, "\n"]);
                continue;
            };
            let (language, file) = fence.split_once(" file=").map_or((fence, None), |(a, b)| (a, Some(b.into())));
            let text = lines.by_ref().take_while(|(_, text)| *text != "```").flat_map(|(_, text)| [text, "\n"]);
            page.blocks.push(Block { line, language: language.into(), file, text: text.collect() });
        }
        page
    }

    pub fn name(&self) -> String {
        self.path.strip_prefix(root()).unwrap_or(&self.path).display().to_string()
    }

    pub fn code_spans(&self) -> impl Iterator<Item = String> {
        self.prose.split('`').skip(1).step_by(2).map(|span| span.replace('\n', " "))
    }

    pub fn links(&self) -> impl Iterator<Item = &str> {
        self.prose.split("](").skip(1).filter_map(|rest| rest.split(')').next())
    }

    /// Whether a heading has this anchor, as GitHub derives it.
    pub fn has_anchor(&self, anchor: &str) -> bool {
        let headings = self.prose.lines().filter(|line| line.starts_with('#'));
        headings
            .map(|line| line.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-"))
            .any(|heading| heading.chars().filter(|&c| c.is_alphanumeric() || c == '-' || c == '_').eq(anchor.chars()))
    }
}

impl Block {
    /// Its lines, with those that end in a backslash joined to the next.
    pub fn commands(&self) -> Vec<String> {
        self.text.replace("\\\n", " ").lines().map(str::to_owned).collect()
    }
}
