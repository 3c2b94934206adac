//! CSA, version 2.2.

use fastrand::Rng;

use super::{Ply, ShogiMove, hand, owner, piece_name};
use crate::rules::{Rules, Side};
use crate::spec::{ClauseId, shogi};

const CODES: [&str; 14] = ["HI", "KA", "KI", "GI", "KE", "KY", "FU", "OU", "RY", "UM", "NG", "NK", "NY", "TO"];

pub(super) fn write(setup: Option<&dyn Rules>, plies: &[Ply], clause: ClauseId, rng: &mut Rng) -> String {
    let start = setup.map_or_else(|| "PI\n+".to_owned(), position);
    let mut text = format!("V2.2\nN+sente\nN-gote\n{start}\n");
    for ply in plies {
        let ShogiMove { from, to, piece, promotes } = ShogiMove::of(ply);
        let (from, code) =
            (from.unwrap_or_default(), piece_name(CODES, &if promotes { format!("+{piece}") } else { piece }));
        text += &format!("{}{}{}{}{}{code}", sign(ply.before.turn()), from.0, from.1, to.0, to.1);
        text += match rng.u8(..4) {
            0 if clause == shogi::CSA_COMMENTS => ",T1\n",
            1 if clause == shogi::CSA_COMMENTS => "\nT1\n'+7776FU was better\n",
            _ => "\nT1\n",
        };
    }
    text + "%CHUDAN\n"
}

fn sign(side: Side) -> char {
    if side == Side::Black { '+' } else { '-' }
}

fn position(start: &dyn Rules) -> String {
    let cell = |piece: &str| match piece {
        "." => " * ".to_owned(),
        _ => format!("{}{}", sign(owner(piece)), piece_name(CODES, piece)),
    };
    let mut text = String::new();
    for (rank, row) in (1..).zip(start.diagram().rows) {
        text += &format!("P{rank}{}\n", row.split(' ').map(cell).collect::<String>());
    }
    for side in [Side::Black, Side::White] {
        let entry = |(piece, count): (String, usize)| format!("00{}", piece_name(CODES, &piece)).repeat(count);
        let pieces: String = hand(start, side).into_iter().map(entry).collect();
        text.extend((!pieces.is_empty()).then(|| format!("P{}{pieces}\n", sign(side))));
    }
    format!("{text}{}", sign(start.turn()))
}
