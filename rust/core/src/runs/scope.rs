//! The tables that a run may choose from. Here a *table* is a number of players and a set of
//! options.

use serde_json::{Map, Value};

use super::dice::Dice;
use crate::engine::{Config, Options, Position};
use crate::model::{Allowed, Error, OptionSpec, Result};

/// The numbers of players allowed, and the options that are fixed. At least one valid table
/// matches.
#[derive(Clone, Debug)]
pub struct Scope<P: Position> {
    /// The numbers of players, ascending from that of `smallest`.
    sizes: Vec<usize>,
    fixed: Map<String, Value>,
    smallest: Config<P>,
}

impl<P: Position> Default for Scope<P> {
    /// Every table.
    fn default() -> Self {
        Self::new(|_| true, Map::new()).expect("a game allows its default options")
    }
}

impl<P: Position> Scope<P> {
    /// The tables with these options whose number of players is wanted. It fails if there is none.
    pub fn new(is_wanted: impl Fn(usize) -> bool, fixed: Map<String, Value>) -> Result<Self> {
        let options = P::Options::from_map(fixed.clone())?;
        let mut sizes: Vec<_> = P::PLAYERS.filter(|&size| is_wanted(size)).collect();
        let Some(&first) = sizes.first() else {
            let (fewest, most) = P::PLAYERS.into_inner();
            return Err(Error::Setup(format!(
                "players must include a number from {fewest} to {most}"
            )));
        };
        let allowed = sizes.iter().find_map(|&size| Config::new(size, options).ok());
        let smallest = allowed.map_or_else(|| Config::new(first, options), Ok)?;
        sizes.retain(|&size| size >= smallest.players());
        Ok(Self { sizes, fixed, smallest })
    }

    /// The tables with no option changed but the fixed ones, smallest first.
    pub(super) fn plain(&self) -> impl Iterator<Item = Config<P>> {
        self.sizes.iter().filter_map(|&size| Config::new(size, *self.smallest.options()).ok())
    }

    pub(super) fn contains(&self, config: Config<P>) -> bool {
        let (options, plain) = (config.options().to_map(), self.smallest.options().to_map());
        self.sizes.contains(&config.players())
            && self.fixed.keys().all(|name| options.get(name) == plain.get(name))
    }

    /// A random table with only the fixed options set. Checking a race costs the square of its
    /// seats, so big tables are rare, but every size comes up.
    pub(super) fn draw_plain(&self, dice: &mut impl Dice) -> Config<P> {
        let mut choices = 4;
        while choices < self.sizes.len() && dice.one_in(if P::IS_RACE { 8 } else { 3 }) {
            choices *= 2;
        }
        let players = self.sizes[dice.roll(choices.min(self.sizes.len()))];
        Config::new(players, *self.smallest.options()).unwrap_or(self.smallest)
    }

    /// A table with any of the open options changed.
    pub(super) fn draw(&self, dice: &mut impl Dice) -> Config<P> {
        let players = self.draw_plain(dice).players();
        // Retry, since options that are each in range may conflict. This ends for a fuzzer's bytes
        // too: once they run out, no option is changed.
        loop {
            let mut options = self.fixed.clone();
            for spec in P::Options::specs() {
                if !self.fixed.contains_key(&spec.name) && dice.one_in(3) {
                    options.insert(spec.name.clone(), option(spec, players, dice));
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

fn option(spec: &OptionSpec, players: usize, dice: &mut impl Dice) -> Value {
    match &spec.allowed {
        Allowed::Flag => dice.one_in(2).into(),
        Allowed::Words { words } => dice.pick(words).into(),
        &Allowed::BySeat { min, max } => {
            // Mostly near 0, since one number that does not suit the table spoils the list.
            let reach = dice.pick(&[1, 2, 3, 12, players as i64 - 1]);
            let (low, high) = (min.max(-reach), max.min(reach));
            (0..players).map(|_| low + dice.roll((high - low) as usize + 1) as i64).collect()
        }
        &Allowed::Range { min, max } => {
            let span = (max - min).min(1 << 30) as usize + 1;
            match dice.roll(6) {
                0 => min.into(),
                1 => max.into(),
                2 | 3 => (min + dice.roll(span.min(players + 1)) as u64).into(),
                _ => (min + dice.roll(span) as u64).into(),
            }
        }
    }
}
