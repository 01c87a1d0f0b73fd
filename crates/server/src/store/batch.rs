//! One commit: the writes that gathered while the last one was on its way to disk.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::epoch::Epoch;
use super::lease::Lease;
use super::locks::{Locks, try_lock_all};
use super::save::Save;
use super::sql::{Connection, SqlResult};
use super::writes::{Acknowledgement, Committed, KeyClaim, Receipt, RoomWrite, Transaction, WriteError};
use super::{blocks, chat, feed, idempotency, matches, owners, ratings, results};
use crate::domain::{Channel, ChatMessage, Event, JournalLine, MatchId, RatingSystem, Result};

/// A write is refused once another node has held its locks for this long.
const LONGEST_LOCK_WAIT: Duration = Duration::from_secs(4);

/// A write that waits for its locks.
pub struct LockingWrite {
    locks: Locks,
    write: Write,
    since: Instant,
}

enum Write {
    Room(MatchId, RoomWrite),
    Transaction(Transaction),
}

#[derive(Default)]
pub struct Batch {
    is_clustered: bool,
    locking: Vec<LockingWrite>,
    lines: Vec<JournalLine>,
    saves: Vec<Save>,
    successors: Vec<Save>,
    chat: Vec<(MatchId, ChatMessage)>,
    chat_removals: Vec<(MatchId, Channel, u32)>,
    /// Writes that wait for their keys, and those whose keys were in use.
    keyed: Vec<(MatchId, KeyClaim, RoomWrite)>,
    declined: Vec<MatchId>,
    claims: Vec<MatchId>,
    releases: Vec<MatchId>,
    transactions: Vec<Transaction>,
    /// The claims that were won, and the removals that found their message.
    granted: HashSet<MatchId>,
    acknowledgements: Vec<Acknowledgement>,
    size: usize,
}

impl Batch {
    /// `postponed` are the writes that the last commit left out, and `expected` is how many more will be added.
    pub fn new(is_clustered: bool, postponed: Vec<LockingWrite>, expected: usize) -> Self {
        let lines = Vec::with_capacity(expected);
        Self { is_clustered, size: postponed.len(), locking: postponed, lines, ..Self::default() }
    }

    pub fn add(&mut self, id: MatchId, write: RoomWrite) {
        let locks = match &write {
            RoomWrite::Save { save, .. } if self.is_clustered && (save.is_rated_result() || save.just_voided) => {
                Locks::players(save.summary.players())
            }
            _ => Locks::none(),
        };
        self.add_write(locks, Write::Room(id, write));
    }

    pub fn add_transaction(&mut self, locks: Locks, transaction: Transaction) {
        self.add_write(locks, Write::Transaction(transaction));
    }

    fn add_write(&mut self, locks: Locks, write: Write) {
        self.size += 1;
        if self.is_clustered && !locks.is_empty() {
            self.locking.push(LockingWrite { locks, write, since: Instant::now() });
        } else {
            self.admit(write);
        }
    }

    fn admit(&mut self, write: Write) {
        match write {
            Write::Room(id, write) => self.sort(id, write),
            Write::Transaction(transaction) => self.transactions.push(transaction),
        }
    }

    fn sort(&mut self, id: MatchId, write: RoomWrite) {
        match write {
            RoomWrite::Append(line) => self.lines.push(line),
            RoomWrite::Save { save, rematch } => {
                self.saves.push(*save);
                self.successors.extend(rematch.map(|save| *save));
            }
            RoomWrite::Chat(message) => self.chat.push((id, *message)),
            RoomWrite::RemoveChat { channel, n } => self.chat_removals.push((id, channel, n)),
            RoomWrite::Keyed(keyed) => self.keyed.push((id, keyed.0, keyed.1)),
            RoomWrite::Claim => self.claims.push(id),
            RoomWrite::Release => self.releases.push(id),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn may_have_events(&self) -> bool {
        !self.acknowledgements.is_empty() || self.events().next().is_some()
    }

    fn events(&self) -> impl Iterator<Item = Event> {
        self.saves.iter().chain(&self.successors).flat_map(Save::events)
    }

    pub async fn commit(
        &mut self,
        epoch: &mut Epoch,
        system: &dyn RatingSystem,
        lease: Option<&Lease>,
    ) -> SqlResult<()> {
        let Epoch { connection, journal } = epoch;
        if self.lines.len() == self.size {
            // The usual case under load is one statement, which is its own transaction.
            journal.append(connection, &self.lines).await?;
            return connection.flush().await;
        }
        connection.begin().await?;
        if !self.lines.is_empty() {
            journal.append(connection, &self.lines).await?;
        }
        journal.advance(connection).await?;
        if let Some(lease) = lease {
            self.take_cluster_locks(connection, lease, journal.epoch()).await?;
        }
        self.claim_keys(connection).await?;
        ratings::rate_results(connection, &mut self.saves, system).await?;
        ratings::take_back(connection, &self.saves, system).await?;
        ratings::refresh_seats(connection, &mut self.successors).await?;
        matches::write(connection, &self.saves).await?;
        matches::write(connection, &self.successors).await?;
        results::write(connection, &self.saves).await?;
        blocks::write_declines(connection, &self.saves).await?;
        feed::append(connection, &Vec::from_iter(self.events())).await?;
        chat::write(connection, &self.chat).await?;
        for &(id, channel, n) in &self.chat_removals {
            self.granted.extend(chat::remove(connection, id, channel, n).await?.then_some(id));
        }
        for transaction in self.transactions.drain(..) {
            self.acknowledgements.extend(run_in_savepoint(connection, transaction).await?);
        }
        owners::release(connection, &self.releases).await?;
        connection.commit().await?;
        for save in &self.saves {
            journal.folded(save.id);
        }
        Ok(())
    }

    /// A write stays in `keyed` until its outcome is known, so that it gets a receipt whatever happens.
    async fn claim_keys(&mut self, connection: &mut Connection) -> SqlResult<()> {
        while let Some(&(_, KeyClaim { key, resource, at }, _)) = self.keyed.last() {
            let is_claimed = idempotency::claim(connection, Some(key), resource, at).await?;
            match self.keyed.pop() {
                Some((id, _, write)) if is_claimed => self.sort(id, write),
                declined => self.declined.extend(declined.map(|(id, ..)| id)),
            }
        }
        Ok(())
    }

    /// Only the claims can wait for another node, and every node makes those in one order.
    async fn take_cluster_locks(&mut self, connection: &mut Connection, lease: &Lease, epoch: i64) -> SqlResult<()> {
        if !self.locking.is_empty() {
            let wanted: Vec<_> = self.locking.iter().map(|waiting| &waiting.locks).collect();
            let busy = try_lock_all(connection, &wanted, lease.has_older_peers()).await?;
            let free: Vec<_> = self.locking.extract_if(.., |waiting| !waiting.locks.overlaps(&busy)).collect();
            free.into_iter().for_each(|waiting| self.admit(waiting.write));
        }
        let wanted = self.claims.iter().copied().chain(self.successors.iter().map(|save| save.id));
        self.granted = owners::claim(connection, epoch, wanted.collect()).await?;
        Ok(())
    }

    /// After a commit, takes out the writes whose locks were busy, and that may try again.
    pub fn take_postponed(&mut self) -> Vec<LockingWrite> {
        self.locking.extract_if(.., |waiting| waiting.since.elapsed() < LONGEST_LOCK_WAIT).collect()
    }

    /// Acknowledges the transactions if the commit succeeded, and returns a receipt for each room's write.
    pub fn finish(self, commit: Result<(), WriteError>) -> Vec<Receipt> {
        if commit.is_ok() {
            self.acknowledgements.into_iter().for_each(|acknowledge| acknowledge());
        }
        let appended = self.lines.iter().map(|line| line.place().0);
        let done =
            appended.chain(self.chat.iter().map(|&(id, _)| id)).chain(self.releases).map(|id| (id, Committed::Done));
        let mut successors: HashMap<_, _> =
            self.successors.into_iter().map(|save| (save.id, Box::new(save.summary))).collect();
        let saved = self.saves.into_iter().map(|save| {
            let rematch = save.summary.rematch_id.and_then(|id| successors.remove(&id));
            (save.id, Committed::Saved { summary: Box::new(save.summary), rematch })
        });
        let conditional = (self.claims.into_iter().chain(self.chat_removals.iter().map(|&(id, ..)| id)))
            .map(|id| (id, if self.granted.contains(&id) { Committed::Done } else { Committed::Declined }));
        let declined = self.declined.into_iter().chain(self.keyed.into_iter().map(|(id, ..)| id));
        let outcomes = done.chain(saved).chain(conditional).chain(declined.map(|id| (id, Committed::Declined)));
        let receipts = outcomes.map(|(id, committed)| Receipt { id, outcome: commit.map(|()| committed) });
        receipts.chain(self.locking.into_iter().filter_map(LockingWrite::refuse)).collect()
    }
}

impl LockingWrite {
    /// The caller of a transaction needs no receipt, as its channel is dropped.
    pub fn refuse(self) -> Option<Receipt> {
        let Write::Room(id, _) = self.write else { return None };
        Some(Receipt { id, outcome: Err(WriteError::Refused) })
    }
}

/// Runs a transaction so that a fault of its own fails its caller alone, and not the batch.
async fn run_in_savepoint(connection: &mut Connection, transaction: Transaction) -> SqlResult<Option<Acknowledgement>> {
    connection.execute("SAVEPOINT work", &[]).await?;
    let whole = async {
        let acknowledgement = transaction(connection).await?;
        connection.flush().await.map(|()| acknowledgement)
    };
    let acknowledgement = match whole.await {
        Ok(acknowledgement) => Some(acknowledgement),
        Err(error) if error.is_local() => {
            tracing::error!(%error, "a write was undone");
            connection.execute("ROLLBACK TO work", &[]).await?;
            None
        }
        Err(error) => return Err(error),
    };
    connection.execute("RELEASE work", &[]).await?;
    Ok(acknowledgement)
}
