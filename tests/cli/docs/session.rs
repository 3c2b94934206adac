//! Follows one page from top to bottom, in a folder of its own.

use std::fs;

use walkdir::WalkDir;

use super::page::{Block, Page};
use crate::support::{Ran, Scratch, available, root, skipped};

/// Whole certificates take minutes and have their own tests, so here one shard stands for each.
/// `timeout` is for a page that starts a service and never stops it.
const PRELUDE: &str = r#"touchmove() {
  case "$*" in
    *--shard* | *--filter*) ;;
    certify*) set -- "$@" --shard 1/20 ;;
  esac
  timeout --foreground 5m touchmove "$@"
}
"#;

/// The folders of the repository that a page may name.
const FOLDERS: [&str; 2] = ["fixtures", "hil"];

/// A word of a block, and the command that tells whether the tool behind it is installed.
const TOOLS: [(&str, &[&str]); 7] = [
    ("python3", &["python3", "--version"]),
    ("python_chess.py", &["python3", "-c", "import chess"]),
    ("shogi_practice.py", &["python3", "-c", "import cshogi"]),
    ("/usr/games/stockfish", &["/usr/games/stockfish", "quit"]),
    ("arm-none-eabi-gcc", &["arm-none-eabi-gcc", "--version"]),
    ("sketch=", &["c++", "--version"]),
    ("openssl", &["openssl", "version"]),
];

/// What goes wrong first, if anything does.
pub fn follow(page: &Page) -> Result<(), String> {
    let scratch = Scratch::new();
    for folder in FOLDERS.into_iter().filter(|folder| page.blocks.iter().any(|block| block.text.contains(folder))) {
        copy(folder, &scratch);
    }
    page.blocks.iter().try_for_each(|block| {
        perform(block, &scratch).map_err(|problem| format!("{}:{}: {problem}", page.name(), block.line))
    })
}

fn copy(folder: &str, scratch: &Scratch) {
    let entries = WalkDir::new(root().join(folder)).into_iter().filter_entry(|entry| entry.file_name() != "target");
    for entry in entries.map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let copy = scratch.write(entry.path().strip_prefix(root()).unwrap().to_str().unwrap(), "");
        fs::copy(entry.path(), copy).unwrap();
    }
}

fn perform(block: &Block, scratch: &Scratch) -> Result<(), String> {
    if let Some(name) = &block.file {
        match fs::read_to_string(scratch.path(name)) {
            Ok(found) if found != block.text => return Err(format!("{name} holds this instead:\n{found}")),
            Ok(_) => {}
            Err(_) => _ = scratch.write(name, &block.text),
        }
    }
    match block.language.as_str() {
        "sh" if can_run(&block.text) => succeeded(Ran::of(&mut scratch.shell(&script(block)))),
        "yaml" if block.text.lines().any(|line| line.starts_with("steps:")) => {
            let apart = Scratch::new();
            let ran = apart.run(&["run", &apart.write("scenario.yaml", &block.text)]);
            // No default target is a bot, so the page saves such a file and runs it in a block of its own.
            if block.file.is_some() && ran.stderr.contains("the scenario needs a bot") {
                Ok(())
            } else {
                succeeded(ran)
            }
        }
        _ => Ok(()),
    }
}

fn can_run(text: &str) -> bool {
    if text.contains("--on emu") && !cfg!(feature = "hardware") {
        skipped("a block needs the `hardware` feature");
        return false;
    }
    TOOLS.iter().filter(|(word, _)| text.contains(word)).all(|(_, probe)| available(probe))
}

fn script(block: &Block) -> String {
    let checked = |line: &String| match line.split_once("# exits ") {
        Some((command, rest)) => {
            let expected: String = rest.chars().take_while(char::is_ascii_digit).collect();
            format!("status=0; {command} || status=$?; [ $status = {expected} ]\n")
        }
        None => format!("{line}\n"),
    };
    format!("{PRELUDE}set -x\n{}", block.commands().iter().map(checked).collect::<String>())
}

fn succeeded(ran: Ran) -> Result<(), String> {
    if ran.status == 0 { Ok(()) } else { Err(format!("exit status {}\n{}{}", ran.status, ran.stdout, ran.stderr)) }
}
