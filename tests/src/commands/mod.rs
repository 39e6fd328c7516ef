//! The real programs, run as a user would run them.

mod failures;
mod maps;
mod namespaces;
mod reports;
mod storage;
mod windows;
