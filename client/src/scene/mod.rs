//! What is seen this frame: smoothed poses, effects and cameras. It reads a session's world, and the
//! renderer and the HUD read it.

mod ambience;
mod camera;
mod crates;
mod effects;
mod figure;

mod missiles;
mod particles;
mod props;
mod tanks;
mod view;

use std::collections::BTreeMap;

use glam::Vec3;
use treadfall_shared::protocol::{Element, PlayerInfo};
use treadfall_shared::sim::{PlayerId, Setting, Sight, TICK_SECONDS, Tick};

pub use ambience::Ambience;
pub use camera::{Camera, Gaze};

pub use effects::Light;
pub use figure::{Figure, Rig, WheelPose, paint, team_paint};
pub use particles::{Glow, Puff};
pub use view::View;

use self::crates::Crates;
use self::effects::Effects;
use self::missiles::Missiles;
use self::props::Props;
use self::tanks::Tanks;
use crate::session::{Happening, World};

pub struct Scene {
    pub setting: Setting,
    pub players: BTreeMap<PlayerId, PlayerInfo>,
    /// Seconds since the scene began.
    pub time: f32,
    /// One for each seat.
    pub views: Vec<View>,
    pub figures: Vec<Figure>,
    /// What the mode shows.
    pub elements: Vec<Element>,
    pub ambience: Ambience,
    tick: Tick,
    tanks: Tanks,
    missiles: Missiles,
    crates: Crates,
    props: Props,
    effects: Effects,
}

/// One frame's place in time, which falls between two ticks.
#[derive(Clone, Copy)]
struct Moment<'a> {
    sight: Sight<'a>,
    /// Seconds from the start of the sight's tick, so at most zero.
    offset: f32,
    /// Seconds since the last frame.
    elapsed: f32,
    time: f32,
}

impl Scene {
    /// An arena with nobody in it yet.
    pub fn new(setting: Setting) -> Self {
        let (
            players,
            time,
            views,
            figures,
            ambience,
            tick,
            tanks,
            missiles,
            crates,
            effects,
            props,
            elements,
        ) = Default::default();
        Self {
            setting,
            players,
            time,
            views,
            figures,
            ambience,
            tick,
            tanks,
            missiles,
            crates,
            effects,
            props,
            elements,
        }
    }

    /// Moves on by `elapsed` seconds, to `fraction` of the way through the world's last tick.
    pub fn update(&mut self, world: &World, fraction: f32, happenings: &[Happening], elapsed: f32) {
        let sight = world.sight();
        self.time += elapsed;
        self.ambience.advance(elapsed);
        (self.setting, self.tick) = (sight.setting.clone(), sight.tick);

        self.players.clone_from(world.players());
        self.views
            .resize_with(world.seats().len(), || View::new(PlayerId::default()));
        for (view, &player) in self.views.iter_mut().zip(world.seats()) {
            view.player = player;
        }
        let moment = Moment {
            sight,
            offset: (fraction - 1.0) * TICK_SECONDS,
            elapsed,
            time: self.time,
        };

        self.effects.advance(elapsed, &self.setting.arena);
        for happening in happenings {
            self.react(happening, &moment);
        }
        self.figures.clear();
        let dust = self.earth();
        self.tanks
            .update(&moment, dust, &mut self.figures, &mut self.effects);
        self.missiles.update(
            &moment,
            &world.missiles(),
            &mut self.figures,
            &mut self.effects,
        );
        self.crates
            .update(&moment, dust, &mut self.figures, &mut self.effects);
        self.props
            .update(&moment, &world.props(), &mut self.figures);
        self.elements = world.elements().cloned().collect();
        self.figures.extend(self.items());
    }

    /// Points each seat's camera along its gaze or, with none, along its barrel.
    pub fn look(&mut self, gazes: &[Option<Gaze>], elapsed: f32) {
        let sight = Sight {
            tick: self.tick,
            setting: &self.setting,
            tanks: self.tanks.drawn(),
            crates: &[],
        };
        for (seat, view) in self.views.iter_mut().enumerate() {
            view.follow(gazes.get(seat).copied().flatten(), &sight, elapsed);
        }
    }

    /// The tanks as they are drawn.
    pub fn sight(&self) -> Sight<'_> {
        Sight {
            tick: self.tick,
            setting: &self.setting,
            tanks: self.tanks.drawn(),
            crates: self.crates.known(),
        }
    }

    pub fn name(&self, player: PlayerId) -> &str {
        self.players.get(&player).map_or("", |player| &player.name)
    }

    pub fn paint(&self, player: PlayerId) -> Vec3 {
        paint(
            player,
            self.players.get(&player).and_then(|player| player.team),
        )
    }

    /// Leaves only the arena in this frame.
    pub fn empty(&mut self) {
        self.figures.clear();
        self.effects = Effects::default();
    }

    pub fn puffs(&self) -> impl Iterator<Item = Puff> {
        self.effects.particles.puffs()
    }

    pub fn glows(&self) -> impl Iterator<Item = Glow> {
        self.effects.lights().map(Light::glow)
    }

    pub fn lights(&self) -> impl Iterator<Item = Light> {
        self.effects.lights()
    }

    /// The colour of dust.
    pub fn earth(&self) -> Vec3 {
        let arena = &self.setting.arena;
        if arena.terrain().is_some() {
            arena.map().palette.crest
        } else {
            Vec3::new(0.5, 0.46, 0.4)
        }
    }

    fn react(&mut self, happening: &Happening, moment: &Moment) {
        match *happening {
            Happening::Launch(missile) => self.tanks.fire(&missile, moment, &mut self.effects),
            Happening::Blast(position) => self.blast(position, 1.0),
            Happening::Destroyed(tank) => {
                self.tanks.wreck(&tank);
                self.blast(tank.motion.position, 1.7);
            }
            Happening::CrateGone(supply) => Crates::burst(&supply, moment, &mut self.effects),
            Happening::Corrected { tank, shift, turn } => self.tanks.correct(tank, shift, turn),
            Happening::PropCorrected(id, shift) => self.props.correct(id, shift),
            Happening::Hit(_) | Happening::Kill { .. } | Happening::Banner(..) => {}
        }
    }

    fn blast(&mut self, position: Vec3, size: f32) {
        self.effects.explosion(position, size, self.earth() * 0.75);
        self.views
            .iter_mut()
            .for_each(|view| view.shake(position, size));
    }
}

/// The share of a gap that is closed in `elapsed` seconds, when about two thirds go every `lag`.
pub(crate) fn easing(elapsed: f32, lag: f32) -> f32 {
    1.0 - (-elapsed / lag).exp()
}
