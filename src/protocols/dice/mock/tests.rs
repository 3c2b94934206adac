//! What the black-box certificate cannot reach: long waits, the first server's ways, and the house.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use axum::Router;
use axum::http::StatusCode;
use axum::routing::post;

use super::accounts::Webhook;
use super::house::House;
use super::service::Notice;
use super::wire::{AccountEvent, Bot, Both, Termination, TimeControl};
use super::*;
use crate::http::{LOOPBACK, Server, Time, block_on};
use crate::rules::{Roll, Side};

const fn seconds(count: u64) -> Duration {
    Duration::from_secs(count)
}

fn service(revision: Revision) -> Service {
    Service::new(Config { revision, ..Config::default() }, SystemTime::UNIX_EPOCH)
}

fn mint(service: &mut Service) -> Bot {
    let now = service.now();
    service.accounts.mint("test", now).unwrap().bot
}

/// A game in which White has rolled three pawns.
fn rolled(service: &mut Service, control: TimeControl) -> String {
    service.staging.scripted = true;
    let players = Both::of(|_| mint(service));
    let id = service.start(players, Terms { control, ..Terms::UNLIMITED }).unwrap();
    service.in_room(&id, |room| room.give_roll(&Roll::parse("PPP").unwrap())).unwrap().unwrap();
    id
}

#[test]
fn a_refused_command_restarts_the_untimed_cap_only_on_the_first_server() {
    for (revision, ends_at) in [(Revision::S1, 220), (Revision::S2, 220)] {
        let mut service = service(revision);
        let id = rolled(&mut service, TimeControl::Unlimited {});
        service.advance(seconds(100));
        service.in_room(&id, |room| room.submit(Side::Black, &wire::Submission::default())).unwrap();
        assert_eq!(service.deadline(), Some(seconds(ends_at)));
        service.advance(seconds(ends_at));
        let over = service.archived(&id).unwrap().over().unwrap();
        assert_eq!((over.winner(), over.termination), (Some(Side::Black), Termination::Timeout));
    }
}

#[test]
fn the_responders_clock_runs_while_an_offer_hides_the_roll() {
    let mut service = service(Revision::S2);
    let (white, black) = (mint(&mut service), mint(&mut service));
    let id = service
        .start(
            Both { white, black },
            Terms { control: TimeControl::SuddenDeath { initial_seconds: 60 }, ..Terms::UNLIMITED },
        )
        .unwrap();
    let offer = |room: &mut Room| {
        room.hurry();
        let (side, turn) = (room.turn(), room.pending().unwrap().legal[0]);
        assert_eq!(room.play(side, Some(turn), true).draw_offered, Some(true));
        !side
    };
    let responder = service.in_room(&id, offer).unwrap();
    service.advance(seconds(10));
    let state = service.in_room(&id, |room| room.state()).unwrap();
    assert!(!state.dice_pending && state.dfen.split(' ').count() == 6, "{state:?}");
    assert_eq!(*state.clocks.unwrap().get(responder), 50_000);
}

#[test]
fn a_tree_is_inlined_up_to_the_cap() {
    let inlined = |inline_cap, fen: &str, dice| {
        let mut service = Service::new(Config { inline_cap, ..Config::default() }, SystemTime::UNIX_EPOCH);
        service.staging =
            Staging { fen: Some(fen.into()), scripted: true, holds_passes: [true; 2], ..Staging::default() };
        let id = service.start(Both::of(|side| Bot::new("test", side.name())), Terms::UNLIMITED).unwrap();
        service.in_room(&id, |room| room.give_roll(&Roll::parse(dice).unwrap())).unwrap().unwrap();
        service.in_room(&id, |room| room.state().legal_moves.is_some()).unwrap()
    };
    // A king in the corner has three moves.
    let kings = "7k/8/8/8/8/8/8/K7 w - - 0 1";
    assert_eq!([2, 3].map(|cap| inlined(cap, kings, "KQQ")), [false, true]);
    assert_eq!([0, 1].map(|cap| inlined(cap, kings, "QQQ")), [false, true]);
}

#[test]
fn tokens_challenges_and_seeks_lapse() {
    let mut service = service(Revision::S2);
    let identity = service.accounts.mint("A Long Name, Of Many Words!", Duration::ZERO).unwrap();
    assert_eq!(identity.bot.name.rsplit_once('-').unwrap().0, "a-long-name-of-many");
    let id = service.challenge(&identity.bot, Bot::new("no", "body"), Asked::default()).unwrap().id;
    let secret = service.seek(&identity.bot, Asked::default()).unwrap()["secret"].as_str().map(str::to_owned);
    for (time, lives) in [(119, true), (238, true), (358, false)] {
        service.advance(seconds(time));
        assert_eq!(service.poll_seek("seek-0", secret.as_deref()).is_ok(), lives, "at {time} s");
    }
    let declined = AccountEvent::ChallengeDeclined { id };
    assert!(matches!(service.take_notices().last(), Some(Notice::Account(_, event)) if *event == declined));
    let lives = |time| service.accounts.authenticate(&identity.token, seconds(time)).is_ok();
    assert_eq!([86_399, 86_400].map(lives), [true, false]);
}

#[test]
fn the_hourly_limit_lifts_with_its_window() {
    let mut service = service(Revision::S1);
    assert!((0..30).all(|_| service.accounts.mint("", Duration::ZERO).is_ok()));
    assert_eq!(service.accounts.mint("", seconds(600)).unwrap_err().retry_after, Some(seconds(3000)));
    assert!(service.accounts.mint("", seconds(3600)).is_ok());
}

#[test]
fn the_house_takes_a_king_that_it_can_reach() {
    let mut service = service(Revision::S2);
    service.staging =
        Staging { fen: Some("r3k3/8/8/8/8/8/8/K1Q4n b - - 0 1".into()), scripted: true, ..Staging::default() };
    let bot = mint(&mut service);
    service.challenge(&bot, Bot::new("house", "greedy"), Asked::default()).unwrap();
    let mut house = House::new(Duties::default(), 0);
    house.act(&mut service);
    let id = service.games_of(&bot).next().unwrap().id.clone();
    service.in_room(&id, |room| room.give_roll(&Roll::parse("RNK").unwrap())).unwrap().unwrap();
    house.act(&mut service);
    assert_eq!(service.archived(&id).unwrap().over().unwrap().termination, Termination::KingCaptured);
}

#[test]
fn the_house_takes_a_seek_only_from_a_lone_bot_that_has_waited() {
    for crowded in [false, true] {
        let mut service = service(Revision::S2);
        let bot = mint(&mut service);
        service.seek(&bot, Asked::default()).unwrap();
        if crowded {
            mint(&mut service);
        }
        let mut house = House::new(Duties { hosts_after: Some(seconds(5)), ..Duties::default() }, 0);
        let games = [0, 4, 5].map(|time| {
            service.advance(seconds(time));
            house.act(&mut service);
            service.games_of(&bot).count()
        });
        assert_eq!(games, [0, 0, usize::from(!crowded)]);
    }
}

/// How many deliveries it takes a webhook that fails twice, and whether its turn is then played.
fn deliveries_to_a_shaky_webhook(revision: Revision) -> (usize, bool) {
    let asked = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&asked);
    let hook = move || {
        let status = if count.fetch_add(1, Ordering::Relaxed) < 2 { StatusCode::BAD_GATEWAY } else { StatusCode::OK };
        async move { (status, r#"{"moves":["a2a3","b2b3","c2c3"]}"#) }
    };
    let listener = Server::start(Router::new().route("/", post(hook)), LOOPBACK).unwrap();
    let time = Time::simulated();
    let mock = Mock::new(Config { revision, ..Config::default() }, Duties::default(), time.clone(), None);
    let decision = mock.with(|service| {
        let white = service.accounts.register(Bot::new("test", "hook"), Duration::ZERO).unwrap().bot;
        service.staging.scripted = true;
        let players = Both { white: white.clone(), black: mint(service) };
        let id = service
            .start(
                players,
                Terms { control: TimeControl::SuddenDeath { initial_seconds: 1_000_000 }, ..Terms::UNLIMITED },
            )
            .unwrap();
        service.in_room(&id, |room| room.give_roll(&Roll::parse("PPP").unwrap())).unwrap().unwrap();
        // Added after the roll, so that the only delivery is the one below.
        let (url, secret) = (listener.url(), "0".repeat(64));
        let webhook = Webhook { url, secret, verified_at: Duration::ZERO, decides_draws: false };
        service.accounts.registered(&white).unwrap().webhook = Some(webhook);
        service.in_room(&id, |room| room.decision()).unwrap().unwrap()
    });
    let ticking = async {
        loop {
            time.advance(seconds(1));
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    };
    block_on(async {
        tokio::select! {
            _ = webhook::deliver(Arc::downgrade(&mock), decision.clone()) => {}
            () = ticking => {}
        }
    });
    let played = mock.with(|service| service.in_room(&decision.game, |room| room.turns().len() == 1)).unwrap();
    (asked.load(Ordering::Relaxed), played)
}

#[test]
fn only_the_later_server_retries_a_delivery() {
    assert_eq!([Revision::S1, Revision::S2].map(deliveries_to_a_shaky_webhook), [(1, false), (3, true)]);
}
