//! Which pages and host names may use a mock. A browser lets any page send requests to loopback.

use axum::Json;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use url::Url;

use super::{CONTROL, Client};

#[derive(Debug, Clone, Default)]
pub struct Access {
    /// The origins whose pages may call any route. `*` is every origin.
    pub origins: Vec<String>,
    /// The name by which clients reach this machine, if not its address.
    pub advertised: Option<String>,
}

impl Access {
    /// Takes the `Origin` of an allowed page off its request, so that no route refuses it.
    pub(super) fn take_allowed_origin(&self, head: &mut Parts) -> Option<HeaderValue> {
        let origin = head.headers.get(header::ORIGIN)?;
        let is_allowed = self.origins.iter().any(|allowed| allowed == "*" || origin == allowed);
        is_allowed.then(|| head.headers.remove(header::ORIGIN))?
    }

    /// The answer to a request for a control route that comes from a foreign page, or under a foreign
    /// name. Off loopback, a client may know the machine by any name.
    pub(super) fn refusal(&self, head: &Parts, is_loopback: bool) -> Option<Response> {
        if !head.uri.path().starts_with(CONTROL) {
            return None;
        }
        let text = |name| head.headers.get(name).map(|value: &HeaderValue| value.to_str().unwrap_or_default());
        let is_local = |url: &str| {
            Url::parse(url).is_ok_and(|url| Client::is_loopback(&url) || url.host_str() == self.advertised.as_deref())
        };
        let own_page = text(header::HOST).map(|host| format!("http://{host}"));
        let is_known_host = !is_loopback || own_page.as_deref().is_none_or(is_local);
        let is_known_page =
            text(header::ORIGIN).is_none_or(|origin| is_local(origin) || Some(origin) == own_page.as_deref());
        let message = "control routes take no request with a foreign Host or Origin; see --cors and --advertise";
        (!is_known_host || !is_known_page)
            .then(|| (StatusCode::FORBIDDEN, Json(json!({"error": message}))).into_response())
    }
}

/// The answer to a browser that asks whether it may send a request.
pub(super) fn preflight(head: &Parts) -> Option<Response> {
    let method = head.headers.get(header::ACCESS_CONTROL_REQUEST_METHOD).filter(|_| head.method == Method::OPTIONS)?;
    let mut response = StatusCode::NO_CONTENT.into_response();
    let names = head.headers.get(header::ACCESS_CONTROL_REQUEST_HEADERS).cloned();
    response.headers_mut().insert(header::ACCESS_CONTROL_ALLOW_METHODS, method.clone());
    response.headers_mut().extend(names.map(|names| (header::ACCESS_CONTROL_ALLOW_HEADERS, names)));
    Some(response)
}

/// Lets the page at `origin` read `response`.
pub(super) fn share(response: &mut Response, origin: HeaderValue) {
    let headers = response.headers_mut();
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, HeaderValue::from_static("*"));
    headers.append(header::VARY, HeaderValue::from_static("origin"));
}
