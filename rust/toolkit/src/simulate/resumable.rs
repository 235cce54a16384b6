//! A simulation that stops wherever the caller must choose a move.
//!
//! The caller drives it, so its own players need be neither thread-safe nor callable from Rust.

use std::ops::Range;

use cardrules::internal::{
    FastRng, NoLog, Progress, Strategy, bot_move, fast_streams, game_at, shuffled_deck,
};
use cardrules::{AnyGame, Config, Entry, Game, Move, Seed};

use super::{Chooser, Tally, check_choosers};
use crate::error::{Error, Result};

/// The caller's player may never advance, so its games are stopped after this many moves a seat.
const MAX_MOVES_PER_SEAT: u64 = 10_000;

/// Where a [`ResumableSimulation`] has stopped.
pub enum SimulationStatus {
    /// The caller is to choose this seat's move. It is shown only a sample, so it cannot cheat.
    NeedsMove(Box<AnyGame>, usize),
    /// A game has ended, or the run was cancelled.
    Paused,
    /// All the games have ended.
    Done(Tally),
}

/// Plays the same games as `simulate`, pausing for each of the caller's moves and after each game.
pub struct ResumableSimulation<P> {
    choosers: Vec<Chooser>,
    games: Range<u64>,
    rng_of_game: Box<dyn Fn(u64) -> FastRng + Send>,
    position: P,
    /// The generator of the game in play; `None` between games.
    rng: Option<FastRng>,
    moves: u64,
    asked: Option<usize>,
    tally: Tally,
}

impl<P: Strategy> ResumableSimulation<P> {
    /// It fails unless there is one chooser for each seat.
    pub fn new(
        config: Config<P>,
        choosers: Vec<Chooser>,
        games: Range<u64>,
        seed: Seed,
    ) -> Result<Self> {
        check_choosers(config, &choosers)?;
        Ok(Self {
            choosers,
            games,
            rng_of_game: Box::new(fast_streams(seed)),
            position: P::undealt(config),
            rng: None,
            moves: 0,
            asked: None,
            tally: Tally::new(config.players()),
        })
    }

    /// Plays on, with the move that was last asked for. It fails if that is no legal move.
    pub fn resume(&mut self, answer: Option<Move>, progress: &Progress) -> Result<SimulationStatus>
    where
        AnyGame: From<Game<P>>,
    {
        if let Some(seat) = self.asked {
            let entry = answer.map(|mv| Entry::by(seat, mv));
            let entry = entry.filter(|&entry| self.position.check(entry).is_ok());
            let entry = entry.ok_or(Error::NeedsLegalMove { seat })?;
            self.position.apply_unchecked(entry, &mut NoLog);
            self.moves += 1;
            self.asked = None;
        }
        let position = &mut self.position;
        let rng = match &mut self.rng {
            Some(rng) => rng,
            none => {
                let Some(number) = self.games.next() else {
                    return Ok(SimulationStatus::Done(self.tally.clone()));
                };
                let rng = none.insert((self.rng_of_game)(number));
                position.deal(|| shuffled_deck(rng));
                self.moves = 0;
                rng
            }
        };
        while let Some(seat) = position.random_mover(rng) {
            let entry = match self.choosers[seat] {
                _ if self.moves >= MAX_MOVES_PER_SEAT * self.choosers.len() as u64 => {
                    Entry::by_host(Move::Stop)
                }
                Chooser::Bot(bot) => match bot_move(bot, position, seat, rng, progress) {
                    Some(mv) if !progress.is_cancelled() => Entry::by(seat, mv),
                    _ => return Ok(SimulationStatus::Paused),
                },
                Chooser::Caller => {
                    let mut sample = position.clone();
                    sample.resample(seat, rng);
                    self.asked = Some(seat);
                    return Ok(SimulationStatus::NeedsMove(Box::new(game_at(sample).into()), seat));
                }
            };
            position.apply_unchecked(entry, &mut NoLog);
            self.moves += 1;
        }
        self.tally.add_game(position, self.moves);
        self.rng = None;
        progress.add(1);
        Ok(SimulationStatus::Paused)
    }
}
