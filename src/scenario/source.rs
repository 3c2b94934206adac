//! Where scenarios come from: users' files and folders, or the suites embedded in the binary.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, File, include_dir};
use walkdir::WalkDir;

use super::{Document, Scenario};
use crate::input::InputError;

static SUITES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");

/// A scenario that has not been read yet, so that a run of any size needs little memory.
#[derive(Debug, Clone)]
pub enum Source {
    File(PathBuf),
    /// One from a pipe, which can be read only once.
    Read(Arc<Document>),
    Embedded(&'static File<'static>),
}

impl Source {
    /// The scenarios at `paths`: files as given, and the `.yaml` and `.yml` files below folders in
    /// name order. A path that is not on disk may name part of the embedded suites, and no
    /// path at all means all of them.
    pub fn find(paths: &[PathBuf]) -> Result<Vec<Self>, InputError> {
        if paths.is_empty() {
            return Ok(Self::suite(""));
        }
        let mut sources = Vec::new();
        for path in paths {
            let embedded = path.strip_prefix("scenarios").ok().filter(|_| !path.exists()).map(Self::embedded_under);
            let found = match embedded {
                Some(found) if !found.is_empty() => found,
                _ => Self::on_disk(path)?,
            };
            sources.extend(found);
        }
        if paths.len() > 1 {
            let mut seen = HashSet::new();
            sources.retain(|source| seen.insert(source.name()));
        }
        Ok(sources)
    }

    /// The embedded suite in `folder`, such as `chess`; every suite if it is empty.
    pub fn suite(folder: &str) -> Vec<Self> {
        Self::embedded_under(Path::new(folder))
    }

    fn embedded_under(prefix: &Path) -> Vec<Self> {
        let mut files = Vec::new();
        let mut folders = vec![&SUITES];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            files.extend(folder.files().filter(|file| file.path().starts_with(prefix) && is_yaml(file.path())));
        }
        files.sort_by_key(|file| file.path());
        files.into_iter().map(Self::Embedded).collect()
    }

    fn on_disk(path: &Path) -> Result<Vec<Self>, InputError> {
        let fail = |cause: String| InputError::new(cause).in_file(path.display());
        if !path.exists() {
            return Err(fail("no such file or folder".into()));
        }
        if path.is_file() {
            return Ok(vec![Self::File(path.into())]);
        }
        if !path.is_dir() {
            return Ok(vec![Self::Read(Document::open(path)?.into())]);
        }
        let mut sources = Vec::new();
        let visible =
            |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
        // Within a folder this is the order of the names, without taking each path apart.
        let by_name = |a: &walkdir::DirEntry, b: &walkdir::DirEntry| a.path().as_os_str().cmp(b.path().as_os_str());
        for entry in WalkDir::new(path).follow_links(true).sort_by(by_name).into_iter().filter_entry(visible) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_yaml(entry.path()) => {
                    sources.push(Self::File(entry.into_path()));
                }
                Ok(_) => {}
                Err(error) => match error.path().filter(|link| link.is_symlink() && !link.exists()) {
                    // A broken link matters only if it is named like a scenario, and then fails alone.
                    Some(link) => sources.extend(is_yaml(link).then(|| Self::File(link.into()))),
                    None if error.loop_ancestor().is_some() => {}
                    None => return Err(fail(format!("cannot be read: {error}"))),
                },
            }
        }
        if sources.is_empty() {
            let hint = "`touchmove init` writes a first one, and `touchmove import` makes them from game records";
            return Err(fail("no scenarios (.yaml or .yml files) in this folder".into()).hint(hint.to_owned()));
        }
        Ok(sources)
    }

    /// The path that reports show, and that `touchmove run` accepts.
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => path.display().to_string(),
            Self::Read(document) => document.name().into(),
            Self::Embedded(file) => format!("scenarios/{}", file.path().display()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn document(&self) -> Result<Document, InputError> {
        match self {
            Self::File(path) => Document::open(path),
            Self::Read(document) => Ok(Document::clone(document)),
            Self::Embedded(file) => Ok(Document::new(self.name(), String::from_utf8_lossy(file.contents()))),
        }
    }

    pub fn load(&self) -> Result<Scenario, InputError> {
        Scenario::read(self.document()?).map_err(|error| match self {
            Self::File(path) if has_extension(path, &["pgn", "kif", "kifu", "csa"]) => {
                error.hint("this looks like a game record: `touchmove import` turns it into scenarios".to_owned())
            }
            _ => error,
        })
    }
}

fn is_yaml(path: &Path) -> bool {
    has_extension(path, &["yaml", "yml"])
}

fn has_extension(path: &Path, known: &[&str]) -> bool {
    path.extension().is_some_and(|extension| known.iter().any(|name| extension.eq_ignore_ascii_case(name)))
}
