//! One self-contained page. Its data goes in as JSON, and a script builds the page from that with
//! text nodes alone, a screenful at a time.

mod data;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::Report;
use data::Data;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = concat!(include_str!("page.css"), include_str!("figures.css"), include_str!("print.css"));
const SCRIPT: &str = concat!(
    include_str!("elements.js"),
    include_str!("report.js"),
    include_str!("figures.js"),
    include_str!("timeline.js"),
    include_str!("finding.js"),
    include_str!("header.js"),
    include_str!("lists.js"),
    include_str!("page.js"),
);

pub fn render(report: &Report) -> String {
    // With no `<` in it, nothing in the data can end its element or open a comment.
    let data = serde_json::to_string(&Data::of(report)).unwrap_or_default().replace('<', "\\u003c");
    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let policy = format!("default-src 'none'; style-src {}; script-src {}", hash(STYLE), hash(SCRIPT));
    // The data goes in last, so that it is never searched for placeholders.
    PAGE.replace("@POLICY@", &policy).replace("@STYLE@", STYLE).replace("@SCRIPT@", SCRIPT).replace("@DATA@", &data)
}
