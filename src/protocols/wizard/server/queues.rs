//! Matchmaking. Each case has the queues to itself, as far as our own guests go.

use std::time::Duration;

use super::{Checks, Due};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, ApiError, Request};
use crate::protocols::wizard::replay::{CROWDED, Pair, Seat};
use crate::rules::Side::White;
use crate::spec::wizard_api::*;

/// So many that a server which tosses a coin does not pass by luck.
const COLOUR_GAMES: usize = 16;
const SHORTEST_WINDOW: Duration = Duration::from_millis(100);

/// Puts a guest in a queue, where nobody else should be.
fn wait_in(checks: &mut Checks<'_>, seat: &mut Seat, minutes: u8) -> Result<(), Stop> {
    checks.search(seat, minutes)?;
    if seat.seen.playing().is_some() { Err(checks.endpoint.unlucky(CROWDED)) } else { Ok(()) }
}

/// Has `second` search, and says whether that pairs it with `first`.
fn meets(checks: &mut Checks<'_>, first: &mut Seat, second: &mut Seat, minutes: u8) -> Result<bool, Stop> {
    checks.search(second, minutes)?;
    let window = checks.endpoint.state.pairing_window().max(SHORTEST_WINDOW);
    second.poll(window, |seen| seen.game.is_some(), checks.evidence)?;
    first.refresh(checks.evidence)?;
    match [first, second].map(|seat| seat.seen.playing().map(|game| game.id)) {
        [_, None] => Ok(false),
        [first, second] if first == second => Ok(true),
        _ => Err(checks.endpoint.unlucky(CROWDED)),
    }
}

/// A server that pairs nobody would keep every clause about who must not be paired.
fn ensure_it_pairs(checks: &mut Checks<'_>) -> Result<(), Stop> {
    checks.game("")?;
    // On a timer, the first pair may have come just before a tick. The second then waits for a whole period.
    if !checks.endpoint.state.pairing_window().is_zero() {
        checks.game("")?;
    }
    Ok(())
}

pub fn pairs(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("")?;
    for _ in 1..COLOUR_GAMES {
        if pair.waited == White {
            pair = checks.game("")?;
        }
    }
    checks.check(SEARCH_COLOURS, pair.waited == White, "the guest who waited plays black");
    let _queues = checks.endpoint.state.reserve_queues()?;
    let (waited, mut third) = (pair.waited, checks.guest()?);
    let met = meets(checks, pair.seat(waited), &mut third, 15)?;
    checks.check(SEARCH_PAIR, !met, "a third guest was paired with one who is already playing");
    Ok(())
}

pub fn again(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("e2e4 e7e5")?;
    checks.act(&mut pair, White, Action::Resign, GAME_RESIGN)?;
    let (old, [white, black]) = (pair.seats[0].game()?.id, &pair.seats);
    if !white.game()?.finished {
        return Err(Stop::Ended("the first game did not end".into()));
    }
    let (seats, queues) = ([white.resume(), black.resume()], checks.endpoint.state.reserve_queues()?);
    let mut next =
        Pair::search(checks.endpoint, seats, 15, checks.evidence)?.ok_or_else(|| checks.endpoint.unlucky(CROWDED))?;
    drop(queues);
    let game = next.seats[0].game()?;
    checks.require(SEARCH_PAIR, game.id != old && game.ply == 0, "the second game has the first one's id or moves")?;
    checks.play(&mut next, "d2d4")
}

pub fn minutes(checks: &mut Checks<'_>) -> Result<(), Stop> {
    ensure_it_pairs(checks)?;
    let _queues = checks.endpoint.state.reserve_queues()?;
    let (mut first, mut second) = (checks.guest()?, checks.guest()?);
    wait_in(checks, &mut first, 3)?;
    let met = meets(checks, &mut first, &mut second, 5)?;
    checks.check(SEARCH_MINUTES, !met, "a search for 3 minutes was paired with one for 5");
    let odd = checks.guest()?;
    let call = odd.guest.request(&Request::Search { minutes: 4 });
    checks.refused(call, "a search for 4 minutes", SEARCH_MINUTES, Due::Refusal(ApiError::InvalidMinutes)).map(drop)
}

pub fn switch(checks: &mut Checks<'_>) -> Result<(), Stop> {
    ensure_it_pairs(checks)?;
    let _queues = checks.endpoint.state.reserve_queues()?;
    let (mut hopper, mut left_behind, mut found) = (checks.guest()?, checks.guest()?, checks.guest()?);
    wait_in(checks, &mut hopper, 3)?;
    wait_in(checks, &mut hopper, 5)?;
    let met = meets(checks, &mut hopper, &mut left_behind, 3)?;
    checks.require(SEARCH_SWITCH, !met, "a guest who went from 3 minutes to 5 was paired for 3")?;
    checks.search(&mut found, 5)?;
    let met = hopper.poll(checks.event_timeout(), |seen| seen.game.is_some(), checks.evidence)?;
    checks.in_time(SEARCH_SWITCH, met, "a guest who went from 3 minutes to 5 is not paired for 5")
}

pub fn cancel(checks: &mut Checks<'_>) -> Result<(), Stop> {
    ensure_it_pairs(checks)?;
    let _queues = checks.endpoint.state.reserve_queues()?;
    let (mut gone, mut next) = (checks.guest()?, checks.guest()?);
    wait_in(checks, &mut gone, 5)?;
    gone.demand(&Request::Cancel, SEARCH_CANCEL, checks.evidence)?;
    checks.require(SEARCH_CANCEL, !gone.seen.searching(), "after POST /cancel, `status` is still searching")?;
    let met = meets(checks, &mut gone, &mut next, 5)?;
    checks.check(SEARCH_CANCEL, !met, "a guest who had cancelled was paired");
    Ok(())
}

pub fn alone(checks: &mut Checks<'_>) -> Result<(), Stop> {
    ensure_it_pairs(checks)?;
    let _queues = checks.endpoint.state.reserve_queues()?;
    // A stranger may arrive between two searches once, but not every time.
    for _ in 0..3 {
        let mut guest = checks.guest()?;
        wait_in(checks, &mut guest, 5)?;
        // Refusing the second search is as good as ignoring it.
        let _ = guest.ask(&Request::Search { minutes: 5 }, checks.evidence)?;
        if guest.seen.playing().is_none() {
            // A game that comes only after a while may well be a stranger's.
            if guest.poll(checks.endpoint.state.pairing_window(), |seen| seen.game.is_some(), checks.evidence)? {
                return Err(checks.endpoint.unlucky(CROWDED));
            }
            checks.evidence.held(SEARCH_ALONE);
            return Ok(());
        }
    }
    checks.require(SEARCH_ALONE, false, "a lone guest's second search starts a game, every time")
}

pub fn in_game(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let mut pair = checks.game("e2e4")?;
    let (_queues, white) = (checks.endpoint.state.reserve_queues()?, pair.seat(White));
    for request in [Request::Search { minutes: 5 }, Request::Cancel] {
        let (before, answer) = (white.seen.clone(), white.ask(&request, checks.evidence)?);
        let flaw = format!("during a game, POST {} is refused or changes the snapshot", request.encode().0);
        checks.check(SEARCH_IN_GAME, answer.is_ok() && white.seen.level_with(&before), flaw);
    }
    Ok(())
}

pub fn lasts(checks: &mut Checks<'_>) -> Result<(), Stop> {
    // The queues cannot be reserved for minutes, so the other cases get a head start.
    checks.endpoint.wait(Duration::from_secs(55))?;
    let mut guest = checks.guest()?;
    guest.listen(checks.evidence)?;
    wait_in(checks, &mut guest, 10)?;
    for _ in 0..118 {
        checks.endpoint.wait(Duration::from_secs(1))?;
        if guest.hear(Duration::from_millis(1), |seen| seen.game.is_some(), checks.evidence) {
            break;
        }
    }
    guest.refresh(checks.evidence)?;
    if guest.seen.game.is_some() {
        return Err(Stop::skip("another player took up the search"));
    }
    checks.check(
        SEARCH_LASTS,
        guest.seen.searching(),
        format!("within two minutes, `status` became {}", guest.seen.status),
    );
    Ok(())
}
