//! The event stream.

use std::time::Duration;

use super::{Case, Probe};
use crate::finding::Stop;
use crate::http::{Events, Framing, Item, block_on};
use crate::protocols::wizard::mock::{Action, Seen};
use crate::protocols::wizard::replay::{Pair, Seat, breach};
use crate::rules::Side::{Black, White};
use crate::spec::{ClauseId, wizard_api};

const FORMAT: ClauseId = wizard_api::EVENTS_FORMAT;
const MOVES: ClauseId = wizard_api::EVENTS_MOVES;
const CHANGES: ClauseId = wizard_api::EVENTS_CHANGES;
const HEARTBEAT: ClauseId = wizard_api::EVENTS_HEARTBEAT;
const REPLACE: ClauseId = wizard_api::EVENTS_REPLACE;
const ONLINE: ClauseId = wizard_api::EVENTS_ONLINE;

pub const CASES: &[Case] = &[
    Case::new("A quiet stream has a heartbeat", &[HEARTBEAT], heartbeat),
    Case::new("Streams carry the game", &[FORMAT, MOVES, CHANGES], carry),
    Case::new("A new stream replaces the old one", &[REPLACE], replace),
    Case::new("A stream marks a guest online", &[ONLINE], online),
];

fn brings(stream: &mut Events, within: Duration, wanted: impl Fn(&Item) -> bool) -> Result<bool, Stop> {
    block_on(stream.brings(within, wanted))
        .map_err(|error| breach(FORMAT, format!("on the stream, the server {error}")).into())
}

fn take_stream(seat: &mut Seat<'_>) -> Result<Events, Stop> {
    seat.stream.take().ok_or_else(|| Stop::Ended("the server keeps no stream open".into()))
}

fn heartbeat(probe: &mut Probe<'_>) -> Result<(), Stop> {
    const PERIOD: Duration = Duration::from_secs(15);
    let latest = PERIOD + probe.link.site.venue.timeout;
    let mut guest = probe.guest()?;
    guest.listen(probe.evidence)?;
    let mut stream = take_stream(&mut guest)?;
    match &probe.link.mock {
        Some(mock) => mock.lobby.advance(PERIOD),
        // A comment that only greets the reader is no heartbeat.
        None => drop(brings(&mut stream, Duration::from_secs(1), |_| false)?),
    }
    let beats = brings(&mut stream, latest, |item| *item == Item::Heartbeat)?;
    probe.in_time(HEARTBEAT, beats, format!("a quiet stream sent no comment within {} seconds", latest.as_secs()))
}

fn carry(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("e2e4 e7e5 g1f3")?;
    let (patience, white) = (probe.patience(), pair.seat(White));
    if white.stream.is_some() {
        white.listen(probe.evidence)?;
        let greeted = white.hear(patience, |seen| seen.playing().is_some(), probe.evidence);
        probe.in_time(CHANGES, greeted, "a new stream sends no snapshot of the game in play")?;
    }
    probe.play(&mut pair, "b8c6")?;
    probe.act(&mut pair, Black, Action::Resign, wizard_api::GAME_RESIGN)
}

fn replace(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("e2e4")?;
    let mut old = take_stream(pair.seat(White))?;
    let is_ply = |ply| move |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.ply == ply);
    let second = block_on(pair.seat(White).guest.get("/events").open(Framing::Sse));
    let Ok(Ok(mut new)) = second else { return Err(breach(REPLACE, "a guest's second stream is refused").into()) };
    // The server may send a stream's head before it has let go of the old one.
    probe.link.wait(Duration::from_millis(500))?;
    probe.play(&mut pair, "e7e5")?;
    let has_move = |item: &Item| match item {
        Item::Event(event) => serde_json::from_str(&event.data)
            .ok()
            .and_then(|json| Seen::read(json).ok())
            .is_some_and(|seen| is_ply(2)(&seen)),
        Item::Heartbeat => false,
    };
    let on_new = brings(&mut new, probe.patience(), has_move)?;
    let on_old = brings(&mut old, Duration::from_secs(1), has_move)?;
    if !on_new && !on_old && !pair.seat(Black).hear(Duration::from_secs(1), is_ply(2), probe.evidence) {
        return Err(Stop::Ended("no stream carries moves".into()));
    }
    probe.check(REPLACE, !on_old, "the old stream still gets the game's moves");
    probe.in_time(REPLACE, on_new, "the new stream does not get the game's moves")
}

fn online(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let seats = [probe.guest()?, probe.guest()?];
    let queues = probe.link.site.reserve_queues()?;
    let mut pair = Pair::search(probe.link, seats, 15, probe.evidence)?.ok_or_else(|| probe.link.crowded())?;
    drop(queues);
    pair.seat(Black).refresh(probe.evidence)?;
    pair.seat(White).refresh(probe.evidence)?;
    let Some(polling) = pair.seat(White).seen.json["opponentOnline"].as_bool() else {
        return Err(Stop::skip("the spec does not say where a server shows it, and this one has no `opponentOnline`"));
    };
    if polling {
        probe.check(ONLINE, false, "a guest who only polls is shown as online");
    }
    pair.seat(Black).listen(probe.evidence)?;
    if pair.seat(Black).stream.is_some() {
        let shown =
            pair.seat(White).poll(probe.patience(), |seen| seen.json["opponentOnline"] == true, probe.evidence)?;
        probe.in_time(ONLINE, shown, "a guest with an open stream is shown as offline")?;
    }
    Ok(())
}
