//! What the events of a race do to a view, and what a seat remembers of its own stock.

use super::{Layout, RaceEvent, RacingDemon, SeatView};
use crate::cards::{Card, OwnedCard};
use crate::engine::{Fits, View, fits};
use crate::model::{Area, Common, Event, EventKind, Move, Transfer};

pub(super) fn follow(view: &mut View<RacingDemon>, event: &Event<RaceEvent>) -> Fits {
    match event.kind {
        EventKind::Common(Common::Played { seat: Some(seat), mv }) => match mv {
            Move::Ready => view.layout.seats.get_mut(seat)?.is_ready = true,
            Move::Out => {}
            Move::Turn | Move::Centre(_) | Move::CentreOn(..) | Move::Column(..) => {
                fits(event.transfers.first()?.source.seat == Some(seat))?;
            }
            _ => return None,
        },
        EventKind::Special(RaceEvent::Scored { seat, points, score }) => {
            let old = std::mem::replace(view.scores.get_mut(seat)?, score);
            fits(old.checked_add(points) == Some(score))?;
        }
        _ => {}
    }
    let turn_size = view.options.turn_size.into();
    event.transfers.iter().try_for_each(|transfer| view.layout.transfer(transfer, turn_size))
}

impl Layout {
    fn transfer(&mut self, transfer: &Transfer, turn_size: usize) -> Fits {
        let Transfer { source, target, count, cards, .. } = transfer;
        let seat = self.seats.get_mut(source.seat?)?;
        fits(target.area == Area::Centre || target.seat == source.seat)?;
        fits(cards.len() == if target.area == Area::Stock { 0 } else { *count })?;
        fits(cards.iter().all(|card| Some(card.owner) == source.seat))?;
        match (source.area, target.area, &cards[..]) {
            (Area::Demon, Area::Demon, &[card]) => fits(seat.demon_top.replace(card).is_none())?,
            (Area::Waste, Area::Waste, &[card]) => {
                seat.waste.insert(0, card);
                fits(seat.waste.len() <= turn_size.min(seat.waste_size))?;
            }
            (Area::Waste, Area::Stock, _) => {
                fits(std::mem::take(&mut seat.waste_size) == *count)?;
                seat.stock_size = seat.stock_size.checked_add(*count)?;
                seat.waste.clear();
            }
            (Area::Stock, Area::Waste, _) => {
                seat.stock_size = seat.stock_size.checked_sub(*count)?;
                seat.waste_size = seat.waste_size.checked_add(*count)?;
                seat.waste.extend(cards);
                seat.waste.drain(..seat.waste.len().saturating_sub(turn_size));
            }
            (_, Area::Column, _) => {
                seat.lift(transfer)?;
                seat.columns.get_mut(target.index?)?.extend(cards);
            }
            (_, Area::Centre, &[card]) => {
                seat.lift(transfer)?;
                self.add_to_centre(target.index?, card)?;
            }
            _ => return None,
        }
        Some(())
    }

    fn add_to_centre(&mut self, index: usize, played: OwnedCard) -> Fits {
        if index == self.centre.len() {
            self.centre.push(vec![played]);
            return fits(played.card.rank() == Card::ACE);
        }
        let pile = self.centre.get_mut(index)?;
        fits(pile.last()?.card.next() == Some(played.card))?;
        pile.push(played);
        Some(())
    }
}

impl SeatView {
    fn lift(&mut self, Transfer { source, cards, .. }: &Transfer) -> Fits {
        let (top, size) = match source.area {
            Area::Demon => (self.demon_top.take(), &mut self.demon_size),
            Area::Waste => (self.waste.pop(), &mut self.waste_size),
            Area::Column => {
                let column = self.columns.get_mut(source.index?)?;
                return fits(column.split_off(column.len().checked_sub(cards.len())?) == *cards);
            }
            _ => return None,
        };
        *size = size.checked_sub(1)?;
        fits(cards[..] == [top?])
    }
}

/// The seat's own waste and stock in the order of a full pass, with `None` for each card that it
/// has not seen. It is empty until the first event.
#[derive(Clone, Debug, Default)]
pub struct Talon(Vec<Option<Card>>);

impl Talon {
    /// The remembered cards, updated with those that show now. `None` if the pile sizes are
    /// impossible.
    pub(super) fn with(&self, own: &SeatView) -> Option<Vec<Option<Card>>> {
        let size = own.waste_size.checked_add(own.stock_size).filter(|&size| size <= 52)?;
        let mut cards = if self.0.len() == size { self.0.clone() } else { vec![None; size] };
        let showing = &mut cards[own.waste_size.checked_sub(own.waste.len())?..];
        for (known, shown) in showing.iter_mut().zip(&own.waste) {
            *known = Some(shown.card);
        }
        Some(cards)
    }

    /// Records the waste cards that show before an event can cover them, and tracks shifts and
    /// cards played.
    pub(super) fn note(&mut self, view: &View<RacingDemon>, event: &Event<RaceEvent>) -> Fits {
        let own = event.transfers.iter().find(|transfer| transfer.source.seat == view.seat);
        let is_shift = event.kind == EventKind::Special(RaceEvent::Shifted);
        if own.is_none() && !is_shift {
            return Some(());
        }
        let seat = view.layout.seats.get(view.seat?)?;
        self.0 = self.with(seat)?;
        let leaves = |moved: &Transfer| {
            moved.source.area == Area::Waste
                && matches!(moved.target.area, Area::Column | Area::Centre)
        };
        if is_shift && !self.0.is_empty() {
            self.0.rotate_left(1);
        } else if own.is_some_and(leaves) {
            self.0.remove(seat.waste_size.checked_sub(1)?);
        }
        Some(())
    }
}
