//! What Linux says that a program has used.

use std::fs;

use treadfall_tests::harness::Program;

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
    let status = fs::read_to_string(format!("/proc/{}/status", program.id())).ok()?;
    Some(field(status.split_once("VmHWM:")?.1, 0) / 1024.0)
}

pub(crate) fn field(text: &str, index: usize) -> f64 {
    text.split_whitespace().nth(index).unwrap().parse().unwrap()
}
