//! Places, by points and then by FIDE's tie-breaks, as of 1 March 2026. Every figure is exact in an `f64`.

use std::cmp::Reverse;

use crate::{Bye, Crosstable, Entry};

/// How rounds that were not played are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    /// Each stands for a game against a made-up opponent.
    Swiss,
    /// A forfeit counts as a game, and a rest round as nothing.
    RoundRobin,
}

/// A way to order players who are level. More is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tiebreak {
    /// Buchholz, without its least part.
    BuchholzCut1,
    /// The sum of the opponents' scores.
    Buchholz,
    /// The sum of each opponent's score, times what was scored against them.
    SonnebornBerger,
    /// The games among those who are level.
    DirectEncounter,
    /// Rounds that were worth a whole point.
    Wins,
}

impl Tiebreak {
    /// A usual order for a Swiss.
    pub const SWISS: [Self; 5] =
        [Self::BuchholzCut1, Self::Buchholz, Self::SonnebornBerger, Self::DirectEncounter, Self::Wins];
    /// A usual order for a round robin.
    pub const ROUND_ROBIN: [Self; 3] = [Self::DirectEncounter, Self::SonnebornBerger, Self::Wins];
}

/// One line of the standings.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Players who are level on everything share the better place.
    pub place: usize,
    /// Their number.
    pub player: usize,
    /// 1 for a win, and ½ for a draw.
    pub points: f64,
    /// See [`Tiebreak::BuchholzCut1`].
    pub buchholz_cut1: f64,
    /// See [`Tiebreak::Buchholz`].
    pub buchholz: f64,
    /// See [`Tiebreak::SonnebornBerger`].
    pub sonneborn_berger: f64,
    /// See [`Tiebreak::Wins`].
    pub wins: u32,
}

/// The standings, best first. A game that has no outcome yet counts for nothing.
pub fn rank(table: &Crosstable, system: System, tiebreaks: &[Tiebreak]) -> Vec<Standing> {
    let entries = table.entries();
    let scores: Vec<u32> = entries.iter().map(|own| own.iter().map(|entry| entry.halves()).sum()).collect();
    let adjusted: Vec<_> = (entries.iter().zip(&scores)).map(|(own, score)| score + adjustment(own, system)).collect();
    let figures: Vec<_> =
        (0..table.players).map(|player| figures(player, &entries[player], scores[player], &adjusted, system)).collect();
    // Every figure is a whole number of quarters.
    let by = |group, figure: fn(&Standing) -> f64| split_by(group, |player| (4.0 * figure(&figures[player])) as u32);
    let mut groups = by((0..table.players).collect(), |it| it.points);
    for tiebreak in tiebreaks {
        let split = |group| match tiebreak {
            Tiebreak::BuchholzCut1 => by(group, |it| it.buchholz_cut1),
            Tiebreak::Buchholz => by(group, |it| it.buchholz),
            Tiebreak::SonnebornBerger => by(group, |it| it.sonneborn_berger),
            Tiebreak::Wins => by(group, |it| it.wins.into()),
            Tiebreak::DirectEncounter => split_by_encounters(group, &entries, system),
        };
        groups = groups.into_iter().flat_map(split).collect();
    }
    let mut standings = Vec::with_capacity(table.players);
    for mut group in groups {
        let place = standings.len() + 1;
        group.sort_unstable();
        standings.extend(group.into_iter().map(|player| Standing { place, ..figures[player] }));
    }
    standings
}

/// Whether the player chose not to play.
fn is_skipped(entry: Entry) -> bool {
    match entry {
        Entry::Game { outcome, .. } => outcome.is_some_and(|outcome| !outcome.is_played()) && entry.halves() == 0,
        Entry::Bye(bye) => matches!(bye, Bye::Half | Bye::Zero),
    }
}

/// For their opponents' sake, someone who has stopped playing is taken to have drawn the rounds that they were out of.
fn adjustment(own: &[Entry], system: System) -> u32 {
    let since_stopping = own.iter().rev().take_while(|&&entry| system == System::Swiss && is_skipped(entry));
    since_stopping.filter(|&&entry| entry == Entry::Bye(Bye::Zero)).count() as u32
}

/// The opponent, if the round counts as a game against them.
fn met(entry: Entry, system: System) -> Option<usize> {
    match entry {
        Entry::Game { opponent, outcome: Some(outcome), .. } if outcome.is_played() || system == System::RoundRobin => {
            Some(opponent)
        }
        _ => None,
    }
}

fn figures(player: usize, own: &[Entry], score: u32, adjusted: &[u32], system: System) -> Standing {
    let value = |entry| match entry {
        _ if let Some(opponent) = met(entry, system) => Some(adjusted[opponent]),
        Entry::Game { opponent, outcome, .. } => outcome.map(|_| score.min(adjusted[opponent])),
        Entry::Bye(_) => (system == System::Swiss).then_some(score.min(own.len() as u32)),
    };
    let valued = || own.iter().filter_map(|&entry| Some((entry, value(entry)?)));
    let total: u32 = valued().map(|(_, value)| value).sum();
    let cut = valued().min_by_key(|&(entry, value)| (system == System::Swiss && !is_skipped(entry), value));
    Standing {
        place: 0,
        player,
        points: f64::from(score) / 2.0,
        buchholz_cut1: f64::from(total - cut.map_or(0, |(_, value)| value)) / 2.0,
        buchholz: f64::from(total) / 2.0,
        sonneborn_berger: f64::from(valued().map(|(entry, value)| value * entry.halves()).sum::<u32>()) / 4.0,
        wins: own.iter().filter(|entry| entry.halves() == 2).count() as u32,
    }
}

/// Groups of equal key, highest first.
fn split_by<K: Ord>(mut group: Vec<usize>, key: impl Fn(usize) -> K) -> Vec<Vec<usize>> {
    group.sort_by_key(|&player| Reverse(key(player)));
    group.chunk_by(|&one, &other| key(one) == key(other)).map(<[usize]>::to_vec).collect()
}

fn split_by_encounters(mut group: Vec<usize>, entries: &[Vec<Entry>], system: System) -> Vec<Vec<usize>> {
    // Two who met several times score their average, which this keeps whole for up to 20 games.
    const HALF_POINT: u64 = 232_792_560;
    group.sort_unstable();
    // What a member has scored within the group, and the most that they could have with its other games played.
    let bounds = |&player: &usize| {
        let games = entries[player].iter().filter_map(|&entry| Some((met(entry, system)?, u64::from(entry.halves()))));
        let mut games: Vec<_> = games.filter(|(opponent, _)| group.binary_search(opponent).is_ok()).collect();
        games.sort_unstable();
        let by_opponent = || games.chunk_by(|one, other| one.0 == other.0);
        let total: u64 = by_opponent()
            .map(|games| HALF_POINT * games.iter().map(|game| game.1).sum::<u64>() / games.len() as u64)
            .sum();
        (player, total, total + 2 * HALF_POINT * (group.len() - 1 - by_opponent().count()) as u64)
    };
    let mut members: Vec<_> = group.iter().map(bounds).collect();
    members.sort_by_key(|&(_, total, _)| Reverse(total));
    let players = |members: &[(usize, u64, u64)]| members.iter().map(|member| member.0).collect::<Vec<_>>();
    let parts: Vec<_> = if members.iter().all(|&(_, total, most)| total == most) {
        members.chunk_by(|one, other| one.1 == other.1).map(players).collect()
    } else {
        let is_out_of_reach = |&index: &usize| members[index + 1..].iter().all(|&(_, _, most)| most < members[index].1);
        let (placed, rest) = members.split_at((0..members.len() - 1).take_while(is_out_of_reach).count());
        placed.chunks(1).chain([rest]).map(players).collect()
    };
    if parts.len() == 1 {
        parts
    } else {
        parts.into_iter().flat_map(|part| split_by_encounters(part, entries, system)).collect()
    }
}
