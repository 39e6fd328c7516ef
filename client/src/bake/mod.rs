//! Bakes an arena's light, by tracing rays on the processor: the sky, lamps, glowing surfaces, and every
//! bounce of those and of the sun. It uses rayon's current pool, and any number of threads gives the
//! same result.

mod baked;
mod bvh;
mod emitters;
mod fit;
mod gather;
mod geometry;
mod grid;
mod lamps;
mod oven;
mod paint;
mod patches;
mod progress;
mod reflections;
mod spread;
mod tracer;
mod volume;
mod walls;

use glam::{Vec3, Vec3A};
use treadfall_shared::arena::{Arena, Bounds};
use treadfall_shared::content::LightVolume;

pub use baked::Baked;
pub use grid::Grid;
pub use progress::Progress;
pub use reflections::Reflection;
pub use volume::{Cell, Volume};

use self::geometry::{Geometry, Ground};
use self::oven::{Effort, Oven};
use self::tracer::Tracer;

/// Changes whenever the same arena would bake differently, or [`Baked`] changes its layout.
pub const VERSION: u32 = 1;

/// A map that says nothing of light gets a fill, if most of its floor has less light than this.
const UNLIT: f32 = 0.04;
const FILL: Vec3A = Vec3A::new(0.16, 0.17, 0.2);

/// `floors` finds places that tanks can reach, and is asked only if the map leaves something open.
/// `on_rough` gets a first result long before the last. `None` is for a bake that was cancelled.
pub fn bake(
    arena: &Arena,
    floors: impl FnOnce() -> Vec<Vec3> + Send,
    progress: &Progress,
    on_rough: impl FnOnce(Baked),
) -> Option<Baked> {
    let (map, ground) = (arena.map(), Ground::of(arena));
    let grid = |&LightVolume { min, max, cells }| Grid::new(Bounds { min, max }, cells);
    let named: Vec<_> = map.light_volumes.iter().map(grid).collect();
    let lit = Bounds::around(
        named
            .iter()
            .map(Grid::bounds)
            .chain([arena.playable()])
            .flat_map(Bounds::corners),
    )?;
    let near = lit.grown(Vec3::splat(lit.size().max_element() / 2.0));
    let needs_floors = named.is_empty() || !map.is_light_given;
    let (tracer, floors) = rayon::join(
        || Tracer::new(Geometry::new(arena, &ground, near), map),
        || if needs_floors { floors() } else { Vec::new() },
    );
    let mut grids = if named.is_empty() {
        fit::grids(arena, &floors)
    } else {
        named
    };
    grids.sort_by(|a, b| a.typical_cell().total_cmp(&b.typical_cell()));

    let mut oven = Oven {
        tracer,
        grids,
        progress,
        fill: Vec3A::ZERO,
    };
    let mut rough = oven.bake(Effort::ROUGH);
    if !map.is_light_given && is_unlit(&floors, &rough, &oven.tracer) {
        oven.fill = FILL;
        rough = oven.bake(Effort::ROUGH);
    }
    let unless_cancelled = |baked| (!progress.is_cancelled()).then_some(baked);
    on_rough(unless_cancelled(rough)?);
    unless_cancelled(oven.bake(Effort::FULL))
}

fn is_unlit(floors: &[Vec3], baked: &Baked, tracer: &Tracer) -> bool {
    let some = floors
        .iter()
        .step_by(floors.len() / 256 + 1)
        .map(|&floor| floor + Vec3::Y);
    let light = |point: Vec3| {
        baked.sample(point).iter().sum::<Vec3>() / 6.0
            + Vec3::from(tracer.sunlight_on(point.into(), Vec3A::Y))
    };
    2 * some
        .clone()
        .filter(|&point| light(point).max_element() < UNLIT)
        .count()
        > some.count()
}
