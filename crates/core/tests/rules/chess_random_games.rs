//! Seeded random games, in every variant and with random pieces.

use boardhall_core::{Chess, ChessOptions, Game};

use crate::chess_referee::{Army, LEAPERS, Referee};
use crate::chess_variants::VARIANTS;

/// A linear congruential generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }
}

/// Checks that the FEN and each move's UCI and SAN read back, and gives the moves in UCI, sorted.
fn round_trip(game: &Chess) -> Vec<String> {
    let (options, fen) = (game.options(), game.position());
    let again = Chess::start(&ChessOptions { position: Some(fen.clone()), ..options.clone() }, 0).unwrap();
    assert_eq!((again.position(), again.key(), again.current()), (fen.clone(), game.key(), game.current()));
    let mut moves = Vec::new();
    game.for_each_move(|legal| {
        for text in [game.write_move(legal), game.notation(legal)] {
            assert_eq!(game.read_move(&text), Ok(legal), "{text} in {fen} under {options:?}");
        }
        moves.push(game.write_move(legal).to_string());
    });
    moves.sort();
    moves
}

#[test]
fn fen_uci_and_san_read_back_in_every_variant() {
    for (seed, name) in (0..48).zip(VARIANTS.iter().cycle()) {
        let options = ChessOptions { variant: Some(name.to_string()), ..Default::default() };
        let (mut game, mut dice) = (Chess::start(&options, seed).unwrap(), Dice(seed));
        for _ in 0..160 {
            let moves = round_trip(&game);
            if moves.is_empty() {
                break;
            }
            game.apply(game.read_move(&moves[dice.below(moves.len())]).unwrap());
        }
    }
}

/// Random moves for every letter, and a start that invites castling, en passant and promotion.
fn random_army(dice: &mut Dice) -> (Army, ChessOptions, String) {
    let (mut army, mut options) = (Army::new(), ChessOptions::default());
    for letter in ('A'..='Z').filter(|&letter| letter != 'P') {
        let (mut betza, mut steps) = (String::new(), Vec::new());
        for _ in 0..=dice.below(3) {
            let ((leaper, step), rides) = (LEAPERS[dice.below(LEAPERS.len())], dice.below(2) == 0);
            betza += &format!("{} ", leaper.to_string().repeat(1 + usize::from(rides)));
            steps.push((step, rides));
        }
        army.insert(letter, steps);
        options.pieces.insert(letter.to_string(), betza);
    }
    let commoners: Vec<char> = army.keys().copied().filter(|&letter| letter != 'K').collect();
    let first = dice.below(commoners.len() - 1);
    let (a, b) = (commoners[first], commoners[first + 1]);
    let (c, d) = (a.to_ascii_lowercase(), b.to_ascii_lowercase());
    options.position = Some(format!("r3k2r/pPp2p2/{c}{c}4{d}1/3P4/4p3/{a}{a}4{b}1/P2P1Pp1/R3K2R w KQkq -"));
    options.promotions = Some(vec![a, b]);
    (army, options, format!("{c}{d}"))
}

#[test]
fn random_pieces_move_as_a_naive_referee_says() {
    let (mut positions, mut checks, mut castles) = (0, 0, 0);
    for seed in 0..200 {
        let mut dice = Dice(seed);
        let (army, options, promotions) = random_army(&mut dice);
        let Ok(mut game) = Chess::start(&options, 0) else {
            let black_to_move = options.position.unwrap().replace(" w ", " b ");
            assert!(Referee::new(&army, &black_to_move, "").in_check(), "seed {seed} was refused");
            continue;
        };
        let mut last_move = String::new();
        for _ in 0..40 {
            let (fen, moves) = (game.position(), round_trip(&game));
            let referee = Referee::new(&army, &fen, &last_move);
            assert_eq!(game.in_check(), referee.in_check(), "{fen} under {options:?}");
            if game.outcome().is_some() && game.current().count_moves(game.rules()) > 0 {
                break;
            }
            assert_eq!(moves, referee.moves(&promotions), "{fen} under {options:?}");
            if moves.is_empty() {
                break;
            }
            positions += 1;
            checks += usize::from(game.in_check());
            castles += usize::from(game.read_move("O-O").is_ok());
            last_move = moves[dice.below(moves.len())].clone();
            game.apply(game.read_move(&last_move).unwrap());
        }
    }
    assert!(positions > 3000 && checks > 100 && castles > 100, "{positions}, {checks}, {castles}");
}
