//! A game that is under way by the time that the bot opens its stream.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use futures_util::{StreamExt, stream};
use serde_json::json;

use super::opponent::house_seat;
use super::queries::GAME_STREAM;
use crate::protocols::dice::mock::wire::GameEvent;
use crate::protocols::dice::mock::{Mock, Service, Style};
use crate::scenario::{Node, Problem};

/// How the bot learns of its first roll, which is pending by the time that it opens its stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FirstRoll {
    Snapshot,
    /// The same version then arrives again as a live event.
    SnapshotAndEvent,
}

impl FirstRoll {
    pub fn read(node: &Node) -> Result<Self, Problem> {
        node.choice("place", &[("snapshot", Self::Snapshot), ("snapshot-and-event", Self::SnapshotAndEvent)])
    }

    pub fn around(self, router: Router, mock: &Arc<Mock>) -> Router {
        let mock = Arc::clone(mock);
        router.layer(from_fn(move |request: Request, next: Next| {
            let game = request.uri().path().strip_prefix(GAME_STREAM);
            let roll = game.and_then(|id| mock.with(|service| hurry_to_the_bots_roll(service, id)));
            async move {
                let response = next.run(request).await;
                let Some(roll) = roll.filter(|_| self == Self::SnapshotAndEvent && response.status().is_success())
                else {
                    return response;
                };
                let mut echo = Some(Ok(format!("{}\n", json!(roll)).into()));
                let echoed = move |chunk| stream::iter([chunk].into_iter().chain(echo.take()));
                response.map(|body| Body::from_stream(body.into_data_stream().flat_map(echoed)))
            }
        }))
    }
}

fn hurry_to_the_bots_roll(service: &mut Service, id: &str) -> Option<GameEvent> {
    let house = house_seat(service, service.rooms().find(|room| room.id == id)?);
    let roll = service.in_room(id, |room| {
        room.hurry();
        while room.pending().is_some() && Some(room.turn()) == house {
            match Style::Gentle.choose(room, &mut fastrand::Rng::with_seed(0)) {
                Some(turn) => drop(room.play(room.turn(), Some(turn), false)),
                None => room.pass(),
            }
        }
        room.roll_event()
    });
    roll.ok().flatten()
}
