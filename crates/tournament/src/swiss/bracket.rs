//! Pairs one bracket: the players of one score, its residents, with the movers whom higher brackets left over.

use std::ops::Range;

use super::colours;
use super::field::Field;
use super::player::{Float, Player};
use crate::matching::Matchings;

/// A graph whose vertices are, in order, the movers, the residents, the next group, and whatever lies below.
struct Bracket<'a> {
    field: &'a Field,
    /// Of each vertex.
    ranks: Vec<usize>,
    /// Where the movers end, the residents end, and the next group ends.
    movers: usize,
    members: usize,
    next: usize,
}

/// Returns the bracket's pairs, each with its better rank first.
pub(super) fn pair(field: &Field, movers: &[usize], residents: Range<usize>) -> Vec<(usize, usize)> {
    let (next_group, members) = (field.group_from(residents.end), movers.len() + residents.len());
    let ranks = movers.iter().copied().chain(residents.start..field.size()).collect();
    let bracket = Bracket { field, ranks, movers: movers.len(), members, next: members + next_group.len() };
    let best = bracket.best_if_all_can_float().unwrap_or_else(|| {
        let viable = Matchings::of(bracket.ranks.len(), |u, v| bracket.allows(u, v));
        bracket.choose(viable.expect("each bracket leaves the rest a legal pairing"))
    });
    let pairs = (0..members).map(|u| (u, best.mate(u))).filter(|&(u, v)| u < v && bracket.is_pair(u, v));
    pairs.map(|(u, v)| (bracket.ranks[u], bracket.ranks[v])).collect()
}

impl Bracket<'_> {
    /// Leaves the lower groups out of the graph, which makes it far smaller, and lets any edge that is no pair stand
    /// for floating down. That can only add candidates, so if the best of them is viable, it is the best.
    fn best_if_all_can_float(&self) -> Option<Matchings> {
        let best = self.choose(Matchings::of(self.next.next_multiple_of(2), |_, _| true)?);
        let is_unpaired = |&u: &usize| u >= self.next || !self.is_pair_by_next_bracket(u, best.mate(u));
        let rest: Vec<_> = (0..self.ranks.len()).filter(is_unpaired).map(|u| self.ranks[u]).collect();
        self.field.can_pair(&rest).then_some(best)
    }

    fn choose(&self, mut candidates: Matchings) -> Matchings {
        self.keep_best(&mut candidates);
        self.keep_earliest(&mut candidates);
        candidates
    }

    /// C6 to C21.
    fn keep_best(&self, candidates: &mut Matchings) {
        let mut scores: Vec<_> = (0..self.members).map(|u| self.player(u).score).collect();
        scores.dedup();
        let score = self.player(self.members - 1).score;
        let leftovers = self.minimise_leftovers(candidates, |_| 1);
        for &each in &scores {
            self.minimise_leftovers(candidates, |player| (player.score == each).into());
        }
        // C8 is the same two, one bracket further down.
        for each in [None].into_iter().chain(scores.iter().copied().map(Some)) {
            let counts = |u| u < self.next && each.is_none_or(|each| self.player(u).score == each);
            candidates.minimise(|u, v| {
                if self.is_pair_by_next_bracket(u, v) { 0 } else { u32::from(counts(u)) + u32::from(counts(v)) }
            });
        }
        if leftovers == 1 && self.field.bye_score.is_some_and(|bye_score| score <= bye_score) {
            self.minimise_leftovers(candidates, |player| player.unplayed_rounds);
        }
        for criterion in 0..4 {
            self.minimise_pairs(candidates, |u, v| colours::faults(self.player(u), self.player(v))[criterion].into());
        }
        let floated = |player: &Player, ago: usize, float| player.floats[ago] == Some(float);
        let mover_meets_upfloater = |u, v, ago| u < self.movers && floated(self.player(v), ago, Float::Up);
        for ago in 0..2 {
            self.minimise_leftovers(candidates, |player| {
                (player.score == score && floated(player, ago, Float::Down)).into()
            });
            self.minimise_pairs(candidates, |u, v| mover_meets_upfloater(u, v, ago).into());
        }
        for ago in 0..2 {
            for &each in &scores {
                self.minimise_leftovers(candidates, |player| {
                    (player.score == each && floated(player, ago, Float::Down)).into()
                });
            }
            for &each in &scores {
                self.minimise_pairs(candidates, |u, v| {
                    (self.player(u).score == each && mover_meets_upfloater(u, v, ago)).into()
                });
            }
        }
    }

    /// Keeps the candidate that FIDE's sequence of transpositions and exchanges would reach first.
    fn keep_earliest(&self, candidates: &mut Matchings) {
        for mover in 0..self.movers {
            candidates.minimise_at(mover, |mate| (!self.is_pair(mover, mate)).into());
        }
        for mover in 0..self.movers {
            if self.is_pair(mover, candidates.mate(mover)) {
                candidates.fix_lowest_mate(mover);
            }
        }
        let remainder: Vec<_> = (self.movers..self.members)
            .filter(|&u| candidates.mate(u) >= self.movers || !self.is_pair(u, candidates.mate(u)))
            .collect();
        // A pair's leader is its better-ranked player. S1 would be the leaders, but for any exchange.
        let leads = |u, mate| u < mate && self.is_pair(u, mate);
        let (s1, s2) = remainder.split_at(remainder.iter().filter(|&&u| leads(u, candidates.mate(u))).count());
        let exchanged = self.minimise_pairs(candidates, |u, _| s2.first().is_some_and(|&first| u >= first).into());
        if exchanged > 0 {
            // The leaders' numbers have the least sum when those who change places are nearest the boundary.
            let cost = |u, mate| match remainder.binary_search(&u) {
                Ok(place) if (place < s1.len()) != leads(u, mate) => place.abs_diff(s1.len()) as u32,
                _ => 0,
            };
            candidates.minimise(|u, v| cost(u, v) + cost(v, u));
            s1.iter().rev().for_each(|&u| candidates.minimise_at(u, |mate| leads(u, mate).into()));
            s2.iter().for_each(|&u| candidates.minimise_at(u, |mate| (!leads(u, mate)).into()));
        }
        let leaders: Vec<_> = remainder.iter().copied().filter(|&u| leads(u, candidates.mate(u))).collect();
        // No candidate pairs two leaders by now. Dropping those edges saves searching through them for each leader.
        self.minimise_pairs(candidates, |_, v| leaders.binary_search(&v).is_ok().into());
        leaders.into_iter().for_each(|u| candidates.fix_lowest_mate(u));
    }

    fn minimise_leftovers(&self, candidates: &mut Matchings, cost: impl Fn(&Player) -> u32) -> u32 {
        let costs: Vec<_> = (0..self.members).map(|u| cost(self.player(u))).collect();
        if costs.iter().all(|&cost| cost == 0) {
            return 0;
        }
        let cost = |u: usize| costs.get(u).copied().unwrap_or(0);
        candidates.minimise(|u, v| if self.is_pair(u, v) { 0 } else { cost(u) + cost(v) })
    }

    fn minimise_pairs(&self, candidates: &mut Matchings, cost: impl Fn(usize, usize) -> u32) -> u32 {
        candidates.minimise(|u, v| if self.is_pair(u, v) { cost(u, v) } else { 0 })
    }

    fn is_pair(&self, u: usize, v: usize) -> bool {
        (self.movers..self.members).contains(&u.max(v)) && self.allows(u, v)
    }

    fn is_pair_by_next_bracket(&self, u: usize, v: usize) -> bool {
        (self.movers..self.next).contains(&u.max(v)) && self.allows(u, v)
    }

    fn allows(&self, u: usize, v: usize) -> bool {
        self.field.allows(self.ranks[u.min(v)], self.ranks[u.max(v)])
    }

    fn player(&self, vertex: usize) -> &Player {
        &self.field.players[self.ranks[vertex]]
    }
}
