//! Telling the shrinker which of its games still show the engine's fault.

use cardrules::internal::{Explorable, Progress, Scope};

use super::Case;
use super::checks::{Check, catching_panics};
use crate::explore::{Script, Shrinker, Step};

/// A faulty engine may be unable to replay the failing game, and so to find similar ones.
const FRESH_GAMES: usize = 500;
/// Bounds the work on a fault that shows only in long games.
const MAX_MOVES_REPLAYED: usize = 20_000_000;
/// About what it costs to check one seat, in moves.
const MOVES_PER_SEAT: usize = 200;
/// A full check is slow, so past this many moves it is made only at each power of two.
const MOVES_CHECKED_IN_FULL: usize = 32;

pub(super) fn shrink<P: Explorable>(mut case: Case<P>, progress: &Progress) -> Case<P> {
    let mut shrinker = Shrinker::within(Scope::default(), case.script.clone());
    shrinker.fresh_games = FRESH_GAMES;
    let mut moves_replayed = 0;
    while moves_replayed < MAX_MOVES_REPLAYED
        && !progress.is_cancelled()
        && let Some(script) = shrinker.propose()
    {
        moves_replayed += script.steps.len() + MOVES_PER_SEAT * script.config.players();
        if let Some(smaller) = find_fault(&script, case.check) {
            shrinker.accept(smaller.script.clone(), None);
            case = smaller;
        }
    }
    case
}

/// Plays those of the steps that are legal, as far as the first fault.
fn find_fault<P: Explorable>(script: &Script<P>, check: Check) -> Option<Case<P>> {
    let mut played = script.first(0);
    let outcome = catching_panics(|| {
        let mut game = script.start();
        for &Step { entry, .. } in &script.steps {
            if game.position().check(entry).is_err() {
                continue;
            }
            let made = game.move_count();
            if made <= MOVES_CHECKED_IN_FULL || made.is_power_of_two() {
                check.run(&game)?;
            }
            played.steps.push(Step::legal(entry));
            game.submit(entry, None).map_err(|error| error.to_string())?;
            Check::Invariants.run(&game)?;
        }
        check.run(&game)
    });
    outcome.err().map(|message| Case { script: played, check, message })
}
