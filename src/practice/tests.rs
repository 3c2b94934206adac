use std::collections::HashSet;

use serde_json::{Value, json};

use super::Browser;

fn ask(browser: &mut Browser, request: Value) -> Value {
    browser.answer(serde_json::from_value(request).unwrap())
}

/// The computer's first move from a position, under many seeds.
fn openings(level: &str, fen: &str) -> HashSet<String> {
    let open =
        |seed: u32| json!({"op": "practice", "seed": seed.to_string(), "side": "white", "level": level, "fen": fen});
    (0..20).map(|seed| ask(&mut Browser::default(), open(seed))["moves"][0].as_str().unwrap().to_owned()).collect()
}

#[test]
fn the_levels_narrow_toward_the_best_move() {
    let free_gold = "8k/9/9/9/g3R4/9/9/9/4K4 b - 1";
    assert_eq!(openings("hard", free_gold), HashSet::from(["5e9e".to_owned()]));
    assert!(openings("standard", free_gold).len() < openings("easy", free_gold).len());
}

#[test]
fn the_streak_counts_consecutive_days_across_a_leap_day() {
    let mut browser = Browser::default();
    for (date, before, after) in
        [("2028-02-28", 0, 1), ("2028-02-29", 1, 2), ("2028-03-01", 2, 3), ("2028-03-03", 0, 1)]
    {
        assert_eq!(ask(&mut browser, json!({"op": "daily", "date": date}))["streak"], before);
        let state = ask(&mut browser, json!({"op": "resign"}));
        assert_eq!((&state["streak"], &state["history"][date]), (&json!(after), &json!("loss")));
    }
}

#[test]
fn a_refused_request_changes_nothing() {
    let mut browser = Browser::default();
    assert_eq!(ask(&mut browser, json!({"op": "undo"})), json!({"error": "no-game"}));
    let opened = ask(&mut browser, json!({"op": "practice"}));
    assert_eq!(ask(&mut browser, json!({"op": "decide", "move": "7g7e"})), json!({"error": "illegal"}));
    assert_eq!(ask(&mut browser, json!({"op": "practice", "fen": "9/9"})), json!({"error": "invalid-position"}));
    assert_eq!(ask(&mut browser, json!({"op": "reload"})), opened);
}
