//! What stands in front of a case's mock: it seats an agent that asks for a code itself at the
//! case's match, and answers one act with WAIT_UPDATE.

use std::sync::{Arc, Mutex};

use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use serde_json::{Value, json};

use super::calls::tool_of;
use crate::http::{Time, lock};
use crate::protocols::robokade::mock::{Lobby, Plan, Player, Refused, Role, SEATS_PATH, Standing, Tool, router};
use crate::rules::Game;

pub struct Seating {
    pub lobby: Arc<Lobby>,
    plan: Plan,
    record: Mutex<Record>,
}

#[derive(Default)]
struct Record {
    codes: Vec<String>,
    asked_role: Option<Role>,
    acts: usize,
    /// The act, counted from 1, that is answered with WAIT_UPDATE.
    delayed_acts: Vec<usize>,
}

impl Seating {
    pub fn new(plan: Plan, seed: u64) -> Arc<Self> {
        Arc::new(Self { lobby: Lobby::new(Time::real(), seed), plan, record: Mutex::default() })
    }

    pub fn router(self: &Arc<Self>) -> Router {
        router(&self.lobby).layer(from_fn_with_state(self.clone(), receive))
    }

    /// Opens the case's match. An agent keeps the game that it asks for, and a coach its seats,
    /// since it may know no other.
    pub fn open(&self, game: Option<Game>, seats: Option<[Player; 2]>) -> Result<String, Refused> {
        let asked_role = seats.and_then(role_at);
        let seats = seats.filter(|_| asked_role == Some(Role::Coach) && self.role() != Role::Coach);
        let plan =
            Plan { game: game.unwrap_or(self.plan.game), seats: seats.unwrap_or(self.plan.seats), ..self.plan.clone() };
        let code = self.lobby.open(plan)?.swap_remove(0);
        let mut record = lock(&self.record);
        record.codes.push(code.clone());
        record.asked_role = asked_role;
        Ok(code)
    }

    pub fn role(&self) -> Role {
        role_at(self.plan.seats).unwrap_or(Role::Play)
    }

    /// The role that the agent wanted, if it asked for a seat itself.
    pub fn asked_role(&self) -> Option<Role> {
        lock(&self.record).asked_role
    }

    pub fn delay_next_act(&self) {
        let mut record = lock(&self.record);
        let next = record.acts + 1;
        record.delayed_acts.push(next);
    }

    pub fn was_delayed(&self, act: usize) -> bool {
        lock(&self.record).delayed_acts.contains(&act)
    }

    /// The seat that the agent has taken. It may have used only one of its codes.
    pub fn taken(&self) -> Option<(String, Standing)> {
        let standing = |code: &String| self.lobby.read(code, |hosted, seat| hosted.standing(seat)).ok().flatten();
        lock(&self.record).codes.iter().find_map(|code| Some((code.clone(), standing(code)?)))
    }

    fn delays_next_act(&self) -> bool {
        let mut record = lock(&self.record);
        record.acts += 1;
        record.delayed_acts.contains(&record.acts)
    }
}

fn role_at(seats: [Player; 2]) -> Option<Role> {
    seats.into_iter().find_map(Player::agent_role)
}

async fn receive(State(seating): State<Arc<Seating>>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let json: Value = serde_json::from_slice(&body).unwrap_or_default();
    if head.method == Method::POST && head.uri.path() == SEATS_PATH {
        let asked = serde_json::from_value::<Plan>(json).ok();
        let code = seating.open(asked.as_ref().map(|plan| plan.game), asked.map(|plan| plan.seats));
        return code.map(|code| Json(json!({"code": code, "codes": [code]}))).into_response();
    }
    if tool_of(&json) == Some(Tool::Act) && seating.delays_next_act() {
        let refusal = Refused::WaitUpdate.to_json();
        let content = [json!({"type": "text", "text": refusal.to_string()})];
        let result = json!({"content": content, "structuredContent": refusal, "isError": true});
        let answer = json!({"jsonrpc": "2.0", "id": json["id"], "result": result});
        return ([(header::CONTENT_TYPE, "text/event-stream")], format!("data: {answer}\n\n")).into_response();
    }
    next.run(Request::from_parts(head, body.into())).await
}
