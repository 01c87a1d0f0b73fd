//! One game at the terminal: what each input does, and the text to show for it. It does no I/O.

use boardhall_core::{AnyGame, GameKind, History, MoveError, Step};

use super::computer::Computer;
use super::{colours, messages};

const HELP: &str = "\
moves   list the legal moves
undo    take back the last move or resignation, even after the end
redo    do again what was taken back
reset   go back to the start
board   show the board again, and its position string
resign  give up, as the side to move
claim   claim a draw, where the rules allow it
help    show this list
quit    leave";

pub(super) enum Input {
    Move(String),
    Undo,
    Redo,
    Reset,
    Moves,
    Board,
    Resign,
    Claim,
    Help,
    Quit,
}

pub(super) struct TerminalGame<'c> {
    kind: &'c GameKind,
    history: History,
    computer: Option<Computer>,
    coloured: bool,
}

impl<'c> TerminalGame<'c> {
    pub(super) fn new(kind: &'c GameKind, start: AnyGame, computer: Option<Computer>, coloured: bool) -> Self {
        Self { kind, history: History::new(start), computer, coloured }
    }

    pub(super) fn welcome(&self) -> String {
        let game = self.history.game();
        let side = (self.computer.as_ref())
            .map(|computer| format!("You play {} against the computer. ", messages::side(game, computer.person)));
        let example = (!self.is_computers_turn()).then(|| format!("{} ", self.how_to_move()));
        self.with_board(&format!(
            "{}{}Type help for the commands.",
            side.unwrap_or_default(),
            example.unwrap_or_default()
        ))
    }

    pub(super) fn prompt(&self) -> String {
        let game = self.history.game();
        if self.is_over() {
            return "Game over (undo, reset or quit)> ".into();
        }
        let check = if game.in_check() { ", in check" } else { "" };
        let claim = if game.claimable_draw().is_some() { ", or claim a draw" } else { "" };
        format!("{} to move{check}{claim}> ", messages::side(game, game.turn()))
    }

    /// Handles an input for the seat to move. Returns what to show, or `None` when it is time to leave.
    pub(super) fn handle(&mut self, input: Input) -> Option<String> {
        Some(match input {
            Input::Quit => return None,
            Input::Help => format!("{}\n{HELP}", self.how_to_move()),
            Input::Board => self.with_board(&format!("Position: {}", self.history.game().position())),
            Input::Undo => self.undo(),
            Input::Redo => {
                let redone = self.history.redo().is_some();
                self.redo_computers_moves();
                self.report(redone, "There is nothing to redo.")
            }
            Input::Reset => {
                self.history.reset();
                self.redo_computers_moves();
                self.with_board("Back at the start.")
            }
            _ if self.is_over() => messages::refusal(&MoveError::GameOver),
            Input::Moves => messages::wrapped(&self.legal_moves()),
            Input::Move(text) => match self.history.play(&text) {
                Ok(_) => self.last_step(),
                Err(cause) => messages::refusal(&cause),
            },
            Input::Resign => {
                let resigned = self.history.resign(self.history.game().turn());
                self.report(resigned, "This side has already resigned.")
            }
            Input::Claim => {
                let claimed = self.history.claim_draw().is_some();
                self.report(claimed, "There is no draw to claim.")
            }
        })
    }

    /// Makes one move and returns what to show, if it is the computer's turn.
    pub(super) fn let_computer_move(&mut self) -> Option<String> {
        if !self.is_computers_turn() {
            return None;
        }
        let chosen = self.computer.as_mut()?.choose(self.history.game())?;
        self.history.play(&chosen).ok()?;
        Some(self.last_step())
    }

    /// The computer does not play on against itself.
    fn is_over(&self) -> bool {
        let has_resigned = |computer: &Computer| self.history.seats_in_play().all(|seat| seat != computer.person);
        self.history.is_over() || self.computer.as_ref().is_some_and(has_resigned)
    }

    fn is_computers_turn(&self) -> bool {
        !self.is_over() && self.computer.as_ref().is_some_and(|computer| computer.person != self.history.game().turn())
    }

    fn is_computers(&self, step: &Step) -> bool {
        matches!((step, &self.computer), (Step::Move(played), Some(computer)) if played.seat != computer.person)
    }

    /// Takes back a person's last step, with the computer's replies to it.
    fn undo(&mut self) -> String {
        let steps = self.history.steps();
        let Some(own) = steps.iter().rposition(|step| !self.is_computers(step)) else {
            return "There is nothing to undo.".into();
        };
        let taken = steps[own..].to_vec();
        for _ in &taken {
            self.history.undo();
        }
        let told: Vec<_> = taken.iter().map(|step| messages::step(self.history.game(), step)).collect();
        self.with_board(&format!("Taken back: {}", told.join(" ")))
    }

    /// A fresh move would make the history forget what can still be redone.
    fn redo_computers_moves(&mut self) {
        while self.is_computers_turn() && self.history.redo().is_some() {}
    }

    fn report(&self, done: bool, otherwise: &str) -> String {
        if done { self.last_step() } else { otherwise.into() }
    }

    fn last_step(&self) -> String {
        let last = self.history.steps().last();
        self.with_board(&last.map(|step| messages::step(self.history.game(), step)).unwrap_or_default())
    }

    /// `news`, then the board, then the result if there is one.
    fn with_board(&self, news: &str) -> String {
        let game = self.history.game();
        let board = if self.coloured { colours::board(self.kind, game) } else { self.kind.draw(&game.board()) };
        let result = messages::result(&self.history).map(|result| format!("\n{result}")).unwrap_or_default();
        format!("{news}\n\n{board}{result}")
    }

    fn legal_moves(&self) -> Vec<String> {
        let game = self.history.game();
        game.legal_moves().iter().filter_map(|text| game.preview(text).ok()).map(|play| play.notation.into()).collect()
    }

    fn how_to_move(&self) -> String {
        let moves = self.legal_moves();
        match moves.get(moves.len() / 2) {
            Some(example) => format!("Type a move, such as {example}."),
            None => "There is no move to make.".into(),
        }
    }
}
