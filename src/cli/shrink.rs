use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::client_flags::ClientFlags;
use super::flags::{self, TARGET_HELP};
use super::hardware_flags::HardwareFlags;
use super::{config, console};
use crate::error::Error;
use crate::input::{InputError, printable};
use crate::process::{INTERRUPTED_STATUS, interrupted, stop_on_signals};
use crate::run::{Options, Subject, guarded, replay};
use crate::scenario::Source;
use crate::spec::Spec;
use crate::target::{self, TargetName};
use crate::triage::{self, Wanted};

/// Print the shortest scenario that still shows the same fault
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove shrink long-game.yaml --on adapter=./my-rules > regression.yaml")]
pub struct Args {
    /// A scenario that diverges
    file: PathBuf,
    #[arg(long, value_name = "TARGET", value_parser = config::target, help = TARGET_HELP)]
    on: TargetName,
    /// Which fault to keep, if there are several: a clause, or the id of a finding [default: the first]
    #[arg(long, value_name = "ID")]
    clause: Option<String>,
    /// The target does not claim the clauses whose ids start so; may be repeated
    #[arg(long, value_name = "PREFIX", value_parser = crate::spec::waiver)]
    lacks: Vec<String>,
    /// The protocol of a server or a bot, if the scenario names none
    #[arg(long, value_name = "SPEC", value_parser = flags::protocol)]
    protocol: Option<Spec>,
    /// The seed of the run that failed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The longest wait for one answer from an outside target
    #[arg(long, value_name = "TIME", value_parser = flags::duration)]
    timeout: Option<Duration>,
    #[command(flatten)]
    client: ClientFlags,
    #[command(flatten)]
    hardware: HardwareFlags,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let fail = |cause: String| InputError::new(cause).in_file(self.file.display());
        let scenario = match &Source::find(std::slice::from_ref(&self.file))?[..] {
            [source] => source.load()?,
            _ => return Err(fail("this is a folder; name one scenario".into()).into()),
        };
        let options = Options {
            seed: self.seed,
            timeout: self.timeout,
            revision: scenario.setup.revision,
            lacks: self.lacks,
            protocol: self.protocol,
            ..self.client.apply(self.hardware.options()?)
        };
        let named = self.clause.map(|name| name.trim().to_ascii_lowercase());
        let wanted = named.as_deref().map_or(Wanted::First, Wanted::Named);
        stop_on_signals()?;
        let secrets = TargetName::secrets_of(std::slice::from_ref(&self.on));
        let shrink = |subject: Subject| match triage::shrink(&scenario, wanted, &*subject.target, &secrets, &options)? {
            Some(shrunk) => Ok(shrunk),
            None => {
                let under = named.as_ref().map(|name| format!(" under {name}")).unwrap_or_default();
                let result = replay(&scenario, &*subject.target, &options)?;
                let broken: Vec<&str> = result.divergences().map(|found| found.clause.id).collect();
                let error = fail(format!("nothing to shrink: it does not diverge{under} on {}", self.on.as_str()));
                Err(error.hint((!broken.is_empty()).then(|| format!("it breaks {}", broken.join(", ")))).into())
            }
        };
        let shrunk = guarded(|| target::open(&self.on, &options).and_then(shrink)).flatten();
        // Our own signal has ended the target, so the last replay says nothing of it.
        if interrupted() {
            return Ok(INTERRUPTED_STATUS.into());
        }
        let shrunk = shrunk.map_err(|error| error.redacted(&secrets))?;
        console::out_verbatim(&shrunk.to_yaml());
        let (clause, message) = (&shrunk.divergence.clause, printable(&shrunk.divergence.message));
        console::err(format!(
            "steps: {} before, {} now. {clause}: {message}\n",
            scenario.steps.len(),
            shrunk.scenario.steps.len()
        ));
        shrunk.flakiness().into_iter().for_each(|rate| console::err(rate + "\n"));
        Ok(ExitCode::SUCCESS)
    }
}
