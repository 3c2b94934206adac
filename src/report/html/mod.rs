//! One self-contained page. The report goes in as JSON, and a script builds the page from it with
//! text nodes alone, a screenful at a time.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use sha2::{Digest, Sha256};

use super::Report;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = concat!(include_str!("figures.js"), include_str!("page.js"));

pub fn render(report: &Report) -> String {
    // With no `<` in it, nothing in the data can end its element or open a comment.
    let data = serde_json::to_string(report).unwrap_or_default().replace('<', "\\u003c");
    let hash = |text: &str| format!("'sha256-{}'", STANDARD.encode(Sha256::digest(text)));
    let policy = format!("default-src 'none'; style-src {}; script-src {}", hash(STYLE), hash(SCRIPT));
    // The data goes in last, so that it is never searched for placeholders.
    PAGE.replace("@POLICY@", &policy).replace("@STYLE@", STYLE).replace("@SCRIPT@", SCRIPT).replace("@DATA@", &data)
}
