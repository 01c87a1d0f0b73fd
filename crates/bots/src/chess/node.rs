//! A chess position as the search sees it.

use boardhall_core::Game;
use boardhall_core::chess::{Class, Color, Move, Position, Role, Rules};

use super::evaluate::evaluate;
use super::tapered::distance;
use super::worth::{PAWN, placement};
use super::{Setting, exchange, pawns};
use crate::search::{Candidate, Ending, Node, Score, WIN};

/// Above any quiet move's promise.
const GOOD_CAPTURE: i32 = 100_000;
/// Odd and unrelated, so that no two counts of checks share a key.
const CHECK_KEYS: [u64; 2] = [0x6c8e_9cf5_7093_2bd5, 0xb3a1_47d2_e85f_0c69];

/// The end of a line of play from the game's position.
#[derive(Clone)]
pub struct Line<'a> {
    setting: &'a Setting<'a>,
    position: Position,
    checks_left: Option<[u8; 2]>,
    /// What the count of checks adds to the key. Until the next check, keys agree with the game's.
    checks_key: u64,
    in_check: bool,
    follows_pass: bool,
}

impl<'a> Line<'a> {
    pub(super) fn root(setting: &'a Setting<'a>) -> Self {
        let (game, position) = (setting.game, *setting.game.current());
        let (checks_left, checks_key) = (game.checks_left(), game.key() ^ position.key());
        Self { setting, position, checks_left, checks_key, in_check: game.in_check(), follows_pass: false }
    }

    fn rules(&self) -> &Rules {
        self.setting.game.rules()
    }

    fn worth(&self, role: Option<Role>) -> Score {
        role.map_or(0, |role| self.setting.worth.of(role))
    }

    fn has_met_goal(&self, color: Color) -> bool {
        self.position.king(color).bit() & self.setting.hill != 0
            || self.checks_left.is_some_and(|left| left[color as usize] == 0)
    }

    fn has_officers(&self, color: Color) -> bool {
        (self.position.side(color) & !self.position.pieces(color, Class::Pawn)).count_ones() > 1
    }

    fn lacks_material(&self) -> bool {
        let is_helpless = |color| match self.checks_left {
            Some(_) => self.position.side(color).count_ones() == 1,
            None => self.setting.needs_mate && !self.position.can_mate(self.rules(), color),
        };
        is_helpless(Color::White) && is_helpless(Color::Black)
    }

    /// The material that a move wins, if nothing is taken back.
    fn booty(&self, legal: Move) -> Score {
        self.worth(self.position.victim(legal)) + legal.promotion().map_or(0, |role| self.setting.worth.of(role) - PAWN)
    }

    /// The most valuable victim comes first, by the cheapest attacker; last comes one that costs more than it wins.
    fn forcing(&self, legal: Move) -> Candidate<Move> {
        let (booty, stake) = (self.booty(legal), self.worth(self.position.role_at(legal.from())));
        let exchange = if stake > booty + PAWN / 2 { self.exchange(legal) } else { 0 };
        let promise = if exchange < -PAWN / 2 { exchange } else { GOOD_CAPTURE + 16 * booty - stake };
        Candidate { legal, id: id_of(legal), promise, is_quiet: false }
    }

    fn quiet(&self, legal: Move) -> Candidate<Move> {
        let class = self.position.role_at(legal.from()).map_or(Class::Pawn, Role::class);
        let on = |square| placement(class, self.position.turn(), square).0;
        Candidate::quiet(legal, id_of(legal), (on(legal.to()) - on(legal.from())) / 4)
    }
}

fn id_of(legal: Move) -> u16 {
    let promotion = legal.promotion().map_or(0, |role| role.letter() as usize % 13 + 1);
    (promotion << 12 | legal.from().index() << 6 | legal.to().index()) as u16
}

impl Node for Line<'_> {
    type Move = Move;

    const REPEATS: bool = true;
    const SELECTIVE: bool = true;
    const NODES_BETWEEN_STOPS: u32 = 64;

    fn camp(&self) -> bool {
        self.position.turn() == Color::White
    }

    fn key(&self) -> u64 {
        self.position.key() ^ self.checks_key
    }

    fn ending(&self) -> Option<Ending> {
        let us = self.position.turn();
        let is_out_of_moves = self.position.quiet_plies() >= self.setting.move_rule;
        if self.has_met_goal(!us) {
            Some(Ending::Lost)
        // Mate outranks the move rule, and a king without officers is the one that gets stalemated.
        } else if (is_out_of_moves || !self.has_officers(us)) && self.position.count_moves(self.rules()) == 0 {
            Some(if self.in_check { Ending::Lost } else { Ending::Drawn })
        } else {
            (is_out_of_moves || self.lacks_material()).then_some(Ending::Drawn)
        }
    }

    fn moves(&self, found: &mut Vec<Candidate<Move>>) {
        self.position.for_each_move(self.rules(), |legal| {
            let is_forcing = legal.promotion().or(self.position.victim(legal)).is_some();
            found.push(if is_forcing { self.forcing(legal) } else { self.quiet(legal) });
        });
    }

    fn after(&self, legal: Move) -> Self {
        let mut next = Self { follows_pass: false, ..*self };
        next.position.apply(self.rules(), legal);
        next.in_check = next.position.in_check(self.rules());
        if let (true, Some(left)) = (next.in_check, &mut next.checks_left) {
            let mover = self.position.turn() as usize;
            left[mover] = left[mover].saturating_sub(1);
            next.checks_key = next.checks_key.wrapping_add(CHECK_KEYS[mover]);
        }
        next
    }

    fn evaluate(&self) -> Score {
        evaluate(self.setting, &self.position, self.checks_left)
    }

    fn unsettling_moves(&self, found: &mut Vec<Candidate<Move>>) {
        self.position.for_each_capture_or_promotion(self.rules(), |legal| {
            let candidate = self.forcing(legal);
            if candidate.promise > 0 && distance(legal.from(), legal.to()) <= self.setting.sight {
                found.push(candidate);
            }
        });
    }

    fn most_gained_by(&self, legal: Move) -> Score {
        // A variant's own goal, or the last officer's fall, can outweigh any material.
        let is_plain = self.setting.needs_mate && self.position.side(!self.position.turn()).count_ones() > 4;
        if is_plain { self.booty(legal) + 2 * PAWN } else { 2 * WIN }
    }

    fn exchange(&self, legal: Move) -> Score {
        self.booty(legal) - exchange::cost(self.setting, &self.position, legal)
    }

    fn may_press(&self, legal: Move) -> bool {
        let (us, occupied) =
            (self.position.turn(), self.position.side(Color::White) | self.position.side(Color::Black));
        let their_king = self.position.king(!us).bit();
        match self.position.role_at(legal.from()).map_or(Class::Fairy, Role::class) {
            Class::Pawn => pawns::beside(pawns::forward(us, legal.to().bit())) & their_king != 0,
            Class::King => self.setting.hill != 0,
            Class::Fairy => true,
            class => class.attacks(legal.to(), occupied) & their_king != 0,
        }
    }

    fn is_pressed(&self) -> bool {
        self.in_check
    }

    /// With only pawns, or against a bare king, the duty to move often decides the game.
    fn after_pass(&self) -> Option<Self> {
        let us = self.position.turn();
        if self.follows_pass || !self.has_officers(us) || self.position.side(!us).count_ones() == 1 {
            return None;
        }
        Some(Self { position: self.position.after_null_move(self.rules())?, follows_pass: true, ..*self })
    }
}
