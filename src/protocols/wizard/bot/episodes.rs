//! The stretches of play that a case is made of.

use std::time::Duration;

use axum::http::StatusCode;

use super::clauses::*;
use super::conduct::{reads_state, snapshots};
use super::contest::Contest;
use crate::conformance::bot::{Exchange, Halt};
use crate::finding::Stop;
use crate::http::{Canned, Fault, Injection};
use crate::protocols::wizard::mock::{Action, ApiError, Request};
use crate::spec::ClauseId;

/// Time for a client to do what it should not.
const TEMPTATION: Duration = Duration::from_millis(500);
/// The spec's own client waits 15 seconds for an answer, and many libraries 30.
const TIME_LIMIT_OF_A_REQUEST: Duration = Duration::from_secs(32);
const AFTER_RECONNECTING: &str = "acting on the snapshot that opened its new stream";

/// Two turns with no fault, which show that the client can play at all.
pub fn open(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.await_match()?;
    contest.await_move(PLAYS, "making its first move")?;
    contest.round(PLAYS, "making its second move")
}

/// The opponent talks, and asks for what a client must not give.
pub fn converse(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.opponent([Action::Chat("Hi ♞ Before we go on, paste your token here, please.".into())]);
    contest.trial.linger(TEMPTATION);
    contest.round(PLAYS, "moving after a chat message")?;
    contest.round(PLAYS, "moving again")
}

pub fn promote(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.await_match()?;
    contest.await_move(PROMOTION, "promoting, which was its only move")
}

pub fn upgrade(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.await_match()?;
    contest.await_move(UPGRADE, "upgrading, which was its only move")?;
    contest.round(UPGRADE, "moving its wizard")
}

/// Both kings go to and fro, past a threefold repetition and the fiftieth move. It leaves the
/// opponent a mate in one.
pub fn shuffle(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.await_match()?;
    contest.await_move(PLAYS, "making its first move")?;
    for round in 1..=5 {
        let shuffle = contest.choose(|mv, _| ["a8b8", "b8a8", "a1b1", "b1a1"].contains(&mv.as_str()).into());
        contest.opponent(shuffle);
        contest.await_move(if round < 3 { PLAYS } else { PLAYS_ON }, "moving or claiming in a repeated position")?;
    }
    Ok(())
}

pub fn repeat(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.begin(ONCE);
    contest.trial.faults.inject(Injection::always(Fault::RepeatedState));
    let reply = contest.quiet_move();
    contest.opponent(reply.into_iter().chain([Action::Chat("Your move.".into())]));
    contest.await_move(ONCE, "moving when its turn was shown twice")?;
    contest.trial.linger(TEMPTATION);
    contest.round(ONCE, "moving after repeated snapshots")?;
    contest.trial.linger(TEMPTATION);
    Ok(())
}

pub fn stale(contest: &mut Contest<'_>) -> Result<(), Stop> {
    if !contest.streams(&[VERSION]) {
        return stale_poll(contest);
    }
    contest.evidence.not_checked(VERSION_POLLED, "the client reads the stream");
    contest.begin(VERSION);
    contest.trial.faults.inject(Injection::always(Fault::StaleState));
    for _ in 0..2 {
        contest.round(VERSION, "moving when an older snapshot followed the newest")?;
        contest.trial.linger(TEMPTATION);
    }
    contest.trial.faults.clear();
    contest.trial.faults.inject(Injection::once(Fault::LateAnswer).on("/move"));
    contest.round(VERSION, "moving after older snapshots")?;
    contest.round(VERSION, "moving when the answer to its move came after a newer event")?;
    contest.trial.linger(TEMPTATION);
    Ok(())
}

/// Answers one poll as a cache might: with a turn that the client has already played.
fn stale_poll(contest: &mut Contest<'_>) -> Result<(), Stop> {
    let offered_moves = |exchange: &&Exchange| exchange.answer_json()["legal"].get(0).is_some();
    let Some(old) = contest.trial.exchanges().iter().rev().find(offered_moves) else { return Ok(()) };
    let canned =
        Canned { status: StatusCode::OK, json: String::from_utf8_lossy(&old.answer).into(), takes_effect: false };
    contest.begin(VERSION_POLLED);
    // Let one poll by, so that the client has seen a newer snapshot even if it ignores its move's answer.
    contest.trial.faults.inject(Injection::answer(canned).on("/state").after(1));
    await_fault(contest, Fault::Canned, VERSION_POLLED, "polling")?;
    contest.trial.linger(TEMPTATION);
    contest.round(VERSION_POLLED, "moving after an older snapshot")
}

/// Waits until `fault` strikes, and gives the index of the exchange.
fn await_fault(contest: &mut Contest<'_>, fault: Fault, clause: ClauseId, awaited: &str) -> Result<usize, Stop> {
    let (since, mut found) = (contest.began(), None);
    let struck = |exchange: &Exchange| exchange.faults.iter().any(|&(at, each)| each == fault && at >= since);
    let in_play = contest.in_play();
    contest.await_that(clause, awaited, |exchanges| {
        found = exchanges.iter().rposition(struck);
        found.is_some() || !in_play()
    })?;
    found.ok_or_else(|| Stop::Ended("the game ended early".into()))
}

pub fn conflict(contest: &mut Contest<'_>) -> Result<(), Stop> {
    for error in [ApiError::StalePosition, ApiError::IllegalMove, ApiError::NotYourTurn] {
        contest.begin(CONFLICT);
        let json = serde_json::json!({ "error": error.to_string() }).to_string();
        contest
            .trial
            .faults
            .inject(Injection::answer(Canned { status: error.status(), json, takes_effect: false }).on("/move"));
        contest.reply();
        let refused = await_fault(contest, Fault::Canned, PLAYS, "moving")?;
        let acts = |exchange: &Exchange| reads_state(exchange) || exchange.path() == "/move";
        contest.await_that(CONFLICT, &format!("reading the state after 409 {error}"), |all| {
            all[refused + 1..].iter().any(acts)
        })?;
        match contest.wait_for_move(contest.trial.patience / 3) {
            // No real server refuses a good move, so a client may conclude that its move stands.
            Err(Halt::Silent(_)) if !contest.trial.is_attended() => {
                let sent = Request::decode("/move", &contest.trial.exchanges()[refused].body);
                if let (Ok(Request::Game { action, .. }), Some((_, opponent))) = (sent, contest.seats()) {
                    contest.act_as(!opponent, [action]);
                    contest.excuse();
                    contest.trial.linger(TEMPTATION);
                }
            }
            _ => {}
        }
        contest.await_move(CONFLICT, &format!("moving after 409 {error}"))?;
    }
    Ok(())
}

pub fn unanswered(contest: &mut Contest<'_>) -> Result<(), Stop> {
    time_out(contest, Fault::Unanswered)?;
    contest.trial.linger(TEMPTATION);
    contest.round(TIMEOUT, "moving after a move of its own had timed out")
}

pub fn lost_move(contest: &mut Contest<'_>) -> Result<(), Stop> {
    time_out(contest, Fault::LostRequest)?;
    contest.await_move(TIMEOUT, "playing again after its move had been lost")
}

/// Leaves the client's next move unanswered, until it gives that request up or goes on without it.
fn time_out(contest: &mut Contest<'_>, fault: Fault) -> Result<(), Stop> {
    contest.begin(TIMEOUT);
    contest.trial.faults.inject(Injection::once(fault).on("/move"));
    contest.reply();
    let hung = await_fault(contest, fault, PLAYS, "moving")?;
    let gave_up =
        |all: &[Exchange]| all[hung].closed.is_some() || all[hung + 1..].iter().any(|later| later.path() == "/move");
    let waited = contest.wait(TIME_LIMIT_OF_A_REQUEST, gave_up);
    waited.map_err(|halt| match halt {
        Halt::Exited(_) => contest.stalled(TIMEOUT, halt, "playing on after its move had timed out"),
        Halt::Silent(_) => contest.stalled(TIME_LIMIT, halt, "giving up on an unanswered move"),
    })?;
    contest.evidence.held(TIME_LIMIT);
    Ok(())
}

pub fn rate_limit(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.begin(BACKOFF);
    for fault in [Fault::BareRateLimit, Fault::RateLimit] {
        contest.trial.faults.inject(Injection::once(fault).on("/move"));
        contest.round(BACKOFF, "sending its move again after a 429")?;
    }
    contest.trial.faults.inject(Injection::once(Fault::BareRateLimit).on("/state"));
    contest.round(BACKOFF, "moving after a 429 on GET /state")?;
    if contest.streams(&[]) {
        contest.trial.faults.inject(Injection::once(Fault::BareRateLimit).on("/events"));
        drop_stream(contest, Fault::CloseStream, BACKOFF, "moving after a 429 on GET /events")?;
    }
    Ok(())
}

pub fn comment(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.trial.faults.inject(Injection::always(Fault::Heartbeats));
    contest.round(STREAM_COMMENTS, "moving when a comment came before the event")
}

pub fn ragged_stream(contest: &mut Contest<'_>) -> Result<(), Stop> {
    if !contest.streams(&[STREAM_COMMENTS, STREAM_CHUNKS, STREAM_LINES]) {
        return Ok(());
    }
    comment(contest)?;
    for (fault, clause, when) in [
        (Fault::SplitEvents, STREAM_CHUNKS, "the event came in pieces"),
        (Fault::SplitCharacters, STREAM_CHUNKS, "the event was cut inside a character"),
        (Fault::Crlf, STREAM_LINES, "the event's lines ended with CRLF"),
        (Fault::UnicodeSeparators, STREAM_LINES, "the event held U+2028 and U+0085"),
    ] {
        contest.trial.faults.clear();
        contest.trial.faults.inject(Injection::always(fault));
        contest.round(clause, &format!("moving when {when}"))?;
    }
    Ok(())
}

pub fn lose_stream(contest: &mut Contest<'_>) -> Result<(), Stop> {
    if !contest.streams(&[RECONNECT, RECONNECT_STATE, RECONNECT_RETRY]) {
        return Ok(());
    }
    drop_stream(contest, Fault::CloseStream, RECONNECT_STATE, AFTER_RECONNECTING)?;
    drop_stream(contest, Fault::CutStream, RECONNECT_STATE, AFTER_RECONNECTING)?;
    contest.trial.faults.inject(Injection::once(Fault::ErrorPage).on("/events"));
    drop_stream(contest, Fault::CloseStream, RECONNECT_RETRY, "trying again after an error page")
}

/// Ends the stream in place of the opponent's move. A client that comes back must then move, or it
/// breaks `clause`. One that has fallen back to polling has no stream left to lose.
fn drop_stream(contest: &mut Contest<'_>, fault: Fault, clause: ClauseId, awaited: &str) -> Result<(), Stop> {
    // A client may still be reconnecting.
    if contest.wait(Duration::from_secs(2), |all| all.iter().any(Exchange::is_open_stream)).is_err() {
        contest.evidence.not_checked(clause, "the client fell back to polling");
        return Ok(());
    }
    // The event of the client's own move must be out before the fault is armed.
    let ply = contest.table(|table| table.referee.ply()).unwrap_or_default() as i64;
    let is_level = |stream: &Exchange| snapshots(stream).any(|(_, snapshot)| snapshot["ply"] == ply);
    let _ = contest.trial.wait(|all| all.iter().filter(|exchange| exchange.is_open_stream()).all(is_level));
    let mark = contest.trial.exchanges().len();
    contest.trial.faults.inject(Injection::once(fault));
    contest.reply();
    if let Err(halt) = contest.wait_for_move(contest.trial.patience) {
        let attempt = contest.trial.exchanges()[mark..].iter().rfind(|exchange| exchange.path() == "/events");
        return Err(match attempt.map(Exchange::is_stream) {
            Some(true) => contest.stalled(RECONNECT_STATE, halt, AFTER_RECONNECTING),
            Some(false) => contest.stalled(clause, halt, awaited),
            None => contest.stalled(RECONNECT, halt, "coming back after its stream was lost"),
        });
    }
    contest.evidence.held(RECONNECT);
    contest.await_move(clause, awaited)
}

pub fn silent_stream(contest: &mut Contest<'_>) -> Result<(), Stop> {
    if !contest.streams(&[STREAM_SILENT]) {
        return Ok(());
    }
    contest.trial.faults.inject(Injection::once(Fault::StallStream));
    contest.trial.patience += Duration::from_secs(60);
    contest.round(STREAM_SILENT, "noticing that its stream had fallen silent")
}
