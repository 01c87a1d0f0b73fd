//! The board, who attacks what on it, and how a move changes it.

use super::attacks::{self, table};
use super::castling;
use super::moves::{Move, MoveKind};
use super::rules::{Class, Role, Rules};
use super::square::{Bitboard, Color, Square, rank_set, squares};
use crate::hash::mix;

/// Zobrist keys by colour, letter and square.
static KEYS: [[[u64; 64]; 32]; 2] = table!(2, [[0; 64]; 32], |color| {
    table!(32, [0; 64], |letter| { table!(64, 0, |square| mix(((color * 32 + letter) * 64 + square) as u64)) })
});

/// A valid chess position, without its history. Use it with the [`Rules`] that it was read under.
///
/// A search copies it, plays a move on the copy, and reads the pieces as bitboards:
///
/// ```
/// use boardhall_core::chess::{Class, Color, Position, Rules, squares};
///
/// let rules = Rules::standard();
/// let position = Position::from_fen(&rules, "4k3/8/8/3q4/8/2N5/8/4K3 w - -")?;
/// let mut captures = Vec::new();
/// position.for_each_capture_or_promotion(&rules, |capture| captures.push(capture));
/// assert_eq!(position.victim(captures[0]).map(|role| role.class()), Some(Class::Queen));
///
/// let mut next = position;
/// next.apply(&rules, captures[0]);
/// let knights = squares(next.pieces(Color::White, Class::Knight));
/// let mobility: u32 = knights.map(|knight| next.attacks_from(&rules, knight).count_ones()).sum();
/// assert_eq!(mobility, 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    colors: [Bitboard; 2],
    classes: [Bitboard; 8],
    roles: [Option<Role>; 64],
    placement_hash: u64,
    /// The rooks that may still castle.
    pub(super) castling: Bitboard,
    /// Set only when the capture is legal, so that like positions compare equal.
    pub(super) en_passant: Option<Square>,
    pub(super) turn: Color,
    /// Plies since the last capture or pawn move.
    pub(super) quiet_plies: u16,
    pub(super) move_number: u32,
}

impl Position {
    pub(super) const EMPTY: Self = Self {
        colors: [0; 2],
        classes: [0; 8],
        roles: [None; 64],
        placement_hash: 0,
        castling: 0,
        en_passant: None,
        turn: Color::White,
        quiet_plies: 0,
        move_number: 1,
    };

    /// The side to move.
    #[inline]
    pub fn turn(&self) -> Color {
        self.turn
    }

    /// Plies since the last capture or pawn move.
    #[inline]
    pub fn quiet_plies(&self) -> u16 {
        self.quiet_plies
    }

    /// A Zobrist hash of all that makes positions the same for repetition.
    #[inline]
    pub fn key(&self) -> u64 {
        // Castling rooks, en passant squares and the bit for the turn lie on different ranks.
        let rights = self.castling | self.en_passant.map_or(0, Square::bit) | self.turn.pick(1 << 24, 1 << 32);
        self.placement_hash ^ mix(rights)
    }

    /// Whether the side to move is in check.
    #[inline]
    pub fn in_check(&self, rules: &Rules) -> bool {
        self.is_attacked(rules, self.king(self.turn), !self.turn, self.occupied())
    }

    /// Plays a move that [`Position::for_each_move`] gave for this position.
    ///
    /// The move is trusted: any other leaves the position in an unspecified state.
    #[inline]
    pub fn apply(&mut self, rules: &Rules, legal: Move) {
        let (us, Move { from, to, kind }) = (self.turn, legal);
        let Some(role) = self.take(us, from) else {
            return;
        };
        self.quiet_plies = self.quiet_plies.saturating_add(1);
        if kind == MoveKind::Castle {
            let (king_to, rook_to) = castling::destinations(from, to);
            if let Some(rook) = self.take(us, to) {
                self.put(us, rook, rook_to);
            }
            self.put(us, role, king_to);
        } else {
            if self.take(!us, self.victim_square(legal)).is_some() || role == Role::PAWN {
                self.quiet_plies = 0;
            }
            match kind {
                MoveKind::Promotion(promoted) => self.put(us, promoted, to),
                _ => self.put(us, role, to),
            }
        }

        self.castling &= !(from.bit() | to.bit());
        if role == Role::KING {
            self.castling &= !rank_set(us.rank(0));
        }
        self.move_number = self.move_number.saturating_add(us.pick(0, 1));
        self.turn = !us;
        self.en_passant = None;
        if role == Role::PAWN && from.index().abs_diff(to.index()) == 16 {
            self.offer_en_passant(rules, from.offset(us.forward()));
        }
    }

    /// The same board with the other side to move, and no en passant; `None` when in check.
    #[inline]
    pub fn after_null_move(&self, rules: &Rules) -> Option<Self> {
        (!self.in_check(rules)).then_some(Self { turn: !self.turn, en_passant: None, ..*self })
    }

    /// Records the square that an enemy pawn just passed, if it can be taken there.
    #[inline]
    pub(super) fn offer_en_passant(&mut self, rules: &Rules, passed: Square) {
        if self.en_passant_captures(rules, passed).next().is_some() {
            self.en_passant = Some(passed);
        }
    }

    #[inline]
    pub(super) fn en_passant_captures(&self, rules: &Rules, to: Square) -> impl Iterator<Item = Move> {
        squares(attacks::pawn(!self.turn, to) & self.pieces(self.turn, Class::Pawn))
            .map(move |from| Move { from, to, kind: MoveKind::EnPassant })
            .filter(move |&capture| self.keeps_king_safe(rules, capture))
    }

    /// Tries out any move but castling. It is right for all pieces, and slower than pin masks.
    pub(super) fn keeps_king_safe(&self, rules: &Rules, tried: Move) -> bool {
        let king = self.king(self.turn);
        let king = if tried.from == king { tried.to } else { king };
        let victim = self.victim_square(tried).bit();
        let occupied = (self.occupied() & !tried.from.bit() & !victim) | tried.to.bit();
        self.attackers(rules, king, !self.turn, occupied) & !victim == 0
    }

    /// Where the piece that a move takes would stand.
    #[inline]
    pub(super) fn victim_square(&self, legal: Move) -> Square {
        match legal.kind {
            MoveKind::EnPassant => legal.to.offset(-self.turn.forward()),
            _ => legal.to,
        }
    }

    /// The piece that a move takes, en passant or otherwise.
    #[inline]
    pub fn victim(&self, legal: Move) -> Option<Role> {
        self.role_at(self.victim_square(legal)).filter(|_| legal.kind != MoveKind::Castle)
    }

    /// The FEN letter of the piece that a move takes.
    pub(super) fn captured(&self, legal: Move) -> Option<char> {
        self.victim(legal).map(|role| (!self.turn).cased(role.letter()))
    }

    /// The squares that the piece on a square attacks or defends, pinned or not.
    #[inline]
    pub fn attacks_from(&self, rules: &Rules, from: Square) -> Bitboard {
        let Some(role) = self.role_at(from) else {
            return 0;
        };
        let occupied = self.occupied();
        match role.class() {
            Class::Pawn => attacks::pawn(self.color_at(from), from),
            Class::Knight => attacks::knight(from),
            Class::Bishop => attacks::bishop(from, occupied),
            Class::Rook => attacks::rook(from, occupied),
            Class::Queen => attacks::bishop(from, occupied) | attacks::rook(from, occupied),
            Class::King if !rules.fairy_king => attacks::king(from),
            Class::King | Class::Fairy => rules.attacks(role, from, occupied),
        }
    }

    #[inline]
    pub(super) fn is_attacked(&self, rules: &Rules, target: Square, by: Color, occupied: Bitboard) -> bool {
        self.attackers(rules, target, by, occupied) != 0
    }

    #[inline]
    fn attackers(&self, rules: &Rules, target: Square, by: Color, occupied: Bitboard) -> Bitboard {
        let mut found = self.leaping_attackers(target, by);
        let diagonal = self.sliders(by, Class::Bishop);
        if diagonal & attacks::diagonals(target) != 0 {
            found |= diagonal & attacks::bishop(target, occupied);
        }
        let orthogonal = self.sliders(by, Class::Rook);
        if orthogonal & attacks::orthogonals(target) != 0 {
            found |= orthogonal & attacks::rook(target, occupied);
        }
        let mut fairies = self.pieces(by, Class::Fairy);
        if rules.fairy_king {
            fairies |= self.pieces(by, Class::King);
        } else {
            found |= self.pieces(by, Class::King) & attacks::king(target);
        }
        if fairies != 0 {
            found |= self.attackers_among(rules, fairies, target, occupied);
        }
        found
    }

    #[cold]
    fn attackers_among(&self, rules: &Rules, pieces: Bitboard, target: Square, occupied: Bitboard) -> Bitboard {
        let attacks_target =
            |&from: &Square| self.role_at(from).is_some_and(|role| rules.hits(role, from, target, occupied));
        squares(pieces).filter(attacks_target).fold(0, |set, from| set | from.bit())
    }

    /// The pawns and knights that attack a square.
    #[inline]
    pub(super) fn leaping_attackers(&self, target: Square, by: Color) -> Bitboard {
        (attacks::pawn(!by, target) & self.pieces(by, Class::Pawn))
            | (attacks::knight(target) & self.pieces(by, Class::Knight))
    }

    #[inline]
    pub(super) fn put(&mut self, color: Color, role: Role, square: Square) {
        self.roles[square.index()] = Some(role);
        self.toggle(color, role, square);
    }

    #[inline]
    fn take(&mut self, color: Color, square: Square) -> Option<Role> {
        let role = self.roles[square.index()].take()?;
        self.toggle(color, role, square);
        Some(role)
    }

    #[inline]
    fn toggle(&mut self, color: Color, role: Role, square: Square) {
        self.colors[color as usize] ^= square.bit();
        self.classes[role.class_index()] ^= square.bit();
        self.placement_hash ^= KEYS[color as usize][role.letter_index()][square.index()];
    }

    /// The piece on a square.
    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square.index()]
    }

    /// The FEN letter of the piece on a square.
    pub(super) fn letter_at(&self, square: Square) -> Option<char> {
        self.role_at(square).map(|role| self.color_at(square).cased(role.letter()))
    }

    /// The owner of a square that is known to be occupied.
    #[inline]
    fn color_at(&self, square: Square) -> Color {
        if self.side(Color::White) & square.bit() != 0 { Color::White } else { Color::Black }
    }

    #[inline]
    pub(super) fn occupied(&self) -> Bitboard {
        self.colors[0] | self.colors[1]
    }

    /// All of a side's pieces.
    #[inline]
    pub fn side(&self, color: Color) -> Bitboard {
        self.colors[color as usize]
    }

    #[inline]
    pub(super) fn class(&self, class: Class) -> Bitboard {
        self.classes[class as usize]
    }

    /// A side's pieces of one class.
    #[inline]
    pub fn pieces(&self, color: Color, class: Class) -> Bitboard {
        self.side(color) & self.class(class)
    }

    /// A side's bishops or rooks, together with its queens.
    #[inline]
    pub(super) fn sliders(&self, color: Color, class: Class) -> Bitboard {
        self.side(color) & (self.class(class) | self.class(Class::Queen))
    }

    /// Where a side's king stands.
    #[inline]
    pub fn king(&self, color: Color) -> Square {
        Square::lowest(self.pieces(color, Class::King))
    }
}
