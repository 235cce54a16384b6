//! Some neighbouring games of a batch, with their rows of its arrays.

use std::hint::black_box;
use std::sync::Arc;

use cardrules::End;
use cardrules::internal::{Learnable, ObservationWriter, Progress, Strategy, winners_of};
use multiversion::multiversion;

use super::arrays::Arrays;
use super::episode::Episode;
use super::thread_pool::Workload;
use super::{BatchSettings, Rejected, Reset};
use crate::actions::Actions;

pub(super) enum Task {
    /// With an item for each game of the whole batch.
    Reset(Vec<Reset>, Arc<Progress>),
    Check,
    Step(Arc<Progress>),
    Pick,
}

/// A shard of any game.
pub(super) trait AnyShard: Send {
    /// Returns whether it has refused no action.
    fn work(&mut self, task: &Task) -> bool;

    /// The first action that the latest check refused.
    fn take_rejected(&mut self) -> Option<Rejected>;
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
}

/// Compiled twice, and chosen at run time. Only what is inlined here gets the newer instructions,
/// and the compiler does not inline the larger functions unless it is forced to.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn work<P: Learnable + Strategy>(shard: &mut Shard<P>, task: &Task) -> bool {
    match task {
        Task::Reset(resets, progress) => shard.reset(&resets[shard.first..], progress),
        Task::Check => shard.rejected = shard.check().err(),
        Task::Step(progress) => shard.step(progress),
        Task::Pick => shard.pick(),
    }
    shard.rejected.is_none()
}

impl<P: Learnable + Strategy> Shard<P> {
    fn reset(&mut self, resets: &[Reset], progress: &Progress) {
        self.advance(|episode, at, settings| match resets[at] {
            Reset::Seed(seed) => episode.deal_from(seed, settings, progress),
            Reset::Next => episode.deal_next(settings, progress),
            Reset::Keep => {}
        });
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

    /// Changes each game and writes its rows, one game at a time, so that the writing of one row
    /// goes on while the processor works out the next.
    #[inline(always)]
    fn advance(&mut self, change: impl Fn(&mut Episode<P>, usize, &BatchSettings)) {
        let Self { episodes, arrays, actions, settings, .. } = self;
        arrays.clear_endings();
        for (at, episode) in episodes.iter_mut().enumerate() {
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
    let (zeros, length) = ([black_box(0); RUN], mask.len());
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
