//! A match.

use cardrules::internal::arguments::{MatchSettings, config};
use cardrules::internal::{LARGEST_NUMBER, Scoresheet};
use cardrules::{Match, Metadata, for_kind};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::game::NativeGame;
use crate::keywords::Keywords;
use crate::start::kind;
use crate::values::{self, whole, write};

/// A match on its way to JavaScript, which keeps the game as an object of its own.
#[wasm_bindgen]
pub struct NativeWholeMatch(pub(crate) Match);

#[wasm_bindgen]
impl NativeWholeMatch {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, keywords: &str) -> Result<Self> {
        let mut given = Keywords::parse(keywords)?;
        if given.has("decks") {
            return Err(cardrules::Error::from(cardrules::Conflict::MatchWithDecks).into());
        }
        let limit = |name: &str, value: &_| whole(name, value, 1..=LARGEST_NUMBER);
        let settings = MatchSettings {
            games: given.optional("games", limit)?,
            target_score: given.optional("targetScore", limit)?,
            seed: given.seed()?,
            growing_demon: given.is_set("growingDemon")?,
        };
        Ok(Self(for_kind!(kind(game)?, P => {
            settings.start(config::<P>(given.players::<P>()?, given.house_rules::<P>()?)?)?
        })))
    }

    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(Self(Match::from_json(text)?))
    }

    pub fn game(&self) -> NativeGame {
        NativeGame(self.0.game().clone())
    }

    /// All but the game.
    pub fn rest(self) -> NativeMatch {
        let (sheet, _, metadata) = Scoresheet::split(self.0);
        NativeMatch { sheet, metadata }
    }
}

/// A match without its present game, which each call is given.
#[wasm_bindgen]
pub struct NativeMatch {
    sheet: Scoresheet,
    metadata: Metadata,
}

impl NativeMatch {
    pub(crate) fn with(&self, game: &NativeGame) -> Match {
        self.sheet.with(game.0.clone(), self.metadata.clone())
    }
}

#[wasm_bindgen]
impl NativeMatch {
    #[wasm_bindgen(js_name = gameNumber)]
    pub fn game_number(&self, game: &NativeGame) -> f64 {
        self.with(game).game_number() as f64
    }

    #[wasm_bindgen(js_name = getGame)]
    pub fn get_game(&self, game: &NativeGame, number: &str) -> Result<NativeGame> {
        let series = self.with(game);
        let number = whole("number", &values::parse(number)?, 1..=series.game_number())?;
        Ok(NativeGame(series.get_game(number)?))
    }

    pub fn games(&self, game: &NativeGame) -> String {
        write(&self.with(game).games())
    }

    #[wasm_bindgen(js_name = targetScore)]
    pub fn target_score(&self, game: &NativeGame) -> String {
        write(&self.with(game).target_score())
    }

    pub fn results(&self, game: &NativeGame) -> String {
        write(&self.with(game).results())
    }

    pub fn totals(&self, game: &NativeGame) -> String {
        write(&self.with(game).totals())
    }

    #[wasm_bindgen(js_name = teamTotals)]
    pub fn team_totals(&self, game: &NativeGame) -> String {
        write(&self.with(game).team_totals())
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self, game: &NativeGame) -> bool {
        self.with(game).is_over()
    }

    pub fn winners(&self, game: &NativeGame) -> String {
        write(&self.with(game).winners())
    }

    pub fn metadata(&self) -> String {
        values::write_metadata(&self.metadata)
    }

    #[wasm_bindgen(js_name = setMetadata)]
    pub fn set_metadata(&mut self, text: &str) -> Result<()> {
        self.metadata = values::read_metadata(text)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&mut self, game: &NativeGame, changes: &str) -> Result<NativeGame> {
        let given = Keywords::parse(changes)?;
        let mut series = self.with(game);
        series.next_game_with(for_kind!(game.0.kind(), P => given.house_rules::<P>()?))?;
        let (sheet, next, _) = Scoresheet::split(series);
        self.sheet = sheet;
        Ok(NativeGame(next))
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self, game: &NativeGame, keywords: &str) -> Result<String> {
        let is_brief = Keywords::only(keywords, |given| given.is_set("brief"))?;
        let series = self.with(game);
        Ok(if is_brief { series.to_brief_json() } else { series.to_json() }?)
    }

    pub fn copy(&self, game: &NativeGame) -> NativeWholeMatch {
        NativeWholeMatch(self.with(game))
    }

    pub fn equals(&self, game: &NativeGame, other: &Self, other_game: &NativeGame) -> bool {
        self.with(game) == other.with(other_game)
    }
}
