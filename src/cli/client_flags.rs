//! The flags that say how a bot and its mock reach each other.

use std::net::IpAddr;

use url::{Host, Url};

use crate::run::{ClientOptions, Options};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Bots")]
pub struct ClientFlags {
    /// The https base URL that the bot's own code names. A proxy serves it from the mock, and forwards nothing
    #[arg(long, value_name = "URL", value_parser = https_url)]
    intercept: Option<Url>,
    /// The secret that a webhook checks signatures with [default: TOUCHMOVE_SECRET for webhook=URL, else a new one]
    #[arg(long, value_name = "TEXT")]
    secret: Option<String>,
    /// Where the handler of webhook=COMMAND takes deliveries [default: /]
    #[arg(long, value_name = "PATH", value_parser = webhook_path)]
    webhook_path: Option<String>,
    /// The mock's port, for a bot or a webhook that you start yourself [default: any free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The mock's address, for a bot in a container or on another machine [default: 127.0.0.1]
    #[arg(long, value_name = "ADDRESS")]
    bind: Option<IpAddr>,
    /// The host name in the URL that such a bot is given
    #[arg(long, value_name = "HOST", value_parser = host)]
    advertise: Option<String>,
}

pub fn https_url(text: &str) -> Result<Url, &'static str> {
    let is_base = |url: &Url| url.scheme() == "https" && url.query().is_none() && url.password().is_none();
    let has_plain_path = |url: &Url| !url.path().contains(['{', '}', '*']) && !url.path().contains("//");
    Url::parse(text.trim())
        .ok()
        .filter(is_base)
        .filter(has_plain_path)
        .ok_or("write a base URL such as https://chess.example/api")
}

pub fn webhook_path(text: &str) -> Result<String, &'static str> {
    text.starts_with('/').then(|| text.into()).ok_or("a path starts with a slash")
}

pub fn host(text: &str) -> Result<String, &'static str> {
    let host = Host::parse(text).or_else(|_| Host::parse(&format!("[{text}]")));
    host.map(|host| host.to_string()).map_err(|_| "write a host name or an address, without a port")
}

impl ClientFlags {
    /// `options`, with these.
    pub fn apply(self, mut options: Options) -> Options {
        let Self { intercept, secret, webhook_path, port, bind, advertise } = self;
        // The secret stays out of reports.
        let repeated = [
            ("--intercept", intercept.as_ref().map(Url::to_string)),
            ("--webhook-path", webhook_path.clone()),
            ("--port", port.map(|port| port.to_string())),
            ("--bind", bind.map(|address| address.to_string())),
            ("--advertise", advertise.clone()),
        ];
        options.again_flags.extend(repeated.into_iter().filter_map(|(flag, value)| Some(vec![flag.into(), value?])));
        Options { client: ClientOptions { port, bind, advertise, intercept, secret, webhook_path }, ..options }
    }
}
