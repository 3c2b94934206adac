//! The end of a game: its result, the proof of its dice, and what is left of it.

use serde::Deserialize;
use serde_json::Value;

use super::FollowedGame;
use crate::finding::Stop;
use crate::http::{HttpError, Reply, block_on};
use crate::protocols::dice::mock::crypto::ServerSeed;
use crate::protocols::dice::mock::wire::{Both, GameEvent, Over, Verdict};
use crate::rules::{Outcome, Reason, Side};
use crate::spec::ClauseId;
use crate::spec::dice_api::*;

#[derive(Deserialize)]
struct History {
    result: i8,
    termination: String,
    turns: Vec<Value>,
    fairness: Fairness,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fairness {
    commit: String,
    seed: String,
    client_seeds: Both<String>,
}

impl FollowedGame<'_, '_> {
    /// Resigns, unless the game is over.
    pub fn resign(&mut self, side: Side) -> Result<(), Stop> {
        if self.is_over() {
            return Ok(());
        }
        let reply = self.checks.send(GAME_RESIGN, "a resignation", self.player(side).command(self.id(), "resign"))?;
        // The first server answers 202, and the later one a verdict.
        if reply.status != 202 {
            let Verdict { applied, .. } = self.checks.read(GAME_RESIGN, "a resignation", &reply, 200)?;
            self.checks.equal(GAME_RESIGN, "a resignation's `applied`", applied, true);
        }
        self.ends_as(GAME_RESIGN, Outcome::win(!side, Reason::Resignation))
    }

    /// Reads the end that the rules have brought about.
    pub(super) fn ended(&mut self, clause: ClauseId) -> Result<(), Stop> {
        self.rules().outcome().map_or(Ok(()), |outcome| self.ends_as(clause, outcome))
    }

    pub fn ends_as(&mut self, clause: ClauseId, outcome: Outcome) -> Result<(), Stop> {
        let event = self.event(clause, "GameEnded")?;
        self.conclude(clause, event, outcome)
    }

    pub(super) fn conclude(&mut self, clause: ClauseId, event: GameEvent, outcome: Outcome) -> Result<(), Stop> {
        let GameEvent::GameEnded { over, seed, client_seeds, .. } = event else {
            return Err(self.instead(clause, &format!("the end, as {outcome},"), &event));
        };
        self.seats.live = false;
        self.checks.equal(clause, "the result", over, outcome.into());
        self.verify_dice(&seed, &client_seeds);
        let patience = self.checks.endpoint.config.timeout / 2;
        for stream in &mut self.streams {
            let closed = !matches!(block_on(stream.event(patience)), Ok(Some(_)) | Err(HttpError::Silent(_)));
            let late = (!closed).then(|| self.checks.late(STREAM_END, "the stream goes on after GameEnded"));
            if !self.checks.record(STREAM_END, late) {
                break;
            }
        }
        if self.inspects {
            self.check_dropped()?;
            self.check_history(outcome.into(), &seed, &client_seeds)?;
        }
        Ok(())
    }

    fn verify_dice(&mut self, revealed: &str, seeds: &Both<String>) {
        let seed = ServerSeed::parse(revealed).filter(|seed| seed.commit() == self.commit);
        let flaw = format!("the revealed seed {revealed} does not hash to the commitment {}", self.commit);
        self.checks.check(FAIR_COMMIT, seed.is_some(), flaw);
        let mut honest = true;
        for side in Side::ALL {
            let (shown, sent) = (seeds.get(side), &self.seeds[side.index()]);
            let flaw = format!("{side}'s seed is revealed as `{shown}`, not `{}`", sent.join("` or `"));
            honest &= self.checks.check(FAIR_SEEDS, sent.contains(shown), flaw);
        }
        let Some(seed) = seed.filter(|_| honest) else { return };
        for (ply, dice) in self.dice.iter().enumerate() {
            if !self.checks.equal(
                FAIR_DICE,
                &format!("roll {ply}, by the revealed seeds,"),
                dice,
                &seed.roll(seeds, ply),
            ) {
                break;
            }
        }
    }

    fn check_dropped(&mut self) -> Result<(), Stop> {
        let (player, id) = (self.player(Side::White), self.id().to_owned());
        let gone = |reply: &Reply| reply.status == 404;
        let state = self.checks.eventually(
            GAME_DROPPED,
            "reading a finished game",
            || player.get(&format!("/games/{id}")),
            gone,
        )?;
        let flaw = format!("reading a finished game is answered with {}", state.status);
        if !self.checks.record(GAME_DROPPED, (!gone(&state)).then(|| self.checks.late(GAME_DROPPED, flaw))) {
            return Ok(());
        }
        self.checks.answers(GAME_DROPPED, "a turn in a finished game", player.submit(&id, &["e2e4".into()]), 404)?;
        let listed = self.listed(Side::White)?.is_some();
        self.checks.check(GAME_DROPPED, !listed, "a finished game is still listed");
        Ok(())
    }

    fn check_history(&mut self, over: Over, seed: &str, seeds: &Both<String>) -> Result<(), Stop> {
        let (client, path) = (&self.checks.endpoint.http, format!("/games/{}/history", self.id()));
        let reply = self.checks.eventually(
            GAME_HISTORY,
            "reading a history",
            || client.get(&path),
            |reply| reply.status != 404,
        )?;
        if reply.status == 404 {
            self.checks.evidence.not_checked(GAME_HISTORY, "the server archived no game in time");
            return Ok(());
        }
        let history: History = self.checks.read(GAME_HISTORY, "reading a history", &reply, 200)?;
        // The spec has no word for a draw by the halfmove clock.
        let named = over.winner().is_some() || self.rules().outcome().is_none();
        let (result, termination) = over.archived();
        let actual = (history.result, named.then_some(history.termination.as_str()));
        self.checks.equal(GAME_HISTORY, "the archived result", actual, (result, named.then_some(termination)));
        self.checks.equal(GAME_HISTORY, "the number of archived turns", history.turns.len(), self.turns.len());
        for (number, (theirs, ours)) in history.turns.iter().zip(&self.turns).enumerate() {
            let (actual, expected) = (["dice", "moves", "fenAfter"].map(|key| &theirs[key]), serde_json::json!(ours));
            let expected = ["dice", "moves", "fenAfter"].map(|key| &expected[key]);
            if !self.checks.equal(GAME_HISTORY, &format!("archived turn {}", number + 1), actual, expected) {
                break;
            }
        }
        let Fairness { commit, seed: archived, client_seeds } = &history.fairness;
        let actual = (&commit.to_ascii_lowercase(), archived.as_str(), client_seeds);
        self.checks.equal(GAME_HISTORY, "the archived commitment and seeds", actual, (&self.commit, seed, seeds));
        Ok(())
    }
}
