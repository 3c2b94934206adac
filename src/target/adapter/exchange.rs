//! One request to an adapter, and its answer.

use serde_json::Value;

use crate::finding::Stop;
use crate::input::excerpt;
use crate::target::pool::PooledProcess;

/// The kind of a divergence in which the adapter printed something other than an answer.
pub const MALFORMED: &str = "malformed answer";

/// Sends one request and reads the JSON object that answers it.
pub fn ask<T: serde::de::DeserializeOwned>(
    process: &mut PooledProcess<'_>,
    request: &Value,
    effort: u32,
) -> Result<T, Stop> {
    let sent = request.to_string();
    let is_stray = !process.is_fresh() && process.has_unread_output();
    process.send(&sent, effort)?;
    let line = process.receive()?;
    let text = line.trim_start_matches(['\u{feff}', ' ']);
    let problem = match serde_json::from_str(text) {
        // An echo of `start` holds the right `fen`, so only a move gives it away.
        _ if text == sent && request["op"] == "play" => "echoed the request".into(),
        Ok(reply) if text.starts_with('{') => {
            process.answered();
            return Ok(reply);
        }
        _ if is_stray => "printed more than its answer".into(),
        Err(error) if error.is_data() && text.starts_with('{') => format!("gave a malformed reply ({error})"),
        _ => "printed something other than a JSON object".into(),
    };
    let origin = if process.may_be_left_over() { " (here, or at the end of its last scenario)" } else { "" };
    Err(process.fault(MALFORMED, &format!("{problem}{origin}: {}", excerpt(text, 200))))
}
