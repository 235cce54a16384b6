//! What a table tells its clients. Every card in it comes from the receiver's own view or events.

use std::sync::Arc;

use super::Table;
use super::clock::{Micros, seconds};
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{
    Events, EventsMessage, Mail, Message, PlayedBy, SeatStatus, Sent, Snapshot, SnapshotMessage,
    Status, StatusMessage, SyncRequest,
};

/// The moves beyond which a client gets a snapshot in place of the events.
const MOST_MISSED: u64 = 200;

/// How far the audience has been told.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Told {
    game_number: u64,
    moves: usize,
    revision: u64,
}

impl Table {
    pub(super) fn all_told(&self) -> Told {
        let (game_number, moves) = (self.game_number(), self.game().move_count());
        Told { game_number, moves, revision: self.state.revision }
    }

    /// Everyone but the bots, and then the spectators.
    fn audience(&self) -> Vec<Option<usize>> {
        let seats = self.state.seats.iter().enumerate();
        let present = seats.filter(|(_, seat)| seat.played_by != PlayedBy::Bot);
        present.map(|(number, _)| Some(number)).chain([None]).collect()
    }

    /// The news, then the answers, so that a client sees a move before it hears the verdict.
    pub(super) fn collect_mail(&mut self) -> Mail {
        self.state.keep_times_in_range();
        let (now, audience) = (self.all_told(), self.audience());
        let before = std::mem::replace(&mut self.told, now);
        let mut mail = if now.game_number != before.game_number {
            self.snapshots(&audience)
        } else if now.moves != before.moves {
            self.news(&audience, before.moves)
        } else {
            Mail::new()
        };
        if now.revision != before.revision {
            let status = self.status(self.state.clock.now);
            mail.extend(audience.iter().map(|&seat| (seat, Arc::clone(&status))));
        }
        mail.append(&mut self.answers);
        mail
    }

    /// The answer to `sync`.
    pub(super) fn catch_up(
        &mut self,
        seat: Option<usize>,
        sync: &SyncRequest,
        now: Micros,
    ) -> Mail {
        let is_same_game = sync.game_number == Some(Positive(self.game_number()));
        let moves = self.game().move_count() as u64;
        let is_recent = |seen: &u64| (moves.saturating_sub(MOST_MISSED)..=moves).contains(seen);
        let mut mail = match sync.seen.filter(|seen| is_same_game && is_recent(seen)) {
            Some(seen) => self.news(&[seat], seen as usize),
            None => self.snapshots(&[seat]),
        };
        mail.push((seat, self.status(now)));
        mail
    }

    fn snapshots(&self, viewers: &[Option<usize>]) -> Mail {
        let snapshot = |(&seat, view): (&Option<usize>, _)| {
            let message = SnapshotMessage {
                r#type: Snapshot::Tag,
                game_number: Positive(self.game_number()),
                view: Box::new(view),
                next_id: seat.map_or(1, |seat| self.state.seats[seat].receipts.next_id()),
            };
            (seat, Sent::Snapshot(message).shared())
        };
        viewers.iter().zip(self.game().views(viewers)).map(snapshot).collect()
    }

    fn news(&mut self, viewers: &[Option<usize>], since: usize) -> Mail {
        let (game_number, move_count) = (Positive(self.game_number()), self.game().move_count());
        let viewed = if self.state.settings.with_views { viewers } else { &[] };
        let mut views = self.game().views(viewed).into_iter().map(Box::new);
        let mut mail = Mail::with_capacity(viewers.len() + 1);
        for (&seat, events) in
            viewers.iter().zip(self.hosted.game_mut().news(viewers, since..move_count))
        {
            let view = views.next();
            let equal = mail.iter().map(|(_, message)| message).find(|message| {
                view.is_none() && matches!(&message.0, Sent::Events(told) if told.events == events)
            });
            let message = equal.cloned().unwrap_or_else(|| {
                let r#type = Events::Tag;
                Sent::Events(EventsMessage { r#type, game_number, since, move_count, events, view })
                    .shared()
            });
            mail.push((seat, message));
        }
        mail
    }

    fn status(&self, now: Micros) -> Arc<Message> {
        let (state, series) = (&self.state, self.hosted.as_match());
        let seats = state.seats.iter();
        let status = StatusMessage {
            r#type: Status::Tag,
            revision: state.revision,
            game_number: Positive(self.game_number()),
            games: series.map_or(Some(Positive(1)), |series| series.games),
            target_score: series.and_then(|series| series.target_score),
            seats: seats
                .map(|seat| SeatStatus { played_by: seat.played_by, is_stuck: seat.is_stuck })
                .collect(),
            shifts_left: state.settings.max_shifts.saturating_sub(state.shifts_called),
            totals: self.hosted.totals(),
            next_game_in: self.next_deal().map(|deal| seconds((deal - now).max(0))),
            winners: self.hosted.winners(),
        };
        Sent::Status(status).shared()
    }
}
