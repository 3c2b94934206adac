//! The command that repeats one result.

use crate::report::RunInfo;
use crate::run::CaseResult;

pub fn again(result: &CaseResult, info: &RunInfo, flags: &[String]) -> String {
    let (seed, games) = (info.seed.to_string(), info.games.map(|games| games.to_string()));
    let mut words = match (&result.file, &info.spec) {
        (None, Some(spec)) => {
            vec!["touchmove", &info.command, spec, "--on", &result.target, "--filter", &result.scenario]
        }
        (file, _) => vec!["touchmove", "run", file.as_deref().unwrap_or_default(), "--on", &result.target],
    };
    if info.seed != 0 {
        words.extend(["--seed", &seed]);
    }
    if let Some(games) = games.as_deref().filter(|_| result.file.is_none()) {
        words.extend(["--games", games]);
    }
    if let Some(revision) = info.revision.as_deref() {
        words.extend(["--revision", revision]);
    }
    words.extend(info.slow.then_some("--slow"));
    words.extend(info.lacks.iter().flat_map(|prefix| ["--lacks", prefix]));
    words.extend(flags.iter().map(String::as_str));
    shell_line(words)
}

/// `words` as a command for a shell.
pub fn shell_line<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    // shlex would quote every `=`, and so every target.
    let quoted = |word: &str| match word.chars().all(|c| c.is_alphanumeric() || "=/.:_-+@,".contains(c)) {
        true => word.to_owned(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    };
    words.into_iter().map(quoted).collect::<Vec<_>>().join(" ")
}
