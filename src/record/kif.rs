//! KIF and KI2, the Kakinoki formats. Only the main line is kept, and lines that mean nothing are passed over.

use std::collections::VecDeque;
use std::mem::take;

use super::kif_board::{self, player_color, square};
use super::transcript::MAX_PLIES;
use super::{Reader, Transcript, ki2};
use crate::input::{excerpt, plain};
use crate::rules::shogi::{Color, Play, Position, SIDE_MARKS, Square, western};
use crate::rules::{self, Game, Setup};

/// Headers that describe a game before its moves. Others, such as the time of its end, may follow them.
const OPENING_HEADERS: [&str; 10] =
    ["手合割", "先手:", "後手:", "下手:", "上手:", "棋戦", "表題", "開始日時", "対局日", "手数-"];

#[derive(Default, Clone, Copy, PartialEq, Eq)]
enum Part {
    #[default]
    Header,
    Moves,
    Variations,
}

#[derive(Default)]
pub struct Kif {
    game: Transcript,
    part: Part,
    /// The line and name of the handicap.
    handicap: Option<(usize, String)>,
    diagram: Option<Diagram>,
    turn: Option<Color>,
    /// Where the last move ended, which `同` refers to.
    last: Option<Square>,
    last_number: Option<usize>,
    /// KI2 moves, which can be read only once the starting position is known.
    ki2: Vec<ki2::Written>,
}

struct Diagram {
    line: usize,
    position: Position,
    ranks: u32,
    /// The defender of a mating problem, whose hand is given as "all the rest".
    holds_the_rest: Option<Color>,
}

impl Reader for Kif {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        // One fault settles a game, so its other moves need not be read.
        if self.game.fault.is_some() && self.last_number.is_some() && text.trim_start().starts_with(char::is_numeric) {
            return;
        }
        let text: String = text.chars().filter_map(plain).collect();
        let text = text.trim();
        let packed: String = text.split_whitespace().collect();
        let unnumbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
        if text.starts_with("まで") || text.starts_with("*反則") {
            // The summary, or 81Dojo's closing comment.
            self.game.ends_in_foul |= self.part == Part::Moves && text.contains("反則");
        } else if text.starts_with(['#', '*', '&']) || packed == "987654321" {
            // A comment, a bookmark, or the files above a diagram.
        } else if text.starts_with("変化") {
            self.part = Part::Variations;
        } else if let Ok(ply) = text[..text.len() - unnumbered.len()].parse() {
            self.numbered_line(number, ply, unnumbered);
        } else if ki2::starts_with_a_move(text) || (!self.ki2.is_empty() && text.starts_with(ki2::is_mark)) {
            self.ki2_line(number, &packed);
        } else if text.contains(':') || text.starts_with('|') || text.starts_with("手数-") {
            let has_moves = self.last_number.is_some() || !self.ki2.is_empty();
            if (has_moves || self.part == Part::Variations) && opens_a_game(&packed) {
                self.finish(games);
            }
            self.header_line(number, text, &packed);
        } else if let Some(player) = text.strip_suffix('番') {
            self.turn = player_color(player).or(self.turn);
        }
    }

    fn finish(&mut self, games: &mut VecDeque<Transcript>) {
        let Self { mut game, part, handicap, diagram, turn, ki2, .. } = take(self);
        let diagram = diagram.filter(|diagram| diagram.ranks > 0);
        let is_drawn = diagram.is_some();
        let (line, start) = match (diagram, handicap) {
            (Some(Diagram { line, mut position, ranks: 9, holds_the_rest }), _) => {
                holds_the_rest.into_iter().for_each(|color| position.hold_the_rest(color));
                (line, Ok(position))
            }
            (Some(Diagram { line, ranks, .. }), _) => (line, Err(format!("the diagram has {ranks} ranks, not 9"))),
            (None, Some((line, name))) => (line, kif_board::handicap(&name)),
            (None, None) if part == Part::Header => return,
            (None, None) => (1, Ok(Position::initial())),
        };
        match start {
            Ok(mut position) => {
                let first_mover = ki2.first().map(|first| first.mover).filter(|_| is_drawn);
                position.turn = turn.or(first_mover).unwrap_or(position.turn);
                game.start = Some((line, position.sfen(1)));
                // The set-up is checked first, since moves cannot be sought in an impossible position.
                if !ki2.is_empty() && rules::open(&Setup::at(Game::Shogi, position.sfen(1))).is_ok() {
                    ki2::transcribe(position, &ki2, &mut game);
                }
            }
            Err(cause) => game.fail(line, cause),
        }
        games.push_back(Transcript { game: Some(Game::Shogi), ..game });
    }
}

impl Kif {
    fn header_line(&mut self, line: usize, text: &str, packed: &str) {
        if let Some(cells) = packed.strip_prefix('|').and_then(|rest| rest.split('|').next()) {
            let diagram = self.diagram(line);
            diagram.ranks = diagram.ranks.saturating_add(1);
            if kif_board::read_rank(cells, diagram.ranks, &mut diagram.position).is_none() {
                self.game.fail(line, "this is not one of the nine ranks of a board diagram, each with nine squares");
            }
        }
        let (key, value) = text.split_once(':').map_or((text, ""), |(key, value)| (key.trim(), value.trim()));
        if let Some(color) = key.strip_suffix("の持駒").and_then(player_color) {
            let hand = packed.split_once(':').map_or("", |(_, hand)| hand);
            if hand.starts_with("残り") {
                self.diagram(line).holds_the_rest = Some(color);
            } else if kif_board::read_hand(hand, color, &mut self.diagram(line).position).is_none() {
                self.game.fail(line, format!("`{}` is not a hand, such as 飛 金二 歩十三", excerpt(value, 40)));
            }
        }
        match key {
            "手合割" => self.handicap = Some((line, value.into())),
            _ if key.starts_with("手数-") => self.part = Part::Moves,
            _ => kif_board::describe(&mut self.game, key, value),
        }
    }

    fn diagram(&mut self, line: usize) -> &mut Diagram {
        self.diagram.get_or_insert_with(|| Diagram {
            line,
            position: Position::empty(),
            ranks: 0,
            holds_the_rest: None,
        })
    }

    fn ki2_line(&mut self, line: usize, packed: &str) {
        if self.part == Part::Variations {
            return;
        } else if self.last_number.is_some() {
            return self.game.fail(line, "these moves are KI2, but those before them are KIF");
        }
        self.part = Part::Moves;
        let (moves, summary) = packed.split_once("まで").unwrap_or((packed, ""));
        self.game.ends_in_foul |= summary.contains("反則");
        // One past the limit, so that the game is refused for its length.
        self.ki2.extend(ki2::moves(line, moves).take((MAX_PLIES + 1).saturating_sub(self.ki2.len())));
    }

    fn numbered_line(&mut self, line: usize, ply: usize, text: &str) {
        let packed: String = text.split_whitespace().collect();
        let packed = packed.trim_start_matches('.').trim_start_matches(SIDE_MARKS);
        let written = self.read_move(packed);
        let ending = written.is_none() && kif_board::is_ending(packed);
        if self.part == Part::Variations || (self.part == Part::Header && written.is_none() && !ending) {
            return;
        }
        self.part = Part::Moves;
        if written.is_some() && !self.ki2.is_empty() {
            return self.game.fail(line, "this move is KIF, but those before it are KI2");
        }
        let expected = self.last_number.replace(ply).map_or(ply, |last| last.saturating_add(1));
        match written {
            Some(_) if ply != expected => {
                self.game.fail(line, format!("move {expected} should be here, not move {ply}"))
            }
            Some((to, text)) => {
                self.last = Some(to);
                self.game.push(line, &text);
            }
            None if packed.starts_with("パス") => self.game.stop_at_null_move(line, "パス"),
            None if ending => self.game.ends_in_foul |= packed.starts_with("反則"),
            None => self.game.fail(line, format!("`{}` is not a move, such as ７六歩(77)", excerpt(text.trim(), 40))),
        }
    }

    /// Reads `76歩(77)`, `同角成(88)` or `55桂打`, and gives the square and the move in Western notation.
    fn read_move(&self, text: &str) -> Option<(Square, String)> {
        let (to, piece, rest) = kif_board::destination_and_piece(text, self.last)?;
        let (marks, rest) = rest.split_once('(').unwrap_or((rest, ""));
        let promotion = marks.ends_with('成') && !marks.ends_with("不成");
        // Some writers leave `打` out, and then the bracket, if any, holds the time.
        let play = match square(rest).filter(|(_, rest)| rest.starts_with(')')) {
            Some((from, _)) => Play::BoardMove { from, to, promotion },
            None if promotion || rest.get(2..3) == Some(")") && !marks.ends_with('打') => return None,
            None => Play::Drop { piece, to },
        };
        Some((to, western(piece, play)))
    }
}

fn opens_a_game(header: &str) -> bool {
    let is_of_a_diagram = header.starts_with('|') || header.contains("の持駒");
    is_of_a_diagram || OPENING_HEADERS.iter().any(|start| header.starts_with(start))
}
