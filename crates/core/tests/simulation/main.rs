//! Seeded conversations in which everything goes wrong. `scripts/test simulation` plays more of them.

#![expect(clippy::unwrap_used, reason = "the helpers of tests may fail as tests do")]

mod host;
mod play;
mod tab;

use std::{env, panic, thread};

use play::{Play, Tally};

#[test]
fn no_fault_brings_a_run_without_its_yes_a_second_run_or_a_stuck_card() {
    let setting = |name, default| env::var(name).map_or(default, |text: String| text.parse::<u64>().unwrap());
    let (first, count) = (setting("FIRST_SEED", 0), setting("CONVERSATIONS", 2000));
    let threads = thread::available_parallelism().unwrap().get();
    let share = |offset: usize| {
        let seeds = (first..first + count).skip(offset).step_by(threads);
        let play = |seed| {
            panic::catch_unwind(|| Play::new(seed).run()).unwrap_or_else(|_| panic!("FIRST_SEED={seed}"))
        };
        seeds.map(play).fold(Tally::new(), add)
    };
    let tally = thread::scope(|scope| {
        let shares: Vec<_> = (0..threads).map(|offset| scope.spawn(move || share(offset))).collect();
        shares.into_iter().map(|share| share.join().unwrap()).fold(Tally::new(), add)
    });
    println!("{count} conversations: {tally:#?}");
    for (what, one_in) in [
        ("runs by button", 5),
        ("runs by words", 20),
        ("runs after a restore", 10),
        ("runs refused as claimed", 500),
        ("writes that lost a race", 50),
        ("snapshots refused as behind", 200),
    ] {
        assert!(tally.get(what).unwrap_or(&0) >= &(count / one_in), "too few {what}");
    }
}

fn add(mut total: Tally, more: Tally) -> Tally {
    more.into_iter().for_each(|(what, count)| *total.entry(what).or_default() += count);
    total
}
