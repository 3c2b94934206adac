//! The cases that make up each spec's certificate.

mod engine;
mod openchess;
mod practice;
mod protocol;
mod rules;

use crate::error::Error;
use crate::input::InputError;
use crate::rules::Game;
use crate::run::{Job, Options, Subject};
use crate::scenario::Source;
use crate::scenario::library::library_suite;
use crate::spec::Spec;
use crate::target::TargetName;
use crate::triage::MAX_GAMES;

/// The jobs of `spec`'s certificate for one target: the same list, in the same order, on every shard.
pub fn plan(spec: Spec, name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    if options.games > Some(MAX_GAMES as usize) {
        return Err(InputError::new(format!("a certificate is limited to {MAX_GAMES} generated games")).into());
    }
    let jobs = match (Game::ALL.into_iter().find(|game| game.spec() == spec), spec) {
        (Some(game), _) => rules::plan(game, name, options),
        (_, Spec::Openchess) => openchess::plan(name, options),
        (_, Spec::ShogiPractice) => practice::plan(name, options),
        _ => protocol::plan(spec, name, options),
    };
    jobs.map_err(|error| error.redacted(&TargetName::secrets_of(std::slice::from_ref(name))))
}

/// The embedded suite in `folder`, on one target.
fn suite(folder: &str, subject: &Subject) -> Vec<Job> {
    Job::suite(Source::suite(folder), std::slice::from_ref(subject))
}

/// `spec` says nothing about this kind of target. `suited` lists the kinds that it is for.
fn unsuited(spec: Spec, name: &TargetName, suited: &str) -> Error {
    let cause = format!("`{}` cannot be certified against {}", name.as_str(), spec.name());
    InputError::new(cause).hint(format!("use {suited}")).into()
}

/// The scenarios of a game's certificate. Other specs have cases that only the certificate can run.
pub fn replayed_suite(spec: Spec) -> Vec<Source> {
    let game = Game::ALL.into_iter().filter(|game| game.spec() == spec);
    game.flat_map(|game| [Source::suite(game.name()), Source::suite(&library_suite(game))]).flatten().collect()
}
