//! Moves as text: UCI and Standard Algebraic Notation.

use compact_str::CompactString;

use super::castling;
use super::moves::{Move, MoveKind};
use super::position::Position;
use super::rules::{Role, Rules};
use super::square::Square;

impl Move {
    /// The move in UCI, such as `g1f3`.
    pub fn uci(self, rules: &Rules) -> CompactString {
        let to = if self.kind == MoveKind::Castle { self.castling_target(rules) } else { self.to };
        let mut text = CompactString::default();
        text.extend(self.from.letters());
        text.extend(to.letters());
        if let MoveKind::Promotion(role) = self.kind {
            text.push(role.letter().to_ascii_lowercase());
        }
        text
    }

    /// The king's new square, or the rook's where a plain move of the king could be written alike.
    fn castling_target(self, rules: &Rules) -> Square {
        let (king_to, _) = castling::destinations(self.from, self.to);
        let is_ambiguous = rules.chess960 || rules.attacks(Role::KING, self.from, 0) & king_to.bit() != 0;
        if is_ambiguous { self.to } else { king_to }
    }
}

impl Position {
    /// A legal move in SAN, such as `Nf3`.
    pub fn san(&self, rules: &Rules, legal: Move) -> CompactString {
        let mut text = match legal.kind {
            MoveKind::Castle if castling::is_kingside(legal.from, legal.to) => "O-O".into(),
            MoveKind::Castle => "O-O-O".into(),
            _ => self.piece_and_target(rules, legal),
        };
        let mut next = *self;
        next.apply(rules, legal);
        if next.in_check(rules) {
            text.push(if next.count_moves(rules) == 0 { '#' } else { '+' });
        }
        text
    }

    fn piece_and_target(&self, rules: &Rules, legal: Move) -> CompactString {
        let captures = self.captured(legal).is_some();
        let [file, rank] = legal.from.letters();
        let mut text = CompactString::default();
        match self.role_at(legal.from) {
            Some(Role::PAWN) | None => text.extend(captures.then_some(file)),
            Some(role) => {
                let (needs_file, needs_rank) = self.disambiguation(rules, legal);
                text.push(role.letter());
                text.extend(needs_file.then_some(file));
                text.extend(needs_rank.then_some(rank));
            }
        }
        text.extend(captures.then_some('x'));
        text.extend(legal.to.letters());
        if let MoveKind::Promotion(role) = legal.kind {
            text.extend(['=', role.letter()]);
        }
        text
    }

    /// Whether the file and the rank are needed to tell a move from its legal rivals.
    fn disambiguation(&self, rules: &Rules, legal: Move) -> (bool, bool) {
        let (mut rivals, mut on_file, mut on_rank) = (false, false, false);
        self.for_each_move(rules, |other| {
            let same_role = || self.role_at(other.from) == self.role_at(legal.from);
            if other.to == legal.to && other.from != legal.from && same_role() {
                rivals = true;
                on_file |= other.from.file() == legal.from.file();
                on_rank |= other.from.rank() == legal.from.rank();
            }
        });
        (rivals && (!on_file || on_rank), on_file)
    }
}
