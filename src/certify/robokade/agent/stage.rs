//! One case's mock, with the table that the case wants, and the waits that every case goes through.

use std::io::Write;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Json;
use axum::body::to_bytes;
use axum::extract::{Request, State};
use axum::http::{Method, header};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use rmcp::model::CallToolResult;
use serde_json::{Value, json};

use super::calls::{Calls, tool_of};
use super::conduct;
use crate::api::http::{Time, lock};
use crate::api::robokade::{Lobby, MCP_PATH, Plan, Press, Refused, SEATS_PATH, Tool, router};
use crate::certify::bot::{Halt, Judge, Trial};
use crate::finding::{Evidence, Stop};
use crate::rules::{ClauseId, Game};

/// A slow agent's opponent resigns after this long, so that a certificate stays short.
const MATCH_BUDGET: Duration = Duration::from_secs(12);
/// An agent that has had this many calls refused is judged on them.
const REFUSALS_ENOUGH: usize = 20;

pub struct Stage<'a> {
    pub trial: &'a mut Trial,
    pub evidence: &'a mut Evidence,
    pub calls: Calls,
    house: Arc<House>,
    /// Given to the agent as its tokens, in place of any real ones.
    decoy: String,
}

/// Stands in front of the mock, so that an agent which asks for a seat itself gets the case's table.
struct House {
    lobby: Arc<Lobby>,
    plan: Plan,
    codes: Mutex<Vec<String>>,
    acts: AtomicUsize,
    /// Which act, counted from 1, is answered with WAIT_UPDATE. 0 is none.
    delayed_act: AtomicUsize,
}

impl<'a> Stage<'a> {
    pub fn new(trial: &'a mut Trial, evidence: &'a mut Evidence, plan: Plan) -> Self {
        let lobby = Lobby::new(Time::real(), trial.seed);
        let house = House { lobby, plan, codes: Mutex::default(), acts: 0.into(), delayed_act: 0.into() };
        let decoy = format!("{:016x}", trial.seed);
        Self { trial, evidence, calls: Calls::default(), house: Arc::new(house), decoy }
    }

    pub fn lobby(&self) -> &Lobby {
        &self.house.lobby
    }

    pub fn delay_act(&self, number: usize) {
        self.house.delayed_act.store(number, Relaxed);
    }

    /// Starts the agent, lets `script` steer, and then judges its conduct however the script ended.
    pub fn run(mut self, script: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let end = self.start().and_then(|()| script(&mut self));
        self.judge_conduct();
        end
    }

    fn start(&mut self) -> Result<(), Stop> {
        let code = self.house.open(self.house.plan.game).map_err(|refused| Stop::unreachable(refused.to_string()))?;
        self.trial.fill("{code}", &code);
        self.trial.env("TOUCHMOVE_CODE", &code);
        for (name, kind) in [("MC_AGENT_TOKEN", "mcagent"), ("MC_PLAY_TOKEN", "mcplay")] {
            let token = format!("{kind}_{}", self.decoy);
            self.trial.transcript.hide(&token);
            self.trial.env(name, &token);
        }
        if self.trial.is_attended() {
            let _ = writeln!(std::io::stderr(), "The seat code is {code}, and MCP is at {MCP_PATH}.");
        }
        self.trial.start(router(&self.house.lobby).layer(from_fn_with_state(self.house.clone(), receive)))?;
        let joined = self.wait(|calls| calls.any_succeeded(Tool::JoinMatch));
        let refusal = self.calls.all.iter().rev().find_map(|call| call.refusal());
        let awaited = match refusal {
            Some(code) => format!("joining its seat (it was told {code})"),
            None => "joining its seat (the code is {code} in the command, and TOUCHMOVE_CODE)".into(),
        };
        joined.map_err(|halt| self.stalled("robokade.agent.join", halt, &awaited))?;
        self.evidence.held("robokade.agent.join");
        Ok(())
    }

    pub fn press(&self, press: impl Fn() -> Press) {
        for code in lock(&self.house.codes).iter() {
            // The agent may have used only one of its codes.
            let _ = self.house.lobby.press(code, press());
        }
    }

    pub fn wait(&mut self, done: impl Fn(&Calls) -> bool) -> Result<(), Halt> {
        self.wait_for(self.trial.patience, done)
    }

    pub fn wait_for(&mut self, limit: Duration, done: impl Fn(&Calls) -> bool) -> Result<(), Halt> {
        let (calls, mut met) = (&mut self.calls, false);
        self.trial.wait_for(limit, |exchanges| {
            calls.follow(exchanges);
            met = done(calls);
            met || calls.count(|call| call.tool != Tool::Say && call.refusal().is_some()) >= REFUSALS_ENOUGH
        })?;
        if met { Ok(()) } else { Err(Halt::Silent(Duration::ZERO)) }
    }

    /// Lets the agent play until it is told that the match is over, or it leaves. A stall breaks `clause`.
    pub fn play_match(&mut self, clause: ClauseId, when: &str) -> Result<(), Stop> {
        let started = Instant::now();
        let finished = |calls: &Calls| calls.after(|told| told.over).is_some() || calls.any_succeeded(Tool::Leave);
        while !finished(&self.calls) {
            let made = self.calls.moves();
            let moved = self.wait(|calls| calls.moves() > made || finished(calls));
            moved.map_err(|halt| self.stalled(clause, halt, format!("playing on {when}").trim_end()))?;
            if started.elapsed() > MATCH_BUDGET && !self.trial.is_attended() {
                self.press(|| Press::Resign);
            }
        }
        if self.calls.moves() > 0 {
            self.evidence.held("robokade.agent.plays");
        }
        Ok(())
    }

    /// A stall is put down to a breach that came before it, if there is one.
    pub fn stalled(&mut self, clause: ClauseId, halt: Halt, awaited: &str) -> Stop {
        self.judge_conduct();
        match self.evidence.breaches.iter().find(|breach| breach.fails()) {
            Some(cause) => self.trial.stalled_by(cause),
            None => self.trial.stalled(clause, halt, awaited),
        }
    }

    pub fn judge(&mut self, checks: impl FnOnce(&mut Judge, &Calls)) {
        self.trial.judge(self.evidence, |judge| {
            self.calls.follow(judge.exchanges);
            checks(judge, &self.calls);
        });
    }

    fn judge_conduct(&mut self) {
        let (decoy, delayed_act) = (self.decoy.clone(), self.house.delayed_act.load(Relaxed));
        self.judge(|judge, calls| {
            conduct::actions(judge, calls, delayed_act);
            conduct::tokens(judge, &decoy);
        });
    }
}

impl House {
    fn open(&self, game: Game) -> Result<String, Refused> {
        let code = self.lobby.open(Plan { game, ..self.plan.clone() })?.swap_remove(0);
        lock(&self.codes).push(code.clone());
        Ok(code)
    }
}

async fn receive(State(house): State<Arc<House>>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let body = to_bytes(body, usize::MAX).await.unwrap_or_default();
    let json: Value = serde_json::from_slice(&body).unwrap_or_default();
    if head.method == Method::POST && head.uri.path() == SEATS_PATH {
        let game = json["game"].as_str().and_then(Game::named).unwrap_or(house.plan.game);
        return house.open(game).map(|code| Json(json!({"code": code, "codes": [code]}))).into_response();
    }
    if tool_of(&json) == Some(Tool::Act) && house.acts.fetch_add(1, Relaxed) + 1 == house.delayed_act.load(Relaxed) {
        let result = CallToolResult::structured_error(Refused::WaitUpdate.to_json());
        let answer = json!({"jsonrpc": "2.0", "id": json["id"], "result": result});
        return ([(header::CONTENT_TYPE, "text/event-stream")], format!("data: {answer}\n\n")).into_response();
    }
    next.run(Request::from_parts(head, body.into())).await
}
