//! The files that the Arduino tools, or PlatformIO, would build.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::platformio::Project;
use crate::input::{self, InputError, Legacy};

const LARGEST_FILE: u64 = 16 << 20;

#[derive(Debug)]
pub struct Sources {
    /// The sketch's own folders of headers.
    pub includes: Vec<PathBuf>,
    /// Flags such as `-DNAME=1`.
    pub macros: Vec<String>,
    /// The `.ino` files, the main one first. Together they are one unit.
    pub tabs: Vec<PathBuf>,
    /// The C and C++ files.
    pub units: Vec<PathBuf>,
    /// A file such as `arduino_secrets_template.h`, which its user is meant to copy and fill in.
    pub secrets_template: Option<String>,
}

impl Sources {
    /// `path` is a sketch's folder, or a file in it.
    pub fn find(path: &Path) -> Result<Self, InputError> {
        let problem = |cause: String| InputError::new(cause).in_file(path.display());
        let folder = match path.parent().filter(|_| path.is_file()) {
            Some(parent) if parent.as_os_str().is_empty() => Path::new("."),
            parent => parent.unwrap_or(path),
        };
        let full_path = folder.canonicalize().map_err(|error| problem(format!("cannot open the sketch: {error}")))?;
        let project = Project::read(folder)?;
        let is_platformio = project.is_some();
        let Project { source, includes, libraries, macros } = project.unwrap_or_else(|| Project::plain(folder));
        let beside = files(&source, 1);
        let mut tabs: Vec<PathBuf> =
            beside.iter().filter(|file| has_extension(file, &["ino", "pde"])).cloned().collect();
        tabs.sort_by_cached_key(|tab| (tab.file_stem() != full_path.file_name(), !text(tab).contains("void setup")));
        // To the Arduino tools, subfolders other than `src` can be sketches of their own.
        let mut units = match is_platformio {
            true => files(&source, usize::MAX),
            false => [beside, files(&source.join("src"), usize::MAX)].concat(),
        };
        units.retain(|file| is_unit(file));
        if tabs.is_empty() && units.is_empty() {
            return Err(problem("this folder holds no .ino or .cpp file".into())
                .hint("give the folder that holds the sketch's main .ino file, or its platformio.ini".to_owned()));
        }
        let template = includes.iter().flat_map(|folder| files(folder, 1)).find(|file| name(file).contains("secrets"));
        units.extend(libraries.iter().flat_map(|(folder, depth)| files(folder, *depth)).filter(|file| is_unit(file)));
        let includes = includes.into_iter().chain(libraries.into_iter().map(|(folder, _)| folder)).collect();
        Ok(Self { includes, macros, tabs, units, secrets_template: template.map(|file| text(&file)) })
    }
}

fn is_unit(file: &Path) -> bool {
    has_extension(file, &["cpp", "cc", "cxx", "c"])
}

/// Hidden files and folders, such as the `._` twins that macOS leaves, are passed over.
fn files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).max_depth(depth).sort_by_file_name().into_iter();
    let shown = entries.filter_entry(|entry| entry.depth() == 0 || !name(entry.path()).starts_with('.'));
    shown.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect()
}

fn name(file: &Path) -> &str {
    file.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

pub fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    file.extension().and_then(OsStr::to_str).is_some_and(|extension| extensions.contains(&extension))
}

/// If a file that matters cannot be read, the compiler will say so.
fn text(file: &Path) -> String {
    input::read_text(file, LARGEST_FILE, Legacy::Latin1).unwrap_or_default()
}
