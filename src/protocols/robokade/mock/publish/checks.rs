//! What the spec states of a submission's files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Draft, MB, extension, media, scan};
use crate::protocols::robokade::mock::Refused;

pub const FILES_LIMIT: usize = 8 * MB;
const FILE_COUNT_LIMIT: usize = 60;
/// The mock's own, since parsed JSON can take fifty times the room of its text.
const MANIFEST_LIMIT: usize = MB;
const EXTENSIONS: [&str; 11] = ["js", "json", "md", "css", "png", "webp", "jpg", "txt", "glb", "ogg", "mp3"];

/// The body of `POST /api/submit`.
#[derive(Debug, Deserialize)]
pub struct Package {
    files: BTreeMap<String, String>,
    #[serde(default)]
    pub note: String,
    /// A draft's id.
    pub media: Option<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Report(Vec<Line>);

#[derive(Debug, Serialize)]
struct Line {
    check: &'static str,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl Report {
    pub fn check(&mut self, check: &'static str, result: Result<(), String>) {
        self.0.push(Line { check, status: if result.is_ok() { "PASS" } else { "FAIL" }, message: result.err() });
    }

    /// One line for each fault, so that all can be fixed at once.
    fn check_each(&mut self, check: &'static str, results: impl Iterator<Item = Result<(), String>>) {
        let before = self.0.len();
        results.filter(Result::is_err).for_each(|fault| self.check(check, fault));
        if self.0.len() == before {
            self.check(check, Ok(()));
        }
    }

    pub fn passed(&self) -> bool {
        self.0.iter().all(|line| line.message.is_none())
    }
}

/// What the mock reads of game.json.
#[derive(Debug)]
pub struct Manifest {
    pub id: String,
    pub version: String,
    screenshots: Vec<String>,
    video: Option<String>,
}

impl Package {
    pub fn check_files(&self) -> (Report, Option<Manifest>) {
        let mut report = Report::default();
        let count = self.files.len();
        report.check("file count", within(count, FILE_COUNT_LIMIT, || format!("{count} files; the limit is 60")));
        if !report.passed() {
            return (report, None);
        }
        report.check_each("file types", self.files.keys().map(|path| check_type(path)));
        let contents: BTreeMap<&str, _> =
            self.files.iter().map(|(path, text)| (path.as_str(), bytes_of(text))).collect();
        let undecoded = contents.iter().filter(|(_, bytes)| bytes.is_none());
        report.check_each("encoding", undecoded.map(|(path, _)| Err(format!("{} is not valid base64", short(path)))));
        let size = contents.values().flatten().map(|bytes| bytes.len()).sum();
        report.check("size", within(size, FILES_LIMIT, || format!("{size} bytes; the limit is 8 MB")));
        let scripts = contents.iter().filter(|(path, _)| extension(path).is_ok_and(|extension| extension == "js"));
        let scripts = scripts.filter_map(|(path, bytes)| Some((*path, String::from_utf8_lossy(bytes.as_ref()?))));
        report.check_each("security scan", scripts.flat_map(|(path, code)| scan::faults(path, &code)).map(Err));
        let manifest = match contents.get("game.json") {
            Some(bytes) => Manifest::read(bytes.as_deref().unwrap_or_default()),
            None if contents.contains_key("arcade.json") => Err("the mock takes no Arcade games".into()),
            None => Err("game.json is missing".into()),
        };
        report.check("game.json", manifest.as_ref().map(drop).map_err(Clone::clone));
        (report, manifest.ok())
    }
}

impl Manifest {
    fn read(bytes: &[u8]) -> Result<Self, String> {
        within(bytes.len(), MANIFEST_LIMIT, || "the mock reads no more than 1 MB of it".into())?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let json: Value = serde_json::from_slice(bytes).map_err(|error| format!("it is not JSON: {error}"))?;
        let field = |key: &str| {
            let value =
                json[key].as_str().map(str::to_owned).or_else(|| json[key].as_number().map(ToString::to_string));
            let plain =
                |value: &String| (1..=64).contains(&value.len()) && extension(value).is_ok() && !value.contains('/');
            value.filter(plain).ok_or_else(|| format!("\"{key}\" must be up to 64 letters, digits and . _ -"))
        };
        // The spec does not say whether an entry is a path or an object that holds one.
        let path = |entry: &Value| {
            [entry, &entry["src"], &entry["path"], &entry["file"]]
                .into_iter()
                .find_map(Value::as_str)
                .map(str::to_owned)
        };
        let screenshots = json["screenshots"].as_array().into_iter().flatten().filter_map(path).collect();
        Ok(Self { id: field("id")?, version: field("version")?, screenshots, video: path(&json["video"]) })
    }

    pub fn check_media(&self, draft: Option<Result<Draft, Refused>>, is_new: bool) -> Result<(), String> {
        let draft = draft.transpose().map_err(|refused| refused.to_string())?;
        let count = self.screenshots.len();
        if count > 6 || (is_new && count == 0) {
            return Err(format!("game.json lists {count} screenshots; a new game needs 1 to 6"));
        }
        // An update without a draft keeps the media that it has.
        if draft.is_none() && !is_new {
            return Ok(());
        }
        let wanted = self.screenshots.iter().map(|path| (path, media::Kind::Screenshot));
        wanted.chain(self.video.iter().map(|path| (path, media::Kind::Video))).try_for_each(|(path, kind)| {
            let verdict = draft.as_ref().and_then(|draft| draft.verdict(path, kind));
            verdict
                .unwrap_or_else(|| Err("it was not uploaded".into()))
                .map_err(|why| format!("{}: {why}", short(path)))
        })
    }
}

fn check_type(path: &str) -> Result<(), String> {
    match extension(path)?.as_str() {
        "mp4" => Err(format!("{path}: an mp4 is only the game page's video, which is uploaded as media")),
        extension if EXTENSIONS.contains(&extension) => Ok(()),
        _ => Err(format!("{path}: the types are {}", EXTENSIONS.join(", "))),
    }
}

fn bytes_of(text: &str) -> Option<Cow<'_, [u8]>> {
    match text.strip_prefix("base64:") {
        Some(encoded) => BASE64_STANDARD.decode(encoded).ok().map(Cow::Owned),
        None => Some(Cow::Borrowed(text.as_bytes())),
    }
}

fn within(value: usize, limit: usize, fault: impl FnOnce() -> String) -> Result<(), String> {
    if value <= limit { Ok(()) } else { Err(fault()) }
}

fn short(path: &str) -> Cow<'_, str> {
    crate::input::excerpt(path, 60)
}
