//! Playouts and batches reuse their memory.

use std::hint::black_box;
use std::sync::Arc;

use cardrules::internal::{Learnable, Progress, Strategy};
use cardrules::{Bot, CardLottery, Config, Options, Position, RacingDemon, Seed};
use cardrules_toolkit::{Batch, BatchSettings, Chooser, Reset, simulate};

fn four_seats<P: Position>(options: &str) -> Config<P> {
    let options = P::Options::from_map(serde_json::from_str(options).unwrap()).unwrap();
    Config::new(4, options).unwrap()
}

/// The allocations of a whole run, on this thread.
fn allocations<P: Strategy>(options: &str, games: u64) -> u64 {
    let (config, players) = (four_seats::<P>(options), [Bot::Random; 4].map(Chooser::Bot));
    let run = || {
        let tally = simulate(config, &players, 0..games, Seed::from(1), 1, &Progress::default());
        assert_eq!(tally.unwrap().games, games);
    };
    allocation_counter::measure(run).count_total
}

#[test]
fn no_game_or_move_of_a_simulation_allocates() {
    for options in ["{}", r#"{"refill": "any", "call_out": "manual"}"#] {
        assert_eq!(
            allocations::<RacingDemon>(options, 200),
            allocations::<RacingDemon>(options, 1)
        );
    }
    for options in ["{}", r#"{"variant": "tricks"}"#] {
        assert_eq!(
            allocations::<CardLottery>(options, 200),
            allocations::<CardLottery>(options, 1)
        );
    }
}

#[test]
fn a_position_allocates_what_a_batch_reckons_with() {
    fn check<P: Learnable>() {
        let position = P::undealt(four_seats::<P>("{}"));
        let allocated = allocation_counter::measure(|| drop(black_box(position.clone())));
        assert_eq!(allocated.bytes_total, 4 * P::SEAT_BYTES as u64);
    }
    check::<RacingDemon>();
    check::<CardLottery>();
}

/// The allocations on this thread of enough random steps to end many games, in both ways.
fn step_allocations<P: Learnable + Strategy>(options: &str, settings: &BatchSettings) -> u64 {
    let resets = (0..settings.games as u64).map(|seed| Reset::Seed(seed.into())).collect();
    let mut batch = Batch::new(four_seats::<P>(options), settings.clone()).unwrap();
    let progress = Arc::default();
    batch.reset(resets, &progress).unwrap();
    let run = || {
        for _ in 0..400 {
            batch.pick().unwrap();
            assert!(batch.step(&progress).unwrap().is_none());
        }
    };
    allocation_counter::measure(run).count_total
}

#[test]
fn no_step_of_a_batch_allocates() {
    let bots = vec![Bot::Random, Bot::GREEDY, Bot::Greedy { oversight: 0.5.try_into().unwrap() }];
    for (opponents, is_compact, threads) in [(None, false, 1), (Some(bots), true, 2)] {
        let settings = BatchSettings { games: 8, opponents, max_steps: 120, is_compact, threads };
        for options in ["{}", r#"{"demon_size": 2, "teams": [0, 1, 0, 1], "hidden_start": true}"#] {
            assert_eq!(step_allocations::<RacingDemon>(options, &settings), 0);
        }
        for options in ["{}", r#"{"variant": "tricks"}"#] {
            assert_eq!(step_allocations::<CardLottery>(options, &settings), 0);
        }
    }
}
