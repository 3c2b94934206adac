//! The mock's side of a bot's games.

use std::time::Duration;

use fastrand::Rng;

use super::sights;
use crate::conformance::bot::Exchange;
use crate::protocols::dice::mock::{Room, SEED_WAIT, Service, Style};
use crate::rules::Side;

/// How long the first roll waits for a bot that seems not to stream to open one after all.
const STREAM_WAIT: Duration = Duration::from_millis(600);
/// The longest that a roll is kept on show for the bot to see: until a three-second poll has come round.
pub const POLL_ROUND: Duration = Duration::from_millis(3300);
/// The least that a held pass stays on show.
const PASS_SEEN: Duration = Duration::from_millis(300);
/// Far more than any wish needs.
const SEED_TRIES: usize = 20_000;

/// What the bot's first two rolls should be like.
pub type Wish = [fn(&[u8]) -> bool; 2];

/// It steers the dice only as any player could if it knew the server's secret: by choosing its own
/// seed. So the commitment holds, and a bot that verifies it finds nothing wrong.
pub struct Opponent {
    pub style: Style,
    pub wish: Wish,
    /// How long it takes over a turn, so that the bot sees a roll that is not its own.
    pub think: Duration,
    /// Whether it also keeps each roll until the bot has seen it, for as long as the bot sees them at all.
    pub shows_rolls: bool,
    pub offers_draw: bool,
    rng: Rng,
    /// Each game's number of rolls, and when that last changed.
    seen: Vec<(String, usize, Duration)>,
}

impl Opponent {
    pub fn new(wish: Wish, seed: u64) -> Self {
        let (think, rng) = (Duration::from_millis(100), Rng::with_seed(seed));
        Self { style: Style::Gentle, wish, think, shows_rolls: false, offers_draw: false, rng, seen: Vec::new() }
    }

    /// Does what is due in every live game.
    pub fn act(&mut self, service: &mut Service, exchanges: &[Exchange]) {
        let now = service.now();
        let seats = |room: &Room| (room.id.clone(), house_seat(service, room));
        for (id, house) in service.rooms().map(seats).collect::<Vec<_>>() {
            let _ = service.in_room(&id, |room| {
                let waited = now - self.since(room, now);
                let seen = |room: &Room| {
                    let dfen = room.rules().fen();
                    exchanges.iter().any(|each| each.shows(&dfen).next().is_some())
                };
                let must_pass = room.pending().is_some_and(|pending| pending.legal.is_empty());
                match house {
                    Some(side) if room.is_seeding() => {
                        let watched = exchanges.iter().any(|each| each.is_open_stream() && each.path().ends_with(&id));
                        let streamless = sights::has_webhook(exchanges) || sights::polls_since_seeding(exchanges, &id);
                        let ready = room.has_seed(!side) && (watched || (streamless && waited >= STREAM_WAIT));
                        if ready || now - room.started >= SEED_WAIT - STREAM_WAIT {
                            self.seed(room, side);
                        }
                    }
                    Some(side) if room.turn() == side && waited < self.think => {}
                    Some(side) if room.turn() == side && self.shows_rolls && !seen(room) => {
                        self.shows_rolls = waited < POLL_ROUND;
                    }
                    Some(side) if room.turn() == side => self.play(room, side),
                    _ if must_pass && (waited >= POLL_ROUND || (waited >= PASS_SEEN && seen(room))) => room.pass(),
                    _ => {}
                }
            });
        }
    }

    /// When the game's present roll was first noticed.
    fn since(&mut self, room: &Room, now: Duration) -> Duration {
        self.seen.retain(|(id, rolls, _)| *id != room.id || *rolls == room.rolls.len());
        self.seen.iter().find(|(id, ..)| *id == room.id).map(|&(.., since)| since).unwrap_or_else(|| {
            self.seen.push((room.id.clone(), room.rolls.len(), now));
            now
        })
    }

    pub fn seed(&mut self, room: &mut Room, side: Side) {
        if room.has_seed(side) {
            return;
        }
        let plies = (usize::from(side == Side::White)..).step_by(2);
        let grants =
            |seed: &String| self.wish.iter().zip(plies.clone()).all(|(wish, ply)| wish(&room.foresee(side, seed, ply)));
        let seed = (0..SEED_TRIES).map(|number| format!("opponent-seed-{number:06}")).find(grants);
        room.seed(side, seed.as_deref().unwrap_or("opponent-seed-any"));
    }

    pub fn play(&mut self, room: &mut Room, side: Side) {
        if room.responder().is_some() {
            room.answer_draw(side, false);
            return;
        }
        if std::mem::take(&mut self.offers_draw) {
            let _ = room.arm_offer(side, true);
        }
        match self.style.choose(room, &mut self.rng) {
            Some(turn) => drop(room.play(side, Some(turn), false)),
            None => room.pass(),
        }
    }
}

/// `None` when the bot plays itself.
pub fn house_seat(service: &Service, room: &Room) -> Option<Side> {
    Side::ALL.into_iter().find(|&side| service.is_house(room.players.get(side)))
}
