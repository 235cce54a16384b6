//! Handling a seat's commands, so that each is carried out in order and at most once.

use super::Table;
use super::clock::{Micros, SECOND};
use super::request_log::{MAX_FREE_ID, REMEMBERED};
use super::state::{Action, MAX_WAITING, Suspension};
use crate::hosting::protocol::{Command, Mail, Message, RefusedMessage, RequestKind, TableCode};

/// A seat may send 32 commands a second for as long as it likes, and 5,000 more in each game. That
/// is enough for a test to play a whole game at one instant.
const COMMAND_INTERVAL: Micros = SECOND / 32;
pub(super) const COMMAND_BURST: Micros = 5000 * COMMAND_INTERVAL;

/// What to do with a command.
enum Admission {
    CarryOut,
    /// It is a repeat, and this was the first answer.
    Repeat(Box<Message>),
    /// It is a repeat of one that the window still holds.
    Ignore,
    /// It is refused without using up its id.
    Refuse(TableCode),
}

impl Table {
    pub(super) fn take_command(
        &mut self,
        number: usize,
        command: Command,
        time: Micros,
        round_trip: Micros,
    ) -> Mail {
        let Some(mut command) = self.admit(number, command, self.state.time_at(time)) else {
            return std::mem::take(&mut self.answers);
        };
        self.run_before(time);
        self.note_round_trip(number, round_trip);
        loop {
            self.record(number, &command);
            self.carry_out(number, &command, round_trip);
            let next = self.state.seats[number].take_early_after(&command);
            match next.and_then(|next| self.admit(number, next, self.state.clock.now)) {
                Some(next) => command = next,
                None => return self.collect_mail(),
            }
        }
    }

    /// The command, if it is to be carried out. Otherwise this answers it.
    fn admit(&mut self, number: usize, command: Command, now: Micros) -> Option<Command> {
        let answer = match self.admission(number, &command, now) {
            Admission::CarryOut => return Some(command),
            Admission::Ignore => return None,
            Admission::Repeat(answer) => *answer,
            Admission::Refuse(code) => {
                let refusal = RefusedMessage::new(Some(command.ticket.clone()), code);
                if code == TableCode::TooEarly && command.keep {
                    self.state.seats[number].keep_early(command);
                }
                Message::Refused(refusal)
            }
        };
        self.answers.push((Some(number), answer.into()));
        None
    }

    fn admission(&self, number: usize, command: &Command, now: Micros) -> Admission {
        if !self.is_meant_for(Some(number), command.seat_id.as_ref()) {
            return Admission::Refuse(TableCode::OtherSeat);
        }
        let (seat, ticket) = (&self.state.seats[number], &command.ticket);
        let log = seat.log_of(ticket.client.as_ref());
        if let Some(first) = log.asked.get(&ticket.id) {
            let is_held = |action: &Action| action.ticket().as_ref() == Some(ticket);
            return if *first != command.fingerprint() {
                Admission::Refuse(TableCode::IdReused)
            } else if seat.waiting.iter().any(is_held) {
                Admission::Ignore
            } else {
                let refusal = log.refused.get(&ticket.id).cloned();
                Admission::Repeat(
                    refusal.map_or(Message::ack(ticket.clone()), Message::Refused).into(),
                )
            };
        }
        // The clock of a suspended table stands still, so it could never allow more.
        let is_flooding = seat.commands_paid_until > now + COMMAND_BURST && !self.is_suspended();
        // An id that leapt to the end of the range would leave none for the seat's later clients.
        let leaps = ticket.id.0 > MAX_FREE_ID && ticket.id.0 > seat.next_id() + REMEMBERED as u64;
        let present = (self.game_number(), self.game().move_count() as u64);
        let is_ahead =
            command.game().is_some_and(|game| (game, command.seen.unwrap_or(0)) > present);
        if !log.is_to_come(ticket.id) {
            Admission::Refuse(TableCode::TooOld)
        } else if is_flooding || seat.waiting.len() >= MAX_WAITING {
            Admission::Refuse(TableCode::TooFast)
        } else if command.after.is_some_and(|after| log.is_to_come(after)) {
            Admission::Refuse(TableCode::TooEarly)
        } else if is_ahead || leaps {
            Admission::Refuse(TableCode::Ahead)
        } else {
            Admission::CarryOut
        }
    }

    fn record(&mut self, number: usize, command: &Command) {
        let (seat, now) = (&mut self.state.seats[number], self.state.clock.now);
        if self.state.suspension.is_none() {
            seat.commands_paid_until = seat.commands_paid_until.max(now) + COMMAND_INTERVAL;
        }
        seat.early.retain(|early| early.ticket != command.ticket);
        let log = match &command.ticket.client {
            Some(name) => seat.clients.hear_from(name),
            None => &mut seat.unnamed,
        };
        log.add(command.ticket.id, command.fingerprint());
    }

    fn carry_out(&mut self, number: usize, command: &Command, round_trip: Micros) {
        let refusal = |code| RefusedMessage::new(Some(command.ticket.clone()), code);
        if command.game().is_some_and(|game| game != self.game_number()) {
            return self.refuse(number, refusal(TableCode::OtherGame));
        }
        if command.kind != RequestKind::Join && self.state.suspension == Some(Suspension::ByHost) {
            return self.refuse(number, refusal(TableCode::Suspended));
        }
        self.seat_person(number);
        let action = Action {
            id: Some(command.ticket.id),
            client: command.ticket.client.clone(),
            seen: command.seen,
            ..Action::default()
        };
        match command.kind {
            RequestKind::Join => self.acknowledge(number, action.ticket()),
            RequestKind::Stuck { withdraw } => {
                self.submit(number, Action { withdraw, ..action }, round_trip)
            }
            RequestKind::Move(mv) => {
                self.submit(number, Action { mv: Some(mv), ..action }, round_trip)
            }
        }
    }
}
