//! Whole games played inside the engine.

mod resumable;
mod tally;

use std::ops::{ControlFlow, Range};

use cardrules::internal::{
    FastRng, NoLog, Progress, Strategy, bot_move, fast_streams, shuffled_deck,
};
use cardrules::{Bot, Config, Entry, Move, Position, Seed};
use multiversion::multiversion;

pub use resumable::{ResumableSimulation, SimulationStatus};
pub use tally::{Summary, Tally};

use crate::error::{Error, Result};
use crate::parallel::run_on_threads;

/// Who plays a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chooser {
    /// A built-in bot.
    Bot(Bot),
    /// The caller of a [`ResumableSimulation`].
    Caller,
}

fn check_choosers<P: Position>(config: Config<P>, choosers: &[Chooser]) -> Result<()> {
    let (seats, given) = (config.players(), choosers.len());
    if given == seats {
        return Ok(());
    }
    Err(Error::BotCount { seats, given })
}

/// Plays to the end and returns the number of moves, unless `pick` gives up.
#[inline(always)]
fn play_out<P: Position>(
    position: &mut P,
    rng: &mut FastRng,
    pick: impl Fn(&P, usize, &mut FastRng) -> Option<Move>,
) -> Option<u64> {
    let mut moves = 0;
    while let Some(seat) = position.random_mover(rng) {
        let entry = Entry::by(seat, pick(position, seat, rng)?);
        position.apply_unchecked(entry, &mut NoLog);
        moves += 1;
    }
    Some(moves)
}

/// Plays random moves to the end. It is compiled with and without newer x86 instructions, and one
/// version is chosen at run time. Other bots gain nothing from them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn play_at_random<P: Position>(position: &mut P, rng: &mut FastRng) -> Option<u64> {
    play_out(
        position,
        rng,
        #[inline(always)]
        |at, seat, rng| at.random_move(seat, rng),
    )
}

/// Plays whole games: again and again a random seat among those to move, and its bot's move.
///
/// Each game follows from the seed and its own number alone, so the totals are the same for any
/// number of threads and however a range of games is split. The run ends early, with the games
/// finished so far, if it is cancelled or comes to a seat that has no bot.
pub fn simulate<P: Strategy>(
    config: Config<P>,
    choosers: &[Chooser],
    games: Range<u64>,
    seed: Seed,
    threads: usize,
    progress: &Progress,
) -> Result<Tally> {
    check_choosers(config, choosers)?;
    let all_random = choosers.iter().all(|&chooser| chooser == Chooser::Bot(Bot::Random));
    let all_greedy = choosers.iter().all(|&chooser| chooser == Chooser::Bot(Bot::GREEDY));
    let rng_of_game = fast_streams(seed);
    let new_worker = || (P::undealt(config), Tally::new(choosers.len()));
    let workers =
        run_on_threads(games, threads, progress, new_worker, |(position, tally), number| {
            let mut rng = rng_of_game(number);
            position.deal(|| shuffled_deck(&mut rng));
            let moves = if all_random {
                play_at_random(position, &mut rng)
            } else if all_greedy {
                play_out(position, &mut rng, |at, seat, _| at.greedy_move(seat))
            } else {
                play_out(position, &mut rng, |at, seat, rng| match choosers[seat] {
                    Chooser::Bot(bot) if !progress.is_cancelled() => {
                        bot_move(bot, at, seat, rng, progress)
                    }
                    _ => None,
                })
            };
            let Some(moves) = moves else { return ControlFlow::Break(()) };
            tally.add_game(position, moves);
            ControlFlow::Continue(())
        })?;
    Ok(workers.into_iter().map(|(_, tally)| tally).fold(Tally::new(choosers.len()), Tally::merge))
}
