//! A person, or an actuator's command, moving real pieces.

use std::collections::VecDeque;
use std::time::Duration;

use super::rig_file::Pieces;
use super::{Bench, square_name, square_names, squares};
use crate::board::device::DeviceError;
use crate::input::printable;
use crate::process::{Child, CommandLine};

/// The sensors show a gesture before the arm has drawn back, and it should not be cut off there.
const DRAWING_BACK: Duration = Duration::from_secs(10);
const QUOTED_LINES: usize = 5;

pub enum Mover {
    Person { rig: String },
    Actuator { command: Box<CommandLine>, queue: VecDeque<[String; 2]>, running: Option<Child> },
}

impl Mover {
    pub fn new(pieces: &Pieces, rig: &str) -> Option<Self> {
        match pieces {
            Pieces::Link => None,
            Pieces::Person => Some(Self::Person { rig: printable(rig).into_owned() }),
            Pieces::Command(command) => {
                Some(Self::Actuator { command: Box::new(command.clone()), queue: VecDeque::new(), running: None })
            }
        }
    }

    /// Asks for the pieces on `from` to become those on `to`.
    pub fn ask(&mut self, from: u64, to: u64, bench: &mut dyn Bench) {
        for (verb, set) in [("lift", from & !to), ("place", to & !from)].into_iter().filter(|(_, set)| *set != 0) {
            match self {
                Self::Person { rig } => bench.tell(&format!("{rig}: {verb} {}", square_names(set))),
                Self::Actuator { queue, .. } => {
                    queue.extend(squares(set).map(|square| [verb.into(), square_name(square)]))
                }
            }
        }
    }

    /// Keeps an actuator going, and says whether it has done all that it was asked.
    pub fn work(&mut self) -> Result<bool, DeviceError> {
        let Self::Actuator { command, queue, running } = self else { return Ok(true) };
        if let Some(child) = running {
            match child.wait(Duration::ZERO) {
                None => return Ok(false),
                Some(status) if status.success() => {}
                Some(status) => {
                    let output = child.last_output(QUOTED_LINES).join("\n");
                    return Err(DeviceError::Gone(
                        format!("the actuator failed ({status})\n{output}").trim_end().into(),
                    ));
                }
            }
        }
        let next = queue.pop_front().map(|gesture| command.clone().args(gesture).watch()).transpose();
        *running = next.map_err(|error| DeviceError::Gone(format!("the actuator failed: {error}")))?;
        Ok(running.is_none())
    }

    /// While the board is off no sensor can tell when a person has finished, so they must.
    pub fn confirm(&self, bench: &mut dyn Bench) -> Result<(), DeviceError> {
        let Self::Person { rig } = self else { return Ok(()) };
        bench.tell(&format!("{rig}: press Enter when that is done"));
        let absent = || DeviceError::Gone("a person is to move the pieces, but standard input is closed".into());
        bench.await_enter().then_some(()).ok_or_else(absent)
    }
}

impl Drop for Mover {
    fn drop(&mut self) {
        if let Self::Actuator { running: Some(child), .. } = self {
            child.wait(DRAWING_BACK);
        }
    }
}
