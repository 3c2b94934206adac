//! Every faulty rules library and practice app: its clause, its one finding, and its lazy variants.

use std::collections::BTreeMap;
use std::fs;
use std::sync::Mutex;

use crate::support::{Ran, Scratch, adapter, each_fault, gets_whole_certificate, reported};

const RULES: &str = "fixtures/faulty/rules/adapter.py";
const LIBRARY: &str = "fixtures/faulty/library.py";
const PRACTICE: &str = "fixtures/faulty/practice/app.py";

/// Fixtures that are wrong in more than one way, with the number of findings that they give.
const SEVERAL_FINDINGS: [(&str, usize); 1] = [
    // Where the lion lands on a phoenix's nest, the pawn that is reborn there is lost as well.
    ("wizard-lion-follows-its-strike", 2),
];

/// Fixtures whose every wrong answer the second also gives, so that its list must excuse them.
const PART_OF: [(&str, &str); 1] =
    [("chess-keeps-right-after-promotion-capture", "chess-keeps-right-of-captured-rook")];

fn spec_of(clause: &str) -> &str {
    clause.split('.').next().unwrap()
}

fn certify(script: &str, arguments: &str, clause: &str, flags: &[&str]) -> Ran {
    let target = adapter(&format!("{script} {arguments}"));
    reported(&[&["certify", spec_of(clause), "--on", &target, "--jobs", "1"], flags].concat())
}

/// Each fault fails its clause with one finding, and no list that was written for another fault excuses it.
fn check_faults(script: &str, flags: &[&str], wanted: impl Fn(&str) -> bool) {
    let (scratch, problems, specs) = (Scratch::new(), Mutex::new(Vec::new()), Mutex::new(BTreeMap::new()));
    let check = |fault: &str, clause: &str| {
        let list = scratch.path(&format!("{fault}.yaml"));
        let ran = certify(script, fault, clause, &[flags, &["--write-known-failures", &list]].concat());
        let is_advice = ran.report["findings"][0]["level"] == "should";
        let ran = ran.exits(if is_advice { 0 } else { 1 });
        let broken = ran.clauses(if is_advice { "warned" } else { "failed" });
        let expected = SEVERAL_FINDINGS.iter().find(|entry| entry.0 == fault).map_or(1, |entry| entry.1);
        if !broken.contains(&clause) || ran.findings().len() != expected {
            problems.lock().unwrap().push(format!("{fault} breaks {clause}, and gave {:?}", ran.findings()));
        }
        scratch.write(&format!("{fault}.json"), ran.report.to_string());
        specs.lock().unwrap().insert(fault.to_owned(), spec_of(clause).to_owned());
    };
    each_fault(script, 2, |fault, _| wanted(fault), check);

    let (specs, mut problems) = (specs.into_inner().unwrap(), problems.into_inner().unwrap());
    let entries = |fault: &str| {
        let list = fs::read_to_string(scratch.path(&format!("{fault}.yaml"))).unwrap();
        list.split_once("known:\n").unwrap().1.to_owned()
    };
    let is_excused = |fault: &str, list: &str| {
        let (report, list) = (scratch.path(&format!("{fault}.json")), scratch.write("list.yaml", list));
        let merged = reported(&["merge", &report, "--known-failures", &list]);
        merged.report["findings"].as_array().unwrap().iter().all(|finding| finding["known"].is_string())
    };
    for (fault, spec) in &specs {
        assert!(is_excused(fault, &entries(fault)), "its own list does not excuse {fault}");
        // What all the other lists together do not excuse, none of them does alone.
        let is_other = |other: &str| other != fault && !PART_OF.contains(&(fault, other));
        let others = specs.iter().filter(|other| is_other(other.0) && other.1 == spec);
        if is_excused(fault, &others.map(|other| entries(other.0)).collect::<String>()) {
            problems.push(format!("{fault} hides behind the list of another fault"));
        }
    }
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

/// A variant that avoids the situation, where the fault gets it wrong, does not pass the clause.
fn check_lazy_variants(script: &str, habits: &[&str], filters: impl Fn(&str) -> Vec<&str> + Sync) {
    let passed = Mutex::new(Vec::new());
    let check = |fault: &str, clause: &str| {
        for habit in habits {
            let passes = |filter: &&str| {
                let ran = certify(script, &format!("{fault} {habit}"), clause, &["--games", "1", "--filter", filter]);
                assert!(ran.report["results"][0].is_object(), "no case ran for {fault}");
                ran.clauses("passed").contains(&clause) || ran.report["certified"] == "yes"
            };
            if filters(clause).iter().all(passes) {
                passed.lock().unwrap().push(format!("{fault} {habit}"));
            }
        }
    };
    each_fault(script, 2, |_, _| true, check);
    assert_eq!(passed.into_inner().unwrap(), [""; 0]);
}

#[test]
fn each_faulty_library_gives_one_finding_of_its_own() {
    check_faults(RULES, &["--games", "10"], |fault| gets_whole_certificate(fault, true));
}

#[test]
fn each_faulty_practice_app_gives_one_finding_of_its_own() {
    check_faults(PRACTICE, &["--games", "0"], |_| true);
}

#[test]
fn no_library_passes_a_clause_by_avoiding_its_fault() {
    // Only a scenario that covers a clause of the rules can prove it. The others can only take the pass away.
    check_lazy_variants(RULES, &["omits", "gives-up"], |clause| vec![clause, ""]);
}

#[test]
fn no_practice_app_passes_a_clause_by_avoiding_its_fault() {
    check_lazy_variants(PRACTICE, &["omits"], |_| vec![""]);
}

#[test]
fn each_fault_in_an_optional_request_gives_one_finding_of_its_own() {
    check_faults(LIBRARY, &["--filter", "scenarios/library/"], |_| true);
}

#[test]
fn no_library_passes_a_clause_by_leaving_a_question_unanswered() {
    check_lazy_variants(LIBRARY, &["gives-up"], |_| vec!["scenarios/library/"]);
}
