//! A window with OpenGL in it.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use glam::UVec2;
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
use glium::winit::window::{CursorGrabMode, Fullscreen, Icon, Window};
use glutin_winit::{DisplayBuilder, GlWindow};

use crate::app::Shell;
use crate::render::{Quality, Renderer};

/// The fields are dropped in order, and each needs those after it.
pub(super) struct Screen {
    renderer: Renderer,
    display: Display<WindowSurface>,
    window: Window,
    /// As they were last asked for.
    is_fullscreen: bool,
    holds_pointer: bool,
    /// When a frame was asked for that has not come yet.
    requested: Option<Instant>,
}

impl Screen {
    pub(super) fn open(events: &ActiveEventLoop, vsync: bool) -> Result<Self> {
        let (window, display) =
            create(events, vsync).context("cannot open a window with OpenGL 3.3")?;
        let renderer = Renderer::new(&Rc::clone(display.get_context()), Quality::default().into())?;
        Ok(Self {
            renderer,
            display,
            window,
            is_fullscreen: false,
            holds_pointer: false,
            requested: None,
        })
    }

    pub(super) fn draw(&mut self, shell: &mut Shell) -> Result<()> {
        self.requested = None;
        self.follow(shell);
        let mut frame = self.display.draw();
        let drawn = shell.draw(&mut self.renderer, &mut frame);
        self.window.pre_present_notify();
        frame.finish()?;
        drawn
    }

    /// Returns how long it has been waiting for one.
    pub(super) fn request_frame(&mut self) -> Duration {
        self.window.request_redraw();
        self.requested.get_or_insert_with(Instant::now).elapsed()
    }

    pub(super) fn size(&self) -> UVec2 {
        self.display.get_framebuffer_dimensions().into()
    }

    pub(super) fn resize(&self, size: PhysicalSize<u32>) {
        self.display.resize(size.into());
    }

    pub(super) fn inspect_next(&mut self) {
        self.renderer.inspection = self.renderer.inspection.next();
    }

    fn follow(&mut self, shell: &Shell) {
        let is_fullscreen = shell.menus.settings.display.fullscreen;
        let holds_pointer = shell.wants_pointer();
        if std::mem::replace(&mut self.is_fullscreen, is_fullscreen) != is_fullscreen {
            self.window
                .set_fullscreen(is_fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        if std::mem::replace(&mut self.holds_pointer, holds_pointer) != holds_pointer {
            self.hold_pointer(holds_pointer);
        }
    }

    /// Hides the pointer and keeps it in the window. Aim uses raw motion, so a refusal is harmless.
    fn hold_pointer(&self, is_held: bool) {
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

fn icon() -> Result<Icon> {
    let picture = image::load_from_memory(include_bytes!("../../../assets/icon.png"))?.into_rgba8();
    Ok(Icon::from_rgba(
        picture.to_vec(),
        picture.width(),
        picture.height(),
    )?)
}

/// glium's own window builder panics where this returns an error.
#[expect(
    unsafe_code,
    reason = "glutin cannot know that a window outlives its surface"
)]
fn create(events: &ActiveEventLoop, vsync: bool) -> Result<(Window, Display<WindowSurface>)> {
    let attributes = Window::default_attributes()
        .with_title("Treadfall")
        .with_window_icon(Some(icon()?))
        .with_inner_size(LogicalSize::new(1280, 720))
        .with_min_inner_size(LogicalSize::new(320, 240));
    // Desktops match this with `treadfall.desktop`. The one call sets it for X11 and for Wayland.
    #[cfg(target_os = "linux")]
    let attributes = glium::winit::platform::x11::WindowAttributesExtX11::with_name(
        attributes,
        "treadfall",
        "treadfall",
    );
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
    _ = surface.set_swap_interval(
        &context,
        if vsync {
            SwapInterval::Wait(NonZeroU32::MIN)
        } else {
            SwapInterval::DontWait
        },
    );
    Ok((window, Display::from_context_surface(context, surface)?))
}
