//! The JSON of users, challenges and games. A field that Lichess leaves out is left out here too.

use std::time::Duration;

use serde_json::{Value, json};

use super::challenge::Challenge;
use super::{Game, Kind, Terms, Timing, User, Variant};
use crate::rules::Side;

const RATING: u32 = 1500;
const CHESS_960_FEN: &str = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1";

/// `object`, with those of `optional` that are not null.
pub fn with(mut object: Value, optional: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut object, optional) {
        fields.extend(more.into_iter().filter(|(_, value)| !value.is_null()));
    }
    object
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

impl User {
    fn title(&self) -> Option<&'static str> {
        self.is_bot().then_some("BOT")
    }

    /// A person's rating is provisional, so that clients meet both forms.
    fn provisional(&self) -> Option<bool> {
        (self.kind == Kind::Human).then_some(true)
    }

    pub fn profile(&self) -> Value {
        let perf = json!({"games": 100, "rating": RATING, "rd": 60, "prog": 0});
        let perfs: Value = ["bullet", "blitz", "rapid", "classical", "correspondence"]
            .into_iter()
            .map(|key| (key, perf.clone()))
            .collect();
        with(json!({"id": self.id(), "username": self.name, "perfs": perfs}), json!({"title": self.title()}))
    }

    pub fn presence(&self, is_online: bool, is_playing: bool) -> Value {
        let optional =
            json!({"title": self.title(), "online": is_online.then_some(true), "playing": is_playing.then_some(true)});
        with(json!({"id": self.id(), "name": self.name}), optional)
    }

    fn in_challenge(&self) -> Value {
        with(self.in_game(), json!({"online": true}))
    }

    fn in_game(&self) -> Value {
        match self.kind {
            Kind::Ai(level) => json!({"aiLevel": level}),
            _ => with(
                json!({"id": self.id(), "name": self.name, "title": self.title(), "rating": RATING}),
                json!({"provisional": self.provisional()}),
            ),
        }
    }

    fn as_opponent(&self) -> Value {
        match self.kind {
            Kind::Ai(level) => json!({"id": null, "username": format!("Stockfish level {level}"), "ai": level}),
            _ if self.is_bot() => json!({"id": self.id(), "username": format!("BOT {}", self.name), "rating": RATING}),
            _ => json!({"id": self.id(), "username": self.name, "rating": RATING}),
        }
    }
}

impl Terms {
    fn variant(&self) -> Value {
        json!({"key": self.variant.key, "name": self.variant.name, "short": self.variant.short})
    }

    fn days(&self) -> Option<u32> {
        if let Timing::Days(days) = self.timing { Some(days) } else { None }
    }

    pub fn compatibility(&self) -> Value {
        let speed = self.timing.speed().0;
        json!({"bot": speed != "ultraBullet", "board": !["ultraBullet", "bullet"].contains(&speed)})
    }
}

impl Challenge {
    pub fn shown(&self, status: &str) -> Value {
        let terms = &self.terms;
        let time_control = match terms.timing {
            Timing::Clock { limit, increment } => {
                json!({"type": "clock", "limit": limit, "increment": increment, "show": format!("{}+{increment}", f64::from(limit) / 60.0)})
            }
            Timing::Days(days) => json!({"type": "correspondence", "daysPerTurn": days}),
            Timing::Unlimited => json!({"type": "unlimited"}),
        };
        let shown = json!({
            "id": self.id, "url": format!("http://lichess.invalid/{}", self.id), "status": status,
            "challenger": self.from.in_challenge(), "destUser": self.to.in_challenge(), "variant": terms.variant(),
            "rated": terms.is_rated, "speed": terms.timing.speed().0, "timeControl": time_control,
            "color": if self.is_colour_random { "random" } else { self.side.name() }, "finalColor": self.side,
            "perf": {"icon": "\u{e01d}", "name": terms.perf().1},
        });
        with(shown, json!({"initialFen": terms.fen, "rematchOf": self.rematch_of}))
    }
}

impl Game {
    pub fn state(&self) -> Value {
        let increment = millis(self.terms.timing.increment());
        let by = |side, offer: Option<Side>| (offer == Some(side)).then_some(true);
        let expiration =
            |time| json!({"idleMillis": millis(self.now - self.turn_started), "millisToMove": millis(time)});
        let state = json!({
            "type": "gameState", "moves": self.listed_moves(), "wtime": millis(self.time_left(Side::White)),
            "btime": millis(self.time_left(Side::Black)), "winc": increment, "binc": increment, "status": self.status,
        });
        let optional = json!({
            "winner": self.winner, "wdraw": by(Side::White, self.draw_offer), "bdraw": by(Side::Black, self.draw_offer),
            "wtakeback": by(Side::White, self.takeback), "btakeback": by(Side::Black, self.takeback),
            "expiration": self.expiration().map(expiration),
        });
        with(state, optional)
    }

    pub fn full(&self) -> Value {
        let (terms, timing) = (&self.terms, self.terms.timing);
        let usual_start = if terms.variant == Variant::CHESS_960 { CHESS_960_FEN } else { "startpos" };
        let full = json!({
            "type": "gameFull", "id": self.id, "variant": terms.variant(), "speed": timing.speed().0,
            "perf": {"name": terms.perf().1}, "rated": terms.is_rated, "createdAt": self.created_at,
            "white": self.players[0].in_game(), "black": self.players[1].in_game(),
            "initialFen": terms.fen.as_deref().unwrap_or(usual_start), "state": self.state(),
        });
        let clock = timing
            .is_real_time()
            .then(|| json!({"initial": millis(timing.initial()), "increment": millis(timing.increment())}));
        with(full, json!({"clock": clock, "daysPerTurn": terms.days(), "tournamentId": self.tournament}))
    }

    /// As the event stream and the list of running games show it to `side`.
    pub fn summary(&self, side: Side) -> Value {
        let (terms, opponent) = (&self.terms, &self.players[(!side).index()]);
        let is_my_turn = self.rules.turn() == side;
        let source = match opponent.kind {
            _ if self.tournament.is_some() => "arena",
            Kind::Ai(_) => "ai",
            _ if terms.fen.is_some() => "position",
            _ => "friend",
        };
        let summary = json!({
            "fullId": format!("{}{}", self.id, &side.name()[..4]), "gameId": self.id, "id": self.id, "fen": self.rules.fen(),
            "color": side, "lastMove": self.moves.last().map_or("", String::as_str), "source": source,
            "status": {"id": self.status as u8, "name": self.status},
            "variant": {"key": terms.variant.key, "name": terms.variant.name}, "speed": terms.timing.speed().0,
            "perf": terms.perf().0, "rated": terms.is_rated, "hasMoved": self.ply() > usize::from(is_my_turn),
            "opponent": opponent.as_opponent(), "isMyTurn": is_my_turn && !self.is_over(), "compat": terms.compatibility(),
        });
        let optional = json!({
            "secondsLeft": (terms.timing != Timing::Unlimited).then(|| self.time_left(side).as_secs()),
            "tournamentId": self.tournament, "winner": self.winner,
            "ratingDiff": self.winner.filter(|_| terms.is_rated).map(|winner| if winner == side { 6 } else { -6 }),
        });
        with(summary, optional)
    }
}
