//! Tickets: whose they are, what became of them, and when they lapse.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use tokio::sync::watch;
use uuid::Uuid;

use super::pools::{Place, Pools};
use super::strategy::{Millis, Seeker, Strategy};
use crate::domain::{Code, Entrant, MatchId, MatchSetup, MatchSpec, PlayerId, Profile, Result};
use crate::wire::{ClockView, QueueView, TicketStatus, TicketView};

/// A ticket lapses after this long with no socket open and no poll.
const LAPSES_AFTER: Millis = 60_000;
/// A matched or cancelled ticket can be read for this long, if it is among a player's latest.
const KEPT_FOR: Millis = 600_000;
const KEPT_PER_PLAYER: usize = 32;
const POOLS_SHOWN: usize = 50;

/// What a player asks the queue for.
pub struct TicketRequest {
    pub entrant: Entrant,
    /// The match to make. Its random start, if it has one, is already drawn.
    pub setup: MatchSetup,
    /// Only requests with equal settings meet.
    pub settings: Arc<str>,
    /// Those whom the player must not meet.
    pub avoided: Vec<PlayerId>,
}

/// Two tickets that have left the queue, and whose match is yet to be stored.
pub struct Pairing {
    pub tickets: [Uuid; 2],
    pub requests: [Box<TicketRequest>; 2],
    pub waited: [Millis; 2],
}

enum TicketStage {
    Waiting(Place, Box<TicketRequest>),
    /// Still shown as waiting: a match is announced only once it is durable.
    Paired(Arc<str>),
    Closed,
}

struct Ticket {
    player: PlayerId,
    stage: TicketStage,
    view: watch::Sender<TicketView>,
    opened_at: Millis,
    seen_at: Millis,
    review_at: Millis,
}

pub struct Tickets {
    queue: Pools<Arc<str>>,
    tickets: HashMap<Uuid, Ticket>,
    by_place: HashMap<Place, Uuid>,
    by_player: HashMap<PlayerId, Vec<Uuid>>,
    reviews: BTreeSet<(Millis, Uuid)>,
}

impl Tickets {
    pub fn new(strategy: Box<dyn Strategy>) -> Self {
        Self {
            queue: Pools::new(strategy),
            tickets: HashMap::new(),
            by_place: HashMap::new(),
            by_player: HashMap::new(),
            reviews: BTreeSet::new(),
        }
    }

    /// A new ticket, or the one that the player already holds for these settings.
    pub fn open(&mut self, mut request: TicketRequest, most: usize, now: Millis) -> Result<Uuid> {
        let player = request.entrant.profile.id;
        self.note_seen(player, now);
        let held = || self.held_by(player).filter_map(|(id, ticket)| Some((id, ticket.open_settings()?)));
        if let Some((id, _)) = held().find(|(_, settings)| **settings == request.settings) {
            return Ok(id);
        }
        if held().count() >= most {
            return Err(Code::NotAllowed.because(format!("you are already waiting in {most} queues")));
        }
        self.forget_oldest_closed(player);
        let (id, avoided) = (Uuid::new_v4(), std::mem::take(&mut request.avoided));
        let rating = request.entrant.ratings.of(&request.setup.pool()).whole();
        let place = self.queue.join(request.settings.clone(), Seeker { rating, since: now });
        let view = watch::Sender::new(TicketView { id, status: TicketStatus::Waiting, match_id: None });
        let ticket = Ticket {
            player,
            stage: TicketStage::Waiting(place, Box::new(request)),
            view,
            opened_at: now,
            seen_at: now,
            review_at: 0,
        };
        self.tickets.insert(id, ticket);
        self.by_place.insert(place, id);
        self.by_player.entry(player).or_default().push(id);
        self.review_at(id, now + LAPSES_AFTER);
        self.keep_apart(player, avoided);
        Ok(id)
    }

    /// Stops the tickets that `player` holds now from meeting those that these others hold.
    pub fn keep_apart(&mut self, player: PlayerId, others: impl IntoIterator<Item = PlayerId>) {
        let places = |player| {
            self.held_by(player).filter_map(|(_, ticket)| match ticket.stage {
                TicketStage::Waiting(place, _) => Some(place),
                _ => None,
            })
        };
        let theirs = others.into_iter().flat_map(places);
        let pairs: Vec<_> = theirs.flat_map(|other| places(player).map(move |own| (own, other))).collect();
        pairs.into_iter().for_each(|(own, other)| self.queue.keep_apart(own, other));
    }

    /// While the receiver lives, the ticket counts as polled.
    pub fn follow(&self, id: Uuid, player: PlayerId) -> Result<watch::Receiver<TicketView>> {
        Ok(self.owned(id, player)?.view.subscribe())
    }

    pub fn cancel(&mut self, id: Uuid, player: PlayerId, now: Millis) -> Result<()> {
        let ticket = self.owned(id, player)?;
        if matches!(ticket.stage, TicketStage::Paired(_)) || ticket.view.borrow().status == TicketStatus::Matched {
            return Err(Code::NotAllowed.because("the ticket has already been matched"));
        }
        self.close(id, None, now);
        Ok(())
    }

    pub fn cancel_all(&mut self, player: PlayerId, now: Millis) {
        let waiting = self.held_by(player).filter(|(_, ticket)| matches!(ticket.stage, TicketStage::Waiting(..)));
        for id in waiting.map(|(id, _)| id).collect::<Vec<_>>() {
            self.close(id, None, now);
        }
    }

    pub fn depth(&self) -> usize {
        self.by_place.len()
    }

    /// The fullest pools of people, and among equals the oldest.
    pub fn summary(&self) -> Vec<QueueView> {
        let mut sizes: Vec<_> = self.queue.sizes().collect();
        sizes.sort_unstable_by_key(|&(place, waiting)| (std::cmp::Reverse(waiting), place));
        let view = |(place, waiting)| match &self.tickets.get(self.by_place.get(&place)?)?.stage {
            TicketStage::Waiting(_, request) if !request.entrant.profile.bot => {
                let MatchSpec { game, options, rated, clock } = request.setup.spec();
                Some(QueueView { game: game.into(), options, clock: clock.map(ClockView::settings), rated, waiting })
            }
            _ => None,
        };
        sizes.into_iter().filter_map(view).take(POOLS_SHOWN).collect()
    }

    pub fn is_waiting(&self, player: PlayerId) -> bool {
        self.held_by(player).any(|(_, ticket)| ticket.open_settings().is_some())
    }

    pub fn rename(&mut self, profile: &Profile) {
        for id in self.by_player.get(&profile.id).into_iter().flatten() {
            if let Some(Ticket { stage: TicketStage::Waiting(_, request), .. }) = self.tickets.get_mut(id) {
                request.entrant.profile.clone_from(profile);
            }
        }
    }

    /// Notes that the player has just been here.
    pub fn note_seen(&mut self, player: PlayerId, now: Millis) {
        for id in self.by_player.get(&player).into_iter().flatten() {
            if let Some(ticket) = self.tickets.get_mut(id) {
                ticket.seen_at = now;
            }
        }
    }

    /// Takes the next pair that is due, and cancels both players' other tickets.
    pub fn take_pairing(&mut self, now: Millis) -> Option<Pairing> {
        let [first, second] = self.queue.take_pair(now)?.map(|place| {
            let id = self.by_place.remove(&place)?;
            let ticket = self.tickets.get_mut(&id)?;
            let paired = TicketStage::Paired(ticket.open_settings()?.clone());
            let TicketStage::Waiting(_, request) = std::mem::replace(&mut ticket.stage, paired) else { return None };
            let waited = now.saturating_sub(ticket.opened_at);
            self.cancel_all(request.entrant.profile.id, now);
            Some((id, request, waited))
        });
        let (first, second) = (first?, second?);
        Some(Pairing { tickets: [first.0, second.0], requests: [first.1, second.1], waited: [first.2, second.2] })
    }

    /// Ends a ticket: matched if there is a match, or else cancelled.
    pub fn close(&mut self, id: Uuid, match_id: Option<MatchId>, now: Millis) {
        let Some(ticket) = self.tickets.get_mut(&id) else { return };
        if let TicketStage::Waiting(place, _) = std::mem::replace(&mut ticket.stage, TicketStage::Closed) {
            self.queue.leave(place);
            self.by_place.remove(&place);
        }
        let status = if match_id.is_some() { TicketStatus::Matched } else { TicketStatus::Cancelled };
        ticket.view.send_replace(TicketView { id, status, match_id });
        self.review_at(id, now + KEPT_FOR);
    }

    /// The players whose presence `lapse` would ask about.
    pub fn under_review(&self, now: Millis) -> Vec<PlayerId> {
        let due = self.reviews.iter().take_while(|&&(at, _)| at <= now).map(|(_, id)| &self.tickets[id]);
        due.filter(|ticket| matches!(ticket.stage, TicketStage::Waiting(..))).map(|ticket| ticket.player).collect()
    }

    pub fn forget_all(&mut self) {
        for (place, _) in self.by_place.drain() {
            self.queue.leave(place);
        }
        self.tickets.clear();
        self.by_player.clear();
        self.reviews.clear();
    }

    /// Cancels the tickets whose players have gone, and forgets old closed ones.
    pub fn lapse(&mut self, now: Millis, is_online: impl Fn(PlayerId) -> bool) {
        while let Some(&(_, id)) = self.reviews.first().filter(|&&(at, _)| at <= now) {
            let ticket = &self.tickets[&id];
            let is_present = ticket.view.receiver_count() > 0 || is_online(ticket.player);
            match ticket.stage {
                TicketStage::Closed => self.forget(id),
                TicketStage::Waiting(..) if !is_present && ticket.seen_at + LAPSES_AFTER <= now => {
                    self.close(id, None, now)
                }
                TicketStage::Waiting(..) if !is_present => self.review_at(id, ticket.seen_at + LAPSES_AFTER),
                TicketStage::Waiting(..) | TicketStage::Paired(_) => self.review_at(id, now + LAPSES_AFTER),
            }
        }
    }

    /// When `lapse` or `take_pairing` next has work.
    pub fn next_due(&self) -> Option<Millis> {
        self.queue.next_due().into_iter().chain(self.reviews.first().map(|&(at, _)| at)).min()
    }

    fn owned(&self, id: Uuid, player: PlayerId) -> Result<&Ticket> {
        let ticket = self
            .tickets
            .get(&id)
            .ok_or_else(|| Code::NotFound.because("there is no such ticket; ask the queue again"))?;
        if ticket.player != player {
            return Err(Code::Forbidden.because("the ticket is another player's"));
        }
        Ok(ticket)
    }

    fn held_by(&self, player: PlayerId) -> impl Iterator<Item = (Uuid, &Ticket)> {
        self.by_player.get(&player).into_iter().flatten().map(|id| (*id, &self.tickets[id]))
    }

    fn review_at(&mut self, id: Uuid, at: Millis) {
        if let Some(ticket) = self.tickets.get_mut(&id) {
            self.reviews.remove(&(ticket.review_at, id));
            self.reviews.insert((at, id));
            ticket.review_at = at;
        }
    }

    fn forget_oldest_closed(&mut self, player: PlayerId) {
        let closed: Vec<_> =
            self.held_by(player).filter(|(_, ticket)| ticket.open_settings().is_none()).map(|(id, _)| id).collect();
        for &id in &closed[..closed.len().saturating_sub(KEPT_PER_PLAYER)] {
            self.forget(id);
        }
    }

    fn forget(&mut self, id: Uuid) {
        let Some(ticket) = self.tickets.remove(&id) else { return };
        self.reviews.remove(&(ticket.review_at, id));
        let held = self.by_player.entry(ticket.player).or_default();
        held.retain(|&other| other != id);
        if held.is_empty() {
            self.by_player.remove(&ticket.player);
        }
    }
}

impl Ticket {
    fn open_settings(&self) -> Option<&Arc<str>> {
        match &self.stage {
            TicketStage::Waiting(_, request) => Some(&request.settings),
            TicketStage::Paired(settings) => Some(settings),
            TicketStage::Closed => None,
        }
    }
}
