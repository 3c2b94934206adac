//! The text after `--on`.

use std::path::PathBuf;
use std::str::FromStr;

use url::Url;

use super::adapter::in_process::Factory;
use crate::input::{InputError, unknown_name};
use crate::process::CommandLine;
use crate::spec::Role;

pub const KINDS: &[&str] = &["rules", "api", "board", "emu", "rig", "sketch", "adapter", "uci", "usi", "server", "bot"];
const SECRET_WORDS: &[&str] = &["token", "secret", "password", "apikey", "api-key", "api_key"];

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
    /// Without a command, its owner starts it.
    Bot(Option<CommandLine>),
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
            Self::Bot(_) => Role::Client,
        }
    }
}

/// A target as the user named it.
#[derive(Debug, Clone)]
pub struct TargetName {
    kind: Kind,
    shown: String,
}

impl TargetName {
    /// The targets of a run that names none.
    pub const DEFAULTS: [&str; 3] = ["rules", "api", "board"];

    pub fn in_process(type_name: &str, factory: Factory) -> Self {
        Self { kind: Kind::InProcess(factory), shown: format!("adapter={type_name}") }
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
            ("bot", None) => Kind::Bot(None),
            ("rules" | "api" | "board", Some(_)) => return Err(InputError::new(format!("`{word}` takes no value"))),
            ("emu", _) => Kind::Emu(Some(needed("FILE")?.into())),
            ("rig", _) => Kind::Rig(needed("FILE")?.into()),
            ("sketch", _) => Kind::Sketch(needed("DIR")?.into()),
            ("adapter", _) => Kind::Adapter(CommandLine::parse(needed("COMMAND")?)?),
            ("uci", _) => Kind::Uci(CommandLine::parse(needed("COMMAND")?)?),
            ("usi", _) => Kind::Usi(CommandLine::parse(needed("COMMAND")?)?),
            ("bot", _) => Kind::Bot(Some(CommandLine::parse(needed("COMMAND")?)?)),
            ("server", _) => Kind::Server(base_url(needed("URL")?)?),
            _ => return Err(InputError::new(format!("unknown target `{word}`")).hint(unknown_name(&word, KINDS))),
        };
        let written = value.map_or(word.clone(), |value| format!("{word}={value}"));
        Ok(Self { kind, shown: without_secrets(&written) })
    }
}

fn base_url(text: &str) -> Result<Url, InputError> {
    Url::parse(text.trim())
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"))
        .ok_or_else(|| InputError::new("a server's URL starts with http:// or https://"))
}

/// Hides URL credentials, and the value of any flag, variable or parameter that is named like a secret.
fn without_secrets(text: &str) -> String {
    let names_secret = |name: &str| {
        let name = name.to_ascii_lowercase();
        SECRET_WORDS.iter().any(|word| name.ends_with(word))
    };
    let mut shown = String::new();
    let mut hiding = false;
    for piece in text.split_inclusive([' ', '=', '&', '?']) {
        let word = piece.trim_end_matches([' ', '=', '&', '?']);
        let separator = &piece[word.len()..];
        match word.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?))) {
            _ if hiding && !word.is_empty() && !word.starts_with("--") => shown += "***",
            Some((scheme, (login, host))) if !login.contains('/') => shown += &format!("{scheme}://***@{host}"),
            _ => shown += word,
        }
        shown += separator;
        hiding =
            word.eq_ignore_ascii_case("bearer") || (names_secret(word) && (separator == "=" || word.starts_with('-')));
    }
    shown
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
