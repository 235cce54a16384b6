//! What is seen of a race. Everyone sees the same.

use serde::{Deserialize, Serialize};

use super::RacingDemon;
use crate::cards::{Card, OwnedCard, owned};
use crate::model::{Area, LegalMove, Move, Target};

/// What shows of one seat's cards in Racing Demon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename = "RacingDemonSeat")]
#[non_exhaustive]
pub struct SeatView {
    /// Whether the seat has played `ready`.
    pub is_ready: bool,
    /// The demon's top card, if it shows.
    pub demon_top: Option<OwnedCard>,
    /// The number of cards in the demon, its top card included.
    pub demon_size: usize,
    /// Each column, top card last.
    pub columns: Vec<Vec<OwnedCard>>,
    /// The number of cards in the stock.
    pub stock_size: usize,
    /// The cards that show on the waste, top card last.
    pub waste: Vec<OwnedCard>,
    /// The number of cards in the waste, those that show included.
    pub waste_size: usize,
}

/// All that one seat, or a spectator, sees of a game of Racing Demon.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Layout {
    /// Each seat's cards.
    pub seats: Vec<SeatView>,
    /// Each centre pile, from its ace up.
    pub centre: Vec<Vec<OwnedCard>>,
}

impl Layout {
    pub(super) fn of(position: &RacingDemon) -> Self {
        let (options, shows) = (&position.options, !position.are_demons_hidden());
        let seats = position.seats.iter().enumerate().map(|(owner, player)| SeatView {
            is_ready: player.is_ready,
            demon_top: player
                .piles
                .demon_top()
                .first()
                .filter(|_| shows)
                .map(|card| OwnedCard { card, owner }),
            demon_size: player.piles.demon().len(),
            columns: player.tableau.columns()[..options.columns.into()]
                .iter()
                .map(|column| owned(owner, column.into_iter().rev()))
                .collect(),
            stock_size: player.piles.stock().len(),
            waste: owned(owner, player.piles.showing(options.turn_size).iter().copied()),
            waste_size: player.piles.waste().len(),
        });
        let centre = position.centre.piles().iter().map(|pile| pile.cards().collect());
        Self { seats: seats.collect(), centre: centre.collect() }
    }
}

pub(super) fn locate(position: &RacingDemon, seat: usize, mv: Move) -> LegalMove {
    let player = &position.seats[seat];
    let (stock, waste) = (Area::Stock.of(seat), Area::Waste.of(seat));
    let lifting = |card| {
        let (source, run) = player.find(seat, card);
        LegalMove::new(mv).from(source).lifting(owned(seat, run.into_iter().rev()))
    };
    match mv {
        Move::Centre(card) => {
            let target = |pile: usize| Target {
                place: Area::Centre.at(pile),
                mv: if card.rank() == Card::ACE { mv } else { Move::CentreOn(card, pile as u16) },
            };
            LegalMove {
                targets: position.centre.places_for(card).map(target).collect(),
                ..lifting(card)
            }
        }
        Move::Column(card, to) => lifting(card).to(Area::Column.of(seat).at(to.into())),
        // The source is the stock even when the waste is to be turned over, since a click on the
        // waste should mean its top card.
        Move::Turn => LegalMove::new(mv).from(stock).to(waste),
        _ => LegalMove::new(mv),
    }
}
