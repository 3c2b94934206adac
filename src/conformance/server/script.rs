//! Performs a scenario's requests, and judges its expectations of them. The steps of the game go to the protocol.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::time::Instant;

use axum::http::Method;
use serde_json::{Value, json};

use super::variables::Variables;
use super::{Checks, Cleanup, Endpoint, ErrorCode, Flaw, Response, SentRequest, ServerDriver, ServerSession};
use crate::finding::{Divergence, Evidence, Stop};
use crate::http::{Events, HttpCall, HttpError, block_on};
use crate::input::InputError;
use crate::rules::Side;
use crate::run::{Act, Cue, Observation, Session};
use crate::scenario::wire::matcher::{matches, mismatch};
use crate::scenario::wire::{EventPattern, RawBody, RawRequest, Route, Sender, WireCheck, WireExpect, WireStep};
use crate::scenario::{Expectation, Expected, Scenario};
use crate::spec::{ClauseId, Field, Level};

const FORM: &str = "application/x-www-form-urlencoded";

pub(super) struct Script<'a, D: ServerDriver> {
    scenario: &'a Scenario,
    saved: BTreeMap<String, Value>,
    /// The last request in words, and its answer.
    last: Option<(String, Response)>,
    /// The game before the last request, if any step expects it to stay.
    before_request: Option<Value>,
    /// Before the fields that its requests may need.
    finally: Cleanup,
    streams: Vec<(Sender, Events)>,
    /// The clauses whose expectations were met. They hold only once every step has been performed.
    met: Vec<ClauseId>,
    session: Box<dyn ServerSession + 'a>,
    endpoint: Rc<Endpoint<D::State>>,
}

fn mistake(cause: &str) -> Stop {
    Stop::Error(InputError::new(cause).into())
}

impl<'a, D: ServerDriver> Script<'a, D> {
    pub fn new(endpoint: Rc<Endpoint<D::State>>, session: Box<dyn ServerSession + 'a>, scenario: &'a Scenario) -> Self {
        let (saved, last, before_request, streams, finally, met) = Default::default();
        Self { scenario, saved, last, before_request, streams, finally, met, session, endpoint }
    }

    fn step(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let mover = cue.before.rules().turn();
        match cue.act {
            Act::Start => return self.start(cue, evidence),
            Act::Wire(WireStep::Request(request)) => return self.request(request, cue, evidence),
            Act::Wire(WireStep::Finally(request)) => self.finally.0.push(self.prepare(request, mover)?.0),
            Act::Wire(WireStep::Save(pointers)) => self.save(pointers, evidence)?,
            Act::Wire(WireStep::Fault(faults)) => self.endpoint.inject(faults),
            Act::Expect(Expectation { what: Expected::Wire(expected), .. }) => {
                self.expect(expected, mover, evidence)?;
            }
            _ if self.scenario.has_players() => return self.session.perform(cue, evidence),
            Act::Wait(time) => self.endpoint.wait(time)?,
            _ => return Err(mistake("this step needs a game: add `white` and `black` to `actors`")),
        }
        Ok(Observation::default())
    }

    fn start(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        for actor in self.scenario.actors.iter().flat_map(|actors| &actors.names) {
            let values = self.session.add_actor(actor, evidence)?;
            self.saved.extend(values.into_iter().map(|(name, value)| (format!("{actor}.{name}"), value)));
        }
        let shown = if self.scenario.has_players() { self.session.perform(cue, evidence)? } else { Default::default() };
        self.scenario.server.iter().for_each(|header| self.endpoint.inject(&header.faults));
        Ok(shown)
    }

    fn variables(&self, side: Side) -> Variables<'_> {
        Variables { saved: &self.saved, own: self.session.values(side), is_strict: self.scenario.actors.is_some() }
    }

    /// The clause that a step tests unless it names its own.
    fn covered(&self) -> Option<ClauseId> {
        let of_protocol = |clause: &&ClauseId| self.scenario.protocol.is_some_and(|spec| spec.has(**clause));
        self.scenario.clause_for(Field::Wire).or(self.scenario.covers.iter().find(of_protocol).copied())
    }

    /// An HTTP request, ready to send.
    fn prepare(&self, request: &RawRequest, mover: Side) -> Result<(HttpCall, SentRequest), Stop> {
        let Route::Http(method, path) = &request.route else { return Err(mistake("`finally` takes no tool")) };
        let side = if let Sender::Player(side) = request.sender { side } else { mover };
        let variables = self.variables(side);
        let (method, path) = (Method::from_bytes(method.as_bytes()).unwrap_or_default(), variables.path(path)?);
        let mut call = self.endpoint.http.with_timeout(self.endpoint.request_timeout()).call(method, &path);
        let token = match &request.sender {
            Sender::Mover | Sender::Player(_) => variables.own.iter().find(|it| it.0 == "token").map(|it| &it.1),
            Sender::Named(actor) => self.saved.get(&format!("{actor}.token")),
            Sender::Nobody => None,
        };
        if let Some(token) = token.and_then(Value::as_str) {
            call = call.bearer(token);
        }
        let (media_type, body) = match &request.body {
            None => (None, String::new()),
            Some(RawBody::Json(json)) => (Some("application/json"), variables.json(json)?.to_string()),
            Some(RawBody::Text(text)) => (Some(FORM), variables.text(text)?),
            Some(RawBody::Form(fields)) => {
                let mut form = form_urlencoded::Serializer::new(String::new());
                for (name, value) in fields {
                    form.append_pair(name, &variables.text(value)?);
                }
                (Some(FORM), form.finish())
            }
        };
        if let Some(media_type) = media_type {
            call = call.body(media_type, body.clone());
        }
        for (name, value) in &request.headers {
            call = call.header(name, &variables.text(value)?);
        }
        // A server's rate limit is waited out, unless the scenario may be about it.
        let expects_429 = |check: &WireCheck| match check {
            WireCheck::Response(pattern) => pattern.status.iter().any(|status| status.names("429")),
            WireCheck::Unchanged | WireCheck::Event(_) | WireCheck::Chat(_) => false,
        };
        if self.scenario.actors.is_none() || self.endpoint.is_faulted() || self.scenario.wire_checks().any(expects_429)
        {
            call = call.without_retry();
        }
        Ok((call, SentRequest { side, path, body, reply: None }))
    }

    fn request(&mut self, request: &RawRequest, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let (what, mover) = (request.route.to_string(), cue.before.rules().turn());
        if self.scenario.wire_checks().any(|check| matches!(check, WireCheck::Unchanged)) {
            self.before_request = Some(self.session.state(evidence)?);
        }
        if let Route::Tool(tool) = &request.route {
            let Sender::Named(actor) = &request.sender else {
                return Err(mistake("a tool is called `as` one of the scenario's `actors`"));
            };
            let arguments = match &request.body {
                Some(RawBody::Json(json)) => self.variables(mover).json(json)?,
                _ => json!({}),
            };
            self.last = Some((what, self.session.call_tool(actor, tool, arguments, evidence)?));
            return Ok(Observation::default());
        }
        let (call, mut sent) = self.prepare(request, mover)?;
        let answer = if request.is_stream { block_on(call.open(D::FRAMING)) } else { block_on(call.send()).map(Err) };
        let response = match answer {
            Ok(Ok(events)) => {
                let head = Response::of(&events.head());
                self.streams.push((request.sender.clone(), events));
                Some(head)
            }
            Ok(Err(reply)) if self.endpoint.is_faulted() => Some(Response::of(sent.reply.insert(reply))),
            Ok(Err(reply)) => Some(self.session.inspect(sent.reply.insert(reply), evidence)),
            Err(_) if self.endpoint.is_faulted() => None,
            Err(error) => {
                let clause = D::ANSWER_CLAUSE.or(self.covered()).unwrap_or(D::DEFAULT_CLAUSE);
                return Err(Checks { endpoint: &self.endpoint, evidence }.unanswered(clause, &what, &error));
            }
        };
        // Following the game takes requests of its own, which are no part of the proof.
        self.last = response.map(|response| (what, Response { proof: self.endpoint.transcript.proof(), ..response }));
        if self.scenario.has_players() { self.session.follow(&sent, cue, evidence) } else { Ok(Observation::default()) }
    }

    fn last(&self) -> Result<&(String, Response), Stop> {
        self.last.as_ref().ok_or_else(|| mistake("this step reads an answer, but no `request` has been answered"))
    }

    /// A breach of `clause`, or else a failure under the protocol's default.
    fn breach(&self, clause: Option<ClauseId>, flaw: impl Into<Flaw>, evidence: &mut Evidence) -> Divergence {
        let breach = Checks { endpoint: &self.endpoint, evidence }.breach(clause.unwrap_or(D::DEFAULT_CLAUSE), flaw);
        if clause.is_some() { breach } else { breach.level(Level::Must) }
    }

    /// Like [`Self::breach`], by the last request.
    fn blame_request(&self, clause: Option<ClauseId>, flaw: Flaw, evidence: &mut Evidence) -> Divergence {
        let breach = self.breach(clause, flaw, evidence);
        match &self.last {
            Some((_, Response { proof, .. })) if !proof.is_empty() => Divergence { proof: proof.clone(), ..breach },
            _ => breach,
        }
    }

    fn save(&mut self, pointers: &[(String, String)], evidence: &mut Evidence) -> Result<(), Stop> {
        for (name, pointer) in pointers {
            let (what, response) = self.last()?;
            let Some(value) = response.json.as_ref().and_then(|json| json.pointer(pointer)).filter(|it| !it.is_null())
            else {
                let flaw = format!("the answer to {what} has no `{}`", &pointer[1..]);
                return Err(self.blame_request(self.covered(), flaw.into(), evidence).into());
            };
            self.saved.insert(name.clone(), value.clone());
        }
        Ok(())
    }

    fn expect(&mut self, expected: &WireExpect, mover: Side, evidence: &mut Evidence) -> Result<(), Stop> {
        let clause = expected.clause.or(self.covered());
        let breach = match self.judge(&expected.check, clause, mover, evidence) {
            Err(Stop::Diverged(late)) if late.timed_out && expected.or_skip.is_some() => Some(*late),
            judged => judged?,
        };
        match (breach, &expected.or_skip) {
            (None, Some(_)) => {}
            (None, None) => self.met.extend(clause),
            (Some(_), Some(reason)) => return Err(Stop::skip(reason)),
            // The steps that follow rest on this one.
            (Some(breach), None) if breach.fails() => return Err(breach.into()),
            (Some(warning), None) => evidence.breach(warning),
        }
        evidence.compared(Field::Wire);
        Ok(())
    }

    fn judge(
        &mut self,
        check: &WireCheck,
        clause: Option<ClauseId>,
        mover: Side,
        evidence: &mut Evidence,
    ) -> Result<Option<Divergence>, Stop> {
        match check {
            WireCheck::Response(pattern) => {
                let (what, response) = self.last()?;
                if let Some(clause) = clause
                    && pattern.error.is_some()
                    && response.refusal == Some(ErrorCode::Misshapen)
                {
                    evidence.avoided(clause, "the server's refusals have no code");
                }
                let difference =
                    response.difference(pattern, what, &self.variables(mover), &self.endpoint.transcript)?;
                Ok(difference.map(|(flaw, kind)| self.blame_request(clause, flaw, evidence).kind(kind)))
            }
            WireCheck::Unchanged => {
                let (what, after) = (self.last()?.0.clone(), self.session.state(evidence)?);
                Ok(self.before_request.as_ref().and_then(|before| mismatch(Some(&after), before)).map(|change| {
                    let flaw = format!("{what} changed the game's `{}`", change.at.trim_start_matches('/'));
                    self.blame_request(clause, flaw.into(), evidence).kind("changes the game")
                }))
            }
            WireCheck::Event(pattern) => self.await_event(pattern, clause, mover, evidence),
            WireCheck::Chat(texts) => {
                for text in texts {
                    if let Some(side) = self.session.lacks_message(text, evidence)? {
                        return Ok(Some(self.breach(
                            clause,
                            format!("{side} cannot read `{text}` in the chat"),
                            evidence,
                        )));
                    }
                }
                Ok(None)
            }
        }
    }

    /// Reads events for up to `--timeout`. The one that is awaited becomes the last answer.
    fn await_event(
        &mut self,
        pattern: &EventPattern,
        clause: Option<ClauseId>,
        mover: Side,
        evidence: &mut Evidence,
    ) -> Result<Option<Divergence>, Stop> {
        let wanted = self.variables(mover).json(&pattern.json)?;
        let unwanted = pattern.before.as_ref().map(|before| self.variables(mover).json(before)).transpose()?;
        let deadline = Instant::now() + self.endpoint.config.timeout;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let stream = self.streams.iter_mut().rfind(|(reader, _)| *reader == pattern.reader);
            let event = match (stream.map(|(_, events)| block_on(events.event(left))), &pattern.reader) {
                (None, Sender::Named(actor)) => self.session.next_update(actor, evidence)?,
                (None, _) => return Err(mistake("`event` needs an earlier request with `stream: true`")),
                (Some(Ok(Some(event))), _) => {
                    Response { json: serde_json::from_str(&event.data).ok(), body: event.data, ..Response::default() }
                }
                (Some(Err(HttpError::Silent(_))), _) => break,
                (Some(Ok(None) | Err(_)), _) => {
                    return Ok(Some(self.breach(clause, format!("the stream ended where {wanted} was due"), evidence)));
                }
            };
            let Some(json) = &event.json else { continue };
            if matches(json, &wanted) {
                self.last = Some(("the wait for an event".into(), event));
                return Ok(None);
            }
            if let Some(unwanted) = unwanted.as_ref().filter(|unwanted| matches(json, unwanted)) {
                return Ok(Some(self.breach(
                    clause,
                    format!("an event like {unwanted} came before {wanted}"),
                    evidence,
                )));
            }
        }
        Ok(Some(self.breach(clause, format!("no event like {wanted} came"), evidence).kind("late").timed_out()))
    }
}

impl<D: ServerDriver> Session for Script<'_, D> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let performed = self.step(cue, evidence).inspect_err(|_| self.endpoint.keep_transcript(evidence));
        let shown = self.endpoint.prove(performed, evidence).map_err(|stop| self.endpoint.config.unless_gone(stop))?;
        let wire = self.endpoint.transcript.news();
        Ok(match self.scenario.actors {
            Some(_) => Observation { accepted: shown.accepted, game: shown.game, wire, ..Observation::default() },
            None => Observation { wire, ..shown },
        })
    }

    fn finish(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        self.endpoint.keep_transcript(evidence);
        self.met.drain(..).for_each(|clause| evidence.held(clause));
        Ok(())
    }
}
