//! Serving under a path such as `/chess`. A proxy may pass that path on, or take it off.

use axum::http::{HeaderMap, HeaderValue, Uri, header};

pub fn strip_prefix(prefix: &str, uri: &mut Uri) {
    let whole = uri.path_and_query().filter(|_| !prefix.is_empty());
    let Some(rest) = whole.and_then(|whole| whole.as_str().strip_prefix(prefix)) else { return };
    let stripped = match rest.chars().next() {
        Some('/') => rest.parse(),
        None | Some('?') => format!("/{rest}").parse(),
        Some(_) => return,
    };
    if let Ok(stripped) = stripped {
        *uri = stripped;
    }
}

pub fn add_prefix_to_location(prefix: &str, response: &mut HeaderMap) {
    if let Some(location) = response.get_mut(header::LOCATION).filter(|location| location.as_bytes().starts_with(b"/"))
        && let Ok(whole) = HeaderValue::from_bytes(&[prefix.as_bytes(), location.as_bytes()].concat())
    {
        *location = whole;
    }
}
