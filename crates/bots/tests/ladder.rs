//! A quick form of the `ladder` example.

#[path = "contests/ladder.rs"]
mod ladder;

#[test]
fn each_level_beats_the_one_below_unless_both_are_perfect() {
    for contest in ladder::contests() {
        for level in 2..=5 {
            let tally = contest.play(level, (contest.games / 4).max(4)).unwrap();
            assert!(contest.holds(level, &tally), "{} at level {level}: {tally:?}", contest.name);
        }
    }
}
