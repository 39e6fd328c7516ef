//! Puts the pieces together into the things that a player can run.

mod autopilot;
mod bakery;
mod browser;
mod cache;
mod game;
mod hosting;
mod local;
mod presenter;
mod rehearsal;
mod remote;
mod screenshot;
mod shell;
mod survey;
mod swarm;
mod template;
mod window;

use treadfall_shared::protocol::{Entrant, Hello};

pub use autopilot::Autopilot;
pub use bakery::{BakeReport, Baking, bake_and_sample, cores};
pub use browser::{Browser, Found};
pub use cache::{DownloadCache, LightCache};
pub use game::Online;
pub use local::Local;
pub use presenter::Presenter;
pub use rehearsal::{Bench, BenchReport};
pub use remote::Remote;
pub use screenshot::Screenshot;
pub use shell::Shell;
pub use swarm::{SwarmReport, swarm};
pub use template::{new_map, new_mod};
pub use window::open_window;

/// Asks for a seat for each player. They are all called `name`, which the server numbers, or Player 1 and so on.
pub fn hello(players: usize, name: Option<&str>, tank: Option<String>) -> Hello {
    let usual = |number| {
        if players == 1 {
            "Player".to_owned()
        } else {
            format!("Player {number}")
        }
    };
    let entrant = |number| Entrant {
        name: name.map_or_else(|| usual(number), str::to_owned),
        tank: tank.clone(),
        ..Entrant::default()
    };
    Hello {
        watcher: name.unwrap_or("Player").into(),
        entrants: std::array::from_fn(|seat| (seat < players).then(|| entrant(seat + 1))),
        ..Hello::default()
    }
}
