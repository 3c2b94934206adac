//! Lists of legal moves, and the clause to blame for a difference.

use super::Compared;
use crate::finding::{Divergence, Shared};
use crate::rules::{Move, Reason, Refusal, Rules, Topic};
use crate::spec::{ClauseId, Field, Level};

/// Dice trees can differ in thousands of turns. A sample names the causes as well as all would.
const SAMPLE: usize = 64;
const MISSING: &str = "missing move";
const EXTRA: &str = "extra move";
const UNLISTED: &str = "accepted though not listed";

/// The moves of a list that one fault explains.
#[derive(Debug)]
pub struct WrongMoves {
    pub moves: Vec<String>,
    pub divergence: Divergence,
}

/// The faults in `listed`: one for each clause that a missing, extra or repeated move breaks.
pub fn list(rules: &dyn Rules, listed: &[String]) -> Vec<WrongMoves> {
    let mut legal = rules.legal();
    legal.sort_unstable();
    let mut listed: Vec<&str> = listed.iter().map(String::as_str).collect();
    listed.sort_unstable();
    let legal: Vec<&str> = legal.iter().map(Move::as_str).collect();
    if legal == listed {
        return Vec::new();
    }
    let extra: Vec<&str> = listed.iter().copied().filter(|mv| legal.binary_search(mv).is_err()).collect();
    // A move in another notation is not missing as well.
    let misspelt: Vec<Move> = extra.iter().take(SAMPLE * 4).filter_map(|text| rules.read_move(text).ok()).collect();
    let is_missing = |mv: &&str| listed.binary_search(mv).is_err() && misspelt.iter().all(|read| read.as_str() != *mv);
    let missing: Vec<&str> = legal.iter().copied().filter(is_missing).collect();
    let twice: Vec<&str> = listed.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();

    let separator = if listed.iter().chain(&legal).any(|mv| mv.contains(' ')) { ", " } else { " " };
    let (mut expected, mut actual) = (legal.join(separator), listed.join(separator));
    // A quote that is cut short could lose the difference, so long lists leave out what they agree on.
    if expected.len().max(actual.len()) > Divergence::QUOTE_LIMIT {
        let unlisted = legal.iter().copied().filter(|mv| listed.binary_search(mv).is_err());
        expected = ["…"].into_iter().chain(unlisted).collect::<Vec<_>>().join(separator);
        actual = [&["…"], &extra[..], &twice[..]].concat().join(separator);
    }
    let mut faults = Vec::new();
    for (word, mut kind, all) in
        [("missing", MISSING, missing), ("extra", EXTRA, extra), ("listed twice", "repeated move", twice)]
    {
        let mut groups = by_clause(rules, all.iter().copied().step_by(all.len().div_ceil(SAMPLE).max(1)).collect());
        if listed.is_empty() && groups.len() > 1 {
            let end = rules.claims().first().map_or(Reason::Stalemate, |claim| claim.reason());
            (groups, kind) = (vec![(rules.plain_clause(Topic::End(end)), Vec::new())], "no move listed");
        }
        let is_one_fault = groups.len() == 1;
        for (clause, sample) in groups {
            let moves = if is_one_fault { &all } else { &sample };
            let divergence =
                Divergence::new(clause, Field::Legal, format!("legal moves differ: {word} {}", some_of(moves)))
                    .kind(kind)
                    .values(&expected, &actual);
            let moves = moves.iter().map(|&mv| mv.to_owned()).collect();
            faults.push(WrongMoves { moves, divergence: about(divergence, rules, &sample) });
        }
    }
    faults
}

/// The target refused the legal move `text`, or accepted one that the rules forbid with `refusal`.
/// With `listed_rightly`, its list of moves had said otherwise.
pub fn wrong_answer(rules: &dyn Rules, text: &str, refusal: Option<&Refusal>, listed_rightly: bool) -> Divergence {
    let (clause, message, kind) = match refusal {
        Some(refusal) => (
            refusal.clause,
            format!("the illegal move {} was accepted: {refusal}", name(text)),
            if listed_rightly { UNLISTED } else { EXTRA },
        ),
        None => (
            deciding_clauses(rules, text)[0],
            format!("the legal move {} was refused", name(text)),
            if listed_rightly { "refused though listed" } else { MISSING },
        ),
    };
    let answer = |accepted: bool| format!("{} {}", name(text), if accepted { "accepted" } else { "refused" });
    let divergence = Divergence::new(clause, Field::Move, message).kind(kind);
    let divergence = divergence.values(answer(refusal.is_none()), answer(refusal.is_some()));
    about(divergence, rules, &[text])
}

/// Whether the target played an illegal move when it was asked to.
pub fn is_wrong_acceptance(divergence: &Divergence) -> bool {
    divergence.field == Field::Move && [EXTRA, UNLISTED].contains(&divergence.kind.as_str())
}

/// Adds what `moves` have in common, by which divergences are grouped into findings.
fn about(mut divergence: Divergence, rules: &dyn Rules, moves: &[&str]) -> Divergence {
    let (board, clause) = (rules.diagram(), divergence.clause);
    let moves: Vec<Move> = moves.iter().filter_map(|text| Move::new(text)).collect();
    let describe = |mv: &Move| {
        let (from, to) = match mv.squares().collect::<Vec<_>>()[..] {
            [from, to] => (Some(from.to_owned()), Some(to.to_owned())),
            [to] => (None, Some(to.to_owned())),
            _ => (None, None),
        };
        let on_board = board.squares().find(|square| Some(&square.0) == from.as_ref()).map(|square| square.1);
        let piece = on_board.or(mv.as_str().split_once('*').map(|drop| drop.0)).map(str::to_uppercase);
        Shared { from, to, piece }
    };
    let narrow = |mut shared: Shared, next: Shared| {
        shared.narrow(&next);
        shared
    };
    divergence.shared = moves.iter().map(describe).reduce(narrow).unwrap_or_default();
    let special = moves.iter().filter_map(|&mv| rules.special_move(mv)).filter(|special| special.clause == clause);
    divergence.variants = special.filter_map(|special| special.variant).map(str::to_owned).collect();

    let grounds: Vec<Vec<ClauseId>> = moves.iter().map(|&mv| rules.clauses_of(mv)).collect();
    let of_all = grounds.first().into_iter().flatten().filter(|&rule| grounds.iter().all(|all| all.contains(rule)));
    divergence.broader = of_all.skip_while(|&&rule| rule != clause).skip(1).chain(clause.refines).copied().collect();
    // A library that lacks castling lists no castling at all.
    let kind_of = |mv: &Move| rules.special_move(*mv).map(|special| special.clause);
    let is_whole_kind = |kind| {
        divergence.field == Field::Move
            || rules.legal().iter().all(|mv| moves.contains(mv) == (kind_of(mv) == Some(kind)))
    };
    divergence.absent = divergence.kind == MISSING && moves.first().and_then(kind_of).is_some_and(is_whole_kind);
    divergence.fen = rules.fen();
    divergence.on_board(board, squares(moves.iter().map(Move::as_str)))
}

pub fn count(rules: &dyn Rules, count: u64) -> Compared {
    let ours = rules.perft(1);
    if count == ours {
        return Ok(());
    }
    let message = format!("it counts {count} legal moves, not {ours}, and does not list them");
    Err(Divergence::new(rules.clause(Topic::Setup), Field::Perft, message)
        .kind("wrong count")
        .values(ours, count)
        .into())
}

/// Splits `moves` among as few clauses as explain them all.
fn by_clause<'a>(rules: &dyn Rules, mut moves: Vec<&'a str>) -> Vec<(ClauseId, Vec<&'a str>)> {
    let mut groups = Vec::new();
    while let Some((clause, explained)) = likeliest(rules, &moves) {
        moves.retain(|mv| !explained.contains(mv));
        groups.push((clause, explained));
    }
    groups
}

/// The clause that explains the most of `moves`, a stated one before a ruling, and those moves.
fn likeliest<'a>(rules: &dyn Rules, moves: &[&'a str]) -> Option<(ClauseId, Vec<&'a str>)> {
    let mut suspects: Vec<(ClauseId, Vec<&str>)> = Vec::new();
    for &text in moves {
        for clause in deciding_clauses(rules, text) {
            match suspects.iter_mut().find(|suspect| suspect.0 == clause) {
                Some(suspect) => suspect.1.push(text),
                None => suspects.push((clause, vec![text])),
            }
        }
    }
    // Reversed, so that of equals the first and most particular wins.
    suspects.into_iter().rev().max_by_key(|(clause, moves)| (is_must(*clause), moves.len()))
}

/// The clause that forbids a move, or those that allow it. Never empty.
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
    deciding_clauses(rules, mv.as_str())[0]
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
