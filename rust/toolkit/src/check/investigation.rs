//! What is done with a finding: it is shrunk, confirmed on a fresh process, and probed for its cause.

use cardrules::{Entry, Move, Phase, RefusalCode};

use super::answer::{Answer, Field};
use super::finding::Finding;
use super::ignore::{Convention, Ignored};
use super::judge::judge;
use super::playback::{Playback, describe_entry};
use super::referee::Referee;
use crate::explore::{MoveFeatures, TestGame, TestGames};

const EARLY_TURN: Entry = Entry { seat: Some(0), mv: Move::Turn };

#[derive(Clone, Copy, PartialEq)]
enum InvestigationStage {
    Shrinking,
    Confirming,
    /// Playing the game without its refused moves, to see whether one of them is the cause.
    WithoutRefusals,
    /// Sending a `turn` straight after the start, to see whether the program needs `ready`.
    WithoutReady,
}

/// Games to play in order.
pub(super) struct Trial {
    pub playbacks: Vec<Playback>,
    pub needs_fresh_process: bool,
}

pub(super) struct Investigation {
    stage: InvestigationStage,
    shrinker: Box<dyn TestGames>,
    ignored: Ignored,
    first: Finding,
    pub best: Finding,
    /// The findings still to be tried on a fresh process, with the best last.
    unconfirmed: Vec<Finding>,
    is_confirmed: bool,
    /// Whether it is too slow to be brought about again, as a hang is.
    pub skips_shrinking: bool,
    /// The suspect move of each failing game, with the best last.
    pub suspects: Vec<MoveFeatures>,
    /// The moments that all the failing games have.
    pub moments: u64,
    /// An earlier refused move, without which the fault does not show.
    pub refused_cause: Option<(Entry, RefusalCode)>,
    pub races_from_start: bool,
}

impl Investigation {
    /// `test_games` gave the failing game.
    pub fn new(
        finding: Finding,
        mut test_games: Box<dyn TestGames>,
        skips_shrinking: bool,
    ) -> Self {
        test_games.failed(finding.playback.used, finding.difference.listed);
        Self {
            stage: if skips_shrinking {
                InvestigationStage::WithoutRefusals
            } else {
                InvestigationStage::Shrinking
            },
            shrinker: test_games,
            ignored: finding.playback.referee.ignored.clone(),
            unconfirmed: Vec::new(),
            is_confirmed: false,
            skips_shrinking,
            suspects: finding.suspect().map(|(_, features)| features).into_iter().collect(),
            moments: finding.moments(),
            refused_cause: None,
            races_from_start: false,
            first: finding.clone(),
            best: finding,
        }
    }

    pub fn is_shrinking(&self) -> bool {
        self.stage == InvestigationStage::Shrinking
    }

    /// Whether answers are compared. If not, they go to [`Self::note_answer`].
    pub fn compares_answers(&self) -> bool {
        self.stage != InvestigationStage::WithoutReady
    }

    /// A program may carry something from one game into the next, so a finding that fails to show
    /// alone is tried after the game that came before it.
    pub fn end_shrinking(&mut self) {
        self.stage = InvestigationStage::Confirming;
        for finding in [&self.first, &self.best] {
            self.unconfirmed.push(finding.clone());
            self.unconfirmed.push(Finding { earlier: None, ..finding.clone() });
        }
    }

    /// What to play when the last trial is over. `None` ends the investigation.
    pub fn next_trial(&mut self) -> Option<Trial> {
        if self.stage == InvestigationStage::Shrinking {
            if let Some(playback) = Playback::next_of(&mut *self.shrinker, &self.ignored) {
                return Some(Trial { playbacks: vec![playback], needs_fresh_process: false });
            }
            self.end_shrinking();
        }
        if self.stage == InvestigationStage::Confirming {
            if !self.is_confirmed {
                if let Some(finding) = self.unconfirmed.pop() {
                    let games = finding.earlier.into_iter().chain([finding.playback.played()]);
                    return Some(fresh_trial(games, &self.ignored));
                }
                self.best = self.first.clone();
                return None;
            }
            self.stage = InvestigationStage::WithoutRefusals;
            if let Some(trial) = self.trial_without_refusals() {
                return Some(trial);
            }
        }
        if self.stage == InvestigationStage::WithoutRefusals {
            self.stage = InvestigationStage::WithoutReady;
            return self.trial_without_ready();
        }
        None
    }

    fn trial_without_refusals(&mut self) -> Option<Trial> {
        if self.best.earlier.is_some() {
            return None;
        }
        // It stays the cause unless the fault shows in this trial.
        self.refused_cause = Some(self.best.earlier_refusals().pop()?);
        let mut game = self.best.playback.played();
        let (&(last, _), steps) = self.best.playback.referee.steps.split_last()?;
        let made = steps.iter().filter(|(_, features)| features.code.is_none());
        game.entries = made.map(|&(entry, _)| entry).chain([last]).collect();
        Some(fresh_trial([game], &self.ignored))
    }

    fn trial_without_ready(&self) -> Option<Trial> {
        let Playback { test_game, referee, .. } = &self.best.playback;
        let is_last_ready = referee.last.is_some_and(|(entry, _)| entry.mv == Move::Ready);
        let never_started = self.best.is_breakdown() && referee.last.is_none();
        // After a hang or an extra line, an answer that seems to accept the turn proves nothing.
        if never_started
            || self.skips_shrinking
            || !(referee.phase() == Phase::Ready || is_last_ready)
        {
            return None;
        }
        let ignored = Ignored::default().with(Convention::Ready);
        let readies = Referee::new(test_game.start.clone(), &ignored).steps.into_iter();
        let entries = readies.map(|(entry, _)| entry).chain([EARLY_TURN]).collect();
        Some(fresh_trial([TestGame { start: test_game.start.clone(), entries }], &ignored))
    }

    pub fn note_answer(&mut self, answer: &Answer, referee: &Referee) {
        self.races_from_start = referee.last.is_some() && answer.accepted() == Some(true);
        // A move that crashed the program may have done so for a reason of its own.
        if self.races_from_start && self.best.is_breakdown() {
            self.report_early_turn();
        }
    }

    /// Makes the finding that the program accepts a `turn` before any `ready`.
    fn report_early_turn(&mut self) {
        let (start, entries) = (self.best.playback.test_game.start.clone(), vec![EARLY_TURN]);
        let Some(mut playback) = Playback::new(TestGame { start, entries }, &self.ignored) else {
            return;
        };
        while playback.advance().is_some() {}
        let mut answer = Answer::default();
        answer.fields.insert(Field::Accepted, true.into());
        if let Some(difference) = judge(&playback.referee, &answer, &[]).pop() {
            // No error output goes with the number 0.
            let (number, earlier, others) = (0, None, Vec::new());
            self.best = Finding { number, playback, earlier, difference, others, answer };
            self.refused_cause = None;
        }
    }

    /// Takes a failure in a trial, and returns whether it shows this fault.
    pub fn note_finding(&mut self, finding: Finding) -> bool {
        if self.stage == InvestigationStage::WithoutReady || !self.best.is_shown_by(&finding) {
            return false;
        }
        if self.stage == InvestigationStage::Shrinking {
            self.shrinker.failed(finding.playback.used, finding.difference.listed);
        } else {
            self.is_confirmed = true;
            self.refused_cause = None;
        }
        self.moments &= finding.moments();
        self.suspects.extend(finding.suspect().map(|(_, features)| features));
        self.best = finding;
        true
    }

    /// What is wrong, and what else the trials have shown.
    pub fn sentence(&self) -> String {
        let mut sentence = self.best.playback.sentence(&self.best.difference.words);
        if !self.is_confirmed && !self.skips_shrinking {
            sentence += " It did not show again, so it depends on earlier games or on chance.";
        } else if self.best.earlier.is_some() {
            sentence += " It shows only after another game, which the record holds too.";
        }
        if let Some((entry, code)) = self.refused_cause {
            let others = match self.best.earlier_refusals().len() {
                1 => "",
                _ => ", or an earlier refused move",
            };
            sentence += &format!(
                " The program's state was changed by {}, which was rightly refused ({}){others}.",
                describe_entry(entry),
                <&str>::from(code)
            );
        }
        sentence
    }
}

fn fresh_trial(games: impl IntoIterator<Item = TestGame>, ignored: &Ignored) -> Trial {
    let playbacks = games.into_iter().filter_map(|game| Playback::new(game, ignored)).collect();
    Trial { playbacks, needs_fresh_process: true }
}
