//! A client, and what can be worked out from a view.

use cardrules::{Client, Move};
use cardrules_value_buffer::{self as value_buffer, Address};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::game::NativeGame;
use crate::keywords::Keywords;
use crate::values::{number, write};

#[wasm_bindgen]
pub struct NativeClient(Client);

#[wasm_bindgen]
impl NativeClient {
    #[wasm_bindgen(constructor)]
    pub fn new(keywords: &str) -> Result<Self> {
        let wait = Keywords::only(keywords, |given| {
            given.or("resendAfter", Client::RESEND_AFTER, number)
        })?;
        Ok(Self(Client::new(wait)?))
    }

    pub fn view(&self) -> Address {
        value_buffer::value(&self.0.view())
    }

    pub fn predicted(&mut self) -> Address {
        value_buffer::value(&self.0.predicted())
    }

    pub fn unknown(&mut self) -> String {
        write(&self.0.unknown())
    }

    #[wasm_bindgen(js_name = gameNumber)]
    pub fn game_number(&self) -> String {
        write(&self.0.game_number())
    }

    pub fn status(&self) -> String {
        write(&self.0.status())
    }

    #[wasm_bindgen(js_name = statusAt)]
    pub fn status_at(&self, now: f64) -> Result<String> {
        Ok(write(&self.0.status_at(now)?))
    }

    #[wasm_bindgen(js_name = wakeAt)]
    pub fn wake_at(&self) -> Option<f64> {
        self.0.wake_at()
    }

    #[wasm_bindgen(js_name = takeUpdates)]
    pub fn take_updates(&mut self) -> String {
        write(&self.0.take_updates())
    }

    pub fn connect(&mut self, now: f64) -> Result<String> {
        Ok(write(&self.0.connect(now)?))
    }

    pub fn receive(&mut self, message: &str, now: f64) -> Result<String> {
        Ok(write(&self.0.receive(message, now)?))
    }

    pub fn play(&mut self, mv: &str, now: f64) -> Result<String> {
        Ok(write(&self.0.play(mv.parse::<Move>()?, now)?))
    }

    pub fn stuck(&mut self, now: f64, keywords: &str) -> Result<String> {
        let withdraw = Keywords::only(keywords, |given| given.is_set("withdraw"))?;
        Ok(write(&self.0.stuck(withdraw, now)?))
    }

    pub fn join(&mut self, now: f64) -> Result<String> {
        Ok(write(&self.0.join(now)?))
    }

    pub fn tick(&mut self, now: f64) -> Result<String> {
        Ok(write(&self.0.tick(now)?))
    }
}

#[wasm_bindgen(js_name = viewAfter)]
pub fn view_after(view: &str, events: Vec<String>) -> Result<String> {
    Ok(write(&cardrules::internal::view_after(view, &events)?))
}

#[wasm_bindgen(js_name = viewSample)]
pub fn view_sample(view: &str, keywords: &str) -> Result<NativeGame> {
    let seed = Keywords::only(keywords, Keywords::seed)?;
    Ok(NativeGame(cardrules::internal::view_sample(view, seed)?))
}
