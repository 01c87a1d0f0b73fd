//! The Dutch rules read word for word: list every candidate, and take the least. It shares no code with the pairer.

use std::cmp::Reverse;

use boardhall_tournament::Colour::{self, Black, White};
use boardhall_tournament::{Board, Bye, Crosstable, Entry};

type Pair = (usize, usize);

struct Player {
    number: usize,
    score: i64,
    entries: Vec<Entry>,
    colours: Vec<Colour>,
    /// By rounds ago, less one: 1 is down and -1 is up.
    floats: Vec<i64>,
    position: usize,
}

/// Players are named by rank.
pub struct Rules {
    players: Vec<Player>,
    is_last_round: bool,
    bye_score: Option<i64>,
}

impl Player {
    fn difference(&self) -> i64 {
        self.colours.iter().map(|&colour| if colour == White { 1 } else { -1 }).sum()
    }

    /// With 3 for absolute, 2 for strong and 1 for mild.
    fn preference(&self) -> Option<(Colour, u8)> {
        let rarer = if self.difference() > 0 { Black } else { White };
        Some(match self.colours[..] {
            [] => return None,
            _ if self.difference().abs() >= 2 => (rarer, 3),
            [.., before, last] if before == last => (last.opposite(), 3),
            _ if self.difference().abs() == 1 => (rarer, 2),
            [.., last] => (last.opposite(), 1),
        })
    }
}

impl Rules {
    /// The boards in order, and who has the bye.
    pub fn pair(table: &Crosstable, rounds: usize, out: &[(usize, Bye)]) -> Option<(Vec<Board>, Option<usize>)> {
        let mut rules = Self::read(table, rounds, out);
        let all: Vec<_> = (0..rules.players.len()).collect();
        let mut scores: Vec<_> = rules.players.iter().map(|player| player.score).collect();
        scores.dedup();
        let bye_scores = if all.len() % 2 == 1 { scores.iter().rev().copied().map(Some).collect() } else { vec![None] };
        bye_scores.into_iter().find(|&score| {
            rules.bye_score = score;
            rules.can_complete(&all)
        })?;
        let (mut pairs, mut movers) = (Vec::new(), Vec::new());
        for (index, &score) in scores.iter().enumerate() {
            let keyed = rules.viable(&movers, score).into_iter().map(|(pairs, left)| {
                (rules.criteria(&movers, score, scores.get(index + 1).copied(), &pairs, &left), pairs, left)
            });
            let (_, best, left) = keyed.min().unwrap();
            pairs.extend(best);
            movers = left;
        }
        let player = |rank: usize| &rules.players[rank];
        pairs.sort_by_key(|&(a, b)| (-player(a).score, -player(b).score, player(a).number));
        let seated = pairs.iter().map(|&(a, b)| if rules.colour((a, b)) == White { (a, b) } else { (b, a) });
        let boards = seated.map(|(white, black)| Board::new(player(white).number, player(black).number)).collect();
        Some((boards, movers.first().map(|&rank| player(rank).number)))
    }

    fn read(table: &Crosstable, rounds: usize, out: &[(usize, Bye)]) -> Self {
        let (entries, played) = (table.entries(), table.rounds.len());
        let score =
            |number: usize, before| entries[number].iter().take(before).map(|it| i64::from(it.halves())).sum::<i64>();
        let is_in = |number: usize| out.iter().all(|&(other, _)| other != number);
        let was_in = |number: usize| {
            entries[number].iter().any(|it| !matches!(it, Entry::Bye(Bye::Full | Bye::Half | Bye::Zero)))
        };
        let float = |number: usize, round: usize| match entries[number][round].played() {
            Some((opponent, _)) => (score(number, round) - score(opponent, round)).signum(),
            None => i64::from(entries[number][round].halves().min(1)),
        };
        let player = |number: usize| Player {
            number,
            score: score(number, played),
            entries: entries[number].clone(),
            colours: entries[number].iter().filter_map(|it| Some(it.played()?.1)).collect(),
            floats: (0..played).rev().map(|round| float(number, round)).chain([0, 0]).collect(),
            position: (0..=number).filter(|&other| is_in(other) || was_in(other)).count(),
        };
        let mut players: Vec<_> = (0..table.players).filter(|&number| is_in(number)).map(player).collect();
        players.sort_by_key(|player| (-player.score, player.number));
        Self { players, is_last_round: played + 1 == rounds, bye_score: None }
    }

    fn may_meet(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.players[a], &self.players[b]);
        let is_top = |player: &Player| self.is_last_round && player.score > player.entries.len() as i64;
        let both_absolute = a.preference() == b.preference() && matches!(a.preference(), Some((_, 3)));
        let have_met = a.entries.iter().any(|entry| entry.played().is_some_and(|(opponent, _)| opponent == b.number));
        !have_met && (!both_absolute || is_top(a) || is_top(b))
    }

    fn can_complete(&self, rest: &[usize]) -> bool {
        let Some((&first, others)) = rest.split_first() else { return true };
        let player = &self.players[first];
        let is_barred = player.entries.iter().any(|entry| entry.played().is_none() && entry.halves() == 2);
        (rest.len() % 2 == 1 && !is_barred && self.bye_score == Some(player.score) && self.can_complete(others))
            || others.iter().any(|&other| self.may_meet(first, other) && self.can_complete(&without(others, other)))
    }

    /// Each with its leftovers.
    fn viable(&self, movers: &[usize], score: i64) -> Vec<(Vec<Pair>, Vec<usize>)> {
        let with = |keep: &dyn Fn(i64) -> bool| {
            (0..self.players.len()).filter(|&rank| keep(self.players[rank].score)).collect::<Vec<_>>()
        };
        let mut all = self.candidates(&[movers, &with(&|other| other == score)].concat(), movers);
        all.retain(|(_, left)| self.can_complete(&[&left[..], &with(&|other| other < score)].concat()));
        all
    }

    fn candidates(&self, members: &[usize], movers: &[usize]) -> Vec<(Vec<Pair>, Vec<usize>)> {
        let Some((&first, others)) = members.split_first() else { return vec![Default::default()] };
        let mut all = self.candidates(others, movers);
        all.iter_mut().for_each(|(_, left)| left.insert(0, first));
        for &other in others.iter().filter(|&&other| !movers.contains(&other) && self.may_meet(first, other)) {
            let rest = self.candidates(&without(others, other), movers);
            all.extend(rest.into_iter().map(|(pairs, left)| ([vec![(first, other)], pairs].concat(), left)));
        }
        all
    }

    fn scores(&self, ranks: impl IntoIterator<Item = usize>) -> Vec<i64> {
        ranks.into_iter().map(|rank| self.players[rank].score).collect()
    }

    fn criteria(
        &self,
        movers: &[usize],
        score: i64,
        next: Option<i64>,
        pairs: &[Pair],
        left: &[usize],
    ) -> impl Ord + use<> {
        let player = |rank: usize| &self.players[rank];
        let c6_and_c7 = |left: &[usize]| (left.len(), self.scores(left.iter().copied()));
        let c8 = next.map(|next| self.viable(left, next).iter().map(|(_, left)| c6_and_c7(left)).min());
        let gets_bye = left.len() == 1 && self.bye_score.is_some_and(|bye_score| score <= bye_score);
        let c9 = gets_bye.then(|| player(left[0]).entries.len() - player(left[0]).colours.len());
        let seats = || {
            pairs
                .iter()
                .flat_map(|&(a, b)| [(player(a), self.colour((a, b))), (player(b), self.colour((a, b)).opposite())])
        };
        let clashes = || {
            let both = pairs.iter().filter_map(|&(a, b)| player(a).preference().zip(player(b).preference()));
            both.filter(|(a, b)| a.0 == b.0).map(|(a, b)| (a.1, b.1))
        };
        let c10_to_c13 = [
            seats().filter(|(it, colour)| (it.difference() + if *colour == White { 1 } else { -1 }).abs() > 2).count(),
            seats().filter(|(it, colour)| it.colours.ends_with(&[*colour, *colour])).count(),
            clashes().count(),
            clashes().filter(|clash| [(2, 2), (2, 3), (3, 2)].contains(clash)).count(),
        ];
        let (with_movers, remainder_pairs): (Vec<Pair>, Vec<Pair>) =
            pairs.iter().partition(|(a, _)| movers.contains(a));
        let went_down = |ago: usize| left.iter().copied().filter(move |&rank| player(rank).floats[ago] == 1);
        let met_upfloater =
            |ago: usize| with_movers.iter().filter(move |&&(_, b)| player(b).floats[ago] == -1).map(|pair| pair.0);
        let c14_to_c17 = [0, 1]
            .map(|ago| (went_down(ago).filter(|rank| !movers.contains(rank)).count(), met_upfloater(ago).count()));
        let c18_to_c21 = [0, 1].map(|ago| (self.scores(went_down(ago)), self.scores(met_upfloater(ago))));

        let is_remainder = |&rank: &usize| player(rank).score == score && with_movers.iter().all(|pair| pair.1 != rank);
        let number = |rank: usize| (0..=rank).filter(is_remainder).count();
        let (leaders, opponents): (Vec<_>, Vec<_>) =
            remainder_pairs.iter().map(|&(a, b)| (number(a), number(b))).unzip();
        let outside: Vec<_> = leaders.iter().copied().filter(|&leader| leader > leaders.len()).collect();
        let not_leading: Vec<_> = (1..=leaders.len()).rev().filter(|number| !leaders.contains(number)).collect();
        let movers_and_opponents: (Vec<_>, Vec<_>) = with_movers.iter().copied().unzip();
        let order = (
            movers_and_opponents,
            outside.len(),
            leaders.iter().sum::<usize>(),
            Reverse(not_leading),
            outside,
            opponents,
        );
        (c6_and_c7(left), c8, c9, c10_to_c13, c14_to_c17, c18_to_c21, order)
    }

    /// The better-ranked player's.
    fn colour(&self, (a, b): Pair) -> Colour {
        let (a, b) = (&self.players[a], &self.players[b]);
        let ((own, strength), (theirs, their_strength)) = match (a.preference(), b.preference()) {
            (None, None) => return if a.position % 2 == 1 { White } else { Black },
            (Some((own, _)), None) => return own,
            (None, Some((theirs, _))) => return theirs.opposite(),
            (Some(own), Some(theirs)) => (own, theirs),
        };
        let granted_if = |is_stronger| if is_stronger { own } else { own.opposite() };
        let (size, their_size) = (a.difference().abs(), b.difference().abs());
        match a.colours.iter().rev().zip(b.colours.iter().rev()).find(|(own, theirs)| own != theirs) {
            _ if own != theirs => own,
            _ if strength != their_strength => granted_if(strength > their_strength),
            _ if strength == 3 && size != their_size => granted_if(size > their_size),
            Some((_, &theirs)) => theirs,
            None => own,
        }
    }
}

fn without(ranks: &[usize], rank: usize) -> Vec<usize> {
    ranks.iter().copied().filter(|&other| other != rank).collect()
}
