//! What the server answered, and what a test expects of it.

use reqwest::RequestBuilder;
use reqwest::header::HeaderMap;
use serde_json::Value;

use super::{in_time, text};

#[derive(Debug)]
#[must_use = "say what the reply should be"]
pub struct Reply {
    pub status: u16,
    pub body: String,
    path: String,
    headers: HeaderMap,
}

impl Reply {
    /// Sends a request.
    pub async fn to(request: RequestBuilder) -> Self {
        in_time("an HTTP reply", Self::receive(request)).await.unwrap()
    }

    pub(super) async fn receive(request: RequestBuilder) -> reqwest::Result<Self> {
        let response = request.send().await?;
        Ok(Self {
            status: response.status().as_u16(),
            path: response.url().path().to_owned(),
            headers: response.headers().clone(),
            body: response.text().await?,
        })
    }

    #[track_caller]
    pub fn header(&self, name: &str) -> &str {
        let Some(value) = self.headers.get(name) else { panic!("no {name} header in {self:?}") };
        value.to_str().unwrap()
    }

    pub fn is_replay(&self) -> bool {
        self.headers.get("idempotent-replayed").is_some_and(|value| value == "true")
    }

    #[track_caller]
    pub fn expect_status(&self, status: u16) -> &Self {
        assert_eq!(self.status, status, "{} answered {}", self.path, self.body);
        self
    }

    /// The body of a 200.
    #[track_caller]
    pub fn ok(&self) -> Value {
        self.expect_status(200).json("application/json")
    }

    /// The body of a 201.
    #[track_caller]
    pub fn created(&self) -> Value {
        self.expect_status(201).json("application/json")
    }

    /// Asserts a well-formed problem document with this code, under the status that goes with it.
    #[track_caller]
    pub fn refused(&self, code: &str) -> Refusal {
        let problem = self.problem(status_of(code));
        assert_eq!(problem["code"], code, "{} answered {problem}", self.path);
        Refusal::of(&problem)
    }

    /// The problem document of a reply with this status.
    #[track_caller]
    pub fn problem(&self, status: u16) -> Value {
        let problem = self.expect_status(status).json("application/problem+json");
        assert_eq!(problem["status"], status, "{problem}");
        for field in ["code", "detail"] {
            assert!(!text(&problem[field]).is_empty(), "no {field} in {problem}");
        }
        problem
    }

    #[track_caller]
    fn json(&self, content_type: &str) -> Value {
        assert_eq!(self.header("content-type"), content_type, "{self:?}");
        serde_json::from_str(&self.body).unwrap()
    }
}

/// The explanation in an error, over HTTP or a socket.
pub struct Refusal {
    detail: String,
}

impl Refusal {
    #[track_caller]
    pub(super) fn of(error: &Value) -> Self {
        Self { detail: text(&error["detail"]).to_lowercase() }
    }

    /// Asserts that the explanation holds these words, in any letter case.
    #[track_caller]
    pub fn naming(self, cause: &str) -> Self {
        let detail = &self.detail;
        assert!(detail.contains(&cause.to_lowercase()), "{detail:?} does not name {cause:?}");
        self
    }
}

#[track_caller]
fn status_of(code: &str) -> u16 {
    match code {
        "invalid_request" => 400,
        "unauthorized" => 401,
        "forbidden" => 403,
        "not_found" => 404,
        "name_taken" | "match_full" | "not_in_progress" | "not_your_turn" | "stale_move" | "not_allowed" => 409,
        "too_large" => 413,
        "gone" => 410,
        "illegal_move" | "invalid_options" | "key_reused" => 422,
        "rate_limited" => 429,
        "unavailable" => 503,
        _ => panic!("the API has no error code {code}"),
    }
}
