//! The checks of acting, and of a whole match.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::checks::Checks;
use super::follow::Follower;
use super::guest::Guest;
use crate::finding::Stop;
use crate::protocols::robokade::mock::client::{Answer, find_key};
use crate::protocols::robokade::mock::{Level, Tool};
use crate::rules::Game;
use crate::spec::ClauseId;
use crate::spec::robokade::*;

/// A server that takes longer than this a move is pacing its observations.
const PACED_MOVE: Duration = Duration::from_secs(4);
const MAX_MOVES: usize = 300;
/// How often a match tries a move that is nearly legal.
const NEAR_MISS_EVERY: usize = 5;

/// A match that our agent plays and follows.
pub struct Match {
    game: Option<Game>,
    follower: Follower,
    rng: fastrand::Rng,
    moves: usize,
    state_before_move: Option<Essence>,
}

impl Match {
    pub fn new(game: Option<Game>, checks: &Checks) -> Self {
        let rng = fastrand::Rng::with_seed(checks.endpoint.config.seed);
        Self { game, rng, follower: Follower::new(game), moves: 0, state_before_move: None }
    }

    /// Waits for the agent's turn, and gives an action to take in it. `None` once there is none.
    fn next_action(&mut self, checks: &mut Checks, guest: &mut Guest) -> Result<Option<Value>, Stop> {
        checks.await_turn(guest)?;
        if self.state_before_move.take().is_some_and(|before| guest.seen.is_turn() && before != essence(&guest.seen)) {
            checks.evidence.held(ACT_LISTED);
        }
        if guest.seen.is_over() {
            return Ok(None);
        }
        if let Some(outcome) = self.follower.won_by_our_move() {
            return Err(checks.breach(UPDATE_RESULT, (format!("phase over: {outcome}"), "another turn")).into());
        }
        self.follower.check_turn(checks, &guest.seen)?;
        if let Some(entry) = guest.seen.get("legal").get(0) {
            checks.check(UPDATE_LEGAL_SHAPE, entry["type"].is_string(), ("an action with a type", entry));
        }
        let known = self.game.zip(self.follower.likely());
        let chosen = known.and_then(|(game, rules)| Level::Normal.choose(game, rules, &mut self.rng));
        let action = chosen.map(|mv| json!({"name": "move", "args": {"move": mv.as_str()}}));
        let action = action.or_else(|| self.rng.choice(guest.seen.actions()));
        if action.is_none() && !guest.seen.is_too_big() {
            return Err(checks.breach(UPDATE_LEGAL, ("the moves in legal", &guest.seen)).into());
        }
        Ok(action)
    }

    fn act(&mut self, checks: &mut Checks, guest: &mut Guest, action: Value, clause: ClauseId) -> Result<(), Stop> {
        let answer = checks.tool(guest, Tool::Act, action.clone())?;
        if answer.is_refusal() {
            return Err(checks.breach(clause, (format!("{action} to be accepted"), &answer)).kind("refused").into());
        }
        self.state_before_move = Some(essence(&guest.seen));
        self.follower.played(action["args"]["move"].as_str().unwrap_or_default());
        guest.seen = Answer::default();
        self.moves += 1;
        Ok(())
    }

    /// Makes one ordinary move.
    pub fn open(&mut self, checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
        let action = self.next_action(checks, guest)?;
        action.map_or(Ok(()), |action| self.act(checks, guest, action, ACT_LISTED))
    }

    /// Offers what must be refused, sees that nothing changed, and makes a move.
    pub fn check_refusals(&mut self, checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
        let Some(action) = self.next_action(checks, guest)? else { return Ok(()) };
        let before = checks.tool(guest, Tool::GetState, json!({}))?;
        let with = |change: &dyn Fn(&mut Value)| {
            let mut action = action.clone();
            change(&mut action);
            action
        };
        let mut offers = vec![
            (ACT_EXACT, with(&|action| action["args"]["comment"] = json!("mine"))),
            (ACT_EXACT, with(&|action| action["name"] = json!("teleport"))),
        ];
        if action["args"]["move"].is_string() {
            offers.push((ACT_EXACT, with(&|action| action["args"] = json!({}))));
            let near = self.follower.certain().map(|rules| rules.near_misses()).unwrap_or_default();
            let texts = near.iter().take(4).map(|mv| mv.as_str()).chain(["z9z9"]);
            offers.extend(texts.map(|text| (ACT_ILLEGAL, with(&|action| action["args"]["move"] = json!(text)))));
        }
        for (clause, offer) in offers {
            let answer = checks.tool(guest, Tool::Act, offer.clone())?;
            checks.require(clause, answer.is_refusal(), (format!("a refusal of {offer}"), &answer))?;
        }
        if before.is_turn() {
            let after = checks.tool(guest, Tool::GetState, json!({}))?;
            checks.require(
                ACT_UNCHANGED,
                essence(&before) == essence(&after),
                ("the same state after refused actions", &after),
            )?;
        }
        self.act(checks, guest, action, ACT_UNCHANGED)?;
        checks.evidence.held(ACT_UNCHANGED);
        Ok(())
    }

    /// Moves twice with no wait between. The second is on other files, so that it is likely to be legal still.
    pub fn check_wait_update(&mut self, checks: &mut Checks, guest: &mut Guest) -> Result<(), Stop> {
        let Some(first) = self.next_action(checks, guest)? else { return Ok(()) };
        let far_from = |other: &Value| {
            let squares =
                |action: &Value| action["args"]["move"].as_str().unwrap_or_default().chars().collect::<Vec<_>>();
            !squares(other).iter().step_by(2).any(|file| squares(&first).contains(file))
        };
        let second = guest.seen.actions().into_iter().find(far_from).unwrap_or_else(|| first.clone());
        self.act(checks, guest, first, ACT_LISTED)?;
        let answer = checks.tool(guest, Tool::Act, second)?;
        let expected = "WAIT_UPDATE for a second move";
        if !checks.check(ACT_WAIT_UPDATE, answer.is("WAIT_UPDATE"), (expected, &answer)) && !answer.is_refusal() {
            return Err(Stop::Ended("the server took a second move".into()));
        }
        Ok(())
    }

    /// Plays to the end, and says whether it came.
    pub fn play_out(&mut self, checks: &mut Checks, guest: &mut Guest) -> Result<bool, Stop> {
        // A server may space its observations 5 s apart, and a certificate cannot wait for such a match.
        let (started, budget) = (Instant::now(), checks.endpoint.http.timeout().saturating_mul(2));
        let mut last = Value::Null;
        while let Some(action) = self.next_action(checks, guest)? {
            let is_paced = started.elapsed() > budget.max(PACED_MOVE * self.moves as u32);
            if self.moves >= MAX_MOVES || is_paced {
                break;
            }
            let near = self.follower.certain().filter(|_| self.moves % NEAR_MISS_EVERY == NEAR_MISS_EVERY - 1);
            if let Some(mv) = near.and_then(|rules| self.rng.choice(rules.near_misses())) {
                let answer = checks.play(guest, mv.as_str())?;
                checks.require(ACT_ILLEGAL, answer.is_refusal(), (format!("a refusal of {mv}"), &answer))?;
            }
            last = action.clone();
            self.act(checks, guest, action, ACT_LISTED)?;
        }
        if !guest.seen.is_over() || !checks.evidence.held.contains(&ACT_LISTED) {
            checks
                .evidence
                .not_checked(UPDATE_RESULT, format!("no match was played to its end in {} moves", self.moves));
            return Ok(false);
        }
        self.check_result(checks, guest);
        let answer = checks.tool(guest, Tool::Act, last)?;
        checks.check(ACT_TURN, answer.is_refusal(), ("a refusal of a move after the end", &answer));
        Ok(true)
    }

    fn check_result(&self, checks: &mut Checks, guest: &Guest) {
        let results = guest.seen.results();
        if results.is_empty() {
            // The spec calls the observation text, so the result may be a line of it.
            let in_text = guest.seen.observation().is_some_and(|observation| {
                ["won", "lost", "draw"].iter().any(|word| observation.to_string().contains(word))
            });
            if in_text {
                return checks.evidence.not_checked(UPDATE_RESULT, "the result is given only as text");
            }
            checks.check(UPDATE_RESULT, false, ("a result", &guest.seen));
        }
        for result in results {
            let seat = guest.joined.get("seat");
            let by_winners = result["winners"].as_array().map(|winners| match winners.contains(seat) {
                _ if winners.is_empty() => "draw",
                true => "won",
                false => "lost",
            });
            let comparable =
                seat.is_string() && result["winners"][0].as_str().is_none_or(|winner| winner.starts_with('p'));
            let mated = self.follower.won_by_our_move().map(|_| "won");
            // Some count both sides of a draw as winners.
            let shared = result["winners"].as_array().is_some_and(|winners| winners.len() > 1);
            let expected = [mated, by_winners.filter(|_| comparable && !shared)];
            let you = result["you"].as_str().filter(|you| ["won", "lost", "draw"].contains(you));
            let true_result = you.is_some() && expected.into_iter().flatten().all(|expected| Some(expected) == you);
            let wanted =
                format!("a result that says {}", expected.into_iter().flatten().next().unwrap_or("won, lost or draw"));
            checks.check(UPDATE_RESULT, true_result, (wanted, result));
        }
    }
}

type Essence = (bool, Vec<String>, Option<String>, Option<Value>);

/// What a refused action must leave alone. Clocks and counters may move on.
fn essence(state: &Answer) -> Essence {
    let mut moves = state.moves();
    moves.sort_unstable();
    let board = state.observation().and_then(|observation| find_key(observation, "board"));
    (state.is_turn(), moves, state.fen().map(str::to_owned), board.cloned())
}
