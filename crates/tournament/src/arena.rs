//! A tournament of fixed duration, in which whoever is free is paired at once.

use crate::Board;

/// A draw that is over in fewer plies than this scores nothing.
const SHORTEST_SCORING_DRAW: usize = 20;
/// A game counts for a performance this far above the opponent's rating if won, and as far below if lost.
const PERFORMANCE_MARGIN: i64 = 500;
/// A waiting player's opponent is one of the next few in the standings.
const CHOICES: usize = 4;

/// How a game ended, for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// By any means.
    Win,
    /// Within ten moves each, it scores nothing.
    Draw {
        /// The moves of both sides.
        plies: usize,
    },
    /// By any means.
    Loss,
}

/// One player's score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sheet {
    scores: Vec<u8>,
    wins_running: usize,
    performances: i64,
}

impl Sheet {
    /// A win scores 2 and a draw 1. After two wins running, games score double until one is not won.
    pub fn add(&mut self, result: GameResult, opponent_rating: i32) {
        let (score, margin) = match result {
            GameResult::Win => (2, PERFORMANCE_MARGIN),
            GameResult::Draw { plies } => (u8::from(plies >= SHORTEST_SCORING_DRAW), 0),
            GameResult::Loss => (0, -PERFORMANCE_MARGIN),
        };
        self.scores.push(score << u8::from(self.is_on_streak()));
        self.wins_running = if result == GameResult::Win { self.wins_running + 1 } else { 0 };
        self.performances += i64::from(opponent_rating) + margin;
    }

    /// What each game scored, in order.
    pub fn scores(&self) -> &[u8] {
        &self.scores
    }

    /// Their sum.
    pub fn points(&self) -> u32 {
        self.scores.iter().copied().map(u32::from).sum()
    }

    /// Whether the next game scores double.
    pub fn is_on_streak(&self) -> bool {
        self.wins_running >= 2
    }

    /// The rating that the results suggest, which breaks ties. There is none before the first game.
    pub fn performance(&self) -> Option<i64> {
        self.performances.checked_div(self.scores.len() as i64)
    }
}

/// Someone who is ready for a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waiting {
    /// Their number.
    pub player: usize,
    /// Absent before their first game.
    pub last_opponent: Option<usize>,
    /// Whites less Blacks.
    pub colour_difference: i32,
    /// When they became free, in any unit. Of an odd number, the latest waits on.
    pub since: i64,
}

/// Pairs those who are waiting, given in the order of the standings, each with someone close to them.
///
/// Nobody meets their last opponent again unless `active`, which also counts those who are playing, is only two.
pub fn pair(waiting: &[Waiting], active: usize) -> Vec<Board> {
    let may_meet = |one: &Waiting, other: &Waiting| {
        active <= 2 || (one.last_opponent != Some(other.player) && other.last_opponent != Some(one.player))
    };
    let mut free = waiting.to_vec();
    let latest = (0..free.len()).max_by_key(|&index| free[index].since).filter(|_| free.len() % 2 == 1);
    let reserve = latest.map(|index| free.remove(index));
    let (mut pairs, mut left) = (Vec::new(), Vec::new());
    free.reverse();
    while let Some(one) = free.pop() {
        let nearest = free.iter().enumerate().rev().filter(|(_, other)| may_meet(&one, other)).take(CHOICES);
        // Of the nearest few, the first who is not due the same colour.
        match nearest.min_by_key(|(_, other)| one.colour_difference * other.colour_difference > 0) {
            Some((index, _)) => pairs.push((one, free.remove(index))),
            None => left.push(one),
        }
    }
    // Two who have just met can still both play, by sharing out the lowest pair that suits them.
    while let [.., one, other] = left[..]
        && let Some(pair) =
            pairs.iter_mut().rev().find(|(higher, lower)| may_meet(higher, &one) && may_meet(lower, &other))
    {
        let lower = std::mem::replace(&mut pair.1, one);
        pairs.push((lower, other));
        left.truncate(left.len() - 2);
    }
    pairs.extend(reserve.and_then(|reserve| {
        Some((*left.iter().filter(|one| may_meet(one, &reserve)).min_by_key(|one| one.since)?, reserve))
    }));
    let board = |(one, other): (Waiting, Waiting)| {
        if one.colour_difference <= other.colour_difference {
            Board::new(one.player, other.player)
        } else {
            Board::new(other.player, one.player)
        }
    };
    pairs.into_iter().map(board).collect()
}
