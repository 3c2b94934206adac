//! The faults that can be injected, and when each strikes.

use std::fmt;
use std::str::FromStr;

use axum::http::StatusCode;
use clap::ValueEnum;

/// Something that a network or a busy service does to a client.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Fault {
    /// A comment (in ndjson, a blank line) comes before an event.
    Heartbeats,
    /// An event with empty data comes before an event.
    EmptyEvents,
    /// An event arrives in pieces: cut in its field name, in its value and before its last newline.
    SplitEvents,
    /// An event is cut in the middle of a multi-byte character.
    SplitCharacters,
    /// Lines end with CRLF, and arrive cut between the two.
    Crlf,
    /// An event's JSON is spread over several `data:` lines.
    MultiLine,
    /// An event holds a raw U+2028 and U+0085 in a string.
    UnicodeSeparators,
    /// Events carry rising ids.
    EventIds,
    /// An event is sent twice.
    RepeatedState,
    /// After an event, the one before it is sent again.
    StaleState,
    /// The stream ends cleanly in place of an event.
    CloseStream,
    /// The connection breaks in the middle of an event.
    CutStream,
    /// The stream stays open, and falls silent for good.
    StallStream,
    /// A request gets 502 with an HTML page.
    ErrorPage,
    /// A request gets 429 with plain text and `Retry-After: 2`.
    RateLimit,
    /// A request gets 429 with plain text and no `Retry-After`.
    BareRateLimit,
    /// A request takes effect, and is never answered.
    Unanswered,
    /// A request has no effect, and is never answered.
    LostRequest,
    /// A request takes effect, and its answer comes a second late.
    LateAnswer,
    /// A request gets an answer that a test has prepared.
    #[value(skip)]
    Canned,
}

impl Fault {
    /// Whether it strikes requests, rather than a stream's events.
    pub fn strikes_requests(self) -> bool {
        use Fault::*;
        matches!(self, ErrorPage | RateLimit | BareRateLimit | Unanswered | LostRequest | LateAnswer | Canned)
    }

    pub fn withholds_answer(self) -> bool {
        matches!(self, Self::Unanswered | Self::LostRequest)
    }

    pub fn ends_stream(self) -> bool {
        matches!(self, Self::CloseStream | Self::CutStream | Self::StallStream)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().as_ref().map_or("prepared-answer", |value| value.get_name()))
    }
}

/// A JSON answer in place of the service's own.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Canned {
    pub status: StatusCode,
    pub json: String,
    /// Whether the service still acts on the request.
    pub takes_effect: bool,
}

/// A fault, and which of the requests or events that it could strike it does strike.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Injection {
    pub fault: Fault,
    /// Only where the path holds this text, or ends with it if `$` follows.
    pub path: String,
    /// How many to let by first.
    pub after: u32,
    /// From then on, strike one and let `every - 1` by.
    pub every: u32,
    pub times: Option<u32>,
    canned: Option<Canned>,
}

impl Injection {
    pub fn always(fault: Fault) -> Self {
        Self { fault, path: String::new(), after: 0, every: 1, times: None, canned: None }
    }

    pub fn once(fault: Fault) -> Self {
        Self { times: Some(1), ..Self::always(fault) }
    }

    /// Answers one request with `canned`.
    pub fn answer(canned: Canned) -> Self {
        Self { canned: Some(canned), ..Self::once(Fault::Canned) }
    }

    pub fn canned(&self) -> Option<&Canned> {
        self.canned.as_ref()
    }

    pub fn on(self, path: &str) -> Self {
        Self { path: path.into(), ..self }
    }

    pub fn after(self, after: u32) -> Self {
        Self { after, ..self }
    }

    pub fn applies_to(&self, path: &str) -> bool {
        self.path.strip_suffix('$').map_or_else(|| path.contains(&self.path), |end| path.ends_with(end))
    }

    /// Whether it strikes the candidate with this number, from 0.
    pub fn strikes(&self, candidate: u32) -> bool {
        candidate.checked_sub(self.after).is_some_and(|since| {
            since.is_multiple_of(self.every) && self.times.is_none_or(|times| since / self.every < times)
        })
    }
}

/// `NAME[,on=PATH][,after=N][,every=N][,times=N]`. With no numbers, a fault that interrupts play
/// strikes every fifth time, so that a game can go on, and any other strikes always.
impl FromStr for Injection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(',').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let fault = Fault::from_str(name, true).map_err(|_| {
            let names: Vec<String> = Fault::value_variants().iter().map(Fault::to_string).collect();
            format!("unknown fault `{name}`; the faults are {}", names.join(", "))
        })?;
        let (mut injection, mut counted) = (Self::always(fault), false);
        for part in parts {
            let (key, value) = part.split_once('=').unwrap_or((part, ""));
            let number = |least: u32| {
                let number = value.parse().ok().filter(|&number| number >= least);
                number.ok_or_else(|| format!("`{key}` takes a whole number from {least}, not `{value}`"))
            };
            match key {
                "on" => injection.path = value.into(),
                "after" => injection.after = number(0)?,
                "every" => injection.every = number(1)?,
                "times" => injection.times = Some(number(1)?),
                _ => return Err(format!("unknown option `{key}`; the options are on, after, every and times")),
            }
            counted |= key != "on";
        }
        if !counted && (fault.strikes_requests() || fault.ends_stream()) {
            (injection.after, injection.every) = (4, 5);
        }
        Ok(injection)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn struck(text: &str) -> Vec<u32> {
        let injection: Injection = text.parse().unwrap();
        (0..10).filter(|&candidate| injection.strikes(candidate)).collect()
    }

    #[test]
    fn options_choose_what_is_struck() {
        assert_eq!(struck("crlf").len(), 10);
        assert_eq!(struck("rate-limit,on=/move"), [4, 9]);
        assert_eq!(struck("rate-limit, after=1, every=3, times=2"), [1, 4]);
        assert_eq!("crlf,every=0".parse::<Injection>().unwrap_err(), "`every` takes a whole number from 1, not `0`");
    }
}
