//! Makes a pad and its virtual twin one.
//!
//! Steam and other remappers add a second pad that copies the first, under any name. It gives itself away
//! by its first press, which comes with the same press on another pad. Two friends can do that by
//! chance, so a twin is let off as soon as it presses something by itself.

use std::collections::BTreeMap;
use std::time::Duration;

use super::{Button, PadEvent, PadId};

/// Presses this close together may be one.
const TOGETHER: Duration = Duration::from_millis(40);

#[derive(Default)]
struct Record {
    original: Option<PadId>,
    last_press: Option<(Button, Duration)>,
    /// A twin's press that its original has not matched yet, and what it has done since.
    doubts: Vec<PadEvent>,
}

#[derive(Default)]
pub struct Twins(BTreeMap<PadId, Record>);

impl Twins {
    /// Whether an event that happened at `time` is a player's own, and not a copy.
    pub fn admit(&mut self, time: Duration, pad: PadId, event: PadEvent) -> bool {
        match event {
            PadEvent::Connected | PadEvent::Disconnected => {
                self.0.remove(&pad);
                self.0.retain(|_, other| other.original != Some(pad));
            }
            PadEvent::Button(button, true) => self.press(time, pad, button),
            _ => {
                let record = self.0.entry(pad).or_default();
                record
                    .doubts
                    .extend((!record.doubts.is_empty()).then_some(event));
            }
        }
        self.0
            .get(&pad)
            .is_none_or(|record| record.original.is_none())
    }

    /// What was held back from pads that have turned out to be no twins.
    pub fn overdue(&mut self, now: Duration) -> Vec<(PadId, PadEvent)> {
        let mut events = Vec::new();
        for (&pad, record) in &mut self.0 {
            if !record.doubts.is_empty()
                && record
                    .last_press
                    .is_some_and(|(_, time)| now > time + TOGETHER)
            {
                record.original = None;
                events.extend(record.doubts.drain(..).map(|event| (pad, event)));
            }
        }
        events
    }

    fn press(&mut self, time: Duration, pad: PadId, button: Button) {
        let is_same = |record: &Record| {
            record
                .last_press
                .is_some_and(|(last, then)| last == button && time.abs_diff(then) <= TOGETHER)
        };
        let mut together = Vec::new();
        for (&other, record) in self
            .0
            .iter_mut()
            .filter(|(other, record)| **other != pad && is_same(record))
        {
            match record.original {
                None => together.push(other),
                Some(original) if original == pad => record.doubts.clear(),
                Some(_) => {}
            }
        }
        let record = self.0.entry(pad).or_default();
        match (record.last_press.replace((button, time)), record.original) {
            (None, _) => record.original = together.first().copied(),
            (_, Some(original)) if !together.contains(&original) => {
                record.doubts.push(PadEvent::Button(button, true))
            }
            _ => {}
        }
    }
}
