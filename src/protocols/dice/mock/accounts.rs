//! Identities, their tokens and settings, and the hourly limits on making them.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use fastrand::Rng;

use super::wire::{Bot, Identity};
use super::{Config, Denial, ids};

const HOUR: Duration = Duration::from_secs(3600);
const ANONYMOUS_LIFE: Duration = Duration::from_secs(24 * 3600);
const TOKENS_AN_HOUR: u32 = 30;
const REGISTRATIONS_AN_HOUR: u32 = 5;
const TOKEN_DIGITS: usize = 32;
const SLUG_LENGTH: usize = 20;
/// Bounds memory when the hourly limits are off.
const MAX_ACCOUNTS: usize = 100_000;

pub const HOUSE_TEAM: &str = "house";
const ANONYMOUS_TEAM: &str = "anon";

#[derive(Debug, Clone)]
pub struct Webhook {
    pub url: String,
    pub secret: String,
    pub verified_at: Duration,
    pub decides_draws: bool,
}

#[derive(Debug, Default)]
pub struct Account {
    token: String,
    /// When an anonymous token lapses. A registered one never does.
    expires: Option<Duration>,
    /// The most games at once.
    pub capacity: Option<usize>,
    pub webhook: Option<Webhook>,
    pub open_to_humans: bool,
    pub description: Option<String>,
    /// Whether it has looked for challenges, by polling or on a stream.
    pub listens: bool,
}

/// A count in fixed one-hour windows.
#[derive(Debug)]
pub struct Allowance {
    limit: Option<u32>,
    used: u32,
    resets: Duration,
}

impl Allowance {
    fn new(limit: u32, config: &Config) -> Self {
        Self { limit: config.hourly_limits.then_some(limit), used: 0, resets: Duration::ZERO }
    }

    pub fn spend(&mut self, now: Duration) -> Result<(), Denial> {
        if now >= self.resets {
            (self.used, self.resets) = (0, now + HOUR);
        }
        if self.limit.is_some_and(|limit| self.used >= limit) {
            return Err(Denial { retry_after: Some(self.resets - now), ..Denial::new(429, "hourly limit reached") });
        }
        self.used = self.used.saturating_add(1);
        Ok(())
    }
}

#[derive(Debug)]
pub struct Accounts {
    rng: Rng,
    accounts: BTreeMap<Bot, Account>,
    by_token: HashMap<String, Bot>,
    /// The newest bot, until any other is heard from.
    lone: Option<Bot>,
    adopts_token: bool,
    anonymous: Allowance,
    registrations: Allowance,
    pub webhook_registrations: Allowance,
}

impl Accounts {
    pub fn new(config: &Config, rng: Rng) -> Self {
        Self {
            rng,
            accounts: BTreeMap::new(),
            by_token: HashMap::new(),
            lone: None,
            adopts_token: config.adopts_token,
            anonymous: Allowance::new(TOKENS_AN_HOUR, config),
            registrations: Allowance::new(REGISTRATIONS_AN_HOUR, config),
            webhook_registrations: Allowance::new(REGISTRATIONS_AN_HOUR, config),
        }
    }

    pub fn mint(&mut self, label: &str, now: Duration) -> Result<Identity, Denial> {
        self.anonymous.spend(now)?;
        let name = match slug(label) {
            slug if slug.is_empty() => ids::uuid(&mut self.rng),
            slug => format!("{slug}-{}", ids::hex(&mut self.rng, 8)),
        };
        let account = Account { expires: Some(now + ANONYMOUS_LIFE), ..Account::default() };
        self.enrol(Bot::new(ANONYMOUS_TEAM, &name), account)
    }

    pub fn register(&mut self, bot: Bot, now: Duration) -> Result<Identity, Denial> {
        if !is_name(&bot.team) || !is_name(&bot.name) {
            return Err(Denial::new(400, "team and name must match [a-z0-9][a-z0-9-]{0,31}"));
        }
        if [ANONYMOUS_TEAM, HOUSE_TEAM].contains(&bot.team.as_str()) {
            return Err(Denial::new(400, format!("the team {} is reserved", bot.team)));
        }
        if self.accounts.contains_key(&bot) {
            return Err(Denial::new(409, "that name is taken"));
        }
        self.registrations.spend(now)?;
        self.enrol(bot, Account { capacity: Some(1), ..Account::default() })
    }

    fn enrol(&mut self, bot: Bot, account: Account) -> Result<Identity, Denial> {
        if self.accounts.len() >= MAX_ACCOUNTS {
            return Err(Denial::new(429, "this mock holds no more identities"));
        }
        let token = self.secret(TOKEN_DIGITS);
        self.admit(&bot, &token, account);
        Ok(Identity { token, id: bot.id(), bot })
    }

    fn admit(&mut self, bot: &Bot, token: &str, account: Account) {
        self.lone = Some(bot.clone());
        self.by_token.insert(token.into(), bot.clone());
        self.accounts.insert(bot.clone(), Account { token: token.into(), ..account });
    }

    pub fn authenticate(&mut self, token: &str, now: Duration) -> Result<Bot, Denial> {
        if self.adopts_token && self.accounts.is_empty() && !token.is_empty() {
            self.admit(&Bot::new("visitor", "bot"), token, Account { capacity: Some(1), ..Account::default() });
        }
        let alive = |bot: &&Bot| self.get(bot).is_some_and(|account| account.expires.is_none_or(|end| now < end));
        let bot = self.by_token.get(token).filter(alive).cloned().ok_or(Denial::UNAUTHORIZED)?;
        self.lone.take_if(|lone| *lone != bot);
        Ok(bot)
    }

    pub fn holder(&self, token: &str) -> Option<&Bot> {
        self.by_token.get(token)
    }

    /// The bot that has the service to itself, if one does.
    pub fn lone(&self) -> Option<&Bot> {
        self.lone.as_ref()
    }

    /// Gives a registered bot a new token, and voids the old one.
    pub fn rotate(&mut self, bot: &Bot) -> Result<String, Denial> {
        let token = self.secret(TOKEN_DIGITS);
        let old = std::mem::replace(&mut self.registered(bot)?.token, token.clone());
        self.by_token.remove(&old);
        self.by_token.insert(token.clone(), bot.clone());
        Ok(token)
    }

    pub fn registered(&mut self, bot: &Bot) -> Result<&mut Account, Denial> {
        let account = self.accounts.get_mut(bot).filter(|account| account.expires.is_none());
        account.ok_or_else(|| Denial::new(403, "only a registered bot may do this"))
    }

    pub fn note_listening(&mut self, bot: &Bot) {
        if let Some(account) = self.accounts.get_mut(bot) {
            account.listens = true;
        }
    }

    pub fn get(&self, bot: &Bot) -> Option<&Account> {
        self.accounts.get(bot)
    }

    pub fn webhook(&self, bot: &Bot) -> Option<&Webhook> {
        self.get(bot)?.webhook.as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Bot, &Account)> {
        self.accounts.iter()
    }

    pub fn secret(&mut self, digits: usize) -> String {
        ids::hex(&mut self.rng, digits)
    }
}

pub fn is_anonymous(bot: &Bot) -> bool {
    bot.team == ANONYMOUS_TEAM
}

fn is_name(text: &str) -> bool {
    let allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-';
    (1..=32).contains(&text.len()) && !text.starts_with('-') && text.chars().all(allowed)
}

fn slug(label: &str) -> String {
    let words: Vec<&str> = label.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut slug = words.join("-").to_ascii_lowercase();
    slug.truncate(SLUG_LENGTH);
    slug.trim_end_matches('-').into()
}
