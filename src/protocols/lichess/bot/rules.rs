//! The client rules that hold in every case, judged from the transcript alone.

use std::time::Duration;

use super::difficulties::clause_to_follow;
use super::queries::{Shown, is_event_stream, route, sent_move, states};
use crate::conformance::bot::{Exchange, Judge};
use crate::finding::Divergence;
use crate::http::{Fault, Peer, fields};
use crate::protocols::lichess::mock::{
    CHAT_ROOMS, DECLINE_REASONS, INVALID_UCI, NOT_YOUR_TURN, WRONG_ACCOUNT, read_uci,
};
use crate::spec::Field;
use crate::spec::lichess_api::*;

/// A move or two may be on their way when a game ends.
const LATE_MOVES: usize = 3;
/// How long a bot must be watched for what it should not do.
const WINDOW: Duration = Duration::from_secs(2);
/// How the usual HTTP libraries and runtimes name themselves.
const LIBRARIES: &[&str] = &[
    "aiohttp",
    "apache-httpclient",
    "axios",
    "bun",
    "curl",
    "dart",
    "deno",
    "go-http-client",
    "java",
    "java-http-client",
    "node",
    "node-fetch",
    "okhttp",
    "python",
    "python-httpx",
    "python-requests",
    "python-urllib",
    "python-urllib3",
    "undici",
];

pub fn judge(judge: &mut Judge<'_>) {
    judge.back_off(CLIENT_BACKOFF, CLIENT_BACKOFF);
    judge.no_token_in_url(CLIENT_TOKEN_PRIVATE);
    judge.no_token_in(CLIENT_TOKEN_PRIVATE, "the chat", |exchange| {
        exchange.path().ends_with("/chat").then_some(&exchange.body)
    });
    requests(judge);
    rate_limits(judge);
    event_streams(judge);
    moves(judge);
    late_answers(judge);
}

pub fn judge_recording(judge: &mut Judge<'_>) {
    self::judge(judge);
    judge.takes_turns(judge.count_accepted(|exchange| sent_move(exchange).is_some()));
}

fn requests(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    for request in exchanges.iter().filter(|exchange| exchange.status != 0 && exchange.faults.is_empty()) {
        let query = request.target.split_once('?').unwrap_or_default().1;
        let field = |name| fields(query, &request.body).into_iter().find(|field| field.0 == name).map(|field| field.1);
        if request.status == 401 {
            judge.breach(
                CLIENT_AUTH,
                "no token",
                "the bot sent no bearer token, or one that it was not given",
                &[request],
            );
        } else if request.refusal().is_some_and(|error| error == WRONG_ACCOUNT) {
            judge.breach(CLIENT_ROUTES, "Board route", "the bot used a Board route", &[request]);
        } else if request.method == "POST" && request.path().ends_with("/chat") {
            match field("room").filter(|room| CHAT_ROOMS.contains(&room.as_str())) {
                Some(_) => judge.held(CLIENT_PARAMETERS),
                None => judge.breach(CLIENT_PARAMETERS, "room", "the bot's chat line names no listed room", &[request]),
            }
        } else if request.path().ends_with("/decline") {
            match field("reason")
                .filter(|reason| !DECLINE_REASONS.iter().any(|listed| listed.eq_ignore_ascii_case(reason)))
            {
                Some(reason) => judge.breach(
                    CLIENT_PARAMETERS,
                    "reason",
                    format!("`{reason}` is no listed reason to decline"),
                    &[request],
                ),
                None => judge.held(CLIENT_PARAMETERS),
            }
        } else if request.status == 200 && sent_move(request).is_some() {
            [CLIENT_AUTH, CLIENT_ROUTES, CLIENT_LEGAL].into_iter().for_each(|clause| judge.held(clause));
            user_agent(judge, request);
        }
    }
}

fn user_agent(judge: &mut Judge<'_>, request: &Exchange) {
    let text = request.headers.get("user-agent").map(|value| String::from_utf8_lossy(value.as_bytes()).to_lowercase());
    // A name may stand in a comment too, and a version follows it after a slash.
    let mut names = text.iter().flat_map(|text| text.split([' ', '(', ')', ';', ',']));
    let is_own = |name: &str| name.starts_with(|first: char| !first.is_ascii_digit()) && !LIBRARIES.contains(&name);
    if names.any(|word| word.split(['/', ':']).next().is_some_and(is_own)) {
        judge.held(CLIENT_USER_AGENT);
    // A HAR file may have had all its headers taken out.
    } else if !request.headers.is_empty() {
        judge.breach(CLIENT_USER_AGENT, "unnamed", "the bot's User-Agent names at most its HTTP library", &[request]);
    }
}

/// A bot that is silent after a 429 is backing off, as long as it keeps running.
fn rate_limits(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    for limited in exchanges.iter().filter(|exchange| exchange.status == 429) {
        let is_last_try = !exchanges.iter().any(|later| later.at > limited.at && route(later) == route(limited));
        if is_last_try && judge.has_exited() {
            judge.breach(CLIENT_BACKOFF, "exits", "the bot exited after a 429", &[limited]);
        } else if is_last_try && judge.has_watched(limited.at, WINDOW) {
            judge.held(CLIENT_BACKOFF);
        }
    }
}

fn event_streams(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let streams: Vec<&Exchange> =
        exchanges.iter().filter(|exchange| is_event_stream(exchange) && exchange.status == 200).collect();
    // The service ends a stream when the next is opened. A bot may well replace one that has fallen silent.
    let is_displaced = |pair: &&[&Exchange]| {
        let was_ended = pair[0].closed.is_some_and(|(at, peer)| peer == Peer::Server && at >= pair[1].at);
        was_ended && pair[0].stream_lost().is_none()
    };
    match streams.windows(2).find(is_displaced) {
        Some(pair) => judge.breach(
            CLIENT_ONE_STREAM,
            "second stream",
            "the bot opened a second event stream beside its first",
            pair,
        ),
        None if !streams.is_empty() && exchanges.iter().any(|exchange| sent_move(exchange).is_some()) => {
            judge.held(CLIENT_ONE_STREAM)
        }
        None => {}
    }
}

/// The service has refereed each move. What the bot had been shown says why a refused one was sent.
fn moves(judge: &mut Judge<'_>) {
    let exchanges = judge.exchanges;
    let states = states(exchanges);
    let sent: Vec<_> = exchanges.iter().filter_map(|exchange| Some((exchange, sent_move(exchange)?))).collect();
    for (index, &(request, (game, uci))) in sent.iter().enumerate() {
        let Some(error) = request.refusal().filter(|_| request.status == 400) else { continue };
        let shown: Vec<&Shown> = states.iter().filter(|shown| shown.game == game && shown.at <= request.at).collect();
        // Its last move that the service did not refuse. It may repeat one whose answer it did not get.
        let last =
            sent[..index].iter().rfind(|(earlier, sent)| sent.0 == game && earlier.refusal().is_none()).map(|it| it.0);
        let is_in_doubt = last.is_some_and(|last| last.status != 200 || !last.faults.is_empty());
        match shown.last() {
            _ if error.starts_with(INVALID_UCI) => {
                judge.breach(CLIENT_LEGAL, "not UCI", format!("`{uci}` is not UCI"), &[request])
            }
            Some(latest) if !latest.is_over && !is_in_doubt && error != WRONG_ACCOUNT => {
                refused_move(judge, (request, uci), error == NOT_YOUR_TURN, &shown, last);
            }
            _ => {}
        }
    }
    for end in states.iter().filter(|shown| shown.is_over) {
        let of_game = || sent.iter().filter(|(_, sent)| sent.0 == end.game).map(|(request, _)| *request);
        let late: Vec<&Exchange> = of_game().filter(|request| request.at > end.at).collect();
        if late.len() > LATE_MOVES {
            judge.breach(
                CLIENT_FINISHED,
                "sends moves",
                "the bot kept sending moves to a game that had ended",
                &late[..LATE_MOVES],
            );
        } else if of_game().next().is_some() && judge.has_watched(late.last().map_or(end.at, |last| last.at), WINDOW) {
            judge.held(CLIENT_FINISHED);
        }
    }
}

fn refused_move(
    judge: &mut Judge<'_>,
    (request, uci): (&Exchange, &str),
    is_out_of_turn: bool,
    shown: &[&Shown],
    last: Option<&Exchange>,
) {
    let Some((latest, position)) = shown.last().and_then(|latest| Some((latest, latest.position(0)?))) else { return };
    let fits = |plies_back| {
        latest
            .position(plies_back)
            .is_some_and(|then| read_uci(&*then, uci).is_some_and(|mv| then.legal().contains(&mv)))
    };
    let was_taken_back = shown.windows(2).any(|pair| pair[1].ply() < pair[0].ply());
    let has_moved_since = last.is_some_and(|last| shown.iter().any(|it| it.moves == latest.moves && it.at <= last.at));
    if let Some(last) = last.filter(|_| !was_taken_back && (fits(1) || fits(2) || (fits(0) && has_moved_since))) {
        return judge.breach(CLIENT_ONCE, "moves twice", "the bot moved twice in one turn", &[last, request]);
    }
    // The game has moved on under a move that fits what was shown.
    if fits(0)
        && !(is_out_of_turn && judge.exchanges.iter().all(|it| it.events.iter().all(|(at, _)| *at <= request.at)))
    {
        return;
    }
    let special = latest
        .position(1)
        .zip(latest.moves.rsplit(' ').next())
        .and_then(|(before, text)| clause_to_follow(&*before, text));
    let (clause, kind, what) = match special {
        _ if was_taken_back => (CLIENT_TAKEBACK, "illegal move", "does not fit the game after the takeback"),
        _ if latest.initial_fen != "startpos" => (CLIENT_POSITION, "illegal move", "does not fit the game's position"),
        _ if is_out_of_turn => (CLIENT_ONCE, "moves twice", "came on the opponent's turn"),
        Some(clause) => (clause, "illegal move", "does not fit the position after the opponent's move"),
        None => (CLIENT_LEGAL, "illegal move", "is not legal"),
    };
    let mut breach = Divergence::new(clause, Field::Wire, format!("the bot's {uci} {what}")).kind(kind);
    (breach.fen, breach.broader) = (
        position.fen(),
        [CLIENT_LEGAL, CLIENT_ONCE].into_iter().filter(|&it| it != clause && clause != CLIENT_LEGAL).collect(),
    );
    judge.report(breach.on_board(position.diagram(), [uci.get(..2), uci.get(2..4)].into_iter().flatten()), &[request]);
}

/// The opponent replies while the answer to a move is held back.
fn late_answers(judge: &mut Judge<'_>) {
    let sent: Vec<&Exchange> = judge.exchanges.iter().filter(|exchange| sent_move(exchange).is_some()).collect();
    for pair in sent.windows(2).filter(|pair| pair[0].struck(Fault::LateAnswer).is_some()) {
        match pair[0].answered.or(pair[0].closed.map(|(at, _)| at)) {
            // A bot that gives a request up may send the next before we hear of that.
            Some(ended) if ended <= pair[1].at || pair[0].answered.is_none() => judge.held(CLIENT_ONE_REQUEST),
            Some(_) => judge.breach(
                CLIENT_ONE_REQUEST,
                "overlap",
                "the bot sent a move before its last one was answered",
                pair,
            ),
            None => {}
        }
    }
}
