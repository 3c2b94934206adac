//! The host's C++ compiler.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use super::{BuildError, ONLY_RP2040};
use crate::input::printable;
use crate::process::CommandLine;

/// A longer `--timeout` raises it.
const TIME_LIMIT: Duration = Duration::from_secs(300);
const ERROR_LINES: usize = 20;
/// Parts of the names of headers that only those cores have.
const ESP_HEADERS: [&str; 7] = ["esp_", "ESP", "Preferences.h", "SPIFFS.h", "WebServer.h", "HTTPClient.h", "freertos/"];

pub struct Compiler {
    command: CommandLine,
    time_limit: Duration,
    /// Its command and version, on which its output depends.
    pub identity: String,
}

impl Compiler {
    /// The command in `CXX`, or else `c++`.
    pub fn find(timeout: Duration) -> Result<Self, BuildError> {
        let name = std::env::var("CXX").ok().filter(|name| !name.trim().is_empty()).unwrap_or_else(|| "c++".into());
        let mut compiler =
            Self { command: CommandLine::parse(&name)?, time_limit: timeout.max(TIME_LIMIT), identity: name };
        let version = compiler.run(&["--version".as_ref()])?;
        compiler.identity.extend(version);
        Ok(compiler)
    }

    /// The same compiler with `-m32`, if it has the libraries for that.
    pub fn for_32_bits(self, scratch: &Path) -> Result<Self, BuildError> {
        let compiler = Self { command: self.command.args(["-m32"]), identity: self.identity + "-m32", ..self };
        let (source, program) = (scratch.join("trial.cpp"), scratch.join("trial"));
        std::fs::write(&source, "#include <new>\nint main() { delete new int; }\n")?;
        compiler.run(&[source.as_ref(), "-o".as_ref(), program.as_ref()]).map_err(|_| BuildError::No32Bit)?;
        Ok(compiler)
    }

    /// Returns the first lines that it printed.
    pub fn run(&self, args: &[&OsStr]) -> Result<Vec<String>, BuildError> {
        let mut child = self.command.clone().args(args).watch()?;
        let status = child.wait(self.time_limit);
        let mut lines = child.first_output(ERROR_LINES);
        match status {
            Some(status) if status.success() => return Ok(lines),
            Some(status) if lines.is_empty() => lines.push(format!("the compiler ended with {status}")),
            Some(_) => lines.retain(|line| !line.contains("from <command-line>")),
            None => {
                let limit = humantime::format_duration(self.time_limit);
                lines.push(format!("the compiler did not finish in {limit}; a longer --timeout raises that"));
            }
        }
        let mut missing = lines.iter().filter_map(|line| Some(line.split_once("fatal error: ")?.1));
        if missing.any(|header| ESP_HEADERS.iter().any(|part| header.contains(part))) {
            lines.push(format!("hint: {ONLY_RP2040}"));
        }
        Err(BuildError::Compile { first_errors: lines.iter().map(|line| format!("  {}", printable(line))).collect() })
    }
}
