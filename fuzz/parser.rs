//! Fuzzes the parser that PARSER names.
#![no_main]

use std::sync::LazyLock;

use touchmove::fuzzing::{PARSERS, Parser};

static PARSER: LazyLock<Parser> = LazyLock::new(|| {
    let name = std::env::var("PARSER").unwrap_or_default();
    PARSERS.iter().find(|parser| parser.0 == name).expect("PARSER names a folder of fixtures/fuzz").1
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| PARSER(input));
