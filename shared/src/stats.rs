//! Percentiles of a measurement, in constant memory however long a match runs.

use hdrhistogram::Histogram;

/// Values are kept in steps of this size, to three significant digits.
const STEP: f64 = 1e-5;

/// A growing set of measurements that are zero or more.
#[derive(Clone)]
pub struct Samples(Histogram<u32>);

impl Default for Samples {
    fn default() -> Self {
        Self(Histogram::new_with_max(1 << 40, 3).expect("the bounds are valid"))
    }
}

impl Samples {
    pub fn add(&mut self, value: f64) {
        self.0.saturating_record((value / STEP).round() as u64);
    }

    pub fn count(&self) -> u64 {
        self.0.len()
    }

    /// The value that `share` of the samples stay within, or zero if there are none.
    pub fn quantile(&self, share: f64) -> f64 {
        self.0.value_at_quantile(share) as f64 / STEP.recip().round()
    }
}
