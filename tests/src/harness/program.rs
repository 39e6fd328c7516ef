//! Runs the real commands, each with a home of its own and no display.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use serde_json::Value;
use tempfile::TempDir;

/// Far more than anything here takes. It only keeps a broken test from waiting for ever.
const PATIENCE: Duration = Duration::from_secs(180);

/// Cargo builds no other package's programs for a test, so they are built here, once.
static PROGRAMS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--workspace", "--bins", "--message-format=json"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    // Build scripts watch variables that Cargo sets for a test, and would run again.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        cargo.env_remove(name);
    }
    let output = cargo.output().unwrap();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    let messages = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter::<Value>()
        .flatten();
    let programs = messages.filter_map(|message| {
        Some((
            message["target"]["name"].as_str()?.into(),
            message["executable"].as_str()?.into(),
        ))
    });
    programs.collect()
});

/// A running command, which is ended when this is dropped.
pub struct Program {
    child: Child,
    pub home: TempDir,
}

pub struct Outcome {
    pub status: Option<i32>,
    pub output: String,
    pub log: String,
}

impl Program {
    /// `line` is words and spaces. Treadfall's own programs are named as a user would name them.
    pub fn start(line: &str) -> Self {
        let home = tempfile::tempdir().unwrap();
        let resolve = |word: &str| PROGRAMS.get(word).cloned().unwrap_or_else(|| word.into());
        let mut words = line.split_whitespace().map(resolve);
        let child = Command::new(words.next().unwrap())
            .args(words)
            .current_dir(home.path())
            .env("TREADFALL_HOME", home.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("NO_PROXY", "*")
            .env("no_proxy", "*")
            .stdin(Stdio::piped())
            .stdout(File::create(home.path().join("output")).unwrap())
            .stderr(File::create(home.path().join("log")).unwrap())
            .spawn()
            .unwrap_or_else(|error| panic!("cannot run `{line}`: {error}"));
        Self { child, home }
    }

    pub fn run(line: &str) -> Outcome {
        Self::start(line).finish()
    }

    /// A dedicated server on a free loopback port, and its address.
    pub fn server(flags: &str) -> (Self, String) {
        let server = Self::start(&format!("treadfall-server --bind 127.0.0.1:0 {flags}"));
        let address = server.wait_for("listening on ");
        (server, address)
    }

    pub fn type_line(&self, line: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        self.read("log")
    }

    /// Waits for a line with these words in it, and returns the rest of that line.
    #[track_caller]
    pub fn wait_for(&self, words: &str) -> String {
        let rest = || {
            Some(
                self.log()
                    .split_once(words)?
                    .1
                    .split_once('\n')?
                    .0
                    .to_owned(),
            )
        };
        let has_failed = || self.log().lines().any(|line| line.starts_with("error: "));
        eventually(|| rest().map(Some).or(has_failed().then_some(None)))
            .flatten()
            .unwrap_or_else(|| panic!("it never said `{words}`:\n{}", self.log()))
    }

    /// Waits for its first line of output.
    pub fn first_output(&self) -> String {
        let line = || Some(self.read("output").split_once('\n')?.0.to_owned());
        eventually(line).unwrap_or_else(|| panic!("it printed nothing:\n{}", self.log()))
    }

    /// Does something again and again, until the program ends.
    pub fn keep_trying(&mut self, attempt: impl Fn()) {
        eventually(|| {
            attempt();
            self.child.try_wait().unwrap()
        });
    }

    /// Asks it to stop, as the system would.
    pub fn terminate(&mut self) -> Outcome {
        assert!(
            Command::new("kill")
                .arg(self.id().to_string())
                .status()
                .unwrap()
                .success()
        );
        self.finish()
    }

    #[track_caller]
    pub fn finish(&mut self) -> Outcome {
        let status = eventually(|| self.child.try_wait().unwrap());
        let status = status.unwrap_or_else(|| panic!("it never ended:\n{}", self.log()));
        Outcome {
            status: status.code(),
            output: self.read("output"),
            log: self.log(),
        }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.home.path().join(name)).unwrap()
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        // Both fail only for a program that has already ended.
        _ = (self.child.kill(), self.child.wait());
    }
}

impl Outcome {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, Some(0), "{}", self.log);
        serde_json::from_str(&self.output).unwrap()
    }

    /// Checks for status 1 and one message, which has all of `words` in it.
    #[track_caller]
    pub fn assert_failed_with(&self, words: &[&str]) {
        let complaints: Vec<_> = self
            .log
            .lines()
            .filter(|line| !line.contains(" INFO "))
            .collect();
        assert_eq!(
            (self.status, complaints.len()),
            (Some(1), 1),
            "{}",
            self.log
        );
        assert!(
            complaints[0].starts_with("error: ")
                && words.iter().all(|word| complaints[0].contains(word)),
            "{}",
            self.log
        );
    }
}

fn eventually<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    std::iter::repeat_with(|| std::thread::sleep(Duration::from_millis(10)))
        .take_while(|()| started.elapsed() < PATIENCE)
        .find_map(|()| look())
}
