//! The shortest known game for each feature at one table, and the hunt for more.

use std::sync::Arc;

use super::scene::{MOMENT_FEATURES, is_headline};
use super::script::Script;
use super::{Breadth, Scene};
use crate::cards::FastRng;
use crate::engine::{Config, Explorable};
use crate::runs::dice::Dice;

/// Past this many moves, and two more for each seat, no game is kept.
const LONGEST: usize = 250;

/// How many moves to add to a game: mostly a few, but some situations need a long run.
const MOVES_ADDED: [usize; 16] = [1, 1, 2, 2, 2, 3, 3, 3, 5, 5, 8, 8, 16, 16, 30, 110];

/// A game whose first `length` steps end at a feature.
struct Route<P: Explorable> {
    feature: usize,
    script: Arc<Script<P>>,
    length: usize,
    /// How often the feature was reached or used as a start, so that rare ones can be preferred.
    visits: usize,
}

/// A corpus of short games at one table, which between them reach every feature found so far.
pub(super) struct Explorer<P: Explorable> {
    pub config: Config<P>,
    breadth: Breadth,
    routes: Vec<Route<P>>,
    /// For each feature, 0 or one more than its place in `routes`.
    places: Box<[u16]>,
    headlines: Vec<usize>,
}

impl<P: Explorable> Explorer<P> {
    pub fn new(config: Config<P>, breadth: Breadth) -> Self {
        let places = vec![0; MOMENT_FEATURES].into();
        Self { config, breadth, routes: Vec::new(), places, headlines: Vec::new() }
    }

    fn route(&self, feature: usize) -> Option<&Route<P>> {
        self.routes.get(usize::from(*self.places.get(feature)?).wrapping_sub(1))
    }

    fn script_of(&self, route: Option<&Route<P>>, rng: &mut FastRng) -> Script<P> {
        route.map_or_else(|| Script::shuffled(self.config, rng), |at| at.script.first(at.length))
    }

    /// The shortest game that ends at the feature, if one is known, and otherwise a fresh deal.
    pub fn script_to(&self, feature: Option<usize>, rng: &mut FastRng) -> Script<P> {
        self.script_of(feature.and_then(|feature| self.route(feature)), rng)
    }

    /// One of the features that have been reached, with the length of its game.
    pub fn any_feature(&self, rng: &mut FastRng) -> Option<(usize, usize)> {
        let route = self.routes.get(rng.roll(self.routes.len().max(1)))?;
        Some((route.feature, route.length))
    }

    /// The moments that have been reached, as features.
    pub fn headlines(&self) -> &[usize] {
        &self.headlines
    }

    fn rare_route(&self, rng: &mut FastRng) -> Option<usize> {
        let draws = if self.routes.is_empty() { 0 } else { rng.pick(&[1, 4, 16]) };
        let places = (0..draws).map(|_| rng.roll(self.routes.len()));
        places.min_by_key(|&place| (self.routes[place].visits + 1) * self.routes[place].length)
    }

    /// Plays about so many games. Big tables get fewer, since each of theirs takes longer.
    pub fn explore(&mut self, games: usize, rng: &mut FastRng) {
        let players = self.config.players();
        for _ in 0..games.div_ceil(1 + players * players / 50) {
            let place = if rng.one_in(5) {
                let feature = self.headlines.get(rng.roll(self.headlines.len() + 3));
                feature.map(|&feature| usize::from(self.places[feature]) - 1)
            } else {
                self.rare_route(rng)
            };
            place.into_iter().for_each(|place| self.routes[place].visits += 1);
            let mut script = self.script_of(place.map(|place| &self.routes[place]), rng);
            let mut known = script.steps.len().saturating_sub(1);
            while rng.one_in(3) {
                script.vary(rng);
                known = 0;
            }
            let moves = rng.pick(&MOVES_ADDED) + if place.is_none() { players } else { 0 };
            script.extend(moves, true, self.breadth, rng);
            self.keep(script, known, rng);
        }
    }

    /// Keeps the script for each feature, from step `from` on, that it reaches sooner than others.
    fn keep(&mut self, mut script: Script<P>, from: usize, rng: &mut FastRng) {
        script.steps.truncate(LONGEST + 2 * self.config.players());
        // Letting some ties win keeps the games from all being alike.
        let (script, wins_ties) = (Arc::new(script), rng.one_in(4));
        script.each_scene(|index, scene: &Scene| {
            let length = index + 1;
            let route = |feature, visits| Route { feature, script: script.clone(), length, visits };
            if index < from {
                return;
            }
            scene.each_feature(|feature| match usize::from(self.places[feature]).checked_sub(1) {
                None => {
                    self.routes.push(route(feature, 0));
                    self.places[feature] = self.routes.len() as u16;
                    self.headlines.extend(is_headline(feature).then_some(feature));
                }
                Some(place) => {
                    let known = &mut self.routes[place];
                    if length < known.length {
                        *known = route(feature, known.visits / 2);
                    } else if length == known.length && wins_ties {
                        *known = route(feature, known.visits);
                    }
                    known.visits += 1;
                }
            });
        });
    }
}
