//! A desk with emulated boards on it, which the driver takes for real: it sees only probes and serial ports.

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

use probe_rs::probe::list::Lister;
use touchmove_emu::{Jumpers, Port, SoftLister, SoftProbe};

use super::super::*;
use crate::hardware::{Emulator, Pty, check};

/// A board, and the adapter on its UART.
pub struct Board {
    pub chip: Emulator,
    pub port: String,
    pub adapter: Option<Pty>,
    /// The USB port of a tester, if the chip is wired to one.
    pub tester: Option<Pty>,
    /// If the board prints on USB: the name that its port has while it is there.
    pub usb_port: Option<PathBuf>,
    linked: Option<PathBuf>,
}

impl Board {
    fn new(serial_number: &str) -> Self {
        let adapter = Pty::new().unwrap();
        Self {
            chip: Emulator::new(serial_number),
            port: adapter.path.clone(),
            adapter: Some(adapter),
            tester: None,
            usb_port: None,
            linked: None,
        }
    }

    pub fn now(&self) -> Duration {
        self.chip.now()
    }

    pub fn wait(&mut self, time: Duration) {
        self.chip.wait(time);
        let mut chip = self.chip.probe.chip();
        if let (Some(port), Some(jumpers)) = (&mut self.tester, chip.wiring::<Jumpers>()) {
            port.send(&jumpers.other().take_serial());
            jumpers.other().send_serial(Port::Usb, &port.receive());
        }
        if let Some(name) = self.usb_port.as_ref().filter(|_| chip.is_usb_serial_open() != self.adapter.is_some()) {
            // Another test may be given the pty next, so no name may lead to it.
            let _ = self.linked.take().map(std::fs::remove_file);
            self.adapter = chip.is_usb_serial_open().then(|| Pty::new().unwrap());
            if let Some(port) = &self.adapter {
                std::os::unix::fs::symlink(&port.path, self.linked.insert(name.clone())).unwrap();
            }
        }
        let sent = chip.take_serial();
        self.adapter.iter_mut().for_each(|adapter| adapter.send(&sent));
    }
}

pub struct Desk {
    pub folder: tempfile::TempDir,
    pub serials: Vec<String>,
    boards: Vec<Arc<Mutex<Board>>>,
    room: Arc<Mutex<Room>>,
}

/// Befalls a board whenever the driver waits for it, knowing all that has been told.
type Happening = Box<dyn FnMut(&mut Board, &[String]) + Send>;

/// What goes on around the boards.
pub struct Room {
    meanwhile: Happening,
    /// The lines for the person at the desk.
    pub told: Vec<String>,
    pub is_attended: bool,
}

/// One board's place on the desk.
struct Place {
    board: Arc<Mutex<Board>>,
    probes: Vec<SoftProbe>,
    room: Arc<Mutex<Room>>,
}

impl Bench for Place {
    fn probes(&self) -> Lister {
        Lister::with_lister(Box::new(SoftLister(self.probes.clone())))
    }

    fn now(&self) -> Duration {
        self.board.lock().unwrap().now()
    }

    fn wait(&mut self, time: Duration) {
        let (board, room) = (&mut *self.board.lock().unwrap(), &mut *self.room.lock().unwrap());
        (room.meanwhile)(board, &room.told);
        board.wait(time);
    }

    fn tell(&mut self, line: &str) {
        self.room.lock().unwrap().told.push(line.into());
    }

    fn await_enter(&mut self) -> bool {
        self.room.lock().unwrap().is_attended
    }
}

impl Desk {
    pub fn with(count: usize) -> Self {
        static NEXT: AtomicUsize = AtomicUsize::new(0);
        let serial = |_| format!("test-{}-{}", std::process::id(), NEXT.fetch_add(1, Ordering::Relaxed));
        let serials: Vec<String> = (0..count).map(serial).collect();
        let boards = serials.iter().map(|serial| Arc::new(Mutex::new(Board::new(serial)))).collect();
        let room = Room { meanwhile: Box::new(|_, _| {}), told: Vec::new(), is_attended: true };
        Self { folder: tempfile::tempdir().unwrap(), serials, boards, room: Arc::new(Mutex::new(room)) }
    }

    pub fn board(&self, index: usize) -> MutexGuard<'_, Board> {
        self.boards[index].lock().unwrap()
    }

    pub fn room(&self) -> MutexGuard<'_, Room> {
        self.room.lock().unwrap()
    }

    pub fn meanwhile(&self, happening: impl FnMut(&mut Board, &[String]) + Send + 'static) {
        self.room().meanwhile = Box::new(happening);
    }

    /// A rig file for one board, with its probe, its port and these keys.
    pub fn rig(&self, index: usize, more: &str) -> String {
        format!("{{probe: '0000:0000:{}', serial: {}, {more}}}", self.serials[index], self.board(index).port)
    }

    pub fn open(&self, yaml: &str) -> Result<Arc<dyn Target>, Error> {
        rig_on(&self.file(yaml), &Options::default(), &|spec| self.bench(spec))
    }

    pub fn check(&self, yaml: &str) -> (String, Result<(), Error>) {
        let (spec, mut steps) = (RigSpec::read_all(&self.file(yaml)).unwrap().remove(0), String::new());
        let bench = self.bench(&spec);
        let outcome = check(spec, bench, &mut |step, found| steps += &format!("{step}: {found}\n"));
        (steps, outcome)
    }

    fn file(&self, yaml: &str) -> PathBuf {
        let path = self.folder.path().join("rig.yaml");
        std::fs::write(&path, yaml).unwrap();
        path
    }

    fn bench(&self, spec: &RigSpec) -> Box<dyn Bench> {
        let wanted = spec.probe.as_ref().and_then(|probe| probe.serial_number.as_ref());
        let index = self.serials.iter().position(|serial| Some(serial) == wanted).unwrap_or(0);
        let probes = (0..self.boards.len()).map(|index| self.board(index).chip.probe.clone()).collect();
        Box::new(Place { board: Arc::clone(&self.boards[index]), probes, room: Arc::clone(&self.room) })
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        for serial in &self.serials {
            let _ = std::fs::remove_file(std::env::temp_dir().join(format!("touchmove-rig-0000-0000-{serial}.lock")));
        }
    }
}
