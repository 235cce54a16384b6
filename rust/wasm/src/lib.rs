//! The private WebAssembly module of the `cardrules` JavaScript package. It converts, and holds no
//! rules.
//!
//! The classes in `js/` pass it nothing but numbers, strings and its own objects, so none of a
//! caller's code runs beneath it. Data crosses as JSON text, or on the way out in a buffer of
//! numbers.

// Each module uses only those above it.
mod failure;

mod values;

mod keywords;

mod game;

mod start;

mod bots;

mod review;

mod matches;

mod table;

mod client;

mod words;

use wasm_bindgen::prelude::*;

/// The core's limits, for `js/` to apply before it copies anything in.
#[wasm_bindgen]
pub fn limits() -> String {
    let limits = serde_json::json!({
        "depth": cardrules::internal::MAX_DEPTH,
        "messageBytes": cardrules::internal::MAX_MESSAGE_BYTES,
        "requestBytes": cardrules::internal::MAX_REQUEST_BYTES,
    });
    limits.to_string()
}

#[wasm_bindgen(js_name = checkFileSize)]
pub fn check_file_size(bytes: f64) -> failure::Result<()> {
    Ok(cardrules::internal::check_file_size(bytes as usize)?)
}

/// One of the strings that the value buffer refers to.
#[wasm_bindgen(js_name = stringAt)]
pub fn string_at(index: usize) -> String {
    cardrules_value_buffer::string_at(index)
}

/// Grows the memory until this many bytes are free in one piece, if it can. It never shrinks.
#[wasm_bindgen(js_name = reserveMemory)]
pub fn reserve_memory(bytes: usize) {
    let mut room = Vec::<u8>::new();
    if room.try_reserve_exact(bytes).is_ok() {
        // The compiler would remove an allocation that nothing uses.
        std::hint::black_box(room);
    }
}
