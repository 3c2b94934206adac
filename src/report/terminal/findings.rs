//! Findings and divergences as text.

use super::{BAD, DOUBTFUL, FAINT, INDENT, STRONG, picture, plural, safe};
use crate::finding::Divergence;
use crate::report::{Finding, Report};
use crate::run::CaseResult;
use crate::spec::Field;

/// The most lines that findings take without `--verbose`. The worst are shown in full, and the rest in brief.
const LINES: usize = 250;
const BRIEF_LINES: usize = 3;
/// How many other clauses a finding names.
const LISTED_CLAUSES: usize = 6;

pub fn render(report: &Report, verbose: bool) -> String {
    let wanted = report.findings.iter().filter(|finding| verbose || finding.known.is_none());
    let wanted: Vec<_> = wanted.filter_map(|finding| Some((finding, report.example(finding)?))).collect();
    let (mut text, mut room) = (String::new(), if verbose { usize::MAX } else { LINES });
    let (mut in_full, mut in_brief) = (0, 0);
    for (index, &(finding, (result, found))) in wanted.iter().enumerate() {
        let full = describe(result, found, Some(finding)) + "\n";
        let (length, rest) = (full.lines().count(), wanted.len() - index - 1);
        if index == 0 || (in_brief == 0 && length + rest * BRIEF_LINES <= room) {
            (text, room, in_full) = (text + &full, room.saturating_sub(length), in_full + 1);
        } else if room >= BRIEF_LINES {
            (text, room, in_brief) = (text + &brief(result, found, finding), room - BRIEF_LINES, in_brief + 1);
        }
    }
    if in_brief > 0 {
        let unlisted = wanted.len() - in_full - in_brief;
        let unlisted = if unlisted > 0 { format!(", and {unlisted} more are not shown") } else { String::new() };
        text +=
            &format!("\nThe last {in_brief} findings are shown in brief{unlisted}. --verbose gives each in full.\n");
    }
    text
}

/// The file and line of a divergence, or else the name of its case.
pub fn place(result: &CaseResult, divergence: &Divergence) -> String {
    match &result.file {
        Some(file) if divergence.line > 0 => format!("{}:{}", safe(file), divergence.line),
        Some(file) => safe(file),
        None => safe(&result.scenario),
    }
}

/// One divergence by itself, as a test case of another report holds it.
pub fn divergence(result: &CaseResult, divergence: &Divergence) -> String {
    describe(result, divergence, None)
}

/// What differs, the clause that it breaks, the picture, and how to see it again.
fn describe(result: &CaseResult, divergence: &Divergence, finding: Option<&Finding>) -> String {
    let mut lines = vec![what(divergence)];
    let said = |value: &str| divergence.message.contains(value);
    let pictured = matches!(divergence.field, Field::Legal | Field::Move) || divergence.leds.is_some();
    if !(pictured || (said(&divergence.expected) && said(&divergence.actual))) {
        lines.push(format!("{FAINT}expected{FAINT:#}  {}", safe(&divergence.expected)));
        lines.push(format!("{FAINT}actual{FAINT:#}    {}", safe(&divergence.actual)));
    }
    let clause = divergence.clause;
    if !clause.text.is_empty() {
        lines.push(format!("{STRONG}{clause}{STRONG:#} ({}): {}", clause.level.name(), clause.text));
    }
    lines.push(finding.map_or_else(|| format!("{FAINT}finding {}{FAINT:#}", safe(&divergence.finding)), extent));
    lines.extend(divergence.known.iter().map(|reason| format!("known: {}", safe(reason))));

    let explains = |marked: &[String]| !marked.is_empty() || matches!(divergence.field, Field::Check | Field::Outcome);
    let mut board = divergence.board.as_ref().filter(|it| explains(&it.marked)).map(picture::board).unwrap_or_default();
    if !board.is_empty() && !divergence.fen.is_empty() && divergence.fen != divergence.expected {
        board.push(format!("{FAINT}{}{FAINT:#}", safe(&divergence.fen)));
    }
    let proof = divergence.proof.iter().map(|line| format!("{FAINT}|{FAINT:#} {}", safe(line))).collect();
    let again = result.again.iter().map(|command| format!("{FAINT}again:{FAINT:#} {}", safe(command))).collect();
    for block in [board, divergence.leds.as_ref().map(picture::frames).unwrap_or_default(), proof, again] {
        if !block.is_empty() {
            lines.push(String::new());
            lines.extend(block);
        }
    }
    let body: String = lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned() + "\n").collect();
    format!("{}\n{body}", headline(result, divergence))
}

fn brief(result: &CaseResult, divergence: &Divergence, finding: &Finding) -> String {
    format!("{}\n{INDENT}{}\n{INDENT}{}\n", headline(result, divergence), what(divergence), extent(finding))
}

fn headline(result: &CaseResult, divergence: &Divergence) -> String {
    let (style, word) = if divergence.fails() { (BAD, "FAIL") } else { (DOUBTFUL, "WARN") };
    let (place, target) = (place(result, divergence), safe(&result.target_label()));
    format!("{style}{word}{style:#}  {STRONG}{place}{STRONG:#}  on {target}")
}

fn what(divergence: &Divergence) -> String {
    match divergence.context.as_str() {
        "" => safe(&divergence.message),
        context => format!("{}, {}", safe(context), safe(&divergence.message)),
    }
}

/// "finding ID, in 12 cases, always from 9a; it also breaks …"
fn extent(finding: &Finding) -> String {
    let mut text = format!("finding {}, in {}", finding.id, plural(finding.count, "case"));
    for (word, square) in [("from", &finding.shared.from), ("to", &finding.shared.to)] {
        text.extend(square.iter().filter(|_| finding.count > 2).map(|square| format!(", always {word} {square}")));
    }
    let others: Vec<&str> = finding.clauses.iter().filter(|&&it| it != finding.clause).map(|it| it.id).collect();
    if !others.is_empty() {
        text += &format!("; it also breaks {}", others[..others.len().min(LISTED_CLAUSES)].join(", "));
    }
    if others.len() > LISTED_CLAUSES {
        text += &format!(" and {} more", others.len() - LISTED_CLAUSES);
    }
    format!("{FAINT}{}{FAINT:#}", safe(&text))
}
