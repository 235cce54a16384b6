//! A client's requests, from when they are made until both their answer and their events have come.

use std::collections::VecDeque;

use crate::hosting::positive::Positive;
use crate::hosting::protocol::{Command, Request, RequestKind};
use crate::hosting::table::{MAX_WAITING, REMEMBERED};
use crate::model::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Delivery {
    /// Not sent yet, or refused as `too_early` and waiting to be sent again.
    Due,
    Sent,
    /// Refused as `too_fast`, because the table has had too many of this seat's moves. It is sent
    /// again after another request is answered, or when the timer runs out.
    Crowded,
    /// Carried out, though its events have not come. The answer to this round of `sync`, or to a
    /// later one, is sure to include them.
    Acknowledged {
        round: u64,
    },
}

#[derive(Clone, Debug)]
pub(super) struct Pending {
    pub command: Command,
    delivery: Delivery,
    /// Whether the confirmed view has its move already, or may have.
    pub is_in_view: bool,
    /// Whether its move is illegal after those before it, as things now stand.
    pub is_illegal: bool,
    was_sent: bool,
}

impl Pending {
    pub fn is_unanswered(&self) -> bool {
        matches!(self.delivery, Delivery::Due | Delivery::Sent | Delivery::Crowded)
    }

    /// Its move, if the view of this game has yet to show it.
    pub fn move_to_show(&self, game_number: u64) -> Option<Move> {
        match self.command.kind {
            RequestKind::Move(mv)
                if !self.is_in_view && self.command.game() == Some(game_number) =>
            {
                Some(mv)
            }
            _ => None,
        }
    }
}

/// The pending requests, in the order of their ids.
#[derive(Clone, Debug, Default)]
pub(super) struct Outbox(pub VecDeque<Pending>);

impl Outbox {
    pub fn push(&mut self, command: Command) {
        self.0.push_back(Pending {
            command,
            delivery: Delivery::Due,
            is_in_view: false,
            is_illegal: false,
            was_sent: false,
        });
    }

    pub fn oldest_unanswered(&self) -> Option<Positive> {
        self.0
            .iter()
            .find(|pending| pending.is_unanswered())
            .map(|pending| pending.command.ticket.id)
    }

    pub fn find_unanswered(&self, id: u64) -> Option<usize> {
        let at = self.0.binary_search_by_key(&id, |pending| pending.command.ticket.id.0).ok();
        at.filter(|&at| self.0[at].is_unanswered())
    }

    /// The requests to send now. Each names the one before it in `after`, so that none can overtake
    /// another.
    ///
    /// No request is sent so far ahead of the oldest unanswered one that the table would forget
    /// that one's answer. A request that was turned away is sent again only when the table has room
    /// for it and for all before it.
    pub fn take_due(&mut self, is_resending: bool) -> Vec<Request> {
        let horizon = self.oldest_unanswered().map_or(0, |oldest| oldest.0 + REMEMBERED as u64);
        let unanswered = self.0.iter_mut().filter(|pending| pending.is_unanswered());
        let (mut after, mut requests, mut is_next) = (None, Vec::new(), true);
        for (place, pending) in
            unanswered.take_while(|pending| pending.command.ticket.id.0 < horizon).enumerate()
        {
            let has_room = is_next && place < MAX_WAITING;
            let goes = is_resending
                || pending.delivery == Delivery::Due && (has_room || !pending.was_sent);
            if goes {
                pending.delivery = Delivery::Sent;
                pending.was_sent = true;
                // Only a table that gives a `seat_id` knows `keep`.
                let keep = after.is_some() && pending.command.seat_id.is_some();
                requests.push(Command { after, keep, ..pending.command.clone() }.into());
            }
            after = Some(pending.command.ticket.id);
            is_next &= goes;
        }
        requests
    }

    pub fn turn_away(&mut self, at: usize, is_crowded: bool) {
        self.0[at].delivery = if is_crowded { Delivery::Crowded } else { Delivery::Due };
    }

    /// Notes that the table has answered a request, and so has room to hold another.
    pub fn note_room(&mut self) {
        for pending in self.0.iter_mut().filter(|pending| pending.delivery == Delivery::Crowded) {
            pending.delivery = Delivery::Due;
        }
    }

    pub fn acknowledge(&mut self, at: usize, game_number: u64, round: u64) {
        if self.0[at].move_to_show(game_number).is_some() {
            self.0[at].delivery = Delivery::Acknowledged { round };
        } else {
            self.0.remove(at);
        }
    }

    /// Notes that the view now has a move of this seat's. If it was really the same move by another
    /// client on the seat, the only harm is that ours shows late.
    pub fn note_played(&mut self, mv: Move, game_number: u64) {
        let played = self
            .0
            .iter_mut()
            .find(|pending| pending.was_sent && pending.move_to_show(game_number) == Some(mv));
        if let Some(pending) = played {
            pending.is_in_view = true;
        }
        self.drop_settled(|_| false);
    }

    /// A view has come with no events, so there is no telling which of the moves sent are in it.
    pub fn note_jump(&mut self) {
        for pending in &mut self.0 {
            pending.is_in_view |= pending.was_sent;
        }
        self.drop_settled(|_| false);
    }

    /// Drops the acknowledged requests whose moves are in the view: those seen in events, and those
    /// covered by a round of `sync` that `is_answered`.
    pub fn drop_settled(&mut self, is_answered: impl Fn(u64) -> bool) {
        self.0.retain(|pending| match pending.delivery {
            Delivery::Acknowledged { round } => !pending.is_in_view && !is_answered(round),
            _ => true,
        });
    }

    pub fn awaits_events(&self) -> bool {
        self.0.iter().any(|pending| !pending.is_unanswered())
    }
}
