//! `touchmove.toml`: named targets and default flags.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use clap::ValueEnum;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::client_flags::{https_url, webhook_path};
use crate::input::{InputError, Legacy, read_text, unknown_name};
use crate::run::ClientOptions;
use crate::spec::Spec;
use crate::target::{KINDS, NAMED, TargetName, TargetSettings};

/// In the working folder.
const FILE: &str = "touchmove.toml";
const MAX_BYTES: u64 = 1 << 20;

type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    #[serde(default)]
    defaults: BTreeMap<Text, Value>,
    #[serde(default)]
    targets: BTreeMap<Text, WrittenTarget>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
struct WrittenTarget {
    on: Text,
    spec: Option<Text>,
    folder: Option<Text>,
    #[serde(default)]
    env: BTreeMap<String, String>,
    #[serde(default)]
    files: BTreeMap<Text, Text>,
    known_failures: Option<PathBuf>,
    intercept: Option<Text>,
    secret: Option<String>,
    webhook_path: Option<Text>,
}

#[derive(Default)]
pub struct Config {
    pub defaults: Vec<DefaultFlag>,
    targets: Vec<(Option<Spec>, TargetName)>,
    templates: Vec<PathBuf>,
}

pub struct DefaultFlag {
    pub name: String,
    /// As on a command line.
    pub words: Vec<String>,
    line: usize,
}

impl DefaultFlag {
    pub fn error(&self, cause: impl Into<String>) -> InputError {
        InputError::new(cause).in_file(FILE).at_line(self.line)
    }
}

/// The file's settings, or none if there is no such file.
pub fn get() -> Result<&'static Config, InputError> {
    static CONFIG: LazyLock<Result<Config, InputError>> = LazyLock::new(|| match Path::new(FILE).exists() {
        true => ConfigText(&read_text(FILE.as_ref(), MAX_BYTES, Legacy::Latin1)?).read(),
        false => Ok(Config::default()),
    });
    CONFIG.as_ref().map_err(Clone::clone)
}

/// Reads the text after `--on`, which may be the name of one of the file's targets.
pub fn target(text: &str) -> Result<TargetName, InputError> {
    let as_written = text.parse::<TargetName>();
    if as_written.is_ok() || text.contains('=') {
        return as_written;
    }
    let (name, targets) = (text.trim_start_matches(NAMED), get()?.all_targets());
    let names: Vec<&str> = targets.iter().map(|target| target.as_str().trim_start_matches(NAMED)).collect();
    match names.iter().position(|&known| known == name) {
        Some(index) => Ok(targets[index].clone()),
        None if names.is_empty() || KINDS.contains(&name) => as_written,
        None => as_written.map_err(|error| error.hint(unknown_name(name, &[&names, KINDS].concat()))),
    }
}

impl Config {
    /// The files that it was read from.
    pub fn files(&self) -> Vec<PathBuf> {
        self.templates.iter().cloned().chain([FILE.into()]).collect()
    }

    pub fn all_targets(&self) -> Vec<TargetName> {
        self.targets.iter().map(|(_, target)| target.clone()).collect()
    }

    /// The spec and the targets of a certificate. The file supplies what the command leaves out.
    pub fn certificate(&self, spec: Option<Spec>, on: &[TargetName]) -> Result<(Spec, Vec<TargetName>), InputError> {
        let is_chosen = |(own, target): &&(Option<Spec>, TargetName)| match on {
            [] => own.is_some() && spec.is_none_or(|spec| *own == Some(spec)),
            _ => on.iter().any(|given| given.as_str() == target.as_str()),
        };
        let chosen = || self.targets.iter().filter(is_chosen);
        let targets = if on.is_empty() { chosen().map(|(_, target)| target.clone()).collect() } else { on.to_vec() };
        let mut specs: Vec<Spec> =
            spec.map_or_else(|| chosen().filter_map(|(spec, _)| *spec).collect(), |spec| vec![spec]);
        specs.sort_by_key(|spec| spec.name());
        specs.dedup();
        let (cause, hint) = match specs[..] {
            _ if targets.is_empty() => {
                ("there is no target to certify", format!("give --on TARGET, or name targets with this spec in {FILE}"))
            }
            [spec] => return Ok((spec, targets)),
            [] => ("the spec is missing", "write it after `certify`, as in `touchmove certify chess --on …`".into()),
            [first, ..] => (
                "a certificate has one spec, and these targets have several",
                format!("name one: `touchmove certify {}`", first.name()),
            ),
        };
        Err(InputError::new(cause).hint(hint))
    }
}

struct ConfigText<'a>(&'a str);

impl ConfigText<'_> {
    fn line(&self, offset: usize) -> usize {
        self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    fn error(&self, at: &Text, cause: impl ToString) -> InputError {
        InputError::new(cause.to_string()).in_file(FILE).at_line(self.line(at.span().start))
    }

    fn parse<T, E: ToString>(
        &self,
        text: Option<&Text>,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, InputError> {
        text.map(|text| read(text.get_ref()).map_err(|cause| self.error(text, cause))).transpose()
    }

    fn read(&self) -> Result<Config, InputError> {
        let written: Written = toml::from_str(self.0).map_err(|error| {
            InputError::new(error.message()).in_file(FILE).at_line(error.span().map(|span| self.line(span.start)))
        })?;
        let templates = written.targets.values().flat_map(|target| target.files.values());
        Ok(Config {
            templates: templates.map(|path| path.get_ref().into()).collect(),
            defaults: written
                .defaults
                .iter()
                .map(|(name, value)| self.default(name, value))
                .collect::<Result<_, _>>()?,
            targets: written
                .targets
                .into_iter()
                .map(|(name, target)| self.target(&name, target))
                .collect::<Result<_, _>>()?,
        })
    }

    fn default(&self, name: &Text, value: &Value) -> Result<DefaultFlag, InputError> {
        let flag = name.get_ref().replace('_', "-");
        let word = |value: &Value| match value {
            Value::Boolean(is_set) => Ok(is_set.then(|| format!("--{flag}"))),
            Value::String(text) => Ok(Some(format!("--{flag}={text}"))),
            Value::Integer(number) => Ok(Some(format!("--{flag}={number}"))),
            _ => Err(self.error(name, format!("`{flag}` takes text, a whole number, true, or a list of those"))),
        };
        let values = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
        let words = values.iter().filter_map(|value| word(value).transpose()).collect::<Result<_, _>>()?;
        Ok(DefaultFlag { name: flag, words, line: self.line(name.span().start) })
    }

    fn target(&self, name: &Text, written: WrittenTarget) -> Result<(Option<Spec>, TargetName), InputError> {
        let is_plain = |c: char| c.is_alphanumeric() || "-_.".contains(c);
        if !name.get_ref().chars().all(is_plain) || KINDS.contains(&name.get_ref().to_lowercase().as_str()) {
            return Err(
                self.error(name, "a target's name has letters, digits and `-_.`, and is not that of a kind of target")
            );
        }
        let specs: Vec<&str> = Spec::all().map(Spec::name).collect();
        let spec = |text: &str| {
            Spec::from_str(text, true).map_err(|_| format!("unknown spec `{text}`; {}", unknown_name(text, &specs)))
        };
        let folder = |text: &str| {
            Some(PathBuf::from(text)).filter(|path| path.is_dir()).ok_or(format!("there is no folder `{text}`"))
        };
        let mut files = Vec::new();
        for (name, template) in &written.files {
            let path = PathBuf::from(name.get_ref());
            if !path.components().all(|part| matches!(part, Component::Normal(_))) || path.file_name().is_none() {
                return Err(self.error(name, "a file's name is relative to the target's folder, and has no `..`"));
            }
            let text = read_text(template.get_ref().as_ref(), MAX_BYTES, Legacy::Latin1);
            files.push((path, text.map_err(|error| self.error(template, error))?));
        }
        let settings = TargetSettings {
            folder: self.parse(written.folder.as_ref(), folder)?,
            env: written.env.into_iter().collect(),
            files,
            client: ClientOptions {
                intercept: self.parse(written.intercept.as_ref(), https_url)?,
                webhook_path: self.parse(written.webhook_path.as_ref(), webhook_path)?,
                secret: written.secret,
                ..ClientOptions::default()
            },
            known_failures: written.known_failures,
        };
        let target: TargetName = written.on.get_ref().parse().map_err(|error| self.error(&written.on, error))?;
        let target = target.configured(name.get_ref(), settings);
        let target =
            target.ok_or_else(|| self.error(name, "`folder`, `env` and `files` need a target with a command"))?;
        Ok((self.parse(written.spec.as_ref(), spec)?, target))
    }
}
