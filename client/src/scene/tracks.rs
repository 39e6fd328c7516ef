//! The marks that wheels leave on the ground.

use std::collections::VecDeque;

use glam::Vec3;
use treadfall_shared::arena::Hit;

/// Metres along each mark. A wheel that has gone much farther has jumped.
const LENGTH: f32 = 1.1;
const SECONDS: f32 = 12.0;
const MAX_MARKS: usize = 4000;
/// Above the ground, which is not quite flat under a mark.
const LIFT: f32 = 0.06;

/// One stretch of one wheel's track.
#[derive(Clone, Copy)]
pub struct Mark {
    /// Left and right where it starts, and where it ends.
    pub corners: [Vec3; 4],
    pub darkness: f32,
}

/// Where a wheel's track has got to: its two edges.
#[derive(Clone, Copy, Default)]
pub(super) struct Trail(Option<[Vec3; 2]>);

/// Oldest first, each with its age.
#[derive(Default)]
pub(super) struct Tracks(VecDeque<(Mark, f32)>);

impl Tracks {
    pub(super) fn advance(&mut self, elapsed: f32) {
        for (_, age) in &mut self.0 {
            *age += elapsed;
        }
        let spent = self.0.partition_point(|&(_, age)| age > SECONDS);
        self.0
            .drain(..spent.max(self.0.len().saturating_sub(MAX_MARKS)));
    }

    /// `across` runs from the middle of the tyre to its left edge.
    pub(super) fn extend(
        &mut self,
        trail: &mut Trail,
        ground: Option<Hit>,
        across: Vec3,
        darkness: f32,
    ) {
        let edges = ground.map(|hit| {
            [across, -across]
                .map(|side| hit.point + hit.normal * LIFT + side.reject_from_normalized(hit.normal))
        });
        if let (Some([a, b]), Some([c, d])) = (trail.0, edges) {
            let length = a.midpoint(b).distance(c.midpoint(d));
            if length < LENGTH {
                return;
            }
            if length < 4.0 * LENGTH && darkness > 0.0 {
                self.0.push_back((
                    Mark {
                        corners: [a, b, c, d],
                        darkness,
                    },
                    0.0,
                ));
            }
        }
        trail.0 = edges;
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Mark> {
        self.0.iter().map(|&(mark, age)| Mark {
            darkness: mark.darkness * (1.0 - (age / SECONDS).powi(2)),
            ..mark
        })
    }
}
