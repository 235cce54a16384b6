//! Making a failing game small. The shrinker proposes games, and its caller says which of them fail.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use cardrules::internal::{ChoiceSource, Explorable, FastRng, Scope, fast_streams};
use cardrules::{AnyGame, Config, Entry, Game, Options, Seed};

use super::probes::Coverage;
use super::script::Script;
use super::similar_game::SimilarGame;
use super::{Breadth, Explorer, TestGame, TestGames};

/// How many `Edit::Similar` games in a row may pass before a round goes on to cutting moves.
const SIMILAR_GAMES: usize = 60;
const MAX_FRESH_MOVES: usize = 60;
/// The games that the engine explores before each round.
const GAMES_PER_ROUND: usize = 1500;

/// One way to try to make the game smaller.
#[derive(Clone)]
enum Edit {
    /// Start from the position before the last few steps.
    SkipAllBut(usize),
    /// Send no probe, but for the last few steps.
    DropProbesBefore(usize),
    /// Try the shortest game that reaches a moment, since the fault may also show in a quite
    /// different game.
    Moment {
        explorer: usize,
        feature: usize,
    },
    /// Try a game from another deal whose last move is similar.
    Similar,
    /// Try a new random game that is no longer.
    Fresh,
    /// Leave out a seat, giving its moves to the next or dropping them.
    DropSeat {
        seat: usize,
        keeps_moves: bool,
    },
    DefaultOption(String),
    /// Leave out `count` steps that end `after` steps from the end. Counting from the end keeps the
    /// other planned cuts valid.
    Cut {
        after: usize,
        count: usize,
    },
}

pub(crate) struct Shrinker<P: Explorable> {
    best: Script<P>,
    suspect: Option<Entry>,
    proposed: Option<Script<P>>,
    /// The edits left in this round, with the next one last.
    edits: Vec<Edit>,
    has_gained: bool,
    /// How many `Edit::Fresh` games a round has. Few of them fail, so they are worth trying only
    /// if a try is cheap.
    pub fresh_games: usize,
    tried: HashSet<u64>,
    scope: Scope<P>,
    breadth: Breadth,
    explorers: Vec<Explorer<P>>,
    rng: FastRng,
}

/// The key by which a script is smaller. The number of moves comes first, so that the record never
/// grows.
fn size<P: Explorable>(script: &Script<P>) -> [usize; 5] {
    let (players, options) = (script.config.players(), script.config.options().changes().len());
    let steps = script.steps.len() - script.skipped;
    [script.length(), players, options, usize::from(script.skipped > 0), steps]
}

impl<P: Explorable> Shrinker<P> {
    /// Shrinks with what a search has already explored.
    pub(super) fn new(
        best: Script<P>,
        suspect: Option<Entry>,
        scope: Scope<P>,
        breadth: Breadth,
        explorers: Vec<Explorer<P>>,
    ) -> Self {
        Self {
            best,
            suspect,
            proposed: None,
            edits: Vec::new(),
            has_gained: true,
            fresh_games: 0,
            tried: HashSet::new(),
            scope,
            breadth,
            explorers,
            rng: fast_streams(Seed::from(0))(0),
        }
    }

    /// Shrinks a game that no search chose, towards the scope's smallest config.
    pub fn within(scope: Scope<P>, failing: Script<P>) -> Self {
        let breadth = Breadth::default();
        let explorers =
            scope.plain().take(1).map(|config| Explorer::new(config, breadth)).collect();
        Self::new(failing, None, scope, breadth, explorers)
    }

    /// A smaller script that has not been tried, or `None` after a round that gained nothing.
    pub fn propose(&mut self) -> Option<Script<P>> {
        loop {
            let Some(edit) = self.edits.pop() else {
                if !self.has_gained {
                    return None;
                }
                self.has_gained = false;
                self.explore();
                self.plan_round();
                continue;
            };
            let mut script = self.best.clone();
            // The fuzzer shrinks faults in the engine itself, which may panic when an edited script
            // is replayed. That script is then well worth proposing.
            let outcome = catch_unwind(AssertUnwindSafe(|| self.edit(&mut script, &edit)));
            if matches!(outcome, Ok(None)) {
                continue;
            }
            script.skipped = script.skipped.min(script.steps.len());
            if self.scope.contains(script.config)
                && size(&script) < size(&self.best)
                && self.is_new(&script)
            {
                return Some(script);
            }
        }
    }

    /// Takes the start of the last proposal, as far as the step at which it failed.
    pub fn accept(&mut self, failing: Script<P>, suspect: Option<Entry>) {
        self.best = failing;
        self.suspect = suspect;
        self.has_gained = true;
        if matches!(self.edits.last(), Some(Edit::Similar)) {
            let left = self.edits.iter().filter(|edit| matches!(edit, Edit::Similar)).count();
            self.edits.extend(vec![Edit::Similar; SIMILAR_GAMES - left]);
        }
    }

    fn explore(&mut self) {
        let config = self.best.config;
        if self.explorers.iter().all(|explorer| explorer.config != config) {
            self.explorers.push(Explorer::new(config, self.breadth));
        }
        let share = GAMES_PER_ROUND / self.explorers.len();
        for explorer in &mut self.explorers {
            let games = if explorer.headlines().is_empty() { 2 * GAMES_PER_ROUND } else { share };
            // If a faulty engine panics, the games that were kept before that still serve.
            catch_unwind(AssertUnwindSafe(|| explorer.explore(games, &mut self.rng))).ok();
        }
    }

    fn plan_round(&mut self) {
        let config = self.best.config;
        let steps = self.best.steps.len() - self.best.skipped;
        let mut edits = [1, 4, 16].map(Edit::DropProbesBefore).to_vec();
        if self.breadth.positions {
            edits.extend([0, 1, 2, 4].map(Edit::SkipAllBut));
        }
        edits.extend(vec![Edit::Fresh; self.fresh_games]);
        edits.extend(vec![Edit::Similar; SIMILAR_GAMES]);
        if self.tried.is_empty() {
            for explorer in 0..self.explorers.len() {
                let headlines = self.explorers[explorer].headlines();
                edits.extend(headlines.iter().map(|&feature| Edit::Moment { explorer, feature }));
            }
        }
        for seat in (0..config.players()).rev() {
            edits.extend([false, true].map(|keeps_moves| Edit::DropSeat { seat, keeps_moves }));
        }
        edits.extend(
            config.options().changes().into_iter().map(|(name, _)| Edit::DefaultOption(name)),
        );
        let halves = std::iter::successors(Some(steps / 2), |count| Some(count / 2));
        for count in halves.take_while(|&count| count > 3).chain([3, 2, 1]) {
            let stride = if count > 3 { count / 2 } else { 1 };
            edits.extend((1..steps).step_by(stride).map(|after| Edit::Cut { after, count }));
        }
        self.edits = edits.into_iter().rev().collect();
    }

    /// Edits a copy of the best script. `None` if the edit does not apply to it.
    fn edit(&mut self, script: &mut Script<P>, edit: &Edit) -> Option<()> {
        let steps = script.steps.len();
        match *edit {
            Edit::SkipAllBut(kept) => script.skipped = steps.checked_sub(kept)?,
            Edit::DropProbesBefore(kept) => {
                let droppable = script.skipped..steps.checked_sub(kept)?;
                let mut index = 0;
                script.steps.retain(|step| {
                    let is_dropped = step.is_probe && droppable.contains(&index);
                    index += 1;
                    !is_dropped
                });
            }
            Edit::Moment { explorer, feature } => {
                *script = self.explorers[explorer].script_to(Some(feature), &mut self.rng);
                let (end, last) = script.each_move(|_, _| {});
                script.steps.extend(Coverage::default().probes(
                    &end,
                    &last,
                    true,
                    self.breadth,
                    &mut self.rng,
                ));
            }
            Edit::Similar => {
                let similar_game = SimilarGame::draw(script, self.suspect, &mut self.rng)?;
                *script =
                    similar_game.find(script, &self.explorers, self.breadth, &mut self.rng)?;
            }
            Edit::Fresh => {
                // A game of the same length is smaller only if its config is plainer.
                let moves = script.length().saturating_sub(self.rng.below(2)).min(MAX_FRESH_MOVES);
                let config = self.explorers[self.rng.below(self.explorers.len())].config;
                *script = Script::shuffled(config, &mut self.rng);
                script.extend(moves, true, self.breadth, &mut self.rng);
            }
            Edit::DropSeat { seat, keeps_moves } => {
                drop_seat(script, seat, keeps_moves)?;
                script.mend(&mut self.rng);
            }
            Edit::DefaultOption(ref name) => {
                let mut changes = script.config.options().changes();
                changes.remove(name);
                let options = P::Options::from_map(changes).ok()?;
                script.config = Config::new(script.config.players(), options).ok()?;
                script.mend(&mut self.rng);
            }
            Edit::Cut { after, count } => {
                script.steps.drain(steps.checked_sub(after + count)?..steps - after);
                script.mend(&mut self.rng);
                // Without its last step a game seldom fails, and each try costs the program's time.
                if script.steps.last() != self.best.steps.last() && !self.rng.one_in(8) {
                    return None;
                }
            }
        }
        script.replay();
        Some(())
    }

    fn is_new(&mut self, script: &Script<P>) -> bool {
        let mut hasher = DefaultHasher::new();
        size(script).hash(&mut hasher);
        for deck in &script.decks {
            deck.cards().hash(&mut hasher);
        }
        for step in &script.steps {
            (step.entry.seat, step.entry.mv).hash(&mut hasher);
        }
        self.tried.insert(hasher.finish())
    }
}

/// Removes a seat's deck and renumbers the moves. `None` if there is no such seat, or the game
/// needs it.
fn drop_seat<P: Explorable>(script: &mut Script<P>, seat: usize, keeps_moves: bool) -> Option<()> {
    if seat >= script.config.players() {
        return None;
    }
    let players = script.config.players() - 1;
    script.config = Config::new(players, *script.config.options()).ok()?;
    if script.decks.len() > P::deck_count(players) {
        script.decks.remove(seat);
    }
    script.steps.retain(|step| keeps_moves || step.entry.seat != Some(seat));
    for other in script.steps.iter_mut().filter_map(|step| step.entry.seat.as_mut()) {
        if *other > seat {
            *other -= 1;
        }
        *other %= players;
    }
    Some(())
}

impl<P: Explorable> TestGames for Shrinker<P>
where
    AnyGame: From<Game<P>>,
{
    fn next_game(&mut self) -> Option<TestGame> {
        self.proposed = self.propose();
        self.proposed.as_ref().map(Script::test_game)
    }

    fn failed(&mut self, sent: usize, suspect: Option<Entry>) {
        if let Some(script) = self.proposed.take() {
            self.accept(script.first(script.skipped + sent), suspect);
        }
    }
}
