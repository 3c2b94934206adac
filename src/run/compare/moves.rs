//! Lists of legal moves, and the clause to blame for a difference.

use super::Compared;
use crate::finding::Divergence;
use crate::rules::{Move, Rules, Topic};
use crate::spec::{ClauseId, Field, Level};

/// Dice trees can differ in thousands of turns. A sample names the cause as well as all would.
const SAMPLE: usize = 64;

pub fn list(rules: &dyn Rules, listed: &[String]) -> Compared {
    let mut legal = rules.legal();
    legal.sort_unstable();
    let mut listed: Vec<&str> = listed.iter().map(String::as_str).collect();
    listed.sort_unstable();
    let legal: Vec<&str> = legal.iter().map(Move::as_str).collect();
    if legal == listed {
        return Ok(());
    }
    let missing: Vec<&str> = legal.iter().copied().filter(|mv| listed.binary_search(mv).is_err()).collect();
    let extra: Vec<&str> = listed.iter().copied().filter(|mv| legal.binary_search(mv).is_err()).collect();
    let twice: Vec<&str> = listed.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();

    let parts = [("missing", &missing), ("extra", &extra), ("listed twice", &twice)];
    let differing = parts.iter().filter(|(_, moves)| !moves.is_empty());
    let told: Vec<String> = differing.clone().map(|(word, moves)| format!("{word} {}", some_of(moves))).collect();
    let sampled = differing.flat_map(|(_, moves)| moves.iter().copied().step_by(moves.len().div_ceil(SAMPLE)));
    let (clause, in_question) = blame(rules, sampled);
    let separator = if listed.iter().chain(&legal).any(|mv| mv.contains(' ')) { ", " } else { " " };
    Err(Divergence::new(clause, Field::Legal, format!("legal moves differ: {}", told.join("; ")))
        .values(legal.join(separator), listed.join(separator))
        .on_board(rules.diagram(), squares(in_question))
        .into())
}

pub fn count(rules: &dyn Rules, count: u64) -> Compared {
    let ours = rules.perft(1);
    if count == ours {
        return Ok(());
    }
    let message = format!("it counts {count} legal moves, not {ours}, and does not list them");
    Err(Divergence::new(rules.clause(Topic::Setup), Field::Perft, message).values(ours, count).into())
}

/// The clause that explains the most of `moves`, a stated one before a ruling, and those moves.
fn blame<'a>(rules: &dyn Rules, moves: impl Iterator<Item = &'a str>) -> (ClauseId, Vec<&'a str>) {
    let mut suspects: Vec<(ClauseId, Vec<&str>)> = Vec::new();
    for text in moves {
        for clause in deciding_clauses(rules, text) {
            match suspects.iter_mut().find(|suspect| suspect.0 == clause) {
                Some(suspect) => suspect.1.push(text),
                None => suspects.push((clause, vec![text])),
            }
        }
    }
    // Reversed, so that of equals the first and most particular wins.
    let likeliest = suspects.into_iter().rev().max_by_key(|(clause, moves)| (is_must(*clause), moves.len()));
    likeliest.unwrap_or((rules.clause(Topic::Notation), Vec::new()))
}

/// The clause that forbids a move, or those that allow it.
fn deciding_clauses(rules: &dyn Rules, text: &str) -> Vec<ClauseId> {
    match rules.read_move(text).and_then(|mv| rules.after(mv).map(|_| mv)) {
        Err(refusal) => vec![refusal.clause],
        Ok(mv) if mv.as_str() != text => vec![rules.clause(Topic::Notation)],
        Ok(mv) => {
            let clauses = rules.clauses_of(mv);
            // A move that rests on a ruling may be missing for that alone.
            clauses.iter().find(|&&clause| !is_must(clause)).map_or_else(|| clauses.clone(), |&ruling| vec![ruling])
        }
    }
}

/// The clause that a target breaks by refusing a legal move.
pub fn allowing_clause(rules: &dyn Rules, mv: Move) -> ClauseId {
    deciding_clauses(rules, mv.as_str()).first().copied().unwrap_or(rules.clause(Topic::Notation))
}

fn is_must(clause: ClauseId) -> bool {
    clause.level == Level::Must
}

pub fn name(mv: &str) -> &str {
    if mv.is_empty() { "pass" } else { mv }
}

/// The squares to mark for these moves. More than a few would mark the whole board.
pub fn squares<'a>(moves: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let moves = moves.into_iter().take(4).filter_map(Move::new);
    moves.flat_map(|mv| mv.squares().map(str::to_owned).collect::<Vec<_>>()).collect()
}

fn some_of(moves: &[&str]) -> String {
    const SHOWN: usize = 6;
    let shown = moves.iter().take(SHOWN).map(|text| name(text)).collect::<Vec<_>>().join(", ");
    if moves.len() > SHOWN { format!("{shown} and {} more", moves.len() - SHOWN) } else { shown }
}
