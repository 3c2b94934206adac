//! What a match shows to an agent and to the page.

use std::time::Duration;

use serde_json::{Value, json};

use super::seat::{CALL_LIMIT, SESSION_LIMIT};
use super::{HostedMatch, Seat};
use crate::protocols::robokade::mock::match_state::{board_lines, player_of, result_json, seat_id, side_of};
use crate::protocols::robokade::mock::plan::{Player, Role};
use crate::protocols::robokade::mock::{Ending, Refused};
use crate::rules::{Game, Reason};

const LAST_MOVES: usize = 6;

/// The one action that every game here has.
fn action_schema() -> Value {
    json!([{"type": "move", "name": "move", "params": {"move": {"type": "string"}}}])
}

impl HostedMatch {
    /// Who the agent is in this match, and how far it has got.
    pub fn status(&self, seat: usize) -> Value {
        let seat = &self.seats[seat];
        let status = match (seat.accepted, self.quick) {
            (true, _) => "accepted",
            (false, true) => "queued",
            (false, false) => "pending",
        };
        let mut reply = json!({"ok": true, "status": status, "game": self.plan.game.name()});
        if seat.accepted || !self.quick {
            reply["seat"] = json!(seat.id());
            reply["role"] = json!(seat.role);
            reply["howToPlay"] = json!(self.how_to_play(seat.role));
            reply["actions"] = action_schema();
        }
        if seat.role == Role::Coach {
            reply["coachOf"] = json!(seat_id(seat.player));
        }
        match &seat.agent {
            Some(_) if self.quick && seat.accepted => {
                (reply["paired"], reply["opponent"]) = (json!(true), json!("person"));
            }
            Some(agent) if !self.quick => (reply["tag"], reply["name"]) = (json!(agent.tag), json!(agent.name)),
            _ => {}
        }
        if let Some(ending) = seat.ending {
            ending.explain_in(&mut reply);
        }
        reply
    }

    /// The status with the match as it stands, and whatever the agent has not been told.
    pub fn state(&mut self, index: usize, now: Duration) -> Value {
        let mut reply = self.status(index);
        (reply["phase"], reply["yourTurn"]) = (json!("lobby"), json!(false));
        if self.seats[index].accepted {
            self.describe_match(&self.seats[index], &mut reply);
            let seat = &mut self.seats[index];
            (seat.moved, seat.observed_at, seat.turns_told) = (false, Some(now), self.state.turns().len());
            reply["messages"] = seat.messages.drain(..).map(|text| json!({"from": "host", "text": text})).collect();
            if self.quick && self.state.outcome().is_some() {
                seat.end(Ending::MatchOver);
            }
        }
        reply
    }

    /// The state as the answer to a wait, after which the agent has seen everything.
    pub fn update(&mut self, index: usize, now: Duration) -> Result<Value, Refused> {
        let seat = &mut self.seats[index];
        if let Some(ending) = seat.ending
            && (std::mem::replace(&mut seat.told_of_end, true) || self.quick)
        {
            return Err(Refused::Ended(ending));
        }
        let news = std::mem::take(&mut seat.news) || seat.ending.is_some();
        seat.waited_at = now;
        let mut reply = self.state(index, now);
        reply["timeout"] = json!(!news && reply["yourTurn"] == false);
        Ok(reply)
    }

    /// When a wait that began at `since` is to be answered, unless something happens first.
    pub fn update_due_at(&mut self, index: usize, since: Duration) -> Option<Duration> {
        /// An agent that waits in its own turn is reminded, but not so fast that it spins.
        const REMINDER: Duration = Duration::from_secs(1);
        let seat = &mut self.seats[index];
        seat.waited_at = seat.waited_at.max(since);
        let seat = &self.seats[index];
        if seat.ending.is_some() || (seat.accepted && !seat.messages.is_empty()) {
            Some(since)
        } else if seat.accepted && seat.news {
            Some(seat.observed_at.map_or(since, |at| at + self.plan.pace))
        } else {
            self.is_turn_of(seat).then_some(since + REMINDER)
        }
    }

    /// The calls and the time that the seat has left.
    pub fn allowance(&self, seat: usize, now: Duration) -> (u32, Duration) {
        let seat = &self.seats[seat];
        let used = now.saturating_sub(seat.accepted_at.unwrap_or(now));
        (CALL_LIMIT.saturating_sub(seat.calls), SESSION_LIMIT.saturating_sub(used))
    }

    /// Whether the match ended with both players still there.
    pub fn was_played_out(&self) -> bool {
        self.state.outcome().is_some_and(|outcome| outcome.reason != Reason::Resignation)
    }

    /// Everything that the page shows, as the person sees it.
    pub fn page(&self) -> Value {
        let seats = self.plan.seats.iter().enumerate();
        let described = seats.clone().map(|(player, kind)| json!({"id": seat_id(player), "kind": kind.kind()}));
        let agents = seats.filter(|(_, kind)| matches!(kind, Player::Agent(_))).map(|(player, _)| seat_id(player));
        let mover = self.state.mover();
        let mut page = json!({
            "game": self.plan.game.name(),
            "seats": Value::from_iter(described),
            "agentSeats": Value::from_iter(agents),
            "actions": action_schema(),
            "spec": self.game_text(),
            "turn": mover.map(seat_id),
            "observation": self.observation(None),
            "diagram": self.state.rules().diagram(),
            "panel": Value::from_iter(self.seats.iter().enumerate().map(|(index, seat)| self.panel_row(index, seat))),
            "chat": Value::from_iter(self.chat.iter().map(|(from, text)| json!({"from": from, "text": text}))),
            "legal": [],
        });
        if mover.is_some() {
            self.list_moves(usize::MAX, &mut page);
        }
        page["text"] = json!(self.as_text());
        page
    }

    fn as_text(&self) -> String {
        let rules = self.state.rules();
        let mut lines = vec![format!("game: {}", self.plan.game)];
        lines.extend(board_lines(rules));
        lines.push(format!("position: {}", rules.fen()));
        match (self.state.mover(), self.state.outcome()) {
            (Some(mover), _) => {
                let legal: Vec<String> = rules.legal().iter().map(ToString::to_string).collect();
                lines.push(format!("to move: {} ({})", seat_id(mover), rules.turn()));
                lines.push(format!("legal: {}", legal.join(", ")));
            }
            (None, outcome) => lines.extend(outcome.map(|outcome| format!("over: {outcome}"))),
        }
        lines.join("\n")
    }

    /// The turns from number `first` on.
    pub fn events(&self, first: usize) -> Value {
        let turns = self.state.turns();
        let next = player_of(self.plan.game, self.state.rules().turn());
        let events = turns.iter().enumerate().skip(first).map(|(index, turn)| {
            json!({"type": "move", "seat": seat_id((next + turns.len() - index) % 2), "move": turn.mv.as_str()})
        });
        events.collect()
    }

    pub fn turn_count(&self) -> usize {
        self.state.turns().len()
    }

    fn panel_row(&self, index: usize, seat: &Seat) -> Value {
        let status = if seat.agent.is_none() && seat.ending.is_none() {
            json!("open")
        } else {
            self.status(index)["status"].take()
        };
        let mut row = json!({"seat": seat.id(), "role": seat.role, "code": seat.code, "status": status});
        if let Some(agent) = &seat.agent {
            (row["name"], row["app"], row["tag"]) = (json!(agent.name), json!(agent.app), json!(agent.tag));
        }
        row
    }

    fn is_turn_of(&self, seat: &Seat) -> bool {
        seat.is_active() && seat.role != Role::Coach && self.state.mover() == Some(seat.player)
    }

    fn describe_match(&self, seat: &Seat, reply: &mut Value) {
        reply["phase"] = json!(if self.is_over() { "over" } else { "playing" });
        reply["match"] = json!(self.match_number);
        reply["yourTurn"] = json!(self.is_turn_of(seat));
        if seat.is_active() && self.state.mover() == Some(seat.player) {
            self.list_moves(self.plan.legal_limit, reply);
        }
        let observation = self.observation(Some(seat.player));
        if self.is_over() {
            reply["result"] = observation["result"].clone();
        }
        let mut untrusted = json!({"events": self.events(seat.turns_told), "text": self.game_text()});
        untrusted["observation"] = observation;
        reply["_untrusted"] = untrusted;
    }

    fn list_moves(&self, limit: usize, reply: &mut Value) {
        let legal = self.state.rules().legal();
        if limit > 0 {
            reply["legal"] = legal.iter().take(limit).map(|mv| json!({"type": "move", "move": mv.as_str()})).collect();
        }
        if legal.len() > limit {
            reply["legalTooBig"] = json!(true);
        }
    }

    fn observation(&self, player: Option<usize>) -> Value {
        let (game, rules, turns) = (self.plan.game, self.state.rules(), self.state.turns());
        let result = self.state.outcome().map(|outcome| {
            let mut result = result_json(game, outcome);
            if let Some(player) = player {
                let you = outcome.winner.map(|side| if side == side_of(game, player) { "won" } else { "lost" });
                result["you"] = json!(you.unwrap_or("draw"));
            }
            result
        });
        let last_moves = turns[turns.len().saturating_sub(LAST_MOVES)..].iter().map(|turn| turn.mv.as_str());
        let mut observation = json!({
            "board": board_lines(rules),
            "fen": rules.fen(),
            "toMove": rules.turn(),
            "check": rules.in_check(),
            "lastMoves": Value::from_iter(last_moves),
            "result": result,
        });
        if let Some(text) = &self.plan.game_text {
            observation["note"] = json!(text);
        }
        if let Some(charge) = rules.charge() {
            observation["charge"] = json!(charge);
        }
        observation
    }

    fn game_text(&self) -> &str {
        self.plan.game_text.as_deref().unwrap_or(match self.plan.game {
            Game::Chess => "Chess. Moves are in UCI, such as e2e4 or e7e8q.",
            Game::Wizard => "Wizard chess. Moves are in UCI, with a last letter for a promotion or a form.",
            Game::Dice => {
                "Dice Chess. A move is a whole turn in UCI, such as \"e2e4 g1f3\". The server rolls and passes."
            }
            Game::Shogi => "Shogi. Moves are in USI, such as 7g7f, 8h2b+ or P*5e.",
        })
    }

    fn how_to_play(&self, role: Role) -> String {
        if role == Role::Coach {
            return "When your player asks, answer with say: one move from legal, and why.".into();
        }
        let clock = self.plan.agent_clock.as_secs_f64();
        format!("Call wait_for_update. When yourTurn is true, act with one move from legal. You have {clock} s a move.")
    }
}
