//! Connect Four and tic-tac-toe in `boardhall-core`.

use std::fmt::Debug;

use boardhall_core::{
    ConnectFour, ConnectFourOptions, Direction, Game, OptionsError, Seat, TicTacToe, TicTacToeOptions,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

implements!(ConnectFour: Game<Options = ConnectFourOptions, Move = u8>);
const _: fn(&str) -> Result<ConnectFour, OptionsError> = ConnectFour::from_position;
const _: fn(Vec<Vec<i64>>, Seat) -> Result<ConnectFour, OptionsError> = ConnectFour::from_matrix;
const _: fn(&ConnectFour) -> Vec<Vec<i64>> = ConnectFour::matrix;

implements!(ConnectFourOptions: Clone + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync);
const _: fn(
    Option<i64>,
    Option<i64>,
    Option<i64>,
    Option<Vec<Direction>>,
    Option<i64>,
    Option<String>,
    Option<Vec<Vec<i64>>>,
) -> ConnectFourOptions = |rows, columns, connect, lines, first_seat, position, matrix| ConnectFourOptions {
    rows,
    columns,
    connect,
    lines,
    first_seat,
    position,
    matrix,
};

implements!(Direction: Copy + Debug + Eq + Serialize + DeserializeOwned + Send + Sync);
const _: fn(Direction) = |value| match value {
    Direction::Horizontal | Direction::Vertical | Direction::Diagonal | Direction::AntiDiagonal => {}
};

implements!(TicTacToe: Game<Options = TicTacToeOptions, Move = (u8, u8)>);

implements!(TicTacToeOptions: Clone + Debug + Default + Eq + Serialize + DeserializeOwned + Send + Sync);
const _: fn(Option<i64>, Option<i64>, Option<i64>, Option<Vec<Direction>>, Option<String>) -> TicTacToeOptions =
    |size, connect, players, lines, position| TicTacToeOptions { size, connect, players, lines, position };
