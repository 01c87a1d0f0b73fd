//! One commit: the writes that gathered while the last one was on its way to disk.

use std::collections::HashSet;

use futures_util::future::BoxFuture;
use tokio::sync::oneshot;

use super::journal::Journal;
use super::matches::{self, Save};
use super::sql::{Connection, SqlResult};
use super::{Settings, chat, owners, ratings};
use crate::record::{ChatMessage, JournalEntry, MatchId, Summary};

/// Accounts and ratings are the only rows that several nodes write, and they take turns.
const LOCK_ACCOUNTS: &str = "SELECT pg_advisory_xact_lock('players'::regclass::oid::bigint)";

/// Tells a caller that their write is durable. Dropping it says that it is in doubt.
pub type Acknowledgement = Box<dyn FnOnce() + Send>;
type Work = Box<dyn for<'c> FnOnce(&'c mut Connection) -> BoxFuture<'c, SqlResult<Acknowledgement>> + Send>;

pub fn acknowledgement<T: Send + 'static>(done: oneshot::Sender<T>, value: T) -> Acknowledgement {
    Box::new(move || drop(done.send(value)))
}

pub enum Write {
    Move(JournalEntry, oneshot::Sender<()>),
    Save(Box<(Save, Option<Save>)>, oneshot::Sender<Summary>),
    Chat(MatchId, Box<ChatMessage>, oneshot::Sender<()>),
    Work(Work),
    Claim(MatchId, oneshot::Sender<bool>),
    Release(MatchId, oneshot::Sender<()>),
}

#[derive(Default)]
pub struct Batch {
    moves: Vec<JournalEntry>,
    saves: Vec<Save>,
    successors: Vec<Save>,
    chat: Vec<(MatchId, ChatMessage)>,
    work: Vec<Work>,
    claims: Vec<(MatchId, oneshot::Sender<bool>)>,
    claims_won: HashSet<MatchId>,
    releases: Vec<MatchId>,
    waiting: Vec<oneshot::Sender<()>>,
    waiting_for_saves: Vec<oneshot::Sender<Summary>>,
    acknowledgements: Vec<Acknowledgement>,
    size: usize,
}

impl Batch {
    pub fn add(&mut self, write: Write) {
        self.size += 1;
        match write {
            Write::Move(entry, done) => {
                self.moves.push(entry);
                self.waiting.push(done);
            }
            Write::Save(saves, done) => {
                let (save, successor) = *saves;
                self.saves.push(save);
                self.successors.extend(successor);
                self.waiting_for_saves.push(done);
            }
            Write::Chat(match_id, message, done) => {
                self.chat.push((match_id, *message));
                self.waiting.push(done);
            }
            Write::Work(work) => self.work.push(work),
            Write::Claim(id, done) => self.claims.push((id, done)),
            Write::Release(id, done) => {
                self.releases.push(id);
                self.waiting.push(done);
            }
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub async fn commit(
        &mut self,
        connection: &mut Connection,
        journal: &mut Journal,
        settings: &Settings,
    ) -> SqlResult<()> {
        if self.moves.len() == self.size {
            // The usual case under load is one statement, which is its own transaction.
            journal.append(connection, &self.moves).await?;
            return connection.flush().await;
        }
        connection.begin().await?;
        if !self.moves.is_empty() {
            journal.append(connection, &self.moves).await?;
        }
        journal.advance(connection).await?;
        if settings.lease.is_some() {
            self.keep_other_nodes_out(connection, journal.epoch()).await?;
        }
        ratings::rate_results(connection, &mut self.saves, &*settings.ratings).await?;
        matches::write(connection, &self.saves).await?;
        matches::write(connection, &self.successors).await?;
        chat::write(connection, &self.chat).await?;
        for work in self.work.drain(..) {
            self.acknowledgements.extend(run_apart(connection, work).await?);
        }
        owners::release(connection, &self.releases).await?;
        connection.commit().await?;
        for save in &self.saves {
            journal.folded(save.id);
        }
        Ok(())
    }

    /// Whatever can wait for another node comes first, and in one order, so that nodes cannot deadlock.
    async fn keep_other_nodes_out(&mut self, connection: &mut Connection, epoch: i64) -> SqlResult<()> {
        if !self.work.is_empty() || self.saves.iter().any(Save::is_rated_result) {
            connection.fetch(LOCK_ACCOUNTS, &[]).await?;
        }
        let wanted = self.claims.iter().map(|&(id, _)| id).chain(self.successors.iter().map(|save| save.id));
        self.claims_won = owners::claim(connection, epoch, wanted.collect()).await?;
        Ok(())
    }

    pub fn acknowledge(self) {
        for (id, done) in self.claims {
            let _ = done.send(self.claims_won.contains(&id));
        }
        for done in self.waiting {
            let _ = done.send(());
        }
        for (done, save) in self.waiting_for_saves.into_iter().zip(self.saves) {
            let _ = done.send(save.summary);
        }
        for acknowledge in self.acknowledgements {
            acknowledge();
        }
    }
}

/// Runs work so that a fault of its own fails its caller alone, and not the batch.
async fn run_apart(connection: &mut Connection, work: Work) -> SqlResult<Option<Acknowledgement>> {
    connection.execute("SAVEPOINT work", &[]).await?;
    let whole = async {
        let acknowledgement = work(connection).await?;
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
