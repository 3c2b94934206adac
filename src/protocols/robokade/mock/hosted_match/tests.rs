use serde_json::{Value, json};

use super::*;

const fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

fn agent() -> Agent {
    Agent { name: "Codex".into(), app: None, tag: "AG-3F9A".into() }
}

fn opened(plan: Value) -> HostedMatch {
    HostedMatch::open(serde_json::from_value(plan).unwrap(), 7, || "CODE".into(), at(0)).unwrap()
}

fn joined(plan: Value) -> HostedMatch {
    let mut hosted = opened(plan);
    hosted.join(0, agent(), at(0)).unwrap();
    run(&mut hosted, 0);
    hosted
}

fn queued(plan: Value) -> HostedMatch {
    let mut hosted = opened(plan);
    hosted.queue(agent(), at(30));
    hosted
}

fn run(hosted: &mut HostedMatch, until: u64) {
    while hosted.next_event_at().is_some_and(|due| due <= at(until)) {
        hosted.step();
    }
}

fn update(hosted: &mut HostedMatch, now: u64) -> Result<Value, Refused> {
    run(hosted, now);
    hosted.update(0, at(now))
}

/// Plays the first listed move until something else is called for.
fn play_out(hosted: &mut HostedMatch, now: u64) -> Result<Value, Refused> {
    loop {
        let update = update(hosted, now)?;
        let Some(mv) = update["legal"][0]["move"].as_str() else { return Ok(update) };
        hosted.act(0, Ok(mv), at(now))?;
    }
}

#[test]
fn nothing_is_shown_or_played_before_accept() {
    let mut hosted = joined(json!({"accept": false}));
    assert_eq!(hosted.act(0, Ok("e2e4"), at(1)), Err(Refused::NotAccepted));
    assert_eq!(update(&mut hosted, 1).unwrap().get("_untrusted"), None);
    assert!(hosted.press(0, Press::Accept { tag: Some("AG-0000".into()) }, String::new, at(2)).is_err());
    hosted.press(0, Press::Accept { tag: Some("AG-3F9A".into()) }, String::new, at(2)).unwrap();
    assert_eq!(update(&mut hosted, 2).unwrap()["legal"].as_array().unwrap().len(), 20);
}

#[test]
fn not_mine_ends_the_seat_with_its_reason_and_makes_a_new_code() {
    let mut hosted = joined(json!({"accept": false}));
    hosted.press(0, Press::NotMine, || "FRESH".into(), at(1)).unwrap();
    assert_eq!(update(&mut hosted, 1).unwrap()["reason"], "not_mine");
    assert_eq!(update(&mut hosted, 1), Err(Refused::Ended(Ending::NotMine)));
    assert_eq!(hosted.codes().last(), Some("FRESH"));
    assert_eq!(hosted.join(1, agent(), at(2)), Ok(()));
}

#[test]
fn a_bot_moves_once_for_an_agent_whose_clock_runs_out() {
    let mut hosted = joined(json!({}));
    run(&mut hosted, 119);
    assert_eq!(hosted.turn_count(), 0);
    run(&mut hosted, 120);
    assert_eq!(hosted.turn_count(), 2);
    assert_eq!(update(&mut hosted, 120).unwrap()["yourTurn"], true);
}

#[test]
fn a_session_lasts_an_hour() {
    let mut hosted = joined(json!({"seats": "bot:easy,agent", "resignAfter": 0}));
    assert_eq!(update(&mut hosted, 3599).unwrap()["status"], "accepted");
    assert_eq!(update(&mut hosted, 3600).unwrap()["reason"], "session_limit");
}

#[test]
fn a_paced_observation_waits_and_chat_does_not() {
    let mut hosted = joined(json!({"pace": 5}));
    update(&mut hosted, 0).unwrap();
    hosted.act(0, Ok("e2e4"), at(1)).unwrap();
    assert_eq!(hosted.update_due_at(0, at(1)), Some(at(5)));
    hosted.say_as_host(0, "hello").unwrap();
    assert_eq!(hosted.update_due_at(0, at(1)), Some(at(1)));
}

#[test]
fn a_long_list_is_cut_or_left_out() {
    let cut = update(&mut joined(json!({"legalLimit": 5})), 0).unwrap();
    assert_eq!((cut["legal"].as_array().unwrap().len(), &cut["legalTooBig"]), (5, &json!(true)));
    let left_out = update(&mut joined(json!({"legalLimit": 0})), 0).unwrap();
    assert_eq!((left_out.get("legal"), &left_out["legalTooBig"]), (None, &json!(true)));
}

#[test]
fn the_person_plays_what_their_coach_advises() {
    let mut hosted = joined(json!({"seats": "human:coach,bot:easy"}));
    assert_eq!(update(&mut hosted, 0).unwrap()["messages"][0]["from"], "host");
    hosted.say(0, "g1f3, which is sounder than a2a4", at(1)).unwrap();
    assert_eq!(hosted.events(0)[0], json!({"type": "move", "seat": "p0", "move": "g1f3"}));
}

#[test]
fn a_person_who_leaves_forfeits_only_after_three_moves_each() {
    let plan = |moves: u32| json!({"seats": "agent,human", "resignAfter": moves});
    assert_eq!(play_out(&mut queued(plan(2)), 30), Err(Refused::Ended(Ending::PersonLeft)));
    assert_eq!(play_out(&mut queued(plan(3)), 30).unwrap()["result"]["you"], "won");
}

#[test]
fn a_bot_takes_the_seat_of_a_silent_or_slow_agent_in_quick_match() {
    let mut silent = queued(json!({"seats": "agent,human", "agentClock": 600}));
    assert_eq!(update(&mut silent, 29).unwrap()["status"], "queued");
    assert_eq!(update(&mut silent, 150), Err(Refused::Ended(Ending::SeatChanged)));
    let mut slow = queued(json!({"seats": "agent,human", "agentClock": 10}));
    assert_eq!(update(&mut slow, 59).unwrap()["paired"], true);
    assert_eq!(update(&mut slow, 60), Err(Refused::Ended(Ending::SeatChanged)));
}

#[test]
fn every_game_ends_and_its_record_replays() {
    for game in ["chess", "wizard", "dice", "shogi"] {
        let mut hosted = joined(json!({"game": game, "seats": "agent,bot:normal"}));
        assert_eq!(play_out(&mut hosted, 0).unwrap()["phase"], "over", "{game}");
        let mut record = hosted.take_finished().remove(0);
        assert!(record.replay().is_some(), "{game}");
        record.turns.pop();
        assert!(record.replay().is_none(), "{game}");
    }
}

#[test]
fn the_board_is_text_in_columns_over_their_files() {
    let mut hosted = joined(json!({"game": "shogi", "fen": "4k4/9/9/9/9/9/9/+R8/4K4 b - 1"}));
    let update = update(&mut hosted, 0).unwrap();
    let board = &update["_untrusted"]["observation"]["board"];
    assert_eq!(board[7], "h +R  .  .  .  .  .  .  .  .");
    assert_eq!(board[9], "   9  8  7  6  5  4  3  2  1");
}
