//! Games that reach rare situations, each decided by a seed alone, as Hypothesis needs.

use super::probes::Coverage;
use super::script::Script;
use super::{Breadth, Explorer};
use crate::cards::Seed;
use crate::engine::{Config, Explorable, Game};
use crate::runs::dice::Dice;

/// What a run costs apart from its game, in moves.
const MOVES_A_RUN: usize = 200;
const CANDIDATES: usize = 12;
/// How many ordinary games are played to learn which features are rare, and the most moves of each.
const ORDINARY_GAMES: usize = 10;
const ORDINARY_MOVES: usize = 300;

/// Games at one table that reach what ordinary play seldom does.
pub struct Sampler<P: Explorable> {
    explorer: Explorer<P>,
    ordinary: Coverage,
}

impl<P: Explorable> Sampler<P> {
    /// Explores a table with so many games, in the same way each time.
    pub fn new(config: Config<P>, games: usize) -> Self {
        let (breadth, rng) = (Breadth::default(), &mut Seed::from(0).fast_streams()(0));
        let (mut explorer, mut ordinary) = (Explorer::new(config, breadth), Coverage::default());
        explorer.explore(games, rng);
        for _ in 0..ORDINARY_GAMES {
            let mut script = Script::shuffled(config, rng);
            script.extend(ORDINARY_MOVES, false, breadth, rng);
            script.each_scene(|_, scene| ordinary.count(scene));
        }
        Self { explorer, ordinary }
    }

    /// A game that goes to a rare feature, and on from there.
    pub fn game(&self, seed: Seed) -> Game<P> {
        let (Self { explorer, ordinary }, rng) = (self, &mut seed.fast_streams()(0));
        let (headlines, is_for_headline) = (explorer.headlines(), !rng.one_in(4));
        let goals = (0..4).filter_map(|_| match is_for_headline {
            true => headlines.get(rng.roll(headlines.len().max(1))).copied(),
            false => explorer.any_feature(rng).map(|(feature, _)| feature),
        });
        let goal = goals.min_by_key(|&feature| ordinary.times(feature));
        let candidates = (0..CANDIDATES).map(|_| {
            let mut script = explorer.script_to(goal, rng);
            script.shuffle_unnamed_cards(rng);
            if rng.one_in(2) {
                script.vary(rng);
            }
            script.extend(rng.pick(&[8, 30, 90]), rng.one_in(2), Breadth::default(), rng);
            let mut meets_goal = false;
            script.each_scene(|_, scene| scene.each_feature(|at| meets_goal |= Some(at) == goal));
            ((meets_goal, ordinary.worth_of_script(&script, MOVES_A_RUN)), script)
        });
        let (_, script) = candidates.max_by_key(|&(merit, _)| merit).expect("there are some");
        let mut game = Game::from_decks(script.config, &script.decks).expect("it has every deck");
        let mut entries = script.steps.iter().map(|step| step.entry);
        entries.try_for_each(|entry| game.submit(entry, None)).expect("it has been played");
        game
    }
}
