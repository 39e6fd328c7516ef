//! Hands out pieces of the map's files, at a pace that leaves the match undisturbed.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use anyhow::{Result, ensure};
use treadfall_shared::content::{FileHash, Map};
use treadfall_shared::link::ConnectionId;
use treadfall_shared::protocol::{CHUNK_BYTES, CHUNKS_IN_FLIGHT, Notice};
use treadfall_shared::sim::ticks;

/// Full chunks a tick, for all clients together: about 16 MB/s at most, and 50 kB/s at least.
const FASTEST: f32 = 16.0;
const SLOWEST: f32 = 0.05;

pub(super) struct Courier {
    /// Served in the order asked, which shares the pace evenly.
    requests: VecDeque<(ConnectionId, FileHash, u64)>,
    /// The map that is being handed out, and how many pieces each client has asked for since it came.
    map: Option<Arc<Map>>,
    asked: BTreeMap<ConnectionId, u64>,
    /// In the whole map.
    pieces: u64,
    pace: f32,
    credit: f32,
    /// Ticks until it counts as idle, unless another request comes.
    busy_for: u32,
}

impl Default for Courier {
    fn default() -> Self {
        Self {
            requests: VecDeque::new(),
            map: None,
            asked: BTreeMap::new(),
            pieces: 0,
            pace: 4.0,
            credit: 0.0,
            busy_for: 0,
        }
    }
}

impl Courier {
    pub(super) fn request(&mut self, id: ConnectionId, file: FileHash, offset: u64) -> Result<()> {
        let waiting = self
            .requests
            .iter()
            .filter(|request| request.0 == id)
            .count();
        ensure!(
            waiting < CHUNKS_IN_FLIGHT,
            "too many pieces of the map were asked for at once"
        );
        let asked = self.asked.entry(id).or_default();
        *asked += 1;
        ensure!(
            *asked <= 2 * (self.pieces + CHUNKS_IN_FLIGHT as u64),
            "more was asked for than the map holds, twice over"
        );
        self.requests.push_back((id, file, offset));
        Ok(())
    }

    pub(super) fn is_busy(&self) -> bool {
        self.busy_for > 0
    }

    pub(super) fn forget(&mut self, id: ConnectionId) {
        self.requests.retain(|request| request.0 != id);
        self.asked.remove(&id);
    }

    /// This tick's answers. `is_uplink_full` is whether most players' snapshots are backing up.
    pub(super) fn deliver(
        &mut self,
        map: &Arc<Map>,
        is_uplink_full: bool,
    ) -> impl Iterator<Item = (ConnectionId, Notice)> {
        if !self
            .map
            .replace(Arc::clone(map))
            .is_some_and(|old| Arc::ptr_eq(&old, map))
        {
            self.asked.clear();
            self.pieces = map
                .listing
                .all()
                .map(|file| file.size / CHUNK_BYTES as u64 + 1)
                .sum();
        }
        self.busy_for = self.busy_for.saturating_sub(1);
        if !self.requests.is_empty() {
            self.busy_for = ticks(0.5);
            self.pace =
                (self.pace * if is_uplink_full { 0.9 } else { 1.03 }).clamp(SLOWEST, FASTEST);
        }
        self.credit = self.credit.min(0.0) + self.pace;
        std::iter::from_fn(|| {
            let (id, file, offset) = self.requests.pop_front_if(|_| self.credit > 0.0)?;
            // Only the files that the map uses are known here at all.
            let whole = map.file(file).cloned().unwrap_or_default();
            let start = offset.min(whole.len() as u64) as usize;
            let bytes = whole.slice(start..whole.len().min(start + CHUNK_BYTES));
            self.credit -= (bytes.len() as f32 / CHUNK_BYTES as f32).max(SLOWEST);
            Some((
                id,
                Notice::Chunk {
                    file,
                    offset,
                    bytes,
                },
            ))
        })
    }
}
