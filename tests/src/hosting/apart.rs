//! Runs the tests of refusals and of abuse in a network namespace of their own.

use crate::harness::Host;

const TESTS: [&str; 3] = [
    "a_wrong_password_and_a_server_with_the_wrong_key",
    "only_an_authorised_admin_commands",
    "a_match_of_8_keeps_its_tick_rate",
];

#[test]
#[ignore = "needs root and iproute2, for a network namespace"]
fn strangers_are_refused_and_a_pest_is_harmless_in_a_namespace() {
    let host = Host::isolated();
    let tests = std::env::current_exe().unwrap();
    let outcome = host
        .start(&format!(
            "env --chdir={} {} --include-ignored --test-threads=1 {}",
            env!("CARGO_MANIFEST_DIR"),
            tests.display(),
            TESTS.join(" ")
        ))
        .finish();
    assert!(
        outcome.status == Some(0) && outcome.output.contains("ok. 3 passed"),
        "{}{}",
        outcome.output,
        outcome.log
    );
}
