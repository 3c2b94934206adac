//! The client rules that hold in every case, judged from the transcript.

use std::time::Duration;

use serde_json::json;

use super::{forgery, queries};
use crate::conformance::bot::{Exchange, Judge};
use crate::finding::Divergence;
use crate::protocols::dice::mock::webhook::MAX_ANSWER;
use crate::protocols::dice::mock::wire::{self, Seat, Submission};
use crate::protocols::dice::mock::{Room, Service};
use crate::rules::{self, DiceRevision, Game, Refusal, Setup, Side};
use crate::spec::dice_api::*;
use crate::spec::{Field, Level};

const NULL_AS_EMPTY: &str = "takes null for a pass";
/// A turn or two may be on their way when a game ends.
const LATE_TURNS: usize = 3;
/// How long a bot must be watched after it has been shown the end of its game.
const POST_GAME_WINDOW: Duration = Duration::from_secs(2);

/// Where the mock `shows_passes`, a bot may fetch the tree of a later roll than the one that it was told of.
pub fn judge(judge: &mut Judge, service: &Service, shows_passes: bool) {
    without_the_game(judge, service.config.revision.rules());
    let exchanges = judge.exchanges;
    let mut seats: Vec<(&str, &str)> =
        exchanges.iter().filter_map(|each| each.commands("move").zip(each.token())).collect();
    seats.sort_unstable();
    seats.dedup();
    for (game, token) in seats {
        let Some(bot) = service.accounts.holder(token) else { continue };
        let room = service.rooms().chain(service.finished()).find(|room| room.id == game);
        if let Some((room, side)) = room.and_then(|room| Some((room, room.seat_of(bot)?))) {
            let sent =
                exchanges.iter().filter(|each| each.commands("move") == Some(game) && each.token() == Some(token));
            Seated { revision: service.config.revision.rules(), room, side, shows_passes }
                .turns(judge, &sent.collect::<Vec<_>>());
        }
    }
}

/// The rules that need nothing but the transcript.
pub fn without_the_game(judge: &mut Judge, revision: DiceRevision) {
    judge.back_off(CLIENT_BACKOFF, CLIENT_BACKOFF);
    judge.no_token_in_url(CLIENT_TOKEN_PRIVATE);
    judge.same_token(CLIENT_RECONNECT);
    requests(judge);
    handshake(judge);
    forgery::judge(judge);
    draw_offers(judge);
    let exchanges = judge.exchanges;
    for delivery in exchanges.iter().filter(|each| each.is_delivery() && each.status != 0) {
        webhook_answer(judge, revision, delivery);
    }
}

/// A seed is late through the bot's own fault if the bot knew of the game before the roll, and waited to see one.
pub fn seed_in_time(judge: &mut Judge, service: &Service) {
    let exchanges = judge.exchanges;
    for room in service.finished().chain(service.rooms()) {
        let Some(seed) = exchanges.iter().find(|each| each.commands("seed") == Some(&room.id)) else { continue };
        let seat = seed.token().and_then(|token| room.seat_of(service.accounts.holder(token)?));
        let told = |wanted: &str| {
            let is_telling =
                |(at, text): (Duration, &str)| at < seed.at && text.contains(&room.id) && text.contains(wanted);
            exchanges.iter().find(|each| each.messages().any(is_telling))
        };
        let knew_early = told(r#""version":0"#).or_else(|| told("GameStart"));
        let saw_roll = told(r#""dicePending":true"#).is_some()
            || room.rolls.iter().any(|dfen| queries::first_shown(exchanges, dfen).is_some_and(|at| at < seed.at));
        match knew_early {
            _ if seat.is_some_and(|side| room.has_seed(side)) => judge.held(CLIENT_SEED_IN_TIME),
            Some(early) if saw_roll && !judge.has_broken(CLIENT_SEED) => {
                let message = "the bot sent its dice seed only after the first roll, so it never counted";
                judge.breach(CLIENT_SEED_IN_TIME, "after the roll", message, &[early, seed]);
            }
            _ => {}
        }
    }
}

/// Tokens, bodies and seeds.
fn requests(judge: &mut Judge) {
    let exchanges = judge.exchanges;
    let asked = || exchanges.iter().filter(|each| !each.is_delivery() && each.path().starts_with("/bot/"));
    // A bot may try an old token, as long as it then gets a good one.
    let refusals: Vec<&Exchange> = asked().filter(|each| each.status == 401 && each.faults.is_empty()).collect();
    // A recording may have had its tokens taken out.
    let is_stripped =
        asked().any(|each| each.token().is_none() && each.status == 200 && each.commands("move").is_some());
    if let Some(refused) = refusals.iter().find(|each| each.token().is_none() && !is_stripped).or(refusals.get(2)) {
        judge.breach(CLIENT_AUTH, "no token", "the bot sent no bearer token, or one that it was not given", &[refused]);
    }
    for request in asked() {
        if request.status / 100 == 2 && request.token().is_some() {
            judge.held(CLIENT_AUTH);
        }
        if request.status == 400 && request.answer.starts_with(b"\"the body") {
            let cause = request.answer_json().as_str().unwrap_or_default().to_owned();
            judge.breach(CLIENT_BODY, "cannot be decoded", cause, &[request]);
        } else if request.status == 200 && request.commands("move").is_some() {
            judge.held(CLIENT_BODY);
        }
        if request.commands("seed").is_some() {
            match request.json()["seed"].as_str().map(|seed| seed.chars().count()) {
                Some(16..=256) => judge.held(CLIENT_SEED),
                Some(length) => {
                    judge.breach(CLIENT_SEED, "length", format!("its seed has {length} characters"), &[request])
                }
                None => {}
            }
        }
    }
}

/// The server declines an offer by itself for a webhook that is not asked about draws.
fn draw_offers(judge: &mut Judge) {
    let answers = |each: &Exchange| match each.is_delivery() {
        true => each.json()["type"] == "drawDecision" && each.answer_json()["acceptDraw"].is_boolean(),
        false => {
            each.commands("draw/accept").or(each.commands("draw/decline")).is_some()
                || each.json()["acceptDraw"].is_boolean()
        }
    };
    if judge.exchanges.iter().any(|each| each.status == 200 && answers(each)) {
        judge.held(CLIENT_DRAW_OFFER);
    } else if queries::has_webhook(judge.exchanges) {
        judge.not_checked(CLIENT_DRAW_OFFER, "the server declines draws for this webhook");
    }
}

fn handshake(judge: &mut Judge) {
    let exchanges = judge.exchanges;
    let registration = exchanges.iter().rfind(|each| each.path() == "/bot/webhook" && matches!(each.status, 201 | 422));
    let Some(registration) = registration else { return handshake_of_handler(judge) };
    // A handshake that never connected shows only that the webhook was not up yet.
    match exchanges.iter().find(|each| each.is_delivery() && each.at >= registration.at) {
        Some(_) if registration.status == 201 => judge.held(CLIENT_WEBHOOK_HANDSHAKE),
        Some(probe) if probe.status != 0 => judge.breach(
            CLIENT_WEBHOOK_HANDSHAKE,
            "no echo",
            "the webhook did not echo the nonce",
            &[registration, probe],
        ),
        _ => {}
    }
}

/// The mock has registered the handler itself, and sends it turns only after a good handshake.
fn handshake_of_handler(judge: &mut Judge) {
    let deliveries = judge.exchanges.iter().filter(|each| each.is_delivery());
    let (probes, turns): (Vec<_>, Vec<_>) = deliveries.partition(|each| each.json()["type"] == "verification");
    let echoes = |probe: &Exchange| probe.status == 200 && probe.answer_json()["nonce"] == probe.json()["nonce"];
    match probes[..] {
        [plain, ..] if echoes(plain) || !turns.is_empty() => judge.held(CLIENT_WEBHOOK_HANDSHAKE),
        [plain, signed] if echoes(signed) => {
            judge.breach(
                CLIENT_WEBHOOK_HANDSHAKE,
                "wrong proof",
                "the webhook's proof of the secret is wrong",
                &[plain, signed],
            );
        }
        [plain, signed] if plain.status != 0 || signed.status != 0 => {
            judge.breach(CLIENT_WEBHOOK_HANDSHAKE, "no echo", "the webhook did not echo the nonce", &[plain, signed]);
        }
        _ => {}
    }
}

fn webhook_answer(judge: &mut Judge, revision: DiceRevision, delivery: &Exchange) {
    let asked = delivery.json();
    let is_live_turn = asked["type"] == "yourTurn" && asked.get(forgery::COPY).is_none();
    let Some(dfen) = asked["state"]["dfen"].as_str().filter(|_| is_live_turn) else { return };
    let answer = serde_json::from_slice::<Submission>(&delivery.answer).ok();
    let answer = answer.filter(|_| delivery.status == 200 && delivery.answer.len() <= MAX_ANSWER).unwrap_or_default();
    let moves = answer.moves.unwrap_or_default();
    if answer.resign == Some(true) {
        return;
    }
    if moves.is_empty() && queries::left_unfetched(judge.exchanges, dfen) {
        let message = "the webhook gave no turn for a null tree, and never fetched it";
        let breach = Divergence::new(CLIENT_FALLBACK, Field::Wire, message).kind(NULL_AS_EMPTY);
        judge.report(Divergence { broader: vec![CLIENT_WEBHOOK_ANSWER], ..breach }, &[delivery]);
    } else if moves.is_empty() {
        judge.breach(CLIENT_WEBHOOK_ANSWER, "no turn", "the webhook's answer plays nothing", &[delivery]);
    } else {
        judge.held(CLIENT_WEBHOOK_ANSWER);
        judge.held(CLIENT_BODY);
        match check(revision, dfen, &moves) {
            Ok(()) => judge.held(CLIENT_LEGAL),
            Err(refusal) => illegal(judge, revision, dfen, &moves, &refusal, delivery),
        }
    }
}

pub fn position(revision: DiceRevision, dfen: &str) -> Option<Box<dyn rules::Rules>> {
    rules::open(&Setup { revision, ..Setup::at(Game::Dice, dfen) }).ok()
}

/// Whether `moves` is a legal turn of the roll `dfen`.
pub fn check(revision: DiceRevision, dfen: &str, moves: &[String]) -> Result<(), Refusal> {
    let turn = wire::turn_of(moves).zip(position(revision, dfen));
    let (turn, mut position) =
        turn.ok_or_else(|| Refusal::new(CLIENT_LEGAL, "it is not a list of one to three micro-moves"))?;
    position.play(turn)
}

pub fn illegal(
    judge: &mut Judge,
    revision: DiceRevision,
    dfen: &str,
    moves: &[String],
    refusal: &Refusal,
    proof: &Exchange,
) {
    let Some(position) = position(revision, dfen) else { return };
    let unlettered = |turn: rules::Move| {
        let micro_moves = wire::micro_moves(turn);
        micro_moves.len() == moves.len()
            && micro_moves.iter().zip(moves).all(|(legal, sent)| legal.get(..4) == sent.get(..4))
    };
    let promotes = position
        .legal()
        .into_iter()
        .any(|turn| unlettered(turn) && turn.as_str().split(' ').any(|part| part.len() == 5));
    let clause = if promotes { CLIENT_PROMOTION } else { CLIENT_LEGAL };
    let mut breach = Divergence::new(clause, Field::Wire, format!("{} is not in the tree: {refusal}", json!(moves)))
        .kind("not in the tree");
    breach.fen = dfen.into();
    let squares: Vec<&str> = moves.iter().flat_map(|text| [text.get(..2), text.get(2..4)]).flatten().collect();
    judge.report(breach.values("a root-to-leaf path", json!(moves)).on_board(position.diagram(), squares), &[proof]);
}

/// Judges the turns that a bot has sent to a game that had ended. Says whether they are too many.
pub fn late_turns(judge: &mut Judge, late: &[&Exchange]) -> bool {
    if late.len() > LATE_TURNS {
        let message = format!("the bot sent {} turns to a game that had ended", late.len());
        judge.breach(CLIENT_FINISHED, "sends turns", message, &late[..LATE_TURNS]);
    }
    late.len() > LATE_TURNS
}

/// Names the fault behind an empty turn for the roll `dfen`.
pub fn empty_turn(judge: &mut Judge, request: &Exchange, dfen: Option<&str>) {
    if dfen.is_some_and(|dfen| queries::left_unfetched(judge.exchanges, dfen)) {
        judge.breach(CLIENT_FALLBACK, NULL_AS_EMPTY, "the bot took a null tree for an empty one", &[request]);
    } else {
        judge.breach(CLIENT_PASS, "empty turn", "the bot submitted an empty turn; the server plays passes", &[request]);
    }
}

pub fn repeated_turn(judge: &mut Judge, first: &Exchange, second: &Exchange) {
    let (clause, message) = match first.faults.is_empty() {
        true => (CLIENT_ONCE, "the bot answered the same roll twice"),
        false => (CLIENT_REREAD, "the bot sent a turn again without reading whether it was played"),
    };
    judge.breach(clause, "sends a turn twice", message, &[first, second]);
}

/// One seat of the bot's in one game.
struct Seated<'a> {
    revision: DiceRevision,
    room: &'a Room,
    side: Side,
    shows_passes: bool,
}

impl Seated<'_> {
    /// Judges the seat's move requests, in order.
    fn turns(&self, judge: &mut Judge, sent: &[&Exchange]) {
        let late: Vec<&Exchange> = sent.iter().copied().filter(|request| request.is_late_turn()).collect();
        if !late_turns(judge, &late) && self.was_watched_after_end(judge, &late) {
            judge.held(CLIENT_FINISHED);
        }
        if queries::has_seen_roll_of(judge.exchanges, self.room, !self.side)
            && sent.iter().any(|turn| turn.status == 200)
        {
            judge.held(CLIENT_TURN);
        }
        let played = self.room.turns().iter().enumerate();
        let mut own = played.filter(|(_, turn)| turn.seat == self.side.into() && !turn.moves.is_empty()).peekable();
        // The seat's last turn: its ply, and the request that made it.
        let mut last: Option<(usize, &Exchange)> = None;
        for &request in sent {
            let submission: Submission = serde_json::from_slice(&request.body).unwrap_or_default();
            let Some(moves) = submission.moves.filter(|_| submission.accept_draw.is_none()) else { continue };
            let disguised = !request.faults.is_empty();
            if let Some((ply, _)) = own.next_if(|(_, turn)| turn.moves == moves && (request.status == 200 || disguised))
            {
                judge.held(CLIENT_LEGAL);
                last = Some((ply, request));
            } else if request.status == 409 && !disguised && !judge.has_broken(CLIENT_RECONNECT) {
                let next = own.peek().map_or(self.room.rolls.len().saturating_sub(1), |(ply, _)| *ply);
                self.refused(judge, request, &moves, last, next);
            }
        }
    }

    /// Whether the opponent resigned, and the bot has since had time to send more turns than `late`.
    fn was_watched_after_end(&self, judge: &Judge, late: &[&Exchange]) -> bool {
        let resigned = judge.exchanges.iter().any(|each| each.commands("resign").is_some());
        let shown =
            queries::end_shown(judge.exchanges, &self.room.id).filter(|_| self.room.over().is_some() && !resigned);
        shown.is_some_and(|shown| judge.has_watched(late.last().map_or(shown, |last| last.at), POST_GAME_WINDOW))
    }

    /// Names the fault behind a refused turn. `next` is the ply of the seat's next turn.
    fn refused(
        &self,
        judge: &mut Judge,
        request: &Exchange,
        moves: &[String],
        last: Option<(usize, &Exchange)>,
        next: usize,
    ) {
        let rolls = &self.room.rolls;
        let fits = |ply: usize| rolls.get(ply).is_some_and(|dfen| check(self.revision, dfen, moves).is_ok());
        let on_turn = request.answer_json()["reason"] == wire::ILLEGAL_TURN;
        let current = rolls.get(next).map_or("", String::as_str);
        let opponents = |ply: &usize| ply.is_multiple_of(2) != (self.side == Side::White);
        // The server plays a pass at once, so the empty turn for it may come when the next roll is on show.
        let is_pass = |dfen: &&String| position(self.revision, dfen).is_some_and(|rules| rules.legal().is_empty());
        let mut own_rolls =
            (last.map_or(0, |(ply, _)| ply)..=next).filter(|ply| !opponents(ply)).filter_map(|ply| rolls.get(ply));
        if moves.is_empty() {
            empty_turn(judge, request, Some(own_rolls.find(is_pass).map_or(current, String::as_str)));
        } else if let Some((_, first)) = last.filter(|&(ply, _)| fits(ply)) {
            repeated_turn(judge, first, request);
        } else if !on_turn || (0..next).filter(opponents).rev().take(8).any(fits) {
            let streams = judge.exchanges.iter().any(Exchange::is_game_stream);
            let seat = json!(Seat::from(self.side));
            let told = queries::told_to_wait(judge.exchanges, request, &self.room.id, &seat).filter(|_| !streams);
            let proof: Vec<&Exchange> = told.into_iter().chain([request]).collect();
            let breach = Divergence::new(CLIENT_TURN, Field::Wire, "the bot moved when no roll of its own was pending")
                .kind("out of turn");
            if told.is_some() || !self.shows_passes {
                judge.report(breach.level(if told.is_some() { Level::Must } else { Level::Should }), &proof);
            }
        } else if let Err(refusal) = check(self.revision, current, moves) {
            illegal(judge, self.revision, current, moves, &refusal, request);
        }
    }
}
