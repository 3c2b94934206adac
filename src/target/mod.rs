//! The kinds of target, one module each.

pub mod adapter;
pub mod board;
pub mod engine;
#[cfg(feature = "hardware")]
pub mod hardware;
mod kind;
pub mod pool;
pub mod practice;
pub mod service;

use std::slice;
use std::sync::Arc;

pub use kind::{KINDS, Kind, NAMED, TargetName, TargetSettings};

use crate::conformance::Protocols;
use crate::conformance::bot::Bot;
use crate::error::Error;
use crate::input::InputError;
use crate::protocols;
use crate::run::{Options, Subject, Target};

/// Makes a target ready for scenarios: builds, starts or reaches whatever it needs.
pub fn open(name: &TargetName, options: &Options) -> Result<Subject, Error> {
    let opened =
        open_kind(name, options).map_err(|error| error.redacted(&TargetName::secrets_of(slice::from_ref(name))));
    Ok(Subject { name: name.as_str().into(), target: opened? })
}

fn open_kind(name: &TargetName, options: &Options) -> Result<Arc<dyn Target>, Error> {
    Ok(match name.kind() {
        Kind::Rules => Arc::new(practice::WithModel),
        Kind::Api => service::built_in(options)?,
        Kind::Server(url) => service::outside(url, options)?,
        Kind::Board => board::simulated(options)?,
        Kind::Sketch(folder) => board::sketch(folder, options)?,
        Kind::Adapter(command) => adapter::start(command, options)?,
        Kind::InProcess(factory) => adapter::in_process(*factory, options),
        Kind::Uci(command) => engine::start(&engine::UCI, command, options)?,
        Kind::Usi(command) => engine::start(&engine::USI, command, options)?,
        #[cfg(feature = "hardware")]
        Kind::Emu(image) => hardware::emulator(image.as_deref(), options)?,
        #[cfg(feature = "hardware")]
        Kind::Rig(file) => hardware::rig(file, options)?,
        #[cfg(not(feature = "hardware"))]
        Kind::Emu(_) | Kind::Rig(_) => {
            return Err(InputError::new("this touchmove was built without the `hardware` feature").into());
        }
        Kind::Bot(start) => {
            let protocols = Protocols { all: protocols::ALL, chosen: options.protocol };
            Arc::new(Bot::new(protocols, start.clone(), name.client_options(&options.client))?)
        }
        Kind::Capture(_) => {
            let error = InputError::new("a capture cannot replay a scenario");
            return Err(error.hint(format!("touchmove certify SPEC --on {}", name.as_str())).into());
        }
    })
}
