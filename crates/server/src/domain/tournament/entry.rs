//! Entering, withdrawing and asking for byes.

use std::collections::BTreeMap;

use boardhall_tournament::Bye;

use super::record::{Participant, Tournament, TournamentStatus, Withdrawal};
use super::settings::{EntryMode, Format};
use crate::domain::error::{Code, Error, Result};
use crate::domain::ids::PlayerId;
use crate::domain::time::Timestamp;

/// Those who have left keep their rows, so coming and going needs a bound of its own.
const MOST_ROWS: usize = 5_000;

impl Tournament {
    /// Enters a player, or brings back one who has withdrawn. Entering again changes nothing.
    pub fn enter(&mut self, player: PlayerId, rating: i32, is_by_organiser: bool, now: Timestamp) -> Result<()> {
        self.require_unfinished()?;
        let known = self.index_of(player);
        let withdrawn = known.and_then(|index| self.entrants[index].withdrawn);
        if let Some(index) = known.filter(|_| withdrawn.is_none()) {
            self.note_presence(index, now);
            return Ok(());
        }
        if !is_by_organiser && self.withdrawal_of(player) == Some(Withdrawal::Organiser) {
            return Err(Code::Forbidden.because("the organiser has withdrawn you, and only they can bring you back"));
        }
        if !is_by_organiser && known.is_none() && self.head.settings.entry == EntryMode::Closed {
            return Err(Code::Forbidden.because("only the organiser enters players in this tournament"));
        }
        let is_put_back = is_by_organiser && known.is_some();
        if self.head.status == TournamentStatus::Running && !self.format().takes_late_entries() && !is_put_back {
            return Err(Code::NotAllowed
                .because("this tournament has started, and only a Swiss or an arena takes late entries"));
        }
        match known {
            Some(index) => {
                let entrant = &mut self.entrants[index];
                (entrant.withdrawn, entrant.no_shows, entrant.seen_at) = (None, 0, now);
                Ok(())
            }
            None => self.add(player, rating, now),
        }
    }

    /// A game that they are playing goes on. Withdrawing again changes nothing.
    pub fn withdraw(&mut self, player: PlayerId, why: Withdrawal) -> Result<()> {
        self.require_unfinished()?;
        let is_scheduled = self.head.status == TournamentStatus::Scheduled;
        let entrant = self.entrants.iter_mut().find(|entrant| entrant.player == player).ok_or_else(not_entered)?;
        entrant.has_left |= is_scheduled;
        if entrant.withdrawn.is_none() || why != Withdrawal::Player {
            entrant.withdrawn = Some(why);
        }
        Ok(())
    }

    /// Also of one who left before the start.
    pub fn withdrawal_of(&self, player: PlayerId) -> Option<Withdrawal> {
        self.entrants.iter().find(|entrant| entrant.player == player)?.withdrawn
    }

    /// Gives a bye for the round with this number, or with `None` takes it back.
    pub fn set_bye(&mut self, player: PlayerId, round: usize, bye: Option<Bye>) -> Result<()> {
        self.require_unfinished()?;
        let Format::Swiss { rounds } = self.format() else {
            return Err(Code::NotAllowed.because("only a Swiss has byes on request"));
        };
        if !(1..=rounds as usize).contains(&round) {
            return Err(Code::NotFound.because(format!("this tournament's rounds are 1 to {rounds}")));
        }
        if round <= self.rounds.len() {
            return Err(Code::NotAllowed.because(format!("round {round} has been paired")));
        }
        let index = self.index_of(player).ok_or_else(not_entered)?;
        match bye {
            Some(bye) => self.entrants[index].byes.insert(round, bye),
            None => self.entrants[index].byes.remove(&round),
        };
        Ok(())
    }

    pub(super) fn require_unfinished(&self) -> Result<()> {
        if self.head.status.is_over() {
            return Err(Code::NotAllowed.because(format!("this tournament is {}", self.head.status.name())));
        }
        Ok(())
    }

    fn add(&mut self, player: PlayerId, rating: i32, now: Timestamp) -> Result<()> {
        let count = self.entrants.iter().filter(|entrant| !entrant.has_left).count();
        if let Some(cause) = self.format().too_many(count + 1) {
            return Err(Code::NotAllowed.because(format!("the tournament is full: {cause}")));
        }
        let order = self.entrants.iter().map(|entrant| entrant.order + 1).max().unwrap_or(0);
        let new = Participant {
            player,
            rating,
            order,
            has_left: false,
            withdrawn: None,
            no_shows: 0,
            byes: BTreeMap::new(),
            seen_at: now,
        };
        match self.entrants.iter().position(|entrant| entrant.player == player) {
            Some(index) => self.entrants[index] = new,
            None if self.entrants.len() < MOST_ROWS => self.entrants.push(new),
            None => return Err(Code::NotAllowed.because("too many players have entered and left this tournament")),
        }
        Ok(())
    }
}

fn not_entered() -> Error {
    Code::NotFound.because("that player is not in this tournament")
}
