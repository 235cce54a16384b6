//! What a table tells its clients. Every card in it comes from the receiver's own view or events.

use std::sync::Arc;

use super::Table;
use super::clock::{Micros, seconds};
use crate::engine::team_totals;
use crate::hosting::matches::{Match, leaders_of, result_of};
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{
    Events, EventsMessage, Mail, Message, Name, PlayedBy, SeatStatus, Sent, Snapshot,
    SnapshotMessage, Status, StatusMessage, SyncRequest,
};

/// A client that has missed more moves than this gets a snapshot instead of the events.
const MOST_MISSED: u64 = 200;

/// The point up to which the clients have been sent updates.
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

    /// The receivers of updates: each seat that is not given to a bot, and then the spectators.
    fn audience(&self) -> Vec<Option<usize>> {
        let seats = self.state.seats.iter().enumerate();
        let present = seats.filter(|(_, seat)| seat.played_by != PlayedBy::Bot);
        present.map(|(number, _)| Some(number)).chain([None]).collect()
    }

    /// The mail to return from a call. Events come before answers, so that a client sees its move
    /// before the `ack`.
    pub(super) fn collect_mail(&mut self) -> Mail {
        self.state.keep_times_in_range();
        let (now, audience) = (self.all_told(), self.audience());
        let before = std::mem::replace(&mut self.told, now);
        let mut mail = if now.game_number != before.game_number {
            self.snapshots(&audience, None)
        } else if now.moves != before.moves {
            self.news(&audience, before.moves, None)
        } else {
            Mail::new()
        };
        if now.revision != before.revision {
            let status = self.status(self.state.clock.now, None);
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
            Some(seen) => self.news(&[seat], seen as usize, Some(sync)),
            None => self.snapshots(&[seat], sync.echo.as_ref()),
        };
        mail.push((seat, self.status(now, sync.echo.clone())));
        mail
    }

    fn snapshots(&self, viewers: &[Option<usize>], echo: Option<&Name>) -> Mail {
        let snapshot = |(&seat, view): (&Option<usize>, _)| {
            let message = SnapshotMessage {
                r#type: Snapshot::Tag,
                game_number: Positive(self.game_number()),
                view: Box::new(view),
                next_id: seat.map_or(1, |seat| self.state.seats[seat].next_id()),
                echo: echo.cloned(),
            };
            (seat, Sent::Snapshot(message).shared())
        };
        viewers.iter().zip(self.game().views(viewers)).map(snapshot).collect()
    }

    fn news(
        &mut self,
        viewers: &[Option<usize>],
        since: usize,
        sync: Option<&SyncRequest>,
    ) -> Mail {
        let (game_number, move_count) = (Positive(self.game_number()), self.game().move_count());
        let has_views = self.state.settings.with_views || sync.is_some_and(|sync| sync.with_view);
        let viewed = if has_views { viewers } else { &[] };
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
                let (r#type, echo) = (Events::Tag, sync.and_then(|sync| sync.echo.clone()));
                Sent::Events(EventsMessage {
                    r#type,
                    game_number,
                    since,
                    move_count,
                    events,
                    view,
                    echo,
                })
                .shared()
            });
            mail.push((seat, message));
        }
        mail
    }

    fn status(&self, now: Micros, echo: Option<Name>) -> Arc<Message> {
        let (state, series) = (&self.state, self.hosted.as_match());
        let left = |due: Option<Micros>| due.map(|due| seconds((due - now).max(0)));
        let seats = state.seats.iter().enumerate().map(|(number, seat)| SeatStatus {
            played_by: seat.played_by,
            is_stuck: seat.is_stuck,
            time_left: left(self.awaited.binary_search(&number).ok().and(self.deadline_of(seat))),
        });
        let totals = self.totals();
        let status = StatusMessage {
            r#type: Status::Tag,
            revision: state.revision,
            game_number: Positive(self.game_number()),
            games: series.map_or(Some(Positive(1)), |series| series.games),
            target_score: series.and_then(|series| series.target_score),
            seats: seats.collect(),
            shifts_left: state.settings.max_shifts.saturating_sub(state.shifts_called),
            next_game_in: left(self.next_deal()),
            winners: if self.is_over() { leaders_of(self.game(), &totals) } else { Vec::new() },
            team_totals: self.game().teams().map(|teams| team_totals(teams, |seat| totals[seat])),
            totals,
            first_game_number: Positive(state.games_before + 1),
            is_suspended: state.suspension.is_some(),
            move_time: state.settings.move_time.map(seconds),
            idle_time: state.settings.idle_time.map(seconds),
            idle_time_left: left(self.idle_deadline()),
            echo,
        };
        Sent::Status(status).shared()
    }

    /// Each seat's total over the finished games.
    fn totals(&self) -> Vec<i64> {
        let game = self.game();
        let own = || result_of(game, self.state.is_cut_short).unwrap_or(vec![0; game.players()]);
        self.as_match().map_or_else(own, Match::totals)
    }
}
