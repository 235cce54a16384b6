//! A message at which a program failed.

use cardrules::{Entry, RefusalCode};

use super::answer::Answer;
use super::judge::{Difference, Symptom};
use super::playback::Playback;
use crate::explore::{MoveFeatures, TestGame};

#[derive(Clone)]
pub(super) struct Finding {
    /// Counts the findings of a check, so that the caller can keep the error output of each.
    pub number: usize,
    /// As it stood at the failure.
    pub playback: Playback,
    /// The game that the same process played just before.
    pub earlier: Option<TestGame>,
    /// The difference that is reported.
    pub difference: Difference,
    /// The others in the same answer.
    pub others: Vec<Difference>,
    /// Empty if the program broke down.
    pub answer: Answer,
}

impl Finding {
    pub fn symptom(&self) -> &Symptom {
        &self.difference.symptom
    }

    pub fn is_breakdown(&self) -> bool {
        matches!(self.symptom(), Symptom::Breakdown(_))
    }

    /// The symptoms that one fault has caused at once. After a wrong verdict, all else follows
    /// from that.
    pub fn symptoms(&self) -> Vec<Symptom> {
        let others = if self.difference.place == "accepted" { &[][..] } else { &self.others };
        [&self.difference].into_iter().chain(others).map(|at| at.symptom.clone()).collect()
    }

    /// The move that the program judged wrongly, or else the last one sent.
    pub fn suspect(&self) -> Option<(Entry, MoveFeatures)> {
        let referee = &self.playback.referee;
        self.difference.listed.map(|entry| (entry, referee.preview(entry)[0])).or(referee.last)
    }

    /// The moments of the whole game, and of the suspect move.
    pub fn moments(&self) -> u64 {
        self.playback.referee.moments() | self.suspect().map_or(0, |(_, at)| at.moments)
    }

    /// The moves before the last that were refused.
    pub fn earlier_refusals(&self) -> Vec<(Entry, RefusalCode)> {
        let steps = self.playback.referee.steps.iter().rev().skip(1).rev();
        steps.filter_map(|&(entry, features)| Some((entry, features.code?))).collect()
    }

    /// Whether `other` shows the same fault. A stall sets many programs off on another course, so
    /// a game with one cannot stand for a game without.
    pub fn is_shown_by(&self, other: &Self) -> bool {
        self.symptom() == other.symptom()
            && (self.playback.referee.has_stalled() || !other.playback.referee.has_stalled())
    }
}
