//! Finds out which optional requests an adapter offers.
//!
//! An adapter that does not know a request may refuse it, die, hang, or take it for another. None of
//! that is a fault. So each feature is tried once, on the simplest case, outside any scenario.

use serde_json::{Value, json};

use super::peer::{Peer, Peers};
use super::{Reply, request_for};
use crate::finding::Stop;
use crate::record;
use crate::rules::{Game, Move, Setup};
use crate::run::Question;
use crate::spec::Feature;

pub(super) fn is_offered(peers: &Peers, game: Game, feature: Feature) -> Result<bool, Stop> {
    let tried = peers.open(game.process_clause()).and_then(|mut peer| try_feature(&mut peer, game, feature));
    match tried {
        Err(Stop::Diverged(fault)) if fault.timed_out => {
            peers.forget_hangs();
            Ok(false)
        }
        Err(Stop::Diverged(_)) => Ok(false),
        other => other,
    }
}

fn try_feature(peer: &mut Peer<'_>, game: Game, feature: Feature) -> Result<bool, Stop> {
    let opening = if game == Game::Shogi { ["7g7f", "3c3d"] } else { ["e2e4", "e7e5"] };
    let moves: Vec<Move> = opening.into_iter().filter_map(Move::new).collect();
    let at_start = peer.ask(&json!({"op": "start", "game": game.name(), "fen": game.initial_fen()}), 1)?;
    let mut ask = |question| peer.ask(&request_for(question, game), 1);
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
            let mut play = |mv| peer.ask(&json!({"op": "play", "move": mv}), 1);
            play(opening[0])?;
            (request_for(Question::Undo, game), vec![at_start, play(opening[1])?])
        }
    };
    let reply = peer.ask(&request, 1)?;
    Ok(is_shown(&reply) && (!unchanged.contains(&reply) || refuses_unknown(peer, request)?))
}

fn is_shown(reply: &Reply) -> bool {
    reply.error().is_none() && !reply.is_blank()
}

/// An adapter that shows its position whatever it is asked has not answered this request.
fn refuses_unknown(peer: &mut Peer<'_>, mut request: Value) -> Result<bool, Stop> {
    request["op"] = "no-such-request".into();
    Ok(!is_shown(&peer.ask(&request, 1)?))
}
