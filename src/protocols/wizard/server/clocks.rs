//! The clocks, within the tolerance.

use std::time::Duration;

use super::Checks;
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, MINUTES, Seen};
use crate::protocols::wizard::replay::{Pair, breach};
use crate::rules::Side::{Black, White};
use crate::rules::{Clocks, Side};
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

/// Requires the clocks to show that White and Black have `used` this much.
fn shows(
    checks: &mut Checks<'_>,
    pair: &mut Pair,
    clause: ClauseId,
    used: [Duration; 2],
    when: &str,
) -> Result<(), Stop> {
    let config = &checks.endpoint.config;
    pair.seats[0].refresh(checks.evidence)?;
    let [white, black] = used.map(|used| pair.allowance.saturating_sub(used));
    let scripted = Clocks::new(white, black);
    let shown = pair.clocks(White, scripted, config);
    let is_ahead =
        |of: Clocks, other: Clocks| Side::ALL.iter().any(|&it| of.left(it) > other.left(it) + config.tolerance);
    let kind = match shown.map(|shown| (is_ahead(shown, scripted), is_ahead(scripted, shown))) {
        Some((false, false)) => return checks.require(clause, true, ""),
        Some((true, true)) => "the wrong clock runs",
        Some((true, false)) => "too much time",
        Some((false, true)) | None => "too little time",
    };
    let (raw, tolerance) = (pair.seats[0].game()?.clocks, Clocks::text(config.tolerance));
    Err(breach(clause, format!("{when}, the clocks show {raw}, not {scripted} (within {tolerance})")).kind(kind).into())
}

pub fn start(checks: &mut Checks<'_>) -> Result<(), Stop> {
    MINUTES.into_iter().try_for_each(|minutes| {
        let mut pair = Pair::start(checks.endpoint, minutes, checks.evidence)?;
        let shown = pair.seats[0].game()?.minutes;
        checks.check(
            CLOCK_START,
            shown == minutes,
            format!("a search for {minutes} minutes gives a game with `minutes` {shown}"),
        );
        shows(checks, &mut pair, CLOCK_START, Default::default(), &format!("at the start of a {minutes}-minute game"))
    })
}

pub fn run(checks: &mut Checks<'_>) -> Result<(), Stop> {
    let think = Duration::from_millis(1500).max(checks.endpoint.config.tolerance * 3);
    let (mut pair, mut used) = (checks.game("")?, [Duration::ZERO; 2]);
    let start = pair.seats[0].game()?.clocks;
    if Side::ALL.iter().any(|&side| start.left(side).abs_diff(pair.allowance) > Duration::from_secs(60)) {
        return Err(Stop::Ended(format!("the clocks do not start from the minutes searched for, but from {start}")));
    }
    for (side, uci) in [(White, "e2e4"), (Black, "e7e5"), (White, "g1f3")] {
        if side == Black {
            pair.seat(Black).stream = None;
        }
        checks.endpoint.wait(think)?;
        used[side.index()] += think;
        shows(
            checks,
            &mut pair,
            CLOCK_RUN,
            used,
            &format!("after {side} has thought for {} about {uci}", Clocks::text(think)),
        )?;
        checks.play(&mut pair, uci)?;
        shows(checks, &mut pair, CLOCK_RUN, used, &format!("after {uci}"))?;
    }
    checks.act(&mut pair, White, Action::Resign, GAME_RESIGN)?;
    let last = pair.seats[0].game()?.clocks;
    checks.endpoint.wait(think / 3)?;
    pair.seats[0].refresh(checks.evidence)?;
    let later = pair.seats[0].game()?.clocks;
    checks.check(CLOCK_FROZEN, later == last, format!("after the end, the clocks went from {last} to {later}"));
    Ok(())
}

pub fn flag(checks: &mut Checks<'_>) -> Result<(), Stop> {
    const LAST_STRETCH: Duration = Duration::from_secs(10);
    let mut pair = Pair::start(checks.endpoint, 3, checks.evidence)?;
    checks.play(&mut pair, "e2e4 e7e5 g1f3")?;
    let most = pair.allowance - LAST_STRETCH;
    checks.endpoint.wait(most)?;
    shows(checks, &mut pair, CLOCK_FLAG, [Duration::ZERO, most], "ten seconds before black's time is up")?;
    checks.endpoint.wait(LAST_STRETCH + checks.endpoint.config.tolerance)?;
    let over = |seen: &Seen| seen.playing().is_none();
    pair.seats[0].follow(CLOCK_UNPROMPTED, "the flag fall", over, checks.evidence)?;
    let (seen, game) = (&pair.seats[0].seen, pair.seats[0].game()?);
    let flaw = format!("white should have won on time, but `status` is {} and `result` {}", seen.status, game.result);
    checks.require(CLOCK_FLAG, game.finished && game.winner() == Some(White), flaw)?;
    checks.equal(SNAPSHOT_REASON, "`reason`", &seen.json["reason"], &"timeout".into());
    let left = pair.seats[0].game()?.clocks.left(Black);
    checks.check(CLOCK_UNPROMPTED, left.is_zero(), format!("the fallen flag shows {}", Clocks::text(left)));
    Ok(())
}
