//! Some neighbouring games of a batch, with their rows of its arrays.

use std::hint::black_box;
use std::sync::Arc;

use cardrules::internal::{Learnable, ObservationWriter, Progress, Strategy, winners_of};
use cardrules::{End, Seed};
use multiversion::multiversion;

use super::arrays::Arrays;
use super::episode::{Episode, Generators};
use super::thread_pool::Workload;
use super::{BatchSettings, Rejected, Reset};
use crate::actions::Actions;

pub(super) enum Task {
    Seed(Seed),
    /// With an item for each game of the whole batch.
    Reset {
        resets: Vec<Reset>,
        entropy: Seed,
        progress: Arc<Progress>,
    },
    Check,
    Step(Arc<Progress>),
    DealEnded(Arc<Progress>),
    Pick,
}

/// A shard of any game.
pub(super) trait AnyShard: Send {
    /// Returns whether it has refused no action.
    fn work(&mut self, task: &Task) -> bool;

    /// The first action that the latest check refused.
    fn take_rejected(&mut self) -> Option<Rejected>;

    /// The number in the batch of its first game whose episode has ended.
    fn first_ended(&self) -> Option<usize>;
}

impl Workload for Box<dyn AnyShard> {
    type Task = Task;

    fn work(&mut self, task: &Task) -> bool {
        AnyShard::work(&mut **self, task)
    }
}

pub(super) struct Shard<P> {
    /// Its first game's number in the batch.
    pub first: usize,
    pub episodes: Vec<Episode<P>>,
    pub arrays: Arrays,
    pub actions: Arc<Actions>,
    pub settings: Arc<BatchSettings>,
    pub rejected: Option<Rejected>,
}

impl<P: Learnable + Strategy> AnyShard for Shard<P> {
    fn work(&mut self, task: &Task) -> bool {
        work(self, task)
    }

    fn take_rejected(&mut self) -> Option<Rejected> {
        self.rejected.take()
    }

    fn first_ended(&self) -> Option<usize> {
        self.episodes.iter().position(|episode| episode.has_ended).map(|at| self.first + at)
    }
}

/// Compiled twice, and chosen at run time. Only what is inlined here gets the newer instructions,
/// and the compiler does not inline the larger functions unless it is forced to.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn work<P: Learnable + Strategy>(shard: &mut Shard<P>, task: &Task) -> bool {
    match task {
        Task::Seed(seed) => shard.seed(*seed),
        Task::Reset { resets, entropy, progress } => shard.reset(resets, *entropy, progress),
        Task::Check => shard.rejected = shard.check().err(),
        Task::Step(progress) => shard.step(progress),
        Task::DealEnded(progress) => shard.deal_ended(progress),
        Task::Pick => shard.pick(),
    }
    shard.rejected.is_none()
}

impl<P: Learnable + Strategy> Shard<P> {
    fn seed(&mut self, seed: Seed) {
        let generators = Generators::by_game(seed);
        for (game, episode) in (self.first..).zip(&mut self.episodes) {
            episode.seed(generators(game));
        }
    }

    fn reset(&mut self, resets: &[Reset], entropy: Seed, progress: &Progress) {
        let first = self.first;
        let generators = Generators::by_game(entropy);
        self.advance(
            |_| true,
            |episode, at, settings| match resets[first + at] {
                Reset::Seed(seed) => episode.deal_from(seed, settings, progress),
                Reset::Next => {
                    episode.take_entropy(generators(first + at));
                    episode.deal_next(settings, progress);
                }
                Reset::Keep => {}
            },
        );
        // The step that ended a kept game has reported that already.
        self.arrays.clear_endings();
    }

    fn deal_ended(&mut self, progress: &Progress) {
        self.advance(
            |episode| episode.has_ended,
            |episode, _, settings| episode.deal_next(settings, progress),
        );
    }

    #[inline(always)]
    fn check(&mut self) -> Result<(), Rejected> {
        let given = self.episodes.iter_mut().zip(self.arrays.actions.items::<i64>());
        for (at, (episode, &mut action)) in given.enumerate() {
            let reject = |error| Rejected { game: self.first + at, error };
            episode.check(action, &self.actions).map_err(reject)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn step(&mut self, progress: &Progress) {
        self.advance(
            |_| true,
            #[inline(always)]
            |episode, _, settings| episode.step(settings, progress),
        );
    }

    #[inline(always)]
    fn pick(&mut self) {
        for (episode, action) in self.episodes.iter_mut().zip(self.arrays.actions.items()) {
            *action = episode.random_action(&self.actions) as i64;
        }
    }

    /// Changes each chosen game and writes its rows, one game at a time, so that the writing of one
    /// row goes on while the processor works out the next.
    #[inline(always)]
    fn advance(
        &mut self,
        is_chosen: impl Fn(&Episode<P>) -> bool,
        change: impl Fn(&mut Episode<P>, usize, &BatchSettings),
    ) {
        let Self { episodes, arrays, actions, settings, .. } = self;
        arrays.clear_endings();
        for (at, episode) in episodes.iter_mut().enumerate() {
            if !is_chosen(episode) {
                continue;
            }
            let mask = arrays.masks.row(at);
            clear(mask);
            change(episode, at, settings);
            let (position, seat) = (&episode.position, episode.seat);
            if settings.is_compact {
                let mut writer = ObservationWriter::new(arrays.observations.row(at));
                position.observe_compact(seat, &mut writer);
                debug_assert!(writer.is_full());
            } else {
                let mut writer = ObservationWriter::new(arrays.observations.row(at));
                position.observe(seat, &mut writer);
                debug_assert!(writer.is_full());
            }
            episode.write_mask(actions, mask);
            arrays.seats.items()[at] = seat as i64;
            if episode.has_ended {
                write_ending(episode, at, arrays);
            }
        }
    }
}

#[cold]
fn write_ending<P: Learnable>(episode: &Episode<P>, at: usize, arrays: &mut Arrays) {
    let Episode { position, seat, .. } = episode;
    let is_stopped = position.end() == Some(End::Stopped);
    arrays.rewards.items()[at] = position.score(*seat) as f64;
    arrays.terminations.items()[at] = u8::from(!is_stopped);
    arrays.truncations.items()[at] = u8::from(is_stopped);
    arrays.ended.items()[at] = 1_u8;
    for (seat, score) in arrays.scores.row(at).iter_mut().enumerate() {
        *score = position.score(seat);
    }
    for seat in winners_of(position) {
        arrays.winners.row(at)[seat] = 1_u8;
    }
}

/// Fills a mask with zeros. These stores overlap with the work that follows, which a call of
/// `memset` does not; the `black_box` keeps the compiler from turning them into one.
#[inline(always)]
fn clear(mask: &mut [i8]) {
    const VECTOR: usize = 32;
    const RUN: usize = 4 * VECTOR;
    let zeros = [black_box(0); RUN];
    let length = mask.len();
    let Some(tail) = length.checked_sub(RUN + VECTOR) else { return mask.fill(0) };
    // The runs are aligned, and are as many in every row. Stores at both ends cover the rest.
    let start = mask.as_ptr().addr().wrapping_neg() % VECTOR;
    mask[..VECTOR].copy_from_slice(&zeros[..VECTOR]);
    for run in mask[start..][..length - VECTOR].chunks_exact_mut(RUN) {
        run.copy_from_slice(&zeros);
    }
    mask[tail..][..VECTOR].copy_from_slice(&zeros[..VECTOR]);
    mask[tail + VECTOR..].copy_from_slice(&zeros);
}
