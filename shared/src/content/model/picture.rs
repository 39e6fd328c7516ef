//! The image files that models and terrain use. Their sizes are checked before they are decoded.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use image::{DynamicImage, ImageReader};

use super::Model;
use crate::content::package::{is_picture, role};
use crate::content::{File, Package};

const MAX_SIDE: u32 = 8192;
/// For all of one model's pictures: sixteen of 4,096 by 4,096.
const MAX_PIXELS: u64 = 1 << 28;
const MAX_PICTURES: usize = 4096;

fn reader(file: &File) -> Result<ImageReader<Cursor<&[u8]>>> {
    Ok(ImageReader::new(Cursor::new(&file.bytes[..])).with_guessed_format()?)
}

fn measure(file: &File) -> Result<u64> {
    let (width, height) = reader(file)?
        .into_dimensions()
        .with_context(|| format!("cannot read the image {}", file.label))?;
    ensure!(
        width.max(height) <= MAX_SIDE,
        "the image {} is {width} by {height} pixels, and the most is {MAX_SIDE}",
        file.label
    );
    Ok(u64::from(width) * u64::from(height))
}

pub(in crate::content) fn decode(file: &File) -> Result<DynamicImage> {
    measure(file)?;
    reader(file)?
        .decode()
        .with_context(|| format!("cannot read the image {}", file.label))
}

impl Model {
    /// Adds the picture that the model at `from` refers to. A missing one is only a warning.
    pub(in crate::content) fn find_picture(
        &mut self,
        package: &Package,
        from: &str,
        reference: &str,
    ) -> Result<Option<usize>> {
        // Only files that are named as pictures are read, since what is read is sent to clients.
        if !is_picture(reference) {
            self.warn(format!("the texture `{reference}` is not a PNG, JPEG or WebP file, so a plain colour is used"));
            return Ok(None);
        }
        let Some(file) = package.file(&package.resolve(from, reference)?)? else {
            self.warn(format!(
                "the texture `{reference}` is missing, so a plain colour is used"
            ));
            return Ok(None);
        };
        let name = reference.rsplit(['/', '\\']).next().unwrap_or_default();
        self.add_picture(name, file)
    }

    pub(in crate::content) fn check_cube(&self, picture: usize) -> Result<()> {
        let file = &self.pictures[picture].1;
        let (width, height) = reader(file)?.into_dimensions()?;
        ensure!(
            width == 6 * height,
            "the cube map {} is {width} by {height} pixels; it must be six squares in a row",
            file.label
        );
        Ok(())
    }

    /// Mods know it by `name`, without any ending.
    pub(in crate::content) fn add_picture(
        &mut self,
        name: &str,
        file: File,
    ) -> Result<Option<usize>> {
        if let Some(known) = self
            .pictures
            .iter()
            .position(|(_, picture)| picture.label == file.label)
        {
            return Ok(Some(known));
        }
        if !reader(&file)?
            .format()
            .is_some_and(|format| format.reading_enabled())
        {
            self.warn(format!(
                "the texture {} is not PNG, JPEG or WebP, so a plain colour is used",
                file.label
            ));
            return Ok(None);
        }
        self.pixels += measure(&file)?;
        ensure!(
            self.pixels <= MAX_PIXELS,
            "its textures have more than {} million pixels in all",
            MAX_PIXELS / 1_000_000
        );
        ensure!(
            self.pictures.len() < MAX_PICTURES,
            "it has more than {MAX_PICTURES} textures"
        );
        self.pictures
            .push((role(&name.to_lowercase()).0.to_owned(), file));
        Ok(Some(self.pictures.len() - 1))
    }
}
