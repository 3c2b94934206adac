//! Reports, known failures, `diff`, shards and snapshots.

use std::fs;

use insta::assert_snapshot;
use serde_json::Value;

use crate::adapters::unruly;
use crate::support::{Ran, Scratch, command, reported, root, touchmove};
use crate::triage::faulty;

pub const FAULT: &str = "chess-promotes-to-queen-only";
const PROMOTION: &str = "name: Promotion\ngame: chess\nstart: 8/P6k/8/8/8/8/8/K7 w - - 0 1\nsteps:\n  - play: a8=Q\n";
const OPENING: &str = "name: Opening\ngame: chess\ncovers: [chess.pawn.double-step]\nsteps:\n  - play: e4 e5\n";
const HOSTILE: &str = "name: \"</script><img src=x onerror=alert(1)> ]]> \\e[2J | %0A ::error::\"\ngame: chess\nsteps:\n  - play: e4 e5\n";
/// An adapter that always starts in check. It sends touchmove SIGTERM at the start that its
/// argument counts to, from the last trial of an optional request.
const STUCK: &str = r#"while read -r request; do
  case $request in *'"start"'* | *'"play"'* | *'"perft"'*) ;; *) : > starts;; esac
  case $request in *'"start"'*) echo >> starts;; *) echo '{"error": "unsupported"}'; continue;; esac
  if [ "$(wc -l < starts)" -eq "$1" ]; then kill -TERM "$PPID"; else echo '{"check": true}'; fi
done"#;

pub fn two_games() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("games/opening.yaml", OPENING);
    scratch.write("games/promotion.yaml", PROMOTION);
    scratch
}

fn without_times(mut report: Value) -> Value {
    report["results"].as_array_mut().unwrap().iter_mut().for_each(|result| result["millis"] = 0.into());
    report
}

#[test]
fn a_failure_reads_as_designed() {
    let scratch = two_games();
    let command = faulty(FAULT).replacen("adapter=", "exec ", 1);
    scratch.write("my-rules", command);
    let ran = scratch.run(&["run", "games", "--on", "adapter=sh my-rules"]).exits(1);
    assert_snapshot!(ran.stdout);
}

#[test]
fn diff_tells_a_regression_from_a_fix_and_from_a_lost_check() {
    let scratch = two_games();
    scratch.run(&["run", "games", "--on", "rules", "--json", "good.json"]).exits(0);
    scratch.run(&["run", "games", "--on", &faulty(FAULT), "--json", "bad.json"]).exits(1);
    scratch.run(&["run", "games/opening.yaml", "--on", "rules", "--json", "less.json"]).exits(0);
    scratch.run(&["diff", "good.json", "bad.json"]).exits(1).says("newly failing").says("Promotion on adapter=");
    scratch.run(&["diff", "bad.json", "good.json"]).exits(0).says("fixed");
    scratch.run(&["diff", "bad.json", "bad.json"]).exits(0).says("no differences");
    scratch.run(&["diff", "good.json", "less.json"]).exits(0).says("no longer checked");
    scratch.run(&["diff", "good.json", "less.json", "--strict"]).exits(1);
    scratch
        .run(&["diff", "good.json", "games/opening.yaml"])
        .exits(2)
        .says("opening.yaml:1: not a touchmove JSON report");
}

#[test]
fn shards_merge_into_the_report_of_one_run_whatever_the_jobs() {
    let (scratch, target) = (Scratch::new(), faulty(FAULT));
    let certify = |more: &[&str]| {
        scratch.run(&[&["certify", "chess", "--on", &target, "--games", "10", "--seed", "5"], more].concat())
    };
    certify(&["--jobs", "1", "--json", "whole.json"]).exits(1);
    for index in 1..=4 {
        certify(&["--jobs", "3", "--shard", &format!("{index}/4"), "--json", &format!("{index}.json")]);
    }
    let merged = scratch.run(&["merge", "3.json", "1.json", "4.json", "2.json"]).stdout;
    let (merged, whole) =
        (without_times(serde_json::from_str(&merged).unwrap()), without_times(scratch.json("whole.json")));
    let verdicts = |report: &Value| {
        report["clauses"]
            .as_array()
            .unwrap()
            .iter()
            .map(|c| format!("{} {}", c["id"], c["verdict"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(verdicts(&merged), verdicts(&whole));
    assert!(["results", "summary", "run"].iter().all(|&key| merged[key] == whole[key]));

    scratch.run(&["merge", "1.json", "2.json", "4.json"]).exits(2).says("missing shards: 3/4");
    scratch.run(&["merge", "1.json", "2.json", "2.json", "3.json", "4.json"]).exits(2).says("2/4 is repeated");
    scratch
        .write("other.json", fs::read_to_string(scratch.path("4.json")).unwrap().replace("\"seed\": 5", "\"seed\": 6"));
    scratch.run(&["merge", "1.json", "2.json", "3.json", "other.json"]).exits(2).says("foreign shard: its seed is 6");
}

#[test]
fn a_shard_that_ran_other_cases_is_foreign() {
    let scratch = Scratch::new();
    let shard = |shard: &str, file: &str, more: &[&str]| {
        let args = ["certify", "dice", "--on", "rules", "--filter", "pass", "--shard", shard, "--json", file];
        scratch.run(&[&args[..], more].concat())
    };
    shard("1/2", "1.json", &["--games", "1"]);
    for (flag, more) in [
        ("--games", &["--games", "2"][..]),
        ("--revision", &["--games", "1", "--revision", "earlier"][..]),
        ("--slow", &["--games", "1", "--slow"][..]),
    ] {
        shard("2/2", "2.json", more);
        scratch.run(&["merge", "1.json", "2.json"]).exits(2).says(&format!("foreign shard: its {flag} is"));
    }
}

#[test]
fn a_short_fuzz_is_shared_among_all_shards_and_merges_into_one_finding() {
    let scratch = Scratch::new();
    scratch.write("stuck.sh", STUCK);
    let fuzz =
        |on: &str, more: &[&str]| scratch.run(&[&["fuzz", "chess", "--on", on, "--games", "6"][..], more].concat());
    for (on, status, count) in [("board", 0, "/summary/passed"), ("adapter=sh stuck.sh 0", 1, "/findings/0/count")] {
        fuzz(on, &["--shard", "1/2", "--json", "1.json"]).exits(status);
        fuzz(on, &["--shard", "2/2", "--json", "2.json"]).exits(status);
        scratch.run(&["merge", "1.json", "2.json", "--json", "merged.json"]).exits(status);
        let merged = scratch.json("merged.json");
        assert_eq!(merged.pointer(count), Some(&6.into()), "{on}");
        assert_eq!(merged["findings"].as_array().unwrap().len(), status as usize);
    }

    let mut other_example = scratch.json("merged.json");
    let finding =
        other_example["results"].as_array_mut().unwrap().iter_mut().find(|result| result["status"] == "failed");
    finding.unwrap()["scenario"] = "another example of the same fault".into();
    scratch.write("other.json", other_example.to_string());
    scratch.run(&["diff", "merged.json", "other.json"]).exits(0).says("no differences");
}

#[test]
fn an_interrupted_fuzz_keeps_what_it_found_and_an_interrupted_shrink_prints_nothing() {
    let (scratch, on) = (two_games(), "adapter=sh stuck.sh 5");
    scratch.write("stuck.sh", STUCK);
    scratch.run(&["fuzz", "chess", "--on", on, "--jobs", "1", "--json", "partial.json"]).exits(130).says("not shrunk");
    let report = scratch.json("partial.json");
    assert_eq!((&report["incomplete"], &report["summary"]["failed"]), (&true.into(), &1.into()));
    scratch.run(&["run", "found", "--on", "adapter=sh stuck.sh 0"]).exits(1);

    scratch.write("starts", "");
    assert_eq!(scratch.run(&["shrink", "games/opening.yaml", "--on", on]).exits(130).stdout, "");
}

#[test]
fn again_repeats_the_flags_that_choose_the_case() {
    let scratch = two_games();
    let args = ["run", "games", "--on", &faulty(FAULT), "--seed", "7", "--revision", "earlier", "--slow"];
    scratch.run(&args).exits(1).says("--seed 7 --revision earlier --slow");
}

#[test]
fn snapshots_are_recorded_compared_and_reviewed() {
    let scratch = Scratch::new();
    scratch.write("game.yaml", "game: chess\nclock: 3m\nsteps:\n  - wait: 2s\n  - play: e4\n");
    let run = || scratch.run(&["run", "game.yaml", "--snapshots", "snaps"]);
    run().exits(0).says("recorded 3");
    run().exits(0);
    let path = scratch.path("snaps/rules/game.snap");
    let recorded = fs::read_to_string(&path).unwrap();
    assert_snapshot!(recorded);
    assert!(fs::read_to_string(scratch.path("snaps/board/game.snap")).unwrap().contains("leds: "));
    assert!(fs::read_to_string(scratch.path("snaps/api/game.snap")).unwrap().contains("wire: "));

    fs::write(&path, recorded.replace("2m58s", "2m50s")).unwrap();
    run().exits(1).says("game.yaml:4").says("1 changed");
    scratch.run(&["snapshots", "review", "snaps"]).exits(1).says("+  clocks: white 2m58s");
    scratch.run(&["snapshots", "reject", "snaps"]).exits(0).says("1 rejected");
    run().exits(1);
    scratch.run(&["snapshots", "accept", "snaps"]).exits(0).says("1 accepted");
    run().exits(0);
}

#[test]
fn a_snapshot_holds_nothing_that_depends_on_the_moment() {
    let scratch = Scratch::new();
    let files = ["scenarios/dice-api/dropped.yaml", "scenarios/wizard/end-timeout.yaml"];
    scratch.run(&["run", files[0], files[1], "--on", "api", "--snapshots", "snaps"]).exits(0);
    let [dice, wizard] = files
        .map(|file| fs::read_to_string(scratch.path(&format!("snaps/api/{}", file.replace("yaml", "snap")))).unwrap());
    assert!(dice.contains(r#""finishedAt":"[date]""#), "{dice}");
    assert!(!wizard.contains("heartbeat"), "{wizard}");
}

#[test]
fn an_unwritable_path_is_reported_before_anything_runs() {
    for flag in ["--json", "--junit", "--html", "--write-known-failures"] {
        let ran = touchmove(&["run", "--on", "adapter=./would-be-exit-3", flag, "no/such/folder/report"]);
        ran.exits(2).says("no/such/folder/report: cannot be written");
    }
    Scratch::new().run(&["run", "--json", "report", "--html", "report"]).exits(2).says("cannot share one file");
}

#[test]
fn hostile_text_stays_text_in_every_report() {
    let scratch = Scratch::new();
    let (file, xml, html, summary) =
        (scratch.write("a.yaml", HOSTILE), scratch.path("r.xml"), scratch.path("r.html"), scratch.path("summary"));
    let args = ["run", &file, "--on", &unruly("crash"), "--junit", &xml, "--html", &html, "--github"];
    let ran = Ran::of(command().args(args).env("GITHUB_STEP_SUMMARY", &summary)).exits(1);
    let commands: Vec<&str> = ran.stdout.lines().filter(|line| line.trim_start().starts_with("::")).collect();
    assert!(commands.len() == 1 && commands[0].starts_with("::error title="), "{commands:?}");
    let [xml_text, html, summary] = [&xml, &html, &summary].map(|path| fs::read_to_string(path).unwrap());
    for text in [&ran.stdout, &xml_text, &html, &summary] {
        assert!(!text.contains('\x1b'), "{text}");
    }
    assert!([&xml_text, &html, &summary].iter().all(|text| !text.contains("<img") && !text.contains("<b>")));
    let read_back =
        "import sys, xml.etree.ElementTree as x; print(x.parse(sys.argv[1]).find('.//testcase[failure]').get('name'))";
    Ran::of(std::process::Command::new("python3").args(["-c", read_back, &xml]))
        .exits(0)
        .says("</script><img src=x onerror=alert(1)> ]]>");
}

#[test]
fn junit_has_a_package_for_each_target_and_a_class_for_each_file() {
    let scratch = Scratch::new();
    scratch.write("v1.2/opening.yaml", OPENING);
    scratch.run(&["run", "v1.2", "--on", "rules", "--junit", "report.xml"]).exits(0);
    let xml = fs::read_to_string(scratch.path("report.xml")).unwrap();
    assert!(xml.contains(r#"<testcase name="Opening" classname="rules.v1_2/opening" "#), "{xml}");
}

#[test]
fn files_of_the_first_release_still_open() {
    let stored = |name: &str| format!("fixtures/stored/format-1/{name}");
    touchmove(&["diff", &stored("report.json"), &stored("report.json")]).exits(0);
    let args = ["run", &stored("scenario.yaml"), "--on", "rules", "--known-failures", &stored("known-failures.yaml")];
    assert_eq!(reported(&args).exits(0).report["summary"]["known"], 1);

    let scratch = Scratch::new();
    let script = format!("cp -r '{}/{}'. .; touchmove run games --snapshots snapshots", root().display(), stored(""));
    Ran::of(&mut scratch.shell(&script)).exits(0).says("6 passed").omits("recorded");
}
