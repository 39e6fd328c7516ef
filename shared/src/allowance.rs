//! Limits on how often something may happen, on a clock that is passed in.

use std::collections::BTreeMap;
use std::net::{IpAddr, Ipv6Addr};
use std::time::Duration;

/// So many at once, and then one for each `interval`.
#[derive(Clone, Copy)]
pub struct Rate {
    pub burst: u32,
    pub interval: Duration,
}

impl Rate {
    pub const fn new(burst: u32, interval_ms: u64) -> Self {
        Self {
            burst,
            interval: Duration::from_millis(interval_ms),
        }
    }
}

/// The time by which all that has been used is earned back.
#[derive(Clone, Copy, Default)]
pub struct Allowance(Duration);

impl Allowance {
    pub fn has_some(self, rate: Rate, now: Duration) -> bool {
        self.0.saturating_sub(now) <= rate.interval * (rate.burst - 1)
    }

    /// Uses one, if there is one.
    pub fn take(&mut self, rate: Rate, now: Duration) -> bool {
        let has_some = self.has_some(rate, now);
        if has_some {
            self.0 = self.0.max(now) + rate.interval;
        }
        has_some
    }
}

/// An allowance for each address but loopback, which load tests come from.
#[derive(Default)]
pub struct Allowances {
    used: BTreeMap<IpAddr, Allowance>,
    /// Those that have been earned back are forgotten when there are more than this many.
    crowd: usize,
}

impl Allowances {
    pub fn has_some(&self, ip: IpAddr, rate: Rate, now: Duration) -> bool {
        household(ip)
            .and_then(|ip| self.used.get(&ip))
            .is_none_or(|used| used.has_some(rate, now))
    }

    pub fn take(&mut self, ip: IpAddr, rate: Rate, now: Duration) -> bool {
        if self.used.len() > self.crowd {
            self.used.retain(|_, used| used.0 > now);
            self.crowd = 2 * self.used.len() + 64;
        }
        household(ip).is_none_or(|ip| self.used.entry(ip).or_default().take(rate, now))
    }
}

/// What counts as one address, or `None` for loopback. One home has a whole /64 of IPv6.
pub fn household(ip: IpAddr) -> Option<IpAddr> {
    match ip.to_canonical() {
        ip if ip.is_loopback() => None,
        IpAddr::V6(ip) if !ip.is_unicast_link_local() => {
            Some(Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into())
        }
        ip => Some(ip),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gets_its_burst_and_then_its_rate_and_loopback_gets_everything() {
        let mut all = Allowances::default();
        let rate = Rate::new(3, 1000);
        let mut granted = |ip: &str, seconds| {
            (0..10)
                .filter(|_| all.take(ip.parse().unwrap(), rate, Duration::from_secs(seconds)))
                .count()
        };
        assert_eq!(
            [
                granted("10.0.0.1", 0),
                granted("::ffff:10.0.0.1", 1),
                granted("10.0.0.1", 99)
            ],
            [3, 1, 3]
        );
        assert_eq!(
            [
                granted("2001:db8::1", 0),
                granted("2001:db8::2", 0),
                granted("::1", 0)
            ],
            [3, 0, 10]
        );
    }
}
