//! Every parser that we wrote, with what must hold of whatever it accepts. `fuzz/run` feeds them,
//! and a test replays the inputs in fixtures/fuzz.

use std::io::Write;
use std::path::Path;

use touchmove_logic::test_link::{Command, Report as LinkReport};

use crate::board::sketch;
use crate::http::Framing;
use crate::input::{Legacy, decode};
use crate::protocols::robokade::mock as robokade;
use crate::protocols::wizard::mock as wizard;
use crate::record::{Games, Imported};
use crate::report::known::KnownFailures;
use crate::report::{self, Report};
use crate::rules::{self, Game, Move, Roll, Rules, Setup};
use crate::run::{Options, Reference, Status, replay};
use crate::scenario::{Document, Scenario};
use crate::target::adapter::{ReferenceAdapter, Reply};

/// Feeds `input` to a parser, and panics if that misbehaves.
pub type Parser = fn(input: &[u8]);

/// Each under the name of its folder in fixtures/fuzz.
pub const PARSERS: &[(&str, Parser)] = &[
    ("scenario", scenario),
    ("pgn", |input| record(".pgn", input)),
    ("kif", |input| record(".kif", input)),
    ("csa", |input| record(".csa", input)),
    ("epd", |input| record(".epd", input)),
    ("jkf", |input| record(".jkf", input)),
    ("usi", |input| record(".usi", input)),
    ("history", |input| record(".txt", input)),
    ("position", position),
    ("adapter", adapter),
    ("wire", wire),
    ("sketch", sketch),
    ("stored", stored),
    #[cfg(feature = "hardware")]
    ("image", |input| drop(crate::hardware::Image::parse("image", input))),
];

fn as_file<T>(suffix: &str, input: &[u8], read: impl FnOnce(&Path) -> T) -> T {
    let mut file = tempfile::NamedTempFile::with_suffix(suffix).unwrap();
    file.write_all(input).unwrap();
    read(file.path())
}

fn written_and_read(scenario: &Scenario) -> Scenario {
    let text = scenario.to_string();
    let again = Scenario::read(Document::new("again.yaml", &text)).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!((&again.setup, again.control), (&scenario.setup, scenario.control));
    assert!(again.steps.iter().map(ToString::to_string).eq(scenario.steps.iter().map(ToString::to_string)), "{text}");
    again
}

fn scenario(input: &[u8]) {
    let document = Document::new("fuzz.yaml", decode(input, Legacy::Latin1));
    let Ok(scenario) = Scenario::read(document) else { return };
    // A deep count takes minutes by right.
    if !written_and_read(&scenario).to_string().to_ascii_lowercase().contains("perft") {
        let _ = replay(&scenario, &Reference, &Options::default());
    }
}

/// Whatever is imported passes on the reference.
fn record(suffix: &str, input: &[u8]) {
    for Imported { scenario, .. } in as_file(suffix, input, Games::of).flatten() {
        // An EPD file's counts are its own claim, and may be wrong or take minutes.
        if written_and_read(&scenario).to_string().contains("perft") {
            continue;
        }
        let result = replay(&written_and_read(&scenario), &Reference, &Options::default());
        assert_eq!(result.map(|result| result.status).ok(), Some(Status::Passed), "{scenario}");
    }
}

/// A position, then a move or a roll a line, in every game.
fn position(input: &[u8]) {
    let text = String::from_utf8_lossy(input);
    let mut lines = text.lines();
    let fen = lines.next().unwrap_or_default();
    for game in Game::ALL {
        let Ok(mut rules) = rules::open(&Setup::at(game, fen)) else { continue };
        for line in lines.clone().take(8) {
            let _ = rules.check_fen(line, None);
            if let Some(roll) = Roll::parse(line) {
                let _ = rules.roll(&roll);
            } else if let Ok(mv) = rules.read_move(line) {
                play(&mut *rules, mv);
            }
        }
        assert_eq!(rules.check_fen(&rules.fen(), None), Ok(()));
        let legal = rules.legal();
        assert!(rules.near_misses().iter().all(|mv| !legal.contains(mv)));
    }
}

/// The list of moves and the test of one move agree, and a legal move's notation reads back.
fn play(rules: &mut dyn Rules, mv: Move) {
    let (fen, is_listed) = (rules.fen(), rules.legal().contains(&mv));
    if is_listed {
        assert_eq!(rules.read_move(&rules.notation(mv)), Ok(mv), "in {fen}");
    }
    assert!(rules.play(mv).is_ok() == is_listed || mv == Move::PASS, "{mv} in {fen}");
}

/// Each line as a request, and as a reply.
fn adapter(input: &[u8]) {
    let mut reference = ReferenceAdapter::new(Default::default());
    for line in String::from_utf8_lossy(input).lines().take(8).filter(|line| !line.contains("depth")) {
        let _ = serde_json::from_str(line).map(Reply::into_observation);
        let answer = reference.answer(line);
        assert!(answer.is_object(), "{answer}");
    }
}

/// What crosses a socket or the test link.
fn wire(input: &[u8]) {
    for framing in [Framing::Sse, Framing::Ndjson] {
        assert!(framing.events(input).count() <= input.len());
    }
    wizard::Request::ROUTES.into_iter().for_each(|route| drop(wizard::Request::decode(route, input)));
    robokade::publish::scan::faults("game.js", &String::from_utf8_lossy(input));
    let _ = (Command::decode(input), LinkReport::decode(input));
}

/// A sketch's source, and what its runtime prints.
fn sketch(input: &[u8]) {
    assert!(sketch::prototypes::declare(input).len() >= input.len());
    String::from_utf8_lossy(input).lines().for_each(|line| drop(sketch::protocol::parse(line)));
}

/// Rig files, known-failure lists and reports.
fn stored(input: &[u8]) {
    as_file(".yaml", input, |path| {
        let _ = KnownFailures::read(path);
        #[cfg(feature = "hardware")]
        let _ = crate::hardware::RigSpec::read_all(path);
        let Ok(report) = Report::read(path) else { return };
        let _ =
            (report::junit::render(&report), report::html::render(&report), report::terminal::render(&report, true));
        let _ = (report::github::annotations(&report), report::diff::Diff::between(&report, &report));
        let _ = report::merge::merge(vec![("shard".into(), report)], Default::default(), &[]);
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_parser_survives_its_kept_inputs() {
        for (name, parser) in PARSERS {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/fuzz").join(name);
            for entry in std::fs::read_dir(folder).unwrap() {
                let path = entry.unwrap().path();
                let input = std::fs::read(&path).unwrap();
                assert!(std::panic::catch_unwind(|| parser(&input)).is_ok(), "{}", path.display());
            }
        }
    }
}
