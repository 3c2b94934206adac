//! What must hold of every snapshot that a guest gets, whatever the game.

use std::sync::LazyLock;

use serde_json::{Value, json};

use super::breach;
use crate::finding::{Divergence, Evidence};
use crate::protocols::wizard::mock::{Seen, SeenGame};
use crate::rules::Game;
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

/// How every snapshot of wizard chess describes its variant.
static VARIANT: LazyLock<[(&str, Value); 3]> = LazyLock::new(|| {
    [("powerSquares", json!([26, 29, 34, 37])), ("powerTurns", json!(3)), ("upgradeMode", json!("move"))]
});

/// Reads and checks a snapshot. Text that is none at all breaks `carrier`.
pub fn read(text: &[u8], carrier: ClauseId, what: &str, evidence: &mut Evidence) -> Result<Seen, Box<Divergence>> {
    let json = serde_json::from_slice(text).ok().filter(|json: &Value| json.get("status").is_some());
    let json = json.ok_or_else(|| breach(carrier, format!("{what} is not a snapshot")))?;
    let seen = Seen::read(json).map_err(|flaw| breach(SNAPSHOT_KEYS, format!("in {what}, {flaw}")))?;
    evidence.held(carrier);
    if let Some(game) = &seen.game {
        evidence.held(SNAPSHOT_KEYS);
        check_game(&seen, game, evidence);
    }
    Ok(seen)
}

fn check_game(seen: &Seen, game: &SeenGame, evidence: &mut Evidence) {
    if game.rules == Game::Wizard {
        let wrong = VARIANT.iter().find(|(key, value)| seen.json[key] != *value);
        let flaw = wrong.map(|(key, value)| format!("`{key}` is {}, not {value}", seen.json[key]));
        verdict(evidence, SNAPSHOT_VARIANT, flaw);
    }
    if game.turn != game.side && !game.finished && (game.ply > 0 || !game.legal.is_empty()) {
        let flaw = || format!("{} is offered {} moves on the other side's turn", game.side, game.legal.len());
        verdict(evidence, SNAPSHOT_LEGAL, (!game.legal.is_empty()).then(flaw));
    }
    let has_reason = seen.json["reason"].as_str().is_some_and(|reason| !reason.is_empty());
    let flaw = match (game.finished, game.result) {
        (false, 0) => return,
        (true, 1..) => (!has_reason).then(|| "the game is finished, but gives no `reason`".into()),
        (_, result) => Some(format!("`status` is {}, but `result` is {result}", seen.status)),
    };
    verdict(evidence, SNAPSHOT_RESULT, flaw);
}

/// Checks the version of `next`, which the server made no earlier than `last`.
pub fn check_version(last: &Seen, next: &Seen, evidence: &mut Evidence) {
    let Some((was, is)) = last.version.zip(next.version) else { return };
    let chat = |seen: &Seen| seen.game.as_ref().map(|game| game.chat.len());
    if is < was {
        evidence.breach(breach(SNAPSHOT_VERSION, format!("`version` fell from {was} to {is}")));
    } else if !last.level_with(next) || chat(last) != chat(next) {
        verdict(
            evidence,
            SNAPSHOT_VERSION,
            (is == was).then(|| format!("the game changed, but `version` stayed at {was}")),
        );
    }
}

/// Records that `clause` held, unless there is a flaw.
pub fn verdict(evidence: &mut Evidence, clause: ClauseId, flaw: Option<String>) {
    match flaw {
        Some(flaw) => evidence.breach(breach(clause, flaw)),
        None => evidence.held(clause),
    }
}
