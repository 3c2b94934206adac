//! The async runtimes, each of which starts when something first needs it.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::runtime::{Builder, Runtime};

use crate::process::note_shortage;

/// Enough for every connection that a server admits. Children inherit the limit, and some take
/// time in proportion to it.
const OPEN_FILES: u64 = 16_384;

/// The runtime of the mocks, which serve whether or not a job is waiting.
pub fn runtime() -> &'static Runtime {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| start(Builder::new_multi_thread()));
    &RUNTIME
}

/// Waits for a future on this thread's own runtime, so that no request has to wake another thread.
/// The connections that it opens make progress only during such a wait.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    thread_local!(static RUNTIME: Runtime = start(Builder::new_current_thread()));
    RUNTIME.with(|runtime| runtime.block_on(future))
}

fn start(mut builder: Builder) -> Runtime {
    builder
        .thread_name("touchmove-http")
        .enable_all()
        .build()
        .inspect_err(note_shortage)
        .expect("a runtime can be started")
}

/// Locks a mutex even if a holder panicked, so that one bad request cannot stop a service.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For our own program only: a library must not change the limits of its host.
pub fn raise_open_file_limit() {
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let wanted = maximum.map_or(OPEN_FILES, |maximum| maximum.min(OPEN_FILES));
    if current.is_some_and(|current| current < wanted) {
        // Failing only means that fewer connections fit.
        let _ = setrlimit(Resource::Nofile, Rlimit { current: Some(wanted), maximum });
    }
}
