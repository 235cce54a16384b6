//! Making a failing game small: fewer seats, default options, fewer moves.

use super::checks::{Check, catching_panics};
use super::trial::Trial;
use super::{Case, FuzzReport};
use crate::cards::FastRng;
use crate::engine::{Config, Game, Options, Position, Progress};
use crate::model::Entry;

/// Dropping moves cannot change the deal, so new games are tried too, at each simpler table.
const FRESH_GAMES: usize = 3000;
/// Bounds the work on a fault that shows only in long games.
const MOST_MOVES_REPLAYED: usize = 20_000_000;

pub(super) struct Shrinker<'a, P: Position> {
    pub case: Case<P>,
    pub message: String,
    rng: &'a mut FastRng,
    progress: &'a Progress,
    moves_replayed: usize,
}

impl<'a, P: Position> Shrinker<'a, P> {
    pub fn run(
        case: Case<P>,
        message: String,
        rng: &'a mut FastRng,
        progress: &'a Progress,
    ) -> Self {
        let mut shrinker = Self { case, message, rng, progress, moves_replayed: 0 };
        shrinker.drop_moves();
        while shrinker.simpler_configs().into_iter().any(|config| shrinker.move_to(config)) {}
        shrinker.drop_moves();
        while let Some(fewer) = shrinker.case.entries.len().checked_sub(1)
            && shrinker.deal_afresh(shrinker.case.config, fewer)
        {
            shrinker.drop_moves();
        }
        shrinker
    }

    fn is_spent(&self) -> bool {
        self.moves_replayed > MOST_MOVES_REPLAYED || self.progress.is_cancelled()
    }

    /// Plays those of the entries that are legal, and keeps them if the same check still fails.
    fn attempt(&mut self, config: Config<P>, entries: &[Entry]) -> bool {
        if self.is_spent() {
            return false;
        }
        self.moves_replayed += entries.len() + 200 * config.players();
        let (check, mut game, mut played) =
            (self.case.check, Game::from_seed(config, self.case.seed), Vec::new());
        let outcome = catching_panics(|| {
            for &entry in entries {
                if game.why_illegal(entry, None) == Ok(None) {
                    played.push(entry);
                    game.submit(entry, None).map_err(|error| error.to_string())?;
                    Check::Invariants.run(&game)?;
                }
            }
            check.run(&game)
        });
        let Err(message) = outcome else { return false };
        (self.case.config, self.case.entries, self.message) = (config, played, message);
        true
    }

    fn drop_moves(&mut self) {
        let mut size = self.case.entries.len();
        while size > 0 {
            let mut end = self.case.entries.len();
            while end >= size {
                let mut entries = self.case.entries.clone();
                entries.drain(end - size..end);
                let is_dropped = self.attempt(self.case.config, &entries);
                end = (end - if is_dropped || size > 3 { size } else { 1 })
                    .min(self.case.entries.len());
            }
            size = if size > 4 { size / 2 } else { size - 1 };
        }
    }

    /// Configurations with fewer seats or fewer changed options, simplest first.
    fn simpler_configs(&self) -> Vec<Config<P>> {
        let (players, options) = (self.case.config.players(), *self.case.config.options());
        let changes = options.changes();
        let without = |name: &String| {
            let mut rest = changes.clone();
            rest.remove(name);
            P::Options::from_map(rest).ok()
        };
        let fewest = *P::PLAYERS.start();
        let sizes = [fewest, fewest + 1, players / 2, players - 1]
            .into_iter()
            .filter(|&size| size < players);
        let smaller = sizes.flat_map(|size| [(size, P::Options::default()), (size, options)]);
        let plainer = changes.keys().filter_map(without).map(|options| (players, options));
        smaller
            .chain(plainer)
            .filter_map(|(players, options)| Config::new(players, options).ok())
            .collect()
    }

    fn move_to(&mut self, config: Config<P>) -> bool {
        self.attempt(config, &self.case.entries.clone())
            || self.deal_afresh(config, 200.max(2 * self.case.entries.len()))
    }

    fn deal_afresh(&mut self, config: Config<P>, most_moves: usize) -> bool {
        let mut report = FuzzReport::default();
        for _ in 0..FRESH_GAMES {
            if self.is_spent() {
                break;
            }
            let found = Trial::run(config, most_moves, self.rng, &mut report, self.progress);
            self.moves_replayed += std::mem::take(&mut report.moves) as usize;
            if let Some((case, message)) = found.filter(|(case, _)| case.check == self.case.check) {
                (self.case, self.message) = (case, message);
                return true;
            }
        }
        false
    }
}
