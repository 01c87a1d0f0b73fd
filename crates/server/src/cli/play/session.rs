//! One game at the terminal: what each order does, and what is said in answer. No input or output.

use boardhall_core::{AnyGame, GameKind, History, MoveError};

use super::{paint, words};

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

pub(super) enum Order {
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

pub(super) struct Session<'c> {
    kind: &'c GameKind,
    history: History,
    coloured: bool,
}

impl<'c> Session<'c> {
    pub(super) fn new(kind: &'c GameKind, start: AnyGame, coloured: bool) -> Self {
        Self { kind, history: History::new(start), coloured }
    }

    pub(super) fn welcome(&self) -> String {
        self.with_board(&format!("{} Type help for the commands.", self.how_to_move()))
    }

    pub(super) fn prompt(&self) -> String {
        let game = self.history.game();
        if self.history.is_over() {
            return "Game over (undo, reset or quit)> ".into();
        }
        let check = if game.in_check() { ", in check" } else { "" };
        let claim = if game.claimable_draw().is_some() { ", or claim a draw" } else { "" };
        format!("{} to move{check}{claim}> ", words::side(game, game.turn()))
    }

    /// Carries out an order for the seat to move. Gives what to show, or `None` when it is time to leave.
    pub(super) fn obey(&mut self, order: Order) -> Option<String> {
        Some(match order {
            Order::Quit => return None,
            Order::Help => format!("{}\n{HELP}", self.how_to_move()),
            Order::Board => self.with_board(&format!("Position: {}", self.history.game().position())),
            Order::Undo => match self.history.undo().cloned() {
                Some(step) => self.with_board(&format!("Taken back: {}", words::step(self.history.game(), &step))),
                None => "There is nothing to undo.".into(),
            },
            Order::Redo => {
                let redone = self.history.redo().is_some();
                self.report(redone, "There is nothing to redo.")
            }
            Order::Reset => {
                self.history.reset();
                self.with_board("Back at the start.")
            }
            _ if self.history.is_over() => words::refusal(&MoveError::GameOver),
            Order::Moves => words::wrapped(&self.legal_moves()),
            Order::Move(text) => match self.history.play(&text) {
                Ok(_) => self.last_step(),
                Err(cause) => words::refusal(&cause),
            },
            Order::Resign => {
                let resigned = self.history.resign(self.history.game().turn());
                self.report(resigned, "This side has already resigned.")
            }
            Order::Claim => {
                let claimed = self.history.claim_draw().is_some();
                self.report(claimed, "There is no draw to claim.")
            }
        })
    }

    fn report(&self, done: bool, otherwise: &str) -> String {
        if done { self.last_step() } else { otherwise.into() }
    }

    fn last_step(&self) -> String {
        let last = self.history.steps().last();
        self.with_board(&last.map(|step| words::step(self.history.game(), step)).unwrap_or_default())
    }

    /// `news`, then the board, then the result if there is one.
    fn with_board(&self, news: &str) -> String {
        let game = self.history.game();
        let board = if self.coloured { paint::board(self.kind, game) } else { self.kind.draw(&game.board()) };
        let result = words::result(&self.history).map(|result| format!("\n{result}")).unwrap_or_default();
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
