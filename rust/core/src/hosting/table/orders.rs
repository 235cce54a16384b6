//! Taking a seat's numbered requests, each at most once.

use super::Table;
use super::clock::Micros;
use super::state::{Action, MOST_WAITING};
use crate::hosting::protocol::{Deed, Mail, Order, RefusedMessage, Sent, TableCode};

impl Table {
    pub(super) fn take_order(
        &mut self,
        number: usize,
        order: &Order,
        time: Micros,
        round_trip: Micros,
    ) -> Mail {
        let gist = order.gist();
        if let Err(answer) = self.admit(number, order, &gist) {
            return answer.map(|answer| (Some(number), answer.shared())).into_iter().collect();
        }
        self.run_before(time);
        self.state.seats[number].receipts.add(order.id, gist);
        self.carry_out(number, order, round_trip);
        self.collect_mail()
    }

    /// Turns away a repeat, and any other request that must leave no trace. A repeat of one that
    /// is still in the window gets no answer yet.
    fn admit(&self, number: usize, order: &Order, gist: &str) -> Result<(), Option<Box<Sent>>> {
        let (seat, id) = (&self.state.seats[number], order.id);
        let answer = |sent| Err(Some(Box::new(sent)));
        let refuse = |code, why| answer(Sent::Refused(RefusedMessage::new(Some(id), code, why)));
        let present = (self.game_number(), self.game().move_count() as u64);
        match seat.receipts.asked.get(&id) {
            Some(first) if first != gist => {
                refuse(TableCode::IdReused, "Another request had that id.")
            }
            Some(_) if seat.waiting.iter().any(|action| action.id == Some(id)) => Err(None),
            Some(_) => {
                answer(seat.receipts.refused.get(&id).cloned().map_or(Sent::ack(id), Sent::Refused))
            }
            None if id.0 <= seat.receipts.forgotten => {
                refuse(TableCode::TooOld, "That id is too old to tell from a repeat.")
            }
            None if seat.waiting.len() >= MOST_WAITING => {
                refuse(TableCode::TooFast, "Too many moves are waiting: send it again.")
            }
            None if order
                .game_number
                .is_some_and(|game| (game.0, order.seen.unwrap_or(0)) > present) =>
            {
                refuse(TableCode::Ahead, "The table has not got that far: sync.")
            }
            None => Ok(()),
        }
    }

    fn carry_out(&mut self, number: usize, order: &Order, round_trip: Micros) {
        let id = Some(order.id);
        if order.game_number.is_some_and(|game| game.0 != self.game_number()) {
            let why = "That was meant for an earlier game.";
            return self.refuse(number, RefusedMessage::new(id, TableCode::OtherGame, why));
        }
        self.seat_person(number);
        let action = |mv| Action { id, mv, seen: order.seen, due: 0 };
        match order.deed {
            Deed::Join => self.acknowledge(number, id),
            Deed::Stuck => self.submit(number, action(None), round_trip),
            Deed::Move(mv) => self.submit(number, action(Some(mv)), round_trip),
        }
    }
}
