//! KIF, as Kakinoki's own programs write it.

use fastrand::Rng;

use super::{Ply, ShogiMove, hand, owner, piece_name};
use crate::rules::{Rules, Side};
use crate::spec::{ClauseId, shogi};

const IN_MOVES: [&str; 14] = ["飛", "角", "金", "銀", "桂", "香", "歩", "玉", "龍", "馬", "成銀", "成桂", "成香", "と"];
const ON_BOARD: [&str; 14] = ["飛", "角", "金", "銀", "桂", "香", "歩", "玉", "龍", "馬", "全", "圭", "杏", "と"];
const COMMENTS: [&str; 3] = ["*ここは ２六歩(27) もある", "#   1 ７六歩(77)", "&しおり"];

pub(super) fn write(setup: Option<&dyn Rules>, plies: &[Ply], clause: ClauseId, rng: &mut Rng) -> String {
    let mut lines = setup.map_or_else(|| vec!["手合割：平手".to_owned()], diagram);
    lines.extend(["先手：甲", "後手：乙", "手数----指手---------消費時間--"].map(str::to_owned));
    let branch = (clause == shogi::KIF_VARIATIONS && !plies.is_empty()).then(|| rng.usize(..plies.len()));
    let other = branch.and_then(|index| {
        let Ply { before, mv } = &plies[index];
        let others: Vec<_> = before.legal().into_iter().filter(|other| other != mv).collect();
        Some((index, Ply { before: before.clone(), mv: rng.choice(others)? }))
    });
    let last_square = |index: usize| Some(ShogiMove::of(plies.get(index.checked_sub(1)?)?).to);
    for (index, ply) in plies.iter().enumerate() {
        let fork = if other.as_ref().is_some_and(|other| other.0 == index) { "+" } else { "" };
        lines.push(line(index, &written(ply, last_square(index))) + fork);
        if clause == shogi::KIF_COMMENTS && rng.u8(..4) == 0 {
            lines.push(COMMENTS[rng.usize(..COMMENTS.len())].into());
        }
    }
    lines.push(line(plies.len(), "中断"));
    lines.push(format!("まで{}手で中断", plies.len()));
    if let Some((index, ply)) = &other {
        lines.push(format!("\n変化：{}手", index + 1));
        lines.push(line(*index, &written(ply, last_square(*index))));
    }
    lines.join("\n") + "\n"
}

fn line(index: usize, text: &str) -> String {
    let seconds = index / 2 + 1;
    format!("{:>4} {text}   ( 0:01/00:{:02}:{:02})", index + 1, seconds / 60 % 60, seconds % 60)
}

fn written(ply: &Ply, last_square: Option<(u8, u8)>) -> String {
    let ShogiMove { from, to, piece, promotes } = ShogiMove::of(ply);
    let file = "０１２３４５６７８９".chars().nth(to.0.into()).unwrap_or_default();
    let square = if last_square == Some(to) { "同　".into() } else { format!("{file}{}", numeral(to.1.into())) };
    let origin =
        from.map_or("打".into(), |(file, rank)| format!("{}({file}{rank})", if promotes { "成" } else { "" }));
    format!("{square}{}{origin}", piece_name(IN_MOVES, &piece))
}

/// From 1 to 19.
fn numeral(number: usize) -> String {
    let units = (number % 10).checked_sub(1).and_then(|index| "一二三四五六七八九".chars().nth(index));
    (number >= 10).then_some('十').into_iter().chain(units).collect()
}

fn diagram(start: &dyn Rules) -> Vec<String> {
    let hand = |name: &str, side| {
        let entry = |(piece, count): (String, usize)| {
            format!("{}{}　", piece_name(ON_BOARD, &piece), if count > 1 { numeral(count) } else { String::new() })
        };
        let pieces: String = hand(start, side).into_iter().map(entry).collect();
        format!("{name}の持駒：{}", if pieces.is_empty() { "なし" } else { &pieces })
    };
    let cell = |piece: &str| match (piece, owner(piece)) {
        (".", _) => " ・".to_owned(),
        (_, Side::Black) => format!(" {}", piece_name(ON_BOARD, piece)),
        (_, Side::White) => format!("v{}", piece_name(ON_BOARD, piece)),
    };
    let border = format!("+{}+", "-".repeat(27));
    let mut lines = vec![hand("後手", Side::White), "  ９ ８ ７ ６ ５ ４ ３ ２ １".into(), border.clone()];
    for (rank, row) in (1..).zip(start.diagram().rows) {
        lines.push(format!("|{}|{}", row.split(' ').map(cell).collect::<String>(), numeral(rank)));
    }
    lines.extend([border, hand("先手", Side::Black)]);
    lines.extend((start.turn() == Side::White).then(|| "後手番".into()));
    lines
}
