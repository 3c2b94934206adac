//! Matchmaking. Each case has the queues to itself, as far as our own guests go.

use std::time::Duration;

use super::probe::Due;
use super::{Case, Probe};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError, Request};
use crate::protocols::wizard::replay::{Pair, Seat};
use crate::rules::Side::White;
use crate::spec::{ClauseId, wizard_api};

const PAIR: ClauseId = wizard_api::SEARCH_PAIR;
const MINUTES: ClauseId = wizard_api::SEARCH_MINUTES;
const SWITCH: ClauseId = wizard_api::SEARCH_SWITCH;
const CANCEL: ClauseId = wizard_api::SEARCH_CANCEL;
const ALONE: ClauseId = wizard_api::SEARCH_ALONE;
const LASTS: ClauseId = wizard_api::SEARCH_LASTS;
const COLOURS: ClauseId = wizard_api::SEARCH_COLOURS;
const IN_GAME: ClauseId = wizard_api::SEARCH_IN_GAME;
/// So many that a server which tosses a coin does not pass by luck.
const COLOUR_GAMES: usize = 16;

pub const CASES: &[Case] = &[
    Case::new("A search stands for two minutes", &[LASTS], lasts).slow(),
    Case::new("Two guests are paired, and a third waits", &[PAIR, COLOURS], pairs),
    Case::new("The same guests play a second game", &[PAIR, wizard_api::SNAPSHOT_VERSION], again),
    Case::new("Each time control has its own queue", &[MINUTES], minutes),
    Case::new("Changing queues leaves the old one", &[SWITCH], switch),
    Case::new("Cancelling leaves the queue", &[CANCEL], cancel),
    Case::new("Searching twice", &[ALONE], alone),
    Case::new("Searching and cancelling during a game", &[IN_GAME], in_game),
];

/// Puts a guest in a queue, where nobody else should be.
fn wait_in<'a>(probe: &mut Probe<'a>, seat: &mut Seat<'a>, minutes: u8) -> Result<(), Stop> {
    probe.search(seat, minutes)?;
    if seat.seen.playing().is_some() { Err(probe.link.crowded()) } else { Ok(()) }
}

/// Has `second` search, and says whether that pairs it with `first`.
fn meets<'a>(probe: &mut Probe<'a>, first: &mut Seat<'a>, second: &mut Seat<'a>, minutes: u8) -> Result<bool, Stop> {
    probe.search(second, minutes)?;
    second.poll(Duration::from_millis(100), |seen| seen.game.is_some(), probe.evidence)?;
    first.refresh(probe.evidence)?;
    match [first, second].map(|seat| seat.seen.playing().map(|game| game.id)) {
        [_, None] => Ok(false),
        [first, second] if first == second => Ok(true),
        _ => Err(probe.link.crowded()),
    }
}

/// A server that pairs nobody would keep every clause about who must not be paired.
fn ensure_it_pairs(probe: &mut Probe<'_>) -> Result<(), Stop> {
    probe.game("").map(drop)
}

fn pairs(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("")?;
    for _ in 1..COLOUR_GAMES {
        if pair.waited == White {
            pair = probe.game("")?;
        }
    }
    probe.check(COLOURS, pair.waited == White, "the guest who waited plays black");
    let _queues = probe.link.site.reserve_queues()?;
    let (waited, mut third) = (pair.waited, probe.guest()?);
    let met = meets(probe, pair.seat(waited), &mut third, 15)?;
    probe.check(PAIR, !met, "a third guest was paired with one who is already playing");
    Ok(())
}

fn again(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("e2e4 e7e5")?;
    probe.act(&mut pair, White, Action::Resign, wizard_api::GAME_RESIGN)?;
    let (old, [white, black]) = (pair.seats[0].game()?.id, &pair.seats);
    if !white.game()?.finished {
        return Err(Stop::Ended("the first game did not end".into()));
    }
    let (seats, queues) = ([white.resume(), black.resume()], probe.link.site.reserve_queues()?);
    let mut next = Pair::search(probe.link, seats, 15, probe.evidence)?.ok_or_else(|| probe.link.crowded())?;
    drop(queues);
    let game = next.seats[0].game()?;
    probe.require(PAIR, game.id != old && game.ply == 0, "the second game has the first one's id or moves")?;
    probe.play(&mut next, "d2d4")
}

fn minutes(probe: &mut Probe<'_>) -> Result<(), Stop> {
    ensure_it_pairs(probe)?;
    let _queues = probe.link.site.reserve_queues()?;
    let (mut first, mut second) = (probe.guest()?, probe.guest()?);
    wait_in(probe, &mut first, 3)?;
    let met = meets(probe, &mut first, &mut second, 5)?;
    probe.check(MINUTES, !met, "a search for 3 minutes was paired with one for 5");
    let odd = probe.guest()?;
    let call = odd.guest.request(&Request::Search { minutes: 4 });
    probe.refused(call, "a search for 4 minutes", MINUTES, Due::Refusal(ApiError::InvalidMinutes)).map(drop)
}

fn switch(probe: &mut Probe<'_>) -> Result<(), Stop> {
    ensure_it_pairs(probe)?;
    let _queues = probe.link.site.reserve_queues()?;
    let (mut hopper, mut left_behind, mut found) = (probe.guest()?, probe.guest()?, probe.guest()?);
    wait_in(probe, &mut hopper, 3)?;
    wait_in(probe, &mut hopper, 5)?;
    let met = meets(probe, &mut hopper, &mut left_behind, 3)?;
    probe.require(SWITCH, !met, "a guest who went from 3 minutes to 5 was paired for 3")?;
    probe.search(&mut found, 5)?;
    let met = hopper.poll(probe.patience(), |seen| seen.game.is_some(), probe.evidence)?;
    probe.in_time(SWITCH, met, "a guest who went from 3 minutes to 5 is not paired for 5")
}

fn cancel(probe: &mut Probe<'_>) -> Result<(), Stop> {
    ensure_it_pairs(probe)?;
    let _queues = probe.link.site.reserve_queues()?;
    let (mut gone, mut next) = (probe.guest()?, probe.guest()?);
    wait_in(probe, &mut gone, 5)?;
    gone.demand(&Request::Cancel, CANCEL, probe.evidence)?;
    probe.require(CANCEL, !gone.seen.searching(), "after POST /cancel, `status` is still searching")?;
    let met = meets(probe, &mut gone, &mut next, 5)?;
    probe.check(CANCEL, !met, "a guest who had cancelled was paired");
    Ok(())
}

fn alone(probe: &mut Probe<'_>) -> Result<(), Stop> {
    ensure_it_pairs(probe)?;
    let _queues = probe.link.site.reserve_queues()?;
    // A stranger may arrive between two searches once, but not every time.
    for _ in 0..3 {
        let mut guest = probe.guest()?;
        wait_in(probe, &mut guest, 5)?;
        // Refusing the second search is as good as ignoring it.
        let _ = guest.ask(&Request::Search { minutes: 5 }, probe.evidence)?;
        if guest.seen.playing().is_none() {
            probe.evidence.held(ALONE);
            return Ok(());
        }
    }
    probe.require(ALONE, false, "a lone guest's second search starts a game, every time")
}

fn in_game(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let mut pair = probe.game("e2e4")?;
    let (_queues, white) = (probe.link.site.reserve_queues()?, pair.seat(White));
    for request in [Request::Search { minutes: 5 }, Request::Cancel] {
        let (before, answer) = (white.seen.clone(), white.ask(&request, probe.evidence)?);
        let flaw = format!("during a game, POST {} is refused or changes the snapshot", request.encode().0);
        probe.check(IN_GAME, answer.is_ok() && white.seen.level_with(&before), flaw);
    }
    Ok(())
}

fn lasts(probe: &mut Probe<'_>) -> Result<(), Stop> {
    // The queues cannot be reserved for minutes, so the other cases get a head start.
    probe.link.wait(Duration::from_secs(55))?;
    let mut guest = probe.guest()?;
    guest.listen(probe.evidence)?;
    wait_in(probe, &mut guest, 10)?;
    for _ in 0..118 {
        probe.link.wait(Duration::from_secs(1))?;
        if guest.hear(Duration::from_millis(1), |seen| seen.game.is_some(), probe.evidence) {
            break;
        }
    }
    guest.refresh(probe.evidence)?;
    if guest.seen.game.is_some() {
        return Err(Stop::skip("another player took up the search"));
    }
    probe.check(LASTS, guest.seen.searching(), format!("within two minutes, `status` became {}", guest.seen.status));
    Ok(())
}
