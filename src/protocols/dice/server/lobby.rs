//! Challenges, seeks and the account stream. Cases share identities, so each looks only at its own ids.

use std::time::{Duration, Instant};

use axum::http::Method;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{End, Rng, UNLIMITED};
use crate::finding::Stop;
use crate::http::{Call, Events, Item, Reply, block_on};
use crate::protocols::dice::mock::Api;
use crate::protocols::dice::mock::wire::{Challenge, Principal, TimeControl};
use crate::protocols::dice::replay::Probe;
use crate::spec::{ClauseId, dice_api};

const CREATE: ClauseId = dice_api::CHALLENGE_CREATE;
const LIST: ClauseId = dice_api::CHALLENGE_LIST;
const ACCOUNT: ClauseId = dice_api::STREAM_ACCOUNT;
const SEEK: ClauseId = dice_api::SEEK_CREATE;
const SECRET: ClauseId = dice_api::SEEK_SECRET;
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
    fn call(&self, owner: &Api, method: Method) -> Call {
        let secret: String = form_urlencoded::byte_serialize(self.secret.as_bytes()).collect();
        owner.client.call(method, &format!("/lobby/seeks/{}?secret={secret}", self.seek_id))
    }
}

/// Requests that take back what a case has started, sent however it ends.
#[derive(Default)]
struct Tidying(Vec<Call>);

impl Drop for Tidying {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|call| drop(block_on(call.send())));
    }
}

fn decline(target: &Api, id: &str) -> Call {
    target.post(&format!("/bot/challenge/{id}/decline"))
}

/// A challenge that names no time control.
fn challenge(from: &Api, to: &Api) -> Call {
    from.post("/bot/challenge").json(&json!(to.identity.bot))
}

/// Reads an account stream up to an event of this kind about `id`, and gives the lines before it.
fn announced(
    probe: &mut Probe,
    clause: ClauseId,
    events: &mut Events,
    kind: &str,
    id: &str,
) -> Result<Vec<Value>, Stop> {
    let (deadline, mut earlier) = (Instant::now() + probe.link.venue.timeout, Vec::new());
    loop {
        let left = deadline.duration_since(Instant::now()).max(Duration::from_secs(1));
        let line = probe.line(clause, &format!("{kind} for {id}"), events, left)?;
        if [&line[kind]["id"], &line[kind]["gameId"]].contains(&&json!(id)) {
            probe.evidence.held(clause);
            return Ok(earlier);
        }
        if Instant::now() > deadline {
            return Err(probe.breach(clause, format!("{kind} for {id} did not come")).kind("late").timed_out().into());
        }
        earlier.push(line);
    }
}

/// Those of `ours` that a bot's list has in the direction `way`, in its order.
fn pending(probe: &mut Probe, bot: &Api, way: &str, ours: &[&str]) -> Result<Vec<String>, Stop> {
    let list: Value = probe.ask(LIST, "listing challenges", bot.get("/bot/challenges"), 200)?;
    let ids = list[way].as_array().into_iter().flatten().filter_map(|challenge| challenge["id"].as_str());
    Ok(ids.filter(|id| ours.contains(id)).map(str::to_owned).collect())
}

pub fn challenges(probe: &mut Probe, _: &mut Rng) -> End {
    const ACCEPT: ClauseId = dice_api::CHALLENGE_ACCEPT;
    const DECLINE: ClauseId = dice_api::CHALLENGE_DECLINE;
    let ([to, stranger, from], mut tidying) = (&probe.link.bots, Tidying::default());
    probe.answers(dice_api::CHALLENGE_SELF, "a challenge to oneself", challenge(from, from), 400)?;
    let first: Challenge = probe.ask(CREATE, "a challenge", challenge(from, to), 201)?;
    tidying.0.push(decline(to, &first.id));
    let [challenger, target] = [from, to].map(|bot| Principal::Bot(bot.identity.bot.clone()));
    let actual = (&first.challenger, &first.target, first.time_control);
    probe.same(CREATE, "the challenger, target and default control", actual, (&challenger, &target, UNLIMITED));

    let mut theirs = probe.stream("the account stream", to.get("/bot/stream/event"))?;
    let mut ours = probe.stream("the account stream", from.get("/bot/stream/event"))?;
    // A server may subscribe a stream a moment after its head has gone out.
    probe.link.pause(Duration::from_millis(300))?;
    let reply = probe.send(CREATE, "a challenge", challenge(from, to))?;
    let second: Challenge = probe.read(CREATE, "a challenge", &reply, 201)?;
    tidying.0.push(decline(to, &second.id));
    let online = &reply.json::<Value>().unwrap_or_default()["targetOnline"];
    probe.same(CREATE, "`targetOnline` for a bot that holds its stream", online, &json!(true));
    let earlier = announced(probe, ACCOUNT, &mut theirs, "ChallengeReceived", &second.id)?;
    let replayed = earlier.iter().any(|line| line["ChallengeReceived"]["id"] == first.id);
    probe.check(ACCOUNT, !replayed, || "the stream replays a challenge from before it was opened".into());

    let ids = [first.id.as_str(), second.id.as_str()];
    for (bot, way, expected) in [(to, "in", &ids[..]), (from, "out", &ids), (from, "in", &[]), (stranger, "in", &[])] {
        let listed = pending(probe, bot, way, &ids)?;
        probe.same(LIST, &format!("the list `{way}`"), json!(listed), json!(expected));
    }
    probe.answers(DECLINE, "declining another bot's challenge", decline(stranger, ids[0]), 403)?;
    probe.answers(DECLINE, "declining a challenge", decline(to, ids[0]), 200)?;
    announced(probe, ACCOUNT, &mut ours, "ChallengeDeclined", ids[0])?;
    let attempts = [
        (DECLINE, "accepting a declined challenge", to, ids[0], 404),
        (ACCEPT, "accepting another bot's challenge", stranger, ids[1], 403),
        (ACCEPT, "accepting one's own challenge", from, ids[1], 403),
        (ACCEPT, "accepting a challenge", to, ids[1], 201),
        (ACCEPT, "accepting a challenge again", to, ids[1], 404),
    ];
    for (clause, what, bot, id, status) in attempts {
        let reply = probe.answers(clause, what, bot.accept(id), status)?;
        if let Some(game) = reply.json::<Value>().unwrap_or_default()["gameId"].as_str() {
            tidying.0.push(from.command(game, "resign"));
            if status != 201 {
                break;
            }
            for stream in [&mut ours, &mut theirs] {
                announced(probe, ACCOUNT, stream, "GameStart", game)?;
            }
        }
    }
    Ok(())
}

fn seek(probe: &mut Probe, owner: &Api, tidying: &mut Tidying) -> Result<Seek, Stop> {
    let seek: Seek = probe.ask(SEEK, "a seek", owner.post("/bot/seeks").json(&json!({})), 201)?;
    tidying.0.push(seek.call(owner, Method::DELETE));
    Ok(seek)
}

/// A seek's entry in the lobby.
fn in_lobby(probe: &mut Probe, seek: &Seek) -> Result<Option<Value>, Stop> {
    let seeks: Vec<Value> = probe.ask(SEEK, "the lobby", probe.link.client.get("/lobby/seeks"), 200)?;
    Ok(seeks.into_iter().find(|entry| entry["id"] == seek.seek_id))
}

pub fn seeks(probe: &mut Probe, _: &mut Rng) -> End {
    const ACCEPT: ClauseId = dice_api::SEEK_ACCEPT;
    let (link, mut tidying) = (probe.link, Tidying::default());
    let [taker, latecomer, owner] = &link.bots;
    let cancelled = seek(probe, owner, &mut tidying)?;
    let control = in_lobby(probe, &cancelled)?.map(|entry| entry["timeControl"].clone());
    let control = control.and_then(|control| serde_json::from_value::<TimeControl>(control).ok());
    probe.same(
        SEEK,
        "the listed control",
        control,
        Some(TimeControl::Fischer { initial_seconds: 600, increment_seconds: 10 }),
    );
    let path = format!("/lobby/seeks/{}", cancelled.seek_id);
    for method in [Method::GET, Method::DELETE] {
        probe.answers(SECRET, "a seek without its secret", link.client.call(method.clone(), &path), 403)?;
        let status =
            probe.send(SECRET, "a wrong secret", link.client.call(method, &format!("{path}?secret=mistaken")))?.status;
        probe.check(SECRET, status.is_client_error(), || format!("a wrong secret is answered with {status}"));
    }
    probe.answers(SECRET, "cancelling a seek", cancelled.call(owner, Method::DELETE), 204)?;
    let listed = in_lobby(probe, &cancelled)?.is_some();
    probe.check(SECRET, !listed, || "a cancelled seek is still in the lobby".into());

    let taken = seek(probe, owner, &mut tidying)?;
    let accept = |bot: &Api| bot.post(&format!("/bot/seeks/{}/accept", taken.seek_id));
    let poll: Value = probe.ask(SECRET, "polling a seek", taken.call(owner, Method::GET), 200)?;
    if let Some(game) = poll["gameId"].as_str() {
        tidying.0.push(owner.command(game, "resign"));
        link.is_unlucky.set(true);
        return Err(Stop::skip("somebody else on the server took the seek"));
    }
    probe.answers(ACCEPT, "accepting one's own seek", accept(owner), 400)?;
    let game = probe.game_id(ACCEPT, "accepting a seek", accept(taker))?;
    tidying.0.push(owner.command(&game, "resign"));
    let again = probe.send(ACCEPT, "accepting a taken seek", accept(latecomer))?.status;
    probe.check(ACCEPT, matches!(again.as_u16(), 404 | 409), || {
        format!("accepting a taken seek is answered with {again}")
    });
    let poll: Value = probe.ask(ACCEPT, "polling a taken seek", taken.call(owner, Method::GET), 200)?;
    let games: Value = probe.ask(dice_api::GAME_LIST, "listing a bot's games", owner.get("/bot/games"), 200)?;
    let entry = games["games"].as_array().into_iter().flatten().find(|entry| entry["gameId"] == game);
    let expected = json!([true, game, entry.map(|entry| &entry["seat"])]);
    probe.same(
        ACCEPT,
        "the poll's `matched`, game and seat",
        json!([poll["matched"], poll["gameId"], poll["seat"]]),
        expected,
    );
    Ok(())
}

/// Asks `limit` times and once more, and gives the answers that made something.
fn up_to(probe: &mut Probe, clause: ClauseId, limit: usize, call: impl Fn() -> Call) -> Result<Vec<Reply>, Stop> {
    let (mut made, mut early) = (Vec::new(), 0);
    loop {
        let what = format!("request {} of a limit of {limit}", made.len() + 1);
        let reply = probe.send(clause, &what, call().without_retry())?;
        let due = if made.len() < limit { 201 } else { 429 };
        // An early 429 may be a limit on our rate, which passes.
        if reply.status == 429 && due == 201 && early < 3 {
            early += 1;
            probe.link.pause(
                reply.retry_after().unwrap_or_default().clamp(Duration::from_secs(1), Duration::from_secs(10)),
            )?;
            continue;
        }
        if reply.status != due {
            probe.evidence.breach(probe.unexpected(clause, &what, &reply, due));
        } else if due == 429 {
            probe.evidence.held(clause);
        }
        let goes_on = reply.status == 201 && due == 201;
        made.extend(Some(reply).filter(|reply| reply.status == 201));
        if !goes_on {
            // The 429 is owed its second, like any other.
            return probe.link.pause(Duration::from_secs(1)).map(|()| made);
        }
        early = 0;
    }
}

/// The second identity makes no challenge or seek in any other case.
pub fn limits(probe: &mut Probe, _: &mut Rng) -> End {
    let ([_, from, to], mut tidying) = (&probe.link.bots, Tidying::default());
    for reply in up_to(probe, dice_api::CHALLENGE_LIMIT, 10, || challenge(from, to))? {
        tidying.0.extend(reply.json().ok().map(|challenge: Challenge| decline(to, &challenge.id)));
    }
    for reply in up_to(probe, dice_api::SEEK_LIMIT, 3, || from.post("/bot/seeks").json(&json!({})))? {
        tidying.0.extend(reply.json().ok().map(|seek: Seek| seek.call(from, Method::DELETE)));
    }
    Ok(())
}

pub fn challenge_lapses(probe: &mut Probe, _: &mut Rng) -> End {
    const CLAUSE: ClauseId = dice_api::CHALLENGE_LAPSE;
    let [_, to, from] = &probe.link.bots;
    let made: Challenge = probe.ask(CREATE, "a challenge", challenge(from, to), 201)?;
    let _tidying = Tidying(vec![decline(to, &made.id)]);
    probe.link.pause(Duration::from_secs(300) - EARLY)?;
    let mut stream = probe.stream("the account stream", from.get("/bot/stream/event"))?;
    for (pause, count, when) in [(Duration::ZERO, 1, "a little before"), (EARLY + SWEEP, 0, "well after")] {
        probe.link.pause(pause)?;
        let listed = pending(probe, from, "out", &[&made.id])?.len();
        probe.same(CLAUSE, &format!("the number pending {when} five minutes"), listed, count);
    }
    announced(probe, CLAUSE, &mut stream, "ChallengeDeclined", &made.id).map(drop)
}

pub fn seek_lapses(probe: &mut Probe, _: &mut Rng) -> End {
    const CLAUSE: ClauseId = dice_api::SEEK_LAPSE;
    let (owner, mut tidying) = (&probe.link.bots[0], Tidying::default());
    let seek = seek(probe, owner, &mut tidying)?;
    let mut listed = Vec::new();
    for pause in [Duration::from_secs(120) - EARLY, EARLY + SWEEP] {
        probe.link.pause(pause)?;
        listed.push(in_lobby(probe, &seek)?.is_some());
    }
    let poll: Value = probe.send(CLAUSE, "polling a seek", seek.call(owner, Method::GET))?.json().unwrap_or_default();
    if let Some(game) = poll["gameId"].as_str() {
        tidying.0.push(owner.command(game, "resign"));
        return Err(Stop::skip("somebody else on the server took the seek"));
    }
    probe.same(CLAUSE, "being listed before and after two minutes", listed, vec![true, false]);
    Ok(())
}

pub fn keep_alive(probe: &mut Probe, _: &mut Rng) -> End {
    const CLAUSE: ClauseId = dice_api::STREAM_KEEP_ALIVE;
    let mut stream = probe.stream("the account stream", probe.link.bots[2].get("/bot/stream/event"))?;
    // Other cases' events may put the first blank line off.
    let within = Duration::from_secs(60);
    probe.link.skip_to(probe.link.now() + within);
    let beat = block_on(stream.brings(within, |item| *item == Item::Heartbeat));
    let beat = beat.map_err(|error| probe.broke(dice_api::STREAM_FORMAT, "the account stream", &error))?;
    probe.in_time(CLAUSE, beat, || "no blank line came in a minute".into());
    Ok(())
}
