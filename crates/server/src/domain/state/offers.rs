//! Draws, takebacks and rematches, which happen once every seat has agreed.

use boardhall_core::Seat;

use super::cause::Cause;
use super::command::DecisionContext;
use super::match_state::{AcceptedAmendment, Decision, MatchState};
use crate::domain::error::{Code, Result};
use crate::domain::ids::{MatchId, promised_rematch_id};
use crate::domain::record::{
    Amendment, Clock, MatchRecord, Occupant, Offer, OfferKind, Offers, Reason, SeatRecord, Summary, Takeback, Verdict,
};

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
        offer.agreed_at = Some(now.wall);
        let voters = if kind == OfferKind::Rematch { summary.seats.len() } else { summary.seats_in_play().count() };
        if offer.agreed.len() < voters {
            return Ok(Decision::Amend(self.amendment(|offers| *offers.of_mut(kind) = offer)));
        }
        match kind {
            OfferKind::Draw => {
                Ok(self.change(Cause::Draw, now, |next| next.end(Verdict::draw(Reason::Agreement), now)))
            }
            OfferKind::Takeback => self.take_back(offer.agreed[0], context),
            OfferKind::Rematch => self.rematch((context.new_id)(), context),
        }
    }

    pub(super) fn accept_rematch(&self, seat: Seat, context: DecisionContext<'_>) -> Result<Decision> {
        let (summary, agreed) = (self.summary(), self.offer(OfferKind::Rematch).agreed);
        if summary.rematch_id.is_some() {
            return Ok(Decision::Unchanged);
        }
        if summary.numbered_seats().any(|(other, _)| other != seat && !agreed.contains(&other)) {
            return Err(Code::NotFound.because("no offer of a rematch stands"));
        }
        self.rematch(promised_rematch_id(self.record.id), context)
    }

    pub(super) fn decline(&self, seat: Seat, kind: OfferKind) -> Result<Decision> {
        if self.offer(kind).agreed.is_empty() {
            return Ok(Decision::Unchanged);
        }
        self.check_offer(seat, kind)?;
        Ok(self.lapse(kind))
    }

    pub(super) fn lapse(&self, kind: OfferKind) -> Decision {
        Decision::Amend(self.amendment(|offers| offers.of_mut(kind).agreed.clear()))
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

    pub(super) fn plies_before_last_move(&self, seat: Seat) -> usize {
        self.record.moves.iter().rposition(|played| played.seat == seat).unwrap_or(self.record.moves.len())
    }

    fn take_back(&self, asker: Seat, context: DecisionContext<'_>) -> Result<Decision> {
        let (summary, plies) = (self.summary(), self.plies_before_last_move(asker));
        let (kept, game) = (&self.record.moves[..plies], self.game_after(plies, context)?);
        let mut clock = summary.clock.clone();
        if let Some(clock) = &mut clock {
            clock.running = None;
            for (seat, time) in (0..).zip(&mut clock.seats) {
                let last_move = kept.iter().rfind(|played| played.seat == seat);
                time.remaining_ms = last_move.and_then(|played| played.clock_ms).unwrap_or(clock.control.initial_ms);
            }
            let has_moved = |seat| kept.iter().skip(summary.given as usize).any(|played| played.seat == seat);
            let runs = !summary.is_live() || summary.seats_in_play().all(has_moved);
            clock.run(runs.then(|| game.turn()), context.now.play);
        }
        let mut accepted = self.amendment(|offers| {
            offers.draw.agreed.clear();
            offers.takeback.agreed.clear();
            offers.takeback.asked_in_vain.pop();
        });
        accepted.entry.takeback = Some(Takeback { at: context.now.wall, plies: plies as u32, clock });
        accepted.game = Some(game);
        Ok(Decision::Amend(accepted))
    }

    /// The same settings and start, with each player moved up one seat. The store brings their ratings up to date.
    fn rematch(&self, id: MatchId, context: DecisionContext<'_>) -> Result<Decision> {
        let (old, now) = (self.summary(), context.now);
        let seats = old.seats.iter().zip(old.seats.iter().cycle().skip(1)).map(|(seat, next)| SeatRecord {
            side: seat.side.clone(),
            occupant: next.occupant.map(|occupant| Occupant { rating_after: None, ..occupant }),
            invited: None,
            out_at: None,
            held_as: None,
        });
        let summary = Summary {
            given: 0,
            organised: false,
            waits_for_players: false,
            tag: None,
            metadata: None,
            tournament: None,
            seats: seats.collect(),
            seq: 1,
            created_at: now.wall,
            started_at: Some(now.wall),
            active_at: now.wall,
            clock: old.clock.as_ref().map(|clock| Clock::new(clock.control, old.seats.len())),
            offers: None,
            ending: None,
            voided_at: None,
            ..old.clone()
        };

        let mut rematch = Self::restore(MatchRecord { id, summary, moves: Vec::new() }, context.catalogue, now.play)?;
        rematch.settle_clock(now.play);
        let mut change = self.edited(Cause::Rematch, now, |next| {
            next.record.summary.offers = None;
            next.record.summary.rematch_id = Some(id);
        });
        change.rematch = Some(rematch);
        Ok(Decision::Change(change))
    }

    pub(super) fn offer(&self, kind: OfferKind) -> Offer {
        self.summary().offers.as_ref().map(|offers| offers.of(kind).clone()).unwrap_or_default()
    }

    fn amendment(&self, edit: impl FnOnce(&mut Offers)) -> Box<AcceptedAmendment> {
        let mut offers = self.summary().offers.clone().unwrap_or_default();
        edit(&mut offers);
        let entry = Amendment { match_id: self.record.id, seq: self.summary().seq + 1, offers, takeback: None };
        Box::new(AcceptedAmendment { entry, game: None })
    }
}
