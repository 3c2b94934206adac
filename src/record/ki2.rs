//! KI2 moves, such as `▲５八金右`. They name no square of origin, so each is found in its position.

use std::cmp::Ordering;

use super::Transcript;
use super::kif_board::{self, square};
use crate::input::excerpt;
use crate::rules::shogi::{Color, Piece, Play, Position, Square, piece_name, usi, western};

const BLACK_MARKS: [char; 3] = ['▲', '☗', '▼'];
const WHITE_MARKS: [char; 3] = ['△', '☖', '▽'];

/// A move as written, without its spaces.
pub struct Written {
    line: usize,
    pub mover: Color,
    text: String,
}

fn mover(mark: char) -> Option<Color> {
    let is = |marks: [char; 3], color| marks.contains(&mark).then_some(color);
    is(BLACK_MARKS, Color::Black).or(is(WHITE_MARKS, Color::White))
}

pub fn is_mark(c: char) -> bool {
    mover(c).is_some()
}

/// Whether a line starts with a move, and not with a marked name as titles do: `▲羽生 △渡辺`.
pub fn starts_with_a_move(line: &str) -> bool {
    let rest = line.strip_prefix(is_mark).map(str::trim_start);
    rest.is_some_and(|rest| square(rest).is_some() || rest.starts_with(char::is_numeric) || rest.starts_with('同'))
}

/// The moves of a line that starts with a side's mark.
pub fn moves(line: usize, text: &str) -> impl Iterator<Item = Written> {
    let movers = text.chars().filter_map(mover);
    let texts = text.split(is_mark).skip(1).map(|text| excerpt(text, 40).into_owned());
    movers.zip(texts).map(move |(mover, text)| Written { line, mover, text })
}

/// Adds `moves` to `game`, which starts at `position`.
pub fn transcribe(mut position: Position, moves: &[Written], game: &mut Transcript) {
    let mut last = None;
    for (ply, Written { line, mover, text }) in (1..).zip(moves) {
        if text == "パス" {
            return game.stop_at_null_move(*line, text);
        } else if kif_board::is_ending(text) {
            game.ends_in_foul |= text.starts_with("反則");
            return;
        }
        let found = if *mover == position.turn { find(&position, text, last) } else { Err("it is out of turn".into()) };
        let (piece, play) = match found {
            Ok(found) => found,
            Err(cause) => return game.fail(*line, format!("move {ply}, `{text}`: {cause}")),
        };
        game.push(*line, &western(piece, play));
        if position.judge(play).is_err() {
            // The replay names an illegal move. It was no closing foul if the game goes on.
            game.ends_in_foul &= moves.get(ply).is_none_or(|next| kif_board::is_ending(&next.text));
            return;
        }
        (position, last) = (position.after(play), Some(play.to()));
    }
}

fn find(position: &Position, text: &str, last: Option<Square>) -> Result<(Piece, Play), String> {
    let unreadable = || "this is not a move, such as ▲７六歩 or △同金右".to_owned();
    let (to, piece, rest) = kif_board::destination_and_piece(text, last).ok_or_else(unreadable)?;
    let (marks, bracket) = rest.split_once('(').unwrap_or((rest, ""));
    let marks = marks.trim_end_matches(['!', '?', ',', '、', '。']);
    let (marks, promotion) = match marks.strip_suffix("不成").or(marks.strip_suffix('生')) {
        Some(marks) => (marks, false),
        None => marks.strip_suffix('成').map_or((marks, false), |marks| (marks, true)),
    };
    let (drop, step) = (Play::Drop { piece, to }, |from| Play::BoardMove { from, to, promotion });
    if marks == "打" && !promotion {
        return Ok((piece, drop));
    } else if let Some((from, _)) = square(bracket).filter(|(_, rest)| rest.starts_with(')')) {
        return Ok((piece, step(from)));
    }

    let origins = narrowed(position.origins(piece, to), marks, position.turn, to).ok_or_else(unreadable)?;
    let plays: Vec<Play> = origins.into_iter().map(step).collect();
    let legal: Vec<Play> = plays.iter().copied().filter(|&play| position.judge(play).is_ok()).collect();
    // `打` is written only where a piece on the board could go there too. Some writers do not count a pinned one.
    let may_be_a_drop = marks.is_empty() && !rest.contains(['成', '生']);
    match (&legal[..], &plays[..]) {
        ([play], _) => Ok((piece, *play)),
        ([one, other, ..], _) => Err(format!("that could be {} or {}", usi(*one), usi(*other))),
        ([], _) if may_be_a_drop && position.judge(drop).is_ok() => Ok((piece, drop)),
        ([], [play, ..]) => Ok((piece, *play)),
        ([], []) if may_be_a_drop && position.held(position.turn, piece) > 0 => Ok((piece, drop)),
        ([], []) => Err(format!("no {} reaches {to} in that way", piece_name(piece))),
    }
}

/// The origins that fit marks such as `左上`, as the mover sees the board. `None` for an unknown mark.
fn narrowed(mut origins: Vec<Square>, marks: &str, mover: Color, to: Square) -> Option<Vec<Square>> {
    // Black's left is file 9, and Black advances toward rank 1.
    let sign = if mover == Color::Black { 1 } else { -1 };
    let leftward = |from: Square| sign * (from.file() as i32 - to.file() as i32);
    let advance = |from: Square| (sign * (from.rank() as i32 - to.rank() as i32)).cmp(&0);
    for mark in marks.chars().filter(|mark| !matches!(mark, '左' | '右')) {
        let direction = match mark {
            '上' | '行' | '入' | '直' => Ordering::Greater,
            '寄' => Ordering::Equal,
            '引' | '下' => Ordering::Less,
            _ => return None,
        };
        origins.retain(|&from| advance(from) == direction && (mark != '直' || leftward(from) == 0));
    }
    for (mark, toward) in [('左', 1), ('右', -1)] {
        let furthest = origins.iter().map(|&from| toward * leftward(from)).max();
        origins.retain(|&from| !marks.contains(mark) || Some(toward * leftward(from)) == furthest);
    }
    Some(origins)
}
