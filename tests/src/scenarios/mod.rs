//! What players would notice, one subject to a file.

mod arena;
mod bad_link;
mod bots;
mod bowling;
mod built_in;
mod cheating;
mod crates;
mod deathmatch;
mod downloads;
mod duel;
mod effects;
mod flags;
mod handling;
mod missiles;
mod navigation;
mod quic;
mod scene;
mod seats;
mod surfaces;
mod tankball;
mod teams;
