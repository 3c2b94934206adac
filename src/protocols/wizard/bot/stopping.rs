//! How a client's session comes to an end.

use std::time::Duration;

use super::clauses::*;
use super::conduct::{shows, starts_a_game};
use super::contest::{Contest, THINKING};
use crate::conformance::bot::Exchange;
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, Table};
use crate::spec::ClauseId;

/// How long a client that stays running is watched for a rematch.
const AFTERMATH: Duration = Duration::from_secs(6);

/// Records whether `clause` holds. The proof is the last exchanges.
fn verdict(contest: &mut Contest<'_>, clause: ClauseId, holds: bool, flaw: &str) {
    contest.trial.judge(contest.evidence, |judge| match holds {
        true => judge.evidence.held(clause),
        false => judge.breach(clause, flaw, &judge.exchanges.iter().rev().take(3).collect::<Vec<_>>()),
    });
}

fn succeeded(exchanges: &[Exchange], path: &str) -> bool {
    exchanges.iter().any(|exchange| exchange.path() == path && exchange.status == 200)
}

/// The opponent mates if it can, and otherwise resigns.
pub fn conclude(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.trial.linger(THINKING);
    let mates = |table: &Table| table.legal.iter().any(|&mv| table.referee.rules().notation(mv).contains('#'));
    let mate = (contest.table(mates) == Some(true)).then(|| contest.choose(|_, written| written.contains('#').into()));
    let mark = contest.trial.exchanges().len();
    contest.opponent([mate.flatten().unwrap_or(Action::Resign)]);
    let told = |all: &[Exchange]| {
        all.iter()
            .enumerate()
            .any(|(index, one)| (index >= mark || one.is_stream()) && shows(one, "finished").is_some())
    };
    if contest.wait(contest.trial.patience, told).is_ok() {
        let _ = contest.wait(AFTERMATH, |all| all[mark..].iter().any(starts_a_game));
    }
    if contest.trial.exchanges().iter().any(Exchange::is_stream) {
        let closed = |all: &[Exchange]| !all.iter().any(Exchange::is_open_stream);
        let closed = contest.trial.exit_status().is_some() || closed(contest.trial.exchanges());
        verdict(contest, STREAM_CLOSE, closed, "the client keeps its stream open after the game");
    } else {
        contest.evidence.not_checked(STREAM_CLOSE, "the client only polls");
    }
    if contest.table(Table::against_citadel) == Some(false) {
        let spoke = contest.trial.exchanges().iter().any(|exchange| exchange.path() == "/chat");
        verdict(contest, INTRODUCTION, spoke, "the client never introduced itself");
    } else {
        contest.evidence.not_checked(INTRODUCTION, "there is no chat with Citadel");
    }
    Ok(())
}

pub fn expire(contest: &mut Contest<'_>) -> Result<(), Stop> {
    let Some((guest, _)) = contest.seats() else { return Ok(()) };
    contest.begin(EXPIRED);
    let mark = contest.trial.exchanges().len();
    contest.lobby.with(|lobby, _| lobby.expire(guest));
    if contest.trial.wait(|all| all[mark..].iter().any(|exchange| exchange.status == 401)).is_err() {
        return Err(Stop::Ended("the client never learnt that its guest had expired".into()));
    }
    let restarted = contest
        .trial
        .wait_for(AFTERMATH / 2, |all| all[mark..].iter().any(|one| starts_a_game(one) && one.status == 200));
    verdict(
        contest,
        EXPIRED,
        restarted.is_err(),
        "after 401 invalid_session, the client went for another game by itself",
    );
    Ok(())
}

pub fn quit_game(contest: &mut Contest<'_>) -> Result<(), Stop> {
    quit(contest, "/resign", "asked to stop with SIGINT, the client left its game running");
    Ok(())
}

pub fn quit_search(contest: &mut Contest<'_>) -> Result<(), Stop> {
    await_search(contest)?;
    quit(contest, "/cancel", "asked to stop with SIGINT, the client left its search standing");
    Ok(())
}

fn quit(contest: &mut Contest<'_>, farewell: &str, flaw: &str) {
    // Let it read its last answer, so that it knows what there is to leave.
    contest.trial.linger(Duration::from_secs(1));
    contest.trial.stop();
    let left = succeeded(contest.trial.exchanges(), farewell);
    verdict(contest, QUIT, left, flaw);
}

fn await_search(contest: &mut Contest<'_>) -> Result<(), Stop> {
    contest.await_that(PLAYS, "starting a game", |all| succeeded(all, "/search") || succeeded(all, "/bot"))?;
    match succeeded(contest.trial.exchanges(), "/bot") {
        true => Err(Stop::skip("the client plays Citadel, and never searches")),
        false => Ok(()),
    }
}

pub fn search_in_vain(contest: &mut Contest<'_>) -> Result<(), Stop> {
    await_search(contest)?;
    let limit = Duration::from_secs(120) + contest.trial.patience * 2;
    let left = contest.wait(limit, |all| succeeded(all, "/cancel") || succeeded(all, "/bot"));
    left.map_err(|halt| contest.stalled(SEARCH_LIMIT, halt, "cancelling its search"))?;
    contest.evidence.held(SEARCH_LIMIT);
    Ok(())
}
