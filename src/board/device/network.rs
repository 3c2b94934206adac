//! The world beyond a board's radio, on board time: the home network, and the engine behind it.

use std::time::Duration;

use touchmove_logic::Link;

use super::{Event, EventKind, Reply, Request};
use crate::stockfish::{Engine, Response};

/// How long the home network takes to accept or refuse a board.
const JOINING_TIME: Duration = Duration::from_millis(200);

/// Every method that takes `events` appends what an observer would have seen at time `now`.
#[derive(Debug, Default)]
pub struct Network {
    engine: Engine,
    wifi_down: bool,
    radio: Radio,
}

/// What a board forgets with its power.
#[derive(Debug, Default)]
struct Radio {
    access_point: bool,
    joined_at: Option<Duration>,
    call: RequestState,
}

#[derive(Debug, Default)]
enum RequestState {
    #[default]
    Closed,
    Unanswered,
    AnsweredAt(Duration, Response),
}

/// How far the latest request has come.
#[derive(Debug)]
pub enum Progress {
    Pending,
    Unreachable,
    Answered(Response),
}

impl Network {
    pub fn set_wifi(&mut self, up: bool) {
        self.wifi_down = !up;
    }

    pub fn is_wifi_up(&self) -> bool {
        !self.wifi_down
    }

    pub fn script(&mut self, reply: Reply) {
        self.engine.script(reply);
    }

    pub fn forget_replies(&mut self) {
        self.engine = Engine::default();
    }

    pub fn cut_power(&mut self) {
        self.radio = Radio::default();
    }

    pub fn open_access_point(&mut self, name: &str, password: &str, now: Duration, events: &mut Vec<Event>) {
        self.radio.access_point = true;
        events.push(Event {
            at: now,
            kind: EventKind::AccessPointOpened { name: name.into(), password: password.into() },
        });
    }

    pub fn close_access_point(&mut self, now: Duration, events: &mut Vec<Event>) {
        if std::mem::take(&mut self.radio.access_point) {
            events.push(Event { at: now, kind: EventKind::AccessPointClosed });
        }
    }

    pub fn join(&mut self, now: Duration, events: &mut Vec<Event>) {
        self.radio.joined_at = Some(now + JOINING_TIME);
        events.push(Event { at: now, kind: EventKind::Joining });
    }

    pub fn leave(&mut self) {
        self.radio.joined_at = None;
    }

    pub fn link(&self, now: Duration) -> Link {
        match self.radio.joined_at {
            Some(at) if now < at => Link::Joining,
            Some(_) if !self.wifi_down => Link::Up,
            _ => Link::Down,
        }
    }

    /// Opens a connection in place of any earlier one. Whatever its host, it reaches the mock engine.
    pub fn connect(&mut self, now: Duration, events: &mut Vec<Event>) -> bool {
        self.radio.call = RequestState::Closed;
        let accepted = self.link(now) == Link::Up && self.engine.connect();
        if !accepted {
            events.push(Event { at: now, kind: EventKind::Refused });
        }
        accepted
    }

    /// Sends a request on the connection, and says when the answer will come, if ever.
    pub fn send(&mut self, request: Request, now: Duration, events: &mut Vec<Event>) -> Option<Duration> {
        let response = self.engine.respond(&request.method, &request.target);
        events.push(Event { at: now, kind: EventKind::Request(request) });
        let due = response.as_ref().map(|response| now.saturating_add(response.delay));
        self.radio.call = due
            .zip(response)
            .map_or(RequestState::Unanswered, |(due, response)| RequestState::AnsweredAt(due, response));
        due
    }

    /// Connects and sends, as [`touchmove_logic::Hardware::request`] asks.
    pub fn get(&mut self, host: &str, target: &str, now: Duration, events: &mut Vec<Event>) {
        if self.connect(now, events) {
            let (host, method, target) = (host.into(), "GET".into(), target.into());
            self.send(Request { host, port: 443, tls: true, method, target }, now, events);
        }
    }

    /// Hands the answer over once it is due, which closes the connection.
    pub fn poll(&mut self, now: Duration, events: &mut Vec<Event>) -> Progress {
        match std::mem::take(&mut self.radio.call) {
            RequestState::Closed => Progress::Unreachable,
            RequestState::AnsweredAt(due, response) if due <= now => {
                let kind = EventKind::Response { status: response.status, best_move: response.best_move() };
                events.push(Event { at: now, kind });
                Progress::Answered(response)
            }
            open => {
                self.radio.call = open;
                Progress::Pending
            }
        }
    }
}
