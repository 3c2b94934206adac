//! `--transcripts`: a log for each case, in a folder for each target.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::input::InputError;
use crate::report::Destination;
use crate::run::CaseResult;

const LONGEST_NAME: usize = 80;

pub struct Transcripts {
    folder: PathBuf,
    has_several_targets: bool,
    written: HashSet<PathBuf>,
}

impl Transcripts {
    pub fn open(folder: &Path, targets: usize) -> Result<Self, InputError> {
        Destination::check_folder(folder)?;
        Ok(Self { folder: folder.into(), has_several_targets: targets > 1, written: HashSet::new() })
    }

    pub fn write(&mut self, result: &CaseResult, log: &str) -> Result<(), InputError> {
        let folder = self.folder.join(if self.has_several_targets { file_name(&result.target) } else { String::new() });
        std::fs::create_dir_all(&folder).map_err(|error| InputError::unwritable(&folder, error))?;
        let (name, mut copies) = (file_name(&result.scenario), 1);
        let mut path = folder.join(format!("{name}.log"));
        while !self.written.insert(path.clone()) {
            copies += 1;
            path = folder.join(format!("{name}-{copies}.log"));
        }
        Destination::check(&path)?.write(log)
    }
}

/// The end of `text`, as words in lower case between hyphens.
fn file_name(text: &str) -> String {
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = words.join("-").to_ascii_lowercase();
    name[name.len().saturating_sub(LONGEST_NAME)..].trim_start_matches('-').into()
}
