//! The ways in which a script is lengthened and changed.

use cardrules::internal::{
    CardSet, ChoiceSource, Explorable, FastRng, NoLog, Swap, any_of, shuffle, with_any_target,
};
use cardrules::{Card, Entry, Move};

use super::Breadth;
use super::script::{Script, Step};

const PLANS: usize = 1 << 30;
/// The most swaps that `mend` tries, since each costs a replay.
const MAX_SWAPS_TO_MEND: usize = 60;

impl<P: Explorable> Script<P> {
    /// Adds up to `moves` moves, in one random style of play. With `may_rig`, it may rig the
    /// decks on the way.
    pub fn extend(&mut self, moves: usize, may_rig: bool, breadth: Breadth, rng: &mut FastRng) {
        let (favourite, plan) = (rng.below(self.config.players()), rng.below(PLANS));
        // Chances in tenths: that the favourite seat moves, that the plan is kept, and that the
        // greedy move is made.
        let [loyalty, constancy, greed] = [(); 3].map(|()| rng.pick(&[0, 5, 9, 10, 10]));
        let rigging = if may_rig { rng.pick(&[3, 10, 10, 10]) } else { 0 };
        let (mut position, mut swaps) = (self.replay(), Vec::new());
        for _ in 0..moves {
            let is_favoured = rng.below(10) < loyalty && position.has_move(favourite);
            let mover = if is_favoured { Some(favourite) } else { position.random_mover(rng) };
            let seat = mover.unwrap_or(favourite);
            let mv = if rng.below(10) < rigging {
                let plan = if rng.below(10) < constancy { plan } else { rng.below(PLANS) };
                position.rig_deck(seat, plan, rng, &mut swaps)
            } else if rng.below(10) < greed {
                position.greedy_move(seat)
            } else {
                position.random_move(seat, rng)
            };
            if !swaps.is_empty() {
                for swap in swaps.drain(..) {
                    self.swap(swap);
                }
                position = self.replay();
            } else if mover.is_none() {
                break;
            }
            let Some(mv) = mv else { continue };
            let is_legal = |mv| position.check(Entry::by(seat, mv)).is_ok();
            let mv = if is_legal(mv) { Some(mv) } else { position.random_move(seat, rng) };
            if let Some(entry) = mv.map(|mv| vary_within(&position, seat, mv, breadth, rng)) {
                // In this order, a move at which the engine panics stays in the script.
                self.steps.push(Step::legal(entry));
                position.apply_unchecked(entry, &mut NoLog);
            }
        }
    }

    /// Changes something at random. It must then be replayed.
    pub fn mutate(&mut self, rng: &mut FastRng) {
        match rng.below(6) {
            0 => self.rotate_seats(rng.below(self.config.players())),
            1 => self.shuffle_unnamed_cards(rng),
            2 => {
                let cards = [(); 2].map(|()| rng.card());
                self.swap(Swap { deck: rng.below(self.decks.len()), cards });
            }
            3 => self.steps.truncate(self.steps.len().saturating_sub(1 + rng.below(3))),
            _ if !self.steps.is_empty() => {
                let from = rng.below(self.steps.len());
                self.steps.drain(from..self.steps.len().min(from + 1 + rng.below(4)));
                self.mend(rng);
            }
            _ => {}
        }
    }

    /// Whether each seat has a deck, which can go with it to another seat.
    fn has_own_decks(&self) -> bool {
        P::deck_count(self.config.players() + 1) > self.decks.len()
    }

    fn rotate_seats(&mut self, by: usize) {
        if self.has_own_decks() {
            let players = self.config.players();
            self.decks.rotate_right(by);
            let seats = self.steps.iter_mut().filter_map(|step| step.entry.seat.as_mut());
            for seat in seats {
                *seat = (*seat + by) % players;
            }
        }
    }

    pub fn shuffle_unnamed_cards(&mut self, rng: &mut FastRng) {
        let named: Vec<_> =
            self.steps.iter().flat_map(|step| step.entry.mv.cards()).copied().collect();
        let deck = rng.below(self.decks.len());
        let mut spares = Card::all().filter(|card| !named.contains(card)).collect::<Vec<_>>();
        shuffle(rng, &mut spares);
        spares.truncate(rng.pick(&[4, 12, 52]));
        for pair in spares.windows(2) {
            self.swap(Swap { deck, cards: [pair[0], pair[1]] });
        }
    }

    /// Changes the deal so that, after some steps were cut, the later moves still have the cards
    /// that they need.
    pub fn mend(&mut self, rng: &mut FastRng) {
        let (mut position, mut kept) = (self.dealt(), self.first(0));
        let mut swaps_left = MAX_SWAPS_TO_MEND;
        for &step in &self.steps {
            let is_legal = |position: &P| position.check(step.entry).is_ok();
            let mut needs_cards = !step.is_probe && !is_legal(&position);
            let tries = if needs_cards { swaps_left.min(4) } else { 0 };
            for _ in 0..tries {
                swaps_left -= 1;
                let Some(mut changed) = kept.with_cards_for(&position, step.entry, rng) else {
                    break;
                };
                let after = changed.replay();
                if changed.steps.len() == kept.steps.len() && is_legal(&after) {
                    kept = changed;
                    position = after;
                    needs_cards = false;
                    break;
                }
            }
            if !needs_cards {
                kept.steps.push(step);
                if is_legal(&position) {
                    position.apply_unchecked(step.entry, &mut NoLog);
                }
            }
        }
        self.decks = kept.decks;
        self.steps = kept.steps;
    }

    /// A copy of the script with cards swapped in the deal, so that the seat can reach the move's
    /// cards in this position.
    fn with_cards_for(&self, position: &P, entry: Entry, rng: &mut FastRng) -> Option<Self> {
        let (deck, at_hand) = position.swappable(entry.seat?);
        let (needed, mut changed) = (CardSet::from(entry.mv.cards()), self.clone());
        let mut spares = at_hand - needed;
        let lacking = needed - at_hand;
        if lacking.is_empty() {
            return None;
        }
        for card in lacking {
            let spare = any_of(spares, rng)?;
            spares -= CardSet::of(spare);
            changed.swap(Swap { deck, cards: [card, spare] });
        }
        Some(changed)
    }
}

/// The seat's legal move or, now and then, one of the kinds that only `breadth` allows.
fn vary_within<P: Explorable>(
    position: &P,
    seat: usize,
    mv: Move,
    breadth: Breadth,
    rng: &mut FastRng,
) -> Entry {
    if breadth.host_moves && rng.one_in(40) {
        let shift = Entry::by_host(Move::Shift);
        let can_shift = position.check(shift).is_ok() && !rng.one_in(4);
        return if can_shift { shift } else { Entry::by_host(Move::Stop) };
    }
    let names_pile = breadth.pile_numbers && rng.one_in(2);
    Entry::by(seat, if names_pile { with_any_target(position, seat, mv, rng) } else { mv })
}
