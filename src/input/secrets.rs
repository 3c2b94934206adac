//! Secrets in a user's command or URL: what reports show in their place, and how they are kept out of other text.

use std::borrow::Cow;

pub const MASK: &str = "***";
/// A part of a name that ends so makes it the name of a secret.
const SECRET_ENDINGS: &[&str] = &["token", "secret", "password", "passwd", "passphrase", "apikey", "credentials"];
const SECRET_PARTS: &[&str] = &["key", "pass", "auth", "authorization", "cookie"];
/// A name that ends so says where a secret is.
const PLACES: &[&str] = &["file", "path", "dir", "sock", "stdin", "url"];
/// A shorter value would match ordinary words of a program's output.
const SHORTEST_GIVEN: usize = 4;
const SHORTEST_INHERITED: usize = 8;
/// So much of a secret is masked where a quotation is cut, and so long a line of one that has several.
const SHORTEST_PART: usize = 8;
/// How deep `sh -c` and the like are followed. A command that is nested deeper is masked whole.
const MAX_DEPTH: usize = 4;

#[derive(Debug, Clone, Default)]
pub struct Secrets(Vec<String>);

impl Secrets {
    /// The values of our own variables that are named like secrets. Children inherit them.
    pub fn of_environment() -> Self {
        let variables = std::env::vars_os().filter(|(name, _)| names_secret(&name.to_string_lossy()));
        let values = variables.filter_map(|(_, value)| value.into_string().ok());
        values.filter(|value| value.len() >= SHORTEST_INHERITED).fold(Self::default(), |mut all, value| {
            all.add(&value);
            all
        })
    }

    pub fn add(&mut self, secret: &str) {
        if secret.len() >= SHORTEST_GIVEN {
            // The longest first, since one may hold another.
            let place = self.0.partition_point(|known| known.len() > secret.len());
            self.0.insert(place, secret.into());
        }
        // A program's output is quoted line by line.
        if secret.contains('\n') {
            secret.lines().map(str::trim).filter(|line| line.len() >= SHORTEST_PART).for_each(|line| self.add(line));
        }
    }

    pub fn extend(&mut self, other: &Self) {
        other.0.iter().for_each(|secret| self.add(secret));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn redact(&self, text: &mut String) {
        for secret in &self.0 {
            if text.contains(secret) {
                *text = text.replace(secret, MASK);
            }
        }
        if text.contains('…') {
            *text = text.split_inclusive('…').map(|part| self.without_cut_secret(part)).collect();
        }
    }

    /// Masks the start of a secret that `part` was cut in.
    fn without_cut_secret<'a>(&self, part: &'a str) -> Cow<'a, str> {
        let Some(kept) = part.strip_suffix('…') else { return part.into() };
        let start_of = |secret: &String| {
            let head = secret.get(..secret.ceil_char_boundary(SHORTEST_PART))?;
            kept.match_indices(head).map(|(at, _)| at).find(|&at| secret.starts_with(&kept[at..]))
        };
        self.0.iter().filter_map(start_of).min().map_or(part.into(), |at| format!("{}{MASK}…", &kept[..at]).into())
    }

    /// `command` without its secrets, which are added to these. It is rewritten only if it has any.
    pub fn mask_command(&mut self, command: &str) -> String {
        self.mask_words(command, 0)
    }

    /// The same for a variable's value.
    pub fn mask_value(&mut self, name: &str, value: &str) -> String {
        if names_secret(name) { self.mask(value) } else { self.mask_word(value, 0) }
    }

    /// The same for the login and the parameters of a URL.
    pub fn mask_url(&mut self, url: &str) -> String {
        let (base, query) = url.split_once('?').map_or((url, None), |(base, query)| (base, Some(query)));
        let login = base.split_once("://").and_then(|(scheme, rest)| Some((scheme, rest.rsplit_once('@')?)));
        let mut shown = match login.filter(|(_, (login, _))| !login.contains('/')) {
            Some((scheme, (login, host))) => {
                self.add(login.split_once(':').map_or(login, |(_, password)| password));
                format!("{scheme}://{MASK}@{host}")
            }
            None => base.to_owned(),
        };
        for (index, parameter) in query.into_iter().flat_map(|query| query.split('&')).enumerate() {
            shown.push(if index == 0 { '?' } else { '&' });
            match parameter.split_once('=').filter(|(name, _)| names_secret(name)) {
                Some((name, value)) => shown += &format!("{name}={}", self.mask(value)),
                None => shown += parameter,
            }
        }
        shown
    }

    /// A placeholder such as `{token}` is no secret.
    fn mask(&mut self, value: &str) -> String {
        let name = value.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
        if value.is_empty() || value == MASK || name.is_some_and(|name| name.chars().all(char::is_alphabetic)) {
            return value.into();
        }
        // In a shell script the word may end in an operator.
        self.add(value.trim_end_matches([';', '&']));
        MASK.into()
    }

    fn mask_words(&mut self, command: &str, depth: usize) -> String {
        if depth > MAX_DEPTH {
            return self.mask(command);
        }
        let words = shlex::split(command).unwrap_or_else(|| command.split_whitespace().map(Into::into).collect());
        let (mut shown, mut previous) = (Vec::new(), "");
        for word in &words {
            let is_secret_flag = previous.starts_with('-') && !previous.contains('=') && names_secret(previous);
            shown.push(match previous {
                _ if is_secret_flag && !word.starts_with("--") => self.mask(word),
                _ if previous.eq_ignore_ascii_case("bearer") => self.mask(word),
                "-c" => self.mask_words(word, depth + 1),
                _ => self.mask_word(word, depth),
            });
            previous = word;
        }
        if shown == words {
            command.into()
        } else {
            shown.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
        }
    }

    fn mask_word(&mut self, word: &str, depth: usize) -> String {
        let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_-.".contains(c));
        let split = |separator| word.split_once(separator).filter(|(name, _)| is_name(name));
        match (split("="), split(": ")) {
            (Some((name, value)), _) if names_secret(name) => format!("{name}={}", self.mask(value)),
            (Some((name, value)), _) if depth <= MAX_DEPTH => format!("{name}={}", self.mask_word(value, depth + 1)),
            (_, Some((header, value))) if names_secret(header) && !value.to_lowercase().starts_with("bearer ") => {
                format!("{header}: {}", self.mask(value))
            }
            _ if word.contains(char::is_whitespace) => self.mask_words(word, depth + 1),
            _ if word.contains("://") => self.mask_url(word),
            _ => word.into(),
        }
    }
}

fn names_secret(name: &str) -> bool {
    let name = snake_case(name);
    let mut parts = name.split(|c: char| !c.is_ascii_alphabetic()).filter(|part| !part.is_empty());
    let is_secret = |part: &str| SECRET_PARTS.contains(&part) || SECRET_ENDINGS.iter().any(|end| part.ends_with(end));
    !parts.clone().next_back().is_some_and(|last| PLACES.contains(&last)) && parts.any(is_secret)
}

/// `secretKey` has two parts, as `SECRET_KEY` has.
fn snake_case(name: &str) -> String {
    let (mut words, mut follows_lower_case) = (String::new(), false);
    for c in name.chars() {
        if follows_lower_case && c.is_ascii_uppercase() {
            words.push('_');
        }
        words.push(c.to_ascii_lowercase());
        follows_lower_case = c.is_ascii_lowercase();
    }
    words
}

fn quoted(word: &str) -> Cow<'_, str> {
    match word.is_empty() || word.contains(|c: char| c.is_whitespace() || "'\"\\#".contains(c)) {
        true => format!("'{}'", word.replace('\'', r"'\''")).into(),
        false => word.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_secret_is_masked_whole_under_any_usual_name() {
        for (given, shown) in [
            ("env AWS_SECRET_ACCESS_KEY=hunter2 ./bot", "env AWS_SECRET_ACCESS_KEY=*** ./bot"),
            ("env API_KEY_PROD=hunter2 TOKEN_A=hunter2 ./bot", "env API_KEY_PROD=*** TOKEN_A=*** ./bot"),
            ("env 'TOKEN=a b&hunter2?x=y' ./bot 'a b'", "env TOKEN=*** ./bot 'a b'"),
            ("./bot --api-key 'a hunter2' --password=hunter2 {url}", "./bot --api-key *** --password=*** {url}"),
            ("./bot --secretKey hunter2 accessKey=hunter2", "./bot --secretKey *** accessKey=***"),
            ("sh -c 'TOKEN=hunter2 ./bot {url}'", "sh -c 'TOKEN=*** ./bot {url}'"),
            ("curl -H 'Authorization: Bearer hunter2'", "curl -H 'Authorization: Bearer ***'"),
            ("curl -H 'X-Api-Key: hunter2'", "curl -H 'X-Api-Key: ***'"),
            ("./bot --db=x://me:hunter2@h/d?a=1&token=hunter2", "./bot --db=x://***@h/d?a=1&token=***"),
        ] {
            assert_eq!(Secrets::default().mask_command(given), shown);
        }
    }

    #[test]
    fn a_command_without_secrets_stays_as_it_is_written() {
        for command in [
            "./bot --leak-token --fast",
            "python3  \"token.py\" a=b",
            "env TOKEN={token} ./bot --secret {secret} --token-file t.txt --max-tokens 100",
        ] {
            assert_eq!(Secrets::default().mask_command(command), command);
        }
    }

    #[test]
    fn what_is_masked_in_the_command_is_masked_in_other_text() {
        let (mut secrets, mut output) = (Secrets::default(), "bad key hunter2&more, or hunter2".to_owned());
        secrets.mask_command("env A_TOKEN=hunter2 'B_TOKEN=hunter2&more' ./bot");
        secrets.redact(&mut output);
        assert_eq!(output, "bad key ***, or ***");
    }

    #[test]
    fn part_of_a_secret_is_masked_too() {
        for (command, output, shown) in [
            ("env TOKEN=hunter2-and-more ./bot", "got `hunter2-an…`, and hunter…", "got `***…`, and hunter…"),
            ("env 'KEY=first line\nsecond line' ./bot", "stderr: second line", "stderr: ***"),
            ("sh -c 'export TOKEN=hunter2; ./bot'", "hunter2 is wrong", "*** is wrong"),
        ] {
            let (mut secrets, mut output) = (Secrets::default(), output.to_owned());
            secrets.mask_command(command);
            secrets.redact(&mut output);
            assert_eq!(output, shown);
        }
    }
}
