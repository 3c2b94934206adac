//! `board`: a board in the terminal.

mod keys;
mod pieces;
mod recorder;
mod screen;
mod terminal;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use keys::{Command, Keys};
use recorder::Recorder;
use terminal::Terminal;

use super::again::shell_line;
use super::console;
use super::hardware_flags::HardwareFlags;
use crate::board::device::{Device, Simulated};
use crate::board::sketch::{Hardware, Sketch};
use crate::error::Error;
use crate::input::InputError;
use crate::process::{interrupted, stop_on_signals};
use crate::report::Destination;
use crate::target::{Kind, TargetName};

const REFRESH: Duration = Duration::from_millis(25);

/// Lift and place pieces on the simulated board, and save what you did as a scenario
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  touchmove board --out castling.yaml")]
pub struct Args {
    /// The firmware to run: `board` is ours, and `sketch=DIR` is yours
    #[arg(long, value_name = "TARGET", default_value = "board")]
    on: TargetName,
    /// A new file for the scenario, also written when you quit [default: board.yaml, or the next free name]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    hardware: HardwareFlags,
}

impl Args {
    pub fn execute(self) -> Result<ExitCode, Error> {
        let path = self.path()?;
        if self.out.is_some() {
            Destination::check(&path)?;
        }
        let options = self.hardware.options()?;
        Terminal::check()?;
        stop_on_signals()?;
        let mut sitting = Sitting {
            recorder: Recorder::new(self.device(options.hardware)?),
            keys: Keys::default(),
            path,
            saved: false,
        };
        let ended = Terminal::open().and_then(|mut terminal| sitting.run(&mut terminal));
        if self.out.is_some() {
            sitting.save()?;
        }
        if sitting.saved {
            let path = sitting.path.display().to_string();
            let flags = options.again_flags.iter().flatten().map(String::as_str);
            let command = shell_line(["touchmove", "run", &path, "--on", self.on.as_str()].into_iter().chain(flags));
            console::err(format_args!("replay it: {command}\n"));
        }
        ended.map_err(|error| Error::Unreachable(format!("the terminal failed: {error}")))?;
        let Some(failure) = sitting.recorder.failure() else { return Ok(ExitCode::SUCCESS) };
        console::error(failure);
        Ok(ExitCode::FAILURE)
    }

    fn path(&self) -> Result<PathBuf, InputError> {
        match &self.out {
            Some(path) if path.is_file() => {
                Err(InputError::new("it already exists").in_file(path.display()).hint("name a new file".to_owned()))
            }
            Some(path) => Ok(path.clone()),
            None => {
                let mut names = std::iter::once("board.yaml".into()).chain((2..).map(|n| format!("board-{n}.yaml")));
                Ok(names.find(|name| !Path::new(name).exists()).unwrap_or_default().into())
            }
        }
    }

    fn device(&self, hardware: Hardware) -> Result<Box<dyn Device>, Error> {
        match self.on.kind() {
            Kind::Board => Ok(Box::new(Simulated::new())),
            Kind::Sketch(folder) => Ok(Sketch::build(folder, hardware, None)?.device()),
            _ => Err(InputError::new("the board in the terminal runs on `board` or `sketch=DIR`").into()),
        }
    }
}

/// One person's time at the board.
struct Sitting {
    recorder: Recorder,
    keys: Keys,
    path: PathBuf,
    saved: bool,
}

impl Sitting {
    fn run(&mut self, terminal: &mut Terminal) -> std::io::Result<()> {
        let (mut last_turn, mut notice) = (Instant::now(), String::new());
        while !interrupted() {
            terminal.draw(|size| screen::draw(&self.recorder, self.keys.cursor, &notice, size))?;
            let event = terminal.event(REFRESH)?;
            // Board time stands still while the program is suspended.
            self.recorder.pass(std::mem::replace(&mut last_turn, Instant::now()).elapsed().min(10 * REFRESH));
            let Some(command) = event.and_then(|event| self.keys.read(&event)) else { continue };
            notice.clear();
            match command {
                Command::Toggle(square) => self.recorder.toggle(square),
                Command::SetUp => self.recorder.set_up(),
                Command::Power => self.recorder.switch_power(),
                Command::Wifi => self.recorder.switch_wifi(),
                Command::Save => match self.save() {
                    Ok(()) => notice = format!("saved as {}", self.path.display()),
                    Err(error) => notice = error.to_string(),
                },
                Command::Quit => break,
            }
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), InputError> {
        Destination::check(&self.path)?.write(&self.recorder.scenario())?;
        self.saved = true;
        Ok(())
    }
}
