//! What `boardhall-core` has for every game.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use boardhall_core::chess::IllegalMove;
use boardhall_core::{
    AnyGame, Board, Catalogue, CompactString, Game, GameKind, History, MoveError, OptionInfo, OptionKind, OptionsError,
    Outcome, Played, Reason, Seat, Step,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

const _: Seat = 0_u8;
const _: CompactString = compact_str::CompactString::const_new("");

implements!(AnyGame: Debug + Clone + Send + Sync);
const _: fn(&AnyGame) -> &'static str = AnyGame::name;
const _: fn(&AnyGame) -> Value = AnyGame::options;
const _: fn(&AnyGame) -> Option<&'static str> = AnyGame::variant;
const _: fn(&AnyGame) -> bool = AnyGame::is_rateable;
const _: fn(&AnyGame) -> &'static [&'static str] = AnyGame::sides;
const _: fn(&AnyGame) -> Seat = AnyGame::turn;
const _: fn(&AnyGame) -> String = AnyGame::position;
const _: fn(&AnyGame) -> Board = AnyGame::board;
const _: fn(&AnyGame) -> Vec<CompactString> = AnyGame::legal_moves;
const _: fn(&AnyGame) -> bool = AnyGame::in_check;
const _: fn(&AnyGame) -> Option<Outcome> = AnyGame::outcome;
const _: fn(&AnyGame, &str) -> Result<Played, MoveError> = AnyGame::preview;
const _: fn(&mut AnyGame, &str) -> Result<Played, MoveError> = AnyGame::play;
const _: fn(&mut AnyGame, Seat) = AnyGame::retire;
const _: fn(&AnyGame, Seat) -> bool = AnyGame::can_win;
const _: fn(&AnyGame) -> Option<Reason> = AnyGame::claimable_draw;

fn any_game_new<G: Game>(game: G) -> AnyGame {
    AnyGame::new::<G>(game)
}

fn any_game_downcast_ref<G: Game>(game: &AnyGame) -> Option<&G> {
    AnyGame::downcast_ref::<G>(game)
}

implements!(Played: Clone + Debug + Eq + Send + Sync);
const _: fn(Seat, CompactString, CompactString, Option<char>, Option<Outcome>) -> Played =
    |seat, text, notation, captured, outcome| Played { seat, text, notation, captured, outcome };

implements!(Board: Clone + Debug + Eq + Send + Sync);
const _: fn(Vec<Vec<Option<char>>>) -> Board = Board::from_rows;
const _: fn(&Board) -> &[Vec<Option<char>>] = Board::rows;
const _: fn(Board) -> Vec<Vec<Option<char>>> = Board::into_rows;

fn board_draw(board: &Board, row_label: impl Fn(usize) -> String, column_label: impl Fn(usize) -> String) -> String {
    Board::draw(board, row_label, column_label)
}

implements!(Catalogue: Clone + Debug + Default + Send + Sync);
const _: fn() -> Catalogue = Catalogue::standard;
const _: for<'a> fn(&'a Catalogue, &str) -> Option<&'a GameKind> = Catalogue::find;

fn catalogue_with<G: Game>(catalogue: Catalogue) -> Catalogue {
    Catalogue::with::<G>(catalogue)
}

fn catalogue_iter(catalogue: &Catalogue) -> impl Iterator<Item = &GameKind> {
    Catalogue::iter(catalogue)
}

implements!(GameKind: Clone + Debug + Send + Sync);
const _: fn(&GameKind) -> &'static str = GameKind::name;
const _: fn(&GameKind) -> &'static [OptionInfo] = GameKind::options;
const _: fn(&GameKind, &Board) -> String = GameKind::draw;
const _: fn(&GameKind, &Value, u64) -> Result<AnyGame, OptionsError> = GameKind::start;

implements!(MoveError: Clone + Eq + Error + From<IllegalMove> + Send + Sync);
const _: MoveError = MoveError::GameOver;
const _: fn(String, &'static str) -> MoveError = |text, expected| MoveError::Unreadable { text, expected };
const _: fn(String, Vec<String>) -> MoveError = |text, candidates| MoveError::Ambiguous { text, candidates };
const _: fn(&'static str, i64, u8) -> MoveError = |axis, index, last| MoveError::OffBoard { axis, index, last };
const _: fn(u8) -> MoveError = MoveError::ColumnFull;
const _: fn(u8, u8) -> MoveError = MoveError::CellTaken;
const _: fn(IllegalMove) -> MoveError = MoveError::Chess;
const _: fn(String) -> MoveError = MoveError::Other;
const _: fn(&str, &'static str) -> MoveError = MoveError::unreadable;

implements!(OptionsError: Clone + Eq + Error + Send + Sync);
const _: OptionsError = OptionsError::NotAnObject;
const _: fn(&'static str, i64, u8, u8) -> OptionsError =
    |field, value, min, max| OptionsError::OutOfRange { field, value, min, max };
const _: fn(String, String) -> OptionsError = |field, cause| OptionsError::Invalid { field, cause };
const _: fn(&OptionsError) -> Option<&str> = OptionsError::field;

fn options_error_invalid(field: &str, cause: impl Display) -> OptionsError {
    OptionsError::invalid(field, cause)
}

implements!(Outcome: Clone + Debug + Eq + Send + Sync);
const _: fn(Option<Seat>, Reason, Option<Vec<(u8, u8)>>) -> Outcome =
    |winner, reason, line| Outcome { winner, reason, line };
const _: fn(Seat, Reason) -> Outcome = Outcome::win;
const _: fn(Reason) -> Outcome = Outcome::draw;

implements!(Reason: Copy + Debug + Eq + Hash + Serialize + DeserializeOwned + Send + Sync);
const _: fn(Reason) = |value| match value {
    Reason::Line
    | Reason::BoardFull
    | Reason::Checkmate
    | Reason::Stalemate
    | Reason::InsufficientMaterial
    | Reason::Repetition
    | Reason::MoveRule
    | Reason::VariantEnd => {}
};

implements!(History: Clone + Debug + Send + Sync);
const _: fn(AnyGame) -> History = History::new;
const _: fn(&History) -> &AnyGame = History::game;
const _: fn(&History) -> &[Step] = History::steps;
const _: fn(&History) -> bool = History::is_over;
const _: fn(&mut History, &str) -> Result<Played, MoveError> = History::play;
const _: fn(&mut History, Seat) -> bool = History::resign;
const _: fn(&mut History) -> Option<Reason> = History::claim_draw;
const _: fn(&mut History) -> Option<&Step> = History::undo;
const _: fn(&mut History) -> Option<&Step> = History::redo;
const _: fn(&mut History) = History::reset;

fn history_seats_in_play(history: &History) -> impl Iterator<Item = Seat> {
    History::seats_in_play(history)
}

implements!(Step: Clone + Debug + Eq + Send + Sync);
const _: fn(Played) -> Step = Step::Move;
const _: fn(Seat) -> Step = Step::Resignation;
const _: fn(Reason) -> Step = Step::Claim;
const _: fn(Step) = |value| match value {
    Step::Move(_) | Step::Resignation(_) | Step::Claim(_) => {}
};

implements!(OptionInfo: Copy + Debug + Eq + Send + Sync);
const _: fn(OptionInfo) -> (&'static str, OptionKind, &'static str) = |value| (value.name, value.kind, value.about);

const fn option_info_new(name: &'static str, kind: OptionKind, about: &'static str) -> OptionInfo {
    OptionInfo::new(name, kind, about)
}

implements!(OptionKind: Copy + Debug + Eq + Send + Sync);
const _: fn(i64, i64) -> OptionKind = |min, max| OptionKind::Number { min, max };
const _: OptionKind = OptionKind::Text;
const _: fn(&'static [&'static str]) -> OptionKind = OptionKind::OneOf;
const _: fn(&'static [&'static str]) -> OptionKind = OptionKind::SomeOf;
const _: OptionKind = OptionKind::List;
const _: OptionKind = OptionKind::Map;
