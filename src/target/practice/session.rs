//! Turns a scenario's steps into requests, and hands each answer to the judge.

use super::app::App;
use super::controls::{Visit, clause_of, initial};
use super::daily::Calendar;
use super::judge::{JobResults, Memory};
use super::sitting::{Sitting, Squared, breach};
use super::view::View;
use crate::error::Error;
use crate::finding::{Aspect, Divergence, Evidence, Gap, Stop};
use crate::practice::{Request, seeded};
use crate::rules::{Move, Referee, Refusal};
use crate::run::{Act, Cue, Observation, Session};
use crate::scenario::practice::{PracticeExpect, PracticeSetup, PracticeStep};
use crate::scenario::{Action, Expected, Scenario};
use crate::spec::{Field, Level, shogi, shogi_practice};

/// How long `finish` plays on with an app that offers no resignation.
const MAX_PLAYOUT: usize = 300;
/// The lines of the last two exchanges.
const KEPT_WIRE: usize = 4;

pub struct PracticeSession<'a> {
    app: App<'a>,
    scenario: &'a Scenario,
    visit: Option<Visit>,
    memory: Memory,
    calendar: Calendar,
    /// The last answer that showed the session.
    view: View,
    wire: Vec<String>,
}

impl Session for PracticeSession<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let end = self.act(cue.act, evidence);
        let wire = std::mem::take(&mut self.wire);
        let wire = wire[wire.len().saturating_sub(KEPT_WIRE)..].to_vec();
        let game = self.visit.as_mut().map(|visit| visit.sitting().game.clone());
        match end {
            Ok(()) => {
                self.note_fields(evidence);
                let shown = &self.view.game;
                Ok(Observation {
                    fen: shown.fen.clone(),
                    check: shown.check,
                    outcome: shown.outcome,
                    game,
                    wire,
                    ..Observation::default()
                })
            }
            Err(Stop::Diverged(mut divergence)) => {
                if let Some(game) = game.filter(|_| divergence.board.is_none()) {
                    (divergence.fen, divergence.board) = (game.rules().fen(), Some(game.rules().diagram()));
                }
                Err(divergence.proof(wire).into())
            }
            Err(Stop::Ended(reason)) => {
                self.scenario.covers.iter().for_each(|&clause| evidence.avoided(clause, &reason));
                Err(Stop::Ended(reason))
            }
            Err(stop) => Err(stop),
        }
    }
}

fn diverged<T>(squared: Squared<T>) -> Result<T, Stop> {
    squared.map_err(Stop::Diverged)
}

impl<'a> PracticeSession<'a> {
    pub fn new(app: App<'a>, scenario: &'a Scenario) -> Self {
        let (memory, calendar, view) = Default::default();
        Self { app, scenario, visit: None, memory, calendar, view, wire: Vec::new() }
    }

    /// An app may always leave out its moves, its position or its legal moves, but not only now and then.
    fn note_fields(&mut self, evidence: &mut Evidence) {
        let Some(is_over) = self.visit.as_mut().map(|visit| visit.sitting().is_over()) else { return };
        let game = &self.view.game;
        let fields = [
            (Field::History, "moves", self.view.moves.is_some()),
            (Field::Fen, "fen", game.fen.is_some()),
            (Field::Legal, "legal", game.legal.is_some()),
        ];
        for (field, name, is_shown) in fields.into_iter().filter(|it| it.0 != Field::Legal || !is_over) {
            let aspect = Aspect::AfterMove(field);
            if is_shown {
                evidence.coverage.shown.insert(aspect);
                continue;
            }
            for &clause in &self.scenario.covers {
                let reason =
                    format!("the app did not show `{name}` in \"{}\", as it does elsewhere", self.scenario.name);
                evidence.coverage.add_gap(Gap { clause, aspect: Some(aspect), reason });
            }
        }
    }

    fn act(&mut self, act: Act<'_>, evidence: &mut Evidence) -> Result<(), Stop> {
        let opens_itself = matches!(
            self.scenario.steps.first().map(|step| &step.action),
            Some(Action::Practice(PracticeStep::Open(_)))
        );
        match act {
            Act::Start if opens_itself && self.scenario.practice.is_none() => Ok(()),
            Act::Start => self.open(&self.scenario.practice.clone().unwrap_or_default(), evidence),
            Act::Practice(step) => self.step(step, evidence),
            Act::Play(mv) => self.send(&Request::Decide { r#move: mv.to_string() }, evidence),
            Act::Reject(text, refusal) => self.reject(text, refusal, evidence),
            Act::Resign(side) if side == self.sitting()?.side => self.send(&Request::Resign, evidence),
            Act::Expect(expectation) => match &expectation.what {
                Expected::Practice(expected) => self.expect(expected, evidence),
                _ => Ok(()),
            },
            Act::Wait(_) | Act::Perft(_) => Ok(()),
            Act::Resign(_) | Act::Draw(..) | Act::Claim(_) | Act::Roll(_) | Act::Board(_) | Act::Wire(_) => {
                Err(Stop::skip("in a practice session the player can only move and resign"))
            }
        }
    }

    fn step(&mut self, step: &PracticeStep, evidence: &mut Evidence) -> Result<(), Stop> {
        let request = match *step {
            PracticeStep::Open(ref setup) => return self.open(setup, evidence),
            PracticeStep::Decide(count) => return self.decide(count, evidence),
            PracticeStep::Finish => return self.finish_game(evidence),
            PracticeStep::Daily(date) if self.visit()?.today() > Some(date) => {
                return Err(Stop::skip("the spec does not say what an earlier day's Daily holds"));
            }
            PracticeStep::Daily(date) => Request::Daily { date },
            PracticeStep::Hint => Request::Hint,
            PracticeStep::Undo => Request::Undo,
            PracticeStep::Restart => Request::Restart,
            PracticeStep::Fresh => Request::Fresh,
            PracticeStep::Reload => Request::Reload,
            PracticeStep::Resume => Request::Resume,
        };
        self.send(&request, evidence)
    }

    fn visit(&mut self) -> Result<&mut Visit, Stop> {
        self.visit.as_mut().ok_or_else(|| Stop::skip("no practice session is open"))
    }

    fn sitting(&mut self) -> Result<&mut Sitting, Stop> {
        self.visit().map(Visit::sitting)
    }

    fn open(&mut self, setup: &PracticeSetup, evidence: &mut Evidence) -> Result<(), Stop> {
        if setup.new_process {
            self.app.renew()?;
        }
        let start = self.scenario.referee().map_err(Error::from)?;
        let fen = (!self.scenario.starts_at_initial_position()).then(|| start.rules().fen());
        let has_setup = fen.is_some();
        let request = Request::Practice { seed: setup.seed.clone(), side: setup.side, level: setup.level, fen };
        let view = self.app.ask(&request, &mut self.wire)?;
        if has_setup && (view.error.is_some() || ignores_setup(&view)) {
            return Err(Stop::skip("the app cannot be given a set-up position"));
        }
        self.view = shown(&request, view)?;
        let verdicts = &mut JobResults { view: &self.view, evidence };
        self.visit.insert(diverged(Visit::open(setup, start, &mut self.memory, verdicts))?).standing(verdicts);
        Ok(())
    }

    fn send(&mut self, request: &Request, evidence: &mut Evidence) -> Result<(), Stop> {
        let view = self.app.ask(request, &mut self.wire)?;
        self.judge(request, view, evidence)
    }

    fn judge(&mut self, request: &Request, view: View, evidence: &mut Evidence) -> Result<(), Stop> {
        let Some(visit) = &mut self.visit else { return Ok(()) };
        if view.error.is_some() && !view.is_unsupported() && visit.may_refuse(request) {
            return Ok(());
        }
        self.view = shown(request, view)?;
        let verdicts = &mut JobResults { view: &self.view, evidence };
        diverged(visit.judge(request, &mut self.memory, &mut self.calendar, verdicts))?;
        visit.standing(verdicts);
        Ok(())
    }

    fn decide(&mut self, count: usize, evidence: &mut Evidence) -> Result<(), Stop> {
        for _ in 0..count {
            let ended = self.view.game.outcome.flatten().is_some();
            let Some(mv) = choose(&self.sitting()?.game).filter(|_| !ended) else { break };
            self.send(&Request::Decide { r#move: mv.to_string() }, evidence)?;
        }
        Ok(())
    }

    fn finish_game(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        if self.sitting()?.is_over() {
            return Ok(());
        }
        let view = self.app.ask(&Request::Resign, &mut self.wire)?;
        if view.error.is_none() {
            return self.judge(&Request::Resign, view, evidence);
        }
        self.decide(MAX_PLAYOUT, evidence)?;
        let ended = self.sitting()?.is_over() || self.view.game.outcome.flatten().is_some();
        ended
            .then_some(())
            .ok_or(Stop::Ended(format!("the app offers no `resign`, and the game outlasted {MAX_PLAYOUT} decisions")))
    }

    /// Offers an illegal move. Whether that changed anything shows in the next answer.
    fn reject(&mut self, text: &str, refusal: &Refusal, evidence: &mut Evidence) -> Result<(), Stop> {
        if self.sitting()?.game.rules().read_move(text).is_err() {
            return Ok(());
        }
        let request = Request::Decide { r#move: text.into() };
        let (clause, message) = (clause_of(&request), format!("the illegal move {text} was accepted: {refusal}"));
        let view = self.app.ask(&request, &mut self.wire)?;
        if view.error.is_none() {
            return Err(Divergence::new(clause, Field::Move, message)
                .values(format!("{text} refused"), "accepted")
                .into());
        }
        if !view.is_unsupported() {
            evidence.held(clause);
        }
        Ok(())
    }

    fn expect(&mut self, expected: &PracticeExpect, evidence: &mut Evidence) -> Result<(), Stop> {
        fn text(value: Option<impl ToString>) -> Option<String> {
            value.map(|value| value.to_string())
        }
        let (side, plies) = self.sitting().map(|sitting| (sitting.side, sitting.moves.len()))?;
        for (key, stated, found, clause) in [
            ("side", text(expected.side), text(Some(side)), shogi_practice::SIDE_CHOICE),
            ("plies", text(expected.plies), text(Some(plies)), shogi_practice::AI_REPLY),
            ("assisted", text(expected.assisted), text(self.view.assisted), shogi_practice::ASSISTED_STAYS),
            ("streak", text(expected.streak), text(self.view.streak), shogi_practice::DAILY_STREAK),
        ] {
            match (stated, found) {
                (Some(stated), Some(found)) if stated != found => {
                    let clause = self.scenario.covers.first().copied().unwrap_or(clause);
                    return Err(breach(clause, &format!("`{key}`"), stated, found).level(Level::Must).into());
                }
                (Some(_), None) => evidence.note(format!("`{key}` was not compared: the app does not show it")),
                _ => {}
            }
        }
        Ok(())
    }
}

/// The answer, if it shows the session.
fn shown(request: &Request, view: View) -> Result<View, Stop> {
    let op = || serde_json::json!(request)["op"].as_str().unwrap_or_default().to_owned();
    match &view.error {
        Some(_) if view.is_unsupported() => Err(Stop::Ended(format!("the adapter does not offer `{}`", op()))),
        Some(error) => diverged(Err(breach(
            clause_of(request),
            &format!("the answer to `{}`", op()),
            "the session's state",
            error,
        ))),
        None if view.moves.is_none() && view.game.fen.is_none() => {
            Err(Stop::Ended("the adapter shows neither `moves` nor `fen`".into()))
        }
        None => Ok(view),
    }
}

/// Whether the app began at the initial position although it was given another, or does not show where it began.
fn ignores_setup(view: &View) -> bool {
    let (start, Some(fen)) = (initial(), &view.game.fen) else { return true };
    let rules = start.rules();
    let openings = rules.legal().into_iter().filter_map(|mv| rules.after(mv).ok());
    rules.check_fen(fen, None).is_ok() || openings.into_iter().any(|opening| opening.check_fen(fen, None).is_ok())
}

/// The player's move, from the position alone, so that the same game brings the same decisions.
/// Most captures are taken, to fill the hands.
fn choose(game: &Referee) -> Option<Move> {
    game.ensure_in_play().ok()?;
    let rules = game.rules();
    let (mut random, legal) = (seeded(&rules.fen()), rules.legal());
    let captures: Vec<Move> =
        legal.iter().copied().filter(|&mv| rules.clauses_of(mv).contains(&shogi::CAPTURE_HAND)).collect();
    random.choice(captures).filter(|_| random.u8(..4) > 0).or_else(|| random.choice(legal))
}
