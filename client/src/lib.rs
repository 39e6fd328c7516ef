//! The game that players run.
//!
//! A [`session`] holds the match, a [`scene`] is made from it each frame, and [`render`] and [`ui`]
//! draw that while [`audio`] plays it. Only [`app`] knows of the server, of sockets and of the window.

pub mod app;
pub mod audio;
pub mod bake;
pub mod input;
pub mod menu;
pub mod render;
pub mod scene;
pub mod session;
pub mod settings;
pub mod ui;
