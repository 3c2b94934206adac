//! A scenario on a Lichess server: two people who play through the Board API, or actors with requests of their own.

use std::rc::Rc;
use std::sync::Arc;

use serde_json::{Value, json};

use super::mock::{self, Config, Status, position_after, read_uci};
use crate::conformance::server::{self, Checks, RustCase, ServerConfig, ServerDriver, ServerSession, Values};
use crate::finding::{Evidence, Stop};
use crate::http::{Framing, HttpCall, Transcript, block_on, url_encoded};
use crate::rules::{Claim, Move, Reason, Setup, Side};
use crate::run::{Act, Cue, Ending, Observation, Options, Session};
use crate::scenario::wire::WireStep;
use crate::scenario::{DrawAction, Scenario};
use crate::spec::ClauseId;
use crate::spec::lichess_api::*;

type Endpoint = server::Endpoint<()>;

pub struct Driver(pub ServerConfig);

impl ServerDriver for Driver {
    type State = ();

    const DEFAULT_CLAUSE: ClauseId = GAME_MOVES;
    const FRAMING: Framing = Framing::Ndjson;
    const SUITES: &[&str] = &["lichess-api/server"];

    fn config(&self) -> &ServerConfig {
        &self.0
    }

    fn connect(self: &Arc<Self>, _: &Setup, transcript: &Transcript) -> Result<Endpoint, Stop> {
        let config = Config { seed: self.0.seed, opponent_after: None, is_scripted: false };
        Endpoint::open(&self.0, transcript, |time| (mock::router(mock::start(config, time)), None), |_| Ok(()))
    }

    fn session<'a>(
        &'a self,
        endpoint: Rc<Endpoint>,
        scenario: &'a Scenario,
    ) -> Result<Box<dyn ServerSession + 'a>, Stop> {
        if scenario.injects_faults() {
            return Err(Stop::skip("a replay through Lichess takes no injected faults"));
        }
        let tokens = Side::ALL.map(|side| new_token(&endpoint, side.name()));
        Ok(Box::new(Players { scenario, endpoint, tokens, game: String::new() }))
    }

    fn rust_cases(_: &Options) -> Vec<RustCase<()>> {
        Vec::new()
    }
}

/// The server must take any token as an account. Cases share an outside server, so each has tokens of its own there.
fn new_token(endpoint: &Endpoint, name: &str) -> String {
    format!("touchmove-{name}-{:016x}", if endpoint.is_built_in() { 0 } else { fastrand::u64(..) })
}

struct Players<'a> {
    scenario: &'a Scenario,
    endpoint: Rc<Endpoint>,
    tokens: [String; 2],
    game: String,
}

impl Players<'_> {
    fn post(&self, side: Side, path: &str) -> HttpCall {
        self.endpoint.http.post(path).bearer(&self.tokens[side.index()])
    }

    fn command(&self, side: Side, command: &str) -> HttpCall {
        self.post(side, &format!("/api/board/game/{}/{command}", self.game))
    }

    /// Sends a request that must get 200.
    fn send(&self, clause: ClauseId, what: &str, call: HttpCall, evidence: &mut Evidence) -> Result<Value, Stop> {
        Checks { endpoint: &self.endpoint, evidence }.ask(clause, what, call, 200)
    }

    fn account(&self, token: &str, evidence: &mut Evidence) -> Result<Value, Stop> {
        self.send(ACCOUNT_TOKEN, "reading the account", self.endpoint.http.get("/api/account").bearer(token), evidence)
    }

    fn start(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        let black = self.account(&self.tokens[1], evidence)?;
        let fen = self.scenario.setup.fen.as_deref().filter(|_| !self.scenario.starts_at_initial_position());
        let form: Vec<_> = [("color", "white")].into_iter().chain(fen.map(|fen| ("fen", fen))).collect();
        let challenge = self.post(Side::White, &format!("/api/challenge/{}", black["id"].as_str().unwrap_or_default()));
        let challenge = self.send(CHALLENGE_CREATE, "a challenge", challenge.form(&form), evidence)?;
        self.game = challenge["id"].as_str().unwrap_or_default().into();
        let accept = self.post(Side::Black, &format!("/api/challenge/{}/accept", self.game));
        self.send(CHALLENGE_ACCEPT, "accepting a challenge", accept, evidence).map(drop)
    }

    /// The game as a new stream shows it. Its User-Agent keeps it from ending a stream of the scenario's.
    fn observe(&self, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let (checks, http) = (Checks { endpoint: &self.endpoint, evidence }, &self.endpoint.http);
        let call = http.get(&format!("/api/board/game/stream/{}", self.game)).bearer(&self.tokens[0]);
        let failed = |error| checks.unanswered(GAME_FULL, "a game stream", &error);
        let call = call.header("user-agent", "touchmove-observer");
        let mut stream = checks.open(GAME_FULL, "a game stream", call, Framing::Ndjson)?;
        let first = block_on(stream.event(http.timeout())).map_err(failed)?.unwrap_or_default();
        let full: Value = serde_json::from_str(&first.data).unwrap_or_default();
        let (state, fen) = (&full["state"], full["initialFen"].as_str());
        let position = fen.zip(state["moves"].as_str()).and_then(|(fen, moves)| position_after(fen, moves));
        let position =
            position.ok_or_else(|| checks.breach(GAME_FULL, "the stream starts with no `gameFull` of legal moves"))?;
        let winner = state["winner"].as_str().and_then(Side::named);
        let reason = match serde_json::from_value(state["status"].clone()) {
            Ok(Status::Mate) => Some(Reason::Checkmate),
            Ok(Status::Stalemate) => Some(Reason::Stalemate),
            Ok(Status::Resign) => Some(Reason::Resignation),
            _ => None,
        };
        let outcome = Some((state["status"] != "started").then_some(Ending { winner, reason }));
        Ok(Observation { fen: Some(position.fen()), outcome, ..Observation::default() })
    }

    fn offer(&self, side: Side, text: &str, evidence: &mut Evidence) -> Result<bool, Stop> {
        let checks = Checks { endpoint: &self.endpoint, evidence };
        let reply = checks.send(GAME_MOVES, "a move", self.command(side, &format!("move/{}", url_encoded(text))))?;
        match reply.status.as_u16() {
            200 | 400 => Ok(reply.status == 200),
            _ => Err(checks.wrong_status(GAME_MOVES, "a move", &reply, "200 or 400").into()),
        }
    }
}

impl Session for Players<'_> {
    fn perform(&mut self, Cue { act, before, after }: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        let (mover, mut accepted) = (before.rules().turn(), None);
        match act {
            Act::Start if before.outcome().is_some() => return Err(Stop::skip("Lichess starts no game at its end")),
            Act::Start => {
                if before.clocks().is_some() {
                    evidence.note("clocks were not compared: those of Lichess start only once each side has moved");
                }
                self.start(evidence)?;
            }
            Act::Play(_) if before.outcome().is_some() => {
                return Err(Stop::Ended("Lichess plays no move after a draw".into()));
            }
            Act::Play(mv) => accepted = Some(self.offer(mover, mv.as_str(), evidence)?),
            // Such as a promotion without a letter.
            Act::Reject(text, _) if read_uci(before.rules(), text).is_some_and(|mv| Some(mv) != Move::new(text)) => {
                evidence.note(format!("{text} was not tried: Lichess reads it as another move"));
                return Ok(Observation::default());
            }
            Act::Reject(text, _) => accepted = Some(self.offer(mover, text, evidence)?),
            Act::Resign(_) if before.ply() < 2 => {
                return Err(Stop::skip("on Lichess, resigning so early aborts the game"));
            }
            Act::Resign(side) => drop(self.send(GAME_END, "a resignation", self.command(side, "resign"), evidence)?),
            Act::Draw(DrawAction::Offer, side)
                if before.offer() == Some(!side) || !before.rules().claims().is_empty() =>
            {
                return Err(Stop::skip("on Lichess, this offer would end the game"));
            }
            Act::Draw(action, side) => {
                let command = if action == DrawAction::Decline { "draw/no" } else { "draw/yes" };
                self.send(GAME_DRAW, "an offer or its answer", self.command(side, command), evidence)?;
            }
            Act::Claim(None) => drop(self.send(GAME_DRAW, "a claim", self.command(mover, "draw/yes"), evidence)?),
            Act::Claim(Some(_)) => return Err(Stop::skip("Lichess takes no claim with an intended move")),
            Act::Wait(_) if after.outcome() != before.outcome() => {
                return Err(Stop::skip("a replay through Lichess has no clock"));
            }
            Act::Wire(WireStep::Chat(side, text)) => {
                let call = self.command(side.unwrap_or(mover), "chat").form(&[("room", "player"), ("text", text)]);
                self.send(GAME_CHAT, "a chat line", call, evidence)?;
            }
            Act::Wait(_)
            | Act::Roll(_)
            | Act::Perft(_)
            | Act::Expect(_)
            | Act::Wire(_)
            | Act::Board(_)
            | Act::Practice(_) => {
                return Ok(Observation::default());
            }
        }
        let seen = Observation { accepted, ..self.observe(evidence)? };
        if matches!(act, Act::Play(_)) && seen.fen == Some(after.rules().fen()) {
            evidence.held(GAME_MOVES);
            if after.outcome().is_none() && after.rules().claims().contains(&Claim::FiftyMove) {
                return Err(Stop::Ended("Lichess draws after fifty moves without a claim".into()));
            }
        }
        Ok(seen)
    }
}

impl ServerSession for Players<'_> {
    fn add_actor(&mut self, name: &str, evidence: &mut Evidence) -> Result<Values, Stop> {
        let token = new_token(&self.endpoint, name);
        let account = self.account(&token, evidence)?;
        Ok(vec![("token", token.into()), ("id", account["id"].clone()), ("name", account["username"].clone())])
    }

    fn values(&self, side: Side) -> Values {
        let values = [("game", json!(self.game)), ("token", json!(self.tokens[side.index()]))];
        values.into_iter().filter(|_| self.scenario.has_players()).collect()
    }
}
