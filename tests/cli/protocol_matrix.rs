//! Every faulty and every lazy implementation of a protocol, under its certificate.
//!
//! Most faulty ones get only the cases for their own clause: see [`gets_whole_certificate`].
//! `KEEP_REPORTS=DIR` keeps each JSON report.

use std::collections::BTreeSet;
use std::sync::Mutex;

use serde_json::Value;

use crate::support::{Ran, Server, bot, gets_whole_certificate, listed, python, reported, side_by_side};

/// Fixtures that show one fault in two ways, so that a list written for either excuses the other.
const SAME_FAULT: &[[&str; 2]] = &[
    ["MovesOnEveryEvent", "MovesTwiceAtFirst"],
    ["SubmitsAPass", "SubmitsAnInlinePass"],
    ["TrustsTheLastArrival", "TrustsTheLastArrivalButPolls"],
    ["obeys-game-text", "obeys-house-rules"],
];

/// One end of one protocol.
struct Family {
    spec: &'static str,
    is_server: bool,
    /// Whether a whole certificate is quick enough for some of the faulty ones to get it.
    is_sampled: bool,
    faulty: &'static str,
    lazy: &'static str,
}

impl Family {
    fn certify(&self, script: &str, arguments: &[&str], filter: &str) -> Ran {
        // An agent that does nothing would otherwise be given two minutes for each case.
        let timeout = (script == self.lazy && !self.is_server).then_some("--timeout=10s");
        let flags = Vec::from_iter(["certify", self.spec, "--filter", filter].into_iter().chain(timeout));
        let certify = |target: &str| reported(&[&flags[..], &["--on", target]].concat());
        let ran = match self.is_server {
            true => certify(&Server::start(python(&[script]).args(arguments)).target()),
            false => certify(&bot(&format!("python3 {script} {}", arguments.join(" ")))),
        };
        if let Some(folder) = std::env::var_os("KEEP_REPORTS") {
            let name = format!("{}-{}.json", self.spec, arguments.concat());
            std::fs::write(std::path::Path::new(&folder).join(name), ran.report.to_string()).unwrap();
        }
        ran
    }

    /// Each fault is blamed on its clause, in one finding that no other fault has.
    fn assert_each_fault_is_one_finding(&self) {
        let (faults, ids) = (listed(self.faulty), Mutex::new(Vec::new()));
        assert!(faults.len() >= 10);
        let mut problems = side_by_side(&faults, |(name, clauses)| {
            let filter = if gets_whole_certificate(name, self.is_sampled) { "" } else { &clauses[0] };
            let mut ran = self.certify(self.faulty, &[name], filter);
            // Some clauses have no case of their own, and are judged in every case.
            if !filter.is_empty() && ran.report["findings"][0].is_null() {
                ran = self.certify(self.faulty, &[name], "");
            }
            let findings = ran.report["findings"].as_array().map_or(&[][..], Vec::as_slice);
            ids.lock().unwrap().extend(findings.iter().map(|finding| (finding["id"].to_string(), name.clone())));
            let is_own = |finding: &&Value| finding["clause"].as_str().is_some_and(|id| id.starts_with(&clauses[0]));
            let problem = match findings.iter().find(is_own) {
                None => format!("is not blamed for {}", clauses[0]),
                Some(_) if findings.len() > 1 => format!("has {} findings", findings.len()),
                Some(own) if ran.status != i32::from(own["level"] == "must") => format!("exits {}", ran.status),
                Some(_) if !has_proofs(&ran) => "fails without proof".into(),
                Some(_) => return None,
            };
            Some(format!("{name} {problem}:\n{}{}", ran.stdout, ran.stderr))
        });
        let mut ids = ids.into_inner().unwrap();
        ids.sort();
        for pair in ids.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            if !SAME_FAULT.contains(&[&pair[0].1, &pair[1].1]) {
                problems.push(format!("{} and {} share the finding {}", pair[0].1, pair[1].1, pair[0].0));
            }
        }
        assert!(problems.is_empty(), "{}", problems.join("\n"));
    }

    /// For each clause that a fault breaks, something avoids its situation instead, and does not pass it.
    fn assert_no_dodged_clause_passes(&self) {
        let mut lazy = listed(self.lazy);
        lazy.retain(|(_, clauses)| clauses[0].starts_with(self.spec));
        assert!(lazy.len() >= 3);
        let mut runs: Vec<_> = lazy.iter().map(|(name, dodged)| (self.lazy, vec![&**name], "", dodged)).collect();
        let faults = listed(self.faulty);
        if self.is_server {
            let twins = faults.iter().map(|(name, own)| (self.faulty, vec![&**name, "--dodge"], &*own[0], own));
            runs.extend(twins);
        }
        let dodged: BTreeSet<&String> = runs.iter().flat_map(|run| run.3).collect();
        assert_eq!(faults.iter().find(|(_, clauses)| !dodged.contains(&clauses[0])), None, "nothing dodges it");
        let problems = side_by_side(&runs, |(script, arguments, filter, dodged)| {
            let ran = self.certify(script, arguments, filter);
            let passed: Vec<_> = dodged.iter().filter(|clause| ran.clauses("passed").contains(&&***clause)).collect();
            let all = ran.report["clauses"].as_array().unwrap();
            let is_dodged_must =
                |listed: &Value| listed["level"] == "must" && dodged.iter().any(|id| listed["id"] == **id);
            let is_known = |clause: &&String| all.iter().any(|listed| listed["id"] == **clause);
            let problem = match dodged.iter().find(|clause| clause.starts_with(self.spec) && !is_known(clause)) {
                Some(unknown) => format!("names {unknown}, which is not in its certificate"),
                None if !passed.is_empty() => format!("passes {passed:?}"),
                None if ran.report["certified"] == "yes" && all.iter().any(is_dodged_must) => "is certified".into(),
                None => return None,
            };
            Some(format!("{arguments:?} {problem}:\n{}{}", ran.stdout, ran.stderr))
        });
        assert!(problems.is_empty(), "{}", problems.join("\n"));
    }
}

fn has_proofs(ran: &Ran) -> bool {
    let mut results = ran.report["results"].as_array().unwrap().iter();
    results.all(|result| result["status"] != "failed" || result["divergence"]["proof"][0].is_string())
}

macro_rules! families {
    ($($name:ident: $spec:literal, is_server: $is_server:literal, is_sampled: $is_sampled:literal, $faulty:literal, $lazy:literal;)*) => {$(
        mod $name {
            const FAMILY: super::Family = super::Family {
                spec: $spec,
                is_server: $is_server,
                is_sampled: $is_sampled,
                faulty: concat!("fixtures/faulty/", $faulty),
                lazy: concat!("fixtures/lazy/", $lazy),
            };

            #[test]
            fn each_fault_is_one_finding_of_its_own() {
                FAMILY.assert_each_fault_is_one_finding();
            }

            #[test]
            fn no_dodged_clause_passes() {
                FAMILY.assert_no_dodged_clause_passes();
            }
        }
    )*};
}

families! {
    wizard_bots: "wizard-api", is_server: false, is_sampled: true, "bots/wizard_bots.py", "lazy_wizard_bots.py";
    dice_bots: "dice-api", is_server: false, is_sampled: true, "bots/dice_bots.py", "lazy_dice_bots.py";
    lichess_bots: "lichess-api", is_server: false, is_sampled: false, "bots/lichess_bots.py", "lazy_lichess_bots.py";
    robokade_agents: "robokade", is_server: false, is_sampled: true, "robokade/agents.py", "lazy_agents.py";
    wizard_servers: "wizard-api", is_server: true, is_sampled: false, "servers/wizard_servers.py", "lazy_servers.py";
    dice_servers: "dice-api", is_server: true, is_sampled: false, "servers/dice_servers.py", "lazy_servers.py";
    robokade_servers: "robokade", is_server: true, is_sampled: false, "robokade/servers.py", "lazy_servers.py";
}
