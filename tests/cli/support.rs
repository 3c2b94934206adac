//! Running the program, and reading what it says.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex};

use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_touchmove");

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The interpreter itself. A version manager's shim can take longer to start than a bot does.
static PYTHON: LazyLock<String> = LazyLock::new(|| {
    Ran::of(Command::new("python3").args(["-c", "import sys; print(sys.executable)"])).stdout.trim().to_owned()
});

/// A program in the repository's root. Fixtures that wrap ours find it in `TOUCHMOVE`, and the
/// example bots repeat their choices unless the tests are given another `BOT_SEED`.
fn in_root(program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).env("TOUCHMOVE", BINARY).stdin(Stdio::null());
    // Fixtures start thousands of times, and their bytecode stays out of the source folders.
    command.env_remove("PYTHONDONTWRITEBYTECODE").env("PYTHONPYCACHEPREFIX", env!("CARGO_TARGET_TMPDIR"));
    command.env("BOT_SEED", std::env::var_os("BOT_SEED").unwrap_or("0".into()));
    command.env_remove("CLICOLOR_FORCE").env_remove("GITHUB_ACTIONS");
    command
}

pub fn command() -> Command {
    in_root(BINARY)
}

pub fn python(args: &[&str]) -> Command {
    let mut python = in_root(&PYTHON);
    python.args(args);
    python
}

/// The target `bot=COMMAND`, where `python3` stands for the interpreter itself.
pub fn bot(command: &str) -> String {
    format!("bot={}", command.replacen("python3", &format!("'{}'", *PYTHON), 1))
}

/// The target `adapter=COMMAND` for a Python script of the repository, with its arguments.
pub fn adapter(script: &str) -> String {
    format!("adapter='{}' {}/{script}", *PYTHON, root().display())
}

/// The reference adapter, with its replies edited by each of these lines of Python.
pub fn edited(lines: &[&str]) -> String {
    adapter(&format!("fixtures/faulty/edited.py {}", shlex::try_join(lines.iter().copied()).unwrap()))
}

/// The fixtures that `script` lists, each with the clauses that it names.
pub fn listed(script: &str) -> Vec<(String, Vec<String>)> {
    let listing = Ran::of(&mut python(&[script])).exits(0).stdout;
    let entries = listing.lines().filter_map(|line| line.split_once(' ')).filter(|entry| entry.1.contains('.'));
    entries.map(|(name, clauses)| (name.into(), clauses.split(' ').map(str::to_owned).collect())).collect()
}

/// Whether the faulty fixture `name` is put to a whole certificate, and not only to the cases for its own clause.
/// That takes many times as long, so it is done for a fixed fifth of those that are `sampled`, or for all
/// with `WHOLE_CERTIFICATES=1`.
pub fn gets_whole_certificate(name: &str, sampled: bool) -> bool {
    std::env::var_os("WHOLE_CERTIFICATES").is_some()
        || (sampled && name.bytes().map(usize::from).sum::<usize>() % 5 == 0)
}

/// Runs `check` on several of `items` at once, since each mostly waits. Gives the problems that it names.
pub fn side_by_side<T: Sync>(items: &[T], check: impl Fn(&T) -> Option<String> + Sync) -> Vec<String> {
    in_parallel(items, 6, check)
}

fn in_parallel<T: Sync>(items: &[T], at_once: usize, check: impl Fn(&T) -> Option<String> + Sync) -> Vec<String> {
    let queue = Mutex::new(items.iter());
    let next = || queue.lock().unwrap().next();
    let work = || std::iter::from_fn(next).filter_map(&check).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let workers: Vec<_> = (0..at_once).map(|_| scope.spawn(work)).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}

/// Runs `check` on each fault that `script` lists with a clause and `wanted` picks, several at once.
/// Both are given the fault and its clause. Gives the number checked, which is never 0.
pub fn each_fault(
    script: &str,
    at_once: usize,
    wanted: impl Fn(&str, &str) -> bool,
    check: impl Fn(&str, &str) + Sync,
) -> usize {
    let faults = listed(script).into_iter().map(|(fault, clauses)| (fault, clauses.join(" ")));
    let faults: Vec<_> = faults.filter(|(fault, clause)| wanted(fault, clause)).collect();
    assert!(!faults.is_empty(), "{script} lists no such fault");
    in_parallel(&faults, at_once, |(fault, clause)| {
        check(fault, clause);
        None
    });
    faults.len()
}

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
    /// The JSON report, after [`reported`]; otherwise null.
    pub report: Value,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let status = output.status.code().unwrap_or(-1);
        Self { status, stdout: text(&output.stdout), stderr: text(&output.stderr), report: Value::Null }
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output or error has `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(said, "no `{text}` in stdout:\n{}\nor stderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Asserts that standard output does not have `text`.
    #[track_caller]
    pub fn omits(self, text: &str) -> Self {
        assert!(!self.stdout.contains(text), "`{text}` is in stdout:\n{}", self.stdout);
        self
    }

    /// The clause of each finding, the worst first.
    pub fn findings(&self) -> Vec<&str> {
        let findings = self.report["findings"].as_array().expect("a report").iter();
        findings.map(|finding| finding["clause"].as_str().unwrap()).collect()
    }

    /// The ids of the clauses with this verdict.
    pub fn clauses(&self, verdict: &str) -> Vec<&str> {
        let clauses = self.report["clauses"].as_array().expect("a report").iter();
        clauses.filter(|clause| clause["verdict"] == verdict).map(|clause| clause["id"].as_str().unwrap()).collect()
    }
}

pub fn touchmove(args: &[&str]) -> Ran {
    Ran::of(command().args(args))
}

/// Runs with `--json`, and reads the report if one was written.
pub fn reported(args: &[&str]) -> Ran {
    let scratch = Scratch::new();
    let path = scratch.path("report.json");
    let ran = Ran::of(command().args(args).args(["--json", &path]));
    let report = std::fs::read(&path).map_or(Value::Null, |bytes| serde_json::from_slice(&bytes).unwrap());
    Ran { report, ..ran }
}

/// A temporary folder.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file, and gives its path.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        std::fs::write(&path, contents).unwrap();
        path
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&std::fs::read(self.path(name)).unwrap()).unwrap()
    }

    /// A shell script in this folder, with the program on `PATH`. It stops at the first command that fails.
    pub fn shell(&self, script: &str) -> Command {
        let path = format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(self.0.path()).stdin(Stdio::null()).env("PATH", path);
        shell.env("BOT_SEED", "0");
        shell
    }

    /// Runs the program in this folder.
    pub fn run(&self, args: &[&str]) -> Ran {
        Ran::of(command().current_dir(self.0.path()).args(args))
    }
}

/// A server whose first line of output is its base URL. Dropping it ends it.
pub struct Server {
    pub url: String,
    child: Child,
}

impl Server {
    pub fn start(command: &mut Command) -> Self {
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut stdout = BufReader::new(child.stdout.take().unwrap());
        let mut url = String::new();
        stdout.read_line(&mut url).unwrap();
        std::thread::spawn(move || std::io::copy(&mut stdout, &mut std::io::sink()));
        let server = Self { url: url.trim().to_owned(), child };
        assert!(server.url.starts_with("http"), "the server printed no URL");
        server
    }

    /// `touchmove serve ARGS --port 0`
    pub fn mock(args: &[&str]) -> Self {
        Self::start(command().arg("serve").args(args).args(["--port", "0"]))
    }

    /// The target `server=URL`.
    pub fn target(&self) -> String {
        format!("server={}", self.url)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// A target that refuses connections. Its socket is bound and never listens, so that no other
/// test's server can take the port.
pub fn closed_port() -> (String, tokio::net::TcpSocket) {
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    (format!("server=http://{}", socket.local_addr().unwrap()), socket)
}

/// Says so past the test harness's capture, so that a skip is never taken for a pass.
pub fn skipped(why: &str) {
    let name = std::thread::current().name().unwrap_or_default().to_owned();
    let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("SKIPPED {name}: {why}\n").as_bytes());
}

/// A public test file or folder beside the repository, or `None` after saying that it is absent.
pub fn shared(name: &str) -> Option<PathBuf> {
    let path = root().join("../shared").join(name);
    if !path.exists() {
        skipped(&format!("../shared/{name} is absent"));
    }
    path.exists().then_some(path)
}

/// Whether an outside tool is there, judged by a command such as `["python3", "-c", "import chess"]`.
pub fn available(probe: &[&str]) -> bool {
    let found =
        Command::new(probe[0]).args(&probe[1..]).stdin(Stdio::null()).output().is_ok_and(|ran| ran.status.success());
    if !found {
        skipped(&format!("`{}` fails", probe.join(" ")));
    }
    found
}
