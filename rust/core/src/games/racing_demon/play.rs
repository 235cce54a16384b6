//! What a legal move does.

// What is forced inline here is on the path of every move, and benchmarks show it to be slower as a
// call.

use super::{CallOut, Player, RaceEvent, RacingDemon, Refill};
use crate::cards::{Card, CardSet, OwnedCard, owned};
use crate::engine::{Log, Position};
use crate::model::{Area, End, Move, Place, Transfer};

impl Player {
    /// Where a playable card lies, and the cards that go with it.
    #[inline]
    pub(super) fn find(&self, seat: usize, card: Card) -> (Place, CardSet) {
        if self.piles.waste_top().contains(card) {
            (Area::Waste.of(seat), CardSet::of(card))
        } else if let Some(index) = self.tableau.column_of(card) {
            (Area::Column.of(seat).at(index), self.tableau.run(index, card))
        } else {
            (Area::Demon.of(seat), CardSet::of(card))
        }
    }

    pub(super) fn credit(&mut self, card: Card) {
        self.centre_cards += 1;
        self.centre_kings += u8::from(card.rank() == Card::KING);
    }
}

impl RacingDemon {
    #[inline(always)]
    pub(super) fn carry_out(&mut self, seat: usize, mv: Move, log: &mut impl Log<RaceEvent>) {
        match mv {
            Move::Turn => self.turn(seat, log),
            Move::Ready => {
                self.set_ready(seat);
                if self.is_racing() {
                    self.start_race(log);
                }
            }
            _ => self.play_card_or_call(seat, mv, log),
        }
    }

    fn start_race(&mut self, log: &mut impl Log<RaceEvent>) {
        if self.options().hidden_start {
            for (seat, player) in self.seats.iter().enumerate() {
                turn_up(player.piles.demon_top().first(), seat, Area::Demon.of(seat), log);
            }
        }
        self.resolve_stall(log);
    }

    pub(super) fn set_ready(&mut self, seat: usize) {
        self.seats[seat].is_ready = true;
        self.not_ready -= 1;
    }

    #[inline(always)]
    fn turn(&mut self, seat: usize, log: &mut impl Log<RaceEvent>) {
        let (stock, waste) = (Area::Stock.of(seat), Area::Waste.of(seat));
        let piles = &mut self.seats[seat].piles;
        match piles.turn(self.options.turn_size) {
            [] => log.transfer(|| Transfer::face_down(piles.stock().len(), waste, stock)),
            turned => {
                log.transfer(|| {
                    Transfer::of(owned(seat, turned.to_vec()), stock, waste).revealing()
                });
            }
        }
        self.retest_after_turn(seat, log);
    }

    #[inline(always)]
    fn play_card_or_call(&mut self, seat: usize, mv: Move, log: &mut impl Log<RaceEvent>) {
        let old_score = self.score(seat);
        match mv {
            Move::Centre(card) => {
                let pile = self.centre.first_place_for(card);
                self.play_to_centre(seat, card, pile, log);
            }
            Move::CentreOn(card, pile) => self.play_to_centre(seat, card, pile.into(), log),
            Move::Column(card, to) => {
                let run = self.lift(seat, card, Area::Column.of(seat).at(to.into()), log);
                self.seats[seat].tableau.add(to.into(), run);
            }
            _ => {}
        }
        let is_called = mv == Move::Out || self.options.call_out == CallOut::Auto;
        if is_called && self.seats[seat].piles.demon_is_empty() {
            self.end = Some(End::Out);
            self.out = Some(seat as u8);
        }
        let score = self.score(seat);
        if score != old_score {
            log.event(|| RaceEvent::Scored { seat, points: score - old_score, score });
        }
        if let (None, &[card]) = (self.end, mv.cards()) {
            self.retest_after_card(seat, card, log);
        }
    }

    #[inline(always)]
    fn play_to_centre(
        &mut self,
        seat: usize,
        card: Card,
        pile: usize,
        log: &mut impl Log<RaceEvent>,
    ) {
        self.lift(seat, card, Area::Centre.at(pile), log);
        self.centre.place(pile, card, seat);
        self.seats[seat].credit(card);
    }

    /// Removes a card and any on top of it, which are going to `target`. Then it refills the column
    /// or turns up the next card.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn lift(
        &mut self,
        seat: usize,
        card: Card,
        target: Place,
        log: &mut impl Log<RaceEvent>,
    ) -> CardSet {
        let player = &mut self.seats[seat];
        let (source, run) = player.find(seat, card);
        log.transfer(|| Transfer::of(owned(seat, run.into_iter().rev()), source, target));
        if let Some(index) = source.index {
            player.tableau.remove(index, run);
            if self.options.refill == Refill::Demon && player.tableau.column(index).is_empty() {
                refill(player, seat, index, log);
            }
        } else if source.area == Area::Waste {
            turn_up(player.piles.take_from_waste(self.options.turn_size), seat, source, log);
            self.unable_to_turn += u8::from(!player.piles.can_turn());
        } else {
            player.piles.take_from_demon();
            turn_up(player.piles.demon_top().first(), seat, source, log);
        }
        run
    }
}

fn refill(player: &mut Player, seat: usize, column: usize, log: &mut impl Log<RaceEvent>) {
    let Some(card) = player.piles.take_from_demon() else { return };
    player.tableau.add(column, CardSet::of(card));
    let demon = Area::Demon.of(seat);
    log.event(|| RaceEvent::Refilled { seat, column, card: OwnedCard { card, owner: seat } });
    log.transfer(|| Transfer::of(owned(seat, [card]), demon, Area::Column.of(seat).at(column)));
    turn_up(player.piles.demon_top().first(), seat, demon, log);
}

fn turn_up(card: Option<Card>, seat: usize, place: Place, log: &mut impl Log<RaceEvent>) {
    if let Some(card) = card {
        log.event(|| RaceEvent::TurnedUp { seat, card: OwnedCard { card, owner: seat }, place });
        log.transfer(|| Transfer::turning_up(owned(seat, [card]), place));
    }
}
