#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| cardrules_fuzz::client::network(input));
