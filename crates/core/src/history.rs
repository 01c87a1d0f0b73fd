//! Undo, redo and reset for any game.

use crate::{AnyGame, MoveError, Played, Reason, Seat};

/// One thing done in a game, which [`History::undo`] takes back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move was played.
    Move(Played),
    /// A seat left the game.
    Resignation(Seat),
    /// A draw was claimed under this rule.
    Claim(Reason),
}

/// A game and the steps that led to it.
///
/// It keeps the whole game after each step, so undo restores whatever a game remembers, such as
/// castling rights and repetitions, and a game needs no code for it.
///
/// ```
/// use boardhall_core::{AnyGame, ConnectFour, History};
///
/// let mut history = History::new(AnyGame::new(ConnectFour::from_position("0|4|||||")?));
/// history.play("1")?;
/// history.undo();
/// assert_eq!(history.game().position(), "0|4|||||");
/// history.redo();
/// assert_eq!(history.game().position(), "1|4||0|||");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct History {
    /// The start, and then the game after each of `steps`.
    games: Vec<AnyGame>,
    steps: Vec<Step>,
    /// How many of `steps` stand. The rest wait to be redone.
    done: usize,
}

impl History {
    /// Begins at a game as it stands.
    pub fn new(start: AnyGame) -> Self {
        Self { games: vec![start], steps: Vec::new(), done: 0 }
    }

    /// The game as it stands.
    pub fn game(&self) -> &AnyGame {
        &self.games[self.done]
    }

    /// The steps from the start to the game as it stands.
    pub fn steps(&self) -> &[Step] {
        &self.steps[..self.done]
    }

    /// The seats that have not resigned.
    pub fn seats_in_play(&self) -> impl Iterator<Item = Seat> {
        let seats = (0..=Seat::MAX).take(self.game().sides().len());
        seats.filter(|&seat| !self.steps().contains(&Step::Resignation(seat)))
    }

    /// Whether the game has ended: by its rules, by a claim, or because all rivals resigned.
    pub fn is_over(&self) -> bool {
        match self.steps().last() {
            Some(Step::Claim(_)) => true,
            Some(Step::Resignation(_)) if self.seats_in_play().count() < 2 => true,
            _ => self.game().outcome().is_some(),
        }
    }

    /// Plays a move, and forgets what could have been redone. A refused move changes nothing.
    pub fn play(&mut self, text: &str) -> Result<Played, MoveError> {
        if self.is_over() {
            return Err(MoveError::GameOver);
        }
        let mut game = self.game().clone();
        let played = game.play(text)?;
        self.record(Step::Move(played.clone()), game);
        Ok(played)
    }

    /// Takes a seat out of the game; any two that are left play on.
    ///
    /// Answers `false`, and changes nothing, if the game is over or the seat is not in play.
    pub fn resign(&mut self, seat: Seat) -> bool {
        if self.is_over() || !self.seats_in_play().any(|playing| playing == seat) {
            return false;
        }
        let mut game = self.game().clone();
        game.retire(seat);
        self.record(Step::Resignation(seat), game);
        true
    }

    /// Ends the game in a draw if one may be claimed, and names the rule.
    pub fn claim_draw(&mut self) -> Option<Reason> {
        let reason = self.game().claimable_draw().filter(|_| !self.is_over())?;
        self.record(Step::Claim(reason), self.game().clone());
        Some(reason)
    }

    /// Takes back the last step, even one that ended the game. At the start there is none.
    pub fn undo(&mut self) -> Option<&Step> {
        self.done = self.done.checked_sub(1)?;
        self.steps.get(self.done)
    }

    /// Does again the step last taken back, unless another has been done since.
    pub fn redo(&mut self) -> Option<&Step> {
        let step = self.steps.get(self.done)?;
        self.done += 1;
        Some(step)
    }

    /// Takes back every step. They can still be redone.
    pub fn reset(&mut self) {
        self.done = 0;
    }

    fn record(&mut self, step: Step, after: AnyGame) {
        self.steps.truncate(self.done);
        self.steps.push(step);
        self.done += 1;
        self.games.truncate(self.done);
        self.games.push(after);
    }
}
