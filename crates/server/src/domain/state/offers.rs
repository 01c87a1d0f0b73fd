//! Draws, takebacks and rematches, which happen once every seat has agreed.

use boardhall_core::Seat;

use super::cause::Cause;
use super::command::DecisionContext;
use super::match_state::{Decision, MatchState, Stage};
use super::replay::replay;
use crate::domain::error::{Code, Result};
use crate::domain::record::{Clock, MatchRecord, Occupant, Offer, OfferKind, Reason, SeatRecord, Summary, Verdict};
use crate::domain::time::Now;

/// A seat may ask in vain this often for each kind, and once more for each `PLIES_PER_OFFER`.
const FREE_OFFERS: usize = 5;
const PLIES_PER_OFFER: usize = 10;

impl MatchState {
    pub(super) fn agree(&self, seat: Seat, kind: OfferKind, context: DecisionContext<'_>) -> Result<Decision> {
        let (summary, now) = (self.summary(), context.now);
        if kind == OfferKind::Rematch && summary.rematch_id.is_some() {
            return Ok(Decision::Unchanged);
        }
        self.check_offer(seat, kind)?;
        let mut offer = self.offer(kind);
        if offer.agreed.contains(&seat) {
            return Ok(Decision::Unchanged);
        }
        if offer.agreed.is_empty() {
            self.check_asking(seat, kind, &offer)?;
            offer.asked_in_vain.push(seat);
        }
        offer.agreed.push(seat);
        let voters = if kind == OfferKind::Rematch { summary.seats.len() } else { summary.seats_in_play().count() };
        if offer.agreed.len() < voters {
            return Ok(self.change(Cause::Offer, now, |next| *next.offer_mut(kind) = offer));
        }
        match kind {
            OfferKind::Draw => {
                Ok(self.change(Cause::Draw, now, |next| next.end(Verdict::draw(Reason::Agreement), now)))
            }
            OfferKind::Takeback => self.take_back(offer.agreed[0], context),
            OfferKind::Rematch => self.rematch(context),
        }
    }

    pub(super) fn decline(&self, seat: Seat, kind: OfferKind, now: Now) -> Result<Decision> {
        if self.offer(kind).agreed.is_empty() {
            return Ok(Decision::Unchanged);
        }
        self.check_offer(seat, kind)?;
        Ok(self.change(Cause::Offer, now, |next| next.offer_mut(kind).agreed.clear()))
    }

    fn check_offer(&self, seat: Seat, kind: OfferKind) -> Result<()> {
        let summary = self.summary();
        match kind {
            OfferKind::Rematch if !summary.status().is_over() => {
                Err(Code::NotAllowed.because("a rematch can be offered once the match is over"))
            }
            OfferKind::Rematch if summary.started_at.is_none() => {
                Err(Code::NotAllowed.because("the match never had all its players"))
            }
            OfferKind::Rematch => Ok(()),
            OfferKind::Takeback if summary.rated => Err(Code::NotAllowed.because("a rated match has no takebacks")),
            OfferKind::Takeback | OfferKind::Draw => self.game_open_to(seat).map(drop),
        }
    }

    fn check_asking(&self, seat: Seat, kind: OfferKind, offer: &Offer) -> Result<()> {
        if kind == OfferKind::Takeback && !self.record.has_moved(seat) {
            return Err(Code::NotAllowed.because("you have no move to take back"));
        }
        let asked = offer.asked_in_vain.iter().filter(|&&asker| asker == seat).count();
        if asked >= FREE_OFFERS + self.record.moves.len() / PLIES_PER_OFFER {
            return Err(
                Code::NotAllowed.because(format!("you have made this offer {asked} times; let someone else make it"))
            );
        }
        Ok(())
    }

    fn take_back(&self, asker: Seat, context: DecisionContext<'_>) -> Result<Decision> {
        let mut record = self.record.clone();
        let plies = record.moves.iter().rposition(|played| played.seat == asker).unwrap_or(record.moves.len());
        record.moves.truncate(plies);
        for seat in &mut record.summary.seats {
            seat.out_at = seat.out_at.map(|ply| ply.min(plies as u32));
        }
        if let Some(clock) = &mut record.summary.clock {
            clock.running = None;
            for (seat, time) in (0..).zip(&mut clock.seats) {
                let last_move = record.moves.iter().rfind(|played| played.seat == seat);
                time.remaining_ms = last_move.and_then(|played| played.clock_ms).unwrap_or(clock.control.initial_ms);
            }
        }
        let game = replay(&record, plies, context.catalogue)?;
        Ok(self.change(Cause::Takeback, context.now, |next| {
            record.summary.seq = next.summary().seq;
            next.record = record;
            next.stage = Stage::Open(game);
            next.offer_mut(OfferKind::Draw).agreed.clear();
            let takeback = next.offer_mut(OfferKind::Takeback);
            takeback.agreed.clear();
            takeback.asked_in_vain.pop();
        }))
    }

    /// The same settings and start, with each player moved up one seat.
    fn rematch(&self, context: DecisionContext<'_>) -> Result<Decision> {
        let (old, now) = (self.summary(), context.now);
        let seats = old.seats.iter().zip(old.seats.iter().cycle().skip(1)).map(|(seat, next)| SeatRecord {
            side: seat.side.clone(),
            occupant: next.occupant.map(|occupant| Occupant {
                rating: occupant.rating_after.unwrap_or(occupant.rating),
                rating_after: None,
                ..occupant
            }),
            invited: None,
            out_at: None,
        });
        let summary = Summary {
            given: 0,
            organised: false,
            tag: None,
            seats: seats.collect(),
            seq: 1,
            created_at: now.wall,
            started_at: Some(now.wall),
            active_at: now.wall,
            clock: old.clock.as_ref().map(|clock| Clock::new(clock.control, old.seats.len())),
            offers: None,
            ending: None,
            ..old.clone()
        };
        let id = (context.new_id)();
        let mut successor = Self::restore(MatchRecord { id, summary, moves: Vec::new() }, context.catalogue, now.play)?;
        successor.settle_clock(now.play);
        let mut change = self.edited(Cause::Rematch, now, |next| {
            next.record.summary.offers = None;
            next.record.summary.rematch_id = Some(id);
        });
        change.successor = Some(successor);
        Ok(Decision::Change(change))
    }

    pub(super) fn offer(&self, kind: OfferKind) -> Offer {
        self.summary().offers.as_ref().map(|offers| offers.of(kind).clone()).unwrap_or_default()
    }

    fn offer_mut(&mut self, kind: OfferKind) -> &mut Offer {
        self.record.summary.offers.get_or_insert_default().of_mut(kind)
    }
}
