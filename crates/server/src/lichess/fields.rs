//! A request's fields, from its query and from a form or JSON body alike.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use axum::extract::{FromRequest, Request};
use serde_json::{Map, Value};

use crate::domain::{Code, Error, Result, quoted};
use crate::http::{BODY_BYTES, parse_object, read_bytes};

/// Unknown fields are ignored, as clients send many that only Lichess has a use for.
pub struct Fields(HashMap<String, String>);

impl<S: Send + Sync> FromRequest<S> for Fields {
    type Rejection = Error;

    async fn from_request(request: Request, _: &S) -> Result<Self> {
        let query = request.uri().query().unwrap_or_default();
        let mut fields = Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect());
        let body = read_bytes(request, BODY_BYTES).await?;
        if body.trim_ascii_start().starts_with(b"{") {
            fields.add_json("", parse_object(&String::from_utf8_lossy(&body))?);
        } else {
            fields.0.extend(form_urlencoded::parse(&body).into_owned());
        }
        Ok(fields)
    }
}

impl Fields {
    fn add_json(&mut self, prefix: &str, object: Map<String, Value>) {
        for (name, value) in object {
            match value {
                Value::Null => {}
                Value::Object(clock) if prefix.is_empty() && name == "clock" => self.add_json("clock.", clock),
                Value::String(text) => drop(self.0.insert(format!("{prefix}{name}"), text)),
                other => drop(self.0.insert(format!("{prefix}{name}"), other.to_string())),
            }
        }
    }

    /// An empty value is absent.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|text| text.trim()).filter(|text| !text.is_empty())
    }

    /// False if absent.
    pub fn flag(&self, name: &str) -> Result<bool> {
        Ok(self.optional_flag(name)?.unwrap_or(false))
    }

    pub fn optional_flag(&self, name: &str) -> Result<Option<bool>> {
        self.text(name).map(|text| yes_or_no(name, text)).transpose()
    }

    pub fn number(&self, name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let Some(text) = self.text(name) else { return Ok(None) };
        // Python writes a number that has been through a division as `90.0`.
        match text.trim_end_matches(".0").parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => Err(unexpected(name, &format!("a whole number from {} to {}", range.start(), range.end()), text)),
        }
    }
}

pub fn yes_or_no(name: &str, text: &str) -> Result<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => Err(unexpected(name, "true or false, or yes or no", text)),
    }
}

pub fn unexpected(name: &str, expected: &str, text: &str) -> Error {
    Code::InvalidRequest.because(format!("{name}: expected {expected}, not {}", quoted(text)))
}
