//! The colours of players and teams, in linear RGB.

use glam::Vec3;
use treadfall_shared::protocol::{COLOURS, MAX_PLAYERS, PlayerInfo};
use treadfall_shared::sim::{PlayerId, Team};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Palette {
    #[default]
    Standard,
    /// For eyes that confuse red with green
    RedGreen,
    /// For eyes that confuse blue with yellow
    BlueYellow,
}

type Paint = (&'static str, [f32; 3]);

/// Each stands out from sand. The first four differ in lightness too, where hue cannot be relied on.
const PAINTS: [[Paint; COLOURS as usize]; 3] = [
    [
        ("Blue", [0.04, 0.3, 0.9]),
        ("Red", [0.85, 0.06, 0.04]),
        ("Green", [0.08, 0.55, 0.12]),
        ("Purple", [0.45, 0.1, 0.75]),
        ("Teal", [0.02, 0.6, 0.62]),
        ("Pink", [0.92, 0.2, 0.5]),
        ("White", [0.82, 0.84, 0.88]),
        ("Lime", [0.55, 0.72, 0.03]),
    ],
    [
        ("Blue", [0.0, 0.17, 0.85]),
        ("Orange", [0.85, 0.17, 0.0]),
        ("White", [0.88, 0.88, 0.88]),
        ("Charcoal", [0.05, 0.05, 0.06]),
        ("Sky", [0.2, 0.58, 1.0]),
        ("Yellow", [0.95, 0.85, 0.02]),
        ("Navy", [0.02, 0.02, 0.3]),
        ("Grey", [0.27, 0.25, 0.3]),
    ],
    [
        ("Azure", [0.0, 0.42, 0.75]),
        ("Red", [0.85, 0.02, 0.03]),
        ("White", [0.88, 0.88, 0.88]),
        ("Charcoal", [0.05, 0.05, 0.06]),
        ("Pine", [0.0, 0.13, 0.14]),
        ("Pink", [1.0, 0.33, 0.45]),
        ("Maroon", [0.22, 0.0, 0.03]),
        ("Grey", [0.28, 0.26, 0.28]),
    ],
];

impl Palette {
    /// Its name, and the colour itself.
    pub fn colour(self, index: u8) -> (&'static str, Vec3) {
        let (name, colour) = PAINTS[self as usize][usize::from(index % COLOURS)];
        (name, colour.into())
    }

    pub fn team(self, team: Team) -> Vec3 {
        let index = match (team, self) {
            (Team::Yellow, Self::Standard) => return Vec3::new(0.9, 0.65, 0.03),
            (Team::Blue, _) => 0,
            (Team::Red, _) => 1,
            (Team::Green, _) => 2,
            (Team::Yellow, _) => 3,
        };
        self.colour(index).1
    }
}

#[derive(Clone, Copy)]
pub(super) struct Paints {
    palette: Palette,
    /// By player.
    colours: [u8; MAX_PLAYERS],
}

impl Paints {
    pub(super) fn new<'a>(palette: Palette, players: impl Iterator<Item = &'a PlayerInfo>) -> Self {
        let mut colours = [0; MAX_PLAYERS];
        for player in players {
            colours[usize::from(player.id.0)] = player.colour;
        }
        Self { palette, colours }
    }

    pub(super) fn of(&self, player: PlayerId, team: Option<Team>) -> Vec3 {
        let own = self.palette.colour(self.colours[usize::from(player.0)]).1;
        team.map_or(own, |team| self.palette.team(team))
    }
}
