//! The process groups that are alive, so that Ctrl-C leaves none behind.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process_group};
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

use super::watchdog;
use crate::input::InputError;

/// The exit status after Ctrl-C or SIGTERM.
pub const INTERRUPTED_STATUS: u8 = 130;
/// How long children have to tidy up after we are interrupted.
const GRACE: Duration = Duration::from_secs(1);
const POLL_INTERVAL: Duration = Duration::from_millis(10);
const DUPLICATE_SIGNAL_WINDOW: Duration = Duration::from_millis(200);
/// How long the reports may take after that. Container runtimes kill a program ten seconds after SIGTERM.
const LAST_WRITES: Duration = Duration::from_secs(7);

static ALIVE: Mutex<Vec<Pid>> = Mutex::new(Vec::new());
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

fn alive() -> MutexGuard<'static, Vec<Pid>> {
    ALIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn enrol(group: Pid) {
    let mut alive = alive();
    alive.push(group);
    watchdog::watch(&alive);
    if interrupted() {
        signal(group, Signal::KILL);
    }
}

/// Kills a group and forgets it. Its leader must not have been reaped, or the id could be reused.
pub(super) fn end(group: Pid) {
    let mut alive = alive();
    signal(group, Signal::KILL);
    alive.retain(|&other| other != group);
    watchdog::watch(&alive);
}

pub(super) fn signal(group: Pid, signal: Signal) {
    // It fails only when the group is already gone.
    let _ = kill_process_group(group, signal);
}

fn signal_all(which: Signal) {
    alive().iter().for_each(|&group| signal(group, which));
}

/// Whether the user has asked us to stop. Long loops check it, and their results are dropped.
pub fn interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// From now on Ctrl-C, SIGTERM or a hang-up ends the children and sets [`interrupted`], which lets
/// the run write what it has. A second signal ends this process at once, and so does a report that takes too long.
pub fn stop_on_signals() -> Result<(), InputError> {
    listen().map_err(|error| InputError::new(format!("cannot listen for Ctrl-C: {error}")))
}

/// Whether we were started with SIGHUP ignored, as by `nohup`.
#[allow(unsafe_code, reason = "neither std, rustix nor signal-hook can read a signal's disposition")]
fn ignores_hang_up() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and without a new action the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(SIGHUP, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

fn listen() -> std::io::Result<()> {
    let hang_up = (!ignores_hang_up()).then_some(SIGHUP);
    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || {
        signals.forever().next();
        INTERRUPTED.store(true, Ordering::Relaxed);
        signal_all(Signal::INT);
        let started = Instant::now();
        // `timeout` signals a process and then its group, which is one request and not two.
        std::thread::sleep(DUPLICATE_SIGNAL_WINDOW);
        signals.pending().for_each(drop);
        while !alive().is_empty() && started.elapsed() < GRACE {
            std::thread::sleep(POLL_INTERVAL);
        }
        signal_all(Signal::KILL);
        while signals.pending().next().is_none() && started.elapsed() < GRACE + LAST_WRITES {
            std::thread::sleep(POLL_INTERVAL);
        }
        signal_all(Signal::KILL);
        std::process::exit(INTERRUPTED_STATUS.into());
    })?;
    Ok(())
}
