//! Judging a recording, where the server's answers stand in for the game.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{queries, rules};
use crate::conformance::bot::{Exchange, Judge};
use crate::protocols::dice::mock::wire::{ILLEGAL_TURN, NOT_YOUR_TURN, Submission};
use crate::rules::DiceRevision;
use crate::spec::dice_api::*;

/// What the recording has shown of one game so far.
#[derive(Default)]
struct Known<'a> {
    roll: Option<String>,
    played: Option<(Vec<String>, &'a Exchange)>,
    late: Vec<&'a Exchange>,
}

pub fn judge(judge: &mut Judge, revision: DiceRevision) {
    rules::without_the_game(judge, revision);
    let exchanges = judge.exchanges;
    let mut rolls: Vec<_> =
        exchanges.iter().flat_map(|each| each.messages().map(move |(at, text)| (at, each, text))).collect();
    rolls.sort_by_key(|(at, ..)| *at);
    let (mut rolls, mut games) = (rolls.into_iter().peekable(), BTreeMap::<&str, Known>::new());
    for (request, game) in exchanges.iter().filter_map(|each| Some((each, each.commands("move")?))) {
        while let Some((_, telling, text)) = rolls.next_if(|(at, ..)| *at <= request.at) {
            if let Some((game, dfen)) = game_of(telling).zip(pending_roll(text)) {
                games.entry(game).or_default().roll = Some(dfen);
            }
        }
        games.entry(game).or_default().take(judge, request, revision);
    }
    for game in games.values() {
        rules::late_turns(judge, &game.late);
    }
    let is_turn = |each: &Exchange| each.commands("move").is_some() || each.json()["type"] == "yourTurn";
    judge.takes_turns(judge.count_accepted(is_turn));
}

fn game_of(exchange: &Exchange) -> Option<&str> {
    let path = exchange.path();
    path.strip_prefix(queries::GAME_STREAM).or(path.strip_prefix("/games/"))?.split('/').next()
}

/// The DFEN of a state, a tree or an event, if it has dice.
fn pending_roll(text: &str) -> Option<String> {
    let json: Value = serde_json::from_str(text).ok()?;
    let dfen =
        ["/dfen", "/DiceRolled/dfen", "/Snapshot/state/dfen"].iter().find_map(|at| json.pointer(at)?.as_str())?;
    (dfen.split(' ').count() == 7).then(|| dfen.into())
}

impl<'a> Known<'a> {
    fn take(&mut self, judge: &mut Judge, request: &'a Exchange, revision: DiceRevision) {
        let moves = serde_json::from_slice::<Submission>(&request.body).ok().and_then(|body| body.moves);
        let Some(moves) = moves.filter(|_| request.faults.is_empty()) else { return };
        let (reason, roll) = (request.answer_json()["reason"].take(), self.roll.as_deref());
        let repeated = self.played.as_ref().filter(|(played, _)| *played == moves).map(|(_, first)| *first);
        match (request.status, repeated) {
            (200, _) => {
                judge.held(CLIENT_LEGAL);
                self.played = Some((moves, request));
            }
            (404, _) => self.late.push(request),
            (409, _) if moves.is_empty() => rules::empty_turn(judge, request, roll),
            (409, Some(first)) if reason == NOT_YOUR_TURN || reason == ILLEGAL_TURN => {
                rules::repeated_turn(judge, first, request);
            }
            // A turn that fits the last roll on show has only been overtaken.
            (409, None) if reason == ILLEGAL_TURN => {
                if let Some((dfen, refusal)) =
                    roll.and_then(|dfen| Some((dfen, rules::check(revision, dfen, &moves).err()?)))
                {
                    rules::illegal(judge, revision, dfen, &moves, &refusal, request);
                }
            }
            _ => {}
        }
    }
}
