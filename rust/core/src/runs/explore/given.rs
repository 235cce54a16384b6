//! Probes and shrinking for a game that no [`Search`](super::Search) chose.

use super::probes::Coverage;
use super::script::Script;
use super::shrinker::Shrinker;
use super::{Breadth, Explorer, Trials};
use crate::cards::Seed;
use crate::engine::{Explorable, Game};
use crate::games::AnyGame;
use crate::model::Entry;
use crate::runs::Scope;

/// The game's moves, with probes between them if it was dealt.
pub fn with_probes<P: Explorable>(game: &Game<P>, seed: Seed) -> Vec<Entry> {
    let entries: Vec<_> = game.history().collect();
    let Some(mut script) = Script::of(game, &entries) else { return entries };
    let breadth = Breadth { pile_numbers: true, ..Breadth::default() };
    Coverage::default().add_probes(&mut script, breadth, &mut seed.fast_streams()(0));
    script.steps.iter().map(|step| step.entry).collect()
}

/// A source of smaller trials within `scope`, for entries that fail when played from the game's
/// start. `None` if the game started from a position set by hand.
pub fn shrinker<P: Explorable>(
    game: &Game<P>,
    entries: &[Entry],
    scope: Scope<P>,
) -> Option<Box<dyn Trials>>
where
    AnyGame: From<Game<P>>,
{
    let script = Script::of(game, entries)?;
    let explorers = scope.plain().take(1).map(|at| Explorer::new(at, Breadth::default())).collect();
    Some(Box::new(Shrinker::new(script, None, scope, Breadth::default(), explorers)))
}
