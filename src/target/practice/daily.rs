//! The Daily's promises: its seed and side, its history and streak, and what it leaves alone.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::judge::JobResults;
use super::sitting::Sitting;
use crate::rules::Side;
use crate::scenario::practice::Day;
use crate::spec::{ClauseId, shogi_practice};

const HISTORY: ClauseId = shogi_practice::DAILY_HISTORY;
const STREAK: ClauseId = shogi_practice::DAILY_STREAK;

/// The seed and side of each day so far in this scenario, in any browser.
#[derive(Default)]
pub struct Calendar(BTreeMap<Day, (Option<String>, Side)>);

impl Calendar {
    pub fn opened(&mut self, day: Day, daily: &Sitting, practice: Option<&Sitting>, verdicts: &mut JobResults<'_>) {
        if let Some((seed, side)) = self.0.insert(day, (daily.seed.clone(), daily.side)) {
            let clause = shogi_practice::DAILY_STABLE;
            verdicts.equal(clause, &format!("the side of {day}"), side, Some(daily.side));
            match seed {
                Some(seed) => verdicts.equal(clause, &format!("the seed of {day}"), seed, daily.seed.clone()),
                None => verdicts.unshown(clause, "the seed"),
            }
        }
        let clause = shogi_practice::DAILY_SEED;
        let Some(seed) = &daily.seed else {
            return verdicts.unshown(clause, "the seed");
        };
        let days = self.0.iter().filter(|&(&other, _)| other != day).map(|(day, (seed, _))| (day.to_string(), seed));
        for (owner, other) in days.chain(practice.map(|practice| ("Practice".into(), &practice.seed))) {
            let found = format!("{seed}, the seed of {owner}");
            verdicts.settle(
                clause,
                other.as_ref() != Some(seed),
                &format!("the seed of {day}"),
                "one of its own",
                found,
            );
        }
    }
}

/// What one browser has been through, and what it last showed of it.
#[derive(Default)]
pub struct Ledger {
    played: BTreeSet<Day>,
    finished: BTreeSet<Day>,
    finished_unaided: BTreeSet<Day>,
    history: Option<BTreeSet<Day>>,
    streak: Option<usize>,
    days: Option<Value>,
}

impl Ledger {
    /// `day` is the Daily that is open, if one is.
    pub fn judge(&mut self, day: Option<Day>, sitting: &Sitting, verdicts: &mut JobResults<'_>) {
        self.played.extend(day);
        let first_result = day.filter(|&day| sitting.is_over() && self.finished.insert(day));
        let unaided_result = first_result.filter(|_| !sitting.aided);
        self.finished_unaided.extend(unaided_result);
        self.judge_history(day, unaided_result, verdicts);
        self.judge_streak(day, unaided_result, verdicts);

        let clause = shogi_practice::DAILY_SEPARATE;
        let Some(days) = &verdicts.view.days else {
            return verdicts.unshown(clause, "`days`");
        };
        if let Some(before) = self.days.replace(days.clone()).filter(|before| before != days || first_result.is_some())
        {
            verdicts.equal(clause, "the main Daily's `days`", &before, Some(days));
        }
    }

    fn judge_history(&mut self, day: Option<Day>, result: Option<Day>, verdicts: &mut JobResults<'_>) {
        let Some(shown) = &verdicts.view.history else {
            // Practice need not show it.
            return day.map_or((), |_| verdicts.unshown(HISTORY, "the history"));
        };
        let before = self.history.replace(shown.clone());
        if let Some(lost) = before.iter().flatten().chain(&result).find(|day| !shown.contains(day)) {
            verdicts.settle(HISTORY, false, "the history", format!("an entry for {lost}"), "none");
        }
        let is_new = |entry: &Day| day.is_none() && before.as_ref().is_some_and(|before| !before.contains(entry));
        let stray = shown.iter().find(|&entry| !self.played.contains(entry) || is_new(entry));
        if let Some(entry) = stray.or(result.as_ref()) {
            verdicts.settle(
                HISTORY,
                stray.is_none(),
                "the history",
                "the Daily's results alone",
                format!("an entry for {entry}"),
            );
        }
    }

    fn judge_streak(&mut self, day: Option<Day>, result: Option<Day>, verdicts: &mut JobResults<'_>) {
        let Some(shown) = verdicts.view.streak else {
            return day.map_or((), |_| verdicts.unshown(STREAK, "the streak"));
        };
        let run = |days: &BTreeSet<Day>| {
            days.last().map_or(0, |last| last.and_earlier().take_while(|day| days.contains(day)).count())
        };
        // An app that counts only wins, or only unaided games, may still show an older and longer run.
        let before = self.streak.replace(shown);
        let most = if result.is_some() { run(&self.finished) } else { run(&self.finished).max(before.unwrap_or(0)) };
        if shown > most || result.is_some() {
            verdicts.settle(STREAK, shown <= most, "the streak", format!("at most {most}"), shown);
        }
        if let Some(before) = before.filter(|&before| day.is_none() && before != shown) {
            verdicts.equal(STREAK, "the streak during Practice", before, Some(shown));
        }
        if result.is_some() {
            let least = run(&self.finished_unaided);
            verdicts.settle(shogi_practice::DAILY_STREAK_COUNTS, shown >= least, "the streak", least, shown);
        }
    }
}
