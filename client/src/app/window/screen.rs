//! A window with OpenGL in it.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context, Result, anyhow};
use glium::Display;
use glium::backend::Facade;
use glium::glutin::config::ConfigTemplateBuilder;
use glium::glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
use glium::glutin::display::GetGlDisplay;
use glium::glutin::prelude::*;
use glium::glutin::surface::{SwapInterval, WindowSurface};
use glium::winit::dpi::{LogicalSize, PhysicalSize};
use glium::winit::event_loop::ActiveEventLoop;
use glium::winit::raw_window_handle::HasWindowHandle;
use glium::winit::window::{CursorGrabMode, Fullscreen, Window};
use glutin_winit::{DisplayBuilder, GlWindow};

use crate::app::Presenter;
use crate::render::{Graphics, Renderer};
use crate::ui::Notes;

/// The fields are dropped in order, and each needs those after it.
pub(super) struct Screen {
    renderer: Renderer,
    display: Display<WindowSurface>,
    window: Window,
    has_focus: bool,
}

impl Screen {
    pub(super) fn open(events: &ActiveEventLoop, graphics: Graphics) -> Result<Self> {
        let (window, display) = create(events).context("cannot open a window with OpenGL 3.3")?;
        let renderer = Renderer::new(&Rc::clone(display.get_context()), graphics)?;
        Ok(Self {
            renderer,
            display,
            window,
            has_focus: true,
        })
    }

    pub(super) fn draw(&mut self, presenter: &mut Presenter, notes: &Notes) -> Result<()> {
        let mut frame = self.display.draw();
        let drawn = presenter.draw(&mut self.renderer, &mut frame, notes);
        self.window.pre_present_notify();
        frame.finish()?;
        drawn
    }

    pub(super) fn request_frame(&self) {
        self.window.request_redraw();
    }

    pub(super) fn resize(&self, size: PhysicalSize<u32>) {
        self.display.resize(size.into());
    }

    pub(super) fn toggle_fullscreen(&self) {
        self.window.set_fullscreen(
            self.window
                .fullscreen()
                .xor(Some(Fullscreen::Borderless(None))),
        );
    }

    pub(super) fn inspect_next(&mut self) {
        self.renderer.inspection = self.renderer.inspection.next();
    }

    pub(super) fn has_focus(&self) -> bool {
        self.has_focus
    }

    pub(super) fn set_focus(&mut self, has_focus: bool, is_paused: bool) {
        self.has_focus = has_focus;
        self.hold_pointer(has_focus && !is_paused);
    }

    /// Hides the pointer and keeps it in the window. Aim uses raw motion, so a refusal is harmless.
    pub(super) fn hold_pointer(&self, is_held: bool) {
        let modes = if is_held {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined][..]
        } else {
            &[CursorGrabMode::None]
        };
        _ = modes
            .iter()
            .any(|&mode| self.window.set_cursor_grab(mode).is_ok());
        self.window.set_cursor_visible(!is_held);
    }
}

/// glium's own window builder panics where this returns an error.
#[expect(
    unsafe_code,
    reason = "glutin cannot know that a window outlives its surface"
)]
fn create(events: &ActiveEventLoop) -> Result<(Window, Display<WindowSurface>)> {
    let attributes = Window::default_attributes()
        .with_title("Treadfall")
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_min_inner_size(LogicalSize::new(320, 240));
    let template = ConfigTemplateBuilder::new()
        .with_alpha_size(0)
        .with_depth_size(0)
        .with_stencil_size(0);
    let (window, config) = DisplayBuilder::new()
        .with_window_attributes(Some(attributes))
        .build(events, template, |configs| {
            configs
                .min_by_key(GlConfig::num_samples)
                .expect("glutin reports having no configurations as an error")
        })
        .map_err(|error| anyhow!("{error}"))?;
    let window = window.context("the display made no window")?;
    let context = ContextAttributesBuilder::new()
        .with_profile(GlProfile::Core)
        .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
        .build(Some(window.window_handle()?.as_raw()));
    let surface = window.build_surface_attributes(Default::default())?;
    // SAFETY: `Screen` keeps the window for longer than the display that holds these.
    let (context, surface) = unsafe {
        (
            config.display().create_context(&config, &context)?,
            config.display().create_window_surface(&config, &surface)?,
        )
    };
    let context = context.make_current(&surface)?;
    // Where the display has no pace to wait for, the event loop sets one.
    _ = surface.set_swap_interval(&context, SwapInterval::Wait(NonZeroU32::MIN));
    Ok((window, Display::from_context_surface(context, surface)?))
}
