//! A Dice Chess server, ours or somebody's, and the identities that we play under.

use std::rc::Rc;
use std::sync::{Arc, Mutex};

use super::session::Replay;
use crate::conformance::server::{self, RustCase, ServerConfig, ServerDriver, ServerSession, summary, unanswered};
use crate::finding::{Divergence, Stop};
use crate::http::{Client, Framing, Transcript, block_on, lock};
use crate::protocols::dice::mock::wire::Identity;
use crate::protocols::dice::mock::{Api, Config, Duties, Mock, Revision};
use crate::protocols::dice::server::cases;
use crate::rules::Setup;
use crate::run::Options;
use crate::scenario::Scenario;
use crate::spec::dice_api::*;
use crate::spec::{ClauseId, Field};

/// The first two play, and the third looks on.
const LABELS: [&str; 3] = ["touchmove-a", "touchmove-b", "touchmove-c"];

pub type Endpoint = server::Endpoint<Identities>;

pub struct Identities {
    pub bots: [Api; 3],
    /// Held from a challenge to its acceptance, since a bot may have only ten pending.
    pub(super) pairing: Arc<Mutex<()>>,
}

pub struct Driver {
    config: ServerConfig,
    /// An outside server allows only thirty an hour, so every game shares these.
    identities: Mutex<Vec<Identity>>,
    pairing: Arc<Mutex<()>>,
    /// Held by a scenario with actors, since a bot may have only three open seeks.
    actors: Mutex<()>,
}

impl Driver {
    pub fn new(config: ServerConfig) -> Self {
        let (identities, pairing, actors) = Default::default();
        Self { config, identities, pairing, actors }
    }
}

impl ServerDriver for Driver {
    type State = Identities;

    const DEFAULT_CLAUSE: ClauseId = GAME_STATE;
    const FRAMING: Framing = Framing::Ndjson;
    const SUITES: &[&str] = &["dice-api/server"];

    fn config(&self) -> &ServerConfig {
        &self.config
    }

    fn connect(self: &Arc<Self>, setup: &Setup, transcript: &Transcript) -> Result<Endpoint, Stop> {
        let revision = Revision::of(setup.revision);
        let config = Config { seed: self.config.seed, revision, ..Config::default() };
        let mock = |time| (Mock::new(config, Duties::default(), time, None).router(), None);
        Endpoint::open(&self.config, transcript, mock, |client| {
            let (is_shared, mut fresh) = (self.config.outside.is_some(), Vec::new());
            let mut shared = is_shared.then(|| lock(&self.identities));
            let identities = shared.as_deref_mut().unwrap_or(&mut fresh);
            while let Some(label) = LABELS.get(identities.len()) {
                identities.push(mint(client, label)?);
            }
            identities.iter().for_each(|identity| transcript.hide(&identity.token));
            let bot =
                |index: usize| Api { client: client.recorded_in(transcript), identity: identities[index].clone() };
            let pairing = if is_shared { Arc::clone(&self.pairing) } else { Arc::default() };
            Ok(Identities { bots: std::array::from_fn(bot), pairing })
        })
    }

    fn session<'a>(
        &'a self,
        endpoint: Rc<Endpoint>,
        scenario: &'a Scenario,
    ) -> Result<Box<dyn ServerSession + 'a>, Stop> {
        let waits_its_turn = scenario.actors.is_some() && !scenario.is_slow && !endpoint.is_built_in();
        Ok(Box::new(Replay::open(endpoint, scenario, waits_its_turn.then(|| lock(&self.actors)))?))
    }

    fn rust_cases(options: &Options) -> Vec<RustCase<Identities>> {
        cases(options)
    }
}

fn mint(client: &Client, label: &str) -> Result<Identity, Stop> {
    let breach = |message| Divergence::new(IDENTITY_ANONYMOUS, Field::Wire, message).into();
    match block_on(Api::mint(client, label).send()) {
        Ok(reply) if matches!(reply.status.as_u16(), 404 | 405) => {
            Err(Stop::skip("the server has no POST /bot/anon, so it does not speak the Dice Chess API"))
        }
        Ok(reply) => reply.json().ok().filter(|_| reply.status == 201).ok_or_else(|| {
            breach(format!("POST /bot/anon is answered with {}, not 201 and an identity", summary(&reply)))
        }),
        Err(error) => Err(unanswered(IDENTITY_ANONYMOUS, &error)),
    }
}
