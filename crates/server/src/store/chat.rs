//! Chat messages, keyed by match, channel and number.

use super::batch::Write;
use super::players::persona_from;
use super::sql::{Connection, Row, SqlError, SqlResult, params};
use super::{Store, WriteError};
use crate::error::Result;
use crate::record::{Channel, ChatMessage, MatchId};
use crate::time::Timestamp;

const SELECT: &str =
    "SELECT p.id, p.name, p.bot, c.channel, c.n, c.body, c.sent_at FROM chat c JOIN players p ON p.id = c.player";

impl Store {
    pub async fn add_chat(&self, match_id: MatchId, message: ChatMessage) -> Result<(), WriteError> {
        let message = Box::new(message);
        self.write(|done| Write::Chat(match_id, message, done)).await
    }

    /// Messages past number `after`, oldest first.
    pub async fn chat_after(
        &self,
        match_id: MatchId,
        channel: Channel,
        after: u32,
        limit: u32,
    ) -> Result<Vec<ChatMessage>> {
        let sql = format!("{SELECT} WHERE c.match_id = $1 AND c.channel = $2 AND c.n > $3 ORDER BY c.n LIMIT $4");
        let rows = self.readers.fetch(&sql, &params![match_id, channel.name(), after, limit]).await?;
        Ok(rows.iter().map(message_from).collect::<SqlResult<_>>()?)
    }

    /// The last number used in each channel that has one.
    pub async fn chat_counts(&self, match_id: MatchId) -> Result<Vec<(Channel, u32)>> {
        let sql = "SELECT channel, max(n) FROM chat WHERE match_id = $1 GROUP BY channel";
        let rows = self.readers.fetch(sql, &params![match_id]).await?;
        Ok(rows.iter().map(|row| Ok((channel_from(row, 0)?, row.count(1)?))).collect::<SqlResult<_>>()?)
    }
}

fn channel_from(row: &Row, column: usize) -> SqlResult<Channel> {
    let name = row.get(column)?;
    Channel::named(name).ok_or_else(|| SqlError::Unreadable(format!("{name:?} is not a chat channel")))
}

fn message_from(row: &Row) -> SqlResult<ChatMessage> {
    Ok(ChatMessage {
        author: persona_from(row)?,
        channel: channel_from(row, 3)?,
        n: row.count(4)?,
        text: row.get(5)?,
        at: Timestamp(row.get(6)?),
    })
}

pub async fn write(connection: &mut Connection, messages: &[(MatchId, ChatMessage)]) -> SqlResult<()> {
    let rows: Vec<_> = (messages.iter())
        .map(|(id, message)| {
            params![*id, message.channel.name(), message.n, message.author.id, message.at, &*message.text]
        })
        .collect();
    connection.execute_rows("INSERT INTO chat (match_id, channel, n, player, sent_at, body) VALUES", &rows, "").await
}
