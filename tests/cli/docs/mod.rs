//! The README and the pages under docs/ are true. The fences that they use are in docs/architecture.md.

mod page;
mod session;

use std::collections::BTreeSet;

use page::Page;

use crate::support::{Scratch, root, touchmove};

/// The placeholders that the program would refuse, each with a value that it accepts.
const PLACEHOLDERS: [(&str, &str); 6] = [
    ("TARGET", "rules"),
    ("SHELL", "bash"),
    ("SPEC", "chess"),
    ("GAME", "chess"),
    ("N", "1"),
    ("server=URL", "server=http://127.0.0.1"),
];

/// The arguments of each call of the program in a line of shell.
fn calls(line: &str) -> Vec<Vec<String>> {
    if !line.contains("touchmove ") {
        return Vec::new();
    }
    let words = shlex::split(&line.replace("; ", " ; ")).unwrap_or_else(|| panic!("a quote is left open: {line}"));
    let is_operator = |word: &String| word.starts_with(['&', '|', ';', '>', '<']) || word.starts_with("2>");
    let own = words.split(is_operator).filter_map(|command| {
        let start = command.iter().position(|word| word == "touchmove")?;
        Some(command[start + 1..].to_vec())
    });
    let quoted = words.iter().filter(|_| words.len() > 1).flat_map(|word| calls(word));
    own.chain(quoted).collect()
}

/// Why the program refuses these arguments. It reads them all before it obeys a final `--help`.
fn refusal(args: &[String]) -> Option<String> {
    let filled =
        args.iter().map(|arg| PLACEHOLDERS.iter().find(|entry| entry.0 == arg).map_or(&**arg, |entry| entry.1));
    let args: Vec<&str> = filled.chain(["--help"]).collect();
    if args[0] == "help" || (args[0] == "rig" && !cfg!(feature = "hardware")) {
        return None;
    }
    let ran = touchmove(&args);
    (ran.status != 0).then(|| format!("touchmove {}\n{}", args.join(" "), ran.stderr))
}

fn refusals(lines: impl Iterator<Item = String>) -> Vec<String> {
    let calls: BTreeSet<Vec<String>> = lines.flat_map(|line| calls(&line)).collect();
    assert!(!calls.is_empty());
    calls.iter().filter_map(|args| refusal(args)).collect()
}

/// The lines and spans of a page that may hold a command which is not run.
fn shown(page: &Page) -> impl Iterator<Item = String> {
    let blocks = page.blocks.iter().filter(|block| matches!(&*block.language, "console" | "text"));
    blocks.flat_map(|block| block.commands()).chain(page.code_spans())
}

fn broken_links(page: &Page) -> Vec<String> {
    let resolves = |link: &str| {
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
        path.exists() && (anchor.is_empty() || Page::read(&path).has_anchor(anchor))
    };
    let broken = page.links().filter(|link| !link.contains("://") && !resolves(link));
    broken.map(|link| format!("{}: {link}", page.name())).collect()
}

#[track_caller]
fn assert_none(problems: Vec<String>) {
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn every_page_can_be_followed() {
    assert_none(Page::all().iter().filter_map(|page| session::follow(page).err()).collect());
}

#[test]
fn every_command_on_a_page_parses() {
    assert_none(refusals(Page::all().iter().flat_map(shown)));
}

#[test]
fn every_example_in_the_help_parses() {
    let scratch = Scratch::new();
    scratch.run(&["man", "--out", "."]).exits(0);
    let pages = std::fs::read_dir(scratch.path("")).unwrap().map(|entry| entry.unwrap().path());
    let examples = pages.flat_map(|page| {
        let command = page.file_stem().unwrap().to_str().unwrap().split('-').skip(1);
        let help = touchmove(&command.chain(["--help"]).collect::<Vec<_>>()).exits(0).stdout;
        let (_, examples) = help.split_once("Example:\n").unwrap_or_else(|| panic!("no example in:\n{help}"));
        examples.lines().map(str::to_owned).collect::<Vec<_>>()
    });
    assert_none(refusals(examples));
}

#[test]
fn every_link_resolves() {
    assert_none(Page::all().iter().flat_map(broken_links).collect());
}

#[test]
fn a_wrong_page_is_caught() {
    let page = |text: &str| Page::parse(&root().join("docs/wrong.md"), text);
    for (fence, text) in [
        ("sh", "touchmove run absent.yaml\ntouchmove clauses chess"),
        ("sh", "touchmove clauses chess  # exits 1"),
        ("yaml", "game: chess\nsteps:\n  - reject: e4"),
        ("text file=fixtures/starter/fools-mate.yaml", "not what fixtures holds"),
    ] {
        let problem = session::follow(&page(&format!("Try:\n```{fence}\n{text}\n```"))).unwrap_err();
        assert!(problem.starts_with("docs/wrong.md:2: "), "{problem}");
    }
    let wrong = page(
        "`touchmove rnu` [a](absent.md) [b](ci.md#absent)\n```console\n$ sh -c 'touchmove run --jsno a; exit'\n```",
    );
    assert_eq!((refusals(shown(&wrong)).len(), broken_links(&wrong).len()), (2, 2));
}
