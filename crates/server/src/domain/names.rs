//! Which names are allowed, and when two count as the same.

use caseless::Caseless;
use icu_properties::CodePointMapData;
use icu_properties::props::JoiningType;
use rand::seq::IndexedRandom;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::canonical_combining_class;
use unicode_properties::{GeneralCategory, GeneralCategoryGroup, UnicodeGeneralCategory};
use unicode_security::confusable_detection::skeleton;
use uuid::Uuid;

use super::error::{Code, Result, quoted};
use super::limits::NAME_CHARS;

/// Keyboards add this after some emoji, unasked.
const EMOJI_STYLE: char = '\u{FE0F}';
const DOT_ABOVE: char = '\u{0307}';

/// What a deleted account is called.
pub const DELETED: &str = "Deleted player";
/// How the names of the built-in bots start.
const COMPUTER: &str = "Computer (level";

const ZERO_WIDTH_NON_JOINER: char = '\u{200C}';
const ZERO_WIDTH_JOINER: char = '\u{200D}';

/// A name with the two keys that keep it unique.
#[derive(Clone, Debug)]
pub struct StoredName {
    pub text: String,
    pub key: String,
    pub shape: String,
}

impl StoredName {
    /// The keys of a name whose usual ones belong to another that differs in `rn` and `m`. Unicode's skeleton takes
    /// those for the same, but Amie is not Arnie. They start like the usual keys, so a search still finds them.
    pub fn with_exact_keys(&self) -> Self {
        let exact = keyed(self.text.replace(['m', 'M'], "\u{E000}"));
        let (key, shape) = (format!("{}/{}", self.key, exact.key), format!("{}/{}", self.shape, exact.shape));
        Self { text: self.text.clone(), key, shape }
    }

    /// The keys to store, given the names that hold its usual or its exact keys, or else the name that it clashes with.
    pub fn beside(self, holders: &[Self]) -> Result<Self, String> {
        let exact = self.with_exact_keys();
        let clashes = |holder: &&Self| {
            let other = keyed(holder.text.clone()).with_exact_keys();
            !(self.text.is_ascii() && other.text.is_ascii()) || other.shares_a_key_with(&exact)
        };
        match holders.iter().find(clashes) {
            Some(holder) => Err(holder.text.clone()),
            None if holders.iter().any(|holder| holder.shares_a_key_with(&self)) => Ok(exact),
            None => Ok(self),
        }
    }

    pub fn shares_a_key_with(&self, other: &Self) -> bool {
        self.key == other.key || self.shape == other.shape
    }
}

/// A name that a player may take, unless another has it.
pub fn claim(typed: &str) -> Result<StoredName> {
    let name = check(typed)?;
    let unspaced = |text: &str| keyed(text.replace(' ', ""));
    let (claimed, deleted, computer) = (unspaced(&name.text), unspaced(DELETED), unspaced(COMPUTER));
    let is_deleted = claimed.key == deleted.key || claimed.shape == deleted.shape;
    if is_deleted || claimed.key.starts_with(&computer.key) || claimed.shape.starts_with(&computer.shape) {
        return Err(Code::NameTaken.because(format!("the name {} is reserved", quoted(&name.text))));
    }
    Ok(name)
}

/// A well-formed name, tidied.
pub fn check(typed: &str) -> Result<StoredName> {
    let refuse = |cause: String| Err(Code::InvalidRequest.because(format!("name: {cause}")));
    let text = tidy(typed);
    let length = text.chars().count();
    if !(1..=NAME_CHARS).contains(&length) {
        return refuse(format!("a name has 1 to {NAME_CHARS} characters, not {length}"));
    }
    if let Some((_, hidden)) = text.char_indices().find(|&(at, c)| is_invisible(c) && !is_needed_joiner(&text, at, c)) {
        return refuse(format!("U+{:04X} is a control or invisible character", u32::from(hidden)));
    }
    if text.starts_with(|c: char| c.general_category_group() == GeneralCategoryGroup::Mark) {
        return refuse("a name cannot start with a combining mark".to_owned());
    }
    // Each of these would be misread in a URL.
    if text.contains('/') {
        return refuse("a name cannot hold a /".to_owned());
    }
    if text.chars().all(|c| c == '.') {
        return refuse("a name cannot be only dots".to_owned());
    }
    if Uuid::try_parse(&text).is_ok() {
        return refuse("a name cannot be shaped like an id".to_owned());
    }
    Ok(keyed(text))
}

fn tidy(typed: &str) -> String {
    let words: Vec<_> = typed.trim().split(is_space).filter(|word| !word.is_empty()).collect();
    words.join(" ").chars().filter(|&c| c != EMOJI_STYLE).nfc().collect()
}

fn keyed(text: String) -> StoredName {
    let letters: String = text.nfkc().filter(|&c| !is_joiner(c)).collect();
    // Case and looks do not commute: "AIice" has the case of "aiice", and the looks of "Alice".
    let key = looks(&fold(&text));
    // The second pass is for capitals, whose small forms have look-alikes of their own.
    let shape = looks(&fold(&looks(&letters)));
    StoredName { text, key, shape }
}

/// Unicode's skeleton, less the marks that can hide: a repeated one, and a dot on a dotted or tall letter.
fn looks(text: &str) -> String {
    let mut seen = String::new();
    for c in skeleton(text) {
        let is_repeat = c.general_category() == GeneralCategory::NonspacingMark && seen.ends_with(c);
        let is_second_dot = c == DOT_ABOVE && seen.ends_with(['i', 'j', 'l']);
        if !is_repeat && !is_second_dot {
            seen.push(c);
        }
    }
    seen
}

/// The start of a name, as typed into a search box.
pub struct NamePrefix {
    /// Starts the key of every name that matches, and of some that only look as if they did.
    pub key: String,
    letters: String,
}

impl NamePrefix {
    pub fn new(typed: &str) -> Self {
        let folded = fold(&tidy(typed));
        Self { key: looks(&folded), letters: folded.nfd().collect() }
    }

    pub fn starts(&self, name: &str) -> bool {
        fold(name).nfd().collect::<String>().starts_with(&self.letters)
    }
}

/// Whether two names differ only in letter case, Unicode form or the kind of apostrophe.
pub fn same(one: &str, other: &str) -> bool {
    // Turkish has a dotted and a dotless i in each case.
    let plain = |name| {
        let letters: String = fold(name).nfd().collect();
        letters.replace('ı', "i").replace("i\u{307}", "i").replace(['’', '‘', 'ʼ', '′', '`'], "'")
    };
    plain(one) == plain(other)
}

/// The nearest usable name to one that comes from elsewhere. Each further `attempt` is less likely to be taken.
pub fn adjust(wanted: &str, attempt: u32) -> Result<StoredName> {
    if attempt == 0
        && let Ok(name) = claim(wanted)
    {
        return Ok(name);
    }
    let suffix = match attempt {
        0 => String::new(),
        1 => " 2".to_owned(),
        _ => format!(" {}", rand::random_range(3..10_u64.pow(attempt))),
    };
    let spaced = wanted.replace(|c: char| c == '/' || c.is_whitespace(), " ");
    let visible = tidy(&spaced.replace(is_invisible, ""));
    let stem: String = visible.chars().take(NAME_CHARS - suffix.len()).collect();
    match claim(&stem) {
        Ok(_) => claim(&(stem + &suffix)),
        Err(_) => claim(&generate(attempt)),
    }
}

/// Each further `attempt` has more digits, and so less chance of being taken.
pub fn generate(attempt: u32) -> String {
    const MOODS: [&str; 12] =
        ["Bold", "Brisk", "Calm", "Clever", "Eager", "Gentle", "Keen", "Lucky", "Merry", "Nimble", "Quiet", "Swift"];
    const ANIMALS: [&str; 12] =
        ["Badger", "Crane", "Falcon", "Fox", "Hare", "Heron", "Lynx", "Marten", "Otter", "Owl", "Raven", "Wren"];
    let pick = |words: &[&'static str]| words.choose(&mut rand::rng()).copied().unwrap_or_default();
    let least = 10_u64.pow(attempt + 1);
    format!("{}{}{}", pick(&MOODS), pick(&ANIMALS), rand::random_range(least..least * 10))
}

pub(super) fn fold(text: &str) -> String {
    text.nfkc().filter(|&c| !is_joiner(c)).default_case_fold().nfkc().collect()
}

fn is_joiner(c: char) -> bool {
    matches!(c, ZERO_WIDTH_NON_JOINER | ZERO_WIDTH_JOINER)
}

/// Whether `c`, at byte `at`, is a joiner in a place where it changes how its script is drawn, as UTS 39 lists them.
fn is_needed_joiner(text: &str, at: usize, c: char) -> bool {
    const VIRAMA: u8 = 9;
    let (before, after) = (text[..at].chars().rev(), text[at + c.len_utf8()..].chars());
    let is_letter = |c: char| c.general_category_group() == GeneralCategoryGroup::Letter;
    let follows_virama = before.clone().next().is_some_and(|c| canonical_combining_class(c) == VIRAMA)
        && before.clone().find(|c| c.general_category_group() != GeneralCategoryGroup::Mark).is_some_and(is_letter);
    let joining = |c| CodePointMapData::<JoiningType>::new().get(c);
    let is_opaque = |joining: &JoiningType| *joining != JoiningType::Transparent;
    let breaks_a_join =
        matches!(before.map(joining).find(is_opaque), Some(JoiningType::LeftJoining | JoiningType::DualJoining))
            && matches!(after.map(joining).find(is_opaque), Some(JoiningType::RightJoining | JoiningType::DualJoining));
    (is_joiner(c) && follows_virama) || (c == ZERO_WIDTH_NON_JOINER && breaks_a_join)
}

fn is_space(c: char) -> bool {
    c.general_category() == GeneralCategory::SpaceSeparator
}

pub fn is_invisible(c: char) -> bool {
    use GeneralCategory::{LineSeparator, ParagraphSeparator};
    // Letters, marks and symbols by category, which draw nothing all the same.
    let is_blank = matches!(c,
        '\u{034F}' | '\u{115F}' | '\u{1160}' | '\u{17B4}' | '\u{17B5}' | '\u{180B}'..='\u{180F}' | '\u{2800}' | '\u{3164}'
        | '\u{FE00}'..='\u{FE0F}' | '\u{FFA0}' | '\u{FFFC}' | '\u{1D159}' | '\u{E0100}'..='\u{E01EF}');
    is_blank
        || c.general_category_group() == GeneralCategoryGroup::Other
        || matches!(c.general_category(), LineSeparator | ParagraphSeparator)
}
