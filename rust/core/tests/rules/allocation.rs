//! Playouts reuse their memory.

use cardrules::{Bot, CardLottery, Player, Progress, RacingDemon, Seed, Strategy, simulate};

use crate::tables::{config, json};

/// The allocations of a whole run, on this thread.
fn allocations<P: Strategy>(options: &str, games: u64) -> u64 {
    let (config, players) = (config::<P>(4, &json(options)), [Bot::Random; 4].map(Player::Bot));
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
