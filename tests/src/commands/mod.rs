//! The real programs, run as a user would run them.

mod failures;
mod namespaces;
mod reports;
mod windows;
