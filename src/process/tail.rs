//! The first and last few kilobytes of an output, read as it comes so that the writer never blocks.

use std::collections::VecDeque;
use std::io::{PipeReader, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::ioctl_fionread;

const KEPT_BYTES: usize = 8 << 10;

#[derive(Debug)]
pub struct Tail {
    pipe: PipeReader,
    kept: Mutex<Kept>,
}

#[derive(Debug, Default)]
struct Kept {
    first: Vec<u8>,
    last: VecDeque<u8>,
}

impl Tail {
    pub fn follow(pipe: PipeReader) -> std::io::Result<Arc<Self>> {
        let tail = Arc::new(Self { pipe, kept: Mutex::default() });
        let followed = Arc::clone(&tail);
        std::thread::Builder::new().spawn(move || {
            while followed.await_more() {
                drop(followed.catch_up());
            }
        })?;
        Ok(tail)
    }

    pub fn first(&self) -> String {
        String::from_utf8_lossy(&self.catch_up().first).into_owned()
    }

    pub fn last(&self) -> String {
        String::from_utf8_lossy(self.catch_up().last.make_contiguous()).into_owned()
    }

    /// Waits for output. Says whether a writer is left.
    fn await_more(&self) -> bool {
        let mut pipe = [PollFd::new(&self.pipe, PollFlags::IN)];
        let _ = poll(&mut pipe, None);
        (pipe[0].revents() - PollFlags::IN).is_empty()
    }

    /// Takes in all that has been written so far, so that no answer depends on when the thread last ran.
    fn catch_up(&self) -> MutexGuard<'_, Kept> {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        let mut bytes = vec![0; ioctl_fionread(&self.pipe).unwrap_or(0) as usize];
        if (&self.pipe).read_exact(&mut bytes).is_ok() {
            let room = KEPT_BYTES - kept.first.len();
            kept.first.extend(&bytes[..bytes.len().min(room)]);
            kept.last.extend(&bytes);
            let surplus = kept.last.len().saturating_sub(KEPT_BYTES);
            kept.last.drain(..surplus);
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn what_was_written_is_there_at_once_even_after_more_than_a_pipe_holds() {
        let (pipe, mut writer) = std::io::pipe().unwrap();
        let tail = Tail::follow(pipe).unwrap();
        write!(writer, "first{}last", " ".repeat(1 << 20)).unwrap();
        assert_eq!([tail.first().trim(), tail.last().trim()], ["first", "last"]);
        assert_eq!([tail.first().len(), tail.last().len()], [KEPT_BYTES; 2]);
    }
}
