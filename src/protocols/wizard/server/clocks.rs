//! The clocks, within the tolerance.

use std::time::Duration;

use super::endings::ended;
use super::{Case, Probe};
use crate::finding::Stop;
use crate::protocols::wizard::mock::{Action, MINUTES, Seen};
use crate::protocols::wizard::replay::{Pair, breach};
use crate::rules::Side::{Black, White};
use crate::rules::{Clocks, Outcome, Reason, Side};
use crate::spec::{ClauseId, wizard_api};

const START: ClauseId = wizard_api::CLOCK_START;
const RUN: ClauseId = wizard_api::CLOCK_RUN;
const FLAG: ClauseId = wizard_api::CLOCK_FLAG;
const UNPROMPTED: ClauseId = wizard_api::CLOCK_UNPROMPTED;
const FROZEN: ClauseId = wizard_api::CLOCK_FROZEN;

pub const CASES: &[Case] = &[
    Case::new("A flag falls", &[FLAG, UNPROMPTED], flag).slow(),
    Case::new("The mover's clock runs, and stops at the end", &[RUN, FROZEN], run),
    Case::new("Each time control starts both clocks", &[START], start),
];

/// Requires the clocks to show that White and Black have `used` this much.
fn shows(
    probe: &mut Probe<'_>,
    pair: &mut Pair<'_>,
    clause: ClauseId,
    used: [Duration; 2],
    when: &str,
) -> Result<(), Stop> {
    let venue = &probe.link.site.venue;
    pair.seats[0].refresh(probe.evidence)?;
    let [white, black] = used.map(|used| pair.allowance.saturating_sub(used));
    let scripted = Clocks::new(white, black);
    let shown = pair.clocks(White, scripted, venue);
    let is_ahead =
        |of: Clocks, other: Clocks| Side::ALL.iter().any(|&it| of.left(it) > other.left(it) + venue.tolerance);
    let kind = match shown.map(|shown| (is_ahead(shown, scripted), is_ahead(scripted, shown))) {
        Some((false, false)) => return probe.require(clause, true, ""),
        Some((true, true)) => "the wrong clock runs",
        Some((true, false)) => "too much time",
        Some((false, true)) | None => "too little time",
    };
    let (raw, tolerance) = (pair.seats[0].game()?.clocks, Clocks::text(venue.tolerance));
    Err(breach(clause, format!("{when}, the clocks show {raw}, not {scripted} (within {tolerance})")).kind(kind).into())
}

fn start(probe: &mut Probe<'_>) -> Result<(), Stop> {
    MINUTES.into_iter().try_for_each(|minutes| {
        let mut pair = Pair::start(probe.link, minutes, probe.evidence)?;
        let shown = pair.seats[0].game()?.minutes;
        probe.check(
            START,
            shown == minutes,
            format!("a search for {minutes} minutes gives a game with `minutes` {shown}"),
        );
        shows(probe, &mut pair, START, Default::default(), &format!("at the start of a {minutes}-minute game"))
    })
}

fn run(probe: &mut Probe<'_>) -> Result<(), Stop> {
    let think = Duration::from_millis(1500).max(probe.link.site.venue.tolerance * 3);
    let (mut pair, mut used) = (probe.game("")?, [Duration::ZERO; 2]);
    let start = pair.seats[0].game()?.clocks;
    if Side::ALL.iter().any(|&side| start.left(side).abs_diff(pair.allowance) > Duration::from_secs(60)) {
        return Err(Stop::Ended(format!("the clocks do not start from the minutes searched for, but from {start}")));
    }
    for (side, uci) in [(White, "e2e4"), (Black, "e7e5"), (White, "g1f3")] {
        if side == Black {
            pair.seat(Black).stream = None;
        }
        probe.link.wait(think)?;
        used[side.index()] += think;
        shows(
            probe,
            &mut pair,
            RUN,
            used,
            &format!("after {side} has thought for {} about {uci}", Clocks::text(think)),
        )?;
        probe.play(&mut pair, uci)?;
        shows(probe, &mut pair, RUN, used, &format!("after {uci}"))?;
    }
    probe.act(&mut pair, White, Action::Resign, wizard_api::GAME_RESIGN)?;
    let last = pair.seats[0].game()?.clocks;
    probe.link.wait(think / 3)?;
    pair.seats[0].refresh(probe.evidence)?;
    let later = pair.seats[0].game()?.clocks;
    probe.check(FROZEN, later == last, format!("after the end, the clocks went from {last} to {later}"));
    Ok(())
}

fn flag(probe: &mut Probe<'_>) -> Result<(), Stop> {
    const LAST_STRETCH: Duration = Duration::from_secs(10);
    let mut pair = Pair::start(probe.link, 3, probe.evidence)?;
    probe.play(&mut pair, "e2e4 e7e5 g1f3")?;
    let most = pair.allowance - LAST_STRETCH;
    probe.link.wait(most)?;
    shows(probe, &mut pair, FLAG, [Duration::ZERO, most], "ten seconds before black's time is up")?;
    probe.link.wait(LAST_STRETCH + probe.link.site.venue.tolerance)?;
    let over = |seen: &Seen| seen.playing().is_none();
    pair.seats[0].follow(UNPROMPTED, "the flag fall", over, probe.evidence)?;
    ended(probe, &pair, FLAG, Outcome::win(White, Reason::Timeout))?;
    let left = pair.seats[0].game()?.clocks.left(Black);
    probe.check(UNPROMPTED, left.is_zero(), format!("the fallen flag shows {}", Clocks::text(left)));
    Ok(())
}
