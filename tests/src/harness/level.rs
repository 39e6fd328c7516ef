//! Builds a map out of boxes and empties, as a mapper would export it.

use bytes::Bytes;
use glam::{Quat, Vec3};
use serde_json::{Value, json};

#[derive(Clone, Default)]
pub struct Level {
    /// The glTF, for a test to change.
    pub json: Value,
    pub binary: Vec<u8>,
    pub manifest: Option<String>,
}

impl Level {
    pub fn empty() -> Self {
        let lists = json!({
            "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }], "buffers": [{}],
            "nodes": [], "meshes": [], "materials": [], "accessors": [], "bufferViews": [],
        });
        Self {
            json: lists,
            ..Self::default()
        }
    }

    /// A square slab with its top at a height of zero.
    pub fn floor(side: f32) -> Self {
        Self::empty().block("Floor", "Stone", [0.0, -0.5, 0.0], [side, 1.0, side])
    }

    pub fn block(self, name: &str, material: &str, centre: [f32; 3], size: [f32; 3]) -> Self {
        self.turned_block(name, material, centre.into(), size.into(), Quat::IDENTITY)
    }

    /// A 16 m square of `material`, laid on the floor.
    pub fn pad(self, material: &str, [x, z]: [f32; 2]) -> Self {
        self.block("Pad", material, [x, 0.0, z], [16.0, 0.04, 16.0])
    }

    /// A slab 10 m wide whose top runs between two points.
    pub fn ramp(self, from: [f32; 3], to: [f32; 3]) -> Self {
        let (from, to) = (Vec3::from(from), Vec3::from(to));
        let (way, length) = (to - from).normalize_and_length();
        let turn = Quat::from_rotation_y(way.x.atan2(way.z)) * Quat::from_rotation_x(-way.y.asin());
        self.turned_block(
            "Ramp",
            "Stone",
            from.midpoint(to) - turn * Vec3::Y * 0.2,
            Vec3::new(10.0, 0.4, length),
            turn,
        )
    }

    /// A closed room of thin slabs, with its floor at a height of zero.
    pub fn room(self, material: &str, [x, z]: [f32; 2], size: [f32; 3]) -> Self {
        let middle = Vec3::new(x, size[1] / 2.0, z);
        let size = Vec3::from(size);
        Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .fold(self, |level, way| {
                level.turned_block(
                    "Wall",
                    material,
                    middle + way * (size / 2.0 + 0.1),
                    (size + 0.4) * (1.0 - way.abs()) + 0.2 * way.abs(),
                    Quat::IDENTITY,
                )
            })
    }

    /// Gives every material called `name` this colour and this glow.
    pub fn painted(mut self, name: &str, colour: [f32; 3], glow: [f32; 3]) -> Self {
        for material in self.json["materials"]
            .as_array_mut()
            .unwrap()
            .iter_mut()
            .filter(|material| material["name"] == name)
        {
            material["pbrMetallicRoughness"]["baseColorFactor"] =
                json!(Vec3::from(colour).extend(1.0));
            material["emissiveFactor"] = json!(glow);
        }
        self
    }

    /// As Blender exports every material.
    pub fn double_sided(mut self) -> Self {
        for material in self.json["materials"].as_array_mut().unwrap().iter_mut() {
            material["doubleSided"] = true.into();
        }
        self
    }

    /// A dark hall with a pool of lava at (-8, 0, 0). A slanted sheet with no thickness, through (6, 0, 0),
    /// seals off the part beyond it.
    pub fn lava_hall() -> Self {
        let mut level = Self::empty()
            .room("Stone", [0.0; 2], [36.0, 8.0, 20.0])
            .block("Pool", "Lava", [-8.0, 0.0, 0.0], [5.0, 0.1, 5.0]);
        let sheet = [
            [0.0, -1.0, -12.0],
            [12.0, -1.0, 12.0],
            [0.0, 9.0, -12.0],
            [12.0, 9.0, 12.0],
        ]
        .map(Vec3::from);
        let mesh = level.mesh("Stone", &sheet, &[0, 1, 2, 1, 3, 2]);
        let level = level
            .node(json!({ "mesh": mesh }))
            .painted("Lava", [0.1; 3], [20.0, 5.0, 0.5]);
        level.double_sided().with_manifest("sun.irradiance = [0, 0, 0]\nlight_volumes = [{ min = [-18, 0, -10], max = [18, 8, 10], cells = [29, 9, 17] }]")
    }

    pub fn marker(self, name: &str, position: [f32; 3]) -> Self {
        self.node(json!({ "name": name, "translation": position }))
    }

    pub fn with_manifest(self, text: &str) -> Self {
        Self {
            manifest: Some(text.into()),
            ..self
        }
    }

    /// Rolling ground of `2 * cells * cells` triangles, with a block on it every 40 m.
    pub fn landscape(cells: u32, side: f32) -> Self {
        let at = |index: u32| (index as f32 / cells as f32 - 0.5) * side;
        let point = |n: u32| Vec3::new(at(n / (cells + 1)), 0.0, at(n % (cells + 1)));
        let points = (0..(cells + 1).pow(2))
            .map(point)
            .map(|p| p.with_y(1.5 * (p.x / 9.0).sin() * (p.z / 13.0).cos()));
        let corners = (0..cells * cells)
            .map(|n| n + n / cells)
            .flat_map(|n| [n, n + 1, n + cells + 1, n + 1, n + cells + 2, n + cells + 1]);
        let mut level = Self::empty();
        let mesh = level.mesh(
            "Grass",
            &points.collect::<Vec<_>>(),
            &corners.collect::<Vec<_>>(),
        );
        let row = || (0..(side / 40.0) as u32).map(|n| n as f32 * 40.0 + 20.0 - side / 2.0);
        let places = row().flat_map(|x| row().map(move |z| [x, 1.0, z]));
        places.fold(
            level.node(json!({ "name": "Land", "mesh": mesh })),
            |level, place| level.block("Cover", "Stone", place, [12.0, 6.0, 4.0]),
        )
    }

    pub fn node(mut self, node: Value) -> Self {
        let index = self.push("/nodes", node);
        self.push("/scenes/0/nodes", index.into());
        self
    }

    /// Adds a mesh of triangles, and returns its number.
    pub fn mesh(&mut self, material: &str, points: &[Vec3], corners: &[u32]) -> usize {
        let floats: Vec<_> = points
            .iter()
            .flat_map(|point| point.to_array())
            .flat_map(f32::to_le_bytes)
            .collect();
        let whole: Vec<_> = corners.iter().copied().flat_map(u32::to_le_bytes).collect();
        let [floats, whole] = [floats, whole].map(|bytes| self.view(&bytes));
        let positions = self.push("/accessors", json!({ "bufferView": floats, "componentType": 5126, "type": "VEC3", "count": points.len() }));
        let indices = self.push("/accessors", json!({ "bufferView": whole, "componentType": 5125, "type": "SCALAR", "count": corners.len() }));
        let material = self.push("/materials", json!({ "name": material, "pbrMetallicRoughness": { "baseColorFactor": [0.5, 0.5, 0.5, 1] } }));
        self.push("/meshes", json!({ "primitives": [{ "attributes": { "POSITION": positions }, "indices": indices, "material": material }] }))
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() });
        self.binary.extend(bytes);
        self.push("/bufferViews", view)
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.pointer_mut(list).unwrap().as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn glb(&self) -> Bytes {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let head = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.binary.len()),
            word(text.len()),
            *b"JSON",
        ];
        [
            head.as_flattened(),
            &text,
            &word(self.binary.len()),
            b"BIN\0",
            &self.binary,
        ]
        .concat()
        .into()
    }

    pub fn files(&self) -> Vec<(&'static str, Bytes)> {
        let manifest = self.manifest.clone().map(|text| ("map.toml", text.into()));
        manifest
            .into_iter()
            .chain([("level.glb", self.glb())])
            .collect()
    }

    fn turned_block(
        mut self,
        name: &str,
        material: &str,
        centre: Vec3,
        size: Vec3,
        turn: Quat,
    ) -> Self {
        const FACES: [[u32; 4]; 6] = [
            [0, 4, 6, 2],
            [1, 3, 7, 5],
            [0, 1, 5, 4],
            [2, 6, 7, 3],
            [0, 2, 3, 1],
            [4, 5, 7, 6],
        ];
        let points = [0, 1, 2, 3, 4, 5, 6, 7]
            .map(|n| glam::UVec3::new(n & 1, n >> 1 & 1, n >> 2).as_vec3() - 0.5);
        let mesh = self.mesh(
            material,
            &points,
            FACES.map(|[a, b, c, d]| [a, b, c, a, c, d]).as_flattened(),
        );
        self.node(json!({ "name": name, "mesh": mesh, "translation": centre, "rotation": turn, "scale": size }))
    }
}
