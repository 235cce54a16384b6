//! A game of any kind.

use cardrules::internal::arguments::{bad_move_count, bad_seat};
use cardrules::internal::events_of;
use cardrules::{AnyGame, Entry, Move, Position, Refusal, for_game};
use cardrules_value_buffer::{self as value_buffer, Address};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::keywords::Keywords;
use crate::values::{self, natural, show_number, write};

#[wasm_bindgen]
pub struct NativeGame(pub(crate) AnyGame);

/// Converts a seat, which the core then checks against the number of players.
#[inline]
pub fn seat_in(game: &AnyGame, seat: f64) -> Result<usize> {
    natural(seat).ok_or_else(|| bad_seat(game.players(), &show_number(seat)).into())
}

/// The arguments of an `IllegalMove` that is handed back rather than thrown.
fn with_message(refusal: Refusal) -> (String, Refusal) {
    (refusal.to_string(), refusal)
}

impl NativeGame {
    fn viewer(&self, seat: Option<f64>) -> Result<Option<usize>> {
        seat.map(|seat| seat_in(&self.0, seat)).transpose()
    }

    fn past_count(&self, name: &str, count: f64) -> Result<usize> {
        let bad = || bad_move_count(name, self.0.move_count(), &show_number(count));
        Ok(natural(count).ok_or_else(bad)?)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        Ok(for_game!(&self.0, game => game.parse_notation(text))?)
    }

    fn attempt(
        &self,
        seat: f64,
        mv: &str,
        keywords: Option<String>,
    ) -> Result<(Entry, Option<usize>)> {
        let entry = Entry::by(seat_in(&self.0, seat)?, self.read_move(mv)?);
        let Some(keywords) = keywords else { return Ok((entry, None)) };
        let seen = Keywords::only(&keywords, |given| given.optional("seen", values::number))?;
        Ok((entry, seen.map(|seen| self.past_count("seen", seen)).transpose()?))
    }

    fn refusal(&self, seat: f64, mv: &str, keywords: Option<String>) -> Result<Option<Refusal>> {
        let (entry, seen) = self.attempt(seat, mv, keywords)?;
        Ok(for_game!(&self.0, game => game.why_illegal(entry, seen))?)
    }

    fn submit(&mut self, entry: Entry, seen: Option<usize>) -> Result<()> {
        Ok(for_game!(&mut self.0, game => game.submit(entry, seen))?)
    }
}

#[wasm_bindgen]
impl NativeGame {
    pub fn name(&self) -> String {
        self.0.kind().name().into()
    }

    pub fn players(&self) -> usize {
        self.0.players()
    }

    pub fn options(&self) -> String {
        for_game!(&self.0, game => write(game.position().options()))
    }

    #[wasm_bindgen(js_name = toMove)]
    pub fn to_move(&self) -> Address {
        value_buffer::to_move(&self.0)
    }

    pub fn phase(&self) -> String {
        <&str>::from(self.0.phase()).into()
    }

    #[wasm_bindgen(js_name = isOver)]
    pub fn is_over(&self) -> bool {
        self.0.is_over()
    }

    pub fn end(&self) -> String {
        write(&for_game!(&self.0, game => game.position().end()))
    }

    pub fn scores(&self) -> String {
        write(&self.0.scores())
    }

    pub fn winners(&self) -> String {
        write(&self.0.winners())
    }

    #[wasm_bindgen(js_name = moveCount)]
    pub fn move_count(&self) -> usize {
        self.0.move_count()
    }

    pub fn history(&self) -> String {
        let pair = |entry: Entry| (entry.seat, entry.mv);
        write(&for_game!(&self.0, game => game.history().map(pair).collect::<Vec<_>>()))
    }

    pub fn times(&self) -> String {
        write(&for_game!(&self.0, game => game.times()))
    }

    #[wasm_bindgen(js_name = byBot)]
    pub fn by_bot(&self) -> String {
        write(&for_game!(&self.0, game => game.by_bot()))
    }

    #[wasm_bindgen(js_name = lastMoveRevealed)]
    pub fn last_move_revealed(&self) -> bool {
        for_game!(&self.0, game => game.last_move_revealed())
    }

    pub fn metadata(&self) -> String {
        values::write_metadata(for_game!(&self.0, game => &game.metadata))
    }

    #[wasm_bindgen(js_name = setMetadata)]
    pub fn set_metadata(&mut self, text: &str) -> Result<()> {
        *for_game!(&mut self.0, game => &mut game.metadata) = values::read_metadata(text)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = legalMoves)]
    pub fn legal_moves(&self, seat: f64) -> Result<Address> {
        let seat = seat_in(&self.0, seat)?;
        for_game!(&self.0, game => game.check_seat(seat))?;
        Ok(value_buffer::legal_moves(&self.0, seat))
    }

    /// Plays a move by the index of its string, which then need not be copied in.
    #[wasm_bindgen(js_name = playKnown)]
    pub fn play_known(&mut self, seat: f64, index: usize) -> Result<()> {
        let seat = seat_in(&self.0, seat)?;
        let mv = value_buffer::move_at(index)?;
        Ok(for_game!(&mut self.0, game => game.play(seat, mv))?)
    }

    pub fn play(&mut self, seat: f64, mv: &str, keywords: Option<String>) -> Result<()> {
        let (entry, seen) = self.attempt(seat, mv, keywords)?;
        self.submit(entry, seen)
    }

    #[wasm_bindgen(js_name = isLegal)]
    pub fn is_legal(&self, seat: f64, mv: &str, keywords: Option<String>) -> Result<bool> {
        Ok(self.refusal(seat, mv, keywords)?.is_none())
    }

    #[wasm_bindgen(js_name = whyIllegal)]
    pub fn why_illegal(&self, seat: f64, mv: &str, keywords: Option<String>) -> Result<String> {
        Ok(write(&self.refusal(seat, mv, keywords)?.map(with_message)))
    }

    pub fn parse(&self, seat: f64, text: &str) -> Result<String> {
        let seat = seat_in(&self.0, seat)?;
        Ok(for_game!(&self.0, game => game.parse(seat, text))?.to_string())
    }

    /// Each seat in the order tried, with its refusal.
    #[wasm_bindgen(js_name = playTogether)]
    pub fn play_together(&mut self, moves: &str, keywords: &str) -> Result<String> {
        let read = |mv: &_| self.read_move(values::text("a move", mv)?);
        let moves = values::by_seat("moves", &values::parse(moves)?, read)?;
        let seed = Keywords::only(keywords, Keywords::seed)?;
        let settled = for_game!(&mut self.0, game => game.play_together(&moves, seed))?;
        let outcome = |(seat, refusal): (_, Option<_>)| (seat, refusal.map(with_message));
        Ok(write(&settled.into_iter().map(outcome).collect::<Vec<_>>()))
    }

    pub fn stop(&mut self) -> Result<()> {
        self.submit(Entry::by_host(Move::Stop), None)
    }

    pub fn shift(&mut self) -> Result<()> {
        self.submit(Entry::by_host(Move::Shift), None)
    }

    pub fn undo(&mut self) -> Result<String> {
        let entry = for_game!(&mut self.0, game => game.undo())?;
        Ok(write(&(entry.seat, entry.mv)))
    }

    pub fn view(&self, seat: Option<f64>) -> Result<Address> {
        let viewer = self.viewer(seat)?;
        Ok(for_game!(&self.0, game => value_buffer::value(&game.view(viewer)?)))
    }

    /// The events of at most `max_moves` moves.
    pub fn events(&self, seat: Option<f64>, since: f64, max_moves: usize) -> Result<String> {
        let viewer = self.viewer(seat)?;
        let since = self.past_count("since", since)?;
        Ok(for_game!(&self.0, game => write(&events_of(game, viewer, since, max_moves)?)))
    }

    pub fn sample(&self, seat: f64, keywords: &str) -> Result<Self> {
        let seat = seat_in(&self.0, seat)?;
        let seed = Keywords::only(keywords, Keywords::seed)?;
        Ok(Self(for_game!(&self.0, game => game.sample(seat, seed)?.into())))
    }

    pub fn decks(&self) -> String {
        match for_game!(&self.0, game => game.decks()) {
            Some(decks) => write(&decks.iter().map(|deck| &deck.cards()[..]).collect::<Vec<_>>()),
            None => "null".into(),
        }
    }

    #[wasm_bindgen(js_name = toPosition)]
    pub fn to_position(&self) -> String {
        for_game!(&self.0, game => write(&game.position().to_setup()))
    }

    #[wasm_bindgen(js_name = toJson)]
    pub fn to_json(&self) -> Result<String> {
        Ok(self.0.to_json()?)
    }

    #[wasm_bindgen(js_name = toRecord)]
    pub fn to_record(&self) -> Result<String> {
        Ok(self.0.to_record()?)
    }

    #[wasm_bindgen(js_name = checkInvariants)]
    pub fn check_invariants(&self) -> Result<()> {
        Ok(for_game!(&self.0, game => game.check_invariants())?)
    }

    pub fn at(&self, count: f64) -> Result<Self> {
        let count = self.past_count("n", count)?;
        Ok(Self(for_game!(&self.0, game => game.at(count)?.into())))
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
