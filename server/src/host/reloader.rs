//! Loads the map and the mods again whenever one of their files is saved, on a thread of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Result;
use treadfall_shared::content::Watch;

use crate::{Content, Setup};

/// A save counts once its files have stayed the same for this long.
const LOOK_INTERVAL: Duration = Duration::from_millis(100);

pub struct Reloader {
    loaded: Receiver<Result<Content>>,
    /// Dropping this ends the thread.
    _running: Sender<()>,
}

impl Reloader {
    /// `None` where nothing was read from the disk.
    pub fn start(setup: &Setup) -> Option<Self> {
        let (origin, mut watch) = setup
            .origin
            .clone()
            .filter(|(_, watch)| !watch.is_empty())?;

        let (send, loaded) = mpsc::channel();
        let (running, ended) = mpsc::channel();
        std::thread::spawn(move || {
            let mut last_look = watch.clone();
            let mut pause = LOOK_INTERVAL;
            while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                let (began, look) = (Instant::now(), watch.afresh());
                // Thousands of files are looked at less often, so that it never takes much of a core.
                pause = LOOK_INTERVAL.max(began.elapsed() * 50);
                if look != watch && look == last_look {
                    let mut read = Watch::default();
                    _ = send.send(origin.load(&mut read).inspect(Content::warm_up));
                    // A broken save may stop short of some files, so those from before stay watched.
                    watch = look.clone();
                    watch.extend(read);
                }
                last_look = look;
            }
        });
        Some(Self {
            loaded,
            _running: running,
        })
    }

    /// What came of the latest save, if there has been one since the last call.
    pub fn poll(&self) -> Option<Result<Content>> {
        self.loaded.try_iter().last()
    }
}
