//! CSA, the format of computer shogi.

use std::collections::VecDeque;
use std::mem::take;

use super::{Reader, Transcript};
use crate::input::excerpt;
use crate::rules::Game;
use crate::rules::shogi::{Color, Piece, Play, Position, Square, piece_name, square_at, western};

/// In the order of [`Piece`].
const CODES: [&[u8; 2]; Piece::NUM] =
    [b"FU", b"KY", b"KE", b"GI", b"KA", b"HI", b"KI", b"OU", b"TO", b"NY", b"NK", b"NG", b"UM", b"RY"];

/// How floodgate's closing comment begins when a foul has ended the game.
const FOULS: [&str; 3] = ["'summary:illegal move", "'summary:oute_kaihimore", "'summary:uchifuzume"];

#[derive(Default)]
pub struct Csa {
    game: Transcript,
    /// The position so far: a move names the piece as it ends up, so only the board shows a promotion.
    position: Option<Position>,
    position_line: usize,
    /// A bit for each of `P1` to `P9` that was given.
    ranks: u16,
}

impl Reader for Csa {
    fn line(&mut self, number: usize, text: &str, games: &mut VecDeque<Transcript>) {
        let text = text.trim();
        let opens_a_game = ["V2", "V3", "N+", "PI", "P1"].iter().any(|start| text.starts_with(start));
        if text == "/" || (opens_a_game && self.game.start.is_some()) {
            self.finish(games);
        }
        match text.split_at_checked(2) {
            Some(("N+", name)) => self.game.players[0] = name.into(),
            Some(("N-", name)) => self.game.players[1] = name.into(),
            _ if FOULS.iter().any(|foul| text.starts_with(foul)) => self.game.ends_in_foul = true,
            // One fault settles a game, so its other moves need not be read.
            _ if self.game.fault.is_some() && self.game.start.is_some() => {}
            _ if text.starts_with('$') => match text.split_once(':') {
                Some(("$EVENT", event)) => self.game.event = event.into(),
                Some(("$START_TIME", time)) => self.game.date = time.split(' ').take(1).collect(),
                _ => {}
            },
            _ => {
                let before_comment = text.split_once('\'').map_or(text, |(before, _)| before);
                for statement in before_comment.split(',') {
                    self.statement(number, statement);
                    if self.game.fault.is_some() {
                        break;
                    }
                }
            }
        }
    }

    fn finish(&mut self, games: &mut VecDeque<Transcript>) {
        if self.position.is_some() {
            self.begin(None);
        }
        let game = take(self).game;
        if game.start.is_some() || game.fault.is_some() {
            games.push_back(Transcript { game: Some(Game::Shogi), ..game });
        }
    }
}

impl Csa {
    fn statement(&mut self, line: usize, text: &str) {
        let packed: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        let read = match &packed.to_ascii_uppercase()[..] {
            [] | [b'/'] | [b'V' | b'T', b'0'..=b'9', ..] => Some(()),
            // A game server's log adds its own verdict, after `#`.
            [b'%' | b'#', ending @ ..] => {
                self.game.ends_in_foul |= ending.ends_with(b"ILLEGAL_MOVE") || ending.ends_with(b"ILLEGAL_ACTION");
                Some(())
            }
            [sign @ (b'+' | b'-')] => color(*sign).map(|turn| self.begin(Some(turn))),
            [sign @ (b'+' | b'-'), rest @ ..] => color(*sign).and_then(|mover| self.play(line, mover, rest)),
            [b'P', kind @ (b'1'..=b'9' | b'+' | b'-'), rest @ ..] | [b'P', kind @ b'I', rest @ ..]
                if self.game.start.is_none() && (*kind != b'I' || rest.first().is_none_or(u8::is_ascii_digit)) =>
            {
                self.position_line = line;
                self.set_up(*kind, rest)
            }
            // A title above the record.
            _ if self.position.is_none() => Some(()),
            _ => None,
        };
        if read.is_none() {
            self.game.fail(line, format!("`{}` is not a CSA position or move", excerpt(text.trim(), 40)));
        }
    }

    fn set_up(&mut self, kind: u8, mut rest: &[u8]) -> Option<()> {
        let position = self.position.get_or_insert_with(if kind == b'I' { Position::initial } else { Position::empty });
        if let Some(rank) = char::from(kind).to_digit(10) {
            self.ranks |= 1 << rank;
            for square in (1..=9).rev().filter_map(|file| square_at(file, rank)) {
                rest = match rest {
                    [b'*', rest @ ..] => rest,
                    [sign, a, b, rest @ ..] => {
                        position.put(square, color(*sign)?, piece([*a, *b])?);
                        rest
                    }
                    _ => return None,
                };
            }
            return rest.is_empty().then_some(());
        }
        let (entries, surplus) = rest.as_chunks();
        for &[file, rank, a, b] in entries {
            match (color(kind), &[file, rank, a, b]) {
                (None, _) => {
                    position.take(square([file, rank])?).filter(|&taken| Some(taken) == piece([a, b])).map(drop)?
                }
                (Some(owner), b"00AL") => position.hold_the_rest(owner),
                (Some(owner), [b'0', b'0', ..]) => position.hold(owner, piece([a, b])?, 1).then_some(())?,
                (Some(owner), _) => position.put(square([file, rank])?, owner, piece([a, b])?),
            }
        }
        surplus.is_empty().then_some(())
    }

    /// Fixes the starting position, unless that has been done.
    fn begin(&mut self, turn: Option<Color>) {
        if self.game.start.is_some() {
            return;
        }
        let position = self.position.get_or_insert_with(Position::initial);
        position.turn = turn.unwrap_or(position.turn);
        self.game.start = Some((self.position_line, position.sfen(1)));
        if let Some(rank) = (1..=9).find(|rank| self.ranks != 0 && self.ranks & (1 << rank) == 0) {
            self.game.fail(self.position_line, format!("the position has no line `P{rank}`"));
        }
    }

    fn play(&mut self, line: usize, mover: Color, text: &[u8]) -> Option<()> {
        self.begin(Some(mover));
        let position = self.position.as_mut()?;
        let (&[from, to, code], _) = text.as_chunks().0.split_first_chunk()?;
        let (to, becomes) = (square(to)?, piece(code)?);
        let (piece, play) = match &from {
            b"00" => (becomes, Play::Drop { piece: becomes, to }),
            _ => {
                let from = square(from)?;
                let promotion =
                    position.on(from).is_some_and(|(_, piece)| piece != becomes && piece.promote() == becomes);
                (if promotion { becomes.unpromote() } else { becomes }, Play::BoardMove { from, to, promotion })
            }
        };
        if mover != position.turn {
            self.game.fail(line, format!("this {} moves out of turn", piece_name(piece)));
        }
        self.game.push(line, &western(piece, play));
        // The replay names an illegal move; here it only passes the turn.
        match position.judge(play) {
            Ok(()) => *position = position.after(play),
            Err(_) => position.turn = !mover,
        }
        Some(())
    }
}

fn color(sign: u8) -> Option<Color> {
    match sign {
        b'+' => Some(Color::Black),
        b'-' => Some(Color::White),
        _ => None,
    }
}

pub fn piece(code: [u8; 2]) -> Option<Piece> {
    CODES.iter().position(|&&known| known == code).map(Piece::index)
}

fn square([file, rank]: [u8; 2]) -> Option<Square> {
    square_at(char::from(file).to_digit(10)?, char::from(rank).to_digit(10)?)
}
