use std::collections::VecDeque;
use std::io::{PipeReader, Read};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

const KEPT_BYTES: usize = 8 << 10;

/// The first and last few kilobytes of an output, read as it comes so that the writer never blocks.
#[derive(Debug)]
pub struct Tail {
    kept: Arc<Mutex<Kept>>,
    closed: mpsc::Receiver<()>,
}

#[derive(Debug, Default)]
struct Kept {
    first: Vec<u8>,
    last: VecDeque<u8>,
}

impl Tail {
    pub fn follow(mut output: PipeReader) -> std::io::Result<Self> {
        let kept = Arc::new(Mutex::new(Kept::default()));
        let (open, closed) = mpsc::channel();
        let shared = Arc::clone(&kept);
        std::thread::Builder::new().spawn(move || {
            let _open = open;
            let mut chunk = [0; KEPT_BYTES];
            while let Ok(count @ 1..) = output.read(&mut chunk) {
                let mut kept = shared.lock().unwrap_or_else(PoisonError::into_inner);
                let room = KEPT_BYTES - kept.first.len();
                kept.first.extend(&chunk[..count.min(room)]);
                kept.last.extend(&chunk[..count]);
                let surplus = kept.last.len().saturating_sub(KEPT_BYTES);
                kept.last.drain(..surplus);
            }
        })?;
        Ok(Self { kept, closed })
    }

    /// Waits for the last words of a writer that has ended.
    pub fn settle(&self) {
        let _ = self.closed.recv_timeout(Duration::from_millis(500));
    }

    pub fn first(&self) -> String {
        String::from_utf8_lossy(&self.kept.lock().unwrap_or_else(PoisonError::into_inner).first).into_owned()
    }

    pub fn last(&self) -> String {
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        String::from_utf8_lossy(kept.last.make_contiguous()).into_owned()
    }
}
