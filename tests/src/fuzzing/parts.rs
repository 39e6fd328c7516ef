//! One input holds several files or packets, each after a line of `@@` and its name.

use bytes::Bytes;

const MARK: &[u8] = b"\n@@";

pub(super) fn join<'a>(parts: impl IntoIterator<Item = (&'a str, impl AsRef<[u8]>)>) -> Vec<u8> {
    let marked = parts
        .into_iter()
        .map(|(name, bytes)| [MARK, name.as_bytes(), b"\n", bytes.as_ref()].concat());
    marked.flatten().collect()
}

pub(super) fn split(input: &[u8]) -> Vec<(&str, Bytes)> {
    let starts = (0..input.len()).filter(|&at| input[at..].starts_with(MARK));
    let edges: Vec<_> = starts.chain([input.len()]).collect();
    let part = |&[start, end]: &[usize; 2]| {
        let part = &input[start + MARK.len()..end];
        let (name, bytes) = part.split_at(part.iter().position(|&byte| byte == b'\n')?);
        Some((
            str::from_utf8(name).ok()?,
            Bytes::copy_from_slice(&bytes[1..]),
        ))
    };
    edges.array_windows().filter_map(part).collect()
}
