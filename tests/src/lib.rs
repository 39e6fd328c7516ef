//! Treadfall's tests, in one binary: whole matches in virtual time, and the real commands.
//!
//! Tests that need OpenGL, an X server or network namespaces are marked `ignore`, and `.ci/run`
//! runs them.

#[cfg(test)]
mod commands;
#[cfg(test)]
mod couch;
pub mod fuzzing;
pub mod harness;
#[cfg(test)]
mod hosting;
#[cfg(test)]
mod importing;
#[cfg(test)]
mod light;
#[cfg(test)]
mod modding;
#[cfg(test)]
mod pictures;
#[cfg(test)]
mod scenarios;
#[cfg(test)]
mod sound;
