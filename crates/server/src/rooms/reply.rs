//! How a room replies to a request.

use tokio::sync::oneshot;

use crate::domain::{Error, Result};

/// Where the result of a request goes. Dropping it unsent tells the caller that the request was interrupted.
///
/// Like a [`Sink`](super::Sink), a callback runs with a shard locked, and must not call back into the rooms.
pub enum Reply<T> {
    Value(Box<dyn FnOnce(Result<T>) + Send>),
    /// The caller wants only success or failure, so the value is never built.
    Outcome(Box<dyn FnOnce(Result<()>) + Send>),
    Nobody,
}

impl<T> Reply<T> {
    /// A reply, and the future that resolves to it.
    pub fn channel() -> (Self, impl Future<Output = Result<T>> + use<T>)
    where
        T: Send + 'static,
    {
        let (sender, receiver) = oneshot::channel();
        let reply = Self::Value(Box::new(|result| drop(sender.send(result))));
        (reply, async { receiver.await.unwrap_or_else(|_| Err(Error::interrupted())) })
    }

    pub fn wants_value(&self) -> bool {
        matches!(self, Self::Value(_))
    }

    /// `value` runs only if the caller wants it.
    pub fn succeed(self, value: impl FnOnce() -> T) {
        match self {
            Self::Value(callback) => callback(Ok(value())),
            Self::Outcome(callback) => callback(Ok(())),
            Self::Nobody => {}
        }
    }

    pub fn fail(self, error: Error) {
        self.send(Err(error));
    }

    pub fn send(self, result: Result<T>) {
        match self {
            Self::Value(callback) => callback(result),
            Self::Outcome(callback) => callback(result.map(drop)),
            Self::Nobody => {}
        }
    }
}
