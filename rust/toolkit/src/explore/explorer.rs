//! The shortest known game for each feature with one config, and the search for more.

use std::sync::Arc;

use cardrules::Config;
use cardrules::internal::{ChoiceSource, Explorable, FastRng};

use super::features::{FACTS, MOMENT_FEATURES, fact_of, is_headline, moment_bit};
use super::script::Script;
use super::{Breadth, MoveFeatures};

/// Past this many moves, and two more for each seat, no game is kept.
const MAX_MOVES: usize = 250;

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

/// A corpus of short games with one config, which between them reach every feature found so far.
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
        match route {
            Some(route) => route.script.first(route.length),
            None => Script::shuffled(self.config, rng),
        }
    }

    /// The shortest game that ends at the feature, if one is known, and otherwise a fresh deal.
    pub fn script_to(&self, feature: Option<usize>, rng: &mut FastRng) -> Script<P> {
        self.script_of(feature.and_then(|feature| self.route(feature)), rng)
    }

    /// One of the features that have been reached.
    pub fn any_feature(&self, rng: &mut FastRng) -> Option<usize> {
        let route = self.routes.get(rng.below(self.routes.len().max(1)))?;
        Some(route.feature)
    }

    /// A game whose last move causes one of the moments. It has at most `max_moves`, unless even
    /// the shortest has more.
    pub fn script_to_moment(
        &self,
        moments: u64,
        max_moves: usize,
        rng: &mut FastRng,
    ) -> Option<Script<P>> {
        let mut routes: Vec<_> =
            self.routes.iter().filter(|route| moment_bit(route.feature) & moments != 0).collect();
        let shortest = routes.iter().map(|route| route.length).min()?;
        routes.retain(|route| route.length <= max_moves.max(shortest));
        Some(self.script_of(Some(rng.pick(&routes)), rng))
    }

    /// The feature in which a fact most exceeds its highest value so far, if any does.
    pub fn new_extreme(&self, highest: &[u8; FACTS]) -> Option<usize> {
        let excesses = self.routes.iter().filter_map(|route| {
            let (fact, value) = fact_of(route.feature)?;
            (value > highest[fact]).then(|| (value - highest[fact], route.feature))
        });
        excesses.max().map(|(_, feature)| feature)
    }

    /// The moments that have been reached, as features.
    pub fn headlines(&self) -> &[usize] {
        &self.headlines
    }

    fn rare_route(&self, rng: &mut FastRng) -> Option<usize> {
        let draws = if self.routes.is_empty() { 0 } else { rng.pick(&[1, 4, 16]) };
        let places = (0..draws).map(|_| rng.below(self.routes.len()));
        places.min_by_key(|&place| (self.routes[place].visits + 1) * self.routes[place].length)
    }

    /// Plays about so many games. With many seats it plays fewer, since each takes longer.
    pub fn explore(&mut self, games: usize, rng: &mut FastRng) {
        let players = self.config.players();
        for _ in 0..games.div_ceil(1 + players * players / 50) {
            let place = if rng.one_in(5) {
                let feature = self.headlines.get(rng.below(self.headlines.len() + 3));
                feature.map(|&feature| usize::from(self.places[feature]) - 1)
            } else {
                self.rare_route(rng)
            };
            if let Some(place) = place {
                self.routes[place].visits += 1;
            }
            let mut script = self.script_of(place.map(|place| &self.routes[place]), rng);
            let mut known = script.steps.len().saturating_sub(1);
            while rng.one_in(3) {
                script.mutate(rng);
                known = 0;
            }
            let moves = rng.pick(&MOVES_ADDED) + if place.is_none() { players } else { 0 };
            script.extend(moves, true, self.breadth, rng);
            self.keep(script, known, rng);
        }
    }

    /// Keeps the script for each feature, from step `from` on, that it reaches sooner than others.
    fn keep(&mut self, mut script: Script<P>, from: usize, rng: &mut FastRng) {
        script.steps.truncate(MAX_MOVES + 2 * self.config.players());
        script.cut_before(self.breadth.avoided_moments);
        // Letting some ties win keeps the games from all being alike.
        let wins_ties = rng.one_in(4);
        let script = Arc::new(script);
        script.each_move(|index, features: &MoveFeatures| {
            let length = index + 1;
            let route = |feature, visits| Route { feature, script: script.clone(), length, visits };
            if index < from {
                return;
            }
            features.each_feature(|feature| {
                match usize::from(self.places[feature]).checked_sub(1) {
                    None => {
                        self.routes.push(route(feature, 0));
                        self.places[feature] = self.routes.len() as u16;
                        if is_headline(feature) {
                            self.headlines.push(feature);
                        }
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
                }
            });
        });
    }
}
