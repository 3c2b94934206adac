//! The starts of clause ids, as `--require` and `--lacks` take them.

use super::{Level, clauses, suggest_clause};
use crate::text::nearest;

/// Reads the start of some clause ids.
fn prefix(text: &str) -> Result<String, String> {
    let prefix = text.trim().to_ascii_lowercase();
    if prefix.is_empty() || !clauses().any(|clause| clause.id.starts_with(&prefix)) {
        let starts = clauses().flat_map(|clause| clause.id.match_indices('.').map(move |(end, _)| &clause.id[..end]));
        let parts = prefix.trim_end_matches('.').split('.').count();
        let advice = match nearest(&prefix, starts.filter(|start| start.split('.').count() == parts)) {
            Some(start) => format!("did you mean `{start}`?"),
            None => suggest_clause(&prefix),
        };
        return Err(format!("no clause id starts so; {advice}"));
    }
    Ok(prefix)
}

pub fn requirement(text: &str) -> Result<String, String> {
    if text.eq_ignore_ascii_case(Level::Must.name()) { Ok(Level::Must.name().into()) } else { prefix(text) }
}

pub fn waiver(text: &str) -> Result<String, String> {
    let prefix = prefix(text)?;
    match clauses().find(|clause| clause.id.starts_with(&prefix) && !clause.can_be_waived()) {
        Some(clause) => Err(format!("{clause} is a core clause, which cannot be waived")),
        None => Ok(prefix),
    }
}
