//! Makes a stream out of NATS messages, which may be lost. The stream is whole and in order until it
//! breaks; then both ends start a new session, and know that whatever was under way is in doubt.

use super::protocol::Header;

#[derive(Default)]
pub struct MessageStream {
    session: u64,
    sent: u64,
    received: u64,
    unfinished_line: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Arrival {
    /// From a session that has ended.
    Stale,
    /// Something was lost, and this end has moved to a new session.
    Broken,
    /// The lines that are now complete. With `is_new`, the other end had ended the last session.
    Lines { is_new: bool, lines: Vec<u8> },
}

impl MessageStream {
    /// Returns the session and offset for a message of this many bytes.
    pub fn send(&mut self, length: usize) -> (u64, u64) {
        self.sent += length as u64;
        (self.session, self.sent - length as u64)
    }

    pub fn reset(&mut self) {
        *self = Self { session: self.session + 1, ..Self::default() };
    }

    pub fn receive(&mut self, header: &Header, bytes: &[u8]) -> Arrival {
        if header.session < self.session {
            return Arrival::Stale;
        }
        let is_new = header.session > self.session;
        if is_new {
            *self = Self { session: header.session, ..Self::default() };
        }
        if header.offset != self.received {
            self.reset();
            return Arrival::Broken;
        }
        self.received += bytes.len() as u64;
        let Some(end) = bytes.iter().rposition(|&byte| byte == b'\n') else {
            self.unfinished_line.extend_from_slice(bytes);
            return Arrival::Lines { is_new, lines: Vec::new() };
        };
        let mut lines = std::mem::replace(&mut self.unfinished_line, bytes[end + 1..].to_vec());
        lines.extend_from_slice(&bytes[..=end]);
        Arrival::Lines { is_new, lines }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn carry(from: &mut MessageStream, to: &mut MessageStream, text: &str) -> Arrival {
        let (session, offset) = from.send(text.len());
        to.receive(
            &Header {
                version: 1,
                from: Default::default(),
                session,
                offset,
                has_database: true,
                stamp: None,
                echo: None,
                sees_spread: false,
            },
            text.as_bytes(),
        )
    }

    fn lines(is_new: bool, text: &str) -> Arrival {
        Arrival::Lines { is_new, lines: text.into() }
    }

    #[test]
    fn a_line_may_span_messages() {
        let (a, b) = &mut <(MessageStream, MessageStream)>::default();

        assert_eq!(carry(a, b, "one\ntw"), lines(false, "one\n"));
        assert_eq!(carry(a, b, "o, "), lines(false, ""));
        assert_eq!(carry(a, b, "and three\n"), lines(false, "two, and three\n"));
    }

    #[test]
    fn even_a_heartbeat_shows_a_loss_and_both_ends_start_afresh() {
        let (a, b) = &mut <(MessageStream, MessageStream)>::default();
        carry(a, b, "half a li");
        a.send("ne\n".len());

        assert_eq!(carry(a, b, ""), Arrival::Broken);
        assert_eq!(carry(a, b, "late\n"), Arrival::Stale);
        assert_eq!(carry(b, a, ""), lines(true, ""));
        assert_eq!(carry(a, b, "fresh\n"), lines(false, "fresh\n"));
    }
}
