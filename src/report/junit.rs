//! JUnit XML, as Jenkins, GitLab and Maven Surefire's schema have it: a test suite for each target.

use std::path::Path;

use quick_xml::escape::escape;

use super::Report;
use super::terminal::{self, plain, safe};
use crate::input::printable;
use crate::run::{CaseResult, Status};

pub fn render(report: &Report) -> String {
    let mut suites: Vec<(String, Vec<Case>)> = Vec::new();
    for result in &report.results {
        let label = result.target_label();
        match suites.iter_mut().find(|suite| suite.0 == label) {
            Some(suite) => suite.1.push(Case::of(result)),
            None => suites.push((label, vec![Case::of(result)])),
        }
    }
    let errors = report.run_errors().into_iter().map(|error| Case::of_run("error", &error));
    let of_run: Vec<Case> =
        errors.chain(report.stale.iter().chain(&report.unmet).map(|entry| Case::of_run("failure", entry))).collect();
    suites.extend(Some(("touchmove".to_owned(), of_run)).filter(|suite| !suite.1.is_empty()));

    let all: Vec<&Case> = suites.iter().flat_map(|suite| &suite.1).collect();
    let mut xml =
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"touchmove\" {}>\n", totals(&all));
    for (name, cases) in &suites {
        let cases: Vec<&Case> = cases.iter().collect();
        xml += &format!(
            "  <testsuite name=\"{}\" {} skipped=\"{}\">\n",
            attribute(name),
            totals(&cases),
            count(&cases, "skipped")
        );
        cases.iter().for_each(|case| xml += &case.xml);
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

struct Case {
    /// The element that says how it went, or none for a pass.
    kind: &'static str,
    millis: u64,
    xml: String,
}

impl Case {
    fn of(result: &CaseResult) -> Self {
        let reason = result.reason.as_deref().unwrap_or_default();
        let details: Vec<String> =
            result.divergences().map(|found| plain(&terminal::divergence(result, found))).collect();
        let details = text(&details.join("\n"));
        let skipped = |reason: &str| format!("<skipped message=\"{}\"/>", attribute(reason));
        let (kind, body) = match (result.status, &result.known) {
            (_, Some(known)) => ("skipped", skipped(&format!("known failure: {known}"))),
            (Status::Skipped, _) => ("skipped", skipped(reason)),
            (Status::Failed, _) => {
                let clause = attribute(result.divergence.as_ref().map_or("", |divergence| divergence.clause.id));
                ("failure", format!("<failure type=\"{clause}\" message=\"{}\">{details}</failure>", attribute(reason)))
            }
            (Status::Passed, _) if reason.is_empty() && details.is_empty() => ("", String::new()),
            (Status::Passed, _) => ("", format!("<system-out>{}\n{details}</system-out>", text(reason))),
        };
        Self::new(kind, &result.scenario, &class_name(result), result.millis, &body)
    }

    fn of_run(kind: &'static str, message: &str) -> Self {
        let title = message.lines().next().unwrap_or_default();
        let body = format!("<{kind} type=\"{kind}\" message=\"{}\">{}</{kind}>", attribute(title), text(message));
        Self::new(kind, title, "touchmove", 0, &body)
    }

    fn new(kind: &'static str, name: &str, class: &str, millis: u64, body: &str) -> Self {
        let (name, class, time) = (attribute(name), attribute(class), seconds(millis));
        Self {
            kind,
            millis,
            xml: format!("    <testcase name=\"{name}\" classname=\"{class}\" time=\"{time}\">{body}</testcase>\n"),
        }
    }
}

/// CI servers key their history on class and name, so the class holds the target and the file. Jenkins
/// groups by what comes before the last dot, so that dot parts the two.
fn class_name(result: &CaseResult) -> String {
    let file = result.file.as_deref().map_or("cases".into(), |file| Path::new(file).with_extension(""));
    format!("{}.{}", result.target_label(), file.to_string_lossy().replace('.', "_"))
}

fn count(cases: &[&Case], kind: &str) -> usize {
    cases.iter().filter(|case| case.kind == kind).count()
}

fn totals(cases: &[&Case]) -> String {
    let time = seconds(cases.iter().fold(0, |total, case| case.millis.saturating_add(total)));
    format!(
        "tests=\"{}\" failures=\"{}\" errors=\"{}\" time=\"{time}\"",
        cases.len(),
        count(cases, "failure"),
        count(cases, "error")
    )
}

fn seconds(millis: u64) -> String {
    format!("{}.{:03}", millis / 1000, millis % 1000)
}

fn attribute(value: &str) -> String {
    escape(safe(value)).into_owned()
}

fn text(value: &str) -> String {
    escape(printable(value)).into_owned()
}
