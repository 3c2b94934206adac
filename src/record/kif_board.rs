//! The words that KIF and KI2 share: pieces, squares, players and endings, and the starting positions: diagrams and handicaps.

use super::Transcript;
use crate::input::excerpt;
use crate::rules::shogi::{Color, Piece, Position, Square, square_at};

/// How the lines begin that close a game without being moves.
const ENDINGS: &str = "投了 中断 千日手 持将棋 詰 不詰 切れ負 時間切 接続切 反則 入玉 宣言 勝ち宣言 トライ 不戦 封じ手 引き分 最大手数 エラー Time-up";

const PIECES: [(&str, Piece); 20] = [
    ("歩", Piece::Pawn),
    ("香", Piece::Lance),
    ("桂", Piece::Knight),
    ("銀", Piece::Silver),
    ("金", Piece::Gold),
    ("角", Piece::Bishop),
    ("飛", Piece::Rook),
    ("玉", Piece::King),
    ("王", Piece::King),
    ("と", Piece::Tokin),
    ("成歩", Piece::Tokin),
    ("成香", Piece::PLance),
    ("杏", Piece::PLance),
    ("成桂", Piece::PKnight),
    ("圭", Piece::PKnight),
    ("成銀", Piece::PSilver),
    ("全", Piece::PSilver),
    ("馬", Piece::PBishop),
    ("龍", Piece::PRook),
    ("竜", Piece::PRook),
];

/// Each handicap, and the squares (file, then rank) that White empties for it.
const HANDICAPS: [(&str, &[u32]); 17] = [
    ("香", &[11]),
    ("右香", &[91]),
    ("両香", &[11, 91]),
    ("角", &[22]),
    ("飛車", &[82]),
    ("飛", &[82]),
    ("飛香", &[82, 11]),
    ("二枚", &[82, 22]),
    ("三枚", &[82, 22, 11]),
    ("四枚", &[82, 22, 11, 91]),
    ("五枚", &[82, 22, 11, 91, 81]),
    ("左五枚", &[82, 22, 11, 91, 21]),
    ("六枚", &[82, 22, 11, 91, 21, 81]),
    ("左七枚", &[82, 22, 11, 91, 21, 81, 31]),
    ("右七枚", &[82, 22, 11, 91, 21, 81, 71]),
    ("八枚", &[82, 22, 11, 91, 21, 81, 31, 71]),
    ("十枚", &[82, 22, 11, 91, 21, 81, 31, 71, 41, 61]),
];

/// The piece that `text` starts with, and the rest.
pub fn piece(text: &str) -> Option<(Piece, &str)> {
    PIECES.iter().find_map(|&(name, piece)| Some((piece, text.strip_prefix(name)?)))
}

/// A numeral from 1 to 9, Japanese or Arabic.
pub fn digit(c: char) -> Option<u32> {
    "一二三四五六七八九".chars().zip(1..).find(|&(numeral, _)| numeral == c).map(|(_, digit)| digit).or(c.to_digit(10))
}

/// The square that `text` starts with, and the rest.
pub fn square(text: &str) -> Option<(Square, &str)> {
    let mut chars = text.chars();
    Some((square_at(digit(chars.next()?)?, digit(chars.next()?)?)?, chars.as_str()))
}

pub fn player_color(name: &str) -> Option<Color> {
    match name {
        "先手" | "下手" => Some(Color::Black),
        "後手" | "上手" => Some(Color::White),
        _ => None,
    }
}

/// Reads the `76歩` or `同角` that a move starts with, and gives back the rest. `last` is where the last move ended.
pub fn destination_and_piece(text: &str, last: Option<Square>) -> Option<(Square, Piece, &str)> {
    let (to, rest) = match text.strip_prefix(['同', '仝']) {
        Some(rest) => (last?, rest),
        None => square(text)?,
    };
    piece(rest.trim_start_matches('同')).map(|(piece, rest)| (to, piece, rest))
}

pub fn is_ending(text: &str) -> bool {
    ENDINGS.split(' ').any(|ending| text.starts_with(ending))
}

/// Takes in a header that names the players, the event or the date.
pub fn describe(game: &mut Transcript, key: &str, value: &str) {
    match (key, player_color(key)) {
        (_, Some(color)) => game.players[usize::from(color == Color::White)] = value.into(),
        ("棋戦" | "表題", _) => game.event = value.into(),
        ("開始日時" | "対局日", _) => game.date = value.split(' ').take(1).collect(),
        _ => {}
    }
}

/// The position that a 手合割 line names.
pub fn handicap(name: &str) -> Result<Position, String> {
    let mut position = Position::initial();
    if matches!(name, "" | "平手") {
        return Ok(position);
    }
    let pieces = name.trim_end_matches('ち').strip_suffix('落');
    let Some((_, squares)) = HANDICAPS.iter().find(|(known, _)| Some(*known) == pieces) else {
        return Err(format!("the handicap `{}` needs a board diagram", excerpt(name, 20)));
    };
    for square in squares.iter().filter_map(|square| square_at(square / 10, square % 10)) {
        position.take(square);
    }
    position.turn = Color::White;
    Ok(position)
}

/// Reads one rank of a diagram, such as `v香 ・ 玉…`, with its spaces taken out.
pub fn read_rank(mut cells: &str, rank: u32, position: &mut Position) -> Option<()> {
    for file in (1..=9).rev() {
        let square = square_at(file, rank)?;
        if let Some(rest) = cells.strip_prefix(['・', '･', '.']) {
            cells = rest;
            continue;
        }
        let color = if cells.starts_with(['v', 'V']) { Color::White } else { Color::Black };
        let (piece, rest) = piece(cells.trim_start_matches(['v', 'V', '^']))?;
        position.put(square, color, piece);
        cells = rest;
    }
    cells.is_empty().then_some(())
}

/// Reads a hand, such as `飛金二歩十三`, with its spaces taken out.
pub fn read_hand(mut hand: &str, color: Color, position: &mut Position) -> Option<()> {
    while !matches!(hand, "" | "なし") {
        let (piece, rest) = piece(hand)?;
        hand = rest.trim_start_matches(|c| c == '十' || digit(c).is_some());
        let numeral = &rest[..rest.len() - hand.len()];
        let count = match numeral.strip_prefix('十') {
            Some(units) => 10 + units.chars().filter_map(digit).take(1).sum::<u32>(),
            None => numeral.parse().ok().or(numeral.chars().find_map(digit)).unwrap_or(1),
        };
        position.hold(color, piece, count.try_into().ok()?).then_some(())?;
    }
    Some(())
}
