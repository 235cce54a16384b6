#![no_main]

libfuzzer_sys::fuzz_target!(|input: &str| cardrules_fuzz::notation::card(input));
