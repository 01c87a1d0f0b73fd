//! The games on offer, found by name.

use serde_json::Value;

use crate::{AnyGame, Board, Chess, ConnectFour, Game, OptionInfo, OptionsError, TicTacToe, options};

/// A set of games. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Catalogue {
    kinds: Vec<GameKind>,
}

impl Catalogue {
    /// Chess, Connect Four and tic-tac-toe.
    pub fn standard() -> Self {
        Self::default().with::<Chess>().with::<ConnectFour>().with::<TicTacToe>()
    }

    /// Adds a game, in place of any other of the same name.
    #[must_use]
    pub fn with<G: Game>(mut self) -> Self {
        self.kinds.retain(|kind| !options::same_name(G::NAME, kind.name));
        self.kinds.push(GameKind {
            name: G::NAME,
            options: G::OPTIONS,
            draw: G::draw,
            start: |json, seed| G::start(&options::from_json(json)?, seed).map(AnyGame::new),
        });
        self
    }

    /// Finds a game, ignoring letter case and outer spaces, with `-`, `_` and space alike.
    pub fn find(&self, name: &str) -> Option<&GameKind> {
        self.iter().find(|kind| options::same_name(name, kind.name))
    }

    /// The games, in the order that they were added.
    pub fn iter(&self) -> impl Iterator<Item = &GameKind> {
        self.kinds.iter()
    }
}

/// One game of a [`Catalogue`].
#[derive(Clone, Debug)]
pub struct GameKind {
    name: &'static str,
    options: &'static [OptionInfo],
    draw: fn(&Board) -> String,
    start: fn(&Value, u64) -> Result<AnyGame, OptionsError>,
}

impl GameKind {
    /// The canonical name, such as `connect_four`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What may be chosen before the start.
    pub fn options(&self) -> &'static [OptionInfo] {
        self.options
    }

    /// Draws a board of this game as lines of text, with coordinates.
    pub fn draw(&self, board: &Board) -> String {
        (self.draw)(board)
    }

    /// Sets up a game, which may already be over.
    ///
    /// Null stands for absent, both for `options` and for each of its fields. `seed` picks a
    /// random start if there is one.
    pub fn start(&self, options: &Value, seed: u64) -> Result<AnyGame, OptionsError> {
        (self.start)(options, seed)
    }
}
