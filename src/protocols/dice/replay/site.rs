//! A Dice Chess server, ours or somebody's, and the identities that we play under.

use std::cell::Cell;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use crate::conformance::{Venue, pause, raw, unanswered};
use crate::finding::{Divergence, Stop};
use crate::http::{Client, Faults, Server, Time, Transcript, block_on, lock};
use crate::protocols::dice::mock::wire::Identity;
use crate::protocols::dice::mock::{Api, Config, Duties, Mock, Revision};
use crate::spec::{Field, dice_api};

/// The first two play, and the third looks on.
const LABELS: [&str; 3] = ["touchmove-a", "touchmove-b", "touchmove-c"];

pub struct Site {
    pub venue: Venue,
    /// An outside server allows only thirty an hour, so every game shares these.
    identities: Mutex<Vec<Identity>>,
    /// Held from a challenge to its acceptance, since a bot may have only ten pending.
    pairing: Arc<Mutex<()>>,
}

/// The built-in mock of one game or case, on virtual time.
pub struct BuiltIn {
    pub faults: Faults,
    time: Time,
    _server: Server,
}

/// One game's or case's way to the server.
pub struct Link {
    pub venue: Venue,
    /// Sends no token.
    pub client: Client,
    pub bots: [Api; 3],
    pub transcript: Transcript,
    pub built_in: Option<BuiltIn>,
    pub(super) pairing: Arc<Mutex<()>>,
    pub is_unlucky: Cell<bool>,
    epoch: Instant,
}

impl Site {
    pub fn new(venue: Venue) -> Self {
        Self { venue, identities: Mutex::default(), pairing: Arc::default() }
    }

    /// `revision` is that of the mock, if there is no outside server.
    pub fn link(&self, revision: Revision, transcript: &Transcript) -> Result<Link, Stop> {
        let (client, built_in) = match &self.venue.outside {
            Some(client) => (client.clone(), None),
            None => self.start_mock(revision)?,
        };
        let mut fresh = Vec::new();
        let mut shared = built_in.is_none().then(|| lock(&self.identities));
        let identities = shared.as_deref_mut().unwrap_or(&mut fresh);
        while let Some(label) = LABELS.get(identities.len()) {
            identities.push(mint(&client, label)?);
        }
        identities.iter().for_each(|identity| transcript.hide(&identity.token));
        let client = client.recorded_in(transcript);
        Ok(Link {
            venue: self.venue.clone(),
            bots: std::array::from_fn(|index| Api { client: client.clone(), identity: identities[index].clone() }),
            client,
            transcript: transcript.clone(),
            pairing: if built_in.is_some() { Arc::default() } else { Arc::clone(&self.pairing) },
            built_in,
            is_unlucky: Cell::default(),
            epoch: Instant::now(),
        })
    }

    fn start_mock(&self, revision: Revision) -> Result<(Client, Option<BuiltIn>), Stop> {
        let (time, faults) = (Time::simulated(), Faults::default());
        let config = Config { seed: self.venue.seed, revision, ..Config::default() };
        let router = faults.around(Mock::new(config, Duties::default(), time.clone(), None).router());
        let (server, client) = self.venue.host(router, None)?;
        Ok((client, Some(BuiltIn { faults, time, _server: server })))
    }
}

fn mint(client: &Client, label: &str) -> Result<Identity, Stop> {
    let breach = |message| Divergence::new(dice_api::IDENTITY_ANONYMOUS, Field::Wire, message).into();
    match block_on(Api::mint(client, label).send()) {
        Ok(reply) if matches!(reply.status.as_u16(), 404 | 405) => {
            Err(Stop::skip("the server has no POST /bot/anon, so it does not speak the Dice Chess API"))
        }
        Ok(reply) => reply.json().ok().filter(|_| reply.status == 201).ok_or_else(|| {
            breach(format!("POST /bot/anon is answered with {}, not 201 and an identity", raw::summary(&reply)))
        }),
        Err(error) => Err(unanswered(dice_api::IDENTITY_ANONYMOUS, &error)),
    }
}

impl Link {
    /// The time as the server lives it.
    pub fn now(&self) -> Instant {
        self.built_in.as_ref().map_or_else(Instant::now, |mock| self.epoch + mock.time.now())
    }

    pub fn pause(&self, time: Duration) -> Result<(), Stop> {
        match &self.built_in {
            Some(mock) => mock.time.advance(time),
            None => pause(time)?,
        }
        Ok(())
    }

    /// Virtual time does not pass while we wait for an event, so this skips to when it is due.
    pub fn skip_to(&self, due: Instant) {
        if let Some(mock) = &self.built_in {
            mock.time.advance(due.duration_since(self.now()));
        }
    }
}
