//! Undo, redo and reset.

use boardhall_core::{AnyGame, History, MoveError, Reason, Step};
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::properties::{any_game, seeded};
use crate::table::{chess, ending, new_chess, start};

const KNIGHTS_OUT_AND_BACK: &str = "Nf3 Nf6 Ng1 Ng8 ";

fn after(game: AnyGame, moves: &str) -> History {
    let mut history = History::new(game);
    for text in moves.split_whitespace() {
        history.play(text).unwrap();
    }
    history
}

#[test]
fn undo_gives_back_castling_and_en_passant() {
    let mut history = after(chess("4k3/8/8/3pP3/8/8/8/4K2R w K d6 0 2"), "Rh2 Kd8 Rh1 Ke8");
    assert!(history.play("O-O").is_err());
    while history.undo().is_some() {}
    assert!(history.game().preview("exd6").is_ok());
    assert!(history.play("O-O").is_ok());
}

#[test]
fn undo_neither_keeps_nor_loses_a_repetition() {
    let mut history = after(new_chess(), &KNIGHTS_OUT_AND_BACK.repeat(2));
    assert_eq!(ending(history.game()), Some(Reason::Repetition));
    for _ in 0..4 {
        history.undo();
    }
    for text in KNIGHTS_OUT_AND_BACK.split_whitespace() {
        assert!(!history.is_over());
        history.play(text).unwrap();
    }
    assert_eq!(ending(history.game()), Some(Reason::Repetition));
}

#[test]
fn a_claim_ends_the_game_until_it_is_undone() {
    let mut history = after(start("chess", json!({"draws": "claim"})), &KNIGHTS_OUT_AND_BACK.repeat(2));
    assert_eq!(history.claim_draw(), Some(Reason::Repetition));
    assert_eq!((history.claim_draw(), history.play("e4")), (None, Err(MoveError::GameOver)));
    assert_eq!(history.undo(), Some(&Step::Claim(Reason::Repetition)));
    history.play("e4").unwrap();
    assert_eq!(history.claim_draw(), None);
}

#[test]
fn a_resigned_seat_is_skipped_until_that_is_undone() {
    let mut history = after(start("tic_tac_toe", json!({"size": 5, "players": 3})), "0,0");
    assert_eq!([1, 1, 3].map(|seat| history.resign(seat)), [true, false, false]);
    assert_eq!(history.game().turn(), 2);
    assert!(history.resign(0));
    assert_eq!(history.seats_in_play().collect::<Vec<_>>(), [2]);
    assert_eq!(history.play("1,1"), Err(MoveError::GameOver));
    history.undo();
    assert_eq!(history.undo(), Some(&Step::Resignation(1)));
    assert_eq!(history.play("1,1").unwrap().seat, 1);
}

#[test]
fn a_new_move_ends_redo_and_a_refused_one_does_not() {
    let mut history = after(start("connect_four", Value::Null), "0 1");
    history.reset();
    assert!(history.play("9").is_err());
    assert!(history.redo().is_some());
    history.play("5").unwrap();
    assert_eq!(history.redo(), None);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_wandering_equals_playing_its_steps_straight_through(
        start in any_game(),
        actions in prop::collection::vec((0..100, any::<Index>()), 0..120),
    ) {
        let mut history = History::new(start.clone());
        let (mut done, mut undone) = (Vec::new(), Vec::new());
        for (action, choice) in actions {
            match action {
                0 => {
                    history.reset();
                    undone.extend(done.drain(..).rev());
                }
                1..=15 => {
                    prop_assert_eq!(history.undo(), done.last());
                    undone.extend(done.pop());
                }
                16..=30 => {
                    prop_assert_eq!(history.redo(), undone.last());
                    done.extend(undone.pop());
                }
                31..=33 => {
                    let seat = choice.index(start.sides().len()) as u8;
                    if history.resign(seat) {
                        done.push(Step::Resignation(seat));
                        undone.clear();
                    }
                }
                _ if history.is_over() => {}
                _ => {
                    let legal = history.game().legal_moves();
                    done.push(Step::Move(history.play(choice.get(&legal).as_str())?));
                    undone.clear();
                }
            }
            prop_assert_eq!(history.steps(), &done);
        }

        let mut straight = start;
        for step in done {
            match step {
                Step::Move(played) => prop_assert_eq!(straight.play(&played.text)?, played),
                Step::Resignation(seat) => straight.retire(seat),
                Step::Claim(_) => {}
            }
        }
        // The debug form shows what a position does not, such as repetitions and retired seats.
        prop_assert_eq!(format!("{:?}", history.game()), format!("{straight:?}"));
    }
}
