//! Submitting a game: accounts, media drafts, and each submission's way through review. Files are
//! checked and dropped; none is stored, written to disk or run.

mod checks;
mod draft;
mod media;
pub mod scan;

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

pub use checks::{FILES_LIMIT, Package};
pub use draft::{Declared, Draft};

use super::Refused;
use super::quota::Hourly;

const MB: usize = 1 << 20;
/// Past this many drafts or submissions, the oldest is forgotten.
const KEPT: usize = 2000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    Approved,
    Published,
    Replaced,
    Removed,
    Held,
    Rejected,
    Withdrawn,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Submission {
    id: String,
    game_id: String,
    version: String,
    status: Status,
    note: String,
    created_at: String,
    account: String,
}

#[derive(Debug)]
pub struct Desk {
    epoch: SystemTime,
    drafts: VecDeque<Draft>,
    submissions: VecDeque<Submission>,
    /// Each game's id, and the account whose version of it was approved first.
    owners: BTreeMap<String, String>,
    quotas: HashMap<String, Hourly<5>>,
}

/// The mock has no sign-up: every agent token is an account of its own.
pub fn account(token: Option<&str>) -> Result<String, Refused> {
    match token {
        None | Some("") => Err(Refused::Unauthorized("send Authorization: Bearer with an agent token")),
        Some(token) if token.starts_with("mcplay_") => Err(Refused::Unauthorized("a play token cannot submit")),
        Some(token) => Ok(format!("builder-{}", hex::encode(&Sha256::digest(token)[..4]))),
    }
}

impl Desk {
    pub fn new(epoch: SystemTime) -> Self {
        let (drafts, submissions, owners, quotas) = Default::default();
        Self { epoch, drafts, submissions, owners, quotas }
    }

    pub fn add_draft(&mut self, draft: Draft) {
        keep(&mut self.drafts, draft);
    }

    pub fn draft(&mut self, account: &str, id: &str) -> Result<&mut Draft, Refused> {
        self.drafts
            .iter_mut()
            .find(|draft| draft.id == id && draft.account == account)
            .ok_or(Refused::NotFound("draft"))
    }

    pub fn submit(&mut self, account: &str, package: &Package, id: String, now: Duration) -> Result<Value, Refused> {
        self.quotas.retain(|_, quota| !quota.is_unused(now));
        if self.quotas.get(account).is_some_and(|quota| quota.is_spent(now)) {
            return Err(Refused::Limit("5 accepted submissions an hour"));
        }
        let (mut report, manifest) = package.check_files();
        if let Some(manifest) = &manifest {
            let draft = package.media.as_ref().map(|id| self.draft(account, id).map(|draft| draft.clone()));
            report.check("media", manifest.check_media(draft, !self.owners.contains_key(&manifest.id)));
            report.check("game id", self.may_send(account, &manifest.id, &manifest.version));
        }
        let Some(manifest) = manifest.filter(|_| report.passed()) else {
            return Ok(json!({"accepted": false, "report": report}));
        };
        for older in self.submissions.iter_mut().filter(|older| older.account == account) {
            if older.game_id == manifest.id && older.status == Status::Pending {
                older.status = Status::Withdrawn;
            }
        }
        self.quotas.entry(account.into()).or_default().count(now);
        let submission = Submission {
            id: id.clone(),
            game_id: manifest.id,
            version: manifest.version,
            status: Status::Pending,
            note: package.note.chars().take(500).collect(),
            created_at: humantime::format_rfc3339_seconds(self.epoch + now).to_string(),
            account: account.into(),
        };
        keep(&mut self.submissions, submission);
        Ok(json!({"accepted": true, "id": id, "status": Status::Pending, "report": report}))
    }

    pub fn list(&self, account: &str) -> Value {
        let submissions: Vec<_> = self.submissions.iter().rev().filter(|sent| sent.account == account).collect();
        let games: Vec<_> = self.owners.iter().filter(|(_, owner)| *owner == account).map(|(id, _)| id).collect();
        json!({"submissions": submissions, "games": games})
    }

    pub fn submission(&mut self, account: &str, id: &str) -> Result<&mut Submission, Refused> {
        let found = self.submissions.iter_mut().find(|sent| sent.id == id && sent.account == account);
        found.ok_or(Refused::NotFound("submission"))
    }

    pub fn withdraw(&mut self, account: &str, id: &str) -> Result<&Submission, Refused> {
        let submission = self.submission(account, id)?;
        if !matches!(submission.status, Status::Pending | Status::Approved) {
            return Err(Refused::Conflict("only a pending or approved submission can be withdrawn".into()));
        }
        submission.status = Status::Withdrawn;
        Ok(submission)
    }

    /// What the person who reviews a game decides.
    pub fn review(&mut self, id: &str, status: Status, note: Option<String>) -> Result<&Submission, Refused> {
        let index = self.submissions.iter().position(|sent| sent.id == id).ok_or(Refused::NotFound("submission"))?;
        let Submission { game_id, account, .. } = self.submissions[index].clone();
        if matches!(status, Status::Approved | Status::Published)
            && *self.owners.entry(game_id.clone()).or_insert_with(|| account.clone()) != account
        {
            return Err(Refused::Conflict("the game's id belongs to another account".into()));
        }
        if status == Status::Published {
            let live = self.submissions.iter_mut().filter(|sent| sent.game_id == game_id && sent.status == status);
            live.for_each(|older| older.status = Status::Replaced);
        }
        let submission = &mut self.submissions[index];
        submission.status = status;
        if let Some(note) = note {
            submission.note = note;
        }
        Ok(submission)
    }

    fn may_send(&self, account: &str, game_id: &str, version: &str) -> Result<(), String> {
        let approved =
            |sent: &Submission| matches!(sent.status, Status::Approved | Status::Published | Status::Replaced);
        if self.owners.get(game_id).is_some_and(|owner| owner != account) {
            Err("the id belongs to another account".into())
        } else if self
            .submissions
            .iter()
            .any(|sent| sent.game_id == game_id && sent.version == version && approved(sent))
        {
            Err("this version was approved already; bump \"version\" in game.json".into())
        } else {
            Ok(())
        }
    }
}

fn keep<T>(kept: &mut VecDeque<T>, item: T) {
    if kept.len() == KEPT {
        kept.pop_front();
    }
    kept.push_back(item);
}

/// The lower-case extension of a path that stays inside its folder on every system.
fn extension(path: &str) -> Result<String, String> {
    let plain = |part: &str| {
        !part.is_empty() && !part.starts_with('.') && part.chars().all(|c| c.is_alphanumeric() || " ._-".contains(c))
    };
    if path.len() > 200 || !path.split('/').all(plain) {
        return Err(format!("`{}` is not a plain relative path", crate::input::excerpt(path, 60)));
    }
    Ok(path.rsplit_once('.').map(|(_, extension)| extension.to_ascii_lowercase()).unwrap_or_default())
}
