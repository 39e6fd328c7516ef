//! Mods: the API, the sandbox, data, looks, stacking, and that the guide is true.

mod api;
mod data;
mod guide;
mod sandbox;
mod stacking;
mod thinning;

use treadfall_server::Match;

use crate::harness::Scenario;

fn load_error(scenario: Scenario) -> String {
    format!(
        "{:#}",
        Match::new(scenario.setup)
            .err()
            .expect("the match is refused")
    )
}
