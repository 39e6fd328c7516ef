//! What one view takes in, and how finely. It gives the uniforms of `camera.glsl`.

use glam::{Mat4, UVec2, Vec2, Vec3, Vec4};
use glium::uniforms::{UniformValue, Uniforms};

use super::device::Device;
use super::reflections::Reflected;
use crate::scene::{Camera, Scene};

/// Chooses what a projection needs to draw.
pub(super) struct Lens {
    pub(super) world_to_clip: Mat4,
    sides: [Vec4; 4],
    eye: Vec3,
    /// The metres by which a model may be off: anywhere, and more for each metre of distance.
    slack: [f32; 2],
}

impl Lens {
    pub(super) fn new(world_to_clip: Mat4, eye: Vec3, slack: [f32; 2]) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| world_to_clip.row(row));
        let sides = [w + x, w - x, w + y, w - y].map(|plane| plane / plane.truncate().length());
        Self {
            world_to_clip,
            sides,
            eye,
            slack,
        }
    }

    pub(super) fn sees(&self, centre: Vec3, radius: f32) -> bool {
        self.sides
            .iter()
            .all(|plane| plane.dot(centre.extend(1.0)) > -radius)
    }

    /// How many metres off a model in this sphere may be, unless it is out of sight.
    pub(super) fn slack_at(&self, centre: Vec3, radius: f32) -> Option<f32> {
        self.sees(centre, radius)
            .then(|| self.slack[0] + self.slack[1] * (centre.distance(self.eye) - radius).max(0.0))
    }
}

pub(super) struct Viewpoint<'a> {
    pub(super) device: &'a Device,
    pub(super) scene: &'a Scene,
    pub(super) camera: Camera,
    pub(super) lens: Lens,
    pub(super) reflected: Reflected<'a>,
    /// Right and up.
    pub(super) axes: [Vec3; 2],
    pub(super) size: UVec2,
    /// Half the picture's width and height, one metre ahead.
    extent: Vec2,
}

impl<'a> Viewpoint<'a> {
    pub(super) fn new(
        device: &'a Device,
        scene: &'a Scene,
        camera: Camera,
        size: UVec2,
        reflected: Reflected<'a>,
    ) -> Self {
        let aspect = size.x as f32 / size.y as f32;
        let extent = camera.half_extent(aspect);
        let slack = device.quality.slack() * 2.0 * extent.y / size.y as f32;
        let lens = Lens::new(camera.world_to_clip(aspect), camera.eye, [0.0, slack]);
        Self {
            device,
            scene,
            camera,
            lens,
            reflected,
            axes: camera.axes(),
            size,
            extent,
        }
    }

    /// The width of a pixel at `point`, in metres.
    pub(super) fn pixel_at(&self, point: Vec3) -> f32 {
        2.0 * self.extent.y / self.size.y as f32
            * (point - self.camera.eye).dot(self.camera.forward)
    }

    /// The depth buffer's value, from -1 to 1, this many metres beyond `point`.
    pub(super) fn depth_beyond(&self, point: Vec3, metres: f32) -> f32 {
        let ahead =
            ((point - self.camera.eye).dot(self.camera.forward) + metres).max(2.0 * Camera::NEAR);
        self.lens
            .world_to_clip
            .project_point3(self.camera.eye + self.camera.forward * ahead)
            .z
            .min(1.0)
    }

    /// The low and high corners of a box that covers a sphere, where the picture is from -1 to 1.
    pub(super) fn box_around(&self, centre: Vec3, radius: f32) -> [Vec2; 2] {
        let offset = centre - self.camera.eye;
        let ahead = offset.dot(self.camera.forward);
        let [[left, right], [bottom, top]] = self.axes.map(|axis| {
            let aside = offset.dot(axis);
            let middle = aside.atan2(ahead);
            let sine = radius / aside.hypot(ahead);
            let half = if sine < 1.0 { sine.asin() } else { 9.0 };
            [middle - half, middle + half].map(|angle| angle.clamp(-1.5, 1.5).tan())
        });
        [Vec2::new(left, bottom), Vec2::new(right, top)].map(|corner| corner / self.extent)
    }
}

impl Uniforms for Viewpoint<'_> {
    fn visit_values<'a, F: FnMut(&str, UniformValue<'a>)>(&'a self, mut set: F) {
        let vectors = [
            ("eye", self.camera.eye),
            ("view_forward", self.camera.forward),
            ("view_right", self.axes[0]),
            ("view_up", self.axes[1]),
            (
                "to_sun",
                self.scene.setting.arena.map().sun.direction.normalize(),
            ),
        ];
        for (name, vector) in vectors {
            set(name, UniformValue::Vec3(vector.into()));
        }
        set(
            "world_to_clip",
            UniformValue::Mat4(self.lens.world_to_clip.to_cols_array_2d()),
        );
        set("view_extent", UniformValue::Vec2(self.extent.into()));
        set("time", UniformValue::Float(self.scene.time));
    }
}
