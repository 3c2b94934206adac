//! The runner of server cases, for every protocol.
//!
//! A case is a scenario. One that needs computation is a [`RustCase`], on the same [`Endpoint`].

mod checks;
mod config;
mod endpoint;
mod response;
mod rust_case;
mod script;
mod variables;

use std::rc::Rc;
use std::sync::Arc;

use serde_json::Value;

pub use checks::{Checks, Flaw, unanswered};
pub use config::ServerConfig;
pub use endpoint::{Cleanup, Endpoint, pause, persist};
pub use response::{ErrorCode, Response, summary};
pub use rust_case::RustCase;
use script::Script;

use crate::finding::{Evidence, Stop};
use crate::http::{Framing, Reply, Transcript};
use crate::input::InputError;
use crate::rules::{Game, Setup, Side};
use crate::run::{Cue, Job, Observation, Options, Session, Target};
use crate::scenario::{Family, Scenario};
use crate::spec::ClauseId;

/// A protocol's client for testing its servers. One value serves all the cases of a run.
pub trait ServerDriver: Send + Sync + Sized + 'static {
    /// What a case knows of the server besides its address.
    type State: 'static;

    /// The clause of a failed `expect` in a scenario that covers none.
    const DEFAULT_CLAUSE: ClauseId;
    /// The clause of a request that gets no answer, if not the one that it tests.
    const ANSWER_CLAUSE: Option<ClauseId> = None;
    const FRAMING: Framing;
    /// The folders of `scenarios` that a certificate replays, apart from their `client` folders.
    const SUITES: &[&str];
    /// The game of which a certificate generates a few.
    const GENERATED: Option<Game> = None;

    fn config(&self) -> &ServerConfig;

    /// One case's endpoint. A built-in mock starts its first game at `setup`.
    fn connect(self: &Arc<Self>, setup: &Setup, transcript: &Transcript) -> Result<Endpoint<Self::State>, Stop>;

    fn session<'a>(
        &'a self,
        endpoint: Rc<Endpoint<Self::State>>,
        scenario: &'a Scenario,
    ) -> Result<Box<dyn ServerSession + 'a>, Stop>;

    /// Put those that wait longest first, so that the others run meanwhile.
    fn rust_cases(options: &Options) -> Vec<RustCase<Self::State>>;
}

/// Values that a scenario reads as `$name`. The one named `token` is sent as a bearer token.
pub type Values = Vec<(&'static str, Value)>;

/// A protocol's part of one scenario. As a [`Session`] it performs the steps of the game, and chat.
pub trait ServerSession: Session {
    /// Gives an actor its identity, whose values are read as `$actor.name`.
    fn add_actor(&mut self, name: &str, evidence: &mut Evidence) -> Result<Values, Stop>;

    /// The values in a request by `side`.
    fn values(&self, side: Side) -> Values;

    /// Reads an answer, and applies the rules that every answer must keep.
    fn inspect(&mut self, reply: &Reply, _evidence: &mut Evidence) -> Response {
        Response::of(reply)
    }

    fn call_tool(&mut self, _actor: &str, _tool: &str, _: Value, _: &mut Evidence) -> Result<Response, Stop> {
        Err(Stop::skip("this protocol has no tools"))
    }

    /// The next event for an actor that has opened no stream.
    fn next_update(&mut self, _actor: &str, _evidence: &mut Evidence) -> Result<Response, Stop> {
        Err(Stop::Error(InputError::new("`event` needs an earlier request with `stream: true`").into()))
    }

    /// Shows the game after a raw request, which may have changed it.
    fn follow(&mut self, _sent: &SentRequest, _cue: Cue<'_>, _evidence: &mut Evidence) -> Result<Observation, Stop> {
        Ok(Observation::default())
    }

    /// What `unchanged` compares: all of the game but its clocks and counters.
    fn state(&mut self, _evidence: &mut Evidence) -> Result<Value, Stop> {
        Err(Stop::skip("this protocol shows no game for `unchanged` to compare"))
    }

    /// A player who cannot read `text` in the chat.
    fn lacks_message(&mut self, _text: &str, _evidence: &mut Evidence) -> Result<Option<Side>, Stop> {
        Err(Stop::skip("this protocol has no chat between players"))
    }
}

/// A raw request, with its variables filled in.
pub struct SentRequest {
    pub side: Side,
    pub path: String,
    pub body: String,
    /// `None` if an injected fault kept the answer back, or it is a stream.
    pub reply: Option<Reply>,
}

/// A server of one protocol.
pub trait ServerTarget: Target {
    fn rust_cases(&self, target: &str, options: &Options) -> Vec<Job>;

    /// [`ServerDriver::SUITES`] and [`ServerDriver::GENERATED`].
    fn suites(&self) -> (&'static [&'static str], Option<Game>);
}

pub fn target(driver: impl ServerDriver) -> Arc<dyn ServerTarget> {
    Arc::new(Runner(Arc::new(driver)))
}

struct Runner<D>(Arc<D>);

impl<D: ServerDriver> ServerTarget for Runner<D> {
    fn rust_cases(&self, target: &str, options: &Options) -> Vec<Job> {
        D::rust_cases(options).into_iter().map(|case| case.into_job(&self.0, target, options)).collect()
    }

    fn suites(&self) -> (&'static [&'static str], Option<Game>) {
        (D::SUITES, D::GENERATED)
    }
}

impl<D: ServerDriver> Target for Runner<D> {
    fn open<'a>(&'a self, scenario: &'a Scenario) -> Result<Box<dyn Session + 'a>, Stop> {
        let config = self.0.config();
        config.ensure_time_for(scenario.is_slow)?;
        if config.outside.is_some() && scenario.injects_faults() {
            return Err(Stop::skip("faults can be injected only into the built-in mock"));
        }
        let open = || {
            let endpoint = Rc::new(self.0.connect(&scenario.setup, &Transcript::default())?);
            let session = self.0.session(Rc::clone(&endpoint), scenario)?;
            Ok(Box::new(Script::<D>::new(endpoint, session, scenario)) as _)
        };
        open().map_err(|stop| config.unless_gone(stop))
    }

    fn takes_setups(&self) -> bool {
        self.0.config().outside.is_none()
    }

    fn understands(&self, family: Family) -> bool {
        family == Family::Wire
    }

    fn waits(&self) -> bool {
        self.0.config().outside.is_some()
    }

    fn prepare_retry(&self) {
        self.0.config().begin_retry();
    }
}
