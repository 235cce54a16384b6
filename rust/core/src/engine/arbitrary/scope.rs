//! The configs that a random game may have.

use serde_json::{Map, Value};

use super::ChoiceSource;
use crate::engine::{Config, Options, Position};
use crate::model::{Allowed, Conflict, OptionSpec, Result};

/// The numbers of players allowed, and the options that are fixed. At least one valid config
/// matches.
#[derive(Clone, Debug)]
pub struct Scope<P: Position> {
    /// The numbers of players, ascending from that of `smallest`.
    sizes: Vec<usize>,
    fixed: Map<String, Value>,
    smallest: Config<P>,
}

impl<P: Position> Default for Scope<P> {
    /// Every config.
    fn default() -> Self {
        Self::new(|_| true, Map::new()).expect("a game allows its default options")
    }
}

impl<P: Position> Scope<P> {
    /// The configs with these options whose number of players is wanted. It fails if there is none.
    pub fn new(is_wanted: impl Fn(usize) -> bool, fixed: Map<String, Value>) -> Result<Self> {
        let options = P::Options::from_map(fixed.clone())?;
        let mut sizes: Vec<_> = P::PLAYERS.filter(|&size| is_wanted(size)).collect();
        let Some(&first) = sizes.first() else {
            let (min, max) = P::PLAYERS.into_inner();
            return Err(Conflict::NoPlayerCount { min, max }.into());
        };
        let allowed = sizes.iter().find_map(|&size| Config::new(size, options).ok());
        let smallest = match allowed {
            Some(config) => config,
            // This fails, with the reason.
            None => Config::new(first, options)?,
        };
        sizes.retain(|&size| size >= smallest.players());
        Ok(Self { sizes, fixed, smallest })
    }

    /// The configs with no option changed but the fixed ones, smallest first.
    pub fn plain(&self) -> impl Iterator<Item = Config<P>> {
        self.sizes.iter().filter_map(|&size| Config::new(size, *self.smallest.options()).ok())
    }

    /// Whether this is one of the configs.
    pub fn contains(&self, config: Config<P>) -> bool {
        let (options, plain) = (config.options().to_map(), self.smallest.options().to_map());
        self.sizes.contains(&config.players())
            && self.fixed.keys().all(|name| options.get(name) == plain.get(name))
    }

    /// A random config with only the fixed options set. Checking a race costs the square of its
    /// seats, so many seats are rare, but every size comes up.
    pub fn draw_plain(&self, choices: &mut impl ChoiceSource) -> Config<P> {
        let mut reach = 4;
        while reach < self.sizes.len() && choices.one_in(if P::IS_RACE { 8 } else { 3 }) {
            reach *= 2;
        }
        let players = self.sizes[choices.below(reach.min(self.sizes.len()))];
        Config::new(players, *self.smallest.options()).unwrap_or(self.smallest)
    }

    /// A config with any of the open options changed.
    pub fn draw(&self, choices: &mut impl ChoiceSource) -> Config<P> {
        let players = self.draw_plain(choices).players();
        // Retry, since options that are each in range may conflict. This ends for a fuzzer's bytes
        // too: once they run out, no option is changed.
        loop {
            let mut options = self.fixed.clone();
            for spec in P::Options::specs() {
                if !self.fixed.contains_key(&spec.name) && choices.one_in(3) {
                    options.insert(spec.name.clone(), option(spec, players, choices));
                }
            }
            if let Ok(config) =
                P::Options::from_map(options).and_then(|options| Config::new(players, options))
            {
                return config;
            }
        }
    }
}

fn option(spec: &OptionSpec, players: usize, choices: &mut impl ChoiceSource) -> Value {
    match &spec.allowed {
        Allowed::Flag => choices.one_in(2).into(),
        Allowed::Words { words } => choices.pick(words).into(),
        &Allowed::BySeat { min, max } => {
            // Mostly near 0, since one number that does not suit the seats spoils the list.
            let reach = choices.pick(&[1, 2, 3, 12, players as i64 - 1]);
            let (low, high) = (min.max(-reach), max.min(reach));
            (0..players).map(|_| low + choices.below((high - low) as usize + 1) as i64).collect()
        }
        &Allowed::Range { min, max } => {
            let span = (max - min).min(1 << 30) as usize + 1;
            match choices.below(6) {
                0 => min.into(),
                1 => max.into(),
                2 | 3 => (min + choices.below(span.min(players + 1)) as u64).into(),
                _ => (min + choices.below(span) as u64).into(),
            }
        }
    }
}
