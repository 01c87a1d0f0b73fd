//! What the rules need to know of a player's earlier rounds.

use std::cmp::{Ordering, Reverse};

use super::Settings;
use super::colours::Preference;
use crate::{Bye, Colour, Crosstable, Entry};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Float {
    Down,
    Up,
}

pub(super) struct Player {
    pub number: usize,
    /// In half points.
    pub score: u32,
    pub opponents: Vec<usize>,
    /// Of the games that were played, in order.
    pub colours: Vec<Colour>,
    pub preference: Option<Preference>,
    /// As the higher of two players who have no preference.
    pub first_colour: Colour,
    /// Last round's, and the one's before.
    pub floats: [Option<Float>; 2],
    pub unplayed_rounds: u32,
    pub may_have_bye: bool,
    pub is_topscorer: bool,
}

/// Those who are to be paired, by score and then by number.
pub(super) fn rank_players(table: &Crosstable, settings: Settings, sitting_out: &[(usize, Bye)]) -> Vec<Player> {
    let (entries, rounds) = (table.entries(), table.rounds.len());
    let score_before =
        |player: usize, round: usize| entries[player][..round].iter().map(|entry| entry.halves()).sum::<u32>();
    let float = |player: usize, round: usize| match entries[player][round].played() {
        Some((opponent, _)) => match score_before(player, round).cmp(&score_before(opponent, round)) {
            Ordering::Greater => Some(Float::Down),
            Ordering::Less => Some(Float::Up),
            Ordering::Equal => None,
        },
        None => (entries[player][round].halves() > 0).then_some(Float::Down),
    };
    let (mut players, mut first_colour) = (Vec::new(), settings.initial_colour.opposite());
    for (number, own) in entries.iter().enumerate() {
        let sits_out = sitting_out.iter().any(|&(player, _)| player == number);
        // First colours alternate among those who have been in a pairing, this one included.
        if !sits_out || own.iter().any(|entry| matches!(entry, Entry::Game { .. } | Entry::Bye(Bye::Pairing))) {
            first_colour = first_colour.opposite();
        }
        if sits_out {
            continue;
        }
        let (opponents, colours): (Vec<_>, Vec<_>) = own.iter().filter_map(|entry| entry.played()).unzip();
        let score = score_before(number, rounds);
        players.push(Player {
            number,
            score,
            preference: Preference::after(&colours),
            first_colour,
            floats: [1, 2].map(|ago| float(number, rounds.checked_sub(ago)?)),
            unplayed_rounds: (rounds - colours.len()) as u32,
            may_have_bye: !own.iter().any(|entry| entry.played().is_none() && entry.halves() == 2),
            is_topscorer: rounds + 1 >= settings.rounds && score as usize > rounds,
            opponents,
            colours,
        });
    }
    players.sort_by_key(|player| Reverse(player.score));
    players
}
