//! All that must hold of every position of Racing Demon.

use super::tableau::{Tableau, fits_on};
use super::{CallOut, Player, RacingDemon, Refill};
use crate::cards::{Card, CardSet, Census, list};
use crate::engine::Position;
use crate::model::{End, Faults, PositionFault, PositionPart as Part, ensure};

pub(super) fn faults(position: &RacingDemon) -> Faults {
    let mut faults = Faults::new();
    let mut in_centre = vec![Census::default(); position.players()];
    for played in position.centre.piles().iter().flat_map(|pile| pile.cards()) {
        match in_centre.get_mut(played.owner) {
            Some(census) => census.add(CardSet::of(played.card)),
            None => faults.push(
                Part::Centre.fault(format!("{} in the centre belongs to no seat", played.card)),
            ),
        }
    }
    for (seat, (player, census)) in position.seats.iter().zip(in_centre).enumerate() {
        score_matches_table(position, seat, census.found(), &mut faults);
        deck_is_whole(seat, player, census, &mut faults);
        columns_are_well_formed(position, seat, &mut faults);
        automatic_steps_are_done(position, seat, &mut faults);
    }
    summaries_are_true(position, &mut faults);
    ending_fits(position, &mut faults);
    race_can_advance(position, &mut faults);
    faults
}

pub(super) fn in_seat(seat: usize, fault: &str) -> PositionFault {
    Part::Seat(seat).fault(format!("seat {seat}: {fault}"))
}

fn deck_is_whole(seat: usize, player: &Player, mut census: Census, faults: &mut Faults) {
    census.add_pile(player.piles.demon());
    census.add_pile(player.piles.talon());
    census.add(player.tableau.cards());
    if !census.is_exact() {
        faults.extend(census.faults().map(|fault| in_seat(seat, &fault)));
    }
}

/// `cards` runs from the base to the top.
pub(super) fn column_fault(
    seat: usize,
    index: usize,
    cards: impl Iterator<Item = Card> + Clone,
) -> Option<PositionFault> {
    let mut steps = cards.clone().zip(cards.clone().skip(1));
    if steps.all(|(under, card)| fits_on(card, under)) {
        return None;
    }
    let cards = list(cards);
    Some(Part::Column { seat, index }.fault(format!(
        "seat {seat}: column {index} ({cards}) must descend by one in alternating colours"
    )))
}

fn columns_are_well_formed(position: &RacingDemon, seat: usize, faults: &mut Faults) {
    let tableau = &position.seats[seat].tableau;
    let mut rebuilt = Tableau::default();
    for index in 0..position.options.columns.into() {
        let column = tableau.column(index);
        rebuilt.set(index, column);
        let unsupported = column - column.below_in_other_colour();
        // A quick test first: a column is valid if no rank repeats, and every card but the base
        // fits on another.
        if unsupported.has_several() || !column.with_later_partner().is_empty() {
            faults.extend(column_fault(seat, index, column.into_iter().rev()));
        }
    }
    ensure!(
        faults,
        Part::Seat(seat),
        rebuilt == *tableau,
        "seat {seat}: the summary of its columns is wrong"
    );
}

fn score_matches_table(
    position: &RacingDemon,
    seat: usize,
    in_centre: CardSet,
    faults: &mut Faults,
) {
    let (options, demon) = (&position.options, position.seats[seat].piles.demon());
    let kings = in_centre.into_iter().rev().take_while(|card| card.rank() == Card::KING).count();
    let bonus = if position.out == Some(seat as u8) { options.out_bonus.into() } else { 0 };
    let earned = in_centre.size() + kings * usize::from(options.king_bonus) + bonus;
    let expected = earned as i64 - (demon.len() * usize::from(options.penalty)) as i64;
    let score = position.score(seat);
    ensure!(
        faults,
        Part::Seat(seat),
        score == expected,
        "seat {seat}: its score is {score}, but its cards give {expected}"
    );
}

pub(super) fn automatic_steps_are_done(position: &RacingDemon, seat: usize, faults: &mut Faults) {
    let (options, player) = (&position.options, &position.seats[seat]);
    let demon = player.piles.demon().len();
    ensure!(
        faults,
        Part::Seat(seat),
        demon <= position.options().demon_of(seat),
        "seat {seat}: its demon has {demon} cards, but demon_size{} is {}",
        if position.options().handicaps.is_some() { " with its handicap" } else { "" },
        position.options().demon_of(seat)
    );
    ensure!(
        faults,
        Part::Seat(seat),
        demon > 0 || options.call_out == CallOut::Manual || position.out == Some(seat as u8),
        "seat {seat}: its demon is empty, which ends the game unless call_out is 'manual'"
    );
    ensure!(
        faults,
        Part::Seat(seat),
        demon == 0 || options.refill == Refill::Any || !player.tableau.has_space(options.columns),
        "seat {seat}: it has an empty column, which its demon fills unless refill is 'any'"
    );
}

fn summaries_are_true(position: &RacingDemon, faults: &mut Faults) {
    let next_cards: CardSet =
        position.centre.piles().iter().filter_map(|pile| pile.top.next()).collect();
    ensure!(
        faults,
        Part::Centre,
        position.centre.wanted() == next_cards | CardSet::ACES,
        "the centre's summary is wrong"
    );
    ensure!(
        faults,
        Part::Seats,
        position.seats.iter().all(|player| player.piles.tops_are_true()),
        "the summary of a seat's piles is wrong"
    );
    let not_ready = position.count_seats(|player| !player.is_ready);
    let unable_to_turn = position.count_seats(|player| !player.piles.can_turn());
    let counts = (position.not_ready, position.unable_to_turn);
    ensure!(
        faults,
        Part::Seats,
        counts == (not_ready, unable_to_turn),
        "the counts of seats are wrong"
    );
}

pub(super) fn ending_fits(position: &RacingDemon, faults: &mut Faults) {
    let out = position.out.and_then(|seat| position.seats.get(usize::from(seat)));
    let fits = match position.end {
        Some(End::Out) => out.is_some_and(|player| player.piles.demon().is_empty()),
        None | Some(End::Blocked | End::Stopped) => position.out.is_none(),
        Some(_) => false,
    };
    ensure!(
        faults,
        Part::End,
        fits,
        "the end must be 'blocked', 'stopped', or 'out' by a seat with an empty demon"
    );
}

fn race_can_advance(position: &RacingDemon, faults: &mut Faults) {
    ensure!(
        faults,
        Part::End,
        !position.is_racing()
            || position
                .ways_to_advance(&position.seats[usize::from(position.witness.seat)])
                .is_some(),
        "the table is stalled: no seat can reach a move that advances"
    );
}
