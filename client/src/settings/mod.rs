//! What the players have chosen, and the file that keeps it.

mod choices;
mod dials;
mod profile;
mod seats;

use std::net::SocketAddr;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use treadfall_server::word;
use treadfall_shared::home::Home;
use treadfall_shared::protocol::MAX_SEATS;

pub use choices::Choices;
pub use dials::Dial;
pub use profile::Profile;
pub(crate) use seats::for_each_seat;

use crate::input::Keyboards;
use crate::render::{Graphics, Quality};
use crate::scene::{Camera, Palette};
use crate::ui::Stacking;

const FILE: &str = "settings.toml";
const MOST_RECENT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Settings {
    /// The newest first.
    pub recent_servers: Vec<String>,
    /// Where a match that is hosted from the menu listens, if not on the usual port of every interface.
    pub host_address: Option<SocketAddr>,
    /// One that lists servers and introduces players to them, or none if this is empty.
    pub directory: String,
    pub display: Display,
    pub comfort: Comfort,
    pub volume: Volumes,
    #[serde(rename = "match")]
    pub choices: Choices,
    /// One for each seat.
    #[serde(deserialize_with = "for_each_seat")]
    pub players: [Profile; MAX_SEATS],
    pub keyboards: Keyboards,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Display {
    pub fullscreen: bool,
    pub vsync: bool,
    #[serde(with = "word")]
    pub quality: Quality,
    /// These two are in percent.
    pub render_scale: f32,
    pub ui_scale: f32,
    #[serde(with = "word")]
    pub two_views: Stacking,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Comfort {
    pub field_of_view: f32,
    #[serde(with = "word")]
    pub palette: Palette,
    pub screen_shake: bool,
    pub flashes: bool,
}

/// In percent.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Volumes {
    pub master: f32,
    pub effects: f32,
    pub ambience: f32,
    pub menus: f32,
}

impl Default for Display {
    fn default() -> Self {
        Self {
            fullscreen: false,
            vsync: true,
            quality: Quality::default(),
            render_scale: 100.0,
            ui_scale: 100.0,
            two_views: Stacking::default(),
        }
    }
}

impl Default for Comfort {
    fn default() -> Self {
        Self {
            field_of_view: Camera::USUAL_FIELD,
            palette: Palette::default(),
            screen_shake: true,
            flashes: true,
        }
    }
}

impl Default for Volumes {
    fn default() -> Self {
        Self {
            master: 90.0,
            effects: 100.0,
            ambience: 100.0,
            menus: 100.0,
        }
    }
}

impl Display {
    pub fn graphics(&self) -> Graphics {
        Graphics {
            quality: self.quality,
            render_scale: self.render_scale / 100.0,
        }
    }
}

impl Settings {
    pub fn load(home: &Home) -> Result<Self> {
        let mut settings: Self = home.load(FILE)?.unwrap_or_default();
        settings
            .check()
            .with_context(|| home.path(FILE).display().to_string())?;
        Ok(settings)
    }

    /// A file that cannot be read is somebody's work, and is left as it is.
    pub fn save(&self, home: &Home) -> Result<()> {
        Self::load(home)?;
        home.update(FILE, |_| Ok(self.clone())).map(drop)
    }

    pub fn remember_server(&mut self, address: &str) {
        self.recent_servers.retain(|known| known != address);
        self.recent_servers.insert(0, address.into());
        self.recent_servers.truncate(MOST_RECENT);
    }

    fn check(&mut self) -> Result<()> {
        Dial::check_all(&Display::DIALS, &mut self.display)?;
        Dial::check_all(&Comfort::DIALS, &mut self.comfort)?;
        Dial::check_all(&Volumes::DIALS, &mut self.volume)?;
        self.choices.check()?;
        self.players.iter_mut().try_for_each(Profile::check)
    }
}
