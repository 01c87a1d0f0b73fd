//! The default for a game that has no evaluation: it sees wins and losses, and otherwise keeps its choices open.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use boardhall_core::{AnyGame, CompactString, Seat};

use crate::search::{self, Candidate, DECIDED, Ending, Node, Score, Style, Table};
use crate::{Assessment, Choice, Evaluation, Level, Stop};

const STYLES: [Style; 4] = [Style::new(1, 50), Style::new(2, 20), Style::new(4, 5), Style::new(6, 0)];

#[derive(Clone)]
struct Unknown {
    game: AnyGame,
    legal: Vec<CompactString>,
    thinker: Seat,
}

pub fn think(game: &AnyGame, level: Level, seed: u64, table: &mut Table, stop: Stop<'_>) -> Option<Choice> {
    let root = Unknown { game: game.clone(), legal: game.legal_moves(), thinker: game.turn() };
    let (index, score) = search::choose(&root, &[], level.style(STYLES), seed, table, stop)?;
    Some(Choice { text: root.legal[usize::from(index)].clone(), score })
}

pub fn analyse(game: &AnyGame, table: &mut Table, stop: Stop<'_>) -> Option<Evaluation> {
    let mut node = Unknown { game: game.clone(), legal: game.legal_moves(), thinker: game.turn() };
    let found = search::analyse(&node, &[], None, table, stop)?;
    let mut line = Vec::new();
    for index in found.line {
        line.push(node.legal[usize::from(index)].clone());
        node = node.after(index);
    }
    // A count of moves says nothing of who is ahead.
    let score = if found.score.abs() > DECIDED { found.score } else { 0 };
    Some(Evaluation { assessment: Assessment::of_score(score), line })
}

impl Node for Unknown {
    /// An index into `legal`.
    type Move = u16;

    const NODES_BETWEEN_STOPS: u32 = 8;

    fn camp(&self) -> bool {
        self.game.turn() == self.thinker
    }

    fn key(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one((self.game.position(), self.game.turn()))
    }

    fn ending(&self) -> Option<Ending> {
        Some(match self.game.outcome()?.winner {
            None => Ending::Drawn,
            Some(winner) if (winner == self.thinker) == self.camp() => Ending::Won,
            Some(_) => Ending::Lost,
        })
    }

    fn moves(&self, found: &mut Vec<Candidate<u16>>) {
        found.extend((0..=u16::MAX).take(self.legal.len()).map(|index| Candidate::quiet(index, index, 0)));
    }

    fn after(&self, index: u16) -> Self {
        let mut game = self.game.clone();
        // The game itself listed the move.
        let _ = game.play(&self.legal[usize::from(index)]);
        Self { legal: game.legal_moves(), game, thinker: self.thinker }
    }

    fn evaluate(&self) -> Score {
        self.legal.len().min(50) as Score
    }
}
