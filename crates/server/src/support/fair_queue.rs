//! A semaphore that serves its payers in turn, however many waiters each has.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::sync::oneshot;

use super::address::ClientAddress;
use crate::domain::PlayerId;

/// Whose turn is spent on some work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Payer {
    Address(ClientAddress),
    Player(PlayerId),
    /// The server itself, or its admin.
    Server,
}

#[derive(Clone)]
pub struct FairQueue(Arc<Mutex<Waiting>>);

#[derive(Default)]
struct Waiting {
    free: usize,
    /// Each payer that has waiters, next to be served first.
    order: VecDeque<Payer>,
    by_payer: HashMap<Payer, VecDeque<oneshot::Sender<Turn>>>,
}

/// One of the queue's places. Dropping it lets the next payer in.
pub struct Turn(Option<FairQueue>);

impl FairQueue {
    pub fn new(places: usize) -> Self {
        Self(Arc::new(Mutex::new(Waiting { free: places, ..Waiting::default() })))
    }

    pub async fn turn(&self, payer: Payer) -> Turn {
        let granted = {
            let mut waiting = self.0.lock();
            if waiting.free > 0 {
                waiting.free -= 1;
                return Turn(Some(self.clone()));
            }
            if !waiting.by_payer.contains_key(&payer) {
                waiting.order.push_back(payer);
            }
            let (grant, granted) = oneshot::channel();
            let own = waiting.by_payer.entry(payer).or_default();
            if own.len() == own.capacity() {
                // Waiters who have given up must not pile up behind a slow turn.
                own.retain(|grant| !grant.is_closed());
                own.reserve(own.len());
            }
            own.push_back(grant);
            granted
        };
        granted.await.unwrap_or(Turn(None))
    }
}

impl Waiting {
    /// The next waiter. If there is none, a place becomes free.
    fn pop(&mut self) -> Option<oneshot::Sender<Turn>> {
        let Some(payer) = self.order.pop_front() else {
            self.free += 1;
            return None;
        };
        let mut own = self.by_payer.remove(&payer)?;
        let next = own.pop_front();
        if !own.is_empty() {
            self.by_payer.insert(payer, own);
            self.order.push_back(payer);
        }
        next
    }
}

impl Drop for Turn {
    fn drop(&mut self) {
        let Some(queue) = self.0.take() else { return };
        let next = || queue.0.lock().pop();
        while let Some(grant) = next() {
            match grant.send(Self(Some(queue.clone()))) {
                Ok(()) => return,
                Err(mut unwanted) => unwanted.0 = None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    fn player(number: u128) -> Payer {
        Payer::Player(PlayerId::from_u128(number))
    }

    #[tokio::test]
    async fn a_payer_with_many_waiters_gets_one_turn_in_each_round() {
        let (queue, served) = (FairQueue::new(1), Mutex::new(Vec::new()));
        let first = queue.turn(Payer::Server).await;
        let wait = async |number| {
            let _turn = queue.turn(player(number)).await;
            served.lock().push(number);
        };

        tokio::join!(biased; join_all([1, 1, 1, 2, 3, 2].map(wait)), async { drop(first) });

        assert_eq!(*served.lock(), [1, 2, 3, 1, 2, 1]);
    }

    #[tokio::test]
    async fn a_waiter_who_gives_up_loses_no_place() {
        let queue = FairQueue::new(1);
        let first = queue.turn(player(1)).await;
        assert!(queue.turn(player(2)).now_or_never().is_none());

        drop(first);

        let second = queue.turn(player(3)).now_or_never();
        assert!(second.is_some() && queue.turn(player(4)).now_or_never().is_none());
    }
}
