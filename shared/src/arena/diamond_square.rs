//! Rolling hills by the diamond-square method.

use fastrand::Rng;

/// Cells between the first random samples. It is fixed, so a larger arena has more hills rather
/// than wider ones.
const FIRST_STEP: usize = 32;

pub(super) struct Hills {
    heights: Vec<f32>,
    side: usize,
}

impl Hills {
    /// Heights of about -1 to 1, for a grid of at least `cells` by `cells`.
    pub(super) fn generate(cells: usize, roughness: f32, rng: &mut Rng) -> Self {
        let side = cells.next_multiple_of(FIRST_STEP) + 1;
        let mut hills = Self {
            heights: vec![0.0; side * side],
            side,
        };
        let mut jolt = |size: f32| (rng.f32() * 2.0 - 1.0) * size;
        for (x, z) in hills.lattice(0, 0, FIRST_STEP) {
            hills.heights[x * side + z] = jolt(1.0);
        }
        let (mut step, mut size) = (FIRST_STEP, roughness);
        while step > 1 {
            let half = step / 2;
            for (x, z) in hills.lattice(half, half, step) {
                let corners = [(-1, -1), (1, -1), (-1, 1), (1, 1)];
                hills.heights[x * side + z] = hills.mean(x, z, half, corners) + jolt(size);
            }
            for (x, z) in hills
                .lattice(half, 0, step)
                .chain(hills.lattice(0, half, step))
            {
                let diamond = [(-1, 0), (1, 0), (0, -1), (0, 1)];
                hills.heights[x * side + z] = hills.mean(x, z, half, diamond) + jolt(size);
            }
            (step, size) = (half, size * roughness);
        }
        hills.soften();
        hills
    }

    pub(super) fn height(&self, [x, z]: [usize; 2]) -> f32 {
        self.heights[x * self.side + z]
    }

    /// Rounds off the spikes that the method leaves on its first samples.
    fn soften(&mut self) {
        for stride in [1, self.side].repeat(4) {
            let rough = self.heights.clone();
            for index in stride..rough.len() - stride {
                self.heights[index] =
                    (rough[index - stride] + rough[index] + rough[index + stride]) / 3.0;
            }
        }
    }

    fn lattice(
        &self,
        x: usize,
        z: usize,
        step: usize,
    ) -> impl Iterator<Item = (usize, usize)> + use<> {
        let side = self.side;
        (x..side)
            .step_by(step)
            .flat_map(move |x| (z..side).step_by(step).map(move |z| (x, z)))
    }

    /// The mean of those neighbours, `reach` cells away, that are on the grid.
    fn mean(&self, x: usize, z: usize, reach: usize, directions: [(isize, isize); 4]) -> f32 {
        let shift = |index: usize, direction: isize| {
            index
                .checked_add_signed(direction * reach as isize)
                .filter(|&index| index < self.side)
        };
        let neighbours = directions
            .into_iter()
            .filter_map(|(dx, dz)| Some(self.height([shift(x, dx)?, shift(z, dz)?])));
        let (sum, count) = neighbours.fold((0.0, 0.0), |(sum, count), h| (sum + h, count + 1.0));
        sum / count
    }
}
