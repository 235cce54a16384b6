//! The stages of a check: search for a fault, shrink it, and confirm it on a fresh process.
//!
//! The checker starts no process and reads no clock. Its caller carries out each [`Instruction`].

use std::collections::VecDeque;

use cardrules::{AnyGame, Entry, Result, for_game};

use super::CheckReport;
use super::answer;
use super::finding::{Finding, read_test_games};
use super::playback::Playback;
use crate::explore::{TestGame, TestGames};

/// What the caller is to do next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Instruction {
    /// Send this line, and call [`Checker::receive`] or [`Checker::broke_down`].
    Send(String),
    /// Stop the program and start it again.
    Restart,
    /// Take the report.
    Done,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Searching,
    Shrinking,
    Confirming,
    Done,
}

/// Sends test games to a program, and compares its answers with the engine's.
pub struct Checker {
    stage: Stage,
    /// `None` when a record is replayed.
    test_games: Option<Box<dyn TestGames>>,
    games_left: u64,
    /// Games to play before any other.
    queue: VecDeque<TestGame>,
    playback: Option<Playback>,
    /// The last game of the program's present process.
    earlier: Option<TestGame>,
    needs_restart: bool,
    first: Option<Finding>,
    best: Option<Finding>,
    findings: u64,
    /// The findings still to be confirmed on a fresh process, with the best last.
    unconfirmed: Vec<Finding>,
    report: CheckReport,
}

impl Checker {
    fn new(test_games: Option<Box<dyn TestGames>>, games_left: u64, queue: Vec<TestGame>) -> Self {
        Self {
            stage: Stage::Searching,
            test_games,
            games_left,
            queue: queue.into(),
            playback: None,
            earlier: None,
            needs_restart: false,
            first: None,
            best: None,
            findings: 0,
            unconfirmed: Vec::new(),
            report: CheckReport::default(),
        }
    }

    /// Plays up to so many of the test games, and shrinks the first that fails.
    pub fn searching(test_games: Box<dyn TestGames>, games: u64) -> Self {
        Self::new(Some(test_games), games, Vec::new())
    }

    /// Plays one game again, with the refused moves that a check has noted in it.
    pub fn replaying(game: &AnyGame) -> Result<Self> {
        Ok(Self::new(None, 0, read_test_games(game)?))
    }

    /// What the caller is to do next.
    pub fn next_instruction(&mut self) -> Instruction {
        loop {
            if self.stage == Stage::Done {
                return Instruction::Done;
            }
            if std::mem::take(&mut self.needs_restart) {
                self.earlier = None;
                return Instruction::Restart;
            }
            match self.playback.as_mut().map(Playback::advance) {
                Some(Some(message)) => return Instruction::Send(message.to_string()),
                Some(None) => self.end_game(),
                None => self.begin_game(),
            }
        }
    }

    fn begin_game(&mut self) {
        let test_game = self.queue.pop_front().or_else(|| {
            self.games_left = self.games_left.checked_sub(1)?;
            self.test_games.as_mut()?.next_game()
        });
        match test_game {
            Some(test_game) => self.playback = Some(Playback::new(test_game)),
            None if self.stage == Stage::Confirming => self.confirm_next(),
            None => self.move_on(),
        }
    }

    fn end_game(&mut self) {
        let Some(playback) = self.playback.take() else { return };
        if self.stage == Stage::Searching {
            self.report.count_game(&playback);
        }
        let Playback { mut test_game, sent, .. } = playback;
        test_game.entries.truncate(sent);
        self.earlier = Some(test_game);
    }

    /// Ends the search or the shrinking, whichever is going on. Call it when time is up.
    pub fn move_on(&mut self) {
        if self.stage == Stage::Confirming {
            return;
        }
        self.end_game();
        let findings = [&self.first, &self.best].into_iter().flatten();
        let alone = |finding: &Finding| Finding { earlier: None, ..finding.clone() };
        self.unconfirmed = findings.flat_map(|found| [found.clone(), alone(found)]).collect();
        let is_needed = self.stage == Stage::Shrinking;
        self.stage = if is_needed { Stage::Confirming } else { Stage::Done };
        self.games_left = 0;
    }

    /// A program may carry something from one game into the next, so a finding that fails to show
    /// alone is tried after the game that came before it.
    fn confirm_next(&mut self) {
        if let Some(finding) = self.unconfirmed.pop() {
            self.queue.extend(finding.earlier.iter().cloned().chain([finding.test_game()]));
            self.needs_restart = true;
        } else {
            self.best = self.first.take().map(|first| Finding {
                sentence: first.sentence.clone()
                    + " It did not show again, so it depends on earlier games or on chance.",
                ..first
            });
            self.stage = Stage::Done;
        }
    }

    /// Takes the program's answer to the last message.
    pub fn receive(&mut self, line: &str) {
        let Some(playback) = &self.playback else { return };
        let answer = match answer::read(line, playback.outcome.is_some()) {
            Ok(answer) => answer,
            Err(why) => return self.broke_down(&why, true),
        };
        self.report.count_fields(&answer);
        let verdict =
            for_game!(&playback.game, game => answer::judge(game, playback.outcome, &answer));
        if let Some((field, words, suspect)) = verdict {
            self.fail(Some(field), &words, suspect);
        }
    }

    /// Records that the program gave no usable answer. `why` starts with "the program". Shrinking
    /// repeats the failure many times, so a slow one, such as a hang, is not `worth_shrinking`.
    ///
    /// Called just after a difference was found, it replaces that difference, since the answer
    /// could not be trusted.
    pub fn broke_down(&mut self, why: &str, worth_shrinking: bool) {
        if let (None, Some(finding)) = (&self.playback, &mut self.best) {
            let sentence = finding.playback.sentence(why);
            finding.sentence = sentence;
            finding.field = None;
            finding.earlier = None;
            self.stage = Stage::Done;
            return;
        }
        let is_at_once =
            self.earlier.is_none() && self.playback.as_ref().is_some_and(|at| at.sent == 0);
        let was_searching = self.stage == Stage::Searching;
        self.fail(None, why, None);
        self.needs_restart = true;
        if was_searching && (is_at_once || !worth_shrinking) {
            if let Some(finding) = &mut self.best {
                finding.earlier = None;
            }
            self.stage = Stage::Done;
        }
    }

    fn fail(&mut self, field: Option<&'static str>, words: &str, suspect: Option<Entry>) {
        let Some(playback) = self.playback.clone() else { return };
        let sentence = playback.sentence(words);
        let (sent, earlier) = (playback.sent, self.earlier.clone());
        let finding = Finding { playback, earlier, field, sentence };
        self.end_game();
        // Shrinking may move from one difference to another, but not between a difference and a
        // breakdown.
        if self.first.as_ref().is_some_and(|first| first.field.is_some() != field.is_some()) {
            return;
        }
        match &mut self.test_games {
            Some(test_games) if self.stage != Stage::Confirming => {
                test_games.failed(sent, suspect);
                self.first.get_or_insert_with(|| finding.clone());
                self.stage = Stage::Shrinking;
                self.games_left = u64::MAX;
            }
            _ => self.stage = Stage::Done,
        }
        self.best = Some(finding);
        self.findings += 1;
    }

    /// The moves that the search has checked, in the games that have ended.
    pub fn moves(&self) -> u64 {
        self.report.moves
    }

    /// How many failures have been recorded. Each replaces the one before.
    pub fn findings(&self) -> u64 {
        self.findings
    }

    /// What has been reached and found.
    pub fn report(&self) -> CheckReport {
        let mut report = self.report.clone();
        let Some(mut finding) = self.best.clone() else { return report };
        if finding.earlier.is_some() && self.first.is_some() {
            finding.sentence += " It shows only after another game, which the record holds too.";
        }
        let Finding { playback, field, .. } = &finding;
        // The drawing shows the position in which a move was wrongly refused.
        let was_not_made =
            playback.outcome == Some(None) && matches!(field, None | Some("accepted"));
        report.shown_after = playback.game.move_count() - usize::from(was_not_made);
        report.shown_to = playback.last_entry().and_then(|entry| entry.seat);
        report.broke_down = field.is_none();
        report.record = Some(finding.record());
        CheckReport { fault: Some(finding.sentence), ..report }
    }
}
