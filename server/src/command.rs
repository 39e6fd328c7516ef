//! How Treadfall's programs behave at a terminal: logs, reports and exit status.

use std::io::Write;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum LogFormat {
    #[default]
    Text,
    /// One object a line
    Json,
}

/// Runs a program's work with logs on standard error, and turns a failure into one message.
pub fn run(format: LogFormat, work: impl FnOnce() -> Result<()>) -> ExitCode {
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let lines = match format {
        LogFormat::Text => lines.boxed(),
        LogFormat::Json => lines.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry()
        .with(lines)
        .with(Targets::new().with_target("treadfall", Level::INFO))
        .init();
    match work() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// A flag that Ctrl-C, or the system's request to stop, sets in place of ending the process.
pub fn stop_flag() -> Result<Arc<AtomicBool>> {
    let flag = Arc::<AtomicBool>::default();
    let raised = Arc::clone(&flag);
    treadfall_shared::signal::on_stop(move || raised.store(true, Ordering::Relaxed))?;
    Ok(flag)
}

/// Prints a command's figures: one JSON object, or one line for each.
pub fn print(report: &impl Serialize, json: bool) -> Result<()> {
    let text = match serde_json::to_value(report)? {
        Value::Object(fields) if !json => {
            let line = |(name, value): (String, Value)| {
                format!(
                    "{name}: {}",
                    value
                        .to_string()
                        .replace(['"', '{', '}'], "")
                        .replace(',', ", ")
                )
            };
            fields.into_iter().map(line).collect::<Vec<_>>().join("\n")
        }
        value => value.to_string(),
    };
    writeln!(std::io::stdout(), "{text}").context("cannot print the report")
}

/// Parses the value of a flag such as `--seconds`.
pub fn seconds(text: &str) -> Result<Duration, String> {
    const YEAR: f64 = 365.0 * 24.0 * 3600.0;
    let number = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=YEAR).contains(seconds));
    number
        .map(Duration::from_secs_f64)
        .ok_or("give a number of seconds, up to a year".into())
}

#[derive(clap::Args)]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn print<Cli: clap::CommandFactory>(&self) -> Result<()> {
        let mut command = Cli::command();
        let mut script = Vec::new();
        let name = command.get_name().to_owned();
        clap_complete::generate(self.shell, &mut command, name, &mut script);
        Ok(std::io::stdout().write_all(&script)?)
    }
}
