//! Whether a written position is possible, and the clause that says so.

use crate::rules::{self, FenPart, Game, Setup};
use crate::spec::{ClauseId, chess, shogi};

/// The clause that decides `fen`, and why it is not valid, if it is not.
pub fn judge(game: Game, fen: &str) -> (ClauseId, Option<String>) {
    let [possible, syntax, unreachable] = match game {
        Game::Shogi => [shogi::VALIDATE_POSSIBLE, shogi::VALIDATE_SYNTAX, shogi::VALIDATE_UNREACHABLE],
        Game::Chess | Game::Wizard | Game::Dice => {
            [chess::VALIDATE_POSSIBLE, chess::VALIDATE_SYNTAX, chess::VALIDATE_UNREACHABLE]
        }
    };
    let Err(error) = rules::open(&Setup::at(game, fen)) else { return (possible, None) };
    let differences = rules::open(&Setup::initial(game)).map(|initial| initial.fen_differences(fen, None));
    let placement = fen.split_whitespace().next().unwrap_or_default();
    let mut end_ranks = placement.split('/').step_by(7);
    let clause = match game {
        _ if differences.is_ok_and(|all| all.iter().any(|(part, _)| *part == FenPart::Syntax)) => syntax,
        Game::Chess if ['K', 'k'].iter().any(|&king| placement.matches(king).count() != 1) => chess::VALIDATE_KINGS,
        Game::Chess if end_ranks.any(|rank| rank.contains(['P', 'p'])) => chess::VALIDATE_PAWNS,
        _ => unreachable,
    };
    (clause, Some(error.to_string()))
}
