//! How a session went, as `treadfall join --json` prints it.

use serde::Serialize;
use treadfall_shared::sim::TICK_RATE;
use treadfall_shared::stats::Samples;

use super::Session;

#[derive(Debug, Serialize)]
pub struct Report {
    pub snapshots: u64,
    pub rtt_ms: f64,
    pub late_input_ratio: f64,
    pub own_error_m: Errors,
    pub others_error_m: Errors,
    pub oldest_update_s: f64,
    pub distance_m: f64,
    pub shots: u32,
    pub downloaded_bytes: u64,
}

#[derive(Debug, Serialize)]
pub struct Errors {
    pub p50: f64,
    pub p95: f64,
    pub p99: f64,
    pub samples: u64,
}

impl From<&Samples> for Errors {
    fn from(samples: &Samples) -> Self {
        let [p50, p95, p99] = [0.5, 0.95, 0.99].map(|share| samples.quantile(share));
        Self {
            p50,
            p95,
            p99,
            samples: samples.count(),
        }
    }
}

impl Session {
    pub fn report(&self) -> Report {
        let traffic = self.channel.traffic();
        Report {
            snapshots: traffic.snapshots,
            rtt_ms: self.channel.round_trip().as_micros() as f64 / 1000.0,
            late_input_ratio: traffic.late_input_ratio(),
            own_error_m: (&self.accuracy.own).into(),
            others_error_m: (&self.accuracy.others).into(),
            oldest_update_s: f64::from(self.oldest_update) / f64::from(TICK_RATE),
            distance_m: self.accuracy.distances.iter().sum(),
            shots: self.shots,
            downloaded_bytes: self.loader.download.received,
        }
    }
}
