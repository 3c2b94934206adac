//! The reference rules, answering adapter requests.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use serde_json::{Value, json};

use super::request::Request;
use crate::practice::Browser;
use crate::record;
use crate::rules::{self, Charge, DiceRevision, Game, Move, Rules, Setup, tree};
use crate::run::position_for_key;
use crate::run::validity;

/// A deeper count would never end.
const MAX_PERFT_DEPTH: u32 = 12;

#[derive(Debug)]
pub struct ReferenceAdapter {
    /// For a `start` that names none.
    revision: DiceRevision,
    game: Option<(Game, Box<dyn Rules>)>,
    /// The game before each move, for `undo`.
    earlier: Vec<Box<dyn Rules>>,
    browser: Browser,
    /// Whether `undo` is meant for the practice session, which has one of its own.
    is_in_practice: bool,
}

impl ReferenceAdapter {
    pub fn new(revision: DiceRevision) -> Self {
        Self { revision, game: None, earlier: Vec::new(), browser: Browser::default(), is_in_practice: true }
    }

    /// The reply to one line. A request that is refused changes nothing.
    pub fn answer(&mut self, line: &str) -> Value {
        let request = match serde_json::from_str(line) {
            Ok(Request::Undo) if self.is_in_practice => Request::Other,
            Ok(request) => request,
            Err(error) => return refusal("bad-request", error),
        };
        let (illegal, unsupported) = (|| json!({"error": "illegal"}), || json!({"error": "unsupported"}));
        match (request, &mut self.game) {
            (Request::Other, _) => {
                let reply = serde_json::from_str(line)
                    .map_or_else(|error| refusal("bad-request", error), |it| self.browser.answer(it));
                self.is_in_practice |= reply.get("error").is_none();
                reply
            }
            (Request::Start { game, fen, charge, revision }, _) => self.start(&game, fen, charge, revision),
            (Request::Validate { game, fen }, _) => Game::named(&game)
                .map_or_else(unsupported, |game| json!({"valid": validity::judge(game, &fen).1.is_none()})),
            (Request::Record { game, format, text }, _) => match record::main_line(format, &text) {
                Ok(line) if Game::named(&game) == Some(line.setup.game) => observe(line.setup.game, &*line.end),
                Ok(_) => unsupported(),
                Err(why) => refusal("illegal", why),
            },
            (_, None) => refusal("bad-request", "send `start` first"),
            (Request::Perft { depth }, _) if depth > MAX_PERFT_DEPTH => {
                refusal("bad-request", format!("the deepest perft is {MAX_PERFT_DEPTH}"))
            }
            (Request::Perft { depth }, Some((_, rules))) => json!({"nodes": rules.perft(depth)}),
            (Request::Play { r#move }, Some((game, rules))) => match Move::new(&r#move).map(|mv| rules.after(mv)) {
                Some(Ok(after)) => {
                    self.earlier.push(std::mem::replace(rules, after));
                    observe(*game, &**rules)
                }
                _ => illegal(),
            },
            (Request::Undo, Some((game, rules))) => self.earlier.pop().map_or_else(illegal, |earlier| {
                *rules = earlier;
                observe(*game, &**rules)
            }),
            (Request::San { r#move }, Some((_, rules))) => {
                let mv = Move::new(&r#move).filter(|&mv| rules.after(mv).is_ok());
                mv.map_or_else(illegal, |mv| json!({"san": rules.notation(mv)}))
            }
            (Request::Parse { text }, Some((_, rules))) => {
                let mv = rules.read_move(&text).ok().filter(|&mv| rules.after(mv).is_ok());
                mv.map_or_else(illegal, |mv| json!({"move": mv.as_str()}))
            }
        }
    }

    fn start(&mut self, game: &str, fen: Option<String>, charge: Option<Charge>, asked: Option<String>) -> Value {
        let revision = asked.as_deref().map_or(Some(self.revision), DiceRevision::named);
        let (Some(game), Some(revision)) = (Game::named(game), revision) else {
            return json!({"error": "unsupported"});
        };
        match rules::open(&Setup { game, fen, charge: charge.filter(|_| game == Game::Wizard), revision }) {
            Ok(rules) => {
                let mut reply = observe(game, &*rules);
                if let Some(asked) = asked {
                    reply["revision"] = asked.into();
                }
                (self.game, self.earlier, self.is_in_practice) = (Some((game, rules)), Vec::new(), false);
                reply
            }
            Err(error) => refusal("invalid-position", error),
        }
    }
}

fn refusal(code: &str, reason: impl ToString) -> Value {
    json!({"error": code, "reason": reason.to_string()})
}

fn observe(game: Game, rules: &dyn Rules) -> Value {
    let legal = rules.legal();
    let outcome = rules.outcome().map(|outcome| json!({"winner": outcome.winner, "reason": outcome.reason.name()}));
    let mut reply = json!({"fen": rules.fen(), "outcome": outcome});
    if game == Game::Dice {
        reply["legal"] = tree::build(&legal);
        return reply;
    }
    reply["legal"] = legal.iter().map(Move::as_str).collect();
    reply["check"] = rules.in_check().into();
    if game != Game::Shogi {
        reply["claims"] = rules.claims().into_iter().map(|claim| claim.name()).collect();
    }
    match rules.charge() {
        Some(charge) => reply["charge"] = json!(charge),
        None => {
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(position_for_key(game, rules));
            reply["key"] = format!("{hash:016x}").into();
        }
    }
    reply
}
