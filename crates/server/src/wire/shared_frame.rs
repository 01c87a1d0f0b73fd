//! A frame on its way to any number of receivers.

use std::sync::{Arc, OnceLock};

use axum::extract::ws::Utf8Bytes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::server_frames::ServerFrame;

/// A [`ServerFrame`] that is cheap to clone. A socket wants it as text and the Lichess adapter as a value, so each
/// form is made when first needed, and only once.
#[derive(Clone, Debug)]
pub struct SharedFrame(Arc<Origin>);

#[derive(Debug)]
enum Origin {
    Local {
        frame: ServerFrame,
        text: OnceLock<Utf8Bytes>,
    },
    /// Another node sent the text. If that node is newer, this one may not know the frame.
    Remote {
        text: Utf8Bytes,
        frame: OnceLock<Option<Box<ServerFrame>>>,
    },
}

impl SharedFrame {
    pub fn text(&self) -> &Utf8Bytes {
        match &*self.0 {
            Origin::Local { frame, text } => text.get_or_init(|| frame.encode()),
            Origin::Remote { text, .. } => text,
        }
    }

    pub fn value(&self) -> Option<&ServerFrame> {
        match &*self.0 {
            Origin::Local { frame, .. } => Some(frame),
            Origin::Remote { text, frame } => frame.get_or_init(|| serde_json::from_str(text).ok()).as_deref(),
        }
    }

    /// Whether both are clones of one frame.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl From<ServerFrame> for SharedFrame {
    fn from(frame: ServerFrame) -> Self {
        Self(Arc::new(Origin::Local { frame, text: OnceLock::new() }))
    }
}

/// Between nodes, a frame travels as a string that holds its JSON.
impl Serialize for SharedFrame {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text())
    }
}

impl<'de> Deserialize<'de> for SharedFrame {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?.into();
        Ok(Self(Arc::new(Origin::Remote { text, frame: OnceLock::new() })))
    }
}
