//! Predicting a seat's own moves in the race, before the table confirms them.

use super::follow::{Talon, follow};
use super::{Layout, PileSetup, RaceEvent, RacingDemon, SeatSetup, SeatView, Setup, Witness};
use crate::cards::{Card, CardSet, OwnedCard};
use crate::engine::{Fits, Followable, NoLog, Prediction, View};
use crate::model::{Area, End, Event, Move, Place, RefusalCode as Code, Verdict, require};

fn seat_setup(seat: &SeatView, talon: &Talon) -> Option<SeatSetup> {
    let mut waste = talon.with(seat)?;
    let stock = waste.split_off(seat.waste_size);
    let mut demon = vec![None; seat.demon_size.min(53)];
    if let Some(top) = demon.first_mut() {
        *top = seat.demon_top.map(|top| top.card);
    }
    let columns = seat.columns.iter().map(|column| column.iter().map(|laid| laid.card).collect());
    let (demon, is_ready) = (Some(demon), Some(seat.is_ready));
    Some(SeatSetup { demon, columns: columns.collect(), waste, stock, shown: Vec::new(), is_ready })
}

/// A view does not say who went out, but of the seats with an empty demon, only that one's score
/// includes the bonus.
fn seat_that_went_out(view: &View<RacingDemon>) -> Option<usize> {
    let bonus = |seat: usize| {
        let own = view.layout.centre.iter().flatten().filter(|card| card.owner == seat);
        let king_bonus = i64::from(view.options.king_bonus);
        let points = own.map(|own| 1 + if own.card.rank() == Card::KING { king_bonus } else { 0 });
        view.scores.get(seat).map(|score| score.saturating_sub(points.sum()))
    };
    let empty = view.layout.seats.iter().enumerate().filter(|(_, seat)| seat.demon_size == 0);
    empty.map(|(seat, _)| seat).max_by_key(|&seat| bonus(seat))
}

impl Followable for RacingDemon {
    type Memory = Talon;

    fn is_well_formed(view: &View<Self>) -> bool {
        let is_seat = |owner: usize, seat: &SeatView| {
            let mut cards = seat.columns.iter().flatten().chain(&seat.waste).chain(&seat.demon_top);
            seat.columns.len() == usize::from(view.options.columns)
                && seat.columns.iter().all(|column| column.len() <= 13)
                && seat.waste.len() <= seat.waste_size
                && [seat.demon_size, seat.stock_size, seat.waste_size]
                    .iter()
                    .all(|&size| size <= 52)
                && cards.all(|card| card.owner == owner)
        };
        let is_pile = |pile: &Vec<OwnedCard>| {
            (1..=13).contains(&pile.len()) && pile.iter().all(|card| card.owner < view.players)
        };
        let Layout { seats, centre } = &view.layout;
        seats.len() == view.players
            && seats.iter().enumerate().all(|(owner, seat)| is_seat(owner, seat))
            && centre.len() <= 4 * view.players
            && centre.iter().all(is_pile)
    }

    fn follow(view: &mut View<Self>, event: &Event<RaceEvent>) -> Fits {
        follow(view, event)
    }

    fn remember(talon: &mut Talon, view: &View<Self>, event: &Event<RaceEvent>) {
        // The result can be ignored: if the event does not fit, `follow` refuses it next.
        talon.note(view, event);
    }

    fn setup_behind(view: &View<Self>, talon: &Talon) -> Option<Setup> {
        let nothing = Talon::default();
        let seats = view.layout.seats.iter().enumerate().map(|(number, seat)| {
            seat_setup(seat, if view.seat == Some(number) { talon } else { &nothing })
        });
        let centre = view.layout.centre.iter().map(|pile| {
            let owners = Some(pile.iter().map(|played| played.owner).collect());
            Some(PileSetup { top: pile.last()?.card, owners })
        });
        let (seats, centre) = (seats.collect::<Option<_>>()?, centre.collect::<Option<_>>()?);
        let out = seat_that_went_out(view).filter(|_| view.end == Some(End::Out));
        Some(Setup { seats, centre, end: view.end, out: out.map(|seat| seat as u8) })
    }

    fn made_up_cards(&self, view: &View<Self>, talon: &Talon) -> CardSet {
        let own = view
            .seat
            .and_then(|seat| Some((&self.seats[seat].piles, view.layout.seats.get(seat)?)));
        let Some((piles, seen)) = own else { return CardSet::EMPTY };
        let known = talon.with(seen).into_iter().flatten().flatten();
        let known: CardSet = known.chain(seen.demon_top.map(|top| top.card)).collect();
        (CardSet::from(piles.demon()) | piles.talon().into()) - known
    }

    fn check_known(prediction: &Prediction<Self>, seat: usize, mv: Move) -> Verdict {
        let player = &prediction.position.seats[seat];
        if !prediction.position.is_racing() {
            return Ok(());
        }
        require(!prediction.made_up.meets(mv.cards().into()), Code::CardNotAvailable)?;
        match mv {
            Move::Column(card, to) if to < prediction.position.options.columns.into() => {
                let is_at_hand = (player.piles.tops() | player.tableau.cards()).contains(card);
                let is_unknown = prediction.made_up.meets(player.tableau.column(to.into()));
                require(!(is_at_hand && is_unknown), Code::ColumnMismatch)
            }
            _ => Ok(()),
        }
    }

    /// A stall is never predicted, since it depends on every seat's hidden cards.
    fn predict(prediction: &mut Prediction<Self>, seat: usize, mv: Move) {
        let position = &mut prediction.position;
        position.witness = Witness::ASSUMED;
        if mv == Move::Ready {
            prediction.is_waiting = position.are_demons_hidden();
            position.set_ready(seat);
        } else {
            position.carry_out(seat, mv, &mut NoLog);
        }
    }

    fn mask(prediction: &Prediction<Self>, view: &mut View<Self>) -> Vec<Place> {
        let Some(number) = prediction.viewer else { return Vec::new() };
        let mut unknown = Vec::new();
        // With `hidden_start`, a predicted last `ready` turns up demon cards that are not known
        // yet.
        for (other, seat) in view.layout.seats.iter_mut().enumerate() {
            if prediction.is_waiting && other != number && seat.demon_top.take().is_some() {
                unknown.push(Area::Demon.of(other));
            }
        }
        let seat = &mut view.layout.seats[number];
        let is_made_up = |shown: &OwnedCard| prediction.made_up.contains(shown.card);
        if seat.demon_top.take_if(|top| is_made_up(top)).is_some() {
            unknown.push(Area::Demon.of(number));
        }
        // Keep only the cards above the highest unknown one, so that the last is still the top
        // card.
        if let Some(highest) = seat.waste.iter().rposition(is_made_up) {
            seat.waste.drain(..=highest);
            unknown.push(Area::Waste.of(number));
        }
        for (index, column) in seat.columns.iter_mut().enumerate() {
            if column.iter().any(is_made_up) {
                column.clear();
                unknown.push(Area::Column.of(number).at(index));
            }
        }
        // A seat with no stock to turn may have only moves of made-up cards, and so no known move.
        if view.legal_moves.is_empty() {
            view.to_move.retain(|&seat| seat != number);
        }
        unknown
    }
}
