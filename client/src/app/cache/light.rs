//! Baked light, under a hash of the baker's version and of all that the light depends on. A file is
//! the hash of its contents, and then those.

use std::io::Read;

use treadfall_shared::arena::Arena;
use treadfall_shared::content::FileHash;
use treadfall_shared::home::Home;
use treadfall_shared::{codec, disk};

use super::Folder;

use crate::bake::{self, Baked};

const LIMIT: usize = 256 << 20;

#[derive(Clone)]
pub struct LightCache(Folder);

impl LightCache {
    pub fn new(home: &Home) -> Self {
        Self(Folder {
            path: home.path("cache/light"),
            limit: LIMIT as u64,
        })
    }

    /// `None` if it has not been baked, or if its file is damaged.
    pub fn load(&self, arena: &Arena) -> Option<Baked> {
        let mut bytes = Vec::new();
        self.0
            .open(&name(arena))?
            .take(LIMIT as u64)
            .read_to_end(&mut bytes)
            .ok()?;
        let (hash, contents) = bytes.split_at_checked(size_of::<FileHash>())?;
        (hash == codec::encode(&FileHash::of(contents)))
            .then(|| codec::decode::<_, LIMIT>(contents).filter(Baked::is_whole))?
    }

    pub fn store(&self, arena: &Arena, baked: &Baked) {
        let contents = codec::encode(baked);
        let write = || {
            self.0.make_room(contents.len() as u64)?;
            disk::replace(
                &self.0.path.join(name(arena)),
                &[&codec::encode(&FileHash::of(&contents))[..], &contents].concat(),
            )
        };
        if let Err(error) = write() {
            tracing::warn!(
                "cannot write in {}: {error}; this light will be baked again next time",
                self.0.path.display()
            );
        }
    }
}

fn name(arena: &Arena) -> String {
    let heights = arena.terrain().map(|terrain| terrain.heights());
    FileHash::of(&codec::encode(&(
        bake::VERSION,
        &arena.map().listing.files,
        arena.map().looks.fingerprint(),
        heights,
        arena.strewn(),
    )))
    .to_string()
}
