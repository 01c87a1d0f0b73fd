//! The rounds of a tournament, and each player's part in them. Players are numbered from 0, strongest first.

/// A side of the board. In a game with no colours, White is whoever moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Colour {
    /// The first seat.
    White,
    /// The second seat.
    Black,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Outcome {
    /// `1-0`
    #[cfg_attr(feature = "serde", serde(rename = "1-0"))]
    WhiteWins,
    /// `0-1`
    #[cfg_attr(feature = "serde", serde(rename = "0-1"))]
    BlackWins,
    /// `1/2`
    #[cfg_attr(feature = "serde", serde(rename = "1/2"))]
    Draw,
    /// `+-`: Black did not play.
    #[cfg_attr(feature = "serde", serde(rename = "+-"))]
    WhiteByForfeit,
    /// `-+`: White did not play.
    #[cfg_attr(feature = "serde", serde(rename = "-+"))]
    BlackByForfeit,
    /// `--`: neither played.
    #[cfg_attr(feature = "serde", serde(rename = "--"))]
    DoubleForfeit,
}

/// A round without an opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Bye {
    /// The odd player out, who gets a point.
    Pairing,
    /// A point that the organiser granted.
    Full,
    /// Half a point, on request.
    Half,
    /// An absence, or a round robin's rest.
    Zero,
}

/// Two players who meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Board {
    /// Who moves first.
    pub white: usize,
    /// Who moves second.
    pub black: usize,
    /// Absent while they play.
    pub outcome: Option<Outcome>,
}

/// One round. Whoever is not in it was absent, had withdrawn, or had not yet entered.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Round {
    /// From the top board down.
    pub boards: Vec<Board>,
    /// Each with its player.
    pub byes: Vec<(usize, Bye)>,
}

/// A tournament so far. Functions that take one panic if a round names a player who is not below `players`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Crosstable {
    /// How many there are, with those who have withdrawn.
    pub players: usize,
    /// From the first.
    pub rounds: Vec<Round>,
}

/// One player's part in one round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    /// They were paired.
    Game {
        /// With whom.
        opponent: usize,
        /// Their own.
        colour: Colour,
        /// Absent while they play.
        outcome: Option<Outcome>,
    },
    /// They were not.
    Bye(Bye),
}

impl Colour {
    /// The other one.
    pub fn opposite(self) -> Self {
        if self == Self::White { Self::Black } else { Self::White }
    }
}

impl Outcome {
    /// What a side scores, in half points.
    pub fn halves(self, colour: Colour) -> u32 {
        match (self, colour) {
            (Self::WhiteWins | Self::WhiteByForfeit, Colour::White)
            | (Self::BlackWins | Self::BlackByForfeit, Colour::Black) => 2,
            (Self::Draw, _) => 1,
            _ => 0,
        }
    }

    /// Whether there was a game, rather than a forfeit.
    pub fn is_played(self) -> bool {
        matches!(self, Self::WhiteWins | Self::BlackWins | Self::Draw)
    }

    /// The same result, seen with the colours swapped.
    pub fn reversed(self) -> Self {
        match self {
            Self::WhiteWins => Self::BlackWins,
            Self::BlackWins => Self::WhiteWins,
            Self::WhiteByForfeit => Self::BlackByForfeit,
            Self::BlackByForfeit => Self::WhiteByForfeit,
            level => level,
        }
    }
}

impl Bye {
    /// What it scores, in half points.
    pub fn halves(self) -> u32 {
        match self {
            Self::Pairing | Self::Full => 2,
            Self::Half => 1,
            Self::Zero => 0,
        }
    }
}

impl Board {
    /// A game that has yet to end.
    pub fn new(white: usize, black: usize) -> Self {
        Self { white, black, outcome: None }
    }
}

impl Entry {
    /// What it scores, in half points.
    pub fn halves(self) -> u32 {
        match self {
            Self::Game { colour, outcome, .. } => outcome.map_or(0, |outcome| outcome.halves(colour)),
            Self::Bye(bye) => bye.halves(),
        }
    }

    /// The opponent and the player's own colour, if the game was really played.
    pub fn played(self) -> Option<(usize, Colour)> {
        match self {
            Self::Game { opponent, colour, outcome: Some(outcome) } if outcome.is_played() => Some((opponent, colour)),
            _ => None,
        }
    }
}

impl Crosstable {
    /// For each player, their entry in each round.
    pub fn entries(&self) -> Vec<Vec<Entry>> {
        let mut entries = vec![vec![Entry::Bye(Bye::Zero); self.rounds.len()]; self.players];
        for (index, round) in self.rounds.iter().enumerate() {
            for &Board { white, black, outcome } in &round.boards {
                entries[white][index] = Entry::Game { opponent: black, colour: Colour::White, outcome };
                entries[black][index] = Entry::Game { opponent: white, colour: Colour::Black, outcome };
            }
            for &(player, bye) in &round.byes {
                entries[player][index] = Entry::Bye(bye);
            }
        }
        entries
    }
}
