//! Follows a ray to find the light that comes back along it.

use std::f32::consts::PI;

use fastrand::Rng;
use glam::{Vec2, Vec3, Vec3A};
use treadfall_shared::content::Map;

use super::emitters::{Emitters, Spark};
use super::geometry::{Geometry, Side};
use super::patches::Patches;
use super::{lamps, spread};

pub(super) struct Tracer<'a> {
    pub(super) geometry: Geometry<'a>,
    pub(super) emitters: Emitters,
    to_sun: Vec3A,
    /// On a white surface that faces the sun.
    sunlight: Vec3A,
    pub(super) sky: Vec3A,
}

/// What a ray sees.
pub(super) struct Seen {
    pub(super) distance: f32,
    /// For a ray from mid-air: of the triangle that it meets first, and that triangle's area.
    pub(super) glow: Vec3A,
    pub(super) area: f32,
    /// All its other light is this, and a share of the light on the patch where its path ends.
    pub(super) found: Vec3A,
    pub(super) end: Option<(u32, Vec3A)>,
}

impl Seen {
    pub(super) fn reflected(&self, patches: &Patches) -> Vec3A {
        self.end.map_or(self.found, |(patch, share)| {
            self.found + share * patches.light(patch)
        })
    }
}

impl<'a> Tracer<'a> {
    pub(super) fn new(geometry: Geometry<'a>, map: &Map) -> Self {
        Self {
            emitters: Emitters::new(&geometry, lamps::of(map, &geometry)),
            geometry,
            to_sun: map.sun.direction.normalize().into(),
            sunlight: (map.sun.irradiance / PI).into(),
            sky: map.sky.radiance.into(),
        }
    }

    /// Bounces until it meets a patch, whose light stands for all the bounces after that. It starts
    /// from a point and its surface's normal, which is zero in mid-air.
    pub(super) fn see(
        &self,
        patches: &Patches,
        (mut origin, mut normal): (Vec3A, Vec3A),
        mut direction: Vec3A,
        rng: &mut Rng,
    ) -> Seen {
        let mut seen = Seen {
            distance: f32::MAX,
            glow: Vec3A::ZERO,
            area: 0.0,
            found: Vec3A::ZERO,
            end: None,
        };
        let mut share = Vec3A::ONE;
        loop {
            let Some(hit) = self.geometry.trace(origin, direction) else {
                seen.found += share * self.sky;
                break;
            };
            let look = self.geometry.look_at(&hit);
            if normal == Vec3A::ZERO {
                seen.distance = hit.distance;
                seen.glow = look.glow;
                seen.area = hit.area;
            } else if look.glow != Vec3A::ZERO {
                seen.found += share * look.glow * self.emitters.unaimed_share(origin, normal, &hit);
            }
            if hit.side == Side::Back {
                break;
            }
            share *= look.albedo;
            seen.found += share * self.sunlight_on(hit.point, hit.normal);
            seen.end = patches
                .find(&hit, &self.geometry)
                .map(|patch| (patch, share));
            if seen.end.is_some() {
                break;
            }
            seen.found += share
                * self.emitted_on(
                    hit.point,
                    hit.normal,
                    Vec3::new(rng.f32(), rng.f32(), rng.f32()),
                );
            // A faint path goes on only sometimes, and then counts for more.
            let survival = (2.0 * share.max_element()).min(1.0);
            if rng.f32() >= survival {
                break;
            }
            share /= survival;
            (origin, normal, direction) = (
                hit.point,
                hit.normal,
                spread::above(hit.normal, Vec2::new(rng.f32(), rng.f32())),
            );
        }
        seen
    }

    pub(super) fn sunlight_on(&self, point: Vec3A, normal: Vec3A) -> Vec3A {
        let light = self.sunlight * normal.dot(self.to_sun);
        let is_lit =
            light.max_element() > 0.0 && self.geometry.is_clear(point, self.to_sun, f32::MAX);
        if is_lit { light } else { Vec3A::ZERO }
    }

    /// One estimate of the emitters' light on a white surface.
    pub(super) fn emitted_on(&self, point: Vec3A, normal: Vec3A, dice: Vec3) -> Vec3A {
        self.spark(point, normal, dice)
            .map_or(Vec3A::ZERO, |spark| spark.light_on(point, normal))
    }

    /// A point on an emitter that `point` can see, as [`Emitters::aim`] chooses it.
    pub(super) fn spark(&self, point: Vec3A, normal: Vec3A, dice: Vec3) -> Option<Spark> {
        let spark = self.emitters.aim(&self.geometry, point, normal, dice)?;
        let (direction, distance) = (Vec3A::from(spark.position) - point).normalize_and_length();
        // The ray stops short, so as not to meet the emitter itself.
        (direction.dot(normal) >= 0.0
            && self
                .geometry
                .is_clear(point, direction, distance * 0.999 - 2e-3))
        .then_some(spark)
    }
}
