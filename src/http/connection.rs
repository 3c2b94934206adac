//! A socket that gives up on a peer which half sends a request, or never reads its answer.

use std::io::{self, ErrorKind, IoSlice};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::time::{Sleep, sleep};

/// How long a request may take from its first byte to its last, and a write may make no progress.
const STALL_TIMEOUT: Duration = Duration::from_secs(5);

/// Set from a request's first byte until the server holds all of it.
#[derive(Clone, Default)]
pub struct Receiving {
    begun: Arc<AtomicBool>,
    upload: Arc<AtomicBool>,
}

impl Receiving {
    /// Lets this request take as long as it keeps arriving.
    pub fn upload(&self) {
        self.upload.store(true, Relaxed);
    }

    pub fn done(&self) {
        self.begun.store(false, Relaxed);
        self.upload.store(false, Relaxed);
    }
}

/// A timer that starts when it is first needed, so that a prompt peer costs none.
#[derive(Default)]
struct StallTimer(Option<Pin<Box<Sleep>>>);

impl StallTimer {
    fn poll_expiry<T>(&mut self, cx: &mut Context<'_>) -> Poll<io::Result<T>> {
        let timer = self.0.get_or_insert_with(|| Box::pin(sleep(STALL_TIMEOUT)));
        timer.as_mut().poll(cx).map(|()| Err(ErrorKind::TimedOut.into()))
    }
}

pub struct Connection {
    socket: TcpStream,
    receiving: Receiving,
    reading: StallTimer,
    writing: StallTimer,
    shut: bool,
}

impl Connection {
    pub fn new(socket: TcpStream, receiving: Receiving) -> Self {
        // Without it, each small event would wait for the acknowledgement of the last.
        let _ = socket.set_nodelay(true);
        Self { socket, receiving, reading: StallTimer::default(), writing: StallTimer::default(), shut: false }
    }
}

impl AsyncRead for Connection {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &mut ReadBuf<'_>) -> Poll<io::Result<()>> {
        match Pin::new(&mut self.socket).poll_read(cx, buf) {
            Poll::Pending if self.receiving.begun.load(Relaxed) => self.reading.poll_expiry(cx),
            Poll::Pending => Poll::Pending,
            ready => {
                if !self.receiving.begun.swap(true, Relaxed) || self.receiving.upload.load(Relaxed) {
                    self.reading = StallTimer::default();
                }
                ready
            }
        }
    }
}

impl AsyncWrite for Connection {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, buf: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(cx, &[IoSlice::new(buf)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        bufs: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        match Pin::new(&mut self.socket).poll_write_vectored(cx, bufs) {
            Poll::Pending => self.writing.poll_expiry(cx),
            ready => {
                self.writing = StallTimer::default();
                ready
            }
        }
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.socket).poll_flush(cx)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        if !self.shut {
            ready!(Pin::new(&mut self.socket).poll_shutdown(cx))?;
            self.shut = true;
        }
        // Closing on unread bytes resets the connection, and the peer would never see its refusal.
        let mut discarded = [0; 4096];
        while self.receiving.begun.load(Relaxed) && self.writing.poll_expiry::<()>(cx).is_pending() {
            let mut buffer = ReadBuf::new(&mut discarded);
            ready!(Pin::new(&mut self.socket).poll_read(cx, &mut buffer))?;
            if buffer.filled().is_empty() {
                break;
            }
        }
        Poll::Ready(Ok(()))
    }
}
