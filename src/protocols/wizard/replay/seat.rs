//! One guest of the server under test, who checks everything that comes back.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use serde_json::Value;

use super::snapshot::{self, verdict};
use super::{Driver, Endpoint, breach};
use crate::conformance::Window;
use crate::conformance::server::{pause, summary, unanswered};
use crate::finding::{Evidence, Stop};
use crate::http::{Client, Events, Framing, HttpCall, HttpError, Reply, block_on};
use crate::input::excerpt;
use crate::protocols::wizard::mock::{Action, Guest, Request, Seen, SeenGame};
use crate::spec::ClauseId;
use crate::spec::wizard_api::*;

const POLL_EVERY: Duration = Duration::from_millis(100);

/// An answer other than a success.
#[derive(Debug, Clone)]
pub struct ErrorAnswer {
    pub status: StatusCode,
    pub code: Option<String>,
}

impl ErrorAnswer {
    pub fn of(reply: &Reply, evidence: &mut Evidence) -> Self {
        let code = reply.json::<Value>().ok().and_then(|json| Some(excerpt(json["error"].as_str()?, 60).into_owned()));
        let refusal = Self { status: reply.status, code };
        if (refusal.code.is_some() && matches!(reply.status.as_u16(), 400..500 | 503)) || refusal.is_misshapen() {
            let flaw = refusal.is_misshapen().then(|| format!("a refusal has no `error` code: {}", summary(reply)));
            verdict(evidence, ERROR_SHAPE, flaw);
        }
        refusal
    }

    /// Whether it lacks its code. A proxy in front of the server may answer other statuses in its own way.
    pub fn is_misshapen(&self) -> bool {
        self.code.is_none() && matches!(self.status.as_u16(), 400..=403 | 409 | 422 | 503)
    }

    pub fn is(&self, status: u16, code: &str) -> bool {
        self.status == status && self.code.as_deref() == Some(code)
    }
}

impl fmt::Display for ErrorAnswer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.status.as_u16())?;
        self.code.iter().try_for_each(|code| write!(f, " {code}"))
    }
}

/// Dropping it resigns its game, or cancels its search.
pub struct Seat {
    driver: Arc<Driver>,
    pub guest: Guest,
    pub stream: Option<Events>,
    /// The newest snapshot, and when the server made the last one that answered a request.
    pub seen: Seen,
    pub window: Window,
    /// Whether faults are being injected, so that a broken stream is no fault of the server's.
    pub is_faulted: bool,
    /// The minutes of its last search.
    searched_for: Option<u8>,
}

impl Seat {
    /// A new guest, with no stream yet.
    pub fn join(endpoint: &Endpoint, evidence: &mut Evidence) -> Result<Self, Stop> {
        let reply = Self::send(endpoint.http.post("/session").form(&[]), evidence)?;
        if matches!(reply.status.as_u16(), 502..=504) {
            return Err(Stop::unreachable(format!("the server is down: POST /session gives {}", reply.status)));
        }
        let json: Value = reply.json().unwrap_or_default();
        let sendable = |token: &&str| !token.is_empty() && token.bytes().all(|byte| byte.is_ascii_graphic());
        let Some(token) = json["token"].as_str().filter(sendable) else {
            return Err(breach(SESSION_CREATE, format!("POST /session gives no token: {}", summary(&reply))).into());
        };
        let flaw = match json["player"].as_str() {
            _ if reply.status != 201 => Some(format!("POST /session answers {}, not 201", reply.status.as_u16())),
            Some(name) if name.starts_with("Guest ") => None,
            _ => Some(format!("`player` is {}, which does not start with \"Guest \"", json["player"])),
        };
        verdict(evidence, SESSION_CREATE, flaw);
        let (guest, window) = (Guest::new(&endpoint.http, token.into()), Window::since(reply.sent));
        Ok(Self {
            driver: Arc::clone(&endpoint.state),
            guest,
            stream: None,
            seen: Seen::default(),
            window,
            is_faulted: false,
            searched_for: None,
        })
    }

    /// The same guest with no stream, for another game.
    pub fn resume(&self) -> Self {
        Self {
            driver: Arc::clone(&self.driver),
            guest: self.guest.clone(),
            stream: None,
            seen: self.seen.clone(),
            ..*self
        }
    }

    pub fn send(call: HttpCall, evidence: &mut Evidence) -> Result<Reply, Stop> {
        block_on(call.send()).inspect(|_| evidence.held(HTTP_ANSWERS)).map_err(|error| unanswered(HTTP_ANSWERS, &error))
    }

    /// Opens a stream, in place of any other. Where that fails, the guest polls from now on.
    pub fn listen(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        let flaw = match block_on(self.guest.get("/events").open(Framing::Sse)) {
            Ok(Ok(events)) => {
                let announced = Framing::of(events.headers()) == Some(Framing::Sse);
                self.stream = Some(events);
                (!announced).then(|| "GET /events does not answer as text/event-stream".to_owned())
            }
            Ok(Err(reply)) => Some(format!("GET /events answers {}", summary(&reply))),
            Err(error) => return Err(unanswered(HTTP_ANSWERS, &error)),
        };
        if let Some(flaw) = flaw.filter(|_| !self.is_faulted) {
            evidence.breach(breach(EVENTS_FORMAT, flaw));
        }
        Ok(())
    }

    /// The game that the guest is in, or has just finished.
    pub fn game(&self) -> Result<&SeenGame, Stop> {
        let lost =
            || breach(SNAPSHOT_ANSWER, format!("the guest's game is gone: `status` is {}", self.seen.status)).into();
        self.seen.game.as_ref().ok_or_else(lost)
    }

    pub fn refresh(&mut self, evidence: &mut Evidence) -> Result<(), Stop> {
        let reply = Self::send(self.guest.get("/state"), evidence)?;
        if !reply.status.is_success() {
            return Err(breach(SNAPSHOT_ANSWER, format!("GET /state answers {}", summary(&reply))).into());
        }
        self.take(&reply, "GET /state", evidence)
    }

    /// Makes a request. After a success, `seen` shows what came of it.
    pub fn ask(&mut self, request: &Request, evidence: &mut Evidence) -> Result<Result<(), ErrorAnswer>, Stop> {
        let reply = Self::send(self.guest.request(request), evidence)?;
        if !reply.status.is_success() {
            return Ok(Err(ErrorAnswer::of(&reply, evidence)));
        }
        if let Request::Search { minutes } = request {
            self.searched_for = Some(*minutes);
        }
        let what = format!("POST {}", request.encode().0);
        let stated = matches!(request, Request::Search { .. } | Request::Game { action: Action::Move { .. }, .. });
        if stated || reply.json::<Value>().is_ok_and(|json| json["status"].is_string() && json["version"].is_number()) {
            self.take(&reply, &what, evidence)?;
        } else {
            self.refresh(evidence)?;
        }
        Ok(Ok(()))
    }

    /// The refusal of a request that may well be told 429, if it is refused.
    pub fn ask_once(&self, request: &Request, evidence: &mut Evidence) -> Result<Option<ErrorAnswer>, Stop> {
        let reply = Self::send(self.guest.request(request).without_retry(), evidence)?;
        Ok((!reply.status.is_success()).then(|| ErrorAnswer::of(&reply, evidence)))
    }

    /// Like [`Self::ask`], where a refusal breaks `clause`.
    pub fn demand(&mut self, request: &Request, clause: ClauseId, evidence: &mut Evidence) -> Result<(), Stop> {
        let refused = |refusal| breach(clause, format!("POST {} is refused with {refusal}", request.encode().0)).into();
        self.ask(request, evidence)?.map_err(refused)
    }

    /// An action in the guest's own game.
    pub fn request(&self, action: Action) -> Result<Request, Stop> {
        Ok(Request::Game { game: self.game()?.id, action })
    }

    /// Polls until a snapshot is as `wanted`, and says whether one was.
    pub fn poll(
        &mut self,
        within: Duration,
        wanted: impl Fn(&Seen) -> bool,
        evidence: &mut Evidence,
    ) -> Result<bool, Stop> {
        let (started, mut polled) = (Instant::now(), false);
        while !wanted(&self.seen) {
            if polled && self.window.earliest >= started + within {
                return Ok(false);
            }
            if polled {
                pause(POLL_EVERY)?;
            }
            self.refresh(evidence)?;
            polled = true;
        }
        Ok(true)
    }

    /// Learns of a change that `clause` says the stream brings, or else by asking. Says whether the
    /// change is there at all.
    pub fn follow(
        &mut self,
        clause: ClauseId,
        change: &str,
        wanted: impl Fn(&Seen) -> bool,
        evidence: &mut Evidence,
    ) -> Result<bool, Stop> {
        if wanted(&self.seen) {
            return Ok(true);
        }
        let event_timeout = if self.is_faulted { Duration::from_secs(1) } else { self.driver.event_timeout(clause) };
        if self.hear(event_timeout, &wanted, evidence) {
            evidence.held(clause);
            return Ok(true);
        }
        let silent = self.stream.take().is_some();
        if self.is_faulted {
            self.listen(evidence)?;
        }
        let changed = self.poll(Duration::ZERO, &wanted, evidence)?;
        if silent && !self.is_faulted {
            self.driver.note_missed(clause);
            if changed {
                evidence
                    .breach(breach(clause, format!("GET /state shows {change}, but the stream never did")).timed_out());
            }
            self.listen(evidence)?;
        }
        Ok(changed)
    }

    /// Reads the stream until a snapshot is as `wanted`, and says whether one was.
    pub fn hear(&mut self, within: Duration, wanted: impl Fn(&Seen) -> bool, evidence: &mut Evidence) -> bool {
        let deadline = Instant::now() + within;
        while let Some((stream, left)) = self.stream.as_mut().zip(deadline.checked_duration_since(Instant::now())) {
            let read = match block_on(stream.event(left)) {
                Err(HttpError::Silent(_)) => break,
                Ok(Some(event)) if event.data.contains('\n') && !self.is_faulted => {
                    Err(breach(EVENTS_FORMAT, "a snapshot is spread over several `data:` lines").into())
                }
                Ok(Some(event)) => snapshot::read(event.data.as_bytes(), EVENTS_FORMAT, "an event", evidence),
                Ok(None) => Err(breach(EVENTS_FORMAT, "the server closed the stream").into()),
                Err(error) => Err(breach(EVENTS_FORMAT, format!("on the stream, the server {error}")).into()),
            };
            match read {
                // An event may have been made before the last answer, and read after it.
                Ok(seen) if seen.version < self.seen.version || !wanted(&seen) => {}
                Ok(seen) => {
                    snapshot::check_version(&self.seen, &seen, evidence);
                    self.seen = seen;
                    return true;
                }
                Err(flaw) => {
                    self.stream = None;
                    if !self.is_faulted {
                        evidence.breach(*flaw);
                    }
                }
            }
        }
        false
    }

    fn take(&mut self, reply: &Reply, request: &str, evidence: &mut Evidence) -> Result<(), Stop> {
        self.window = Window::since(reply.sent);
        let what = format!("the answer to {request}");
        let seen = snapshot::read(&reply.body, SNAPSHOT_ANSWER, &what, evidence).map_err(Stop::Diverged)?;
        snapshot::check_version(&self.seen, &seen, evidence);
        self.seen = seen;
        Ok(())
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        let over = self.seen.game.as_ref().is_some_and(|game| game.finished);
        let Some(http) = self.driver.config.outside.as_ref().filter(|_| !over) else { return };
        // Off the record, so that the transcript ends with what went wrong.
        let guest = Guest::new(http, self.guest.token.clone());
        let leave = async {
            let game = match self.seen.playing() {
                Some(game) => game.id,
                // Our last snapshot may be out of date, or may have been unreadable.
                None => {
                    let state = async || guest.get("/state").send().await.ok()?.json::<Value>().ok();
                    let waiting = state().await.filter(|state| state["status"] == "searching");
                    if let Some(minutes) = waiting.and(self.searched_for) {
                        pair_off(http, minutes).await;
                    }
                    guest.request(&Request::Cancel).send().await.ok()?;
                    let state = state().await?;
                    state["game"].as_i64().filter(|_| state["status"] == "playing")?
                }
            };
            guest.request(&Request::Game { game, action: Action::Resign }).send().await.ok()
        };
        let _ = block_on(async { tokio::time::timeout(self.driver.config.timeout, leave).await });
    }
}

/// Takes a waiting guest out of its queue by giving it a game. If a server ignored its `/cancel`,
/// later cases would take it for a stranger.
async fn pair_off(http: &Client, minutes: u8) -> Option<()> {
    let session: Value = http.post("/session").form(&[]).send().await.ok()?.json().ok()?;
    let partner = Guest::new(http, session["token"].as_str()?.into());
    let state: Value = partner.request(&Request::Search { minutes }).send().await.ok()?.json().ok()?;
    let leave = state["game"].as_i64().map_or(Request::Cancel, |game| Request::Game { game, action: Action::Resign });
    partner.request(&leave).send().await.ok().map(drop)
}
