//! A share of the rooms, behind one lock and with one queue of deadlines.

use std::collections::{BTreeSet, HashMap};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use parking_lot::Mutex;
use tokio::time::Instant;

use super::context::RoomContext;
use super::live_match::LiveMatch;
use super::presence::Seats;
use super::room::{Room, RoomOutput};
use super::step::{ShardEvent, ShardSender, Step};
use crate::domain::MatchId;
use crate::support::TimeReading;

pub struct Shard {
    table: Mutex<Table>,
    /// Read without the lock, by every request that makes a match.
    count: AtomicUsize,
    context: Arc<RoomContext>,
    events: ShardSender,
}

#[derive(Default)]
struct Table {
    rooms: HashMap<MatchId, Slot>,
    timers: BTreeSet<(Instant, MatchId)>,
    is_closed: bool,
}

struct Slot {
    room: Box<Room>,
    /// The room's entry in `timers`.
    timer: Option<Instant>,
}

/// What to do about a match that has no room.
pub enum IfAbsent {
    Skip,
    Open,
    /// Opens a room for a match that has just been stored, without reading it back.
    Adopt(Box<LiveMatch>),
}

impl Shard {
    pub fn new(context: Arc<RoomContext>, events: ShardSender) -> Self {
        Self { table: Mutex::default(), count: AtomicUsize::new(0), context, events }
    }

    pub fn send(&self, event: ShardEvent) {
        let _ = self.events.send(event);
    }

    /// Runs `enter` on a room, and then whatever else the room can do. A panic costs that room a reload.
    pub fn run(
        &self,
        id: MatchId,
        if_absent: IfAbsent,
        enter: impl FnOnce(&mut Room, &Step<'_>),
    ) -> Option<RoomOutput> {
        let mut guard = self.table.lock();
        let Table { rooms, timers, is_closed } = &mut *guard;
        let TimeReading { now, instant, status } = self.context.time.read();
        let step = Step { context: &self.context, events: &self.events, now, instant, status };
        let open = |live| Slot { room: Box::new(Room::new(id, live, instant)), timer: None };
        let slot = match if_absent {
            IfAbsent::Skip => rooms.get_mut(&id)?,
            _ if *is_closed => return None,
            IfAbsent::Open => rooms.entry(id).or_insert_with(|| open(None)),
            // A room that is already open has read the match for itself.
            IfAbsent::Adopt(live) => rooms.entry(id).or_insert_with(|| open(Some(live))),
        };
        let room = &mut *slot.room;
        let wake_at = catch_unwind(AssertUnwindSafe(|| {
            room.follow_play_time(&step);
            enter(room, &step);
            room.advance(&step);
            room.wake_at(&step)
        }))
        .unwrap_or_else(|_| {
            room.recover_from_panic(&step);
            None
        });
        let output = room.take_output();
        if room.is_closed() {
            slot.timer.inspect(|&at| _ = timers.remove(&(at, id)));
            rooms.remove(&id);
            if *is_closed {
                self.count.store(rooms.len(), Ordering::Release);
                self.send(ShardEvent::CheckTimers);
            }
        // A timer that is too early only costs a look at the time, which is cheaper than moving it on every request.
        } else if let Some(at) = wake_at.filter(|&at| slot.timer.is_none_or(|set| at < set)) {
            slot.timer.replace(at).inspect(|&set| _ = timers.remove(&(set, id)));
            timers.insert((at, id));
            if timers.first() == Some(&(at, id)) {
                self.send(ShardEvent::CheckTimers);
            }
        }
        self.count.store(rooms.len(), Ordering::Release);
        Some(output)
    }

    pub fn next_timer(&self) -> Option<Instant> {
        self.table.lock().timers.first().map(|&(at, _)| at)
    }

    /// Takes a room whose timer has fired off the queue.
    pub fn pop_due(&self, now: Instant) -> Option<MatchId> {
        let mut table = self.table.lock();
        table.timers.first().filter(|&&(at, _)| at <= now)?;
        let (_, id) = table.timers.pop_first()?;
        table.rooms.get_mut(&id)?.timer = None;
        Some(id)
    }

    pub fn ids(&self) -> Vec<MatchId> {
        self.table.lock().rooms.keys().copied().collect()
    }

    pub fn count(&self) -> usize {
        self.count.load(Ordering::Acquire)
    }

    pub fn connected(&self, id: MatchId) -> Option<Seats> {
        Some(self.table.lock().rooms.get(&id)?.room.connected())
    }

    pub fn has_match(&self, id: MatchId) -> bool {
        self.table.lock().rooms.get(&id).is_some_and(|slot| slot.room.has_match())
    }

    /// Refuses requests from now on.
    pub fn close(&self) {
        self.table.lock().is_closed = true;
        self.send(ShardEvent::CheckTimers);
    }

    pub fn is_closed(&self) -> bool {
        self.table.lock().is_closed
    }
}
