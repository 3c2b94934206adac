//! The OpenChess manual: the board suite, a case for each situation, then generated games.

use std::sync::Arc;

use crate::board::situations::Situation;
use crate::error::Error;
use crate::rules::Game;
use crate::run::{Job, Options, Subject};
use crate::spec::Spec;
use crate::target::{self, Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    if !matches!(name.kind(), Kind::Board | Kind::Sketch(_) | Kind::Emu(_) | Kind::Rig(_)) {
        return Err(super::unsuited(Spec::Openchess, name, "board, sketch=DIR, emu or rig=FILE"));
    }
    let subject = target::open(name, options)?;
    let games = options.games.unwrap_or(if matches!(name.kind(), Kind::Rig(_)) { 1 } else { 6 });
    let mut jobs = super::suite("board", &subject);
    let subjects: Arc<[Subject]> = Arc::new([subject.clone()]);
    jobs.extend(Situation::all().map(|situation| Job::scenario(move || Ok(situation.case()), &subjects)));
    jobs.extend(super::rules::generated(Game::Chess, &subject, games));
    Ok(jobs)
}
