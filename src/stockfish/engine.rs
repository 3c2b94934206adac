//! The service itself: a request and the script in, a response out.

use std::collections::VecDeque;
use std::time::Duration;

use serde_json::json;

use super::{Answer, Reply};
use crate::http::query_value;
use crate::rules::{self, Game, Move, Rules, Setup};

/// The path of the service that the manual names.
const DIRECT: &str = "/api/s/v2.php";
/// The path of the proxy that later firmware uses, which refuses a deeper search than this.
const PROXY: &str = "/v2";
const DEEPEST_BY_PROXY: u8 = 15;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Response {
    pub status: u16,
    pub body: String,
    pub delay: Duration,
}

impl Response {
    fn new(status: u16, body: impl ToString) -> Self {
        Self { status, body: body.to_string(), delay: Duration::ZERO }
    }

    fn success(best_move: &str) -> Self {
        let bestmove = format!("bestmove {best_move}");
        let body =
            json!({"success": true, "evaluation": 0.0, "mate": null, "bestmove": bestmove, "continuation": best_move});
        Self::new(200, body)
    }

    pub fn content_type(&self) -> &'static str {
        if self.body.starts_with('{') { "application/json" } else { "text/plain" }
    }

    /// The move that the body names, legal or not.
    pub fn best_move(&self) -> Option<String> {
        let body: serde_json::Value = serde_json::from_str(&self.body).ok()?;
        body["bestmove"].as_str()?.split_whitespace().nth(1).map(str::to_owned)
    }
}

#[derive(Debug, Default)]
pub struct Engine {
    script: VecDeque<Reply>,
    /// A refusal or a silence that has begun, and that lasts until another reply is scripted.
    outage: Option<Answer>,
}

impl Engine {
    /// Queues the reply to a coming request.
    pub fn script(&mut self, reply: Reply) {
        self.outage = None;
        self.script.push_back(reply);
    }

    /// Whether it accepts a connection.
    pub fn connect(&mut self) -> bool {
        let upcoming = self.script.front().map(|reply| &reply.answer).or(self.outage.as_ref());
        let refuses = upcoming == Some(&Answer::Refusal);
        if refuses {
            self.next_reply();
        }
        !refuses
    }

    fn next_reply(&mut self) -> Reply {
        let reply = self.script.pop_front().or_else(|| self.outage.take().map(Reply::from)).unwrap_or_default();
        if self.script.is_empty() && matches!(reply.answer, Answer::Refusal | Answer::Silence) {
            self.outage = Some(reply.answer.clone());
        }
        reply
    }

    /// `None` is silence. A request that the service would turn down uses up no scripted reply.
    pub fn respond(&mut self, method: &str, target: &str) -> Option<Response> {
        let question = match Question::parse(method, target) {
            Ok(question) => question,
            Err(refusal) => return Some(refusal),
        };
        let Reply { answer, delay } = self.next_reply();
        let response = match answer {
            Answer::Legal => question.answer_with(legal_move),
            Answer::Illegal => question.answer_with(illegal_move),
            Answer::Move(text) => Response::success(&text),
            Answer::Malformed => Response::new(200, r#"{"success":true,"evaluation":0.0,"mate":null,"best"#),
            Answer::Status(status) => Response { status, ..question.route.failure("the engine is not available") },
            Answer::Silence | Answer::Refusal => return None,
        };
        Some(Response { delay, ..response })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Route {
    Direct,
    Proxy,
}

impl Route {
    fn failure(self, reason: &str) -> Response {
        match self {
            Self::Direct => Response::new(200, json!({"success": false, "data": reason})),
            Self::Proxy => Response::new(502, json!({"success": false, "error": reason})),
        }
    }

    fn bad_request(self, reason: &str) -> Response {
        match self {
            Self::Direct => self.failure(reason),
            Self::Proxy => Response::new(400, reason),
        }
    }
}

struct Question {
    route: Route,
    fen: String,
}

impl Question {
    fn parse(method: &str, target: &str) -> Result<Self, Response> {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let (route, deepest) = match path {
            DIRECT => (Route::Direct, u8::MAX),
            PROXY => (Route::Proxy, DEEPEST_BY_PROXY),
            _ => return Err(Response::new(404, "not found")),
        };
        if method != "GET" {
            return Err(Response::new(405, "only GET is allowed"));
        }
        let fen = query_value(query, "fen")
            .filter(|fen| !fen.is_empty())
            .ok_or_else(|| route.bad_request("fen is missing"))?;
        match query_value(query, "depth").and_then(|depth| depth.parse().ok()) {
            Some(depth) if (1..=deepest).contains(&depth) => Ok(Self { route, fen }),
            _ => Err(route.bad_request(&format!("depth must be a number from 1 to {deepest}"))),
        }
    }

    fn answer_with(&self, choose: fn(&dyn Rules) -> Option<Move>) -> Response {
        match rules::open(&Setup::at(Game::Chess, &self.fen)).map(|game| choose(&*game)) {
            Ok(Some(mv)) => Response::success(mv.as_str()),
            Ok(None) => self.route.failure("the game is over"),
            Err(error) => self.route.failure(&format!("invalid FEN: {error}")),
        }
    }
}

/// It depends on the pieces alone, since boards differ in the counters that they send. It never
/// under-promotes, which a board could not show.
fn legal_move(game: &dyn Rules) -> Option<Move> {
    let fen = game.fen();
    let placement = fen.bytes().take_while(|&byte| byte != b' ');
    let seed = placement.fold(0u64, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    let mut moves = game.legal();
    moves.retain(|mv| matches!(mv.as_str().get(4..), Some("" | "q")));
    fastrand::Rng::with_seed(seed).choice(moves)
}

/// Illegal by its squares, since a board reads no more than those.
fn illegal_move(game: &dyn Rules) -> Option<Move> {
    let legal = game.legal();
    let is_illegal = |miss: &Move| !legal.iter().any(|mv| mv.squares().eq(miss.squares()));
    game.near_misses().into_iter().find(is_illegal).or(Move::new("a1h7"))
}
