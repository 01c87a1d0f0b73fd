//! Tournaments. A change writes only the entrants and rounds that it alters, and only if nobody else has changed the
//! tournament since it was read.

use std::sync::Arc;

use uuid::Uuid;

use super::handle::Store;
use super::locks::Locks;
use super::sql::{Conditions, Connection, Row, SqlError, SqlResult, id_lists, params, readable};
use super::{feed, idempotency};
use crate::domain::{
    Error, Event, EventType, Head, IdempotencyKey, PlayerId, Result, Timestamp, Tournament, TournamentStatus,
};
use crate::wire::to_json;

/// One change of a tournament, ready to be written.
pub struct TournamentSave {
    id: Uuid,
    head: Head,
    due_at: Option<Timestamp>,
    entrants: Vec<(u32, Option<PlayerId>, String)>,
    rounds: Vec<(u32, String)>,
    has_fewer_rounds: bool,
    events: Vec<Event>,
}

impl TournamentSave {
    /// `after` has the next `seq`.
    pub fn new(before: &Tournament, after: &Tournament, now: Timestamp) -> Self {
        let entrants =
            (0..).zip(&after.entrants).filter(|&(n, entrant)| before.entrants.get(n as usize) != Some(entrant));
        let is_same =
            |n: u32, round| before.rounds.get(n as usize).is_some_and(|old| Arc::ptr_eq(old, round) || old == round);
        let rounds = (0..).zip(&after.rounds).filter(|&(n, round)| !is_same(n, round));
        let new_rounds =
            if after.format().is_arena() { 0 } else { after.rounds.len().saturating_sub(before.rounds.len()) };
        let kinds = (after.head.started_at != before.head.started_at)
            .then_some(EventType::TournamentStarted)
            .into_iter()
            .chain(std::iter::repeat_n(EventType::TournamentRoundStarted, new_rounds))
            .chain((after.head.ended_at != before.head.ended_at).then_some(EventType::TournamentFinished));
        Self {
            id: after.id,
            head: after.head.clone(),
            due_at: after.due_at(),
            entrants: entrants
                .map(|(n, entrant)| (n, Some(entrant.player).filter(|_| !entrant.has_left), to_json(entrant)))
                .collect(),
            rounds: rounds.map(|(n, round)| (n, to_json(round))).collect(),
            has_fewer_rounds: after.rounds.len() < before.rounds.len(),
            events: kinds.map(|kind| Event::new(kind, after.id, now)).collect(),
        }
    }

    async fn write_parts(&self, connection: &mut Connection) -> SqlResult<()> {
        let (id, seq) = (self.id, self.head.seq);
        let rows: Vec<_> =
            self.entrants.iter().map(|(n, player, json)| params![id, *n, seq, *player, &**json]).collect();
        let replace = "ON CONFLICT (tournament, n) DO UPDATE SET seq = excluded.seq, player = excluded.player, entrant = excluded.entrant";
        connection
            .queue_rows("INSERT INTO entrants (tournament, n, seq, player, entrant) VALUES", &rows, replace)
            .await?;
        let rows: Vec<_> = self.rounds.iter().map(|(n, json)| params![id, *n, seq, &**json]).collect();
        let replace = "ON CONFLICT (tournament, n) DO UPDATE SET seq = excluded.seq, round = excluded.round";
        connection.queue_rows("INSERT INTO rounds (tournament, n, seq, round) VALUES", &rows, replace).await?;
        if self.has_fewer_rounds {
            let sql = "DELETE FROM rounds WHERE tournament = $1 AND n >= $2";
            connection.queue(sql, &params![id, self.head.digest.round as u32]).await?;
        }
        feed::append(connection, &self.events).await
    }
}

impl Store {
    pub async fn add_tournament(&self, save: TournamentSave, key: Option<IdempotencyKey>) -> Result<()> {
        self.transact(Locks::none(), move |connection| {
            Box::pin(async move {
                let TournamentSave { id, ref head, due_at, .. } = save;
                if !idempotency::claim(connection, key, id, head.created_at).await? {
                    return Ok(Err(Error::key_in_use()));
                }
                let sql =
                    "INSERT INTO tournaments (id, status, seq, owner, due_at, head) VALUES ($1, $2, $3, $4, $5, $6)";
                connection
                    .execute(sql, &params![id, head.status.name(), head.seq, head.owner, due_at, &*to_json(head)])
                    .await?;
                save.write_parts(connection).await.map(Ok)
            })
        })
        .await?
    }

    /// Returns false, and writes nothing, if another change came first.
    pub async fn change_tournament(&self, save: TournamentSave) -> Result<bool> {
        let changed = self.transact(Locks::none().and([save.id]), move |connection| {
            Box::pin(async move {
                let TournamentSave { id, ref head, due_at, .. } = save;
                let sql = "UPDATE tournaments SET status = $2, seq = $3, due_at = $4, head = $5 WHERE id = $1 AND seq = $3 - 1";
                if connection.execute(sql, &params![id, head.status.name(), head.seq, due_at, &*to_json(head)]).await? == 0 {
                    return Ok(false);
                }
                save.write_parts(connection).await.map(|()| true)
            })
        });
        Ok(changed.await?)
    }

    pub async fn tournament_seq(&self, id: Uuid) -> Result<Option<u32>> {
        let row = self.readers.fetch_one("SELECT seq FROM tournaments WHERE id = $1", &params![id]).await?;
        Ok(row.map(|row| row.count("seq")).transpose()?)
    }

    /// The rows that have changed since `seq`. One statement reads them, so that they are of one moment.
    pub async fn tournament_changes(&self, id: Uuid, seq: u32) -> Result<TournamentChanges> {
        let sql = "SELECT 'head' AS part, seq AS n, head AS body FROM tournaments WHERE id = $1
            UNION ALL SELECT 'entrant', n, entrant FROM entrants WHERE tournament = $1 AND seq > $2
            UNION ALL SELECT 'round', n, round FROM rounds WHERE tournament = $1 AND seq > $2
            ORDER BY n";
        Ok(TournamentChanges { id, rows: self.readers.fetch(sql, &params![id, seq]).await? })
    }

    /// Newest first.
    pub async fn list_tournaments(
        &self,
        status: Option<TournamentStatus>,
        player: Option<PlayerId>,
        before: Option<Uuid>,
        limit: u32,
    ) -> Result<Vec<(Uuid, Head)>> {
        let mut conditions = Conditions::default();
        conditions.and("status = ?", status.map(TournamentStatus::name));
        conditions.and("id IN (SELECT tournament FROM entrants WHERE player = ?)", player);
        conditions.and("id < ?", before);
        let sql = format!("SELECT id, head FROM tournaments WHERE {} ORDER BY id DESC", conditions.sql());
        Ok(self.readers.fetch_readable(&sql, &conditions.values, limit, head_from).await?)
    }

    /// Those of these tournaments that can be read.
    pub async fn tournament_heads(&self, ids: &[Uuid]) -> Result<Vec<(Uuid, Head)>> {
        let mut heads = Vec::new();
        for (list, values) in id_lists(ids) {
            let rows =
                self.readers.fetch(&format!("SELECT id, head FROM tournaments WHERE id IN ({list})"), &values).await?;
            heads.extend(readable(&rows, head_from));
        }
        Ok(heads)
    }

    /// The owner of each tournament that has yet to end.
    pub async fn owners_of_unfinished_tournaments(&self) -> Result<Vec<Option<PlayerId>>> {
        let rows =
            self.readers.fetch("SELECT owner FROM tournaments WHERE status IN ('scheduled', 'running')", &[]).await?;
        Ok(rows.iter().map(|row| row.get("owner")).collect::<SqlResult<_>>()?)
    }

    /// Each tournament that will have something to do unasked, and when.
    pub async fn tournament_deadlines(&self) -> Result<Vec<(Uuid, Timestamp)>> {
        let rows = self.readers.fetch("SELECT id, due_at FROM tournaments WHERE due_at IS NOT NULL", &[]).await?;
        Ok(rows.iter().map(|row| Ok((row.get("id")?, Timestamp(row.get("due_at")?)))).collect::<SqlResult<_>>()?)
    }

    /// A tournament's entrants who are banned or deleted.
    pub async fn departed_entrants(&self, id: Uuid) -> Result<Vec<PlayerId>> {
        let sql = "SELECT p.id FROM entrants e JOIN players p ON p.id = e.player WHERE e.tournament = $1 AND (p.banned OR p.deleted)";
        Ok(self.readers.fetch(sql, &params![id]).await?.iter().map(|row| row.get("id")).collect::<SqlResult<_>>()?)
    }
}

/// Has each tournament that this player is waiting for take a step, in which it finds that they have gone.
pub(super) async fn note_departure(connection: &mut Connection, player: PlayerId) -> SqlResult<()> {
    let sql = "UPDATE tournaments SET due_at = 0
        WHERE id IN (SELECT tournament FROM entrants WHERE player = $1) AND status || '' = 'scheduled'";
    connection.queue(sql, &params![player]).await
}

/// Rows that have been read, and not yet parsed, which for a large tournament takes a while.
pub struct TournamentChanges {
    id: Uuid,
    rows: Vec<Row>,
}

impl TournamentChanges {
    /// `earlier` is the tournament at the `seq` that they were read from.
    pub fn apply(self, earlier: Option<&Tournament>) -> Result<Tournament> {
        let (mut entrants, mut rounds) = earlier.map(|it| (it.entrants.clone(), it.rounds.clone())).unwrap_or_default();
        let mut head = None;
        for row in &self.rows {
            match row.get::<&str>("part")? {
                "entrant" => put(&mut entrants, row)?,
                "round" => put(&mut rounds, row)?,
                _ => head = Some(serde_json::from_str(row.get("body")?).map_err(SqlError::from)?),
            }
        }
        let head: Head = head.ok_or_else(Error::no_such_tournament)?;
        // A round may have been taken back.
        rounds.truncate(head.digest.round);
        Ok(Tournament { id: self.id, head, entrants, rounds })
    }
}

fn put<T: serde::de::DeserializeOwned>(items: &mut Vec<T>, row: &Row) -> SqlResult<()> {
    let (n, item) = (row.count("n")? as usize, serde_json::from_str(row.get("body")?)?);
    match n.cmp(&items.len()) {
        std::cmp::Ordering::Less => items[n] = item,
        std::cmp::Ordering::Equal => items.push(item),
        std::cmp::Ordering::Greater => {
            return Err(SqlError::Unreadable("a tournament lacks one of its rows".to_owned()));
        }
    }
    Ok(())
}

fn head_from(row: &Row) -> SqlResult<(Uuid, Head)> {
    Ok((row.get("id")?, serde_json::from_str(row.get("head")?)?))
}
