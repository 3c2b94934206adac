//! Boards and LED frames as lines of text. Styles are ANSI, and the output stream strips them if need be.

use std::collections::BTreeSet;

use anstyle::{AnsiColor, Style};

use crate::finding::{LedFrames, Leds};
use crate::input::printable;
use crate::rules::Diagram;

const MARKED: Style = AnsiColor::Yellow.on_default().bold();
const COLOURS: [(&str, char, AnsiColor); 9] = [
    ("white", 'W', AnsiColor::BrightWhite),
    ("red", 'R', AnsiColor::Red),
    ("green", 'G', AnsiColor::Green),
    ("blue", 'B', AnsiColor::Blue),
    ("pink", 'P', AnsiColor::Magenta),
    ("gold", 'Y', AnsiColor::BrightYellow),
    ("amber", 'A', AnsiColor::Yellow),
    ("other", 'O', AnsiColor::Cyan),
    ("any", '*', AnsiColor::BrightBlack),
];

/// Brackets mark a square, so that the mark survives without colour.
fn cell(text: &str, style: Style, marked: bool) -> String {
    let (open, close) = if marked { ('[', ']') } else { (' ', ' ') };
    format!("{MARKED}{open}{MARKED:#}{style}{text}{style:#}{MARKED}{close}{MARKED:#}")
        .replace(&format!("{MARKED} {MARKED:#}"), " ")
}

pub(super) fn board(diagram: &Diagram) -> Vec<String> {
    let width = if diagram.rows.iter().any(|row| row.contains('+')) { 2 } else { 1 };
    let mut squares = diagram.squares();
    let mut lines = Vec::new();
    for rank in diagram.ranks.chars() {
        let row = squares.by_ref().take(diagram.files.len()).map(|(name, piece)| {
            cell(&format!("{:>width$}", printable(piece)), Style::new(), diagram.marked.contains(&name))
        });
        lines.push(format!("{rank} {}", row.collect::<String>()));
    }
    lines.push(format!("  {}", diagram.files.chars().map(|file| format!(" {file:>width$} ")).collect::<String>()));
    lines.extend(Some(printable(&diagram.aside).into_owned()).filter(|aside| !aside.is_empty()));
    lines
}

/// The two frames side by side, with the squares that differ marked.
pub(super) fn frames(frames: &LedFrames) -> Vec<String> {
    let LedFrames { expected, actual } = frames;
    let differs = |square: &str| {
        expected.get(square).is_none_or(|colour| colour != "any") && expected.get(square) != actual.get(square)
    };
    let row = |leds: &Leds, rank: char| -> String {
        let light = |square: String| {
            let (letter, style) = leds.get(&square).map_or(('.', Style::new()), |name| look(name));
            cell(&letter.to_string(), style, differs(&square))
        };
        ('a'..='h').map(|file| light(format!("{file}{rank}"))).collect()
    };
    let files = "   a  b  c  d  e  f  g  h ";
    let mut lines = vec![format!("{:<30}   actual", "   expected")];
    lines.extend(
        ('1'..='8').rev().map(|rank| format!("{rank} {}    {rank} {}", row(expected, rank), row(actual, rank))),
    );
    lines.push(format!("{files}    {files}"));
    let used: BTreeSet<&String> = expected.values().chain(actual.values()).collect();
    let legend: Vec<String> = used.iter().map(|name| format!("{} {}", look(name).0, printable(name))).collect();
    lines.extend(Some(format!("   {}", legend.join(", "))).filter(|_| !legend.is_empty()));
    lines
}

fn look(colour: &str) -> (char, Style) {
    let known = COLOURS.iter().find(|entry| entry.0 == colour);
    known.map_or(('?', Style::new()), |&(_, letter, ansi)| (letter, ansi.on_default().bold()))
}
