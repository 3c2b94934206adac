//! A set of media files, declared first and then uploaded one at a time.

use std::collections::BTreeMap;

use serde::Deserialize;
use sha2::{Digest, Sha256};

use super::media::Kind;
use super::{MB, extension};
use crate::protocols::robokade::mock::Refused;

const MEDIA_LIMIT: usize = 14 * MB;
/// Six screenshots and a video.
const FILE_COUNT_LIMIT: usize = 7;

#[derive(Debug, Clone, Deserialize)]
pub struct Declared {
    path: String,
    size: usize,
    sha256: String,
}

#[derive(Debug, Clone)]
pub struct Draft {
    pub id: String,
    pub account: String,
    files: BTreeMap<String, File>,
}

#[derive(Debug, Clone)]
struct File {
    declared: Declared,
    kind: Kind,
    /// Once it is uploaded: whether it suits a game's page.
    verdict: Option<Result<(), String>>,
}

impl Draft {
    pub fn new(id: String, account: String, declared: Vec<Declared>) -> Result<Self, Refused> {
        if !(1..=FILE_COUNT_LIMIT).contains(&declared.len()) {
            return Err(Refused::bad("a draft has 1 to 7 files"));
        }
        let mut files = BTreeMap::new();
        for declared in declared {
            let (path, kind) = (declared.path.clone(), declared.check()?);
            if files.insert(path.clone(), File { declared, kind, verdict: None }).is_some() {
                return Err(Refused::bad(format!("{path} is listed twice")));
            }
        }
        if files.values().map(|file| file.declared.size).sum::<usize>() > MEDIA_LIMIT {
            return Err(Refused::TooLarge("the media are limited to 14 MB in all".into()));
        }
        Ok(Self { id, account, files })
    }

    pub fn size_of(&self, path: &str) -> Result<usize, Refused> {
        self.files.get(path).map(|file| file.declared.size).ok_or_else(undeclared)
    }

    pub fn upload(&mut self, path: &str, bytes: &[u8]) -> Result<(), Refused> {
        let file = self.files.get_mut(path).ok_or_else(undeclared)?;
        if bytes.len() != file.declared.size {
            return Err(Refused::bad(format!("{} bytes came, and {} were declared", bytes.len(), file.declared.size)));
        }
        if !hex::encode(Sha256::digest(bytes)).eq_ignore_ascii_case(&file.declared.sha256) {
            return Err(Refused::bad("the bytes do not have the declared sha256"));
        }
        file.verdict = Some(file.kind.check(bytes));
        Ok(())
    }

    /// `None` unless a file of this kind was uploaded to `path`.
    pub(super) fn verdict(&self, path: &str, kind: Kind) -> Option<Result<(), String>> {
        self.files.get(path).filter(|file| file.kind == kind)?.verdict.clone()
    }
}

impl Declared {
    fn check(&self) -> Result<Kind, Refused> {
        let path = &self.path;
        let (kind, limit) = match extension(path).map_err(Refused::BadRequest)?.as_str() {
            "png" | "webp" | "jpg" => (Kind::Screenshot, 2),
            "mp4" => (Kind::Video, 8),
            _ => return Err(Refused::bad(format!("{path}: media are png, webp, jpg or mp4"))),
        };
        if self.size > limit * MB {
            Err(Refused::TooLarge(format!("{path}: the limit is {limit} MB")))
        } else if self.sha256.len() != 64 || hex::decode(&self.sha256).is_err() {
            Err(Refused::bad(format!("{path}: sha256 is 64 hexadecimal digits")))
        } else {
            Ok(kind)
        }
    }
}

fn undeclared() -> Refused {
    Refused::bad("path must be one that the draft declared")
}
