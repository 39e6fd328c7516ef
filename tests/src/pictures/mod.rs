//! What the renderer draws, checked pixel by pixel.

mod baked;
mod drawing;
mod finishing;
mod moving_lights;

use bytes::Bytes;
use glam::{Affine3A, Vec3};
use image::{Rgb, RgbImage};
use treadfall::app::{Local, Presenter};
use treadfall::render::{Offscreen, Quality, Renderer};
use treadfall::scene::{Camera, Figure, Scene};
use treadfall_shared::sim::{Controls, Sight, TICK, TICK_SECONDS, Tank, ticks};

use crate::harness::{Level, Scenario};

const SIDE: u32 = 800;

/// One player's tank at rest on level ground, and a camera to point anywhere.
struct Studio {
    local: Local,
    presenter: Presenter,
    renderer: Renderer,
    canvas: Offscreen,
}

impl Studio {
    fn new(scenario: Scenario) -> Self {
        Self::with_quality(scenario, Quality::Low)
    }

    fn with_quality(scenario: Scenario, quality: Quality) -> Self {
        let setup = scenario.setup;
        let canvas = Offscreen::new(SIDE, SIDE).unwrap();
        let renderer = Renderer::new(&canvas.gl, quality.into()).unwrap();
        let local = Local::start(setup, treadfall::app::hello(1, None, None)).unwrap();
        let mut studio = Self {
            local,
            presenter: Presenter::default(),
            renderer,
            canvas,
        };
        studio.play(Controls::default(), 3.0);
        studio
    }

    /// With nothing in it but the level, and no light baked.
    fn of(level: &Level, quality: Quality) -> Self {
        let mut studio = Self::with_quality(Scenario::new("duel").on(level), quality);
        studio.scene().empty();
        studio
    }

    fn play(&mut self, controls: Controls, seconds: f32) {
        for _ in 0..ticks(seconds) {
            self.local
                .advance(TICK, &mut |_, _: &Tank, _: &Sight| controls)
                .unwrap();
            self.presenter
                .observe(&mut self.local.session, &[], TICK_SECONDS);
        }
    }

    fn scene(&mut self) -> &mut Scene {
        self.presenter.scene.as_mut().unwrap()
    }

    /// Leaves only the tank in the scene, at `position` and facing +Z.
    fn pose_tank(&mut self, position: Vec3) -> &mut Figure {
        let tank = self.scene().figures[0].clone();
        self.scene().empty();
        self.scene().figures.push(Figure {
            transform: Affine3A::from_translation(position),
            rig: None,
            ..tank
        });
        &mut self.scene().figures[0]
    }

    fn shoot(&mut self, eye: Vec3, target: Vec3) -> RgbImage {
        let camera = Camera::new(eye, (target - eye).normalize());
        self.presenter
            .draw_from(
                &[camera],
                &mut self.renderer,
                &mut self.canvas.surface().unwrap(),
            )
            .unwrap();
        self.canvas.read().unwrap()
    }

    /// The colour at `target`.
    fn middle(&mut self, eye: Vec3, target: Vec3) -> [u8; 3] {
        self.shoot(eye, target).get_pixel(SIDE / 2, SIDE / 2).0
    }

    /// The brightness of the ground at `point`, seen from low down beside it.
    fn ground_at(&mut self, point: Vec3) -> u32 {
        brightness(
            self.shoot(point + Vec3::new(0.0, 0.8, 1.0), point)
                .get_pixel(SIDE / 2, SIDE / 2),
        )
    }
}

fn brightness(pixel: &Rgb<u8>) -> u32 {
    pixel.0.into_iter().map(u32::from).sum()
}

fn linear(pixel: [u8; 3]) -> Vec3 {
    let decode = |level: f32| {
        if level < 0.04045 {
            level / 12.92
        } else {
            ((level + 0.055) / 1.055).powf(2.4)
        }
    };
    pixel.map(|level| decode(f32::from(level) / 255.0)).into()
}

fn png(picture: &RgbImage) -> Bytes {
    let mut png = std::io::Cursor::new(Vec::new());
    picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner().into()
}
