//! The engine's turn: the request, the wait, and what the board makes of the reply.

use std::time::Duration;

use cozy_chess::Rank;

use super::position::{Kind, Ply, squares_of};
use super::probe::Agreement;
use super::record::Shot;
use super::request::difficulty_of;
use super::signals::{is_turn_signal, turn_lights};
use super::{
    ANIMATION, Change, Disturbance, Fault, HOME, Judge, Label, Made, Moment, Phase, REACTION, Record, STILLNESS, Turn,
    ending,
};
use crate::board::device::{Ability, Answer, Event, EventKind, Reply, Stimulus};
use crate::finding::Stop;
use crate::rules::{Move, Side};
use crate::scenario::board::{Colour, Difficulty, EngineAnswer, Picture};
use crate::spec::{Field, openchess};

/// The manual's timeouts in seconds, by difficulty.
const TIMEOUTS: [u64; 4] = [15, 25, 45, 60];
/// How long a board may go on trying before it returns the turn.
const PERSISTENCE: Duration = Duration::from_secs(600);
/// How late a timeout may be noticed.
const LATENESS: Duration = Duration::from_secs(10);
/// A wait this long shows whether the board pulses, and whether it is patient.
const LONG_WAIT: Duration = Duration::from_secs(4);

const ILLEGAL_REPLY: Label = Label::new(openchess::AI_ILLEGAL_REPLY, "the turn does not return");
const NO_REPLY: Label = Label::new(openchess::AI_NO_REPLY, "the turn does not return");

const MEDDLING: Disturbance = Disturbance::new(openchess::MOVE_RECOVER, "a piece was touched while the engine thought");

/// What the scenario has arranged for the network, and when the board last turned to it.
#[derive(Debug, Default)]
pub struct Script {
    /// The scenario's next move, which the engine plays unless told otherwise.
    pub foreseen: Option<Move>,
    /// The engine has been told to fail, or to answer with an error status.
    fails: bool,
    gives_errors: bool,
    /// The scenario goes on while the engine thinks about the next move.
    is_unawaited: bool,
    /// It did so after the last request.
    was_left_thinking: bool,
    /// When the engine was last told what to answer, and the move of its first reply.
    briefed: Option<(Moment, Option<Move>)>,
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

pub fn best_move(record: &Record, since: Moment) -> Option<&str> {
    record.network(since).find_map(|event| match &event.kind {
        EventKind::Response { best_move, .. } => best_move.as_deref(),
        _ => None,
    })
}

pub fn has_asked(record: &Record, since: Moment) -> bool {
    record.network(since).any(is_attempt)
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
    pub fn script_engine(&mut self, answer: &EngineAnswer, delay: Duration, is_awaited: bool) -> Result<(), Stop> {
        self.hand.require(Ability::Network)?;
        self.script.is_unawaited = !is_awaited;
        self.journal.replies.push(Reply { answer: answer.into(), delay });
        Ok(())
    }

    /// Whether the engine has promoted in this game, and whether it has taken en passant.
    pub fn rare_engine_moves(&self) -> (bool, bool) {
        (self.history.engine_promoted, self.history.engine_took_en_passant)
    }

    /// Hands the engine its replies, just before the board can ask.
    pub(super) fn brief_the_engine(&mut self) -> Result<(), Stop> {
        // A move that was taken back, or cut short, has left its reply unused.
        if self.script.briefed.is_some_and(|(since, _)| !has_asked(self.hand.record(), since)) {
            self.hand.apply(Stimulus::ForgetReplies)?;
        }
        let mut replies = std::mem::take(&mut self.journal.replies);
        if replies.is_empty() {
            replies.push(Reply::default());
        }
        self.script.was_left_thinking = false;
        let foreseen = self.script.foreseen.take();
        self.script.gives_errors |= replies.iter().any(|reply| matches!(reply.answer, Answer::Status(_)));
        self.script.fails = foreseen.is_none() || !matches!(replies[0].answer, Answer::Legal);
        let first = match &replies[0].answer {
            Answer::Legal => foreseen,
            Answer::Move(uci) => Move::new(uci),
            _ => None,
        };
        self.script.briefed = Some((self.hand.now(), first));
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
        self.hand
            .wait_until(ANIMATION, |record| has_asked(record, since) || ending::result_line(record, since).is_some())?;
        let record = self.hand.record();
        if has_asked(record, since) {
            // The gestures of a move that it did not offer may have made another.
            let is_mistaken = made.was_unlit || self.took_castling_for_a_king_move(made);
            if is_mistaken && !self.has_asked_about(&self.position, since) {
                let message = format!("{} was made, but the engine was asked about another move", made.ply.mv);
                return Err(Fault::new(Field::Wire, message, made.ply.mv, "another").fatal_as(made.stake));
            }
            self.note_taken(made);
            return Ok(());
        }
        if ending::result_line(record, since).is_some() {
            self.judge_unforeseen_ending(since)?;
            return Err(Stop::Ended("the board ended the game as a draw".into()));
        }
        let confirmed = record.since(since).shows(|shot| shot.singles_out(made.ply.to, Colour::Green));
        let message = format!("{} was made, but the engine was not asked for a reply", made.ply.mv);
        let fault = Fault::new(Field::Wire, message, "a request", "none").quoting(record, since);
        Err(fault.fatal_as(if confirmed { Label::new(openchess::AI_REQUEST, "never") } else { made.stake }))
    }

    /// A board that misses the king's landing can take the rook's landing for the king's.
    fn took_castling_for_a_king_move(&self, made: Made) -> bool {
        let (Kind::Castling { rook_to, .. }, Some((before, _))) = (made.ply.kind, &self.history.previous) else {
            return false;
        };
        let step = before.between(made.ply.from, rook_to, 'q');
        step.is_some_and(|step| self.has_asked_about(&before.after(step), made.placed))
    }

    /// The move that the engine has been told to answer, if it is legal.
    pub(super) fn expected_reply(&self) -> Option<Ply> {
        self.position.ply(self.script.briefed?.1?)
    }

    /// The engine has been asked about `made`. Says whether the scenario goes on before it has replied.
    pub(super) fn leaves_the_engine_thinking(&mut self, made: Made) -> bool {
        let goes_on = std::mem::take(&mut self.script.is_unawaited);
        self.script.was_left_thinking = goes_on;
        if goes_on {
            self.journal.course.dictated = self.expected_reply().map(|ply| ply.mv);
            self.phase = Phase::Thinking(made);
        }
        goes_on
    }

    pub(super) fn while_thinking(&mut self) -> Result<(), Stop> {
        self.history.touched = true;
        if self.hand.sensed() == HOME {
            return self.judge_reset(self.reset_label(false));
        }
        self.journal.disturb(MEDDLING);
        self.history.on_trial = Some(MEDDLING.clause);
        // A board need not scan while it waits, so there is no sign to wait for.
        self.hand.wait(STILLNESS / 3)
    }

    /// Waits for a reply that the scenario has not waited for so far.
    pub(super) fn await_reply(&mut self) -> Result<(), Stop> {
        match self.phase {
            Phase::Thinking(made) if self.amiss().is_empty() => {
                self.phase = Phase::Turn(Turn::default());
                self.judge_engine(made.placed)
            }
            _ => Ok(()),
        }
    }

    /// Like [`Self::await_reply`], if the reply has come already.
    pub(super) fn notice_a_reply(&mut self) -> Result<(), Stop> {
        let has_come =
            matches!(self.phase, Phase::Thinking(made) if best_move(self.hand.record(), made.placed).is_some());
        if has_come { self.await_reply() } else { Ok(()) }
    }

    /// From the board's first request after `since`, until it shows a move or returns the turn.
    pub(super) fn judge_engine(&mut self, since: Moment) -> Result<(), Stop> {
        self.script.asked = since;
        self.hand
            .wait_until(PERSISTENCE, |record| best_move(record, since).is_some() || has_returned_the_turn(record))?;
        let events: Vec<Event> = self.hand.record().network(since).cloned().collect();
        // A board that offers no difficulty has one built in, which only its requests tell.
        let built_in = events.iter().filter(|_| self.has_no_difficulties).find_map(|event| match &event.kind {
            EventKind::Request(request) => difficulty_of(request),
            _ => None,
        });
        let level = built_in.or(self.difficulty).unwrap_or(Difficulty::Easy);
        let mut is_position_right = true;
        for event in &events {
            match &event.kind {
                EventKind::Request(request) => is_position_right &= self.judge_request(request, level),
                EventKind::Response { status, .. } if !self.script.gives_errors && is_position_right => {
                    self.verdicts.require(openchess::AI_SERVED, *status < 400, || {
                        let message =
                            format!("at {}, the service refused the request with status {status}", level.name());
                        Fault::new(Field::Wire, message, 200, status)
                            .quoting(self.hand.record(), since)
                            .kind(format!("status {status}"))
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
            self.judge_turn_returned(NO_REPLY, "no usable reply came")?;
            if !self.script.fails {
                self.phase = Phase::Open("the board did not get the engine's move that the scenario plays".into());
            }
            return Ok(());
        };
        let piece = reply.chars().nth(4).unwrap_or('q');
        match squares_of(&reply).and_then(|(from, to)| self.position.between(from, to, piece)) {
            Some(ply) => self.judge_move_shown(ply),
            None => {
                self.hand.wait_until(ANIMATION, has_returned_the_turn)?;
                self.judge_rejection(&reply, since)
            }
        }
    }

    fn judge_rejection(&mut self, reply: &str, since: Moment) -> Result<(), Stop> {
        let returned = self.judge_turn_returned(ILLEGAL_REPLY, &format!("the reply {reply} is illegal"));
        let line = format!("Bot move {} rejected by local engine", reply.get(..4).unwrap_or(reply));
        let fits = |text: &str| text.contains(&line) || text.contains(&format!("{reply} rejected by local engine"));
        let record = self.hand.record();
        if self.hand.can(Ability::Serial) {
            self.verdicts.check(openchess::AI_REJECTION_LINE, record.lines(since).any(fits), || {
                let fault = Fault::unprinted(&format!("`{line}`"), record, since);
                if returned.is_ok() { fault } else { fault.caused_by(ILLEGAL_REPLY) }
            });
        }
        returned
    }

    /// How long the first request was waited for, and what was shown meanwhile.
    fn judge_wait(&mut self, events: &[Event], level: Difficulty) {
        let mut later = events.iter().skip_while(|event| !is_attempt(event));
        let Some(first) = later.next().filter(|event| event.kind != EventKind::Refused) else { return };
        let (record, next) = (self.hand.record(), later.next());
        let clip = record.since(self.script.asked);
        let pulses = clip.breathes(Rank::Eighth, Colour::Blue);
        if !pulses && record.has_lost_frames_since(self.script.asked) && self.script.was_left_thinking {
            for clause in [openchess::AI_THINKING, openchess::DIFFICULTY_PATIENCE, openchess::DIFFICULTY_TIMEOUT] {
                self.verdicts.not_checked(clause, "the scenario went on for too long before the lights were judged");
            }
            return;
        }
        let white = turn_lights(Side::White).lit();
        let returned = clip.shots().find(|shot| shot.at > first.at && shot.picture.lit() == white).map(|shot| shot.at);
        let waited = next.map(|event| event.at).into_iter().chain(returned).min().unwrap_or(record.now().at) - first.at;
        if waited >= LONG_WAIT {
            self.verdicts.check(openchess::AI_THINKING, pulses, || {
                let actual = clip.shots().rfind(|shot| shot.at < first.at + LONG_WAIT).map(|shot| shot.picture);
                let message = "rank 8 did not pulse blue while the engine thought";
                Fault::lights(message, Picture::of(Rank::Eighth, Colour::Blue), actual.unwrap_or_default())
            });
        }
        if next.is_none() && self.verdicts.has_seen_broken(openchess::TURN_SIGNAL) {
            for clause in [openchess::DIFFICULTY_PATIENCE, openchess::DIFFICULTY_TIMEOUT] {
                self.verdicts.not_checked(clause, "the board does not show when it gives a request up");
            }
            return;
        }
        let timeout = Duration::from_secs(TIMEOUTS[level as usize]);
        let fault = |verb: &str| {
            let (timeout, waited) = (format!("{} s", timeout.as_secs()), format!("{:.0} s", waited.as_secs_f32()));
            let message = format!("at {}, the board {verb} {waited}, where the timeout is {timeout}", level.name());
            Fault::new(Field::Wire, message, timeout, waited)
        };
        let answered = next.is_some_and(|event| matches!(event.kind, EventKind::Response { .. }));
        if !answered || waited >= timeout.mul_f32(0.75) {
            let patient = answered || waited >= timeout.mul_f32(0.9);
            self.verdicts.check_if_alive(openchess::DIFFICULTY_PATIENCE, patient, || fault("gave up after"));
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
            return Err(fault().kind("the reply is not played").fatal(openchess::AI_SHOWN));
        }
        let is_steady = record.since(since).shows(|shot| shot.picture == both);
        self.verdicts
            .check(openchess::AI_SHOWN, shown, || fault().kind(if is_steady { "steady" } else { "other lights" }));
        if shown {
            self.verdicts.is_alive();
        }
        self.journal.course.dictated = Some(ply.mv);
        self.script.shown = record.now();
        self.phase = match ply.promotion() {
            None | Some('q') => Phase::Turn(Turn::dictating(ply)),
            Some(_) => Phase::Open("the manual leaves open what a board makes of the engine's underpromotion".into()),
        };
        Ok(())
    }

    /// The engine's piece is about to land on `ply.to`.
    pub(super) fn judge_early_confirmation(&mut self, ply: Ply) {
        self.history.engine_promoted |= ply.promotion().is_some();
        self.history.engine_took_en_passant |= matches!(ply.kind, Kind::EnPassant { .. });
        if ply.kind == Kind::Capture {
            let confirms = |shot: &Shot| shot.singles_out(ply.to, Colour::Green);
            let early = self.hand.record().since(self.script.shown).shows(confirms);
            self.history.confirmed_early = early;
            self.verdicts.check_if_alive(openchess::AI_CAPTURE, !early, || {
                let message = format!("{} was confirmed while the victim still stood on {}", ply.mv, ply.to);
                Fault::lights(message, Picture::of(ply.to, Colour::White), Picture::of(ply.to, Colour::Green))
            });
        }
    }

    /// Black has no move to make, so the player moves again.
    fn judge_turn_returned(&mut self, label: Label, why: &str) -> Result<(), Stop> {
        let Some(position) = self.position.with_white_to_move() else {
            self.phase = Phase::Open("the manual does not say who moves when the engine fails in check".into());
            return Ok(());
        };
        self.position = position;
        self.changes.push(Change::Restarted(self.position.rules().setup()));
        self.journal.add_move(None);
        self.phase = Phase::Turn(Turn::default());
        let agreement = self.confirm_turn(REACTION)?;
        if agreement == Agreement::Unknown {
            return Ok(());
        }
        let record = self.hand.record();
        self.verdicts.require(label.clause, agreement.is_seen(), || {
            let message = format!("{why}, but the turn did not return to the player");
            Fault::lights(message, turn_lights(Side::White), record.picture())
                .quoting(record, self.script.asked)
                .kind(label.kind)
        })
    }
}
