//! A match.

use cardrules::internal::LARGEST_NUMBER;
use cardrules::{Config, Match, for_kind};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::game::NativeGame;
use crate::keywords::Keywords;
use crate::start::kind;
use crate::values::{self, whole, write};

#[wasm_bindgen]
pub struct NativeMatch(pub(crate) Match);

#[wasm_bindgen]
impl NativeMatch {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, keywords: &str) -> Result<Self> {
        let mut given = Keywords::parse(keywords)?;
        if given.has("decks") {
            return Err(Match::takes_no_decks().into());
        }
        let limit = |name: &str, value: &_| whole(name, value, 1..=LARGEST_NUMBER);
        let (games, target) =
            (given.optional("games", limit)?, given.optional("targetScore", limit)?);
        let (seed, grows) = (given.seed()?, given.is_set("growingDemon")?);
        let series = for_kind!(kind(game)?, P => {
            let config = Config::<P>::given(given.players::<P>()?, given.house_rules::<P>()?)?;
            Match::new(config, games, target, seed)?
        });
        Ok(Self(if grows { series.with_growing_demon()? } else { series }))
    }

    #[wasm_bindgen(js_name = fromJson)]
    pub fn from_json(text: &str) -> Result<Self> {
        Ok(Self(Match::from_json(text)?))
    }

    /// A copy, for the caller to play on.
    pub fn game(&self) -> NativeGame {
        NativeGame(self.0.game().clone())
    }

    /// Replaces the match's game with that copy, after the caller has played on it.
    #[wasm_bindgen(js_name = catchUp)]
    pub fn catch_up(&mut self, game: &NativeGame) {
        *self.0.game_mut() = game.0.clone();
    }

    #[wasm_bindgen(js_name = gameNumber)]
    pub fn game_number(&self) -> f64 {
        self.0.game_number() as f64
    }

    pub fn games(&self) -> String {
        write(&self.0.games())
    }

    #[wasm_bindgen(js_name = targetScore)]
    pub fn target_score(&self) -> String {
        write(&self.0.target_score())
    }

    pub fn results(&self) -> String {
        write(&self.0.results())
    }

    pub fn totals(&self) -> String {
        write(&self.0.totals())
    }

    #[wasm_bindgen(js_name = teamTotals)]
    pub fn team_totals(&self) -> String {
        write(&self.0.team_totals())
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    pub fn winners(&self) -> String {
        write(&self.0.winners())
    }

    pub fn metadata(&self) -> String {
        values::write_metadata(&self.0.metadata)
    }

    #[wasm_bindgen(js_name = setMetadata)]
    pub fn set_metadata(&mut self, text: &str) -> Result<()> {
        self.0.metadata = values::read_metadata(text)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = nextGame)]
    pub fn next_game(&mut self, changes: &str) -> Result<()> {
        let given = Keywords::parse(changes)?;
        let changes = for_kind!(self.0.game().kind(), P => given.house_rules::<P>()?);
        Ok(self.0.next_game_with(changes)?)
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self, keywords: &str) -> Result<String> {
        let is_brief = Keywords::only(keywords, |given| given.is_set("brief"))?;
        Ok(if is_brief { self.0.to_brief_json() } else { self.0.to_json() }?)
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
