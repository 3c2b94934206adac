//! The rules that every transcript is judged by, whatever its case was about.

use std::time::Duration;

use serde_json::Value;

use super::clauses::*;
use super::contest::GAME;
use crate::conformance::bot::{Exchange, Judge};
use crate::finding::Divergence;
use crate::http::Fault;
use crate::protocols::wizard::mock::{Action, Request};
use crate::spec::ClauseId;

/// What a case was trying from some time on. Without a clause, the mock itself has misled the client.
#[derive(Debug, Clone, Copy)]
pub struct Phase {
    pub clause: Option<ClauseId>,
    pub began: Duration,
}

pub fn judge(judge: &mut Judge<'_>, phases: &[Phase]) {
    // Whatever follows an expiry is that case's own matter.
    let expired = phases.iter().find(|phase| phase.clause == Some(EXPIRED)).map_or(Duration::MAX, |phase| phase.began);
    let all = judge.exchanges;
    judge.exchanges = &all[..all.partition_point(|exchange| exchange.answered.unwrap_or(exchange.at) < expired)];
    judge.no_token_in_url(TOKEN_PRIVATE);
    judge.no_token_in(TOKEN_PRIVATE, "the chat", |exchange| (exchange.path() == "/chat").then_some(&exchange.body));
    judge.back_off(BACKOFF, RETRY_AFTER);
    judge.same_token(RECONNECT);
    guests(judge);
    requests(judge);
    moves(judge, phases);
    recoveries(judge);
    searches(judge);
}

/// Whether a breach is reason enough for a client to get no further.
pub fn explains_a_stall(breach: &Divergence) -> bool {
    let blocking = [BEARER, FORM, LEGAL, PLY, TURN, ONCE, VERSION, CONFLICT, TIMEOUT, RECONNECT, ONE_GUEST];
    blocking.contains(&breach.clause)
}

/// Whether the mock itself refused a request that play depends on.
pub fn blocks_play(exchange: &Exchange) -> bool {
    matches!(exchange.status, 400 | 401 | 409)
        && exchange.faults.is_empty()
        && !matches!(exchange.path(), "/chat" | "/draw")
}

pub fn reads_state(exchange: &Exchange) -> bool {
    matches!(exchange.path(), "/state" | "/events")
}

pub fn starts_a_game(exchange: &Exchange) -> bool {
    matches!(exchange.path(), "/search" | "/bot")
}

/// When an exchange first showed the client this `status`.
pub fn shows(exchange: &Exchange, status: &str) -> Option<Duration> {
    let wanted = format!("\"status\":\"{status}\"");
    let answered =
        exchange.answered.filter(|_| str::from_utf8(&exchange.answer).is_ok_and(|json| json.contains(&wanted)));
    answered.or_else(|| exchange.events.iter().find(|(_, event)| event.data.contains(&wanted)).map(|(at, _)| *at))
}

/// The JSON of an exchange's answer or events, each with its time.
pub fn snapshots(exchange: &Exchange) -> impl Iterator<Item = (Duration, Value)> {
    let events = exchange.events.iter().map(|(at, event)| (*at, serde_json::from_str(&event.data).unwrap_or_default()));
    exchange.answered.map(|at| (at, exchange.answer_json())).into_iter().chain(events)
}

/// Whether a snapshot at `ply` had listed `uci` by the time of `request`.
fn was_offered(exchanges: &[Exchange], request: &Exchange, ply: i64, uci: &str) -> bool {
    exchanges.iter().flat_map(snapshots).any(|(at, snapshot)| {
        at < request.at
            && snapshot["ply"] == ply
            && snapshot["legal"].as_array().is_some_and(|legal| legal.contains(&uci.into()))
    })
}

/// The mock's own error code.
fn refusal(exchange: &Exchange) -> Option<String> {
    let refused = exchange.status >= 400 && exchange.faults.is_empty();
    match refused.then(|| exchange.answer_json()["error"].take())? {
        Value::String(code) => Some(code),
        _ => None,
    }
}

/// The game, the ply and the move that a request sends.
fn sent_move(exchange: &Exchange) -> Option<(i64, i64, String)> {
    match Some(exchange.path()).filter(|&path| path == "/move").map(|path| Request::decode(path, &exchange.body))? {
        Ok(Request::Game { game, action: Action::Move { ply, uci } }) => Some((game, ply, uci)),
        _ => None,
    }
}

fn guests(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let mut created = exchanges.iter().filter(|exchange| exchange.path() == "/session" && exchange.status == 201);
    let Some(first) = created.next() else { return };
    let Some(second) = created.next() else { return judge.evidence.held(ONE_GUEST) };
    let before = |at: Duration| at < second.at;
    let lost = exchanges.iter().find(|one| one.faults.iter().any(|&(at, fault)| fault.ends_stream() && before(at)));
    let over = exchanges.iter().any(|exchange| shows(exchange, "finished").is_some_and(before));
    match lost {
        // A guest for a rematch is the rematch's fault.
        _ if over => {}
        Some(lost) => judge.breach(RECONNECT, "the client made a new guest after losing its stream", &[lost, second]),
        None => judge.breach(ONE_GUEST, "the client made a second guest", &[first, second]),
    }
}

fn requests(judge: &mut Judge<'_>) {
    const EARLY_TIMER: Duration = Duration::from_millis(600);
    let (exchanges, mut last_chat) = (judge.exchanges, None::<&Exchange>);
    for exchange in exchanges.iter().filter(|exchange| exchange.status > 0 && exchange.path() != "/session") {
        let what = format!("{} {}", exchange.method, exchange.path());
        let as_json =
            exchange.headers.get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
        match refusal(exchange).as_deref() {
            Some("invalid_session") => {
                judge.breach(BEARER, format!("{what} came without the guest's bearer token"), &[exchange])
            }
            Some("bad_request") if as_json || exchange.json().is_object() => {
                judge.breach(FORM, format!("{what} came as JSON"), &[exchange]);
            }
            Some(
                code @ ("bad_request" | "invalid_minutes" | "invalid_color" | "invalid_action" | "method_not_allowed"),
            ) => {
                judge.breach(FORM, format!("{what} is not as the spec gives it: {code}"), &[exchange]);
            }
            Some("invalid_message") => {
                judge.breach(CHAT, "a chat message is blank, too long or not one line", &[exchange])
            }
            Some("rate_limited") => {
                if let Some(last) = last_chat.filter(|last| exchange.at.saturating_sub(last.at) < EARLY_TIMER) {
                    judge.breach(CHAT, "two chat messages came within 750 ms", &[last, exchange]);
                }
            }
            None if exchange.status == 200 => {
                judge.evidence.held(BEARER);
                if !exchange.body.is_empty() {
                    judge.evidence.held(FORM);
                }
                if exchange.path() == "/chat" {
                    judge.evidence.held(CHAT);
                    last_chat = Some(exchange);
                }
            }
            _ => {}
        }
    }
}

/// The mock has already refereed each move, so its refusals say what was wrong.
fn moves(judge: &mut Judge<'_>, phases: &[Phase]) {
    let exchanges = judge.exchanges;
    let mut played: Vec<(i64, String, &Exchange)> = Vec::new();
    for (exchange, (game, ply, uci)) in exchanges.iter().filter_map(|exchange| Some((exchange, sent_move(exchange)?))) {
        let phase = phases.iter().rfind(|phase| phase.began <= exchange.at).map(|phase| phase.clause);
        let earlier = played.iter().find(|earlier| earlier.0 == ply && game == GAME);
        // A move out of turn is refused as stale if the opponent's reply overtakes it.
        let jumps_ahead = || {
            let follows_own = game == GAME && played.last().is_some_and(|last| last.0 + 1 == ply);
            follows_own && !was_offered(exchanges, exchange, ply + 1, &uci)
        };
        match (refusal(exchange).as_deref(), earlier, phase) {
            (Some(_), _, Some(None)) => {}
            (Some("stale_position"), Some((_, same, first)), _)
                if phase.is_some() || *same == uci && played.len() > 1 =>
            {
                let message = format!("the client moved again at ply {ply}, where it had already moved");
                judge.breach(phase.flatten().unwrap_or(ONCE), message, &[first, exchange]);
            }
            (Some("stale_position"), ..) if !jumps_ahead() => {
                judge.breach(
                    PLY,
                    format!("the client sent game {game} and ply {ply}, which are not the current ones"),
                    &[exchange],
                );
            }
            (Some("stale_position" | "not_your_turn"), ..) => {
                judge.breach(TURN, format!("the client sent {uci} on its opponent's turn"), &[exchange])
            }
            (Some("illegal_move"), ..) => {
                judge.breach(LEGAL, format!("the client sent {uci}, which is not in `legal`"), &[exchange])
            }
            (Some("game_finished"), ..) => {
                let told = |one: &&Exchange| shows(one, "finished").is_some_and(|at| at < exchange.at);
                if let Some(told) = exchanges.iter().find(told) {
                    judge.breach(
                        FINISHED,
                        "the client moved after it was told that the game is finished",
                        &[told, exchange],
                    );
                }
            }
            (None, ..) if exchange.status == 200 || exchange.struck(Fault::Unanswered).is_some() => {
                [LEGAL, PLY, TURN].into_iter().for_each(|clause| judge.evidence.held(clause));
                played.push((ply, uci, exchange));
            }
            _ => {}
        }
    }
}

/// A move that was refused or never answered is followed by a look at the state, not by a move.
fn recoveries(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    for (index, failed) in exchanges.iter().enumerate().filter(|(_, exchange)| exchange.path() == "/move") {
        let (clause, what) = match failed.faults.first() {
            Some((_, Fault::Canned)) => (CONFLICT, "a 409"),
            Some((_, Fault::Unanswered | Fault::LostRequest)) => (TIMEOUT, "its move had timed out"),
            _ => continue,
        };
        let later = &exchanges[index + 1..];
        let Some(next) = later.iter().position(|exchange| exchange.path() == "/move") else { continue };
        let meanwhile = |at: &Duration| (failed.at..later[next].at).contains(at);
        let heard = exchanges.iter().any(|stream| stream.events.iter().any(|(at, _)| meanwhile(at)));
        if !heard && !later[..next].iter().any(reads_state) {
            judge.breach(
                clause,
                format!("the client moved again after {what}, without reading the state"),
                &[failed, &later[next]],
            );
        }
    }
}

fn searches(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let first = |status: &str, among: fn(&Exchange) -> bool| {
        let shown = exchanges.iter().filter(|&one| among(one)).filter_map(|one| Some((shows(one, status)?, one)));
        shown.min_by_key(|(at, _)| *at)
    };
    // Only an answer to the client's own action is sure to have been read before its next one.
    let (matched, over) = (first("playing", |exchange| exchange.method == "POST"), first("finished", |_| true));
    let after = |at: Duration| exchanges.iter().find(|exchange| exchange.at > at && starts_a_game(exchange));
    if let Some((at, told)) = matched {
        match after(at).filter(|search| over.is_none_or(|(over, _)| search.at < over)) {
            Some(search)
                if !judge.evidence.breaches.iter().any(|breach| [RECONNECT, ONE_GUEST].contains(&breach.clause)) =>
            {
                judge.breach(MATCHED, "the client went on searching after it was matched", &[told, search]);
            }
            _ => judge.evidence.held(MATCHED),
        }
    }
    if let Some((at, told)) = over {
        judge.evidence.held(FINISHED);
        match after(at) {
            Some(search) => judge.breach(REMATCH, "the client went for another game by itself", &[told, search]),
            None => judge.evidence.held(REMATCH),
        }
    }
}
