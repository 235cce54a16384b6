//! A match as JSON, and back.

use serde::{Deserialize, Serialize};

use super::Match;
use super::positive::Positive;
use crate::engine::{Config, Position, Start};
use crate::for_game;
use crate::formats::{
    Format, Json, JsonFault, Stored, read_seed, readable, to_ascii, to_ascii_with,
};
use crate::games::AnyGame;
use crate::model::Result;

pub(super) const MATCH_SAVE: Format =
    Format { subject: "match", name: "cardrules-match", version: 1 };

#[derive(Serialize, Deserialize)]
struct Save<Games> {
    format: String,
    version: u64,
    games: Option<Positive>,
    target_score: Option<Positive>,
    seed: String,
    dealt: Games,
}

pub(super) fn read_game(json: Json<'_>) -> Result<AnyGame, JsonFault> {
    AnyGame::load(Stored::read(json)?).map_err(|why| JsonFault::other(why).at(json.text()))
}

/// All that decides a game's deal, if that came from a seed.
fn opening(game: &AnyGame) -> Option<impl PartialEq + use<>> {
    let kind = game.kind();
    for_game!(game, game => match game.start {
        Start::Seed(seed) => {
            Some((kind, seed, game.position().players(), to_ascii(game.position().options())))
        }
        _ => None,
    })
}

impl Match {
    /// The match as a save. It holds every secret, the later deals included, and fails if it
    /// would be too large to load.
    pub fn to_json(&self) -> Result<String> {
        let save = Save {
            format: MATCH_SAVE.name.into(),
            version: MATCH_SAVE.version,
            games: self.games,
            target_score: self.target_score,
            seed: self.seed.to_string(),
            dealt: (),
        };
        let game = self.game.to_json()?;
        let finished = self.finished.iter().flat_map(|finished| [&*finished.save, ","]);
        let dealt: Vec<_> = ["["].into_iter().chain(finished).chain([&*game, "]"]).collect();
        readable(to_ascii_with(&save, "dealt", &dealt))
    }

    /// The match in a save. Every game is played again, so the totals are true. It fails with
    /// [`Error::Load`](crate::Error::Load).
    pub fn from_json(text: &str) -> Result<Self> {
        MATCH_SAVE.load(text, Self::read)
    }

    pub(super) fn read(json: Json<'_>) -> Result<Self, JsonFault> {
        MATCH_SAVE.version_of(json)?;
        let save: Save<Json<'_>> = json.read(&[])?;
        let seed = read_seed(&save.seed).map_err(JsonFault::other)?;
        let [games, target_score] = [save.games, save.target_score].map(|limit| Some(limit?.0));
        // One game is unpacked at a time.
        let mut so_far: Option<Self> = None;
        for (index, json) in save.dealt.items().map_err(|fault| fault.under("dealt"))?.enumerate() {
            let game = read_game(json).map_err(|fault| fault.under(index).under("dealt"))?;
            let refuse =
                |why| JsonFault::other(format!("it holds a game {} that {why}", index + 1));
            let mut series = match so_far {
                Some(mut series) => {
                    series.next_game().map_err(|_| refuse("cannot follow the one before"))?;
                    series
                }
                None => for_game!(&game, game => Self::new(Config::of(game.position()), games, target_score, seed))
                    .map_err(JsonFault::other)?,
            };
            if opening(&game) != opening(&series.game) {
                return Err(refuse("this match did not deal"));
            }
            series.game = game;
            so_far = Some(series);
        }
        so_far.ok_or_else(|| JsonFault::other("it holds no game"))
    }
}
