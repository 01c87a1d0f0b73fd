//! Who may meet whom, and when.

/// Milliseconds on any steady clock.
pub type Millis = u64;

/// What a strategy knows of a waiting player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seeker {
    pub rating: i32,
    pub since: Millis,
}

/// The queue keeps each pool in order of `rank` and only ever pairs neighbours,
/// so a strategy must never allow two seekers sooner than it allows one of them
/// with someone ranked in between.
pub trait Strategy: Send {
    /// Seekers of equal rank stand in order of arrival.
    fn rank(&self, seeker: Seeker) -> i32;

    /// When these two may first be paired, if ever.
    fn allowed_at(&self, one: Seeker, other: Seeker) -> Option<Millis>;
}

/// Pairs close ratings, and settles for wider gaps as the wait grows.
pub struct ClosestRating {
    pub gap: u32,
    pub widen_per_second: u32,
}

impl Strategy for ClosestRating {
    fn rank(&self, seeker: Seeker) -> i32 {
        seeker.rating
    }

    fn allowed_at(&self, one: Seeker, other: Seeker) -> Option<Millis> {
        let excess = u64::from(one.rating.abs_diff(other.rating).saturating_sub(self.gap));
        let wait = match (excess, self.widen_per_second) {
            (0, _) => 0,
            (_, 0) => return None,
            (excess, widen) => (excess * 1000).div_ceil(widen.into()),
        };
        // The longer waiter has the wider window.
        Some(one.since.min(other.since) + wait)
    }
}

/// Pairs in order of arrival, whatever the ratings.
pub struct FirstCome;

impl Strategy for FirstCome {
    fn rank(&self, _: Seeker) -> i32 {
        0
    }

    fn allowed_at(&self, one: Seeker, other: Seeker) -> Option<Millis> {
        Some(one.since.max(other.since))
    }
}
