//! `go perft`, `divide` and `perft`. They are extensions of both protocols, and no standard covers their output.

use std::time::Duration;

use super::dialogue::{Dialogue, Processes, first_word};
use super::protocol::PositionCommand;
use crate::finding::Stop;

const GO_PERFT: &str = "go perft";
/// More lines than any position has moves.
const MAX_MOVES: usize = 2000;
/// How long an engine may be silent after `go perft 1` before it is told to stop. It may still answer then.
const BEFORE_STOP: Duration = Duration::from_secs(1);
/// How long a count that runs beside the engine's input loop may come after `readyok`.
const AFTER_READY: Duration = Duration::from_millis(200);

/// How an engine is asked for a count, and how its answer ends.
#[derive(Debug, Clone, Copy)]
pub struct Counter {
    command: &'static str,
    /// How many lines of an answer read as a total. Unless that is one, only `isready` can mark its end.
    totals: usize,
    /// Whether it carries something over from one game to the next, unless it is told of a new game.
    pub needs_new_game: bool,
}

pub struct Count {
    /// `None` if the engine prints only the total.
    pub moves: Option<Vec<String>>,
    pub nodes: u64,
}

impl Counter {
    /// The first command that the engine answers with a count. Only a failed handshake is an error.
    pub fn find(processes: &Processes) -> Result<Option<Self>, Stop> {
        for command in [GO_PERFT, "divide", "perft"] {
            let dialogue = &mut processes.open()?;
            match Self::try_command(dialogue, command) {
                Ok(Some(counter)) => {
                    let needs_new_game = counter.remembers_last_game(dialogue).unwrap_or(false);
                    return Ok(Some(Self { needs_new_game, ..counter }));
                }
                Ok(None) | Err(Stop::Diverged(_)) => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(None)
    }

    fn try_command(dialogue: &mut Dialogue<'_>, command: &'static str) -> Result<Option<Self>, Stop> {
        let is_total = |line: &str| matches!(read_line(line, 1), Line::Total(_));
        let has_total = |lines: &[String]| lines.iter().any(|line| is_total(line));
        dialogue.send(&format!("{}\n{command} 1", dialogue.protocol.startpos()))?;
        let mut lines = Vec::new();
        if command == GO_PERFT {
            // An engine that does not know the word searches, perhaps for ever.
            let is_answer = |line: &str| is_total(line) || first_word(line) == "bestmove";
            lines = dialogue.listen(BEFORE_STOP, |line| is_answer(line) || line.contains(" pv "))?;
            if !lines.iter().any(|line| is_answer(line)) {
                dialogue.send("stop")?;
                lines.extend(dialogue.listen(dialogue.process.timeout(), is_answer)?);
            }
            // The request stays unanswered, so the process is not used again.
            if !has_total(&lines) {
                return Ok(None);
            }
        }
        lines.extend(dialogue.synchronise()?);
        if !has_total(&lines) {
            lines.extend(dialogue.listen(AFTER_READY, is_total)?);
        }
        let read = || lines.iter().map(|line| read_line(line, 1));
        // The echo of an unknown command may hold the depth.
        let counts = read().any(|line| matches!(line, Line::Move(..) | Line::Total(2..)));
        let totals = read().filter(|line| matches!(line, Line::Total(_))).count();
        Ok(counts.then_some(Self { command, totals, needs_new_game: false }))
    }

    /// A GUI should send `ucinewgame` between games. That clears tables, which takes longer than a game's counts
    /// do, so it is left out unless the initial position counts differently after another game.
    fn remembers_last_game(self, dialogue: &mut Dialogue<'_>) -> Result<bool, Stop> {
        let protocol = dialogue.protocol;
        let mut nodes = |position| self.count(dialogue, &position, 1, 1).map(|count| count.nodes);
        let first = nodes(protocol.startpos())?;
        nodes(protocol.position(protocol.middle_game))?;
        Ok(nodes(protocol.startpos())? != first)
    }

    /// The answer may take `effort` times the usual time.
    pub fn count(
        self,
        dialogue: &mut Dialogue<'_>,
        position: &PositionCommand,
        depth: u32,
        effort: u32,
    ) -> Result<Count, Stop> {
        // Some engines clear their tables at each `isready`, so it is sent only where nothing else will do.
        let end = if self.totals == 0 { "\nisready" } else { "" };
        let process = &mut dialogue.process;
        process.send(&format!("{position}\n{} {depth}{end}", self.command), effort)?;
        let (mut moves, mut sum) = (Vec::new(), 0_u64);
        let nodes = loop {
            let line = process.receive()?;
            match read_line(&line, depth) {
                Line::Move(..) if moves.len() == MAX_MOVES => {
                    return Err(process.fault("flood", &format!("listed more than {MAX_MOVES} moves")));
                }
                Line::Move(text, nodes) => {
                    moves.push(text.to_owned());
                    sum = sum.saturating_add(nodes);
                }
                Line::Total(nodes) if self.totals > 0 => break nodes,
                _ if self.totals == 0 && first_word(&line) == "readyok" => break sum,
                _ => {}
            }
        };
        process.answered();
        if self.totals > 1 {
            dialogue.synchronise()?;
        }
        Ok(Count { moves: Some(moves).filter(|moves| !moves.is_empty() || nodes == 0), nodes })
    }
}

#[derive(Debug, PartialEq, Eq)]
enum Line<'a> {
    Move(&'a str, u64),
    Total(u64),
    Other,
}

/// Takes what engines print for a count to `depth`: `e2e4: 20`, `Nodes searched: 400`, `perft(2) = 400`.
fn read_line(line: &str, depth: u32) -> Line<'_> {
    let words: Vec<&str> = line.split([' ', '\t', ':', '=', '-', '(', ')']).filter(|word| !word.is_empty()).collect();
    let is_any = |word: &str, names: &[&str]| names.iter().any(|name| word.eq_ignore_ascii_case(name));
    let number = |word: &&str| word.replace(',', "").parse::<u64>().ok();
    // A table has a row for each depth up to the one that was asked for.
    let row = || {
        let mut cells = words.iter().filter(|word| !is_any(word, &["perft", "depth", "ply", "nodes"]));
        number(cells.next()?).zip(number(cells.next()?))
    };
    let total = match words[..] {
        [first, count] if is_move(first) => {
            return number(&count).map_or(Line::Other, |nodes| Line::Move(first, nodes));
        }
        [only] => number(&only),
        [count, unit, ..] if is_any(unit, &["nodes"]) && words.get(2).and_then(number).is_none() => number(&count),
        [first, second, ..] if is_any(first, &["nodes", "total"]) => {
            let is_another_figure = is_any(second, &["per", "time"]) || (depth > 1 && is_any(second, &["moves"]));
            words.iter().find_map(number).filter(|_| !is_another_figure)
        }
        _ => row().filter(|row| row.0 == u64::from(depth)).map(|row| row.1),
    };
    total.map_or(Line::Other, Line::Total)
}

/// Whether it has the shape of `e2e4`, `7g7f` or `P*5e`, with one more character for a promotion.
fn is_move(word: &str) -> bool {
    word.len() <= 5
        && matches!(
            word.as_bytes(),
            [b'a'..=b'z', b'0'..=b'9', b'a'..=b'z', b'0'..=b'9', ..]
                | [b'0'..=b'9', b'a'..=b'z', b'0'..=b'9', b'a'..=b'z', ..]
                | [b'A'..=b'Z', b'*', b'0'..=b'9', b'a'..=b'z', ..]
        )
}

#[test]
fn reads_what_engines_print() {
    for (line, expected) in [
        ("e7e8q: 1", Line::Move("e7e8q", 1)),
        ("8h2b+ : 30", Line::Move("8h2b+", 30)),
        ("P*5e 12", Line::Move("P*5e", 12)),
        ("Nodes searched: 8,902", Line::Total(8902)),
        ("Total nodes = 20", Line::Total(20)),
        ("400", Line::Total(400)),
        ("400 nodes in 3 ms", Line::Total(400)),
        ("perft(2) = 400", Line::Total(400)),
        ("depth 2 nodes 400 time 1", Line::Total(400)),
        (" 2        400  0.00   4255319.15nps", Line::Total(400)),
        (" 1         20  0.00     34965.03nps", Line::Other),
        ("Total moves: 20", Line::Other),
        ("Nodes/second: 100000", Line::Other),
        ("Unknown command: perft 2", Line::Other),
        ("info depth 2 nodes 5", Line::Other),
        ("bestmove e2e4", Line::Other),
    ] {
        assert_eq!(read_line(line, 2), expected, "{line}");
    }
}
