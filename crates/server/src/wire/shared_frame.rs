//! A frame on its way to any number of receivers.

use std::any::Any;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tungstenite::Utf8Bytes;

use super::encoding::to_json_sized;
use super::lean::{LeanFields, LeanFrame};
use super::server_frames::ServerFrame;
use crate::domain::Result;

const USUAL_LEAN_BYTES: usize = 256;

/// A [`ServerFrame`] that is cheap to clone. A socket wants it as text and the Lichess adapter as a value, so each
/// form is made when first needed, and only once.
#[derive(Clone, Debug)]
pub struct SharedFrame(Arc<Shared>);

#[derive(Debug)]
struct Shared {
    origin: Origin,
    size: usize,
    /// Only the first lean form is kept, so that sockets cannot multiply a frame's memory by asking for others.
    lean: OnceLock<(LeanFields, String)>,
    attachment: OnceLock<Box<dyn Any + Send + Sync>>,
}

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
    fn new(size: usize, origin: Origin) -> Self {
        Self(Arc::new(Shared { origin, size, lean: OnceLock::new(), attachment: OnceLock::new() }))
    }

    /// About how long its text is, whether or not that has been made.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// A value that lives as long as the frame, for its receivers to share. Only one type can be attached.
    pub fn attachment<T: Default + Send + Sync + 'static>(&self) -> Option<&T> {
        self.0.attachment.get_or_init(|| Box::new(T::default())).downcast_ref()
    }

    pub fn text(&self) -> &Utf8Bytes {
        match &self.0.origin {
            Origin::Local { frame, text } => text.get_or_init(|| frame.encode()),
            Origin::Remote { text, .. } => text,
        }
    }

    /// Nothing for a frame that is the same in lean mode.
    pub fn lean_text(&self, fields: LeanFields) -> Option<Cow<'_, str>> {
        if let Some((_, text)) = self.0.lean.get().filter(|(first_fields, _)| *first_fields == fields) {
            return Some(text.into());
        }
        let lean = LeanFrame::of(self.value()?, fields)?;
        let encode = || to_json_sized(&lean, USUAL_LEAN_BYTES);
        let (first_fields, text) = self.0.lean.get_or_init(|| (fields, encode()));
        Some(if *first_fields == fields { text.into() } else { encode().into() })
    }

    pub fn value(&self) -> Option<&ServerFrame> {
        match &self.0.origin {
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
        Self::new(frame.estimated_bytes(), Origin::Local { frame, text: OnceLock::new() })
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
        let text = String::deserialize(deserializer)?;
        Ok(Self::new(text.len(), Origin::Remote { text: text.into(), frame: OnceLock::new() }))
    }
}
