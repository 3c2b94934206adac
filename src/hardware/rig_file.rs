//! The rig file: which probe, firmware and serial port, and who moves the pieces.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use probe_rs::probe::DebugProbeSelector;

use super::Image;
use super::image::FLASH;
use crate::board::wiring::{self, Wiring};
use crate::input::InputError;
use crate::process::CommandLine;
use crate::scenario::values::duration;
use crate::scenario::{Document, Fields, Node, Problem};

pub const CHIP: &str = "RP2040";
/// Each may hold a firmware image of its own in memory.
const MAX_RIGS: usize = 32;
const SECTOR: u64 = 4096;
const KEYS: [&str; 13] = [
    "name",
    "probe",
    "speed",
    "chip",
    "firmware",
    "serial",
    "baud",
    "clock",
    "tester",
    "saves",
    "wiring",
    "pieces",
    "tolerances",
];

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
    pub wiring: Wiring,
    /// The serial port of a tester. With one, the firmware is worked through its pins alone.
    pub tester: Option<String>,
    /// The flash that the host erases before each scenario, since it cannot ask the firmware to.
    pub saves: Option<Range<u64>>,
    pub pieces: Pieces,
    pub tolerances: Tolerances,
}

/// Who moves the pieces.
#[derive(Debug, Clone)]
pub enum Pieces {
    /// Nobody: the test link, or a tester, injects what the sensors would read.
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
            wiring: Wiring::OPENCHESS,
            tester: None,
            saves: None,
            pieces: Pieces::Link,
            tolerances: Tolerances { silence: None, serial, gesture, busy: Duration::ZERO },
        }
    }

    pub fn uses_link(&self) -> bool {
        self.image.has_link && self.tester.is_none()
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
            let Some(list) = fields.get("rigs") else { return Ok(vec![common.checked(&root, &fields)?]) };
            let mut rigs: Vec<Self> = Vec::new();
            for (number, entry) in (1..).zip(list.items()) {
                if number > MAX_RIGS {
                    return Err(entry.problem(format!("`rigs` lists more than the limit of {MAX_RIGS}")));
                }
                let numbered = Self { name: format!("{} #{number}", common.name), ..common.clone() };
                let own = entry.fields(&KEYS)?;
                let rig = numbered.with(&own, folder)?.checked(entry, &own)?;
                if rigs.iter().any(|other| other.clashes_with(&rig)) {
                    return Err(
                        entry.problem("each rig needs a `probe`, and any `serial` port and `tester`, of its own")
                    );
                }
                rigs.push(rig);
            }
            if rigs.is_empty() { Err(list.problem("`rigs` lists no rig")) } else { Ok(rigs) }
        })
    }

    fn clashes_with(&self, other: &Self) -> bool {
        let probes = [self, other].map(|rig| rig.probe.as_ref().map(ToString::to_string));
        let shares_port = self.ports().any(|port| other.ports().any(|taken| port == taken));
        probes.contains(&None) || probes[0] == probes[1] || shares_port
    }

    fn ports(&self) -> impl Iterator<Item = &String> {
        self.serial.iter().chain(&self.tester)
    }

    /// Refuses keys that do not go together. Some may be the file's defaults, and so not among `fields`.
    fn checked(self, rig: &Node, fields: &Fields) -> Result<Self, Problem> {
        let problem = |key, cause: &str| fields.get(key).unwrap_or(rig).problem(cause);
        let overlaps = |saves: &Range<u64>| {
            self.image.segments.iter().any(|part| part.range().start < saves.end && saves.start < part.range().end)
        };
        match (&self.tester, &self.saves) {
            (None, _) if !self.image.has_link => {
                let hint = "a probe cannot see LEDs: name a `tester` (docs/tester.md), add a link (docs/link.md), or \
                            run this image with `--on emu=FILE`";
                Err(problem("firmware", &format!("{} has no test link", self.image.name)).hint(hint))
            }
            (None, Some(_)) => Err(problem("saves", "`saves` is only for a rig with a `tester`")),
            (Some(_), None) => Err(problem("tester", "a rig with a `tester` needs `saves`")
                .hint("give the flash in which the firmware keeps games, such as `0x101fe000..0x10200000`, or `none`")),
            (Some(_), _) if self.tester == self.serial => Err(problem("tester", "`tester` and `serial` are one port")),
            (Some(_), _) if !matches!(self.pieces, Pieces::Link) => {
                Err(problem("pieces", "a `tester` stands in for the pieces, so leave `pieces` out"))
            }
            (_, Some(saves)) if overlaps(saves) => Err(problem("saves", "`saves` overlaps the firmware itself")),
            _ => Ok(self),
        }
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
                "tester" => self.tester = Some(node.text()?.trim().into()),
                "saves" => self.saves = Some(saves(node)?),
                "wiring" => self.wiring = wiring_file(node, folder)?,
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
    Image::open(Some(&folder.join(node.text()?.trim()))).map_err(|error| node.problem(error.to_string()))
}

fn wiring_file(node: &Node, folder: &Path) -> Result<Wiring, Problem> {
    let document = Document::open(&folder.join(node.text()?.trim()));
    document.and_then(|document| wiring::read(&document)).map_err(|error| node.problem(error.to_string()))
}

fn saves(node: &Node) -> Result<Range<u64>, Problem> {
    let address = |text: &str| {
        let address = u64::from_str_radix(text.trim().strip_prefix("0x")?, 16).ok()?;
        (address % SECTOR == 0 && (FLASH.start..=FLASH.end).contains(&address)).then_some(address)
    };
    node.parse("whole 4 KiB sectors of flash, such as 0x101fe000..0x10200000, or `none`", |text| {
        match text.split_once("..") {
            Some((start, end)) => Some(address(start)?..address(end)?).filter(|range| !range.is_empty()),
            None => (text == "none").then_some(0..0),
        }
    })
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
