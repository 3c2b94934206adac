use crate::error::Error;
use crate::rules::Game;
use crate::run::{Job, Options};
use crate::target::{self, TargetName};

pub fn plan(game: Game, name: &TargetName, options: &Options) -> Result<Vec<Job>, Error> {
    Ok(super::suite(game.name(), &target::open(name, options)?))
}
