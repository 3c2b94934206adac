//! The module's TCP sockets. A connection carries one request and one response, and then its peer closes it.

use std::collections::VecDeque;
use std::time::Duration;

use crate::board::device::{Event, Network, Progress, Request, http};

const COUNT: usize = 10;
pub const NO_SOCKET: u8 = 255;
/// A server would refuse a request whose head is longer.
const LONGEST_REQUEST: usize = 16 << 10;

pub struct Peer {
    pub host: String,
    pub port: u16,
    pub tls: bool,
}

#[derive(Default)]
enum Socket {
    #[default]
    Free,
    Listening,
    Sending(Peer, Vec<u8>),
    /// For the response, which is due then, if ever.
    Waiting(Option<Duration>),
    /// The peer has sent this, and closed. `is_visitor` if it came to the board's own server.
    Received {
        unread: VecDeque<u8>,
        is_visitor: bool,
    },
}

#[derive(Default)]
pub struct Sockets {
    sockets: [Socket; COUNT],
    /// The requests of clients that the board's own server has yet to accept.
    pub visitors: VecDeque<String>,
}

impl Sockets {
    pub fn first_free(&self) -> u8 {
        self.position(|socket| matches!(socket, Socket::Free)).unwrap_or(NO_SOCKET)
    }

    pub fn listen(&mut self, socket: u8) -> bool {
        self.set(socket, Socket::Listening)
    }

    pub fn open(&mut self, socket: u8, peer: Peer) -> bool {
        self.set(socket, Socket::Sending(peer, Vec::new()))
    }

    pub fn close(&mut self, socket: u8) {
        self.set(socket, Socket::Free);
    }

    pub fn is_listening(&self, socket: u8) -> bool {
        matches!(self.sockets.get(usize::from(socket)), Some(Socket::Listening))
    }

    /// A socket that is found closed is free again.
    pub fn is_connected(&mut self, socket: u8) -> bool {
        let is_open = matches!(self.sockets.get(usize::from(socket)), Some(Socket::Sending(..) | Socket::Waiting(_)));
        let is_connected = is_open || self.available(socket) > 0;
        if !is_connected && !self.is_listening(socket) {
            self.close(socket);
        }
        is_connected
    }

    /// The socket of a visitor that has something to read.
    pub fn accept(&mut self) -> u8 {
        let is_unread =
            |socket: &Socket| matches!(socket, Socket::Received { unread, is_visitor: true } if !unread.is_empty());
        let free = self.first_free();
        if self.position(is_unread).is_none()
            && free != NO_SOCKET
            && let Some(request) = self.visitors.pop_front()
        {
            self.set(free, Socket::Received { unread: request.into_bytes().into(), is_visitor: true });
        }
        self.position(is_unread).unwrap_or(NO_SOCKET)
    }

    pub fn available(&self, socket: u8) -> u16 {
        match self.sockets.get(usize::from(socket)) {
            Some(Socket::Received { unread, .. }) => unread.len().try_into().unwrap_or(u16::MAX),
            _ => 0,
        }
    }

    pub fn read(&mut self, socket: u8, limit: usize, peeks: bool) -> Vec<u8> {
        let Some(Socket::Received { unread, .. }) = self.sockets.get_mut(usize::from(socket)) else {
            return Vec::new();
        };
        let bytes: Vec<u8> = unread.iter().copied().take(limit).collect();
        unread.drain(..if peeks { 0 } else { bytes.len() });
        bytes
    }

    /// Returns how many bytes it has taken.
    pub fn write(
        &mut self,
        socket: u8,
        bytes: &[u8],
        network: &mut Network,
        now: Duration,
        events: &mut Vec<Event>,
    ) -> u16 {
        match self.sockets.get_mut(usize::from(socket)) {
            None | Some(Socket::Free) => return 0,
            Some(Socket::Sending(_, sent)) if sent.len() > LONGEST_REQUEST => return 0,
            Some(Socket::Sending(Peer { host, port, tls }, sent)) => {
                sent.extend(bytes);
                let head = String::from_utf8_lossy(sent);
                if head.contains("\n\r\n") || head.contains("\n\n") {
                    let request =
                        Request::from_line(host.clone(), *port, *tls, head.lines().next().unwrap_or_default());
                    let due = network.send(request, now, events);
                    self.set(socket, Socket::Waiting(due));
                }
            }
            Some(_) => {}
        }
        bytes.len() as u16
    }

    /// Takes in the responses that are due. The mock keeps only its latest connection, so an earlier one closes.
    pub fn receive(&mut self, network: &mut Network, now: Duration, events: &mut Vec<Event>) {
        for socket in
            self.sockets.iter_mut().filter(|socket| matches!(socket, Socket::Waiting(Some(due)) if *due <= now))
        {
            let text = match network.poll(now, events) {
                Progress::Answered(response) => http::response(&response),
                Progress::Pending | Progress::Unreachable => String::new(),
            };
            *socket = Socket::Received { unread: text.into_bytes().into(), is_visitor: false };
        }
    }

    /// From when there is something to read.
    pub fn data_due_at(&self) -> Option<Duration> {
        let due = |socket: &Socket| match socket {
            Socket::Listening if !self.visitors.is_empty() => Some(Duration::ZERO),
            Socket::Received { unread, .. } if !unread.is_empty() => Some(Duration::ZERO),
            Socket::Waiting(due) => *due,
            _ => None,
        };
        self.sockets.iter().filter_map(due).min()
    }

    fn position(&self, fits: impl Fn(&Socket) -> bool) -> Option<u8> {
        self.sockets.iter().position(fits).map(|index| index as u8)
    }

    fn set(&mut self, socket: u8, state: Socket) -> bool {
        self.sockets.get_mut(usize::from(socket)).map(|socket| *socket = state).is_some()
    }
}
