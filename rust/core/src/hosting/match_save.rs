//! A match as JSON, and back.

use serde::Deserialize;

use super::Match;
use super::positive::Positive;
use super::scoring::Version1Results;
use crate::engine::{Config, Game, Options, Position, Start};
use crate::for_game;
use crate::formats::{
    Format, Json, JsonFault, ObjectWriter, Stored, read_seed, readable, to_ascii,
};
use crate::games::AnyGame;
use crate::model::{Metadata, Result};

pub(super) const MATCH_SAVE: Format =
    Format { subject: "match", name: "cardrules-match", version: 2 };
/// The fields that version 1 did not have, or left out when they were not used.
const NOT_ALWAYS_IN_VERSION_1: &[&str] =
    &["changed", "growing_demon", "is_cut_short", "metadata", "results", "version_1_results"];

#[derive(Deserialize)]
#[expect(dead_code, reason = "the format and the version are read first, by themselves")]
struct Save<'a> {
    format: String,
    version: u64,
    games: Option<Positive>,
    target_score: Option<Positive>,
    seed: String,
    #[serde(default)]
    is_cut_short: bool,
    #[serde(default)]
    growing_demon: bool,
    /// The numbers of the games whose options the host changed.
    #[serde(default)]
    changed: Vec<u64>,
    #[serde(default)]
    version_1_results: Version1Results,
    /// The scores of the games before those in `dealt`; null for one that counts for nothing.
    results: Option<Json<'a>>,
    #[serde(borrow)]
    metadata: Option<Json<'a>>,
    dealt: Json<'a>,
}

pub(super) fn read_game(json: Json<'_>) -> Result<AnyGame, JsonFault> {
    AnyGame::load(Stored::read(json)?).map_err(|why| JsonFault::refused(why).at(json.offset()))
}

/// Everything that decides a game's deal, for comparing two games; `None` unless it was dealt from
/// a seed.
fn opening(game: &AnyGame) -> Option<impl PartialEq + use<>> {
    let kind = game.kind();
    for_game!(game, game => match game.start {
        Start::Seed(seed) => {
            Some((kind, seed, game.position().players(), to_ascii(game.position().options())))
        }
        _ => None,
    })
}

fn cannot_follow(number: u64) -> JsonFault {
    JsonFault::inconsistent(format!("it holds a game {number} that cannot follow the one before"))
}

impl Match {
    /// The match as a save. It includes every hidden card, and the seed of the later deals.
    ///
    /// # Errors
    ///
    /// [`Error::TooLargeToSave`](crate::Error::TooLargeToSave) if it would be over 256 MiB.
    pub fn to_json(&self) -> Result<String> {
        self.write(false)
    }

    /// Like [`to_json`](Self::to_json), but it keeps only the scores of the earlier games, not
    /// their moves, so it stays small.
    pub fn to_brief_json(&self) -> Result<String> {
        self.write(true)
    }

    pub(super) fn write(&self, is_brief: bool) -> Result<String> {
        let sheet = &self.sheet;
        let saves = if is_brief { &[] } else { &sheet.finished.saves[..] };
        let results = &sheet.finished.results[..sheet.finished.results.len() - saves.len()];
        let game = self.game.to_json()?;
        let mut save = ObjectWriter::default();
        save.field("format", MATCH_SAVE.name);
        save.field("version", &MATCH_SAVE.version);
        save.field("games", &sheet.games);
        save.field("target_score", &sheet.target_score);
        save.field("seed", &sheet.seed);
        save.field("is_cut_short", &sheet.is_cut_short);
        save.field("growing_demon", &sheet.has_growing_demon);
        save.field("changed", &sheet.changed);
        save.field("version_1_results", &sheet.version_1_results);
        save.field("results", results);
        if let Some(metadata) = self.metadata.text() {
            save.json("metadata", metadata);
        }
        save.json_list("dealt", saves.iter().map(|save| &**save).chain([&*game]));
        readable(save.finish())
    }

    /// Loads a match. Every game that the save holds in full is played again, to check its scores.
    ///
    /// # Errors
    ///
    /// [`Error::Load`](crate::Error::Load) if the text is not a valid save of a match.
    pub fn from_json(text: &str) -> Result<Self> {
        MATCH_SAVE.load(text, Self::read)
    }

    pub(super) fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        let is_version_1 = MATCH_SAVE.version_of(json)? == 1;
        let optional = if is_version_1 { NOT_ALWAYS_IN_VERSION_1 } else { &["metadata"] };
        let mut save: Save<'_> = json.read(optional)?;
        if is_version_1 {
            // Every game before the last counted. That one is judged below.
            save.version_1_results.games = u64::MAX;
        }
        let metadata = Metadata::read_if_given(save.metadata)?;
        // Load one game at a time, to keep memory low.
        let mut so_far: Option<Self> = None;
        for (index, json) in save.dealt.items().map_err(|fault| fault.under("dealt"))?.enumerate() {
            let game = read_game(json).map_err(|fault| fault.under(index).under("dealt"))?;
            let mut series = match so_far {
                Some(mut series) => {
                    let number = series.game_number() + 1;
                    let is_changed = save.changed.binary_search(&number).is_ok();
                    let options = is_changed
                        .then(|| for_game!(&game, game => game.position().options().to_map()));
                    series
                        .next_game_with(options.unwrap_or_default())
                        .map_err(|_| cannot_follow(number))?;
                    series
                }
                None => for_game!(&game, game => Self::up_to(game, &save))?,
            };
            if opening(&game) != opening(&series.game) {
                let number = series.game_number();
                return Err(JsonFault::inconsistent(format!(
                    "it holds a game {number} that this match did not deal"
                )));
            }
            series.game = game;
            so_far = Some(series);
        }
        let mut series = so_far.ok_or_else(|| JsonFault::inconsistent("it holds no game"))?;
        series.metadata = metadata;
        series.sheet.is_cut_short = save.is_cut_short;
        if is_version_1 {
            series.sheet.version_1_results =
                Version1Results::of(series.game_number(), &series.game, save.is_cut_short);
        }
        Ok(series)
    }

    /// The match as it stood when it dealt the first game that the save holds in full.
    fn up_to<P: Position>(game: &Game<P>, save: &Save<'_>) -> Result<Self, JsonFault>
    where
        AnyGame: From<Game<P>>,
    {
        let (config, seed) = (Config::of(game.position()), read_seed(&save.seed)?);
        let [games, target_score] = [save.games, save.target_score].map(|limit| Some(limit?.0));
        let mut series =
            Self::new(config, games, target_score, seed).map_err(JsonFault::refused)?;
        if save.growing_demon {
            series = series.with_growing_demon().map_err(JsonFault::refused)?;
        }
        series.sheet.version_1_results = save.version_1_results;
        let Some(results) = save.results else { return Ok(series) };
        for (index, json) in results.items().map_err(|fault| fault.under("results"))?.enumerate() {
            let is_whole = |scores: &Option<Vec<i32>>| {
                scores.as_ref().is_none_or(|scores| scores.len() == config.players())
            };
            let wrong = || JsonFault::must_be("a score for each seat").at(json.offset());
            let scores = json.read(&[]).ok().filter(is_whole);
            let scores = scores.ok_or_else(|| wrong().under(index).under("results"))?;
            series.add_result(scores.map(|scores| scores.into_iter().map(i64::from).collect()));
            // If options were changed, the teams may have differed then, so the target score is not
            // checked.
            let totals = if save.changed.is_empty() {
                &series.sheet.finished_totals
            } else {
                &vec![0; config.players()]
            };
            if series.is_limit(index as u64 + 1, totals) {
                return Err(cannot_follow(series.game_number()));
            }
        }
        let so_far = |number: &u64| *number <= series.game_number();
        series.sheet.changed = save.changed.iter().copied().filter(so_far).collect();
        series.game = Game::from_seed(config, series.seed_of_game(series.game_number())).into();
        Ok(series)
    }
}
