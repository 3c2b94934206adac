//! The target `capture=FILE`: a recording of one bot's session, judged by the client clauses.

mod har;

use std::collections::HashMap;
use std::path::Path;

use super::exchange::Exchanges;
use super::{Exchange, Judge};
use crate::conformance::Protocol;
use crate::finding::Evidence;
use crate::http::log::{self, Timed};
use crate::http::{Message, Transcript};
use crate::input::{InputError, Legacy, read_text};
use crate::rules::DiceRevision;
use crate::run::{Job, Options};
use crate::spec::Role;

const MAX_BYTES: u64 = 128 << 20;
const NOT_SHOWN: &str = "the recording does not show it";

/// A case for each session in the HAR file or the log at `path`.
pub fn recorded_cases(
    path: &Path,
    protocol: &'static dyn Protocol,
    target: &str,
    options: &Options,
) -> Result<Vec<Job>, InputError> {
    let (text, known_paths) = (read_text(path, MAX_BYTES, Legacy::Latin1)?, protocol.client_rules().known_paths);
    let mut sessions = match text.trim_start().starts_with('{') {
        true => vec![har::read(&text, known_paths).map_err(|error| error.in_file(path.display()))?],
        false => log::read(&text),
    };
    let is_of_protocol = |(.., message): &Timed| matches!(message, Message::Request { target, .. } if known_paths.iter().any(|start| target.starts_with(start)));
    sessions.retain(|session| session.iter().any(is_of_protocol));
    if sessions.is_empty() {
        let error = InputError::new(format!("it holds no request to {}", protocol.spec().name()));
        return Err(error.in_file(path.display()).hint("give a HAR file, or what `serve --log FILE` wrote".to_owned()));
    }
    let revision = options.revision;
    let case = |(number, session): (usize, Vec<Timed>)| {
        let transcript = Transcript::of(numbered_in_order(session));
        Job::case(format!("Recorded session {number}"), target, &[], move |evidence| {
            judge(&transcript, protocol, revision, evidence);
            Ok(())
        })
    };
    Ok((1..).zip(sessions).map(case).collect())
}

/// Numbers the exchanges from 1, and drops what answers a request from before the recording began.
fn numbered_in_order(mut session: Vec<Timed>) -> Vec<Timed> {
    session.sort_by_key(|(at, ..)| *at);
    let (mut numbers, mut count) = (HashMap::new(), 0);
    let renumber = |(at, number, message): Timed| {
        if matches!(message, Message::Request { .. }) {
            count += 1;
            numbers.insert(number, count);
        }
        Some((at, *numbers.get(&number)?, message))
    };
    session.into_iter().filter_map(renumber).collect()
}

fn judge(transcript: &Transcript, protocol: &dyn Protocol, revision: DiceRevision, evidence: &mut Evidence) {
    let mut read = Exchanges::with_room(usize::MAX);
    read.catch_up(transcript);
    let exchanges: &[Exchange] = &read.all;
    let rules = protocol.client_rules();
    let mut judge = Judge { exchanges, transcript, rules, evidence, watched_until: read.last_at, breaches: Vec::new() };
    (rules.judge_recording)(&mut judge, revision);
    for (mut breach, _) in judge.breaches {
        breach.timed_out = false;
        evidence.breach(breach);
    }
    let clauses = protocol.spec().clauses().iter().filter(|clause| clause.binds(Role::Client));
    clauses.for_each(|&clause| evidence.not_checked(clause, NOT_SHOWN));
}
