//! The layout of a PlatformIO project.

use std::path::{Path, PathBuf};

use super::{ONLY_RP2040, shim};
use crate::input::{self, InputError, Legacy};

const LARGEST_FILE: u64 = 1 << 20;

pub struct Project {
    pub source: PathBuf,
    pub includes: Vec<PathBuf>,
    /// The folder of each library's headers and code, and how deep its code lies in that.
    pub libraries: Vec<(PathBuf, usize)>,
    pub macros: Vec<String>,
}

impl Project {
    /// A sketch as the Arduino tools lay it out.
    pub fn plain(folder: &Path) -> Self {
        Self { source: folder.into(), includes: vec![folder.into()], libraries: Vec::new(), macros: Vec::new() }
    }

    /// `None` if `folder` has no `platformio.ini`. Of several environments, one for the RP2040 is taken.
    pub fn read(folder: &Path) -> Result<Option<Self>, InputError> {
        let path = folder.join("platformio.ini");
        if !path.is_file() {
            return Ok(None);
        }
        let text = input::read_text(&path, LARGEST_FILE, Legacy::Latin1)?;
        let settings = settings(&text);
        let value = |section: &str, key: &str| {
            let of = |section: &str| settings.iter().find(|it| (it.section, it.key) == (section, key));
            of(section).or_else(|| of("env")).map_or("", |it| it.value.trim())
        };
        let environments = || settings.iter().map(|it| it.section).filter(|section| section.starts_with("env:"));
        let is_on = |section: &str, platform| value(section, "platform").contains(platform);
        let suited = environments().find(|it| is_on(it, "raspberrypi"));
        let environment = suited.or_else(|| environments().find(|it| !is_on(it, "espressif")));
        if environment.is_none() && environments().next().is_some() {
            return Err(InputError::new(ONLY_RP2040).in_file(path.display()));
        }
        let environment = environment.unwrap_or("env");
        let place =
            |key, usual| folder.join(Some(value("platformio", key)).filter(|it| !it.is_empty()).unwrap_or(usual));

        let source = place("src_dir", "src");
        let (mut includes, mut macros) = (vec![source.clone(), place("include_dir", "include")], Vec::new());
        let flags = value(environment, "build_flags").replace("-D ", "-D").replace("-I ", "-I");
        for flag in shlex::split(&flags).unwrap_or_default() {
            match flag.strip_prefix("-I") {
                Some(headers) => includes.push(folder.join(headers)),
                None => macros.extend(flag.starts_with("-D").then_some(flag)),
            }
        }
        let downloads = folder.join(".pio/libdeps").join(environment.trim_start_matches("env:"));
        let libraries = [place("lib_dir", "lib"), downloads].iter().flat_map(|it| libraries_in(it)).collect();
        Ok(Some(Self { source, includes, libraries, macros }))
    }
}

/// Those that the shim stands in for are left out.
fn libraries_in(folder: &Path) -> Vec<(PathBuf, usize)> {
    let mut all: Vec<PathBuf> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    all.sort();
    let layout = |library: PathBuf| match library.join("src") {
        source if source.is_dir() => (source, usize::MAX),
        _ => (library, 1),
    };
    let is_needed = |folder: &Path| folder.is_dir() && !shim::LIBRARIES.iter().any(|name| folder.join(name).is_file());
    all.into_iter().map(layout).filter(|(folder, _)| is_needed(folder)).collect()
}

struct Setting<'a> {
    section: &'a str,
    key: &'a str,
    value: String,
}

/// An indented line goes on with the value before it.
fn settings(text: &str) -> Vec<Setting<'_>> {
    let (mut section, mut settings) = ("", Vec::<Setting>::new());
    for line in text.lines().filter(|line| !line.trim_start().starts_with([';', '#'])) {
        let line = line.split(" ;").next().unwrap_or_default();
        match (line.strip_prefix('['), settings.last_mut(), line.split_once('=')) {
            (Some(heading), ..) => section = heading.trim_end().trim_end_matches(']'),
            (_, Some(last), _) if line.starts_with([' ', '\t']) => last.value += line,
            (.., Some((key, value))) => settings.push(Setting { section, key: key.trim(), value: value.into() }),
            _ => {}
        }
    }
    settings
}
