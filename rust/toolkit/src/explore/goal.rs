//! A point in a game that a test asks for by name.

use cardrules::internal::{Explorable, first_position};
use cardrules::{End, Game, Phase};
use strum::VariantArray;

use super::features::ending_bit;
use super::{MoveFeatures, named_moments};

/// A phase, an ending or a moment.
#[derive(Clone, Copy, Debug)]
pub enum Goal {
    /// The game is in this phase.
    Phase(Phase),
    /// The last move caused one of these moments, of which each has a bit.
    Moments(u64),
}

/// The names of a game's moments.
pub fn moment_names<P: Explorable>() -> Vec<&'static str> {
    named_moments::<P>().map(|(name, _)| name).collect()
}

impl Goal {
    /// A name that is both a phase's and a moment's means the phase.
    pub fn named<P: Explorable>(name: &str) -> Option<Self> {
        match name.parse() {
            Ok(Phase::Over) => {
                return Some(Self::Moments(End::VARIANTS.iter().copied().map(ending_bit).sum()));
            }
            Ok(phase) => return Some(Self::Phase(phase)),
            Err(_) => {}
        }
        if let Ok(end) = name.parse() {
            return Some(Self::Moments(ending_bit(end)));
        }
        let (_, bit) = named_moments::<P>().find(|&(moment, _)| moment == name)?;
        Some(Self::Moments(1 << bit))
    }

    /// Each number of moves after which the game was at this goal.
    pub fn move_counts<P: Explorable>(self, game: &Game<P>) -> Vec<usize> {
        let mut position = first_position(game);
        let mut counts = Vec::new();
        if self.is_met(position.phase(), 0) {
            counts.push(0);
        }
        for (count, entry) in (1..).zip(game.history()) {
            let moments = MoveFeatures::default().play_next(&mut position, entry).moments;
            if self.is_met(position.phase(), moments) {
                counts.push(count);
            }
        }
        counts
    }

    fn is_met(self, phase: Phase, moments: u64) -> bool {
        match self {
            Self::Phase(wanted) => phase == wanted,
            Self::Moments(wanted) => moments & wanted != 0,
        }
    }
}
