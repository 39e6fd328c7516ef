//! The light on surfaces, in patches a few cells wide. Each patch traces its rays once and notes the
//! patches that they meet, so that any number of bounces is only arithmetic.

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3A};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::geometry::{Geometry, Hit, Side};
use super::grid::Grid;
use super::tracer::Tracer;
use super::walls::Survey;
use super::{Effort, Progress, spread};

/// A patch is this many cells wide, and wider the farther it is from any cell.
const WIDTH: f32 = 2.5;
/// A patch's rays start from at most this many places on it.
const MAX_SEEDS: usize = 32;
/// Bounces stop when no patch gains more than this share of its light.
const SETTLED: f32 = 4e-4;
const MAX_BOUNCES: usize = 200;

/// Floors and walls tend to lie on round numbers, and should not fall between two cubes.
const SHIFT: f32 = 0.37;

/// A cube of space, its size, and which of six ways the surface in it mostly faces.
type Key = ([i32; 3], u8, u8);

struct Patch {
    /// A little above its middle. Only places that can see this are part of it, or light would cross walls.
    anchor: Vec3A,
    normal: Vec3A,
    /// Places that are no farther than this below the anchor are known to see it.
    sure_depth: f32,
}

pub(super) struct Patches {
    grids: Vec<Grid>,
    index: FxHashMap<Key, u32>,
    patches: Vec<Patch>,
    /// On a white surface, without the sun's own.
    light: Vec<Vec3A>,
}

/// What a patch's rays found.
struct Sources {
    direct: Vec3A,
    /// Other patches, each with the share of its light that arrives.
    links: Vec<(u32, Vec3)>,
}

impl Patches {
    pub(super) fn bake(
        tracer: &Tracer,
        surveys: &[Survey],
        effort: Effort,
        progress: &Progress,
    ) -> Self {
        let grids = surveys.iter().map(|survey| survey.grid).collect();
        let mut this = Self {
            grids,
            index: FxHashMap::default(),
            patches: Vec::new(),
            light: Vec::new(),
        };
        // Emitters leave small bright spots, which take more seeds to find.
        let per_cell = effort.seeds_per_cell * if tracer.emitters.is_empty() { 1 } else { 2 };
        let mut seeds: Vec<_> = surveys
            .iter()
            .flat_map(|survey| this.sow(&tracer.geometry, survey, per_cell))
            .collect();
        seeds.par_sort_by_key(|seed| seed.0);
        let groups: Vec<_> = seeds
            .par_chunk_by(|a, b| a.0 == b.0)
            .map(|seeds| (seeds, this.settle(&tracer.geometry, seeds)))
            .collect();
        let mut starts = Vec::new();
        for (seeds, (patch, seen)) in groups {
            this.index.insert(seeds[0].0, this.patches.len() as u32);
            this.patches.push(patch);
            starts.push((
                seen,
                (seeds.len() as u32 * effort.rays_per_seed).clamp(effort.fewest_patch_rays, 256),
            ));
        }
        let sources = starts.par_iter().enumerate().map(|(index, (seeds, rays))| {
            this.gather(
                tracer,
                seeds,
                if progress.is_cancelled() { 0 } else { *rays },
                index,
            )
        });
        this.light = bounce(&sources.collect::<Vec<_>>());
        progress.advance(0.15 * effort.share);
        this
    }

    pub(super) fn light(&self, patch: u32) -> Vec3A {
        self.light[patch as usize]
    }

    pub(super) fn find(&self, hit: &Hit, geometry: &Geometry) -> Option<u32> {
        let index = *self.index.get(&self.key(hit))?;
        let patch = &self.patches[index as usize];
        let is_sure =
            (0.0..patch.sure_depth).contains(&(patch.anchor - hit.point).dot(patch.normal));
        (is_sure || geometry.sees(hit.point, patch.anchor)).then_some(index)
    }

    /// Places on surfaces, as many on each as its share of what the cells see.
    fn sow(&self, geometry: &Geometry, survey: &Survey, per_cell: usize) -> Vec<(Key, Hit)> {
        let cells = survey.grid.count();
        let seed = |number: usize| {
            let cell = Some(number % cells).filter(|&cell| !survey.is_buried(cell))?;
            let way = spread::on_sphere(spread::sequence(number as u32));
            let hit = geometry
                .trace(survey.grid.centre(cell), way)
                .filter(|hit| hit.side != Side::Back)?;
            Some((self.key(&hit), hit))
        };
        (0..cells * per_cell)
            .into_par_iter()
            .filter_map(seed)
            .collect()
    }

    /// Makes a patch around the most central of `seeds`, and returns it with those that are part of it.
    fn settle(&self, geometry: &Geometry, seeds: &[(Key, Hit)]) -> (Patch, Vec<Hit>) {
        let (cube, level, facing) = seeds[0].0;
        let hits = seeds.iter().map(|seed| seed.1);
        let middle = hits.clone().map(|hit| hit.point).sum::<Vec3A>() / seeds.len() as f32;
        let central = hits
            .clone()
            .min_by_key(|hit| hit.point.distance_squared(middle).to_bits())
            .unwrap_or(seeds[0].1);
        let width = self.width(level);
        let normal = central.normal;
        let lift = geometry
            .trace(central.point, normal)
            .map_or(f32::MAX, |roof| roof.distance / 2.0)
            .min(0.25 * width);
        let anchor = central.point + normal * lift;

        // Any wall across the patch hides at least one of its corners.
        let axis = usize::from(facing % 3);
        let corners = [(0.0, 0.0), (0.0, 1.0), (1.0, 0.0), (1.0, 1.0)].map(|(a, b)| {
            let within = Vec3A::AXES[(axis + 1) % 3] * a + Vec3A::AXES[(axis + 2) % 3] * b;
            let corner = (glam::IVec3::from(cube).as_vec3a() + within - SHIFT) * width;
            corner + Vec3A::AXES[axis] * (anchor - corner).dot(normal) / normal[axis]
        });
        let is_open = corners.iter().all(|&corner| geometry.sees(anchor, corner));
        let sure_depth = if is_open { 1.5 * lift } else { 0.0 };
        let spaced = hits
            .step_by(seeds.len().div_ceil(MAX_SEEDS))
            .filter(|hit| hit.point != central.point);
        let seen = spaced
            .filter(|hit| geometry.sees(hit.point, anchor))
            .chain([central]);
        (
            Patch {
                anchor,
                normal,
                sure_depth,
            },
            seen.collect(),
        )
    }

    fn gather(&self, tracer: &Tracer, seeds: &[Hit], rays: u32, number: usize) -> Sources {
        let mut rng = Rng::with_seed(number as u64);
        let shift = Vec3::new(rng.f32(), rng.f32(), rng.f32());
        let mut sources = Sources {
            direct: Vec3A::ZERO,
            links: Vec::with_capacity(rays as usize),
        };
        for (ray, seed) in (0..rays).zip(seeds.iter().cycle()) {
            let way = spread::above(
                seed.normal,
                spread::lattice(ray, rays, Vec2::new(shift.x, shift.y)),
            );
            let path = tracer.see(self, (seed.point, seed.normal), way, &mut rng);
            let emitted =
                tracer.emitted_on(seed.point, seed.normal, spread::in_cube(ray, rays, shift));
            sources.direct += (path.found + emitted) / rays as f32;
            sources.links.extend(
                path.end
                    .map(|(patch, share)| (patch, Vec3::from(share / rays as f32))),
            );
        }
        sources
    }

    #[inline]
    fn key(&self, hit: &Hit) -> Key {
        let wanted = self
            .grids
            .iter()
            .map(|grid| WIDTH * grid.typical_cell() + 0.4 * grid.distance_to(hit.point));
        let level = ((1.4 * wanted.fold(f32::MAX, f32::min) / self.width(0)) as u32)
            .max(1)
            .ilog2() as u8;
        let axis = hit.normal.abs().max_position();
        let cube = (hit.point / self.width(level) + SHIFT).floor().as_ivec3();
        (
            cube.into(),
            level,
            axis as u8 + 3 * u8::from(hit.normal[axis] < 0.0),
        )
    }

    /// The grids come finest first.
    fn width(&self, level: u8) -> f32 {
        WIDTH * self.grids[0].typical_cell() * (1_u32 << level) as f32
    }
}

/// Passes light along the links, one bounce at a time, until no more of it matters.
fn bounce(sources: &[Sources]) -> Vec<Vec3A> {
    let mut light: Vec<_> = sources.iter().map(|sources| sources.direct).collect();
    for _ in 0..MAX_BOUNCES {
        let arriving = |sources: &Sources| {
            sources
                .links
                .iter()
                .fold(sources.direct, |sum, &(from, share)| {
                    sum + light[from as usize] * Vec3A::from(share)
                })
        };
        let next: Vec<_> = sources.par_iter().map(arriving).collect();
        let is_settled = next
            .iter()
            .zip(&light)
            .all(|(new, old)| (new - old).cmple(new * SETTLED + 1e-6).all());
        light = next;
        if is_settled {
            break;
        }
    }
    light
}
