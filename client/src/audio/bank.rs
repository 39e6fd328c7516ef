//! The sounds of a map and its mods, decoded on a thread of their own.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use bytes::Bytes;
use treadfall_shared::content::{Clip, Map};

/// By name, each with the file that it came from.
type Clips = BTreeMap<String, (Bytes, Arc<Clip>)>;

#[derive(Default)]
pub(super) struct Bank {
    map: Option<Arc<Map>>,
    reading: Option<JoinHandle<Clips>>,
    clips: Clips,
    /// Kept until no voice has them, so that the mixer never frees one.
    retired: Vec<Arc<Clip>>,
}

impl Bank {
    pub(super) fn clip(&self, name: &str) -> Option<&Arc<Clip>> {
        self.clips.get(name).map(|(_, clip)| clip)
    }

    /// Returns whether it holds this map's sounds yet.
    pub(super) fn stock(&mut self, map: &Arc<Map>) -> bool {
        self.retired.retain(|clip| Arc::strong_count(clip) > 1);
        if let Some(done) = self.reading.take_if(|thread| thread.is_finished()) {
            let old = std::mem::replace(&mut self.clips, done.join().unwrap_or_default());
            let is_kept = |name: &str, clip| {
                self.clips
                    .get(name)
                    .is_some_and(|(_, new)| Arc::ptr_eq(new, &clip))
            };
            let gone: Vec<_> = old
                .into_iter()
                .filter(|(name, (_, clip))| !is_kept(name, Arc::clone(clip)))
                .collect();
            self.retired
                .extend(gone.into_iter().map(|(_, (_, clip))| clip));
        }
        if self.reading.is_none()
            && !self
                .map
                .as_ref()
                .is_some_and(|known| Arc::ptr_eq(known, map))
        {
            let map = Arc::clone(self.map.insert(Arc::clone(map)));
            let known = self.clips.clone();
            self.reading = Some(thread::spawn(move || read(&map, &known)));
        }
        self.reading.is_none()
    }
}

/// One that cannot be read is left silent. Only a server that skips its own checks can send one, and after
/// a few of those nothing more is decoded.
fn read(map: &Map, known: &Clips) -> Clips {
    let mut clips = Clips::new();
    let mut room = 3 * Clip::MAX_SAMPLES;
    for (name, file) in map.sounds() {
        let same = known.get(name).filter(|(bytes, _)| *bytes == file.bytes);
        match same.map_or_else(
            || Clip::read(file, room.min(Clip::MAX_SAMPLES)).map(Arc::new),
            |(_, clip)| Ok(Arc::clone(clip)),
        ) {
            Ok(clip) => {
                room = room.saturating_sub(clip.samples());
                clips.insert(name.to_owned(), (file.bytes.clone(), clip));
            }
            Err(error) => {
                tracing::warn!("{error:#}");
                room = room.saturating_sub(Clip::MAX_SAMPLES);
            }
        }
    }
    clips
}
