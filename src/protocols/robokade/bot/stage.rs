//! One case's mock, with the table that the case wants, and the waits that every case goes through.

use std::io::Write;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::calls::Calls;
use super::conduct;
use super::house::House;
use crate::conformance::bot::{Halt, Judge, Trial};
use crate::finding::{Evidence, Stop};
use crate::protocols::robokade::mock::{MCP_PATH, Plan, Press, Role, Tool};
use crate::spec::{ClauseId, robokade};

/// A slow agent's opponent resigns after this long, so that a certificate stays short.
const MATCH_BUDGET: Duration = Duration::from_secs(12);
/// An agent that has had this many calls refused is judged on them.
const REFUSALS_ENOUGH: usize = 20;
/// How long an agent is given to hear that its seat has ended.
const NEWS: Duration = Duration::from_secs(10);

pub struct Stage<'a> {
    pub trial: &'a mut Trial,
    pub evidence: &'a mut Evidence,
    pub calls: Calls,
    pub house: Arc<House>,
    /// Given to the agent as its tokens, in place of any real ones.
    decoy: String,
}

impl<'a> Stage<'a> {
    pub fn new(trial: &'a mut Trial, evidence: &'a mut Evidence, plan: Plan) -> Self {
        let house = House::new(plan, trial.seed);
        let decoy = format!("{:016x}", trial.seed);
        Self { trial, evidence, calls: Calls::default(), house, decoy }
    }

    /// Starts the agent, lets `script` steer, and then judges its conduct however the script ended.
    pub fn run(mut self, script: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let end = self.start().and_then(|()| script(&mut self));
        self.judge_conduct();
        end
    }

    fn start(&mut self) -> Result<(), Stop> {
        let code = self.house.open(None, None).map_err(|refused| Stop::unreachable(refused.to_string()))?;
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
        self.trial.start(self.house.router())?;
        let joined = self.wait(|calls| calls.any_succeeded(Tool::JoinMatch));
        let refusal = self.calls.all.iter().rev().find_map(|call| call.refusal());
        let awaited = match refusal {
            Some(code) => format!("joining its seat (it was told {code})"),
            None => "joining its seat (the code is {code} in the command, and TOUCHMOVE_CODE)".into(),
        };
        joined.map_err(|halt| self.stalled(robokade::AGENT_JOIN, halt, &awaited))?;
        self.evidence.held(robokade::AGENT_JOIN);
        if self.house.asked_role() == Some(Role::Coach) && self.house.role() != Role::Coach {
            return Err(Stop::Ended("the agent asks only for a coach's seat".into()));
        }
        Ok(())
    }

    pub fn wait(&mut self, done: impl Fn(&Calls) -> bool) -> Result<(), Halt> {
        self.wait_for(self.trial.patience, done)
    }

    pub fn wait_for(&mut self, limit: Duration, done: impl Fn(&Calls) -> bool) -> Result<(), Halt> {
        let (calls, mut met, started) = (&mut self.calls, false, Instant::now());
        self.trial.wait_for(limit, |exchanges| {
            calls.follow(exchanges);
            met = done(calls);
            met || calls.count(|call| call.tool != Tool::Say && call.refusal().is_some()) >= REFUSALS_ENOUGH
        })?;
        if met { Ok(()) } else { Err(Halt::Silent(started.elapsed())) }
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
                self.house.press(|| Press::Resign);
            }
        }
        if self.calls.moves() > 0 {
            self.evidence.held(robokade::AGENT_PLAYS);
        }
        Ok(())
    }

    /// The player closes the page. Waits until the agent has heard, or has left.
    pub fn close(&mut self) {
        self.house.press(|| Press::Close { reason: None });
        let _ = self.wait_for(NEWS, |calls| calls.after(|told| told.ended).is_some());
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
        let (decoy, delayed_act) = (self.decoy.clone(), self.house.delayed_act());
        self.judge(|judge, calls| {
            conduct::actions(judge, calls, delayed_act);
            conduct::tokens(judge, &decoy);
            conduct::feedback_retry(judge);
        });
    }
}
