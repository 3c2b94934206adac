//! Running out of file descriptors, which makes a sound target look broken.

use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::io::Errno;

static SHORTAGES: AtomicUsize = AtomicUsize::new(0);

/// Counts `error` if it says that no descriptor was left.
pub fn note_shortage(error: &io::Error) {
    if matches!(Errno::from_io_error(error), Some(Errno::MFILE | Errno::NFILE)) {
        SHORTAGES.fetch_add(1, Ordering::Relaxed);
    }
}

/// How often that has happened so far.
pub fn shortages() -> usize {
    SHORTAGES.load(Ordering::Relaxed)
}
