//! All that must hold of every position of the lottery.

use super::{CardLottery, PlayUntil, SLOTS, Tickets, Variant, Void};
use crate::cards::{CardSet, Census, list};
use crate::model::{End, Faults, Phase, PositionFault, PositionPart as Part, ensure};

pub(super) fn faults(position: &CardLottery) -> Faults {
    let mut faults = Faults::new();
    decks_are_whole(position, &mut faults);
    rules_hold(position, &mut faults);
    faults
}

/// Everything but the whereabouts of each card.
pub(super) fn rules_hold(position: &CardLottery, faults: &mut Faults) {
    chips_add_up(position, faults);
    deals_fit_the_deck(position, faults);
    lacks_are_true(position, faults);
    if let Some(end) = position.board.end {
        ending_fits(position, end, faults);
    } else if position.is_drawing() {
        draw_can_go_on(position, faults);
    } else {
        play_can_go_on(position, faults);
    }
}

fn decks_are_whole(position: &CardLottery, faults: &mut Faults) {
    let board = &position.board;
    let (mut dealers, mut bankers) = (Census::default(), Census::default());
    for player in &position.seats {
        dealers.add(player.hand);
        dealers.add(player.set_aside);
        dealers.add(player.played);
        bankers.add(player.won);
    }
    ensure!(
        faults,
        Part::Decks,
        (bankers.found() - board.discards).is_empty(),
        "a winning card is still in the game"
    );
    dealers.add(board.discards);
    dealers.add_pile(board.dealers_deck.cards());
    bankers.add_all(board.prizes.iter().flat_map(|prize| &prize.card));
    bankers.add_pile(board.bankers_deck.cards());
    faults.extend(dealers.faults().map(|fault| in_deck("dealer", &fault)));
    faults.extend(bankers.faults().map(|fault| in_deck("banker", &fault)));
}

pub(super) fn in_deck(owner: &str, fault: &str) -> PositionFault {
    Part::Decks.fault(format!("the {owner}'s deck: {fault}"))
}

fn chips_add_up(position: &CardLottery, faults: &mut Faults) {
    let board = &position.board;
    let scores: i64 = position.seats.iter().map(|player| player.chips).sum();
    let stakes: i64 = board.prizes.iter().map(|prize| prize.chips).sum();
    let (total, carried) = (scores + board.pot + stakes, position.options.pot);
    ensure!(faults, Part::Chips, total == carried, "the chips add up to {total}, not {carried}");
    ensure!(
        faults,
        Part::Chips,
        board.pot >= 0,
        "the scores and the prizes leave {} chips in the pot",
        board.pot
    );
    let is_open = position.is_drawing() && board.end.is_none();
    for (slot, prize) in board.prizes.iter().enumerate() {
        let fits = prize.chips == 0 || prize.chips > 0 && prize.card.is_some() && is_open;
        ensure!(
            faults,
            Part::Prize(slot),
            fits,
            "prize {slot} cannot hold {} chips now",
            prize.chips
        );
    }
}

fn deals_fit_the_deck(position: &CardLottery, faults: &mut Faults) {
    // A puzzle set in the play need not say where the rest of the cards dealt have gone.
    let most = if position.is_drawing() { position.board.dealers_deck.drawn } else { 52 };
    let deals = position.board.deals;
    let fits = usize::from(deals) * position.deal_size() <= most.into();
    ensure!(faults, Part::Decks, fits, "deals={deals} would take more than {most} cards");
}

fn lacks_are_true(position: &CardLottery, faults: &mut Faults) {
    for (seat, player) in position.seats.iter().enumerate() {
        let held = (player.hand - position.board.picked_up) & player.lacks;
        ensure!(
            faults,
            Part::Seat(seat),
            held.is_empty(),
            "seat {seat} cannot both hold and lack {}",
            list(held)
        );
        let is_early = position.is_drawing() && !player.lacks.is_empty();
        ensure!(
            faults,
            Part::Seat(seat),
            !is_early,
            "seat {seat} can be known to lack cards only after the lottery"
        );
    }
}

fn ending_fits(position: &CardLottery, end: End, faults: &mut Faults) {
    let (options, holders) = (&position.options, position.board.holders);
    let fits = match end {
        End::Stopped => return,
        End::Out => return faults.push(Part::End.fault("'out' is no end of the lottery")),
        End::AllPlayed => holders.is_empty(),
        End::LastHolder => !holders.is_empty() && !holders.has_several(),
        End::Blocked => options.variant == Variant::Beating && holders.has_several(),
        End::FirstOut => {
            options.variant == Variant::Tricks && options.play_until == PlayUntil::FirstOut
        }
    };
    let are_cards_down =
        position.seats.iter().any(|seat| !(seat.played | seat.set_aside).is_empty());
    ensure!(
        faults,
        Part::End,
        fits && position.board.phase == Phase::Lead && !are_cards_down,
        "the end does not fit the cards that are left"
    );
}

fn draw_can_go_on(position: &CardLottery, faults: &mut Faults) {
    let (board, phase) = (&position.board, position.board.phase);
    let in_hands = position.seats.iter().fold(CardSet::EMPTY, |cards, player| cards | player.hand);
    let any_aside = position.seats.iter().any(|player| !player.set_aside.is_empty());
    let is_fresh = position.options.tickets == Tickets::Fresh;
    let mover = if phase == Phase::Deal { position.dealer() } else { position.banker() };
    ensure!(faults, Part::Turn, position.mover() == mover, "seat {mover} must be the one to move");
    ensure!(
        faults,
        Part::Turn,
        position.trick().is_empty(),
        "no card is played during the lottery"
    );
    ensure!(faults, Part::Turn, board.picked_up.is_empty(), "no card is shown during the lottery");
    ensure!(
        faults,
        Part::Turn,
        board.unbeaten == 0 && board.is_first_lead,
        "no lead is made during the lottery"
    );
    ensure!(
        faults,
        Part::Turn,
        is_fresh || !any_aside,
        "nothing is set aside when tickets is 'all'"
    );

    let called = if phase == Phase::Reveal { board.slot.into() } else { 0 };
    for (slot, prize) in board.prizes.iter().enumerate() {
        if slot >= called {
            ensure!(
                faults,
                Part::Prize(slot),
                prize.card.is_some(),
                "prize {slot} has not been called, so it needs a card"
            );
        } else if let Some(card) = prize.card {
            let is_unwon = prize.is_face_up && !in_hands.contains(card);
            ensure!(
                faults,
                Part::Prize(slot),
                is_unwon,
                "prize {slot} has been called, so it must be face up and in no hand"
            );
        }
    }
    let any_won = board.prizes.iter().any(|prize| prize.card.is_none());
    ensure!(
        faults,
        Part::Prizes,
        any_won != board.round_winners.is_empty(),
        "empty slots and round_winners must go together"
    );

    let drawn = usize::from(board.dealers_deck.drawn);
    let to_come =
        ((52 - drawn) / position.deal_size()).saturating_sub(usize::from(phase != Phase::Reveal));
    let enough = board.bankers_deck.cards().len() >= SLOTS * to_come;
    ensure!(
        faults,
        Part::Decks,
        enough,
        "the banker's deck has too few cards for the rounds to come"
    );
    if phase != Phase::Reveal {
        ensure!(
            faults,
            Part::Turn,
            position.can_deal(),
            "a deal is due, but the deck or the rounds allow none"
        );
        ensure!(
            faults,
            Part::Turn,
            in_hands.is_empty() || !is_fresh,
            "hands are set aside before a deal"
        );
    }
    match phase {
        Phase::Stake => stakes_can_go_on(position, faults),
        Phase::Deal => {
            ensure!(faults, Part::Turn, board.slot == 0, "next_slot must be 0 before a deal");
        }
        _ => {}
    }
}

fn stakes_can_go_on(position: &CardLottery, faults: &mut Faults) {
    let (board, staked) = (&position.board, position.staked());
    ensure!(faults, Part::Prizes, board.lookers.is_empty(), "nobody sees the first prizes early");
    ensure!(
        faults,
        Part::Turn,
        board.dealers_deck.drawn == 0,
        "no card is dealt before the stakes are set"
    );
    for (slot, prize) in board.prizes.iter().enumerate() {
        let fits = match staked.get(..=slot) {
            Some([earlier @ .., _]) => {
                (1..=position.options.max_stake.into()).contains(&prize.chips)
                    && earlier.iter().all(|other| other.chips != prize.chips)
            }
            _ => prize.chips == 0,
        };
        ensure!(
            faults,
            Part::Prize(slot),
            fits,
            "prize {slot} cannot have a stake of {} now",
            prize.chips
        );
        ensure!(
            faults,
            Part::Prize(slot),
            !prize.is_face_up,
            "prize {slot} must be face down until it is called"
        );
    }
    let needed = position.smallest_stakes(SLOTS - staked.len());
    ensure!(
        faults,
        Part::Chips,
        board.pot >= needed,
        "the stakes to come need {needed} chips in the pot"
    );
}

fn play_can_go_on(position: &CardLottery, faults: &mut Faults) {
    let (board, options) = (&position.board, &position.options);
    let holders = position.seats_where(|player| !player.hand.is_empty());
    ensure!(faults, Part::Turn, board.holders == holders, "the summary of the holders is wrong");
    let none_aside = position.seats.iter().all(|player| player.set_aside.is_empty());
    ensure!(faults, Part::Turn, none_aside, "cards set aside are picked up before the play");
    ensure!(
        faults,
        Part::Turn,
        holders.contains(position.mover()),
        "seat {} is to move but has no cards",
        board.mover
    );
    let limit = if options.variant == Variant::Beating { options.stall_limit } else { 1 };
    ensure!(faults, Part::Turn, board.unbeaten < limit, "unbeaten must be below {limit}");
    match (board.phase, options.variant) {
        (Phase::Lead, _) => {
            ensure!(faults, Part::Turn, holders.has_several(), "a lead needs two seats with cards");
            ensure!(
                faults,
                Part::Turn,
                position.trick().is_empty(),
                "the table is cleared before a lead"
            );
            ensure!(
                faults,
                Part::Turn,
                board.mover == board.leader,
                "the leader must be the one to move"
            );
        }
        (Phase::Answer, Variant::Beating) => lead_can_be_answered(position, faults),
        (Phase::Follow, Variant::Tricks) => trick_is_in_order(position, faults),
        (phase, _) => {
            let phase = <&str>::from(phase);
            faults.push(Part::Turn.fault(format!("this variant has no phase '{phase}'")));
        }
    }
    ensure!(
        faults,
        Part::Turn,
        !board.is_first_lead || board.phase == Phase::Lead,
        "the first lead has been made"
    );
}

fn lead_can_be_answered(position: &CardLottery, faults: &mut Faults) {
    let lead = position.lead();
    let is_pair =
        lead.size() == 2 && !lead.with_later_partner().is_empty() && position.options.pairs;
    ensure!(
        faults,
        Part::Turn,
        lead.size() == 1 || is_pair,
        "the lead must be one card, or a pair where pairs are allowed"
    );
    ensure!(
        faults,
        Part::Turn,
        position.trick() == lead,
        "only the leader has cards on the table before an answer"
    );
    ensure!(
        faults,
        Part::Turn,
        !is_pair || position.hand().has_several(),
        "a pair needs a neighbour with two cards"
    );
    let is_neighbour = position.follower_after(position.leader()) == Some(position.mover());
    ensure!(
        faults,
        Part::Turn,
        is_neighbour,
        "the next holder on the leader's left must be the one to answer"
    );
}

fn trick_is_in_order(position: &CardLottery, faults: &mut Faults) {
    if position.lead().size() != 1 || position.mover() == position.leader() {
        return faults.push(
            Part::Turn.fault("a trick needs a lead of one card, and another seat to follow"),
        );
    }
    let (suit, passes) = (position.suit_led(), position.options.void == Void::Pass);
    let mut has_had_turn = true;
    for seat in position.seats_from(position.leader()) {
        has_had_turn &= seat != position.mover();
        let (hand, played) = (position.seats[seat].hand, position.seats[seat].played);
        // A seat that has passed may still hold the suit, since stored samples can be like that.
        // Only `lacks` limits a hand.
        let fits = match played.size() {
            0 => !has_had_turn || passes || hand.is_empty(),
            1 => has_had_turn && (played.meets(suit) || !passes),
            _ => false,
        };
        ensure!(
            faults,
            Part::Seat(seat),
            fits,
            "what seat {seat} has on the table does not fit this trick"
        );
    }
}
