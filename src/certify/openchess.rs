//! The OpenChess manual: the board suite, then generated games.

use crate::error::Error;
use crate::rules::Game;
use crate::run::{Job, Options};
use crate::spec::Spec;
use crate::target::{self, Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    if !matches!(name.kind(), Kind::Board | Kind::Sketch(_) | Kind::Emu(_) | Kind::Rig(_)) {
        return Err(super::unsuited(Spec::Openchess, name, "board, sketch=DIR, emu or rig=FILE"));
    }
    let subject = target::open(name, options)?;
    let games = options.games.unwrap_or(if matches!(name.kind(), Kind::Board | Kind::Sketch(_)) { 6 } else { 1 });
    let mut jobs = super::suite("board", &subject);
    jobs.extend(super::rules::generated(Game::Chess, &subject, games));
    Ok(jobs)
}
