//! Lists of known failures excuse the faults that they were written for, and no others.

use std::fs;

use crate::adapters::unruly;
use crate::findings::{CRASHES_AT_NC6, EXTRA_KNIGHT_MOVE, LOSES_THE_QUEEN, NO_KNIGHT_MOVE, one_game};
use crate::reports::{FAULT, two_games};
use crate::support::{Ran, Scratch, edited};
use crate::triage::faulty;

fn run(scratch: &Scratch, edits: &[&str], flag: &str) -> Ran {
    scratch.run(&["run", "game.yaml", "--on", &edited(edits), flag, "known.yaml", "--json", "report.json"])
}

#[test]
fn known_failures_gate_on_news() {
    let (scratch, target) = (two_games(), faulty(FAULT));
    scratch.run(&["run", "games", "--on", &target, "--write-known-failures", "known.yaml"]).exits(1);
    scratch
        .run(&["run", "games", "--on", &target, "--known-failures", "known.yaml"])
        .exits(0)
        .says("1 failed (1 known)");
    scratch.run(&["run", "games", "--on", "rules", "--known-failures", "known.yaml"]).exits(1).says("now passes");
    scratch.run(&["run", "games/opening.yaml", "--on", &target, "--known-failures", "known.yaml"]).exits(0);
    scratch
        .run(&["run", "games", "--on", &unruly("crash"), "--known-failures", "known.yaml"])
        .exits(1)
        .says("FAIL  games/opening.yaml");

    scratch.write(
        "known.yaml",
        "- {clause: chess.promotion.choice, reason: mine}\n- {clause: chess.pawn.double-step, reason: old}",
    );
    let ran = scratch.run(&[
        "run",
        "games",
        "--on",
        &target,
        "--known-failures",
        "known.yaml",
        "--write-known-failures",
        "known.yaml",
    ]);
    ran.exits(1).says("chess.pawn.double-step is listed");
    let rewritten = fs::read_to_string(scratch.path("known.yaml")).unwrap();
    assert_eq!(rewritten, "format: 1\nknown:\n  - clause: chess.promotion.choice\n    reason: mine\n");

    scratch.write("known.yaml", "known:\n  - clause: chess.promotion.choice\n");
    scratch.run(&["run", "games", "--known-failures", "known.yaml"]).exits(2).says("known.yaml:2: `reason` is missing");

    let with_target = |name: &str| {
        scratch.write("known.yaml", format!("- {{clause: chess.promotion.choice, target: {name}, reason: mine}}"));
        scratch.run(&["run", "games", "--on", &target, "--known-failures", "known.yaml"])
    };
    with_target("Adapter").exits(0);
    with_target("adaptor").exits(2).says("known.yaml:1: unknown target `adaptor`");
}

#[test]
fn a_known_fault_hides_no_later_one_even_under_its_own_clause() {
    let scratch = one_game();
    run(&scratch, &[NO_KNIGHT_MOVE], "--write-known-failures").exits(1);
    run(&scratch, &[NO_KNIGHT_MOVE], "--known-failures").exits(0).omits("FAIL");
    for new in [EXTRA_KNIGHT_MOVE, LOSES_THE_QUEEN, CRASHES_AT_NC6] {
        run(&scratch, &[NO_KNIGHT_MOVE, new], "--known-failures").exits(1).says("2 findings (1 known)");
    }
}

#[test]
fn an_entry_is_stale_only_if_its_situation_was_reached_and_held() {
    let scratch = one_game();
    run(&scratch, &[NO_KNIGHT_MOVE], "--write-known-failures").exits(1);
    run(&scratch, &[], "--known-failures").exits(1).says("STALE");
    for hides in [r#"reply.pop("legal", None)"#, r#"if move == "e2e4": del reply["legal"]"#] {
        run(&scratch, &[hides], "--known-failures").exits(0).omits("STALE");
    }
}

#[test]
fn a_known_warning_is_not_printed() {
    let (scratch, suffix) = (one_game(), r#"if move == "e2e4": reply["legal"].append("e7e5q")"#);
    run(&scratch, &[suffix], "--write-known-failures").exits(0).says("WARN");
    run(&scratch, &[suffix], "--known-failures").exits(0).omits("WARN");
}

#[test]
fn merge_applies_its_own_list_and_not_that_of_the_shards() {
    let scratch = one_game();
    run(&scratch, &[NO_KNIGHT_MOVE], "--write-known-failures").exits(1);
    run(&scratch, &[NO_KNIGHT_MOVE], "--known-failures").exits(0);
    scratch.run(&["merge", "report.json", "--known-failures", "known.yaml"]).exits(0);
    scratch.run(&["merge", "report.json", "--known-failures", &scratch.write("none.yaml", "known: []")]).exits(1);
}
