//! The objects of a map's model that are strewn over generated terrain, and not left where they stand.

use anyhow::{Result, ensure};
use glam::{Vec3, Vec3Swizzles};
use serde::Deserialize;

use super::{Collision, Reading};
use crate::content::manifest::{all_within, within};
use crate::content::{Model, Words};

/// An arena has many copies of each.
const MAX_TRIANGLES: usize = 20_000;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScatterDef {
    /// Words in the names of objects that have no parent.
    objects: String,
    per_hectare: f32,
    /// The least and the most.
    scale: Option<[f32; 2]>,
}

pub struct Scatter {
    pub per_hectare: f32,
    pub scale: [f32; 2],
    /// Each copy is of one of these.
    pub kits: Vec<Kit>,
}

/// An object and all that hangs from it.
pub struct Kit {
    pub objects: Vec<usize>,
    /// The point of it that is set on the ground.
    pub origin: Vec3,
    /// Seen from above.
    pub radius: f32,
    pub is_solid: bool,
    pub triangles: usize,
}

impl ScatterDef {
    pub(super) fn check(&self) -> Result<()> {
        within("terrain.scatter.per_hectare", self.per_hectare, 0.0..=200.0)?;
        all_within(
            "terrain.scatter.scale",
            &self.scale.unwrap_or([1.0; 2]),
            0.1..=10.0,
        )
    }

    /// Finds its objects, and marks them as scattered.
    pub(super) fn read(&self, model: &Model, readings: &mut [Reading]) -> Result<Scatter> {
        let mut families = Vec::<Vec<usize>>::new();
        let mut family_of = Vec::new();
        for (index, object) in model.objects.iter().enumerate() {
            let is_root =
                object.parent.is_none() && Words::of(&object.name).contains(&self.objects);
            let own = is_root.then(|| {
                families.push(Vec::new());
                families.len() - 1
            });
            family_of.push(own.or_else(|| family_of[object.parent?]));
            if let Some(family) = family_of[index] {
                families[family].push(index);
                readings[index].is_scattered = true;
            }
        }
        ensure!(
            !families.is_empty(),
            "[[terrain.scatter]] names {:?}, and the model has no such object",
            self.objects
        );
        let kits = families
            .into_iter()
            .map(|objects| Kit::of(objects, model, readings));
        Ok(Scatter {
            per_hectare: self.per_hectare,
            scale: self.scale.unwrap_or([1.0; 2]),
            kits: kits.collect::<Result<_>>()?,
        })
    }
}

impl Kit {
    fn of(objects: Vec<usize>, model: &Model, readings: &[Reading]) -> Result<Self> {
        let root = &model.objects[objects[0]];
        let origin = root.transform.w_axis.truncate();
        let pieces = objects
            .iter()
            .flat_map(|&object| &model.objects[object].pieces);
        let triangles = pieces.clone().map(|piece| piece.triangles.len()).sum();
        ensure!(
            triangles <= MAX_TRIANGLES,
            "`{}` is scattered, and has more than {MAX_TRIANGLES} triangles",
            root.name
        );
        let reaches = pieces
            .flat_map(|piece| &piece.vertices)
            .map(|vertex| vertex.position.xz().distance(origin.xz()));
        let is_solid = |&object: &usize| {
            !model.objects[object].is_empty && readings[object].collision != Collision::None
        };
        Ok(Self {
            radius: reaches.fold(0.0, f32::max),
            is_solid: objects.iter().any(is_solid),
            origin,
            triangles,
            objects,
        })
    }
}
