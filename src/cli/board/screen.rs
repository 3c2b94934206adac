//! The picture in the terminal: the board on the left, the serial output on the right.

use anstyle::{Ansi256Color, Color, Style};
use cozy_chess::{File, Rank, Square};

use super::keys::HELP;
use super::recorder::Recorder;
use crate::board::device::Rgbw;
use crate::board::judge::classify;
use crate::input::printable;

/// A square is this many columns wide. Its upper row has the piece, and its lower row names the light.
const CELL: usize = 5;
/// The columns left of the board, and the rows above it.
const MARGIN: (usize, usize) = (3, 1);
const SERIAL_COLUMN: usize = MARGIN.0 + 8 * CELL + 2;
/// The columns and rows that the whole picture needs.
const SMALLEST: (usize, usize) = (SERIAL_COLUMN, 21);
const BOARD_ROWS: usize = 16;

// Places in the terminal's 256 colours. The 6×6×6 cube starts at black and ends at white.
const BLACK: u8 = 16;
const WHITE: u8 = 231;
const DARK_SQUARE: u8 = 234;
const LIGHT_SQUARE: u8 = 237;

pub fn square_at(column: usize, row: usize) -> Option<Square> {
    let file = File::try_index(column.checked_sub(MARGIN.0)? / CELL)?;
    Some(Square::new(file, Rank::try_index(row.checked_sub(MARGIN.1)? / 2)?.flip()))
}

/// The rows of a terminal of `columns` by `rows`.
pub fn draw(recorder: &Recorder, cursor: Square, notice: &str, (columns, rows): (usize, usize)) -> Vec<String> {
    if columns < SMALLEST.0 || rows < SMALLEST.1 {
        return vec![format!("The board needs {} by {} characters. q quits.", SMALLEST.0, SMALLEST.1)];
    }
    let files: String = File::ALL.iter().map(|file| format!("{:^CELL$}", file.to_string())).collect();
    let mut board = vec![format!("   {files}  serial")];
    for rank in Rank::ALL.into_iter().rev() {
        let cells = File::ALL.map(|file| cell(recorder, Square::new(file, rank), cursor));
        board.push(format!(" {rank} {}", cells.iter().map(|[upper, _]| upper.as_str()).collect::<String>()));
        board.push(format!("   {}", cells.iter().map(|[_, lower]| lower.as_str()).collect::<String>()));
    }
    let serial = wrapped(recorder, columns - SERIAL_COLUMN);
    for (row, line) in board[1..].iter_mut().zip(&serial[serial.len().saturating_sub(BOARD_ROWS)..]) {
        *row += &format!("  {line}");
    }
    let notice = recorder.failure().map_or_else(|| notice.to_owned(), ToString::to_string);
    let notice = printable(&notice).replace('\n', " ");
    board.into_iter().chain([status(recorder), notice]).chain(HELP.map(str::to_owned)).collect()
}

fn cell(recorder: &Recorder, square: Square, cursor: Square) -> [String; 2] {
    let led = recorder.leds[square as usize];
    let light = classify(led).map_or("", |colour| colour.name());
    let (background, ink) = match (square.file() as u8 + square.rank() as u8) % 2 {
        _ if !light.is_empty() => (glow(led), BLACK),
        0 => (DARK_SQUARE, WHITE),
        _ => (LIGHT_SQUARE, WHITE),
    };
    let style = Style::new().bg_color(Some(Color::from(background))).fg_color(Some(Ansi256Color(ink).into()));
    let piece = recorder.pieces.at(square).unwrap_or('.');
    let piece = if square == cursor { format!("[{piece}]") } else { piece.to_string() };
    [format!("{0}{piece:^CELL$}{0:#}", style.bold()), format!("{style}{light:^CELL$}{style:#}")]
}

/// The nearest of the terminal's 6×6×6 colours, brightened, since even a dim LED is plain to see.
fn glow(led: Rgbw) -> u8 {
    let channels = [led.r, led.g, led.b].map(|level| u16::from(level) + u16::from(led.w));
    let peak = channels.into_iter().fold(1, u16::max);
    let top = (2 + peak / 25).min(5);
    channels.into_iter().fold(0, |colour, level| colour * 6 + ((level * top + peak / 2) / peak) as u8) + BLACK
}

fn wrapped(recorder: &Recorder, width: usize) -> Vec<String> {
    let lines = recorder.serial.iter().map(|line| printable(line).replace('\t', " ").chars().collect::<Vec<_>>());
    lines.flat_map(|line| line.chunks(width.max(1)).map(String::from_iter).collect::<Vec<_>>()).collect()
}

fn status(recorder: &Recorder) -> String {
    let hand: String = recorder.pieces.in_hand().map(|piece| format!(" {piece}")).collect();
    let (power, wifi) = (if recorder.powered { "on" } else { "off" }, if recorder.wifi_up { "up" } else { "down" });
    format!("power {power}   Wi-Fi {wifi}   in hand:{}", if hand.is_empty() { " a spare piece" } else { &hand })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::device::Simulated;

    #[test]
    fn shows_pieces_lights_and_serial_output() {
        let mut recorder = Recorder::new(Box::new(Simulated::new()));
        for name in "d5 d5 e2 e4 a7 a6 e4 e5 d7 d5 e5 d6 d5 d6 c7 d6 f1".split(' ') {
            recorder.toggle(name.parse().unwrap());
        }
        recorder.pass(Duration::from_secs(1));
        let rows = draw(&recorder, Square::F1, "saved as board.yaml", (80, 24));
        let plain = |row: &String| anstream::adapter::strip_str(row).to_string().trim_end().to_owned();
        insta::assert_snapshot!(rows.iter().map(plain).collect::<Vec<_>>().join("\n"));
        assert_eq!(plain(&rows[15]).find("[.]").and_then(|column| square_at(column, 15)), Some(Square::F1));
    }
}
