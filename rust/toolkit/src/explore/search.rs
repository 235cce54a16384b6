//! Choosing the next game to send.

use cardrules::internal::{ChoiceSource, Explorable, FastRng, Scope, fast_streams};
use cardrules::{AnyGame, Entry, Game, Seed};

use super::probes::Coverage;
use super::script::Script;
use super::shrinker::Shrinker;
use super::{Explorer, TestGame, TestGames};

/// How many *home* configs are explored throughout: the smallest ones, with only the fixed options
/// set. Other configs are visited for a few games each.
const HOME_CONFIGS: usize = 3;
/// How many games the engine plays by itself: first with a new config, and then before each game
/// that it sends.
const FIRST_GAMES: usize = 1500;
const GAMES_BETWEEN: usize = 60;
/// How many games are sent with a visited config.
const GAMES_A_VISIT: usize = 5;
const CANDIDATES: usize = 16;
/// One move in this many comes from an ordinary game, to catch faults that no feature leads to.
const ORDINARY_SHARE: usize = 6;
const MAX_ORDINARY_MOVES: usize = 600;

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
pub struct TestGameSearch<P: Explorable> {
    scope: Scope<P>,
    breadth: Breadth,
    rng: FastRng,
    /// An explorer for each home config, and then one for the config being visited, if any.
    explorers: Vec<Explorer<P>>,
    coverage: Coverage,
    games: usize,
    moves: usize,
    ordinary_moves: usize,
    last: Option<Script<P>>,
    shrinker: Option<Shrinker<P>>,
}

impl<P: Explorable> TestGameSearch<P> {
    /// A search of these configs.
    pub fn new(scope: Scope<P>, breadth: Breadth, seed: Seed) -> Self {
        let homes = scope.plain().take(HOME_CONFIGS);
        Self {
            explorers: homes.map(|config| Explorer::new(config, breadth)).collect(),
            scope,
            breadth,
            rng: fast_streams(seed)(0),
            coverage: Coverage::default(),
            games: 0,
            moves: 0,
            ordinary_moves: 0,
            last: None,
            shrinker: None,
        }
    }

    /// The place in `explorers` of the config whose turn it is.
    fn next_explorer(&mut self) -> usize {
        let Self { scope, breadth, rng, explorers, games, .. } = self;
        let plain = scope.plain().take(HOME_CONFIGS + 1).count();
        let homes = plain.min(HOME_CONFIGS);
        let visits = if breadth.any_options { 4 } else { usize::from(plain > homes) };
        if (*games / GAMES_A_VISIT).is_multiple_of(visits + 1) {
            return if *games < homes { *games } else { rng.below(homes) };
        }
        if games.is_multiple_of(GAMES_A_VISIT) {
            let config = if breadth.any_options { scope.draw(rng) } else { scope.draw_plain(rng) };
            explorers.truncate(homes);
            explorers.push(Explorer::new(config, *breadth));
        }
        homes
    }

    fn next_script(&mut self) -> Script<P> {
        let index = self.next_explorer();
        let explorer = &mut self.explorers[index];
        let games = if explorer.headlines().is_empty() { FIRST_GAMES } else { GAMES_BETWEEN };
        explorer.explore(games, &mut self.rng);
        let mut script = if self.ordinary_moves * ORDINARY_SHARE + 1000 < self.moves {
            let mut script = Script::shuffled(explorer.config, &mut self.rng);
            script.extend(MAX_ORDINARY_MOVES, false, self.breadth, &mut self.rng);
            self.ordinary_moves += script.length();
            script
        } else {
            self.most_novel(index)
        };
        self.games += 1;
        self.moves += script.length();
        if self.breadth.positions && self.rng.one_in(2) {
            script.skipped = self.rng.below(script.steps.len().max(1));
        }
        self.coverage.add_probes(&mut script, self.breadth, &mut self.rng);
        script
    }

    /// The best of several games, each of which reaches a rarely sent feature and goes on a little.
    fn most_novel(&mut self, index: usize) -> Script<P> {
        let Self { explorers, coverage, rng, breadth, .. } = self;
        let explorer = &explorers[index];
        let candidates = (1..=CANDIDATES).map(|number| {
            let goal = if number <= 2 {
                explorer.headlines().iter().copied().min_by_key(|&feature| coverage.times(feature))
            } else {
                let some = (0..8).filter_map(|_| explorer.any_feature(rng));
                some.min_by_key(|&feature| coverage.times(feature))
            };
            let mut script = explorer.script_to(goal, rng);
            if number % 4 == 0 {
                script.mutate(rng);
            }
            script.extend(rng.pick(&[2, 4, 8, 20]), number % 2 == 0, *breadth, rng);
            script
        });
        candidates
            .max_by_key(|script| coverage.worth_of_script(script, 10))
            .expect("there are some")
    }
}

impl<P: Explorable> TestGames for TestGameSearch<P>
where
    AnyGame: From<Game<P>>,
{
    fn next_game(&mut self) -> Option<TestGame> {
        if let Some(shrinker) = &mut self.shrinker {
            return shrinker.next_game();
        }
        let script = self.next_script();
        Some(self.last.insert(script).test_game())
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
