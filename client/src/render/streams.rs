//! Buffers for what is drawn once and is different in the next frame. Making and freeing them costs a driver far more
//! than filling them, so they are kept.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result};
use glium::index::PrimitiveType;
use glium::{IndexBuffer, Vertex, VertexBuffer};
use rustc_hash::FxHashMap;

use super::Gl;

/// All the buffers of one type. Each is used once in a frame, so that no draw waits for an earlier one.
#[derive(Default)]
struct Pool {
    buffers: Vec<(usize, Rc<dyn Any>)>,
    used: usize,
}

#[derive(Default)]
pub(super) struct Streams(RefCell<FxHashMap<TypeId, Pool>>);

impl Streams {
    pub(super) fn begin_frame(&self) {
        self.0
            .borrow_mut()
            .values_mut()
            .for_each(|pool| pool.used = 0);
    }

    /// A buffer that starts with `vertices`.
    pub(super) fn vertices<T: Vertex + 'static>(
        &self,
        gl: &Gl,
        vertices: &[T],
    ) -> Result<Rc<VertexBuffer<T>>> {
        let buffer = self.next(vertices.len(), |room| {
            Ok(VertexBuffer::empty_dynamic(gl, room)?)
        })?;
        if !vertices.is_empty() {
            start(buffer.slice(..vertices.len()))?.write(vertices);
        }
        Ok(buffer)
    }

    /// A buffer that starts with the corners of some triangles.
    pub(super) fn indices(&self, gl: &Gl, indices: &[u32]) -> Result<Rc<IndexBuffer<u32>>> {
        let buffer = self.next(indices.len(), |room| {
            Ok(IndexBuffer::empty_dynamic(
                gl,
                PrimitiveType::TrianglesList,
                room,
            )?)
        })?;
        if !indices.is_empty() {
            start(buffer.slice(..indices.len()))?.write(indices);
        }
        Ok(buffer)
    }

    fn next<B: Any>(&self, length: usize, make: impl FnOnce(usize) -> Result<B>) -> Result<Rc<B>> {
        let mut pools = self.0.borrow_mut();
        let Pool { buffers, used } = pools.entry(TypeId::of::<B>()).or_default();
        let kept = buffers.get(*used).filter(|&&(room, _)| room >= length);
        let buffer = match kept.and_then(|(_, buffer)| Rc::clone(buffer).downcast().ok()) {
            Some(buffer) => buffer,
            None => {
                let room = length.next_power_of_two();
                let buffer = Rc::new(make(room)?);
                buffers.truncate(*used);
                buffers.push((room, buffer.clone()));
                buffer
            }
        };
        *used += 1;
        Ok(buffer)
    }
}

/// The part of a buffer that has been filled.
pub(super) fn start<T>(slice: Option<T>) -> Result<T> {
    slice.context("a buffer is too short")
}
