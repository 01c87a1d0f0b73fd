//! What nodes say to each other. A NATS message is a [`Header`] on one line, and then the next
//! piece of a stream of [`Note`]s, one line of JSON each.
//!
//! Nodes of two releases run side by side in an upgrade. So fields are only added, with defaults,
//! and a note or call that a node does not know is skipped or refused. Anything else needs a new
//! [`VERSION`], and a release that speaks both.

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Result;
use crate::matchmaking::QueueCall;
use crate::peers::{News, Question};
use crate::record::{MatchId, MatchRecord, Roster};
use crate::room::{Request, Viewer};
use crate::store::NodeId;

pub const VERSION: u32 = 1;

/// Counts one node's calls in one session.
pub type CallId = u64;

pub fn subject(node: NodeId) -> String {
    format!("boardhall.node.{node}")
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Header {
    pub version: u32,
    pub from: NodeId,
    pub session: u64,
    /// The bytes sent before these in this session.
    pub offset: u64,
    /// The sender can use the database.
    pub is_well: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Note {
    Call(CallId, Call),
    Reply(CallId, Result<String>),
    /// The caller no longer watches or waits.
    HangUp(CallId),
    /// One frame for all of these watches.
    Frame(Vec<CallId>, #[serde(serialize_with = "write_text", deserialize_with = "read_text")] Utf8Bytes),
    /// The room has let go of this watch.
    Dismissed(CallId),
    /// A watcher's round trip, in milliseconds.
    Lag(CallId, u16),
    /// Numbered by its sender, who repeats recent news in each new session.
    News(u64, News),
    /// The database's list of nodes has changed.
    ReadRoll,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Call {
    Room(MatchId, Errand),
    Queue(QueueCall),
    Question(Question),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Errand {
    /// `waited_ms` is the play time that has passed since it reached the first node.
    Request {
        request: Request,
        wants_body: bool,
        waited_ms: i64,
    },
    Create {
        record: Box<MatchRecord>,
        roster: Roster,
        again: bool,
    },
    Watch {
        viewer: Viewer,
        lag_ms: Option<u16>,
    },
    Poll {
        viewer: Viewer,
        after: u32,
    },
    Wake,
}

impl Call {
    /// Whether doing it twice is the same as doing it once.
    pub fn is_repeatable(&self) -> bool {
        match self {
            Self::Room(_, Errand::Request { request, .. }) => matches!(request, Request::View(_) | Request::Pgn(_)),
            Self::Room(_, Errand::Create { again, .. }) => *again,
            Self::Queue(QueueCall::Join { .. }) => false,
            Self::Room(..) | Self::Queue(_) | Self::Question(_) => true,
        }
    }
}

/// Answers the id of a call that cannot be read, if that much is clear, so that it can be refused.
pub fn read(line: &[u8]) -> Result<Note, Option<CallId>> {
    #[derive(Deserialize)]
    enum Unknown {
        Call(CallId, serde::de::IgnoredAny),
    }
    serde_json::from_slice(line).map_err(|_| serde_json::from_slice(line).ok().map(|Unknown::Call(id, _)| id))
}

fn write_text<S: Serializer>(text: &Utf8Bytes, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

fn read_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Utf8Bytes, D::Error> {
    String::deserialize(deserializer).map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_note_of_version_1_is_still_read() {
        for line in include_str!("version_1.jsonl").lines() {
            assert!(read(line.as_bytes()).is_ok(), "{line}: {:?}", serde_json::from_str::<Note>(line));
        }
    }

    #[test]
    fn a_later_release_may_add_fields_calls_and_notes() {
        let id = MatchId::nil();
        let wider = format!(r#"{{"Call":[1,{{"Room":["{id}",{{"Poll":{{"viewer":"Admin","after":1,"new":2}}}}]}}]}}"#);

        assert!(matches!(read(wider.as_bytes()), Ok(Note::Call(1, Call::Room(_, Errand::Poll { after: 1, .. })))));
        assert!(matches!(read(br#"{"Call":[7,{"Tournament":[]}]}"#), Err(Some(7))));
        assert!(matches!(read(br#"{"Weather":"fine"}"#), Err(None)));
    }
}
