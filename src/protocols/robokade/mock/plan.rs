//! What a match is opened with: the body of `POST /_control/seats`.

use std::time::Duration;

use serde::{Deserialize, Deserializer, de::Error};

use super::bot::Level;
use crate::input::excerpt;
use crate::rules::{Game, Setup};

#[derive(Debug, Clone, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Plan {
    #[serde(deserialize_with = "game")]
    pub game: Game,
    #[serde(deserialize_with = "seats")]
    pub seats: [Player; 2],
    /// Whether the person presses Accept as soon as an agent joins.
    pub accept: bool,
    pub fen: Option<String>,
    /// Decides the dice and the bots' moves.
    pub seed: Option<u64>,
    /// How many matches the person plays on this page.
    pub matches: u32,
    /// The bot or the person gives up once each side has made this many moves.
    pub resign_after: Option<usize>,
    /// Seconds a move, before a bot moves for an agent, or a person stops waiting for their coach.
    #[serde(deserialize_with = "seconds")]
    pub agent_clock: Duration,
    /// The least seconds between two observations.
    #[serde(deserialize_with = "seconds")]
    pub pace: Duration,
    /// Past this many moves, `legal` is cut short and `legalTooBig` is set.
    pub legal_limit: usize,
    /// What the person says after Accept.
    pub say: Option<String>,
    /// Text by the game's builder, which agents must treat as data.
    pub game_text: Option<String>,
    /// The bot or the person moves only when a test says so.
    #[serde(skip)]
    pub is_scripted: bool,
}

impl Default for Plan {
    fn default() -> Self {
        Self {
            game: Game::Chess,
            seats: [Player::Agent(Role::Play), Player::Bot(Level::Normal)],
            accept: true,
            fen: None,
            seed: None,
            matches: 1,
            resign_after: None,
            agent_clock: Duration::from_secs(120),
            pace: Duration::ZERO,
            legal_limit: 1024,
            say: None,
            game_text: None,
            is_scripted: false,
        }
    }
}

impl Plan {
    pub fn setup(&self) -> Setup {
        Setup { fen: self.fen.clone(), ..Setup::initial(self.game) }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Play,
    Opponent,
    Coach,
}

/// Who makes one side's moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Player {
    Agent(Role),
    Person { coached: bool },
    Bot(Level),
}

impl Player {
    /// Reads a seat list such as `agent,bot:normal`.
    pub fn list(text: &str) -> Result<[Self; 2], String> {
        let words: Vec<String> = text.split(',').map(|word| word.trim().to_ascii_lowercase()).collect();
        let [first, second] = &words[..] else { return Err(format!("the game has 2 seats, not {}", words.len())) };
        let players = [Self::named(first, second)?, Self::named(second, first)?];
        let seated = players.iter().any(|player| player.agent_role().is_some());
        seated.then_some(players).ok_or_else(|| "one seat must be an agent or human:coach".into())
    }

    fn named(word: &str, beside: &str) -> Result<Self, String> {
        let player = match word {
            "agent" if beside.starts_with("human") => Some(Self::Agent(Role::Opponent)),
            "agent" | "agent:play" => Some(Self::Agent(Role::Play)),
            "agent:opponent" => Some(Self::Agent(Role::Opponent)),
            "human" => Some(Self::Person { coached: false }),
            "human:coach" => Some(Self::Person { coached: true }),
            "bot" => Some(Self::Bot(Level::Normal)),
            _ => word.strip_prefix("bot:").and_then(Level::named).map(Self::Bot),
        };
        let known = "agent, agent:play, agent:opponent, human, human:coach and bot:easy|normal|hard";
        player.ok_or_else(|| format!("`{}` is not a seat; the seats are {known}", excerpt(word, 40)))
    }

    /// The role of the agent that plays or coaches this side.
    pub fn agent_role(self) -> Option<Role> {
        match self {
            Self::Agent(role) => Some(role),
            Self::Person { coached } => coached.then_some(Role::Coach),
            Self::Bot(_) => None,
        }
    }

    pub fn kind(self) -> String {
        match self {
            Self::Agent(_) => "agent".into(),
            Self::Person { .. } => "human".into(),
            Self::Bot(level) => format!("bot:{}", level.name()),
        }
    }
}

pub fn game_named(name: &str) -> Result<Game, String> {
    Game::named(name)
        .ok_or_else(|| format!("`{}` is not a game; the games are chess, wizard, dice and shogi", excerpt(name, 40)))
}

fn game<'de, D: Deserializer<'de>>(from: D) -> Result<Game, D::Error> {
    game_named(&String::deserialize(from)?).map_err(D::Error::custom)
}

fn seats<'de, D: Deserializer<'de>>(from: D) -> Result<[Player; 2], D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "seats as a text such as \"agent,bot:easy\", or a list")]
    enum Seats {
        Text(String),
        List(Vec<String>),
    }
    let text = match Seats::deserialize(from)? {
        Seats::Text(text) => text,
        Seats::List(words) => words.join(","),
    };
    Player::list(&text).map_err(D::Error::custom)
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    let seconds = f64::deserialize(from)?;
    let valid = (0.0..=3600.0).contains(&seconds);
    valid.then(|| Duration::from_secs_f64(seconds)).ok_or_else(|| D::Error::custom("a time is 0 to 3600 seconds"))
}
