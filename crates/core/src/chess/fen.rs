//! Positions to and from Forsyth-Edwards Notation.

use thiserror::Error;

use super::castling::is_kingside;
use super::position::Position;
use super::rules::{Class, Rules};
use super::square::{BACK_RANKS, Color, Square, squares};

/// Why a FEN is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum FenError {
    /// Too few or too many fields.
    #[error("a FEN has 6 fields, of which the last three may be left out, but this has {0}")]
    FieldCount(usize),
    /// Too few or too many ranks.
    #[error("the board must have 8 ranks, not {0}")]
    RankCount(usize),
    /// A rank, from 1 to 8, is too short or too long.
    #[error("rank {0} does not have 8 squares")]
    RankLength(u8),
    /// A character that is neither a piece nor a count of empty squares.
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    /// The second field is unreadable.
    #[error("the side to move must be w or b")]
    Turn,
    /// The third field is unreadable.
    #[error("{0:?} is not a castling right")]
    Castling(char),
    /// The fourth field is unreadable, or not on the rank given.
    #[error("the en passant square must be - or a square on rank {0}")]
    EnPassant(u8),
    /// The named counter is unreadable.
    #[error("the {0} must be a whole number from 0 to 65535")]
    Counter(&'static str),
    /// A side has no king, or several.
    #[error("{0} must have one king, not {1}")]
    KingCount(Color, u32),
    /// A pawn stands on the first or last rank.
    #[error("the pawn on {0} is on a back rank")]
    PawnOnBackRank(Square),
    /// The side that has just moved is in check.
    #[error("{0} is in check, but it is not {0}'s turn")]
    WaitingSideInCheck(Color),
}

impl Position {
    /// Reads a FEN, X-FEN or Shredder-FEN, with or without its counters, its en passant square or a closing `;`.
    ///
    /// Castling and en passant rights that the pieces do not support are dropped.
    pub fn from_fen(rules: &Rules, fen: &str) -> Result<Self, FenError> {
        let fen = fen.trim_end().trim_end_matches(';');
        let fields: Vec<&str> = fen.split_whitespace().take(7).collect();
        let (&[placement, turn, castling], rest) = fields
            .split_first_chunk()
            .filter(|(_, rest)| rest.len() <= 3)
            .ok_or_else(|| FenError::FieldCount(fen.split_whitespace().count()))?;
        let (&en_passant, counters) = rest.split_first().unwrap_or((&"-", &[]));

        let mut position = Self::EMPTY;
        position.read_placement(rules, placement)?;
        position.turn = match turn {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            _ => return Err(FenError::Turn),
        };
        position.validate(rules)?;
        for right in castling.chars().filter(|&right| right != '-') {
            position.read_castling_right(rules, right)?;
        }
        if en_passant != "-" {
            position.read_en_passant(rules, en_passant)?;
        }
        let counter = |index: usize, name| {
            let text = counters.get(index).unwrap_or(&"0");
            text.parse::<u16>().map_err(|_| FenError::Counter(name))
        };
        position.quiet_plies = counter(0, "halfmove clock")?;
        position.move_number = counter(1, "move number")?.max(1).into();
        Ok(position)
    }

    fn read_placement(&mut self, rules: &Rules, placement: &str) -> Result<(), FenError> {
        let count = placement.split('/').count();
        if count != 8 {
            return Err(FenError::RankCount(count));
        }
        for (rank, text) in (0..8).rev().zip(placement.split('/')) {
            let mut file = 0;
            for letter in text.chars() {
                if file >= 8 {
                    return Err(FenError::RankLength(rank + 1));
                }
                if let '1'..='9' = letter {
                    file += letter as u8 - b'0';
                } else {
                    let role = rules.role(letter).ok_or(FenError::UnknownPiece(letter))?;
                    self.put(Color::of_letter(letter), role, Square::new(file, rank));
                    file += 1;
                }
            }
            if file != 8 {
                return Err(FenError::RankLength(rank + 1));
            }
        }
        Ok(())
    }

    fn validate(&self, rules: &Rules) -> Result<(), FenError> {
        for color in Color::BOTH {
            let kings = self.pieces(color, Class::King).count_ones();
            if kings != 1 {
                return Err(FenError::KingCount(color, kings));
            }
        }
        if let Some(pawn) = Square::first(self.class(Class::Pawn) & BACK_RANKS) {
            return Err(FenError::PawnOnBackRank(pawn));
        }
        if self.is_attacked(rules, self.king(!self.turn), self.turn, self.occupied()) {
            return Err(FenError::WaitingSideInCheck(!self.turn));
        }
        Ok(())
    }

    fn read_castling_right(&mut self, rules: &Rules, right: char) -> Result<(), FenError> {
        let color = Color::of_letter(right);
        let (king, home) = (self.king(color), color.rank(0));
        let rook = match right.to_ascii_lowercase() {
            'k' => self.outermost_rook(color, true),
            'q' => self.outermost_rook(color, false),
            file @ 'a'..='h' => Some(Square::new(file as u8 - b'a', home)),
            _ => return Err(FenError::Castling(right)),
        };
        let supported = |&rook: &Square| {
            let wing_is_free = squares(self.castling & self.side(color))
                .all(|other| is_kingside(king, other) != is_kingside(king, rook));
            let files_fit = rules.chess960 || (king.file() == 4 && matches!(rook.file(), 0 | 7));
            king.rank() == home && self.has_rook(color, rook) && files_fit && wing_is_free
        };
        self.castling |= rook.filter(supported).map_or(0, Square::bit);
        Ok(())
    }

    fn has_rook(&self, color: Color, square: Square) -> bool {
        self.letter_at(square) == Some(color.cased('R'))
    }

    /// The rook that `K` or `Q` means in X-FEN.
    fn outermost_rook(&self, color: Color, kingside: bool) -> Option<Square> {
        let king = self.king(color);
        let mut rooks = (0..8)
            .map(|file| Square::new(file, color.rank(0)))
            .filter(|&rook| self.has_rook(color, rook) && is_kingside(king, rook) == kingside);
        if kingside { rooks.next_back() } else { rooks.next() }
    }

    fn read_en_passant(&mut self, rules: &Rules, text: &str) -> Result<(), FenError> {
        let (rank, forward) = (self.turn.rank(5), self.turn.forward());
        let passed = Square::parse(text.to_ascii_lowercase().as_bytes())
            .filter(|square| square.rank() == rank)
            .ok_or(FenError::EnPassant(rank + 1))?;
        let path = passed.bit() | passed.offset(forward).bit();
        let pawn = passed.offset(-forward).bit();
        if self.occupied() & path == 0 && self.pieces(!self.turn, Class::Pawn) & pawn != 0 {
            self.offer_en_passant(rules, passed);
        }
        Ok(())
    }

    /// Writes X-FEN, which for orthodox chess is FEN. En passant is named only when it is legal.
    pub fn fen(&self) -> String {
        let mut text = String::with_capacity(96);
        for rank in (0..8).rev() {
            let mut gap = 0;
            for file in 0..8 {
                let letter = self.letter_at(Square::new(file, rank));
                gap += u8::from(letter.is_none());
                if gap > 0 && (letter.is_some() || file == 7) {
                    text.push(char::from(b'0' + gap));
                    gap = 0;
                }
                text.extend(letter);
            }
            text.push(if rank > 0 { '/' } else { ' ' });
        }
        text.push_str(self.turn.pick("w ", "b "));
        self.write_castling(&mut text);
        text.push(' ');
        match self.en_passant {
            Some(square) => text.extend(square.letters()),
            None => text.push('-'),
        }
        text + &format!(" {} {}", self.quiet_plies, self.move_number)
    }

    fn write_castling(&self, text: &mut String) {
        if self.castling == 0 {
            text.push('-');
        }
        for color in Color::BOTH {
            for (kingside, wing) in [(true, 'k'), (false, 'q')] {
                let rook = squares(self.castling & self.side(color))
                    .find(|&rook| is_kingside(self.king(color), rook) == kingside);
                if let Some(rook) = rook {
                    let outermost = self.outermost_rook(color, kingside) == Some(rook);
                    text.push(color.cased(if outermost { wing } else { rook.letters()[0] }));
                }
            }
        }
    }
}
