//! This node's recent announcements, kept to be repeated to a node that may have missed them.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::protocol::{Announcement, NodeMessage};

/// Announcements are repeated to a node that comes back within this long, and its link is kept as long.
pub const REMEMBERED_FOR: Duration = Duration::from_secs(60);
const MOST_KEPT: usize = 20_000;

#[derive(Default)]
pub struct AnnouncementLog {
    last_number: u64,
    recent: VecDeque<(u64, Instant, Announcement)>,
}

impl AnnouncementLog {
    pub fn last_number(&self) -> u64 {
        self.last_number
    }

    /// Returns the announcement's number.
    pub fn add(&mut self, announcement: Announcement) -> u64 {
        self.last_number += 1;
        if self.recent.len() == MOST_KEPT {
            self.recent.pop_front();
        }
        self.recent.push_back((self.last_number, Instant::now(), announcement));
        self.last_number
    }

    pub fn since(&self, after: u64) -> impl Iterator<Item = NodeMessage> {
        let due = self.recent.iter().filter(move |(number, at, _)| *number > after && at.elapsed() < REMEMBERED_FOR);
        due.map(|(number, _, announcement)| NodeMessage::Announcement(*number, announcement.clone()))
    }
}
