//! One random game, checked move by move.

use cardrules::internal::{ChoiceSource, Explorable, FastRng, Progress, with_any_target};
use cardrules::{Config, Entry, Error, Game, Move};

use super::checks::{Check, Outcome, agree_on, agreement, catching_panics};
use super::{Case, FuzzReport};
use crate::explore::{Script, Step, plausible_move};

/// How many random moves, legal or not, are checked after each move. Checking every move would cost
/// a hundred times more.
const PROBES: usize = 3;
const MOVES_BETWEEN_SWEEPS: usize = 1000;
const MOVES_BETWEEN_ROUND_TRIPS: usize = 2000;
const MOVES_BETWEEN_SHIFTS: usize = 200;
const MOVES_BETWEEN_STOPS: usize = 4000;

pub(super) struct RandomGame<'a, P: Explorable> {
    game: Game<P>,
    /// The game's moves, and any that is being made.
    script: Script<P>,
    /// The check that is under way.
    check: Check,
    rng: &'a mut FastRng,
    report: &'a mut FuzzReport,
    listed: Vec<Move>,
}

impl<'a, P: Explorable> RandomGame<'a, P> {
    /// Plays a game to its end, or to its first fault.
    pub fn run(
        config: Config<P>,
        rng: &'a mut FastRng,
        report: &'a mut FuzzReport,
        progress: &Progress,
    ) -> Option<Case<P>> {
        let game = Game::from_seed(config, rng.seed());
        let script = Script::of(&game, &[]).expect("the game was dealt");
        let mut run =
            Self { game, script, check: Check::Invariants, rng, report, listed: Vec::new() };
        let message = catching_panics(|| run.play(progress)).err()?;
        Some(Case { script: run.script, check: run.check, message })
    }

    fn play(&mut self, progress: &Progress) -> Outcome {
        if let Err(Error::Illegal(refusal)) = self.game.undo() {
            self.report.refusals[refusal.reason.code as usize].1 += 1;
        }
        loop {
            self.check(Check::Invariants)?;
            self.check = Check::Agreement;
            let mover = self.game.position().random_mover(self.rng);
            let seat = mover.unwrap_or(0);
            self.check_moves(seat)?;
            // A round trip replays the game, so it comes less often as the game grows.
            if self.rng.one_in(MOVES_BETWEEN_ROUND_TRIPS + 4 * self.game.move_count()) {
                self.check(Check::RoundTrips)?;
            }
            if let Some(end) = self.game.position().end() {
                self.report.endings[end as usize].1 += 1;
                return Ok(());
            }
            if progress.is_cancelled() {
                return Ok(());
            }
            self.make_move(seat)?;
        }
    }

    fn check(&mut self, check: Check) -> Outcome {
        self.check = check;
        check.run(&self.game)
    }

    fn make_move(&mut self, seat: usize) -> Outcome {
        let position = self.game.position();
        let mv = position
            .random_move(seat, self.rng)
            .ok_or_else(|| format!("to_move is wrong about seat {seat}"))?;
        let shift = Entry::by_host(Move::Shift);
        let entry = if self.rng.one_in(MOVES_BETWEEN_STOPS) {
            Entry::by_host(Move::Stop)
        } else if self.rng.one_in(MOVES_BETWEEN_SHIFTS) && position.check(shift).is_ok() {
            shift
        } else if matches!(mv, Move::Centre(_)) && self.rng.one_in(4) {
            Entry::by(seat, with_any_target(position, seat, mv, self.rng))
        } else {
            Entry::by(seat, mv)
        };
        self.script.steps.push(Step::legal(entry));
        self.check = Check::Invariants;
        self.game
            .submit(entry, None)
            .map_err(|error| format!("'{entry}' is offered but refused: {error}"))?;
        self.report.moves += 1;
        self.report.move_kinds[entry.mv.kind() as usize].1 += 1;
        Ok(())
    }

    /// Every listed move must be accepted, and some others refused.
    fn check_moves(&mut self, seat: usize) -> Outcome {
        let position = self.game.position();
        self.listed.clear();
        position.generate(seat, &mut self.listed);
        if let Some(&mv) =
            self.listed.iter().find(|&&mv| position.check(Entry::by(seat, mv)).is_err())
        {
            return agree_on(seat, mv, false, &self.listed);
        }
        for _ in 0..PROBES {
            let mv = plausible_move(&self.listed, self.rng);
            let verdict = self.game.position().check(Entry::by(seat, mv));
            agree_on(seat, mv, verdict.is_ok(), &self.listed)?;
            if let Err(reason) = verdict {
                self.report.refusals[reason.code as usize].1 += 1;
            }
        }
        if self.rng.one_in(32) {
            self.repeat_last_move_late()?;
        }
        if self.rng.one_in(MOVES_BETWEEN_SWEEPS) {
            let seat = if self.rng.one_in(3) {
                self.rng.below(self.game.position().players())
            } else {
                seat
            };
            agreement(self.game.position(), seat)?;
        }
        Ok(())
    }

    /// Any seat sends the last move again, with or without having seen it.
    fn repeat_last_move_late(&mut self) -> Outcome {
        let Some(last) = self.script.steps.last() else { return Ok(()) };
        let entry = Entry::by(self.rng.below(self.game.position().players()), last.entry.mv);
        let seen = self.game.move_count() - self.rng.below(2);
        let refusal =
            self.game.why_illegal(entry, Some(seen)).map_err(|error| error.to_string())?;
        if let Some(refusal) = refusal {
            self.report.refusals[refusal.reason.code as usize].1 += 1;
        }
        Ok(())
    }
}
