//! A match on a running clock, shared by those who act on it and those who wait for it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;

use super::Refused;
use super::archive::Archive;
use super::hosted_match::HostedMatch;
use crate::http::{Machine, Shared, Time, lock};

#[derive(Clone)]
pub struct Room(Shared<Watched>);

struct Watched {
    hosted: HostedMatch,
    changes: watch::Sender<()>,
    archive: Arc<Mutex<Archive>>,
}

impl Watched {
    fn publish(&mut self) {
        for record in self.hosted.take_finished() {
            lock(&self.archive).add(record);
        }
        self.changes.send_replace(());
    }
}

impl Machine for Watched {
    fn next_deadline(&self) -> Option<Duration> {
        self.hosted.next_event_at()
    }

    fn tick(&mut self, _now: Duration) {
        self.hosted.step();
        self.publish();
    }
}

impl Room {
    pub fn new(hosted: HostedMatch, time: Time, archive: Arc<Mutex<Archive>>) -> Self {
        Self(Shared::new(Watched { hosted, changes: watch::Sender::default(), archive }, time))
    }

    pub fn read<T>(&self, look: impl FnOnce(&HostedMatch, Duration) -> T) -> T {
        self.0.with(|watched, now| look(&watched.hosted, now))
    }

    /// Changes the match, and wakes whoever waits for it.
    pub fn change<T>(&self, act: impl FnOnce(&mut HostedMatch, Duration) -> T) -> T {
        self.0.with(|watched, now| {
            let result = act(&mut watched.hosted, now);
            watched.publish();
            result
        })
    }

    /// A seat's next update, or after `limit` the state as it stands. Nothing is used up if the wait is dropped.
    pub async fn update(&self, seat: usize, limit: Duration) -> Result<Value, Refused> {
        let (mut changes, since) = self.0.with(|watched, now| (watched.changes.subscribe(), now));
        loop {
            let answer = self.0.with(|Watched { hosted, .. }, now| {
                let due = hosted.update_due_at(seat, since).unwrap_or(Duration::MAX).min(since + limit);
                if due <= now { Ok(hosted.update(seat, now)) } else { Err(due) }
            });
            match answer {
                Ok(update) => return update,
                Err(due) => tokio::select! {
                    _ = changes.changed() => {}
                    () = self.0.time().sleep_until(due) => {}
                },
            }
        }
    }
}

/// One agent's seat in a room.
#[derive(Clone)]
pub struct Place {
    pub room: Room,
    pub seat: usize,
}
