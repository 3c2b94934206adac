//! Citadel. Its two seats are shared, so one case takes them in turn.

use axum::http::Method;
use serde_json::Value;

use super::{Checks, Due};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError, Request, Seen};
use crate::protocols::wizard::replay::{ErrorAnswer, Seat, breach};
use crate::rules::{self, Game, Move, Setup, Side};
use crate::spec::Level;
use crate::spec::wizard_api::*;

pub fn citadel(checks: &mut Checks<'_>) -> Result<(), Stop> {
    if checks.game("")?.seats[0].game()?.rules != Game::Wizard {
        return Err(Stop::skip("the server plays classic chess, which has no bot"));
    }
    let mut white = checks.guest()?;
    let reply = Seat::send(white.guest.call(Method::POST, "/bot").form(&[("minutes", "5")]), checks.evidence)?;
    if !reply.status.is_success() {
        let refusal = ErrorAnswer::of(&reply, checks.evidence);
        return Err(match refusal.is(503, "bots_busy") {
            true => Stop::skip("other players have both bot games"),
            false => breach(BOT_START, format!("POST /bot is refused with {refusal}")).into(),
        });
    }
    white.refresh(checks.evidence)?;
    started(checks, &white, Side::White)?;
    let call = white.guest.request(&white.request(Action::Chat("hello".into()))?);
    checks.refused(call, "chat in a bot game", BOT_CHAT, Due::Stated(ApiError::BotChatUnavailable))?;
    white.demand(&white.request(Action::Move { ply: 0, uci: "e2e4".into() })?, BOT_MOVES, checks.evidence)?;
    replies(checks, &mut white, &["e2e4"])?;

    let _second = limit(checks)?;
    white.demand(&white.request(Action::Offer)?, BOT_DRAW, checks.evidence)?;
    let drawn = |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.result == 3);
    let drawn = white.poll(checks.event_timeout(), drawn, checks.evidence)?;
    checks.in_time(BOT_DRAW, drawn, "Citadel does not accept a draw offer")?;

    let mut black = checks.guest()?;
    if let Err(refusal) = black.ask(&Request::Bot { minutes: 5, side: Side::Black }, checks.evidence)? {
        let clause = if refusal.is(503, "bots_busy") { BOT_POOL } else { BOT_START };
        return checks.require(
            clause,
            false,
            format!("after a bot game has ended, the next is refused with {refusal}"),
        );
    }
    started(checks, &black, Side::Black)?;
    replies(checks, &mut black, &[])
}

fn started(checks: &mut Checks<'_>, seat: &Seat, side: Side) -> Result<(), Stop> {
    let seated = seat.seen.playing().is_some_and(|game| game.side == side && game.minutes == 5);
    checks.require(BOT_START, seated, format!("POST /bot does not start a 5-minute game as {side}"))?;
    let json = &seat.seen.json;
    for (key, value) in [("bot", Value::from(true)), ("opponent", "Citadel".into()), ("botStrength", "max".into())] {
        checks.check(BOT_START, json[key] == value, format!("in a bot game `{key}` is {}, not {value}", json[key]));
    }
    checks.check(BOT_START, json.get("botThinking").is_some(), "a bot game's snapshot has no `botThinking`");
    Ok(())
}

/// Requires Citadel to make a legal move after `line`.
fn replies(checks: &mut Checks<'_>, seat: &mut Seat, line: &[&str]) -> Result<(), Stop> {
    let has_moved = |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.ply > line.len() as i64);
    // On virtual time, its thinking takes no time unless some is given.
    checks.endpoint.skip(checks.event_timeout());
    let moved = seat.poll(checks.event_timeout() * 2, has_moved, checks.evidence)?;
    checks.in_time(BOT_MOVES, moved, "Citadel does not move")?;
    let start = rules::open(&Setup::initial(Game::Wizard)).ok();
    let before = start.and_then(|start| line.iter().try_fold(start, |rules, uci| rules.after(Move::new(uci)?).ok()));
    // A FEN's other fields are judged by the rules' own clauses.
    let board = |fen: &str| fen.split(' ').next().map(str::to_owned);
    let shown = board(&seat.game()?.fen);
    let legal = before.is_some_and(|before| {
        before.legal().into_iter().any(|mv| before.after(mv).is_ok_and(|after| board(&after.fen()) == shown))
    });
    checks.check(BOT_MOVES, legal, "no legal move leads to the position after Citadel's turn");
    Ok(())
}

/// With one bot game running, starts a second, which it hands back, and tries a third.
fn limit(checks: &mut Checks<'_>) -> Result<Seat, Stop> {
    let request = Request::Bot { minutes: 5, side: Side::White };
    let (mut second, mut third) = (checks.guest()?, checks.guest()?);
    if let Err(refusal) = second.ask(&request, checks.evidence)? {
        // Somebody else may have the other seat.
        let level = if refusal.is(503, "bots_busy") { Level::Should } else { Level::Must };
        checks.evidence.breach(breach(BOT_LIMIT, format!("a second bot game is refused with {refusal}")).level(level));
        return Ok(second);
    }
    let answer = third.ask(&request, checks.evidence)?;
    checks.check(BOT_POOL, answer.is_err(), "a third bot game starts while two are running");
    match answer {
        Ok(()) => checks.evidence.not_checked(BOT_LIMIT, "no bot game was ever refused"),
        Err(refusal) => {
            checks.check_refusal(&refusal, "a third bot game", BOT_LIMIT, Due::Stated(ApiError::BotsBusy));
            third.refresh(checks.evidence)?;
            checks.check(BOT_LIMIT, !third.seen.searching(), "a guest who was told bots_busy is in a queue");
        }
    }
    Ok(second)
}
