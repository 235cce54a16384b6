//! Rigging the dealer's deck so that a test game soon reaches the lottery's rare situations.

use super::CardLottery;
use super::ranking::{higher_than, highest, lower_than};
use crate::cards::{Card, CardSet, Rng, below, shuffle};
use crate::engine::{NoLog, Position, Rules, Swap, any_of};
use crate::model::{CardOrPair, Entry, Move, Phase};

pub(super) const DEALERS_DECK: usize = 1;

struct Rigger<'a, R> {
    lottery: &'a CardLottery,
    rng: &'a mut R,
    swaps: &'a mut Vec<Swap>,
    /// The cards that no move has named yet.
    unplayed: CardSet,
}

pub(super) fn rig_deck(
    lottery: &CardLottery,
    plan: usize,
    rng: &mut impl Rng,
    swaps: &mut Vec<Swap>,
) -> Option<Move> {
    let board = &lottery.board;
    let unplayed = CardSet::ALL - board.discards - board.picked_up - lottery.lead();
    let mut rigger = Rigger { lottery, rng, swaps, unplayed };
    let (choice, plan) = (plan % 5, plan / 5);
    let aims_at_stall_limit = choice == 2 || board.unbeaten > 8 && choice > 0;
    match lottery.phase() {
        Phase::Stake if choice == 0 => Some(Move::Stake(lottery.highest_stake())),
        Phase::Stake if choice == 1 => Some(Move::Stake(1 + u16::from(board.slot))),
        Phase::Reveal => rigger.call(choice, plan % lottery.players()),
        Phase::Lead | Phase::Answer if aims_at_stall_limit => {
            approach_stall_limit(lottery, rigger.rng)
        }
        Phase::Lead => rigger.lead(plan % 3),
        Phase::Answer => rigger.answer(choice),
        _ => None,
    }
}

/// A move towards the stall limit that, if it can, also brings the game's other endings nearer.
fn approach_stall_limit(lottery: &CardLottery, rng: &mut impl Rng) -> Option<Move> {
    let depth = if lottery.phase() == Phase::Lead { 4 } else { 3 };
    let cards = cards_to_shed(lottery) + lottery.lead().size();
    unbeaten_move(lottery, depth, cards, rng)
        .or_else(|| unbeaten_move(lottery, depth, usize::MAX, rng))
}

/// The number of cards outside the longest hand. At 0 the game is over.
pub(super) fn cards_to_shed(lottery: &CardLottery) -> usize {
    let sizes = lottery.seats.iter().map(|player| player.hand.size());
    sizes.clone().sum::<usize>() - sizes.max().unwrap_or(0)
}

/// A move after which the play can go on with no `beat` for `depth` moves or to the stall limit,
/// with fewer than `cards` to shed after the next answer.
fn unbeaten_move(
    lottery: &CardLottery,
    depth: usize,
    cards: usize,
    rng: &mut impl Rng,
) -> Option<Move> {
    let mut moves = lottery.legal_moves(lottery.mover());
    moves.retain(|mv| !matches!(mv, Move::Beat(_)));
    shuffle(rng, &mut moves);
    moves.into_iter().find(|&mv| {
        let mut after = lottery.clone();
        after.apply_unchecked(Entry::by(lottery.mover(), mv), &mut NoLog);
        let cards = match mv {
            Move::Lead(_) => cards,
            _ if cards_to_shed(&after) < cards => usize::MAX,
            _ => return false,
        };
        match after.end() {
            None => depth == 1 || unbeaten_move(&after, depth - 1, cards, rng).is_some(),
            Some(_) => after.board.unbeaten == after.options.stall_limit,
        }
    })
}

impl<R: Rng> Rigger<'_, R> {
    /// Swaps a random card of `some` with one of `others`, and returns the former.
    fn swap(&mut self, some: CardSet, others: CardSet) -> Option<Card> {
        let card = any_of(some & self.unplayed, self.rng)?;
        let other = any_of(others & self.unplayed, self.rng)?;
        self.unplayed -= CardSet::of(card) | CardSet::of(other);
        self.swaps.push(Swap { deck: DEALERS_DECK, cards: [card, other] });
        Some(card)
    }

    /// One of the cards, put into the mover's hand if need be.
    fn provide(&mut self, cards: CardSet) -> Option<Card> {
        let hand = self.lottery.hand();
        let card = any_of(cards & hand, self.rng).or_else(|| self.swap(cards, hand))?;
        self.unplayed -= CardSet::of(card);
        Some(card)
    }

    fn call(&mut self, choice: usize, favourite: usize) -> Option<Move> {
        let CardLottery { seats, board, .. } = self.lottery;
        let prize = CardSet::of(board.prizes[usize::from(board.slot)].card?);
        let anyone = below(self.rng, seats.len());
        let holders = match choice {
            0 => board.dealers_deck.cards().into(),
            1 => seats[favourite].hand,
            _ => seats[anyone].hand,
        };
        let prizes: CardSet = board.prizes.iter().filter_map(|prize| prize.card).collect();
        self.swap(prize, holders - prizes);
        Some(Move::Reveal)
    }

    fn lead(&mut self, choice: usize) -> Option<Move> {
        let hand = self.lottery.hand();
        let card = self.provide(if choice == 0 { highest(hand) } else { hand })?;
        let partners = CardSet::of_rank(card) - CardSet::of(card);
        let partner = if choice == 1 { self.provide(partners)? } else { card };
        Some(Move::Lead(CardOrPair::two(card, partner)))
    }

    fn answer(&mut self, choice: usize) -> Option<Move> {
        let [first, last] = self.lottery.lead().ends();
        let mut reply = |fitting: fn(Card) -> CardSet| {
            let card = self.provide(fitting(first))?;
            let other = if first == last { card } else { self.provide(fitting(last))? };
            Some(CardOrPair::two(card, other))
        };
        match choice {
            0 => reply(lower_than).map(Move::Undercut),
            1 => {
                let (hand, higher) = (self.lottery.hand(), higher_than(first));
                while self.swap(hand & higher, CardSet::ALL - hand - higher).is_some() {}
                Some(Move::Take)
            }
            _ => reply(higher_than).map(Move::Beat),
        }
    }
}
