//! A deal and the moves to send, in a form that is easy to change.

use cardrules::internal::{Explorable, FastRng, NoLog, Swap, game_at, shuffled_deck};
use cardrules::{AnyGame, Config, Deck, Entry, Game};

use super::{MoveFeatures, TestGame};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Step {
    pub entry: Entry,
    /// A *probe* is a move that is sent to be refused.
    pub is_probe: bool,
}

impl Step {
    pub fn legal(entry: Entry) -> Self {
        Self { entry, is_probe: false }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Script<P: Explorable> {
    pub config: Config<P>,
    pub decks: Vec<Deck>,
    pub steps: Vec<Step>,
    /// How many steps at the start are not sent. The program is given the position after them
    /// instead.
    pub skipped: usize,
}

impl<P: Explorable> Script<P> {
    pub fn shuffled(config: Config<P>, rng: &mut FastRng) -> Self {
        let decks = (0..P::deck_count(config.players())).map(|_| shuffled_deck(rng)).collect();
        Self { config, decks, steps: Vec::new(), skipped: 0 }
    }

    /// `None` for a game that starts from a position set by hand.
    pub fn of(game: &Game<P>, entries: &[Entry]) -> Option<Self> {
        let steps = entries.iter().map(|&entry| Step { entry, is_probe: true }).collect();
        let (config, decks) = (Config::of(game.position()), game.decks()?);
        let mut script = Self { config, decks, steps, skipped: 0 };
        script.replay();
        Some(script)
    }

    pub fn dealt(&self) -> P {
        let (mut position, mut decks) = (P::undealt(self.config), self.decks.iter().copied());
        position.deal(|| decks.next().expect("a script has every deck"));
        position
    }

    /// The number of moves in its record.
    pub fn length(&self) -> usize {
        self.steps.iter().skip(self.skipped).filter(|step| !step.is_probe).count()
    }

    pub fn swap(&mut self, swap: Swap) {
        swap.apply(&mut self.decks);
    }

    /// Replays the script after a change, drops the moves that are no longer legal, and returns the
    /// last position.
    pub fn replay(&mut self) -> P {
        let mut position = self.dealt();
        self.steps.retain_mut(|step| {
            if position.check(step.entry).is_err() {
                return step.is_probe;
            }
            position.apply_unchecked(step.entry, &mut NoLog);
            step.is_probe = false;
            true
        });
        position
    }

    /// Plays the script, passing the features of each step to `visit`. Returns the last position, and the
    /// features of the last legal move.
    pub fn each_move(&self, mut visit: impl FnMut(usize, &MoveFeatures)) -> (P, MoveFeatures) {
        let (mut position, mut last) = (self.dealt(), MoveFeatures::default());
        for (index, step) in self.steps.iter().enumerate() {
            let features = last.play_next(&mut position, step.entry);
            visit(index, &features);
            if features.code.is_none() {
                last = features;
            }
        }
        (position, last)
    }

    /// Ends the script before its first move that causes one of the moments.
    pub fn cut_before(&mut self, moments: u64) {
        if moments == 0 {
            return;
        }
        let mut length = self.steps.len();
        self.each_move(|index, features| {
            if features.moments & moments != 0 {
                length = length.min(index);
            }
        });
        self.steps.truncate(length);
    }

    pub fn first(&self, steps: usize) -> Self {
        let steps = self.steps[..steps.min(self.steps.len())].to_vec();
        let skipped = self.skipped.min(steps.len());
        Self { config: self.config, decks: self.decks.clone(), steps, skipped }
    }

    /// The game that has been dealt, with no move made.
    pub fn start(&self) -> Game<P> {
        Game::from_decks(self.config, &self.decks).expect("a script has every deck")
    }

    /// The game after the moves of a script that has been replayed.
    pub fn game(&self) -> Game<P> {
        let mut game = self.start();
        for step in self.steps.iter().filter(|step| !step.is_probe) {
            game.submit(step.entry, None).expect("the script has played it");
        }
        game
    }

    pub fn test_game(&self) -> TestGame
    where
        AnyGame: From<Game<P>>,
    {
        let start = match self.skipped {
            0 => self.start(),
            skipped => game_at(self.first(skipped).replay()),
        };
        let entries = self.steps[self.skipped..].iter().map(|step| step.entry).collect();
        TestGame { start: start.into(), entries }
    }
}
