//! One scenario, played out by a pair of guests.

use std::rc::Rc;
use std::sync::MutexGuard;
use std::time::Duration;

use serde_json::{Value, json};

use super::history::History;
use super::latitude::{judge_refusal, ruling_on};
use super::snapshot::verdict;
use super::timing::Timing;
use super::variant::{Shadow, is_upgrade};
use super::{Driver, Endpoint, ErrorAnswer, Pair, Seat, breach};
use crate::conformance::Window;
use crate::conformance::server::{self, Response, SentRequest, ServerSession, Values};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::Reply;
use crate::protocols::wizard::mock::{Action, Request, Seen};
use crate::rules::{Move, Reason, Referee, Side, Topic};
use crate::run::{Act, Cue, Ending, Observation, Session};
use crate::scenario::wire::WireStep;
use crate::scenario::{DrawAction, Scenario};
use crate::spec::wizard_api::*;
use crate::spec::{ClauseId, Field, Level, chess, wizard};

const CHAT_INTERVAL: Duration = Duration::from_millis(800);

pub struct Replay<'a> {
    /// These are before `endpoint`, so that the guests leave before their mock stops.
    pair: Option<Pair>,
    actors: Vec<Seat>,
    /// Held by a scenario with no game, whose actors may search for one.
    _queues: Option<MutexGuard<'a, ()>>,
    endpoint: Rc<Endpoint>,
    scenario: &'a Scenario,
    timing: Timing,
    shadow: Option<Shadow>,
    history: History,
}

impl<'a> Replay<'a> {
    pub fn open(driver: &'a Driver, endpoint: Rc<Endpoint>, scenario: &'a Scenario) -> Result<Self, Stop> {
        if let Some(&rules) = driver.rules.get().filter(|_| driver.config.outside.is_some()) {
            Shadow::needed(scenario.game(), rules)?;
        }
        Ok(Self {
            _queues: if scenario.has_players() { None } else { driver.reserve_queues()? },
            actors: Vec::new(),
            endpoint,
            timing: Timing::of(scenario, &driver.config),
            pair: None,
            shadow: None,
            history: History::default(),
            scenario,
        })
    }

    fn start(&mut self, evidence: &mut Evidence) -> Result<Pair, Stop> {
        let pair = Pair::start(&self.endpoint, self.timing.minutes, evidence)?;
        self.shadow = Shadow::needed(self.scenario.game(), pair.seats[0].game()?.rules)?;
        if self.shadow.is_some() {
            evidence.note(Shadow::NOTE);
        }
        if let Some(why) = &self.timing.untimed {
            evidence.note(format!("clocks were not compared: {why}"));
        }
        Ok(pair)
    }

    /// Calls `act` with the guests, who are paired first if they have not been.
    fn with_pair(
        &mut self,
        evidence: &mut Evidence,
        act: impl FnOnce(&mut Self, &mut Pair, &mut Evidence) -> Result<Observation, Stop>,
    ) -> Result<Observation, Stop> {
        let mut pair = self.pair.take().map_or_else(|| self.start(evidence), Ok)?;
        pair.adapt_to(&self.endpoint);
        let observation = act(self, &mut pair, evidence);
        self.pair = Some(pair);
        observation
    }

    fn step(&mut self, pair: &mut Pair, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        if let Some(shadow) = &mut self.shadow {
            shadow.follow(cue)?;
        }
        let mover = cue.before.rules().turn();
        let (mut actor, mut accepted, mut followed) = (mover, None, None);
        match cue.act {
            Act::Start => {}
            Act::Play(mv) => accepted = Some(pair.act_surely(mover, pair.mv(mover, mv.as_str())?, evidence)?.is_ok()),
            Act::Reject(text, _) => {
                let answer = pair.act_surely(mover, pair.mv(mover, text)?, evidence)?;
                accepted = Some(answer.map_err(|refusal| judge_refusal(text, &refusal, cue.before, evidence)).is_ok());
            }
            Act::Wait(time) => {
                if self.timing.wait(time, cue, &self.endpoint)? {
                    let over = |seen: &Seen| seen.playing().is_none();
                    pair.seat(mover).follow(CLOCK_UNPROMPTED, "the flag fall", over, evidence)?;
                }
                pair.refresh(mover, evidence)?;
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
            Act::Wire(WireStep::Chat(side, text)) => {
                followed = Some(self.chat(pair, side.unwrap_or(mover), text, cue.before, evidence)?);
            }
            Act::Roll(_) | Act::Perft(_) | Act::Expect(_) | Act::Wire(_) | Act::Board(_) | Act::Practice(_) => {
                return Ok(Observation::default());
            }
        }
        if accepted == Some(false) && matches!(cue.act, Act::Play(_)) {
            self.timing.ensure_time_left(pair, cue.after, &self.endpoint.config)?;
            return Ok(Observation { accepted, ..Observation::default() });
        }
        Ok(Observation { accepted, ..self.show(pair, actor, cue, followed, evidence)? })
    }

    /// What the server shows after an act of `actor`. `followed` is the game, if the reference has not seen the act.
    fn show(
        &mut self,
        pair: &Pair,
        actor: Side,
        cue: Cue<'_>,
        followed: Option<Referee>,
        evidence: &mut Evidence,
    ) -> Result<Observation, Stop> {
        let game = followed.as_ref().unwrap_or(cue.after);
        self.timing.ensure_time_left(pair, game, &self.endpoint.config)?;
        let observation = self.observe(pair, actor, cue.act, game)?;
        let is_right = |fen: &str| fen.split(' ').take(2).eq(game.rules().fen().split(' ').take(2));
        // What follows from a wrong position is no further fault.
        if observation.fen.as_deref().is_some_and(is_right) {
            self.check_record(pair, cue, game, evidence)?;
        }
        Ok(Observation { game: followed, ..observation })
    }

    /// Speaks, after the pause that the server asks for if there has been a message. Gives the game after that pause.
    fn chat(
        &self,
        pair: &mut Pair,
        side: Side,
        text: &str,
        game: &Referee,
        evidence: &mut Evidence,
    ) -> Result<Referee, Stop> {
        let mut paused = game.clone();
        if !pair.seat(side).game()?.chat.is_empty() {
            self.endpoint.wait(CHAT_INTERVAL)?;
            paused.wait(CHAT_INTERVAL);
        }
        if let Err(refusal) = pair.act_surely(side, Action::Chat(text.into()), evidence)? {
            return Err(breach(CHAT_DELIVER, format!("{side}'s message is refused with {refusal}")).into());
        }
        pair.refresh(game.rules().turn(), evidence).map(|()| paused)
    }

    /// A resignation, an offer, an answer or a claim, which the reference has accepted.
    fn declare(
        &mut self,
        pair: &mut Pair,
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
        let Err(refusal) = pair.act_surely(side, action, evidence)? else { return Ok(side) };
        let ended = cue.after.outcome().map(|outcome| cue.after.rules().clause(Topic::End(outcome.reason)));
        let clause = ended.unwrap_or(if answers { DRAW_ANSWER } else { DRAW_OFFER });
        let divergence = breach(clause, format!("{side}'s {what} is refused with {refusal}"));
        // Whether an offer may be made out of turn or twice is open, and so is what makes positions the same.
        let open_offer = ended.is_none() && !answers && (side != cue.before.rules().turn() || offer.is_some());
        let open_key =
            self.scenario.covers.iter().any(|id| [wizard::REPETITION_KEY, chess::REPETITION_EN_PASSANT].contains(id));
        Err(if open_offer || open_key { divergence.level(Level::Should) } else { divergence }.into())
    }

    fn observe(&self, pair: &Pair, actor: Side, act: Act<'_>, game: &Referee) -> Result<Observation, Stop> {
        let (config, mover) = (&self.endpoint.config, &pair.seats[game.rules().turn().index()]);
        let (shown, actors) = (mover.game()?, pair.seats[actor.index()].game()?);
        // After a move that should have been refused, it is the other side's turn.
        let shown = if shown.turn == shown.side { shown } else { actors };
        let by_ruling = game.outcome().map(|end| end.reason).and_then(ruling_on);
        if let Some((clause, what)) =
            by_ruling.filter(|_| config.outside.is_some() && !shown.finished && matches!(act, Act::Play(_)))
        {
            return Err(Divergence::new(clause, Field::Outcome, format!("the server plays on {what}")).into());
        }
        // The words of a reason are open, so they only help to explain an end that should not be.
        let named = mover.seen.json["reason"].as_str().and_then(Reason::named);
        let reason =
            named.filter(|&reason| config.outside.is_none() || game.outcome().is_none_or(|end| end.reason == reason));
        let listed = shown.legal.iter().filter(|uci| self.shadow.is_none() || !is_upgrade(uci));
        Ok(Observation {
            fen: Some(shown.fen.clone()),
            charge: shown.charge,
            legal: (!shown.finished && shown.turn == shown.side).then(|| listed.cloned().collect()),
            outcome: Some(shown.finished.then(|| Ending { winner: shown.winner(), reason })),
            clocks: self.timing.scripted(game).and_then(|scripted| pair.clocks(actor, scripted, config)),
            clock_tolerance: config.tolerance,
            ..Observation::default()
        })
    }

    /// Checks what a snapshot says beyond the position: the ply, the history and the draw offer.
    fn check_record(&mut self, pair: &Pair, cue: Cue<'_>, game: &Referee, evidence: &mut Evidence) -> Result<(), Stop> {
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
            verdict(evidence, SNAPSHOT_PLY, (!counted).then(flaw));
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
                    offer(DRAW_LAPSE, evidence);
                }
            }
            Act::Start if shown.offer.is_some() => offer(DRAW_OFFER, evidence),
            Act::Draw(DrawAction::Offer, _) if cue.before.offer().is_none() => offer(DRAW_OFFER, evidence),
            Act::Draw(DrawAction::Decline, _) => offer(DRAW_ANSWER, evidence),
            Act::Wire(_) if game.ply() != cue.before.ply() => self.history.adopt(&shown.moves),
            _ => {}
        }
        Ok(())
    }
}

impl Session for Replay<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        self.with_pair(evidence, |replay, pair, evidence| replay.step(pair, cue, evidence))
    }
}

impl ServerSession for Replay<'_> {
    fn add_actor(&mut self, _: &str, evidence: &mut Evidence) -> Result<Values, Stop> {
        let seat = Seat::join(&self.endpoint, evidence)?;
        let token = json!(seat.guest.token);
        self.actors.push(seat);
        Ok(vec![("token", token)])
    }

    fn values(&self, side: Side) -> Values {
        let Some(seat) = self.pair.as_ref().map(|pair| &pair.seats[side.index()]) else { return Values::new() };
        let game = seat.seen.game.iter().flat_map(|game| [("game", json!(game.id)), ("ply", json!(game.ply))]);
        game.chain([("token", json!(seat.guest.token))]).collect()
    }

    fn inspect(&mut self, reply: &Reply, evidence: &mut Evidence) -> Response {
        evidence.held(HTTP_ANSWERS);
        let is_misshapen = !reply.status.is_success() && ErrorAnswer::of(reply, evidence).is_misshapen();
        let response = Response::of(reply);
        Response {
            refusal: if is_misshapen { Some(server::ErrorCode::Misshapen) } else { response.refusal },
            ..response
        }
    }

    fn follow(&mut self, sent: &SentRequest, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let accepted = sent.reply.as_ref().filter(|reply| reply.status.is_success());
        let followed = match Request::decode(&sent.path, sent.body.as_bytes()) {
            Ok(Request::Game { action, .. }) if accepted.is_some() => after(cue.before, sent.side, action),
            _ => None,
        };
        self.with_pair(evidence, |replay, pair, evidence| {
            let (mover, has_moved) = (cue.before.rules().turn(), |game: &Referee| game.ply() > cue.before.ply());
            if let Some(reply) = accepted.filter(|_| followed.as_ref().is_some_and(has_moved)) {
                pair.stopwatch.switch(Some(!sent.side), Window::since(reply.sent));
            }
            pair.refresh(mover, evidence)?;
            replay.show(pair, mover, cue, followed, evidence)
        })
    }

    fn state(&mut self, _: &mut Evidence) -> Result<Value, Stop> {
        let seat = &self.pair.as_ref().ok_or_else(|| Stop::skip("`unchanged` needs a game"))?.seats[0];
        let keys = ["status", "game", "ply", "fen", "charge", "drawOffer", "result", "chat"];
        Ok(keys.into_iter().map(|key| (key, seat.seen.json[key].clone())).collect())
    }

    fn lacks_message(&mut self, text: &str, evidence: &mut Evidence) -> Result<Option<Side>, Stop> {
        let pair = self.pair.as_mut().ok_or_else(|| Stop::skip("`chat` needs a game"))?;
        let has = |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.chat_has(text));
        for side in Side::ALL {
            if !pair.seat(side).poll(Duration::ZERO, has, evidence)? {
                return Ok(Some(side));
            }
        }
        Ok(None)
    }
}

/// The game after an action that the server has accepted, unless the rules forbid it.
fn after(game: &Referee, side: Side, action: Action) -> Option<Referee> {
    let mut game = game.clone();
    let allowed = match action {
        Action::Move { uci, .. } if side == game.rules().turn() => game.play(Move::new(&uci)?),
        Action::Claim { intended } => game.claim_draw(intended.as_deref().and_then(Move::new)),
        Action::Resign => game.resign(side),
        Action::Offer => game.offer_draw(side),
        Action::Accept | Action::Decline => game.answer_draw(side, action == Action::Accept),
        Action::Move { .. } | Action::Chat(_) => return None,
    };
    allowed.ok().map(|()| game)
}
