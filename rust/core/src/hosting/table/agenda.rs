//! What falls due at a table, and when.

use super::Table;
use super::clock::Micros;
use super::state::Seat;

/// A timed task. Tasks that are due at the same moment are done in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Duty {
    Settle,
    MoveBot,
    TimeOut,
    BreakStall,
    Deal,
}

/// A time, a duty, and the seat that it concerns.
type Appointment = (Micros, Duty, usize);

impl Table {
    fn appointments(&self) -> impl Iterator<Item = Appointment> {
        let seats = &self.state.seats;
        let held = seats
            .iter()
            .enumerate()
            .filter_map(|(number, seat)| Some((seat.waiting.front()?.due, Duty::Settle, number)));
        let awaited = self.awaited.iter().filter(|&&number| seats[number].waiting.is_empty());
        let awaited = awaited.filter_map(|&number| match &seats[number] {
            seat if seat.has_person() => Some((self.deadline_of(seat)?, Duty::TimeOut, number)),
            seat => Some((seat.bot_due, Duty::MoveBot, number)),
        });
        let stall = self.idle_deadline().map(|time| (time, Duty::BreakStall, 0));
        let deal = self.next_deal().map(|time| (time, Duty::Deal, 0));
        held.chain(awaited).chain(stall).chain(deal).take_while(|_| self.state.suspension.is_none())
    }

    /// When a seat that has a move runs out of time, if a person plays it and their clock runs.
    pub(super) fn deadline_of(&self, seat: &Seat) -> Option<Micros> {
        let allowed = self.state.settings.move_time.filter(|_| seat.has_person() && !seat.is_stuck);
        Some(seat.awaited_since + allowed?)
    }

    pub(super) fn idle_deadline(&self) -> Option<Micros> {
        Some(self.state.quiet_since + self.state.settings.idle_time.filter(|_| self.is_racing())?)
    }

    pub(super) fn next_due(&self) -> Option<Micros> {
        self.appointments().map(|(time, ..)| time).min()
    }

    pub(super) fn next_deal(&self) -> Option<Micros> {
        self.has_next_game.then(|| self.state.quiet_since + self.state.settings.pause)
    }

    /// Does all that is due. The next deadlines count from now, so a late call does not set off a
    /// burst of moves.
    pub(super) fn run_until(&mut self, time: Micros) {
        while let Some((due, duty, first)) = self.appointments().min().filter(|next| next.0 <= time)
        {
            let is_tied = |other: &Appointment| (other.0, other.1) == (due, duty);
            let tied: Vec<_> = self.appointments().filter(is_tied).map(|(.., seat)| seat).collect();
            let seat = match tied.len() as u64 {
                1 => first,
                count => tied[self.draw().modulo(count) as usize],
            };
            match duty {
                Duty::Settle => self.settle_waiting(seat),
                Duty::MoveBot => self.move_bot(seat),
                Duty::TimeOut => self.time_out(seat),
                Duty::BreakStall => self.break_stall(),
                Duty::Deal => self.deal(),
            }
        }
    }
}
