//! Whole games played inside the engine.

use std::ops::{ControlFlow, Range};

use serde::Serialize;
use strum::VariantArray;

use crate::parallel::share_out;
use crate::position::winners_of;
use crate::random::FastRng;
use crate::{
    Bot, Config, Deck, End, Entry, Error, Game, Move, Position, Progress, Quiet, Result, Seed,
    Strategy,
};

/// Chooses a seat's move in a sample of the game, or gives `None` to abandon the run.
pub type Chooser<'a, P> = dyn Fn(Game<P>, usize) -> Option<Move> + Sync + 'a;

/// Who plays a seat.
#[non_exhaustive]
pub enum Player<'a, P: Position> {
    /// A built-in bot.
    Bot(Bot),
    /// The caller's own. It is shown only samples, so it cannot cheat.
    Custom(Box<Chooser<'a, P>>),
}

/// A custom player may never advance, so its games are stopped after this many moves a seat.
const LONGEST_CUSTOM_GAME: u64 = 10_000;

/// Totals over some games. They are whole numbers, so they add up alike in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The games played.
    pub games: u64,
    /// The moves made in them.
    pub moves: u64,
    /// The fewest moves of a game.
    pub shortest: u64,
    /// The most moves of a game.
    pub longest: u64,
    /// Each seat's final scores, added up.
    pub scores: Vec<i128>,
    /// The same for their squares.
    pub score_squares: Vec<i128>,
    /// Each seat's wins, in units of [`Tally::WIN`]. A shared win is split.
    pub wins: Vec<i128>,
    /// The games that ended in each way.
    pub endings: Vec<(End, u64)>,
}

impl Tally {
    /// One whole win. Up to 16 winners split it exactly.
    pub const WIN: u64 = 720_720 << 24;

    fn new(players: usize) -> Self {
        let zeros = vec![0; players];
        Self {
            games: 0,
            moves: 0,
            shortest: u64::MAX,
            longest: 0,
            scores: zeros.clone(),
            score_squares: zeros.clone(),
            wins: zeros,
            endings: End::VARIANTS.iter().map(|&end| (end, 0)).collect(),
        }
    }

    fn add_game(&mut self, finished: &impl Position, moves: u64) {
        self.games += 1;
        self.moves += moves;
        (self.shortest, self.longest) = (self.shortest.min(moves), self.longest.max(moves));
        for seat in 0..finished.players() {
            let score = i128::from(finished.score(seat));
            self.scores[seat] += score;
            self.score_squares[seat] += score * score;
        }
        let winners = winners_of(finished);
        let share = Self::WIN / winners.clone().count() as u64;
        winners.for_each(|seat| self.wins[seat] += i128::from(share));
        finished.end().into_iter().for_each(|end| self.endings[end as usize].1 += 1);
    }

    fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        self.shortest = self.shortest.min(other.shortest);
        self.longest = self.longest.max(other.longest);
        for (totals, more) in [
            (&mut self.scores, other.scores),
            (&mut self.score_squares, other.score_squares),
            (&mut self.wins, other.wins),
        ] {
            totals.iter_mut().zip(more).for_each(|(total, more)| *total += more);
        }
        self.endings.iter_mut().zip(other.endings).for_each(|(total, more)| total.1 += more.1);
        self
    }
}

impl<P: Strategy> Player<'_, P> {
    fn pick(
        &self,
        position: &P,
        seat: usize,
        rng: &mut FastRng,
        progress: &Progress,
    ) -> Option<Move> {
        match self {
            _ if progress.is_cancelled() => None,
            Self::Bot(bot) => bot.pick(position, seat, rng, progress),
            Self::Custom(choose) => {
                let mut sample = position.clone();
                sample.resample(seat, rng);
                let mv = choose(Game::at(sample), seat);
                mv.filter(|&mv| position.check(Entry::by(seat, mv)).is_ok())
            }
        }
    }
}

/// Plays to the end and returns the number of moves, unless `pick` gives up.
#[inline]
fn play_out<P: Position>(
    position: &mut P,
    rng: &mut FastRng,
    most_moves: u64,
    pick: impl Fn(&P, usize, &mut FastRng) -> Option<Move>,
) -> Option<u64> {
    let mut moves = 0;
    while let Some(seat) = position.random_mover(rng) {
        let entry = if moves < most_moves {
            Entry::by(seat, pick(position, seat, rng)?)
        } else {
            Entry::by_host(Move::Stop)
        };
        position.apply_unchecked(entry, &mut Quiet);
        moves += 1;
    }
    Some(moves)
}

/// Plays whole games: again and again a random seat among those to move, and its player's move.
///
/// Each game follows from the seed and its own number alone, so the totals are the same for any
/// number of threads and however a range of games is split. The run ends early, with the games
/// finished so far, if it is cancelled or if a custom player gives no legal move.
pub fn simulate<P: Strategy>(
    config: Config<P>,
    players: &[Player<'_, P>],
    games: Range<u64>,
    seed: Seed,
    threads: usize,
    progress: &Progress,
) -> Result<Tally> {
    let seats = config.players();
    if players.len() != seats {
        return Err(Error::Setup(format!(
            "bots must name one for each of the {seats} seats, not {}",
            players.len()
        )));
    }
    let all_random = players.iter().all(|player| matches!(player, Player::Bot(Bot::Random)));
    let any_custom = players.iter().any(|player| matches!(player, Player::Custom(_)));
    let most_moves = if any_custom { LONGEST_CUSTOM_GAME * seats as u64 } else { u64::MAX };
    let rng_of_game = seed.fast_streams();
    let new_worker = || (P::undealt(config), Tally::new(seats));
    let workers = share_out(games, threads, progress, new_worker, |(position, tally), number| {
        let mut rng = rng_of_game(number);
        position.deal(|| Deck::shuffled(&mut rng));
        let moves = if all_random {
            play_out(position, &mut rng, u64::MAX, P::random_move)
        } else {
            play_out(position, &mut rng, most_moves, |at, seat, rng| {
                players[seat].pick(at, seat, rng, progress)
            })
        };
        moves.map_or(ControlFlow::Break(()), |moves| {
            tally.add_game(position, moves);
            ControlFlow::Continue(())
        })
    })?;
    Ok(workers.into_iter().map(|(_, tally)| tally).fold(Tally::new(seats), Tally::merge))
}
