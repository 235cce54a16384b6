//! Hints for a move, and the review of a finished game.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::model::{Describe, Move, Phrase, Variable};

/// What a legal move is worth.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Hint {
    /// The move.
    #[serde(rename = "move")]
    pub mv: Move,
    /// How much it adds to the seat's final lead over the others' mean, against greedy's move.
    pub gain: f64,
    /// The luck of the samples in `gain`, at 95% confidence.
    pub margin: f64,
}

/// How each seat did in a finished game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// Each seat.
    pub seats: Vec<SeatReview>,
}

/// How one seat did.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SeatReview {
    /// The seat.
    pub seat: usize,
    /// From 1. Seats that tie share a place, as do those of a team.
    pub place: usize,
    /// Its score.
    pub score: i64,
    /// What the score is the sum of.
    pub parts: ScoreParts,
    /// The move count at which it went out, if it did.
    pub went_out: Option<usize>,
    /// What it missed, in order.
    pub missed: Vec<Miss>,
}

/// The parts of a score. What a seat lost or paid is below 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[allow(missing_docs)]
pub enum ScoreParts {
    RacingDemon {
        centre: i64,
        demon: i64,
        bonuses: i64,
    },
    /// In a game from a position set by hand, `ante` is the score that the seat started with.
    CardLottery {
        ante: i64,
        prizes: i64,
        renewals: i64,
        fines: i64,
    },
}

/// How a move was missed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum MissKind {
    /// The seat turned its stock while the top of its waste fitted the centre.
    TurnedPast,
    /// Another seat took the last place in the centre for a card that this one showed.
    PlaceTaken,
    /// In the lottery, the move beats the one made by more than the margin.
    BetterMove,
}

/// A move that a seat could have made, and did not.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Miss {
    /// How it was missed.
    pub kind: MissKind,
    /// The seat that missed it.
    pub seat: usize,
    /// The last move count at which it was legal.
    pub move_count: usize,
    /// The move that was missed.
    #[serde(rename = "move")]
    pub mv: Move,
    /// The move that was made next.
    pub played: Move,
    /// The seat that made that move.
    pub played_by: usize,
    /// In a race with times, how long the card had fitted.
    pub seconds: Option<f64>,
    /// In the lottery, the gain over the move made, as in a [`Hint`].
    pub gain: Option<f64>,
    /// The margin of that gain.
    pub margin: Option<f64>,
}

/// Adds a number to one decimal place, in two parts, since languages join them differently.
fn with_tenths(phrase: Phrase, number: Option<f64>) -> Phrase {
    let Some(tenths) = number.map(|number| (number * 10.0).round() as i64) else {
        return phrase.text("whole", None);
    };
    phrase.number("whole", tenths / 10).number("tenths", tenths % 10)
}

impl Describe for Miss {
    fn phrase(&self) -> Phrase {
        let phrase = Phrase::new(format!("miss-{}", <&str>::from(self.kind)))
            .seat("seat", self.seat)
            .seat("played_by", self.played_by)
            .cards(self.mv.cards())
            .with("move", Variable::AnyMove(vec![self.mv]))
            .with("played", Variable::AnyMove(vec![self.played]));
        with_tenths(phrase, self.seconds.or(self.gain))
    }
}

impl Describe for SeatReview {
    fn phrase(&self) -> Phrase {
        let phrase = match self.parts {
            ScoreParts::RacingDemon { centre, demon, bonuses } => Phrase::new("review-race")
                .number("centre", centre)
                .number("demon", demon)
                .number("bonuses", bonuses),
            ScoreParts::CardLottery { ante, prizes, renewals, fines } => {
                Phrase::new("review-lottery")
                    .number("ante", ante)
                    .number("prizes", prizes)
                    .number("renewals", renewals)
                    .number("fines", fines)
            }
        };
        let went_out = self.went_out.map_or(Variable::None, |count| Variable::Number(count as i64));
        phrase
            .seat("seat", self.seat)
            .index("place", self.place.saturating_sub(1))
            .number("score", self.score)
            .with("went_out", went_out)
    }
}
