//! Reading UCI and SAN as people type them.

use super::illegal::IllegalMove;
use super::moves::{Move, MoveKind};
use super::position::Position;
use super::rules::{Role, Rules};
use super::square::{A_FILE, Bitboard, Square, rank_set, squares};
use crate::MoveError;
use crate::error::shorten;

const EXPECTED: &str = "UCI or SAN, such as g1f3 or Nf3";

/// What a text says about a move.
pub(super) struct Pattern {
    /// Absent in UCI, where the square says it all.
    pub(super) role: Option<Role>,
    /// The squares that the move may start from.
    origins: Bitboard,
    pub(super) to: Square,
    pub(super) promotion: Option<char>,
}

impl Pattern {
    /// Reads `[file][rank]square[promotion]`, in lower case.
    fn parse(role: Option<Role>, text: &[u8]) -> Option<Self> {
        let (text, promotion) = match text {
            [rest @ .., letter @ b'a'..=b'z'] => (rest, Some(char::from(*letter))),
            _ => (text, None),
        };
        let (origin, to) = text.split_last_chunk::<2>()?;
        let to = Square::parse(to)?;
        let origin = origin.strip_suffix(b"x").unwrap_or(origin);
        let (role, origins) = match *origin {
            [] if role.is_none() => (Some(Role::PAWN), A_FILE << to.file()),
            [] => (role, !0),
            // No pawn's move is written `cc6`.
            [file] if role.is_none() && file == to.letters()[0] as u8 => return None,
            [file @ b'a'..=b'h'] => (role.or(Some(Role::PAWN)), A_FILE << (file - b'a')),
            [rank @ b'1'..=b'8'] => (Some(role?), rank_set(rank - b'1')),
            _ => (role, Square::parse(origin)?.bit()),
        };
        Some(Self { role, origins, to, promotion })
    }

    /// The starting square, if the text gave it in full.
    pub(super) fn origin(&self) -> Option<Square> {
        Square::first(self.origins).filter(|_| self.origins.is_power_of_two())
    }
}

impl Position {
    /// Reads a move in UCI or SAN, as people type them, or says why it cannot be played.
    pub fn read_move(&self, rules: &Rules, text: &str) -> Result<Move, MoveError> {
        let unreadable = || MoveError::unreadable(text, EXPECTED);
        let bare = strip_decoration(text).ok_or_else(unreadable)?;
        let lower = bare.to_ascii_lowercase();
        match lower.replace('0', "o").as_str() {
            "oo" => return Ok(self.castle_on_wing(rules, true)?),
            "ooo" => return Ok(self.castle_on_wing(rules, false)?),
            _ => {}
        }

        let (&first, rest) = lower.as_bytes().split_first().ok_or_else(unreadable)?;
        let as_file = Pattern::parse(None, lower.as_bytes());
        let as_piece = rules.role(first.into()).and_then(|role| Pattern::parse(Some(role), rest));
        if self.has_foreign_letter(rules, &bare, as_file.as_ref(), as_piece.as_ref()) {
            return Err(MoveError::ForeignLetter(first.to_ascii_uppercase().into()));
        }
        let pattern = match (as_file, as_piece) {
            // A leading b is a file or a bishop. Its case decides, unless the typist used only one.
            (Some(file), Some(piece)) => {
                let is_uci = file.origin().is_some();
                let means_piece = if bare.starts_with(char::is_uppercase) {
                    !is_uci || bare.contains(char::is_lowercase)
                } else {
                    !is_uci && self.movers(rules, &file) == 0 && self.movers(rules, &piece) != 0
                };
                if means_piece { piece } else { file }
            }
            (file, piece) => file.or(piece).ok_or_else(unreadable)?,
        };
        self.find_move(rules, &pattern, text)
    }

    /// Whether the first letter may be another language's for a piece. Many of those also name a file, or a pawn.
    fn has_foreign_letter(
        &self,
        rules: &Rules,
        bare: &str,
        as_file: Option<&Pattern>,
        as_piece: Option<&Pattern>,
    ) -> bool {
        let Some((&first, rest)) = bare.as_bytes().split_first() else { return false };
        let Some(by_piece) = Pattern::parse(Some(Role::PAWN), &rest.to_ascii_lowercase()) else { return false };
        let can_go = |letter| {
            let role = rules.role(letter);
            role.is_some() && self.movers(rules, &Pattern { role, ..by_piece }) != 0
        };
        let is_capitalised = first.is_ascii_uppercase() && rest.iter().any(u8::is_ascii_lowercase);
        match (first.to_ascii_uppercase(), as_file, as_piece) {
            // Dutch for a knight.
            (b'P', _, Some(_)) => can_go('N'),
            (_, _, Some(_)) => false,
            (letter, None, None) => letter.is_ascii_uppercase() && rules.role(letter.into()).is_none(),
            // A phone capitalises `g1f3` and `exd5`. They stand, unless a piece could be meant. E is Welsh for a bishop.
            (_, Some(file), None) if let Some(origin) = file.origin() => {
                let others = Pattern { role: None, origins: by_piece.origins & !origin.bit(), ..by_piece };
                let rivals = |from| Pattern { role: self.role_at(from), origins: A_FILE << from.file(), ..by_piece };
                is_capitalised
                    && squares(self.movers(rules, &others))
                        .any(|from| self.movers(rules, &rivals(from)).count_ones() > 1)
            }
            (b'E', Some(_), None) => is_capitalised && can_go('B'),
            // In capitals throughout, `CXD5` is the pawn's only if no piece that has this letter elsewhere could take.
            (letter, Some(_), None) => {
                let meanings = match letter {
                    b'A' | b'F' | b'G' => "B",
                    b'C' => "N",
                    b'D' => "Q",
                    b'H' => "QN",
                    _ => "",
                };
                is_capitalised || (first == letter && meanings.chars().any(can_go))
            }
        }
    }

    fn find_move(&self, rules: &Rules, pattern: &Pattern, text: &str) -> Result<Move, MoveError> {
        let pieces = self.named_pieces(pattern);
        let mut found = Vec::new();
        self.for_each_move(rules, |legal| {
            let fits = legal.to == pattern.to && pieces & legal.from.bit() != 0;
            if fits && legal.kind != MoveKind::Castle {
                found.push(legal);
            }
        });
        let Some(first) = found.first() else {
            return Ok(match self.castling_wing(rules, pattern) {
                Some(kingside) => self.castle_on_wing(rules, kingside)?,
                None => return Err(self.explain(rules, pattern).into()),
            });
        };

        let promotes = matches!(first.kind, MoveKind::Promotion(_));
        found.retain(|legal| match legal.kind {
            MoveKind::Promotion(role) => pattern.promotion == Some(role.letter().to_ascii_lowercase()),
            _ => pattern.promotion.is_none(),
        });
        match found[..] {
            [only] => Ok(only),
            [] if promotes => {
                let choices = rules.promotions.iter().map(|role| role.letter()).collect();
                Err(IllegalMove::PromotionChoice(choices).into())
            }
            [] => Err(IllegalMove::NotAPromotion.into()),
            _ => Err(MoveError::Ambiguous {
                text: shorten(text.trim(), 32),
                candidates: found.iter().map(|&legal| self.san(rules, legal).into()).collect(),
            }),
        }
    }

    /// Whether a pattern asks to castle by squares, and if so whether on the king's side.
    fn castling_wing(&self, rules: &Rules, pattern: &Pattern) -> Option<bool> {
        let (king, to) = (self.king(self.turn), pattern.to);
        let home = self.turn.rank(0);
        let is_king_along_home = pattern.origin() == Some(king)
            && self.named_pieces(pattern) != 0
            && pattern.promotion.is_none()
            && (king.rank(), to.rank()) == (home, home);
        let takes_rook = self.castling & to.bit() != 0;
        let steps_twice = !rules.chess960 && king.file() == 4 && matches!(to.file(), 2 | 6);
        (is_king_along_home && (takes_rook || steps_twice)).then(|| to.file() > king.file())
    }

    /// The pieces of the side to move that a pattern could mean.
    fn named_pieces(&self, pattern: &Pattern) -> Bitboard {
        squares(pattern.origins & self.side(self.turn))
            .filter(|&from| pattern.role.is_none() || pattern.role == self.role_at(from))
            .fold(0, |set, from| set | from.bit())
    }

    /// The named pieces that could reach the target, were checks no concern.
    pub(super) fn movers(&self, rules: &Rules, pattern: &Pattern) -> Bitboard {
        let reaches = |&from: &Square| {
            let en_passant = self.en_passant == Some(pattern.to)
                && self.role_at(from) == Some(Role::PAWN)
                && super::attacks::pawn(self.turn, from) & pattern.to.bit() != 0;
            en_passant || self.reach(rules, from, self.occupied()) & pattern.to.bit() != 0
        };
        squares(self.named_pieces(pattern)).filter(reaches).fold(0, |set, from| set | from.bit())
    }
}

/// Keeps a move's letters and digits, without `e.p.`. It is `None` if the rest is no decoration.
fn strip_decoration(text: &str) -> Option<String> {
    const LONGEST: usize = 12;
    let mut bare = String::new();
    for letter in text.chars() {
        if letter.is_ascii_alphanumeric() && bare.len() < LONGEST {
            bare.push(letter);
        } else if !letter.is_whitespace() && !"+#!?=-–—:×().".contains(letter) {
            return None;
        }
    }
    if bare.to_ascii_lowercase().ends_with("ep") {
        bare.truncate(bare.len() - 2);
    }
    Some(bare)
}
