//! Small files of the kinds that packages hold.

use std::f32::consts::TAU;
use std::io::{Cursor, Write};

use bytes::Bytes;

pub fn png(width: u32, height: u32) -> Bytes {
    let mut bytes = Cursor::new(Vec::new());
    let ramp =
        image::GrayImage::from_fn(width, height, |x, _| [(x * 255 / (width - 1)) as u8].into());
    ramp.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
    bytes.into_inner().into()
}

/// A floor in OBJ, whose material has the texture at `reference`.
pub fn textured_floor(reference: &str) -> [(&'static str, Bytes); 2] {
    let floor = "mtllib floor.mtl\nusemtl tiles\nv -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n";
    [
        ("floor.obj", floor.into()),
        (
            "floor.mtl",
            format!("newmtl tiles\nmap_Kd {reference}\n").into(),
        ),
    ]
}

/// One second of a tone in each channel, as 16-bit WAV. A pitch of 0 is silence.
pub fn wav(rate: u32, pitches: &[f32]) -> Bytes {
    let sample = |index: u32, pitch: f32| {
        ((TAU * pitch * index as f32 / rate as f32).sin() * 16_384.0) as i16
    };
    let data: Vec<_> = (0..rate)
        .flat_map(|index| {
            pitches
                .iter()
                .flat_map(move |&pitch| sample(index, pitch).to_le_bytes())
        })
        .collect();
    let channels = pitches.len() as u32;
    let size = data.len() as u32;
    let format = [
        16,
        1 | channels << 16,
        rate,
        rate * channels * 2,
        (channels * 2) | 16 << 16,
    ]
    .map(u32::to_le_bytes)
    .concat();
    [
        b"RIFF",
        &(36 + size).to_le_bytes()[..],
        b"WAVEfmt ",
        &format,
        b"data",
        &size.to_le_bytes(),
        &data,
    ]
    .concat()
    .into()
}

pub fn zip(files: impl IntoIterator<Item = (impl ToString, Bytes)>) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name.to_string(), zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(&bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
