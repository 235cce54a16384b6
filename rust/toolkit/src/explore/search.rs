//! Choosing the next game to send.

use std::cmp::Reverse;

use cardrules::internal::{ChoiceSource, Explorable, FastRng, Scope, fast_streams};
use cardrules::{AnyGame, Config, Entry, Game, Move, Seed};

use super::features::moment_bit;
use super::option_coverage::OptionCoverage;
use super::probes::Coverage;
use super::script::{Script, Step};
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
const GAMES_PER_VISIT: usize = 5;
const CANDIDATES: usize = 16;
/// One move in this many comes from an ordinary game, to catch faults that no feature leads to.
const ORDINARY_SHARE: usize = 6;
const MAX_ORDINARY_MOVES: usize = 600;
/// The moves, beyond one for each seat, of the first game with each number of seats.
const FIRST_MOVES: usize = 12;
/// How many sets of options are drawn for a visit, of which the least tried is taken.
const OPTION_DRAWS: usize = 4;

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
    /// A bit for each refusal code that no probe is to earn.
    pub avoided_codes: u64,
    /// A bit for each moment before which a game ends.
    pub avoided_moments: u64,
}

/// An endless supply of test games, decided by the seed alone. After a failure it gives smaller
/// ones.
pub(crate) struct TestGameSearch<P: Explorable> {
    scope: Scope<P>,
    breadth: Breadth,
    rng: FastRng,
    /// An explorer for each home config, and then one for the config being visited, if any.
    explorers: Vec<Explorer<P>>,
    /// The plain configs that are not homes, smallest first.
    others: Vec<Config<P>>,
    /// How many of those have had a first game, and how many visits there have been.
    others_dealt: usize,
    visits: usize,
    coverage: Coverage,
    option_coverage: OptionCoverage,
    /// The games from explorers.
    games: usize,
    moves: usize,
    ordinary_moves: usize,
    last: Option<Script<P>>,
    shrinker: Option<Shrinker<P>>,
}

impl<P: Explorable> TestGameSearch<P> {
    /// A search of these configs. Each `round` gives other games from the same seed.
    pub fn new(scope: Scope<P>, breadth: Breadth, seed: Seed, round: u64) -> Self {
        let homes = scope.plain().take(HOME_CONFIGS);
        Self {
            explorers: homes.map(|config| Explorer::new(config, breadth)).collect(),
            others: scope.plain().skip(HOME_CONFIGS).collect(),
            others_dealt: 0,
            visits: 0,
            scope,
            breadth,
            rng: fast_streams(seed)(round),
            coverage: Coverage::default(),
            option_coverage: OptionCoverage::default(),
            games: 0,
            moves: 0,
            ordinary_moves: 0,
            last: None,
            shrinker: None,
        }
    }

    /// The place in `explorers` of the config whose turn it is.
    fn next_explorer(&mut self) -> usize {
        let homes = self.scope.plain().take(HOME_CONFIGS).count();
        // So many visits come between two spells at home.
        let visits = if self.breadth.any_options { 4 } else { self.others.len().min(1) };
        if (self.games / GAMES_PER_VISIT).is_multiple_of(visits + 1) {
            return if self.games < homes { self.games } else { self.rng.below(homes) };
        }
        if self.games.is_multiple_of(GAMES_PER_VISIT) {
            let config = self.config_to_visit();
            self.explorers.truncate(homes);
            self.explorers.push(Explorer::new(config, self.breadth));
        }
        homes
    }

    /// Visits take each number of seats in turn. With varied options only every other visit does,
    /// since small games try more options in the same time.
    fn config_to_visit(&mut self) -> Config<P> {
        let visit = self.visits;
        self.visits += 1;
        if !self.breadth.any_options {
            return self.others[visit % self.others.len()];
        }
        let unsent = |config: &Config<P>| {
            self.option_coverage.unsent(*config).iter().map(|at| at.count_ones()).sum::<u32>()
        };
        let draws = if self.rng.one_in(4) { 1 } else { OPTION_DRAWS };
        let drawn = (0..draws).map(|_| self.scope.draw(&mut self.rng)).max_by_key(unsent);
        let drawn = drawn.expect("there are some");
        if self.others.is_empty() || visit.is_multiple_of(2) {
            return drawn;
        }
        let players = self.others[visit / 2 % self.others.len()].players();
        Config::new(players, *drawn.options()).unwrap_or(drawn)
    }

    fn next_script(&mut self) -> Script<P> {
        let mut script = self.first_deal().unwrap_or_else(|| self.explored_script());
        script.cut_before(self.breadth.avoided_moments);
        // Any position can be stopped, even the one before the end, and each has its own scores.
        if self.breadth.host_moves && self.rng.below(3) > 0 {
            if script.replay().end().is_some() {
                script.steps.pop();
            }
            script.steps.push(Step::legal(Entry::by_host(Move::Stop)));
        }
        if self.breadth.positions && self.rng.one_in(2) {
            script.skipped = self.rng.below(script.steps.len().max(1));
        }
        let (_, last) = script.each_move(|_, _| {});
        self.option_coverage.count(script.config, last.earlier | last.moments);
        self.coverage.add_probes(&mut script, self.breadth, &mut self.rng);
        script
    }

    /// Until every number of seats has been dealt, every other game is a short one with the next.
    fn first_deal(&mut self) -> Option<Script<P>> {
        if self.others_dealt >= self.games {
            return None;
        }
        let &config = self.others.get(self.others_dealt)?;
        self.others_dealt += 1;
        let mut script = Script::shuffled(config, &mut self.rng);
        script.extend(config.players() + FIRST_MOVES, false, self.breadth, &mut self.rng);
        Some(script)
    }

    fn explored_script(&mut self) -> Script<P> {
        let index = self.next_explorer();
        let explorer = &mut self.explorers[index];
        let games = if explorer.headlines().is_empty() { FIRST_GAMES } else { GAMES_BETWEEN };
        explorer.explore(games, &mut self.rng);
        let script = if self.ordinary_moves * ORDINARY_SHARE + 1000 < self.moves {
            let mut script = Script::shuffled(explorer.config, &mut self.rng);
            script.extend(MAX_ORDINARY_MOVES, false, self.breadth, &mut self.rng);
            script.cut_before(self.breadth.avoided_moments);
            self.ordinary_moves += script.length();
            script
        } else if let Some(goal) = self.neglected_goal(index) {
            let mut script = self.explorers[index].script_to(Some(goal), &mut self.rng);
            script.extend(self.rng.pick(&[0, 0, 2, 4]), true, self.breadth, &mut self.rng);
            script
        } else {
            self.most_novel(index)
        };
        self.games += 1;
        self.moves += script.length();
        script
    }

    /// For some games, a feature that novelty would seldom choose: a new extreme, such as the most
    /// centre piles yet, or a moment that has not been sent with these options.
    fn neglected_goal(&mut self, index: usize) -> Option<usize> {
        let explorer = &self.explorers[index];
        if self.games % GAMES_PER_VISIT == GAMES_PER_VISIT - 1 {
            return explorer.new_extreme(&self.coverage.highest);
        }
        if !self.breadth.any_options || self.rng.one_in(2) {
            return None;
        }
        let unsent = self.option_coverage.unsent(explorer.config);
        let pairs_lacking = |goal| unsent.iter().filter(|&at| at & moment_bit(goal) != 0).count();
        let goals = explorer.headlines().iter().copied().filter(|&goal| pairs_lacking(goal) > 0);
        goals.max_by_key(|&goal| (pairs_lacking(goal), Reverse(self.coverage.times(goal))))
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
            script.cut_before(breadth.avoided_moments);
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
