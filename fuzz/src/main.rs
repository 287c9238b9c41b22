#![no_main]

use std::sync::LazyLock;

use passlight_fuzz::{Target, target_named};

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("PASSLIGHT_FUZZ_TARGET").unwrap_or_default();
    target_named(&name).expect("PASSLIGHT_FUZZ_TARGET names one of the targets in lib.rs")
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    (*TARGET)(bytes);
});
