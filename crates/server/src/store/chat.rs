//! Chat messages, keyed by match, channel and number.

use super::batch::Write;
use super::listing::Conditions;
use super::players::persona_from;
use super::sql::{Connection, Row, SqlError, SqlResult, params};
use super::{Store, WriteError};
use crate::error::Result;
use crate::record::{Channel, ChatMessage, MatchId, PlayerId};
use crate::time::Timestamp;

const SELECT: &str = "SELECT p.id, p.name, p.bot, c.channel, c.n, c.body, c.sent_at, c.match_id FROM chat c JOIN players p ON p.id = c.player";

pub struct ChatFilter {
    pub player: Option<PlayerId>,
    pub match_id: Option<MatchId>,
    pub before: Option<(Timestamp, MatchId, Channel, u32)>,
}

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
        let sql = format!(
            "{SELECT} WHERE c.match_id = $1 AND c.channel = $2 AND c.n > $3 AND NOT c.removed ORDER BY c.n LIMIT $4"
        );
        let rows = self.readers.fetch(&sql, &params![match_id, channel.name(), after, limit]).await?;
        Ok(rows.iter().map(message_from).collect::<SqlResult<_>>()?)
    }

    /// Answers false if there is no such message.
    pub async fn remove_chat(&self, match_id: MatchId, channel: Channel, n: u32) -> Result<bool, WriteError> {
        self.transact(move |connection| {
            Box::pin(async move {
                let sql = "UPDATE chat SET removed = TRUE, body = '' WHERE match_id = $1 AND channel = $2 AND n = $3 AND NOT removed";
                Ok(connection.execute(sql, &params![match_id, channel.name(), n]).await? > 0)
            })
        })
        .await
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
        let limit = conditions.placeholder(limit);
        let order = "c.sent_at DESC, c.match_id DESC, c.channel DESC, c.n DESC";
        let sql = format!("{SELECT} WHERE {} ORDER BY {order} LIMIT {limit}", conditions.sql());
        let rows = self.readers.fetch(&sql, &conditions.values).await?;
        Ok(rows.iter().map(|row| Ok((row.get(7)?, message_from(row)?))).collect::<SqlResult<_>>()?)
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
    connection.queue_rows("INSERT INTO chat (match_id, channel, n, player, sent_at, body) VALUES", &rows, "").await
}
