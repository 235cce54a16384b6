//! Many games that are stepped at once, as a Gymnasium vector environment steps them.

mod arrays;
mod episode;
mod memory;
mod shard;
mod thread_pool;

use std::sync::Arc;

use cardrules::internal::{Learnable, Progress, Strategy};
use cardrules::{Bot, Config, Seed};

pub use arrays::Array;
use arrays::{Arrays, Item};
use episode::Episode;
use shard::{AnyShard, Shard, Task};
use thread_pool::ThreadPool;

use crate::actions::Actions;
use crate::error::{Error, Result};

/// Of all the games of a batch together. It bounds the memory.
const MAX_SEATS: usize = 1 << 22;
/// Enough games that claiming a shard costs little beside stepping it.
const MAX_SHARD_GAMES: usize = 64;
/// With fewer shards for each thread, one slow game would leave the other threads idle.
const SHARDS_PER_THREAD: usize = 4;

/// All that a batch is made from, but for the game and its options.
#[derive(Clone, Debug)]
pub struct BatchSettings {
    /// How many games are played at once.
    pub games: usize,
    /// A bot for each seat but the first, which is the learner's. With none it plays every seat.
    pub opponents: Option<Vec<Bot>>,
    /// The learner's actions after which a game is stopped.
    pub max_steps: u64,
    /// Whether observations are the compact ones.
    pub is_compact: bool,
    /// How many threads share the work, the caller's included. Results do not depend on it.
    pub threads: usize,
}

/// What a reset does to one game.
#[derive(Clone, Copy, Debug)]
pub enum Reset {
    /// Deals from this seed, which also fixes the games that follow.
    Seed(Seed),
    /// Deals the game that follows. Until it has had a seed, it takes new entropy first.
    Next,
    /// Leaves it as it is.
    Keep,
}

impl Reset {
    /// An empty list with room for a batch's resets, or an error if there is no memory for it.
    pub fn list_for(games: usize) -> Result<Vec<Self>> {
        memory::reserve(games)
    }
}

/// An action that is not allowed.
#[derive(Debug, thiserror::Error)]
#[error("game {game} of the batch: {error}")]
pub struct Rejected {
    /// The game's number in the batch.
    pub game: usize,
    /// What is wrong.
    pub error: Error,
}

/// Games that take their actions from one array, and write what follows into others.
///
/// A cancelled [`Progress`] makes opponents that search move at once. The call is still carried
/// out whole.
pub struct Batch {
    thread_pool: ThreadPool<Box<dyn AnyShard>>,
    arrays: Vec<Array>,
    games: usize,
    is_dealt: bool,
}

impl Batch {
    /// The largest number of games that a batch may have.
    pub fn max_games(players: usize) -> usize {
        MAX_SEATS / players
    }

    /// A batch that is yet to be [reset](Self::reset).
    pub fn new<P: Learnable + Strategy>(
        config: Config<P>,
        settings: BatchSettings,
    ) -> Result<Self> {
        let players = config.players();
        let games = settings.games;
        settings.check(players)?;
        let actions = Arc::new(Actions::of::<P>());
        let lengths = P::undealt(config).lengths();
        let observation = if settings.is_compact {
            (Item::U8, lengths.compact)
        } else {
            (Item::F32, lengths.observation)
        };
        let mask_length = actions.moves().len();
        let threads = settings.threads.clamp(1, games);
        let size = (games / (threads * SHARDS_PER_THREAD)).clamp(1, MAX_SHARD_GAMES);
        let row_bytes = Arrays::row_bytes(players, mask_length, observation);
        memory::check_free(memory::for_batch::<P>(games, size, players, row_bytes))?;

        let (mut rows, arrays) = Arrays::new(games, players, mask_length, observation)?;
        let settings = Arc::new(settings);
        let shards = (0..games).step_by(size).map(|first| -> Box<dyn AnyShard> {
            let count = size.min(games - first);
            Box::new(Shard {
                first,
                episodes: vec![Episode::undealt(config); count],
                arrays: rows.split_to(count),
                actions: Arc::clone(&actions),
                settings: Arc::clone(&settings),
                rejected: None,
            })
        });
        Ok(Self { thread_pool: ThreadPool::new(shards, threads)?, arrays, games, is_dealt: false })
    }

    /// Where the actions are to be put, and the results are found.
    pub fn arrays(&self) -> &[Array] {
        &self.arrays
    }

    /// Fixes the random choices from now on, and deals nothing.
    pub fn seed(&mut self, seed: Seed) {
        self.thread_pool.run(Task::Seed(seed));
    }

    /// Starts games anew, given an item for each. The first reset must keep none.
    pub fn reset(&mut self, resets: Vec<Reset>, progress: &Arc<Progress>) -> Result<()> {
        let (games, given) = (self.games, resets.len());
        if given != games {
            return Err(Error::ResetCount { games, given });
        }
        if !self.is_dealt && resets.iter().any(|reset| matches!(reset, Reset::Keep)) {
            return Err(Error::PartialFirstReset);
        }
        let entropy = Seed::from_entropy()?;
        self.thread_pool.run(Task::Reset { resets, entropy, progress: Arc::clone(progress) });
        self.is_dealt = true;
        Ok(())
    }

    /// Takes each game's action, and deals anew the games that the last step ended. If any action
    /// is not allowed, it returns the first such and changes nothing.
    pub fn step(&mut self, progress: &Arc<Progress>) -> Result<Option<Rejected>> {
        self.check_dealt()?;
        if self.thread_pool.run(Task::Check) {
            self.thread_pool.run(Task::Step(Arc::clone(progress)));
            return Ok(None);
        }
        let rejected = self.thread_pool.workloads().filter_map(|mut shard| shard.take_rejected());
        Ok(rejected.min_by_key(|rejected| rejected.game))
    }

    /// Deals anew the games that the last step ended, in place of the next step. It clears the
    /// endings from the arrays.
    pub fn deal_ended(&mut self, progress: &Arc<Progress>) {
        self.thread_pool.run(Task::DealEnded(Arc::clone(progress)));
    }

    /// Fails if the next step would deal some game anew.
    pub fn check_none_ended(&mut self) -> Result<()> {
        match self.thread_pool.workloads().find_map(|shard| shard.first_ended()) {
            Some(game) => Err(Error::EpisodeOver { game }),
            None => Ok(()),
        }
    }

    /// Fills the array of actions with allowed ones, at random.
    pub fn pick(&mut self) -> Result<()> {
        self.check_dealt()?;
        self.thread_pool.run(Task::Pick);
        Ok(())
    }

    fn check_dealt(&self) -> Result<()> {
        if !self.is_dealt {
            return Err(Error::NotDealt);
        }
        Ok(())
    }
}

impl BatchSettings {
    fn check(&self, players: usize) -> Result<()> {
        let max = Batch::max_games(players);
        if !(1..=max).contains(&self.games) {
            return Err(Error::BatchSize { games: self.games, max });
        }
        let others = players - 1;
        match self.opponents.as_ref().map(Vec::len) {
            Some(given) if given != others => Err(Error::OpponentCount { others, given }),
            _ => Ok(()),
        }
    }
}
