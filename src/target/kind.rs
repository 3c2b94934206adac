//! The text after `--on`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use url::Url;

use super::adapter::in_process::Factory;
use crate::conformance::bot::Start;
use crate::input::{InputError, MASK, Secrets, unknown_name};
use crate::process::CommandLine;
use crate::run::ClientOptions;
use crate::spec::Role;

pub const KINDS: &[&str] =
    &["rules", "api", "board", "emu", "rig", "sketch", "adapter", "uci", "usi", "server", "bot", "webhook", "capture"];
/// Starts the name of a target that a settings file describes.
pub const NAMED: char = '@';

#[derive(Debug, Clone)]
pub enum Kind {
    Rules,
    Api,
    Board,
    #[cfg_attr(not(feature = "hardware"), allow(dead_code))]
    Emu(Option<PathBuf>),
    #[cfg_attr(not(feature = "hardware"), allow(dead_code))]
    Rig(PathBuf),
    Sketch(PathBuf),
    Adapter(CommandLine),
    /// A type that implements the library's `Adapter`.
    InProcess(Factory),
    Uci(CommandLine),
    Usi(CommandLine),
    Server(Url),
    Bot(Start),
    /// A recording of a bot's session.
    Capture(PathBuf),
}

impl Kind {
    /// Decides which clauses bind it.
    pub fn role(&self) -> Role {
        match self {
            Self::Rules => Role::Reference,
            Self::Api | Self::Server(_) => Role::Server,
            Self::Board | Self::Emu(_) | Self::Rig(_) | Self::Sketch(_) => Role::Board,
            Self::Adapter(_) | Self::InProcess(_) => Role::Library,
            Self::Uci(_) | Self::Usi(_) => Role::Engine,
            Self::Bot(_) | Self::Capture(_) => Role::Client,
        }
    }

    fn command_mut(&mut self) -> Option<&mut CommandLine> {
        match self {
            Self::Adapter(command) | Self::Uci(command) | Self::Usi(command) => Some(command),
            Self::Bot(Start::Command(command) | Start::Handler(command)) => Some(command),
            _ => None,
        }
    }
}

/// A target as the user named it.
#[derive(Debug, Clone)]
pub struct TargetName {
    kind: Kind,
    shown: String,
    secrets: Secrets,
    client: ClientOptions,
    known_failures: Option<PathBuf>,
}

/// What a settings file may say of a target, beyond the text after `--on`.
pub struct TargetSettings {
    pub folder: Option<PathBuf>,
    pub env: Vec<(String, String)>,
    /// The name of each file in the folder, and its template.
    pub files: Vec<(PathBuf, String)>,
    pub client: ClientOptions,
    pub known_failures: Option<PathBuf>,
}

impl TargetName {
    /// The targets of a run that names none.
    pub const DEFAULTS: [&str; 3] = ["rules", "api", "board"];

    pub fn in_process(type_name: &str, factory: Factory) -> Self {
        Self::new(Kind::InProcess(factory), format!("adapter={type_name}"), Secrets::default())
    }

    fn new(kind: Kind, shown: String, secrets: Secrets) -> Self {
        Self { kind, shown, secrets, client: ClientOptions::default(), known_failures: None }
    }

    /// The same target under `name`, with `settings`. `None` if it has no command for them to apply to.
    pub fn configured(mut self, name: &str, settings: TargetSettings) -> Option<Self> {
        let TargetSettings { folder, env, files, client, known_failures } = settings;
        env.iter().for_each(|(name, value)| drop(self.secrets.mask_value(name, value)));
        client.secret.iter().for_each(|secret| self.secrets.add(secret));
        if folder.is_some() || !env.is_empty() || !files.is_empty() {
            let command = self.kind.command_mut()?;
            *command =
                env.iter().fold(command.clone(), |it, (name, value)| it.env(name, value)).in_folder(folder, files);
        }
        Some(Self { shown: format!("{NAMED}{name}"), client, known_failures, ..self })
    }

    /// Numbers the names that are the same once their secrets are masked, so that no target passes on another's evidence.
    pub fn told_apart(mut targets: Vec<Self>) -> Vec<Self> {
        let mut counts = HashMap::new();
        for target in targets.iter_mut().filter(|target| target.shown.contains(MASK)) {
            let count = counts.entry(target.shown.clone()).and_modify(|count| *count += 1).or_insert(1);
            if *count > 1 {
                target.shown += &format!(" #{count}");
            }
        }
        targets
    }

    /// Those of `targets`, and those that their processes inherit.
    pub fn secrets_of(targets: &[Self]) -> Secrets {
        let mut secrets = Secrets::of_environment();
        targets.iter().for_each(|target| secrets.extend(&target.secrets));
        secrets
    }

    /// Its own, and else those of the run.
    pub fn client_options(&self, of_run: &ClientOptions) -> ClientOptions {
        self.client.or(of_run)
    }

    pub fn known_failures(&self) -> Option<&Path> {
        self.known_failures.as_deref()
    }

    /// The files that it may be made of.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.kind {
            Kind::Emu(Some(file)) | Kind::Rig(file) | Kind::Capture(file) => vec![file.clone()],
            kind => kind.clone().command_mut().map(|command| command.paths().collect()).unwrap_or_default(),
        }
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// As reports show it: without passwords and tokens.
    pub fn as_str(&self) -> &str {
        &self.shown
    }
}

impl FromStr for TargetName {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let (word, value) = text.split_once('=').map_or((text, None), |(word, value)| (word, Some(value)));
        let word = word.trim().to_ascii_lowercase();
        let needed = |what: &str| {
            value
                .filter(|value| !value.trim().is_empty())
                .ok_or_else(|| InputError::new(format!("write {word}={what}")))
        };
        let kind = match (word.as_str(), value) {
            ("rules", None) => Kind::Rules,
            ("api", None) => Kind::Api,
            ("board", None) => Kind::Board,
            ("emu", None) => Kind::Emu(None),
            ("bot", None) => Kind::Bot(Start::ByOwner),
            ("rules" | "api" | "board", Some(_)) => return Err(InputError::new(format!("`{word}` takes no value"))),
            ("emu", _) => Kind::Emu(Some(needed("FILE")?.into())),
            ("rig", _) => Kind::Rig(needed("FILE")?.into()),
            ("sketch", _) => Kind::Sketch(needed("DIR")?.into()),
            ("adapter", _) => Kind::Adapter(CommandLine::parse(needed("COMMAND")?)?),
            ("uci", _) => Kind::Uci(CommandLine::parse(needed("COMMAND")?)?),
            ("usi", _) => Kind::Usi(CommandLine::parse(needed("COMMAND")?)?),
            ("bot", _) => Kind::Bot(Start::Command(CommandLine::parse(needed("COMMAND")?)?)),
            ("webhook", _) => Kind::Bot(match base_url(needed("COMMAND or webhook=URL")?) {
                Ok(url) => Start::RunningHandler(url),
                Err(_) => Start::Handler(CommandLine::parse(needed("COMMAND")?)?),
            }),
            ("capture", _) => Kind::Capture(needed("FILE")?.into()),
            ("server", _) => Kind::Server(base_url(needed("URL")?)?),
            _ => return Err(InputError::new(format!("unknown target `{word}`")).hint(unknown_name(&word, KINDS))),
        };
        let mut secrets = Secrets::default();
        let shown = match (&kind, value) {
            (_, None) => word,
            (Kind::Server(_) | Kind::Bot(Start::RunningHandler(_)), Some(url)) => {
                format!("{word}={}", secrets.mask_url(url))
            }
            (_, Some(command)) => format!("{word}={}", secrets.mask_command(command)),
        };
        Ok(Self::new(kind, shown, secrets))
    }
}

fn base_url(text: &str) -> Result<Url, InputError> {
    Url::parse(text.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| InputError::new("a server's URL starts with http:// or https://"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_stay_out_of_the_name() {
        for (given, shown) in [
            (
                "server=https://me:hunter2@example.test/api?token=abc&x=1",
                "server=https://***@example.test/api?token=***&x=1",
            ),
            ("bot=env BOT_TOKEN=abc ./bot --api-key xyz {url}", "bot=env BOT_TOKEN=*** ./bot --api-key *** {url}"),
            ("bot=./bot --leak-token --fast", "bot=./bot --leak-token --fast"),
            ("adapter=python3 token.py a=b", "adapter=python3 token.py a=b"),
        ] {
            assert_eq!(given.parse::<TargetName>().unwrap().as_str(), shown);
        }
    }
}
