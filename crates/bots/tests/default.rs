//! A game that the crate has never heard of still gets a sound bot.

use boardhall_bots::{Bot, Level};
use boardhall_core::{AnyGame, Board, CompactString, Game, MoveError, OptionsError, Outcome, Reason, Seat};

/// Take one to three stones; whoever takes the last wins. The way to win is to leave a multiple of four.
#[derive(Clone, Debug)]
struct Pile {
    stones: u8,
    turn: Seat,
}

impl Game for Pile {
    const NAME: &'static str = "pile";
    type Options = ();
    type Move = u8;

    fn start((): &(), _seed: u64) -> Result<Self, OptionsError> {
        Ok(Self { stones: 21, turn: 0 })
    }

    fn options(&self) {}

    fn sides(&self) -> &'static [&'static str] {
        &["first", "second"]
    }

    fn turn(&self) -> Seat {
        self.turn
    }

    fn for_each_move(&self, visit: impl FnMut(u8)) {
        (1..=self.stones.min(3)).for_each(visit);
    }

    fn apply(&mut self, taken: u8) {
        *self = Self { stones: self.stones - taken, turn: self.turn ^ 1 };
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.stones == 0).then(|| Outcome::win(self.turn ^ 1, Reason::VariantEnd))
    }

    fn read_move(&self, text: &str) -> Result<u8, MoveError> {
        let taken = text.parse().ok().filter(|taken| (1..=self.stones.min(3)).contains(taken));
        taken.ok_or_else(|| MoveError::unreadable(text, "a number of stones"))
    }

    fn write_move(&self, taken: u8) -> CompactString {
        taken.to_string().into()
    }

    fn position(&self) -> String {
        format!("{} {}", self.stones, self.turn)
    }

    fn board(&self) -> Board {
        Board::from_rows(vec![vec![Some('o'); self.stones.into()]])
    }
}

fn pile(stones: u8) -> AnyGame {
    AnyGame::new(Pile { stones, turn: stones % 2 })
}

#[test]
fn level_5_finds_the_only_winning_move_however_far_off_the_win() {
    let mut bot = Bot::default();
    for stones in (1..40).filter(|stones| stones % 4 != 0) {
        let chosen = bot.choose(&pile(stones), Level::STRONGEST, stones.into(), &mut || false).unwrap();
        assert_eq!(chosen, (stones % 4).to_string(), "with {stones} stones");
    }
}

#[test]
fn every_level_takes_a_win_even_with_no_time() {
    let mut bot = Bot::default();
    for (level, seed) in (1..=5).flat_map(|level| (0..10).map(move |seed| (level, seed))) {
        assert_eq!(bot.choose(&pile(3), Level::new(level).unwrap(), seed, &mut || true).unwrap(), "3");
    }
}

#[test]
fn only_the_side_that_is_losing_accepts_a_draw() {
    let mut bot = Bot::default();
    assert!(bot.accepts_draw(&pile(12), 0, &mut || false));
    assert!(!bot.accepts_draw(&pile(12), 1, &mut || false));
}
