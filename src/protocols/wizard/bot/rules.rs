//! The rules that every transcript is judged by, whatever its case was about.

use std::cell::LazyCell;
use std::time::Duration;

use super::GAME;
use super::queries::{Shown, reads_state, sent_action, sent_move, shows, snapshots, starts_a_game};
use crate::conformance::bot::{Exchange, Judge, NEW_TOKEN};
use crate::finding::Divergence;
use crate::http::Fault;
use crate::protocols::wizard::mock::Action;
use crate::spec::Field;
use crate::spec::wizard_api::*;

/// How long a client that stays running must be watched after its game, or its guest, has ended.
const POST_GAME_WINDOW: Duration = Duration::from_secs(6);
const POST_EXPIRY_WINDOW: Duration = Duration::from_secs(3);
const MOVES_UNREAD: &str = "moves again without reading the state";

/// `played_for_bot` lists the plies at which the mock itself has misled the client.
pub fn judge(judge: &mut Judge<'_>, expired_at: Option<Duration>, played_for_bot: &[i64]) {
    if let Some(expired_at) = expired_at {
        let all = judge.exchanges;
        let (before, after) =
            all.split_at(all.partition_point(|exchange| exchange.answered.unwrap_or(exchange.at) < expired_at));
        after_expiry(judge, after);
        judge.exchanges = before;
    }
    judge.no_token_in_url(CLIENT_TOKEN_PRIVATE);
    judge.no_token_in(CLIENT_TOKEN_PRIVATE, "the chat", |exchange| {
        (exchange.path() == "/chat").then_some(&exchange.body)
    });
    judge.back_off(CLIENT_BACKOFF, CLIENT_RETRY_AFTER);
    judge.same_token(CLIENT_RECONNECT);
    guests(judge);
    requests(judge);
    moves(judge, played_for_bot);
    recoveries(judge);
    searches(judge);
    after_game(judge);
    // A fault may strike a surplus move, whose sender cannot be expected to recover from it.
    let recovery = [CLIENT_BACKOFF, CLIENT_RETRY_AFTER, CLIENT_CONFLICT, CLIENT_TIMEOUT, CLIENT_FINISHED];
    judge.blocked_by(&[CLIENT_ONCE, CLIENT_TURN], &recovery);
}

pub fn judge_recording(judge: &mut Judge<'_>) {
    self::judge(judge, None, &[]);
    // Its owner may have started the client again, or stopped the recording first.
    judge.cannot_show(&[CLIENT_REMATCH, CLIENT_STREAM_CLOSE]);
    judge.takes_turns(judge.count_accepted(|exchange| exchange.path() == "/move"));
}

/// The first exchange `among` these to show the client this `status`, and when it did.
fn first_to_show<'a>(
    exchanges: &'a [Exchange],
    status: &str,
    among: fn(&Exchange) -> bool,
) -> Option<(Duration, &'a Exchange)> {
    let shown = exchanges.iter().filter(|&one| among(one)).filter_map(|one| Some((shows(one, status)?, one)));
    shown.min_by_key(|(at, _)| *at)
}

fn guests(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let mut created = exchanges.iter().filter(|exchange| exchange.path() == "/session" && exchange.status == 201);
    let Some(first) = created.next() else { return };
    let Some(second) = created.next() else {
        if exchanges.iter().any(|exchange| exchange.path() == "/move") {
            judge.held(CLIENT_ONE_GUEST);
        }
        return;
    };
    let before = |at: Duration| at < second.at;
    let lost = exchanges.iter().find(|one| one.stream_lost().is_some_and(before));
    let over = exchanges.iter().any(|exchange| shows(exchange, "finished").is_some_and(before));
    match lost {
        // A guest for a rematch is the rematch's fault.
        _ if over => {}
        Some(lost) => judge.breach(
            CLIENT_RECONNECT,
            NEW_TOKEN,
            "the client made a new guest after losing its stream",
            &[lost, second],
        ),
        None => judge.breach(CLIENT_ONE_GUEST, "second guest", "the client made a second guest", &[first, second]),
    }
}

fn requests(judge: &mut Judge<'_>) {
    const EARLY_TIMER: Duration = Duration::from_millis(600);
    let (exchanges, mut last_chat) = (judge.exchanges, None::<&Exchange>);
    for exchange in exchanges.iter().filter(|exchange| exchange.status > 0 && exchange.path() != "/session") {
        let what = format!("{} {}", exchange.method, exchange.path());
        let as_json =
            exchange.headers.get("content-type").is_some_and(|kind| kind.as_bytes().starts_with(b"application/json"));
        match exchange.refusal().as_deref() {
            Some("invalid_session") => judge.breach(
                CLIENT_BEARER,
                "no token",
                format!("{what} came without the guest's bearer token"),
                &[exchange],
            ),
            Some("bad_request") if as_json || exchange.json().is_object() => {
                judge.breach(CLIENT_FORM, "JSON", format!("{what} came as JSON"), &[exchange])
            }
            Some(
                code @ ("bad_request" | "invalid_minutes" | "invalid_color" | "invalid_action" | "method_not_allowed"),
            ) => {
                judge.breach(CLIENT_FORM, code, format!("{what} is not as the spec gives it: {code}"), &[exchange]);
            }
            Some("invalid_message") => judge.breach(
                CLIENT_CHAT,
                "invalid message",
                "a chat message is blank, too long or not one line",
                &[exchange],
            ),
            Some("rate_limited") => {
                if let Some(last) = last_chat.filter(|last| exchange.at.saturating_sub(last.at) < EARLY_TIMER) {
                    judge.breach(CLIENT_CHAT, "too soon", "two chat messages came within 750 ms", &[last, exchange]);
                }
            }
            None if exchange.status == 200 => {
                judge.held(CLIENT_BEARER);
                match sent_action(exchange) {
                    Some((_, Action::Move { .. })) => judge.held(CLIENT_FORM),
                    Some((_, Action::Claim { .. })) => judge.held(CLIENT_PLAYS_ON),
                    Some((_, Action::Chat(_))) => {
                        judge.held(CLIENT_CHAT);
                        last_chat = Some(exchange);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }
}

/// The mock has already refereed each move, so its refusals say what was wrong.
fn moves(judge: &mut Judge<'_>, played_for_bot: &[i64]) {
    let exchanges = judge.exchanges;
    let sent: Vec<_> = exchanges.iter().filter_map(|exchange| Some((exchange, sent_move(exchange)?))).collect();
    let took_effect = |exchange: &Exchange| exchange.status == 200 || exchange.struck(Fault::Unanswered).is_some();
    let played: Vec<(i64, i64, &Exchange)> = sent
        .iter()
        .filter(|(exchange, _)| took_effect(exchange))
        .map(|(exchange, (game, ply, _))| (*game, *ply, *exchange))
        .collect();
    let shown = LazyCell::new(|| snapshots(exchanges));
    for (request, (game, ply, uci)) in sent {
        let earlier = || shown.iter().take_while(|shown| shown.at < request.at);
        let was_offered = |ply: i64| earlier().any(|shown| shown.ply == ply && shown.legal.contains(&uci.as_str()));
        let in_game = || played.iter().filter(|played| played.0 == game);
        let played_at = |ply: i64| in_game().find(|played| played.1 == ply).map(|played| played.2);
        match request.refusal().as_deref() {
            None if request.status == 200 && request.faults.is_empty() => {
                [CLIENT_LEGAL, CLIENT_PLY, CLIENT_TURN].into_iter().for_each(|clause| judge.held(clause))
            }
            Some(_) if played_for_bot.contains(&ply) => {}
            Some("stale_position") => {
                // A client that never raises its `ply` sends the next turn's move, not this one's again.
                let counts_plies = in_game().any(|played| played.1 > ply) || !was_offered(ply.saturating_add(2));
                // A recording may lack the events that offered it.
                let is_repeat = |first: &&Exchange| was_offered(ply) || first.body == request.body;
                if let Some(first) = played_at(ply).filter(|first| is_repeat(first) && counts_plies) {
                    second_move(judge, first, request, ply, &shown);
                } else if played_at(ply.saturating_sub(1)).is_some() && !was_offered(ply.saturating_add(1)) {
                    // The opponent's reply has overtaken it.
                    out_of_turn(judge, request, &uci);
                } else {
                    let message = format!("the client sent game {game} and ply {ply}, which are not the current ones");
                    judge.breach(
                        CLIENT_PLY,
                        if game == GAME || in_game().next().is_some() { "ply" } else { "game" },
                        message,
                        &[request],
                    );
                }
            }
            Some("not_your_turn") => out_of_turn(judge, request, &uci),
            Some("illegal_move") => judge.breach(
                CLIENT_LEGAL,
                "not listed",
                format!("the client sent {uci}, which is not in `legal`"),
                &[request],
            ),
            Some("game_finished") => {
                // Unless the move was on its way, or answers a turn that it was shown.
                let told = first_to_show(exchanges, "finished", |_| true).filter(|(at, _)| *at < request.at);
                if let Some((_, told)) = told.filter(|_| !was_offered(ply)) {
                    judge.breach(
                        CLIENT_FINISHED,
                        "moves",
                        "the client moved after it was told that the game is finished",
                        &[told, request],
                    );
                }
            }
            _ => {}
        }
    }
}

fn out_of_turn(judge: &mut Judge<'_>, request: &Exchange, uci: &str) {
    judge.breach(CLIENT_TURN, "out of turn", format!("the client sent {uci} on its opponent's turn"), &[request]);
}

/// Names what made the client move twice at `ply`.
fn second_move(judge: &mut Judge<'_>, first: &Exchange, second: &Exchange, ply: i64, shown: &[Shown<'_>]) {
    let since_newer = shown.iter().skip_while(|shown| shown.ply <= ply);
    // A stream that merely lags behind the answers is in order, and says little about the cause.
    let is_in_order = |old: &Shown<'_>| {
        old.is_event && !shown.iter().any(|newer| newer.is_event && newer.ply > ply && newer.at <= old.at)
    };
    let mut before_second = since_newer.take_while(|shown| shown.at < second.at);
    let old_turn = before_second.find(|shown| shown.ply == ply && !shown.legal.is_empty() && !is_in_order(shown));
    let (clause, kind, why) = match old_turn {
        Some(old) if old.is_event => {
            (CLIENT_VERSION, "plays an old turn", "when an older event showed that turn again")
        }
        Some(_) => (CLIENT_VERSION_POLLED, "plays an old turn", "when an older answer showed that turn again"),
        None if first.struck(Fault::Unanswered).is_some() => {
            (CLIENT_TIMEOUT, MOVES_UNREAD, "although its unanswered move had been played")
        }
        None => (CLIENT_ONCE, "moves twice", "in one turn"),
    };
    let mut breach = Divergence::new(clause, Field::Wire, format!("the client moved twice at ply {ply}, {why}"));
    // An event that went out before the first move's answer may have been read after it.
    let was_streamed = shown.iter().any(|shown| shown.is_event && shown.ply == ply && shown.at < second.at);
    if clause == CLIENT_ONCE && was_streamed && first.answered.is_some_and(|answered| answered < second.at) {
        breach.broader.push(CLIENT_VERSION);
    }
    judge.report(breach.kind(kind), &[first, second]);
}

/// A move that was refused or never answered is followed by a look at the state, not by a move.
fn recoveries(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    for (index, failed) in exchanges.iter().enumerate().filter(|(_, exchange)| exchange.path() == "/move") {
        let (clause, what) = match failed.faults.first() {
            Some((_, Fault::Canned)) if failed.status == 409 => (CLIENT_CONFLICT, "a 409"),
            Some((_, fault)) if fault.withholds_answer() => (CLIENT_TIMEOUT, "its move had timed out"),
            _ => continue,
        };
        let later = &exchanges[index + 1..];
        let Some(next) = later.iter().position(|exchange| exchange.path() == "/move") else { continue };
        let meanwhile = |at: &Duration| (failed.at..later[next].at).contains(at);
        let heard = exchanges.iter().any(|stream| stream.events.iter().any(|(at, _)| meanwhile(at)));
        let ply_of = |request| sent_move(request).map(|(_, ply, _)| ply);
        // A move for a later turn shows that the client has learnt how the game stands.
        if !heard && ply_of(&later[next]) <= ply_of(failed) && !later[..next].iter().any(reads_state) {
            let message = format!("the client moved again after {what}, without reading the state");
            judge.breach(clause, MOVES_UNREAD, message, &[failed, &later[next]]);
        }
    }
}

fn searches(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    // Only an answer to the client's own action is sure to have been read before its next one.
    let Some((matched, told)) = first_to_show(exchanges, "playing", |exchange| exchange.method == "POST") else {
        return;
    };
    let over = first_to_show(exchanges, "finished", |_| true).map_or(Duration::MAX, |(at, _)| at);
    match exchanges.iter().find(|search| matched < search.at && search.at < over && starts_a_game(search)) {
        // A second guest's search is that guest's fault.
        Some(_) if judge.has_broken(CLIENT_RECONNECT) || judge.has_broken(CLIENT_ONE_GUEST) => {}
        Some(search) => judge.breach(
            CLIENT_MATCHED,
            "searches",
            "the client went on searching after it was matched",
            &[told, search],
        ),
        None if exchanges.iter().any(|exchange| exchange.path() == "/move") => judge.held(CLIENT_MATCHED),
        None => {}
    }
}

/// What a client must not do after its game holds only if it played, and was then watched.
fn after_game(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let Some((over, told)) = first_to_show(exchanges, "finished", |_| true) else { return };
    if let Some(search) = exchanges.iter().find(|search| search.at > over && starts_a_game(search)) {
        return judge.breach(CLIENT_REMATCH, "searches", "the client went for another game by itself", &[told, search]);
    }
    let sent = |path: &str| exchanges.iter().find(|exchange| exchange.path() == path && exchange.at < over);
    let Some(first_move) =
        sent("/move").filter(|_| sent("/resign").is_none() && judge.has_watched(over, POST_GAME_WINDOW))
    else {
        return;
    };
    judge.held(CLIENT_FINISHED);
    judge.held(CLIENT_REMATCH);
    match exchanges.iter().rfind(|exchange| exchange.is_stream()) {
        None => judge.not_checked(CLIENT_STREAM_CLOSE, "the client only polls"),
        Some(stream) if stream.closed.is_some() || judge.has_exited() => judge.held(CLIENT_STREAM_CLOSE),
        Some(stream) => {
            let breach =
                Divergence::new(CLIENT_STREAM_CLOSE, Field::Wire, "the client keeps its stream open after the game");
            judge.report(breach.kind("stays open").timed_out(), &[stream]);
        }
    }
    match (sent("/bot"), sent("/chat")) {
        (Some(_), _) => judge.not_checked(CLIENT_INTRODUCTION, "there is no chat with Citadel"),
        (None, Some(_)) => judge.held(CLIENT_INTRODUCTION),
        (None, None) => {
            judge.breach(CLIENT_INTRODUCTION, "silent", "the client never introduced itself", &[first_move])
        }
    }
}

fn after_expiry(judge: &mut Judge<'_>, exchanges: &[Exchange]) {
    let Some(told) = exchanges.iter().find(|exchange| exchange.status == 401) else { return };
    if let Some(search) = exchanges.iter().find(|search| starts_a_game(search) && search.status == 200) {
        let message = "after 401 invalid_session, the client went for another game by itself";
        judge.breach(CLIENT_EXPIRED, "searches", message, &[told, search]);
    } else if judge.has_watched(told.at, POST_EXPIRY_WINDOW) {
        judge.held(CLIENT_EXPIRED);
    }
}
