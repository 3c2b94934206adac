//! Replays one scenario through one target, comparing with the reference after every act.

use super::compare::{Comparison, Differences};
use super::proof::Proofs;
use super::timeline::{self, Moment, Shown};
use super::{Act, CaseResult, Cue, Observation, Options, Session, Target, blame, descend, expect};
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::input::excerpt;
use crate::process::interrupted;
use crate::rules::{Game, Move, Referee, Refusal, Topic};
use crate::scenario::{Action, DrawAction, Expectation, Expected, Family, Mark, Scenario, Step, values};
use crate::spec::{ClauseId, Field, Fields, Spec};

/// How often one scenario goes on in a new process after a crash.
const MAX_CRASHES: usize = 3;

/// The `rules` target. The replay runs the reference anyway, so there is nothing for it to do.
pub struct Reference;

impl Target for Reference {
    fn open<'a>(&'a self, _: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Ok(Box::new(Self))
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn is_reference(&self) -> bool {
        true
    }
}

impl Session for Reference {
    fn perform(&mut self, _: Cue<'_>, _: &mut Evidence) -> Result<Observation, Stop> {
        Ok(Observation::default())
    }
}

/// The result has no target name yet.
pub fn replay(scenario: &Scenario, target: &dyn Target, options: &Options) -> Result<CaseResult, Error> {
    let target = target.practice().filter(|_| scenario.is_practice()).unwrap_or(target);
    // Recording costs more than the reference does, so it is left until there is something to prove or to show.
    let recording = options.keep_timelines || !target.is_reference() || !scenario.covers.is_empty();
    let mut replay = Replay::new(scenario, target, recording)?;
    let mut end = replay.run();
    if !recording && matches!(end, Err(Stop::Diverged(_))) {
        replay = Replay::new(scenario, target, true)?;
        end = replay.run();
    }
    let mut result = replay.conclude(end, options)?;
    if !options.keep_timelines {
        result.trim_timeline();
    }
    Ok(result)
}

/// The divergences of a replay, before any control experiment.
pub(super) fn breaches_in(scenario: &Scenario, target: &dyn Target) -> Result<Vec<Divergence>, Error> {
    let mut replay = Replay::new(scenario, target, true)?;
    match replay.run() {
        Err(Stop::Error(error)) => Err(error),
        _ => Ok(replay.evidence.breaches),
    }
}

type OpenSession<'a> = Box<dyn Session + 'a>;

struct Replay<'a> {
    scenario: &'a Scenario,
    target: &'a dyn Target,
    game: Referee,
    /// The reference one act behind. This and the next are kept only while recording.
    before: Referee,
    last_move: Option<(Referee, Move)>,
    comparison: Comparison,
    evidence: Evidence,
    proofs: Proofs<'a>,
    /// Doubts about the scenario itself.
    warnings: Vec<String>,
    timeline: Option<Vec<Moment>>,
    crashes: usize,
    step: Option<&'a Step>,
    number: usize,
    at: Mark,
}

impl<'a> Replay<'a> {
    fn new(scenario: &'a Scenario, target: &'a dyn Target, recording: bool) -> Result<Self, Error> {
        let game = scenario.referee()?;
        let expects =
            |step: &Step| matches!(&step.action, Action::Expect(all) if all.iter().any(|e| e.key == "notation"));
        Ok(Self {
            scenario,
            target,
            before: game.clone(),
            game,
            comparison: Comparison::default(),
            evidence: Evidence::default(),
            proofs: Proofs::new(scenario),
            warnings: Vec::new(),
            timeline: (recording || scenario.steps.iter().any(expects)).then(Vec::new),
            crashes: 0,
            last_move: None,
            step: None,
            number: 0,
            at: scenario.opening,
        })
    }

    /// A divergence that stops the replay is also the last of its breaches.
    fn run(&mut self) -> Result<(), Stop> {
        let mut end = self.open().and_then(|mut session| {
            self.take_steps(&mut session)?;
            self.placing_breaches(|replay| session.finish(&mut replay.evidence))
        });
        match &mut end {
            Err(Stop::Diverged(divergence)) => {
                self.place(divergence);
                self.evidence.breach(*divergence.clone());
            }
            Err(Stop::Error(Error::Input(error))) if error.file().is_none() => {
                let document = self.scenario.document();
                *error = error.clone().in_file(document.name()).at_line(document.line(self.at));
            }
            _ => {}
        }
        end
    }

    fn conclude(mut self, mut end: Result<(), Stop>, options: &Options) -> Result<CaseResult, Error> {
        if let Err(Stop::Error(error)) = end {
            return Err(error);
        }
        let mut breaches = std::mem::take(&mut self.evidence.breaches);
        let blocking = |found: &Divergence| matches!(&end, Err(Stop::Diverged(stop)) if stop.repeats(found));
        let blocking = breaches.iter().position(blocking);
        blame::reassign(&mut breaches, self.scenario, self.target)?;
        if let Some(stop) = blocking.map(|index| &breaches[index]) {
            self.proofs.miss(&options.blocked_by(stop), &mut self.evidence);
            end = Err(stop.clone().into());
        }
        breaches.into_iter().for_each(|breach| self.evidence.breach(breach));
        self.proofs.conclude(end.is_ok(), options, &mut self.evidence);
        if end.is_ok() && self.proofs.saw_no_move() && self.evidence.held.is_empty() {
            end = Err(Stop::skip("the target showed nothing after any move"));
        }
        let covers = self.own_clauses();
        let (stopped_at, has_gaps) = (end.is_err().then_some(self.number), self.proofs.has_gaps(&self.evidence));
        Ok(CaseResult {
            scenario: self.scenario.name.clone(),
            file: Some(self.scenario.document().name()).filter(|name| !name.is_empty()).map(str::to_owned),
            emulated: self.target.emulated(),
            timeline: self.timeline.unwrap_or_default(),
            warnings: self.warnings,
            stopped_at,
            has_gaps,
            ..CaseResult::conclude(&covers, self.evidence, end, options)?
        })
    }

    /// The clauses of which one must hold for the scenario to pass on this target.
    fn own_clauses(&self) -> Vec<ClauseId> {
        let rules = self.scenario.game().spec();
        let family = |clause| match clause {
            _ if Spec::Openchess.has(clause) => Family::Board,
            _ if Spec::ShogiPractice.has(clause) => Family::Practice,
            _ => Family::Wire,
        };
        let can_judge = |&clause: &ClauseId| match Game::ALL.iter().any(|game| game.spec().has(clause)) {
            true => !clause.evidence.is_empty(),
            false => self.target.understands(family(clause)),
        };
        let mut own: Vec<ClauseId> = self.scenario.covers.iter().copied().filter(can_judge).collect();
        // On a board or a server, a scenario of the rules also tests the clauses of that layer.
        if !own.is_empty() && own.iter().all(|&clause| rules.has(clause)) {
            own.extend(self.evidence.held.iter().find(|&&clause| !rules.has(clause)));
        }
        own
    }

    fn open(&self) -> Result<OpenSession<'a>, Stop> {
        if let Some(family) = self.scenario.families().find(|&family| !self.target.understands(family)) {
            return Err(Stop::skip(format!("the scenario needs {}", family.needs())));
        }
        if !self.target.takes_setups() && !self.scenario.starts_at_initial_position() {
            return Err(Stop::skip("this target cannot be given a set-up position"));
        }
        self.target.open(self.scenario)
    }

    fn take_steps(&mut self, session: &mut OpenSession<'a>) -> Result<(), Stop> {
        self.perform(session, Act::Start)?;
        for (index, step) in self.scenario.steps.iter().enumerate() {
            (self.step, self.number, self.at) = (Some(step), index + 1, step.at);
            self.take_step(session, &step.action)?;
        }
        Ok(())
    }

    fn take_step(&mut self, session: &mut OpenSession<'a>, action: &Action) -> Result<(), Stop> {
        let turn = self.game.rules().turn();
        match action {
            Action::Play(line) => values::moves_of(line, self.game.game()).try_for_each(|text| {
                let mv = self.game.rules().read_move(text).map_err(|refusal| self.refused(text, &refusal))?;
                self.perform_as(session, Act::Play(mv), text)
            }),
            Action::Reject { moves, because } => moves.iter().try_for_each(|text| self.reject(session, text, *because)),
            Action::Expect(all) => all.iter().try_for_each(|expectation| self.expect(session, expectation)),
            Action::Wait(time) => self.perform(session, Act::Wait(*time)),
            Action::Roll(roll) => {
                let rules = self.game.rules();
                if self.game.game() == Game::Dice && !rules.awaits_roll() && rules.after(Move::PASS).is_ok() {
                    self.perform(session, Act::Play(Move::PASS))?;
                }
                self.perform(session, Act::Roll(roll))
            }
            Action::Resign(side) => self.perform(session, Act::Resign(side.unwrap_or(turn))),
            Action::Draw(action, side) => {
                let answering = self.game.offer().filter(|_| *action != DrawAction::Offer).map(|offerer| !offerer);
                self.perform(session, Act::Draw(*action, side.or(answering).unwrap_or(turn)))
            }
            Action::Claim(intended) => {
                let read =
                    |text: &str| self.game.rules().read_move(text).map_err(|refusal| self.refused(text, &refusal));
                let intended = intended.as_deref().map(read).transpose()?;
                self.perform(session, Act::Claim(intended))
            }
            Action::Board(step) => self.perform(session, Act::Board(step)),
            Action::Wire(step) => self.perform(session, Act::Wire(step)),
            Action::Practice(step) => self.perform(session, Act::Practice(step)),
        }
    }

    fn reject(&mut self, session: &mut OpenSession<'a>, text: &str, because: Option<ClauseId>) -> Result<(), Stop> {
        let rules = self.game.rules();
        let read = rules.read_move(text);
        let by_rule = read.clone().and_then(|mv| rules.after(mv).map(drop));
        let by_end = self.game.ensure_in_play();
        let refusal = match if self.game.declared().is_some() { by_end } else { by_rule.and(by_end) } {
            Ok(()) => return Err(expect::legal_after_all(rules, text, self.scenario).into()),
            Err(refusal) => refusal,
        };
        if let Some(because) = because.filter(|&because| because != refusal.clause) {
            let message = format!("{text} is refused under {}, not {because}: {refusal}", refusal.clause);
            return Err(expect::mistake_in(self.scenario, because, Field::Move, message)
                .values(because, refusal.clause)
                .into());
        }
        let notation = rules.clause(Topic::Notation);
        if because.is_none() && read.as_ref().is_err_and(|unread| unread.clause == notation) {
            let cause = format!("`reject: {}` tests no rule: {refusal}", excerpt(text, 60));
            let hint = format!("if that is meant, write `reject: {{move: …, because: {notation}}}`");
            self.warnings
                .push(self.scenario.document().locate(self.at.problem(format!("{cause}; {hint}"))).to_string());
        }
        self.perform(session, Act::Reject(read.as_ref().map_or(text, Move::as_str), &refusal))
    }

    fn expect(&mut self, session: &mut OpenSession<'a>, expectation: &Expectation) -> Result<(), Stop> {
        let Expectation { at, key, ref what } = *expectation;
        self.at = at;
        if let Some(family) = what.family() {
            if self.target.understands(family) {
                return self.perform(session, Act::Expect(expectation));
            }
            self.evidence.note(format!("`{key}` was not compared: it needs {}", family.needs()));
            return Ok(());
        }
        let last_move = self.last_move.as_ref().map(|(before, mv)| (before.rules() as _, *mv));
        expect::check(what, &self.game, last_move, self.scenario)
            .map_err(|problem| problem.into_stop(|cause| self.bad_input(cause, None)))?;
        if self.target.is_reference() {
            self.evidence.compared(what.field());
        } else if let Expected::Perft { depth, nodes } = *what {
            self.count_moves(session, depth, nodes)?;
        }
        let agreed = self.evidence.take_agreed();
        self.proofs.expect(what, agreed);
        let was_asked = agreed.has(what.field()) || (what.field() != Field::Perft && self.proofs.shows(what.field()));
        if !was_asked && self.evidence.breaches.is_empty() {
            self.evidence.note(format!("`{key}` was not compared: the target did not show it"));
        }
        Ok(())
    }

    fn count_moves(&mut self, session: &mut OpenSession<'a>, depth: u32, nodes: u64) -> Result<(), Stop> {
        let cue = Cue { act: Act::Perft(depth), before: &self.game, after: &self.game };
        let seen = session.perform(cue, &mut self.evidence)?;
        self.proofs.note_aspects(cue, &seen, &mut self.evidence);
        let Some(counted) = seen.nodes else { return Ok(()) };
        self.evidence.compared(Field::Perft);
        if counted != nodes {
            self.evidence.differed(Field::Perft);
            let explained = descend::explain(self.target, self.game.rules(), depth, nodes, counted)?;
            self.record(explained, self.comparison.is_past_the_end());
        }
        Ok(())
    }

    fn perform(&mut self, session: &mut OpenSession<'a>, act: Act<'_>) -> Result<(), Stop> {
        self.perform_as(session, act, self.step.map_or("start", Step::key))
    }

    /// `written` is how the scenario put the act, in case the reference refuses it.
    fn perform_as(&mut self, session: &mut OpenSession<'a>, act: Act<'_>, written: &str) -> Result<(), Stop> {
        apply(&mut self.game, act).map_err(|refusal| self.refused(written, &refusal))?;
        if self.target.is_reference() && matches!(act, Act::Play(_) | Act::Reject(..)) {
            self.evidence.compared(Field::Move);
        }
        if self.timeline.is_none() {
            return Ok(());
        }
        if interrupted() {
            return Err(Stop::skip("interrupted"));
        }
        self.placing_breaches(|replay| replay.observe(session, act))?;
        let before = std::mem::replace(&mut self.before, self.game.clone());
        if let Act::Play(mv) = act {
            self.last_move = Some((before, mv));
        }
        Ok(())
    }

    fn observe(&mut self, session: &mut OpenSession<'a>, act: Act<'_>) -> Result<(), Stop> {
        // A game that is over may refuse moves, and that stays a `must`.
        let is_final = |refusal: &Refusal| refusal.clause == self.game.rules().clause(Topic::GameOver);
        let past_the_end =
            self.comparison.is_past_the_end() && !matches!(act, Act::Reject(_, refusal) if is_final(refusal));
        let mut moment = Moment::of(Cue { act, before: &self.before, after: &self.game }, self.number, self.step);
        let compared = self.compare(session, act, &mut moment);
        self.timeline.get_or_insert_default().push(moment);

        let agreed = if self.target.is_reference() { Fields::ALL } else { self.evidence.take_agreed() };
        self.proofs.observe(Cue { act, before: &self.before, after: &self.game }, agreed);
        if let Act::Expect(expectation) = act {
            self.proofs.expect(&expectation.what, agreed);
        }
        match compared {
            Ok(differences) => self.go_on(session, differences, past_the_end),
            Err(Stop::Diverged(fault)) if fault.field == Field::Process => {
                self.go_on_after_crash(session, self.with_situation(*fault, act), past_the_end)
            }
            Err(Stop::Diverged(fault)) => {
                Err(softened(*fault, past_the_end && self.target.controls().is_some()).into())
            }
            Err(stop) => Err(stop),
        }
    }

    fn compare(
        &mut self,
        session: &mut OpenSession<'a>,
        act: Act<'_>,
        moment: &mut Moment,
    ) -> Result<Differences, Stop> {
        let mut seen = session.perform(Cue { act, before: &self.before, after: &self.game }, &mut self.evidence)?;
        if let Some(game) = seen.game.take() {
            moment.fen = game.rules().fen();
            self.game = game;
        }
        let cue = Cue { act, before: &self.before, after: &self.game };
        // What a board or a server shows is up to its protocol, and its judge asks for that.
        if self.target.controls().is_some() && (seen.accepted != Some(false) || matches!(act, Act::Reject(..))) {
            self.proofs.note_aspects(cue, &seen, &mut self.evidence);
        }
        match act {
            Act::Play(mv) if seen.unsupported => return Err(self.unsupported_move(mv)),
            Act::Start | Act::Roll(_) if seen.unsupported => {
                let is_initial = self.game.ply() == 0 && self.scenario.starts_at_initial_position();
                let what = if is_initial { self.game.game().name() } else { "this set-up position" };
                return Err(Stop::skip(format!("the adapter does not offer {what}")));
            }
            _ => {}
        }
        let differences = self.comparison.compare(cue, &seen, &mut self.evidence);
        moment.shown = if self.target.is_reference() { Shown::by_reference(cue.after) } else { Shown::by_target(seen) };
        differences
    }

    fn unsupported_move(&mut self, mv: Move) -> Stop {
        let reason = "the adapter answers `unsupported` to a legal move";
        self.proofs.miss(reason, &mut self.evidence);
        if let Some(special) = self.before.rules().special_move(mv) {
            self.evidence.avoided(special.clause, reason);
        }
        Stop::skip(reason)
    }

    /// Records `differences`, and brings the target back in step if it has left the reference.
    fn go_on(
        &mut self,
        session: &mut OpenSession<'a>,
        mut differences: Differences,
        past_the_end: bool,
    ) -> Result<(), Stop> {
        let mut end = Ok(());
        let mut after_restart = Vec::new();
        if let Some(mut cause) = differences.out_of_step.take() {
            let restarted = self.restart(session);
            // What is wrong even in a position that was just loaded is not the move's doing.
            if let Some(loaded) = self.comparison.wrong_like(&cause).filter(|_| restarted.is_ok()) {
                let signature = cause.signature();
                for found in differences.found.iter_mut().filter(|it| it.signature() == signature).chain([&mut cause]) {
                    (found.clause, found.variants) = (loaded.clause, loaded.variants.clone());
                }
            }
            match restarted {
                Ok(found) if !self.comparison.shows_another_position() => after_restart = found,
                Err(Some(stop)) => end = Err(stop),
                _ => end = Err(softened(cause, past_the_end).into()),
            }
        }
        differences.found.into_iter().chain(after_restart).for_each(|found| self.record(found, past_the_end));
        end
    }

    fn go_on_after_crash(
        &mut self,
        session: &mut OpenSession<'a>,
        crash: Divergence,
        past_the_end: bool,
    ) -> Result<(), Stop> {
        let crash = softened(crash, past_the_end && self.target.controls().is_some());
        self.crashes += 1;
        if crash.timed_out || self.crashes > MAX_CRASHES || self.target.controls().is_none() || self.number == 0 {
            return Err(crash.into());
        }
        *session = self.open()?;
        match self.restart(session) {
            Ok(found) if !self.comparison.shows_another_position() => {
                self.proofs.miss(&format!("blocked by the finding {}", crash.signature().id()), &mut self.evidence);
                [crash].into_iter().chain(found).for_each(|found| self.record(found, past_the_end));
                Ok(())
            }
            _ => Err(crash.into()),
        }
    }

    /// Hands the target the reference's position. Gives what it then gets wrong, or else the
    /// reason to stop if that is not simply that it cannot be done.
    fn restart(&mut self, session: &mut OpenSession<'a>) -> Result<Vec<Divergence>, Option<Stop>> {
        let is_decided = self.game.declared().is_some() || self.game.outcome().is_some_and(|end| end.winner.is_some());
        if self.target.controls().is_none() || is_decided {
            return Err(None);
        }
        let cue = Cue { act: Act::Start, before: &self.game, after: &self.game };
        // The scenario's own position is the evidence, not this copy without its history.
        let evidence = &mut Evidence::default();
        let seen = match session.perform(cue, evidence) {
            Ok(seen) if !seen.unsupported => seen,
            Err(Stop::Diverged(crash)) if crash.field == Field::Process => return Err(Some(Stop::Diverged(crash))),
            _ => return Err(None),
        };
        self.comparison.restart(&self.game);
        Ok(self.comparison.compare(cue, &seen, evidence).map_err(Some)?.found)
    }

    /// A crash or a hang that leaves no message is told from another by what the target was doing.
    fn with_situation(&self, mut fault: Divergence, act: Act<'_>) -> Divergence {
        if let (Act::Play(mv), "crash" | "hang") = (act, fault.kind.as_str()) {
            let end = self.game.outcome().map(|end| self.game.rules().plain_clause(Topic::End(end.reason)));
            if let Some(clause) = self.before.rules().special_move(mv).map(|special| special.clause).or(end) {
                fault.kind += &format!(" at {clause}");
            }
        }
        fault
    }

    fn record(&mut self, divergence: Divergence, past_the_end: bool) {
        let mut divergence = softened(divergence, past_the_end);
        if !self.evidence.breaches.iter().any(|seen| seen.repeats(&divergence)) {
            self.place(&mut divergence);
        }
        self.evidence.breach(divergence);
    }

    /// Runs `work`, and gives each breach that it records the current place.
    fn placing_breaches(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Stop>) -> Result<(), Stop> {
        let placed = self.evidence.breaches.len();
        let end = work(self);
        let mut breaches = std::mem::take(&mut self.evidence.breaches);
        breaches[placed..].iter_mut().for_each(|breach| self.place(breach));
        self.evidence.breaches = breaches;
        end
    }

    fn place(&self, divergence: &mut Divergence) {
        let timeline = self.timeline.as_deref().unwrap_or_default();
        divergence.step = self.number;
        divergence.moment = timeline.len().checked_sub(1);
        divergence.line = self.scenario.document().line(self.at).unwrap_or(0);
        if divergence.context.is_empty() {
            divergence.context = timeline::context(timeline);
        }
        if divergence.fen.is_empty() {
            divergence.fen = self.game.rules().fen();
        }
        if divergence.leds.is_none() {
            divergence.board.get_or_insert_with(|| self.game.rules().diagram());
        }
        if let Some(moment) = timeline.last().filter(|moment| divergence.proof.is_empty() && moment.step == self.number)
        {
            divergence.proof = moment.shown.wire.iter().map(|line| excerpt(line, 400).into_owned()).collect();
        }
    }

    /// The scenario asks for something that the rules forbid.
    fn refused(&self, written: &str, refusal: &Refusal) -> Stop {
        let rules = self.game.rules();
        let cause = format!("`{}` is illegal here: {refusal} ({})", excerpt(written, 60), refusal.clause);
        let hint = if refusal.clause == rules.clause(Topic::Notation) {
            expect::suggest_move(rules, written)
        } else {
            format!("{}; the position is {}", refusal.clause.text, rules.fen())
        };
        self.bad_input(cause, Some(hint))
    }

    fn bad_input(&self, cause: String, hint: Option<String>) -> Stop {
        Stop::Error(self.scenario.document().locate(self.at.problem(cause)).hint(hint).into())
    }
}

/// Once a draw by rule has ended the game, no spec says what must happen.
fn softened(mut divergence: Divergence, past_the_end: bool) -> Divergence {
    if past_the_end {
        divergence.soften();
    }
    divergence.broader.retain(|clause| !past_the_end || clause.level == divergence.clause.level);
    divergence
}

fn apply(game: &mut Referee, act: Act<'_>) -> Result<(), Refusal> {
    match act {
        Act::Play(mv) => game.play(mv),
        Act::Wait(time) => {
            game.wait(time);
            Ok(())
        }
        Act::Roll(roll) => game.roll(roll),
        Act::Resign(side) => game.resign(side),
        Act::Draw(DrawAction::Offer, side) => game.offer_draw(side),
        Act::Draw(answer, side) => game.answer_draw(side, answer == DrawAction::Accept),
        Act::Claim(intended) => game.claim_draw(intended),
        Act::Start | Act::Reject(..) | Act::Perft(_) | Act::Expect(_) => Ok(()),
        Act::Board(_) | Act::Wire(_) | Act::Practice(_) => Ok(()),
    }
}
