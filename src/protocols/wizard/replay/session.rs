//! One scenario, played out by a pair of guests.

use super::history::History;
use super::latitude::{judge_refusal, ruling_on};
use super::snapshot::verdict;
use super::timing::Timing;
use super::variant::{Shadow, is_upgrade};
use super::wire::WireSteps;
use super::{Link, Pair, Site, breach};
use crate::conformance::with_wire;
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::Transcript;
use crate::protocols::wizard::mock::{Action, Seen};
use crate::rules::{Reason, Referee, Side, Topic};
use crate::run::{Act, Cue, Ending, Observation, Session};
use crate::scenario::{DrawAction, Scenario};
use crate::spec::{ClauseId, Field, Level, chess, wizard, wizard_api};

pub struct Replay<'a> {
    /// Before `link`, so that the guests leave before their mock stops.
    pair: Option<Pair<'a>>,
    link: Link<'a>,
    scenario: &'a Scenario,
    timing: Timing,
    shadow: Option<Shadow>,
    history: History,
    wire: WireSteps,
}

impl<'a> Replay<'a> {
    pub fn open(site: &'a Site, scenario: &'a Scenario) -> Result<Self, Stop> {
        if let Some(&rules) = site.rules.get().filter(|_| site.venue.outside.is_some()) {
            Shadow::needed(scenario.game(), rules)?;
        }
        Ok(Self {
            wire: WireSteps::of(scenario, site)?,
            link: site.link(&scenario.setup, &Transcript::default())?,
            timing: Timing::of(scenario, &site.venue),
            pair: None,
            shadow: None,
            history: History::default(),
            scenario,
        })
    }

    fn start(&mut self, evidence: &mut Evidence) -> Result<Pair<'a>, Stop> {
        let mut pair = Pair::start(&self.link, self.timing.minutes, evidence)?;
        self.shadow = Shadow::needed(self.scenario.game(), pair.seats[0].game()?.rules)?;
        if self.shadow.is_some() {
            evidence.note(Shadow::NOTE);
        }
        if let Some(why) = &self.timing.untimed {
            evidence.note(format!("clocks were not compared: {why}"));
        }
        if let Some(header) = &self.scenario.server {
            self.wire.arm(&header.faults, &self.link, &mut pair);
        }
        Ok(pair)
    }

    fn step(&mut self, pair: &mut Pair<'a>, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        if let Some(shadow) = &mut self.shadow {
            shadow.follow(cue)?;
        }
        let mover = cue.before.rules().turn();
        let (mut actor, mut accepted, mut followed) = (mover, None, None);
        match cue.act {
            Act::Start => {}
            Act::Play(mv) => {
                accepted = Some(self.wire.act(pair, mover, pair.mv(mover, mv.as_str())?, evidence)?.is_ok())
            }
            Act::Reject(text, _) => {
                let answer = self.wire.act(pair, mover, pair.mv(mover, text)?, evidence)?;
                accepted = Some(answer.map_err(|refusal| judge_refusal(text, &refusal, cue.before, evidence)).is_ok());
            }
            Act::Wait(time) => {
                if self.timing.wait(time, cue, &self.link)? {
                    let over = |seen: &Seen| seen.playing().is_none();
                    pair.seat(mover).follow(wizard_api::CLOCK_UNPROMPTED, "the flag fall", over, evidence)?;
                }
                self.wire.refresh(pair, mover, evidence)?;
            }
            Act::Resign(side) => actor = self.declare(pair, side, Action::Resign, cue, evidence)?,
            Act::Draw(DrawAction::Offer, side) => actor = self.declare(pair, side, Action::Offer, cue, evidence)?,
            Act::Draw(DrawAction::Accept, side) => actor = self.declare(pair, side, Action::Accept, cue, evidence)?,
            Act::Draw(DrawAction::Decline, side) => actor = self.declare(pair, side, Action::Decline, cue, evidence)?,
            Act::Claim(intended) => {
                self.declare(
                    pair,
                    mover,
                    Action::Claim { intended: intended.map(|mv| mv.to_string()) },
                    cue,
                    evidence,
                )?;
            }
            Act::Wire(step) => followed = self.wire.perform(step, &self.link, pair, cue.before, evidence)?,
            Act::Expect(expectation) => {
                return self.wire.judge(expectation, self.scenario, pair, evidence).map(|()| Observation::default());
            }
            _ => return Ok(Observation::default()),
        }
        let game = followed.as_ref().unwrap_or(cue.after);
        self.timing.ensure_time_left(pair, game, &self.link.site.venue)?;
        if accepted == Some(false) && matches!(cue.act, Act::Play(_)) {
            return Ok(Observation { accepted, ..Observation::default() });
        }
        let mut observation = self.observe(pair, actor, cue.act, game)?;
        // What follows from a wrong position is no further fault.
        if observation
            .fen
            .as_deref()
            .is_some_and(|fen| fen.split(' ').take(2).eq(game.rules().fen().split(' ').take(2)))
        {
            self.check_record(pair, cue, game, evidence)?;
        }
        (observation.accepted, observation.game) = (accepted, followed);
        Ok(observation)
    }

    /// A resignation, an offer, an answer or a claim, which the reference has accepted.
    fn declare(
        &mut self,
        pair: &mut Pair<'a>,
        side: Side,
        action: Action,
        cue: Cue<'_>,
        evidence: &mut Evidence,
    ) -> Result<Side, Stop> {
        let (what, offer) = (action.name(), pair.seat(side).game()?.offer);
        let answers = matches!(action, Action::Accept | Action::Decline);
        if answers && offer != cue.before.offer() {
            return Err(Stop::Ended("the server let the draw offer lapse, which the spec leaves open".into()));
        }
        let Err(refusal) = self.wire.act(pair, side, action, evidence)? else { return Ok(side) };
        let ended = cue.after.outcome().map(|outcome| cue.after.rules().clause(Topic::End(outcome.reason)));
        let clause = ended.unwrap_or(if answers { wizard_api::DRAW_ANSWER } else { wizard_api::DRAW_OFFER });
        let divergence = breach(clause, format!("{side}'s {what} is refused with {refusal}"));
        // Whether an offer may be made out of turn or twice is open, and so is what makes positions the same.
        let open_offer = ended.is_none() && !answers && (side != cue.before.rules().turn() || offer.is_some());
        let open_key =
            self.scenario.covers.iter().any(|id| [wizard::REPETITION_KEY, chess::REPETITION_EN_PASSANT].contains(id));
        Err(if open_offer || open_key { divergence.level(Level::Should) } else { divergence }.into())
    }

    fn observe(&self, pair: &Pair<'a>, actor: Side, act: Act<'_>, game: &Referee) -> Result<Observation, Stop> {
        let (venue, mover) = (&self.link.site.venue, &pair.seats[game.rules().turn().index()]);
        let (shown, actors) = (mover.game()?, pair.seats[actor.index()].game()?);
        // After a move that should have been refused, it is the other side's turn.
        let shown = if shown.turn == shown.side { shown } else { actors };
        let by_ruling = game.outcome().map(|end| end.reason).and_then(ruling_on);
        if let Some((clause, what)) =
            by_ruling.filter(|_| venue.outside.is_some() && !shown.finished && matches!(act, Act::Play(_)))
        {
            return Err(Divergence::new(clause, Field::Outcome, format!("the server plays on {what}")).into());
        }
        // The words of a reason are open, so they only help to explain an end that should not be.
        let named = mover.seen.json["reason"].as_str().and_then(Reason::named);
        let reason =
            named.filter(|&reason| venue.outside.is_none() || game.outcome().is_none_or(|end| end.reason == reason));
        let listed = shown.legal.iter().filter(|uci| self.shadow.is_none() || !is_upgrade(uci));
        Ok(Observation {
            fen: Some(shown.fen.clone()),
            charge: shown.charge,
            legal: (!shown.finished && shown.turn == shown.side).then(|| listed.cloned().collect()),
            outcome: Some(shown.finished.then(|| Ending { winner: shown.winner(), reason })),
            clocks: self.timing.scripted(game).and_then(|scripted| pair.clocks(actor, scripted, venue)),
            clock_tolerance: venue.tolerance,
            ..Observation::default()
        })
    }

    /// Checks what a snapshot says beyond the position: the ply, the history and the draw offer.
    fn check_record(
        &mut self,
        pair: &Pair<'a>,
        cue: Cue<'_>,
        game: &Referee,
        evidence: &mut Evidence,
    ) -> Result<(), Stop> {
        let (shown, turn) = (pair.seats[0].game()?, game.rules().turn());
        let counted = usize::try_from(shown.ply) == Ok(game.ply()) && (shown.turn == turn || shown.finished);
        let flaw = || {
            format!(
                "after {} moves with {turn} to move, `ply` is {} and `turn` {}",
                game.ply(),
                shown.ply,
                shown.turn.index()
            )
        };
        if game.ply() > 0 || !counted {
            verdict(evidence, wizard_api::SNAPSHOT_PLY, (!counted).then(flaw));
        }
        let offer = |clause: ClauseId, evidence: &mut Evidence| {
            let number = |offer: Option<Side>| offer.map_or(-1, |side| side as i8);
            let flaw = || format!("`drawOffer` is {}, not {}", number(shown.offer), number(game.offer()));
            verdict(evidence, clause, (shown.offer != game.offer()).then(flaw));
        };
        match cue.act {
            _ if shown.finished && !matches!(cue.act, Act::Play(_)) => {}
            Act::Play(mv) => {
                self.history.compare(&cue.before.rules().notation(mv), &shown.moves, evidence);
                if cue.before.offer().is_some() && !shown.finished {
                    offer(wizard_api::DRAW_LAPSE, evidence);
                }
            }
            Act::Start if shown.offer.is_some() => offer(wizard_api::DRAW_OFFER, evidence),
            Act::Draw(DrawAction::Offer, _) if cue.before.offer().is_none() => offer(wizard_api::DRAW_OFFER, evidence),
            Act::Draw(DrawAction::Decline, _) => offer(wizard_api::DRAW_ANSWER, evidence),
            Act::Wire(_) if game.ply() != cue.before.ply() => self.history.adopt(&shown.moves),
            _ => {}
        }
        Ok(())
    }
}

impl Session for Replay<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let performed = self.pair.take().map_or_else(|| self.start(evidence), Ok).and_then(|mut pair| {
            let observation = self.step(&mut pair, cue, evidence);
            self.pair = Some(pair);
            observation
        });
        with_wire(performed, &self.link.transcript, &self.link.site.venue)
    }
}
