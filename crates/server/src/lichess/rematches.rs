//! Offers of a rematch, which an event stream shows as challenges.

use std::collections::VecDeque;
use std::sync::Arc;

use boardhall_core::Seat;
use futures_util::StreamExt;
use futures_util::stream::{self, AbortHandle, BoxStream, SelectAll};
use serde_json::{Value, json};

use super::game::{Game, LONGEST_POLL};
use super::site::Site;
use crate::services::MatchPlay;

/// Only the latest games are followed, and each for `LONGEST_POLL`, since that keeps its room open.
const MOST_FOLLOWED: usize = 8;

#[derive(Default)]
pub struct Rematches {
    pub events: SelectAll<BoxStream<'static, Value>>,
    followed: VecDeque<AbortHandle>,
}

impl Rematches {
    /// `game` has just ended, and the stream's player had `seat` in it.
    pub fn follow(&mut self, play: Arc<MatchPlay>, site: Site, game: &Game, seat: Seat) {
        let id = game.view.item.id;
        let next_event = move |(mut after, was_offered): (u32, bool)| {
            let (play, site) = (play.clone(), site.clone());
            async move {
                loop {
                    let game = Game::next_change(&play, id, after, LONGEST_POLL).await.ok()?;
                    after = Some(game.view.seq).filter(|_| game.view.rematch_id.is_none())?;
                    let is_offered = game.view.offers.rematch.contains(&(1 - seat));
                    let (kind, status) = match (was_offered, is_offered) {
                        (false, true) => ("challenge", "created"),
                        (true, false) => ("challengeCanceled", "canceled"),
                        _ => continue,
                    };
                    let event = json!({"type": kind, "challenge": game.as_rematch(seat, status, &site)?});
                    return Some((event, (after, is_offered)));
                }
            }
        };
        let (events, handle) =
            stream::abortable(stream::unfold((0, false), next_event).take_until(tokio::time::sleep(LONGEST_POLL)));
        self.events.push(events.boxed());
        self.followed.push_front(handle);
        self.followed.drain(MOST_FOLLOWED.min(self.followed.len())..).for_each(|oldest| oldest.abort());
    }
}
