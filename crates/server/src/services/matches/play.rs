//! Everything that is done to one match, or read from it.

use std::sync::Arc;
use std::time::Duration;

use boardhall_core::{Board, Catalogue, Seat};

use crate::domain::{
    Action, Code, Command, Entrant, MatchId, OfferKind, PlayerId, Result, SignedIn, Staff, Status, Viewer, find_game,
    open_challenge_tag,
};
use crate::rooms::{MatchReply, RoomRequest, Rooms, Sink, Subscription};
use crate::services::capacity::Capacity;
use crate::services::meetings::Meetings;
use crate::store::Store;
use crate::wire::MatchView;

pub struct MatchPlay {
    catalogue: Catalogue,
    rooms: Rooms,
    capacity: Arc<Capacity>,
    meetings: Meetings,
    store: Store,
}

impl MatchPlay {
    pub fn new(catalogue: Catalogue, rooms: Rooms, capacity: Arc<Capacity>, meetings: Meetings, store: Store) -> Self {
        Self { catalogue, rooms, capacity, meetings, store }
    }

    pub async fn join(&self, me: &SignedIn, id: MatchId, wanted_seat: Option<Seat>) -> Result<Arc<MatchView>> {
        self.meetings.check_join(&me.account, id).await?;
        let entrant = Entrant { wanted_seat, ..self.capacity.admit(me, Some(id)).await? };
        self.rooms.command(id, Command::Join(entrant)).await
    }

    pub async fn act(&self, me: &SignedIn, id: MatchId, action: Action) -> Result<Arc<MatchView>> {
        if me.account.has_blocks {
            self.check_blocks(me.id(), id, &action).await?;
        }
        self.rooms.command(id, Command::Act(me.id(), action)).await
    }

    /// For a player who blocks anyone, or is blocked. Offering a rematch is inviting.
    pub async fn check_blocks(&self, player: PlayerId, id: MatchId, action: &Action) -> Result<()> {
        if matches!(action, Action::Agree(OfferKind::Rematch) | Action::AcceptRematch) {
            self.meetings.check_company(player, id).await
        } else {
            Ok(())
        }
    }

    /// As [`Self::act`], without waiting for the room.
    pub fn submit(&self, player: PlayerId, id: MatchId, action: Action, reply: MatchReply) {
        self.rooms.send(id, RoomRequest::Command { command: Command::Act(player, action), reply });
    }

    /// Aborts any unfinished match.
    pub async fn stop(&self, staff: Staff, id: MatchId) -> Result<Arc<MatchView>> {
        self.check_impartial(staff, id).await?;
        self.rooms.command(id, Command::Stop).await
    }

    /// Aborts a match that the player opened for others, unless it has begun.
    pub async fn cancel_open(&self, me: &SignedIn, id: MatchId) -> Result<Arc<MatchView>> {
        let item = &self.rooms.view(id, Viewer::Anonymous).await?.item;
        if item.status != Status::Waiting || item.tag.as_deref() != Some(&open_challenge_tag(me.id())) {
            return Err(Code::NotFound.because("you have made no open challenge with this id"));
        }
        self.rooms.command(id, Command::Stop).await
    }

    /// Strikes a result out, and takes back its rating changes. Doing so again changes nothing.
    pub async fn void(&self, staff: Staff, id: MatchId) -> Result<Arc<MatchView>> {
        self.check_impartial(staff, id).await?;
        self.store.require_current_peers("voiding a result")?;
        self.rooms.command(id, Command::Void).await
    }

    async fn check_impartial(&self, staff: Staff, id: MatchId) -> Result<()> {
        if let Staff::Organiser(me) = staff
            && self.store.summary(id).await?.is_some_and(|summary| summary.seat_of(me).is_some())
        {
            return Err(Code::Forbidden.because("this is your own game, so ask another organiser or an admin"));
        }
        Ok(())
    }

    /// A seated viewer counts as having been seen at the board.
    pub async fn view(&self, viewer: Viewer, id: MatchId) -> Result<Arc<MatchView>> {
        self.rooms.view(id, viewer).await
    }

    /// The match, as soon as its `seq` is past `after`, or as it is when `wait` runs out.
    pub async fn poll(&self, viewer: Viewer, id: MatchId, after: u32, wait: Duration) -> Result<Arc<MatchView>> {
        self.rooms.poll(id, viewer, after, wait).await
    }

    /// Sends a snapshot to `sink`, and then every event, for as long as the subscription is kept.
    pub async fn watch(&self, viewer: Viewer, id: MatchId, sink: Arc<dyn Sink>) -> Result<Subscription> {
        let subscription = self.rooms.subscribe(id);
        subscription.watch(viewer, sink).await?;
        Ok(subscription)
    }

    pub async fn pgn(&self, viewer: Viewer, id: MatchId) -> Result<String> {
        self.rooms.call(id, |reply| RoomRequest::Pgn { viewer, reply }).await
    }

    /// The board as lines of text, with coordinates.
    pub async fn draw_board(&self, viewer: Viewer, id: MatchId) -> Result<String> {
        let view = self.view(viewer, id).await?;
        Ok(find_game(&self.catalogue, &view.item.game)?.draw(&Board::from_rows(view.board.0.clone())))
    }
}
