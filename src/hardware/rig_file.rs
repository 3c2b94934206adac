//! The rig file: which probe, firmware and serial port, and who moves the pieces.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use probe_rs::probe::DebugProbeSelector;

use super::Image;
use crate::input::InputError;
use crate::process::CommandLine;
use crate::scenario::values::duration;
use crate::scenario::{Document, Fields, Node, Problem};

pub const CHIP: &str = "RP2040";
/// Each may hold a firmware image of its own in memory.
const MAX_RIGS: usize = 32;
const KEYS: [&str; 10] =
    ["name", "probe", "speed", "chip", "firmware", "serial", "baud", "clock", "pieces", "tolerances"];

#[derive(Debug, Clone)]
pub struct RigSpec {
    pub name: String,
    /// With none, the only probe that is attached.
    pub probe: Option<DebugProbeSelector>,
    pub speed_khz: Option<u32>,
    /// How long an emulated probe takes over one transfer, if not its usual time.
    pub probe_latency: Option<Duration>,
    pub image: Arc<Image>,
    pub serial: Option<String>,
    pub baud: u32,
    /// Whether the firmware runs on the host's clock, if it can.
    pub host_clock: bool,
    pub pieces: Pieces,
    pub tolerances: Tolerances,
}

/// Who moves the pieces.
#[derive(Debug, Clone)]
pub enum Pieces {
    /// Nobody: the test link injects what the sensors would read.
    Link,
    Person,
    Command(CommandLine),
}

#[derive(Debug, Clone, Copy)]
pub struct Tolerances {
    /// How long the firmware may show no sign of life. The default depends on its clock.
    pub silence: Option<Duration>,
    /// How long a line may take to reach the serial port.
    pub serial: Duration,
    /// How long a person or an actuator may take over one piece.
    pub gesture: Duration,
    /// How long to wait for a rig that another run holds.
    pub busy: Duration,
}

impl RigSpec {
    /// A bare chip on the only probe.
    pub fn new(name: &str, image: Image) -> Self {
        let (serial, gesture) = (Duration::from_secs(1), Duration::from_secs(60));
        Self {
            name: name.into(),
            probe: None,
            speed_khz: None,
            probe_latency: None,
            image: Arc::new(image),
            serial: None,
            baud: 115_200,
            host_clock: true,
            pieces: Pieces::Link,
            tolerances: Tolerances { silence: None, serial, gesture, busy: Duration::ZERO },
        }
    }

    /// The rigs of a file, with their firmware read and checked.
    pub fn read_all(path: &Path) -> Result<Vec<Self>, InputError> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let unnamed = Self::new(&path.display().to_string(), Image::open(None)?);
        Document::open(path)?.read(|root| {
            if root.is_null() {
                return Err(root
                    .problem("the rig file is empty")
                    .hint("`chip: RP2040` is enough for a Pico on the only probe"));
            }
            let fields = root.fields(&[&KEYS[..], &["rigs"]].concat())?;
            let common = unnamed.clone().with(&fields, folder)?;
            let Some(list) = fields.get("rigs") else { return Ok(vec![common]) };
            let mut rigs: Vec<Self> = Vec::new();
            for (number, entry) in (1..).zip(list.items()) {
                if number > MAX_RIGS {
                    return Err(entry.problem(format!("`rigs` lists more than the limit of {MAX_RIGS}")));
                }
                let numbered = Self { name: format!("{} #{number}", common.name), ..common.clone() };
                let rig = numbered.with(&entry.fields(&KEYS)?, folder)?;
                if rigs.iter().any(|other| other.clashes_with(&rig)) {
                    return Err(entry.problem("each rig needs a `probe` and a `serial` port of its own"));
                }
                rigs.push(rig);
            }
            if rigs.is_empty() { Err(list.problem("`rigs` lists no rig")) } else { Ok(rigs) }
        })
    }

    fn clashes_with(&self, other: &Self) -> bool {
        let probes = [self, other].map(|rig| rig.probe.as_ref().map(ToString::to_string));
        probes.contains(&None) || probes[0] == probes[1] || self.serial.is_some() && self.serial == other.serial
    }

    fn with(mut self, fields: &Fields, folder: &Path) -> Result<Self, Problem> {
        let positive =
            |node: &Node| node.parse("a whole number above 0", |text| text.parse().ok().filter(|&n: &u32| n > 0));
        for (key, _, node) in fields.iter().filter(|(_, _, node)| !node.is_null()) {
            match key {
                "name" => self.name = node.text()?.into(),
                "probe" => self.probe = Some(selector(node)?),
                "speed" => self.speed_khz = Some(positive(node)?),
                "chip" => node.parse("RP2040, the only chip that is supported", |chip| {
                    chip.eq_ignore_ascii_case(CHIP).then_some(())
                })?,
                "firmware" => self.image = Arc::new(firmware(node, folder)?),
                "serial" => self.serial = Some(node.text()?.trim().into()),
                "baud" => self.baud = positive(node)?,
                "clock" => self.host_clock = node.choice("clock", &[("host", true), ("chip", false)])?,
                "pieces" => self.pieces = pieces(node, folder)?,
                "tolerances" => self.tolerances = self.tolerances.with(node)?,
                _ => {}
            }
        }
        match (&self.pieces, fields.get("clock")) {
            (Pieces::Link, _) => Ok(self),
            (_, Some(clock)) if self.host_clock => {
                Err(clock.problem("real pieces move in real time, so the clock must be `chip`"))
            }
            _ => Ok(Self { host_clock: false, ..self }),
        }
    }
}

impl Tolerances {
    fn with(self, node: &Node) -> Result<Self, Problem> {
        let fields = node.fields(&["silence", "serial", "gesture", "busy"])?;
        Ok(Self {
            silence: fields.read("silence", duration)?.or(self.silence),
            serial: fields.read("serial", duration)?.unwrap_or(self.serial),
            gesture: fields.read("gesture", duration)?.unwrap_or(self.gesture),
            busy: fields.read("busy", duration)?.unwrap_or(self.busy),
        })
    }
}

fn selector(node: &Node) -> Result<DebugProbeSelector, Problem> {
    node.parse("VID:PID or VID:PID:SERIAL, as `touchmove rig` lists it", |text| text.parse().ok())
}

fn firmware(node: &Node, folder: &Path) -> Result<Image, Problem> {
    let image =
        Image::open(Some(&folder.join(node.text()?.trim()))).map_err(|error| node.problem(error.to_string()))?;
    if !image.has_link {
        let hint = "a probe cannot see LEDs without one: add it (docs/link.md), or run this image with `--on emu=FILE`";
        return Err(node.problem(format!("{} has no test link", image.name)).hint(hint));
    }
    Ok(image)
}

fn pieces(node: &Node, folder: &Path) -> Result<Pieces, Problem> {
    if !node.is_map() {
        let choice = node.choice("way of moving pieces", &[("link", Pieces::Link), ("person", Pieces::Person)]);
        return choice.map_err(|problem| problem.hint("write `link`, `person` or `{command: ./my-arm}`"));
    }
    let command = node.fields(&["command"])?.require("command")?;
    let text = command.text()?.trim();
    let beside = folder.to_str().filter(|folder| !folder.is_empty() && text.starts_with("./"));
    let prefix = beside.and_then(|folder| shlex::try_quote(folder).ok()).map(|folder| format!("{folder}/"));
    let line = CommandLine::parse(&(prefix.unwrap_or_default() + text));
    line.map(Pieces::Command).map_err(|error| command.problem(error.to_string()))
}
