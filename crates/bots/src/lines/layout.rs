//! What stays the same through a game: its cells, and its windows, the runs of cells that could become a winning line.

use boardhall_core::Direction;

use super::cells::Cells;

pub const MOST_SEATS: usize = 4;
/// Four directions from each cell of the largest board.
pub const MOST_WINDOWS: usize = 4 * 20 * 20;

#[derive(Clone, Copy)]
pub struct Shape {
    pub rows: usize,
    pub columns: usize,
    /// The length of a winning line.
    pub connect: u8,
    /// Whether a mark falls to the lowest free cell of its column.
    pub has_gravity: bool,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }

    fn step(self, cell: usize, (down, right): (isize, isize), steps: isize) -> Option<usize> {
        let row = (cell / self.columns).checked_add_signed(down * steps)?;
        let column = (cell % self.columns).checked_add_signed(right * steps)?;
        (row < self.rows && column < self.columns).then(|| row * self.columns + column)
    }
}

#[derive(Clone, Copy)]
struct Run {
    first: usize,
    stride: usize,
}

pub struct Layout {
    pub shape: Shape,
    /// For each cell, the windows that hold it.
    pub windows_at: Vec<Vec<u16>>,
    /// For each cell, those up to two steps from it along a line, and itself.
    pub around: Vec<Cells>,
    /// For each cell, a hash value for each seat's mark.
    pub keys: Vec<[u64; MOST_SEATS]>,
    windows: Vec<Run>,
}

impl Layout {
    pub fn new(shape: Shape, lines: &[Direction]) -> Self {
        let mut random = fastrand::Rng::with_seed(0);
        let mut layout = Self {
            shape,
            windows_at: vec![Vec::new(); shape.cells()],
            around: vec![Cells::default(); shape.cells()],
            keys: (0..shape.cells()).map(|_| std::array::from_fn(|_| random.u64(..))).collect(),
            windows: Vec::new(),
        };
        for &direction in lines {
            let heading = match direction {
                Direction::Horizontal => (0, 1),
                Direction::Vertical => (1, 0),
                Direction::Diagonal => (1, 1),
                Direction::AntiDiagonal => (1, -1),
            };
            for first in 0..shape.cells() {
                let around = (-2..=2).filter_map(|steps| shape.step(first, heading, steps));
                around.for_each(|cell| layout.around[first].insert(cell));
                let steps = shape.connect - 1;
                if let Some(last) = shape.step(first, heading, steps.into()) {
                    layout.add_window(Run { first, stride: (last - first) / usize::from(steps) });
                }
            }
        }
        layout
    }

    pub fn window_count(&self) -> usize {
        self.windows.len()
    }

    pub fn cells_of(&self, window: usize) -> impl Iterator<Item = usize> + use<> {
        let Run { first, stride } = self.windows[window];
        (0..usize::from(self.shape.connect)).map(move |steps| first + steps * stride)
    }

    fn add_window(&mut self, run: Run) {
        let window = self.windows.len();
        self.windows.push(run);
        self.cells_of(window).for_each(|cell| self.windows_at[cell].push(window as u16));
    }
}
