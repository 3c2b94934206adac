//! Finds out which optional requests an adapter offers.
//!
//! An adapter that does not know a request may refuse it, die, hang, or take it for another. None of
//! that is a fault. So each feature is tried on the simplest case, outside any scenario.
//! A late answer may be the machine's doing, so that request is sent once more, to a new process.
//! The `start` and `play` requests that lead up to it are judged as anywhere else.

use serde_json::{Value, json};

use super::peer::{Peer, Peers};
use super::{Reply, request_for};
use crate::finding::{Divergence, Stop};
use crate::record;
use crate::rules::{self, Game, Move, Setup};
use crate::run::{Offer, Question, fault_in_position};
use crate::spec::Feature;

/// Whether the feature is offered, or a fault in an ordinary request that no scenario could be relied on to show.
pub(super) type Probed = Result<Offer, Box<Divergence>>;

pub(super) fn probe(peers: &Peers, game: Game, feature: Feature) -> Result<Probed, Stop> {
    let (offer, fault) = attempt(peers, game, feature)?;
    let Some(fault) = fault else { return Ok(Ok(offer)) };
    // A fault that comes every time is left to the scenarios, which name its place.
    let (offer, again) = attempt(peers, game, feature)?;
    let unrepeated = match again {
        // Lateness says nothing about the feature, so the next scenario that needs it tries again.
        Some(again) if again.timed_out && fault.timed_out => {
            return Err(Stop::skip(format!("{}, in a trial of the optional requests", again.message)));
        }
        Some(again) if again.repeats(&fault) => None,
        again => [Some(fault), again].into_iter().flatten().find(|fault| !fault.timed_out),
    };
    Ok(unrepeated.map_or(Ok(offer), |mut fault| {
        fault.context = "in a trial of the optional requests".into();
        Err(fault.into())
    }))
}

fn attempt(peers: &Peers, game: Game, feature: Feature) -> Result<(Offer, Option<Divergence>), Stop> {
    match attempt_once(peers, game, feature)? {
        (Offer::Unanswered, fault) => attempt_once(peers, game, feature).map(|(offer, again)| (offer, fault.or(again))),
        answered => Ok(answered),
    }
}

fn attempt_once(peers: &Peers, game: Game, feature: Feature) -> Result<(Offer, Option<Divergence>), Stop> {
    let mut trial = Trial { peer: peers.open(game.process_clause())?, game, fault: None, is_understood: true };
    let offer = match trial.run(feature) {
        Ok(true) => Offer::Yes,
        Err(Stop::Diverged(fault)) if fault.timed_out && trial.fault.as_ref().is_none_or(|it| !it.timed_out) => {
            peers.forget_hangs();
            Offer::Unanswered
        }
        Ok(false) | Err(Stop::Diverged(_)) => Offer::No,
        Err(stop) => return Err(stop),
    };
    // A request that it took for another may have left it in any state.
    if offer != Offer::Yes && !trial.is_understood {
        trial.peer.retire();
    }
    Ok((offer, trial.fault))
}

struct Trial<'a> {
    peer: Peer<'a>,
    game: Game,
    /// The first fault in an answer to `start` or `play`.
    fault: Option<Divergence>,
    /// Whether each optional request was answered with `unsupported`.
    is_understood: bool,
}

impl Trial<'_> {
    fn run(&mut self, feature: Feature) -> Result<bool, Stop> {
        let game = self.game;
        let opening = if game == Game::Shogi { ["7g7f", "3c3d"] } else { ["e2e4", "e7e5"] };
        let moves: Vec<Move> = opening.into_iter().filter_map(Move::new).collect();
        let at_start = self.reach(&[])?;
        let mut ask = |question| self.ask(&request_for(question, game));
        let (request, unchanged) = match feature {
            _ if at_start.error().is_some() => return Ok(false),
            Feature::Key => return Ok(at_start.key.is_some()),
            Feature::San => return Ok(ask(Question::San(moves[0]))?.san.is_some_and(|san| san.is_string())),
            Feature::Parse => return Ok(ask(Question::Parse("e4"))?.r#move.is_some_and(|mv| mv != "e4")),
            Feature::Validate => {
                return Ok(ask(Question::Validate(game.initial_fen()))?.valid.is_some_and(|it| it.is_boolean()));
            }
            Feature::Record(format) => {
                let (setup, plain) = (Setup::initial(game), record::write::plain_clause(format, false));
                let text = record::write::record(format, &setup, &moves, plain, &mut fastrand::Rng::with_seed(0));
                (request_for(Question::Record(format, &text), game), vec![at_start])
            }
            Feature::Undo => {
                self.reach(&moves[..1])?;
                (request_for(Question::Undo, game), vec![at_start, self.reach(&moves)?])
            }
        };
        let reply = self.ask(&request)?;
        Ok(is_shown(&reply) && (!unchanged.contains(&reply) || self.refuses_unknown(request)?))
    }

    /// Sends the last of `moves`, or `start` if there is none, and judges the answer.
    fn reach(&mut self, moves: &[Move]) -> Result<Reply, Stop> {
        let request = match moves.last() {
            Some(mv) => json!({"op": "play", "move": mv.as_str()}),
            None => json!({"op": "start", "game": self.game.name(), "fen": self.game.initial_fen()}),
        };
        let reply = self.peer.ask(&request, 1);
        let fault = match &reply {
            Ok(reply) => self.fault_in(reply, moves),
            Err(Stop::Diverged(fault)) => Some(*fault.clone()),
            Err(_) => None,
        };
        self.fault = self.fault.take().or(fault);
        reply
    }

    fn fault_in(&self, reply: &Reply, moves: &[Move]) -> Option<Divergence> {
        let initial = rules::open(&Setup::initial(self.game)).ok()?;
        let rules = moves.iter().try_fold(initial, |rules, &mv| rules.after(mv).ok())?;
        let fault = fault_in_position(&*rules, &reply.clone().into_observation().ok()?)?;
        Some(Divergence { fen: rules.fen(), ..fault })
    }

    fn ask(&mut self, request: &Value) -> Result<Reply, Stop> {
        let reply = self.peer.ask(request, 1)?;
        self.is_understood &= reply.error().is_some_and(|error| error == "unsupported");
        Ok(reply)
    }

    /// An adapter that shows its position whatever it is asked has not answered this request.
    fn refuses_unknown(&mut self, mut request: Value) -> Result<bool, Stop> {
        request["op"] = "no-such-request".into();
        Ok(!is_shown(&self.ask(&request)?))
    }
}

fn is_shown(reply: &Reply) -> bool {
    reply.error().is_none() && !reply.is_blank()
}
