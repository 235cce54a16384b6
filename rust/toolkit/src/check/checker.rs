//! The course of a check: search for a difference, investigate it, and perhaps set it aside and
//! search on.
//!
//! The checker starts no process and reads no clock. Its caller carries out each [`Instruction`].

use std::collections::VecDeque;

use cardrules::{AnyGame, Options, Position, Result, for_game};
use serde_json::Value;

use super::answer::Answer;
use super::cause::{Cause, Explainer, may_go_by_seats};
use super::evidence::Evidence;
use super::finding::Finding;
use super::ignore::{Convention, IgnoreName, Ignored};
use super::investigation::Investigation;
use super::judge::{Difference, Symptom, judge};
use super::known_faults::KnownFaults;
use super::playback::Playback;
use super::record::read_replay;
use super::report::{CheckReport, ReportedFault};
use super::source::{SearchSettings, Source};
use crate::explore::{TestGame, TestGames};

/// A check that keeps going ends after so many investigations.
const MAX_INVESTIGATIONS: u64 = 50;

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

enum Stage {
    Searching(Box<dyn TestGames>),
    Investigating(Box<Investigation>),
    Done,
}

/// An option that the program seems to have fixed.
struct GuessedOption {
    name: String,
    value: Value,
    /// The value that was sent before.
    replaced: Value,
    /// Its index in the report's faults.
    fault: usize,
    investigation: Box<Investigation>,
}

/// Sends test games to a program, and compares its answers with the engine's.
pub struct Checker {
    source: Source,
    ignored: Ignored,
    keeps_going: bool,
    games_left: u64,
    stage: Stage,
    /// The rest of an investigation's trial.
    queue: VecDeque<Playback>,
    playback: Option<Playback>,
    /// The last game of the program's present process.
    earlier: Option<TestGame>,
    needs_restart: bool,
    evidence: Evidence,
    known: KnownFaults,
    guessed: Vec<GuessedOption>,
    may_guess_options: bool,
    /// The options whose guess had to be taken back.
    wrong_guesses: Vec<String>,
    investigations: u64,
    findings: usize,
    report: CheckReport,
}

impl Checker {
    fn new(source: Source, ignored: Ignored, games: u64, keeps_going: bool) -> Result<Self> {
        Ok(Self {
            stage: Stage::Searching(source.test_games(&ignored, 0)?),
            // With varied options the program is meant to follow them, and one record says too
            // little.
            may_guess_options: matches!(&source, Source::Search(at) if !at.breadth.any_options),
            report: CheckReport { passed_over: ignored.words(), ..CheckReport::default() },
            source,
            ignored,
            keeps_going,
            games_left: games,
            queue: VecDeque::new(),
            playback: None,
            earlier: None,
            needs_restart: false,
            evidence: Evidence::default(),
            known: KnownFaults::default(),
            guessed: Vec::new(),
            wrong_guesses: Vec::new(),
            investigations: 0,
            findings: 0,
        })
    }

    /// Plays up to so many games. Unless it `keeps_going`, it ends with the first difference.
    pub fn searching(
        settings: SearchSettings,
        ignored: Ignored,
        games: u64,
        keeps_going: bool,
    ) -> Result<Self> {
        Self::new(Source::Search(settings), ignored, games, keeps_going)
    }

    /// Plays one game again, with what a check has noted in its record.
    pub fn replaying(game: &AnyGame, mut ignored: Ignored, keeps_going: bool) -> Result<Self> {
        let replay = read_replay(game)?;
        for &name in replay.ignored.names() {
            ignored.add(name);
        }
        let source = Source::Record(replay.test_games);
        let mut checker = Self::new(source, ignored, u64::MAX, keeps_going)?;
        checker.known.muted = replay.muted;
        Ok(checker)
    }

    /// What the caller is to do next.
    pub fn next_instruction(&mut self) -> Instruction {
        loop {
            if matches!(self.stage, Stage::Done) {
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
        match &mut self.stage {
            Stage::Searching(test_games) if self.games_left > 0 => {
                self.games_left -= 1;
                self.playback = Playback::next_of(&mut **test_games, &self.ignored);
                if self.playback.is_none() {
                    self.stage = Stage::Done;
                }
            }
            Stage::Investigating(_) if !self.queue.is_empty() => {
                self.playback = self.queue.pop_front();
            }
            Stage::Investigating(investigation) => match investigation.next_trial() {
                Some(trial) => {
                    self.queue = trial.playbacks.into();
                    self.needs_restart = trial.needs_fresh_process;
                }
                None => self.conclude(),
            },
            _ => self.stage = Stage::Done,
        }
    }

    fn end_game(&mut self) {
        let Some(playback) = self.playback.take() else { return };
        if self.is_searching() {
            self.report.count_game(&playback);
        }
        self.earlier = Some(playback.played());
    }

    /// Ends the search or the shrinking, whichever is going on. Call it when time is up.
    pub fn move_on(&mut self) {
        match &mut self.stage {
            Stage::Searching(_) => {
                self.end_game();
                self.stage = Stage::Done;
            }
            Stage::Investigating(investigation) if investigation.is_shrinking() => {
                investigation.end_shrinking();
                self.end_game();
            }
            _ => {}
        }
    }

    /// Takes the program's answer to the last message.
    pub fn receive(&mut self, line: &str) {
        let Some(playback) = &self.playback else { return };
        let answer = match Answer::read(line, &playback.referee) {
            Ok(answer) => answer,
            Err(why) => return self.broke_down(&why, true),
        };
        if let Stage::Investigating(investigation) = &mut self.stage
            && !investigation.compares_answers()
        {
            return investigation.note_answer(&answer, &playback.referee);
        }
        self.report.count_fields(&answer);
        self.evidence.note_answer(&answer);
        let mut differences = judge(&playback.referee, &answer, &self.known.muted).into_iter();
        match differences.next() {
            Some(first) => self.fail(first, differences.collect(), answer, false),
            None => self.evidence.note_right_answer(playback, line),
        }
    }

    /// Records that the program gave no usable answer. `why` starts with "the program". Shrinking
    /// repeats the failure many times, so a slow one, such as a hang, is not `worth_shrinking`.
    ///
    /// Called just after the search has found a difference, it replaces that difference, since the
    /// answer could not be trusted.
    pub fn broke_down(&mut self, why: &str, worth_shrinking: bool) {
        let breakdown = |playback: &Playback| Difference {
            symptom: Symptom::Breakdown(playback.referee.last_refusal()),
            place: String::new(),
            words: why.to_owned(),
            listed: None,
        };
        if let Some(playback) = &self.playback {
            let is_at_once = self.report.games == 0 && playback.sent.is_empty();
            let skips_shrinking = is_at_once || !worth_shrinking;
            self.fail(breakdown(playback), Vec::new(), Answer::default(), skips_shrinking);
            self.needs_restart = true;
        } else if let Stage::Investigating(investigation) = &mut self.stage {
            investigation.best.difference = breakdown(&investigation.best.playback);
            investigation.best.earlier = None;
            investigation.skips_shrinking = true;
            self.keeps_going = false;
            self.conclude();
        }
    }

    fn fail(
        &mut self,
        difference: Difference,
        others: Vec<Difference>,
        answer: Answer,
        skips_shrinking: bool,
    ) {
        let Some(playback) = self.playback.clone() else { return };
        let (number, earlier) =
            (self.findings + 1, self.earlier.clone().filter(|_| !skips_shrinking));
        let finding = Finding { number, playback, earlier, difference, others, answer };
        self.end_game();
        if let Stage::Investigating(investigation) = &mut self.stage {
            let is_other_fault =
                investigation.is_shrinking() && self.known.has_forbidden(&finding, &self.evidence);
            if !is_other_fault && investigation.note_finding(finding) {
                self.findings = number;
                self.queue.clear();
            }
        } else if !self.known.recognise(&finding, &self.evidence, self.report.games)
            && let Stage::Searching(test_games) = std::mem::replace(&mut self.stage, Stage::Done)
        {
            self.stage = Stage::Investigating(
                Investigation::new(finding, test_games, skips_shrinking).into(),
            );
            self.findings = number;
            self.investigations += 1;
        }
    }

    /// Reports what an investigation has found, and searches on if the check keeps going.
    fn conclude(&mut self) {
        let Stage::Investigating(investigation) = std::mem::replace(&mut self.stage, Stage::Done)
        else {
            return;
        };
        let explainer = Explainer {
            evidence: &self.evidence,
            muted: &self.known.muted,
            may_guess_options: self.may_guess_options,
            wrong_guesses: &self.wrong_guesses,
        };
        let cause = explainer.cause(&investigation);
        let fault = ReportedFault::new(&investigation, &cause, &self.known.muted);
        // Each such failure would cost a whole timeout, or every game would fail.
        let is_in_the_way = investigation.skips_shrinking && matches!(cause, Cause::Fault(None));
        if self.set_aside(cause, investigation) {
            self.report.faults.push(fault);
        }
        if self.keeps_going && !is_in_the_way && self.investigations < MAX_INVESTIGATIONS {
            // The program's last trial may have left it in any state.
            self.needs_restart = true;
            if let Ok(test_games) = self.source.test_games(&self.ignored, self.investigations) {
                self.stage = Stage::Searching(test_games);
            }
        }
    }

    /// Keeps the search from stopping at the same thing again. Returns whether it is new.
    fn set_aside(&mut self, cause: Cause, investigation: Box<Investigation>) -> bool {
        match cause {
            Cause::Convention(name, _) => {
                use Convention::{Ready, TurnOverAndShow};
                if matches!(name, IgnoreName::Convention(Ready | TurnOverAndShow)) {
                    self.evidence.forget_transcripts();
                }
                self.ignored.add(name);
                true
            }
            Cause::Option(name, _) | Cause::OptionBySeats(name, _)
                if self.guessed.iter().any(|guessed| guessed.name == name) =>
            {
                self.take_back_guess(&name, investigation.best.playback.referee.players());
                false
            }
            Cause::Option(name, value) => {
                self.change_option(name, value, investigation);
                true
            }
            Cause::OptionBySeats(..) => {
                self.drop_seats(investigation.best.playback.referee.players());
                true
            }
            Cause::Fault(name) => {
                let is_new = self.known.add(&investigation, &self.evidence, self.report.games);
                if is_new && let Some(name) = name {
                    self.ignored.add(name);
                }
                is_new
            }
        }
    }

    fn change_option(&mut self, name: String, value: Value, investigation: Box<Investigation>) {
        let game = &investigation.best.playback.referee.game;
        let mut options = for_game!(game, game => game.position().options().to_map());
        let replaced = options.shift_remove(&name).unwrap_or_default();
        self.send_option(&name, value.clone());
        let fault = self.report.faults.len();
        self.guessed.push(GuessedOption { name, value, replaced, fault, investigation });
    }

    /// An option would have to change again, for a game with so many seats. So either it goes by
    /// the number of seats, or the program keeps to no one value of it, which is a fault.
    fn take_back_guess(&mut self, name: &str, players: usize) {
        let Some(index) = self.guessed.iter().position(|at| at.name == name) else { return };
        let GuessedOption { name, value, replaced, fault, investigation } =
            self.guessed.remove(index);
        self.send_option(&name, replaced);
        let first_players = investigation.best.playback.referee.players();
        let cause = if players != first_players && may_go_by_seats(&name, first_players) {
            self.drop_seats(first_players);
            Cause::OptionBySeats(name, value)
        } else {
            self.known.add(&investigation, &self.evidence, self.report.games);
            self.wrong_guesses.push(name);
            Cause::Fault(None)
        };
        self.report.faults[fault] = ReportedFault::new(&investigation, &cause, &self.known.muted);
    }

    fn send_option(&mut self, name: &str, value: Value) {
        if let Source::Search(settings) = &mut self.source {
            settings.options.insert(name.to_owned(), value);
            self.evidence.forget_transcripts();
        }
    }

    fn drop_seats(&mut self, players: usize) {
        if let Source::Search(settings) = &mut self.source {
            settings.players.retain(|&other| other != players);
            self.evidence.forget_transcripts();
        }
    }

    /// Whether it is looking for a difference, and not investigating one.
    pub fn is_searching(&self) -> bool {
        matches!(self.stage, Stage::Searching(_))
    }

    /// The moves that the search has checked, in the games that have ended.
    pub fn moves(&self) -> u64 {
        self.report.moves
    }

    /// How many failures have been kept. Each reported fault has the number of one.
    pub fn findings(&self) -> usize {
        self.findings
    }

    /// What has been reached and found.
    pub fn report(&self) -> CheckReport {
        CheckReport { muted: self.known.muted.clone(), ..self.report.clone() }
    }
}
