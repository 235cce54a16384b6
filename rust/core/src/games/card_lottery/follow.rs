//! What the events of the lottery do to a view.

use super::{CardLottery, Layout, LotteryEvent, PrizeView, SLOTS};
use crate::cards::Card;
use crate::cards::CardSet;
use crate::engine::{Fits, View, fits};
use crate::model::{Area, Common, Event, EventKind, Move, Phase, Place, Transfer};

pub(super) fn follow(view: &mut View<CardLottery>, event: &Event<LotteryEvent>) -> Fits {
    event.transfers.iter().try_for_each(|transfer| view.layout.transfer(transfer, view.seat))?;
    let layout = &mut view.layout;
    match event.kind {
        EventKind::Common(Common::Played { seat, mv }) => match mv {
            Move::Stake(_) | Move::Reveal => {
                layout.next_slot = Some((layout.next_slot? % SLOTS + 1) % SLOTS)
            }
            Move::Deal => layout.deals = layout.deals.checked_add(1)?,
            Move::Lead(_) => layout.leader = seat,
            Move::Beat(_) | Move::Undercut(_) | Move::Take => fits(view.phase == Phase::Answer)?,
            Move::Follow(_) | Move::Pass | Move::Discard(_) => fits(view.phase == Phase::Follow)?,
            Move::Stop => {}
            _ => return None,
        },
        EventKind::Common(_) => {
            let is_at_slot = matches!(view.phase, Phase::Stake | Phase::Reveal);
            layout.next_slot = is_at_slot.then(|| layout.next_slot.unwrap_or(0));
        }
        EventKind::Special(LotteryEvent::ChipsPaid { chips, source, target, .. }) => {
            add_chips(view, source, chips.checked_neg()?)?;
            add_chips(view, target, chips)?;
        }
        EventKind::Special(LotteryEvent::PrizeWon { seat, card, .. }) => {
            add(&mut layout.seats.get_mut(seat)?.won, CardSet::of(card));
        }
        EventKind::Special(LotteryEvent::PickedUp { .. }) => {
            layout.unbeaten = layout.unbeaten.checked_add(1)?;
            layout.leader = None;
        }
        EventKind::Special(LotteryEvent::Beaten { .. } | LotteryEvent::TrickWon { .. }) => {
            layout.unbeaten = 0;
            layout.leader = None;
        }
        EventKind::Special(_) => {}
    }
    let mut prizes = view.layout.prizes.iter().flatten();
    view.layout.may_look = prizes.any(|prize| prize.card.is_some() && !prize.is_face_up);
    Some(())
}

fn add_chips(view: &mut View<CardLottery>, place: Place, more: i64) -> Fits {
    let chips = match place.area {
        Area::Pot => &mut view.layout.pot,
        Area::Purse => view.scores.get_mut(place.seat?)?,
        Area::Prize => match view.layout.prizes.get_mut(place.index?)? {
            Some(prize) => &mut prize.chips,
            // A prize that is won leaves its slot before its chips do.
            None => return fits(more < 0),
        },
        _ => return None,
    };
    *chips = chips.checked_add(more)?;
    Some(())
}

fn add(pile: &mut Vec<Card>, cards: CardSet) {
    *pile = (CardSet::from(&pile[..]) | cards).to_vec();
}

/// Takes cards from a pile that the viewer sees, where all of them must be.
fn take(pile: &mut Vec<Card>, cards: CardSet, count: usize) -> Fits {
    let before = pile.len();
    pile.retain(|&card| !cards.contains(card));
    fits(before - pile.len() == count)
}

fn shrink(size: &mut usize, count: usize) -> Fits {
    size.checked_sub(count).map(|less| *size = less)
}

impl Layout {
    fn transfer(&mut self, transfer: &Transfer, viewer: Option<usize>) -> Fits {
        let Transfer { source, target, count, .. } = *transfer;
        let cards: CardSet = transfer.cards.iter().map(|moved| moved.card).collect();
        fits(count <= 52 && (cards.is_empty() || cards.size() == count))?;
        if source != target {
            self.take_from(source, cards, count, viewer)?;
            return self.add_to(target, source.area, cards, count, viewer);
        }
        match source.area {
            Area::Prize => {
                let prize = self.prizes.get_mut(source.index?)?.as_mut()?;
                prize.card = Some(cards.first()?);
                prize.is_face_up = true;
            }
            Area::Hand => self.seats.get_mut(source.seat?)?.shown = cards.to_vec(),
            _ => return None,
        }
        Some(())
    }

    fn take_from(
        &mut self,
        place: Place,
        cards: CardSet,
        count: usize,
        viewer: Option<usize>,
    ) -> Fits {
        let is_own = viewer.is_some() && place.seat == viewer;
        let seat = place.seat.and_then(|seat| self.seats.get_mut(seat));
        match (place.area, seat) {
            (Area::BankersDeck, _) => shrink(&mut self.bankers_deck_size, count),
            (Area::DealersDeck, _) => shrink(&mut self.dealers_deck_size, count),
            (Area::Prize, _) => self.prizes.get_mut(place.index?)?.take().map(drop),
            (Area::Table, Some(seat)) => take(&mut seat.played, cards, count),
            (Area::Hand, Some(seat)) => {
                seat.shown.retain(|&card| !cards.contains(card));
                shrink(&mut seat.hand_size, count)?;
                if is_own { take(&mut self.hand, cards, count) } else { Some(()) }
            }
            (Area::SetAside, Some(seat)) => {
                shrink(&mut seat.set_aside_size, count)?;
                if is_own { take(&mut self.set_aside, cards, count) } else { Some(()) }
            }
            _ => None,
        }
    }

    fn add_to(
        &mut self,
        place: Place,
        from: Area,
        cards: CardSet,
        count: usize,
        viewer: Option<usize>,
    ) -> Fits {
        let is_own = viewer.is_some() && place.seat == viewer;
        let seat = place.seat.and_then(|seat| self.seats.get_mut(seat));
        let (size, own) = match (place.area, seat) {
            (Area::Prize, _) => {
                let laid = PrizeView { card: cards.first(), is_face_up: false, chips: 0 };
                return fits(self.prizes.get_mut(place.index?)?.replace(laid).is_none());
            }
            // Only the dealer's cards are listed there.
            (Area::Discards, _) if from == Area::Prize => return Some(()),
            (Area::Discards, _) => {
                return fits(!cards.is_empty()).map(|()| add(&mut self.discards, cards));
            }
            (Area::Table, Some(seat)) => {
                return fits(!cards.is_empty()).map(|()| add(&mut seat.played, cards));
            }
            (Area::Hand, Some(seat)) => {
                add(&mut seat.shown, if from == Area::Table { cards } else { CardSet::EMPTY });
                (&mut seat.hand_size, &mut self.hand)
            }
            (Area::SetAside, Some(seat)) => (&mut seat.set_aside_size, &mut self.set_aside),
            _ => return None,
        };
        *size = size.checked_add(count)?;
        add(own, if is_own { cards } else { CardSet::EMPTY });
        fits(cards.is_empty() != (is_own || from == Area::Table))
    }
}
