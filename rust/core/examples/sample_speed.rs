//! Times `resample` in mid-game: `cargo run --release --example sample_speed`.

use std::hint::black_box;
use std::time::Instant;

use cardrules::{CardLottery, Config, Game, Position, RacingDemon, Result, Seed};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::SeedableRng;

const SAMPLES: u32 = 1_000_000;

fn time<P: Position>(moves: usize) -> Result<()> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut game = Game::from_seed(Config::<P>::new(4, Default::default())?, Seed::from(1));
    while game.move_count() < moves
        && let Some(seat) = game.position().random_mover(&mut rng)
        && let Some(mv) = game.position().random_move(seat, &mut rng)
    {
        game.play(seat, mv)?;
    }
    let (mut position, started) = (game.position().clone(), Instant::now());
    for _ in 0..SAMPLES {
        black_box(&mut position).resample(0, &mut rng);
    }
    println!("{} at move {moves}: {:?} a sample", P::NAME, started.elapsed() / SAMPLES);
    Ok(())
}

fn main() -> Result<()> {
    time::<RacingDemon>(4)?;
    time::<RacingDemon>(200)?;
    time::<CardLottery>(5)?;
    time::<CardLottery>(50)
}
