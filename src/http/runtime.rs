//! The one async runtime, which starts when something first needs the network.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use tokio::runtime::{Builder, Runtime};

/// Enough for every connection that a server admits. Children inherit the limit, and some take
/// time in proportion to it.
const OPEN_FILES: u64 = 16_384;

static ONLY_RELAYS: AtomicBool = AtomicBool::new(false);

/// Says, before the runtime starts, that it will mostly carry our own threads' requests. Half as many
/// workers are then faster, since they wake one another less.
pub fn expect_only_requests() {
    ONLY_RELAYS.store(true, Ordering::Relaxed);
}

pub fn runtime() -> &'static Runtime {
    static RUNTIME: LazyLock<Runtime> = LazyLock::new(|| {
        let mut builder = Builder::new_multi_thread();
        if ONLY_RELAYS.load(Ordering::Relaxed) {
            builder.worker_threads(std::thread::available_parallelism().map_or(1, |cores| cores.get().div_ceil(2)));
        }
        builder.thread_name("touchmove-http").enable_all().build().expect("threads can be started")
    });
    &RUNTIME
}

/// Waits for a future from synchronous code.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    runtime().block_on(future)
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
