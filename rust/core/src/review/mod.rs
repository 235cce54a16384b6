//! Hints for a running game, and the review of a finished one.

mod hints;
mod lottery;
mod race;

pub use hints::analyse;

use crate::cards::Seed;
use crate::engine::{Progress, team_totals};
use crate::games::AnyGame;
use crate::model::{Hint, Miss, Result, Review, ScoreParts, SeatReview, WrongTime};

/// What only one game's rules can tell of a seat.
struct Findings {
    parts: ScoreParts,
    went_out: Option<usize>,
    missed: Vec<Miss>,
}

/// As [`AnyGame::review`], but `progress` can cut it short.
pub fn review(game: &AnyGame, seed: Seed, progress: &Progress) -> Result<Review> {
    if !game.is_over() {
        return Err(WrongTime::ReviewBeforeEnd.into());
    }
    let findings = match game {
        AnyGame::RacingDemon(game) => race::findings(game, progress),
        AnyGame::CardLottery(game) => lottery::findings(game, seed, progress),
    };
    let (scores, places) = (game.scores(), places(game));
    let seats =
        findings.into_iter().enumerate().map(|(seat, Findings { parts, went_out, missed })| {
            SeatReview { seat, place: places[seat], score: scores[seat], parts, went_out, missed }
        });
    Ok(Review { seats: seats.collect() })
}

/// For each seat, one more than the number of seats, or of teams, that did better.
fn places(game: &AnyGame) -> Vec<usize> {
    let scores = game.scores();
    let alone: Vec<u8> = (0..=u8::MAX).take(scores.len()).collect();
    let teams = game.teams().unwrap_or(&alone);
    let totals = team_totals(teams, |seat| scores[seat]);
    let total = |team: u8| totals[usize::from(team)];
    let mut sides = teams.to_vec();
    sides.sort_unstable();
    sides.dedup();
    let place = |&own: &u8| 1 + sides.iter().filter(|&&other| total(other) > total(own)).count();
    teams.iter().map(place).collect()
}

impl AnyGame {
    /// Each of a seat's legal moves with its gain over greedy's move, best first. It uses only what
    /// the seat knows.
    ///
    /// The moves share `playouts`, by default 1,200, but each gets at least 30.
    ///
    /// # Errors
    ///
    /// [`Error::NoSuchSeat`](crate::Error::NoSuchSeat) if there is no such seat.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{AnyGame, Seed};
    ///
    /// let game = AnyGame::from_record("[Game racing-demon]\n[Players 1]\n[Seed 7]\n0: ready")?;
    /// let hints = game.analyse(0, None, Seed::from(1))?;
    /// assert!(hints[0].gain >= 0.0);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn analyse(&self, seat: usize, playouts: Option<u32>, seed: Seed) -> Result<Vec<Hint>> {
        analyse(self, seat, playouts, seed, &Progress::default())
    }

    /// Each seat's place, the parts of its score, when it went out and what it missed.
    ///
    /// # Errors
    ///
    /// [`WrongTime::ReviewBeforeEnd`] while the game runs, since a review tells secrets.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{AnyGame, Seed};
    ///
    /// let game = AnyGame::from_record("[Game racing-demon]\n[Players 2]\n[Seed 7]\nhost: stop")?;
    /// assert_eq!(game.review(Seed::from(1))?.seats[1].place, 1);
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn review(&self, seed: Seed) -> Result<Review> {
        review(self, seed, &Progress::default())
    }
}
