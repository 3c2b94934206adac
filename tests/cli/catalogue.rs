//! The catalogue, the source and the docs agree.

use std::collections::BTreeSet;
use std::fs;

use walkdir::WalkDir;

use crate::support::{root, touchmove};

/// The id of a finding is that of its clause, and six hex digits.
fn clause_of_finding(word: &str) -> &str {
    let is_hash = |end: &str| end.len() == 6 && end.chars().all(|c| c.is_ascii_hexdigit());
    word.rsplit_once('-').filter(|(_, end)| is_hash(end)).map_or(word, |(clause, _)| clause)
}

#[test]
fn every_clause_id_in_the_source_and_the_docs_is_in_the_catalogue_once() {
    let listing = touchmove(&["clauses"]).exits(0).stdout;
    let ids: BTreeSet<&str> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(ids.len(), listing.lines().count(), "an id is used twice");
    let specs: BTreeSet<&str> = ids.iter().filter_map(|id| id.split('.').next()).collect();

    let files = ["src", "rules/src", "docs"]
        .into_iter()
        .flat_map(|folder| WalkDir::new(root().join(folder)))
        .map(Result::unwrap);
    let mut unknown = Vec::new();
    for file in
        files.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "rs" || extension == "md"))
    {
        let text = fs::read_to_string(file.path()).unwrap();
        let looks_like_id = |word: &&str| {
            let parts: Vec<&str> = word.split('.').collect();
            let is_name = |part: &&str| {
                !part.is_empty() && part.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-')
            };
            parts.len() >= 3 && specs.contains(parts[0]) && parts.iter().all(is_name)
        };
        let strays = text
            .split(['"', '`'])
            .filter(looks_like_id)
            .map(clause_of_finding)
            .filter(|word| !ids.iter().any(|id| id.starts_with(word)));
        unknown.extend(strays.map(|word| format!("{}: {word}", file.path().display())));
    }
    assert_eq!(unknown, Vec::<String>::new());
}

#[test]
fn every_command_has_a_man_page_and_completions() {
    let help = touchmove(&["--help"]).exits(0).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(commands.len() > 10);
    let (man, completions) = (touchmove(&["man"]).exits(0).stdout, touchmove(&["completions", "bash"]).exits(0).stdout);
    for name in commands {
        assert!(man.contains(name) && completions.contains(name), "{name}");
    }
}
