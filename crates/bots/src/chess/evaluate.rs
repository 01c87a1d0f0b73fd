//! How good a quiet position is.

use boardhall_core::chess::{Bitboard, Class, Color, Position, Square, squares};

use super::attacks::Attacks;
use super::tapered::{Tapered, advancement, centrality, count, distance, inwardness};
use super::worth::placement;
use super::{Setting, king, pawns, weights};
use crate::search::{DECIDED, Score};

const LIGHT_SQUARES: Bitboard = 0x55aa_55aa_55aa_55aa;
/// Without pawns, a smaller lead than this seldom wins.
const WINNING_LEAD: Score = 400;
/// By how many more checks win.
const CHECKS_LEFT: [Score; 4] = [0, 520, 170, 0];
/// By how many steps the king is from the hill.
const NEAR_HILL: [Tapered; 4] = [Tapered(0, 0), Tapered(220, 420), Tapered(70, 160), Tapered(0, 0)];

/// One side's pieces, before it is known what the other's attack.
struct Army {
    color: Color,
    /// The worth of all but its pawns.
    officers: Score,
    terms: Tapered,
    shelter: Tapered,
    attacks: Attacks,
}

/// For the side to move.
pub fn evaluate(setting: &Setting<'_>, position: &Position, checks_left: Option<[u8; 2]>) -> Score {
    let us = position.turn();
    let [ours, theirs] = [us, !us].map(|color| army(setting, position, color));
    let total = |ours: &Army, theirs: &Army| {
        ours.terms
            + ours.shelter
            + pawns::structure(position, ours.color, &ours.attacks, &theirs.attacks)
            + king::attack(position, ours.color, &ours.attacks, &theirs.attacks, theirs.shelter)
            + threats(position, ours, theirs)
            + variant_goal(setting, position, ours, checks_left)
    };
    let terms = total(&ours, &theirs) - total(&theirs, &ours) + weights::TEMPO;
    let mut score = terms.blend(ours.officers + theirs.officers);
    if setting.needs_mate {
        let (leader, trailer) = if score >= 0 { (&ours, &theirs) } else { (&theirs, &ours) };
        score = score.signum() * convertible(position, leader, trailer, score.abs());
    }
    // A lead fades as the move rule nears, which urges progress.
    let fading = Score::from(position.quiet_plies().saturating_sub(20).min(100));
    (score * (200 - fading) / 200).clamp(-DECIDED / 2, DECIDED / 2)
}

fn army(setting: &Setting<'_>, position: &Position, us: Color) -> Army {
    let (rules, king) = (setting.game.rules(), position.king(us));
    let mut attacks = Attacks::of_pawns_and_king(rules, position, us);
    let our_pawns = position.pieces(us, Class::Pawn);
    let safe = !our_pawns & !king.bit() & !pawns::attacks(position, !us);
    let outposts = attacks.by(Class::Pawn) & !pawns::attack_span(position, !us);
    let king_zone = king::zone(position, !us);

    let (mut officers, mut terms) = (0, placement(Class::King, us, king));
    for square in squares(position.side(us) & !our_pawns & !king.bit()) {
        let Some(role) = position.role_at(square) else { continue };
        let (class, reach, worth) = (role.class(), position.attacks_from(rules, square), setting.worth.of(role));
        // A fairy piece is judged as a queen is, in all but its worth.
        let kind = (class as usize).min(Class::Queen as usize) - 1;
        let moves = count(reach & safe);
        officers += worth;
        attacks.add(class, reach);
        terms += if class == Class::Fairy {
            weights::FAIRY_PERCENT * worth / 100
        } else {
            weights::MATERIAL[class as usize]
        };
        terms += placement(class, us, square)
            + weights::MOBILITY[kind] * moves
            + weights::TRAPPED[kind] * (4 - moves).max(0)
            + weights::PER_PAWN[kind] * (count(our_pawns) - 5)
            + weights::FROM_OWN_KING[kind] * Score::from(distance(square, king))
            + piece_and_pawns(position, us, class, square, outposts);
        if reach & king_zone != 0 {
            attacks.king_attackers += 1;
            attacks.king_pressure += weights::DANGER_SQUARE[kind] * count(reach & king_zone);
        }
    }
    if count(position.pieces(us, Class::Bishop)) >= 2 {
        terms += weights::BISHOP_PAIR;
    }
    Army { color: us, officers, terms, shelter: king::shelter(position, us), attacks }
}

/// Outposts, open files, and bishops behind their own pawns.
fn piece_and_pawns(position: &Position, us: Color, class: Class, square: Square, outposts: Bitboard) -> Tapered {
    let (ours, theirs) = (position.pieces(us, Class::Pawn), position.pieces(!us, Class::Pawn));
    let is_on_outpost = Score::from(square.bit() & outposts != 0 && advancement(us, square) >= 3);
    match class {
        Class::Knight => weights::OUTPOST[0] * is_on_outpost,
        Class::Bishop => {
            let own_colour = if square.bit() & LIGHT_SQUARES != 0 { LIGHT_SQUARES } else { !LIGHT_SQUARES };
            weights::OUTPOST[1] * is_on_outpost + weights::BISHOP_PAWN * count(ours & own_colour)
        }
        Class::Rook if ours & pawns::file_of(square) == 0 => {
            weights::ROOK_FILE[usize::from(theirs & pawns::file_of(square) == 0)]
        }
        _ => Tapered::default(),
    }
}

/// Pieces that are attacked by a cheaper one, or are not defended.
fn threats(position: &Position, ours: &Army, theirs: &Army) -> Tapered {
    let (us, attacks) = (ours.color, &ours.attacks);
    let their = |class| position.pieces(!us, class);
    let officers = position.side(!us) & !their(Class::Pawn) & !their(Class::King);
    let by_minor = attacks.by(Class::Knight) | attacks.by(Class::Bishop);
    let undefended = attacks.all & !theirs.attacks.all;
    let empty = !position.side(us) & !position.side(!us);
    let safe_pushes = pawns::forward(us, position.pieces(us, Class::Pawn)) & empty & !theirs.attacks.by(Class::Pawn);
    let threatened = [
        officers & attacks.by(Class::Pawn),
        (their(Class::Rook) | their(Class::Queen)) & by_minor,
        (their(Class::Knight) | their(Class::Bishop)) & by_minor,
        their(Class::Queen) & attacks.by(Class::Rook),
        officers & undefended,
        their(Class::Pawn) & undefended,
        their(Class::Pawn) & attacks.all & !theirs.attacks.by(Class::Pawn),
        officers & pawns::beside(pawns::forward(us, safe_pushes)),
        attacks.all & theirs.attacks.all & !theirs.attacks.by(Class::Pawn) & !theirs.attacks.twice,
    ];
    threatened.into_iter().zip(weights::THREAT).fold(Tapered::default(), |sum, (set, weight)| sum + weight * count(set))
}

fn variant_goal(setting: &Setting<'_>, position: &Position, army: &Army, checks_left: Option<[u8; 2]>) -> Tapered {
    let king = position.king(army.color);
    match checks_left {
        Some(left) => {
            Tapered(1, 1) * (CHECKS_LEFT[usize::from(left[army.color as usize])] + army.attacks.king_pressure)
        }
        None if setting.hill != 0 => NEAR_HILL[3 - inwardness(king.file()).min(inwardness(king.rank())) as usize],
        None => Tapered::default(),
    }
}

/// The leader's score, corrected for endings: some are hard or impossible to win, and a bare king is mated at the edge.
fn convertible(position: &Position, leader: &Army, trailer: &Army, score: Score) -> Score {
    let (us, lead) = (leader.color, leader.officers - trailer.officers);
    let pawns = count(position.pieces(us, Class::Pawn));
    let has_only_two_knights = count(position.pieces(us, Class::Knight)) == 2 && count(position.side(us)) == 3;
    if has_only_two_knights || pawns == 0 && lead < WINNING_LEAD {
        return score / 8;
    }
    if position.pieces(!us, Class::Pawn) == 0 && lead >= WINNING_LEAD {
        let (hunter, hunted) = (position.king(us), position.king(!us));
        let gap =
            hunter.file().abs_diff(hunted.file()) + hunter.rank().abs_diff(hunted.rank()) + distance(hunter, hunted);
        return score + 20 * (6 - centrality(hunted)) + 8 * (21 - Score::from(gap));
    }
    if lead >= WINNING_LEAD {
        return score;
    }
    let bishops = position.pieces(us, Class::Bishop) | position.pieces(!us, Class::Bishop);
    let are_opposed =
        count(position.pieces(us, Class::Bishop)) == 1 && count(bishops) == 2 && count(bishops & LIGHT_SQUARES) == 1;
    let ending = match trailer.officers {
        0 => 0,
        ..WINNING_LEAD if are_opposed => 1,
        ..1_000 => 2,
        _ => 3,
    };
    let [base, per_pawn] = weights::WINNING_PERCENT[ending];
    score * (base + per_pawn * pawns).min(100) / 100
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
