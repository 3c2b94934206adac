//! A server, tried from outside as any guest could: cases for the protocol, and then the suites of
//! the rules, as far as play from the initial position reaches them.

mod bots;
mod chat;
mod clocks;
mod endings;
mod moves;
mod probe;
mod queues;
mod sessions;
mod streams;

use std::sync::Arc;

use probe::Probe;

use crate::conformance::Cases;
use crate::finding::{Evidence, Stop};
use crate::http::Transcript;
use crate::protocols::wizard::replay::Site;
use crate::rules::{Game, Setup};
use crate::run::Job;
use crate::spec::ClauseId;

struct Case {
    title: &'static str,
    covers: &'static [ClauseId],
    run: fn(&mut Probe<'_>) -> Result<(), Stop>,
    /// What the built-in mock plays for it.
    game: Game,
    slow: bool,
}

impl Case {
    const fn new(
        title: &'static str,
        covers: &'static [ClauseId],
        run: fn(&mut Probe<'_>) -> Result<(), Stop>,
    ) -> Self {
        Self { title, covers, run, game: Game::Wizard, slow: false }
    }

    const fn slow(self) -> Self {
        Self { slow: true, ..self }
    }
}

/// Those that wait for real time come first.
const TOPICS: [&[Case]; 8] = [
    streams::CASES,
    chat::CASES,
    clocks::CASES,
    bots::CASES,
    queues::CASES,
    sessions::CASES,
    moves::CASES,
    endings::CASES,
];

pub fn plan(name: &str, site: &Arc<Site>) -> Vec<Job> {
    let mut cases = Cases::new(name, &site.venue);
    for case in TOPICS.into_iter().flatten() {
        let site = Arc::clone(site);
        let run = move |evidence: &mut Evidence, transcript: &Transcript| {
            let link = site.link(&Setup::initial(case.game), transcript)?;
            (case.run)(&mut Probe { link: &link, evidence })
        };
        if case.slow { cases.add_slow(case.title, case.covers, run) } else { cases.add(case.title, case.covers, run) }
    }
    cases.into_jobs()
}
