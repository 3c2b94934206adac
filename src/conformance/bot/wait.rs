//! Waiting for a bot. Its time runs only while it owes something, and starts afresh for each thing.

use std::time::{Duration, Instant};

use super::case::{BotCase, Halt};
use super::stall::{Failure, Stall};
use super::{Difficulty, Duty, Ending, Exchange, OpponentAction, State, Strike, WhichTurn};
use crate::finding::Stop;
use crate::process::interrupted;
use crate::spec::ClauseId;

/// A bot that the mock itself has refused this often over one duty will not get any further.
const MAX_REFUSALS: usize = 20;
/// Faults that interrupt one duty this often let nothing through.
const MAX_INTERRUPTIONS: usize = 30;
/// A flag that falls sooner than this, and than `--timeout`, into a turn was lost over the whole game, and is no stall.
const LONG_THINK: Duration = Duration::from_secs(60);

/// Where play stops.
#[derive(Clone, Copy)]
pub enum Goal<'a> {
    /// The bot has a game.
    Game,
    /// The bot has a game, and has made this many moves in all.
    Moves(usize),
    /// The opponent has done this in its turn.
    Opponent(OpponentAction<'a>),
}

impl BotCase<'_> {
    /// Polls `done` until it is true, the bot exits, or `limit` passes. Says whether it was true.
    pub(super) fn poll(&mut self, limit: Duration, mut done: impl FnMut(&mut Self) -> bool) -> bool {
        let started = Instant::now();
        loop {
            // Asked before `done`, so that a bot's last request counts.
            let has_exited = self.process.exit_status().is_some();
            if done(self) {
                return true;
            }
            if has_exited || started.elapsed() >= limit || interrupted() || self.process.is_flooded() {
                return false;
            }
            self.process.sleep();
        }
    }

    /// Gives the bot `window` to do something that it should not, counted from when it has seen any end of its game.
    pub(super) fn watch(&mut self, window: Duration) {
        self.poll(self.setup.timeout, |case| {
            !matches!(case.progress(), State::Over(_)) || case.mock.has_seen_end(case.process.exchanges())
        });
        self.poll(window, |case| {
            case.progress();
            false
        });
    }

    /// How the game stands. A new move proves the clauses of whatever the bot had to get past for it.
    pub(super) fn progress(&mut self) -> State {
        let progress = self.mock.progress(self.process.exchanges());
        if progress.bot_moves > self.bot_moves {
            let sent = self.process.exchanges().iter().rfind(|exchange| self.mock.is_move(exchange));
            let sent_at = sent.map_or(self.last_move_at, |exchange| exchange.at);
            for difficulty in self.difficulties(WhichTurn::Played, sent_at) {
                if difficulty.is_proof {
                    self.evidence.held(difficulty.clause);
                }
            }
            (self.bot_moves, self.last_move_at) = (progress.bot_moves, sent_at);
        }
        progress.state
    }

    /// Those of the turn itself, and then those of each fault between the last move and `until`.
    fn difficulties(&mut self, turn: WhichTurn, until: Duration) -> Vec<Difficulty> {
        let exchanges = self.process.exchanges();
        let mut difficulties = self.mock.turn_difficulties(exchanges, turn);
        let faults =
            exchanges.iter().flat_map(|exchange| exchange.faults.iter().map(move |&(at, fault)| (at, fault, exchange)));
        let mut faults: Vec<_> = faults.filter(|(at, ..)| (self.last_move_at..until).contains(at)).collect();
        faults.sort_by_key(|(at, ..)| *at);
        for (at, fault, exchange) in faults {
            let later = &exchanges[exchanges.partition_point(|other| other.at <= at)..];
            let named = (self.rules.fault_difficulties)(Strike { fault, exchange, later }, turn);
            let unnamed = Difficulty::injected(self.rules.plays, "after a fault that no clause names").proof_if(false);
            difficulties.extend(named.unwrap_or_else(|| vec![unnamed]));
        }
        difficulties
    }

    /// Lets the bot play, and the opponent reply, until `goal`.
    pub(super) fn play_until(&mut self, goal: Goal<'_>) -> Result<(), Halt> {
        // What is being waited for, and since when. Without a duty, the opponent is to move.
        let mut waiting: Option<(Option<Duty>, Duration)> = None;
        let mut was_hanging = false;
        while !interrupted() && !self.process.is_flooded() {
            let (exit, state, now) = (self.process.exit_status(), self.progress(), self.setup.transcript.now());
            let has_game = !matches!(state, State::BotOwes(Duty { ply: None, .. }) | State::Unreachable(_));
            match goal {
                Goal::Game if has_game => return Ok(()),
                Goal::Moves(count) if has_game && self.bot_moves >= count => return Ok(()),
                Goal::Game | Goal::Moves(_) | Goal::Opponent(_) => {}
            }
            let request_limit = self.rules.request_limit.filter(|_| exit.is_none());
            let hanging = request_limit.filter(|_| has_hanging_request(self.process.exchanges(), self.rules.route));
            if let Some((clause, _)) = request_limit.filter(|_| was_hanging && hanging.is_none()) {
                self.evidence.held(clause);
            }
            was_hanging = hanging.is_some();
            let (duty, is_ready) = match (state, hanging) {
                (State::Over(ending), _) => {
                    let since = waiting.and_then(|(duty, since)| duty.map(|_| since)).unwrap_or(now);
                    return Err(self.ended_early(ending, now - since));
                }
                (State::Unreachable(reason), _) => return Err(Stop::unreachable(reason).into()),
                (_, Some((clause, _))) => (Some(Duty::new(clause, "giving up on an unanswered request", None)), false),
                (State::BotOwes(duty), None) => (Some(duty), false),
                (State::OpponentToMove { is_ready }, None) => (None, is_ready),
                (State::Waiting, None) => {
                    waiting = None;
                    self.process.sleep();
                    continue;
                }
            };
            waiting.take_if(|(awaited, _)| *awaited != duty);
            let since = waiting.get_or_insert_with(|| (duty.clone(), now)).1;
            match (duty, exit) {
                (Some(duty), Some(status)) if duty.is_optional && status.success() => {
                    return Err(Halt::NotApplicable("the bot exits after one game"));
                }
                (Some(duty), Some(status)) => return Err(self.stall(duty, Failure::Exited(status))),
                (Some(duty), None) => {
                    // The clause states its own limit, so `--timeout` only scales the margin.
                    let limit = hanging
                        .map_or(self.setup.timeout + duty.extra_time, |(_, limit)| limit + self.setup.timeout / 5);
                    self.ensure_in_time(duty, since, limit)?;
                }
                (None, _) if now - since >= if is_ready { self.rules.thinking } else { self.setup.timeout } => {
                    let scripted = if let Goal::Opponent(action) = goal { Some(action) } else { None };
                    let is_done =
                        self.mock.act_as_opponent(scripted.unwrap_or(OpponentAction::Reply)).map_err(Halt::Unlucky)?;
                    if is_done && scripted.is_some() {
                        return Ok(());
                    }
                    waiting = None;
                }
                (None, _) => {}
            }
            self.process.sleep();
        }
        Err(Stop::skip("interrupted").into())
    }

    /// Fails once the bot has had `limit` for a duty that it has owed `since`. A fault that sets it back starts its time afresh.
    fn ensure_in_time(&mut self, duty: Duty, since: Duration, limit: Duration) -> Result<(), Halt> {
        let now = self.setup.transcript.now();
        let exchanges = self.process.exchanges();
        let refusals = self.mock.refusals(&exchanges[exchanges.partition_point(|exchange| exchange.at < since)..]);
        if refusals >= MAX_REFUSALS {
            return Err(self.stall(duty, Failure::Refused));
        }
        if now - since < limit {
            return Ok(());
        }
        let restarts = restart_times(exchanges, since);
        if restarts.len() > MAX_INTERRUPTIONS {
            return Err(Stop::skip("the injected faults let no request through").into());
        }
        let waited = now.saturating_sub(restarts.into_iter().max().unwrap_or(since));
        if waited < limit {
            return Ok(());
        }
        let extra = self.difficulties(WhichTurn::Missed, now).iter().map(|difficulty| difficulty.extra_time).max();
        let limit = limit + extra.unwrap_or_default();
        if waited < limit { Ok(()) } else { Err(self.stall(duty, Failure::Silent(limit))) }
    }

    fn ended_early(&mut self, ending: Ending, waited: Duration) -> Halt {
        let duty = Duty::new(self.rules.plays, "moving", None);
        match ending {
            Ending::BotResigned => {
                // A bot may resign as it crashes.
                self.poll(self.setup.timeout / 10, |_| false);
                let crash = self.process.exit_status().filter(|status| !status.success());
                self.stall(duty, crash.map_or(Failure::Resigned, Failure::Exited))
            }
            Ending::BotOutOfTime if waited > LONG_THINK.min(self.setup.timeout) => {
                self.stall(duty, Failure::Silent(waited))
            }
            Ending::BotOutOfTime => Stop::skip("the bot ran out of time before the case was over").into(),
            Ending::ByPlay => Halt::Unlucky("the game was decided before the case was over".into()),
            Ending::Skipped(reason) => Stop::skip(reason).into(),
            Ending::Other => Stop::skip("the game ended before the case was over").into(),
        }
    }

    pub(super) fn stall_on_request(&mut self, clause: ClauseId, awaited: String, limit: Duration) -> Halt {
        let failure = self.process.exit_status().map_or(Failure::Silent(limit), Failure::Exited);
        self.stall(Duty::new(clause, awaited, None), failure)
    }

    fn stall(&mut self, duty: Duty, failure: Failure) -> Halt {
        let difficulties = if duty.clause == self.rules.plays {
            self.difficulties(WhichTurn::Missed, Duration::MAX)
        } else {
            Vec::new()
        };
        Halt::Stalled(Stall { duty, failure, difficulties, proof: self.process.proof_of_stall(), step: 0 }.into())
    }
}

/// Whether the bot still waits for an answer that will never come, and has not asked again.
fn has_hanging_request(exchanges: &[Exchange], route: fn(&Exchange) -> &str) -> bool {
    exchanges
        .iter()
        .rposition(Exchange::is_hanging)
        .is_some_and(|index| exchanges[index + 1..].iter().all(|later| route(later) != route(&exchanges[index])))
}

/// When the bot could go on after each fault that has set it back `since`.
fn restart_times(exchanges: &[Exchange], since: Duration) -> Vec<Duration> {
    let mut times = Vec::new();
    for exchange in exchanges {
        let setbacks = exchange
            .faults
            .iter()
            .filter(|(at, fault)| *at >= since && (fault.strikes_requests() || fault.ends_stream()));
        times.extend(setbacks.map(|(at, _)| *at + exchange.retry_after().unwrap_or_default()));
    }
    times
}
