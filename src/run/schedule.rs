//! Runs jobs in parallel and hands on their results in the order of the jobs.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::retry::Confirmed;
use super::{CaseResult, Job, JobResults, Options};
use crate::error::Error;
use crate::process::{interrupted, shortages};

/// How long running jobs get to end their games and children after Ctrl-C.
const WIND_DOWN: Duration = Duration::from_secs(2);
/// Results are collected at this pace, not one by one, so that the collector takes no core.
const COLLECT_EVERY: Duration = Duration::from_millis(20);

/// Runs this shard's part of `jobs`. `receive` gets each job's verdicts, and may end the run; so
/// does an unreachable target, and so does Ctrl-C. Cases in which the target was late come last, after
/// their second try. Says whether every job was run.
pub fn execute(jobs: Vec<Job>, options: &Options, mut receive: impl FnMut(JobResults) -> ControlFlow<()>) -> bool {
    let ours = jobs.into_iter().enumerate().filter(|(order, _)| options.shard.is_none_or(|shard| shard.holds(*order)));
    let (waiting, busy): (VecDeque<_>, VecDeque<_>) = ours.partition(|(_, job)| job.waits);
    let total = waiting.len() + busy.len();
    let mut due: Vec<usize> = waiting.iter().chain(&busy).map(|(order, _)| *order).collect();
    due.sort_unstable_by(|a, b| b.cmp(a));

    let shared = Arc::new(Shared { options: options.clone(), done: Mutex::default(), halted: AtomicBool::new(false) });
    let (working, all_idle) = mpsc::channel::<()>();
    for (queue, width) in [(busy, options.cores()), (waiting, options.waiting_width())] {
        let (width, queue) = (width.min(queue.len()), Arc::new(Mutex::new(queue)));
        for _ in 0..width {
            let (shared, queue, working) = (Arc::clone(&shared), Arc::clone(&queue), working.clone());
            // With too few threads to be had, the others do the work.
            let _ = std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
                shared.work_through(&queue);
                drop(working);
            });
        }
    }
    drop(working);

    let (mut received, mut interrupted_at, mut late) = (0, None, Vec::new());
    loop {
        let idle = all_idle.recv_timeout(COLLECT_EVERY) == Err(RecvTimeoutError::Disconnected);
        let over = idle || (interrupted() && interrupted_at.get_or_insert_with(Instant::now).elapsed() > WIND_DOWN);
        while let Some(order) = due.last() {
            let Some(mut verdicts) = shared.done.lock().unwrap_or_else(PoisonError::into_inner).remove(order) else {
                if over && due.pop().is_some() {
                    continue;
                }
                break;
            };
            due.pop();
            received += 1;
            let awaits_retry =
                |verdict: &mut Result<CaseResult, _>| verdict.as_ref().is_ok_and(|it| it.retry.is_some());
            late.extend(verdicts.extract_if(.., awaits_retry).flatten());
            if receive(verdicts).is_break() {
                shared.halted.store(true, Ordering::Relaxed);
            }
        }
        if over {
            return retry_alone(late, options, receive) && received == total;
        }
    }
}

/// Says whether each case had its second try, or else lost its target while the others went on.
fn retry_alone(
    late: Vec<CaseResult>,
    options: &Options,
    mut receive: impl FnMut(JobResults) -> ControlFlow<()>,
) -> bool {
    let (mut confirmed, mut lost_targets, mut has_failed) = (Confirmed::default(), HashSet::new(), false);
    for first in late {
        let can_retry = !has_failed && !interrupted() && !lost_targets.contains(&first.target);
        let second = can_retry.then(|| guarded(|| confirmed.settle(first.clone(), options)).flatten());
        let _ = receive(match second.filter(|_| !interrupted()) {
            Some(Ok(settled)) if !settled.is_unreachable => vec![Ok(settled)],
            loss => {
                has_failed |= interrupted() || matches!(loss, Some(Err(_)));
                lost_targets.insert(Arc::clone(&first.target));
                first.without_timeouts().map(Ok).into_iter().chain(loss).collect()
            }
        });
    }
    !has_failed
}

/// Does `work`, unless something goes wrong on our side meanwhile. What it found then says nothing of the target.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Error> {
    let earlier = shortages();
    let found = catch_unwind(AssertUnwindSafe(work));
    let failure = match found {
        _ if shortages() > earlier => "touchmove ran out of file descriptors: raise `ulimit -n`, or lower --jobs",
        Ok(found) => return Ok(found),
        Err(_) => "touchmove itself failed: this is a bug",
    };
    Err(Error::Unreachable(failure.into()))
}

struct Shared {
    options: Options,
    done: Mutex<BTreeMap<usize, JobResults>>,
    halted: AtomicBool,
}

impl Shared {
    fn work_through(&self, queue: &Mutex<VecDeque<(usize, Job)>>) {
        while !self.halted.load(Ordering::Relaxed) && !interrupted() {
            let Some((order, job)) = queue.lock().unwrap_or_else(PoisonError::into_inner).pop_front() else { return };
            let verdicts = guarded(|| (job.work)(&self.options)).unwrap_or_else(|error| vec![Err(error)]);
            // Our own signal has killed its children, so whatever it found is not the target's doing.
            if interrupted() {
                return;
            }
            if verdicts.iter().any(|verdict| matches!(verdict, Err(Error::Unreachable(_)))) {
                self.halted.store(true, Ordering::Relaxed);
            }
            let numbered = verdicts.into_iter().map(|verdict| verdict.map(|result| CaseResult { order, ..result }));
            self.done.lock().unwrap_or_else(PoisonError::into_inner).insert(order, numbered.collect());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::finding::{Divergence, Stop};
    use crate::spec::{Field, chess};

    /// A case that gives a wrong answer and is late, and whose target is gone at the second try.
    fn lost_at_retry() -> Job {
        let has_run = AtomicBool::new(false);
        Job::case("case", "bot", &[], move |evidence| {
            if has_run.swap(true, Ordering::Relaxed) {
                return Err(Stop::unreachable("gone"));
            }
            evidence.breach(Divergence::new(chess::PAWN_DOUBLE_STEP, Field::Fen, "wrong"));
            Err(Divergence::new(chess::PAWN_DOUBLE_STEP, Field::Process, "late").timed_out().into())
        })
    }

    fn run(jobs: Vec<Job>) -> (bool, Vec<String>) {
        let mut reasons = Vec::new();
        let is_complete = execute(jobs, &Options::default(), |verdicts| {
            let reason = |verdict: Result<CaseResult, Error>| verdict.map_or("error".into(), |it| it.reason.unwrap());
            reasons.extend(verdicts.into_iter().map(reason));
            ControlFlow::Continue(())
        });
        (is_complete, reasons)
    }

    #[test]
    fn wrong_answers_stand_when_a_second_try_is_not_possible() {
        let (is_complete, reasons) = run(vec![lost_at_retry(), lost_at_retry()]);
        assert_eq!((is_complete, reasons.join(" ")), (false, "wrong error wrong".into()));
    }

    #[test]
    fn one_target_of_several_that_is_lost_at_a_second_try_is_no_error_of_the_run() {
        let (is_complete, reasons) =
            run(Job::isolate_unreachable(vec![lost_at_retry(), lost_at_retry()], "bot").collect());
        assert_eq!((is_complete, reasons.join(" ")), (true, "wrong gone wrong".into()));
    }
}
