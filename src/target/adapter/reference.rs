//! The reference rules, answering adapter requests.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::practice::Browser;
use crate::rules::{self, Charge, DiceRevision, Game, Move, Rules, Setup, tree};

/// A deeper count would never end.
const MAX_PERFT_DEPTH: u32 = 12;

#[derive(Debug, Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Start {
        game: String,
        fen: Option<String>,
        charge: Option<Charge>,
        revision: Option<String>,
    },
    Play {
        r#move: String,
    },
    Perft {
        depth: u32,
    },
    #[serde(other)]
    Other,
}

#[derive(Debug)]
pub struct ReferenceAdapter {
    /// For a `start` that names none.
    revision: DiceRevision,
    game: Option<(Game, Box<dyn Rules>)>,
    browser: Browser,
}

impl ReferenceAdapter {
    pub fn new(revision: DiceRevision) -> Self {
        Self { revision, game: None, browser: Browser::default() }
    }

    /// The reply to one line. A request that is refused changes nothing.
    pub fn answer(&mut self, line: &str) -> Value {
        match (serde_json::from_str(line), &mut self.game) {
            (Err(error), _) => refusal("bad-request", error),
            (Ok(Request::Other), _) => match serde_json::from_str(line) {
                Ok(request) => self.browser.answer(request),
                Err(error) => refusal("bad-request", error),
            },
            (Ok(Request::Start { game, fen, charge, revision }), _) => self.start(&game, fen, charge, revision),
            (Ok(_), None) => refusal("bad-request", "send `start` first"),
            (Ok(Request::Perft { depth }), _) if depth > MAX_PERFT_DEPTH => {
                refusal("bad-request", format!("the deepest perft is {MAX_PERFT_DEPTH}"))
            }
            (Ok(Request::Perft { depth }), Some((_, rules))) => json!({"nodes": rules.perft(depth)}),
            (Ok(Request::Play { r#move }), Some((game, rules))) => match Move::new(&r#move).map(|mv| rules.play(mv)) {
                Some(Ok(())) => observe(*game, &**rules),
                _ => json!({"error": "illegal"}),
            },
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
                self.game = Some((game, rules));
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
    if let Some(charge) = rules.charge() {
        reply["charge"] = json!(charge);
    }
    reply
}
