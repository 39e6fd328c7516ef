//! What Linux says that a program has used.

use std::fmt::{Display, Formatter};
use std::fs;
use std::time::{Duration, Instant};

use treadfall_tests::harness::{Outcome, Program};

/// Over all of its threads.
pub(crate) fn cpu_ms(program: &Program) -> f64 {
    let threads = fs::read_dir(format!("/proc/{}/task", program.id())).unwrap();
    threads
        .map(|thread| {
            field(
                &fs::read_to_string(thread.unwrap().path().join("schedstat")).unwrap(),
                0,
            ) / 1e6
        })
        .sum()
}

/// User and system time of the programs that have ended, which Linux counts in hundredths of a second.
pub(crate) fn children_cpu_ms() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    10.0 * (field(&stat, 15) + field(&stat, 16))
}

/// `None` once it has ended.
pub(crate) fn peak_memory_mib(program: &Program) -> Option<f64> {
    status_mib(program.id(), "VmHWM:")
}

pub(crate) fn field(text: &str, index: usize) -> f64 {
    text.split_whitespace().nth(index).unwrap().parse().unwrap()
}

pub(crate) fn memory_mib(process: u32) -> f64 {
    status_mib(process, "VmRSS:").unwrap()
}

fn status_mib(process: u32, name: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    Some(field(status.split_once(name)?.1, 0) / 1024.0)
}

pub(crate) struct Usage {
    pub(crate) time: Duration,
    pub(crate) peak_mib: f64,
}

impl Display for Usage {
    fn fmt(&self, out: &mut Formatter) -> std::fmt::Result {
        write!(
            out,
            "{:.2} s, {:.0} MiB",
            self.time.as_secs_f64(),
            self.peak_mib
        )
    }
}

/// Waits for a program that has just been started.
pub(crate) fn finish_watched(mut program: Program) -> (Outcome, Usage) {
    let (began, mut peak_mib) = (Instant::now(), 0.0);
    while let Some(peak) = peak_memory_mib(&program) {
        peak_mib = peak;
        std::thread::sleep(Duration::from_millis(5));
    }
    let time = began.elapsed();
    (program.finish(), Usage { time, peak_mib })
}
