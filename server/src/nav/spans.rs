//! Cuts the collision geometry into columns, each a stack of solid spans with air between them.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use treadfall_shared::arena::{Arena, Heightmap};
use treadfall_shared::content::Surface;

/// Columns are this many metres wide, or as much wider as keeps within the limits after it.
const MESH_CELL: f32 = 1.0;
const TERRAIN_CELL: f32 = 1.5;
const MAX_COLUMNS: f32 = 360_000.0;
const MAX_CUTS: f32 = 30_000_000.0;
const MAX_LAYERS: usize = 24;
/// The tangent of 38°, which a tank climbs with something in hand.
pub(super) const STEEPEST: f32 = 0.78;
/// Tops that are this close in height are one floor.
const FLUSH: f32 = 0.2;
const NONE: u32 = u32::MAX;

pub(super) struct Grid {
    origin: Vec2,
    pub(super) cell: f32,
    pub(super) size: IVec2,
}

impl Grid {
    pub(super) fn over(arena: &Arena) -> Self {
        let bounds = arena.playable();
        let solids = arena.solids();
        let size = bounds.size().xz();
        // Each triangle is cut once for each column under it.
        let covered = solids
            .iter()
            .flat_map(|solids| solids.triangles())
            .map(|([a, b, c], _)| {
                let extent = (a.max(b).max(c) - a.min(b).min(c)).xz().min(size);
                ((b - a).cross(c - a).y.abs() / 2.0).min(extent.element_product())
                    + extent.element_sum()
            });
        // What is strewn on terrain has wide lanes around it.
        let finest = if arena.map().solids.is_some() {
            MESH_CELL
        } else {
            TERRAIN_CELL
        };
        let coarsening =
            (covered.sum::<f32>() / MAX_CUTS).max((size.element_product() / MAX_COLUMNS).sqrt());
        let cell = finest.max(coarsening);
        // Walls tend to stand on whole metres, and should not fall between two columns.
        Self {
            origin: bounds.min.xz() - 0.53 * cell,
            cell,
            size: (size / cell).as_ivec2() + 2,
        }
    }

    pub(super) fn column_at(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.cell)
            .floor()
            .clamp(Vec2::splat(-1e6), Vec2::splat(1e6))
            .as_ivec2()
    }

    pub(super) fn centre(&self, column: IVec2) -> Vec2 {
        self.origin + (column.as_vec2() + 0.5) * self.cell
    }

    pub(super) fn index(&self, column: IVec2) -> Option<usize> {
        (column.cmpge(IVec2::ZERO).all() && column.cmplt(self.size).all())
            .then(|| (column.y * self.size.x + column.x) as usize)
    }

    /// In the order of their indices.
    pub(super) fn columns(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |z| (0..size.x).map(move |x| IVec2::new(x, z)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) bottom: f32,
    pub(super) top: f32,
    /// The tangent of its top's slope.
    pub(super) slope: f32,
    pub(super) surface: Surface,
    /// Whether its top is the back of a triangle, and whether its bottom is.
    pub(super) is_top_inverted: bool,
    pub(super) is_bottom_inverted: bool,
    above: u32,
}

impl Span {
    fn join(self, other: Self) -> Self {
        let is_flush = (self.top - other.top).abs() < FLUSH;
        // Of two tops that are one floor, the drivable one counts, then the one that faces up, then
        // the higher, and a special surface laid exactly on the ground wins over it.
        let rank = |span: &Self| {
            (
                is_flush && span.slope <= STEEPEST,
                is_flush && !span.is_top_inverted,
                span.top,
                span.surface,
            )
        };
        let upper = if rank(&self) > rank(&other) {
            self
        } else {
            other
        };
        let is_bottom_inverted = if self.bottom < other.bottom {
            self
        } else {
            other
        }
        .is_bottom_inverted;
        Self {
            bottom: self.bottom.min(other.bottom),
            top: self.top.max(other.top),
            is_bottom_inverted,
            ..upper
        }
    }
}

pub(super) struct Spans {
    /// Each column's lowest span.
    lowest: Vec<u32>,
    pool: Vec<Span>,
    spare: Vec<u32>,
    /// Air that is less tall than this is as good as solid.
    headroom: f32,
}

impl Spans {
    pub(super) fn of(arena: &Arena, grid: &Grid, headroom: f32) -> Self {
        let lowest = vec![NONE; grid.size.element_product() as usize];
        let mut spans = Self {
            lowest,
            pool: Vec::new(),
            spare: Vec::new(),
            headroom,
        };
        if let Some(terrain) = arena.terrain() {
            spans.add_terrain(terrain, grid);
        }
        for (corners, surface) in arena.solids().iter().flat_map(|solids| solids.triangles()) {
            spans.add_triangle(corners, surface, grid);
        }
        spans
    }

    /// From the lowest up.
    pub(super) fn in_column(&self, index: usize) -> impl Iterator<Item = &Span> {
        std::iter::successors(self.pool.get(self.lowest[index] as usize), |span| {
            self.pool.get(span.above as usize)
        })
    }

    fn add_terrain(&mut self, terrain: &Heightmap, grid: &Grid) {
        for (index, column) in grid
            .columns()
            .enumerate()
            .filter(|&(_, column)| terrain.covers(grid.centre(column)))
        {
            let [east, south, west, north] = super::DIRECTIONS.map(|way| {
                terrain.height_at(grid.centre(column) + way.as_vec2() * grid.cell / 2.0)
            });
            let top = east.max(south).max(west).max(north);
            let slope = Vec2::new(east - west, south - north).length() / grid.cell;
            let surface = Surface::default();
            self.add(
                index,
                Span {
                    bottom: f32::MIN,
                    top,
                    slope,
                    surface,
                    is_top_inverted: false,
                    is_bottom_inverted: false,
                    above: NONE,
                },
            );
        }
    }

    fn add_triangle(&mut self, [a, b, c]: [Vec3; 3], surface: Surface, grid: &Grid) {
        let normal = (b - a).cross(c - a);
        let slope = normal.xz().length() / normal.y.abs().max(1e-9);
        let is_top_inverted = normal.y < 0.0;
        let is_bottom_inverted = normal.y > 0.0 && slope <= STEEPEST;
        let mut rest = Polygon::default();
        [a, b, c].into_iter().for_each(|corner| {
            rest.push(
                (corner - Vec3::new(grid.origin.x, 0.0, grid.origin.y))
                    / Vec3::new(grid.cell, 1.0, grid.cell),
            )
        });
        for (z, row) in rest.slices(2, grid.size.y) {
            for (x, piece) in row.slices(0, grid.size.x) {
                let (bottom, top) = piece.extent(1);
                let span = Span {
                    bottom,
                    top,
                    slope,
                    surface,
                    is_top_inverted,
                    is_bottom_inverted,
                    above: NONE,
                };
                self.add((z * grid.size.x + x) as usize, span);
            }
        }
    }

    /// Puts a span in its column, joining it with those that leave no room for a tank between.
    fn add(&mut self, column: usize, mut span: Span) {
        let mut below = NONE;
        let mut next = self.lowest[column];
        let mut layers = 0;
        while let Some(&other) = self
            .pool
            .get(next as usize)
            .filter(|other| other.bottom < span.top + self.headroom)
        {
            if other.top + self.headroom <= span.bottom && layers < MAX_LAYERS {
                (below, layers) = (next, layers + 1);
            } else {
                span = span.join(other);
                self.spare.push(next);
            }
            next = other.above;
        }
        span.above = next;
        let place = self.spare.pop().unwrap_or(self.pool.len() as u32);
        match self.pool.get_mut(place as usize) {
            Some(reused) => *reused = span,
            None => self.pool.push(span),
        }
        *self
            .pool
            .get_mut(below as usize)
            .map_or(&mut self.lowest[column], |below| &mut below.above) = place;
    }
}

/// A triangle that has been cut to a row or a column. X and Z are in columns.
#[derive(Clone, Copy, Default)]
struct Polygon {
    corners: [Vec3; 8],
    count: usize,
}

impl Polygon {
    fn push(&mut self, corner: Vec3) {
        if let Some(place) = self.corners.get_mut(self.count) {
            (*place, self.count) = (corner, self.count + 1);
        }
    }

    fn extent(&self, axis: usize) -> (f32, f32) {
        self.corners[..self.count]
            .iter()
            .fold((f32::MAX, f32::MIN), |(min, max), corner| {
                (min.min(corner[axis]), max.max(corner[axis]))
            })
    }

    /// Its pieces between whole numbers along `axis`, from 0 up to `end`.
    fn slices(self, axis: usize, end: i32) -> impl Iterator<Item = (i32, Self)> {
        let (min, max) = self.extent(axis);
        let mut rest = if min < 0.0 {
            self.split(axis, 0.0).1
        } else {
            self
        };
        let pieces =
            ((min.floor() as i32).max(0)..=(max.floor() as i32).min(end - 1)).map(move |index| {
                let cut = (index + 1) as f32;
                let (piece, beyond) = if max < cut {
                    (rest, rest)
                } else {
                    rest.split(axis, cut)
                };
                rest = beyond;
                (index, piece)
            });
        pieces.filter(|(_, piece)| piece.count > 0)
    }

    /// The part before `cut`, and the part after.
    fn split(&self, axis: usize, cut: f32) -> (Self, Self) {
        let mut parts = [Self::default(); 2];
        for index in 0..self.count {
            let from = self.corners[index];
            let to = self.corners[(index + 1) % self.count];
            let is_after = from[axis] >= cut;
            parts[usize::from(is_after)].push(from);
            if is_after != (to[axis] >= cut) {
                let crossing = from.lerp(to, (cut - from[axis]) / (to[axis] - from[axis]));
                for part in parts.iter_mut() {
                    part.push(crossing);
                }
            }
        }
        parts.into()
    }
}
