//! Mesh data that meshopt or Draco has compressed.

use anyhow::{Result, anyhow, bail, ensure};
use bytes::Bytes;
use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use meshopt::ffi;

use super::schema::Meshopt;
use crate::content::model::{MAX_TRIANGLES, MAX_VERTICES};

#[expect(
    unsafe_code,
    reason = "meshopt's safe functions need the stride when they are compiled"
)]
pub(super) fn unpack_meshopt(packed: &Meshopt, bytes: &[u8]) -> Result<Bytes> {
    let &Meshopt {
        count,
        byte_stride: stride,
        ..
    } = packed;
    let is_index = matches!(stride, 2 | 4);
    let decode = match packed.mode.as_str() {
        "ATTRIBUTES" if stride % 4 == 0 && (4..=256).contains(&stride) => {
            ffi::meshopt_decodeVertexBuffer
        }
        "TRIANGLES" if is_index && count % 3 == 0 => ffi::meshopt_decodeIndexBuffer,
        "INDICES" if is_index => ffi::meshopt_decodeIndexSequence,
        _ => bail!("its meshopt data has an unknown mode or a wrong stride"),
    };
    let filter: Option<unsafe extern "C" fn(_, _, _)> = match packed.filter.as_str() {
        "" | "NONE" => None,
        "OCTAHEDRAL" if matches!(stride, 4 | 8) => Some(ffi::meshopt_decodeFilterOct),
        "QUATERNION" if stride == 8 => Some(ffi::meshopt_decodeFilterQuat),
        "EXPONENTIAL" if stride % 4 == 0 => Some(ffi::meshopt_decodeFilterExp),
        "COLOR" if matches!(stride, 4 | 8) => Some(ffi::meshopt_decodeFilterColor),
        _ => bail!("its meshopt data has an unknown filter or a wrong stride"),
    };
    let mut words = vec![0_u32; (count * stride).div_ceil(4)];
    // SAFETY: the output is aligned, and holds `count` elements of `stride` bytes. The strides are
    // those that each function asserts, and the decoders check their input against its length.
    let status = unsafe {
        let status = decode(
            words.as_mut_ptr().cast(),
            count,
            stride,
            bytes.as_ptr(),
            bytes.len(),
        );
        filter.inspect(|filter| filter(words.as_mut_ptr().cast(), count, stride));
        status
    };
    ensure!(status == 0, "its meshopt data is damaged");
    Ok(words
        .into_iter()
        .flat_map(u32::to_ne_bytes)
        .take(count * stride)
        .collect())
}

pub(super) fn unpack_draco(bytes: &[u8]) -> Result<draco_core::Mesh> {
    let limits = DecodeLimits::default()
        .with_max_points(MAX_VERTICES as u64)
        .with_max_faces(MAX_TRIANGLES as u64);
    let mut mesh = draco_core::Mesh::new();
    let outcome = MeshDecoder::new().decode(
        &mut DecoderBuffer::new(bytes).with_limits(limits),
        &mut mesh,
    );
    outcome.map_err(|error| {
        anyhow!("its Draco data cannot be read ({error}); export it with Compression off")
    })?;
    Ok(mesh)
}
