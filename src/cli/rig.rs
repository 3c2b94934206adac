use std::path::PathBuf;
use std::process::ExitCode;

use super::console;
use crate::error::Error;
use crate::hardware::{self, Bench, RigSpec, Workbench};
use crate::input::printable;
use crate::report::terminal::GOOD;

/// List the debug probes and serial ports, or check a rig step by step
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove rig\n  touchmove rig my-rig.yaml")]
pub struct Args {
    /// A rig file. The check flashes the firmware that it names, and starts it
    file: Option<PathBuf>,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let Some(file) = self.file else { return list() };
        let mut status = ExitCode::SUCCESS;
        for spec in RigSpec::read_all(&file)? {
            console::out(format_args!("{}\n", printable(&spec.name)));
            let mut passed = |step: &str, found: &str| {
                console::out(format_args!("  {GOOD}ok{GOOD:#}  {step:6}  {}\n", printable(found)))
            };
            if let Err(error) = hardware::check(spec, Box::new(Workbench::new()), &mut passed) {
                console::error(error);
                status = ExitCode::from(3);
            }
        }
        Ok(status)
    }
}

fn list() -> Result<ExitCode, Error> {
    let probes: Vec<String> =
        Workbench::new().probes().list_all_with_access().iter().map(hardware::describe_probe).collect();
    for (title, lines) in [("probes", &probes), ("serial ports", &hardware::list_ports())] {
        let listed = if lines.is_empty() { "none".into() } else { lines.join("\n  ") };
        console::out(format_args!("{title}\n  {}\n", printable(&listed)));
    }
    if probes.is_empty() { Err(hardware::no_probe()) } else { Ok(ExitCode::SUCCESS) }
}
