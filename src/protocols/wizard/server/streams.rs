//! The event stream.

use std::time::Duration;

use super::Checks;
use crate::finding::Stop;
use crate::http::{Events, Framing, Item, block_on};
use crate::protocols::wizard::mock::{Action, Seen};
use crate::protocols::wizard::replay::{CROWDED, Pair, Seat, breach};
use crate::rules::Side::{Black, White};
use crate::spec::wizard_api::*;

fn brings(stream: &mut Events, within: Duration, wanted: impl Fn(&Item) -> bool) -> Result<bool, Stop> {
    block_on(stream.brings(within, wanted))
        .map_err(|error| breach(EVENTS_FORMAT, format!("on the stream, the server {error}")).into())
}

fn take_stream(seat: &mut Seat) -> Result<Events, Stop> {
    seat.stream.take().ok_or_else(|| Stop::Ended("the server keeps no stream open".into()))
}

pub fn heartbeat(checks: &mut Checks<'_>) -> Result<(), Stop> {
    const PERIOD: Duration = Duration::from_secs(15);
    let latest = PERIOD + checks.endpoint.config.timeout;
    let mut guest = checks.guest()?;
    guest.listen(checks.evidence)?;
    let mut stream = take_stream(&mut guest)?;
    checks.endpoint.skip(PERIOD);
    if !checks.endpoint.is_built_in() {
        // A comment that only greets the reader is no heartbeat.
        brings(&mut stream, Duration::from_secs(1), |_| false)?;
    }
    let beats = brings(&mut stream, latest, |item| *item == Item::Heartbeat)?;
    checks.in_time(
        EVENTS_HEARTBEAT,
        beats,
        format!("a quiet stream sent no comment within {} seconds", latest.as_secs()),
    )
}

pub fn carry(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("e2e4 e7e5 g1f3")?;
    let (event_timeout, white) = (checks.event_timeout(), pair.seat(White));
    if white.stream.is_some() {
        white.listen(checks.evidence)?;
        let greeted = white.hear(event_timeout, |seen| seen.playing().is_some(), checks.evidence);
        checks.in_time(EVENTS_CHANGES, greeted, "a new stream sends no snapshot of the game in play")?;
    }
    checks.play(&mut pair, "b8c6")?;
    checks.act(&mut pair, Black, Action::Resign, GAME_RESIGN)
}

pub fn replace(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("e2e4")?;
    let mut old = take_stream(pair.seat(White))?;
    let is_ply = |ply| move |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.ply == ply);
    let second = block_on(pair.seat(White).guest.get("/events").open(Framing::Sse));
    let Ok(Ok(mut new)) = second else {
        return Err(breach(EVENTS_REPLACE, "a guest's second stream is refused").into());
    };
    // The server may send a stream's head before it has let go of the old one.
    checks.endpoint.wait(Duration::from_millis(500))?;
    checks.play(&mut pair, "e7e5")?;
    let has_move = |item: &Item| match item {
        Item::Event(event) => serde_json::from_str(&event.data)
            .ok()
            .and_then(|json| Seen::read(json).ok())
            .is_some_and(|seen| is_ply(2)(&seen)),
        Item::Heartbeat => false,
    };
    let on_new = brings(&mut new, checks.event_timeout(), has_move)?;
    let on_old = brings(&mut old, Duration::from_secs(1), has_move)?;
    if !on_new && !on_old && !pair.seat(Black).hear(Duration::from_secs(1), is_ply(2), checks.evidence) {
        return Err(Stop::Ended("no stream carries moves".into()));
    }
    checks.check(EVENTS_REPLACE, !on_old, "the old stream still gets the game's moves");
    checks.in_time(EVENTS_REPLACE, on_new, "the new stream does not get the game's moves")
}

pub fn online(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let seats = [checks.guest()?, checks.guest()?];
    let queues = checks.endpoint.state.reserve_queues()?;
    let mut pair =
        Pair::search(checks.endpoint, seats, 15, checks.evidence)?.ok_or_else(|| checks.endpoint.unlucky(CROWDED))?;
    drop(queues);
    pair.seat(Black).refresh(checks.evidence)?;
    pair.seat(White).refresh(checks.evidence)?;
    let Some(polling) = pair.seat(White).seen.json["opponentOnline"].as_bool() else {
        return Err(Stop::skip("the spec does not say where a server shows it, and this one has no `opponentOnline`"));
    };
    if polling {
        checks.check(EVENTS_ONLINE, false, "a guest who only polls is shown as online");
    }
    pair.seat(Black).listen(checks.evidence)?;
    if pair.seat(Black).stream.is_some() {
        let shown = pair.seat(White).poll(
            checks.event_timeout(),
            |seen| seen.json["opponentOnline"] == true,
            checks.evidence,
        )?;
        checks.in_time(EVENTS_ONLINE, shown, "a guest with an open stream is shown as offline")?;
    }
    Ok(())
}
