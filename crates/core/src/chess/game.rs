//! A whole game of chess: a position, its history, and the ways that it ends.

use std::sync::Arc;

use compact_str::CompactString;

use super::checks::ChecksLeft;
use super::moves::Move;
use super::options::{self, ChessOptions, Draws};
use super::piece_set::SharedPieces;
use super::position::Position;
use super::rules::Rules;
use super::square::{Bitboard, Color, Square};
use super::variant::{HILL, Variant};
use crate::{Board, Game, MoveError, OptionInfo, OptionsError, Outcome, Reason, Seat};

/// How many occurrences of a position, or how many quiet plies, make a draw.
#[derive(Clone, Copy)]
struct DrawLimits {
    occurrences: usize,
    quiet_plies: u16,
}

const CLAIMABLE: DrawLimits = DrawLimits { occurrences: 3, quiet_plies: 100 };
const FORCED: DrawLimits = DrawLimits { occurrences: 5, quiet_plies: 150 };

/// Where a game began. A FEN is kept only if the variant does not fix it.
#[derive(Clone, Debug)]
enum Start {
    Usual,
    Shuffled(Arc<str>),
    Chosen(Arc<str>),
}

/// A game of chess, in any variant.
#[derive(Clone, Debug)]
pub struct Chess {
    position: Position,
    /// They run down only in Three-check.
    checks: ChecksLeft,
    /// Keys of the earlier positions that could still recur, which the move rule keeps few.
    earlier: Vec<u64>,
    ending: Option<Reason>,
    variant: Variant,
    pieces: SharedPieces,
    draws: Draws,
    /// A record may go on past any draw but stalemate.
    is_record: bool,
    start: Start,
}

impl Chess {
    /// A game for reading a record, which only mate, stalemate and a variant's own win can end.
    pub(crate) fn recorded(options: &ChessOptions) -> Result<Self, OptionsError> {
        let mut game = Self::start(options, 0)?;
        game.is_record = true;
        game.ending = game.judge();
        Ok(game)
    }

    /// The rules in play.
    pub fn rules(&self) -> &Rules {
        &self.pieces.rules
    }

    /// The board as it stands, which a search can copy cheaply.
    pub fn current(&self) -> &Position {
        &self.position
    }

    /// The [`Game::key`] of each earlier position that could come again, oldest first.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier
    }

    /// In Three-check, how many checks White and Black have still to give.
    pub fn checks_left(&self) -> Option<[u8; 2]> {
        (self.variant == Variant::ThreeCheck).then(|| Color::BOTH.map(|color| self.checks.of(color)))
    }

    /// The squares on which a king wins: none, except in King of the Hill.
    pub fn hill(&self) -> Bitboard {
        if self.variant == Variant::KingOfTheHill { HILL } else { 0 }
    }

    /// The side that has met the variant's own goal.
    fn variant_winner(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.variant.has_won(&self.position, self.checks, color))
    }

    /// The board and the count of checks that a move leads to.
    #[inline]
    fn after(&self, legal: Move) -> (Position, ChecksLeft) {
        let (mut position, mut checks) = (self.position, self.checks);
        position.apply(self.rules(), legal);
        if self.variant == Variant::ThreeCheck && position.in_check(self.rules()) {
            checks.count_one_by(self.position.turn);
        }
        (position, checks)
    }

    fn judge(&self) -> Option<Reason> {
        if self.variant_winner().is_some() {
            Some(Reason::VariantEnd)
        } else if self.position.count_moves(self.rules()) == 0 {
            Some(if self.in_check() { Reason::Checkmate } else { Reason::Stalemate })
        } else if self.is_record {
            None
        } else if !self.can_win(0) && !self.can_win(1) {
            Some(Reason::InsufficientMaterial)
        } else {
            self.draw_under(match self.draws {
                Draws::Automatic => CLAIMABLE,
                Draws::Claim => FORCED,
            })
        }
    }

    fn draw_under(&self, limits: DrawLimits) -> Option<Reason> {
        let key = self.key();
        if 1 + self.earlier.iter().filter(|&&earlier| earlier == key).count() >= limits.occurrences {
            Some(Reason::Repetition)
        } else {
            (self.position.quiet_plies >= limits.quiet_plies).then_some(Reason::MoveRule)
        }
    }
}

/// Reads a FEN as a variant writes it.
fn read_start(variant: Variant, rules: &Rules, fen: &str) -> Result<(Position, ChecksLeft), OptionsError> {
    let refuse = |cause| Err(OptionsError::invalid("position", cause));
    let (fen, checks) = ChecksLeft::take_from(fen)?;
    if checks.is_some() && variant != Variant::ThreeCheck {
        return refuse("only the variant three_check counts checks");
    }
    let checks = checks.unwrap_or(ChecksLeft::ALL);
    let position = Position::from_fen(rules, &fen).map_err(|cause| OptionsError::invalid("position", cause))?;
    if Color::BOTH.into_iter().all(|color| variant.has_won(&position, checks, color)) {
        return refuse("both sides have already won");
    }
    Ok((position, checks))
}

impl Game for Chess {
    const NAME: &'static str = "chess";
    const OPTIONS: &'static [OptionInfo] = options::DESCRIBED;
    type Options = ChessOptions;
    type Move = Move;

    fn start(options: &ChessOptions, seed: u64) -> Result<Self, OptionsError> {
        let variant = options.variant.as_deref().map_or(Ok(Variant::Standard), Variant::named)?;
        let pieces = SharedPieces::new(variant, options)?;
        let usual = read_start(variant, &pieces.rules, &variant.start(seed))?;
        let chosen = options.position.as_deref().map(|fen| read_start(variant, &pieces.rules, fen));
        let (position, checks) = chosen.unwrap_or(Ok(usual))?;
        let mut game = Self {
            position,
            checks,
            earlier: Vec::new(),
            ending: None,
            variant,
            pieces,
            draws: options.draws,
            is_record: false,
            start: Start::Usual,
        };
        game.start = match (variant, &options.position) {
            (Variant::Chess960, None) => Start::Shuffled(game.position().into()),
            _ if variant != Variant::Chess960 && usual == (position, checks) => Start::Usual,
            _ => Start::Chosen(game.position().into()),
        };
        game.ending = game.judge();
        Ok(game)
    }

    fn options(&self) -> ChessOptions {
        let position = match &self.start {
            Start::Usual => None,
            Start::Shuffled(fen) | Start::Chosen(fen) => Some(fen.to_string()),
        };
        ChessOptions {
            variant: Some(self.variant.name().to_owned()),
            draws: self.draws,
            position,
            ..self.pieces.options()
        }
    }

    fn sides(&self) -> &'static [&'static str] {
        &["white", "black"]
    }

    fn turn(&self) -> Seat {
        self.position.turn as Seat
    }

    fn for_each_move(&self, visit: impl FnMut(Move)) {
        if self.ending.is_none() {
            self.position.for_each_move(self.rules(), visit);
        }
    }

    fn apply(&mut self, legal: Move) {
        if !self.is_record {
            self.earlier.push(self.key());
        }
        (self.position, self.checks) = self.after(legal);
        if self.position.quiet_plies == 0 {
            self.earlier.clear();
        }
        self.ending = self.judge();
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ending.map(|reason| match reason {
            Reason::Checkmate => Outcome::win(!self.position.turn as Seat, reason),
            _ => Outcome { winner: self.variant_winner().map(|color| color as Seat), reason, line: None },
        })
    }

    fn read_move(&self, text: &str) -> Result<Move, MoveError> {
        self.position.read_move(self.rules(), text)
    }

    fn write_move(&self, legal: Move) -> CompactString {
        legal.uci(self.rules())
    }

    fn position(&self) -> String {
        let mut fen = self.position.fen();
        if self.variant == Variant::ThreeCheck {
            self.checks.add_to(&mut fen);
        }
        fen
    }

    fn board(&self) -> Board {
        let row = |rank| (0..8).map(move |file| self.position.letter_at(Square::new(file, rank)));
        Board::from_rows((0..8).rev().map(|rank| row(rank).collect()).collect())
    }

    fn draw(board: &Board) -> String {
        let ranks = board.rows().len();
        let file = |column| ('a'..='z').nth(column).unwrap_or('?').to_string();
        board.draw(|row| (ranks - row).to_string(), file)
    }

    fn key(&self) -> u64 {
        self.position.key() ^ self.checks.key()
    }

    fn notation(&self, legal: Move) -> CompactString {
        let mut san = self.position.san(self.rules(), legal);
        let (position, checks) = self.after(legal);
        // As on Lichess, a variant's own win is marked like mate.
        if self.variant.has_won(&position, checks, self.position.turn) {
            san.truncate(san.trim_end_matches(['+', '#']).len());
            san.push('#');
        }
        san
    }

    fn captured(&self, legal: Move) -> Option<char> {
        self.position.captured(legal)
    }

    fn in_check(&self) -> bool {
        self.position.in_check(self.rules())
    }

    fn variant(&self) -> Option<&'static str> {
        (self.variant != Variant::Standard).then(|| self.variant.name())
    }

    fn is_rateable(&self) -> bool {
        self.draws == Draws::Automatic
            && matches!(self.pieces, SharedPieces::Preset(_))
            && !matches!(self.start, Start::Chosen(_))
    }

    fn can_win(&self, seat: Seat) -> bool {
        let color = Color::BOTH.get(usize::from(seat));
        color.is_some_and(|&color| self.variant.can_win(&self.position, self.rules(), color))
    }

    /// Article 5.1.2 of FIDE's laws, which only `draws: claim` promises.
    fn resignation_draws(&self, seat: Seat) -> bool {
        self.draws == Draws::Claim && !self.can_win(Seat::from(seat == 0))
    }

    fn claimable_draw(&self) -> Option<Reason> {
        self.draw_under(CLAIMABLE).filter(|_| self.ending.is_none())
    }
}
