//! A service's time, virtual or real, and a state machine that it drives.

use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use tokio::sync::watch;

use super::{lock, runtime};

/// The time since a service started.
#[derive(Debug, Clone)]
pub struct Time {
    started: Option<Instant>,
    skipped: watch::Sender<Duration>,
}

impl Time {
    pub fn real() -> Self {
        Self { started: Some(Instant::now()), ..Self::simulated() }
    }

    /// Time that stands still until it is advanced.
    pub fn simulated() -> Self {
        Self { started: None, skipped: watch::Sender::default() }
    }

    pub fn now(&self) -> Duration {
        self.skipped.borrow().saturating_add(self.started.map_or(Duration::ZERO, |started| started.elapsed()))
    }

    /// Skips ahead, on real time too.
    pub fn advance(&self, time: Duration) {
        self.skipped.send_modify(|skipped| *skipped = skipped.saturating_add(time));
    }

    pub async fn sleep_until(&self, deadline: Duration) {
        let mut skips = self.skipped.subscribe();
        while let Some(left) = deadline.checked_sub(self.now()).filter(|left| !left.is_zero()) {
            tokio::select! {
                _ = skips.changed() => {}
                () = tokio::time::sleep(left), if self.started.is_some() => {}
            }
        }
    }
}

/// A service's state, which is told the time and never reads a clock.
pub trait Machine: Send + 'static {
    /// When something next happens unprompted, such as a flag fall. Asked often, so keep it cheap.
    fn next_deadline(&self) -> Option<Duration>;

    /// Does what is due at `now`, which is the deadline just given, and so moves that deadline on.
    fn tick(&mut self, now: Duration);
}

/// A machine shared between routes, and woken at its deadlines.
pub struct Shared<M>(Arc<Inner<M>>);

struct Inner<M> {
    machine: Mutex<M>,
    time: Time,
    /// Never later than the machine's next deadline.
    wake_at: watch::Sender<Duration>,
}

impl<M> Clone for Shared<M> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<M: Machine> Shared<M> {
    pub fn new(machine: M, time: Time) -> Self {
        let (wake_at, changes) = watch::channel(machine.next_deadline().unwrap_or(Duration::MAX));
        let inner = Arc::new(Inner { machine: Mutex::new(machine), time: time.clone(), wake_at });
        runtime().spawn(Self::wake_at_deadlines(Arc::downgrade(&inner), time, changes));
        Self(inner)
    }

    pub fn time(&self) -> &Time {
        &self.0.time
    }

    /// Lets everything that is due happen, in order, then calls `act` with the machine and the time.
    pub fn with<T>(&self, act: impl FnOnce(&mut M, Duration) -> T) -> T {
        let mut machine = lock(&self.0.machine);
        let now = self.0.time.now();
        while let Some(due) = machine.next_deadline().filter(|&due| due <= now) {
            machine.tick(due);
        }
        let result = act(&mut machine, now);
        let (next, wake_at) = (machine.next_deadline().unwrap_or(Duration::MAX), *self.0.wake_at.borrow());
        if next < wake_at || wake_at <= now {
            self.0.wake_at.send_replace(next);
        }
        result
    }

    async fn wake_at_deadlines(inner: Weak<Inner<M>>, time: Time, mut wake_at: watch::Receiver<Duration>) {
        loop {
            let deadline = *wake_at.borrow_and_update();
            tokio::select! {
                changed = wake_at.changed() => if changed.is_err() { return },
                () = time.sleep_until(deadline), if deadline < Duration::MAX => match inner.upgrade() {
                    Some(inner) => Self(inner).with(|_, _| ()),
                    None => return,
                },
            }
        }
    }
}
