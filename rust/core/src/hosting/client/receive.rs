//! How a client handles each message. One that it cannot use changes nothing.

use std::borrow::Cow;

use super::clocks::Clocks;
use super::follower::{Following, read_follower};
use super::outbox::Outbox;
use super::{Client, Point, RefusedUpdate, Update};
use crate::engine::Position;
use crate::formats::Json;
use crate::games::RacingDemon;
use crate::hosting::protocol::{Code, RefusedMessage, RequestKind, StatusMessage, TableCode};
use crate::hosting::table::{MAX_FREE_ID, Micros, UNREACHABLE_ID};

/// A message's fields, still as text.
struct Fields<'a>(Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Fields<'a> {
    fn of(json: Json<'a>) -> Option<Self> {
        // Enough for any release's message.
        json.entries().ok()?.take(100).collect::<Result<_, _>>().ok().map(Self)
    }

    fn get(&self, name: &str) -> Option<Json<'a>> {
        self.0
            .iter()
            .find(|(key, _)| key == name)
            .map(|&(_, value)| value)
            .filter(|value| !value.is_null())
    }

    fn number(&self, name: &str) -> Option<u64> {
        self.get(name)?.read(&[]).ok()
    }

    fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        self.get(name)?.string().ok()
    }

    fn game_number(&self) -> Option<u64> {
        self.number("game_number").filter(|&number| number > 0)
    }
}

impl Client {
    pub(super) fn receive_text(&mut self, text: &str, now: Micros) -> Option<()> {
        let json = Json::parse(text.trim_start_matches('\u{feff}')).ok()?;
        let message = Fields::of(json)?;
        let is_fresh = self
            .sync
            .as_ref()
            .is_some_and(|sync| message.text("echo").as_deref() == Some(&*sync.echo.0));
        // An answer to a later command means that the oldest, or its answer, has gone missing.
        let oldest = self.outbox.oldest_unanswered().map(|id| id.0);
        let is_crowded = message.text("code").as_deref() == Some("too_fast");
        if self.answered(&message).is_some() && message.number("id") > oldest && !is_crowded {
            self.command_timer.hurry(now);
        }
        match &*message.text("type")? {
            "snapshot" => self.receive_snapshot(&message, is_fresh),
            "events" => self.receive_events(&message, is_fresh, now),
            "status" => self.receive_status(json.read_known().ok()?, is_fresh, now),
            "ack" => self.receive_ack(&message),
            "refused" => self.receive_refusal(&message),
            _ => None,
        }
    }

    fn receive_snapshot(&mut self, message: &Fields<'_>, is_fresh: bool) -> Option<()> {
        let (game_number, game) =
            (message.game_number()?, read_follower(message.get("view")?).ok()?);
        let seat_id = message.get("seat_id").and_then(|id| id.read(&[]).ok());
        let is_other_seat = self.game.as_ref().is_some_and(|present| present.seat() != game.seat());
        let has_moved = is_other_seat || seat_id != self.seat_id;
        if !is_fresh && (is_other_seat || (game_number, game.move_count()) < self.point()) {
            return None;
        }
        if has_moved {
            // What was pending was meant for the seat or the table that the client has left.
            self.outbox = Outbox::default();
            self.furthest = (0, 0);
            self.seat_id = seat_id;
            self.replace_view(game_number, game);
        } else {
            self.take_view(game_number, game, is_fresh);
        }
        // Skip to the table's next id only when nothing is pending, so that pending ids stay close
        // together, and only if that leaves room to keep counting.
        let next_id = message.number("next_id").filter(|&id| id < UNREACHABLE_ID);
        if let Some(id) = next_id.filter(|_| self.outbox.0.is_empty()) {
            let would_leap = has_moved && self.next_id > MAX_FREE_ID;
            self.next_id = if would_leap { id } else { self.next_id.max(id) };
        }
        self.note_events(is_fresh);
        Some(())
    }

    /// Replaces the view, unless the new one is older. An older one is taken only from the answer
    /// to the latest `sync` (`is_fresh`), which means that the table has gone back, as after a
    /// restart.
    fn take_view(&mut self, game_number: u64, game: Box<dyn Following>, is_fresh: bool) {
        let point = (game_number, game.move_count());
        let has_gone_back = is_fresh && self.sync.as_ref().is_some_and(|sync| point < sync.point);
        let is_known = point == self.point() && Some(game.view()) == self.view();
        if !is_known && (point >= self.point() || has_gone_back) {
            self.replace_view(game_number, game);
        }
    }

    fn replace_view(&mut self, game_number: u64, game: Box<dyn Following>) {
        self.outbox.note_jump();
        self.hand_over(Update::View(game.view()));
        self.game = Some(game);
        self.game_number = game_number;
        self.is_prediction_stale = true;
    }

    fn receive_events(&mut self, message: &Fields<'_>, is_fresh: bool, now: Micros) -> Option<()> {
        let (game_number, events) = (message.game_number()?, message.get("events")?);
        let (since, until) = (message.number("since")?, message.number("move_count")?);
        let (present, end) = (self.point(), (game_number, until));
        if end > present && present.0 == game_number && since <= present.1 {
            self.follow_events(events, until, now);
        }
        // The table's own view corrects any drift, such as an event of an unknown type can cause.
        let view =
            message.get("view").filter(|_| is_fresh || self.point() < end && since <= present.1);
        let seat = self.game.as_ref().map(|game| game.seat());
        let game =
            view.and_then(|view| read_follower(view).ok()).filter(|game| Some(game.seat()) == seat);
        let has_view = game.is_some();
        if let Some(game) = game {
            self.take_view(game_number, game, is_fresh);
        } else if is_fresh && view.is_some() {
            // Only a snapshot moves the client to another seat.
            self.wants_snapshot = true;
            self.sync = None;
        }
        self.note_gap(end);
        self.note_events(is_fresh && (has_view || self.point() >= end));
        Some(())
    }

    fn follow_events(&mut self, events: Json<'_>, until: u64, now: Micros) -> Option<()> {
        let new = self.game.as_mut()?.follow_events(events, until, &mut self.clocks, now)?;
        for mv in new.own_moves {
            self.outbox.note_played(mv, self.game_number);
        }
        for event in new.events {
            self.hand_over(Update::Event(event));
        }
        self.is_prediction_stale = true;
        Some(())
    }

    /// Notes that the table has reached this point. If the view is behind it, a `sync` follows.
    fn note_gap(&mut self, reached: Point) {
        self.furthest = self.furthest.max(reached);
    }

    fn note_events(&mut self, is_fresh: bool) {
        if let Some(sync) = self.sync.as_mut().filter(|_| is_fresh) {
            sync.has_events = true;
            let answered = self.rounds;
            self.outbox.drop_settled(|round| round <= answered);
            self.is_prediction_stale = true;
        }
    }

    fn receive_status(&mut self, status: StatusMessage, is_fresh: bool, now: Micros) -> Option<()> {
        let StatusMessage { revision, game_number, .. } = status;
        let seats = status.seats.len();
        let fits_table = RacingDemon::PLAYERS.contains(&seats)
            && status.totals.len() == seats
            && status.winners.iter().all(|&winner| winner < seats);
        if game_number == 0 || !fits_table {
            return None;
        }
        let held = self.status.as_ref().map(|status| status.revision);
        let mut is_newest = Some(revision) > held;
        if let Some(sync) = self.sync.as_mut().filter(|sync| is_fresh && !sync.has_status) {
            // This answers the latest `sync`. At the same revision its clocks are newer, and a
            // lower revision means that the table has gone back.
            is_newest |= Some(revision) == held || Some(revision) < sync.revision;
            sync.has_status = true;
        }
        if is_newest {
            self.clocks = Clocks::of(&status, now);
            self.status = Some(StatusMessage { echo: None, ..status });
            self.note_gap((game_number, 0));
        }
        Some(())
    }

    /// The outbox index of the request that this answers, if it is ours and unanswered.
    fn answered(&self, message: &Fields<'_>) -> Option<usize> {
        let id = message
            .number("id")
            .filter(|_| message.text("client").as_deref() == Some(&*self.name.0))?;
        self.outbox.find_unanswered(id)
    }

    fn receive_ack(&mut self, message: &Fields<'_>) -> Option<()> {
        let at = self.answered(message)?;
        // The seat was sent nothing while its bot played.
        self.wants_sync |= self.outbox.0[at].command.kind == RequestKind::Join;
        self.outbox.note_room();
        self.outbox.acknowledge(at, self.game_number, self.rounds + 1);
        Some(())
    }

    fn receive_refusal(&mut self, fields: &Fields<'_>) -> Option<()> {
        let (at, code) = (self.answered(fields)?, fields.get("code")?.read_known().ok()?);
        let own_code = if let Code::Table(code) = code { Some(code) } else { None };
        if let Some(TableCode::TooFast | TableCode::TooEarly) = own_code {
            self.outbox.turn_away(at, own_code == Some(TableCode::TooFast));
            return Some(());
        }
        let mut message = RefusedMessage::saying(None, code, fields.text("message")?.into());
        message.id = fields.number("id");
        // Details that a later release words in its own way are left out.
        message.refusal = fields.get("refusal").and_then(|details| details.read_known().ok());
        message.notation = fields.get("notation").and_then(|details| details.read_known().ok());
        let pending = self.outbox.0.remove(at)?;
        self.outbox.note_room();
        let mut taken_back = Vec::new();
        if let RequestKind::Move(mv) = pending.command.kind {
            // If it still looked legal, the table knows something that we do not.
            self.wants_sync |= !pending.is_illegal && own_code != Some(TableCode::Suspended);
            taken_back.push(mv);
            taken_back.extend(self.withdraw_illegal(at));
        }
        self.wants_snapshot |= matches!(
            own_code,
            Some(TableCode::TooOld | TableCode::IdReused | TableCode::OtherSeat)
        );
        self.hand_over(Update::Refused(RefusedUpdate { message, taken_back }.into()));
        Some(())
    }
}
