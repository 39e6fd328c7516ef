//! OpenGL with no display, through EGL, and an image to draw into.

use anyhow::{Context, Result};
use glium::framebuffer::SimpleFrameBuffer;
use glium::texture::{MipmapsOption, RawImage2d, Texture2d, UncompressedFloatFormat};
use image::buffer::ConvertBuffer;
use image::{RgbImage, RgbaImage};

use super::Gl;

pub struct Offscreen {
    image: Texture2d,
    pub gl: Gl,
}

impl Offscreen {
    pub fn new(width: u32, height: u32) -> Result<Self> {
        let gl = egl::context().context(
            "cannot draw without a display here; it takes EGL and OpenGL 3.3 \
             (on Debian, install libegl1 and libgl1-mesa-dri)",
        )?;
        let format = UncompressedFloatFormat::U8U8U8U8;
        let image =
            Texture2d::empty_with_format(&gl, format, MipmapsOption::NoMipmap, width, height)?;
        Ok(Self { image, gl })
    }

    pub fn surface(&self) -> Result<SimpleFrameBuffer<'_>> {
        Ok(SimpleFrameBuffer::new(&self.gl, &self.image)?)
    }

    pub fn read(&self) -> Result<RgbImage> {
        let raw: RawImage2d<u8> = self.image.read();
        let upside_down = RgbaImage::from_raw(raw.width, raw.height, raw.data.into_owned());
        Ok(
            image::imageops::flip_vertical(&upside_down.context("the picture came back short")?)
                .convert(),
        )
    }
}

#[cfg(target_vendor = "apple")]
mod egl {
    pub(super) fn context() -> anyhow::Result<super::Gl> {
        anyhow::bail!("this system has no EGL")
    }
}

#[cfg(not(target_vendor = "apple"))]
#[expect(
    unsafe_code,
    reason = "glutin and glium can only be joined through unsafe functions"
)]
mod egl {
    use std::ffi::{CString, c_void};

    use anyhow::{Context, Result, anyhow};
    use glium::SwapBuffersError;
    use glium::backend::{self, Backend};
    use glium::debug::DebugCallbackBehavior;
    use glium::glutin::api::egl::{
        context::PossiblyCurrentContext, device::Device, display::Display,
    };
    use glium::glutin::config::{ConfigSurfaceTypes, ConfigTemplateBuilder};
    use glium::glutin::context::{ContextApi, ContextAttributesBuilder, GlProfile, Version};
    use glium::glutin::prelude::*;

    use super::Gl;

    /// A context on the first device that gives one.
    pub(super) fn context() -> Result<Gl> {
        let first_failure = Err(anyhow!("EGL lists no device"));
        Device::query_devices()?.fold(first_failure, |found, device| {
            found.or_else(|_| context_on(&device))
        })
    }

    fn context_on(device: &Device) -> Result<Gl> {
        let template = ConfigTemplateBuilder::new()
            .with_surface_type(ConfigSurfaceTypes::empty())
            .build();
        let attributes = ContextAttributesBuilder::new()
            .with_profile(GlProfile::Core)
            .with_context_api(ContextApi::OpenGl(Some(Version::new(3, 3))))
            .build(None);
        // SAFETY: these calls are unsafe for the window handles that they may be given, and get none.
        // The context is current on this thread when glium takes it, and lives as long as glium's.
        unsafe {
            let display = Display::with_device(device, None)?;
            let config = display
                .find_configs(template)?
                .next()
                .context("EGL has no usable mode")?;
            let context = display
                .create_context(&config, &attributes)?
                .make_current_surfaceless()?;
            Ok(backend::Context::new(
                Surfaceless { display, context },
                true,
                DebugCallbackBehavior::Ignore,
            )?)
        }
    }

    struct Surfaceless {
        display: Display,
        context: PossiblyCurrentContext,
    }

    // SAFETY: the addresses come from the context's own display, and `is_current` asks EGL itself.
    unsafe impl Backend for Surfaceless {
        fn swap_buffers(&self) -> Result<(), SwapBuffersError> {
            Ok(())
        }

        unsafe fn get_proc_address(&self, symbol: &str) -> *const c_void {
            CString::new(symbol).map_or(std::ptr::null(), |symbol| {
                self.display.get_proc_address(&symbol)
            })
        }

        fn get_framebuffer_dimensions(&self) -> (u32, u32) {
            (1, 1)
        }

        fn resize(&self, _: (u32, u32)) {}

        fn is_current(&self) -> bool {
            self.context.is_current()
        }

        unsafe fn make_current(&self) {
            self.context
                .make_current_surfaceless()
                .expect("a context that was current can be again");
        }
    }
}
