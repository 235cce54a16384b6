//! Making a failing game small, when only another program can say whether a game fails.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::likeness::Likeness;
use super::probes::Coverage;
use super::script::Script;
use super::{Breadth, Explorer, Trial, Trials};
use crate::cards::{FastRng, Seed};
use crate::engine::{Config, Explorable, Game, Options};
use crate::games::AnyGame;
use crate::model::Entry;
use crate::runs::Scope;
use crate::runs::dice::Dice;

/// How many `Edit::Lookalike` games in a row may pass before a round goes on to cutting moves.
const LOOKALIKES: usize = 60;
/// The games that the engine explores before each round.
const GAMES_A_ROUND: usize = 1500;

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
        table: usize,
        feature: usize,
    },
    /// Try a game from another deal whose last move is similar.
    Lookalike,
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

pub(super) struct Shrinker<P: Explorable> {
    best: Script<P>,
    suspect: Option<Entry>,
    proposed: Option<Script<P>>,
    /// The edits left in this round, with the next one last.
    edits: Vec<Edit>,
    has_gained: bool,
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
    pub fn new(
        best: Script<P>,
        suspect: Option<Entry>,
        scope: Scope<P>,
        breadth: Breadth,
        explorers: Vec<Explorer<P>>,
    ) -> Self {
        let (edits, tried, rng) = (Vec::new(), HashSet::new(), Seed::from(0).fast_streams()(0));
        let (proposed, has_gained) = (None, true);
        Self { best, suspect, proposed, edits, has_gained, tried, scope, breadth, explorers, rng }
    }

    fn begin_round(&mut self) {
        let (config, steps) = (self.best.config, self.best.steps.len() - self.best.skipped);
        if self.explorers.iter().all(|explorer| explorer.config != config) {
            self.explorers.push(Explorer::new(config, self.breadth));
        }
        let tables = self.explorers.len();
        for explorer in &mut self.explorers {
            let is_new = explorer.headlines().is_empty();
            explorer.explore(
                if is_new { 2 * GAMES_A_ROUND } else { GAMES_A_ROUND / tables },
                &mut self.rng,
            );
        }

        let mut edits = [1, 4, 16].map(Edit::DropProbesBefore).to_vec();
        edits.extend(
            [0, 1, 2, 4].map(Edit::SkipAllBut).into_iter().filter(|_| self.breadth.positions),
        );
        edits.extend(vec![Edit::Lookalike; LOOKALIKES]);
        if self.tried.is_empty() {
            for (table, explorer) in self.explorers.iter().enumerate() {
                edits.extend(
                    explorer.headlines().iter().map(|&feature| Edit::Moment { table, feature }),
                );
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

    fn edited(&mut self, edit: &Edit) -> Option<Script<P>> {
        let mut script = self.best.clone();
        let steps = script.steps.len();
        match *edit {
            Edit::SkipAllBut(kept) => script.skipped = steps.checked_sub(kept)?,
            Edit::DropProbesBefore(kept) => {
                let droppable = script.skipped..steps.checked_sub(kept)?;
                let mut places = 0..;
                script.steps.retain(|step| {
                    places.next().is_some_and(|place| !step.is_probe || !droppable.contains(&place))
                });
            }
            Edit::Moment { table, feature } => {
                script = self.explorers[table].script_to(Some(feature), &mut self.rng);
                let (end, last) = script.each_scene(|_, _| {});
                script.steps.extend(Coverage::default().probes(
                    &end,
                    &last,
                    true,
                    self.breadth,
                    &mut self.rng,
                ));
            }
            Edit::Lookalike => {
                let likeness = Likeness::draw(&script, self.suspect, &mut self.rng)?;
                script = likeness.find(&script, &self.explorers, self.breadth, &mut self.rng)?;
            }
            Edit::DropSeat { seat, keeps_moves } => {
                script.config =
                    Config::new(script.config.players() - 1, *script.config.options()).ok()?;
                drop_seat(&mut script, seat, keeps_moves)?;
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
                (script.steps.last() == self.best.steps.last() || self.rng.one_in(8))
                    .then_some(())?;
            }
        }
        script.replay();
        script.skipped = script.skipped.min(script.steps.len());
        self.scope.contains(script.config).then_some(script)
    }

    fn is_new(&mut self, script: &Script<P>) -> bool {
        let mut hasher = DefaultHasher::new();
        size(script).hash(&mut hasher);
        script.decks.iter().for_each(|deck| deck.cards().hash(&mut hasher));
        script.steps.iter().for_each(|step| (step.entry.seat, step.entry.mv).hash(&mut hasher));
        self.tried.insert(hasher.finish())
    }
}

/// Removes a seat's deck and renumbers the moves. The script's `config` must already have one seat
/// fewer.
fn drop_seat<P: Explorable>(script: &mut Script<P>, seat: usize, keeps_moves: bool) -> Option<()> {
    let players = script.config.players();
    (seat <= players).then_some(())?;
    if script.decks.len() > P::deck_count(players) {
        script.decks.remove(seat);
    }
    script.steps.retain(|step| keeps_moves || step.entry.seat != Some(seat));
    for other in script.steps.iter_mut().filter_map(|step| step.entry.seat.as_mut()) {
        *other = (*other - usize::from(*other > seat)) % players;
    }
    Some(())
}

impl<P: Explorable> Trials for Shrinker<P>
where
    AnyGame: From<Game<P>>,
{
    fn next_trial(&mut self) -> Option<Trial> {
        loop {
            let Some(edit) = self.edits.pop() else {
                std::mem::take(&mut self.has_gained).then(|| self.begin_round())?;
                continue;
            };
            let script = self.edited(&edit).filter(|script| size(script) < size(&self.best));
            if let Some(script) = script.filter(|script| self.is_new(script)) {
                return Some(self.proposed.insert(script).trial());
            }
        }
    }

    fn failed(&mut self, sent: usize, suspect: Option<Entry>) {
        let Some(script) = self.proposed.take() else { return };
        self.best = script.first(script.skipped + sent);
        (self.suspect, self.has_gained) = (suspect, true);
        if matches!(self.edits.last(), Some(Edit::Lookalike)) {
            let left = self.edits.iter().filter(|edit| matches!(edit, Edit::Lookalike)).count();
            self.edits.extend(vec![Edit::Lookalike; LOOKALIKES - left]);
        }
    }
}
