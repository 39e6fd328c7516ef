//! Hands libFuzzer the target that `FUZZ_TARGET` names. `run` builds and starts this.

#![no_main]

use std::sync::LazyLock;

use treadfall_tests::fuzzing::{TARGETS, Target, distort_numbers};

static TARGET: LazyLock<&Target> = LazyLock::new(|| {
    let name = std::env::var("FUZZ_TARGET").unwrap_or_default();
    let found = TARGETS.iter().find(|target| target.name == name);
    found.unwrap_or_else(|| panic!("choose among {:?}", TARGETS.map(|target| target.name)))
});

fn prepare() {
    // libFuzzer's hook would also abort at the panics of decoders, which the game catches.
    drop(std::panic::take_hook());
    for (number, seed) in (TARGET.seeds)().iter().enumerate() {
        std::fs::write(format!("corpus/seed-{number}"), seed).expect("there is a corpus folder");
    }
}

libfuzzer_sys::fuzz_target!(init: prepare(), |input: &[u8]| {
    (TARGET.feed)(input);
});

libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, most: usize, seed: u32| {
    let distorted = distort_numbers(&input[..size], &mut fastrand::Rng::with_seed(seed.into()));
    if seed.is_multiple_of(2) || distorted.len() > most || distorted == input[..size] {
        return libfuzzer_sys::fuzzer_mutate(input, size, most);
    }
    input[..distorted.len()].copy_from_slice(&distorted);
    distorted.len()
});
