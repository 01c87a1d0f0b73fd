//! Measures a socket's round trip with the heartbeat's pings.

use axum::body::Bytes;
use tokio::time::Instant;

pub struct LagMeter {
    /// A ping's payload is random, so that its pong cannot be sent in advance.
    awaited: Option<([u8; 4], Instant)>,
    latest_ms: [u16; 3],
}

impl LagMeter {
    pub fn new() -> Self {
        Self { awaited: None, latest_ms: [u16::MAX; 3] }
    }

    pub fn ping(&mut self) -> Bytes {
        let payload: [u8; 4] = rand::random();
        self.awaited = Some((payload, Instant::now()));
        Bytes::copy_from_slice(&payload)
    }

    /// Returns the best of the last few round trips: a client that was busy once is not laggy.
    pub fn pong(&mut self, payload: &[u8]) -> Option<u16> {
        let (_, sent) = self.awaited.take_if(|(awaited, _)| awaited == payload)?;
        self.latest_ms.rotate_left(1);
        self.latest_ms[0] = sent.elapsed().as_millis().try_into().unwrap_or(u16::MAX);
        self.latest_ms.into_iter().min()
    }
}
