//! Paths of Lichess that no route takes: the links that its clients print, and calls that this server lacks.

use axum::http::{Method, Uri};
use axum::response::{IntoResponse, Redirect, Response};

use super::reply::reshape_refusal;
use crate::domain::{Code, MatchId, quoted};

/// What follows `/api/` in Lichess's own API.
const SECTIONS: &str = "account board bot broadcast bulk-pairing challenge cloud-eval crosstable external-engine fide \
    game games import player puzzle racer rel round simul storm stream streamer study swiss team timeline token \
    tournament tv user users";

pub fn lichess_fallback(method: &Method, uri: &Uri) -> Option<Response> {
    let segments: Vec<_> = uri.path().split('/').skip(1).collect();
    let page = match segments[..] {
        ["api", section, ..] if SECTIONS.split(' ').any(|known| known == section) => {
            let cause = format!("this server does not have the call {} of the Lichess API", quoted(uri.path()));
            return Some(reshape_refusal(Code::NotFound.because(cause).into_response()));
        }
        ["@", name] => format!("/p/{name}"),
        [id] | [id, "" | "white" | "black"] => format!("/m/{}", id.parse::<MatchId>().ok()?),
        _ => return None,
    };
    matches!(*method, Method::GET | Method::HEAD).then(|| Redirect::to(&page).into_response())
}
