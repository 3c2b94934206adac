//! Work that Ctrl-C must not cut short, in a command that it otherwise ends at once.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::input::InputError;

pub struct Uninterrupted {
    is_idle: Arc<AtomicBool>,
    /// The signal that came during the work, or 0.
    pending: Arc<AtomicUsize>,
}

impl Uninterrupted {
    pub fn new() -> Result<Self, InputError> {
        let this = Self { is_idle: Arc::new(true.into()), pending: Arc::default() };
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, this.is_idle.clone())
                .and_then(|_| flag::register_usize(signal, this.pending.clone(), signal as usize))
                .map_err(|error| InputError::new(format!("cannot listen for Ctrl-C: {error}")))?;
        }
        Ok(this)
    }

    /// Does `work`. A signal that comes meanwhile ends the process afterwards.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_idle.store(false, Ordering::SeqCst);
        let result = work();
        self.is_idle.store(true, Ordering::SeqCst);
        if let signal @ 1.. = self.pending.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
        result
    }
}
