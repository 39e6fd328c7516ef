//! A glTF file's bytes: its buffers, the views into them, and the numbers that accessors find there.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use bytes::Bytes;
use glam::Vec4;

use super::schema::{Accessor, Root};
use super::{compression, follow};
use crate::content::Package;
use crate::content::model::MAX_VERTICES;
use crate::content::package::has_ending;

/// A small file can ask for the same bytes again and again, or for a great many zeros. This bounds
/// the elements that one file has read, and the bytes that it has had decompressed.
const MAX_WORK: usize = 8 * MAX_VERTICES;
const BYTES_PER_ELEMENT: usize = 8;

pub(super) struct Data<'a> {
    root: &'a Root,
    pub(super) package: &'a Package,
    pub(super) path: &'a str,
    buffers: BTreeMap<usize, Bytes>,
    views: BTreeMap<usize, Bytes>,
    work: usize,
}

impl<'a> Data<'a> {
    pub(super) fn new(
        root: &'a Root,
        package: &'a Package,
        path: &'a str,
        binary: Option<Bytes>,
    ) -> Self {
        let is_first_inside = root
            .buffers
            .first()
            .is_some_and(|buffer| buffer.uri.is_none());
        let buffers = binary
            .filter(|_| is_first_inside)
            .map(|bytes| (0, bytes))
            .into_iter()
            .collect();
        Self {
            root,
            package,
            path,
            buffers,
            views: BTreeMap::new(),
            work: 0,
        }
    }

    pub(super) fn spend(&mut self, elements: usize) -> Result<()> {
        self.work = self.work.saturating_add(elements);
        ensure!(
            elements <= MAX_VERTICES && self.work <= MAX_WORK,
            "it has more mesh data than {MAX_VERTICES} vertices need"
        );
        Ok(())
    }

    fn buffer(&mut self, index: usize, offset: usize, length: usize) -> Result<Bytes> {
        if !self.buffers.contains_key(&index) {
            let uri = follow(&self.root.buffers, index, "buffer")?
                .uri
                .as_deref()
                .context("its binary data is missing")?;
            let bytes = embedded(uri).unwrap_or_else(|| {
                let name = unescaped(uri);
                let is_data = [".bin", ".glbin", ".glbuf"]
                    .iter()
                    .any(|ending| has_ending(&name, ending));
                // What is read is sent to clients, so a model cannot name just any file beside it.
                ensure!(is_data, "its buffer {name:?} is not a .bin file");
                let path = self.package.resolve(self.path, &name)?;
                Ok(self.package.require(&path)?.bytes)
            });
            self.buffers.insert(index, bytes?);
        }
        let buffer = &self.buffers[&index];
        let part = buffer.get(offset..).and_then(|rest| rest.get(..length));
        Ok(buffer.slice_ref(part.with_context(|| format!("buffer {index} is cut short"))?))
    }

    pub(super) fn view(&mut self, index: usize) -> Result<Bytes> {
        let view = follow(&self.root.buffer_views, index, "buffer view")?;
        let Some(packed) = &view.extensions.meshopt else {
            return self.buffer(view.buffer, view.byte_offset, view.byte_length);
        };
        if !self.views.contains_key(&index) {
            let size = packed.count.saturating_mul(packed.byte_stride);
            (0..4).try_for_each(|_| self.spend(size / BYTES_PER_ELEMENT / 4))?;
            let bytes = self.buffer(packed.buffer, packed.byte_offset, packed.byte_length)?;
            self.views
                .insert(index, compression::unpack_meshopt(packed, &bytes)?);
        }
        Ok(self.views[&index].clone())
    }

    /// An accessor's elements. Parts that they lack are zero, but for a fourth of one.
    pub(super) fn vectors(&mut self, index: usize) -> Result<Vec<Vec4>> {
        let accessor = follow(&self.root.accessors, index, "accessor")?;
        let number = Number::of(accessor.component_type)?;
        let unit = unit(accessor);
        self.elements(accessor, Vec4::W, |bytes| {
            let mut vector = Vec4::W;
            for (axis, part) in bytes.chunks_exact(number.size()).enumerate() {
                vector[axis] = scaled(number.read(part) as f32, unit);
            }
            vector
        })
    }

    pub(super) fn indices(&mut self, index: usize) -> Result<Vec<u32>> {
        let accessor = follow(&self.root.accessors, index, "accessor")?;
        let number = Number::of(accessor.component_type)?;
        self.elements(accessor, 0, |bytes| number.read(bytes) as u32)
    }

    fn elements<T: Clone>(
        &mut self,
        accessor: &Accessor,
        zero: T,
        read: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>> {
        self.spend(accessor.count)?;
        let size = Number::of(accessor.component_type)?.size() * width(accessor)?;
        let mut elements = match accessor.buffer_view {
            Some(view) => self.run(view, accessor.byte_offset, size, accessor.count, &read)?,
            None => vec![zero; accessor.count],
        };
        if let Some(sparse) = &accessor.sparse {
            self.spend(sparse.count)?;
            let places = &sparse.indices;
            let values = &sparse.values;
            let number = Number::of(sparse.indices.component_type)?;
            let places = self.run(
                places.buffer_view,
                places.byte_offset,
                number.size(),
                sparse.count,
                |bytes| number.read(bytes),
            )?;
            for (place, value) in places.into_iter().zip(self.run(
                values.buffer_view,
                values.byte_offset,
                size,
                sparse.count,
                &read,
            )?) {
                *elements
                    .get_mut(place as usize)
                    .context("a sparse accessor has an index out of range")? = value;
            }
        }
        Ok(elements)
    }

    /// `count` elements of `size` bytes each, from `offset` into a view.
    fn run<T>(
        &mut self,
        view: usize,
        offset: usize,
        size: usize,
        count: usize,
        read: impl Fn(&[u8]) -> T,
    ) -> Result<Vec<T>> {
        let bytes = self.view(view)?;
        let stride = self.root.buffer_views[view]
            .byte_stride
            .filter(|&stride| stride > 0)
            .unwrap_or(size);
        let elements = bytes
            .get(offset..)
            .unwrap_or_default()
            .windows(size)
            .step_by(stride);
        ensure!(elements.len() >= count, "buffer view {view} is cut short");
        Ok(elements.take(count).map(read).collect())
    }
}

/// The bytes of a `data:` URI, if this is one.
pub(super) fn embedded(uri: &str) -> Option<Result<Bytes>> {
    let (_, text) = uri.strip_prefix("data:")?.split_once(',')?;
    Some(
        base64::prelude::BASE64_STANDARD
            .decode(text)
            .map(Bytes::from)
            .context("its embedded data is damaged"),
    )
}

pub(super) fn unescaped(uri: &str) -> String {
    percent_encoding::percent_decode_str(uri)
        .decode_utf8_lossy()
        .into_owned()
}

pub(super) fn width(accessor: &Accessor) -> Result<usize> {
    let shape = ["SCALAR", "VEC2", "VEC3", "VEC4"]
        .iter()
        .position(|&shape| shape == accessor.shape);
    Ok(1 + shape.context("a mesh has data of an unknown shape")?)
}

/// The stored number that stands for one, where an accessor is normalised.
pub(super) fn unit(accessor: &Accessor) -> Option<f32> {
    let largest = [127.0, 255.0, 32_767.0, 65_535.0]
        .get((accessor.component_type as usize).wrapping_sub(5120));
    largest.copied().filter(|_| accessor.normalized)
}

pub(super) fn scaled(stored: f32, unit: Option<f32>) -> f32 {
    unit.map_or(stored, |unit| (stored / unit).max(-1.0))
}

#[derive(Clone, Copy)]
enum Number {
    I8,
    U8,
    I16,
    U16,
    U32,
    F32,
}

impl Number {
    fn of(component_type: u32) -> Result<Self> {
        Ok(match component_type {
            5120 => Self::I8,
            5121 => Self::U8,
            5122 => Self::I16,
            5123 => Self::U16,
            5125 => Self::U32,
            5126 => Self::F32,
            other => bail!("a mesh has numbers of the unknown type {other}"),
        })
    }

    fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::U32 | Self::F32 => 4,
        }
    }

    fn read(self, b: &[u8]) -> f64 {
        match self {
            Self::I8 => (b[0] as i8).into(),
            Self::U8 => b[0].into(),
            Self::I16 => i16::from_le_bytes([b[0], b[1]]).into(),
            Self::U16 => u16::from_le_bytes([b[0], b[1]]).into(),
            Self::U32 => u32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
            Self::F32 => f32::from_le_bytes([b[0], b[1], b[2], b[3]]).into(),
        }
    }
}
