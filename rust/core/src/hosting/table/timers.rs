//! What falls due at a table, and when.

use super::Table;
use super::clock::Micros;
use super::state::Seat;

/// What a timer does. Those due at the same moment are done in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum TimerKind {
    Settle,
    MoveBot,
    TimeOut,
    BreakStall,
    Deal,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Timer {
    due: Micros,
    kind: TimerKind,
    /// The seat that it concerns, or 0.
    seat: usize,
}

impl Table {
    fn timers(&self) -> impl Iterator<Item = Timer> {
        let seats = &self.state.seats;
        let held = seats.iter().enumerate().filter_map(|(number, seat)| {
            Some(Timer { due: seat.waiting.front()?.due, kind: TimerKind::Settle, seat: number })
        });
        let awaited = self.awaited.iter().filter(|&&number| seats[number].waiting.is_empty());
        let awaited = awaited.filter_map(|&number| {
            let seat = &seats[number];
            Some(if seat.has_person() {
                Timer { due: self.deadline_of(seat)?, kind: TimerKind::TimeOut, seat: number }
            } else {
                Timer { due: seat.bot_due, kind: TimerKind::MoveBot, seat: number }
            })
        });
        let stall =
            self.idle_deadline().map(|due| Timer { due, kind: TimerKind::BreakStall, seat: 0 });
        let deal = self.next_deal().map(|due| Timer { due, kind: TimerKind::Deal, seat: 0 });
        held.chain(awaited).chain(stall).chain(deal)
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
        self.next_timer().map(|timer| timer.due)
    }

    fn next_timer(&self) -> Option<Timer> {
        if self.is_suspended() { None } else { self.timers().min() }
    }

    pub(super) fn next_deal(&self) -> Option<Micros> {
        self.has_next_game.then(|| self.state.quiet_since + self.state.settings.pause)
    }

    /// Does all that is due. The next deadlines count from now, so a late call does not set off a
    /// burst of moves.
    pub(super) fn run_until(&mut self, time: Micros) {
        while let Some(first) = self.next_timer().filter(|timer| timer.due <= time) {
            let is_tied = |other: &Timer| (other.due, other.kind) == (first.due, first.kind);
            let tied: Vec<_> = self.timers().filter(is_tied).collect();
            let seat = match tied.len() as u64 {
                1 => first.seat,
                count => tied[self.draw().modulo(count) as usize].seat,
            };
            match first.kind {
                TimerKind::Settle => self.settle_waiting(seat),
                TimerKind::MoveBot => self.move_bot(seat),
                TimerKind::TimeOut => self.time_out(seat),
                TimerKind::BreakStall => self.break_stall(),
                TimerKind::Deal => self.deal(),
            }
        }
    }
}
