//! The app under test, as something that answers requests.

use serde::Deserialize;
use serde_json::{Value, json};

use super::view::View;
use crate::finding::{Divergence, Stop};
use crate::practice::{Browser, Request};
use crate::spec::shogi_practice::PROCESS_ANSWERS;
use crate::spec::{Field, Level};
use crate::target::adapter::{MALFORMED, ask};
use crate::target::pool::{Pool, PooledProcess};

/// How many times longer than a move the computer may think.
const EFFORT: u32 = 3;

pub enum App<'a> {
    Model(Box<Browser>),
    Adapter(&'a Pool, Box<PooledProcess<'a>>),
}

impl<'a> App<'a> {
    pub fn model() -> Self {
        Self::Model(Box::default())
    }

    pub fn adapter(pool: &'a Pool) -> Result<Self, Stop> {
        Ok(Self::Adapter(pool, Box::new(pool.take(PROCESS_ANSWERS)?)))
    }

    /// Carries on in a process that has answered nothing yet.
    pub fn renew(&mut self) -> Result<(), Stop> {
        match self {
            Self::Model(browser) => **browser = Browser::default(),
            Self::Adapter(pool, process) => {
                let mut used = Vec::new();
                while !process.is_fresh() {
                    used.push(std::mem::replace(&mut **process, pool.take(PROCESS_ANSWERS)?));
                }
            }
        }
        Ok(())
    }

    /// The app's answer. The exchange is added to `wire`, without the long list of legal moves.
    pub fn ask(&mut self, request: &Request, wire: &mut Vec<String>) -> Result<View, Stop> {
        let sent = json!(request);
        let mut reply: Value = match self {
            Self::Model(browser) => browser.answer(request.clone()),
            Self::Adapter(_, process) => ask(process, &sent, EFFORT)?,
        };
        let view = View::deserialize(&reply).map_err(|error| error.to_string()).and_then(View::complete);
        reply.as_object_mut().map(|fields| fields.shift_remove("legal"));
        wire.extend([format!("> {sent}"), format!("< {reply}")]);
        view.map_err(|problem| {
            let message = format!("the adapter gave a malformed reply: {problem}");
            Divergence::new(PROCESS_ANSWERS, Field::Process, message)
                .kind(MALFORMED)
                .values("a session's state", reply)
                .level(Level::Must)
                .into()
        })
    }
}
