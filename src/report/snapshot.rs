//! Snapshots: what a target showed, as readable text, for later runs to be compared with.
//!
//! They catch the changes that no clause forbids. A changed one is written beside the old as
//! `.snap.new`, to be accepted or rejected.

use std::collections::HashSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use diffy::DiffOptions;
use walkdir::WalkDir;

use super::Destination;
use super::terminal::safe;
use crate::finding::Divergence;
use crate::input::{InputError, Legacy, read_text};
use crate::run::{CaseResult, Moment, Status};
use crate::scenario::Source;
use crate::spec::{Field, SNAPSHOT};

const HEADER: &str = "touchmove snapshot, format 1";
const MAX_BYTES: u64 = 64 << 20;
const PENDING: &str = ".snap.new";

pub struct Snapshots {
    folder: PathBuf,
    used: HashSet<PathBuf>,
    recorded: usize,
    changed: usize,
}

impl Snapshots {
    pub fn open(folder: PathBuf) -> Result<Self, InputError> {
        Destination::check_folder(&folder)?;
        Ok(Self { folder, used: HashSet::new(), recorded: 0, changed: 0 })
    }

    /// Compares a pass with its snapshot, and fails it if they differ. Records one if there is none.
    pub fn check(&mut self, result: &mut CaseResult) -> Result<(), InputError> {
        let path = self.path_for(result);
        if result.status != Status::Passed {
            return Ok(());
        }
        let (text, pending) = (render(result), path.with_extension(&PENDING[1..]));
        if !path.exists() {
            write(&path, &text)?;
            self.recorded += 1;
        } else if let Some(divergence) = compare(&read_text(&path, MAX_BYTES, Legacy::Latin1)?, &text) {
            write(&pending, &text)?;
            self.changed += 1;
            let message = format!("what the target shows differs from the snapshot {}", path.display());
            let line = line_of_step(result, divergence.step).unwrap_or(0);
            let kind = format!("snapshot of {}", result.scenario);
            result.reason = Some(message.clone());
            (result.status, result.divergence) =
                (Status::Failed, Some(Box::new(Divergence { message, line, kind, ..divergence })));
            return Ok(());
        } else {
            // A change that has been undone needs no review.
            let _ = fs::remove_file(pending);
        }
        result.timeline = Vec::new();
        Ok(())
    }

    /// What the user should know or do after the run.
    pub fn advice(&self) -> Option<String> {
        let folder = safe(&self.folder.to_string_lossy());
        let recorded = (self.recorded > 0).then(|| format!("snapshots: recorded {} in {folder}\n", self.recorded));
        let changed = (self.changed > 0).then(|| {
            format!("snapshots: {} changed; review with `touchmove snapshots review {folder}`\n", self.changed)
        });
        recorded.into_iter().chain(changed).reduce(|first, second| first + &second)
    }

    /// `KIND/PATH.snap`. The target goes by its kind, since its command or port may change.
    fn path_for(&mut self, result: &CaseResult) -> PathBuf {
        let file = Path::new(result.file.as_deref().unwrap_or("generated"));
        let file = std::env::current_dir().ok().and_then(|here| file.strip_prefix(here).ok()).unwrap_or(file);
        let inside: PathBuf = file.components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let kind = result.target.split('=').next().unwrap_or_default().to_lowercase();
        let mut path = self.folder.join(&kind).join(&inside).with_extension("snap");
        for number in 2.. {
            if self.used.insert(path.clone()) {
                break;
            }
            path = self.folder.join(format!("{kind}-{number}")).join(&inside).with_extension("snap");
        }
        path
    }
}

fn line_of_step(result: &CaseResult, step: usize) -> Option<usize> {
    // A FIFO cannot be read a second time.
    let path = result.file.as_ref().map(PathBuf::from).filter(|path| path.is_file() || !path.exists())?;
    let scenario = Source::find(&[path]).ok()?.first()?.load().ok()?;
    scenario.document().line(scenario.steps.get(step.saturating_sub(1))?.at)
}

fn write(path: &Path, text: &str) -> Result<(), InputError> {
    // If this fails, so does the check, with the better message.
    let _ = path.parent().map(fs::create_dir_all);
    Destination::check(path)?.write(text)
}

fn render(result: &CaseResult) -> String {
    let mut text = format!("{HEADER}\n");
    for Moment { step, label, shown, .. } in &result.timeline {
        text += &format!("\nstep {step}: {}\n", safe(label));
        let single = [("fen", &shown.fen), ("clocks", &shown.clocks), ("outcome", &shown.outcome)];
        let mut lines: Vec<(&str, String)> =
            single.into_iter().filter_map(|(key, value)| Some((key, value.clone()?))).collect();
        if let Some(leds) = &shown.leds {
            let lit: Vec<String> = leds.iter().map(|(square, colour)| format!("{square} {colour}")).collect();
            lines.push(("leds", if lit.is_empty() { "off".into() } else { lit.join(", ") }));
        }
        lines.extend(shown.serial.iter().map(|line| ("serial", line.clone())));
        lines.extend(shown.wire.iter().filter_map(|line| Some(("wire", timeless(line)?))));
        for (key, value) in lines {
            text += format!("  {key}: {}", safe(&value)).trim_end();
            text += "\n";
        }
    }
    text
}

/// A wire message without what depends on the moment: a heartbeat is left out, and dates are masked.
fn timeless(line: &str) -> Option<String> {
    let parts = line.split('"').map(|part| if humantime::parse_rfc3339(part).is_ok() { "[date]" } else { part });
    (line != "< heartbeat").then(|| parts.collect::<Vec<_>>().join("\""))
}

/// Blank lines and trailing spaces do not count. Nor does the state under a `fault` step, which asks the
/// target nothing: some snapshots repeat that of the step before.
fn compared_lines(text: &str) -> Vec<&str> {
    let mut is_fault_step = false;
    let counts = |line: &&str| {
        if let Some((_, label)) = line.strip_prefix("step ").and_then(|rest| rest.split_once(": ")) {
            is_fault_step = label.starts_with("fault:");
        }
        let is_state = ["  fen: ", "  clocks: ", "  outcome: "].iter().any(|key| line.starts_with(key));
        !(line.is_empty() || (is_fault_step && is_state))
    };
    text.lines().map(str::trim_end).filter(counts).collect()
}

/// The first difference, with the step that it lies in.
fn compare(old: &str, new: &str) -> Option<Divergence> {
    let (old_lines, new_lines) = (compared_lines(old), compared_lines(new));
    let index =
        (0..old_lines.len().max(new_lines.len())).find(|&index| old_lines.get(index) != new_lines.get(index))?;
    let heading = new_lines.iter().take(index + 1).rev().find_map(|line| line.strip_prefix("step ")?.split_once(": "));
    let line = |lines: &[&str]| lines.get(index).map_or("nothing more", |line| line.trim_start()).to_owned();
    let mut divergence = Divergence::new(SNAPSHOT, Field::Snapshot, "").values(line(&old_lines), line(&new_lines));
    divergence.step = heading.and_then(|(step, _)| step.parse().ok()).unwrap_or(0);
    divergence.moment =
        new_lines.iter().take(index + 1).filter(|line| line.starts_with("step ")).count().checked_sub(1);
    divergence.context = heading.map(|(_, label)| format!("at {label}")).unwrap_or_default();
    Some(divergence)
}

/// A changed snapshot that awaits review.
pub struct Pending(PathBuf);

impl Pending {
    pub fn under(folder: &Path) -> Result<Vec<Self>, InputError> {
        let mut found = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry =
                entry.map_err(|error| InputError::new(format!("cannot be read: {error}")).in_file(folder.display()))?;
            found.extend(entry.file_name().to_string_lossy().ends_with(PENDING).then(|| Self(entry.into_path())));
        }
        Ok(found)
    }

    pub fn snapshot(&self) -> PathBuf {
        self.0.with_extension("")
    }

    /// A unified diff from the snapshot to the change.
    pub fn diff(&self) -> Result<String, InputError> {
        let old = read_text(&self.snapshot(), MAX_BYTES, Legacy::Latin1).unwrap_or_default();
        let new = read_text(&self.0, MAX_BYTES, Legacy::Latin1)?;
        Ok(DiffOptions::new()
            .set_original_filename("accepted")
            .set_modified_filename("new")
            .create_patch(&old, &new)
            .to_string())
    }

    pub fn settle(self, accept: bool) -> Result<(), InputError> {
        let done = if accept { fs::rename(&self.0, self.snapshot()) } else { fs::remove_file(&self.0) };
        done.map_err(|error| InputError::new(format!("cannot be changed: {error}")).in_file(self.0.display()))
    }
}
