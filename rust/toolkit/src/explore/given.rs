//! More moves, probes and shrinking for a game that the caller gives.

use cardrules::internal::{Explorable, Scope, fast_streams};
use cardrules::{AnyGame, Entry, Game, Move, Seed};

use super::probes::{Coverage, moves_to_try};
use super::{Breadth, Script, Shrinker, TestGames};

/// Makes up to `moves` more moves in a game that was dealt, in a random style. With the same seed,
/// fewer moves give the start of the same game.
pub fn play_on<P: Explorable>(game: &mut Game<P>, moves: usize, breadth: Breadth, seed: Seed) {
    let made: Vec<_> = game.history().collect();
    let Some(mut script) = Script::of(game, &made) else { return };
    script.extend(moves, false, breadth, &mut fast_streams(seed)(0));
    for step in &script.steps[made.len()..] {
        game.submit(step.entry, None).expect("the script has played it");
    }
}

/// Illegal moves of a seat, most of which are nearly legal.
pub fn near_misses<P: Explorable>(position: &P, seat: usize, seed: Seed) -> Vec<Move> {
    let breadth = Breadth { any_moves: true, pile_numbers: true, ..Breadth::default() };
    let mut moves = moves_to_try(position, seat, breadth, &mut fast_streams(seed)(0));
    moves.retain(|&mv| position.check(Entry::by(seat, mv)).is_err());
    moves
}

/// The game's moves, with probes between them if it was dealt.
pub fn with_probes<P: Explorable>(game: &Game<P>, seed: Seed) -> Vec<Entry> {
    let entries: Vec<_> = game.history().collect();
    let Some(mut script) = Script::of(game, &entries) else { return entries };
    let breadth = Breadth { pile_numbers: true, ..Breadth::default() };
    Coverage::default().add_probes(&mut script, breadth, &mut fast_streams(seed)(0));
    script.steps.iter().map(|step| step.entry).collect()
}

/// A source of smaller test games within `scope`, for entries that fail when played from the game's
/// start. `None` if the game started from a position set by hand.
pub fn shrinker<P: Explorable>(
    game: &Game<P>,
    entries: &[Entry],
    scope: Scope<P>,
) -> Option<Box<dyn TestGames>>
where
    AnyGame: From<Game<P>>,
{
    Some(Box::new(Shrinker::within(scope, Script::of(game, entries)?)))
}
