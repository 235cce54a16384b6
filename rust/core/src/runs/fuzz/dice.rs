//! Random tables and moves, drawn from a generator or read from a fuzzer's bytes.

use serde_json::{Map, Value};

use crate::cards::{FastRng, Seed, below};
use crate::engine::{Allowed, Config, Game, OptionSpec, Options, Position};
use crate::model::{Entry, Move};

/// A source of choices, in which 0 is always the plainest.
pub(super) trait Dice {
    /// A number below `sides`, which is from 1 to `u32::MAX`.
    fn roll(&mut self, sides: usize) -> usize;

    fn one_in(&mut self, sides: usize) -> bool {
        self.roll(sides) == sides - 1
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.roll(items.len())].clone()
    }
}

impl Dice for FastRng {
    #[inline]
    fn roll(&mut self, sides: usize) -> usize {
        below(self, sides)
    }
}

/// Each choice takes as few bytes as it can, so that changing a byte changes one choice.
impl Dice for &[u8] {
    fn roll(&mut self, sides: usize) -> usize {
        let needed = (sides - 1).checked_ilog(256).map_or(0, |digits| digits as usize + 1);
        let (used, rest) = self.split_at(needed.min(self.len()));
        *self = rest;
        used.iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte)) % sides
    }
}

/// A race costs the square of its seats to check, so big tables are rare, but all sizes come up.
fn players<P: Position>(dice: &mut impl Dice) -> usize {
    let (fewest, most) = (*P::PLAYERS.start(), *P::PLAYERS.end());
    let mut sizes = 4;
    while fewest + sizes <= most && dice.one_in(if P::IS_RACE { 8 } else { 3 }) {
        sizes *= 2;
    }
    fewest + dice.roll(sizes.min(most - fewest + 1))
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

pub(super) fn config<P: Position>(dice: &mut impl Dice) -> Config<P> {
    let players = players::<P>(dice);
    // Options that are each in range may still not suit each other. Spent bytes give the defaults.
    loop {
        let mut options = Map::new();
        for spec in P::Options::specs() {
            if dice.one_in(3) {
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

pub(super) fn seed(dice: &mut impl Dice) -> Seed {
    Seed::from(dice.roll(u32::MAX as usize) as u64)
}

/// The same move aimed at one of the places that accept it.
pub(super) fn aimed<P: Position>(
    position: &P,
    seat: usize,
    mv: Move,
    dice: &mut impl Dice,
) -> Move {
    let targets = position.locate(seat, mv).targets;
    if targets.is_empty() { mv } else { dice.pick(&targets).mv }
}

impl<P: Position> Game<P> {
    /// A valid game for any bytes, for coverage-guided fuzzers: first the table, then the moves.
    /// Which game some bytes give may change between releases.
    pub fn arbitrary(mut bytes: &[u8]) -> Self {
        let dice = &mut bytes;
        let mut game = Self::from_seed(config(dice), seed(dice));
        while !dice.is_empty() && game.position().end().is_none() {
            let (position, choice) = (game.position(), dice.roll(256));
            let seats = position.to_move();
            let seat = seats[choice % seats.len()];
            let mv = dice.pick(&position.legal_moves(seat));
            let shift = Entry::by_host(Move::Shift);
            let entry = match choice {
                255 if dice.one_in(4) => Entry::by_host(Move::Stop),
                254 if position.check(shift).is_ok() => shift,
                224.. => Entry::by(seat, aimed(position, seat, mv, dice)),
                _ => Entry::by(seat, mv),
            };
            game.submit(entry, None).expect("the move is a legal one");
        }
        game
    }
}
