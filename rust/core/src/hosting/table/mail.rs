//! What a table tells its clients. Every card in it comes from the receiver's own view or events.

use std::sync::Arc;

use super::Table;
use super::clock::{Micros, seconds};
use crate::engine::team_totals;
use crate::hosting::positive::Positive;
use crate::hosting::protocol::{
    Events, EventsMessage, Mail, Message, Name, PlayedBy, SeatStatus, Snapshot, SnapshotMessage,
    Status, StatusMessage, SyncRequest,
};
use crate::hosting::scoring::{leaders_of, result_of};

/// A client that has missed more moves than this gets a snapshot instead of the events.
const MAX_MISSED: u64 = 200;

/// The point up to which the clients have been sent updates.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LastBroadcast {
    game_number: u64,
    moves: usize,
    revision: u64,
}

impl Table {
    pub(super) fn present(&self) -> LastBroadcast {
        let (game_number, moves) = (self.game_number(), self.game().move_count());
        LastBroadcast { game_number, moves, revision: self.state.revision }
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
        let (now, audience) = (self.present(), self.audience());
        let before = std::mem::replace(&mut self.last_broadcast, now);
        let is_new_game = now.game_number != before.game_number;
        let has_moves = now.moves != before.moves;
        // A person who takes a seat back from its bot may have missed what these events follow.
        let (behind, following): (Vec<_>, Vec<_>) = audience.iter().partition(|seat| {
            is_new_game || seat.is_some_and(|seat| self.state.seats[seat].has_missed_moves)
        });
        for seat in &mut self.state.seats {
            seat.has_missed_moves = seat.played_by == PlayedBy::Bot
                && (seat.has_missed_moves || is_new_game || has_moves);
        }
        let mut mail = self.snapshots(&behind, None);
        if has_moves && !is_new_game {
            mail.extend(self.events(&following, before.moves, None));
        }
        if now.revision != before.revision {
            let status = Arc::new(Message::Status(self.status(self.state.clock.now)));
            mail.extend(audience.iter().map(|&seat| (seat, Arc::clone(&status))));
        }
        mail.append(&mut self.answers);
        mail
    }

    /// The answer to `sync`.
    pub(super) fn catch_up(&self, seat: Option<usize>, sync: &SyncRequest, now: Micros) -> Mail {
        let is_same_game = sync.game_number == Some(Positive(self.game_number()))
            && self.is_meant_for(seat, sync.seat_id.as_ref());
        let moves = self.game().move_count() as u64;
        let is_recent = |seen: &u64| (moves.saturating_sub(MAX_MISSED)..=moves).contains(seen);
        let mut mail = match sync.seen.filter(|seen| is_same_game && is_recent(seen)) {
            Some(seen) => self.events(&[seat], seen as usize, Some(sync)),
            None => self.snapshots(&[seat], sync.echo.as_ref()),
        };
        let status = StatusMessage { echo: sync.echo.clone(), ..self.status(now) };
        mail.push((seat, Message::Status(status).into()));
        mail
    }

    /// Names this table and one of its seats, or its spectators.
    fn seat_id(&self, seat: Option<usize>) -> Name {
        let table = self.state.identity;
        Name(seat.map_or_else(|| table.to_string(), |seat| format!("{table}-{seat}")).into())
    }

    /// Whether a request with this `seat_id`, if it has one, was made for this seat of this table.
    pub(super) fn is_meant_for(&self, seat: Option<usize>, seat_id: Option<&Name>) -> bool {
        seat_id.is_none_or(|id| *id == self.seat_id(seat))
    }

    fn snapshots(&self, viewers: &[Option<usize>], echo: Option<&Name>) -> Mail {
        let snapshot = |(&seat, view): (&Option<usize>, _)| {
            let message = SnapshotMessage {
                r#type: Snapshot::Tag,
                game_number: self.game_number(),
                view: Box::new(view),
                next_id: seat.map_or(1, |seat| self.state.seats[seat].next_id()),
                seat_id: self.seat_id(seat),
                echo: echo.cloned(),
            };
            (seat, Message::Snapshot(message).into())
        };
        viewers.iter().zip(self.game().views(viewers)).map(snapshot).collect()
    }

    fn events(&self, viewers: &[Option<usize>], since: usize, sync: Option<&SyncRequest>) -> Mail {
        let (game_number, move_count) = (self.game_number(), self.game().move_count());
        let has_views = self.state.settings.with_views || sync.is_some_and(|sync| sync.with_view);
        let viewed = if has_views { viewers } else { &[] };
        let mut views = self.game().views(viewed).into_iter().map(Box::new);
        let mut mail = Mail::with_capacity(viewers.len() + 1);
        for (&seat, events) in
            viewers.iter().zip(self.game().events_of_each(viewers, since..move_count))
        {
            let view = views.next();
            let equal = mail.iter().map(|(_, message)| message).find(|message| {
                view.is_none()
                    && matches!(&***message, Message::Events(told) if told.events == events)
            });
            let message: Arc<Message> = equal.cloned().unwrap_or_else(|| {
                let (r#type, echo) = (Events::Tag, sync.and_then(|sync| sync.echo.clone()));
                Message::Events(EventsMessage {
                    r#type,
                    game_number,
                    since,
                    move_count,
                    events,
                    view,
                    echo,
                })
                .into()
            });
            mail.push((seat, message));
        }
        mail
    }

    pub(super) fn status(&self, now: Micros) -> StatusMessage {
        let (state, series) = (&self.state, self.hosted.as_match());
        let left = |due: Option<Micros>| due.map(|due| seconds((due - now).max(0)));
        let seats = state.seats.iter().enumerate().map(|(number, seat)| SeatStatus {
            played_by: seat.played_by,
            is_stuck: seat.is_stuck,
            time_left: left(self.awaited.binary_search(&number).ok().and(self.deadline_of(seat))),
        });
        let (totals, winners) = self.totals_and_winners();
        StatusMessage {
            r#type: Status::Tag,
            revision: state.revision,
            game_number: self.game_number(),
            games: series.map_or(Some(1), |series| series.games()),
            target_score: series.and_then(|series| series.target_score()),
            seats: seats.collect(),
            shifts_left: state.settings.max_shifts.saturating_sub(state.shifts_called),
            next_game_in: left(self.next_deal()),
            is_over: self.is_over(),
            winners,
            team_totals: self.game().teams().map(|teams| team_totals(teams, |seat| totals[seat])),
            totals,
            first_game_number: state.games_before + 1,
            is_suspended: state.suspension.is_some(),
            move_time: state.settings.move_time.map(seconds),
            idle_time: state.settings.idle_time.map(seconds),
            idle_time_left: left(self.idle_deadline()),
            echo: None,
        }
    }

    fn totals_and_winners(&self) -> (Vec<i64>, Vec<usize>) {
        if let Some(series) = self.as_match() {
            return (series.totals(), series.winners());
        }
        let (game, old) = (self.game(), self.state.version_1_results);
        let result = result_of(1, game, old);
        let has_winners = result.is_some() || game.is_over() && old.has_winners;
        let totals = result.unwrap_or(vec![0; game.players()]);
        let winners = if has_winners { leaders_of(game, &totals) } else { Vec::new() };
        (totals, winners)
    }
}
