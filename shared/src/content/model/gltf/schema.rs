//! The parts of glTF's JSON that Treadfall reads. Indices are unchecked until they are followed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

/// Every field of these is optional, with its type's default, and has a camel-case key.
macro_rules! objects {
    ($(struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase")]
        pub(super) struct $name { $($(#[$meta])* pub(super) $field: $type,)* }
    )*};
}

objects! {
    struct Root {
        asset: Asset,
        extensions_used: Vec<String>,
        extensions_required: Vec<String>,
        scene: usize,
        scenes: Vec<Scene>,
        nodes: Vec<Node>,
        meshes: Vec<Mesh>,
        accessors: Vec<Accessor>,
        buffer_views: Vec<View>,
        buffers: Vec<Buffer>,
        materials: Vec<Material>,
        textures: Vec<Texture>,
        images: Vec<Image>,
        samplers: Vec<Sampler>,
        extensions: RootExtensions,
    }
    struct Asset { version: String, }
    struct RootExtensions { #[serde(rename = "KHR_lights_punctual")] punctual: Lights, }
    struct Lights { lights: Vec<Light>, }
    struct Light {
        #[serde(rename = "type")] kind: String,
        color: Option<[f32; 3]>,
        intensity: Option<f32>,
        range: Option<f32>,
        spot: Spot,
    }
    struct Spot { outer_cone_angle: Option<f32>, }
    struct Scene { nodes: Vec<usize>, }

    struct Node {
        name: String,
        children: Vec<usize>,
        mesh: Option<usize>,
        camera: Option<usize>,
        matrix: Option<[f32; 16]>,
        translation: [f32; 3],
        rotation: Option<[f32; 4]>,
        scale: Option<[f32; 3]>,
        extras: Value,
        extensions: NodeExtensions,
    }
    struct NodeExtensions {
        #[serde(rename = "KHR_lights_punctual")] punctual: Option<NodeLight>,
        #[serde(rename = "EXT_mesh_gpu_instancing")] instancing: Option<Instancing>,
    }
    struct NodeLight { light: usize, }
    struct Instancing { attributes: BTreeMap<String, usize>, }

    struct Mesh { primitives: Vec<Primitive>, }
    struct Primitive {
        attributes: BTreeMap<String, usize>,
        indices: Option<usize>,
        material: Option<usize>,
        mode: Option<u32>,
        extensions: PrimitiveExtensions,
    }
    struct PrimitiveExtensions { #[serde(rename = "KHR_draco_mesh_compression")] draco: Option<Draco>, }
    struct Draco { buffer_view: usize, attributes: BTreeMap<String, u32>, }

    struct Accessor {
        buffer_view: Option<usize>,
        byte_offset: usize,
        component_type: u32,
        normalized: bool,
        count: usize,
        #[serde(rename = "type")] shape: String,
        sparse: Option<Sparse>,
    }
    struct Sparse { count: usize, indices: SparsePart, values: SparsePart, }
    struct SparsePart { buffer_view: usize, byte_offset: usize, component_type: u32, }
    struct View {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: Option<usize>,
        extensions: ViewExtensions,
    }
    struct ViewExtensions {
        #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")] meshopt: Option<Meshopt>,
    }
    struct Meshopt {
        buffer: usize,
        byte_offset: usize,
        byte_length: usize,
        byte_stride: usize,
        count: usize,
        mode: String,
        filter: String,
    }
    struct Buffer { uri: Option<String>, }

    struct Material {
        name: String,
        pbr_metallic_roughness: Pbr,
        normal_texture: Option<TextureUse>,
        emissive_factor: [f32; 3],
        emissive_texture: Option<TextureUse>,
        alpha_mode: String,
        alpha_cutoff: Option<f32>,
        double_sided: bool,
        extras: Value,
        extensions: MaterialExtensions,
    }
    struct Pbr {
        roughness_factor: Option<f32>,
        metallic_factor: Option<f32>,
        metallic_roughness_texture: Option<TextureUse>,
        #[serde(alias = "diffuseFactor")] base_color_factor: Option<[f32; 4]>,
        #[serde(alias = "diffuseTexture")] base_color_texture: Option<TextureUse>,
    }
    struct MaterialExtensions {
        #[serde(rename = "KHR_materials_emissive_strength")] emission: EmissiveStrength,
        #[serde(rename = "KHR_materials_pbrSpecularGlossiness")] older_pbr: Option<Pbr>,
    }
    struct EmissiveStrength { emissive_strength: Option<f32>, }
    struct TextureUse { index: usize, tex_coord: usize, scale: Option<f32>, extensions: UseExtensions, }
    struct UseExtensions { #[serde(rename = "KHR_texture_transform")] transform: Transform, }
    struct Transform { offset: [f32; 2], rotation: f32, scale: Option<[f32; 2]>, tex_coord: Option<usize>, }
    struct Texture { source: Option<usize>, sampler: Option<usize>, extensions: TextureExtensions, }
    struct TextureExtensions { #[serde(rename = "EXT_texture_webp")] webp: Source, }
    struct Source { source: Option<usize>, }
    struct Image {
        name: String, uri: Option<String>, buffer_view: Option<usize>, }
    struct Sampler { wrap_s: Option<u32>, wrap_t: Option<u32>, mag_filter: u32, }
}
