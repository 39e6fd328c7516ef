//! Props as they are drawn.

use std::collections::BTreeMap;

use glam::{Affine3A, Quat, Vec3};
use treadfall_shared::sim::{Prop, PropId};

use super::motor::knock;
use super::sounds::{Noise, Sounds, Source};
use super::tanks::{LONGEST_GLIDE, SMOOTHING};
use super::{Figure, Moment, easing};

struct Look {
    /// From where the prop is to where it is drawn.
    gap: Vec3,
    position: Vec3,
    velocity: Vec3,
}

#[derive(Default)]
pub(super) struct Props(BTreeMap<PropId, Look>);

impl Props {
    pub(super) fn position(&self, id: PropId) -> Option<Vec3> {
        self.0.get(&id).map(|look| look.position)
    }

    pub(super) fn correct(&mut self, id: PropId, shift: Vec3) {
        if let Some(Look { gap, .. }) = self
            .0
            .get_mut(&id)
            .filter(|_| shift.length() < LONGEST_GLIDE)
        {
            *gap += shift;
        }
    }

    pub(super) fn update(
        &mut self,
        moment: &Moment,
        props: &[Prop],
        figures: &mut Vec<Figure>,
        sounds: &mut Sounds,
    ) {
        let last = std::mem::take(&mut self.0);
        for Prop {
            id,
            kind,
            motion,
            is_guttered,
        } in props
        {
            let def = moment.sight.setting.definitions.prop(*kind);
            let gap = last.get(id).map_or(Vec3::ZERO, |look| {
                look.gap * (1.0 - easing(moment.elapsed, SMOOTHING))
            });
            let rotation = Quat::from_scaled_axis(motion.spin * moment.offset) * motion.rotation();
            let position = motion.position + motion.velocity * moment.offset + gap;
            let transform =
                Affine3A::from_scale_rotation_translation(def.half_size(), rotation, position);
            figures.push(Figure {
                flash: if *is_guttered { -0.5 } else { 0.0 },
                ..Figure::new(&def.model, transform, Vec3::ONE)
            });
            let velocity = motion.velocity;
            let stayed = last
                .get(id)
                .filter(|look| look.position.distance(position) < LONGEST_GLIDE);
            if let Some(loudness) =
                stayed.and_then(|look| knock(look.velocity, velocity, 1.5, moment))
            {
                // No two pins ring alike.
                let pitch = 0.9 + 0.02 * f32::from(id.0 % 10);
                sounds.play(
                    &def.sound,
                    Noise::at(position).as_loud_as(loudness).pitched(pitch),
                );
            }
            if def.height.is_none() && velocity.y.abs() < 1.0 {
                let pace = (velocity.length() / 15.0).min(1.0);
                sounds.play(
                    "roll",
                    Noise::of(Source::Rolling(*id), position, velocity)
                        .as_loud_as(pace)
                        .pitched(0.7 + 0.5 * pace),
                );
            }
            self.0.insert(
                *id,
                Look {
                    gap,
                    position,
                    velocity,
                },
            );
        }
    }
}
