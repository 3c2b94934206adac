//! The engine's turn: the request, the wait, and what the board makes of the reply.

use std::time::Duration;

use cozy_chess::Rank;

use super::position::{Kind, Ply, squares_of};
use super::record::Shot;
use super::signals::{is_turn_signal, turn_lights};
use super::{ANIMATION, Change, Fault, Judge, Made, Moment, Phase, REACTION, Record, STILLNESS, Turn, ending};
use crate::board::device::{Ability, Answer, Event, EventKind, Reply, Request, Stimulus};
use crate::finding::Stop;
use crate::rules::{Move, Side};
use crate::scenario::board::{Colour, Difficulty, EngineAnswer, Picture};
use crate::spec::{Field, openchess};

/// The manual's search depth and timeout in seconds, by difficulty.
const SETTINGS: [(u8, u64); 4] = [(6, 15), (10, 25), (14, 45), (16, 60)];
/// How long a board may go on trying before it returns the turn.
const PERSISTENCE: Duration = Duration::from_secs(600);
/// How late a timeout may be noticed.
const LATENESS: Duration = Duration::from_secs(10);
/// A wait this long shows whether the board pulses, and whether it is patient.
const LONG_WAIT: Duration = Duration::from_secs(4);

/// What the scenario has arranged for the network, and when the board last turned to it.
#[derive(Debug, Default)]
pub struct Script {
    pub wifi_down: bool,
    replies: Vec<Reply>,
    /// The scenario's next move, which the engine plays unless told otherwise.
    pub foreseen: Option<Move>,
    errors_scripted: bool,
    pub booted: Moment,
    pub asked: Moment,
    pub shown: Moment,
}

impl From<&EngineAnswer> for Answer {
    fn from(answer: &EngineAnswer) -> Self {
        match answer {
            EngineAnswer::Legal => Self::Legal,
            EngineAnswer::Move(uci) => Self::Move(uci.clone()),
            EngineAnswer::Illegal => Self::Illegal,
            EngineAnswer::Malformed => Self::Malformed,
            EngineAnswer::Status(status) => Self::Status(*status),
            EngineAnswer::Silent => Self::Silence,
            EngineAnswer::Refused => Self::Refusal,
        }
    }
}

fn is_attempt(event: &Event) -> bool {
    matches!(event.kind, EventKind::Request(_) | EventKind::Refused)
}

fn best_move(record: &Record, since: Moment) -> Option<&str> {
    record.network(since).find_map(|event| match &event.kind {
        EventKind::Response { best_move, .. } => best_move.as_deref(),
        _ => None,
    })
}

/// Whether the engine, if it was asked at all, answered the first time.
pub fn went_smoothly(record: &Record, since: Moment) -> bool {
    let attempts = record.network(since).filter(|event| is_attempt(event)).count();
    attempts == usize::from(best_move(record, since).is_some())
}

fn has_returned_the_turn(record: &Record) -> bool {
    is_turn_signal(record, Side::White) && record.is_still(STILLNESS)
}

impl Judge {
    pub fn script_engine(&mut self, answer: &EngineAnswer, delay: Duration) -> Result<(), Stop> {
        self.hand.require(Ability::Network)?;
        self.script.errors_scripted |= matches!(answer, EngineAnswer::Status(_));
        self.script.replies.push(Reply { answer: answer.into(), delay });
        Ok(())
    }

    /// Hands the engine its replies, just before the board can ask.
    pub(super) fn brief_the_engine(&mut self) -> Result<(), Stop> {
        let mut replies = std::mem::take(&mut self.script.replies);
        if replies.is_empty() {
            replies.push(Reply::default());
        }
        let foreseen = self.script.foreseen.take();
        for mut reply in replies {
            if let (Answer::Legal, Some(mv)) = (&reply.answer, foreseen) {
                reply.answer = Answer::Move(mv.to_string());
            }
            self.hand.apply(Stimulus::Engine(reply))?;
        }
        Ok(())
    }

    pub(super) fn await_request(&mut self, made: Made) -> Result<(), Stop> {
        let since = made.placed;
        let has_asked = |record: &Record| record.network(since).any(is_attempt);
        self.hand.wait_until(ANIMATION, |record| has_asked(record) || ending::result_line(record, since).is_some())?;
        let record = self.hand.record();
        if has_asked(record) {
            self.verdicts.held(made.stake);
            return Ok(());
        }
        if ending::result_line(record, since).is_some() {
            self.judge_unforeseen_ending(since)?;
            return Err(Stop::Ended("the board ended the game as a draw".into()));
        }
        let confirmed = record.since(since).shows(|shot| shot.singles_out(made.ply.to, Colour::Green));
        let message = format!("{} was made, but the engine was not asked for a reply", made.ply.mv);
        let fault = Fault::new(Field::Wire, message, "a request", "none").quoting(record, since);
        Err(self.verdicts.fatal(if confirmed { openchess::AI_REQUEST } else { made.stake }, fault))
    }

    /// From the board's first request after `since`, until it shows a move or returns the turn.
    pub(super) fn judge_engine(&mut self, since: Moment) -> Result<(), Stop> {
        let level = self.difficulty.unwrap_or(Difficulty::Easy);
        self.script.asked = since;
        self.hand
            .wait_until(PERSISTENCE, |record| best_move(record, since).is_some() || has_returned_the_turn(record))?;
        let events: Vec<Event> = self.hand.record().network(since).cloned().collect();
        for event in &events {
            match &event.kind {
                EventKind::Request(request) => self.judge_request(request, level),
                EventKind::Response { status, .. } if !self.script.errors_scripted => {
                    self.verdicts.require(openchess::AI_SERVED, *status < 400, || {
                        let message =
                            format!("at {}, the service refused the request with status {status}", level.name());
                        Fault::new(Field::Wire, message, 200, status).quoting(self.hand.record(), since)
                    })?;
                }
                _ => {}
            }
        }
        self.judge_wait(&events, level);
        let Some(reply) = best_move(self.hand.record(), since).map(str::to_owned) else {
            if events.iter().any(|event| event.kind == EventKind::Refused) {
                let line = "Failed to connect to Stockfish API";
                self.judge_line(openchess::AI_UNREACHABLE_LINE, since, &format!("`{line}`"), |text| {
                    text.contains(line)
                });
            }
            return self.judge_turn_returned(openchess::AI_NO_REPLY, "no usable reply came");
        };
        let piece = reply.chars().nth(4).unwrap_or('q');
        match squares_of(&reply).and_then(|(from, to)| self.position.between(from, to, piece)) {
            Some(ply) => self.judge_move_shown(ply),
            None => {
                self.hand.wait_until(ANIMATION, has_returned_the_turn)?;
                let line = format!("Bot move {} rejected by local engine", reply.get(..4).unwrap_or(&reply));
                let fits =
                    |text: &str| text.contains(&line) || text.contains(&format!("{reply} rejected by local engine"));
                self.judge_line(openchess::AI_REJECTION_LINE, since, &format!("`{line}`"), fits);
                self.judge_turn_returned(openchess::AI_ILLEGAL_REPLY, &format!("the reply {reply} is illegal"))
            }
        }
    }

    fn judge_request(&mut self, request: &Request, level: Difficulty) {
        let query = request.target.split_once('?').map_or("", |(_, query)| query);
        let field = |name| form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).unwrap_or_default().1;
        let wire = |what: &str, expected: &str, actual: &str| {
            Fault::new(Field::Wire, format!("the request's {what} is {actual}, not {expected}"), expected, actual)
        };
        self.verdicts.check(openchess::AI_REQUEST, request.method == "GET", || wire("method", "GET", &request.method));
        self.verdicts.check(openchess::AI_HTTPS, request.tls, || wire("scheme", "https", "http"));

        let (depth, sent) = (SETTINGS[level as usize].0.to_string(), field("depth"));
        let remembered = self.history.ever_resumed && !self.verdicts.has_seen_broken(openchess::DIFFICULTY_DEPTH);
        let clause = if remembered { openchess::SAVE_AI } else { openchess::DIFFICULTY_DEPTH };
        self.verdicts.check(clause, sent == depth, || wire("depth", &depth, &sent));

        // The counters do not change the engine's choice, and the manual asks only for the position.
        let (fen, rules) = (field("fen"), self.position.rules());
        let verdict = rules.check_fen(&fen.split(' ').take(4).collect::<Vec<_>>().join(" "), None);
        self.verdicts.check(openchess::AI_POSITION, verdict.is_ok(), || {
            let reason = verdict.err().map(|refusal| refusal.reason).unwrap_or_default();
            Fault::new(Field::Wire, format!("the request's FEN is not the position: {reason}"), rules.fen(), &fen)
        });
    }

    /// How long the first request was waited for, and what was shown meanwhile.
    fn judge_wait(&mut self, events: &[Event], level: Difficulty) {
        let mut later = events.iter().skip_while(|event| !is_attempt(event));
        let Some(first) = later.next().filter(|event| event.kind != EventKind::Refused) else { return };
        let (record, next) = (self.hand.record(), later.next());
        let clip = record.since(self.script.asked);
        let white = turn_lights(Side::White).lit();
        let returned = clip.shots().find(|shot| shot.at > first.at && shot.picture.lit() == white).map(|shot| shot.at);
        let waited = next.map(|event| event.at).into_iter().chain(returned).min().unwrap_or(record.now().at) - first.at;
        if waited >= LONG_WAIT {
            self.verdicts.check(openchess::AI_THINKING, clip.breathes(Rank::Eighth, Colour::Blue), || {
                let actual = clip.shots().rfind(|shot| shot.at < first.at + LONG_WAIT).map(|shot| shot.picture);
                let message = "rank 8 did not pulse blue while the engine thought";
                Fault::lights(message, Picture::of(Rank::Eighth, Colour::Blue), actual.unwrap_or_default())
            });
        }
        let timeout = Duration::from_secs(SETTINGS[level as usize].1);
        let fault = |verb: &str| {
            let (timeout, waited) = (format!("{} s", timeout.as_secs()), format!("{:.0} s", waited.as_secs_f32()));
            let message = format!("at {}, the board {verb} {waited}, where the timeout is {timeout}", level.name());
            Fault::new(Field::Wire, message, timeout, waited)
        };
        let answered = next.is_some_and(|event| matches!(event.kind, EventKind::Response { .. }));
        if !answered || waited >= LONG_WAIT {
            let patient = answered || waited >= timeout.mul_f32(0.9);
            self.verdicts.check(openchess::DIFFICULTY_PATIENCE, patient, || fault("gave up after"));
        }
        if !answered || waited > timeout {
            self.verdicts.check(openchess::DIFFICULTY_TIMEOUT, waited <= timeout + LATENESS, || fault("waited for"));
        }
    }

    fn judge_move_shown(&mut self, ply: Ply) -> Result<(), Stop> {
        let (since, squares) = (self.hand.now(), ply.from.bitboard() | ply.to.bitboard());
        let (both, target) = (Picture::of(squares, Colour::White), Picture::of(ply.to, Colour::White));
        let blinks = |record: &Record| {
            let clip = record.since(since);
            clip.flashes(|shot| shot.picture == both) > 0 && clip.flashes(|shot| shot.picture == target) > 0
        };
        let shown = self.hand.wait_until(ANIMATION / 2, blinks)?;
        let record = self.hand.record();
        let fault = || {
            let message = format!("for the reply {}, {} must blink white and {} glow white", ply.mv, ply.from, ply.to);
            Fault::lights(message, both, record.since(since).best_view_of(squares)).quoting(record, self.script.asked)
        };
        if has_returned_the_turn(record) {
            return Err(self.verdicts.fatal(openchess::AI_SHOWN, fault()));
        }
        self.verdicts.check(openchess::AI_SHOWN, shown, fault);
        self.script.shown = record.now();
        self.phase = match ply.promotion() {
            None | Some('q') => Phase::Turn(Turn::dictating(ply)),
            Some(_) => Phase::Open("the manual leaves open what a board makes of the engine's underpromotion".into()),
        };
        Ok(())
    }

    /// The engine's piece is about to land on `ply.to`.
    pub(super) fn judge_early_confirmation(&mut self, ply: Ply) {
        if ply.kind == Kind::Capture {
            let confirms = |shot: &Shot| shot.singles_out(ply.to, Colour::Green);
            let early = self.hand.record().since(self.script.shown).shows(confirms);
            self.history.confirmed_early = early;
            self.verdicts.check(openchess::AI_CAPTURE, !early, || {
                let message = format!("{} was confirmed while the victim still stood on {}", ply.mv, ply.to);
                Fault::lights(message, Picture::of(ply.to, Colour::White), Picture::of(ply.to, Colour::Green))
            });
        }
    }

    /// Black has no move to make, so the player moves again.
    fn judge_turn_returned(&mut self, clause: crate::spec::ClauseId, why: &str) -> Result<(), Stop> {
        let Some(position) = self.position.with_white_to_move() else {
            self.phase = Phase::Open("the manual does not say who moves when the engine fails in check".into());
            return Ok(());
        };
        let engines = std::mem::replace(&mut self.position, position);
        let returned = self.confirm_turn(REACTION)?;
        let record = self.hand.record();
        if !returned {
            self.position = engines;
            let message = format!("{why}, but the turn did not return to the player");
            let fault = Fault::lights(message, turn_lights(Side::White), record.picture());
            return Err(self.verdicts.fatal(clause, fault.quoting(record, self.script.asked)));
        }
        self.verdicts.held(clause);
        self.changes.push(Change::Restarted(self.position.rules().setup()));
        self.phase = Phase::Turn(Turn::default());
        Ok(())
    }
}
