//! Chat and its limits. How a message is refused is open, so each case looks at what was kept.

use std::time::{Duration, Instant};

use super::probe::Due;
use super::{Case, Probe};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError, Seen};
use crate::protocols::wizard::replay::Pair;
use crate::rules::Side;
use crate::rules::Side::{Black, White};
use crate::spec::{ClauseId, wizard_api};

const DELIVER: ClauseId = wizard_api::CHAT_DELIVER;
const LENGTH: ClauseId = wizard_api::CHAT_LENGTH;
const LINE: ClauseId = wizard_api::CHAT_LINE;
const RATE: ClauseId = wizard_api::CHAT_RATE;
const HISTORY: ClauseId = wizard_api::CHAT_HISTORY;
const INTERVAL: Duration = Duration::from_millis(750);
const PAUSE: Duration = Duration::from_millis(800);

pub const CASES: &[Case] = &[
    Case::new("The latest 32 messages are kept", &[HISTORY], history),
    Case::new("A message is one line of 200 characters", &[DELIVER, LENGTH, LINE], limits),
    Case::new("A message that comes too soon", &[RATE], rate),
];

/// Says `text`, which `clause` allows, and requires that both sides can read it.
fn say<'a>(probe: &mut Probe<'a>, pair: &mut Pair<'a>, side: Side, text: &str, clause: ClauseId) -> Result<(), Stop> {
    probe.act(pair, side, Action::Chat(text.into()), clause)?;
    [side, !side].into_iter().try_for_each(|reader| {
        let has = |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.chat_has(text));
        let arrived = pair.seat(reader).poll(probe.patience() / 5, has, probe.evidence)?;
        probe.in_time(clause, arrived, format!("{reader}'s snapshot lacks the message that {side} has just sent"))
    })
}

/// Whether the chat now holds `text`.
fn kept(probe: &mut Probe<'_>, pair: &mut Pair<'_>, text: &str) -> Result<bool, Stop> {
    pair.seat(White).refresh(probe.evidence)?;
    Ok(pair.seat(White).game()?.chat_has(text))
}

fn history(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("")?;
    let notes: Vec<String> = (1..=34).map(|number| format!("note {number:02}")).collect();
    for notes in notes.chunks(2) {
        for (side, note) in Side::ALL.into_iter().zip(notes) {
            say(probe, &mut pair, side, note, DELIVER)?;
        }
        probe.link.wait(PAUSE)?;
    }
    let game = pair.seat(White).game()?;
    let kept: Vec<&String> = notes.iter().filter(|note| game.chat_has(note)).collect();
    let flaw = format!("of 34 messages, {} are kept, and not the latest 32", kept.len());
    probe.check(HISTORY, kept.into_iter().eq(&notes[2..]), flaw);
    Ok(())
}

fn limits(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("")?;
    say(probe, &mut pair, White, "Good luck, and 100% fun = yours + mine", DELIVER)?;
    say(probe, &mut pair, Black, &"é".repeat(200), LENGTH)?;
    for (side, clause, text, what) in [
        (White, LENGTH, "x".repeat(201), "a message of 201 characters"),
        (Black, LINE, "one\ntwo".into(), "a message of two lines"),
    ] {
        probe.link.wait(PAUSE)?;
        let seat = pair.seat(side);
        let call = seat.guest.request(&seat.request(Action::Chat(text.clone()))?);
        probe.refused(call, what, clause, Due::Nothing(ApiError::InvalidMessage))?;
        let kept = kept(probe, &mut pair, &text)?;
        probe.check(clause, !kept, format!("{what} is kept as it is"));
    }
    Ok(())
}

fn rate(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("")?;
    for attempt in 1..=10 {
        let (white, hasty) = (pair.seat(White), format!("too soon {attempt}"));
        let (first, second) =
            (white.request(Action::Chat(format!("in time {attempt}")))?, white.request(Action::Chat(hasty.clone()))?);
        let (started, what) = (Instant::now(), "a second message within 750 ms");
        white.demand(&first, DELIVER, probe.evidence)?;
        let answer = white.ask_once(&second, probe.evidence)?;
        let took = started.elapsed();
        if took < INTERVAL || probe.link.mock.is_some() {
            if !kept(probe, &mut pair, &format!("in time {attempt}"))? {
                return Err(Stop::skip("the server keeps no message at all"));
            }
            answer.iter().for_each(|refusal| probe.judge(refusal, what, RATE, Due::Nothing(ApiError::RateLimited)));
            // A 429 is honoured even when it was asked for.
            probe.link.wait(Duration::from_secs(1))?;
            let kept = kept(probe, &mut pair, &hasty)?;
            probe.check(RATE, !kept, format!("{what} is kept"));
            return Ok(());
        }
        probe.link.wait(Duration::from_secs(1))?;
    }
    Err(Stop::skip("two requests never fitted into 750 ms"))
}
