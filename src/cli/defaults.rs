//! Checks that each flag applies to the targets, and adds those of `touchmove.toml` that do.

use std::ffi::OsString;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};

use super::applicable::ensure_applies;
use super::{config, console};
use crate::input::{InputError, Secrets, unknown_name};
use crate::rules::Game;
use crate::spec::Spec;
use crate::target::TargetName;

/// The commands that take targets.
const COMMANDS: [&str; 4] = ["run", "certify", "fuzz", "shrink"];

/// The matches of `words`, with the default flags that they leave open. A mistake in `words` ends the program.
pub fn matches(program: &Command, mut words: Vec<OsString>) -> Result<ArgMatches, InputError> {
    let mut matches = program.clone().try_get_matches_from(&words).unwrap_or_else(|error| exit_with(&error, &words));
    let Some((name, given)) = matches.subcommand().filter(|(name, _)| COMMANDS.contains(name)) else {
        return Ok(matches);
    };
    let (config, flags) = (config::get()?, flags_of(program, name));
    let mut targets: Vec<TargetName> = given.get_many("on").into_iter().flatten().cloned().collect();
    let game = given.try_get_one::<Game>("game").ok().flatten();
    let mut spec = given.try_get_one::<Spec>("spec").ok().flatten().copied().or(game.map(|game| game.spec()));
    if name == "certify" {
        (spec, targets) = config.certificate(spec, &targets).map(|(spec, targets)| (Some(spec), targets))?;
    }
    let (set, open): (Vec<_>, Vec<_>) =
        flags.into_iter().partition(|(id, _)| given.value_source(id) == Some(ValueSource::CommandLine));
    set.iter().try_for_each(|(_, flag)| ensure_applies(flag, &targets, spec))?;

    let known: Vec<&str> = COMMANDS
        .iter()
        .flat_map(|name| flags_of(program, name))
        .map(|(_, flag)| flag)
        .filter(|&flag| flag != "on")
        .collect();
    for default in &config.defaults {
        if !known.contains(&default.name.as_str()) {
            return Err(default
                .error(format!("unknown flag `{}`", default.name))
                .hint(unknown_name(&default.name, &known)));
        }
        if open.iter().any(|(_, flag)| *flag == default.name) && ensure_applies(&default.name, &targets, spec).is_ok() {
            words.splice(2..2, default.words.iter().map(Into::into));
            matches = program.clone().try_get_matches_from(&words).map_err(|error| {
                default.error(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: "))
            })?;
        }
    }
    Ok(matches)
}

/// A usage error quotes the argument at fault, which may hold a secret.
fn exit_with(error: &clap::Error, words: &[OsString]) -> ! {
    if !error.use_stderr() {
        error.exit();
    }
    let (mut secrets, mut message) = (Secrets::default(), error.render().ansi().to_string());
    words.iter().for_each(|word| drop(secrets.mask_value("", &word.to_string_lossy())));
    secrets.redact(&mut message);
    console::err(message);
    std::process::exit(error.exit_code())
}

/// The id and the long name of each flag of a command.
fn flags_of<'a>(program: &'a Command, name: &str) -> Vec<(&'a str, &'a str)> {
    let arguments = program.find_subcommand(name).into_iter().flat_map(Command::get_arguments);
    arguments.filter_map(|argument| Some((argument.get_id().as_str(), argument.get_long()?))).collect()
}
