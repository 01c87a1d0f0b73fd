//! A room's spectators. A crowd is sent its frames a few sockets at a time, while the room goes on with the game.

use std::collections::{HashMap, VecDeque};
use std::mem;

use super::request::WatcherId;
use super::sink::Watcher;
use crate::domain::Viewer;
use crate::wire::SharedFrame;

/// A player's move may wait for this many writes at each stage of its way through the server.
const WRITES_PER_STEP: usize = 16;
/// Sending this much costs about as much as one more write.
const BYTES_PER_WRITE: usize = 8_192;

/// Which spectators a frame is for. The admin may read more of the chat than the rest.
#[derive(Clone, Copy)]
pub struct Readers {
    pub admin: bool,
    pub public: bool,
}

impl Readers {
    pub const ALL: Self = Self { admin: true, public: true };

    fn includes(self, viewer: Viewer) -> bool {
        if viewer == Viewer::Admin { self.admin } else { self.public }
    }
}

#[derive(Default)]
pub struct Spectators {
    by_id: HashMap<WatcherId, Spectator>,
    /// How many of them are passive.
    passive: usize,
    log: FrameLog,
    /// Those whom the current pass has yet to reach.
    pass: Vec<WatcherId>,
    /// After the current pass, everyone has had the frames before this one.
    pass_end: usize,
}

struct Spectator {
    watcher: Watcher,
    /// The number of the next frame that it is owed.
    next: usize,
}

/// The frames that some spectator is still owed. It holds no more than the room made during two passes.
#[derive(Default)]
struct FrameLog {
    frames: VecDeque<(SharedFrame, Readers)>,
    first: usize,
}

impl FrameLog {
    fn end(&self) -> usize {
        self.first + self.frames.len()
    }

    /// Sends all that a spectator is owed, so that one who has fallen behind gets it in one write. Returns its size.
    fn catch_up(&self, Spectator { watcher, next }: &mut Spectator) -> usize {
        let owed = self.frames.range(mem::replace(next, self.end()) - self.first..);
        let readable = owed.filter(|(_, readers)| readers.includes(watcher.viewer)).map(|(frame, _)| frame);
        readable.inspect(|frame| watcher.sink.send(frame)).map(SharedFrame::size).sum()
    }
}

impl Spectators {
    pub fn add(&mut self, id: WatcherId, watcher: Watcher) {
        self.passive += usize::from(watcher.sink.is_passive());
        self.by_id.insert(id, Spectator { watcher, next: self.log.end() });
    }

    /// The spectator is first sent what it is owed, so that nothing sent to it afterwards comes out of order.
    pub fn remove(&mut self, id: WatcherId) -> Option<Watcher> {
        let mut spectator = self.by_id.remove(&id)?;
        self.log.catch_up(&mut spectator);
        self.passive -= usize::from(spectator.watcher.sink.is_passive());
        Some(spectator.watcher)
    }

    pub fn ids_where(&self, matches: impl Fn(&Watcher) -> bool) -> Vec<WatcherId> {
        self.by_id.iter().filter(|(_, spectator)| matches(&spectator.watcher)).map(|(&id, _)| id).collect()
    }

    pub fn is_passive(&self, id: WatcherId) -> bool {
        self.by_id.get(&id).is_some_and(|spectator| spectator.watcher.sink.is_passive())
    }

    pub fn len(&self) -> usize {
        self.by_id.len()
    }

    pub fn count_active(&self) -> usize {
        self.by_id.len() - self.passive
    }

    /// A small audience has the frame when this returns. A crowd needs [`Self::send_some`] until it is not behind.
    pub fn send(&mut self, frame: SharedFrame, readers: Readers) {
        if !self.is_crowd() && !self.is_behind() {
            let watchers = self.by_id.values().map(|spectator| &spectator.watcher);
            watchers.filter(|watcher| readers.includes(watcher.viewer)).for_each(|watcher| watcher.sink.send(&frame));
        } else {
            self.log.frames.push_back((frame, readers));
        }
    }

    pub fn is_crowd(&self) -> bool {
        self.by_id.len() > WRITES_PER_STEP
    }

    pub fn is_behind(&self) -> bool {
        !self.log.frames.is_empty()
    }

    pub fn send_some(&mut self) {
        if self.pass.is_empty() && self.is_behind() {
            self.pass.extend(self.by_id.keys());
            self.pass_end = self.log.end();
        }
        let mut writes = 0;
        while writes < WRITES_PER_STEP
            && let Some(id) = self.pass.pop()
        {
            writes += 1 + self.by_id.get_mut(&id).map_or(0, |spectator| self.log.catch_up(spectator)) / BYTES_PER_WRITE;
        }
        if self.pass.is_empty() {
            self.log.frames.drain(..self.pass_end - self.log.first);
            self.log.first = self.pass_end;
        }
    }

    /// Sends these spectators what they are owed, ahead of their turn.
    pub fn catch_up(&mut self, matches: impl Fn(Viewer) -> bool) {
        if self.is_behind() {
            let chosen = self.by_id.values_mut().filter(|spectator| matches(spectator.watcher.viewer));
            chosen.for_each(|spectator| _ = self.log.catch_up(spectator));
        }
    }
}
