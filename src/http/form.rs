//! Queries, forms and their encoding.

use serde_json::{Map, Value};

/// The first value of `name`.
pub fn query_value(query: &str, name: &str) -> Option<String> {
    form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name).map(|(_, value)| value.into_owned())
}

/// The fields of a query, and then those of a body, which clients send as a form or as JSON.
pub fn fields(query: &str, body: &[u8]) -> Vec<(String, String)> {
    let text = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let mut fields: Vec<_> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    match serde_json::from_slice::<Map<String, Value>>(body) {
        Ok(json) => {
            fields.extend(json.into_iter().filter(|field| !field.1.is_null()).map(|(name, value)| (name, text(value))))
        }
        Err(_) => fields.extend(form_urlencoded::parse(body).into_owned()),
    }
    fields
}

pub fn url_encoded(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}
