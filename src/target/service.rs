//! The `api` and `server=URL` targets: a game's HTTP service, ours or somebody's.

use std::sync::Arc;

use crate::conformance::Protocols;
use crate::conformance::server::{ServerConfig, ServerTarget};
use crate::error::Error;
use crate::finding::Stop;
use crate::protocols;
use crate::run::{Options, Session, Target};
use crate::scenario::{Family, Scenario};
use crate::spec::Spec;

pub fn built_in(options: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(Services::open(ServerConfig::built_in(options), options))
}

pub fn outside(url: &url::Url, options: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(Services::open(ServerConfig::outside(url, protocols::ALL, options)?, options))
}

/// Hands each scenario to its protocol.
struct Services {
    config: ServerConfig,
    protocols: Protocols,
    servers: Vec<(Spec, Arc<dyn ServerTarget>)>,
}

impl Services {
    fn open(config: ServerConfig, options: &Options) -> Arc<Self> {
        let servers = protocols::ALL.iter().map(|protocol| (protocol.spec(), protocol.server(config.clone())));
        let protocols = Protocols { all: protocols::ALL, chosen: options.protocol };
        Arc::new(Self { servers: servers.collect(), protocols, config })
    }
}

impl Target for Services {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let spec = self.protocols.for_scenario(scenario).map_err(Stop::Skip)?.spec();
        let server = self.servers.iter().find(|server| server.0 == spec);
        server.ok_or_else(|| Stop::skip(format!("no service speaks {}", spec.name())))?.1.open(scenario)
    }

    fn takes_setups(&self) -> bool {
        self.config.outside.is_none()
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Wire
    }

    fn waits(&self) -> bool {
        self.config.outside.is_some()
    }

    fn prepare_retry(&self) {
        self.config.begin_retry();
    }
}
