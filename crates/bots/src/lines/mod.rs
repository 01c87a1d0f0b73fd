//! Games won by a line of marks: Connect Four and tic-tac-toe, at any size and with any number of seats.

mod cells;
mod layout;
mod marks;
mod position;

use boardhall_core::{AnyGame, ConnectFour, Direction, Game, Seat, TicTacToe};
use cells::Cells;
use layout::{Layout, Shape};
use marks::Marks;
use position::{Position, Sight, tries_every_move};

use crate::search::{self, Score, Style, Table, WIN};
use crate::{Assessment, Choice, Evaluation, Level, Stop};

const STYLES: [Style; 4] = [Style::new(1, 60), Style::new(1, 30), Style::new(2, 12), Style::new(4, 4)];
/// With gravity there are few moves, and it takes more depth to play better.
const GRAVITY_STYLES: [Style; 4] = [Style::new(1, 90), Style::new(1, 30), Style::new(2, 25), Style::new(6, 6)];

/// It takes in the whole of a game on a board of four by four.
const MOST_FREE_TO_SOLVE: usize = 16;
/// A win this near leaves the loser no choice, so it is proved even where only some moves are tried.
const FORCED_PLIES: Score = 3;
/// Where that is not so, a win is only this likely.
const LARGEST_ESTIMATE: Score = 1_200;

/// A game of lines that is not over, seen by the seat to move.
pub struct Lines {
    layout: Layout,
    /// Whose mark is in each cell.
    owners: Vec<Option<usize>>,
    /// The seats still playing, in turn order from the one to move.
    seats: Vec<usize>,
}

impl Lines {
    pub fn of(game: &AnyGame) -> Option<Self> {
        game.downcast_ref().and_then(Self::of_connect_four).or_else(|| Self::of_tic_tac_toe(game.downcast_ref()?))
    }

    pub fn of_connect_four(game: &ConnectFour) -> Option<Self> {
        let options = game.options();
        Self::new(game, "RY", options.connect?, &options.lines?, true)
    }

    pub fn of_tic_tac_toe(game: &TicTacToe) -> Option<Self> {
        let options = game.options();
        Self::new(game, "XOTS", options.connect?, &options.lines?, false)
    }

    fn new(game: &impl Game, letters: &str, connect: i64, lines: &[Direction], has_gravity: bool) -> Option<Self> {
        let rows = game.board().into_rows();
        let connect = connect.try_into().ok()?;
        let shape = Shape { rows: rows.len(), columns: rows.first()?.len(), connect, has_gravity };
        let count = game.sides().len() as Seat;
        let others = (1..count).map(|ahead| (game.turn() + ahead) % count).filter(|&seat| game.can_win(seat));
        Some(Self {
            layout: Layout::new(shape, lines),
            owners: rows.into_iter().flatten().map(|letter| letters.find(letter?)).collect(),
            seats: [game.turn()].into_iter().chain(others).map(usize::from).collect(),
        })
    }

    /// The (row, column) of the best cell found, and its score.
    pub fn search(&self, level: Level, seed: u64, table: &mut Table, stop: Stop<'_>) -> Option<((u8, u8), Score)> {
        let (mut random, inherited) = (fastrand::Rng::with_seed(seed), self.inherited());
        let root = self.root(sight(level, &mut random), &inherited);
        let style = level.style(if self.layout.shape.has_gravity { GRAVITY_STYLES } else { STYLES });
        let (cell, score) = search::choose(&root, &[], style, random.u64(..), table, stop)?;
        let columns = self.layout.shape.columns;
        Some((((cell / columns) as u8, (cell % columns) as u8), score))
    }

    /// `None` unless so few cells are left that a search can reach the end, and does before it is stopped.
    pub fn solve(&self, table: &mut Table, stop: Stop<'_>) -> Option<Evaluation> {
        let is_small = tries_every_move(self.layout.shape) && self.free() <= MOST_FREE_TO_SOLVE;
        is_small
            .then(|| self.analyse(table, stop))?
            .filter(|found| !matches!(found.assessment, Assessment::Estimate(_)))
    }

    pub fn analyse(&self, table: &mut Table, stop: Stop<'_>) -> Option<Evaluation> {
        let (shape, inherited) = (self.layout.shape, self.inherited());
        let plies_left = u8::try_from(self.free()).ok();
        let found = search::analyse(&self.root(Sight::Forks, &inherited), &[], plies_left, table, stop)?;
        let is_sound = tries_every_move(shape) || WIN - found.score.abs() <= FORCED_PLIES;
        let assessment = match Assessment::of_score(found.score) {
            Assessment::Estimate(_) if is_sound && Some(found.depth) == plies_left => Assessment::Draw,
            proved @ (Assessment::Win { .. } | Assessment::Loss { .. }) if is_sound => proved,
            _ => Assessment::Estimate(found.score.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)),
        };
        let text = |cell: usize| match (cell / shape.columns, cell % shape.columns) {
            (_, column) if shape.has_gravity => column.to_string().into(),
            (row, column) => format!("{row},{column}").into(),
        };
        Some(Evaluation { assessment, line: found.line.into_iter().map(text).collect() })
    }

    fn root<'a>(&'a self, sight: Sight, inherited: &'a [Cells; 2]) -> Position<'a> {
        let mut marks = Marks::none(&self.layout);
        // From the bottom up, as discs fall.
        for (cell, owner) in self.owners.iter().enumerate().rev() {
            owner.iter().for_each(|&seat| marks.place(cell, seat));
        }
        Position { marks, seats: &self.seats, turn: 0, sight, inherited }
    }

    fn free(&self) -> usize {
        self.owners.iter().filter(|owner| owner.is_none()).count()
    }

    /// The last cell of a game is in the top row, and the rows beneath it alternate between the seats.
    fn inherited(&self) -> [Cells; 2] {
        let (shape, free) = (self.layout.shape, self.free());
        [0, 1].map(|index| (0..shape.cells()).filter(|cell| (free + 1 + cell / shape.columns) % 2 == index).collect())
    }
}

pub fn think(game: &TicTacToe, level: Level, seed: u64, table: &mut Table, stop: Stop<'_>) -> Option<Choice> {
    let (cell, score) = Lines::of_tic_tac_toe(game)?.search(level, seed, table, stop)?;
    Some(Choice { text: game.write_move(cell), score })
}

/// The lowest levels are at times so taken up with their own lines that they overlook a threat.
fn sight(level: Level, random: &mut fastrand::Rng) -> Sight {
    const LAPSES_IN_A_HUNDRED: [u8; 2] = [40, 8];
    match LAPSES_IN_A_HUNDRED.get(level.index()) {
        Some(&lapses) if random.u8(..100) < lapses => Sight::OwnLines,
        Some(_) => Sight::Threats,
        None => Sight::Forks,
    }
}
