//! What a mode has placed in the world, as it is drawn.

use glam::{Affine3A, Quat, Vec3};
use treadfall_shared::protocol::{Anchor, Shape};
use treadfall_shared::sim::PropId;

use super::{Figure, Scene};

impl Scene {
    /// Where something is drawn, if it is there.
    pub fn place_of(&self, anchor: Anchor) -> Option<Vec3> {
        match anchor {
            Anchor::Point(point) => Some(point),
            Anchor::Tank(player) => self
                .sight()
                .tank_of(player)
                .map(|tank| tank.motion.position),
            Anchor::Prop(id) => self.props.position(PropId(id)),
        }
    }

    /// An item turns slowly where it lies, and rides on the back of a tank that carries it.
    pub(super) fn items(&self) -> Vec<Figure> {
        let figure = |(anchor, model, paint): (Anchor, &String, Vec3)| {
            let transform = if let Anchor::Tank(player) = anchor {
                let tank = self.sight().tank_of(player)?;
                let size = self.setting.definitions.tank(tank.status.kind).size;
                Affine3A::from_scale_rotation_translation(
                    Vec3::splat(0.7),
                    tank.motion.rotation(),
                    tank.motion.position,
                ) * Affine3A::from_translation(size * Vec3::new(0.35, 0.4, -0.55))
            } else {
                Affine3A::from_rotation_translation(
                    Quat::from_rotation_y(0.6 * self.time),
                    self.place_of(anchor)?,
                )
            };
            Some(Figure::new(model, transform, paint))
        };
        let models = self
            .elements
            .iter()
            .filter_map(|element| match &element.shape {
                Shape::Model(anchor, model) => Some((
                    *anchor,
                    model,
                    element.team.map_or(Vec3::ONE, |team| self.team_paint(team)),
                )),
                _ => None,
            });
        models.filter_map(figure).collect()
    }
}
