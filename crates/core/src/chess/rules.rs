//! Pieces as data, and the other rules that a position is read under.

use super::attacks;
use super::square::{Bitboard, Square};

/// How a piece moves and captures: any mix of leaps and rides. The default cannot move.
///
/// A step of (2, 1) stands for all its turns and mirror images, so it is the knight's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    leaps: Vec<(u8, u8)>,
    rides: Vec<(u8, u8)>,
}

impl Movement {
    /// Adds a single step, which jumps over anything in the way.
    #[must_use]
    pub fn leap(mut self, files: u8, ranks: u8) -> Self {
        add_step(&mut self.leaps, files, ranks);
        self
    }

    /// Adds a step that repeats in one direction for as long as it lands on empty squares.
    #[must_use]
    pub fn ride(mut self, files: u8, ranks: u8) -> Self {
        add_step(&mut self.rides, files, ranks);
        self
    }

    fn attacks(&self, from: Square, occupied: Bitboard) -> Bitboard {
        let leaps = self.leaps.iter().map(|&step| attacks::every_way(from.index(), step, !0));
        let rides = self.rides.iter().map(|&step| attacks::every_way(from.index(), step, occupied));
        leaps.chain(rides).fold(0, |all, set| all | set)
    }

    /// Traces only the ride that points at the target, so that a piece of many moves stays cheap.
    fn hits(&self, from: Square, target: Square, occupied: Bitboard) -> bool {
        let (files, ranks) = (from.file().abs_diff(target.file()), from.rank().abs_diff(target.rank()));
        let (long, short) = (files.max(ranks), files.min(ranks));
        let rides_there = |&step: &(u8, u8)| {
            long * step.1 == short * step.0 && attacks::every_way(from.index(), step, occupied) & target.bit() != 0
        };
        self.leaps.contains(&(long, short)) || self.rides.iter().any(rides_there)
    }

    /// The pieces of orthodox chess, apart from the pawn.
    fn orthodox() -> [(char, Class, Self); 5] {
        [
            ('N', Class::Knight, Self::default().leap(2, 1)),
            ('B', Class::Bishop, Self::default().ride(1, 1)),
            ('R', Class::Rook, Self::default().ride(1, 0)),
            ('Q', Class::Queen, Self::default().ride(1, 0).ride(1, 1)),
            ('K', Class::King, Self::default().leap(1, 0).leap(1, 1)),
        ]
    }
}

/// Keeps steps in one form and order, so that equal movements compare equal.
fn add_step(steps: &mut Vec<(u8, u8)>, files: u8, ranks: u8) {
    let step = (files.max(ranks), files.min(ranks));
    if let (1..=7, Err(place)) = (step.0, steps.binary_search(&step)) {
        steps.insert(place, step);
    }
}

/// How a piece moves, whatever its letter. Each class has a bitboard, and all but `Fairy` a fast path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// The pawn.
    Pawn,
    /// Any piece that moves just as a knight does.
    Knight,
    /// Any piece that moves just as a bishop does.
    Bishop,
    /// Any piece that moves just as a rook does.
    Rook,
    /// Any piece that moves just as a queen does.
    Queen,
    /// The royal piece, however it moves.
    King,
    /// Every other piece; [`Role::letter`] tells them apart.
    Fairy,
}

impl Class {
    /// The squares that such a piece attacks from a square. Empty for a pawn, a king or a fairy piece, whose attacks
    /// depend on its colour or on the rules.
    #[inline]
    pub fn attacks(self, from: Square, occupied: Bitboard) -> Bitboard {
        match self {
            Self::Knight => attacks::knight(from),
            Self::Bishop => attacks::bishop(from, occupied),
            Self::Rook => attacks::rook(from, occupied),
            Self::Queen => attacks::bishop(from, occupied) | attacks::rook(from, occupied),
            Self::Pawn | Self::King | Self::Fairy => 0,
        }
    }
}

/// A kind of piece, of either colour.
// One byte: the class in the top three bits, and the letter (A is 1) below.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Role(std::num::NonZeroU8);

impl Role {
    pub(super) const PAWN: Self = Self::new('P', Class::Pawn);
    pub(super) const KING: Self = Self::new('K', Class::King);

    const fn new(letter: char, class: Class) -> Self {
        let after_a = ((class as u8) << 5) | ((letter as u8 & 31) - 1);
        Self(std::num::NonZeroU8::MIN.saturating_add(after_a))
    }

    /// How it moves.
    #[inline]
    pub fn class(self) -> Class {
        use Class::{Bishop, Fairy, King, Knight, Pawn, Queen, Rook};
        [Pawn, Knight, Bishop, Rook, Queen, King, Fairy, Fairy][self.class_index()]
    }

    #[inline]
    pub(super) fn class_index(self) -> usize {
        usize::from(self.0.get() >> 5)
    }

    #[inline]
    pub(super) fn letter_index(self) -> usize {
        usize::from(self.0.get() & 31)
    }

    /// The letter, in upper case.
    #[inline]
    pub fn letter(self) -> char {
        char::from(b'@' + (self.0.get() & 31))
    }

    /// What a player calls it.
    pub(super) fn name(self) -> String {
        const NAMES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
        match NAMES.get(self.class_index()) {
            Some(&name) => name.to_owned(),
            None => format!("piece {}", self.letter()),
        }
    }
}

/// The pieces in play, what pawns become, and how castling is set up.
#[derive(Clone, Debug)]
pub struct Rules {
    /// Every piece but the pawn.
    pieces: Vec<(Role, Movement)>,
    pub(super) promotions: Vec<Role>,
    pub(super) fairy_king: bool,
    pub(super) chess960: bool,
}

impl Rules {
    /// Orthodox chess.
    pub fn standard() -> Self {
        let pieces: Vec<_> = Movement::orthodox()
            .into_iter()
            .map(|(letter, class, movement)| (Role::new(letter, class), movement))
            .collect();
        let roles = pieces.iter().rev().map(|&(role, _)| role);
        let promotions = roles.filter(|&role| role != Role::KING).collect();
        Self { pieces, promotions, fairy_king: false, chess960: false }
    }

    /// Lets the king and rooks castle from any files, and writes it as king takes rook.
    #[must_use]
    pub fn with_chess960_castling(mut self) -> Self {
        self.chess960 = true;
        self
    }

    /// Defines or redefines a piece; `None` unless the letter is from A to Z and not `P`.
    ///
    /// However they move, `K` is the royal piece and `R` is the one that it castles with.
    pub fn with_piece(mut self, letter: char, movement: Movement) -> Option<Self> {
        let letter = letter.to_ascii_uppercase();
        if !letter.is_ascii_uppercase() || letter == 'P' {
            return None;
        }
        let moves_as =
            Movement::orthodox().into_iter().find_map(|(_, class, orthodox)| (orthodox == movement).then_some(class));
        let role = if letter == 'K' {
            self.fairy_king = moves_as != Some(Class::King);
            Role::KING
        } else {
            let class = moves_as.filter(|&class| class != Class::King);
            Role::new(letter, class.unwrap_or(Class::Fairy))
        };
        self.pieces.retain(|(old, _)| old.letter() != letter);
        self.pieces.push((role, movement));
        for old in self.promotions.iter_mut().filter(|old| old.letter() == letter) {
            *old = role;
        }
        Some(self)
    }

    /// Sets what a pawn may become; `None` unless the letters are pieces other than `K` and `P`.
    pub fn with_promotions(mut self, letters: &str) -> Option<Self> {
        self.promotions.clear();
        for letter in letters.chars() {
            let role = self.role(letter).filter(|&role| role != Role::KING && role != Role::PAWN)?;
            if !self.promotions.contains(&role) {
                self.promotions.push(role);
            }
        }
        (!self.promotions.is_empty()).then_some(self)
    }

    /// Every kind of piece, the pawn included.
    pub fn roles(&self) -> impl Iterator<Item = Role> {
        self.pieces.iter().map(|&(role, _)| role).chain([Role::PAWN])
    }

    /// The piece with a letter, in either case.
    pub(super) fn role(&self, letter: char) -> Option<Role> {
        self.roles().find(|role| role.letter().eq_ignore_ascii_case(&letter))
    }

    /// Whether [`Rules::attacks`] would include one square.
    pub(super) fn hits(&self, role: Role, from: Square, target: Square, occupied: Bitboard) -> bool {
        let piece = self.pieces.iter().find(|(known, _)| *known == role);
        piece.is_some_and(|(_, movement)| movement.hits(from, target, occupied))
    }

    /// The attacks of any piece but a pawn, worked out from its data.
    pub fn attacks(&self, role: Role, from: Square, occupied: Bitboard) -> Bitboard {
        let piece = self.pieces.iter().find(|(known, _)| *known == role);
        piece.map_or(0, |(_, movement)| movement.attacks(from, occupied))
    }
}
