//! The OpenChess manual: the board suite, then generated games.

use crate::error::Error;
use crate::run::{Job, Options};
use crate::spec::Spec;
use crate::target::{self, Kind, TargetName};

pub fn plan(name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    if !matches!(name.kind(), Kind::Board | Kind::Sketch(_) | Kind::Emu(_) | Kind::Rig(_)) {
        return Err(super::unsuited(Spec::Openchess, name, "board, sketch=DIR, emu or rig=FILE"));
    }
    Ok(super::suite("board", &target::open(name, options)?))
}
