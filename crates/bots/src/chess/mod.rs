//! Chess in every variant.

mod attacks;
mod evaluate;
mod exchange;
mod king;
mod node;
mod pawns;
mod tapered;
mod weights;
mod worth;

use boardhall_core::Game;
use boardhall_core::chess::{Bitboard, Chess};
use node::Line;
use worth::Worth;

use crate::search::{self, Style, Table};
use crate::{Assessment, Choice, Evaluation, Level, Stop};

const STYLES: [Style; 4] = [Style::new(1, 150), Style::new(2, 90), Style::new(3, 40), Style::new(5, 12)];

/// A short search understates a lead. At this scale, reviews of 80 games that are not in the benchmark mark about as
/// many moves as Lichess did.
const LEAD_PERCENT: i32 = 130;

/// What stays the same throughout one search.
struct Setting<'a> {
    game: &'a Chess,
    worth: Worth,
    /// The squares on which a king wins.
    hill: Bitboard,
    /// Whether only mate wins, so that too little material is a draw.
    needs_mate: bool,
    /// How many plies without a capture or a pawn move make a draw.
    move_rule: u16,
    /// A reply that captures from further away than this is overlooked.
    sight: u8,
}

impl<'a> Setting<'a> {
    fn new(game: &'a Chess, level: Level) -> Self {
        Self {
            game,
            worth: Worth::under(game.rules()),
            hill: game.hill(),
            needs_mate: game.hill() == 0 && game.checks_left().is_none(),
            // Where fifty moves have gone unclaimed, play goes on to seventy-five.
            move_rule: if game.current().quiet_plies() < 100 { 100 } else { 150 },
            // Like a beginner, level 1 misses the bishop on the far side of the board.
            sight: if Level::new(1) == Some(level) { 2 } else { 7 },
        }
    }
}

pub fn think(game: &Chess, level: Level, seed: u64, table: &mut Table, stop: Stop<'_>) -> Option<Choice> {
    let setting = Setting::new(game, level);
    let (legal, score) =
        search::choose(&Line::root(&setting), game.earlier_keys(), level.style(STYLES), seed, table, stop)?;
    Some(Choice { text: game.write_move(legal), score })
}

pub fn analyse(game: &Chess, table: &mut Table, stop: Stop<'_>) -> Option<Evaluation> {
    let setting = Setting::new(game, Level::STRONGEST);
    let found = search::analyse(&Line::root(&setting), game.earlier_keys(), None, table, stop)?;
    let line = found.line.into_iter().map(|legal| game.write_move(legal)).collect();
    let assessment = match Assessment::of_score(found.score) {
        Assessment::Estimate(lead) => Assessment::Estimate(lead * LEAD_PERCENT / 100),
        proved => proved,
    };
    Some(Evaluation { assessment, line })
}
