//! Decides what each client is told about the world.
//!
//! The [`Ledger`] encodes each record once for everyone. Each connection's [`Feed`] then fills its
//! snapshots with the records that matter most to it, within its [`Budget`](budget::Budget).

mod budget;
mod feed;
mod ledger;
mod motion;

pub(crate) use feed::Feed;
pub(crate) use ledger::Ledger;
