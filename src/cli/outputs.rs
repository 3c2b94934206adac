//! The reports that a command can write, and the list of known failures that it is judged by.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{config, console};
use crate::error::Error;
use crate::input::InputError;
use crate::report::known::{self, KnownFailures};
use crate::report::{Destination, Report, github, html, junit, terminal};
use crate::spec::requirement;
use crate::target::TargetName;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Reports")]
pub struct ReportFlags {
    /// Write the JSON report (`-` for standard output)
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write one self-contained page, with a timeline of each failure
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Annotate failing lines, and add to the job summary, in GitHub Actions
    #[arg(long)]
    github: bool,
    /// Failures listed in FILE do not fail the run; new ones do, and so do listed ones that pass
    #[arg(long, value_name = "FILE")]
    known_failures: Option<PathBuf>,
    /// Write this run's findings as such a list, keeping the reasons that FILE already gives
    #[arg(long, value_name = "FILE")]
    write_known_failures: Option<PathBuf>,
    /// Exit 1 if a clause is not checked: `must` for every must clause, or the start of some ids; may be repeated
    #[arg(long, value_name = "must|PREFIX", value_parser = requirement)]
    require: Vec<String>,
    /// Print every finding in full, every case and every clause
    #[arg(long, short)]
    verbose: bool,
}

type Render = Box<dyn Fn(&Report) -> String>;

pub struct Outputs {
    pub known: Arc<KnownFailures>,
    pub require: Vec<String>,
    verbose: bool,
    files: Vec<(Destination, Render)>,
    known_file: Option<(Destination, KnownFailures)>,
    github: bool,
}

impl Outputs {
    /// Reads the lists and checks every path, so that a mistake shows before the run, not after it.
    pub fn prepare(flags: ReportFlags, targets: &[TargetName]) -> Result<Self, Error> {
        let wanted: [(_, Render); 3] = [
            (flags.json, Box::new(Report::to_json)),
            (flags.junit, Box::new(junit::render)),
            (flags.html, Box::new(html::render)),
        ];
        let mut files = Vec::new();
        for (path, render) in wanted {
            files.extend(path.as_deref().map(Destination::check).transpose()?.map(|file| (file, render)));
        }
        let known_file = flags.write_known_failures.map(|path| {
            let earlier = if path.is_file() { KnownFailures::read(&path)? } else { KnownFailures::default() };
            Ok::<_, InputError>((Destination::check(&path)?, earlier))
        });
        let mut known = flags.known_failures.as_deref().map(KnownFailures::read).transpose()?.unwrap_or_default();
        for (target, list) in targets.iter().filter_map(|target| Some((target, target.known_failures()?))) {
            known.add(list, Some(target.as_str()))?;
        }
        let outputs = Self {
            known: Arc::new(known),
            require: flags.require,
            verbose: flags.verbose,
            files,
            known_file: known_file.transpose()?,
            github: flags.github,
        };
        for (index, file) in outputs.destinations().enumerate() {
            if outputs.destinations().take(index).any(|earlier| earlier.collides_with(file)) {
                return Err(InputError::new("two reports cannot share one file").in_file(file.path().display()).into());
            }
        }
        // A list of known failures may be written over itself, but no other report may.
        let lists =
            || flags.known_failures.as_deref().into_iter().chain(targets.iter().filter_map(TargetName::known_failures));
        outputs.files.iter().try_for_each(|(file, _)| file.ensure_not_an_input(lists()))?;
        outputs
            .ensure_no_input_is_replaced(targets.iter().flat_map(TargetName::paths).chain(config::get()?.files()))?;
        Ok(outputs)
    }

    pub fn ensure_no_input_is_replaced(
        &self,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<(), InputError> {
        let inputs: Vec<_> = inputs.into_iter().collect();
        self.destinations().try_for_each(|file| file.ensure_not_an_input(&inputs))
    }

    fn destinations(&self) -> impl Iterator<Item = &Destination> {
        self.files.iter().map(|file| &file.0).chain(self.known_file.iter().map(|file| &file.0))
    }

    /// Whether any file will hold the report.
    pub fn keeps_report(&self) -> bool {
        !self.files.is_empty()
    }

    /// Prints for people: on standard output, unless a report is written there.
    pub fn say(&self, text: &str) {
        if self.takes_stdout() { console::err(text) } else { console::out(text) }
    }

    fn takes_stdout(&self) -> bool {
        self.destinations().any(Destination::is_stdout)
    }

    /// Writes every file that can be written, prints the report, and gives the first error.
    pub fn write(&self, report: &Report) -> Result<(), InputError> {
        let mut written: Vec<_> = self.files.iter().map(|(file, render)| file.write(&render(report))).collect();
        // A partial run would strike failures off the list that it never reached.
        if let Some((file, earlier)) = self.known_file.as_ref().filter(|_| !report.is_partial()) {
            written.push(file.write(&known::render(report, earlier)));
        }
        // After the files, since a pager may keep this waiting.
        self.say(&terminal::render(report, self.verbose));
        if self.github {
            let print = if self.takes_stdout() { console::err_verbatim } else { console::out_verbatim };
            print(&github::annotations(report));
            if let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY") {
                written.push(Destination::check(path.as_ref()).and_then(|file| file.append(&github::summary(report))));
            }
        }
        written.into_iter().collect()
    }
}
