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

use crate::conformance::{Cases, until_lucky};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::Transcript;
use crate::protocols::wizard::replay::Site;
use crate::rules::{Game, Setup};
use crate::run::Job;
use crate::spec::{ClauseId, wizard_api};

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
            until_lucky(|is_unlucky| {
                let link = site.link(&Setup::initial(case.game), transcript)?;
                let end = (case.run)(&mut Probe { link: &link, evidence });
                drop_echoes(evidence, &end);
                is_unlucky.set(link.is_unlucky.get());
                end
            })
        };
        if case.slow { cases.add_slow(case.title, case.covers, run) } else { cases.add(case.title, case.covers, run) }
    }
    cases.into_jobs()
}

/// Once a case has failed, its remarks on our own names for codes and reasons tell of the same fault.
fn drop_echoes(evidence: &mut Evidence, end: &Result<(), Stop>) {
    if matches!(end, Err(Stop::Diverged(_))) || evidence.breaches.iter().any(Divergence::fails) {
        let names = [wizard_api::ERROR_CODES, wizard_api::SNAPSHOT_REASON];
        let echoes: Vec<_> = evidence.breaches.extract_if(.., |breach| names.contains(&breach.clause)).collect();
        echoes.iter().for_each(|echo| evidence.avoided(echo.clause, "a failure of the same case came first"));
    }
}
