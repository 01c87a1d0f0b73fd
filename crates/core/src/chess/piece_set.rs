//! The pieces of one game: a variant's own, with any changes that the options make.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use super::betza::Betza;
use super::options::ChessOptions;
use super::rules::Rules;
use super::variant::Variant;
use crate::OptionsError;
use crate::error::shorten;

const ORTHODOX_LETTERS: &str = "KQRBN";

static PRESETS: LazyLock<[PieceSet; 8]> = LazyLock::new(|| Variant::ALL.map(PieceSet::of));

/// Rules, together with the words that they were made from.
#[derive(Clone, Debug)]
pub(super) struct PieceSet {
    pub(super) rules: Rules,
    definitions: BTreeMap<char, Betza>,
}

/// A piece set that is cheap to copy. Every game of a variant shares its preset.
#[derive(Clone, Debug)]
pub(super) enum SharedPieces {
    Preset(&'static PieceSet),
    Custom(Arc<PieceSet>),
}

impl Deref for SharedPieces {
    type Target = PieceSet;

    #[inline]
    fn deref(&self) -> &PieceSet {
        match self {
            Self::Preset(set) => set,
            Self::Custom(set) => set,
        }
    }
}

impl SharedPieces {
    /// Options that only restate the variant's pieces give its preset.
    pub(super) fn new(variant: Variant, options: &ChessOptions) -> Result<Self, OptionsError> {
        let preset = &PRESETS[variant as usize];
        let mut changes = read_definitions(&options.pieces)?;
        changes.retain(|&letter, betza| !preset.already_has(letter, betza));
        let promotions = options.promotions.as_deref().filter(|letters| !preset.already_promotes_to(letters));
        if changes.is_empty() && promotions.is_none() {
            return Ok(Self::Preset(preset));
        }

        let mut set = preset.clone();
        for (letter, betza) in changes {
            set = set.with_piece(letter, betza)?;
        }
        if let Some(letters) = promotions {
            set = set.with_promotions(letters)?;
        }
        Ok(Self::Custom(Arc::new(set)))
    }
}

impl PieceSet {
    #[expect(clippy::expect_used, reason = "the presets are constants, and each one is tested")]
    fn of(variant: Variant) -> Self {
        let mut set = Self { rules: Rules::standard(), definitions: BTreeMap::new() };
        if variant == Variant::Chess960 {
            set.rules = set.rules.with_chess960_castling();
        }
        for &(letter, text) in variant.pieces() {
            set = set.with_piece(letter, Betza::parse(text).expect("valid Betza")).expect("a valid letter");
        }
        set.with_promotions(&Vec::from_iter(variant.promotions().chars())).expect("valid promotions")
    }

    fn with_piece(mut self, letter: char, betza: Betza) -> Result<Self, OptionsError> {
        let rules = self.rules.with_piece(letter, betza.movement.clone());
        self.rules =
            rules.ok_or_else(|| OptionsError::invalid("pieces", "P is the pawn, which cannot be redefined"))?;
        self.definitions.insert(letter, betza);
        Ok(self)
    }

    fn with_promotions(mut self, letters: &[char]) -> Result<Self, OptionsError> {
        let refuse = |cause: String| OptionsError::invalid("promotions", cause);
        for &letter in letters {
            if matches!(letter.to_ascii_uppercase(), 'K' | 'P') {
                return Err(refuse(format!("a pawn cannot become {letter:?}")));
            } else if self.rules.role(letter).is_none() {
                return Err(refuse(format!("{letter:?} is not a piece: define it in pieces")));
            }
        }
        let rules = self.rules.with_promotions(&String::from_iter(letters));
        self.rules = rules.ok_or_else(|| refuse("must name at least one piece".to_owned()))?;
        Ok(self)
    }

    fn already_has(&self, letter: char, betza: &Betza) -> bool {
        let is_same = |known: &Betza| known.movement == betza.movement;
        match self.definitions.get(&letter) {
            Some(known) => is_same(known),
            // An orthodox piece's letter is also its Betza string.
            None => {
                ORTHODOX_LETTERS.contains(letter) && Betza::parse(&letter.to_string()).is_ok_and(|own| is_same(&own))
            }
        }
    }

    fn already_promotes_to(&self, letters: &[char]) -> bool {
        let own = self.promotions();
        letters.iter().all(|letter| own.contains(&letter.to_ascii_uppercase()))
            && own.iter().all(|own| letters.iter().any(|letter| letter.eq_ignore_ascii_case(own)))
    }

    fn promotions(&self) -> Vec<char> {
        self.rules.promotions.iter().map(|role| role.letter()).collect()
    }

    /// The options `pieces` and `promotions` that give this set; for orthodox chess, neither.
    pub(super) fn options(&self) -> ChessOptions {
        let promotions = self.promotions();
        let is_orthodox =
            self.definitions.is_empty() && Variant::Standard.promotions().chars().eq(promotions.iter().copied());
        ChessOptions {
            pieces: self.definitions.iter().map(|(letter, betza)| (letter.to_string(), betza.text.clone())).collect(),
            promotions: (!is_orthodox).then_some(promotions),
            ..ChessOptions::default()
        }
    }
}

/// A letter can be defined only once, so the alphabet bounds how many pieces there are.
fn read_definitions(pieces: &BTreeMap<String, String>) -> Result<BTreeMap<char, Betza>, OptionsError> {
    let refuse = |cause: String| OptionsError::invalid("pieces", cause);
    let mut definitions = BTreeMap::new();
    for (name, text) in pieces {
        let letter = match *name.trim().as_bytes() {
            [letter] if letter.is_ascii_alphabetic() => char::from(letter.to_ascii_uppercase()),
            _ => return Err(refuse(format!("{:?} is not one letter from A to Z", shorten(name, 32)))),
        };
        let betza = Betza::parse(text).map_err(|cause| refuse(format!("{letter}: {cause}")))?;
        if definitions.insert(letter, betza).is_some() {
            return Err(refuse(format!("{letter} is defined twice")));
        }
    }
    Ok(definitions)
}
