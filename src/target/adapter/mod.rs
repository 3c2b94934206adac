//! The adapter protocol, from both sides: the `adapter=COMMAND` target, and the reference behind it.

mod exchange;
mod features;
pub mod in_process;
mod peer;
mod reference;
mod reply;
mod request;

use std::collections::hash_map::{Entry, HashMap};
use std::sync::{Arc, Mutex, PoisonError};

use serde_json::{Value, json};

pub use exchange::{MALFORMED, ask};
use peer::{Peer, Peers};
pub use reference::ReferenceAdapter;
pub use reply::Reply;

use super::pool::Pool;
use super::practice::Practice;
use crate::error::Error;
use crate::finding::{Divergence, Evidence, Stop};
use crate::input::excerpt;
use crate::process::CommandLine;
use crate::rules::{DiceRevision, Game, Move, Refusal, Topic};
use crate::run::{Act, Answer, Controls, Cue, Observation, Offer, Options, Question, Session, Target};
use crate::scenario::{Family, Scenario};
use crate::spec::{Feature, Field};

/// How many times longer than a move a perft may take.
pub(super) const PERFT_EFFORT: u32 = 6;
const RULES_ONLY: &str = "clocks, resignations, offers and claimed draws were not compared: an adapter has none";

pub fn start(command: &CommandLine, options: &Options) -> Result<Arc<dyn Target>, Error> {
    let pool = Arc::new(Pool::start(command, "the adapter", options)?);
    let practice = Some(Practice::Adapter(Arc::clone(&pool)));
    Ok(Arc::new(Adapter { practice, ..Adapter::new(Peers::Processes(pool), options) }))
}

pub fn in_process(factory: in_process::Factory, options: &Options) -> Arc<dyn Target> {
    Arc::new(Adapter::new(Peers::InProcess(factory), options))
}

struct Adapter {
    peers: Peers,
    practice: Option<Practice>,
    revision: DiceRevision,
    controls: Controls,
    /// Whether it offers each feature that has been tried.
    features: Mutex<HashMap<(&'static str, Feature), features::Probed>>,
}

impl Adapter {
    fn new(peers: Peers, options: &Options) -> Self {
        Self {
            peers,
            practice: None,
            revision: options.revision,
            controls: Controls::default(),
            features: Mutex::default(),
        }
    }
}

impl Target for Adapter {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let peer = self.peers.open(scenario.game().process_clause())?;
        Ok(Box::new(AdapterSession { adapter: self, peer, scenario }))
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Library
    }

    fn offers(&self, game: Game, feature: Feature) -> Result<Offer, Stop> {
        let mut features = self.features.lock().unwrap_or_else(PoisonError::into_inner);
        let offer = match features.entry((game.name(), feature)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(features::probe(&self.peers, game, feature)?),
        };
        offer.clone().map_err(Stop::Diverged)
    }

    fn takes_setups(&self) -> bool {
        true
    }

    fn practice(&self) -> Option<&dyn Target> {
        Some(self.practice.as_ref()?)
    }

    fn controls(&self) -> Option<&Controls> {
        Some(&self.controls)
    }

    fn prepare_retry(&self) {
        self.peers.forget_hangs();
    }
}

struct AdapterSession<'a> {
    adapter: &'a Adapter,
    peer: Peer<'a>,
    scenario: &'a Scenario,
}

impl Session for AdapterSession<'_> {
    fn perform(&mut self, cue: Cue<'_>, evidence: &mut Evidence) -> Result<Observation, Stop> {
        if cue.after.declared().is_some() {
            return Err(Stop::Ended(RULES_ONLY.into()));
        }
        if matches!(cue.act, Act::Wait(_)) && cue.after.clocks().is_some() {
            evidence.note(RULES_ONLY);
        }
        let Some(request) = self.request(cue) else { return Ok(Observation::default()) };
        let effort = if matches!(cue.act, Act::Perft(_)) { PERFT_EFFORT } else { 1 };
        let reply = self.peer.ask(&request, effort)?;
        match cue.act {
            Act::Perft(_) => Ok(Observation { nodes: reply.nodes, ..Observation::default() }),
            Act::Start | Act::Roll(_) => self.started(cue, reply),
            _ => {
                let seen = self.offered(cue, reply)?;
                if seen.accepted == Some(true) {
                    evidence.held(self.scenario.game().process_clause());
                }
                Ok(seen)
            }
        }
    }

    fn ask(&mut self, question: Question<'_>) -> Result<Answer, Stop> {
        let reply = self.peer.ask(&request_for(question, self.scenario.game()), 1)?;
        let text = |value: &Option<Value>| Some(Answer::Text(value.as_ref()?.as_str()?.into()));
        let answer = match (reply.error(), question) {
            (Some(error), _) => (error != "unsupported").then_some(Answer::Refused),
            (None, Question::San(_)) => text(&reply.san),
            (None, Question::Parse(_)) => text(&reply.r#move),
            (None, Question::Validate(_)) => reply.valid.and_then(|valid| valid.as_bool()).map(Answer::Valid),
            (None, Question::Record(..)) if !reply.shows_position() => None,
            (None, Question::Undo | Question::Record(..)) => Some(Answer::Shown(self.observation(reply)?.into())),
        };
        Ok(answer.unwrap_or(Answer::Unsupported))
    }

    fn finish(&mut self, _: &mut Evidence) -> Result<(), Stop> {
        self.peer.finish()
    }
}

fn request_for(question: Question<'_>, game: Game) -> Value {
    match question {
        Question::San(mv) => json!({"op": "san", "move": mv.as_str()}),
        Question::Parse(text) => json!({"op": "parse", "text": text}),
        Question::Undo => json!({"op": "undo"}),
        Question::Validate(fen) => json!({"op": "validate", "game": game.name(), "fen": fen}),
        Question::Record(format, text) => {
            json!({"op": "record", "game": game.name(), "format": format.name(), "text": text})
        }
    }
}

impl AdapterSession<'_> {
    fn request(&self, cue: Cue<'_>) -> Option<Value> {
        let (game, rules) = (cue.after.game(), cue.after.rules());
        match cue.act {
            Act::Start | Act::Roll(_) if !rules.awaits_roll() => {
                let mut request = json!({"op": "start", "game": game.name(), "fen": rules.fen()});
                if let Some(charge) = rules.charge() {
                    request["charge"] = json!(charge);
                }
                let revision = self.scenario.setup.revision;
                if self.has_unusual_revision() || (game == Game::Dice && revision != DiceRevision::default()) {
                    request["revision"] = json!(revision.name());
                }
                Some(request)
            }
            Act::Play(mv) => Some(json!({"op": "play", "move": mv.as_str()})),
            Act::Reject(text, refusal) if is_fair_to_offer(cue, text, refusal) => {
                Some(json!({"op": "play", "move": text}))
            }
            Act::Perft(depth) if game != Game::Dice => Some(json!({"op": "perft", "depth": depth})),
            Act::Start | Act::Roll(_) | Act::Reject(..) | Act::Perft(_) | Act::Expect(_) => None,
            Act::Wait(_) | Act::Resign(_) | Act::Draw(..) | Act::Claim(_) => None,
            Act::Board(_) | Act::Wire(_) | Act::Practice(_) => None,
        }
    }

    /// Whether the scenario wants other dice rules than the adapter is said to play by.
    fn has_unusual_revision(&self) -> bool {
        self.scenario.game() == Game::Dice && self.scenario.setup.revision != self.adapter.revision
    }

    fn started(&mut self, cue: Cue<'_>, reply: Reply) -> Result<Observation, Stop> {
        let (rules, revision) = (cue.after.rules(), self.scenario.setup.revision);
        if self.has_unusual_revision() && reply.revision.as_deref() != Some(revision.name()) {
            return Err(Stop::skip(format!("the adapter does not offer the {} rules", revision.name())));
        }
        match reply.error() {
            None => self.observation(reply),
            Some(error) if error == "unsupported" => Ok(Observation { unsupported: true, ..Observation::default() }),
            Some(error) => {
                let message = format!("the adapter refused a valid position: {}", excerpt(&error, 200));
                Err(Divergence::new(rules.clause(Topic::Setup), Field::Fen, message)
                    .kind("position refused")
                    .values(rules.fen(), error)
                    .into())
            }
        }
    }

    fn offered(&mut self, cue: Cue<'_>, reply: Reply) -> Result<Observation, Stop> {
        match reply.error().as_deref() {
            // A stub answers `{}` to everything, so that is no sign of a legal move having been played.
            None if reply.is_blank() && matches!(cue.act, Act::Play(_)) => Ok(Observation::default()),
            None => Ok(Observation { accepted: Some(true), ..self.observation(reply)? }),
            Some("unsupported") => Ok(Observation { unsupported: true, ..Observation::default() }),
            Some(_) => Ok(Observation { accepted: Some(false), ..Observation::default() }),
        }
    }

    fn observation(&mut self, reply: Reply) -> Result<Observation, Stop> {
        reply.into_observation().map_err(|problem| self.peer.malformed(problem))
    }
}

/// A library need not survive text that is no move at all, and may play on after a draw by rule.
fn is_fair_to_offer(cue: Cue<'_>, text: &str, refusal: &Refusal) -> bool {
    let rules = cue.before.rules();
    let stays_put =
        |mv: Move| cue.before.game() != Game::Wizard && mv.squares().next() == mv.squares().nth(1) && mv != Move::PASS;
    let only_drawn =
        refusal.clause == rules.clause(Topic::GameOver) && rules.outcome().is_some_and(|end| end.winner.is_none());
    rules.read_move(text).is_ok_and(|mv| !stays_put(mv)) && !only_drawn && !rules.awaits_roll()
}
