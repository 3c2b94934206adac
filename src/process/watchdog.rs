//! A shell that outlives us, and kills our children if we die without ending them, as SIGKILL makes us.

use std::io::Write;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

use rustix::process::Pid;

/// Keeps the last line that it reads. Its input ends when we do.
const SCRIPT: &str =
    r#"while read -r line; do groups=$line; done; for group in $groups; do kill -s KILL -- "-$group"; done"#;

/// `None` on a system without a shell.
static WATCHDOG: LazyLock<Mutex<Option<Child>>> = LazyLock::new(|| {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", SCRIPT]).env_clear().current_dir("/").process_group(0);
    Mutex::new(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok())
});

/// To be called before a child starts, so that it is watched from its first moment.
pub fn start() {
    LazyLock::force(&WATCHDOG);
}

/// Says which process groups are alive from now on.
pub fn watch(groups: &[Pid]) {
    let line: String = groups.iter().map(|group| format!("{} ", group.as_raw_nonzero())).chain(["\n".into()]).collect();
    let mut watchdog = WATCHDOG.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(stdin) = watchdog.as_mut().and_then(|shell| shell.stdin.as_mut()) {
        // It fails only if somebody has killed the shell.
        let _ = stdin.write_all(line.as_bytes());
    }
}
