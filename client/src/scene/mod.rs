//! What is seen and heard this frame: smoothed poses, effects, sounds and cameras. It reads a session's
//! world, and the renderer, the HUD and the mixer read it.

mod ambience;
mod camera;
mod crates;
mod effects;
mod figure;
mod items;
mod missiles;
mod motor;
mod paints;
mod particles;
mod props;
mod sounds;
mod spectator;
mod tanks;
mod tracks;
mod view;
mod wreck;

use std::collections::BTreeMap;
use std::f32::consts::PI;
use std::sync::Arc;

use glam::Vec3;
use treadfall_shared::protocol::{Banner, Element, PlayerInfo, Seats};
use treadfall_shared::sim::{PlayerId, Setting, Sight, TICK_SECONDS, TankId, Team, Tick};

pub use ambience::Ambience;
pub use camera::{Camera, Gaze};
pub use effects::{Light, Stain};
pub use figure::{Figure, Rig, WheelPose};
pub use paints::Palette;
pub use particles::Puff;
pub use sounds::{Noise, Sound, Source};
pub use spectator::Spectator;
pub use tracks::Mark;
pub use view::View;

use self::crates::Crates;
use self::effects::{Cause, Effects};
use self::missiles::Missiles;
use self::paints::Paints;
use self::props::Props;
use self::tanks::Tanks;
use crate::session::{Happening, World};
use crate::settings::Comfort;

pub struct Scene {
    pub setting: Setting,
    pub comfort: Comfort,
    /// It has the one view, while no seat is taken.
    pub spectator: Spectator,
    pub players: BTreeMap<PlayerId, PlayerInfo>,
    /// Seconds since the scene began.
    pub time: f32,
    /// One for each seat that is taken.
    pub views: Vec<View>,
    pub figures: Vec<Figure>,
    /// What the mode shows.
    pub elements: Vec<Element>,
    pub ambience: Ambience,
    paints: Paints,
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
    paints: Paints,
    /// Seconds from the start of the sight's tick, so at most zero.
    offset: f32,
    /// Seconds since the last frame.
    elapsed: f32,
    time: f32,
}

impl Scene {
    /// An arena with nobody in it yet.
    pub fn new(setting: Setting) -> Self {
        Self {
            effects: Effects::new(setting.arena.map()),
            setting,
            comfort: Comfort::default(),
            spectator: Spectator::default(),
            paints: Paints::new(Palette::default(), std::iter::empty()),
            players: BTreeMap::new(),
            time: 0.0,
            views: Vec::new(),
            figures: Vec::new(),
            elements: Vec::new(),
            ambience: Ambience::default(),
            tick: Tick::default(),
            tanks: Tanks::default(),
            missiles: Missiles::default(),
            crates: Crates::default(),
            props: Props::default(),
        }
    }

    /// Moves on by `elapsed` seconds, to `fraction` of the way through the world's last tick.
    pub fn update(&mut self, world: &World, fraction: f32, happenings: &[Happening], elapsed: f32) {
        let sight = world.sight();
        self.time += elapsed;
        self.ambience.advance(elapsed);
        let has_moved = !Arc::ptr_eq(&self.setting.arena, &sight.setting.arena);
        // Old light is a fair start for a map that has been saved again, but would blotch another.
        if self.setting.arena.map().name != sight.setting.arena.map().name {
            self.ambience = Ambience::default();
        }
        self.setting = sight.setting.clone();
        self.tick = sight.tick;
        if has_moved {
            self.empty();
        }

        self.players.clone_from(world.players());
        self.paints = Paints::new(self.comfort.palette, self.players.values());
        let is_spectator = world.seats().iter().all(Option::is_none);
        self.seat(&if is_spectator {
            [Some(self.spectator.followed), None, None, None]
        } else {
            *world.seats()
        });
        let moment = Moment {
            sight,
            paints: self.paints,
            offset: (fraction - 1.0) * TICK_SECONDS,
            elapsed,
            time: self.time,
        };

        self.effects.may_flash = self.comfort.flashes;
        self.effects.advance(elapsed);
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
        self.props.update(
            &moment,
            &world.props(),
            &mut self.figures,
            &mut self.effects.sounds,
        );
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
        for view in &mut self.views {
            view.follow(
                gazes.get(view.seat).copied().flatten(),
                &sight,
                &self.comfort,
                elapsed,
            );
            if let Some(free) = self.spectator.free {
                view.fly(free);
            }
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
        self.paints.of(
            player,
            self.players.get(&player).and_then(|player| player.team),
        )
    }

    pub fn team_paint(&self, team: Team) -> Vec3 {
        self.comfort.palette.team(team)
    }

    pub fn sounds(&self) -> &[Sound] {
        &self.effects.sounds.heard
    }

    /// Leaves only the arena in this frame.
    pub fn empty(&mut self) {
        self.figures.clear();
        self.tanks.forget_traces();
        self.effects = Effects::new(self.setting.arena.map());
    }

    /// The particles that cameras at `eyes` might see, but for the weather.
    pub fn puffs(&self, eyes: &[Vec3]) -> Vec<Puff> {
        self.effects.puffs(eyes).collect()
    }

    pub fn weather(&self, eye: Vec3) -> impl Iterator<Item = Puff> {
        self.effects.weather(eye)
    }

    pub fn stains(&self) -> impl Iterator<Item = Stain> {
        self.effects.stains()
    }

    pub fn marks(&self) -> impl Iterator<Item = Mark> {
        self.tanks.tracks.marks()
    }

    pub fn lights(&self) -> impl Iterator<Item = Light> {
        self.effects.lights()
    }

    /// Whether there is too little light at `point` to make out a tank.
    pub fn is_dark_at(&self, point: Vec3) -> bool {
        const DARK: f32 = 0.05;
        let arena = &self.setting.arena;
        let map = self.setting.arena.map();
        let around = self
            .ambience
            .now
            .as_ref()
            .map_or(map.sky.radiance, |baked| {
                baked.sample(point).iter().sum::<Vec3>() / 6.0
            });
        let is_dim = |light: Vec3| light.max_element() * map.mood.post.exposure < DARK;
        is_dim(around)
            && self
                .lights()
                .all(|light| light.position.distance(point) > 0.8 * light.reach)
            && (is_dim(map.sun.irradiance / PI)
                || arena
                    .ray(point, map.sun.direction.normalize(), 500.0)
                    .is_some())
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

    /// Those who stay keep their views.
    fn seat(&mut self, seats: &Seats) {
        self.views
            .retain(|view| seats[view.seat] == Some(view.player));
        for (seat, player) in seats
            .iter()
            .enumerate()
            .filter_map(|(seat, player)| Some((seat, (*player)?)))
        {
            match self.views.binary_search_by_key(&seat, |view| view.seat) {
                Ok(index) => self.views[index].rumble = 0.0,
                Err(index) => self.views.insert(index, View::new(seat, player)),
            }
        }
    }

    fn view_of(&mut self, tank: TankId) -> Option<&mut View> {
        let player = self.sight().tank(tank)?.status.player;
        self.views.iter_mut().find(|view| view.player == player)
    }

    fn react(&mut self, happening: &Happening, moment: &Moment) {
        match *happening {
            Happening::Launch(missile) => {
                self.tanks.fire(&missile, moment, &mut self.effects);
                if let Some(view) = self.view_of(missile.id.tank) {
                    view.rumble = view.rumble.max(0.4);
                }
            }
            Happening::Blast(position, _) => self.blast("explosion", position, 1.0),
            Happening::Destroyed(tank) => {
                self.tanks.wreck(&tank);
                self.blast("destruction", tank.motion.position, 1.7);
            }
            Happening::CrateGone(supply) => Crates::burst(&supply, moment, &mut self.effects),
            Happening::Corrected { tank, shift, turn } => self.tanks.correct(tank, shift, turn),
            Happening::PropCorrected(id, shift) => self.props.correct(id, shift),
            Happening::Effect(ref name, position, size) => self
                .effects
                .set_off(name, Cause::at(position).sized(size).tinted(self.earth())),
            Happening::Sound(ref name, position) => self.effects.sounds.play(
                name,
                Noise {
                    position,
                    ..Noise::EVERYWHERE
                },
            ),
            Happening::Hit(shooter) => {
                if let Some(position) = self.view_of(shooter).map(|view| view.subject) {
                    self.effects.sounds.play("confirm", Noise::at(position));
                }
            }
            Happening::Banner(
                _,
                Banner {
                    is_result: true, ..
                },
            ) => self.effects.sounds.play("fanfare", Noise::EVERYWHERE),
            Happening::Kill { .. }
            | Happening::Banner(..)
            | Happening::NoSeat(..)
            | Happening::Chat(_) => {}
        }
    }

    fn blast(&mut self, effect: &str, position: Vec3, force: f32) {
        self.effects
            .set_off(effect, Cause::at(position).tinted(self.earth()));
        for view in &mut self.views {
            view.shake(position, force);
        }
    }
}

/// The share of a gap that is closed in `elapsed` seconds, when about two thirds go every `lag`.
pub(crate) fn easing(elapsed: f32, lag: f32) -> f32 {
    1.0 - (-elapsed / lag).exp()
}
