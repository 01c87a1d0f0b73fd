//! The queue against a naive model, which looks at every pair in every millisecond.

use proptest::collection::vec;
use proptest::prelude::{Strategy as Generator, prop_oneof, proptest};
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::pools::{Place, Pools};
use super::strategy::{ClosestRating, FirstCome, Millis, Seeker, Strategy};

#[derive(Clone, Copy, Debug)]
enum Step {
    Join {
        pool: u8,
        rating: i32,
    },
    /// By the nth latest arrival, who may be gone already.
    Leave(usize),
    Wait(Millis),
}

#[derive(Clone, Copy)]
struct Waiter {
    place: Place,
    pool: u8,
    rating: i32,
    since: Millis,
}

/// How far apart two waiters are, if they may meet at the given time.
type Rule<'a> = &'a dyn Fn(Waiter, Waiter, Millis) -> Option<u32>;

fn take_best_pair(waiting: &mut Vec<Waiter>, rule: Rule<'_>, now: Millis) -> Option<[Place; 2]> {
    let mut allowed = Vec::new();
    for (index, &earlier) in waiting.iter().enumerate() {
        for &later in waiting[index + 1..].iter().filter(|later| later.pool == earlier.pool) {
            allowed.extend(rule(earlier, later, now).map(|distance| (distance, [earlier.place, later.place])));
        }
    }
    let (_, pair) = allowed.into_iter().min()?;
    waiting.retain(|waiter| !pair.contains(&waiter.place));
    Some(pair)
}

fn assert_agreement(strategy: impl Strategy + 'static, rule: Rule<'_>, steps: &[Step]) {
    let mut queue = Pools::new(Box::new(strategy));
    let (mut waiting, mut arrivals, mut now) = (Vec::new(), Vec::new(), 0);
    for &step in steps {
        let began = now;
        match step {
            Step::Join { pool, rating } => {
                let place = queue.join(pool, Seeker { rating, since: now });
                waiting.push(Waiter { place, pool, rating, since: now });
                arrivals.push(place);
            }
            Step::Leave(nth) => {
                let Some(&place) = arrivals.iter().nth_back(nth) else { continue };
                queue.leave(place);
                waiting.retain(|waiter| waiter.place != place);
            }
            Step::Wait(ms) => now += ms,
        }
        for moment in began..=now {
            while let Some(pair) = take_best_pair(&mut waiting, rule, moment) {
                assert_eq!(queue.next_due(), Some(moment));
                // The queue is asked late, and must still pair as if it had been on time.
                assert_eq!(queue.take_pair(now), Some(pair));
            }
        }
        assert_eq!(queue.take_pair(now), None);
    }
}

fn steps() -> impl Generator<Value = Vec<Step>> {
    // Ratings on a coarse grid make ties common.
    let rating = prop_oneof![(-2..30).prop_map(|notch| notch * 50), -100..1_500];
    let step = prop_oneof![
        6 => (0..3_u8, rating).prop_map(|(pool, rating)| Step::Join { pool, rating }),
        1 => (0..12_usize).prop_map(Step::Leave),
        2 => (0..40_u64).prop_map(Step::Wait),
    ];
    vec(step, 0..80)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn pairing_by_score_agrees_with_the_model(
        gap in select(&[0_u32, 50, 150][..]),
        // Fast, so that windows grow within the few milliseconds that the model can afford.
        widen_per_second in select(&[0_u32, 10, 700, 1_000, 7_000][..]),
        steps in steps(),
    ) {
        let rule = |one: Waiter, other: Waiter, now: Millis| {
            let window = |waiter: Waiter| u64::from(gap) + u64::from(widen_per_second) * (now - waiter.since) / 1_000;
            let distance = one.rating.abs_diff(other.rating);
            (u64::from(distance) <= window(one).max(window(other))).then_some(distance)
        };
        assert_agreement(ClosestRating { gap, widen_per_second }, &rule, &steps);
    }

    #[test]
    fn pairing_by_arrival_agrees_with_the_model(steps in steps()) {
        assert_agreement(FirstCome, &|_, _, _| Some(0), &steps);
    }
}
