//! Chat messages, keyed by match, channel and number.

use super::handle::Store;
use super::players::profile_from;
use super::sql::{Conditions, Connection, Row, SqlError, SqlResult, params, readable};
use crate::domain::{Channel, ChatMessage, MatchId, PlayerId, Result, Timestamp};

const SELECT: &str = "SELECT p.id, p.name, p.bot, c.channel, c.n, c.body, c.sent_at, c.match_id FROM chat c JOIN players p ON p.id = c.player";

pub struct ChatFilter {
    pub player: Option<PlayerId>,
    pub match_id: Option<MatchId>,
    pub before: Option<(Timestamp, MatchId, Channel, u32)>,
}

impl Store {
    /// Messages past number `after`, oldest first.
    pub async fn chat_after(
        &self,
        match_id: MatchId,
        channel: Channel,
        after: u32,
        limit: u32,
    ) -> Result<Vec<ChatMessage>> {
        let sql =
            format!("{SELECT} WHERE c.match_id = $1 AND c.channel = $2 AND c.n > $3 AND NOT c.removed ORDER BY c.n");
        Ok(self.readers.fetch_readable(&sql, &params![match_id, channel.name(), after], limit, message_from).await?)
    }

    /// As [`Self::chat_after`], without those of anyone whom `reader` blocks or is blocked by.
    pub async fn unblocked_chat_after(
        &self,
        reader: PlayerId,
        match_id: MatchId,
        channel: Channel,
        after: u32,
        limit: u32,
    ) -> Result<Vec<ChatMessage>> {
        let sql = format!(
            "{SELECT} WHERE c.match_id = $1 AND c.channel = $2 AND c.n > $3 AND NOT c.removed
             AND NOT EXISTS (SELECT 1 FROM blocks WHERE player = $4 AND blocked = c.player)
             AND NOT EXISTS (SELECT 1 FROM blocks WHERE player = c.player AND blocked = $4) ORDER BY c.n"
        );
        Ok(self
            .readers
            .fetch_readable(&sql, &params![match_id, channel.name(), after, reader], limit, message_from)
            .await?)
    }

    /// Messages from any match and channel, newest first.
    pub async fn search_chat(&self, filter: &ChatFilter, limit: u32) -> Result<Vec<(MatchId, ChatMessage)>> {
        let mut conditions = Conditions::default();
        conditions.always("NOT c.removed");
        conditions.and("c.player = ?", filter.player);
        conditions.and("c.match_id = ?", filter.match_id);
        if let Some((at, match_id, channel, n)) = filter.before {
            let key = params![at, match_id, channel.name(), n].map(|value| conditions.placeholder(value)).join(", ");
            conditions.always(&format!("(c.sent_at, c.match_id, c.channel, c.n) < ({key})"));
        }
        let order = "c.sent_at DESC, c.match_id DESC, c.channel DESC, c.n DESC";
        let sql = format!("{SELECT} WHERE {} ORDER BY {order}", conditions.sql());
        let placed = |row: &Row| Ok((row.get("match_id")?, message_from(row)?));
        Ok(self.readers.fetch_readable(&sql, &conditions.values, limit, placed).await?)
    }

    /// The last number used in each channel that has one.
    pub async fn chat_counts(&self, match_id: MatchId) -> Result<Vec<(Channel, u32)>> {
        let sql = "SELECT channel, max(n) AS last_n FROM chat WHERE match_id = $1 GROUP BY channel";
        let rows = self.priority_readers.fetch(sql, &params![match_id]).await?;
        Ok(readable(&rows, |row| Ok((channel_from(row)?, row.count("last_n")?))))
    }
}

fn channel_from(row: &Row) -> SqlResult<Channel> {
    let name = row.get("channel")?;
    Channel::named(name).ok_or_else(|| SqlError::Unreadable(format!("{name:?} is not a chat channel")))
}

pub(super) fn message_from(row: &Row) -> SqlResult<ChatMessage> {
    Ok(ChatMessage {
        author: profile_from(row)?,
        channel: channel_from(row)?,
        n: row.count("n")?,
        text: row.get("body")?,
        at: Timestamp(row.get("sent_at")?),
    })
}

pub(super) async fn write(connection: &mut Connection, messages: &[(MatchId, ChatMessage)]) -> SqlResult<()> {
    let rows: Vec<_> = (messages.iter())
        .map(|(id, message)| {
            params![*id, message.channel.name(), message.n, message.author.id, message.at, &*message.text]
        })
        .collect();
    connection.queue_rows("INSERT INTO chat (match_id, channel, n, player, sent_at, body) VALUES", &rows, "").await
}

/// Returns false if there is no such message.
pub(super) async fn remove(connection: &mut Connection, id: MatchId, channel: Channel, n: u32) -> SqlResult<bool> {
    let sql =
        "UPDATE chat SET removed = TRUE, body = '' WHERE match_id = $1 AND channel = $2 AND n = $3 AND NOT removed";
    Ok(connection.execute(sql, &params![id, channel.name(), n]).await? > 0)
}
