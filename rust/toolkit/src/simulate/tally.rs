//! Adding up simulated games, and the figures that follow.

use cardrules::internal::winners_of;
use cardrules::{End, Position};
use ethnum::I256;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// The normal distribution's bound for 95% confidence.
const Z_95: f64 = 1.959964;

/// Totals over some games. They are whole numbers, so they add up alike in any order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
    /// Each seat's wins, in units of `WIN`. A shared win is split.
    pub wins: Vec<i128>,
    /// The games that ended in each way.
    pub endings: Vec<(End, u64)>,
}

impl Tally {
    /// One whole win. Up to 16 winners split it exactly.
    const WIN: u64 = 720_720 << 24;

    pub(super) fn new(players: usize) -> Self {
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

    pub(super) fn add_game(&mut self, finished: &impl Position, moves: u64) {
        self.games += 1;
        self.moves += moves;
        self.shortest = self.shortest.min(moves);
        self.longest = self.longest.max(moves);
        for seat in 0..finished.players() {
            let score = i128::from(finished.score(seat));
            self.scores[seat] += score;
            self.score_squares[seat] += score * score;
        }
        let winners = winners_of(finished);
        let share = Self::WIN / winners.clone().count() as u64;
        for seat in winners {
            self.wins[seat] += i128::from(share);
        }
        if let Some(end) = finished.end() {
            self.endings[end as usize].1 += 1;
        }
    }

    /// The totals of both.
    #[must_use]
    pub fn merge(mut self, other: Self) -> Self {
        self.games += other.games;
        self.moves += other.moves;
        self.shortest = self.shortest.min(other.shortest);
        self.longest = self.longest.max(other.longest);
        for (totals, more) in [
            (&mut self.scores, other.scores),
            (&mut self.score_squares, other.score_squares),
            (&mut self.wins, other.wins),
        ] {
            for (total, more) in totals.iter_mut().zip(more) {
                *total += more;
            }
        }
        for ((_, total), (_, more)) in self.endings.iter_mut().zip(other.endings) {
            *total += more;
        }
        self
    }
}

/// The lowest and the highest likely value.
type Interval = (f64, f64);

/// The figures of a simulation, as docs/bots.md gives them.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    games: u64,
    moves: u64,
    mean_scores: Vec<f64>,
    mean_score_intervals: Vec<Interval>,
    win_rates: Vec<f64>,
    win_rate_intervals: Vec<Interval>,
    mean_length: f64,
    shortest: u64,
    longest: u64,
    endings: Vec<(End, u64)>,
}

impl Tally {
    /// The means and the rates, with their intervals.
    pub fn summary(&self) -> Summary {
        let Self { games, moves, shortest, longest, .. } = *self;
        let whole_wins = games as f64 * Self::WIN as f64;
        let win_rates: Vec<_> = self.wins.iter().map(|&wins| wins as f64 / whole_wins).collect();
        let sums = self.scores.iter().zip(&self.score_squares);
        Summary {
            games,
            moves,
            mean_scores: self.scores.iter().map(|&total| total as f64 / games as f64).collect(),
            mean_score_intervals: sums
                .map(|(&total, &squares)| mean_interval(total, squares, games))
                .collect(),
            win_rate_intervals: win_rates
                .iter()
                .map(|&rate| wilson_interval(rate, games))
                .collect(),
            win_rates,
            mean_length: moves as f64 / games as f64,
            shortest,
            longest,
            endings: self.endings.iter().copied().filter(|&(_, count)| count > 0).collect(),
        }
    }
}

/// By the normal approximation.
fn mean_interval(total: i128, squares: i128, count: u64) -> Interval {
    if count < 2 {
        return (f64::NEG_INFINITY, f64::INFINITY);
    }
    let (n, sum) = (I256::from(count), I256::from(total));
    let variance = (n * squares - sum * sum).as_f64() / (n * n * (n - 1)).as_f64();
    let (mean, margin) = (total as f64 / count as f64, Z_95 * variance.sqrt());
    (mean - margin, mean + margin)
}

fn wilson_interval(rate: f64, count: u64) -> Interval {
    let weight = Z_95 * Z_95 / count as f64;
    let margin = (weight * rate * (1.0 - rate) + weight * weight / 4.0).sqrt();
    let [low, high] = [-margin, margin].map(|side| (rate + weight / 2.0 + side) / (1.0 + weight));
    (low.min(rate).max(0.0), high.max(rate).min(1.0))
}
