//! From a folder to a program, through a cache.
//!
//! An object is cached under a hash of its preprocessed source, so a change to any header counts,
//! wherever it lies. Files enter the cache by renaming, so parallel runs need no lock.

use std::ffi::OsStr;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use std::{env, fs, thread};

use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::compiler::Compiler;
use super::device::SketchDevice;
use super::shim::Shim;
use super::sources::{Sources, has_extension};
use super::{BuildError, Hardware, prototypes};
use crate::board::device::Device;

/// The macros of an Arduino Nano RP2040 Connect, by which sketches choose their code.
const BOARD: &str = "-DARDUINO=10819 -DARDUINO_NANO_RP2040_CONNECT -DARDUINO_ARCH_MBED -DARDUINO_ARCH_MBED_NANO \
                     -DARDUINO_ARCH_RP2040 -DF_CPU=125000000L -Ulinux -Uunix";
/// The dialects of that board's core. As there, what nothing calls need not link, and a pointer may be cast to 32 bits.
const CPP: &str = "-std=gnu++14 -fpermissive -funsigned-char -ffunction-sections -w";
const C: &str = "-std=gnu11 -funsigned-char -ffunction-sections -w";
const DROP_UNUSED: &str = if cfg!(target_os = "macos") { "-Wl,-dead_strip" } else { "-Wl,--gc-sections" };

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(20);

/// A sketch that has been built.
#[derive(Debug, Clone)]
pub struct Sketch {
    pub(super) program: PathBuf,
    /// The runtime's own watchdog catches a sketch that spins. This limit catches one that blocks.
    pub(super) timeout: Duration,
    pub(super) hardware: Hardware,
    /// Why the sketch does not fit the wiring, once that has been looked into.
    pub(super) misfit: Arc<OnceLock<Option<String>>>,
    /// Holds the program when there is nowhere to cache it.
    _scratch: Option<Arc<TempDir>>,
}

impl Sketch {
    pub fn build(folder: &Path, hardware: Hardware, timeout: Option<Duration>) -> Result<Self, BuildError> {
        let timeout = timeout.unwrap_or(DEFAULT_TIMEOUT);
        let sources = Sources::find(folder)?;
        let mut compiler = Compiler::find(timeout)?;
        let (cache, scratch) = match user_cache() {
            Some((cache, scratch)) => (Some(cache), scratch),
            None => (None, TempDir::new()?),
        };
        if hardware.is_32_bit {
            compiler = compiler.for_32_bits(scratch.path())?;
        }
        let shim = Shim::unpack(scratch.path(), sources.secrets_template.as_deref())?;
        let build = Build {
            sources,
            compiler,
            shim,
            cache: cache.as_deref().unwrap_or(scratch.path()),
            scratch: scratch.path(),
        };
        let program = build.program()?;
        let _scratch = cache.is_none().then(|| Arc::new(scratch));
        Ok(Self { program, timeout, hardware, misfit: Arc::default(), _scratch })
    }

    /// A fresh board with this sketch on it.
    pub fn device(&self) -> Box<dyn Device> {
        Box::new(SketchDevice::new(self.clone()))
    }
}

/// The cache, if it can be written, and a scratch folder in it.
fn user_cache() -> Option<(PathBuf, TempDir)> {
    let root = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|root| root.is_absolute());
    let cache = root.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("touchmove/sketches");
    let scratch = fs::create_dir_all(&cache).and_then(|()| TempDir::new_in(&cache)).ok()?;
    Some((cache, scratch))
}

#[derive(Clone, Copy)]
enum Unit<'a> {
    Runtime,
    Tabs,
    File(&'a Path),
}

struct Build<'a> {
    sources: Sources,
    compiler: Compiler,
    shim: Shim,
    cache: &'a Path,
    scratch: &'a Path,
}

impl Build<'_> {
    fn program(&self) -> Result<PathBuf, BuildError> {
        // The runtime comes first, so that it is ready when the sketch's globals are constructed.
        let files = self.sources.units.iter().map(|file| Unit::File(file));
        let units: Vec<Unit> = [Unit::Runtime, Unit::Tabs].into_iter().chain(files).collect();
        let objects = self.objects(&units)?;
        let args: Vec<&OsStr> = objects.iter().map(AsRef::as_ref).chain([DROP_UNUSED.as_ref()]).collect();
        self.cached(args.iter().map(|arg| arg.as_encoded_bytes()), &args, &self.scratch.join("sketch"))
    }

    /// Compiles side by side. The error is that of the first unit to have one.
    fn objects(&self, units: &[Unit]) -> Result<Vec<PathBuf>, BuildError> {
        let results: Vec<OnceLock<_>> = units.iter().map(|_| OnceLock::new()).collect();
        let next = AtomicUsize::new(0);
        let work = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in indices.take_while(|&index| index < units.len()) {
                if results[index].get_or_init(|| self.object(units[index], index)).is_err() {
                    next.store(units.len(), Ordering::Relaxed);
                }
            }
        };
        let workers = thread::available_parallelism().map_or(1, NonZero::get).min(units.len());
        thread::scope(|scope| (0..workers).for_each(|_| drop(scope.spawn(work))));
        results.into_iter().filter_map(OnceLock::into_inner).collect()
    }

    fn object(&self, unit: Unit, index: usize) -> Result<PathBuf, BuildError> {
        let is_c = matches!(unit, Unit::File(file) if has_extension(file, &["c"]));
        let (language, expanded_language, dialect) =
            if is_c { ("-xc", "-xcpp-output", C) } else { ("-xc++", "-xc++-cpp-output", CPP) };
        let expanded = self.scratch.join(format!("{index}.i"));

        let mut args: Vec<&OsStr> = words(["-E", language, dialect, BOARD]);
        args.extend(self.inputs(unit));
        args.extend([OsStr::new("-o"), expanded.as_os_str()]);
        self.compiler.run(&args)?;
        let mut text = fs::read(&expanded)?;
        if matches!(unit, Unit::Tabs) {
            text = prototypes::declare(&text);
            fs::write(&expanded, &text)?;
        }

        // Unoptimised, a sketch builds sooner, and its mistakes do what they seem to.
        let optimisation = if matches!(unit, Unit::Runtime) { "-O2" } else { "-O0" };
        let mut args = words(["-c", expanded_language, dialect, optimisation]);
        let code = text.split(|&byte| byte == b'\n').filter(|line| !prototypes::is_line_marker(line));
        let key = [dialect.as_bytes(), optimisation.as_bytes()].into_iter().chain(code);
        args.push(expanded.as_ref());
        self.cached(key, &args, &expanded.with_extension("o"))
    }

    /// Where the preprocessor looks for headers, and what it reads.
    fn inputs<'a>(&'a self, unit: Unit<'a>) -> Vec<&'a OsStr> {
        let is_own = !matches!(unit, Unit::Runtime);
        let folders = self.sources.includes.iter().filter(|_| is_own).chain(&self.shim.includes);
        let mut args: Vec<&OsStr> = folders.flat_map(|folder| ["-I".as_ref(), folder.as_os_str()]).collect();
        args.extend(self.sources.macros.iter().filter(|_| is_own).map(OsStr::new));
        match unit {
            Unit::Runtime => args.push(self.shim.runtime.as_ref()),
            Unit::File(file) => args.push(file.as_ref()),
            Unit::Tabs => {
                let files = ["Arduino.h".as_ref()].into_iter().chain(self.sources.tabs.iter().map(AsRef::as_ref));
                args.extend(files.flat_map(|file| [OsStr::new("-include"), file]).chain([OsStr::new("/dev/null")]));
            }
        }
        args
    }

    /// The compiler's output for `args`, which is made at `draft` unless the cache has it under `key`.
    fn cached<'a>(
        &self,
        key: impl Iterator<Item = &'a [u8]>,
        args: &[&OsStr],
        draft: &Path,
    ) -> Result<PathBuf, BuildError> {
        let hash = key.fold(Sha256::new_with_prefix(&self.compiler.identity), |hash, part| {
            hash.chain_update(part).chain_update("\n")
        });
        let entry = self.cache.join(hex::encode(hash.finalize())).with_extension(draft.extension().unwrap_or_default());
        if !entry.is_file() {
            self.compiler.run(&[args, &["-o".as_ref(), draft.as_ref()]].concat())?;
            fs::rename(draft, &entry)?;
        }
        Ok(entry)
    }
}

fn words<const N: usize>(texts: [&str; N]) -> Vec<&OsStr> {
    texts.into_iter().flat_map(str::split_whitespace).map(OsStr::new).collect()
}
