//! The cases for the protocol itself. Whether a move is legal is left to the other cases.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use super::positions::{self, Spot};
use super::{Abilities, under};
use crate::finding::{Evidence, Stop};
use crate::input::excerpt;
use crate::rules::Game;
use crate::target::engine::{Choice, Dialogue, Effort, bestmoves, first_word};

/// How long an infinite search is left to run. An engine that is slower to end it by itself goes unnoticed.
const INFINITE_WINDOW: Duration = Duration::from_millis(300);
/// The words of `info` that a whole number follows.
const NUMBERED: [&str; 11] =
    ["depth", "seldepth", "time", "nodes", "nps", "multipv", "hashfull", "tbhits", "currmovenumber", "cp", "mate"];

pub fn handshake(dialogue: &mut Dialogue<'_>, _: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let protocol = dialogue.protocol;
    let is_given = |part: &str| {
        let gives =
            |line: &String| matches!(line.split_whitespace().collect::<Vec<_>>()[..], ["id", it, _, ..] if it == part);
        dialogue.greeting.iter().any(gives)
    };
    match ["name", "author"].into_iter().find(|part| !is_given(part)) {
        Some(part) => {
            let message = format!("the engine sends no `id {part}` before `{}ok`", protocol.name);
            evidence.breach(dialogue.breach(protocol.clauses.id, "no id", message));
        }
        None => evidence.held(protocol.clauses.id),
    }
    let set_up = Spot::middle_game(protocol).command.to_string();
    for command in [protocol.new_game(), protocol.startpos().to_string(), set_up] {
        let answered = dialogue.send(&command).and_then(|()| dialogue.synchronise());
        answered.map_err(under(protocol.clauses.ready, &format!("after `{command}` and `isready`")))?;
    }
    evidence.held(protocol.clauses.ready);
    Ok(())
}

/// The limits that GUIs and match runners send. Each comes with either side to move.
fn limits(game: Game) -> &'static [&'static str] {
    match game {
        Game::Shogi => &["btime 1000 wtime 1000 byoyomi 100", "btime 1000 wtime 1000 binc 100 winc 100"],
        _ => &[
            "movetime 50",
            "wtime 500 btime 500",
            "wtime 100 winc 100 btime 100 binc 100",
            "btime 500 wtime 500 binc 10 winc 10 movestogo 10",
        ],
    }
}

pub fn limited_searches(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (protocol, quick) = (dialogue.protocol, can.searcher.go(dialogue, Effort::Quick));
    let (clause, mut spot) = (protocol.clauses.bestmove, Spot::middle_game(protocol));
    let commands = [quick].into_iter().chain(limits(protocol.game).iter().map(|limit| format!("go {limit}")));
    let (first, mut output) = (spot.command.clone(), Vec::new());
    spot.play(spot.rules.legal()[0]);
    dialogue.send(&protocol.new_game())?;
    for go in commands {
        for position in [&first, &spot.command] {
            let answer = dialogue.send(&format!("{position}\n{go}")).and_then(|()| dialogue.until("bestmove"));
            output.extend(answer.map_err(under(clause, &format!("after `{go}`")))?);
        }
        if bestmoves(&dialogue.synchronise()?) > 0 {
            return Err(dialogue.breach(clause, "two moves", format!("`{go}` gets more than one `bestmove`")).into());
        }
    }
    evidence.held(clause);
    if !can.searcher.takes_depth {
        evidence.note("the engine does not answer `go depth`, so its searches are limited by time");
    }

    let (clause, infos) = (protocol.clauses.info, output.iter().filter(|line| first_word(line) == "info"));
    if let Some((line, word)) = infos.clone().find_map(|line| Some((line, lacks_its_number(line)?))) {
        let message = format!("`{word}` is not followed by a whole number in `{}`", excerpt(line, 200));
        evidence.breach(dialogue.breach(clause, "not a number", message));
    } else if infos.flat_map(|line| tokens(line)).any(|word| word == "score") {
        evidence.held(clause);
    } else {
        evidence.breach(dialogue.breach(clause, "no score", "no search sends an `info` line with a `score`"));
    }
    Ok(())
}

/// The words of an `info` line, without its free text.
fn tokens(line: &str) -> impl Iterator<Item = &str> {
    line.split_whitespace().take_while(|&word| word != "string")
}

fn lacks_its_number(line: &str) -> Option<&str> {
    let next_words = tokens(line).skip(1).chain([""]);
    // USI lets a mate of unknown length be a sign alone.
    let is_number = |word, next: &str| next.parse::<i128>().is_ok() || (word == "mate" && matches!(next, "+" | "-"));
    tokens(line).zip(next_words).find(|&(word, next)| NUMBERED.contains(&word) && !is_number(word, next)).map(|it| it.0)
}

/// `stop` is tried first, so that an engine that reads nothing while it searches gets one finding.
pub fn infinite_search(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (protocol, clauses) = (dialogue.protocol, &dialogue.protocol.clauses);
    can.searcher.require(protocol)?;
    dialogue.send(&protocol.new_game())?;
    for asks_if_ready in [false, true] {
        dialogue.send(&format!("{}\ngo infinite", Spot::middle_game(protocol).command))?;
        let listened = dialogue.listen(INFINITE_WINDOW, |line| first_word(line) == "bestmove");
        let mut lines = listened.map_err(under(clauses.infinite, "after `go infinite`"))?;
        if asks_if_ready && bestmoves(&lines) == 0 {
            lines = dialogue.synchronise().map_err(under(clauses.ready_in_search, "after `isready` in a search"))?;
        }
        if bestmoves(&lines) > 0 {
            let message = "the engine ends `go infinite` before it is told to stop";
            return Err(dialogue.breach(clauses.infinite, "ends early", message).into());
        }
        let stopped = dialogue.send("stop").and_then(|()| dialogue.until("bestmove"));
        stopped.map_err(under(clauses.stop, "after `go infinite` and `stop`"))?;
        evidence.held(clauses.stop);
        evidence.held(clauses.infinite);
    }
    evidence.held(clauses.ready_in_search);
    Ok(())
}

pub fn commands_to_ignore(dialogue: &mut Dialogue<'_>, _: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let clause = dialogue.protocol.clauses.unknown;
    for command in ["no-such-command", "stop"] {
        let answered = dialogue.send(command).and_then(|()| dialogue.synchronise());
        if bestmoves(&answered.map_err(under(clause, &format!("after `{command}`, with no search running")))?) > 0 {
            let message = format!("the engine answers `{command}` with a `bestmove`, though no search is running");
            return Err(dialogue.breach(clause, "answered", message).into());
        }
    }
    evidence.held(clause);
    Ok(())
}

pub fn white_space(dialogue: &mut Dialogue<'_>, can: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (protocol, clause) = (dialogue.protocol, dialogue.protocol.clauses.white_space);
    let searcher = can.searcher.require(protocol)?;
    let mut spot = Spot::at(protocol, protocol.game.initial_fen());
    dialogue.send(&protocol.new_game())?;
    let is_sound = matches!(spot.choose(dialogue, searcher, Effort::Quick)?, Choice::Legal(_));
    if !is_sound {
        return Err(Stop::skip(positions::NO_LEGAL_MOVE));
    }
    // An engine that misses the position or its move plays for the wrong side.
    spot.play(spot.rules.legal()[0]);
    let spaced = |command: String| format!("  {}\t ", command.replace(' ', " \t  "));
    let commands = [spot.command.to_string(), searcher.go(dialogue, Effort::Quick)].map(spaced).join("\n");
    let choice = dialogue.send(&commands).and_then(|()| searcher.await_choice(dialogue, &*spot.rules));
    let when = "with tabs and several spaces between the words";
    let choice = choice.map_err(under(clause, when))?;
    let misread = dialogue.breach(clause, "misread", format!("{when}, the engine gives no legal move"));
    if let Choice::Legal(_) = choice {
        evidence.held(clause);
    } else if let Choice::Legal(_) = spot.choose(dialogue, searcher, Effort::Quick)? {
        return Err(misread.into());
    }
    Ok(())
}

pub fn quit(dialogue: &mut Dialogue<'_>, _: Abilities, evidence: &mut Evidence) -> Result<(), Stop> {
    let (clause, timeout) = (dialogue.protocol.clauses.quit, dialogue.process.timeout());
    dialogue.send("quit")?;
    match dialogue.process.await_exit().map(|status| status.signal()) {
        Some(None) => evidence.held(clause),
        Some(Some(signal)) => {
            evidence.breach(dialogue.breach(
                clause,
                "crash",
                format!("after `quit`, the engine dies of signal {signal}"),
            ));
        }
        None => {
            let message = format!("the engine still runs {} after `quit`", humantime::format_duration(timeout));
            evidence.breach(dialogue.breach(clause, "hang", message).timed_out());
        }
    }
    Ok(())
}

#[test]
fn a_number_must_follow_each_word_that_takes_one() {
    assert_eq!(lacks_its_number("info depth 3 score cp -20 lowerbound time 5 pv e2e4 string time flies"), None);
    assert_eq!(lacks_its_number("info score mate + nodes 7"), None);
    assert_eq!(lacks_its_number("info depth 3 time 0.25"), Some("time"));
    assert_eq!(lacks_its_number("info depth 3 nps"), Some("nps"));
}
