//! The limits on challenges and seeks, and what takes minutes. Cases share identities, so each looks only at its own ids.

use std::time::Duration;

use axum::http::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{End, Rng};
use crate::conformance::server::Cleanup;
use crate::finding::Stop;
use crate::http::{HttpCall, Item, Reply, block_on, url_encoded};
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::Challenge;
use crate::protocols::dice::replay::Checks;
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

/// A server may sweep up lapsed offers only now and then.
const SWEEP: Duration = Duration::from_secs(45);
const EARLY: Duration = Duration::from_secs(15);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Seek {
    seek_id: String,
    secret: String,
}

impl Seek {
    fn call(&self, owner: &Api, method: Method) -> HttpCall {
        owner.client.call(method, &format!("/lobby/seeks/{}?secret={}", self.seek_id, url_encoded(&self.secret)))
    }
}

fn decline(target: &Api, id: &str) -> HttpCall {
    target.post(&format!("/bot/challenge/{id}/decline"))
}

/// A challenge that names no time control.
fn challenge(from: &Api, to: &Api) -> HttpCall {
    from.post("/bot/challenge").json(&json!(to.identity.bot))
}

fn seek(checks: &mut Checks, owner: &Api, cleanup: &mut Cleanup) -> Result<Seek, Stop> {
    let seek: Seek = checks.ask(SEEK_CREATE, "a seek", owner.post("/bot/seeks").json(&json!({})), 201)?;
    cleanup.0.push(seek.call(owner, Method::DELETE));
    Ok(seek)
}

/// A seek's entry in the lobby.
fn in_lobby(checks: &mut Checks, seek: &Seek) -> Result<Option<Value>, Stop> {
    let seeks: Vec<Value> = checks.ask(SEEK_CREATE, "the lobby", checks.endpoint.http.get("/lobby/seeks"), 200)?;
    Ok(seeks.into_iter().find(|entry| entry["id"] == seek.seek_id))
}

/// Asks `limit` times and once more, and gives the answers that made something.
fn up_to(checks: &mut Checks, clause: ClauseId, limit: usize, call: impl Fn() -> HttpCall) -> Result<Vec<Reply>, Stop> {
    let (mut made, mut early) = (Vec::new(), 0);
    loop {
        let what = format!("request {} of a limit of {limit}", made.len() + 1);
        let reply = checks.send(clause, &what, call().without_retry())?;
        let due = if made.len() < limit { 201 } else { 429 };
        // An early 429 may be a limit on our rate, which passes.
        if reply.status == 429 && due == 201 && early < 3 {
            early += 1;
            checks
                .endpoint
                .wait(reply.retry_after().unwrap_or_default().clamp(Duration::from_secs(1), Duration::from_secs(10)))?;
            continue;
        }
        if reply.status != due {
            checks.evidence.breach(checks.wrong_status(clause, &what, &reply, due));
        } else if due == 429 {
            checks.evidence.held(clause);
        }
        let goes_on = reply.status == 201 && due == 201;
        made.extend(Some(reply).filter(|reply| reply.status == 201));
        if !goes_on {
            // The 429 is owed its second, like any other.
            return checks.endpoint.wait(Duration::from_secs(1)).map(|()| made);
        }
        early = 0;
    }
}

/// The second identity makes no challenge or seek in any other case.
pub fn limits(checks: &mut Checks, _: &mut Rng) -> End {
    let ([_, from, to], mut cleanup) = (&checks.endpoint.state.bots, Cleanup::default());
    for reply in up_to(checks, CHALLENGE_LIMIT, 10, || challenge(from, to))? {
        cleanup.0.extend(reply.json().ok().map(|challenge: Challenge| decline(to, &challenge.id)));
    }
    for reply in up_to(checks, SEEK_LIMIT, 3, || from.post("/bot/seeks").json(&json!({})))? {
        cleanup.0.extend(reply.json().ok().map(|seek: Seek| seek.call(from, Method::DELETE)));
    }
    Ok(())
}

pub fn seek_lapses(checks: &mut Checks, _: &mut Rng) -> End {
    let (owner, mut cleanup) = (&checks.endpoint.state.bots[0], Cleanup::default());
    let seek = seek(checks, owner, &mut cleanup)?;
    let mut listed = Vec::new();
    for pause in [Duration::from_secs(120) - EARLY, EARLY + SWEEP] {
        checks.endpoint.wait(pause)?;
        listed.push(in_lobby(checks, &seek)?.is_some());
    }
    let poll: Value =
        checks.send(SEEK_LAPSE, "polling a seek", seek.call(owner, Method::GET))?.json().unwrap_or_default();
    if let Some(game) = poll["gameId"].as_str() {
        cleanup.0.push(owner.command(game, "resign"));
        return Err(Stop::skip("somebody else on the server took the seek"));
    }
    checks.equal(SEEK_LAPSE, "being listed before and after two minutes", listed, vec![true, false]);
    Ok(())
}

pub fn keep_alive(checks: &mut Checks, _: &mut Rng) -> End {
    let mut stream = checks.stream("the account stream", checks.endpoint.state.bots[2].get("/bot/stream/event"))?;
    // Other cases' events may put the first blank line off.
    let within = Duration::from_secs(60);
    checks.endpoint.skip(within);
    let beat = block_on(stream.brings(within, |item| *item == Item::Heartbeat));
    let beat = beat.map_err(|error| checks.unanswered(STREAM_FORMAT, "the account stream", &error))?;
    checks.in_time(STREAM_KEEP_ALIVE, beat, "no blank line came in a minute")
}
