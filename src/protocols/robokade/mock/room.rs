//! A table on a running clock, shared by those who act on it and those who wait for it.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;

use super::Refused;
use super::archive::Archive;
use super::table::Table;
use crate::http::{Machine, Shared, Time, lock};

#[derive(Clone)]
pub struct Room(Shared<Watched>);

struct Watched {
    table: Table,
    changes: watch::Sender<()>,
    archive: Arc<Mutex<Archive>>,
}

impl Watched {
    fn publish(&mut self) {
        for record in self.table.take_finished() {
            lock(&self.archive).add(record);
        }
        self.changes.send_replace(());
    }
}

impl Machine for Watched {
    fn next_deadline(&self) -> Option<Duration> {
        self.table.next_event_at()
    }

    fn tick(&mut self, _now: Duration) {
        self.table.step();
        self.publish();
    }
}

impl Room {
    pub fn new(table: Table, time: Time, archive: Arc<Mutex<Archive>>) -> Self {
        Self(Shared::new(Watched { table, changes: watch::Sender::default(), archive }, time))
    }

    pub fn read<T>(&self, look: impl FnOnce(&Table, Duration) -> T) -> T {
        self.0.with(|watched, now| look(&watched.table, now))
    }

    /// Changes the table, and wakes whoever waits for it.
    pub fn change<T>(&self, act: impl FnOnce(&mut Table, Duration) -> T) -> T {
        self.0.with(|watched, now| {
            let result = act(&mut watched.table, now);
            watched.publish();
            result
        })
    }

    /// A seat's next update, or after `limit` the state as it stands. Nothing is used up if the wait is dropped.
    pub async fn update(&self, seat: usize, limit: Duration) -> Result<Value, Refused> {
        let (mut changes, since) = self.0.with(|watched, now| (watched.changes.subscribe(), now));
        loop {
            let answer = self.0.with(|Watched { table, .. }, now| {
                let due = table.update_due_at(seat, since).unwrap_or(Duration::MAX).min(since + limit);
                if due <= now { Ok(table.update(seat, now)) } else { Err(due) }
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
