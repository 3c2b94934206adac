//! cozy-chess behind touchmove's adapter protocol.
//!
//! To certify another library, replace the calls to `cozy_chess`. Leave out any field or request that it lacks.

use cozy_chess::{Board, util};
use serde_json::{Value, json};

fn main() -> std::io::Result<()> {
    let mut board = Board::default();
    for line in std::io::stdin().lines() {
        let reply = answer(&mut board, &serde_json::from_str(&line?)?);
        println!("{}", reply.unwrap_or_else(|| json!({"error": "illegal"})));
    }
    Ok(())
}

/// `None` refuses the request.
fn answer(board: &mut Board, request: &Value) -> Option<Value> {
    let text = |name: &str| request[name].as_str();
    let read_move = || util::parse_uci_move(board, text("move")?).ok().filter(|&mv| board.is_legal(mv));
    match text("op")? {
        "start" if text("game")? == "chess" => {
            *board = format!("{} 0 1", without_counters(text("fen")?)).parse().ok()?
        }
        "play" => board.play(read_move()?),
        "san" => return Some(json!({"san": util::display_san_move(board, read_move()?).to_string()})),
        _ => return Some(json!({"error": "unsupported"})),
    }
    let mut legal = Vec::new();
    board.generate_moves(|moves| {
        legal.extend(moves.into_iter().map(|mv| util::display_uci_move(board, mv).to_string()));
        false
    });
    Some(json!({"fen": without_counters(&board.to_string()), "legal": legal, "check": !board.checkers().is_empty()}))
}

/// cozy-chess counts only 100 halfmoves, so the counters are neither given to it nor shown.
fn without_counters(fen: &str) -> String {
    fen.split(' ').take(4).collect::<Vec<_>>().join(" ")
}
