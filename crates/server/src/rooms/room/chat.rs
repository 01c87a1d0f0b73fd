//! A match's chat: stored first, like its moves, and then sent to whoever may read it.

use super::state::{AfterWrite, Room};
use crate::domain::{Channel, ChatMessage, Code, Error, IdempotencyKey, Now, Profile, Result};
use crate::rooms::reply::Reply;
use crate::rooms::step::Step;
use crate::store::{Committed, RoomWrite};
use crate::wire::{ChatFrame, ChatView, ServerFrame};

impl Room {
    pub(super) fn chat(
        &mut self,
        author: Profile,
        text: String,
        key: Option<IdempotencyKey>,
        arrived: Now,
        reply: Reply<ChatView>,
        step: &Step<'_>,
    ) {
        let Some(live) = &self.live else { return };
        let context = step.context;
        let composed =
            live.chat.compose(author, text, live.summary(), context.settings.max_chat_messages, arrived.wall);
        match composed.and_then(|message| context.chat_rate.spend(message.author.id).map(|()| message)) {
            Ok(message) => {
                let id = message.channel.message_id(message.n);
                let write = RoomWrite::Chat(Box::new(message.clone())).with_key(key, id, message.at);
                self.write(write, AfterWrite::Chat(message, reply), step);
            }
            Err(refusal) => reply.fail(refusal),
        }
    }

    pub(super) fn finish_chat(&mut self, message: ChatMessage) -> Result<ChatView> {
        let live = self.live.as_mut().ok_or_else(Error::interrupted)?;
        let view = ChatView::from(&message);
        let frame = ServerFrame::Chat(ChatFrame { match_id: self.id, message: view.clone() });
        live.send_to_readers(&mut self.audience, message.channel, frame);
        // Its author is sent a message before its `ok`.
        self.audience.spectators.catch_up(|viewer| viewer.player() == Some(message.author.id));
        live.chat.accept(message);
        Ok(view)
    }

    pub(super) fn finish_chat_removal(&mut self, channel: Channel, n: u32, stored: Committed) -> Result<()> {
        if matches!(stored, Committed::Declined) {
            return Err(Code::NotFound.because(format!("the {} channel has no message {n}", channel.name())));
        }
        let live = self.live.as_mut().ok_or_else(Error::interrupted)?;
        live.chat.remove(channel, n);
        live.send_to_readers(&mut self.audience, channel, ServerFrame::ChatRemoved { match_id: self.id, channel, n });
        Ok(())
    }
}
