//! What players would notice, one subject to a file.

mod arena;
mod bad_link;
mod bots;
mod cheating;
mod crates;
mod deathmatch;
mod downloads;
mod duel;
mod handling;
mod keys;
mod missiles;
mod mods;
mod navigation;
mod quic;
mod scene;
mod seats;
mod surfaces;
