//! JKF, the JSON Kifu Format. Only the main line is kept.

use std::collections::{BTreeMap, VecDeque};
use std::mem::take;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::format::is_around_json;
use super::{Reader, Transcript, csa, kif_board};
use crate::input::excerpt;
use crate::rules::Game;
use crate::rules::shogi::{Color, Piece, Play, Position, Square, square_at, western};

const MAX_FILE: usize = 32 << 20;

/// Each preset, and KIF's name for it.
const PRESETS: [(&str, &str); 16] = [
    ("HIRATE", "平手"),
    ("KY", "香落ち"),
    ("KY_R", "右香落ち"),
    ("KA", "角落ち"),
    ("HI", "飛車落ち"),
    ("HIKY", "飛香落ち"),
    ("2", "二枚落ち"),
    ("3", "三枚落ち"),
    ("4", "四枚落ち"),
    ("5", "五枚落ち"),
    ("5_L", "左五枚落ち"),
    ("6", "六枚落ち"),
    ("7_L", "左七枚落ち"),
    ("7_R", "右七枚落ち"),
    ("8", "八枚落ち"),
    ("10", "十枚落ち"),
];

#[derive(Deserialize)]
struct Record<'a> {
    #[serde(default)]
    header: BTreeMap<String, serde_json::Value>,
    initial: Option<Initial>,
    /// Left as text, so that each one's line is known.
    #[serde(borrow)]
    moves: Vec<&'a RawValue>,
}

#[derive(Deserialize)]
struct Initial {
    preset: String,
    data: Option<State>,
}

#[derive(Deserialize)]
struct State {
    color: u8,
    /// By file, then by rank.
    board: [[Cell; 9]; 9],
    hands: [BTreeMap<String, u8>; 2],
}

#[derive(Deserialize)]
struct Cell {
    color: Option<u8>,
    kind: Option<String>,
}

#[derive(Deserialize)]
struct Entry {
    r#move: Option<Move>,
    special: Option<String>,
}

#[derive(Deserialize)]
struct Move {
    color: Option<u8>,
    from: Option<Place>,
    to: Option<Place>,
    piece: String,
    same: Option<bool>,
    promote: Option<bool>,
}

#[derive(Deserialize)]
struct Place {
    x: u32,
    y: u32,
}

/// Whether `text` starts a JSON object whose `moves` are a list, as those of a wizard state are not.
pub fn is_record(text: &str) -> bool {
    let value_of = |key| text.split_once(key).and_then(|(_, rest)| rest.trim_start().strip_prefix(':'));
    let opens = |key, bracket| value_of(key).is_some_and(|value: &str| value.trim_start().starts_with(bracket));
    let first_key = text.trim_start().strip_prefix('{').map(str::trim_start);
    first_key.is_some_and(|key| key.starts_with('"')) && (opens("\"moves\"", '[') || opens("\"header\"", '{'))
}

/// The whole file, which may hold several records one after another.
#[derive(Default)]
pub struct Jkf(String);

impl Reader for Jkf {
    fn line(&mut self, _number: usize, text: &str, _games: &mut VecDeque<Transcript>) {
        if self.0.len() <= MAX_FILE {
            self.0.extend([if is_around_json(text) { "" } else { text }, "\n"]);
        }
    }

    fn finish(&mut self, games: &mut VecDeque<Transcript>) {
        let text = take(&mut self.0);
        if text.len() > MAX_FILE {
            let cause = format!("a JKF file is past the limit of {} MiB", MAX_FILE >> 20);
            return games.push_back(Transcript::bad(1, cause));
        }
        let line_ends: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |part: &RawValue| {
            let offset = part.get().as_ptr().addr() - text.as_ptr().addr();
            line_ends.partition_point(|&end| end < offset) + 1
        };
        games.extend(serde_json::Deserializer::from_str(&text).into_iter().map(|json| match json {
            Ok(json) => transcript(json, line_of).unwrap_or_else(|(line, cause)| Transcript::bad(line, cause)),
            Err(error) => Transcript::bad(error.line().min(line_ends.len()), not_jkf(&error)),
        }));
    }
}

/// The error without its own place, which counts from the part that was being read.
fn not_jkf(error: &serde_json::Error) -> String {
    let cause = error.to_string();
    format!("not JKF: {}", excerpt(cause.rsplit_once(" at line ").map_or(&cause, |(cause, _)| cause), 200))
}

fn transcript(json: &RawValue, line_of: impl Fn(&RawValue) -> usize) -> Result<Transcript, (usize, String)> {
    let misread =
        |part: &RawValue, error: serde_json::Error| (line_of(part) + error.line().saturating_sub(1), not_jkf(&error));
    let record: Record = serde_json::from_str(json.get()).map_err(|error| misread(json, error))?;
    let position = start(record.initial).map_err(|cause| (line_of(json), cause))?;
    let start = Some((line_of(json), position.sfen(1)));
    let mut game = Transcript { game: Some(Game::Shogi), start, ..Transcript::default() };
    for (key, value) in &record.header {
        kif_board::describe(&mut game, key, value.as_str().unwrap_or_default());
    }

    let (mut turn, mut last) = (position.turn, None);
    for part in record.moves {
        let entry: Entry = serde_json::from_str(part.get()).map_err(|error| misread(part, error))?;
        if let Some(mv) = entry.r#move {
            let at_move = |cause| (line_of(part), format!("move {}: {cause}", game.plies.len() + 1));
            let (piece, play) = mv.read(turn, last).map_err(at_move)?;
            game.push(line_of(part), &western(piece, play));
            (turn, last) = (!turn, Some(play.to()));
        }
        game.ends_in_foul |= entry.special.is_some_and(|ending| ending.contains("ILLEGAL"));
    }
    Ok(game)
}

impl Move {
    fn read(&self, turn: Color, last: Option<Square>) -> Result<(Piece, Play), String> {
        if self.color.map(color).transpose()?.is_some_and(|mover| mover != turn) {
            return Err("it is out of turn".into());
        }
        let (piece, promotion) = (piece(&self.piece)?, self.promote == Some(true));
        let same = last.filter(|_| self.same == Some(true));
        let to = self.to.as_ref().map(Place::square).transpose()?.or(same).ok_or("it has no `to`")?;
        match &self.from {
            Some(from) => Ok((piece, Play::BoardMove { from: from.square()?, to, promotion })),
            None if promotion => Err("it promotes, but has no `from`".into()),
            None => Ok((piece, Play::Drop { piece, to })),
        }
    }
}

impl Place {
    fn square(&self) -> Result<Square, String> {
        square_at(self.x, self.y).ok_or_else(|| format!("x {} and y {} are not on the board", self.x, self.y))
    }
}

fn start(initial: Option<Initial>) -> Result<Position, String> {
    let Some(Initial { preset, data }) = initial else { return Ok(Position::initial()) };
    if let Some((_, name)) = PRESETS.iter().find(|(known, _)| *known == preset) {
        return kif_board::handicap(name);
    }
    let state = data.ok_or_else(|| format!("the preset `{}` needs a position in `data`", excerpt(&preset, 20)))?;
    let mut position = Position::empty();
    position.turn = color(state.color)?;
    for (x, file) in (1..).zip(&state.board) {
        for (y, cell) in (1..).zip(file) {
            let Some(kind) = &cell.kind else { continue };
            let owner = color(cell.color.ok_or("a piece on the board has no `color`")?)?;
            position.put(Place { x, y }.square()?, owner, piece(kind)?);
        }
    }
    for (owner, hand) in [Color::Black, Color::White].into_iter().zip(&state.hands) {
        for (kind, &count) in hand.iter().filter(|(_, count)| **count > 0) {
            if !position.hold(owner, piece(kind)?, count) {
                return Err(format!("no hand can hold `{kind}`"));
            }
        }
    }
    Ok(position)
}

fn color(number: u8) -> Result<Color, String> {
    match number {
        0 => Ok(Color::Black),
        1 => Ok(Color::White),
        _ => Err(format!("a `color` is 0 or 1, not {number}")),
    }
}

fn piece(code: &str) -> Result<Piece, String> {
    let known = code.as_bytes().try_into().ok().and_then(csa::piece);
    known.ok_or_else(|| format!("`{}` is not a piece, such as FU", excerpt(code, 20)))
}
