//! The steps that only a server takes: raw requests, chat, and faults, which the guests then
//! survive as the spec tells a client to.

use std::time::Duration;

use super::{Link, Pair, Refusal, Seat, Site, breach};
use crate::conformance::venue::persist;
use crate::conformance::{Window, raw};
use crate::finding::{Evidence, Stop};
use crate::http::{Injection, Reply};
use crate::protocols::wizard::mock::{Action, Request, Seen};
use crate::rules::{Move, Referee, Side};
use crate::scenario::wire::{RawRequest, Sender, WireExpect, WireStep};
use crate::scenario::{self, Expectation, Expected, Scenario};
use crate::spec::{ClauseId, Field, wizard_api};

const DELIVER: ClauseId = wizard_api::CHAT_DELIVER;
const CHAT_INTERVAL: Duration = Duration::from_millis(800);

#[derive(Default)]
pub struct WireSteps {
    faulted: bool,
    last_reply: Option<Reply>,
}

impl WireSteps {
    pub fn of(scenario: &Scenario, site: &Site) -> Result<Self, Stop> {
        let injects = |step: &scenario::Step| matches!(step.action, scenario::Action::Wire(WireStep::Fault(_)));
        let faulted =
            scenario.server.iter().any(|header| !header.faults.is_empty()) || scenario.steps.iter().any(injects);
        if faulted && site.venue.outside.is_some() {
            return Err(Stop::skip("faults can be injected only into the built-in mock"));
        }
        Ok(Self::default())
    }

    pub fn arm(&mut self, faults: &[Injection], link: &Link<'_>, pair: &mut Pair<'_>) {
        let Some(mock) = &link.mock else { return };
        for injection in faults {
            mock.faults.inject(injection.clone());
            self.faulted = true;
            for seat in &mut pair.seats {
                seat.forgiving = true;
                seat.guest = seat.guest.with_timeout(link.site.venue.try_timeout());
            }
        }
    }

    /// [`Pair::act`]. Under faults, an action that got no clear answer is sent again only once the
    /// state shows that it did not take effect.
    pub fn act(
        &self,
        pair: &mut Pair<'_>,
        side: Side,
        action: Action,
        evidence: &mut Evidence,
    ) -> Result<Result<(), Refusal>, Stop> {
        if !self.faulted {
            return pair.act(side, action, evidence);
        }
        let before = pair.seat(side).seen.clone();
        let chat = |seen: &Seen| seen.game.as_ref().map(|game| game.chat.clone());
        persist(|| match pair.act(side, action.clone(), evidence) {
            Ok(answer) if !answer.as_ref().is_err_and(|refusal| refusal.status.is_server_error()) => Ok(Some(answer)),
            _ => {
                self.refresh(pair, side, evidence)?;
                let now = &pair.seat(side).seen;
                let applied = !now.level_with(&before) || chat(now) != chat(&before);
                Ok(applied.then_some(Ok(())))
            }
        })
    }

    /// Has `side` read the state, and the other guest follow.
    pub fn refresh(&self, pair: &mut Pair<'_>, side: Side, evidence: &mut Evidence) -> Result<(), Stop> {
        let mut refresh = || pair.seat(side).refresh(evidence).and_then(|()| pair.settle(side, false, evidence));
        if self.faulted { persist(|| Ok(refresh().ok())) } else { refresh() }
    }

    /// Gives the game as it now stands, if a raw request has changed it.
    pub fn perform(
        &mut self,
        step: &WireStep,
        link: &Link<'_>,
        pair: &mut Pair<'_>,
        game: &Referee,
        evidence: &mut Evidence,
    ) -> Result<Option<Referee>, Stop> {
        let mover = game.rules().turn();
        let followed = match step {
            WireStep::Request(request) => self.request(request, link, pair, game, evidence)?,
            WireStep::Chat(side, text) => self.chat(side.unwrap_or(mover), text, link, pair, game, evidence)?,
            WireStep::Fault(faults) => {
                link.mock.iter().filter(|_| faults.is_empty()).for_each(|mock| mock.faults.clear());
                self.arm(faults, link, pair);
                return Ok(None);
            }
        };
        self.refresh(pair, mover, evidence)?;
        Ok(followed)
    }

    fn request(
        &mut self,
        request: &RawRequest,
        link: &Link<'_>,
        pair: &mut Pair<'_>,
        game: &Referee,
        evidence: &mut Evidence,
    ) -> Result<Option<Referee>, Stop> {
        let side = if let Sender::Player(side) = request.sender { side } else { game.rules().turn() };
        let seat = pair.seat(side);
        let (shown, token) = (seat.game()?, &seat.guest.token);
        let variables = [("game", shown.id.to_string()), ("ply", shown.ply.to_string()), ("token", token.clone())];
        let http = if self.faulted { link.http.with_timeout(link.site.venue.try_timeout()) } else { link.http.clone() };
        let call = raw::call(request, &http, (request.sender != Sender::Nobody).then_some(token), &variables);
        let reply = self.last_reply.insert(Seat::send(call, evidence)?);
        let body = raw::body(request, &variables).unwrap_or_default().1;
        let sent = Request::decode(&request.path, body.as_bytes()).ok().filter(|_| reply.status.is_success());
        let Some(Request::Game { action, .. }) = sent else { return Ok(None) };
        let followed = follow(game, side, action);
        if followed.as_ref().is_some_and(|followed| followed.ply() > game.ply()) {
            pair.stopwatch.switch(Some(!side), Window::since(reply.sent));
        }
        Ok(followed)
    }

    /// Speaks, after the pause that the server asks for if the last message is too recent.
    fn chat(
        &self,
        side: Side,
        text: &str,
        link: &Link<'_>,
        pair: &mut Pair<'_>,
        game: &Referee,
        evidence: &mut Evidence,
    ) -> Result<Option<Referee>, Stop> {
        let mut paused = game.clone();
        if !pair.seat(side).game()?.chat.is_empty() {
            link.wait(CHAT_INTERVAL)?;
            paused.wait(CHAT_INTERVAL);
        }
        if let Err(refusal) = self.act(pair, side, Action::Chat(text.into()), evidence)? {
            return Err(breach(DELIVER, format!("{side}'s message is refused with {refusal}")).into());
        }
        Ok(Some(paused))
    }

    pub fn judge(
        &self,
        expectation: &Expectation,
        scenario: &Scenario,
        pair: &mut Pair<'_>,
        evidence: &mut Evidence,
    ) -> Result<(), Stop> {
        match &expectation.what {
            Expected::Wire(WireExpect::Response { status, json }) => {
                let reply = raw::last_reply(self.last_reply.as_ref(), scenario, expectation)?;
                if let Some((expected, actual)) = raw::difference(reply, status.as_ref(), json.as_ref()) {
                    let message = format!("the answer is {actual}, not {expected}");
                    evidence.breach(raw::unmet(scenario, wizard_api::HTTP_ANSWERS, message).values(expected, actual));
                }
            }
            Expected::Wire(WireExpect::Chat(texts)) => {
                for (text, side) in texts.iter().flat_map(|text| Side::ALL.map(|side| (text, side))) {
                    let has = |seen: &Seen| seen.game.as_ref().is_some_and(|game| game.chat_has(text));
                    if !pair.seat(side).poll(Duration::ZERO, has, evidence)? {
                        return Err(
                            raw::unmet(scenario, DELIVER, format!("{side} cannot read `{text}` in the chat")).into()
                        );
                    }
                }
            }
            _ => return Ok(()),
        }
        evidence.compared(Field::Wire);
        Ok(())
    }
}

/// The game after an action that the server has accepted, unless the rules forbid it.
fn follow(game: &Referee, side: Side, action: Action) -> Option<Referee> {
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
