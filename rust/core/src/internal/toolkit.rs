//! What only the toolkit needs. The functions wrap private methods of public types, which keeps
//! those methods out of the public API.

pub use crate::cards::{CardSet, FastRng, Rng, shuffle};
pub use crate::engine::{
    ChoiceSource, Explorable, Facts, Learnable, Lengths, ObservationWriter, Scope, Swap, any_of,
    arbitrary_game, pick_in_order, seats_from, winners_of, with_any_target,
};
pub use crate::games::racing_demon::explore::Moment as RaceMoment;
pub use crate::model::shorten;

use crate::bots::Bot;
use crate::cards::{Deck, Purpose, Seed};
use crate::engine::{Game, Position, Progress, Strategy};
use crate::model::Move;

/// The generator that deals a game with this seed.
pub fn deal_stream(seed: Seed) -> impl Rng {
    seed.stream(Purpose::Deal)
}

/// A generator for each number, so that numbered work can be split in any way.
pub fn fast_streams(seed: Seed) -> impl Fn(u64) -> FastRng + Send + Sync {
    seed.fast_streams()
}

/// A deck in random order.
#[inline]
pub fn shuffled_deck(rng: &mut impl Rng) -> Deck {
    Deck::shuffled(rng)
}

/// A game that starts from this position.
pub fn game_at<P: Position>(position: P) -> Game<P> {
    Game::starting_at(position)
}

/// The position that a game started from.
pub fn first_position<P: Position>(game: &Game<P>) -> P {
    game.first_position()
}

/// The bot's move for a seat, if that seat has one.
#[inline]
pub fn bot_move(
    bot: Bot,
    position: &impl Strategy,
    seat: usize,
    rng: &mut FastRng,
    progress: &Progress,
) -> Option<Move> {
    bot.pick(position, seat, rng, progress)
}
