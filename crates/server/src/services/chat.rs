//! Sending, reading and moderating chat.

use std::sync::Arc;

use super::accounts::Accounts;
use super::idempotency::once;
use crate::domain::{
    Account, Caller, Channel, ChatMessage, Code, Error, IdempotencyKey, Made, MatchId, PlayerId, Result, Staff,
    Timestamp, Viewer, check_readable, own_channel,
};
use crate::rooms::{Reply, RoomRequest, Rooms};
use crate::store::{ChatFilter, Store};
use crate::support::{LiveSettings, TimeSource};
use crate::wire::ChatView;

pub struct Chat {
    pub club: LiveSettings,
    pub store: Store,
    pub time: Arc<TimeSource>,
    pub rooms: Rooms,
    pub accounts: Arc<Accounts>,
}

pub struct ChatSearch<'a> {
    /// The author's id or name.
    pub player: Option<&'a str>,
    pub match_id: Option<MatchId>,
    pub before: Option<(Timestamp, MatchId, Channel, u32)>,
}

impl Chat {
    pub async fn send(
        &self,
        author: &Account,
        id: MatchId,
        text: &str,
        key: Option<IdempotencyKey>,
    ) -> Result<Made<ChatView>> {
        let send = async {
            let (reply, sent) = Reply::channel();
            self.submit(author, id, text, key, reply);
            sent.await
        };
        let replay = async |message_id| {
            let (channel, n) = Channel::of_message_id(message_id).ok_or_else(Error::interrupted)?;
            let message = self
                .store
                .chat_after(id, channel, n.saturating_sub(1), 1)
                .await?
                .pop()
                .filter(|message| message.n == n);
            message
                .as_ref()
                .map(ChatView::from)
                .ok_or_else(|| Code::NotFound.because("an admin has removed this message"))
        };
        once(&self.store, key, self.time.now().wall, send, replay).await
    }

    /// As [`Self::send`], without waiting for the room. The account is read afresh, as a socket may outlive a mute.
    pub async fn submit_as(&self, author: PlayerId, id: MatchId, text: &str, reply: Reply<ChatView>) {
        match self.accounts.account(author).await {
            Ok(author) => self.submit(&author, id, text, None, reply),
            Err(error) => reply.fail(error),
        }
    }

    /// Messages past number `after`, oldest first, from `channel` or else from the viewer's own.
    pub async fn read(
        &self,
        caller: &Caller,
        id: MatchId,
        channel: Option<Channel>,
        after: u32,
        limit: u32,
    ) -> Result<Vec<ChatMessage>> {
        let summary = self.store.summary(id).await?.ok_or_else(Error::no_such_match)?;
        let (viewer, own) = (caller.viewer(), own_channel(caller.viewer(), &summary));
        if summary.needs_presence() && own == Channel::Players {
            // The room must hear of it, as any request for the match shows that a player is not away.
            self.rooms.view(id, viewer).await?;
        }
        let channel = channel.unwrap_or(own);
        // In a match of their own, an organiser is a player like any other.
        let oversees = caller.staff().is_ok() && own != Channel::Players;
        check_readable(self.club.get().chat, if oversees { Viewer::Admin } else { viewer }, channel, &summary)?;
        match caller.player().ok().filter(|me| me.account.has_blocks && !oversees) {
            Some(me) => self.store.unblocked_chat_after(me.id(), id, channel, after, limit).await,
            None => self.store.chat_after(id, channel, after, limit).await,
        }
    }

    /// Messages from any match and channel, newest first.
    pub async fn search(&self, _: Staff, search: ChatSearch<'_>, limit: u32) -> Result<Vec<(MatchId, ChatMessage)>> {
        let player = match search.player {
            // Release 0.1.0 kept what a deleted player wrote, which their id still finds.
            Some(player) if let Ok(id) = player.parse() => Some(id),
            Some(player) => Some(self.accounts.find_id(player).await?),
            None => None,
        };
        self.store.search_chat(&ChatFilter { player, match_id: search.match_id, before: search.before }, limit).await
    }

    /// Returns the message's author. An organiser cannot remove their own words, or a colleague's.
    pub async fn remove(&self, staff: Staff, id: MatchId, channel: Channel, n: u32) -> Result<Option<PlayerId>> {
        let message =
            self.store.chat_after(id, channel, n.saturating_sub(1), 1).await?.pop().filter(|message| message.n == n);
        let author = message.map(|message| message.author.id);
        if self.store.accounts_by_id(author.as_slice()).await?.iter().any(|stored| !staff.manages(stored.account.role))
        {
            return Err(Code::Forbidden.because("only an admin can remove an organiser's or an admin's message"));
        }
        self.rooms.call(id, |reply| RoomRequest::RemoveChat { channel, n, reply }).await.map(|()| author)
    }

    fn submit(&self, author: &Account, id: MatchId, text: &str, key: Option<IdempotencyKey>, reply: Reply<ChatView>) {
        if author.muted {
            return reply.fail(Code::Forbidden.because("an admin has muted you, so you cannot chat"));
        }
        match self.club.get().chat.clean_message(text) {
            Ok(text) => self
                .rooms
                .send(id, RoomRequest::Chat { author: author.profile.clone(), text, key: key.map(Box::new), reply }),
            Err(error) => reply.fail(error),
        }
    }
}
