//! The house's side of a bot's games.

use std::time::Duration;

use fastrand::Rng;

use super::queries;
use crate::conformance::bot::Exchange;
use crate::protocols::dice::mock::{Room, SEED_WAIT, Service, Style};
use crate::rules::{Roll, Side};
use crate::scenario::{Node, Problem};

/// How long the first roll waits for a bot that seems not to stream to open one after all.
const STREAM_WAIT: Duration = Duration::from_millis(600);
/// Far more than any two rolls need.
const SEED_TRIES: usize = 20_000;

/// For each die, the faces that it may show. The dice may come in any order.
#[derive(Debug, Clone)]
pub struct RollPattern([Vec<u8>; 3]);

impl RollPattern {
    /// A roll that can neither pass nor take a king, and whose tree is small.
    pub fn quiet() -> Self {
        Self([vec![1], vec![1, 4, 6], vec![4, 6]])
    }

    /// Reads three words such as `P PRK any`.
    pub fn read(node: &Node) -> Result<Self, Problem> {
        let face = |piece: char| "PNBRQK".find(piece.to_ascii_uppercase()).map(|index| index as u8 + 1);
        let faces =
            |word: &str| if word == "any" { "PNBRQK" } else { word }.chars().map(face).collect::<Option<Vec<u8>>>();
        node.parse("the faces of three dice, such as `P PRK any`", |text| {
            text.split_whitespace().map(faces).collect::<Option<Vec<_>>>()?.try_into().ok().map(Self)
        })
    }

    fn matches(&self, dice: &[u8]) -> bool {
        let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        orders.iter().any(|order| order.iter().zip(dice).all(|(&die, face)| self.0[die].contains(face)))
    }
}

/// It steers the dice only as any player could if it knew the server's secret: by choosing its own
/// seed. So the commitment holds, and a bot that verifies it finds nothing wrong.
pub struct Opponent {
    /// What the bot's first rolls should be like.
    pub first_rolls: Vec<RollPattern>,
    pub offers_draw: bool,
    /// False for a webhook handler, which has no token to send a seed with.
    pub awaits_seed: bool,
    pub rng: Rng,
}

impl Opponent {
    /// Brings the first roll about, once the bot is ready for it or the service would have made it.
    pub fn seed_when_ready(&self, room: &mut Room, house: Option<Side>, exchanges: &[Exchange], now: Duration) {
        let waited = now - room.started;
        let is_watched = exchanges.iter().any(|each| each.is_open_stream() && each.path().ends_with(&room.id));
        let is_streamless = queries::has_webhook(exchanges) || queries::polls_since_seeding(exchanges, &room.id);
        let is_ready =
            house.is_some_and(|side| room.has_seed(!side)) && (is_watched || (is_streamless && waited >= STREAM_WAIT));
        if is_ready || !self.awaits_seed || waited >= SEED_WAIT {
            house.into_iter().for_each(|side| self.seed(room, side));
            room.hurry();
        }
    }

    fn seed(&self, room: &mut Room, side: Side) {
        let plies = (usize::from(room.turn() == side)..).step_by(2);
        let is_wanted = |seed: &String| {
            self.first_rolls.iter().zip(plies.clone()).all(|(roll, ply)| roll.matches(&room.foresee(side, seed, ply)))
        };
        let seed = (0..SEED_TRIES).map(|number| format!("opponent-seed-{number:06}")).find(is_wanted);
        room.seed(side, seed.as_deref().unwrap_or("opponent-seed-any"));
    }

    /// Does the next thing that is due from `side`, or makes a roll that a scripted game waits for.
    pub fn reply(&mut self, room: &mut Room, side: Side) {
        if room.awaits_roll() {
            let roll = Roll::new(&[(); 3].map(|()| self.rng.u8(1..=6)));
            let _ = roll.map(|roll| room.give_roll(&roll));
        } else if room.responder().is_some() {
            room.answer_draw(side, false);
        } else {
            self.arm_offer(room, side);
            match Style::Gentle.choose(room, &mut self.rng) {
                Some(turn) => drop(room.play(side, Some(turn), false)),
                None => room.pass(),
            }
        }
    }

    pub fn arm_offer(&mut self, room: &mut Room, side: Side) {
        if std::mem::take(&mut self.offers_draw) {
            let _ = room.arm_offer(side, true);
        }
    }
}

/// `None` when the bot plays itself.
pub fn house_seat(service: &Service, room: &Room) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| service.is_house(room.players.get(side)))
}
