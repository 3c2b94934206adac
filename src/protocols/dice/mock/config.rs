//! What a Dice Chess mock can be set to.

use crate::rules::DiceRevision;

/// The most leaves that the first server inlines.
pub const INLINE_CAP: usize = 1000;

/// Which server is played.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Revision {
    /// The first server: the earlier rules, no draw offers, 202 for a resignation, one webhook attempt.
    #[value(alias = "earlier")]
    S1,
    /// The later server: the revised rules, draw offers, a verdict for a resignation, webhook retries.
    #[default]
    #[value(alias = "revised")]
    S2,
}

impl Revision {
    /// The server that plays by `rules`.
    pub fn of(rules: DiceRevision) -> Self {
        if rules == DiceRevision::Earlier { Self::S1 } else { Self::S2 }
    }

    pub fn is_later(self) -> bool {
        self == Self::S2
    }

    pub fn rules(self) -> DiceRevision {
        if self.is_later() { DiceRevision::Revised } else { DiceRevision::Earlier }
    }
}

/// Where webhooks may be delivered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum WebhookReach {
    /// Nowhere: registration answers 503.
    Off,
    /// To this machine only.
    #[default]
    Loopback,
    /// To any host.
    Any,
}

#[derive(Debug, Clone)]
pub struct Config {
    /// Decides tokens, ids, colours and dice.
    pub seed: u64,
    pub revision: Revision,
    /// The most leaves of a tree that rides on events and states. With 0 none does, not even a pass.
    pub inline_cap: usize,
    /// Whether the hourly limits on tokens and registrations apply.
    pub hourly_limits: bool,
    pub webhooks: WebhookReach,
    /// Whether a first request may bring a token of its own, as a bot that was registered long ago does.
    pub adopts_token: bool,
    /// How the later server names its edition of the rules.
    pub rules_version: &'static str,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            seed: 0,
            revision: Revision::default(),
            inline_cap: INLINE_CAP,
            hourly_limits: true,
            webhooks: WebhookReach::default(),
            adopts_token: false,
            rules_version: "2",
        }
    }
}
