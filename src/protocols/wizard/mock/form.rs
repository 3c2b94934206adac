//! Reads a request from its form-encoded body.

use percent_encoding::percent_decode_str;

use super::{Action, ApiError, MINUTES, Request};
use crate::rules::Side;

/// Stricter than a browser: text that is not UTF-8 is refused rather than mended.
pub struct Form(Vec<(String, String)>);

impl Form {
    pub fn parse(body: &[u8]) -> Result<Self, ApiError> {
        let decode = |text: &str| Some(percent_decode_str(&text.replace('+', " ")).decode_utf8().ok()?.into_owned());
        let pair = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            decode(name).zip(decode(value))
        };
        let pairs = str::from_utf8(body).ok().and_then(|body| body.split('&').map(pair).collect());
        pairs.map(Self).ok_or(ApiError::BadRequest)
    }

    pub fn optional(&self, name: &str) -> Result<Option<&str>, ApiError> {
        let mut values = self.0.iter().filter(|field| field.0 == name).map(|field| field.1.as_str());
        match (values.next(), values.next()) {
            (value, None) => Ok(value),
            _ => Err(ApiError::BadRequest),
        }
    }

    pub fn text(&self, name: &str) -> Result<&str, ApiError> {
        self.optional(name)?.ok_or(ApiError::BadRequest)
    }

    pub fn number(&self, name: &str) -> Result<i64, ApiError> {
        self.text(name)?.parse().map_err(|_| ApiError::BadRequest)
    }

    fn minutes(&self) -> Result<u8, ApiError> {
        let asked = self.number("minutes")?;
        MINUTES.into_iter().find(|&minutes| i64::from(minutes) == asked).ok_or(ApiError::InvalidMinutes)
    }
}

impl Request {
    /// The routes that take a request.
    pub const ROUTES: [&str; 7] = ["/search", "/cancel", "/bot", "/move", "/resign", "/draw", "/chat"];

    pub fn decode(route: &str, body: &[u8]) -> Result<Self, ApiError> {
        let form = Form::parse(body)?;
        Ok(match route {
            "/search" => Self::Search { minutes: form.minutes()? },
            "/cancel" => Self::Cancel,
            "/bot" => Self::Bot {
                minutes: form.minutes()?,
                side: match form.optional("color")? {
                    None | Some("white") => Side::White,
                    Some("black") => Side::Black,
                    Some(_) => return Err(ApiError::InvalidColor),
                },
            },
            _ => Self::Game { game: form.number("game")?, action: Action::decode(route, &form)? },
        })
    }
}

impl Action {
    fn decode(route: &str, form: &Form) -> Result<Self, ApiError> {
        Ok(match route {
            "/move" => Self::Move { ply: form.number("ply")?, uci: form.text("move")?.into() },
            "/resign" => Self::Resign,
            "/chat" => Self::Chat(form.text("message")?.into()),
            "/draw" => match form.text("action")? {
                "offer" => Self::Offer,
                "accept" => Self::Accept,
                "decline" => Self::Decline,
                "claim" => {
                    Self::Claim { intended: form.optional("move")?.filter(|uci| !uci.is_empty()).map(Into::into) }
                }
                _ => return Err(ApiError::InvalidAction),
            },
            _ => return Err(ApiError::NotFound),
        })
    }
}
