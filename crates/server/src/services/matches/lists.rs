//! Finding matches, newest first.

use std::sync::Arc;

use boardhall_core::{Catalogue, Chess, Game, GameKind};
use futures_util::{StreamExt, stream};

use crate::domain::{
    Caller, MatchId, MatchRecord, PlayerId, Result, Roster, SignedIn, Status, Summary, Viewer, find_game,
};
use crate::rooms::Rooms;
use crate::services::accounts::Accounts;
use crate::services::presence::PresenceLookup;
use crate::store::{MatchFilter, Store};
use crate::support::Meter;
use crate::wire::{MatchItem, MatchView, to_pgn};

const VIEWS_AT_A_TIME: usize = 4;
/// A page of whole matches ends once it is about this long.
const PAGE_BYTES: usize = 256 * 1024;
/// An export reads this many games at a time, or as many as have this many bytes of stored moves.
const EXPORTED_GAMES: u32 = 100;
const EXPORTED_BYTES: usize = 64 * 1024;
/// Exporting this many moves costs as much as a request.
const MOVES_PER_REQUEST: usize = 200;

pub struct MatchLists {
    pub catalogue: Catalogue,
    pub store: Store,
    pub rooms: Rooms,
    pub accounts: Arc<Accounts>,
    pub presence: Arc<PresenceLookup>,
}

/// What is absent matches anything.
pub struct MatchSearch<'a> {
    pub status: Option<Status>,
    pub game: Option<&'a str>,
    /// An id or a name.
    pub player: Option<&'a str>,
    pub tag: Option<&'a str>,
    pub before: Option<MatchId>,
}

/// A player's completed games of chess, to be read a part at a time.
pub struct ChessExport {
    store: Store,
    meter: Meter,
    pub player: PlayerId,
    viewer: Option<PlayerId>,
    before: Option<MatchId>,
    is_finished: bool,
}

impl MatchLists {
    /// Unlisted matches are shown only to their players and to organisers.
    pub async fn search(&self, caller: &Caller, search: MatchSearch<'_>, limit: u32) -> Result<Vec<MatchItem>> {
        let player = match search.player {
            Some(player) => Some(self.accounts.find_id(player).await?),
            None => None,
        };
        let filter = MatchFilter {
            status: search.status,
            game: search.game.map(|game| find_game(&self.catalogue, game)).transpose()?.map(GameKind::name),
            player,
            tag: search.tag,
            sees_all: caller.staff().is_ok(),
            viewer: caller.viewer().player(),
            before: search.before,
        };
        self.items(&self.store.list_matches(&filter, limit).await?).await
    }

    pub(in crate::services) async fn items(&self, found: &[(MatchId, Summary)]) -> Result<Vec<MatchItem>> {
        let roster = self.store.roster(found.iter().flat_map(|(_, summary)| summary.people()).collect()).await?;
        let connected = self.presence.connected(found.iter().map(|(id, _)| *id).collect()).await;
        let item = |(id, summary): &(MatchId, Summary)| {
            MatchItem::new(*id, summary, &roster, |seat| connected.get(id).is_some_and(|seats| seats.has(seat)))
        };
        Ok(found.iter().map(item).collect())
    }

    /// The player's unfinished matches and open invitations.
    pub async fn open_ids(&self, me: &SignedIn, before: Option<MatchId>, limit: u32) -> Result<Vec<MatchId>> {
        self.store.open_matches(me.id(), before, limit).await
    }

    /// The player's games of chess in progress.
    pub async fn running_chess_ids(&self, me: &SignedIn, limit: u32) -> Result<Vec<MatchId>> {
        let filter = MatchFilter {
            status: Some(Status::InProgress),
            game: Some(Chess::NAME),
            player: Some(me.id()),
            viewer: Some(me.id()),
            ..MatchFilter::default()
        };
        Ok(self.store.list_matches(&filter, limit).await?.into_iter().map(|(id, _)| id).collect())
    }

    /// The first of these matches, as many as fit a page, and how many ids that used up. A damaged one is left out.
    /// Glancing at a list is not being at the board, so the rooms are not told who asks.
    pub async fn views(&self, ids: &[MatchId]) -> Result<(Vec<Arc<MatchView>>, usize)> {
        let mut views =
            stream::iter(ids.to_vec()).map(|id| self.rooms.view(id, Viewer::Anonymous)).buffered(VIEWS_AT_A_TIME);
        let (mut page, mut used, mut bytes) = (Vec::new(), 0, 0);
        while bytes < PAGE_BYTES
            && let Some(view) = views.next().await
        {
            used += 1;
            match view {
                Ok(view) => {
                    bytes += view.estimated_bytes();
                    page.push(view);
                }
                Err(error) if error.is_damaged => {}
                Err(error) => return Err(error),
            }
        }
        Ok((page, used))
    }

    pub async fn export(&self, viewer: Viewer, meter: Meter, player: &str) -> Result<ChessExport> {
        let player = self.accounts.find_id(player).await?;
        Ok(ChessExport {
            store: self.store.clone(),
            meter,
            player,
            viewer: viewer.player(),
            before: None,
            is_finished: false,
        })
    }
}

impl ChessExport {
    /// The next games as PGN, or `None` after the last.
    pub async fn next_pgn(&mut self) -> Result<Option<String>> {
        let Some((records, roster)) = self.next().await? else { return Ok(None) };
        records.iter().map(|record| to_pgn(record, &roster)).collect::<Result<_>>().map(Some)
    }

    /// The next games and their players, or `None` after the last.
    pub async fn next(&mut self) -> Result<Option<(Vec<MatchRecord>, Roster)>> {
        if self.is_finished {
            return Ok(None);
        }
        let filter = MatchFilter {
            status: Some(Status::Completed),
            game: Some(Chess::NAME),
            player: Some(self.player),
            viewer: self.viewer,
            before: self.before,
            ..MatchFilter::default()
        };
        let _turn = self.meter.turn().await;
        let (records, has_more) = self.store.list_records(&filter, EXPORTED_GAMES, EXPORTED_BYTES).await?;
        self.meter.charge(records.iter().map(|record| record.moves.len()).sum::<usize>() / MOVES_PER_REQUEST);
        let roster = self.store.roster(records.iter().flat_map(|record| record.summary.players()).collect()).await?;
        self.before = records.last().map(|last| last.id);
        self.is_finished = !has_more;
        Ok(Some((records, roster)))
    }
}
