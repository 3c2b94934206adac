//! The cases for submissions and media. They use a made-up token, so no real account is touched.

use axum::http::Method;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::checks::{Checks, JsonReply, all_or_none};
use crate::finding::Stop;
use crate::http::HttpCall;
use crate::spec::ClauseId;
use crate::spec::robokade::*;

const PICTURE: &[u8] = include_bytes!("screenshot.png");
const PICTURE_PATH: &str = "media/1.png";

/// An account and a game of its own, so that a second certificate finds nothing left of the first.
struct Builder {
    token: String,
    game: String,
}

impl Builder {
    fn new() -> Self {
        let unique = fastrand::u64(..);
        Self { token: format!("touchmove-{unique:016x}"), game: format!("probe-{:08x}", unique as u32) }
    }

    fn send(&self, checks: &Checks, clause: ClauseId, call: HttpCall) -> Result<JsonReply, Stop> {
        match checks.request(clause, call.bearer(&self.token))? {
            JsonReply { status: 401 | 403, .. } => {
                Err(Stop::Ended("the server does not take a made-up agent token".into()))
            }
            answer => Ok(answer),
        }
    }

    fn declare(&self, checks: &Checks, path: &str) -> Result<JsonReply, Stop> {
        let file = json!({"path": path, "size": PICTURE.len(), "sha256": hex::encode(Sha256::digest(PICTURE))});
        let call = checks.endpoint.http.post("/api/media/uploads").json(&json!({"files": [file]}));
        match self.send(checks, MEDIA_DECLARED, call)? {
            JsonReply { status: 429, .. } => Err(Stop::Ended("the server limits our uploads".into())),
            answer => Ok(answer),
        }
    }

    fn draft(&self, checks: &Checks) -> Result<String, Stop> {
        let answer = self.declare(checks, PICTURE_PATH)?;
        let draft = answer.body["draft"].as_str().map(str::to_owned);
        draft.ok_or_else(|| checks.breach(MEDIA_DECLARED, ("a draft", &answer.summary)).into())
    }

    fn upload(&self, checks: &Checks, draft: &str, path: &str, bytes: Vec<u8>) -> Result<JsonReply, Stop> {
        let call = checks.endpoint.http.call(Method::PUT, &format!("/api/media/uploads/{draft}/files?path={path}"));
        // The draft exists, so the route does: a 404 is a refusal of the path.
        let reply = checks.send(
            MEDIA_DECLARED,
            "an upload",
            call.bearer(&self.token).body("application/octet-stream", bytes),
        )?;
        match reply.status.as_u16() {
            501 => Err(Stop::Ended("the server does not offer the route (HTTP 501)".into())),
            _ => Ok(checks.json_reply(&reply)),
        }
    }

    /// Submits a sound game, after `change` has had its way with the request.
    fn submit(&self, checks: &Checks, version: usize, change: impl FnOnce(&mut Value)) -> Result<JsonReply, Stop> {
        let draft = self.draft(checks)?;
        self.upload(checks, &draft, PICTURE_PATH, PICTURE.into())?;
        let files = json!({
            "game.json": self.manifest(version, &[PICTURE_PATH]),
            "core.js": "export const players = 2;\n",
            "bot.js": "export const choose = (legal) => legal[0];\n",
            "spec.md": "# Probe\n\nA conformance test sent by touchmove.\n",
        });
        let mut body = json!({"files": files, "note": "built by touchmove", "media": draft});
        change(&mut body);
        self.send(checks, SUBMIT_STATUS, checks.endpoint.http.post("/api/submit").json(&body))
    }

    fn manifest(&self, version: usize, screenshots: &[&str]) -> String {
        json!({"id": self.game, "name": "Probe", "version": format!("1.0.{version}"), "screenshots": screenshots})
            .to_string()
    }

    /// The kit asks more of a game than the spec says, so a server may turn ours down.
    fn accepted(&self, checks: &Checks, version: usize) -> Result<(String, Value), Stop> {
        let body = self.submit(checks, version, |_| ())?.body;
        let id = Some(&body["id"]).filter(|id| body["accepted"] == true && !id.is_null());
        let id = id.ok_or_else(|| Stop::Ended("the server asks more of a game than the spec states".into()))?;
        Ok((id.to_string().trim_matches('"').into(), body))
    }

    fn check_status(&self, checks: &mut Checks, clause: ClauseId, id: &str, status: &str) -> Result<(), Stop> {
        let answer = self.send(checks, clause, checks.endpoint.http.get(&format!("/api/submissions/{id}")))?;
        checks.check(clause, answer.body["status"] == status, (format!("status {status}"), &answer.summary));
        Ok(())
    }
}

pub fn life_cycle(checks: &mut Checks) -> Result<(), Stop> {
    let builder = Builder::new();
    let (first, answer) = builder.accepted(checks, 1)?;
    checks.check(SUBMIT_STATUS, !answer["account"].is_null(), ("the account's name", &answer));
    builder.check_status(checks, SUBMIT_STATUS, &first, "pending")?;
    let list = builder.send(checks, SUBMIT_STATUS, checks.endpoint.http.get("/api/submissions"))?;
    let listed =
        list.body["submissions"].as_array().is_some_and(|all| all.iter().any(|sent| sent["id"] == answer["id"]));
    checks.check(SUBMIT_STATUS, listed, (format!("{first} among the submissions"), &list.summary));

    let (second, _) = builder.accepted(checks, 2)?;
    builder.check_status(checks, SUBMIT_SUPERSEDE, &first, "withdrawn")?;
    let withdrawal = checks.endpoint.http.post(&format!("/api/submissions/{second}/withdraw")).json(&json!({}));
    builder.send(checks, SUBMIT_WITHDRAW, withdrawal)?;
    builder.check_status(checks, SUBMIT_WITHDRAW, &second, "withdrawn")?;

    (3..=5).try_for_each(|version| builder.accepted(checks, version).map(drop))?;
    let sixth = builder.submit(checks, 6, |_| ())?;
    if sixth.status >= 500 {
        return Err(Stop::Ended(format!("the sixth submission got HTTP {}, which is no refusal", sixth.status)));
    }
    checks.require(SUBMIT_LIMIT, sixth.body["accepted"] != true, ("a refusal of the sixth", &sixth.summary))
}

pub fn unsound_games(checks: &mut Checks) -> Result<(), Stop> {
    Builder::new().accepted(checks, 1)?;
    let mut refuses = |clause, fault: &str, change: &dyn Fn(&mut Value)| {
        // A new game of a new account, so that neither the hourly limit nor an earlier version decides.
        let answer = all_or_none(Builder::new().submit(checks, 1, change), &[clause], checks.evidence)?;
        if let status @ (429 | 500..) = answer.status {
            checks.evidence.avoided(clause, format!("{fault} got HTTP {status}, which is no verdict on it"));
        } else {
            checks.check(clause, answer.body["accepted"] != true, (format!("a refusal of {fault}"), &answer.summary));
        }
        Ok::<_, Stop>(())
    };
    for code in ["eval(\"1\");", "new Function(\"return 1\");", "fetch(\"/x\");", "localStorage.clear();"] {
        refuses(SUBMIT_SCAN, code, &|body| body["files"]["core.js"] = json!(code))?;
    }
    refuses(SUBMIT_FILES, "an SVG", &|body| body["files"]["img/a.svg"] = json!("<svg/>"))?;
    refuses(SUBMIT_FILES, "61 files", &|body| {
        (4..61).for_each(|number| body["files"][format!("{number}.txt")] = json!("text"))
    })?;
    refuses(SUBMIT_SCREENSHOTS, "a game without a screenshot", &|body| {
        *body = json!({"files": body["files"], "note": body["note"]});
        body["files"]["game.json"] = json!(Builder::new().manifest(1, &[]));
    })
}

pub fn uploads(checks: &mut Checks) -> Result<(), Stop> {
    let builder = Builder::new();
    let draft = builder.draft(checks)?;
    let answer = builder.upload(checks, &builder.draft(checks)?, PICTURE_PATH, PICTURE.into())?;
    if answer.status / 100 != 2 {
        return Err(checks.breach(MEDIA_DECLARED, ("the declared file to be taken", &answer.summary)).into());
    }
    let climbing = builder.declare(checks, "media/../../1.png")?;
    checks.check(MEDIA_PATH, climbing.status / 100 == 4, ("a refusal of a path with ..", &climbing.summary));
    let altered = [&PICTURE[..PICTURE.len() - 1], b"?"].concat();
    let offers = [
        (MEDIA_PATH, "media/2.png", PICTURE.to_vec(), "a path that was not declared"),
        (MEDIA_DECLARED, PICTURE_PATH, altered, "other bytes"),
        (MEDIA_DECLARED, PICTURE_PATH, [PICTURE, b"?"].concat(), "a byte too many"),
    ];
    for (clause, path, bytes, fault) in offers {
        let answer =
            all_or_none(builder.upload(checks, &draft, path, bytes), &[MEDIA_PATH, MEDIA_DECLARED], checks.evidence)?;
        checks.check(clause, answer.status / 100 == 4, (format!("a refusal of {fault}"), &answer.summary));
    }
    let answer = builder.upload(checks, &draft, PICTURE_PATH, PICTURE.into())?;
    checks.check(MEDIA_DECLARED, answer.status / 100 == 2, ("the declared file to be taken", &answer.summary));
    Ok(())
}
