//! A long reply, written a part at a time by a plain loop.

use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use tokio::sync::mpsc;
use tokio_util::task::AbortOnDropHandle;

use super::throttle::Meter;
use crate::domain::{Error, Result};

pub type Parts = BoxStream<'static, Result<Vec<u8>>>;

pub struct PartWriter {
    parts: mpsc::Sender<Result<Vec<u8>>>,
    meter: Meter,
}

impl PartWriter {
    /// Waits for the client to take the last part, and then for its turn to have the next one made.
    pub async fn write(&self, part: impl Into<Vec<u8>>) -> Result<()> {
        self.parts.send(Ok(part.into())).await.map_err(|_| Error::interrupted())?;
        self.meter.charge(1);
        self.meter.turn().await;
        Ok(())
    }
}

/// What `write` writes, until the stream is dropped. A failure before the first part is returned here, so that it can
/// still be a refusal. A later one cuts the reply short.
pub async fn in_parts<F: Future<Output = Result<()>> + Send + 'static>(
    meter: Meter,
    write: impl FnOnce(PartWriter) -> F,
) -> Result<Parts> {
    let (parts, mut written) = mpsc::channel(1);
    let writing = write(PartWriter { parts: parts.clone(), meter });
    let task = AbortOnDropHandle::new(tokio::spawn(async move {
        if let Err(error) = writing.await {
            let _ = parts.send(Err(error)).await;
        }
    }));
    let mut first = written.recv().await.transpose()?;
    Ok(stream::poll_fn(move |context| {
        let _running = &task;
        first.take().map_or_else(|| written.poll_recv(context), |part| Some(Ok(part)).into())
    })
    .boxed())
}
