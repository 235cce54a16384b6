//! Handling a seat's requests, so that each id is carried out at most once.

use std::borrow::Cow;

use super::Table;
use super::clock::Micros;
use super::state::{Action, MOST_WAITING, Suspension};
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{Deed, Mail, Order, RefusedMessage, Sent, TableCode, Ticket};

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
        let seat = &mut self.state.seats[number];
        let receipts = order
            .ticket
            .client
            .as_ref()
            .map_or(&mut seat.receipts, |name| seat.clients.hear_from(name));
        receipts.add(order.ticket.id, gist);
        self.carry_out(number, order, round_trip);
        self.collect_mail()
    }

    /// Checks whether to carry out a request. If not, it returns the answer and records nothing: a
    /// repeat gets its first answer again, or none while the original is still held in the window.
    fn admit(&self, number: usize, order: &Order, gist: &str) -> Result<(), Option<Box<Sent>>> {
        let (seat, ticket @ Ticket { client, id }) = (&self.state.seats[number], &order.ticket);
        let receipts =
            client.as_ref().map_or(Cow::Borrowed(&seat.receipts), |name| seat.clients.get(name));
        let answer = |sent| Err(Some(Box::new(sent)));
        let refuse = |code| answer(Sent::Refused(RefusedMessage::new(Some(ticket.clone()), code)));
        let is_to_come =
            |id: Positive| id.0 > receipts.forgotten && !receipts.asked.contains_key(&id);
        let present = (self.game_number(), self.game().move_count() as u64);
        match receipts.asked.get(id) {
            Some(first) if first != gist => refuse(TableCode::IdReused),
            Some(_)
                if seat.waiting.iter().any(|action| action.ticket().as_ref() == Some(ticket)) =>
            {
                Err(None)
            }
            Some(_) => answer(
                receipts.refused.get(id).cloned().map_or(Sent::ack(ticket.clone()), Sent::Refused),
            ),
            None if !is_to_come(*id) => refuse(TableCode::TooOld),
            None if seat.waiting.len() >= MOST_WAITING => refuse(TableCode::TooFast),
            None if order.after.is_some_and(is_to_come) => refuse(TableCode::TooEarly),
            None if order.game().is_some_and(|game| (game, order.seen.unwrap_or(0)) > present) => {
                refuse(TableCode::Ahead)
            }
            None => Ok(()),
        }
    }

    fn carry_out(&mut self, number: usize, order: &Order, round_trip: Micros) {
        let refusal = |code| RefusedMessage::new(Some(order.ticket.clone()), code);
        if order.game().is_some_and(|game| game != self.game_number()) {
            return self.refuse(number, refusal(TableCode::OtherGame));
        } else if order.deed != Deed::Join && self.state.suspension == Some(Suspension::ByHost) {
            return self.refuse(number, refusal(TableCode::Suspended));
        }
        self.seat_person(number);
        let Ticket { client, id } = order.ticket.clone();
        let action = Action { id: Some(id), client, seen: order.seen, ..Action::default() };
        match order.deed {
            Deed::Join => self.acknowledge(number, action.ticket()),
            Deed::Stuck { withdraw } => {
                self.submit(number, Action { withdraw, ..action }, round_trip)
            }
            Deed::Move(mv) => self.submit(number, Action { mv: Some(mv), ..action }, round_trip),
        }
    }
}
