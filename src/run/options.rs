use std::fmt;
use std::net::IpAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use url::Url;

use crate::board::sketch::Hardware;
use crate::finding::Divergence;
use crate::rules::DiceRevision;
use crate::spec::{ClauseId, Field, Spec};

/// The settings of a run, which targets and certificates read too.
#[derive(Debug, Clone, Default)]
pub struct Options {
    pub seed: u64,
    /// The longest wait for one answer from an outside target. Each kind has a default.
    pub timeout: Option<Duration>,
    /// How far an outside server's clocks may be from ours. Each kind has a default.
    pub tolerance: Option<Duration>,
    /// How long the emulator's probe takes over one transfer, if not its usual 2 µs.
    #[cfg_attr(not(feature = "hardware"), allow(dead_code))]
    pub probe_latency: Option<Duration>,
    pub jobs: Option<NonZeroUsize>,
    pub filter: Option<String>,
    pub shard: Option<Shard>,
    /// Whether to run the cases that take minutes of real time.
    pub slow: bool,
    /// How many games a certificate generates.
    pub games: Option<usize>,
    /// The Dice Chess rules that the target plays by.
    pub revision: DiceRevision,
    /// The protocol for scenarios that name none.
    pub protocol: Option<Spec>,
    pub client: ClientOptions,
    /// Whether each case of a protocol keeps its transcript.
    pub keeps_transcripts: bool,
    /// Robokade seat codes, for a server without the control route.
    pub seat_codes: Vec<String>,
    /// The starts of the ids of the clauses that the target does not claim.
    pub lacks: Vec<String>,
    /// The board and the chip of `sketch=` and `emu`.
    pub hardware: Hardware,
    /// Where the wiring of `hardware` was read from.
    pub wiring_file: Option<PathBuf>,
    /// The flags that a command needs to repeat a case: each as its words.
    pub again_flags: Vec<Vec<String>>,
    /// Whether passing results keep their timelines, as snapshots need.
    pub keep_timelines: bool,
}

/// How a bot and its mock reach each other.
#[derive(Debug, Clone, Default)]
pub struct ClientOptions {
    /// The port of the mock, for a client that its owner starts.
    pub port: Option<u16>,
    /// The address of the mock, if not loopback.
    pub bind: Option<IpAddr>,
    /// The host in the mock's URL, if not that address.
    pub advertise: Option<String>,
    /// The https URL that the bot's own code names.
    pub intercept: Option<Url>,
    /// What a webhook's deliveries are signed with.
    pub secret: Option<String>,
    /// Where a handler that we start takes its deliveries.
    pub webhook_path: Option<String>,
}

impl ClientOptions {
    /// These, with `other` for whatever they leave open.
    pub fn or(&self, other: &Self) -> Self {
        let (own, other) = (self.clone(), other.clone());
        Self {
            port: own.port.or(other.port),
            bind: own.bind.or(other.bind),
            advertise: own.advertise.or(other.advertise),
            intercept: own.intercept.or(other.intercept),
            secret: own.secret.or(other.secret),
            webhook_path: own.webhook_path.or(other.webhook_path),
        }
    }
}

impl Options {
    /// Whether the filter, if there is one, is part of any of `labels`.
    pub fn selects<'a>(&self, labels: impl IntoIterator<Item = &'a str>) -> bool {
        let Some(filter) = self.filter.as_deref().map(str::to_lowercase) else { return true };
        labels.into_iter().any(|label| label.to_lowercase().contains(&filter))
    }

    pub fn lacks(&self, clause: ClauseId) -> bool {
        self.lacks.iter().any(|prefix| clause.id.starts_with(prefix))
    }

    /// Why what `divergence` stood in the way of is not checked.
    pub fn blocked_by(&self, divergence: &Divergence) -> String {
        match self.waives(divergence) {
            true => format!("it depends on {}, which the target does not claim", divergence.clause),
            false => format!("blocked by the finding {}", divergence.signature().id()),
        }
    }

    /// A crash counts under any clause.
    pub fn waives(&self, divergence: &Divergence) -> bool {
        self.lacks(divergence.clause) && divergence.field != Field::Process
    }

    pub fn cores(&self) -> usize {
        self.jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
    }

    /// How many jobs that mostly wait run side by side.
    pub fn waiting_width(&self) -> usize {
        self.jobs.map_or(16, NonZeroUsize::get)
    }

    /// A generator for `purpose` alone, so that no result depends on what else runs, or in what order.
    pub fn rng(&self, purpose: &str) -> fastrand::Rng {
        let fnv = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        fastrand::Rng::with_seed(
            self.seed.to_le_bytes().into_iter().chain(purpose.bytes()).fold(0xcbf2_9ce4_8422_2325, fnv),
        )
    }
}

/// Part `index` of `count`, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: NonZeroUsize,
}

impl Shard {
    pub fn holds(self, position: usize) -> bool {
        position % self.count + 1 == self.index
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = || {
            let (index, count) = text.split_once('/')?;
            Some(Self { index: index.trim().parse().ok()?, count: count.trim().parse().ok()? })
        };
        read()
            .filter(|shard| (1..=shard.count.get()).contains(&shard.index))
            .ok_or("write K/N with K from 1 to N, such as 2/4")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
