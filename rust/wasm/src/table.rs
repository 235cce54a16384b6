//! A table.

use std::sync::Arc;

use cardrules::internal::{LARGEST_NUMBER, table};
use cardrules::{Hosted, Incoming, Mail, Message, Table, TableSettings};
use serde_json::Value;
use wasm_bindgen::prelude::*;

use crate::bots;
use crate::failure::Result;
use crate::game::{NativeGame, seat_in};
use crate::keywords::Keywords;
use crate::matches::{NativeMatch, NativeWholeMatch};
use crate::values::{self, by_seat, number, whole, write};

/// A copy of a game or a match, on its way to a table.
#[wasm_bindgen]
pub struct NativeHosted(Hosted);

#[wasm_bindgen]
impl NativeHosted {
    pub fn game(game: &NativeGame) -> Self {
        Self(Hosted::Game(game.0.clone()))
    }

    #[wasm_bindgen(js_name = match)]
    pub fn series(series: &NativeMatch, game: &NativeGame) -> Self {
        Self(series.with(game).into())
    }
}

fn settings(given: &mut Keywords, seats: usize) -> Result<TableSettings> {
    let limit = |name: &str, value: &Value| match value {
        Value::Null => Ok(None),
        value => number(name, value).map(Some),
    };
    let mut set = TableSettings::default();
    set.bots = given
        .optional("bots", |name, bots| by_seat(name, bots, bots::for_table))?
        .unwrap_or_default();
    set.seed = Some(given.seed()?);
    set.window = given.or("window", set.window, limit)?;
    set.hold = given.or("hold", set.hold, |name, word| Ok(values::text(name, word)?.parse()?))?;
    let delay = |value: &Value| number("botDelay", value);
    match given.take("botDelay") {
        None => {}
        Some(Value::Array(delays)) => {
            set.bot_delays = table::bot_delays_by_seat(
                &delays.iter().map(delay).collect::<Result<Vec<_>>>()?,
                seats,
            )?;
        }
        Some(delays @ Value::Object(_)) => set.bot_delays = by_seat("botDelay", &delays, delay)?,
        Some(value) => set.bot_delay = delay(&value)?,
    }
    set.move_time = given.or("moveTime", set.move_time, limit)?;
    set.idle_time = given.or("idleTime", set.idle_time, limit)?;
    set.max_shifts = given
        .or("maxShifts", set.max_shifts, |name, value| whole(name, value, 0..=LARGEST_NUMBER))?;
    set.pause = given.or("pause", set.pause, number)?;
    set.with_views = given.is_set("withViews")?;
    set.suspend_when_empty = given.is_set("suspendWhenEmpty")?;
    Ok(set)
}

/// A line of JSON for each distinct message, and a last one that pairs each receiver with the
/// number of its message's line.
fn lines(mail: &Mail) -> String {
    let mut text = String::new();
    let mut written: Vec<&Arc<Message>> = Vec::new();
    let mut pairs = Vec::with_capacity(mail.len());
    for (seat, message) in mail {
        let is_shared = Arc::strong_count(message) > 1;
        if is_shared && let Some(line) = written.iter().rposition(|old| Arc::ptr_eq(old, message)) {
            pairs.push((seat, line));
        } else {
            pairs.push((seat, written.len()));
            written.push(message);
            text += &write(message);
            text.push('\n');
        }
    }
    text + &write(&pairs)
}

#[wasm_bindgen]
pub struct NativeTable(Table);

impl NativeTable {
    fn receive(
        &mut self,
        seat: Option<f64>,
        message: Incoming<'_>,
        now: f64,
        keywords: &str,
    ) -> Result<String> {
        let seat = seat.map(|seat| seat_in(self.0.game(), seat)).transpose()?;
        let round_trip = Keywords::only(keywords, |given| given.or("roundTrip", 0.0, number))?;
        Ok(lines(&self.0.receive(seat, message, now, round_trip)?))
    }
}

#[wasm_bindgen]
impl NativeTable {
    #[wasm_bindgen(constructor)]
    pub fn new(hosted: NativeHosted, now: f64, keywords: &str) -> Result<Self> {
        let seats = hosted.0.game().players();
        let (settings, as_text) = Keywords::only(keywords, |given| {
            Ok((settings(given, seats)?, given.is_set("asText")?))
        })?;
        let mut table = Table::new(hosted.0, now, &settings)?;
        table::set_as_text(&mut table, as_text);
        Ok(Self(table))
    }

    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(text: &str, now: Option<f64>, keywords: &str) -> Result<Self> {
        let as_text = Keywords::only(keywords, |given| given.optional("asText", values::flag))?;
        let mut table = Table::from_json(text, now)?;
        if let Some(as_text) = as_text {
            table::set_as_text(&mut table, as_text);
        }
        Ok(Self(table))
    }

    #[wasm_bindgen(js_name = asText)]
    pub fn as_text(&self) -> bool {
        table::is_as_text(&self.0)
    }

    pub fn game(&self) -> NativeGame {
        NativeGame(self.0.game().clone())
    }

    #[wasm_bindgen(js_name = match)]
    pub fn series(&self) -> Option<NativeWholeMatch> {
        self.0.as_match().cloned().map(NativeWholeMatch)
    }

    #[wasm_bindgen(js_name = gameNumber)]
    pub fn game_number(&self) -> f64 {
        self.0.game_number() as f64
    }

    #[wasm_bindgen(js_name = statusAt)]
    pub fn status_at(&self, now: f64) -> Result<String> {
        Ok(write(&self.0.status_at(now)?))
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    #[wasm_bindgen(js_name = isSuspended)]
    pub fn is_suspended(&self) -> bool {
        self.0.is_suspended()
    }

    pub fn metadata(&self) -> String {
        values::write_metadata(&self.0.metadata)
    }

    #[wasm_bindgen(js_name = setMetadata)]
    pub fn set_metadata(&mut self, text: &str) -> Result<()> {
        self.0.metadata = values::read_metadata(text)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = wakeAt)]
    pub fn wake_at(&self) -> Option<f64> {
        self.0.wake_at()
    }

    #[wasm_bindgen(js_name = receiveText)]
    pub fn receive_text(
        &mut self,
        seat: Option<f64>,
        text: &str,
        now: f64,
        keywords: &str,
    ) -> Result<String> {
        self.receive(seat, Incoming::Text(text), now, keywords)
    }

    #[wasm_bindgen(js_name = receiveParsed)]
    pub fn receive_parsed(
        &mut self,
        seat: Option<f64>,
        json: &str,
        now: f64,
        keywords: &str,
    ) -> Result<String> {
        self.receive(seat, Incoming::Parsed(&values::parse(json)?), now, keywords)
    }

    #[wasm_bindgen(js_name = receiveUnreadable)]
    pub fn receive_unreadable(
        &mut self,
        seat: Option<f64>,
        bytes: f64,
        now: f64,
        keywords: &str,
    ) -> Result<String> {
        self.receive(seat, Incoming::Unreadable(bytes as usize), now, keywords)
    }

    pub fn tick(&mut self, now: f64) -> Result<String> {
        Ok(lines(&self.0.tick(now)?))
    }

    pub fn join(&mut self, seat: f64, now: f64) -> Result<String> {
        Ok(lines(&self.0.join(seat_in(self.0.game(), seat)?, now)?))
    }

    pub fn leave(&mut self, seat: f64, now: f64, keywords: &str) -> Result<String> {
        let seat = seat_in(self.0.game(), seat)?;
        let bot =
            Keywords::only(keywords, |given| given.optional("bot", |_, bot| bots::for_table(bot)))?;
        Ok(lines(&match bot {
            Some(bot) => self.0.leave_to(seat, bot, now)?,
            None => self.0.leave(seat, now)?,
        }))
    }

    pub fn stop(&mut self, now: f64) -> Result<String> {
        Ok(lines(&self.0.stop(now)?))
    }

    pub fn suspend(&mut self, now: f64) -> Result<String> {
        Ok(lines(&self.0.suspend(now)?))
    }

    pub fn resume(&mut self, now: f64) -> Result<String> {
        Ok(lines(&self.0.resume(now)?))
    }

    pub fn finish(&mut self, now: f64) -> Result<String> {
        Ok(lines(&self.0.finish(now)?))
    }

    pub fn rematch(&mut self, hosted: NativeHosted, now: f64) -> Result<String> {
        Ok(lines(&self.0.rematch(hosted.0, now)?))
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self, keywords: &str) -> Result<String> {
        let is_brief = Keywords::only(keywords, |given| given.is_set("brief"))?;
        Ok(if is_brief { self.0.to_brief_json() } else { self.0.to_json() }?)
    }
}
