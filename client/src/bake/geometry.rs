//! All that is drawn of an arena, as rays see it.

use glam::{Vec2, Vec3A, Vec4};
use treadfall_shared::arena::{Arena, Bounds};
use treadfall_shared::content::{Alpha, Material, Piece, Vertex};

use super::bvh::Bvh;
use super::paint::{Look, Paints};

/// Terrain with more cells than this along a side is traced more coarsely.
const TERRAIN_CELLS: usize = 192;

struct Part<'a> {
    piece: &'a Piece,
    material: &'a Material,
    mean: Look,
    /// Whether it looks the same all over.
    is_plain: bool,
}

pub(super) struct Geometry<'a> {
    bvh: Bvh,
    parts: Vec<Part<'a>>,
    /// For each triangle: its part, and its place in that part's piece.
    faces: Vec<(u32, u32)>,
    paints: Paints,
    has_holes: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub(super) distance: f32,
    /// Just off the surface, so that rays can start from it.
    pub(super) point: Vec3A,
    /// Towards the side that the ray came from.
    pub(super) normal: Vec3A,
    pub(super) area: f32,
    pub(super) side: Side,
    pub(super) triangle: u32,
    place: Vec2,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Front,
    /// Of a double-sided material, which looks like its front.
    Reverse,
    /// Of any other, which is black.
    Back,
}

/// A triangle that glows.
pub(super) struct Glower {
    pub(super) triangle: u32,
    pub(super) corners: [Vec3A; 3],
    pub(super) mean_glow: Vec3A,
    pub(super) is_double_sided: bool,
}

impl<'a> Geometry<'a> {
    /// What lies wholly outside `within` is backdrop, such as a sky box, and is left out.
    pub(super) fn new(arena: &'a Arena, ground: &'a Ground, within: Bounds) -> Self {
        let model = &arena.map().model;
        let pieces = arena
            .map()
            .drawn()
            .chain(&ground.strewn)
            .map(|piece| (piece, &model.materials[piece.material]));
        let pieces: Vec<_> = pieces.chain([(&ground.piece, &ground.material)]).collect();
        let is_near = |[a, b, c]: &[Vec3A; 3]| {
            a.min(*b).min(*c).cmple(within.max.into()).all()
                && a.max(*b).max(*c).cmpge(within.min.into()).all()
        };
        let mut faces = Vec::new();
        let mut triangles = Vec::new();
        for (part, (piece, _)) in (0..).zip(&pieces) {
            for (index, corners) in (0..).zip(piece.corners()) {
                let corners = corners.map(Vec3A::from);
                if is_near(&corners) {
                    faces.push((part, index));
                    triangles.push(corners);
                }
            }
        }
        let (bvh, paints) = rayon::join(|| Bvh::build(&triangles), || Paints::of(model));
        let part = |(piece, material): (&'a Piece, &'a Material)| Part {
            piece,
            material,
            mean: paints.look(material, None),
            is_plain: material.colour_map.or(material.emission_map).is_none()
                && piece
                    .vertices
                    .iter()
                    .all(|vertex| vertex.colour == [1.0; 4]),
        };
        let parts: Vec<_> = pieces.into_iter().map(part).collect();
        let has_holes = parts
            .iter()
            .any(|part| part.material.alpha != Alpha::Opaque);
        Self {
            bvh,
            parts,
            faces,
            paints,
            has_holes,
        }
    }

    /// `direction` has a length of one.
    pub(super) fn trace(&self, origin: Vec3A, direction: Vec3A) -> Option<Hit> {
        let crossing = self
            .bvh
            .cast::<false>(origin, direction, f32::MAX, |triangle, place| {
                self.stops(triangle, place)
            })?;
        let length = crossing.normal.length();
        let (normal, side) = match crossing.normal.dot(direction) < 0.0 {
            true => (crossing.normal / length, Side::Front),
            false if self.part(crossing.triangle).material.is_double_sided => {
                (crossing.normal / -length, Side::Reverse)
            }
            false => (crossing.normal / -length, Side::Back),
        };
        // Stepping back along the ray as well keeps the point out of the next wall, in a corner.
        let gap = 1e-3 + 2e-6 * (origin.abs().max_element() + crossing.distance);
        let point =
            origin + direction * (crossing.distance - 2.0 * gap).max(0.0) + normal * gap * 0.5;
        Some(Hit {
            distance: crossing.distance,
            point,
            normal,
            area: length / 2.0,
            side,
            triangle: crossing.triangle,
            place: crossing.place,
        })
    }

    pub(super) fn is_clear(&self, origin: Vec3A, direction: Vec3A, reach: f32) -> bool {
        self.bvh
            .cast::<true>(origin, direction, reach, |triangle, place| {
                self.stops(triangle, place)
            })
            .is_none()
    }

    pub(super) fn sees(&self, from: Vec3A, to: Vec3A) -> bool {
        let (direction, reach) = (to - from).normalize_and_length();
        self.is_clear(from, direction, reach)
    }

    pub(super) fn look_at(&self, hit: &Hit) -> Look {
        if hit.side == Side::Back {
            Look::default()
        } else {
            self.look(hit.triangle, hit.place)
        }
    }

    /// `place` is the weights of the triangle's second and third corners.
    pub(super) fn look(&self, triangle: u32, place: Vec2) -> Look {
        let part = self.part(triangle);
        if part.is_plain {
            return part.mean;
        }
        let [a, b, c] = self.vertices(triangle);
        let first = 1.0 - place.x - place.y;
        let between = Vertex {
            uvs: [0, 1].map(|set| a.uvs[set] * first + b.uvs[set] * place.x + c.uvs[set] * place.y),
            colour: (Vec4::from(a.colour) * first
                + Vec4::from(b.colour) * place.x
                + Vec4::from(c.colour) * place.y)
                .into(),
            ..*a
        };
        self.paints.look(part.material, Some(&between))
    }

    pub(super) fn glowers(&self) -> impl Iterator<Item = Glower> {
        let glowing = (0..self.faces.len() as u32)
            .filter(|&triangle| self.part(triangle).mean.glow != Vec3A::ZERO);
        glowing.map(|triangle| Glower {
            triangle,
            corners: self.vertices(triangle).map(|vertex| vertex.position.into()),
            mean_glow: self.part(triangle).mean.glow,
            is_double_sided: self.part(triangle).material.is_double_sided,
        })
    }

    /// What is partly see-through stops a share of the rays, chosen by the low bits of where they cross.
    #[inline]
    fn stops(&self, triangle: u32, place: Vec2) -> bool {
        let chance = || {
            (place.x.to_bits() ^ place.y.to_bits()).wrapping_mul(0x9e37_79b9) as f32
                / 2_f32.powi(32)
        };
        !self.has_holes
            || self.part(triangle).material.alpha == Alpha::Opaque
            || chance() < self.look(triangle, place).opacity
    }

    fn part(&self, triangle: u32) -> &Part<'a> {
        &self.parts[self.faces[triangle as usize].0 as usize]
    }

    fn vertices(&self, triangle: u32) -> [&Vertex; 3] {
        let piece = self.part(triangle).piece;
        piece.triangles[self.faces[triangle as usize].1 as usize]
            .map(|index| &piece.vertices[index as usize])
    }
}

/// An arena's terrain as a mesh, in about the colours that it is drawn in, and what is strewn on it.
pub(super) struct Ground {
    piece: Piece,
    material: Material,
    strewn: Vec<Piece>,
}

impl Ground {
    pub(super) fn of(arena: &Arena) -> Self {
        let mut piece = Piece::default();
        let palette = &arena.map().palette;
        if let Some(terrain) = arena.terrain() {
            let [xs, zs] = terrain.cells().map(|cells| {
                (0..cells)
                    .step_by(cells.div_ceil(TERRAIN_CELLS))
                    .chain([cells])
                    .collect::<Vec<_>>()
            });
            let vertex = |x: usize, z: usize| {
                let is_rock = terrain.normal(x, z).y < 0.73;
                let colour = if is_rock {
                    palette.cliff.lerp(palette.strata, 0.3)
                } else {
                    palette.hollow.lerp(palette.crest, 0.55)
                };
                Vertex {
                    colour: colour.extend(1.0).into(),
                    ..Vertex::at(terrain.sample(x, z))
                }
            };
            piece.vertices = xs
                .iter()
                .flat_map(|&x| zs.iter().map(move |&z| vertex(x, z)))
                .collect();
            let row = zs.len() as u32;
            let firsts =
                (0..piece.vertices.len() as u32 - row).filter(|first| first % row != row - 1);
            piece.triangles = firsts
                .flat_map(|n| [[n, n + 1, n + row], [n + 1, n + row + 1, n + row]])
                .collect();
        }
        Self {
            piece,
            material: Material::plain("", Vec4::ONE),
            strewn: arena.strewn_pieces(),
        }
    }
}
