//! Commands from standard input, and from `treadfall-server admin`.

use std::io::{BufRead, Read};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result, bail};
use treadfall_shared::home::Home;
use treadfall_shared::link::{Address, Line, LinkEvent, Packet};
use treadfall_shared::protocol::{Answer, Opening};
use treadfall_shared::text::plain;

const DIALLING_TIME: Duration = Duration::from_millis(6500);

/// Each line that is typed. The server goes on when there are no more.
pub fn read_console() -> Receiver<String> {
    let (send, lines) = mpsc::sync_channel(16);
    std::thread::spawn(move || {
        loop {
            while is_in_background() {
                std::thread::sleep(Duration::from_secs(1));
            }
            let mut line = Vec::new();
            let Ok(1..) = std::io::stdin()
                .lock()
                .take(4096)
                .read_until(b'\n', &mut line)
            else {
                return;
            };
            if !line.trim_ascii().is_empty()
                && send
                    .send(String::from_utf8_lossy(&line).into_owned())
                    .is_err()
            {
                return;
            }
        }
    });
    lines
}

/// A job that reads its terminal from the background is suspended.
#[cfg(unix)]
fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(std::io::stdin())
        .is_ok_and(|group| group != rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn is_in_background() -> bool {
    false
}

/// Runs one command on a server, under the player's key, and returns what it printed.
pub fn administer(server: &Address, home: &Home, command: &str) -> Result<String> {
    let mut line = Line::new(server, home)?;
    let outcome = ask(&mut line, command);
    line.hang_up();
    let output = outcome.with_context(|| format!("cannot command {}", server.name))?;
    let tidy = |text: String| {
        text.lines()
            .map(|line| plain(line, 500))
            .collect::<Vec<_>>()
            .join("\n")
    };
    output.map(tidy).map_err(|error| Error::msg(tidy(error)))
}

fn ask(line: &mut Line, command: &str) -> Result<Result<String, String>> {
    let began = Instant::now();
    while line.is_up() || began.elapsed() < DIALLING_TIME {
        for (_, event) in line.wait_until(Instant::now() + Duration::from_millis(10))? {
            match event {
                LinkEvent::Opened(_) => {
                    line.send(Packet::Control(Opening::Admin(command.into()).encode()))
                }
                LinkEvent::Received(Packet::Control(bytes)) => match Answer::decode(&bytes)? {
                    Answer::Output(output) => return Ok(output),
                    _ => bail!("it gave no answer to the command"),
                },
                LinkEvent::Received(Packet::Close(reason)) | LinkEvent::Lost(reason) => {
                    bail!(reason)
                }
                LinkEvent::Received(Packet::Datagram(_)) => {}
            }
        }
    }
    Err(line.explain_silence())
}
