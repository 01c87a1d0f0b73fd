//! A naive referee for custom pieces, on a plain array. It shares no code with the library.

use std::collections::BTreeMap;

/// A file and a rank, or a step of so many.
type Spot = (i8, i8);

/// Each Betza leaper and its step.
pub const LEAPERS: [(char, Spot); 9] = [
    ('W', (1, 0)),
    ('F', (1, 1)),
    ('D', (2, 0)),
    ('N', (2, 1)),
    ('A', (2, 2)),
    ('H', (3, 0)),
    ('C', (3, 1)),
    ('Z', (3, 2)),
    ('G', (3, 3)),
];

/// For each capital letter: its steps, and whether each repeats.
pub type Army = BTreeMap<char, Vec<(Spot, bool)>>;

#[derive(Clone)]
pub struct Referee<'a> {
    army: &'a Army,
    cells: [[Option<char>; 8]; 8],
    white_to_move: bool,
    castling: &'a str,
    passed: Option<Spot>,
}

fn spots() -> impl Iterator<Item = Spot> {
    (0..64).map(|index| (index % 8, index / 8))
}

fn name((file, rank): Spot) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}

impl<'a> Referee<'a> {
    /// Reads a FEN, but finds en passant from the last move in UCI.
    pub fn new(army: &'a Army, fen: &'a str, last_move: &str) -> Self {
        let fields: Vec<&str> = fen.split(' ').collect();
        let mut cells = [[None; 8]; 8];
        for (rank, text) in fields[0].rsplit('/').enumerate() {
            let mut file = 0;
            for letter in text.chars() {
                cells[file][rank] = Some(letter).filter(char::is_ascii_alphabetic);
                file += letter.to_digit(10).unwrap_or(1) as usize;
            }
        }
        let mut referee = Self { army, cells, white_to_move: fields[1] == "w", castling: fields[2], passed: None };
        if let [file, from, _, to] = *last_move.as_bytes() {
            let (file, from, to) = ((file - b'a') as i8, (from - b'1') as i8, (to - b'1') as i8);
            let same_file = last_move[..1] == last_move[2..3];
            if same_file && from.abs_diff(to) == 2 && matches!(referee.at((file, to)), Some('P' | 'p')) {
                referee.passed = Some((file, (from + to) / 2));
            }
        }
        referee
    }

    fn at(&self, (file, rank): Spot) -> Option<char> {
        self.cells[file as usize][rank as usize]
    }

    fn is_ours(&self, spot: Spot) -> bool {
        self.at(spot).is_some_and(|letter| letter.is_uppercase() == self.white_to_move)
    }

    fn attacks(&self, from: Spot, to: Spot) -> bool {
        let Some(letter) = self.at(from) else { return false };
        let (across, up) = (to.0 - from.0, to.1 - from.1);
        if letter.eq_ignore_ascii_case(&'p') {
            return across.abs() == 1 && up == if letter == 'P' { 1 } else { -1 };
        }
        let distance = (across.abs().max(up.abs()), across.abs().min(up.abs()));
        self.army[&letter.to_ascii_uppercase()].iter().any(|&((long, short), rides)| {
            (1..=if rides { 7 } else { 1 }).any(|times| {
                distance == (long * times, short * times)
                    && (1..times).all(|n| self.at((from.0 + across / times * n, from.1 + up / times * n)).is_none())
            })
        })
    }

    fn is_threatened(&self, spot: Spot) -> bool {
        spots().any(|from| !self.is_ours(from) && self.attacks(from, spot))
    }

    pub fn in_check(&self) -> bool {
        spots().any(|spot| self.is_ours(spot) && matches!(self.at(spot), Some('K' | 'k')) && self.is_threatened(spot))
    }

    fn moved(&self, from: Spot, to: Spot) -> Self {
        let mut next = self.clone();
        next.cells[to.0 as usize][to.1 as usize] = next.cells[from.0 as usize][from.1 as usize].take();
        next
    }

    /// Every legal move in UCI, sorted.
    pub fn moves(&self, promotions: &str) -> Vec<String> {
        let (forward, home) = if self.white_to_move { (1, 0) } else { (-1, 7) };
        let mut moves = self.castles(home);
        for from in spots().filter(|&from| self.is_ours(from)) {
            let is_pawn = matches!(self.at(from), Some('P' | 'p'));
            for to in spots().filter(|&to| !self.is_ours(to)) {
                let pushes = || {
                    let ahead = (from.0, from.1 + forward);
                    let twice = from.1 == home + forward && to == (from.0, from.1 + 2 * forward);
                    self.at(ahead).is_none() && self.at(to).is_none() && (to == ahead || twice)
                };
                let may_land = !is_pawn || self.at(to).is_some() || self.passed == Some(to);
                if !(may_land && self.attacks(from, to) || is_pawn && pushes()) {
                    continue;
                }
                let mut next = self.moved(from, to);
                if is_pawn && self.passed == Some(to) {
                    next.cells[to.0 as usize][from.1 as usize] = None;
                }
                let text = name(from) + &name(to);
                match (next.in_check(), is_pawn && to.1 == 7 - home) {
                    (true, _) => {}
                    (false, true) => moves.extend(promotions.chars().map(|letter| format!("{text}{letter}"))),
                    (false, false) => moves.push(text),
                }
            }
        }
        moves.sort();
        moves
    }

    fn castles(&self, home: i8) -> Vec<String> {
        let mut moves = Vec::new();
        for (right, corner, gap, crossed, landing) in [('K', 7, 5..7, 5, 6), ('Q', 0, 1..4, 3, 2)] {
            let right = if self.white_to_move { right } else { right.to_ascii_lowercase() };
            let [king, rook, crossed, landing] = [4, corner, crossed, landing].map(|file| (file, home));
            if self.castling.contains(right)
                && gap.into_iter().all(|file| self.at((file, home)).is_none())
                && !self.in_check()
                && !self.is_threatened(crossed)
                && !self.moved(king, landing).moved(rook, crossed).in_check()
            {
                moves.push(name(king) + &name(if self.attacks(king, landing) { rook } else { landing }));
            }
        }
        moves
    }
}
