//! The HTTP that every protocol shares: a hardened server, event streams, time, a transcript,
//! switchable faults, and a client for our mocks and for outside servers.

mod access;
mod client;
mod connection;
mod faults;
mod feed;
mod form;
mod framing;
mod intercept;
pub mod log;
mod recorder;
pub mod routes;
mod runtime;
mod server;
#[cfg(test)]
mod tests;
mod time;
mod transcript;

pub use access::Access;
pub use client::{Client, Events, HttpCall, HttpError, Reply, retry_after};
pub use faults::Faults;
pub use feed::{Feed, Outlet};
pub use form::{fields, query_value, url_encoded};
pub use framing::{Event, Framing, Item};
pub use intercept::{Authority, Interceptor};
pub use runtime::{block_on, lock, raise_open_file_limit, runtime};
pub use server::{BodyLimit, LOOPBACK, Server, Settings, bearer};
pub use time::{Machine, Shared, Time};
pub use transcript::{Entry, Message, OFFENDING, Peer, SHORTEST_SECRET, Transcript};

pub use crate::scenario::wire::{Canned, Fault, Injection};

/// Where a mock keeps the routes that the real service lacks. They are never faulted or recorded.
const CONTROL: &str = "/_control/";
