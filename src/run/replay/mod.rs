//! Replays one scenario through one target, comparing with the reference after every act.

mod history;
mod library;
mod recovery;
mod steps;

use self::history::History;
use super::compare::{Comparison, Differences};
use super::proof::Proofs;
use super::timeline::{self, Moment, Shown};
use super::{Act, CaseResult, Cue, Observation, Options, Session, Target, blame};
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::input::excerpt;
use crate::process::interrupted;
use crate::rules::{Game, Move, Referee, Refusal, Topic};
use crate::scenario::{Action, DrawAction, Family, Mark, Scenario, Step};
use crate::spec::{ClauseId, Feature, Field, Fields, Spec};

/// The `rules` target. The replay runs the reference anyway, so there is nothing for it to do.
pub struct Reference;

impl Target for Reference {
    fn open<'a>(&'a self, _: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        Ok(Box::new(Self))
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Library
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
    if let Some(result) = target.test_client(scenario, options) {
        return result;
    }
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
    Replay::new(scenario, target, true)?.breaches()
}

/// The same, with no question asked, and with the game played again wherever a move is taken back.
pub(super) fn breaches_without_questions(scenario: &Scenario, target: &dyn Target) -> Result<Vec<Divergence>, Error> {
    Replay { is_control: true, ..Replay::new(scenario, target, true)? }.breaches()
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
    history: History,
    /// Whether a library is spared every request but `start` and `play`.
    is_control: bool,
    crashes: usize,
    step: Option<&'a Step>,
    number: usize,
    at: Mark,
}

impl<'a> Replay<'a> {
    fn new(scenario: &'a Scenario, target: &'a dyn Target, recording: bool) -> Result<Self, Error> {
        let game = scenario.referee()?;
        let mut history = History::default();
        history.played = scenario.families().any(|family| family == Family::Library).then(Vec::new);
        Ok(Self {
            history,
            is_control: false,
            scenario,
            target,
            before: game.clone(),
            game,
            comparison: Comparison::default(),
            evidence: Evidence::default(),
            proofs: Proofs::new(scenario),
            warnings: Vec::new(),
            timeline: (recording || scenario.steps.iter().any(steps::expects_notation)).then(Vec::new),
            crashes: 0,
            last_move: None,
            step: None,
            number: 0,
            at: scenario.opening,
        })
    }

    fn breaches(mut self) -> Result<Vec<Divergence>, Error> {
        match self.run() {
            Err(Stop::Error(error)) => Err(error),
            _ => Ok(self.evidence.breaches),
        }
    }

    /// A divergence that stops the replay is also the last of its breaches.
    fn run(&mut self) -> Result<(), Stop> {
        let mut end = self.open().and_then(|mut session| {
            self.take_steps(&mut session)?;
            self.check_last_key(&mut session)?;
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
            true if clause.feature.is_some() => self.target.understands(Family::Library) && !self.target.is_reference(),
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
        for feature in self.needed_features() {
            if let Some(reason) = self.target.offers(self.game.game(), feature)?.absence(feature) {
                return Err(Stop::skip(reason));
            }
        }
        self.target.open(self.scenario)
    }

    /// Those of its steps, and the one that all its clauses are about.
    fn needed_features(&self) -> impl Iterator<Item = Feature> {
        let Scenario { steps, covers, .. } = self.scenario;
        let of_step = |step: &Step| if let Action::Library(step) = &step.action { Some(step.feature()) } else { None };
        let of_all = covers
            .first()
            .and_then(|first| first.feature.filter(|_| covers.iter().all(|it| it.feature == first.feature)));
        let is_library = self.target.understands(Family::Library) && !self.target.is_reference();
        steps.iter().filter_map(of_step).chain(of_all).filter(move |_| is_library)
    }

    fn perform(&mut self, session: &mut OpenSession<'a>, act: Act<'_>) -> Result<(), Stop> {
        self.perform_as(session, act, self.step.map_or("start", Step::key))
    }

    /// `written` is how the scenario put the act, in case the reference refuses it.
    fn perform_as(&mut self, session: &mut OpenSession<'a>, act: Act<'_>, written: &str) -> Result<(), Stop> {
        if let (Act::Play(mv), Some(played)) = (act, &mut self.history.played) {
            played.push((self.game.clone(), mv));
        }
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
        self.credit_undo(agreed);
        self.go_on_from(session, compared, act, past_the_end)
    }

    fn go_on_from(
        &mut self,
        session: &mut OpenSession<'a>,
        compared: Result<Differences, Stop>,
        act: Act<'_>,
        past_the_end: bool,
    ) -> Result<(), Stop> {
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
        let mut differences = self.comparison.compare(cue, &seen, &mut self.evidence);
        if let (Ok(Differences { found, out_of_step }), Act::Start | Act::Play(_)) = (&mut differences, act) {
            self.check_key(&seen, matches!(act, Act::Play(_)), found, out_of_step.is_none());
        }
        moment.shown =
            if self.target.is_reference() { Shown::by_reference(&self.game) } else { Shown::by_target(seen) };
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
        divergence.moment = timeline::moment_of(timeline, self.number);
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
