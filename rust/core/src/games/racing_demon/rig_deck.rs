//! Rigging the decks so that a test game soon reaches the race's rare situations.

use super::{Player, RacingDemon};
use crate::cards::{CardSet, Rng};
use crate::engine::{Rules, Swap, any_of};
use crate::model::Move;

#[derive(Clone, Copy)]
enum Aim {
    Centre,
    /// The tallest pile, so that it is finished.
    TallestPile,
    /// Aces, so that the centre gets all its piles.
    NewPile,
    Column,
    /// The longest column.
    LongestColumn,
    /// The twin of a covered card, on a column.
    Twin,
    /// Any card that fits anywhere.
    Anywhere,
    Turn,
    /// Nothing playable in reach.
    Stall,
    /// Nothing playable in any stock.
    Block,
}

const AIMS: [Aim; 12] = {
    use Aim::*;
    [
        Centre,
        Centre,
        TallestPile,
        NewPile,
        Column,
        LongestColumn,
        Twin,
        Anywhere,
        Turn,
        Stall,
        Stall,
        Block,
    ]
};

pub(super) fn rig_deck(
    race: &RacingDemon,
    seat: usize,
    plan: usize,
    rng: &mut impl Rng,
    swaps: &mut Vec<Swap>,
) -> Option<Move> {
    let player = &race.seats[seat];
    if !player.is_ready {
        return Some(Move::Ready);
    }
    let (piles, tableau, wanted) = (&player.piles, &player.tableau, race.centre.wanted());
    let (aim, plan) = (AIMS[plan % AIMS.len()], plan / AIMS.len());
    let longest = || tableau.columns().into_iter().max_by_key(|column| column.size());
    let twins = (tableau.cards() - tableau.tops()).twins();
    let unplayed = CardSet::from(piles.demon()) | piles.talon().into();
    let fitting = match aim {
        Aim::Centre => wanted,
        Aim::TallestPile => (wanted & unplayed).only_last(),
        Aim::NewPile => CardSet::ACES,
        Aim::Column => tableau.accepted(),
        Aim::LongestColumn => longest()?.only_first().below_in_other_colour(),
        Aim::Twin => twins,
        Aim::Anywhere => race.playable(player),
        Aim::Turn => return Some(Move::Turn),
        Aim::Stall | Aim::Block => {
            for (seat, player) in race.seats.iter().enumerate() {
                bury(race, seat, player, matches!(aim, Aim::Block), rng, swaps);
            }
            if plan.is_multiple_of(2) {
                let cards = any_of(race.playable(player), rng).zip(any_of(unplayed, rng));
                swaps.extend(cards.map(|cards| Swap { deck: seat, cards: cards.into() }));
            }
            return None;
        }
    };
    let replaced = match plan % 4 {
        0 if piles.waste_top().is_empty() => return Some(Move::Turn),
        0 => piles.waste_top(),
        1 => tableau.tops() & tableau.bases(),
        _ => piles.demon_top(),
    };
    let Some((card, replaced)) = any_of(fitting & unplayed, rng).zip(any_of(replaced, rng)) else {
        return race.random_move(seat, rng);
    };
    swaps.push(Swap { deck: seat, cards: [card, replaced] });
    let is_for_centre = !matches!(aim, Aim::Column | Aim::LongestColumn | Aim::Twin);
    if is_for_centre && wanted.contains(card) {
        Some(Move::Centre(card))
    } else if tableau.accepted().contains(card) {
        Some(Move::Column(card, tableau.column_for(card, false)))
    } else {
        None
    }
}

/// Moves the seat's playable cards out of reach: into its demon, or else to wherever no turn
/// shows them.
fn bury(
    race: &RacingDemon,
    seat: usize,
    player: &Player,
    into_demon: bool,
    rng: &mut impl Rng,
    swaps: &mut Vec<Swap>,
) {
    let (piles, tableau, size) = (&player.piles, &player.tableau, race.options.turn_size);
    let (playable, talon) = (race.playable(player), CardSet::from(piles.talon()));
    let turned_up = if into_demon { talon } else { piles.this_pass(size) | piles.full_pass(size) };
    let in_reach = turned_up | piles.demon_top() | (tableau.tops() & tableau.bases());
    let mut hiding_places = (talon | piles.demon().into()) - in_reach - playable;
    for card in playable & in_reach {
        let Some(other) = any_of(hiding_places, rng) else { return };
        hiding_places -= CardSet::of(other);
        swaps.push(Swap { deck: seat, cards: [card, other] });
    }
}
