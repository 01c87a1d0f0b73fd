//! Copying a stopped server's data into an empty database, of either engine.

use Kind::{Bool, Bytes, Id, Int, Real, Text};
use uuid::Uuid;

use super::engine::{Engine, IfMissing, OpenError, Sharing};
use super::sql::{Connection, Param, Row, SqlError, SqlResult, placeholders};
use super::{feed, recovery};
use crate::domain::Result;

const PAGE: usize = 256;

#[derive(Clone, Copy)]
enum Kind {
    Bool,
    Int,
    Real,
    Text,
    Bytes,
    Id,
}

struct Table {
    name: &'static str,
    /// How many of the first columns make up the key.
    key: usize,
    columns: &'static [(&'static str, Kind)],
}

/// Every table of data. `journal` and `new_events` are emptied into these before the copy; `writers`, `owners`,
/// `salvage` and `setup_codes` describe one database.
#[rustfmt::skip]
const TABLES: &[Table] = &[
    Table { name: "hall", key: 1, columns: &[("epoch", Int), ("play_time", Int), ("rating_system", Text)] },
        Table { name: "certificates", key: 1, columns: &[("name", Text), ("body", Bytes)] },
    Table { name: "players", key: 1, columns: &[
        ("id", Id), ("name", Text), ("name_key", Text), ("name_shape", Text), ("bot", Bool), ("created_at", Int),
        ("password_hash", Text), ("banned", Bool), ("muted", Bool), ("deleted", Bool),
        ("issuer", Text), ("subject", Text), ("managed", Bool),
        ("role", Text), ("real_name", Text), ("group_name", Text), ("group_key", Text),
        ("known_to_organiser", Bool),
    ] },
    Table { name: "tokens", key: 1, columns: &[
        ("hash", Bytes), ("player", Id), ("created_at", Int), ("label", Text), ("expires_at", Int), ("copy_of", Id),
    ] },
    Table { name: "revoked_tokens", key: 1, columns: &[
        ("hash", Bytes), ("player", Id), ("created_at", Int), ("reason", Text),
    ] },
    Table { name: "idempotency_keys", key: 1, columns: &[
        ("key_hash", Bytes), ("request_hash", Bytes), ("resource", Id), ("expires_at", Int),
    ] },
    Table { name: "ratings", key: 2, columns: &[
        ("player", Id), ("pool", Text), ("rating", Real), ("deviation", Real), ("volatility", Real),
        ("wins", Int), ("losses", Int), ("draws", Int), ("rated_at", Int), ("bot", Bool), ("settled_until", Int),
    ] },
    Table { name: "rating_history", key: 3, columns: &[
        ("player", Id), ("pool", Text), ("n", Int), ("match_id", Id), ("rating", Int), ("rated_at", Int),
        ("rating_before", Int),
    ] },
    Table { name: "matches", key: 1, columns: &[
        ("id", Id), ("game", Text), ("status", Text), ("listed", Bool), ("seq", Int), ("summary", Text), ("moves", Text),
        ("reserved", Bool), ("flag_at", Int), ("expires_at", Int), ("tag", Text),
    ] },
    Table { name: "seats", key: 2, columns: &[("player", Id), ("match_id", Id)] },
    Table { name: "open_seats", key: 2, columns: &[("match_id", Id), ("player", Id), ("invited", Bool)] },
    Table { name: "chat", key: 3, columns: &[
        ("match_id", Id), ("channel", Text), ("n", Int), ("player", Id), ("sent_at", Int), ("body", Text), ("removed", Bool),
    ] },
    Table { name: "events", key: 1, columns: &[
        ("position", Int), ("id", Id), ("type", Text), ("at", Int), ("subject", Id),
    ] },
    Table { name: "webhooks", key: 1, columns: &[
        ("id", Id), ("url", Text), ("types", Text), ("secret", Text), ("position", Int), ("disabled", Bool),
    ] },
    Table { name: "deliveries", key: 2, columns: &[
        ("webhook", Id), ("position", Int), ("id", Id), ("type", Text), ("at", Int), ("subject", Id), ("due_at", Int),
        ("attempts", Int), ("tried_at", Int), ("last_status", Int), ("last_error", Text),
    ] },
    Table { name: "tournaments", key: 1, columns: &[
        ("id", Id), ("status", Text), ("seq", Int), ("owner", Id), ("due_at", Int), ("head", Text),
    ] },
    Table { name: "entrants", key: 2, columns: &[
        ("tournament", Id), ("n", Int), ("seq", Int), ("player", Id), ("entrant", Text),
    ] },
    Table { name: "rounds", key: 2, columns: &[("tournament", Id), ("n", Int), ("seq", Int), ("round", Text)] },
    Table { name: "settings", key: 1, columns: &[("name", Text), ("value", Text)] },
    Table { name: "blocks", key: 2, columns: &[("player", Id), ("blocked", Id)] },
    Table { name: "declines", key: 2, columns: &[("inviter", Id), ("invitee", Id), ("at", Int)] },
    Table { name: "reports", key: 1, columns: &[
        ("id", Id), ("reporter", Id), ("player", Id), ("player_name", Text), ("match_id", Id), ("body", Text),
        ("created_at", Int), ("closed_at", Int), ("reporter_name", Text),
    ] },
    Table { name: "evidence", key: 3, columns: &[
        ("report", Id), ("channel", Text), ("n", Int), ("player", Id), ("name", Text), ("sent_at", Int), ("body", Text),
    ] },
    Table { name: "audit", key: 1, columns: &[
        ("id", Id), ("at", Int), ("actor", Id), ("action", Text), ("player", Id), ("subject", Id), ("detail", Text),
    ] },
    Table { name: "results", key: 4, columns: &[
        ("game", Text), ("ended_at", Int), ("match_id", Id), ("player", Id), ("halves", Int), ("rated", Bool),
    ] },
    Table { name: "reviews", key: 1, columns: &[
        ("match_id", Id), ("player", Id), ("round", Int), ("asked_at", Int), ("due_at", Int), ("attempts", Int),
        ("review", Text),
    ] },
];

#[derive(Debug, thiserror::Error)]
pub enum TransferError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("--from and --to name the same database")]
    Same,
    #[error("{0} is not empty; a transfer needs a new database")]
    NotEmpty(String),
    #[error("the transfer failed, and nothing was copied: {0}")]
    Failed(#[from] SqlError),
}

/// Copies everything in one transaction. `progress` is given each table's name, and its rows done and in all.
pub async fn transfer(from: &str, to: &str, mut progress: impl FnMut(&str, u64, u64)) -> Result<(), TransferError> {
    if from == to {
        return Err(TransferError::Same);
    }
    let (_source_lock, mut source) = Engine::open(from, IfMissing::Refuse, Sharing::Sole).await?;
    let (target_engine, mut target) = Engine::open(to, IfMissing::Create, Sharing::Sole).await?;
    source.lift_timeout();
    target.lift_timeout();
    for table in TABLES.iter().filter(|table| table.name != "hall") {
        if count(&mut target, table).await? > 0 {
            return Err(TransferError::NotEmpty(target_engine.place().to_owned()));
        }
    }
    // The server may have crashed rather than stopped.
    recovery::take_over(&mut source, Uuid::new_v4()).await?;
    feed::sequence(&mut source).await?;
    target.begin().await?;
    target.execute("DELETE FROM hall", &[]).await?;
    target.execute("DELETE FROM writers", &[]).await?;
    for table in TABLES {
        copy(&mut source, &mut target, table, &mut progress).await?;
    }
    target.commit().await?;
    target.close().await;
    source.close().await;
    Ok(())
}

async fn count(connection: &mut Connection, table: &Table) -> SqlResult<u64> {
    let row = connection.fetch_one(&format!("SELECT count(*) AS total FROM {}", table.name), &[]).await?;
    row.map_or(Ok(0), |row| Ok(row.get::<i64>("total")?.unsigned_abs()))
}

async fn copy(
    source: &mut Connection,
    target: &mut Connection,
    table: &Table,
    progress: &mut impl FnMut(&str, u64, u64),
) -> SqlResult<()> {
    let names: Vec<_> = table.columns.iter().map(|&(name, _)| name).collect();
    let (name, columns, key) = (table.name, names.join(", "), names[..table.key].join(", "));
    let total = count(source, table).await?;
    let mut done = 0;
    let mut page = source.fetch(&format!("SELECT {columns} FROM {name} ORDER BY {key} LIMIT {PAGE}"), &[]).await?;
    let next_page = format!(
        "SELECT {columns} FROM {name} WHERE ({key}) > ({}) ORDER BY {key} LIMIT {PAGE}",
        placeholders(1, table.key)
    );
    loop {
        let rows = page.iter().map(|row| values(row, table)).collect::<SqlResult<Vec<_>>>()?;
        target.queue_rows(&format!("INSERT INTO {name} ({columns}) VALUES"), &rows, "").await?;
        done += rows.len() as u64;
        progress(name, done, total);
        let Some(last) = rows.last().filter(|_| done < total) else { break };
        page = source.fetch(&next_page, &last[..table.key]).await?;
    }
    if count(target, table).await? != total {
        return Err(SqlError::Unreadable(format!("the copy of {name} does not have its {total} rows")));
    }
    Ok(())
}

fn values<'r>(row: &'r Row, table: &Table) -> SqlResult<Vec<Param<'r>>> {
    let value = |&(column, kind)| {
        Ok(match kind {
            Bool => Param::Bool(row.get(column)?),
            Int => Param::Int(row.get(column)?),
            Real => Param::Real(row.get(column)?),
            Text => Param::Text(row.get(column)?),
            Bytes => Param::Bytes(row.get(column)?),
            Id => Param::Id(row.get(column)?),
        })
    };
    table.columns.iter().map(value).collect()
}
