//! How a client handles each message. One that it cannot use changes nothing.

use std::borrow::Cow;

use serde_json::{Map, Value};

use super::clocks::Clocks;
use super::follower::follow;
use super::{Client, Point, Update};
use crate::formats::{Json, LARGEST_NUMBER, read_object};
use crate::hosting::protocol::Deed;
use crate::hosting::table::Micros;
use crate::model::Move;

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
    pub(super) fn hear(&mut self, text: &str, now: Micros) -> Option<()> {
        let json = Json::parse(text.trim_start_matches('\u{feff}')).ok()?;
        let message = Fields::of(json)?;
        let is_fresh = self
            .sync
            .as_ref()
            .is_some_and(|sync| message.text("echo").as_deref() == Some(&*sync.echo.0));
        match &*message.text("type")? {
            "snapshot" => self.hear_snapshot(&message, is_fresh),
            "events" => self.hear_events(&message, is_fresh, now),
            "status" => self.hear_status(json, &message, is_fresh, now),
            "ack" => self.hear_ack(&message),
            "refused" => self.hear_refusal(json, &message),
            _ => None,
        }
    }

    fn hear_snapshot(&mut self, message: &Fields<'_>, is_fresh: bool) -> Option<()> {
        let next_id = message.number("next_id");
        self.take_view(message.game_number()?, message.get("view")?, is_fresh)?;
        // Skip to the table's next id only when nothing is pending, so that pending ids stay close
        // together, and only if that leaves room to keep counting.
        if let Some(id) = next_id.filter(|&id| id < LARGEST_NUMBER / 2 && self.outbox.0.is_empty())
        {
            self.next_id = self.next_id.max(id);
        }
        self.note_news(is_fresh);
        Some(())
    }

    /// Replaces the view, unless the new one is older. An older one is taken only from the answer
    /// to the latest `sync` (`is_fresh`), which means that the table has gone back, as after a
    /// restart.
    fn take_view(&mut self, game_number: u64, view: Json<'_>, is_fresh: bool) -> Option<()> {
        let game = follow(view).ok()?;
        let point = (game_number, game.move_count());
        if let Some(present) = &self.game {
            let has_gone_back =
                is_fresh && self.sync.as_ref().is_some_and(|sync| point < sync.point);
            let is_other_seat = game.seat() != present.seat();
            let is_known = point == self.point() && game.view() == present.view();
            if is_other_seat && !is_fresh {
                return None;
            } else if is_known || point < self.point() && !has_gone_back && !is_other_seat {
                return Some(());
            }
        }
        self.outbox.note_jump();
        self.hand_over(Update::View(game.view()));
        (self.game, self.game_number, self.is_guess_stale) = (Some(game), game_number, true);
        Some(())
    }

    fn hear_events(&mut self, message: &Fields<'_>, is_fresh: bool, now: Micros) -> Option<()> {
        let (game_number, events) = (message.game_number()?, message.get("events")?);
        let (since, until) = (message.number("since")?, message.number("move_count")?);
        let (present, end) = (self.point(), (game_number, until));
        if end > present && present.0 == game_number && since <= present.1 {
            self.follow_events(events, until, now);
        }
        // The table's own view corrects any drift, such as an event of an unknown type can cause.
        let view =
            message.get("view").filter(|_| is_fresh || self.point() < end && since <= present.1);
        let has_view =
            view.is_some_and(|view| self.take_view(game_number, view, is_fresh).is_some());
        self.note_gap(end);
        self.note_news(is_fresh && (has_view || self.point() >= end));
        Some(())
    }

    fn follow_events(&mut self, events: Json<'_>, until: u64, now: Micros) -> Option<()> {
        let heard = self.game.as_mut()?.hear(events, until, &mut self.clocks, now)?;
        heard.own_moves.into_iter().for_each(|mv| self.outbox.note_played(mv, self.game_number));
        heard.events.into_iter().for_each(|event| self.hand_over(Update::Event(event)));
        self.is_guess_stale = true;
        Some(())
    }

    /// Notes that the table has reached this point. If the view is behind it, a `sync` follows.
    fn note_gap(&mut self, reached: Point) {
        self.furthest = self.furthest.max(reached);
    }

    fn note_news(&mut self, is_fresh: bool) {
        if let Some(sync) = self.sync.as_mut().filter(|_| is_fresh) {
            sync.has_news = true;
            let answered = self.rounds;
            self.outbox.drop_settled(|round| round <= answered);
            self.is_guess_stale = true;
        }
    }

    fn hear_status(
        &mut self,
        json: Json<'_>,
        message: &Fields<'_>,
        is_fresh: bool,
        now: Micros,
    ) -> Option<()> {
        let (revision, game_number) = (message.number("revision")?, message.game_number()?);
        let is_list = |name| message.get(name).is_some_and(Json::is_array);
        let is_whole = ["seats", "totals", "winners"].into_iter().all(is_list)
            && message.number("shifts_left").is_some();
        let mut status = read_object(json).filter(|_| is_whole)?;
        status.shift_remove("echo");
        let held = self.status.as_ref().map(|&(revision, _)| revision);
        let mut is_newest = Some(revision) > held;
        if let Some(sync) = self.sync.as_mut().filter(|sync| is_fresh && !sync.has_status) {
            // This answers the latest `sync`. At the same revision its clocks are newer, and a
            // lower revision means that the table has gone back.
            is_newest |= Some(revision) == held || Some(revision) < sync.revision;
            sync.has_status = true;
        }
        if is_newest {
            self.clocks = Clocks::of(&status, now);
            self.status = Some((revision, status));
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

    fn hear_ack(&mut self, message: &Fields<'_>) -> Option<()> {
        let at = self.answered(message)?;
        self.outbox.note_room();
        self.outbox.acknowledge(at, self.game_number, self.rounds + 1);
        Some(())
    }

    fn hear_refusal(&mut self, json: Json<'_>, message: &Fields<'_>) -> Option<()> {
        let (at, code) = (self.answered(message)?, message.text("code")?);
        if matches!(&*code, "too_fast" | "too_early") {
            self.outbox.turn_away(at, code == "too_fast");
            return Some(());
        }
        let mut refusal: Map<_, _> =
            read_object(json).filter(|_| message.text("message").is_some())?;
        self.update_guess();
        let pending = self.outbox.0.remove(at)?;
        self.outbox.note_room();
        let mut taken_back = Vec::new();
        if let Deed::Move(mv) = pending.order.deed {
            // If it still looked legal, the table knows something that we do not.
            self.wants_sync |= !pending.is_illegal && code != "suspended";
            taken_back.push(mv);
            taken_back.extend(self.withdraw_illegal(at));
        }
        self.wants_snapshot |= matches!(&*code, "too_old" | "id_reused");
        let taken_back: Vec<_> = taken_back.iter().map(Move::to_string).map(Value::from).collect();
        refusal.shift_remove("client");
        refusal.insert("taken_back".into(), taken_back.into());
        self.hand_over(Update::Refused(refusal));
        Some(())
    }
}
