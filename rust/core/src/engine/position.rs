//! What a game implements: `Position` for users, and `Rules` for the engine.

// What is forced inline here is on the path of every move, and benchmarks show it to be slower as a
// call.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::cards::{Card, CardSet, Deck, Rng, below};
use crate::engine::{Config, Count, Log, MoveSink, Nth, Options};
use crate::model::{
    End, Entry, GameEvent, HasSchema, LegalMove, Move, MoveKind, Phase, PositionFault, RefusalCode,
    Result, Verdict, require,
};

/// Who has a legal move, as far as can be told without asking each seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movers {
    /// The game is over.
    Nobody,
    /// This seat alone.
    One(usize),
    /// All seats.
    Everyone,
    /// At least one seat: ask [`Rules::has_move`].
    Some,
}

/// The whole state of a game at one moment, hidden cards included, and the rules that change it.
///
/// Get one from [`Game::position`](crate::Game::position), and import this trait to read its phase,
/// scores and seats to move. Only this crate's games can implement it.
///
/// Unlike those of `Game`, these methods do not check their seat. One that is not below
/// [`players`](Self::players) may cause a panic.
pub trait Position: Rules + Clone + Debug + Send + Sync + 'static {
    /// The game's name in saves, records and on the command line.
    const NAME: &'static str;
    /// The numbers of players allowed.
    const PLAYERS: RangeInclusive<usize>;
    /// Whether seats move at the same time. If so, a move is judged by the present position however
    /// long ago it was sent.
    const IS_RACE: bool;

    /// The house rules.
    type Options: Options;
    /// A position set by hand, for [`Game::from_position`](crate::Game::from_position). It may
    /// leave cards unspecified.
    type Setup: Debug + PartialEq + Serialize + DeserializeOwned + HasSchema;
    /// What one seat sees of the cards and chips.
    type Layout: Clone + Debug + PartialEq + Send + Sync + Serialize + HasSchema;
    /// The events that only this game has.
    type Event: GameEvent;

    /// The setup that gives exactly this position, with every card specified.
    fn to_setup(&self) -> Self::Setup;

    /// A key that sorts cards by rank as this game counts it, from the lowest, and then by suit.
    fn sort_key(card: Card) -> u8 {
        (card.rank() - Card::ACE) * 4 + card.suit() as u8
    }

    /// The options of the game that follows this one in a match.
    fn next_options(&self) -> Self::Options {
        *self.options()
    }

    /// The number of seats.
    fn players(&self) -> usize;

    /// The options.
    fn options(&self) -> &Self::Options;

    /// What the game is waiting for.
    fn phase(&self) -> Phase;

    /// How the game ended, if it has.
    fn end(&self) -> Option<End>;

    /// A seat's score as it stands.
    fn score(&self, seat: usize) -> i64;

    /// A seat's legal moves, in their fixed order.
    fn legal_moves(&self, seat: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        self.generate(seat, &mut moves);
        moves
    }

    /// The seats that have a legal move, ascending.
    fn to_move(&self) -> Vec<usize> {
        (0..self.players()).filter(|&seat| self.has_move(seat)).collect()
    }

    /// Every seat's score.
    fn scores(&self) -> Vec<i64> {
        (0..self.players()).map(|seat| self.score(seat)).collect()
    }

    /// The seats with the highest score, or in the teams with the highest sum, once the game is over.
    fn winners(&self) -> Vec<usize> {
        winners_of(self).collect()
    }
}

/// How a game is dealt, judged and played: the side of a [`Position`] that only the engine uses.
pub trait Rules: Sized {
    /// Whether every viewer sees the same [`Layout`](<Self as Position>::Layout), so that one serves them all.
    const IS_LAYOUT_PUBLIC: bool = false;

    /// How many decks so many players take.
    fn deck_count(players: usize) -> usize;

    /// Refuses options that are each in range but do not suit each other or the number of players.
    fn check_config(_players: usize, _options: &<Self as Position>::Options) -> Result<()>
    where
        Self: Position,
    {
        Ok(())
    }

    /// An empty position with memory for a whole game. It must be [dealt](Self::deal) before any
    /// other use.
    fn undealt(config: Config<Self>) -> Self
    where
        Self: Position;

    /// Starts a new game in place, without allocating.
    fn deal(&mut self, next_deck: impl FnMut() -> Deck);

    /// Fills the gaps of a setup at random, or lists all that makes it impossible.
    fn from_setup(
        config: Config<Self>,
        setup: &<Self as Position>::Setup,
        rng: &mut impl Rng,
    ) -> Result<Self, Vec<PositionFault>>
    where
        Self: Position;

    /// Deals anew, at random, every card that the viewer has not seen. The result is valid, and
    /// depends only on what the viewer knows and on `rng`.
    fn resample(&mut self, viewer: usize, rng: &mut impl Rng);

    /// Each seat's team, if there are teams.
    fn teams(&self) -> Option<&[u8]> {
        None
    }

    /// The verbs of the seats' moves in this game, or in this variant of it.
    fn verbs(&self) -> &'static [MoveKind];

    /// The face-up cards that a move's own would go on or answer, whether or not it is legal.
    fn cards_under(&self, seat: usize, mv: Move) -> CardSet;

    /// Who has a legal move.
    fn movers(&self) -> Movers;

    /// Gives a seat's legal moves to `sink`, in their fixed order.
    fn generate(&self, seat: usize, sink: &mut impl MoveSink);

    /// Judges a seat's move in a running game.
    fn check_move(&self, seat: usize, mv: Move) -> Verdict;

    /// Judges the host's move, other than `stop`, in a running game.
    fn check_host_move(&self, mv: Move) -> Verdict;

    /// Carries out an entry that has passed [`check`](Self::check).
    fn apply_unchecked(&mut self, entry: Entry, log: &mut impl Log<<Self as Position>::Event>)
    where
        Self: Position;

    /// Every invariant that does not hold.
    fn faults(&self) -> Vec<PositionFault>;

    /// The cards and chips as a seat, or a spectator, sees them.
    fn layout(&self, viewer: Option<usize>) -> <Self as Position>::Layout
    where
        Self: Position;

    /// A legal move with the places that it concerns.
    fn locate(&self, seat: usize, mv: Move) -> LegalMove;

    /// Checks a move. Both playing a move and asking about one come through here.
    #[inline]
    fn check(&self, entry: Entry) -> Verdict
    where
        Self: Position,
    {
        require(self.end().is_none(), RefusalCode::GameOver)?;
        match (entry.seat, entry.mv) {
            (None, Move::Stop) => Ok(()),
            (None, mv) => self.check_host_move(mv),
            (Some(_), Move::Stop | Move::Shift) => Err(RefusalCode::HostOnly.into()),
            (Some(seat), mv) => self.check_move(seat, mv),
        }
    }

    /// How many legal moves a seat has.
    #[inline]
    fn count_moves(&self, seat: usize) -> usize {
        let mut count = Count::default();
        self.generate(seat, &mut count);
        count.total
    }

    /// Whether a seat has a legal move.
    fn has_move(&self, seat: usize) -> bool {
        match self.movers() {
            Movers::Nobody => false,
            Movers::One(mover) => mover == seat,
            Movers::Everyone => true,
            Movers::Some => self.count_moves(seat) > 0,
        }
    }

    /// A uniformly random seat among those to move.
    #[inline(always)]
    fn random_mover(&self, rng: &mut impl Rng) -> Option<usize>
    where
        Self: Position,
    {
        match self.movers() {
            Movers::Nobody => None,
            Movers::One(seat) => Some(seat),
            Movers::Everyone => Some(below(rng, self.players())),
            Movers::Some => std::iter::repeat_with(|| below(rng, self.players()))
                .find(|&seat| self.has_move(seat)),
        }
    }

    /// The legal move that `choose` picks. `choose` is given the number of moves, and returns an
    /// index below it. The order of the moves is whichever is quickest.
    #[inline]
    fn pick_move(&self, seat: usize, choose: impl FnOnce(usize) -> usize) -> Option<Move>
    where
        Self: Position,
    {
        pick_in_order(self, seat, choose)
    }

    /// A uniformly random legal move of a seat.
    #[inline(always)]
    fn random_move(&self, seat: usize, rng: &mut impl Rng) -> Option<Move>
    where
        Self: Position,
    {
        self.pick_move(seat, |count| below(rng, count))
    }
}

/// [`Rules::pick_move`] from the generator alone: one pass to count, and one to find.
#[inline(always)]
pub fn pick_in_order(
    position: &impl Position,
    seat: usize,
    choose: impl FnOnce(usize) -> usize,
) -> Option<Move> {
    let mut count = Count::default();
    position.generate(seat, &mut count);
    let place = choose(count.total.max(1));
    if let Some(mv) = count.known_at(place) {
        return Some(mv);
    }
    let mut nth = Nth::new(place);
    position.generate(seat, &mut nth);
    nth.found
}

/// The sum of each team's scores, up to the highest number that a team has.
pub(crate) fn team_totals(teams: &[u8], score: impl Fn(usize) -> i64) -> Vec<i64> {
    let mut totals = vec![0; teams.iter().max().map_or(0, |&last| usize::from(last) + 1)];
    for (seat, &team) in teams.iter().enumerate() {
        totals[usize::from(team)] += score(seat);
    }
    totals
}

/// The seats with the highest score, or in the teams with the highest sum.
pub(crate) fn leaders(
    seats: usize,
    teams: Option<&[u8]>,
    score: impl Fn(usize) -> i64,
) -> impl Iterator<Item = usize> + Clone {
    // These are on the stack, since batches call this at the end of every game. Seat and team
    // numbers fit in a byte.
    let (mut sums, mut leads) = ([0; 256], [false; 256]);
    let side = |seat: usize| teams.map_or(seat, |teams| teams[seat].into());
    for seat in 0..seats {
        sums[side(seat)] += score(seat);
    }
    let best = (0..seats).map(|seat| sums[side(seat)]).max();
    for seat in 0..seats {
        leads[seat] = Some(sums[side(seat)]) == best;
    }
    (0..seats).filter(move |&seat| leads[seat])
}

/// [`Position::winners`], without allocating.
pub fn winners_of(position: &impl Position) -> impl Iterator<Item = usize> + Clone {
    let (seats, teams) =
        position.end().map_or((0, None), |_| (position.players(), position.teams()));
    leaders(seats, teams, |seat| position.score(seat))
}
