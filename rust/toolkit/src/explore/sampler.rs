//! Games that reach rare situations, each decided by a seed alone, as Hypothesis needs.

use cardrules::internal::{ChoiceSource, Explorable, fast_streams};
use cardrules::{Config, Game, Seed};

use super::probes::Coverage;
use super::script::Script;
use super::{Breadth, Explorer, Goal};

/// What a run costs apart from its game, in moves.
const MOVES_PER_RUN: usize = 200;
const CANDIDATES: usize = 12;
const VARIATIONS: usize = 24;
/// How many ordinary games are played to learn which features are rare, and the most moves of each.
const ORDINARY_GAMES: usize = 10;
const ORDINARY_MOVES: usize = 300;

/// Games with one config that reach what ordinary play seldom does.
pub struct Sampler<P: Explorable> {
    explorer: Explorer<P>,
    ordinary: Coverage,
}

impl<P: Explorable> Sampler<P> {
    /// Explores a config with so many games, in the same way each time.
    pub fn new(config: Config<P>, games: usize) -> Self {
        let (breadth, rng) = (Breadth::default(), &mut fast_streams(Seed::from(0))(0));
        let (mut explorer, mut ordinary) = (Explorer::new(config, breadth), Coverage::default());
        explorer.explore(games, rng);
        for _ in 0..ORDINARY_GAMES {
            let mut script = Script::shuffled(config, rng);
            script.extend(ORDINARY_MOVES, false, breadth, rng);
            script.each_move(|_, features| ordinary.count(features));
        }
        Self { explorer, ordinary }
    }

    /// A game that goes to a rare feature, and on from there.
    pub fn game(&self, seed: Seed) -> Game<P> {
        let Self { explorer, ordinary } = self;
        let rng = &mut fast_streams(seed)(0);
        let (headlines, is_for_headline) = (explorer.headlines(), !rng.one_in(4));
        let goals = (0..4).filter_map(|_| {
            if is_for_headline { rng.any(headlines) } else { explorer.any_feature(rng) }
        });
        let goal = goals.min_by_key(|&feature| ordinary.times(feature));
        let candidates = (0..CANDIDATES).map(|_| {
            let mut script = explorer.script_to(goal, rng);
            script.shuffle_unnamed_cards(rng);
            if rng.one_in(2) {
                script.mutate(rng);
            }
            script.extend(rng.pick(&[8, 30, 90]), rng.one_in(2), Breadth::default(), rng);
            let mut meets_goal = false;
            script.each_move(|_, features| {
                features.each_feature(|at| meets_goal |= Some(at) == goal)
            });
            ((meets_goal, ordinary.worth_of_script(&script, MOVES_PER_RUN)), script)
        });
        let (_, script) = candidates.max_by_key(|&(merit, _)| merit).expect("there are some");
        script.game()
    }

    /// A game whose last move reaches the goal, if one is known. It has at most `max_moves`, or
    /// else about as few as it can. None is known for a phase, which ordinary play soon reaches.
    pub fn game_reaching(&self, goal: Goal, max_moves: usize, seed: Seed) -> Option<Game<P>> {
        let Goal::Moments(moments) = goal else { return None };
        let rng = &mut fast_streams(seed)(0);
        let mut script = self.explorer.script_to_moment(moments, max_moves, rng)?;
        let max_moves = max_moves.max(script.length() + 2);
        // Few games are known for a rare goal, so keep each random change that still reaches it.
        for _ in 0..VARIATIONS {
            let mut changed = script.clone();
            if rng.one_in(3) {
                changed.shuffle_unnamed_cards(rng);
                changed.replay();
            } else {
                let cut = rng.pick(&[2, 4, 8, 16]);
                changed = script.first(script.length().saturating_sub(cut));
                changed.extend(2 * cut, true, Breadth::default(), rng);
            }
            changed.steps.truncate(max_moves);
            let mut length = None;
            changed.each_move(|index, features| {
                if features.moments & moments != 0 {
                    length = Some(index + 1);
                }
            });
            if let Some(length) = length {
                script = changed.first(length);
            }
        }
        Some(script.game())
    }
}
