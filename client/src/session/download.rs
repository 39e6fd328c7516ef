//! Fetches the files of a map that this client lacks, a piece at a time, and checks their hashes.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Result, ensure};
use bytes::Bytes;
use treadfall_shared::content::{FileHash, ListedFile, Listing, Package};
use treadfall_shared::protocol::{CHUNK_BYTES, CHUNKS_IN_FLIGHT, Request};
use treadfall_shared::text::plain;

/// The most that is asked for at once. News of the match waits behind it.
const BYTES_IN_FLIGHT: u64 = 256 << 10;

/// Where files are kept between matches. Nothing that it returns is trusted.
pub trait Shelf: Send {
    /// As much of the file as it has: all, some or nothing.
    fn read(&mut self, file: &ListedFile) -> Vec<u8>;
    /// This many bytes are about to be written.
    fn expect(&mut self, _bytes: u64) {}
    fn write(&mut self, file: &ListedFile, offset: usize, bytes: &[u8]);
}

/// A shelf that keeps nothing.
impl Shelf for () {
    fn read(&mut self, _: &ListedFile) -> Vec<u8> {
        Vec::new()
    }

    fn write(&mut self, _: &ListedFile, _: usize, _: &[u8]) {}
}

struct Partial {
    file: ListedFile,
    bytes: Vec<u8>,
    /// How far the requests have got.
    asked: u64,
    /// Whether its start came from the shelf, and so may be what is wrong with it.
    is_resumed: bool,
}

/// In bytes.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (size, unit) = if self.total < 1_000_000 {
            (1e3, "kB")
        } else {
            (1e6, "MB")
        };
        let [done, total] = [self.done, self.total].map(|bytes| bytes as f64 / size);
        write!(out, "{done:.1} of {total:.1} {unit}")
    }
}

pub(super) struct Download {
    shelf: Box<dyn Shelf>,
    pub(super) complete: BTreeMap<FileHash, Bytes>,
    partial: VecDeque<Partial>,
    total: u64,
    /// The size of each piece that has been asked for. They come in that order.
    in_flight: VecDeque<u64>,
    /// Over the whole session.
    pub(super) received: u64,
}

impl Download {
    pub(super) fn new(shelf: Box<dyn Shelf>) -> Self {
        Self {
            shelf,
            complete: BTreeMap::new(),
            partial: VecDeque::new(),
            total: 0,
            in_flight: VecDeque::new(),
            received: 0,
        }
    }

    /// Stops, as when the connection has broken and no answers will come.
    pub(super) fn interrupt(&mut self) {
        (self.partial, self.in_flight) = Default::default();
    }

    /// Starts on `listing`, in place of any other.
    pub(super) fn want(&mut self, listing: &Listing) -> Result<()> {
        let mut earlier = std::mem::take(&mut self.complete);
        self.partial.clear();
        for file in listing
            .all()
            .map(|file| (file.hash, file))
            .collect::<BTreeMap<_, _>>()
            .into_values()
        {
            if let Some(bytes) = earlier
                .remove(&file.hash)
                .or_else(|| Package::built_in_file(file.hash))
            {
                self.complete.insert(file.hash, bytes);
            } else {
                let bytes = self.shelf.read(file);
                self.partial.push_back(Partial {
                    file: file.clone(),
                    asked: bytes.len() as u64,
                    is_resumed: !bytes.is_empty(),
                    bytes,
                });
                self.finish_if_whole(self.partial.len() - 1)?;
            }
        }
        self.total = self.partial.iter().map(|partial| partial.file.size).sum();
        if let Some(Progress { done, total }) = self.progress() {
            self.shelf.expect(total - done);
        }
        Ok(())
    }

    /// The next request, if more may be in flight.
    pub(super) fn next_request(&mut self) -> Option<Request> {
        let has_room = self.in_flight.len() < CHUNKS_IN_FLIGHT
            && self.in_flight.iter().sum::<u64>() < BYTES_IN_FLIGHT;
        has_room.then_some(())?;
        let partial = self
            .partial
            .iter_mut()
            .find(|partial| partial.asked < partial.file.size)?;
        let request = Request::Chunk {
            file: partial.file.hash,
            offset: partial.asked,
        };
        let size = (partial.file.size - partial.asked).min(CHUNK_BYTES as u64);
        partial.asked += size;
        self.in_flight.push_back(size);
        Some(request)
    }

    /// Takes in an answer. One that was meant for an earlier map is ignored.
    pub(super) fn receive(&mut self, file: FileHash, offset: u64, bytes: &[u8]) -> Result<()> {
        self.in_flight.pop_front();
        self.received += bytes.len() as u64;
        let is_next =
            |partial: &Partial| partial.file.hash == file && partial.bytes.len() as u64 == offset;
        let Some(index) = self.partial.iter().position(is_next) else {
            return Ok(());
        };
        let partial = &mut self.partial[index];
        ensure!(
            offset + bytes.len() as u64 <= partial.file.size,
            "{} is larger than the server said",
            plain(&partial.file.path, 200)
        );
        self.shelf.write(&partial.file, partial.bytes.len(), bytes);
        partial.bytes.extend_from_slice(bytes);
        self.finish_if_whole(index)
    }

    pub(super) fn is_done(&self) -> bool {
        self.partial.is_empty()
    }

    /// `None` once every file is here.
    pub(super) fn progress(&self) -> Option<Progress> {
        let left: u64 = self
            .partial
            .iter()
            .map(|partial| partial.file.size - partial.bytes.len() as u64)
            .sum();
        (!self.is_done()).then_some(Progress {
            done: self.total.saturating_sub(left),
            total: self.total,
        })
    }

    fn finish_if_whole(&mut self, index: usize) -> Result<()> {
        let partial = &mut self.partial[index];
        if (partial.bytes.len() as u64) < partial.file.size {
            return Ok(());
        }
        if FileHash::of(&partial.bytes) == partial.file.hash {
            let whole = self.partial.remove(index);
            self.complete
                .extend(whole.map(|whole| (whole.file.hash, whole.bytes.into())));
        } else {
            ensure!(
                partial.is_resumed,
                "{} does not match its hash",
                plain(&partial.file.path, 200)
            );
            partial.bytes = Vec::new();
            partial.asked = 0;
            partial.is_resumed = false;
        }
        Ok(())
    }
}
