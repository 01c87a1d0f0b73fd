//! Reads what arrives from NATS, and what this node sends to itself.

use std::sync::Arc;

use futures_util::StreamExt;

use super::handler::MessageHandler;
use super::network::Network;
use super::protocol::{Header, NodeMessage, PROTOCOL_VERSION, parse_message};
use crate::domain::Code;
use crate::support::LogThrottle;

pub async fn run_inbox(network: Arc<Network>, mut subscription: async_nats::Subscriber, handler: MessageHandler) {
    loop {
        tokio::select! {
            Some(message) = subscription.next() => receive(&network, &handler, &message.payload),
            (session, messages) = network.own_messages() => {
                messages.into_iter().for_each(|message| handler.handle(&network, &session, message));
            }
        }
    }
}

fn receive(network: &Network, handler: &MessageHandler, bytes: &[u8]) {
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let header = parts.next().and_then(|line| serde_json::from_slice::<Header>(line).ok());
    let Some(header) = header.filter(|header| header.version == PROTOCOL_VERSION) else {
        return warn("a node speaks a version of the cluster protocol that this one does not");
    };
    let Some(link) = network.link(header.from) else { return network.local.members_changed.notify_one() };
    let Some((session, lines)) = link.receive(&header, parts.next().unwrap_or_default()) else { return };
    if session.take_is_new() {
        handler.greet(&session);
    }
    for line in lines.split_inclusive(|&byte| byte == b'\n') {
        match parse_message(line) {
            Ok(NodeMessage::Announcement(number, _)) if !link.is_new_announcement(number) => {}
            Ok(message) => handler.handle(network, &session, message),
            Err(Some(call)) => {
                let refusal = Code::Unavailable.because("the node in charge of this is yet to be upgraded");
                session.send(NodeMessage::Reply(call, Err(refusal)));
            }
            Err(None) => warn("a node sent a note that this one does not know"),
        }
    }
    link.note_echo(&header);
}

fn warn(cause: &str) {
    static WARNINGS: LogThrottle = LogThrottle::new();
    if let Some(skipped) = WARNINGS.admit() {
        tracing::warn!(skipped, "{cause}");
    }
}
