//! What a player or a mapper can choose about the picture.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Graphics {
    pub quality: Quality,
    pub render_scale: f32,
}

#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct GraphicsFlags {
    /// [default: high, or in a window as in the settings]
    #[arg(long, value_enum, ignore_case = true)]
    pub quality: Option<Quality>,
    /// Draw the match at this share of the window's resolution, from 0.25 to 2
    #[arg(long, value_name = "SHARE", value_parser = render_scale)]
    pub render_scale: Option<f32>,
}

impl GraphicsFlags {
    pub fn over(self, usual: Graphics) -> Graphics {
        Graphics {
            quality: self.quality.unwrap_or(usual.quality),
            render_scale: self.render_scale.unwrap_or(usual.render_scale),
        }
    }
}

impl From<Quality> for Graphics {
    fn from(quality: Quality) -> Self {
        Self {
            quality,
            render_scale: 1.0,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Quality {
    /// Coarser light and models, with no bloom and no smoothing of edges
    Low,
    /// Every effect, with light and shadow at half the resolution
    Medium,
    /// Every effect, with moving lights and shadows at full resolution
    #[default]
    High,
}

impl Quality {
    /// Baked light is read once for each square of this many pixels a side.
    pub(super) fn light_step(self) -> u32 {
        [4, 2, 2][self as usize]
    }

    /// How many pixels a simpler model may differ by.
    pub(super) fn slack(self) -> f32 {
        [4.0, 2.0, 1.2][self as usize]
    }

    /// Texels along a side of the figures' shadow map, for each pixel along a view's diagonal.
    pub(super) fn shadow_texels(self) -> f32 {
        [0.5, 0.8, 1.1][self as usize]
    }
}

/// What a mapper can look at in place of the game's own picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Inspection {
    #[default]
    Normal,
    /// What collides, coloured by surface
    Collision,
    /// The light alone, on neutral grey
    Light,
    /// The same, with a ball for each baked cell
    Probes,
}

impl Inspection {
    pub fn next(self) -> Self {
        let all = <Self as clap::ValueEnum>::value_variants();
        all[(self as usize + 1) % all.len()]
    }
}

fn render_scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.25..=2.0).contains(scale))
        .ok_or("give a number from 0.25 to 2")
}
