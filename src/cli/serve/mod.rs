//! `serve`: a mock service, and the flags that all of them share.

mod dice;
mod registered;
mod robokade;
mod stockfish;
mod wizard;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use axum::Router;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;

use super::client_flags::host;
use super::console;
use crate::error::Error;
use crate::http::{Access, BodyLimit, Faults, Injection, LOOPBACK, Server, Settings, Transcript};
use crate::input::InputError;
use crate::scenario::values::parse_duration;

/// Run a mock service. The first line of output is its base URL
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove serve wizard --port 8080 --log")]
pub struct Args {
    #[command(subcommand)]
    service: Service,
}

#[derive(Debug, clap::Subcommand)]
enum Service {
    Wizard(wizard::Args),
    Robokade(robokade::Args),
    Dice(dice::Args),
    Stockfish(stockfish::Args),
    #[command(flatten)]
    Registered(registered::Args),
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        match self.service {
            Service::Wizard(args) => args.execute(),
            Service::Robokade(args) => args.execute(),
            Service::Dice(args) => args.execute(),
            Service::Stockfish(args) => args.execute(),
            Service::Registered(args) => args.execute(),
        }
    }
}

/// The flags of any service.
#[derive(Debug, clap::Args)]
struct Listening {
    /// The port to listen on; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 0)]
    port: u16,
    /// The address to listen on. Whoever can reach it can also use the /_control/ routes
    #[arg(long, value_name = "ADDRESS", default_value_t = LOOPBACK.ip())]
    bind: IpAddr,
    /// The host name in the URL that is printed, for clients in a container or on another machine
    #[arg(long, value_name = "HOST", value_parser = host)]
    advertise: Option<String>,
    /// Let the pages of ORIGIN, such as http://localhost:5173, call any route; `*` lets every page. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    cors: Vec<String>,
    /// Log each request, answer and event, without tokens, to standard error or to the end of FILE
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    log: Option<Option<PathBuf>>,
    /// Inject a fault, as NAME[,on=PATH][,after=N][,every=N][,times=N]. An unknown name lists them all
    #[arg(long = "fault", value_name = "FAULT")]
    faults: Vec<Injection>,
}

/// The flags of a service where games are played.
#[derive(Debug, clap::Args)]
struct Common {
    #[command(flatten)]
    listening: Listening,
    /// Decides all that the service leaves to chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How long a lone client waits before an opponent turns up, or `never`
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = read_wait)]
    opponent_after: Duration,
}

fn origin(text: &str) -> Result<String, &'static str> {
    let origin = url::Url::parse(text).ok().map(|url| url.origin()).filter(url::Origin::is_tuple);
    let any = (text == "*").then(|| text.into());
    any.or(origin.map(|origin| origin.ascii_serialization()))
        .ok_or("write an origin such as http://localhost:5173, or `*`")
}

fn read_wait(text: &str) -> Result<Duration, &'static str> {
    let never = text.eq_ignore_ascii_case("never").then_some(Duration::MAX);
    never.or_else(|| parse_duration(text)).ok_or("write a time such as 0s or 5s, or `never`")
}

impl Common {
    fn opponent_after(&self) -> Option<Duration> {
        Some(self.opponent_after).filter(|&wait| wait < Duration::MAX)
    }

    fn serve(&self, router: Router) -> Result<ExitCode, Error> {
        self.listening.serve(router)
    }
}

impl Listening {
    fn serve(&self, router: Router) -> Result<ExitCode, Error> {
        self.serve_with(router, None)
    }

    /// Prints the base URL, and serves until Ctrl-C or SIGTERM.
    fn serve_with(&self, router: Router, limit: Option<BodyLimit>) -> Result<ExitCode, Error> {
        let faults = Faults::default();
        self.faults.iter().cloned().for_each(|injection| faults.inject(injection));
        let router = faults.around(router);
        let router = match self.log()? {
            Some(log) => log.around(router),
            None => router,
        };
        let mut signals = Signals::new([SIGINT, SIGTERM]).map_err(|error| self.cannot_listen(error))?;
        let server = self.start(router, limit)?;
        console::out(format_args!("{}\n", server.url()));
        signals.forever().next();
        Ok(ExitCode::SUCCESS)
    }

    fn start(&self, router: Router, limit: Option<BodyLimit>) -> Result<Server, Error> {
        let access = Access { origins: self.cors.clone(), advertised: self.advertise.clone() };
        Server::start_with(router, self.address(), Settings { body_limit: limit, access })
            .map_err(|error| self.cannot_listen(error))
    }

    fn address(&self) -> SocketAddr {
        SocketAddr::new(self.bind, self.port)
    }

    fn cannot_listen(&self, error: io::Error) -> Error {
        Error::Unreachable(format!("cannot listen on {}: {error}", self.address()))
    }

    fn log(&self) -> Result<Option<Transcript>, InputError> {
        Ok(match &self.log {
            None => None,
            // A person wants the start of each message, and `capture=` all of it.
            Some(None) if io::stderr().is_terminal() => {
                Some(Transcript::logged(|log, entry| console::err(log.line(entry) + "\n")))
            }
            Some(None) => Some(Transcript::logged(|log, entry| console::err(log.log_lines(entry)))),
            Some(Some(path)) => {
                let file = File::options().create(true).append(true).open(path);
                let file = file.map_err(|error| InputError::unwritable(path, error))?;
                // A full disk should not stop the games.
                let path = path.clone();
                Some(Transcript::logged(move |log, entry| {
                    (&file)
                        .write_all(log.log_lines(entry).as_bytes())
                        .unwrap_or_else(|error| console::note_loss(&path, error));
                }))
            }
        })
    }
}
