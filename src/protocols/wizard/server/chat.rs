//! Chat and its limits. How a message is refused is open, so each case looks at what was kept.

use std::time::{Duration, Instant};

use super::{Checks, Due};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError, Seen};
use crate::protocols::wizard::replay::Pair;
use crate::rules::Side;
use crate::rules::Side::{Black, White};
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

const INTERVAL: Duration = Duration::from_millis(750);
const PAUSE: Duration = Duration::from_millis(800);

/// Says `text`, which `clause` allows, and requires that both sides can read it.
fn say(checks: &mut Checks<'_>, pair: &mut Pair, side: Side, text: &str, clause: ClauseId) -> Result<(), Stop> {
    checks.act(pair, side, Action::Chat(text.into()), clause)?;
    [side, !side].into_iter().try_for_each(|reader| {
        let has = |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.chat_has(text));
        let arrived = pair.seat(reader).poll(checks.event_timeout() / 5, has, checks.evidence)?;
        checks.in_time(clause, arrived, format!("{reader}'s snapshot lacks the message that {side} has just sent"))
    })
}

/// Whether the chat now holds `text`.
fn kept(checks: &mut Checks<'_>, pair: &mut Pair, text: &str) -> Result<bool, Stop> {
    pair.seat(White).refresh(checks.evidence)?;
    Ok(pair.seat(White).game()?.chat_has(text))
}

pub fn history(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("")?;
    let notes: Vec<String> = (1..=34).map(|number| format!("note {number:02}")).collect();
    for notes in notes.chunks(2) {
        for (side, note) in Side::ALL.into_iter().zip(notes) {
            say(checks, &mut pair, side, note, CHAT_DELIVER)?;
        }
        checks.endpoint.wait(PAUSE)?;
    }
    let game = pair.seat(White).game()?;
    let kept: Vec<&String> = notes.iter().filter(|note| game.chat_has(note)).collect();
    let flaw = format!("of 34 messages, {} are kept, and not the latest 32", kept.len());
    checks.check(CHAT_HISTORY, kept.into_iter().eq(&notes[2..]), flaw);
    Ok(())
}

pub fn limits(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("")?;
    say(checks, &mut pair, White, "Good luck, and 100% fun = yours + mine", CHAT_DELIVER)?;
    say(checks, &mut pair, Black, &"é".repeat(200), CHAT_LENGTH)?;
    for (side, clause, text, what) in [
        (White, CHAT_LENGTH, "x".repeat(201), "a message of 201 characters"),
        (Black, CHAT_LINE, "one\ntwo".into(), "a message of two lines"),
    ] {
        checks.endpoint.wait(PAUSE)?;
        let seat = pair.seat(side);
        let call = seat.guest.request(&seat.request(Action::Chat(text.clone()))?);
        checks.refused(call, what, clause, Due::Nothing(ApiError::InvalidMessage))?;
        let kept = kept(checks, &mut pair, &text)?;
        checks.check(clause, !kept, format!("{what} is kept as it is"));
    }
    Ok(())
}

pub fn rate(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("")?;
    for attempt in 1..=10 {
        let (white, hasty) = (pair.seat(White), format!("too soon {attempt}"));
        let (first, second) =
            (white.request(Action::Chat(format!("in time {attempt}")))?, white.request(Action::Chat(hasty.clone()))?);
        let (started, what) = (Instant::now(), "a second message within 750 ms");
        white.demand(&first, CHAT_DELIVER, checks.evidence)?;
        let answer = white.ask_once(&second, checks.evidence)?;
        let took = started.elapsed();
        if took < INTERVAL || checks.endpoint.is_built_in() {
            if !kept(checks, &mut pair, &format!("in time {attempt}"))? {
                return Err(Stop::skip("the server keeps no message at all"));
            }
            answer.iter().for_each(|refusal| {
                checks.check_refusal(refusal, what, CHAT_RATE, Due::Nothing(ApiError::RateLimited))
            });
            // A 429 is honoured even when it was asked for.
            checks.endpoint.wait(Duration::from_secs(1))?;
            let kept = kept(checks, &mut pair, &hasty)?;
            checks.check(CHAT_RATE, !kept, format!("{what} is kept"));
            return Ok(());
        }
        checks.endpoint.wait(Duration::from_secs(1))?;
    }
    Err(Stop::skip("two requests never fitted into 750 ms"))
}
