//! Choosing the next game to send.

use super::probes::Coverage;
use super::script::Script;
use super::shrinker::Shrinker;
use super::{Explorer, Trial, Trials};
use crate::cards::{FastRng, Seed};
use crate::engine::{Explorable, Game};
use crate::games::AnyGame;
use crate::model::Entry;
use crate::runs::Scope;
use crate::runs::dice::Dice;

/// How many *home* tables are explored throughout: the smallest ones, with only the fixed options
/// set. Other tables are visited for a few games each.
const HOME_TABLES: usize = 3;
/// How many games the engine plays by itself: first at a new table, and then before each game that
/// it sends.
const FIRST_GAMES: usize = 1500;
const GAMES_BETWEEN: usize = 60;
/// How many games are sent at a visited table.
const GAMES_A_VISIT: usize = 5;
const CANDIDATES: usize = 16;
/// One move in this many comes from an ordinary game, to catch faults that no feature leads to.
const ORDINARY_SHARE: usize = 6;
const LONGEST_ORDINARY_GAME: usize = 600;

/// What a search sends beyond legal moves and near misses in games from decks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Breadth {
    /// Any value of the options that are not fixed.
    pub any_options: bool,
    /// Games that start from a position.
    pub positions: bool,
    /// Any move that can be written.
    pub any_moves: bool,
    /// Moves that name a centre pile.
    pub pile_numbers: bool,
    /// The host's moves.
    pub host_moves: bool,
}

/// An endless supply of test games, decided by the seed alone. After a failure it gives smaller
/// ones.
pub struct Search<P: Explorable> {
    scope: Scope<P>,
    breadth: Breadth,
    rng: FastRng,
    /// An explorer for each home table, and then one for the table being visited, if any.
    explorers: Vec<Explorer<P>>,
    coverage: Coverage,
    games: usize,
    moves: usize,
    ordinary_moves: usize,
    last: Option<Script<P>>,
    shrinker: Option<Shrinker<P>>,
}

impl<P: Explorable> Search<P> {
    /// A search of these tables.
    pub fn new(scope: Scope<P>, breadth: Breadth, seed: Seed) -> Self {
        let homes = scope.plain().take(HOME_TABLES);
        Self {
            explorers: homes.map(|config| Explorer::new(config, breadth)).collect(),
            scope,
            breadth,
            rng: seed.fast_streams()(0),
            coverage: Coverage::default(),
            games: 0,
            moves: 0,
            ordinary_moves: 0,
            last: None,
            shrinker: None,
        }
    }

    /// The place in `explorers` of the table whose turn it is.
    fn next_table(&mut self) -> usize {
        let Self { scope, breadth, rng, explorers, games, .. } = self;
        let plain = scope.plain().take(HOME_TABLES + 1).count();
        let homes = plain.min(HOME_TABLES);
        let visits = if breadth.any_options { 4 } else { usize::from(plain > homes) };
        if (*games / GAMES_A_VISIT).is_multiple_of(visits + 1) {
            return if *games < homes { *games } else { rng.roll(homes) };
        }
        if games.is_multiple_of(GAMES_A_VISIT) {
            let config = if breadth.any_options { scope.draw(rng) } else { scope.draw_plain(rng) };
            explorers.truncate(homes);
            explorers.push(Explorer::new(config, *breadth));
        }
        homes
    }

    fn next_script(&mut self) -> Script<P> {
        let table = self.next_table();
        let explorer = &mut self.explorers[table];
        let games = if explorer.headlines().is_empty() { FIRST_GAMES } else { GAMES_BETWEEN };
        explorer.explore(games, &mut self.rng);
        let mut script = if self.ordinary_moves * ORDINARY_SHARE + 1000 < self.moves {
            let mut script = Script::shuffled(explorer.config, &mut self.rng);
            script.extend(LONGEST_ORDINARY_GAME, false, self.breadth, &mut self.rng);
            self.ordinary_moves += script.length();
            script
        } else {
            self.most_novel(table)
        };
        (self.games, self.moves) = (self.games + 1, self.moves + script.length());
        if self.breadth.positions && self.rng.one_in(2) {
            script.skipped = self.rng.roll(script.steps.len().max(1));
        }
        self.coverage.add_probes(&mut script, self.breadth, &mut self.rng);
        script
    }

    /// The best of several games, each of which reaches a rarely sent feature and goes on a little.
    fn most_novel(&mut self, table: usize) -> Script<P> {
        let Self { explorers, coverage, rng, breadth, .. } = self;
        let explorer = &explorers[table];
        let candidates = (1..=CANDIDATES).map(|number| {
            let goal = if number <= 2 {
                explorer.headlines().iter().copied().min_by_key(|&feature| coverage.times(feature))
            } else {
                let some = (0..8).filter_map(|_| explorer.any_feature(rng));
                some.min_by_key(|&(feature, _)| coverage.times(feature)).map(|(feature, _)| feature)
            };
            let mut script = explorer.script_to(goal, rng);
            if number % 4 == 0 {
                script.vary(rng);
            }
            script.extend(rng.pick(&[2, 4, 8, 20]), number % 2 == 0, *breadth, rng);
            script
        });
        candidates
            .max_by_key(|script| coverage.worth_of_script(script, 10))
            .expect("there are some")
    }
}

impl<P: Explorable> Trials for Search<P>
where
    AnyGame: From<Game<P>>,
{
    fn next_trial(&mut self) -> Option<Trial> {
        if let Some(shrinker) = &mut self.shrinker {
            return shrinker.next_trial();
        }
        let script = self.next_script();
        Some(self.last.insert(script).trial())
    }

    fn failed(&mut self, sent: usize, suspect: Option<Entry>) {
        if let Some(shrinker) = &mut self.shrinker {
            shrinker.failed(sent, suspect);
        } else if let Some(script) = self.last.take() {
            let (scope, explorers) = (self.scope.clone(), std::mem::take(&mut self.explorers));
            let failing = script.first(script.skipped + sent);
            self.shrinker = Some(Shrinker::new(failing, suspect, scope, self.breadth, explorers));
        }
    }
}
