//! A table as JSON, and back.

use std::ops::RangeInclusive;

use serde::Deserialize;

use super::clock::{LONGEST_SPAN, Micros, host_time};
use super::commands::COMMAND_BURST;
use super::hosted::Hosted;
use super::lifecycle::MAX_GAMES_BEFORE;
use super::request_log::{REMEMBERED, RequestLog, UNREACHABLE_ID};
use super::state::{MAX_WAITING, Seat, State};
use super::window::{MAX_AUTOMATIC_WINDOW, RECENT_ROUND_TRIPS};
use super::{Table, table_id};
use crate::bots::MAX_PLAYOUTS;
use crate::formats::{Format, Json, JsonFault, ObjectWriter, read_seed, readable};
use crate::hosting::Match;
use crate::hosting::match_save::{MATCH_SAVE, read_game};
use crate::hosting::scoring::Version1Results;
use crate::model::{Metadata, Result};

pub(in crate::hosting) const TABLE_SAVE: Format =
    Format { subject: "table", name: "cardrules-table", version: 2 };
/// The fields that any save may leave out.
const OPTIONAL_FIELDS: &[&str] = &["client", "is_cut_short", "metadata", "notation", "withdraw"];
/// The fields that version 1 did not have, or left out when they were not used.
const NOT_ALWAYS_IN_VERSION_1: &[&str] = &[
    "as_text",
    "centiseconds_before",
    "clients",
    "commands_paid_until",
    "early",
    "games_before",
    "has_missed_moves",
    "hold",
    "identity",
    "new_centre_cards",
    "opened_at",
    "oversight",
    "own_delay",
    "played_deals",
    "playouts",
    "round_trips",
    "suspend_when_empty",
    "suspension",
    "version_1_results",
];
/// The latest time that a save may hold: far beyond any that a table writes, and far from overflow.
const LATEST_TIME: Micros = 1 << 62;

#[derive(Deserialize)]
#[expect(dead_code, reason = "the format and the version are read first, by themselves")]
struct Save<'a> {
    format: String,
    version: u64,
    #[serde(borrow)]
    metadata: Option<Json<'a>>,
    hosted: Json<'a>,
    seed: String,
    state: State,
}

impl Table {
    /// The whole table as a save, from which a restarted server can go on. It includes every hidden
    /// card.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToSave`](crate::Error::TooLargeToSave) if it would be over 256 MiB.
    pub fn to_json(&self) -> Result<String> {
        self.write(false)
    }

    /// Like [`to_json`](Self::to_json), but it keeps only the scores of a match's earlier games,
    /// not their moves, so it stays small.
    pub fn to_brief_json(&self) -> Result<String> {
        self.write(true)
    }

    fn write(&self, is_brief: bool) -> Result<String> {
        let hosted = self
            .as_match()
            .map_or_else(|| self.game().to_json(), |series| series.write(is_brief))?;
        let mut save = ObjectWriter::default();
        save.field("format", TABLE_SAVE.name);
        save.field("version", &TABLE_SAVE.version);
        if let Some(metadata) = self.metadata.text() {
            save.json("metadata", metadata);
        }
        save.json("hosted", &hosted);
        save.field("seed", &self.seed);
        save.field("state", &self.state);
        readable(save.finish())
    }

    /// Loads a table. With `now`, it goes on as if no time had passed since it was saved. With
    /// `None`, later calls must use the same clock as before.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load) if the text is not a valid save of a table.
    ///
    /// # Examples
    ///
    /// ```
    /// use cardrules::{Config, Game, RacingDemon, Seed, Table, TableSettings};
    ///
    /// let config = Config::<RacingDemon>::new(2, Default::default())?;
    /// let game = Game::from_seed(config, Seed::from(7));
    /// let table = Table::new(game, 0.0, &TableSettings::default())?;
    /// assert_eq!(table.wake_at(), Some(60.0));
    ///
    /// let restored = Table::from_json(&table.to_json()?, Some(1000.0))?;
    /// assert_eq!(restored.wake_at(), Some(1060.0));
    /// # Ok::<(), cardrules::Error>(())
    /// ```
    pub fn from_json(text: &str, now: Option<f64>) -> Result<Self> {
        let host = now.map(host_time).transpose()?;
        let mut table = TABLE_SAVE.load(text, Self::read)?;
        table.state.clock.host = host.unwrap_or(table.state.clock.host);
        Ok(table)
    }

    fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        let is_version_1 = TABLE_SAVE.version_of(json)? == 1;
        let newer_fields = if is_version_1 { NOT_ALWAYS_IN_VERSION_1 } else { &[] };
        let Save { metadata, hosted, seed, mut state, .. } =
            json.read(&[OPTIONAL_FIELDS, newer_fields].concat())?;
        check_ranges(&mut state).map_err(|fault| fault.under("state"))?;
        let seed = read_seed(&seed)?;
        let hosted = if MATCH_SAVE.is_claimed_by(hosted) {
            Match::read(hosted).map(Hosted::Match)
        } else {
            read_game(hosted).map(Hosted::Game)
        };
        let mut table = Self::resumed(hosted.map_err(|fault| fault.under("hosted"))?, state, seed);
        table.check().map_err(|why| JsonFault::inconsistent(format!("it {why}")))?;
        if is_version_1 {
            table.upgrade_from_version_1();
        }
        table.state.keep_times_in_range();
        table.metadata = Metadata::read_if_given(metadata)?;
        Ok(table)
    }

    fn upgrade_from_version_1(&mut self) {
        let (game, state) = (self.hosted.game(), &mut self.state);
        // Every worker that loads the save must come to the same id, whatever was played since.
        state.identity = table_id(self.seed, "", 0);
        state.version_1_results = Version1Results::of(1, game, state.is_cut_short);
        state.is_cut_short = false;
        for seat in &mut state.seats {
            seat.clients.forget_unreachable_ids();
            if seat.unnamed.next_id() >= UNREACHABLE_ID {
                seat.unnamed = RequestLog::default();
            }
        }
        self.suspend_if_empty();
    }

    /// Refuses parts that are each well formed, but that no table could have had together.
    fn check(&self) -> Result<(), String> {
        let (state, game) = (&self.state, self.game());
        if state.seats.len() != game.players() {
            return Err(format!(
                "has {} seats for a game of {}",
                state.seats.len(),
                game.players()
            ));
        }
        if state.shifted_at > game.move_count() as u64
            || state.shifts_called > state.settings.max_shifts
        {
            return Err("counts shifts that were not made".into());
        }
        if state.games_before > MAX_GAMES_BEFORE {
            return Err("counts more games than can have been played".into());
        }
        if state.suspension.is_some() && self.is_over() || state.is_cut_short && !self.is_over() {
            return Err("is both running and over".into());
        }
        let times = state.seats.iter().map(|seat| seat.awaited_since);
        let times = times.chain(state.new_centre_cards.iter().map(|played| played.at));
        if times.fold(state.quiet_since.max(state.opened_at), Micros::max) > state.clock.now {
            return Err("remembers a time that has not come".into());
        }
        for (number, seat) in state.seats.iter().enumerate() {
            if let Some(fault) = self.fault_of(seat) {
                return Err(format!("gives seat {number} {fault}"));
            }
        }
        Ok(())
    }

    fn fault_of(&self, seat: &Seat) -> Option<&'static str> {
        let (settings, now) = (self.state.settings, self.state.clock.now);
        let window = settings.window.unwrap_or(MAX_AUTOMATIC_WINDOW);
        let room = if window > 0 && self.is_racing() { MAX_WAITING } else { 0 };
        let moves = Some(self.game().move_count() as u64);
        let mut waiting = seat.waiting.iter();
        if seat.is_stuck && !(seat.has_person() && self.is_racing()) {
            Some("a claim to be stuck that it cannot make")
        } else if seat.bot_due > now + 2 * seat.bot_delay(&settings) + 1 {
            Some("a bot that waits too long")
        } else if waiting.len() > room {
            Some("too many moves in the window")
        } else if waiting.clone().any(|action| action.due > now + window || action.seen > moves) {
            Some("a move from the future")
        } else if waiting.any(|action| action.mv.is_none() && action.id.is_none()) {
            Some("a bot that is stuck")
        } else if seat.round_trips.len() > RECENT_ROUND_TRIPS
            || seat.round_trips.iter().any(|time| !(0..=MAX_AUTOMATIC_WINDOW).contains(time))
        {
            Some("round trips that a table would not keep")
        } else if seat.early.len() > REMEMBERED
            || seat.commands_paid_until > now + 2 * COMMAND_BURST
        {
            Some("more requests than it may make")
        } else if !(seat.unnamed.is_possible() && seat.clients.is_possible()) {
            Some("answers that do not match its requests")
        } else {
            None
        }
    }
}

fn check_ranges(state: &mut State) -> Result<(), JsonFault> {
    let within = |name: &str, time: Option<Micros>, range: RangeInclusive<Micros>| {
        if time.is_none_or(|time| range.contains(&time)) {
            return Ok(());
        }
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        Err(JsonFault::must_be(wanted).under(name))
    };
    let settings = state.settings;
    within("settings.window", settings.window, 0..=LONGEST_SPAN)?;
    within("settings.bot_delay", Some(settings.bot_delay), 0..=LONGEST_SPAN)?;
    within("settings.move_time", settings.move_time, 1..=LONGEST_SPAN)?;
    within("settings.idle_time", settings.idle_time, 1..=LONGEST_SPAN)?;
    within("settings.pause", Some(settings.pause), 1..=LONGEST_SPAN)?;
    for (number, seat) in state.seats.iter().enumerate() {
        within(&format!("seats.{number}.own_delay"), seat.own_delay, 0..=LONGEST_SPAN)?;
        within(
            &format!("seats.{number}.playouts"),
            seat.playouts.map(Into::into),
            1..=MAX_PLAYOUTS.into(),
        )?;
    }
    within("clock.host", Some(state.clock.host), -LONGEST_SPAN..=LONGEST_SPAN)?;
    if state.times().all(|time| (0..=LATEST_TIME).contains(time)) {
        return Ok(());
    }
    Err(JsonFault::inconsistent("a time is negative or too large"))
}
