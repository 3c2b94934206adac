//! Writes a game as a record that uses one part of its format, to test a library's reader.

mod csa;
mod kif;
mod pgn;

use fastrand::Rng;

use crate::rules::{self, Move, Rules, Setup, Side};
use crate::spec::{ClauseId, RecordFormat, chess, shogi};

/// A move, with the game before it.
struct Ply {
    before: Box<dyn Rules>,
    mv: Move,
}

/// The clause that a record with nothing but its moves rests on.
pub fn plain_clause(format: RecordFormat, has_setup: bool) -> ClauseId {
    let [moves, setup] = match format {
        RecordFormat::Pgn => [chess::PGN_MOVES, chess::PGN_SETUP],
        RecordFormat::Kif => [shogi::KIF_MOVES, shogi::KIF_SETUP],
        RecordFormat::Csa => [shogi::CSA_MOVES, shogi::CSA_SETUP],
    };
    if has_setup { setup } else { moves }
}

/// The legal `moves` from `setup`, with whatever `clause` says that a reader must cope with.
pub fn record(format: RecordFormat, setup: &Setup, moves: &[Move], clause: ClauseId, rng: &mut Rng) -> String {
    let Ok(start) = rules::open(setup) else { return String::new() };
    let mut end = start.clone();
    let ply = |&mv: &Move| {
        let after = end.after(mv).ok()?;
        Some(Ply { before: std::mem::replace(&mut end, after), mv })
    };
    let plies: Vec<Ply> = moves.iter().map_while(ply).collect();
    let setup = setup.fen.is_some().then_some(&*start);
    match format {
        RecordFormat::Pgn => pgn::write(setup, &plies, &*end, clause, rng),
        RecordFormat::Kif => kif::write(setup, &plies, clause, rng),
        RecordFormat::Csa => csa::write(setup, &plies, clause, rng),
    }
}

/// The kinds of shogi piece as SFEN has them, in the order in which a hand is written.
const SHOGI_PIECES: [&str; 14] = ["R", "B", "G", "S", "N", "L", "P", "K", "+R", "+B", "+S", "+N", "+L", "+P"];

/// The name in `names` of a shogi piece of either side.
fn piece_name(names: [&'static str; 14], piece: &str) -> &'static str {
    SHOGI_PIECES.iter().position(|known| known.eq_ignore_ascii_case(piece)).map_or("", |index| names[index])
}

fn owner(piece: &str) -> Side {
    if piece.contains(char::is_uppercase) { Side::Black } else { Side::White }
}

/// Each kind of piece in a hand of this shogi position, with its count.
fn hand(position: &dyn Rules, side: Side) -> Vec<(String, usize)> {
    let sfen = position.fen();
    let entries = sfen.split(' ').nth(2).unwrap_or_default().split_inclusive(char::is_alphabetic);
    let entries = entries.filter_map(|entry| entry.split_at_checked(entry.find(char::is_alphabetic)?));
    let held = entries.filter(|(_, piece)| owner(piece) == side);
    held.map(|(count, piece)| (piece.to_owned(), count.parse().unwrap_or(1))).collect()
}

/// A shogi move, with squares as a file and a rank from 1.
struct ShogiMove {
    from: Option<(u8, u8)>,
    to: (u8, u8),
    piece: String,
    promotes: bool,
}

impl ShogiMove {
    fn of(Ply { before, mv }: &Ply) -> Self {
        let square = |name: &str| match *name.as_bytes() {
            [file @ b'1'..=b'9', rank @ b'a'..=b'i', ..] => Some((file - b'0', rank - b'a' + 1)),
            _ => None,
        };
        let (origin, rest) = mv.as_str().split_at_checked(2).unwrap_or_default();
        let board = before.diagram();
        let piece = board.squares().find(|square| square.0 == origin).map_or(origin.trim_end_matches('*'), |it| it.1);
        Self {
            from: square(origin),
            to: square(rest).unwrap_or_default(),
            piece: piece.into(),
            promotes: rest.ends_with('+'),
        }
    }
}
