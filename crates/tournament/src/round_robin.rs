//! Everyone meets everyone, by FIDE's Berger tables.

use crate::{Board, Bye, Round};

/// How many rounds it takes for everyone to meet once.
pub fn rounds_in_cycle(players: usize) -> usize {
    if players < 2 { 0 } else { players.next_multiple_of(2) - 1 }
}

/// The round with this index, from 0. Every second cycle has the colours reversed. In an odd field, one player rests
/// with [`Bye::Zero`].
pub fn round(players: usize, index: usize) -> Round {
    let mut round = Round::default();
    // All but the last player go round a circle, which has a place for each round.
    let circle = rounds_in_cycle(players);
    let Some(in_cycle) = index.checked_rem(circle) else { return round };
    let anchor = in_cycle * circle.div_ceil(2) % circle;
    if players == circle {
        round.byes.push((anchor, Bye::Zero));
    } else {
        round.boards.push(if in_cycle % 2 == 0 { Board::new(anchor, circle) } else { Board::new(circle, anchor) });
    }
    round
        .boards
        .extend((1..=circle / 2).map(|step| Board::new((anchor + step) % circle, (anchor + circle - step) % circle)));
    if index / circle % 2 == 1 {
        round.boards.iter_mut().for_each(|board| *board = Board::new(board.black, board.white));
    }
    round
}
