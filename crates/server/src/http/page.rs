//! Lists, a page at a time.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use crate::domain::{Code, Result};

const DEFAULT_LIMIT: u32 = 50;
const LARGEST_LIMIT: u32 = 200;

#[derive(Serialize, ToSchema)]
pub struct Page<T> {
    pub items: Vec<T>,
    /// Send it as `cursor` for the next page; null on the last.
    pub next_cursor: Option<String>,
}

/// The query of a list with no filters.
#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PageQuery {
    /// 50 by default, and at most 200.
    pub limit: Option<u32>,
    /// The `next_cursor` of the page before.
    pub cursor: Option<String>,
}

/// The size of a page.
#[derive(Clone, Copy)]
pub struct PageLimit(u32);

impl PageLimit {
    pub fn new(asked: Option<u32>) -> Result<Self> {
        match asked.unwrap_or(DEFAULT_LIMIT) {
            0 => Err(Code::InvalidRequest.because(format!("limit: a page has 1 to {LARGEST_LIMIT} items"))),
            limit => Ok(Self(limit.min(LARGEST_LIMIT))),
        }
    }

    pub fn size(self) -> u32 {
        self.0
    }

    /// One more than a page, to learn whether another follows.
    pub fn to_fetch(self) -> u32 {
        self.0 + 1
    }

    /// Cuts fetched rows down to a page, and returns the cursor of the next.
    pub fn cut<T, C: ToString>(self, rows: &mut Vec<T>, cursor_of: impl FnOnce(&T) -> C) -> Option<String> {
        let has_more = rows.len() > self.0 as usize;
        rows.truncate(self.0 as usize);
        rows.last().filter(|_| has_more).map(|last| cursor_of(last).to_string())
    }
}

pub fn parse_cursor<C: FromStr>(text: Option<&str>) -> Result<Option<C>> {
    let unknown = |_| Code::InvalidRequest.because("cursor: this is not a next_cursor of this list");
    text.map(|text| text.parse().map_err(unknown)).transpose()
}
