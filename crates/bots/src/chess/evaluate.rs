//! How good a quiet position is.

use boardhall_core::chess::{Class, Color, Position, squares};

use super::tapered::{Tapered, centrality, count, distance, inwardness};
use super::worth::placement;
use super::{Setting, pawns};
use crate::search::{DECIDED, Score};

const TEMPO: Score = 10;
const BISHOP_PAIR: Tapered = Tapered(28, 48);
/// Without pawns, a smaller lead than this seldom wins.
const WINNING_LEAD: Score = 400;
/// By how many more checks win.
const CHECKS_LEFT: [Score; 4] = [0, 520, 170, 0];
/// By how many steps the king is from the hill.
const NEAR_HILL: [Tapered; 4] = [Tapered(0, 0), Tapered(220, 420), Tapered(70, 160), Tapered(0, 0)];

/// One side's standing.
struct Army {
    /// The worth of all but its pawns.
    officers: Score,
    terms: Tapered,
}

/// For the side to move.
pub fn evaluate(setting: &Setting<'_>, position: &Position, checks_left: Option<[u8; 2]>) -> Score {
    let us = position.turn();
    let [ours, theirs] = [us, !us].map(|color| army(setting, position, color, checks_left));
    let mut score = (ours.terms - theirs.terms).blend(ours.officers + theirs.officers);
    if setting.needs_mate {
        let lead = ours.officers - theirs.officers;
        score = if score >= 0 {
            convertible(position, us, score, lead)
        } else {
            -convertible(position, !us, -score, -lead)
        };
    }
    // A lead fades as the move rule nears, which urges progress.
    let fading = Score::from(position.quiet_plies().saturating_sub(20).min(100));
    (score * (200 - fading) / 200 + TEMPO).clamp(-DECIDED / 2, DECIDED / 2)
}

fn army(setting: &Setting<'_>, position: &Position, us: Color, checks_left: Option<[u8; 2]>) -> Army {
    let rules = setting.game.rules();
    let (king, their_king) = (position.king(us), position.king(!us));
    let (our_pawns, their_pawns) = (position.pieces(us, Class::Pawn), position.pieces(!us, Class::Pawn));
    let safe = !position.side(us) & !pawns::attacks(position, !us);
    let around_their_king = position.attacks_from(rules, their_king) | their_king.bit();
    let king_zone = around_their_king | pawns::forward(!us, around_their_king);

    let mut terms = pawns::structure(position, us) + pawns::shelter(position, us) + placement(Class::King, us, king);
    let (mut officers, mut attackers, mut pressure) = (0, 0, 0);
    for square in squares(position.side(us) & !our_pawns & !king.bit()) {
        let Some(role) = position.role_at(square) else { continue };
        let (class, reach) = (role.class(), position.attacks_from(rules, square));
        officers += setting.worth.of(role);
        terms += placement(class, us, square) + mobility(class, count(reach & safe));
        if class == Class::Rook && our_pawns & pawns::file_of(square) == 0 {
            terms += Tapered(12, 5) * (1 + Score::from(their_pawns & pawns::file_of(square) == 0));
        }
        if reach & king_zone != 0 {
            attackers += 1;
            pressure += count(reach & king_zone) + setting.worth.of(role) / 250;
        }
    }
    // One attacker is a nuisance, and several a danger.
    let attack = (pressure * attackers * attackers).min(350);
    terms += Tapered(officers + attack, officers + attack / 8);
    terms += Tapered(35, 25) * count(pawns::attacks(position, us) & position.side(!us) & !their_pawns);
    if count(position.pieces(us, Class::Bishop)) >= 2 {
        terms += BISHOP_PAIR;
    }
    if let Some(left) = checks_left {
        terms += Tapered(1, 1) * (CHECKS_LEFT[usize::from(left[us as usize])] + 4 * pressure);
    }
    if setting.hill != 0 {
        terms += NEAR_HILL[3 - inwardness(king.file()).min(inwardness(king.rank())) as usize];
    }
    Army { officers, terms }
}

/// Measured from the number of moves that such a piece usually has.
fn mobility(class: Class, moves: Score) -> Tapered {
    match class {
        Class::Knight => Tapered(5, 4) * (moves - 4),
        Class::Bishop => Tapered(4, 4) * (moves - 6),
        Class::Rook => Tapered(2, 4) * (moves - 6),
        _ => Tapered(1, 2) * (moves - 10),
    }
}

/// The leader's score, mended for endings without pawns: some cannot be won, and the rest are won at the edge.
fn convertible(position: &Position, leader: Color, score: Score, officers_lead: Score) -> Score {
    let has_pawns = |color| position.pieces(color, Class::Pawn) != 0;
    let knights = position.pieces(leader, Class::Knight);
    let has_only_two_knights = count(knights) == 2 && count(position.side(leader)) == 3;
    if has_only_two_knights || !has_pawns(leader) && officers_lead < WINNING_LEAD {
        score / 8
    } else if !has_pawns(!leader) && officers_lead >= WINNING_LEAD {
        let (hunter, hunted) = (position.king(leader), position.king(!leader));
        let gap =
            hunter.file().abs_diff(hunted.file()) + hunter.rank().abs_diff(hunted.rank()) + distance(hunter, hunted);
        score + 20 * (6 - centrality(hunted)) + 8 * (21 - Score::from(gap))
    } else {
        score
    }
}

#[cfg(test)]
mod tests {
    use boardhall_core::Game;
    use boardhall_core::chess::{Chess, ChessOptions};

    use super::*;
    use crate::Level;

    /// The same board with the colours swapped.
    fn mirrored(game: &Chess) -> Position {
        let fen = game.position();
        let ranks: Vec<_> = fen.split(' ').next().unwrap().rsplit('/').collect();
        let swap = |letter: char| {
            if letter.is_ascii_uppercase() { letter.to_ascii_lowercase() } else { letter.to_ascii_uppercase() }
        };
        let board: String = ranks.join("/").chars().map(swap).collect();
        let (turn, quiet) = (if game.turn() == 0 { 'b' } else { 'w' }, game.current().quiet_plies());
        Position::from_fen(game.rules(), &format!("{board} {turn} - - {quiet} 200")).unwrap()
    }

    #[test]
    fn neither_colour_is_favoured() {
        let mut random = fastrand::Rng::with_seed(1);
        for variant in ["standard", "king_of_the_hill", "knightmate", "nightrider"].repeat(5) {
            let options = ChessOptions { variant: Some(variant.to_owned()), ..ChessOptions::default() };
            let mut game = Chess::start(&options, 0).unwrap();
            while game.outcome().is_none() {
                let setting = Setting::new(&game, Level::STRONGEST);
                let [score, mirror] = [*game.current(), mirrored(&game)].map(|board| evaluate(&setting, &board, None));
                assert_eq!(score, mirror, "{}", game.position());
                let mut moves = Vec::new();
                game.for_each_move(|legal| moves.push(legal));
                game.apply(random.choice(moves).unwrap());
            }
        }
    }
}
