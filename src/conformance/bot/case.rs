//! Performs a scenario's steps on a bot and its mock.

use std::time::Duration;

use super::launcher::Launcher;
use super::process::STOP_GRACE;
use super::stall::Stall;
use super::wait::Goal;
use super::{BotMock, BotProcess, CaseSetup, ClientRules, Fact, Judge, OpponentAction, State};
use crate::conformance::Protocol;
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{Faults, Injection, Transcript};
use crate::input::excerpt;
use crate::run::Options;
use crate::scenario::bot::{BotStep, ExpectedRequest};
use crate::scenario::wire::WireStep;
use crate::scenario::{Action, Node, Problem, Scenario, Step, values};
use crate::spec::{ClauseId, Field};

/// How long a bot is watched after the last step, for a second copy of its last move.
const CLOSING_WINDOW: Duration = Duration::from_millis(300);
/// Lets a bot read its last answer before it is stopped, so that it knows what there is to leave.
const BEFORE_STOP: Duration = Duration::from_secs(1);
/// So many moves show that a bot takes its turns.
pub const ENOUGH_MOVES: usize = 2;

/// Why a case ends before its last step.
pub enum Halt {
    /// The bot did not do what it owed. Which clause that breaks is yet to be decided.
    Stalled(Box<Stall>),
    /// The game took a course that the script cannot follow. Another game may not.
    Unlucky(String),
    /// The bot lacks what the rest of the script is about.
    NotApplicable(&'static str),
    Stopped(Stop),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub struct BotCase<'a> {
    /// Before `mock`, so that the bot stops first.
    pub(super) process: BotProcess<'a>,
    pub(super) mock: Box<dyn BotMock>,
    pub(super) rules: &'static ClientRules,
    pub(super) setup: CaseSetup,
    pub(super) evidence: Evidence,
    /// How many moves the bot has made, and when it sent the last.
    pub(super) bot_moves: usize,
    pub(super) last_move_at: Duration,
    /// How many of those moves earlier steps have accounted for.
    counted_moves: usize,
    /// When each step of the present scenario began.
    step_starts: Vec<Duration>,
    /// After `stop-bot`, whether the bot stopped by itself.
    obeyed_stop: Option<bool>,
    stop_grace: Duration,
    keeps_transcript: bool,
}

impl<'a> BotCase<'a> {
    /// A fresh mock for `scenario`. The bot starts at the first step that needs it.
    pub fn new(
        protocol: &dyn Protocol,
        scenario: &Scenario,
        launcher: &'a Launcher,
        seed: u64,
        options: &Options,
    ) -> Result<Self, Problem> {
        let (transcript, faults) = (Transcript::default(), Faults::default());
        let timeout = launcher.timeout(protocol.client_rules(), options);
        let setup = CaseSetup { seed, revision: options.revision, timeout, transcript, faults };
        Ok(Self {
            process: BotProcess::new(launcher, &setup, options),
            mock: protocol.bot_mock(scenario, setup.clone())?,
            rules: protocol.client_rules(),
            setup,
            evidence: Evidence::default(),
            bot_moves: 0,
            last_move_at: Duration::ZERO,
            counted_moves: 0,
            step_starts: Vec::new(),
            obeyed_stop: None,
            stop_grace: options.timeout.unwrap_or_default().max(STOP_GRACE),
            keeps_transcript: options.keeps_transcripts,
        })
    }

    /// Performs the steps, and then judges the transcript however they ended.
    pub fn play(&mut self, scenario: &Scenario) -> (Evidence, Result<(), Halt>) {
        let mut end = self.perform_steps(scenario);
        if matches!(end, Ok(()) | Err(Halt::NotApplicable(_))) {
            self.watch(CLOSING_WINDOW);
            if self.bot_moves >= ENOUGH_MOVES {
                self.evidence.held(self.rules.plays);
            }
        }
        if end.is_ok() {
            self.explain_unstruck_faults(scenario);
        }
        let breaches = self.judge(|mock, judge| mock.judge(judge));
        if let Err(Halt::Stalled(stall)) = &mut end {
            stall.step = self.step_starts.len();
            if let Some((cause, _)) = breaches.iter().find(|(breach, at)| self.explains(stall, breach, *at)) {
                let reason = format!("blocked by the finding {}", cause.signature().id());
                // A warning under its own clause is the case's verdict, at whichever step the bot then stalls.
                let is_verdict = !cause.fails() && scenario.covers.contains(&cause.clause);
                end = Err(if is_verdict { Stop::Ended(reason) } else { Stop::Skip(reason) }.into());
            }
        }
        self.record(breaches, scenario);
        if self.process.is_flooded() {
            // What was not kept may have broken any clause, but a breach that was seen stands.
            self.evidence.held.clear();
            end = Err(Stop::skip("the bot's traffic is past the limit: pause between polls, or lower --jobs").into());
        }
        self.process.strays().into_iter().for_each(|strays| self.evidence.note(strays));
        self.evidence.transcript = self.keeps_transcript.then(|| self.setup.transcript.to_log());
        self.setup.faults.clear();
        (std::mem::take(&mut self.evidence), end)
    }

    /// Ends the game, and lets a client that outlives the mock learn of that.
    pub fn end_game(&mut self) {
        if self.process.has_started() {
            let _ = self.mock.act_as_opponent(OpponentAction::Resign);
            self.watch(BEFORE_STOP);
        }
    }

    fn perform_steps(&mut self, scenario: &Scenario) -> Result<(), Halt> {
        self.step_starts.clear();
        scenario.server.iter().for_each(|header| self.arm(&header.faults));
        // A game that earlier scenarios have brought under way needs no opening moves.
        let is_under_way = self.bot_moves >= ENOUGH_MOVES;
        for (index, step) in scenario.steps.iter().enumerate() {
            self.step_starts.push(self.setup.transcript.now());
            let is_move_step = matches!(step.action, Action::Bot(BotStep::Moves(_)));
            if index == 0 && is_under_way && is_move_step {
                continue;
            }
            let is_last = index + 1 == scenario.steps.len();
            match self.perform(step, scenario) {
                // A bot that wins while nothing is left to try has done all that was asked.
                Err(Halt::Unlucky(_)) if is_last && is_move_step && self.has_nothing_left_to_show(scenario) => {}
                end => end?,
            }
        }
        Ok(())
    }

    fn has_nothing_left_to_show(&mut self, scenario: &Scenario) -> bool {
        let is_shown = |clause: &ClauseId| self.evidence.held.contains(clause);
        self.bot_moves >= ENOUGH_MOVES
            && (!scenario.injects_faults() || (!scenario.covers.is_empty() && scenario.covers.iter().all(is_shown)))
    }

    fn start(&mut self) -> Result<(), Stop> {
        self.process.start(&*self.mock, &self.setup)?;
        match self.process.webhook().map(|webhook| self.mock.register(&webhook)).transpose()? {
            Some(false) => Err(Stop::skip("the webhook failed its handshake")),
            Some(true) | None => Ok(()),
        }
    }

    fn perform(&mut self, step: &Step, scenario: &Scenario) -> Result<(), Halt> {
        if !self.process.has_started() && !matches!(step.action, Action::Wire(WireStep::Fault(_))) {
            self.start()?;
        }
        let bad_input = |problem| Stop::Error(scenario.document().locate(problem).into());
        match &step.action {
            Action::Bot(BotStep::Moves(count)) => {
                self.counted_moves += count;
                self.play_until(Goal::Moves(self.counted_moves))
            }
            Action::Bot(BotStep::OpponentMoves) => self.take_turn(OpponentAction::Reply),
            Action::Play(line) => {
                values::moves_of(line, scenario.game()).try_for_each(|text| self.take_turn(OpponentAction::Play(text)))
            }
            Action::Roll(roll) => self.take_turn(OpponentAction::Roll(roll)),
            Action::Wire(WireStep::Chat(_, text)) => self.act_at_once(OpponentAction::Chat(text)),
            Action::Draw(action, _) => self.act_at_once(OpponentAction::Draw(*action)),
            Action::Resign(_) => self.act_at_once(OpponentAction::Resign),
            Action::Wire(WireStep::Fault(faults)) => {
                self.arm(faults);
                Ok(())
            }
            Action::Wait(time) => {
                self.watch(*time);
                Ok(())
            }
            Action::Bot(BotStep::Requires(name)) => match self.await_fact(name).map_err(bad_input)? {
                Fact::Holds => Ok(()),
                Fact::Never(reason) => Err(Halt::NotApplicable(reason)),
                Fact::NotYet(reason) => Err(Stop::skip(reason).into()),
            },
            Action::Bot(BotStep::Mock(name)) => {
                self.let_streams_catch_up();
                let mut performed = Ok(());
                let breaches = self.judge(|mock, judge| performed = mock.perform(name, judge));
                self.record(breaches, scenario);
                Ok(performed.map_err(bad_input)?)
            }
            Action::Bot(BotStep::Sends(request)) => self.expect_request(request),
            Action::Bot(BotStep::Stop | BotStep::Restart) if !self.process.is_ours() => {
                Err(Halt::NotApplicable(super::NEEDS_PROCESS))
            }
            Action::Bot(BotStep::Restart) => {
                self.let_streams_catch_up();
                self.counted_moves = self.bot_moves;
                self.mock.note_restart();
                Ok(self.process.restart(&*self.mock).map_err(|error| Stop::skip(format!("started again, {error}")))?)
            }
            Action::Bot(BotStep::Stop) => {
                self.watch(BEFORE_STOP);
                if self.process.exit_status().is_some() {
                    return Err(Stop::skip("the bot had exited before it could be stopped").into());
                }
                if matches!(self.progress(), State::Over(_)) {
                    return Err(Stop::skip("the bot's game had ended before it could be stopped").into());
                }
                // What it sent before the signal is no answer to the signal.
                self.step_starts.pop();
                self.step_starts.push(self.setup.transcript.now());
                self.obeyed_stop = Some(self.process.stop(self.stop_grace));
                Ok(())
            }
            Action::Reject { .. }
            | Action::Expect(_)
            | Action::Claim(_)
            | Action::Wire(WireStep::Request(_) | WireStep::Finally(_) | WireStep::Save(_))
            | Action::Board(_)
            | Action::Library(_)
            | Action::Practice(_) => {
                let problem = step.at.problem(format!("`{}` is no step for a bot", step.key()));
                Err(bad_input(problem.hint("the client clauses are judged throughout; `bot-sends` awaits a request"))
                    .into())
            }
        }
    }

    /// Plays until the opponent is to move, and has it do `action`.
    fn take_turn(&mut self, action: OpponentAction<'_>) -> Result<(), Halt> {
        self.play_until(Goal::Opponent(action))?;
        self.counted_moves = self.bot_moves;
        Ok(())
    }

    /// Has the opponent do `action` on either side's turn.
    fn act_at_once(&mut self, action: OpponentAction<'_>) -> Result<(), Halt> {
        self.play_until(Goal::Game)?;
        self.mock.act_as_opponent(action).map(drop).map_err(|why| Stop::skip(why).into())
    }

    fn arm(&mut self, faults: &[Injection]) {
        if self.process.has_started() {
            self.let_streams_catch_up();
            self.counted_moves = self.bot_moves;
        }
        self.setup.faults.apply(faults);
    }

    /// The event of the bot's own move must be out, or it would meet what is meant for the next.
    fn let_streams_catch_up(&mut self) {
        self.poll(self.setup.timeout, |case| !matches!(case.progress(), State::OpponentToMove { is_ready: false }));
    }

    fn await_fact(&mut self, name: &Node) -> Result<Fact, Problem> {
        let fact = |case: &mut Self| case.mock.fact(name, case.process.exchanges());
        self.poll(self.setup.timeout, |case| {
            case.progress();
            !matches!(fact(case), Ok(Fact::NotYet(_)))
        });
        fact(self)
    }

    fn expect_request(&mut self, request: &ExpectedRequest) -> Result<(), Halt> {
        let since = self.step_starts.iter().rev().nth(1).copied().unwrap_or_default();
        let limit = self.setup.timeout.saturating_add(request.after);
        let is_sent = self.poll(limit, |case| {
            case.progress();
            let mut accepted =
                case.process.exchanges().iter().filter(|sent| sent.at >= since && sent.status / 100 == 2);
            accepted.any(|sent| request.to.iter().any(|name| case.mock.request_name(sent).ends_with(name)))
        });
        let (clause, awaited) =
            (request.clause.unwrap_or(self.rules.plays), format!("sending {}", request.to.join(" or ")));
        match (is_sent, self.obeyed_stop) {
            (true, _) => {
                request.clause.into_iter().for_each(|clause| self.evidence.held(clause));
                Ok(())
            }
            (false, None) => Err(self.stall_on_request(clause, awaited, limit)),
            (false, Some(obeyed)) => {
                let ending = if obeyed { "exited" } else { "had to be killed" };
                let message = format!("asked to stop with SIGINT, the bot {ending} without {awaited}");
                let mut breach = Divergence::new(clause, Field::Wire, message).kind(format!("stops without {awaited}"));
                (breach.step, breach.timed_out) = (self.step_starts.len(), !obeyed);
                Err(Stop::from(breach.proof(self.process.proof_of_stall())).into())
            }
        }
    }

    fn explain_unstruck_faults(&mut self, scenario: &Scenario) {
        for step in &scenario.steps {
            let Action::Wire(WireStep::Fault(faults)) = &step.action else { continue };
            let exchanges = self.process.exchanges();
            let has_struck =
                |armed: &Injection| exchanges.iter().any(|exchange| exchange.struck(armed.fault).is_some());
            if !faults.is_empty() && !faults.iter().any(has_struck) {
                let note = format!("`{}` matched no request or event", excerpt(&step.to_string(), 60));
                scenario.covers.iter().for_each(|&clause| self.evidence.not_checked(clause, &note));
                self.evidence.note(note);
            }
        }
    }

    /// Applies `rules` to the transcript so far. Gives each breach, and when it was last committed.
    fn judge(&mut self, rules: impl FnOnce(&mut dyn BotMock, &mut Judge<'_>)) -> Vec<(Divergence, Duration)> {
        let transcript = &self.setup.transcript;
        let watched_until = self.process.exit_status().map_or(transcript.now(), |_| Duration::MAX);
        let last_kept = self.process.exchanges().last().map(|last| last.at);
        let watched_until = last_kept.filter(|_| self.process.is_flooded()).unwrap_or(watched_until);
        let exchanges = self.process.exchanges();
        let mut judge = Judge {
            exchanges,
            transcript,
            rules: self.rules,
            evidence: &mut self.evidence,
            watched_until,
            breaches: Vec::new(),
        };
        rules(&mut *self.mock, &mut judge);
        judge.breaches
    }

    /// Whether a breach that was last committed `at` is the reason for `stall`.
    fn explains(&self, stall: &Stall, breach: &Divergence, at: Duration) -> bool {
        stall.concerns(breach.clause)
            || (at >= self.last_move_at && breach.fails() && !self.rules.harmless.contains(&breach.clause))
    }

    /// Files each breach under the step during which it was committed.
    fn record(&mut self, breaches: Vec<(Divergence, Duration)>, scenario: &Scenario) {
        for (breach, at) in breaches {
            let step = self.step_starts.partition_point(|&start| start <= at).max(1);
            self.evidence.breach(place(Divergence { step, ..breach }, scenario));
        }
    }
}

/// Gives a divergence the line of its step.
pub fn place(divergence: Divergence, scenario: &Scenario) -> Divergence {
    let step = scenario.steps.get(divergence.step.wrapping_sub(1));
    let line = scenario.document().line(step.map_or(scenario.opening, |step| step.at)).unwrap_or(0);
    Divergence { line, context: step.map(|step| format!("at `{step}`")).unwrap_or_default(), ..divergence }
}
