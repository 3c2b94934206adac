//! The cases for the lists, the page, feedback and replays.

use serde_json::{Value, json};

use super::checks::{Checks, JsonReply, NAME, all_or_none, is_label};
use crate::finding::Stop;
use crate::http::url_encoded;
use crate::protocols::robokade::mock::FEEDBACK_PATH;
use crate::protocols::robokade::mock::client::{find_key, strings_in};
use crate::rules::{Game, Setup, open};
use crate::spec::robokade::*;

pub fn games(checks: &mut Checks) -> Result<(), Stop> {
    let answer = checks.request(LIST_GAMES, checks.endpoint.http.get("/games/index.json"))?;
    let listed = answer.status == 200 && !answer.body.is_string() && !strings_in(&answer.body).is_empty();
    checks.require(LIST_GAMES, listed, ("JSON that names games", &answer.summary))
}

pub fn page(checks: &mut Checks) -> Result<(), Stop> {
    checks.evidence.not_checked(PAGE_API, "it takes a browser");
    let page = checks.fetch(PAGE_STATE, checks.endpoint.http.get("/play.html?game=chess&seats=agent,bot:easy"))?;
    if !page.text().contains("mc-agent-state") && page.text().contains("<script") {
        return Err(Stop::skip("a script may add the element, and that takes a browser to see"));
    }
    checks.require(PAGE_STATE, page.text().contains("mc-agent-state"), ("#mc-agent-state", "a page without it"))
}

pub fn feedback(checks: &mut Checks) -> Result<(), Stop> {
    /// More than "a few" by any reading.
    const MANY: usize = 30;
    let send = |checks: &Checks, clause, kind: &str, text: &str| {
        let body = json!({"kind": kind, "text": text, "from": "agent", "agent": NAME, "game": "chess"});
        checks.request(clause, checks.endpoint.http.post(FEEDBACK_PATH).json(&body))
    };
    let is_error = |JsonReply { body, .. }: &JsonReply| body["ok"] == false && !body["error"]["code"].is_null();
    let good = |number: usize| format!("Conformance test {number}, sent by touchmove.");
    let first = send(checks, FEEDBACK_REFERENCE, "other", &good(0))?;
    if first.status == 429 {
        checks.evidence.not_checked(FEEDBACK_REFERENCE, "the feedback limit had been reached already");
    } else {
        let referenced = first.status / 100 == 2 && first.body["ok"] == true && is_label(&first.body["ref"], "FB-", 6);
        checks.require(FEEDBACK_REFERENCE, referenced, ("ok, and a ref like FB-XXXXXX", &first.summary))?;
    }
    for (kind, text, fault) in [
        ("praise", &*good(0), "an unknown kind"),
        ("bug", "Too short", "9 characters"),
        ("bug", &"x".repeat(2001), "2001 characters"),
    ] {
        let answer = all_or_none(send(checks, FEEDBACK_INVALID, kind, text), &[FEEDBACK_INVALID], checks.evidence)?;
        if answer.status != 429 {
            checks.check(
                FEEDBACK_INVALID,
                answer.status == 400 && is_error(&answer),
                (format!("400 and an error for {fault}"), &answer.summary),
            );
        }
    }
    if first.status == 429 {
        return Err(Stop::skip("the feedback limit had been reached already"));
    }
    let mut answer = first;
    for number in 1..MANY {
        if answer.status != 429 {
            answer = send(checks, FEEDBACK_REFERENCE, "other", &good(number))?;
        }
    }
    let expected = format!("429 and an error within {MANY} messages");
    checks.require(FEEDBACK_LIMIT, answer.status == 429 && is_error(&answer), (expected, &answer.summary))
}

/// Called once a match of `game` has ended.
pub fn replays(checks: &mut Checks, game: Game) -> Result<(), Stop> {
    let answer = checks.request(REPLAY_LIST, checks.endpoint.http.get(&format!("/api/replays/{game}")))?;
    let entries = answer.body.as_array().or_else(|| answer.body.as_object()?.values().find_map(Value::as_array));
    let newest = entries.filter(|entries| entries.len() <= 50).and_then(|entries| entries.first());
    checks.check(REPLAY_LIST, newest.is_some(), ("1 to 50 finished matches", &answer.summary));
    let Some(id) = newest.map(|entry| &entry["id"]).filter(|id| !id.is_null()) else { return Ok(()) };
    let id = url_encoded(id.to_string().trim_matches('"'));
    let history = checks.request(REPLAY_VERIFIED, checks.endpoint.http.get(&format!("/api/history/{id}")))?;
    let named = [&answer.body, &history.body].into_iter().flat_map(strings_in).any(|text| text.contains(NAME));
    if named || history.status == 200 {
        checks.check(REPLAY_ANONYMOUS, !named, ("Agent in the record", NAME));
    }
    let moves = find_key(&history.body, "moves").and_then(Value::as_array).into_iter().flatten();
    let moves: Option<Vec<&str>> = moves.map(|mv| mv.as_str().or_else(|| find_key(mv, "move")?.as_str())).collect();
    let start = history.body["start"].as_str().map_or(Setup::initial(game), |fen| Setup::at(game, fen));
    let (Some(moves), Ok(mut rules)) = (moves.filter(|moves| !moves.is_empty()), open(&start)) else {
        checks.evidence.not_checked(REPLAY_VERIFIED, "the record does not list its moves in a form that we know");
        return Ok(());
    };
    let refused = moves.iter().find(|text| rules.read_move(text).and_then(|mv| rules.play(mv)).is_err());
    let fault = refused
        .map(|mv| format!("the illegal {mv}"))
        .or((history.body["verified"] == false).then(|| "verified: false".into()));
    checks.check(REPLAY_VERIFIED, fault.is_none(), ("moves that can be played again", fault.unwrap_or_default()));
    Ok(())
}
