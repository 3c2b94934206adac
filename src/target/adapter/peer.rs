//! Where an adapter's requests go: to a process, or to a value in this one.

use std::sync::Arc;

use serde::Deserialize;
use serde_json::Value;

use super::in_process::{Factory, InProcess};
use super::{MALFORMED, Reply, ask};
use crate::finding::Stop;
use crate::input::excerpt;
use crate::spec::ClauseId;
use crate::target::pool::{Pool, PooledProcess};

pub(super) enum Peers {
    Processes(Arc<Pool>),
    InProcess(Factory),
}

pub(super) enum Peer<'a> {
    Process(Box<PooledProcess<'a>>),
    InProcess(InProcess),
}

impl Peers {
    /// A breakdown of the peer breaks `clause`.
    pub fn open(&self, clause: ClauseId) -> Result<Peer<'_>, Stop> {
        Ok(match self {
            Self::Processes(pool) => Peer::Process(Box::new(pool.take(clause)?)),
            Self::InProcess(factory) => Peer::InProcess(InProcess::new(*factory, clause)),
        })
    }

    pub fn forget_hangs(&self) {
        if let Self::Processes(pool) = self {
            pool.forget_hangs();
        }
    }
}

impl Peer<'_> {
    /// The answer may take `effort` times the usual time.
    pub fn ask(&mut self, request: &Value, effort: u32) -> Result<Reply, Stop> {
        match self {
            Self::Process(process) => ask(process, request, effort),
            Self::InProcess(library) => {
                let reply = library.answer(request)?;
                Reply::deserialize(reply).map_err(|error| self.malformed(&error.to_string()))
            }
        }
    }

    pub fn malformed(&mut self, problem: &str) -> Stop {
        let what = format!("gave a malformed reply: {problem}");
        match self {
            Self::Process(process) => process.fault(MALFORMED, &what),
            Self::InProcess(library) => library.fault(MALFORMED, &what),
        }
    }

    /// Keeps its process from serving another scenario.
    pub fn retire(&mut self) {
        if let Self::Process(process) = self {
            process.retire();
        }
    }

    /// Fails if it has printed more than its answers.
    pub fn finish(&mut self) -> Result<(), Stop> {
        match self {
            Self::Process(process) if process.has_unread_output() => {
                let stray = process.receive()?;
                Err(process.fault(MALFORMED, &format!("printed more than its answer: {}", excerpt(&stray, 200))))
            }
            _ => Ok(()),
        }
    }
}
