//! A quick form of the `ladder` example.

#![allow(clippy::unwrap_used)]

#[path = "contests/ladder.rs"]
mod ladder;

fn assert_each_beats_the_one_below_unless_both_are_perfect(is_chess: bool) {
    for contest in ladder::contests().iter().filter(|contest| (contest.name == "Chess") == is_chess) {
        for level in 2..=5 {
            let tally = contest.play(level, (contest.games / 4).max(4)).unwrap();
            assert!(contest.holds(level, &tally), "{} at level {level}: {tally:?}", contest.name);
        }
    }
}

#[test]
fn in_games_of_lines_each_level_beats_the_one_below_unless_both_are_perfect() {
    assert_each_beats_the_one_below_unless_both_are_perfect(false);
}

#[test]
fn in_chess_each_level_beats_the_one_below() {
    assert_each_beats_the_one_below_unless_both_are_perfect(true);
}
