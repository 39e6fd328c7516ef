//! Says how a map or a mod was read, and what is wrong with it.

mod map;
mod mods;

use std::fmt;

use serde::Serialize;

pub use map::{Findings, check};
pub use mods::{ModFindings, check_mod};

#[derive(Serialize)]
pub struct Problem {
    /// `error` or `warning`.
    pub severity: &'static str,
    pub message: String,
}

fn error(message: String) -> Problem {
    Problem {
        severity: "error",
        message,
    }
}

fn warning(message: String) -> Problem {
    Problem {
        severity: "warning",
        message,
    }
}

fn write_problems(out: &mut fmt::Formatter, problems: &[Problem]) -> fmt::Result {
    for problem in problems {
        writeln!(out, "{}: {}", problem.severity, problem.message)?;
    }
    write!(out, "problems: {}", problems.len())
}
