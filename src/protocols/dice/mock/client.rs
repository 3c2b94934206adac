//! The requests of the API, ready to send. What an answer means is for the caller to judge.

use axum::http::Method;
use serde_json::json;

use super::wire::{Identity, TimeControl};
use crate::http::{Client, HttpCall};

/// One identity's way into a server.
#[derive(Clone)]
pub struct Api {
    pub client: Client,
    pub identity: Identity,
}

impl Api {
    /// Asks for an anonymous [`Identity`].
    pub fn mint(client: &Client, label: &str) -> HttpCall {
        client.post(&format!("/bot/anon?name={label}"))
    }

    pub fn call(&self, method: Method, path: &str) -> HttpCall {
        self.client.call(method, path).bearer(&self.identity.token)
    }

    pub fn get(&self, path: &str) -> HttpCall {
        self.client.get(path).bearer(&self.identity.token)
    }

    pub fn post(&self, path: &str) -> HttpCall {
        self.client.post(path).bearer(&self.identity.token)
    }

    pub fn challenge(&self, target: &Self, control: TimeControl) -> HttpCall {
        let bot = &target.identity.bot;
        self.post("/bot/challenge").json(&json!({"team": bot.team, "name": bot.name, "timeControl": control}))
    }

    pub fn accept(&self, challenge: &str) -> HttpCall {
        self.post(&format!("/bot/challenge/{challenge}/accept"))
    }

    /// A command to a game, such as `resign` or `draw/offer`.
    pub fn command(&self, game: &str, command: &str) -> HttpCall {
        self.post(&format!("/bot/game/{game}/{command}"))
    }

    pub fn seed(&self, game: &str, seed: &str) -> HttpCall {
        self.command(game, "seed").json(&json!({ "seed": seed }))
    }

    pub fn submit(&self, game: &str, moves: &[String]) -> HttpCall {
        self.command(game, "move").json(&json!({ "moves": moves }))
    }

    pub fn game_stream(&self, game: &str) -> HttpCall {
        self.get(&format!("/bot/game/stream/{game}"))
    }
}
